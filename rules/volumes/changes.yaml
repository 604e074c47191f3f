version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
  operations: [update]
  exempt: operator
  behaviours: [VolumeChangeChecks]
  changed: spec.volumes
  only: vm.wasUpgraded
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec:
    className: small
    imageName: ubuntu-24.04
    storageClass: gold
    volumes:
    - {name: data, persistentVolumeClaim: {claimName: db-data}}
rules:
- id: boot-disk-dropped
  summary: The way a VM is applied drops the volume that the operator added for the image's disk.
  each:
    gone: onlyIn(oldSpec, spec, 'volumes')
  when: >-
    !gone.device.?removable.orValue(true) && !listsDevice(previous, 'volumes', gone.device.name)
  field: spec.volumes
  onKey: true
  message: >-
    {applyName(vm)} drops {volumeLabel(vm, gone.device)}, which the operator added and which cannot
    be removed
  help: "{applyRemedy(vm)}"
  cause: "{applyName(vm)}"
  denial: {type: Forbidden, path: "spec.volumes[{gone.index}]"}
  reason: >-
    The operator appends a volume for each disk of the image. Client-side apply and a replace send
    the list as Git has it, and so does any apply in v1alpha1. Every apply after the first is then
    refused, even of an unchanged manifest.
  remedy: apply server-side (ServerSideApply=true in Argo CD), in v1alpha2 or later
  dependsOn: []
  examples:
    fail:
    - config: {apply: client}
    - apiVersion: vmoperator.vmware.com/v1alpha1
    pass:
    - config: {apply: server}
    - {config: {apply: client}, spec: {volumes: null}}

- id: unclaimed-boot-disk-dropped
  summary: The way a VM is applied drops an image's disk that has no claim.
  behaviours: [UnclaimedVolumesFixed]
  each:
    gone: onlyIn(oldSpec, spec, 'volumes')
  when: >-
    !has(gone.device.persistentVolumeClaim) && slotName(gone.device) != null
    && !listsDevice(previous, 'volumes', gone.device.name)
  field: spec.volumes
  onKey: true
  message: "{applyName(vm)} drops {volumeLabel(vm, gone.device)}, which no claim holds"
  help: "{applyRemedy(vm)}"
  cause: "{applyName(vm)}"
  denial: Forbidden
  reason: >-
    Until the operator gives an image's disk a claim, its volume is the only record of it, and the
    server lets nobody remove that.
  remedy: apply server-side (ServerSideApply=true in Argo CD), in v1alpha2 or later
  dependsOn: [inventory]
  examples:
    given: {config: {features: {AllDisksArePVCs: false}}}
    fail: {config: {apply: client}}
    pass: {config: {apply: server}}

- id: fixed-volume-removed
  summary: A change removes a volume that is marked as not removable.
  each:
    gone: onlyIn(oldSpec, spec, 'volumes')
  when: >-
    !gone.device.?removable.orValue(true) && listsDevice(previous, 'volumes', gone.device.name)
  field: spec.volumes
  onKey: true
  message: 'volume "{gone.device.name}" is removed, but the VM has it with removable: false'
  cause: removing {gone.device.name}
  denial: {type: Forbidden, path: "spec.volumes[{gone.index}]"}
  reason: The server goes by the flag that the VM has before the change.
  remedy: >-
    restore the volume and set `removable: true` in a change of its own first, or put
    `# vmgate: recreate` above the document if the VM will be created anew
  examples:
    given: {spec: {volumes: [{name: logs, persistentVolumeClaim: {claimName: db-logs}}]}}
    fail:
      old:
        spec:
          volumes: [{name: data, persistentVolumeClaim: {claimName: db-data}, removable: false}]
    pass: {old: {}}

- id: unclaimed-volume-removed
  summary: A change removes a volume that has a slot and no claim.
  behaviours: [UnclaimedVolumesFixed]
  each:
    gone: onlyIn(oldSpec, spec, 'volumes')
  when: >-
    !has(gone.device.persistentVolumeClaim) && slotName(gone.device) != null
    && listsDevice(previous, 'volumes', gone.device.name)
  field: spec.volumes
  onKey: true
  message: volume "{gone.device.name}" has no claim, and so cannot be removed
  cause: removing {gone.device.name}
  denial: Forbidden
  reason: The server takes a volume with a slot and no claim for a disk of the image.
  remedy: >-
    restore the volume, or put `# vmgate: recreate` above the document if the VM will be created
    anew
  examples:
    given:
      old:
        spec:
          volumes: [{name: scratch, controllerType: SCSI, controllerBusNumber: 1, unitNumber: 0}]
    fail: {}
    pass:
      spec:
        volumes: [{name: scratch, controllerType: SCSI, controllerBusNumber: 1, unitNumber: 0}]

