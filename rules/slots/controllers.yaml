version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
  features: [VMSharedDisks]
  operations: [update]
  changed: [spec.hardware.scsiControllers, spec.hardware.nvmeControllers]
  only: >-
    vm.upgraded && oldSpec.?powerState.orValue('') == 'PoweredOn'
    && (has(oldSpec.?hardware.scsiControllers) || has(oldSpec.?hardware.nvmeControllers))
  denial: Forbidden
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec:
    className: small
    imageName: ubuntu-24.04
    storageClass: gold
    hardware: {scsiControllers: [{busNumber: 1, sharingMode: Physical}]}
    volumes:
    - name: quorum
      persistentVolumeClaim: {claimName: quorum}
      controllerType: SCSI
      controllerBusNumber: 1
rules:
- id: controller-changed-while-on
  summary: A change edits the type or sharing mode of a controller while the VM is powered on.
  at: &lists [spec.hardware.scsiControllers, spec.hardware.nvmeControllers]
  each: &changes
    change: changedFields(spec, oldSpec, key, ['type', 'sharingMode'])
  when: listsDevice(written, key, change.device.busNumber)
  field: .[change.index][change.field]
  message: >-
    the {change.field} of {key.substring(0, 4).upperAscii()} {change.device.busNumber} cannot change
    from {change.was} to {change.now} while the VM is powered on
  reason: The operator reconfigures a VM before it powers it off, so one change cannot do both.
  remedy: >-
    restore the value, or power the VM off in an earlier change, or put `# vmgate: recreate` above
    the document if the VM will be created anew
  examples:
    given:
      spec:
        powerState: PoweredOff
        hardware: {scsiControllers: [{busNumber: 1, sharingMode: Physical, type: LsiLogicSAS}]}
    fail: {old: {}}
    pass: {old: {spec: {powerState: PoweredOff}}}

- id: controller-in-use-removed
  summary: A controller leaves the manifest of a running VM, and comes back with other settings.
  at: *lists
  each: *changes
  when: "!listsDevice(written, key, change.device.busNumber)"
  field: .[change.index][change.field]
  message: >-
    {key.substring(0, 4).upperAscii()} {change.device.busNumber} is dropped while a volume uses it,
    and would come back with {change.field} {change.now} in place of {change.was} on a running VM
  help: >-
    list the controller with {change.field}: {change.was}, or put `# vmgate: recreate` above the
    document if the VM will be created anew
  reason: The server adds a default controller for a volume that has none.
  remedy: keep the controller in the manifest for as long as a volume uses it
  examples:
    given: {old: {}}
    fail: {spec: {hardware: {scsiControllers: [{busNumber: 2}]}}}
    pass: {}

- id: controller-hot-added
  summary: A change adds a SCSI controller to a running VM that has a disk on a Physical bus.
  each: &added
    added: "vm.wasUpgraded ? onlyIn(spec, oldSpec, 'scsiControllers') : []"
  let: &in-use
    physical: >-
      devicesOf(oldSpec, 'scsiControllers').filter(c, c.sharingMode == 'Physical'
      && devicesOf(oldSpec, 'volumes').exists(v, v.?controllerType.orValue('') == 'SCSI'
      && v.?controllerBusNumber.orValue(-1) == c.busNumber))
    cause: >-
      devicesOf(spec, 'volumes').map(v, v.?controllerType.orValue('') == 'SCSI'
      && v.?controllerBusNumber.orValue(-1) == added.device.busNumber).indexOf(true)
    forVolume: cause >= 0 && !listsDevice(written, 'scsiControllers', added.device.busNumber)
  when: size(physical) > 0 && !forVolume
  field: spec.hardware.scsiControllers[added.index]
  message: >-
    SCSI {added.device.busNumber} cannot be added while the VM is powered on and has a disk
    on a controller with Physical sharing
  reason: Adding a controller briefly suspends a VM, which one with a shared bus cannot be.
  remedy: >-
    power the VM off in an earlier change, or put `# vmgate: recreate` above the document if it will
    be created anew
  examples:
    given:
      spec: {hardware: {scsiControllers: [{busNumber: 1, sharingMode: Physical}, {busNumber: 2}]}}
    fail: {old: {}}
    pass: &stopped {old: {spec: {powerState: PoweredOff}}, spec: {powerState: PoweredOn}}

- id: volume-needs-hot-added-controller
  summary: A new volume needs another SCSI controller on a running VM with a Physical bus in use.
  each: *added
  let: *in-use
  when: size(physical) > 0 && forVolume
  field: spec.volumes[cause].controllerBusNumber
  message: >-
    {volumeLabel(vm, spec.volumes[cause])} needs a new SCSI controller, which cannot be added while
    the VM is powered on and has a disk on a controller with Physical sharing
  denial: {type: Forbidden, path: "spec.hardware.scsiControllers[{added.index}]"}
  reason: Adding a controller briefly suspends a VM, which one with a shared bus cannot be.
  remedy: >-
    pin the volume to a controller that the VM has, or power the VM off in an earlier change, or put
    `# vmgate: recreate` above the document if it will be created anew
  examples:
    given:
      spec:
        volumes:
        - name: quorum
          persistentVolumeClaim: {claimName: quorum}
          controllerType: SCSI
          controllerBusNumber: 1
        - {name: logs, persistentVolumeClaim: {claimName: db-logs}, controllerBusNumber: 2}
    fail: {old: {}}
    pass: *stopped

- id: ide-controller-missing
  summary: A VM would be left with fewer than its two IDE controllers.
  changed: []
  operations: [create, update]
  only: &few-ide >-
    has(spec.hardware) && size(spec.hardware.?ideControllers.orValue([])) < 2 && vm.upgraded
  when: size(devicesOf(written.spec, 'ideControllers')) > 0
  field: spec.hardware.ideControllers
  onKey: true
  message: only one IDE controller is listed, so {applyName(vm)} drops the other
  denial: Invalid
  reason: Every vSphere VM has IDE 0 and IDE 1, and the server insists that the spec has both.
  remedy: list both buses, 0 and 1
  dependsOn: [inventory]
  examples:
    given: {config: {apply: client}, spec: {volumes: null}}
    fail: {spec: {hardware: {ideControllers: [{busNumber: 0}]}}}
    pass: {spec: {hardware: {ideControllers: [{busNumber: 0}, {busNumber: 1}]}}}

- id: ide-controllers-dropped
  summary: An apply drops the IDE controllers of an existing VM.
  changed: []
  operations: [create, update]
  only: *few-ide
  let:
    wasWritten: "[0, 1].exists(bus, listsDevice(previous, 'ideControllers', bus))"
  when: size(devicesOf(written.spec, 'ideControllers')) == 0
  field: spec.hardware.ideControllers
  message: >-
    {wasWritten ? 'taking ideControllers out of the manifest' : applyName(vm)} drops IDE controllers
    that the VM must keep
  denial: Invalid
  reason: >-
    The server adds the two IDE controllers on a create only. They go when Git stops listing them,
    and client-side apply also drops them along with the rest of spec.hardware.
  remedy: "list them under spec.hardware as ideControllers: [{busNumber: 0}, {busNumber: 1}]"
  examples:
    fail: {old: {spec: {hardware: {ideControllers: [{busNumber: 0}, {busNumber: 1}]}}}}
    pass: {old: {}}
