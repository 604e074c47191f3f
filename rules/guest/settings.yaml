version: 1
defaults:
  kinds: [VirtualMachine]
  severity: warning
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: customization-never-runs
  summary: A new VM has customizeAtNextPowerOn set to false.
  operations: [create]
  features: [GuestCustomizationVCDParity]
  at:
  - spec.bootstrap.linuxPrep.customizeAtNextPowerOn
  - spec.bootstrap.sysprep.customizeAtNextPowerOn
  when: "!self"
  message: the VM is new, so with `false` its guest is not customized even once
  consequence: The VM starts with the host name and the network settings of its image.
  reason: The operator sets the field to false after a customization, and does none while it is false.
  remedy: remove the field
  examples:
    fail:
      spec: &latched {bootstrap: {linuxPrep: {customizeAtNextPowerOn: false}}}
    pass:
    - spec: {bootstrap: {linuxPrep: {}}}
    - {old: {spec: *latched}, spec: *latched}

- id: customization-disabled
  summary: An annotation turns off the customization that a VM's bootstrap asks for.
  severity: info
  at: metadata.annotations['vmoperator.vmware.com/vsphere-customization']
  when: >-
    self == 'disable' && !has(written.spec.vmMetadata)
    && (spec.?bootstrap.?linuxPrep.hasValue() || spec.?bootstrap.?sysprep.hasValue())
  message: >-
    with this annotation, the VM's {has(spec.bootstrap.sysprep) ? 'sysprep' : 'linuxPrep'} settings
    are never applied
  consequence: The VM starts with the host name and the network settings of its image.
  reason: The operator builds the customization and then does not hand it to vSphere.
  remedy: remove the annotation, or the settings
  examples:
    given:
      metadata: {annotations: {vmoperator.vmware.com/vsphere-customization: disable}}
    fail:
      spec: {bootstrap: {linuxPrep: {timeZone: Europe/Berlin}}}
    pass:
      spec: {bootstrap: {cloudInit: {instanceID: db}}}

- id: domain-not-joined
  summary: A VM with inline sysprep has a domain name and no identification.
  at: spec.network.domainName
  when: >-
    spec.?bootstrap.?sysprep.?sysprep.hasValue() && !has(spec.bootstrap.sysprep.sysprep.identification)
  message: sysprep has no `identification`, so the guest does not join "{self}"
  consequence: The VM starts outside the domain.
  reason: The operator passes the domain name to sysprep only as a part of the identification.
  remedy: add `identification` with a `domainAdmin` and a `domainAdminPassword`, or remove the name
  examples:
    given:
      spec:
        network: {domainName: corp.example.com}
        bootstrap: {sysprep: {sysprep: {userData: {fullName: Ops, orgName: Example}}}}
    fail: {}
    pass:
      spec:
        bootstrap:
          sysprep:
            sysprep:
              identification: {domainAdmin: admin, domainAdminPassword: {name: join, key: password}}

- id: firmware-differs-from-image
  summary: A VM asks for other firmware than its image has.
  at: spec.bootOptions.firmware
  let:
    theirs: vm.image.?status.?firmware.orValue('')
  when: >-
    vm.image != null && theirs in ['bios', 'efi'] && theirs != self.lowerAscii()
  message: the VM is to boot with {self}, but its image was made for {theirs}
  consequence: The VM is powered on, and may find nothing to boot.
  reason: The operator sets the firmware without a look at the image, whose disk may suit only its own.
  remedy: remove the field, or use an image that was made for this firmware
  examples:
    given:
      cluster:
      - apiVersion: vmoperator.vmware.com/v1alpha5
        kind: VirtualMachineImage
        metadata: {name: vmi-0123456789abcdef0, namespace: team-a}
        status: {name: ubuntu-24.04, firmware: bios}
    fail:
      spec: {bootOptions: {firmware: efi}}
    pass:
      spec: {bootOptions: {firmware: bios}}

