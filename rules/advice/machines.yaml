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
- id: unzoned-vm-may-be-refused
  summary: A VM has no zone label, and the policy of a zone that it can be placed in would refuse it.
  features: [VirtualMachineConfigPolicy]
  only: labels[?'topology.kubernetes.io/zone'].orValue('') == ''
  let:
    refusing: vm.zones.filter(zone, size(zone.refusals) > 0)
    fitting: vm.zones.filter(zone, size(zone.refusals) == 0).map(zone, zone.name)
  when: size(refusing) > 0
  field: metadata.labels['topology.kubernetes.io/zone']
  message: >-
    the VM names no zone, and would be refused once it is placed in
    {refusing.map(zone, zone.name + ' (' + zone.refusals.join('; ') + ')').join(' or ')}
  help: >-
    {size(fitting) == 0 ? 'make the VM fit these policies' : creating
    ? 'label it topology.kubernetes.io/zone: ' + fitting.join(' or ') + ', or make it fit every zone'
    : 'make it fit every zone, or check that it runs in ' + fitting.join(' or ')}
  related:
  - label: the policy of {refusing[0].name}
    object: cluster.lookup('VirtualMachineConfigPolicy', refusing[0].name)
    field: metadata.name
  consequence: The apply may succeed, and the VM then be stuck in the zone that it gets.
  reason: >-
    Without the label no policy sees the create. Placement picks a zone with no regard to policies
    and adds the label in an update, from which on the zone's policy applies.
  remedy: label the VM with a zone that it fits
  examples:
    given:
      cluster:
      - apiVersion: vim.vmware.com/v1alpha1
        kind: VirtualMachineConfigPolicy
        metadata: {name: zone-a, namespace: team-a}
        spec: {zone: zone-a, vmClassMode: AsConfig, updateMode: Deny, hardwareVersions: {max: "19"}}
    fail:
      spec: {minHardwareVersion: 21}
    pass:
    - spec: {minHardwareVersion: 19}
    - metadata: {labels: {topology.kubernetes.io/zone: zone-b}}
      spec: {minHardwareVersion: 21}

- id: zone-label-added
  summary: A change adds a zone label to a VM that exists.
  operations: [update]
  exempt: privileged
  at: metadata.labels['topology.kubernetes.io/zone']
  when: self != '' && oldLabels[?key].orValue('') == ''
  message: the VM exists, so this label is refused unless placement chose "{self}" for it
  consequence: The apply is refused if the VM is in another zone.
  reason: Placement has labelled the VM with its zone already, and a tenant cannot change that label.
  remedy: >-
    copy the label from the VM in the cluster, or put `# vmgate: recreate` above the document if the
    VM is to be created anew
  examples:
    given:
      metadata: &zoned {labels: {topology.kubernetes.io/zone: zone-a}}
    fail:
      old: {}
    pass:
      old: {metadata: *zoned}

- id: data-volume-on-boot-slot
  summary: A new VM pins a data volume to the slot of one of the image's disks.
  operations: [create]
  features: [VMSharedDisks|AllDisksArePVCs]
  at: spec.volumes
  each: {index: vm.volumesOnImageSlots()}
  let:
    volume: self[index]
    slot: vm.slots[index].name
  when: >-
    has(volume.persistentVolumeClaim)
    && cluster.lookup('PersistentVolumeClaim', volume.persistentVolumeClaim.claimName)
      .?spec.dataSourceRef.kind.orValue('') != 'VirtualMachine'
  field: .[index].unitNumber
  message: >-
    volume "{volume.name}" is pinned to {slot}, where the image has a disk, so its claim is taken to
    be that disk and no data disk is added
  assumes: "{vm.assumesBootDisk() ? 'the image has one disk, at SCSI 0:0' : ''}"
  reason: On a create this is no conflict; it is the way to give one of the image's disks a claim.
  remedy: "use another slot; if this is meant to be the image's disk, set `removable: false`"
  examples:
    fail:
      spec:
        volumes:
        - &data
          name: data
          persistentVolumeClaim: {claimName: db-data}
          controllerType: SCSI
          controllerBusNumber: 0
          unitNumber: 0
    pass:
    - spec: {volumes: [{<<: *data, unitNumber: 1}]}
    - spec: {volumes: [{<<: *data, removable: false}]}

