version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
  features: [TelcoVMServiceAPI]
  denial: Invalid
sample:
  apiVersion: vmoperator.vmware.com/v1alpha6
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: compute-fields-unsupported
  summary: A VM sets its own CPU or memory, on a Supervisor where only the class does.
  features: ["!TelcoVMServiceAPI"]
  at: [spec.resources, spec.cpuAdvanced, spec.memoryAdvanced]
  onKey: true
  denial: Forbidden
  message: "{key} needs the feature TelcoVMServiceAPI, which is off"
  reason: Without the feature, size and tuning come from the class alone. An empty block is refused too.
  remedy: remove the block and choose a class that fits, or correct `features` in the config
  dependsOn: [inventory]
  examples:
    given: {spec: {resources: {size: {cpu: 4}}}}
    fail: {config: {features: {TelcoVMServiceAPI: false}}}
    pass: {}

- id: size-out-of-range
  summary: A VM's size is zero, negative, or more CPUs than can be counted.
  at: [spec.resources.size.cpu, spec.resources.size.memory]
  let:
    amount: wholeUnits(self)
  when: amount <= 0 || (amount > 2147483647 && key == 'cpu')
  message: "the {key} size {self} is {amount <= 0 ? 'not above 0' : 'above 2147483647'}"
  reason: The size is the hardware that the guest sees.
  remedy: give a real size, or remove the field to take that of the class
  examples:
    fail:
    - spec: {resources: {size: {memory: 0}}}
    - spec: {resources: {size: {cpu: 4Gi}}}
    pass: {spec: {resources: {size: {cpu: 4, memory: 4Gi}}}}

- id: limit-not-positive
  summary: A limit is zero, or negative and not -1.
  at: [spec.resources.limits.cpu, spec.resources.limits.memory]
  when: wholeUnits(self) <= 0 && self != '-1'
  message: the {key} limit {self} is not above 0
  reason: A VM cannot run on nothing.
  remedy: give a positive limit; for none, write -1 or remove the field
  examples:
    fail: {spec: {resources: {limits: {cpu: 0}}}}
    pass: {spec: {resources: {limits: {cpu: -1}}}}

- id: request-negative
  summary: A request is negative.
  at: &requests [spec.resources.requests.cpu, spec.resources.requests.memory]
  when: wholeUnits(self) < 0
  message: the {key} request {self} is negative
  reason: A request is the amount that vSphere reserves; -1 has a meaning only in a limit.
  remedy: write 0 or remove the field to reserve nothing
  examples:
    fail: {spec: {resources: {requests: {cpu: -1}}}}
    pass: {spec: {resources: {requests: {cpu: 0}}}}

- id: request-above-limit
  summary: A request is above its limit.
  at: *requests
  let:
    cap: spec.resources.?limits[?key].orValue('-1')
  when: cap != '-1' && quantity(self).isGreaterThan(quantity(cap))
  message: the {key} request {self} is above the limit {cap}
  related: [{label: the limit, field: "spec.resources.limits[key]"}]
  reason: vSphere cannot reserve more than the VM may use.
  remedy: lower the request or raise the limit
  examples:
    fail: {spec: {resources: {requests: {cpu: 2000}, limits: {cpu: 1000}}}}
    pass:
    - spec: {resources: {requests: {cpu: 2000}, limits: {cpu: 2k}}}
    - spec: {resources: {requests: {cpu: 2000}, limits: {cpu: -1}}}

- id: memory-request-above-size
  summary: A VM reserves more memory than it has.
  at: spec.resources.requests.memory
  let:
    isOwnSize: &own-size written.?spec.?resources.?size.?memory.hasValue()
  when: spec.resources.?size.?memory.hasValue() && quantity(self).isGreaterThan(quantity(spec.resources.size.memory))
  message: >-
    the memory request {self} is above the size {spec.resources.size.memory}{isOwnSize ? ''
    : ', which the VM has from its class'}
  related: [&size {label: the size, field: spec.resources.size.memory, when: isOwnSize}]
  reason: Only memory that the guest has can be reserved.
  remedy: lower the request or raise `spec.resources.size.memory`
  examples:
    given: {spec: {resources: {size: {memory: 4Gi}}}}
    fail: {spec: {resources: {requests: {memory: 8Gi}}}}
    pass: {spec: {resources: {requests: {memory: 4096Mi}}}}

- id: memory-request-while-locked
  summary: A VM requests memory while its reservation is locked to its size.
  at: spec.resources.requests.memory
  when: spec.?memoryAdvanced.?reservationLockedToMax.orValue(false)
  message: a memory request cannot be combined with reservationLockedToMax
  related: [&lock {label: the lock, field: spec.memoryAdvanced.reservationLockedToMax}]
  reason: Under the lock, vSphere sets the reservation itself. Even a request of 0 is refused.
  remedy: remove the request or the lock
  examples:
    given: &locked {spec: {memoryAdvanced: {reservationLockedToMax: true}}}
    fail: {spec: {resources: {requests: {memory: 0}}}}
    pass: {}

