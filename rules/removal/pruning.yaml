version: 1
defaults:
  layer: removal
  at: metadata.name
  approvable: true
  params: {acknowledged: []}  # the suppress stage reads it
  warnWhen: "!(fate.deletes && fate.certain)"
  assumes: "{fate.assumes}"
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
  summary: A change deletes a VM, or leaves it without an owner.
  kinds: [VirtualMachine]
  let:
    id: &id "(has(metadata.namespace) ? metadata.namespace + '/' : '') + self"
    successor: &successor "fate.outcome == 'replaced' ? '' : vm.successor()"
    claims: >-
      spec.?volumes.orValue([]).map(volume, volume.?persistentVolumeClaim.claimName.orValue(''))
      .filter(claim, vm.fateOf('PersistentVolumeClaim', claim).verb == fate.verb)
  when: "true"
  message: >-
    this change {fate.verb} VM "{self}"{size(claims) == 0 ? '' : ' and its claims ' + claims.join(', ')}:
    {fate.reason}{successor == '' ? '' : '; "' + successor + '" has the same spec, which looks like a rename'}
  help: >-
    {successor != '' ? 'a VM cannot be renamed, so keep the name; ' : fate.steps == '' ? '' : fate.steps + '; '}if
    it is meant to go, end a commit message with `Vmgate-Approve: {id}`
  consequence: A deleted VM takes its boot disk with it. The line shown is that of the base revision.
  reason: >-
    A deployer deletes what it no longer applies if it prunes, and may delete all its objects when it
    is itself removed or renamed. A new name or namespace is a new, empty VM. This is an error where
    Argo CD or Flux is known to delete the VM, and otherwise a warning.
  remedy: keep the VM, or approve its deletion with the commit trailer `Vmgate-Approve`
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
  summary: A change deletes a claim that a VM uses, or leaves it without an owner.
  kinds: [PersistentVolumeClaim]
  let:
    id: *id
    holder: "cluster.marked('claim/' + self).filter(machine, vm.isOutlastedBy(machine))[?0].orValue(null)"
    owner: >-
      holder != null ? holder :
      vm.formerUsers('claim/' + self).filter(machine, vm.isOutlastedBy(machine))[?0].orValue(null)
    successor: *successor
  when: owner != null
  message: >-
    this change {fate.verb} the claim "{self}", which VM "{owner.metadata.name}"
    {holder == null ? 'used' : 'uses'}:
    {fate.reason}{successor == '' ? '' : '; "' + successor + '" has the same spec, which looks like a rename'}
  help: >-
    {successor != '' ? 'keep the claim, since one of another name is a new, empty disk' :
    fate.steps == '' ? 'keep the claim' : fate.steps};
    if its data is meant to go, end a commit message with `Vmgate-Approve: {id}`
  related:
  - {label: used here, object: holder, field: spec.volumes, when: holder != null}
  consequence: A deleted claim takes its data with it. The line shown is that of the base revision.
  reason: The claim is deleted, and its disk with it, as soon as no VM has it attached.
  remedy: keep the claim, or approve its deletion with the commit trailer `Vmgate-Approve`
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
