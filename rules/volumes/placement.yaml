version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
  operations: [update]
  exempt: operator
  features: [VMSharedDisks|AllDisksArePVCs]
  only: >-
    has(spec.volumes) && vm.wasUpgraded
    && !spec.volumes.all(v, has(v.unitNumber) && has(v.controllerBusNumber)
    && has(v.controllerType))
  at: spec.volumes[volume]
  each:
    missing: missingSlotFields(self)
  field: .[missing]
  denial: Required
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec:
    className: small
    imageName: ubuntu-24.04
    storageClass: gold
rules:
- id: volume-unplaced
  summary: No slot can be assigned to a volume.
  when: vm.upgraded
  cause: no slot for {self.name}
  let:
    controller: >-
      !has(self.controllerBusNumber) ? '' :
      self.?controllerType.orValue('SCSI') + ' ' + string(self.controllerBusNumber)
  message: >-
    {volumeLabel(vm, self)} gets no slot, because
    {controller == '' ? 'no controller that suits it has a free unit and none can be added'
    : controller in vm.controllers ? controller + ' is full' : 'a VM cannot have ' + controller}
  reason: >-
    The operator passes over a volume for which it finds no room. The server then refuses every
    update of the VM, even of a label, until each volume has a slot.
  remedy: move the volume to a controller that has room, or remove it
  dependsOn: []
  examples:
    fail:
    - spec:
        volumes:
        - {name: a, controllerType: IDE, controllerBusNumber: 0}
        - {name: b, controllerType: IDE, controllerBusNumber: 0}
        - {name: c, controllerType: IDE, controllerBusNumber: 0}
    - spec: {volumes: [{name: a, controllerType: SCSI, controllerBusNumber: -1}]}
    pass:
      spec:
        volumes:
        - {name: a, controllerType: IDE, controllerBusNumber: 0}
        - {name: b, controllerType: IDE, controllerBusNumber: 0}
        - {name: c, controllerType: IDE, controllerBusNumber: 1}

- id: volume-placement-skipped
  summary: An update drops the operator's upgrade annotations, so a volume is given no slot.
  when: "!vm.upgraded"
  cause: placement skipped
  message: >-
    {volumeLabel(vm, self)} gets no slot, because
    {applyMode == 'replace' ? applyName(vm) : 'this change'} drops the operator's upgraded-to
    annotations
  reason: The server assigns slots only if the request has those annotations, yet requires them.
  remedy: apply the VM instead of replacing it, and leave the upgraded-to annotations alone
  examples:
    given:
      old: {}
      spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: db-data}}]}
    fail:
      metadata: {annotations: {vmoperator.vmware.com/upgraded-to-build-version: ""}}
    pass: {}
