version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
  operations: [update]
  changed: spec.hardware.cdrom
  only: vm.running && size(devicesOf(spec, 'cdrom')) == size(devicesOf(oldSpec, 'cdrom'))
  denial: Forbidden
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec:
    className: small
    imageName: ubuntu-24.04
    storageClass: gold
    guestID: ubuntu64Guest
    hardware:
      cdrom: [{name: cd0, image: &iso {kind: VirtualMachineImage, name: vmi-0a1b}}]
rules:
- id: cdrom-count-changed-while-on
  summary: A change adds or removes a CD-ROM while the VM is powered on.
  only: vm.running && size(devicesOf(spec, 'cdrom')) != size(devicesOf(oldSpec, 'cdrom'))
  field: spec.hardware.cdrom
  onKey: true
  message: >-
    the number of CD-ROMs cannot change from {size(devicesOf(oldSpec, 'cdrom'))} to
    {size(devicesOf(spec, 'cdrom'))} while the VM is powered on
  denial:
    type: Forbidden
    path: "spec.{behaviours.CdromUnderHardware ? 'hardware.' : ''}cdrom"
  reason: &reason >-
    On a running VM, only a CD-ROM's `connected` and `allowGuestControl` can change.
  remedy: &remedy >-
    undo this, or set `powerState: PoweredOff` with it, or put `# vmgate: recreate` above the
    document if the VM will be created anew
  examples:
    given: {old: {spec: {hardware: null}}}
    fail: {}
    pass: &powered-off {spec: {powerState: PoweredOff}}

- id: cdrom-removed-while-on
  summary: A change takes a CD-ROM off a running VM in exchange for another.
  behaviours: [CdromsMatchedByName]
  each:
    gone: onlyIn(oldSpec, spec, 'cdrom')
  field: spec.hardware.cdrom
  onKey: true
  message: CD-ROM "{gone.device.name}" cannot be removed or renamed while the VM is powered on
  denial: {type: Forbidden, path: spec.hardware.cdrom.name}
  reason: *reason
  remedy: *remedy
  examples:
    given: &renamed {old: {}, spec: {hardware: {cdrom: [{name: installer, image: *iso}]}}}
    fail: {}
    pass: *powered-off

- id: cdrom-added-while-on
  summary: A change gives a running VM a CD-ROM in exchange for another.
  each:
    added: onlyIn(spec, oldSpec, 'cdrom')
  field: spec.hardware.cdrom[added.index].name
  message: CD-ROM "{added.device.name}" cannot be added while the VM is powered on
  denial:
    type: Forbidden
    path: "spec.{behaviours.CdromUnderHardware ? 'hardware.' : ''}cdrom[{added.index}].name"
  reason: *reason
  remedy: *remedy
  examples:
    given: *renamed
    fail: {}
    pass: *powered-off

- id: cdrom-image-changed-while-on
  summary: A change swaps a CD-ROM's image while the VM is powered on.
  each:
    change: changedFields(spec, oldSpec, 'cdrom', ['image'])
  field: spec.hardware.cdrom[change.index].image
  message: >-
    CD-ROM "{change.device.name}" cannot change from {change.was.kind} "{change.was.name}" to
    {change.now.kind} "{change.now.name}" while the VM is powered on
  denial:
    type: Forbidden
    path: "spec.{behaviours.CdromUnderHardware ? 'hardware.' : ''}cdrom[{change.index}].image"
  reason: *reason
  remedy: *remedy
  examples:
    given:
      old: {}
      spec: {hardware: {cdrom: [{name: cd0, image: {kind: VirtualMachineImage, name: vmi-2c3d}}]}}
    fail: {}
    pass: *powered-off

- id: cdrom-moved-while-on
  summary: A change pins a CD-ROM to another slot while the VM is powered on.
  features: [VMSharedDisks]
  each: &moves
    change: >-
      !vm.wasUpgraded || vm.status.powerState == '' ? [] : changedFields(spec, oldSpec, 'cdrom',
      ['controllerType', 'controllerBusNumber', 'unitNumber'])
  when: writesField(written, 'cdrom', change.device.name, change.field)
  field: spec.hardware.cdrom[change.index][change.field]
  message: >-
    the {change.field} of CD-ROM "{change.device.name}" cannot change from {change.was} to
    {change.now} while the VM is powered on
  reason: *reason
  remedy: *remedy
  examples:
    given:
      old: {}
      spec: &on-sata
        hardware:
          cdrom:
          - {name: cd0, image: *iso, controllerType: SATA, controllerBusNumber: 0, unitNumber: 0}
    fail: {}
    pass: *powered-off

- id: cdrom-slot-reassigned-while-on
  summary: An apply loses the slot of a running VM's CD-ROM, and a different one is assigned.
  features: [VMSharedDisks]
  each: *moves
  let:
    wasWritten: writesField(previous, 'cdrom', change.device.name, change.field)
  when: "!writesField(written, 'cdrom', change.device.name, change.field)"
  field: spec.hardware.cdrom[change.index][change.field]
  message: >-
    CD-ROM "{change.device.name}" {wasWritten ? 'no longer states' : 'does not state'} its
    {change.field}, so {wasWritten ? 'this change' : applyName(vm)} would alter it from {change.was}
    to {change.now} while the VM is powered on
  reason: >-
    A slot field that leaves the manifest is assigned afresh, and under client-side apply so is one
    that was never in it.
  remedy: >-
    write the slot that the VM has into the manifest, or set `powerState: PoweredOff`, or put
    `# vmgate: recreate` above the document if the VM will be created anew
  examples:
    given: {old: {spec: *on-sata}}
    fail: {}
    pass: *powered-off
