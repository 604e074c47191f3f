version: 1
defaults:
  kinds: [VirtualMachineSetResourcePolicy]
  layer: validation
  operations: [create]
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachineSetResourcePolicy
  metadata: {name: web, namespace: team-a}
  spec:
    folder: web
rules:
- id: class-request-above-limit
  summary: A class requests more CPU or memory than its limit.
  kinds: [VirtualMachineClass]
  at: [spec.policies.resources.requests.cpu, spec.policies.resources.requests.memory]
  let:
    limit: spec.policies.resources.?limits[?key].orValue('0')
  when: exceedsLimit(self, limit)
  message: the {key} request of {self} is above the limit of {limit}
  related:
  - {label: the limit, field: "spec.policies.resources.limits[key]"}
  denial: Invalid
  explainedByHistory: unless-mended  # an update of a class is not checked
  reason: vSphere cannot reserve more for a VM than the VM may use.
  remedy: lower the request or raise the limit
  examples:
    given: {kind: VirtualMachineClass, spec: {folder: null, hardware: {cpus: 2, memory: 4Gi}}}
    fail: {spec: {policies: {resources: {requests: {cpu: 2001m}, limits: {cpu: "2"}}}}}
    pass:
    - spec: {policies: {resources: {requests: {cpu: 1900m}, limits: {cpu: 1100m}}}}
    - spec: {policies: {resources: {requests: {memory: 4Gi}}}}

- id: pool-reservation-above-limit
  summary: A resource pool reserves more CPU or memory than its limit.
  at: [spec.resourcePool.reservations.cpu, spec.resourcePool.reservations.memory]
  let:
    limit: spec.resourcePool.?limits[?key].orValue('0')
  when: exceedsLimit(self, limit)
  message: the {key} reservation of {self} is above the limit of {limit}
  related:
  - {label: the limit, field: "spec.resourcePool.limits[key]"}
  denial:
    type: Invalid
    path: "spec.{behaviours.LowerCaseResourcePolicyPaths ? 'resourcepool' : 'resourcePool'}.reservations.{key}"
  reason: vSphere cannot reserve more for a pool than the pool may use.
  remedy: lower the reservation or raise the limit
  examples:
    given: {spec: {resourcePool: {limits: {memory: 4Gi}}}}
    fail: {spec: {resourcePool: {reservations: {memory: 8Gi}}}}
    pass: {spec: {resourcePool: {reservations: {memory: 4096Mi}}}}

- id: module-group-repeated
  summary: A resource policy lists a cluster module group twice.
  at: spec.clusterModuleGroups
  each:
    twin: repeats(self)
  field: .[twin.index]
  message: the module group "{self[twin.index]}" is listed twice
  related:
  - {label: first listed here, field: ".[twin.first]"}
  denial:
    type: Duplicate
    path: "spec.{behaviours.LowerCaseResourcePolicyPaths ? 'clustermodules' : key}[{twin.index}].{key}"
  reason: VMs refer to a module group by its name.
  remedy: list each group once
  examples:
    fail: {spec: {clusterModuleGroups: [workers, workers]}}
    pass: {spec: {clusterModuleGroups: [control-plane, workers]}}

- id: resource-policy-immutable
  summary: A change edits a resource policy's pool, folder or module groups.
  operations: [update]
  each:
    name: "['resourcePool', 'folder', 'clusterModuleGroups']"
  when: "!sameMeaning(spec[?name].orValue(null), oldSpec[?name].orValue(null))"
  field: spec[name]
  onKey: true
  message: a resource policy's {name} cannot change
  denial:
    type: Invalid
    path: >-
      spec.{!behaviours.LowerCaseResourcePolicyPaths ? name
      : name == 'clusterModuleGroups' ? 'clustermodules' : name.lowerAscii()}
  reason: The operator creates these in vSphere once, and does not update them.
  remedy: >-
    restore the value and add a policy of another name, or put `# vmgate: recreate` above the
    document if this one will be deleted and created anew
  examples:
    given: {old: {spec: {resourcePool: {limits: {memory: 1Gi}}}}}
    fail: {spec: {resourcePool: {limits: {memory: 2Gi}}}}
    pass: {spec: {resourcePool: {limits: {memory: "1073741824"}}}}
