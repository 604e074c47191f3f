version: 1
defaults:
  kinds: [VirtualMachineGroupPublishRequest]
  layer: validation
  behaviours: [GroupPublishChecks]
  operations: [create]
  features: [VMGroups]
  explainedByHistory: unless-mended
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachineGroupPublishRequest
  metadata: {name: web, namespace: team-a}
  spec:
    source: shop
    target: golden-images
rules:
- id: group-publish-without-default-library
  summary: A group publish request has no target, and the namespace has no single default library.
  layer: mutation
  let:
    libraries: cluster.defaultLibraries()
  when: "!has(spec.target) && size(libraries) != 1"
  field: spec.target
  message: >-
    the request has no target, and {size(libraries) == 0 ? 'no content library is the default'
    : libraries.join(' and ') + ' are each marked as the default library'}
  denial: {type: NotFound, path: ""}
  reason: The default is the one library whose label imageregistry.vmware.com/default is empty.
  remedy: set spec.target to a ContentLibrary of this namespace
  examples:
    given: {spec: {target: null}, config: &complete {cluster: {complete: true}}}
    fail:
      cluster:
      - &group
        apiVersion: vmoperator.vmware.com/v1alpha5
        kind: VirtualMachineGroup
        metadata: {name: shop, namespace: team-a}
        status:
          members:
          - kind: VirtualMachine
            name: db
            conditions: &linked [{type: GroupLinked, status: "True"}]
    pass:
      cluster:
      - *group
      - &library
        apiVersion: imageregistry.vmware.com/v1alpha1
        kind: ContentLibrary
        metadata:
          name: golden-images
          namespace: team-a
          labels: {imageregistry.vmware.com/default: ""}

- id: group-publish-without-members
  summary: A group publish request lists no VMs, and none can be taken from its group.
  layer: mutation
  let:
    source: spec.?source.orValue(metadata.name)
    members: cluster.linkedMembers(source)
  when: "!has(spec.virtualMachines) && (members == null || size(members) == 0)"
  field: spec.source
  message: >-
    there is nothing to publish, because the group "{source}"
    {members != null ? 'has no linked VM' : cluster.get('VirtualMachineGroup', source) == null
    ? 'does not exist' : 'has a missing child group, or reaches a member twice'}
  denial: {type: NotFound, path: ""}
  reason: The server takes the VMs from the group's status, which the operator fills in later.
  remedy: apply the request once the group exists and its VMs are linked to it
  examples:
    given: {config: *complete}
    fail: {cluster: [*library]}
    pass: {cluster: [*library, *group]}

- id: group-publish-source-not-found
  summary: The group of a group publish request does not exist.
  at: spec.source
  when: cluster.get('VirtualMachineGroup', self) == null
  message: there is no VirtualMachineGroup "{self}"
  denial: NotFound
  reason: The source defaults to the name of the request, and must exist when that is created.
  remedy: set spec.source to a group of this namespace
  examples:
    given: {config: *complete, spec: {virtualMachines: [db]}}
    fail: {cluster: [*library]}
    pass: {cluster: [*library, *group]}

- id: group-publish-target-not-found
  summary: The library of a group publish request does not exist.
  at: spec.target
  when: cluster.get('ContentLibrary', self) == null
  message: there is no ContentLibrary "{self}"
  denial: NotFound
  reason: The target is the name of the library's object, not the name that vCenter shows.
  remedy: set spec.target to a ContentLibrary of this namespace
  examples:
    given: {config: *complete}
    fail: {cluster: [*group]}
    pass: {cluster: [*library, *group]}

- id: group-publish-vm-repeated
  summary: A group publish request lists a VM twice.
  at: spec.virtualMachines
  each:
    twin: repeats(self)
  field: .[twin.index]
  message: the VM "{self[twin.index]}" is listed twice
  related:
  - {label: first listed here, field: ".[twin.first]"}
  denial: {type: Duplicate, path: spec.virtualMachines}
  reason: Each VM becomes one image.
  remedy: list each VM once
  examples:
    fail: {spec: {virtualMachines: [db, db]}}
    pass: {spec: {virtualMachines: [db, app]}}

- id: group-publish-members-unreadable
  summary: The members of a group publish request's group cannot be worked out.
  at: spec.virtualMachines
  when: size(repeats(self)) == 0 && cluster.linkedMembers(spec.source) == null
  onKey: true
  message: >-
    these VMs cannot be matched to the group "{spec.source}", because it or a child group is
    missing, or a member is reached twice
  denial: InternalError
  reason: The server follows the linked members in the status of each group.
  remedy: apply the request once all the groups exist, with each member in only one of them
  examples:
    given: {spec: {virtualMachines: [db]}}
    fail:
      cluster:
      - apiVersion: vmoperator.vmware.com/v1alpha5
        kind: VirtualMachineGroup
        metadata: {name: shop, namespace: team-a}
        status: {members: [{kind: VirtualMachineGroup, name: shop, conditions: *linked}]}
    pass: {cluster: [*group]}

- id: group-publish-vm-not-member
  summary: A group publish request lists a VM that is not linked to its group.
  at: spec.virtualMachines
  let:
    members: cluster.linkedMembers(spec.source)
    strangers: self.filter(name, !(name in members))
  when: size(repeats(self)) == 0 && members != null && size(strangers) > 0
  field: .[self.indexOf(strangers[0])]
  message: the group "{spec.source}" has no linked member named {strangers.join(' or ')}
  denial: {type: Invalid, path: spec.virtualMachines}
  reason: The server goes by the group's status, which lists a VM once the operator has linked it.
  remedy: list members of the group only, and add a new one to it in an earlier change
  examples:
    given: {cluster: [*group]}
    fail: {spec: {virtualMachines: [db, cache]}}
    pass: {spec: {virtualMachines: [db]}}

- id: group-publish-field-immutable
  summary: A change edits the source, target or VMs of a group publish request.
  operations: [update]
  each:
    name: "['source', 'target', 'virtualMachines']"
  # What the server filled in on the create is absent if the group or library is not known.
  when: name in oldSpec && spec[?name] != oldSpec[?name]
  field: spec[name]
  onKey: true
  message: a group publish request's {name} cannot change from {oldSpec[name]}
  denial: Invalid
  reason: A request runs once.
  remedy: >-
    restore the value and add a request of another name, or put `# vmgate: recreate` above the
    document if this one is gone from the cluster
  examples:
    given: {old: {}}
    fail: {spec: {target: staging-images}}
    pass: {spec: {ttlSecondsAfterFinished: 600}}
