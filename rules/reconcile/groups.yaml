version: 1
defaults:
  kinds: [VirtualMachine]
  consequence: The apply succeeds, but a VM that is not yet deployed never starts.
  features: [VMGroups]
  behaviours: [GroupPlacesMembers]
  at: spec.groupName
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: group-not-found
  summary: The group that a VM names does not exist, or this change removes it.
  when: cluster.lacks('VirtualMachineGroup', self)
  warnWhen: "!creating"
  message: >-
    {cluster.wasRemoved('VirtualMachineGroup', self) ? 'this change removes the'
    : 'the namespace has no'} group "{self}"
  condition: {type: GroupLinked, reason: NotFound}
  reason: The operator does not place a VM until it is linked to its group.
  remedy: add or keep the VirtualMachineGroup, or remove groupName
  dependsOn: [base, inventory]
  examples:
    given:
      spec: &member {groupName: shop}
      oldFiles: &group-file
        group.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachineGroup
          metadata: {name: shop, namespace: team-a}
          spec: {bootOrder: [{members: [{name: db}]}]}
    fail: {}
    pass: {files: *group-file}

- id: group-does-not-list-vm
  summary: A VM names a group whose boot order does not list it.
  let: {group: "cluster.lookup('VirtualMachineGroup', self)"}
  when: group != null && omitsMember(group, 'VirtualMachine', metadata.name)
  warnWhen: "!creating"
  message: the group "{self}" has no VirtualMachine "{metadata.name}" among its members
  condition: {type: GroupLinked, reason: NotMember}
  related:
  - {label: the group, object: group, field: spec.bootOrder}
  reason: A VM and its group must name each other, or the operator does not place the VM.
  remedy: add the VM to the group's bootOrder, or remove groupName
  examples:
    given: {spec: *member, files: *group-file}
    fail: {metadata: {name: web}}
    pass: {}

- id: group-cannot-be-placed
  summary: Another member or a parent keeps the group of a new VM from being placed.
  operations: [create]
  let:
    group: cluster.lookup('VirtualMachineGroup', self)
    found: vm.placementObstacle(group)
    owner: "'\"' + found.owner.metadata.name + '\"'"
    other: "'\"' + found.name + '\"'"
    fault: >-
      {'no-parent': ['groupName', 'the group ' + owner + ' names the parent ' + other + ', which does not exist'],
       'unlisted': ['bootOrder', 'the parent ' + owner + ' does not list the group ' + other],
       'no-member': ['bootOrder', owner + ' lists the ' + found.kind + ' ' + other + ', which does not exist'],
       'unlinked': ['groupName', 'the member ' + owner + ' does not have ' + other + ' as its groupName'],
       'no-class': ['className', 'the member ' + owner + ' names the class ' + other + ', which does not exist'],
       'two-pools': ['reserved', 'the members ' + other + ' and ' + owner + ' have different resource pools']
      }[found.cause]
  when: group != null && !omitsMember(group, 'VirtualMachine', metadata.name) && found != null
  message: "the group \"{self}\" cannot be placed: {fault[1]}"
  condition: {type: VirtualMachineConditionPlacementReady, reason: NotReady}
  related:
  - {label: the cause, object: found.owner, field: "spec[fault[0]]"}
  reason: The operator places all new members of a tree of groups in one step, or none of them.
  remedy: mend that member or parent, or take it out of the group
  examples:
    given:
      spec: *member
      cluster:
      - apiVersion: vmoperator.vmware.com/v1alpha5
        kind: VirtualMachineGroup
        metadata: {name: shop, namespace: team-a}
        spec: {bootOrder: [{members: [{name: db}, {name: web}]}]}
    fail:
      files:
        web.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata: {name: web, namespace: team-a}
          spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
    pass:
      files:
        web.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata: {name: web, namespace: team-a}
          spec: {className: small, imageName: ubuntu-24.04, storageClass: gold, groupName: shop}