- id: no-slot-for-volume
  summary: No slot is free for a volume of a VM whose next apply would not show that.
  severity: error
  features: [VMSharedDisks|AllDisksArePVCs]
  only: >-
    (vm.isAppliedOnce() || 'vmoperator.vmware.com.protected/skip-validation' in annotations)
    && vm.upgraded
  at: spec.volumes[volume]
  when: vm.slots[volumeIndex] == null && !has(volume.persistentVolumeClaim.instanceVolumeClaim)
  field: .name
  message: no slot is free for volume "{volume.name}", so it is never attached
  assumes: >-
    {vm.assumesBootDisk() && volume.?controllerType.orValue('SCSI') == 'SCSI'
    && volume.?controllerBusNumber.orValue(0) == 0 ? 'the image has one disk, at SCSI 0:0' : ''}
  reason: >-
    The operator passes over a volume for which it finds no room, and that can hold up the VM's other
    volumes too. Where the manifest is applied again, `volume-unplaced` reports this instead.
  remedy: move the volume to a controller that has room, or remove it
  examples:
    given:
      metadata: {annotations: {vmoperator.vmware.com.protected/skip-validation: ""}}
    fail:
      spec:
        volumes:
        - &first
          name: a
          persistentVolumeClaim: {claimName: a}
          controllerType: IDE
          controllerBusNumber: 0
        - &second {<<: *first, name: b, persistentVolumeClaim: {claimName: b}}
        - {<<: *first, name: c, persistentVolumeClaim: {claimName: c}}
    pass:
      spec: {volumes: [*first, *second]}

- id: no-storage-class
  summary: A VM names no storage class.
  severity: error
  at: spec
  when: "!has(self.storageClass) && !has(self.volumeAttributesClassName)"
  # A VM that exists, or that is imported without an image, has its disks already.
  warnWhen: "!creating || !has(self.image) && !has(self.imageName)"
  condition: {type: "{creating ? 'VirtualMachineStorageReady' : ''}", reason: StorageClassRequired}
  consequence: The apply succeeds, but a VM that is not yet deployed never starts.
  field: .storageClass
  message: the VM names no storage class, so the operator has nowhere to put its disks
  help: >-
    set spec.storageClass{creating ? '' : ' and create the VM anew, since it cannot be added later'}
  reason: >-
    Admission lets the field be absent, but a Supervisor's operator needs it to build the VM, and the
    field cannot be changed afterwards.
  remedy: set spec.storageClass to one that the namespace has a quota for
  examples:
    fail:
      spec: {storageClass: null}
    pass:
      spec: {storageClass: gold}

- id: restart-on-every-apply
  summary: A manifest keeps nextRestartTime at "now".
  layer: manifest
  operations: [update]
  at: spec.nextRestartTime
  when: self.lowerAscii() == 'now'
  message: each apply of "{self}" restarts the VM, not only the next one
  reason: The server stores the time in place of "now", so the deployer always sees a difference.
  remedy: remove the field from Git, and restart the VM with `kubectl patch`
  examples:
    given: {old: {}}
    fail:
      spec: {nextRestartTime: now}
    pass: {}

- id: last-interface-removed
  summary: A change leaves a VM with no network interface, without saying so.
  operations: [update]
  features: [MutableNetworks]
  when: >-
    has(oldSpec.network) && has(oldSpec.network.interfaces) && !spec.?network.?interfaces.hasValue()
    && !spec.?network.?disabled.orValue(false)
    && written.?spec.?network.?interfaces.orValue(null) != []
    && !('vmoperator.vmware.com/no-default-nic' in annotations)
  field: spec.network.interfaces
  message: >-
    this apply removes {oldSpec.network.interfaces.map(nic, nic.name).join(' and ')} from the VM, and
    leaves it with no interface
  consequence: The apply succeeds, and the VM loses its network.
  reason: >-
    Only a new VM gets a default interface. An apply removes the interfaces that the earlier manifest
    listed, even if that was in another API version.
  remedy: >-
    list the interfaces under `network.interfaces`, or set `network.disabled: true` if the VM is to
    have none
  examples:
    given:
      apiVersion: vmoperator.vmware.com/v1alpha2
      config: {target: "9.0", features: {MutableNetworks: true}}
      old:
        apiVersion: vmoperator.vmware.com/v1alpha1
        spec: {networkInterfaces: [{networkName: backend, networkType: vsphere-distributed}]}
    fail: {}
    pass:
    - spec: {network: {interfaces: [{name: eth0, network: {name: backend}}]}}
    - spec: {network: {disabled: true}}
