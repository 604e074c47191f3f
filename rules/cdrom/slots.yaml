version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
  features: [VMSharedDisks]
  only: creating || vm.wasUpgraded
  at: spec.hardware.cdrom[drive]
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
- id: cdrom-slot-incomplete
  summary: A new VM's CD-ROM names its controller's type without the bus, or the reverse.
  operations: [create]
  let:
    missing: "has(self.controllerType) ? 'controllerBusNumber' : 'controllerType'"
  when: has(self.controllerType) != has(self.controllerBusNumber)
  field: .[missing]
  message: CD-ROM "{self.name}" names part of a slot, but no {missing}
  denial: Required
  reason: The server takes a controller's type and bus together or not at all.
  remedy: set both controllerType and controllerBusNumber, or none of the three slot fields
  examples:
    fail:
      spec: {hardware: {cdrom: [{name: cd0, image: *iso, controllerType: SATA}]}}
    pass:
      spec:
        hardware: {cdrom: [{name: cd0, image: *iso, controllerType: SATA, controllerBusNumber: 0}]}

- id: cdrom-unplaced
  summary: No slot can be assigned to a CD-ROM.
  operations: [update]
  each:
    missing: missingSlotFields(self)
  let:
    cause: >-
      !vm.upgraded ? "the request lacks the operator's upgraded-to annotations"
      : self.?controllerType.orValue('') in ['SCSI', 'NVME']
      ? 'none is assigned on ' + self.controllerType
      : has(self.controllerType) && has(self.controllerBusNumber) ? 'its controller is full'
      : size(missingSlotFields(self)) == 3 ? 'every IDE and SATA controller is full'
      : 'it names only part of a slot'
  field: .[missing]
  message: CD-ROM "{self.name}" gets no {missing}, because {cause}
  denial: Required
  reason: >-
    The server completes a CD-ROM's slot only if it has none of the three fields, or an IDE or SATA
    controller with room. It refuses every update of a VM whose CD-ROM lacks one.
  remedy: pin the CD-ROM to a free slot on IDE or SATA, or set none of the three slot fields
  dependsOn: []
  examples:
    fail:
    - spec: {hardware: {cdrom: [{name: cd0, image: *iso, unitNumber: 1}]}}
    - spec:
        hardware: {cdrom: [{name: cd0, image: *iso, controllerType: SCSI, controllerBusNumber: 0}]}
    pass: {}

- id: cdrom-controller-type
  summary: A CD-ROM is pinned to a SCSI or NVMe controller.
  when: slotName(self) != null && !(self.controllerType in ['IDE', 'SATA'])
  field: .controllerType
  message: CD-ROM "{self.name}" is pinned to {slotName(self)}, which takes no CD-ROM
  denial: NotSupported
  reason: vSphere attaches CD-ROMs to IDE and SATA controllers only.
  remedy: use IDE or SATA, or drop the three slot fields to have one assigned
  examples:
    given: {apiVersion: vmoperator.vmware.com/v1alpha6}
    fail:
      spec:
        hardware:
          cdrom:
          - {name: cd0, image: *iso, controllerType: SCSI, controllerBusNumber: 1, unitNumber: 0}
    pass:
      spec:
        hardware:
          cdrom:
          - {name: cd0, image: *iso, controllerType: SATA, controllerBusNumber: 1, unitNumber: 0}

- id: cdrom-slot-out-of-range
  summary: A CD-ROM is pinned to a bus or unit that does not exist.
  each:
    part: >-
      slotName(self) != null && self.controllerType in ['IDE', 'SATA']
      ? ['controllerBusNumber', 'unitNumber'] : []
  let:
    last: "self.controllerType == 'IDE' ? 1 : part == 'unitNumber' ? 29 : 3"
  when: self[part] < 0 || self[part] > last
  field: .[part]
  message: >-
    CD-ROM "{self.name}" is on {slotName(self)}, but {self.controllerType}
    {part == 'unitNumber' ? 'units' : 'buses'} go from 0 to {last}
  denial: Invalid
  reason: A VM has two IDE buses of two units, and up to four SATA buses of 30.
  remedy: use a number in that range, or drop the three slot fields to have one assigned
  examples:
    fail:
    - spec:
        hardware:
          cdrom:
          - {name: cd0, image: *iso, controllerType: IDE, controllerBusNumber: 0, unitNumber: 2}
    - spec:
        hardware:
          cdrom:
          - {name: cd0, image: *iso, controllerType: SATA, controllerBusNumber: 4, unitNumber: 0}
    pass:
      spec:
        hardware:
          cdrom:
          - {name: cd0, image: *iso, controllerType: SATA, controllerBusNumber: 3, unitNumber: 29}

- id: cdrom-slot-repeated
  summary: Two CD-ROMs are pinned to the same slot.
  operations: [update]
  at: spec.hardware.cdrom
  each:
    twin: repeats(self.map(drive, slotName(drive)))
  field: .[twin.index].unitNumber
  message: >-
    CD-ROM "{self[twin.index].name}" is on {slotName(self[twin.index])}, as is CD-ROM
    "{self[twin.first].name}"
  related:
  - {label: this CD-ROM has the slot, field: ".[twin.first].unitNumber"}
  denial: Duplicate
  reason: A slot holds one device. The create passes, and every update after it is refused.
  remedy: use a free unit, or drop the three slot fields to have one assigned
  dependsOn: []
  examples:
    fail:
      spec:
        hardware:
          cdrom:
          - &first
            {name: cd0, image: *iso, controllerType: IDE, controllerBusNumber: 0, unitNumber: 0}
          - name: cd1
            image: &tools {kind: VirtualMachineImage, name: vmi-2c3d}
            controllerType: IDE
            controllerBusNumber: 0
            unitNumber: 0
    pass:
      spec: {hardware: {cdrom: [*first, {name: cd1, image: *tools}]}}
