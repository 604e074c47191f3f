version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
  features: [VMSharedDisks]
  only: vm.upgraded && !vm.slotsAreSound
  each:
    it: troubledSlots(vm)
  field: spec.volumes[it.device.index].unitNumber
  denial: {type: Invalid, path: "spec.volumes[{it.index}].unitNumber"}
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec:
    className: small
    imageName: ubuntu-24.04
    storageClass: gold
rules:
- id: scsi-unit-reserved
  summary: A volume is pinned to unit 7 of a SCSI controller.
  when: it.slot.units > 0 && it.type == 'SCSI' && it.unit == 7
  message: "{it.device.label} is pinned to {it.device.place}, the controller's own unit"
  help: &move >-
    {it.spare == null ? 'use another controller' : 'use a free unit, such as ' + string(it.spare)},
    or drop the three slot fields to have one assigned
  fix: &to-spare-unit
    safe: false
    when: it.spare != null && it.device.isPinned && !it.device.isExisting
    edits: [{set: it.spare}]
  reason: >-
    A SCSI controller is itself a device on its bus, at unit 7. Slots are not checked on a create,
    so the VM is admitted and then never powers on.
  remedy: use a free unit, or drop the three slot fields to have one assigned
  examples:
    fail:
      spec: {volumes: [{name: logs, controllerType: SCSI, controllerBusNumber: 1, unitNumber: 7}]}
    pass:
    - spec: {volumes: [{name: logs, controllerType: SCSI, controllerBusNumber: 1, unitNumber: 8}]}
    - spec: {volumes: [{name: logs, controllerType: NVME, controllerBusNumber: 1, unitNumber: 7}]}

- id: volume-unit-out-of-range
  summary: A volume is pinned to a unit that its controller does not have.
  when: it.slot.units > 0 && (it.unit < 0 || it.unit >= it.slot.units)
  message: >-
    {it.device.label} is pinned to {it.device.place}, but the units of this
    {it.slot.controller.?type.orValue(it.type)} controller go from 0 to {it.slot.units - 1}
  help: *move
  fix: *to-spare-unit
  reason: >-
    The last unit is 64 on ParaVirtual SCSI, 15 on the other SCSI types, 63 on NVMe, 29 on SATA and
    1 on IDE.
  remedy: use a free unit, or drop the three slot fields to have one assigned
  examples:
    given:
      spec: {volumes: [{name: logs, controllerType: SCSI, controllerBusNumber: 1, unitNumber: 16}]}
    fail:
      spec: {hardware: {scsiControllers: [{busNumber: 1, type: LsiLogic}]}}
    pass:
      spec: {hardware: {scsiControllers: [{busNumber: 1, type: ParaVirtual}]}}

- id: slot-taken
  summary: A volume is pinned to a slot that another device has.
  when: it.holder != null && it.device.kind == 'volume'
  message: "{it.device.label} is pinned to {it.device.place}, which {it.holder.label} has"
  help: *move
  related:
  - label: this volume has the slot
    field: spec.volumes[it.holder.index].unitNumber
    when: it.holder.isWritten && it.holder.kind == 'volume'
  - label: this CD-ROM has the slot
    field: spec.hardware.cdrom[it.holder.index].unitNumber
    when: it.holder.isWritten && it.holder.kind == 'CD-ROM'
  fix: *to-spare-unit
  reason: >-
    A slot holds one device. Once a VM exists, the image's disks and the volumes that were assigned
    a slot hold theirs too.
  remedy: use a free unit, or drop the three slot fields to have one assigned
  examples:
    fail:
    - spec:
        volumes:
        - {name: data, controllerType: SCSI, controllerBusNumber: 1, unitNumber: 0}
        - {name: logs, controllerType: SCSI, controllerBusNumber: 1, unitNumber: 0}
    - old: {}
      spec: {volumes: [{name: data, controllerType: SCSI, controllerBusNumber: 0, unitNumber: 0}]}
    pass:
      spec:
        volumes:
        - {name: data, controllerType: SCSI, controllerBusNumber: 1, unitNumber: 0}
        - {name: logs, controllerType: SCSI, controllerBusNumber: 1, unitNumber: 1}

