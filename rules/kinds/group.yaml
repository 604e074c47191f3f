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
- id: group-sync-time-invalid
  summary: A group's nextForcePowerStateSyncTime is set to something other than "now".
  layer: mutation
  features: [VMGroups]
  at: spec.nextForcePowerStateSyncTime
  when: self.lowerAscii() != 'now' && self != oldSpec.?nextForcePowerStateSyncTime.orValue('')
  message: nextForcePowerStateSyncTime can only be set to "now", not to "{self}"
  denial: Invalid
  explainedByHistory: unless-mended
  reason: The field is a trigger, not a schedule. The server replaces "now" with the current time.
  remedy: remove the field, and set it to "now" with kubectl when the members need a sync
  dependsOn: []
  examples:
    fail: {spec: {nextForcePowerStateSyncTime: "2030-01-01T00:00:00Z"}}
    pass: {spec: {nextForcePowerStateSyncTime: Now}}

- id: group-power-stamp-changed
  summary: A tenant changes the annotation that records when a group's power state last changed.
  exempt: privileged
  let:
    stamp: "'vmoperator.vmware.com.protected/last-updated-power-state-time'"
  when: >-
    annotations[?stamp].orValue('') != oldAnnotations[?stamp].orValue('')
    && spec.?powerState == oldSpec.?powerState
    && spec.?nextForcePowerStateSyncTime == oldSpec.?nextForcePowerStateSyncTime
  field: metadata.annotations[stamp]
  message: "only a privileged user may {stamp in annotations ? 'set' : 'remove'} {stamp}"
  denial: Forbidden
  explainedByHistory: unless-mended
  reason: The server writes it, and the members' start times are counted from it.
  remedy: keep the annotation out of the manifest, and apply the group instead of replacing it
  dependsOn: []
  examples:
    given: &stamped
      metadata:
        annotations:
          vmoperator.vmware.com.protected/last-updated-power-state-time: "2030-01-01T00:00:00Z"
    fail: {}
    pass: {config: {privileged: true}}

- id: group-power-stamp-invalid
  summary: The annotation that records when a group's power state last changed is not a time.
  at: metadata.annotations['vmoperator.vmware.com.protected/last-updated-power-state-time']
  when: self != '' && !isRFC3339(self)
  message: '"{self}" is not an RFC 3339 time'
  denial: Invalid
  reason: The members' start times are counted from it.
  remedy: remove the annotation; the server writes it
  dependsOn: [inventory]
  examples:
    given: {config: {privileged: true}}
    fail:
      metadata: {annotations: {vmoperator.vmware.com.protected/last-updated-power-state-time: now}}
    pass: *stamped

- id: group-power-state-removed
  summary: A change removes a group's power state.
  operations: [update]
  when: has(oldSpec.powerState) && !has(spec.powerState)
  field: spec.powerState
  message: the group's powerState is {oldSpec.powerState}, and cannot be removed once it is set
  denial: Forbidden
  reason: A group that has taken over its members' power state cannot hand it back.
  remedy: >-
    keep powerState, or put `# vmgate: recreate` above the document if the group will be deleted and
    created anew
  examples:
    given: {old: {spec: {powerState: PoweredOn}}}
    fail: {}
    pass: {spec: {powerState: PoweredOff}}

- id: group-member-repeated
  summary: A member is in two stages of a group's boot order.
  behaviours: [GroupMemberChecks]
  at: spec.bootOrder
  each:
    twin: repeatedMembers(self)
  field: .[twin.stage].members[twin.index]
  message: '{twin.member.kind} "{twin.member.name}" is already in the boot order'
  related:
  - {label: first listed here, field: ".[twin.first.stage].members[twin.first.index]"}
  denial: Duplicate
  reason: A member starts once, in one stage.
  remedy: keep it in one stage only
  examples:
    fail: {spec: {bootOrder: [{members: [{name: db}]}, {members: [{name: db}]}]}}
    pass:
      spec:
        bootOrder: [{members: [{name: db}]}, {members: [{name: db, kind: VirtualMachineGroup}]}]

- id: group-member-of-itself
  summary: A group lists itself as a member.
  behaviours: [GroupMemberChecks]
  at: spec.bootOrder[stage].members[member]
  when: self.?kind.orValue('') == 'VirtualMachineGroup' && self.name == metadata.name
  message: the group "{self.name}" lists itself as a member
  denial: Invalid
  reason: Groups form a tree.
  remedy: remove the member, or its kind if it is a VM of the same name
  examples:
    fail: {spec: {bootOrder: [{members: [{name: web, kind: VirtualMachineGroup}]}]}}
    pass: {spec: {bootOrder: [{members: [{name: web}]}]}}

- id: group-parent-of-itself
  summary: A group names itself as its parent.
  behaviours: [GroupMemberChecks]
  at: spec.groupName
  when: self == metadata.name
  message: the group "{self}" names itself as its parent
  denial: Invalid
  reason: In a group, groupName is the group above it.
  remedy: remove groupName, or name the parent group
  examples:
    fail: {spec: {groupName: web}}
    pass: {spec: {groupName: shop}}

- id: group-power-off-delay-unavailable
  summary: A stage of a group has a power-off delay where that feature is off.
  features: ["!TelcoVMServiceAPI"]
  at: spec.bootOrder[stage].powerOffDelay
  onKey: true
  message: powerOffDelay needs the feature TelcoVMServiceAPI
  denial: Forbidden
  reason: Without that feature, all members of a group are powered off at once.
  remedy: remove powerOffDelay
  dependsOn: [inventory]
  examples:
    given:
      apiVersion: vmoperator.vmware.com/v1alpha6
      spec: {bootOrder: [{members: [{name: db}], powerOffDelay: 0s}]}
    fail: {config: {features: {TelcoVMServiceAPI: false}}}
    pass: {}