- id: install-without-disk
  summary: A VM boots from an ISO image and has no volume.
  severity: info
  at: spec.hardware.cdrom
  when: >-
    !has(spec.volumes) && (vm.image != null ? vm.image.?status.?type.orValue('') == 'ISO'
    : !has(written.spec.image) && self.exists(drive, drive.image.name == vm.imageName))
  onKey: true
  message: the VM boots from a CD-ROM, and has no disk to install on
  consequence: The VM starts, and an installer finds no disk.
  reason: An ISO image brings no disk with it.
  remedy: add a volume, unless the VM is to run from the CD-ROM alone
  examples:
    given:
      spec:
        imageName: null
        guestID: ubuntu64Guest
        hardware:
          cdrom: [{name: cd0, image: {kind: VirtualMachineImage, name: vmi-0123456789abcdef0}}]
    fail: {}
    pass:
    - spec: {volumes: [{name: root, persistentVolumeClaim: {claimName: db-root}}]}
    - spec: {imageName: ubuntu-24.04}

- id: probe-pattern-malformed
  summary: The value of a guestInfo probe is not a regular expression.
  at: spec.readinessProbe.guestInfo[probe].value
  when: "!isRegex(self)"
  message: the value for "{probe.key}" is not a regular expression, so any value passes the probe
  consequence: The VM may be Ready before it should be.
  reason: The operator takes a pattern that Go cannot compile to match everything.
  remedy: write a regular expression in Go's syntax, such as `.*ready` for `*ready`
  examples:
    fail:
      spec: {readinessProbe: {guestInfo: [{key: state, value: "*ready"}]}}
    pass:
      spec: {readinessProbe: {guestInfo: [{key: state, value: ".*ready"}]}}

- id: group-overrides-power-state
  summary: A member of a group states another power state than the group does.
  kinds: [VirtualMachine, VirtualMachineGroup]
  features: [VMGroups]
  at: spec.groupName
  let:
    group: cluster.lookup('VirtualMachineGroup', self)
  when: >-
    written.spec.?powerState.orValue('') != '' && group != null
    && group.?spec.?powerState.orValue(spec.powerState) != spec.powerState
    && group.spec.?bootOrder.orValue([]).exists(step, step.?members.orValue([]).exists(member,
      member.name == metadata.name && member.?kind.orValue('VirtualMachine') == object.kind))
  field: spec.powerState
  message: group "{self}" is {group.spec.powerState}, and writes that over this {spec.powerState}
  related:
  - {label: the group's power state, object: group, field: spec.powerState}
  consequence: The apply succeeds, and the cluster then differs from Git.
  reason: A group copies its power state into the spec of each member.
  remedy: state the power state in the group or in its members, but not in both
  examples:
    given:
      spec: {groupName: shop}
      files:
        group.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachineGroup
          metadata: {name: shop, namespace: team-a}
          spec: {powerState: PoweredOff, bootOrder: [{members: [{name: db}]}]}
    fail:
      spec: {powerState: PoweredOn}
    pass:
    - spec: {powerState: PoweredOff}
    - spec: {powerState: null}

- id: affinity-misses-vm
  summary: An affinity term selects a label of a VM whose own terms do not name that label.
  features: [VMPlacementPolicies]
  behaviours: [OnlyAffinityLabelsTagged]
  at:
  - spec.affinity[side].requiredDuringSchedulingPreferredDuringExecution[term].labelSelector
  - spec.affinity[side].preferredDuringSchedulingPreferredDuringExecution[term].labelSelector
  let:
    missed: cluster.untaggedVM(self)
  when: missed != null
  message: >-
    VM "{missed.vm.metadata.name}" has the label {missed.key}={missed.value}, but none of its own
    terms names it, so this term does not see that VM
  related:
  - label: the label
    object: missed.vm
    field: metadata.labels[missed.key]
  consequence: The VMs start, and are placed with no regard to each other.
  reason: >-
    vSphere matches terms against tags, and the operator tags a VM only with those of its labels
    that its own affinity terms name.
  remedy: give the other VM a term that names the label too
  dependsOn: [inventory]
  examples:
    given:
      metadata: {labels: {app: db}}
      spec:
        groupName: shop
        affinity:
          vmAntiAffinity:
            preferredDuringSchedulingPreferredDuringExecution:
            - {labelSelector: {matchLabels: {app: db}}, topologyKey: topology.kubernetes.io/zone}
    fail:
      files:
        other.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata: {name: db-2, namespace: team-a, labels: {app: db}}
          spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
    pass: {}
