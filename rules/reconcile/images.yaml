version: 1
defaults:
  kinds: [VirtualMachine]
  consequence: The apply succeeds, but a VM that is not yet deployed never starts.
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: image-reference-not-found
  summary: The image that a new VM's `spec.image` refers to does not exist.
  operations: [create]
  only: has(written.spec.image)
  at: spec.image
  let: &meant {meant: cluster.imageMeant(self.name)}
  when: self.kind in ['VirtualMachineImage', 'ClusterVirtualMachineImage'] && cluster.lacks(self.kind, self.name)
  field: .name
  message: &no-image >-
    there is no {self.kind} "{self.name}"{meant == null ? ''
    : '; did you mean the ' + meant.kind + ' "' + meant.metadata.name + '"?'}
  condition: {type: VirtualMachineImageReady, reason: NotFound}
  reason: This field takes the name of the object. Only `imageName` resolves a display name.
  remedy: give the image's kind and its name, which starts with vmi-, or use imageName
  dependsOn: [base, inventory]
  examples:
    given:
      spec: {imageName: null, image: &reference {kind: VirtualMachineImage, name: vmi-1}}
      oldFiles: &image-file
        image.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachineImage
          metadata: {name: vmi-1, namespace: team-a}
    fail: {}
    pass: {files: *image-file}

- id: image-not-ready
  summary: The image of a new VM is not Ready.
  operations: [create]
  only: &has-image vm.sourceImage() != null
  at: spec
  let:
    image: vm.sourceImage()
    ready: unreadyCondition(image)
  when: ready != null
  field: &image-field ".[has(written.spec.image) ? 'image' : 'imageName']"
  message: >-
    the image "{image.metadata.name}" is not Ready{has(ready.reason) ? ' (' + ready.reason + ')' : ''}
  condition:
    type: "{ready.?reason.orValue('') == '' ? '' : 'VirtualMachineImageReady'}"
    reason: "{ready.reason}"
  reason: Admission asks only that the image exists. The operator waits until it is Ready.
  remedy: use another image, or have its library item synchronised and take the snapshot again
  examples:
    fail:
      cluster:
      - &image
        apiVersion: vmoperator.vmware.com/v1alpha5
        kind: VirtualMachineImage
        metadata: {name: vmi-1, namespace: team-a}
        status: {name: ubuntu-24.04, conditions: [{type: Ready, status: "False", reason: NotSynced}]}
    pass:
      cluster: [{<<: *image, status: {name: ubuntu-24.04, disks: [], conditions: [{type: Ready, status: "True"}]}}]

- id: iso-image-without-cdrom
  summary: A new VM is deployed from an ISO image and has no CD-ROM.
  operations: [create]
  only: *has-image
  at: spec
  let:
    fails: behaviours.IsoNeedsFastDeploy && !features.FastDeploy
  when: vm.sourceImage().?status.?type.orValue('') == 'ISO' && !spec.?hardware.?cdrom.hasValue()
  warnWhen: "!fails"
  field: *image-field
  message: >-
    the image is an ISO and no CD-ROM holds it, so the VM {fails ? 'cannot be created' : 'starts empty'}
  condition: {type: "{fails ? 'VirtualMachineCreated' : ''}", reason: Error}
  consequence: The apply succeeds, but the VM has nothing to boot from.
  reason: An ISO has no disks to deploy, so a VM can use it only in a drive.
  remedy: add a CD-ROM that refers to the image, or use an OVF image
  examples:
    fail:
      cluster: [&iso {<<: *image, status: {name: ubuntu-24.04, type: ISO, disks: []}}]
    pass:
      cluster: [&ovf {<<: *image, status: {name: ubuntu-24.04, type: OVF, disks: [{name: disk0, limit: 20Gi}], providerItemID: "1",
        providerContentVersion: "1"}}]

- id: cdrom-image-not-found
  summary: The image of a CD-ROM does not exist.
  at: spec.hardware.cdrom[drive].image
  let: *meant
  when: self.kind in ['VirtualMachineImage', 'ClusterVirtualMachineImage'] && cluster.lacks(self.kind, self.name)
  warnWhen: vm.running
  field: .name
  message: *no-image
  condition: &mismatch
    type: "{behaviours.CdromCondition && !vm.running ? 'VirtualMachineHardwareCDROMVerified' : ''}"
    reason: HardwareCDROMMismatch
  consequence: &no-power The apply succeeds, but the operator cannot power the VM on.
  reason: A CD-ROM takes the name of the object, and a display name is not resolved.
  remedy: give the image's kind and its name, which starts with vmi-
  dependsOn: [base, inventory]
  examples:
    given:
      spec: &drive {guestID: ubuntu64Guest, hardware: {cdrom: [{name: cd0, image: *reference}]}}
      oldFiles: *image-file
    fail: {}
    pass: {files: *image-file}

- id: cdrom-image-unusable
  summary: The image of a CD-ROM is not an ISO, or is not Ready.
  at: spec.hardware.cdrom[drive].image
  let:
    image: cluster.lookup(self.kind, self.name)
    format: image.?status.?type.orValue('')
  when: image != null && (!(format in ['', 'ISO']) || unreadyCondition(image) != null)
  warnWhen: vm.running
  field: .name
  message: >-
    the image "{self.name}" {format in ['', 'ISO'] ? 'is not Ready' : 'has the type ' + format + ', not ISO'}
  condition: *mismatch
  consequence: *no-power
  reason: The operator connects only a Ready ISO image to a drive.
  remedy: name an ISO image that is Ready
  examples:
    given: {spec: *drive}
    fail: [{cluster: [*ovf]}, {cluster: [*image]}]
    pass: {cluster: [*iso]}