- id: cdrom-on-disk-slot
  summary: A CD-ROM is pinned to, or is assigned, the slot of a disk.
  when: it.holder != null && it.device.kind == 'CD-ROM'
  field: spec.hardware.cdrom[it.device.index].unitNumber
  message: >-
    {it.device.label} {it.device.isPinned ? 'is pinned to' : 'is assigned'} {it.device.place}, which
    {it.holder.label} has
  help: >-
    pin the CD-ROM to {it.spare == null ? 'another controller'
    : 'a free slot, such as ' + it.type + ' ' + string(it.bus) + ':' + string(it.spare)}
  related:
  - label: this volume has the slot
    field: spec.volumes[it.holder.index].unitNumber
    when: it.holder.isWritten
  reason: When the server picks a CD-ROM's slot, it avoids only the disks that are attached already.
  remedy: pin the CD-ROM to a free slot
  examples:
    given:
      spec:
        guestID: ubuntu64Guest
        hardware: {cdrom: [{name: cd0, image: {kind: VirtualMachineImage, name: vmi-0a1b}}]}
    fail:
      spec: {volumes: [{name: data, controllerType: IDE, controllerBusNumber: 0, unitNumber: 0}]}
    pass:
      spec: {volumes: [{name: data, controllerType: IDE, controllerBusNumber: 1, unitNumber: 0}]}

- id: controller-full
  summary: A volume's controller already has as many devices as it has units.
  when: it.slot.usable && it.holder == null
  message: >-
    {it.device.label} is on {it.type} {it.bus}, which has {it.slot.devicesBefore} devices without it
    and room for {it.slot.units}
  reason: The server also counts the CD-ROMs whose units are out of range.
  remedy: correct the units of the CD-ROMs on this controller, or use another controller
  dependsOn: [base]
  examples:
    given:
      old: {}
      spec: {volumes: [{name: data, controllerType: IDE, controllerBusNumber: 0, unitNumber: 0}]}
    fail:
      spec:
        guestID: ubuntu64Guest
        hardware:
          cdrom:
          - name: cd0
            image: {kind: VirtualMachineImage, name: vmi-0a1b}
            controllerType: IDE
            controllerBusNumber: 0
            unitNumber: 1
          - name: cd1
            image: {kind: VirtualMachineImage, name: vmi-2c3d}
            controllerType: IDE
            controllerBusNumber: 0
            unitNumber: 2
    pass: {}

- id: volume-bus-out-of-range
  summary: A volume is pinned to a bus that a VM cannot have.
  when: it.bus < 0 || it.bus >= it.slot.buses
  field: spec.volumes[it.index].controllerBusNumber
  message: >-
    {it.device.label} is pinned to {it.device.place}, but {it.type} buses go from 0 to
    {it.slot.buses - 1}
  denial: Invalid
  reason: A VM has at most two IDE controllers, and four of each other type.
  remedy: use a bus in that range, or drop the three slot fields to have one assigned
  examples:
    fail:
      spec: {volumes: [{name: data, controllerType: IDE, controllerBusNumber: 2, unitNumber: 0}]}
    pass:
      spec: {volumes: [{name: data, controllerType: IDE, controllerBusNumber: 1, unitNumber: 0}]}

- id: volume-controller-missing
  summary: A volume is pinned to a controller that the VM lacks and that is not added for it.
  when: it.bus >= 0 && it.bus < it.slot.buses && it.slot.controller == null
  field: spec.volumes[it.index].controllerBusNumber
  message: "{it.device.label} is pinned to {it.device.place}, but the VM has no {it.type} {it.bus}"
  denial: Invalid
  reason: >-
    A manifest that carries the operator's upgraded-to annotations has its slots checked on the
    create, when no controller is added.
  remedy: list the controller under spec.hardware, or remove the upgraded-to annotations
  examples:
    given:
      spec: {volumes: [{name: data, controllerType: SCSI, controllerBusNumber: 1, unitNumber: 0}]}
    fail:
      metadata:
        annotations:
          vmoperator.vmware.com/upgraded-to-build-version: v0.0.0
          vmoperator.vmware.com/upgraded-to-schema-version: v1alpha6
          vmoperator.vmware.com/upgraded-to-feature-version: "15"
    pass: {}
