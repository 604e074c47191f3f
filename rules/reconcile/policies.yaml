version: 1
defaults:
  kinds: [VirtualMachine]
  consequence: The apply succeeds, but a VM that is not yet deployed never starts.
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: encryption-class-not-found
  summary: A VM's encryption class does not exist, or this change removes it.
  features: [BringYourOwnEncryptionKey]
  at: spec.crypto.encryptionClassName
  let:
    meant: nearest(self, cluster.known('EncryptionClass').map(found, found.metadata.name))
  when: cluster.lacks('EncryptionClass', self)
  message: >-
    {cluster.wasRemoved('EncryptionClass', self) ? 'this change removes the' : 'the namespace has no'}
    encryption class "{self}"{meant == '' ? '' : '; did you mean "' + meant + '"?'}
  condition: {type: VirtualMachineEncryptionSynced, reason: EncryptionClassNotFound}
  reason: The operator takes the VM's key from that class, and admission does not look for it.
  remedy: name an EncryptionClass that the namespace has, or keep this one
  dependsOn: [base, inventory]
  examples:
    given:
      spec: {crypto: {encryptionClassName: team-key}}
      oldFiles: &key
        key.yaml: |
          apiVersion: encryption.vmware.com/v1alpha1
          kind: EncryptionClass
          metadata: {name: team-key, namespace: team-a}
    fail: {}
    pass: {files: *key}

- id: resource-policy-not-found
  summary: A VM's resource policy does not exist, or this change removes it.
  at: spec.reserved.resourcePolicyName
  when: cluster.lacks('VirtualMachineSetResourcePolicy', self)
  message: >-
    {cluster.wasRemoved('VirtualMachineSetResourcePolicy', self) ? 'this change removes the'
    : 'the namespace has no'} resource policy "{self}"
  condition: {type: VirtualMachineConditionVMSetResourcePolicyReady, reason: NotFound}
  reason: The operator takes the VM's resource pool and folder from that policy.
  remedy: add or keep the VirtualMachineSetResourcePolicy, or correct the name
  dependsOn: [base, inventory]
  examples:
    given:
      spec: &pooled {reserved: {resourcePolicyName: pool}}
      oldFiles: &pool
        pool.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachineSetResourcePolicy
          metadata: {name: pool, namespace: team-a}
          spec: {clusterModuleGroups: [web]}
    fail: {}
    pass: {files: *pool}

- id: cluster-module-not-in-policy
  summary: A new VM names a cluster module that its resource policy lacks.
  operations: [create]
  at: metadata.annotations['vsphere-cluster-module-group']
  let:
    name: spec.?reserved.?resourcePolicyName.orValue('')
    policy: cluster.lookup('VirtualMachineSetResourcePolicy', name)
  when: self != '' && name != '' && policy != null && !(self in policy.?spec.?clusterModuleGroups.orValue([]))
  message: the resource policy "{name}" has no cluster module "{self}"
  related:
  - {label: the policy, object: policy, field: spec.clusterModuleGroups}
  reason: The operator waits for the module, and says so only in a CreateFailure event.
  remedy: add the module to the policy's clusterModuleGroups, or name one that is there
  examples:
    given: {spec: *pooled, files: *pool}
    fail: {metadata: {annotations: {vsphere-cluster-module-group: db}}}
    pass: {metadata: {annotations: {vsphere-cluster-module-group: web}}}

- id: compute-policy-not-found
  summary: A compute policy that a VM lists does not exist, or this change removes it.
  features: [VSpherePolicies]
  at: &listed spec.policies[listed].name
  when: listed.kind == 'ComputePolicy' && cluster.lacks('ComputePolicy.vsphere.policy.vmware.com', self)
  message: the namespace has no compute policy "{self}"
  condition: &unplaced {type: "{creating ? 'VirtualMachineConditionPlacementReady' : ''}", reason: NotReady}
  reason: The operator evaluates a VM's policies before it places the VM.
  remedy: name a ComputePolicy that the namespace has, or remove the entry
  dependsOn: [base, inventory]
  examples:
    given:
      spec: &licensed
        policies: [{apiVersion: vsphere.policy.vmware.com/v1alpha1, kind: ComputePolicy, name: licensed}]
      oldFiles: &policy
        policy.yaml: |
          apiVersion: vsphere.policy.vmware.com/v1alpha1
          kind: ComputePolicy
          metadata: {name: licensed, namespace: team-a}
          spec: {match: {workload: {labels: [{key: app, operator: In, values: [db]}]}}}
      metadata: {labels: {app: db}}
    fail: {}
    pass: {files: *policy}

- id: compute-policy-does-not-match
  summary: A VM lists a compute policy that does not match its labels.
  features: [VSpherePolicies]
  at: *listed
  let: {policy: "cluster.lookup('ComputePolicy.vsphere.policy.vmware.com', self)"}
  when: listed.kind == 'ComputePolicy' && policy != null && !matchesComputePolicy(labels, policy)
  message: the compute policy "{self}" does not match the labels of this VM
  condition: *unplaced
  related:
  - {label: what it matches, object: policy, field: spec.match}
  reason: Listing a policy does not override its `match`; the operator fails the evaluation instead.
  remedy: give the VM the labels that the policy asks for, or remove the entry
  examples:
    given: {spec: *licensed, files: *policy}
    fail: {metadata: {labels: {app: web}}}
    pass: {metadata: {labels: {app: db}}}