- id: boot-disk-shrinks
  summary: bootDiskCapacity is below the size of the image's first disk, or a change lowers it.
  at: &capacity spec.advanced.bootDiskCapacity
  let:
    before: string(oldSpec.?advanced.?bootDiskCapacity.orValue('0'))
    isLowered: quantity(self).isLessThan(quantity(before))
    image: vm.sourceImage()
    disks: "image == null ? [] : image.?status.?disks.orValue([])"
    least: "size(disks) == 0 ? '0' : string(disks[0].?limit.orValue('0'))"
  when: >-
    !(features.VMResize && vm.isStated('VMResize')) && !spec.?hardware.?cdrom.hasValue()
    && quantity(self).sign() > 0 && (isLowered || isQuantity(least) && quantity(self).isLessThan(quantity(least)))
  message: >-
    bootDiskCapacity {isLowered ? 'is lowered from ' + before + ' to ' + self
    : self + ' is below the ' + least + ' of the first disk of the image'}, and a disk cannot shrink
  assumes: >-
    {features.VMResize ? 'the feature VMResize is off; with it on, the field is ignored (to settle
    this, set `features.VMResize` in .vmgate.yaml)' : ''}
  condition: &off
    type: "{spec.?powerState.orValue('') == 'PoweredOn' && !vm.running ? 'VirtualMachinePowerStateSynced' : ''}"
    reason: NotSynced
  consequence: The apply succeeds, but the operator fails each time it is to power the VM on.
  reason: The operator sets the size before every power-on, and gives up if the disk is larger.
  remedy: give at least the size that the disk has, or remove the field
  examples:
    given: {config: {features: {VMResize: false}}, cluster: [*ovf]}
    fail:
    - spec: {advanced: {bootDiskCapacity: 10Gi}}
    - spec: {advanced: {bootDiskCapacity: 30Gi}}
      old: {spec: {advanced: {bootDiskCapacity: 40Gi}}}
    pass:
      spec: {advanced: {bootDiskCapacity: 20Gi}}

- id: boot-disk-capacity-ignored
  summary: bootDiskCapacity is set on a VM that has a CD-ROM, or with the feature VMResize on.
  severity: warning
  at: *capacity
  let: {hasDrive: "spec.?hardware.?cdrom.hasValue()"}
  when: quantity(self).sign() > 0 && (hasDrive || features.VMResize && vm.isStated('VMResize'))
  message: >-
    bootDiskCapacity does nothing {hasDrive ? 'on a VM that has a CD-ROM' : 'while the feature VMResize is on'}
  consequence: The apply succeeds, and the boot disk keeps its size.
  reason: The operator skips the step that grows the boot disk in both cases.
  remedy: remove the field, and give the VM a claim of the size that it needs
  examples:
    given: {spec: {advanced: {bootDiskCapacity: 60Gi}}}
    fail:
    - spec: *drive
    - config: {features: {VMResize: true}}
    pass: {}

- id: guest-id-unknown
  summary: guestID is not one of vSphere's identifiers of a guest operating system.
  severity: warning
  at: spec.guestID
  params:
    # The families of VirtualMachineGuestOsIdentifier in vSphere 9.1. A newer version of one passes.
    families:
    - (freebsd|rhel|centos|oracleLinux|sles|debian|asianux|solaris|darwin|vmkernel|amazonlinux)\d*
    - (netware|openServer|unixWare|eComStation|crxPod|crxSys)\d*|dos|os2|nld9|oes|sjds
    - windows([789](Server)?|1\d|HyperV|2019srv|20\d\dsrvNext)
    - win(31|95|98|Me|NT|2000(Pro|Serv|AdvServ)|XP(Home|Pro)|Longhorn|Vista)
    - winNet(Web|Standard|Enterprise|Datacenter|Business)
    - (other(\d+x)?|generic|turbo)Linux|(rocky|alma|miracle|pro|kylin)linux|other
    - ubuntu|redhat|suse|opensuse|fedora|coreos|flatcar|vmwarePhoton|mandrake|mandriva|pardus|fusionos
  when: self != 'otherGuest64' && !self.matches('^(' + params.families.join('|') + ')(_?64)?Guest$')
  message: vSphere has no guest ID "{self}"
  assumes: the Supervisor knows no more guest IDs than vSphere 9.1
  condition:
    type: "{!creating && oldSpec.?guestID.orValue('') != self ? 'GuestIDReconfigured' : ''}"
    reason: Invalid
  consequence: The apply succeeds, and vSphere then refuses the value.
  reason: The field takes an identifier of the vSphere API, not the spelling of a .vmx file.
  remedy: use an identifier such as ubuntu64Guest, rhel9_64Guest or windows2019srvNext_64Guest
  examples:
    fail: [{spec: {guestID: ubuntu-64}}, {spec: {guestID: windows2022_64Guest}}]
    pass: {spec: {guestID: rhel9_64Guest}}
