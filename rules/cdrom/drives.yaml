version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
  only: features.IsoSupport || !behaviours.CdromSwitch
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
- id: cdrom-without-guest-id
  summary: A VM has a CD-ROM and no guest ID.
  at: spec.hardware.cdrom
  when: "!has(spec.guestID)"
  field: spec.guestID
  message: the VM has a CD-ROM, but no guestID
  related:
  - {label: the CD-ROM, field: "spec.hardware.cdrom[0]"}
  denial: Required
  reason: An ISO does not say which operating system it installs, and vSphere needs to know.
  remedy: set spec.guestID to a vSphere guest identifier, such as ubuntu64Guest
  examples:
    fail: {spec: {guestID: null}}
    pass: {}

- id: cdrom-image-kind
  summary: A CD-ROM's image is of neither image kind.
  at: spec.hardware.cdrom[drive].image.kind
  when: "!(self in ['VirtualMachineImage', 'ClusterVirtualMachineImage'])"
  message: >-
    the image of CD-ROM "{drive.name}" {self == '' ? 'has no kind' : 'has the kind "' + self + '"'}
  denial:
    type: NotSupported
    path: "spec.{behaviours.CdromUnderHardware ? 'hardware.' : ''}cdrom[{driveIndex}].image.kind"
  reason: The kind says where the ISO is looked up. The server fills it in on a create only.
  remedy: set kind to VirtualMachineImage or ClusterVirtualMachineImage
  examples:
    fail:
      spec: {hardware: {cdrom: [{name: cd0, image: {kind: ISO, name: vmi-0a1b}}]}}
    pass: {}

- id: cdrom-image-repeated
  summary: Two CD-ROMs of a VM have images of the same name.
  at: spec.hardware.cdrom
  each:
    twin: repeats(self.map(drive, drive.image.name))
  field: .[twin.index].image.name
  message: >-
    CD-ROM "{self[twin.index].name}" has the image "{self[twin.index].image.name}", as does CD-ROM
    "{self[twin.first].name}"
  related:
  - {label: first used here, field: ".[twin.first].image.name"}
  denial:
    type: Duplicate
    path: "spec.{behaviours.CdromUnderHardware ? 'hardware.' : ''}cdrom[{twin.index}].image.name"
  reason: The operator tells the drives apart by their images, whatever their kind.
  remedy: remove one of the drives, or give it another image
  examples:
    fail:
      spec: {hardware: {cdrom: [{name: cd0, image: *iso}, {name: cd1, image: *iso}]}}
    pass:
      spec:
        hardware:
          cdrom:
          - {name: cd0, image: *iso}
          - {name: cd1, image: {kind: VirtualMachineImage, name: vmi-2c3d}}

- id: cdrom-unavailable
  summary: A VM has a CD-ROM on release 9.0.0, where the feature IsoSupport is off.
  behaviours: [CdromSwitch]
  features: ["!IsoSupport"]
  only: "true"
  at: spec.hardware.cdrom
  onKey: true
  message: a CD-ROM needs the feature IsoSupport, which is off
  denial: {type: Forbidden, path: spec.cdrom}
  reason: Release 9.0.0 can have its support for ISO images turned off. Later releases always have it.
  remedy: remove the CD-ROM, or correct `features` in the config
  dependsOn: [inventory]
  examples:
    given:
      apiVersion: vmoperator.vmware.com/v1alpha3
      spec: {hardware: null, cdrom: [{name: cd0, image: *iso}]}
    fail: {config: {target: 9.0.0, features: {IsoSupport: false}}}
    pass:
    - config: {target: 9.0.0}
    - config: {target: "9.0", features: {IsoSupport: false}}
