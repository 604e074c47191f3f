version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
  operations: [update]
  exempt: operator
  behaviours: [FeatureUpgrade]
  only: "!vm.wasUpgraded"
  denial: Forbidden
sample:
  apiVersion: vmoperator.vmware.com/v1alpha6
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec:
    className: small
    imageName: ubuntu-24.04
    storageClass: gold
rules:
- id: upgrade-annotation-changed
  summary: A change sets one of the operator's upgraded-to annotations.
  behaviours: [SchemaUpgrade]
  changed: metadata.annotations
  only: "true"
  at:
  - metadata.annotations['vmoperator.vmware.com/upgraded-to-build-version']
  - metadata.annotations['vmoperator.vmware.com/upgraded-to-schema-version']
  - metadata.annotations['vmoperator.vmware.com/upgraded-to-feature-version']
  when: >-
    self != '' && self != oldAnnotations[?key].orValue('')
    && (behaviours.FeatureUpgrade || !key.endsWith('feature-version'))
  message: only the operator may set {key}, and this apply would change it to "{self}"
  fix: {safe: false, edits: [{remove: true}]}
  reason: These record which operator has last brought the VM up to date. They do not belong in Git.
  remedy: remove the annotation from the manifest
  examples:
    given: {old: {}}
    fail: {metadata: {annotations: {vmoperator.vmware.com/upgraded-to-schema-version: v1alpha3}}}
    pass: {metadata: {annotations: {example.com/owner: dba}}}

- id: controllers-changed-before-upgrade
  summary: A change edits the controllers of a VM that is not through the operator's first update.
  features: [VMSharedDisks]
  each:
    controllers: "['ideControllers', 'nvmeControllers', 'sataControllers', 'scsiControllers']"
  when: devicesOf(spec, controllers) != devicesOf(oldSpec, controllers)
  field: spec.hardware[controllers]
  onKey: true
  message: "{controllers} cannot change, because the VM is not through the operator's first update"
  reason: &reason >-
    The operator fills these fields in from the vSphere VM in its first update, and until that is
    through nobody else may change them. It never gets through on a VM that has a slot fault.
  remedy: &remedy >-
    restore the value and mend what holds the VM up in a change of its own, or put
    `# vmgate: recreate` above the document if the VM will be created anew
  examples:
    given:
      old: &stuck
        spec: {volumes: [{name: logs, controllerType: SCSI, controllerBusNumber: 1, unitNumber: 7}]}
      spec: &mended
        volumes: [{name: logs, controllerType: SCSI, controllerBusNumber: 1, unitNumber: 8}]
    fail: {spec: {hardware: {scsiControllers: [{busNumber: 1}]}}}
    pass: {}

- id: bios-uuid-changed-before-upgrade
  summary: A change edits the BIOS UUID of a VM that is not through the operator's first update.
  when: spec.?biosUUID != oldSpec.?biosUUID
  field: spec.biosUUID
  message: biosUUID cannot change, because the VM is not through the operator's first update
  reason: *reason
  remedy: *remedy
  examples:
    given: {old: *stuck, spec: *mended}
    fail: {spec: {biosUUID: 4c1f0a52-7d3e-4b8a-9f60-2a5e8d71c0b3}}
    pass: {}

- id: advanced-changed-before-upgrade
  summary: A change edits a VMX setting of a VM that is not through the operator's first update.
  features: [TelcoVMServiceAPI]
  each:
    setting: >-
      ['cpuAffinityExclusiveNoStatsEnabled', 'hugePages1GEnabled', 'pnumaNodeAffinity',
      'preferHtEnabled', 'timeTrackerLowLatencyEnabled', 'vmxSwapEnabled']
  when: spec.?advanced[?setting] != oldSpec.?advanced[?setting]
  field: spec.advanced[setting]
  message: "{setting} cannot change, because the VM is not through the operator's first update"
  reason: *reason
  remedy: *remedy
  examples:
    given: {old: *stuck, spec: *mended}
    fail: {spec: {advanced: {preferHtEnabled: true}}}
    pass: {spec: {advanced: {changeBlockTracking: true}}}

- id: interfaces-changed-before-upgrade
  summary: A change edits the interfaces of a VM that is not through the operator's first update.
  features: [TelcoVMServiceAPI]
  when: spec.?network.?interfaces != oldSpec.?network.?interfaces
  field: spec.network.interfaces
  onKey: true
  message: >-
    {applyName(vm)} alters the interfaces, which cannot change because the VM is not through the
    operator's first update
  reason: *reason
  remedy: *remedy
  examples:
    given: {old: *stuck, spec: *mended}
    fail: {spec: {network: {interfaces: [{name: eth0}, {name: eth1}]}}}
    pass: {}

- id: compute-changed-before-upgrade
  summary: A change edits the CPU or memory of a VM that is not through the operator's first update.
  features: [TelcoVMServiceAPI]
  each:
    block: "['resources', 'cpuAdvanced', 'memoryAdvanced']"
  when: "!sameMeaning(spec[?block].orValue(null), oldSpec[?block].orValue(null))"
  field: spec[block]
  onKey: true
  message: "{block} cannot change, because the VM is not through the operator's first update"
  reason: *reason
  remedy: *remedy
  examples:
    given: {old: *stuck, spec: *mended}
    fail: {spec: {resources: {size: {cpu: "4"}}}}
    pass: {}
