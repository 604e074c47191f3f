# House rules for disks. Each runs only if `rules.enable` in the config names it.
version: 1
defaults:
  kinds: [VirtualMachine]
  features: [VMSharedDisks|AllDisksArePVCs]
  optIn: true
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: volume-not-pinned
  summary: A volume leaves its slot, or a part of it, to the operator.
  at: spec.volumes
  each: {index: vm.unpinnedVolumes()}
  let:
    volume: self[index]
    slot: vm.slots[index]
    hasSlotFields: written.apiVersion >= 'vmoperator.vmware.com/v1alpha5'
    isGuess: vm.assumesBootDisk() && volume.controllerType == 'SCSI'
    exists: oldSpec.?volumes.orValue([]).exists(before, before.name == volume.name)
  field: .[index]
  message: >-
    volume "{volume.name}" is not pinned{slot == null ? ''
    : (exists ? '; it is at ' : '; it will get ') + slot.name
    + (isGuess ? ', if the image has one disk, at SCSI 0:0' : '')}
  help: >-
    {hasSlotFields ? '' : 'move the manifest to v1alpha5 or later, and '}set controllerType,
    controllerBusNumber and unitNumber{exists ? ' to what the VM in the cluster has' : ''}
  fix:
    safe: false
    # A wrong guess about a disk that is attached already would be refused as a move.
    when: hasSlotFields && slot != null && !(isGuess && exists)
    edits:
    - {field: ".[index].controllerType", set: volume.controllerType}
    - {field: ".[index].controllerBusNumber", set: volume.controllerBusNumber}
    - {field: ".[index].unitNumber", set: volume.unitNumber}
  reason: >-
    An assigned slot depends on the image and on the order of the volumes, so a VM that is built anew
    can see its disks under other device names.
  remedy: set controllerType, controllerBusNumber and unitNumber; `vmgate fix --unsafe` does so
  dependsOn: []
  examples:
    fail:
    - spec:
        volumes:
        - &data {name: data, persistentVolumeClaim: {claimName: db-data}}
    - spec: {volumes: [{<<: *data, controllerType: SCSI, controllerBusNumber: 1}]}
    pass:
      spec: {volumes: [{<<: *data, controllerType: SCSI, controllerBusNumber: 1, unitNumber: 0}]}

- id: too-many-devices-on-controller
  summary: A controller carries more disks and drives than the team allows.
  params: {paraVirtual: 63, others: 15}
  at: spec.volumes
  each:
    name: vm.controllers
  let:
    limit: >-
      vm.controllers[name].?type.orValue('') == 'ParaVirtual' ? params.paraVirtual : params.others
    indexes: >-
      vm.slots.transformList(index, slot, slot != null && slot.name.startsWith(name + ':'), index)
    count: "size(indexes) == 0 ? 0 : vm.slots[indexes[size(indexes) - 1]].devicesBefore + 1"
    removable: indexes.filter(index, self[index].?removable.orValue(true))
  when: count > limit
  field: ".[size(removable) > 0 ? removable[size(removable) - 1] : indexes[0]]"
  message: "{name} carries {count} devices, and the limit is {limit}"
  assumes: >-
    {vm.assumesBootDisk() && name == 'SCSI 0' && count == limit + 1
    ? 'the image has one disk, at SCSI 0:0' : ''}
  reason: >-
    The server fills a controller to the last unit that vSphere has. Guests, backup tools and older
    hardware versions may stop earlier. The image's disks count too.
  remedy: spread the volumes over more controllers
  dependsOn: [inventory]
  examples:
    given:
      config: {rules: {params: {too-many-devices-on-controller: {others: 1}}}}
    fail:
      spec:
        volumes:
        - &nvme {<<: *data, controllerType: NVME, controllerBusNumber: 0}
        - &logs {<<: *nvme, name: logs, persistentVolumeClaim: {claimName: db-logs}}
    pass:
      spec: {volumes: [*nvme, {<<: *logs, controllerBusNumber: 1}]}
