version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
  behaviours: [AffinityChecks]
  operations: [create]
sample:
  apiVersion: vmoperator.vmware.com/v1alpha6
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: group-name-unsupported
  summary: A VM names a group, on a Supervisor without VM groups.
  operations: [create, update]
  features: ["!VMGroups"]
  at: spec.groupName
  denial: Invalid
  message: the VM cannot join the group "{self}", because the feature VMGroups is off
  reason: Without the feature nothing manages groups.
  remedy: remove `groupName`, or correct `features` in the config
  dependsOn: [inventory]
  examples:
    given: {config: {features: {VMGroups: false}}}
    fail: {spec: {groupName: databases}}
    pass: {}

- id: affinity-without-group
  summary: A new VM has affinity rules but no group.
  at: spec.affinity
  when: "!has(spec.groupName)"
  onKey: true
  denial: {type: Required, path: spec.groupName}
  message: affinity needs a groupName
  reason: The members of a group are placed together, and affinity is weighed only then.
  remedy: set `groupName` to a VirtualMachineGroup that lists this VM, or remove `affinity`
  examples:
    given:
      spec:
        affinity:
          vmAffinity:
            requiredDuringSchedulingPreferredDuringExecution:
            - &near-db {topologyKey: topology.kubernetes.io/zone, labelSelector: {matchLabels: {app: db}}}
    fail: {}
    pass: &grouped
      spec:
        groupName: databases
        affinity: {vmAffinity: {requiredDuringSchedulingPreferredDuringExecution: [*near-db]}}

- id: affinity-label-reserved
  summary: An affinity term matches on a label that the operator manages.
  at: spec.affinity[side][terms][term].labelSelector.matchLabels
  let:
    managed: self.filter(name, name.contains('vmoperator.vmware.com'))
  when: size(managed) > 0
  onKey: true
  denial: Forbidden
  message: affinity cannot select by the operator's own labels ({managed})
  reason: &not-tags Labels become vSphere tags for placement, except those of the operator.
  remedy: &own-label select by a label of your own
  examples:
    given: *grouped
    fail:
      spec:
        affinity:
          vmAffinity:
            requiredDuringSchedulingPreferredDuringExecution:
            - {<<: *near-db, labelSelector: {matchLabels: {vmoperator.vmware.com/role: db}}}
    pass: {}

- id: affinity-expression-key-reserved
  summary: An affinity expression tests a label that the operator manages.
  at: spec.affinity[side][terms][term].labelSelector.matchExpressions[test]
  when: self.operator == 'In' && self.key.contains('vmoperator.vmware.com')
  field: .key
  denial: Forbidden
  message: affinity cannot select by the operator's own label "{self.key}"
  reason: *not-tags
  remedy: *own-label
  examples:
    given: *grouped
    fail:
      spec:
        affinity:
          vmAffinity:
            requiredDuringSchedulingPreferredDuringExecution:
            - <<: *near-db
              labelSelector: {matchExpressions: [{key: vmoperator.vmware.com/role, operator: In, values: [db]}]}
    pass: &by-expression
      spec:
        affinity:
          vmAffinity:
            requiredDuringSchedulingPreferredDuringExecution:
            - {<<: *near-db, labelSelector: {matchExpressions: [{key: app, operator: In, values: [db]}]}}

- id: affinity-operator-unsupported
  summary: An affinity expression has an operator other than `In`.
  at: spec.affinity[side][terms][term].labelSelector.matchExpressions[test].operator
  when: self != 'In'
  denial: NotSupported
  message: affinity supports only the operator In, not "{self}"
  reason: vSphere matches VMs by the tags that they have, so each value must be spelt out.
  remedy: use `In` and list the values
  examples:
    given: *grouped
    fail:
      spec:
        affinity:
          vmAffinity:
            requiredDuringSchedulingPreferredDuringExecution:
            - {<<: *near-db, labelSelector: {matchExpressions: [{key: app, operator: Exists}]}}
    pass: *by-expression

- id: affinity-topology-unsupported
  summary: An affinity term has a topology key that it may not use.
  at: spec.affinity[side][terms][term]
  let:
    given: self.?topologyKey.orValue('')
    allowsHosts: >-
      features.VMAffinityDuringExecution
      || (sideIndex == 'vmAntiAffinity' && (user != 'tenant' || termsIndex.startsWith('preferred')))
  when: given != 'topology.kubernetes.io/zone' && !(given == 'kubernetes.io/hostname' && allowsHosts)
  field: .topologyKey
  denial: NotSupported
  message: >-
    this term cannot use the topologyKey "{given}"{given == 'kubernetes.io/hostname'
    ? ', because the feature VMAffinityDuringExecution is off' : ''}
  help: use topology.kubernetes.io/zone{allowsHosts ? ' or kubernetes.io/hostname' :''}
  reason: VMs are placed by zone or by host, and most rules for hosts need VMAffinityDuringExecution.
  remedy: use topology.kubernetes.io/zone, or kubernetes.io/hostname where the Supervisor allows it
  dependsOn: [inventory]
  examples:
    given:
      spec:
        groupName: databases
        affinity:
          vmAntiAffinity:
            requiredDuringSchedulingPreferredDuringExecution:
            - {<<: *near-db, topologyKey: kubernetes.io/hostname}
    fail:
    - config: {features: {VMAffinityDuringExecution: false}}
    - {apiVersion: vmoperator.vmware.com/v1alpha5, config: {target: 9.1.0}}
    pass:
    - {apiVersion: vmoperator.vmware.com/v1alpha5, config: {target: "9.1"}}
    - {}
    - config: {privileged: true, features: {VMAffinityDuringExecution: false}}
