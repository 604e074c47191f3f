version: 1
defaults:
  kinds: [VirtualMachineGroup]
  layer: validation
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachineGroup
  metadata: {name: web, namespace: team-a}
  spec:
    bootOrder: [{members: [{name: db}]}]
rules:
- id: kind-unavailable
  summary: An object is of a kind whose feature is off.
  kinds:
  - VirtualMachineGroup
  - VirtualMachineGroupPublishRequest
  - VirtualMachineReplicaSet
  - VirtualMachineSnapshot
  layer: mutation
  let:
    needed: >-
      object.kind == 'VirtualMachineReplicaSet' ? 'K8sWorkloadMgmtAPI'
      : object.kind == 'VirtualMachineSnapshot' ? 'VMSnapshots' : 'VMGroups'
  when: >-
    !features[needed]
    && (object.kind != 'VirtualMachineGroupPublishRequest' || behaviours.GroupPublishChecks)
  field: kind
  message: a {object.kind} needs the feature {needed}
  denial: {type: InternalError, path: ""}
  reason: With the feature off, the Supervisor lacks either the kind or the webhook that admits it.
  remedy: remove the object, or turn the feature on in the config if the Supervisor has it
  dependsOn: [inventory]
  examples:
    fail: {config: {features: {VMGroups: false}}}
    pass: {}
