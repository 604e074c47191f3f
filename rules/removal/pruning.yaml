version: 1
defaults:
  layer: removal
  params: {acknowledged: []}
  warnWhen: "!unit.prunes"
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec:
    className: small
    imageName: ubuntu-24.04
    storageClass: gold
    volumes: [{name: data, persistentVolumeClaim: {claimName: db-data}}]
rules:
- id: vm-removed
  summary: A change removes or renames a VM, so pruning deletes it.
  kinds: [VirtualMachine]
  at: metadata.name
  let:
    id: &id "(has(metadata.namespace) ? metadata.namespace + '/' : '') + self"
    successor: vm.successor()
    claims: >-
      spec.?volumes.orValue([]).map(volume, volume.?persistentVolumeClaim.claimName.orValue(''))
      .filter(claim, cluster.wasRemoved('PersistentVolumeClaim', claim))
  when: "!(id in params.acknowledged)"
  message: >-
    this change removes VM "{self}"{size(claims) == 0 ? '' : ' and its claims ' + claims.join(', ')},
    so pruning {unit.prunes ? 'will' : 'would'} delete the VM with its boot
    disk{successor == '' ? '' : '; "' + successor + '" has the same spec, which looks like a rename'}
  help: >-
    {successor == '' ? '' : 'a VM cannot be renamed, so keep the name; '}if it is meant to go, add
    "{id}" to rules.params.vm-removed.acknowledged in the config
  consequence: Pruning cannot be undone. The line shown is that of the base revision.
  reason: >-
    A deployer that prunes deletes what has left Git, and a new name or namespace is a new, empty VM.
    This is an error where Argo CD or Flux is known to prune the object, and otherwise a warning.
  remedy: keep the VM, or list it as namespace/name in this rule's `acknowledged` parameter
  examples:
    given: {old: {}}
    fail:
    - files: {}
    - metadata: {name: database}
    pass:
    - {}
    - files: {}
      config: {rules: {params: {vm-removed: {acknowledged: [team-a/db]}}}}

- id: claim-removed
  summary: A change removes or renames a claim that a VM uses, so pruning deletes it.
  kinds: [PersistentVolumeClaim]
  at: metadata.name
  let:
    id: *id
    holder: cluster.otherUser('claim/' + self, '')
    owner: "holder != null ? holder : cluster.formerUser('claim/' + self)"
    successor: vm.successor()
  when: owner != null && !(id in params.acknowledged)
  message: >-
    this change removes the claim "{self}", which VM "{owner.metadata.name}"
    {holder == null ? 'used' : 'uses'}, so pruning {unit.prunes ? 'will' : 'would'} delete its
    data{successor == '' ? '' : '; "' + successor + '" has the same spec, which looks like a rename'}
  help: >-
    keep the claim{successor == '' ? '' : ', since one of another name is a new, empty disk'};
    if its data is meant to go, add "{id}" to rules.params.claim-removed.acknowledged in the config
  related:
  - {label: used here, object: holder, field: spec.volumes, when: holder != null}
  consequence: Pruning cannot be undone. The line shown is that of the base revision.
  reason: The claim is deleted, and its disk with it, as soon as no VM has it attached.
  remedy: keep the claim, or list it as namespace/name in this rule's `acknowledged` parameter
  dependsOn: [base, inventory]
  examples:
    given:
      old: {}
      oldFiles: &claim
        claim.yaml: |
          apiVersion: v1
          kind: PersistentVolumeClaim
          metadata: {name: db-data, namespace: team-a}
          spec: {accessModes: [ReadWriteOnce], storageClassName: gold, resources: {requests: {storage: 1Gi}}}
    fail:
    - {}
    - spec: {volumes: null}
    pass:
      metadata: {name: db}
      files: *claim
