version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
  features: [VirtualMachineConfigPolicy]
  only: size(vm.denyingModes) > 0
  explainedByHistory: always
sample:
  apiVersion: vmoperator.vmware.com/v1alpha6
  kind: VirtualMachine
  metadata:
    name: web
    namespace: team-a
    labels: {topology.kubernetes.io/zone: zone-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: policy-denies-key
  summary: An extraConfig key matches a denied pattern of the zone's policy.
  at: spec.advanced.extraConfig[entry].key
  each: {refusal: "vm.policy.refusedKeys([entry])"}
  let: {pattern: "vm.policy.spec.extraConfig.denied[refusal.denied]"}
  when: refusal.denied >= 0
  message: >-
    the key "{self}" matches "{pattern.key}", which the policy of {vm.policy.metadata.name} denies
  related:
  - {label: denied here, object: vm.policy, field: "spec.extraConfig.denied[refusal.denied].key"}
  denial:
    type: Forbidden
    text: >-
      spec.advanced.extraConfig[{entryIndex}].key: Forbidden: {self}:
      denied by the namespace's VirtualMachineConfigPolicy
  reason: >-
    A denied pattern wins over the allowed list. A Glob covers the whole key, whereas a Regex
    matches anywhere in it unless it is anchored.
  remedy: remove the key, or ask the policy's owner to narrow the pattern
  examples:
    given:
      cluster: &cluster
      - apiVersion: vim.vmware.com/v1alpha1
        kind: VirtualMachineConfigPolicy
        metadata: {name: zone-a, namespace: team-a}
        spec:
          zone: zone-a
          syncMode: Disabled
          vmClassMode: AsConfig
          createMode: Deny
          updateMode: Deny
          hardwareVersions: {min: vmx-17, max: vmx-21}
          numCPUCores: {min: 1, max: 8}
          memory: {min: 1Gi, max: 32Gi}
          numNUMANodes: {min: 1, max: 2}
          iommuSupported: true
          extraConfig:
            allowed: [{key: "app.*"}]
            denied: [{type: Regex, key: debug}]
      - apiVersion: vmoperator.vmware.com/v1alpha6
        kind: VirtualMachineClass
        metadata: {name: small, namespace: team-a}
        spec: {hardware: {cpus: 2, memory: 4Gi}}
      - apiVersion: vmoperator.vmware.com/v1alpha6
        kind: VirtualMachineClass
        metadata: {name: large, namespace: team-a}
        spec: {hardware: {cpus: 16, memory: 32Gi}}
    fail:
      spec: {advanced: {extraConfig: [{key: app.debug.level, value: "2"}]}}
    pass:
      spec: {advanced: {extraConfig: [{key: app.tier, value: "2"}]}}

- id: policy-does-not-allow-key
  summary: An extraConfig key is missing from the allowed list of the zone's policy.
  at: spec.advanced.extraConfig[entry].key
  when: vm.policy.refusedKeys([entry]).exists(refusal, refusal.denied < 0)
  message: the key "{self}" is not among those that the policy of {vm.policy.metadata.name} allows
  related:
  - {label: the allowed keys, object: vm.policy, field: spec.extraConfig.allowed}
  denial:
    type: Forbidden
    text: >-
      spec.advanced.extraConfig[{entryIndex}].key: Forbidden: {self}:
      not in the namespace's VirtualMachineConfigPolicy allowed list
  reason: Once the allowed list has an entry, every key has to match one. Case matters.
  remedy: remove the key, or ask the policy's owner to allow it
  examples:
    given: {cluster: *cluster}
    fail:
      spec: {advanced: {extraConfig: [{key: App.tier, value: "2"}]}}
    pass:
      spec: {advanced: {extraConfig: [{key: app.tier, value: "2"}]}}

- id: hardware-version-outside-policy
  summary: The minimum hardware version lies outside the range of the zone's policy.
  at: spec.minHardwareVersion
  let:
    limits: vm.policy.hardwareRange()
    bound: brokenBound(self, limits)
    breaks: &breaks "bound == 'min' ? 'is below the minimum' : 'exceeds the maximum'"
  when: bound != ''
  message: >-
    hardware version {self} {breaks} of {limits[bound]} in the policy of {vm.policy.metadata.name}
  help: "ask for version {limits[bound]} or {bound == 'min' ? 'later' : 'earlier'}"
  related:
  - {label: the limit, object: vm.policy, field: "spec.hardwareVersions[bound]"}
  denial:
    type: Invalid
    text: >-
      spec.minHardwareVersion: Invalid value: {self}: vmx-{self} {breaks} hardware version
      vmx-{limits[bound]} supported by the namespace's VirtualMachineConfigPolicy
  reason: Admission compares the version that the VM asks for with both ends of the range.
  remedy: ask for a version within the range
  examples:
    given: {cluster: *cluster}
    fail:
    - spec: {minHardwareVersion: 22}
    - spec: {minHardwareVersion: 15}
    pass:
      spec: {minHardwareVersion: 21}

- id: size-outside-policy
  summary: The VM asks for more, or fewer, CPUs or memory than the zone's policy allows.
  at: &sizes [spec.resources.size.cpu, spec.resources.size.memory]
  let: &size
    limit: "key == 'cpu' ? 'numCPUCores' : 'memory'"
    amount: "key == 'cpu' ? wholeUnits(self) : self"
    bound: vm.policy.sizeBound(limit, amount)
    breaks: *breaks
    isWritten: written.?spec.resources.size[?key].orValue(null) != null
  when: bound != '' && (isWritten || !has(spec.className))
  message: >-
    {key == 'cpu' ? 'a CPU count' : 'memory'} of {amount} {breaks} of
    {vm.policy.spec[limit][bound]} in the policy of {vm.policy.metadata.name}
  help: "ask for {bound == 'min' ? 'at least' : 'at most'} {vm.policy.spec[limit][bound]}"
  assumes: &unsynced >-
    {bound == 'max' && cluster.awaitsSync(vm.policy)
    ? "the policy's sync with the zone's clusters does not raise the maximum" : ''}
  related:
  - &limit {label: the limit, object: vm.policy, field: "spec[limit][bound]"}
  denial: &sizeDenial
    type: Invalid
    path: spec.resources.size.{key}
    text: >-
      spec.resources.size.{key}: Invalid value: {key == 'cpu' ? amount : '"' + amount + '"'}:
      {key == 'cpu' ? 'number of CPU cores' : 'memory'} {amount} {breaks}
      {vm.policy.spec[limit][bound]} supported by the namespace's VirtualMachineConfigPolicy
  reason: >-
    The whole spec is judged on each request that the policy is set to deny, so under
    `updateMode: Deny` such a VM cannot even be powered off until its size is mended.
  remedy: ask for a size within the policy's range
  examples:
    given: {cluster: *cluster}
    fail:
    - spec: {resources: {size: {cpu: 12}}}
    - spec: {resources: {size: {memory: 1G}}}
    pass:
      spec: {resources: {size: {cpu: 8, memory: 32768Mi}}}

- id: class-size-outside-policy
  summary: The size that the operator copies from the class breaks the zone's policy.
  at: *sizes
  let:
    <<: *size
    isResize: >-
      previous != null && previous.?spec.className.orValue('') != spec.className
  when: bound != '' && !isWritten && has(spec.className)
  field: spec.className
  message: >-
    {isResize ? 'the former class' : 'class "' + spec.className + '"'} gives the VM
    {key == 'cpu' ? 'a CPU count' : 'memory'} of {amount}, which {breaks} of
    {vm.policy.spec[limit][bound]} in the policy of {vm.policy.metadata.name}
  help: >-
    the operator copies the class's size into spec.resources.size, where the policy sees it;
    {creating || user == 'operator' && !isResize ? 'choose a class that fits, or ' : ''}set
    resources.size.{key} (v1alpha6) to {bound == 'min' ? 'at least' : 'at most'}
    {vm.policy.spec[limit][bound]}
  assumes: *unsynced
  related: [*limit]
  denial: *sizeDenial
  reason: >-
    Admission does not read the class, so the create passes. The operator's first update then writes
    the class's CPUs and memory into the spec, and `updateMode: Deny` refuses that update and every
    later one. Naming another class does not clear those values in time.
  remedy: choose a class that fits the policy, or set spec.resources.size
  dependsOn: [inventory]
  examples:
    given: {cluster: *cluster}
    fail:
    - spec: {className: large}
    - old: {spec: {className: large}}
      spec: {className: large, powerState: PoweredOff}
    pass:
    - spec: {className: small}
    - spec: {className: large, resources: {size: {cpu: 8}}}

- id: numa-nodes-outside-policy
  summary: The number of virtual NUMA nodes lies outside the range of the zone's policy.
  at: spec.cpuAdvanced.topology.vnumaNodeCount
  let:
    limit: "'numNUMANodes'"
    bound: vm.policy.sizeBound(limit, self)
    breaks: *breaks
  when: bound != ''
  message: >-
    a vNUMA node count of {self} {breaks} of {vm.policy.spec[limit][bound]} in the policy of
    {vm.policy.metadata.name}
  assumes: *unsynced
  related: [*limit]
  denial:
    type: Invalid
    text: >-
      spec.cpuAdvanced.topology.vnumaNodeCount: Invalid value: {self}: number of vNUMA nodes {self}
      {breaks} {vm.policy.spec[limit][bound]} supported by the namespace's
      VirtualMachineConfigPolicy
  reason: A count that is written down is compared with the range, even a count of zero.
  remedy: ask for a count within the range, or leave the field out
  examples:
    given: {cluster: *cluster}
    fail:
    - spec: {cpuAdvanced: {topology: {coresPerSocket: 1, vnumaNodeCount: 4}}}
    - spec: {cpuAdvanced: {topology: {vnumaNodeCount: 0}}}
    pass:
      spec: {cpuAdvanced: {topology: {coresPerSocket: 1, vnumaNodeCount: 2}}}

- id: feature-outside-policy
  summary: The VM turns on IOMMU, locked memory or huge pages, which the zone's policy does not offer.
  at:
  - spec.cpuAdvanced.iommuEnabled
  - spec.memoryAdvanced.reservationLockedToMax
  - spec.advanced.hugePages1GEnabled
  let:
    row: >-
      {
        'iommuEnabled': {'flag': 'iommuSupported', 'under': 'cpuAdvanced', 'noun': 'IOMMU'},
        'reservationLockedToMax': {
          'flag': 'memoryLockedToMaxSupported',
          'under': 'memoryAdvanced',
          'noun': 'memory reservation locked to max'
        },
        'hugePages1GEnabled': {
          'flag': 'hugePagesSupported', 'under': 'advanced', 'noun': '1 GB huge pages'
        }
      }[key]
  when: self && !vm.policy.spec[?row.flag].orValue(false)
  message: "{key} is on, but the policy of {vm.policy.metadata.name} does not set {row.flag}"
  help: turn it off, or ask the policy's owner to set {row.flag} to true
  related:
  - {label: the policy, object: vm.policy, field: "spec[row.flag]"}
  denial:
    type: Forbidden
    text: >-
      spec.{row.under}.{key}: Forbidden: {row.noun} is not supported by the namespace's
      VirtualMachineConfigPolicy
  reason: A policy offers these three features only if it says so; a flag that is left out is false.
  remedy: turn the feature off, or ask the policy's owner to offer it
  examples:
    given: {cluster: *cluster}
    fail:
    - spec: {memoryAdvanced: {reservationLockedToMax: true}}
    - spec: {advanced: {hugePages1GEnabled: true}}
    pass:
      spec: {cpuAdvanced: {iommuEnabled: true}, advanced: {hugePages1GEnabled: false}}