- id: volume-setting-changed
  summary: A change edits the slot, a mode or the application type of an existing volume.
  features: [VMSharedDisks|AllDisksArePVCs]
  each:
    change: >-
      changedFields(spec, oldSpec, 'volumes', ['applicationType', 'diskMode', 'sharingMode',
      'controllerType', 'controllerBusNumber', 'unitNumber'])
  let:
    isModelled: >-
      change.field == 'unitNumber' && change.was != null && !vm.isLive()
      && !writesField(previous, 'volumes', change.device.name, change.field)
  when: >-
    change.field in ['applicationType', 'diskMode', 'sharingMode']
    || writesField(written, 'volumes', change.device.name, change.field)
  field: spec.volumes[change.index][change.field]
  message: >-
    the {change.field} of {volumeLabel(vm, change.device)} cannot
    {change.now == null ? 'be removed' : 'change to ' + string(change.now)}
  help: >-
    {isModelled ? 'keep the unit that the operator assigned, which is ' + string(change.was)
    + ' unless `vmgate snapshot --vms` shows another'
    : change.was == null ? 'leave it unset' : 'restore the value ' + string(change.was)};
    or remove the volume in one change and add it back in the next; or put `# vmgate: recreate`
    above the document if the VM will be created anew
  assumes: "{isModelled && vm.assumesBootDisk() ? 'the image has one disk, at SCSI 0:0' : ''}"
  denial: Invalid
  reason: These are fixed once the VM has the volume, whether it is powered on or off.
  remedy: restore the value, or remove the volume in one change and add it back in the next
  examples:
    given: {old: {}}
    fail:
    - spec:
        volumes:
        - {name: data, persistentVolumeClaim: {claimName: db-data}, diskMode: IndependentPersistent}
    - spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: db-data}, unitNumber: 5}]}
    pass:
      spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: db-restored}}]}

- id: volume-slot-reassigned
  summary: An apply loses the slot of an existing volume, and a different one is assigned.
  features: [VMSharedDisks|AllDisksArePVCs]
  each:
    change: >-
      changedFields(spec, oldSpec, 'volumes',
      ['controllerType', 'controllerBusNumber', 'unitNumber'])
  let:
    wasWritten: writesField(previous, 'volumes', change.device.name, change.field)
  when: "!writesField(written, 'volumes', change.device.name, change.field)"
  field: spec.volumes[change.index][change.field]
  message: >-
    {volumeLabel(vm, change.device)} {wasWritten ? 'no longer states' : 'does not state'} its
    {change.field}, so {wasWritten ? 'this change' : applyName(vm)} would alter it, and a volume
    cannot move
  help: >-
    {change.was == null ? 'remove the volume in one change and add it back in the next'
    : wasWritten || applyName(vm) == 'this change'
    ? 'set ' + change.field + ' to ' + string(change.was)
    : applyRemedy(vm) + ', which keeps the assigned ' + change.field + ' ' + string(change.was)};
    or put `# vmgate: recreate` above the document if the VM will be created anew
  cause: >-
    {wasWritten || applyName(vm) == 'this change' ? 'unpinning ' + change.device.name : applyName(vm)}
  denial: Invalid
  reason: >-
    A slot field that leaves the manifest is assigned afresh, and under client-side apply so is one
    that was never in it. The server accepts that only if the result is the same as before.
  remedy: apply server-side, or write the slot that the VM has into the manifest
  examples:
    fail:
    - old:
        spec:
          volumes:
          - name: data
            persistentVolumeClaim: {claimName: db-data}
            controllerType: SCSI
            controllerBusNumber: 0
            unitNumber: 5
    - old: {}
      config: {apply: client}
      spec: &inserted
        volumes:
        - {name: logs, persistentVolumeClaim: {claimName: db-logs}}
        - {name: redo, persistentVolumeClaim: {claimName: db-redo}}
        - {name: data, persistentVolumeClaim: {claimName: db-data}}
    pass: {old: {}, spec: *inserted}