- id: memory-limit-below-locked-size
  summary: A VM's memory limit is below the size to which its reservation is locked.
  at: spec.resources.limits.memory
  let:
    isOwnSize: *own-size
  when: >-
    spec.?memoryAdvanced.?reservationLockedToMax.orValue(false) && self != '-1'
    && spec.resources.?size.?memory.hasValue() && quantity(self).isLessThan(quantity(spec.resources.size.memory))
  message: >-
    the memory limit {self} is below the fully reserved size {spec.resources.size.memory}{isOwnSize ? ''
    : ', which the VM has from its class'}
  related: [*size, *lock]
  reason: The lock reserves all of the memory, and a limit cannot be below the reservation.
  remedy: raise the limit to the size, or remove it
  examples:
    given: *locked
    fail: {spec: {resources: {size: {memory: 8Gi}, limits: {memory: 4Gi}}}}
    pass: {spec: {resources: {size: {memory: 8Gi}, limits: {memory: 8Gi}}}}

- id: latency-without-memory-reservation
  summary: A VM with high latency sensitivity does not reserve all of its memory.
  at: spec.cpuAdvanced.latencySensitivity
  when: self in ['High', 'HighWithHyperthreading'] && !isFullyReserved(spec)
  message: latencySensitivity {self} needs all of the VM's memory reserved
  reason: Memory that can be swapped or ballooned would bring the delays back.
  remedy: &reserve-all >-
    set `spec.memoryAdvanced.reservationLockedToMax: true`, or give `requests.memory` and
    `size.memory` the same value
  examples:
    given: {spec: {cpuAdvanced: {latencySensitivity: High}, resources: {requests: {cpu: 4000}}}}
    fail: {}
    pass:
    - *locked
    - spec: {resources: {size: {memory: 4Gi}, requests: {memory: 4096Mi}}}

- id: latency-without-cpu-reservation
  summary: A VM with high latency sensitivity reserves no CPU.
  at: spec.cpuAdvanced.latencySensitivity
  when: self in ['High', 'HighWithHyperthreading'] && wholeUnits(spec.?resources.?requests.?cpu.orValue('0')) == 0
  message: latencySensitivity {self} needs a CPU reservation
  reason: Each virtual CPU gets a physical core to itself, which must be reserved.
  remedy: set `spec.resources.requests.cpu` to the full speed of all its CPUs, in MHz
  examples:
    given: {spec: {cpuAdvanced: {latencySensitivity: High}, memoryAdvanced: {reservationLockedToMax: true}}}
    fail: {}
    pass: {spec: {resources: {requests: {cpu: 4000}}}}

- id: upt-without-memory-reservation
  summary: An interface uses UPTv2 while the VM does not reserve all of its memory.
  at: spec.network.interfaces[nic].vmxnet3.uptv2Enabled
  when: self && !isFullyReserved(spec)
  message: UPTv2 on interface "{nic.name}" needs all of the VM's memory reserved
  reason: The physical NIC writes straight into the guest's memory, which must therefore stay in place.
  remedy: *reserve-all
  examples:
    given: {spec: {network: {interfaces: [{name: eth0, type: VMXNet3, vmxnet3: {uptv2Enabled: true}}]}}}
    fail: {}
    pass: *locked

- id: numa-nodes-uneven
  summary: A VM's CPUs do not divide evenly into its NUMA nodes and sockets.
  at: spec.cpuAdvanced.topology.vnumaNodeCount
  let:
    cpus: wholeUnits(spec.?resources.?size.?cpu.orValue('0'))
    cores: spec.cpuAdvanced.topology.?coresPerSocket.orValue(0)
  when: self > 0 && cores > 0 && (cpus % self != 0 || (cpus / self % cores != 0 && cores % (cpus / self) != 0))
  message: >-
    {cpus} CPUs{written.?spec.?resources.?size.?cpu.hasValue() ? '' : ' (from the class)'}
    {cpus % self != 0 ? 'do not divide into ' + string(self) + ' NUMA nodes'
    : 'make NUMA nodes of ' + string(cpus / self) + ', which do not fit sockets of ' + string(cores)}
  reason: All nodes have the same number of CPUs, and a node is whole sockets or an even part of one.
  remedy: >-
    choose a node count that divides the CPUs, so that a node's CPUs and `coresPerSocket` divide one
    into the other
  examples:
    given: {spec: {resources: {size: {cpu: 12}}}}
    fail:
    - spec: {cpuAdvanced: {topology: {vnumaNodeCount: 5, coresPerSocket: 2}}}
    - spec: {cpuAdvanced: {topology: {vnumaNodeCount: 2, coresPerSocket: 4}}}
    pass: {spec: {cpuAdvanced: {topology: {vnumaNodeCount: 2, coresPerSocket: 3}}}}
