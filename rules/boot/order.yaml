version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
  behaviours: [BootOrderChecks]
  operations: [update]
  at: spec.bootOptions.bootOrder
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec:
    className: small
    imageName: ubuntu-24.04
    storageClass: gold
    powerState: PoweredOff
    volumes: [{name: data, persistentVolumeClaim: {claimName: db-data}}]
rules:
- id: boot-order-on-create
  summary: A new VM has a boot order.
  operations: [create]
  onKey: true
  message: a VM cannot be created with a bootOrder
  denial: Forbidden
  explainedByHistory: always
  reason: The order names devices that exist only once the VM does.
  remedy: create the VM powered off and without it, then add the order in a later change
  examples:
    given: {spec: {bootOptions: {bootOrder: [{type: Network, name: eth0}]}}}
    fail: {}
    pass: {old: {}}

- id: boot-device-unnamed
  summary: A Network or Disk entry of the boot order has no name.
  at: spec.bootOptions.bootOrder[entry]
  when: self.type in ['Network', 'Disk'] && self.?name.orValue('') == ''
  field: .name
  message: this {self.type} entry of the boot order has no name
  denial: Required
  reason: A VM can have several of each, so the entry must say which one it means.
  remedy: name an interface of spec.network, or a volume
  examples:
    given: {old: {}}
    fail: {spec: {bootOptions: {bootOrder: [{type: Disk}]}}}
    pass: &from-disk {spec: {bootOptions: {bootOrder: [{type: Disk, name: data}]}}}

- id: boot-device-repeated
  summary: Two entries of the boot order have the same name.
  each:
    twin: >-
      repeats(self.map(entry, entry.type != 'CDRom' && entry.?name.orValue('') == ''
      ? null : entry.?name.orValue('')))
  let:
    device: self[twin.index].?name.orValue('')
  field: .[twin.index]
  message: >-
    the boot order already has {device == '' ? 'a CDRom entry without a name'
    : 'an entry named "' + device + '"'}
  related:
  - {label: first listed here, field: ".[twin.first]"}
  denial: Duplicate
  reason: The server tells the entries apart by name alone, whatever their type.
  remedy: list each device once
  examples:
    given: {old: {}}
    fail:
    - spec: {bootOptions: {bootOrder: [{type: Disk, name: data}, {type: Disk, name: data}]}}
    - spec: {bootOptions: {bootOrder: [{type: CDRom}, {type: CDRom}]}}
    pass: *from-disk

- id: boot-interface-unknown
  summary: The boot order names a network interface that the VM lacks.
  each:
    entry: bootDevices(self)
  let:
    interfaces: spec.?network.?interfaces.orValue([]).map(nic, nic.name)
  when: entry.type == 'Network' && !(entry.name in interfaces)
  field: .[entry.index].name
  message: >-
    the boot order names the interface "{entry.name}", but the VM has
    {size(interfaces) == 0 ? 'none' : 'only ' + interfaces.join(', ')}
  denial: &no-such-device {type: Invalid, path: "spec.bootOptions.bootOrder[{entry.index}]"}
  reason: A Network entry refers to an interface by its name in spec.network.interfaces.
  remedy: name one of the VM's interfaces
  examples:
    given: {old: {}}
    fail: {spec: {bootOptions: {bootOrder: [{type: Network, name: eth1}]}}}
    pass: {spec: {bootOptions: {bootOrder: [{type: Network, name: eth0}]}}}

- id: boot-disk-not-attached
  summary: The boot order names a disk that is not attached to the VM yet.
  each:
    entry: bootDevices(self)
  when: entry.type == 'Disk' && !vm.hasAttached(entry.name)
  field: .[entry.index].name
  message: the boot order names the disk "{entry.name}", which the VM does not have yet
  denial: *no-such-device
  explainedByHistory: always
  reason: The server looks the name up in the VM's status.volumes, not in the manifest.
  remedy: name a volume that is attached; add a new one in an earlier change
  examples:
    given: *from-disk
    fail: {old: {spec: {volumes: null}}}
    pass:
    - old: {}
    - {old: {}, spec: {bootOptions: {bootOrder: [{type: Disk, name: db-5f3a9c01}]}}}

- id: boot-cdrom-missing
  summary: The boot order has a CDRom entry, but the VM has no CD-ROM.
  each:
    entry: bootDevices(self)
  when: entry.type == 'CDRom' && size(devicesOf(spec, 'cdrom')) == 0
  field: .[entry.index].type
  message: the boot order has a CDRom entry, but the VM has no CD-ROM
  denial: *no-such-device
  reason: The entry stands for the drives of spec.hardware.cdrom.
  remedy: remove the entry along with the drive, or add a drive
  examples:
    given: {old: {}, spec: {bootOptions: {bootOrder: [{type: CDRom}]}}}
    fail: {}
    pass:
      spec:
        guestID: ubuntu64Guest
        hardware: {cdrom: [{name: cd0, image: {kind: VirtualMachineImage, name: vmi-0a1b}}]}
