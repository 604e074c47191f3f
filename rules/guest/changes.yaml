version: 1
defaults:
  kinds: [VirtualMachine]
  severity: info
  operations: [update]
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: resize-waits-for-power-off
  summary: A change gives a running VM another class.
  features: [VMResize|VMResizeCPUMemory]
  at: spec.className
  when: self != oldSpec.?className.orValue(self) && vm.running
  message: the VM is running, so it keeps the size of class "{oldSpec.className}" for now
  consequence: The apply succeeds, and nothing changes until the VM is powered off.
  reason: >-
    The operator resizes a VM only while it is off. Until then the condition
    VirtualMachineClassConfigurationSynced is false, with the reason ClassNameChanged.
  remedy: "set `powerState: PoweredOff`, and power the VM on again in a later change"
  examples:
    given: {old: {}}
    fail:
      spec: {className: large}
    pass:
      spec: {className: large, powerState: PoweredOff}

- id: interfaces-wait-for-power-off
  summary: A change adds, removes or moves an interface of a running VM.
  features: [MutableNetworks]
  changed: spec.network.interfaces
  at: spec.network.interfaces
  let:
    before: oldSpec.?network.?interfaces.orValue([])
  when: >-
    self.map(nic, [nic.name, nic.?network.?name.orValue('')])
    != before.map(nic, [nic.name, nic.?network.?name.orValue('')]) && vm.running
  message: the VM is running, so it keeps its present interfaces for now
  consequence: The apply succeeds, and nothing changes until the VM is powered off.
  reason: The operator changes the network devices of a VM only while it is off.
  remedy: "set `powerState: PoweredOff`, and power the VM on again in a later change"
  examples:
    given:
      old: {spec: {network: {interfaces: [{name: eth0}]}}}
    fail:
      spec: {network: &two {interfaces: [{name: eth0}, {name: eth1}]}}
    pass:
    - spec: {network: *two, powerState: PoweredOff}
    - spec: {network: {interfaces: [{name: eth0}]}}

- id: boot-disk-waits-for-power-off
  summary: A change grows the boot disk of a running VM.
  features: ["!VMResize"]
  at: spec.advanced.bootDiskCapacity
  when: >-
    quantity(self).isGreaterThan(quantity(oldSpec.?advanced.?bootDiskCapacity.orValue('0')))
    && !spec.?hardware.?cdrom.hasValue() && vm.running
  message: the VM is running, so its boot disk does not grow to {self} yet
  consequence: The apply succeeds, and nothing changes until the VM is powered off.
  reason: The operator grows the boot disk only while the VM is off.
  remedy: "set `powerState: PoweredOff`, and power the VM on again in a later change"
  examples:
    given:
      config: {features: {VMResize: false, AllDisksArePVCs: false}}
      old: {spec: {advanced: {bootDiskCapacity: 40Gi}}}
    fail:
      spec: {advanced: {bootDiskCapacity: 80Gi}}
    pass:
    - spec: {advanced: {bootDiskCapacity: 80Gi}, powerState: PoweredOff}
    - spec: {advanced: {bootDiskCapacity: 40Gi}}

- id: template-edit-spares-replicas
  summary: A change edits the template of a replica set that has replicas.
  kinds: [VirtualMachineReplicaSet]
  at: spec.template.spec
  when: >-
    self != oldSpec.?template.?spec.orValue(self)
    && oldSpec.?replicas.orValue(1) > 0 && spec.?replicas.orValue(1) > 0
  onKey: true
  message: the replicas that exist keep the earlier template
  consequence: The apply succeeds, and only VMs that are created later get the change.
  reason: A replica set creates and deletes VMs, and never updates one.
  remedy: delete the replicas one at a time, or make a replica set with a new name
  examples:
    given:
      old: &set
        kind: VirtualMachineReplicaSet
        spec: &spec
          className: null
          imageName: null
          storageClass: null
          selector: {matchLabels: {app: db}}
          template:
            metadata: {labels: {app: db}}
            spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
      <<: *set
    fail:
      spec: {template: {spec: {className: large}}}
    pass:
      spec: {replicas: 3}

- id: class-edit-spares-vms
  summary: A change edits the hardware of a class that VMs use.
  kinds: [VirtualMachineClass]
  features: [VMResize|VMResizeCPUMemory]
  changed: [spec.hardware, spec.configSpec, spec.policies]
  let:
    users: >-
      cluster.known('VirtualMachine').filter(user, user.?spec.?className.orValue('') == metadata.name
      && !('vmoperator.vmware.com/same-vm-class-resize' in user.metadata.?annotations.orValue({})))
  when: size(users) > 0
  field: metadata.name
  message: >-
    VMs that exist with this class, such as "{users[0].metadata.name}", keep their present size
  consequence: The apply succeeds, and only VMs that are created later get the change.
  reason: The operator resizes a VM when its `className` changes, and not when its class does.
  remedy: >-
    make a class with a new name, or annotate the VMs with vmoperator.vmware.com/same-vm-class-resize
  examples:
    given:
      old: &class
        kind: VirtualMachineClass
        metadata: {name: small}
        spec: {className: null, imageName: null, storageClass: null, hardware: {cpus: 2}}
      <<: *class
    fail:
      spec: {hardware: {cpus: 4}}
      files:
        db.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata: {name: db, namespace: team-a}
          spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
    pass:
      spec: {hardware: {cpus: 4}}
      files:
        db.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata:
            name: db
            namespace: team-a
            annotations: {vmoperator.vmware.com/same-vm-class-resize: ""}
          spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
