version: 1
defaults:
  kinds: [VirtualMachine]
  consequence: The apply succeeds, but a VM that is not yet deployed never starts.
  severity: warning
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: vm-paused
  summary: A manifest has the annotation that pauses the operator.
  at: metadata.annotations['vmoperator.vmware.com/paused']
  message: >-
    this annotation pauses the VM{self.lowerAscii() == 'false' ? ' whatever its value, even "false"' : ''}
  onKey: true
  consequence: The apply succeeds, and the operator neither creates nor changes the VM, and sets no condition.
  reason: The operator looks only at whether the annotation is there.
  remedy: remove the annotation when the VM is to be reconciled
  examples:
    fail: {metadata: {annotations: {vmoperator.vmware.com/paused: "false"}}}
    pass: {metadata: {annotations: {example.com/paused: "true"}}}

- id: power-on-held
  summary: A VM that is to be powered on has a power-on check.
  behaviours: [PowerOnChecks]
  at: metadata.annotations[note]
  when: >-
    key.startsWith('poweron.check.vmoperator.vmware.com/') && key in written.metadata.?annotations.orValue({})
    && spec.?powerState.orValue('') == 'PoweredOn' && !vm.running
  message: the VM stays off for as long as it has this annotation
  onKey: true
  condition: {type: VirtualMachinePowerStateSynced, reason: NotSynced}
  consequence: The apply succeeds, and the VM is created but not powered on.
  reason: The check's owner lifts it by removing the annotation, and the next apply puts it back.
  remedy: leave the annotation out of Git, unless the VM is meant to wait
  examples:
    given: {metadata: {annotations: {poweron.check.vmoperator.vmware.com/review: pending}}}
    fail: {}
    pass: {spec: {powerState: PoweredOff}}
