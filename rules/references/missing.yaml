version: 1
defaults:
  kinds: [VirtualMachine]
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: class-not-found
  summary: A VM's class does not exist, or this change removes it.
  at: spec.className
  let:
    meant: nearest(self, cluster.known('VirtualMachineClass').map(found, found.metadata.name))
  when: cluster.lacks('VirtualMachineClass', self)
  message: >-
    {cluster.wasRemoved('VirtualMachineClass', self) ? 'this change removes the'
    : 'the namespace has no'} class "{self}"{meant == '' ? '' : '; did you mean "' + meant + '"?'}
  condition: {type: VirtualMachineClassReady, reason: NotFound}
  consequence: The apply succeeds, but a VM that is not yet deployed never starts.
  reason: The server admits the VM without looking for its class, and the operator then waits for it.
  remedy: name a class that the namespace has, or keep this one
  dependsOn: [base, inventory]
  examples:
    given:
      oldFiles: &class
        class.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachineClass
          metadata: {name: small, namespace: team-a}
      spec: {className: small}
    fail: {}
    pass:
      files: *class

- id: claim-not-found
  summary: A volume's claim does not exist, or this change removes it.
  at: spec.volumes[volume].persistentVolumeClaim.claimName
  let: {meant: "cluster.nearName('PersistentVolumeClaim', self)"}
  when: self != '' && vm.lacksClaim(volume)
  message: >-
    {cluster.wasRemoved('PersistentVolumeClaim', self) ? 'this change removes the'
    : 'the namespace has no'} claim "{self}", which volume "{volume.name}" needs{meant == '' ? ''
    : '; did you mean "' + meant + '"?'}
  condition: {type: "{creating ? 'VirtualMachineStorageReady' : ''}", reason: NotFound}
  consequence: The apply succeeds, but a VM that is not yet deployed never starts.
  reason: The server admits the VM, and the operator does not start it until every disk is attached.
  remedy: add or keep the PersistentVolumeClaim, or remove the volume
  dependsOn: [base]
  examples:
    given:
      oldFiles: &claim
        claim.yaml: |
          apiVersion: v1
          kind: PersistentVolumeClaim
          metadata: {name: db-data, namespace: team-a}
          spec: {accessModes: [ReadWriteOnce], storageClassName: gold, resources: {requests: {storage: 1Gi}}}
      spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: db-data}}]}
    fail: {}
    pass:
      files: *claim

- id: secret-not-found
  summary: A Secret or ConfigMap that a VM's bootstrap reads does not exist, or this change removes it.
  at: spec.bootstrap
  each: {source: vm.bootstrapSources()}
  let:
    removed: source.kinds.filter(each, cluster.wasRemoved(each, source.name))
    kind: (removed + source.kinds)[0]
    meant: cluster.nearName(kind, source.name)
    namesake: "cluster.lookup(kind == 'Secret' ? 'ConfigMap' : 'Secret', source.name)"
  # Where the operator tries both kinds, the one that the change removes is the one that it read.
  when: >-
    source.kinds.all(each, cluster.lookup(each, source.name) == null)
    && !('Secret' in source.kinds && cluster.createsSecret(source.name))
    && (size(removed) > 0 || source.kinds.all(each, cluster.lacks(each, source.name)))
  field: .[source.namePath]
  message: >-
    {size(removed) > 0 ? 'this change removes the' : 'the namespace has no'}
    {kind} "{source.name}", which the VM's bootstrap needs{namesake == null ? ''
    : '; the ' + namesake.kind + ' of that name is not read'}{meant == '' ? ''
    : '; did you mean "' + meant + '"?'}
  condition: {type: VirtualMachineBootstrapReady, reason: NotFound}
  help: add or keep the {kind}, or correct the name
  consequence: The apply succeeds, but a VM that is not yet deployed never starts.
  reason: >-
    The server admits the VM, and the operator does not start it without its bootstrap data. A
    SealedSecret or an ExternalSecret counts as the Secret that it produces.
  remedy: add or keep the Secret, or correct the name
  dependsOn: [base, inventory]
  examples:
    given:
      oldFiles: &secret
        secret.yaml: |
          apiVersion: v1
          kind: Secret
          metadata: {name: db, namespace: team-a}
          stringData: {user-data: "#cloud-config"}
      spec: &cloudInit {bootstrap: {cloudInit: {rawCloudConfig: {name: db, key: user-data}}}}
    fail: {}
    pass:
    - files: *secret
    - files:
        sealed.yaml: |
          apiVersion: bitnami.com/v1alpha1
          kind: SealedSecret
          metadata: {name: db, namespace: team-a}

- id: secret-key-not-found
  summary: A Secret or ConfigMap in the repo lacks the key that a VM's bootstrap names.
  at: spec.bootstrap
  each: {source: vm.bootstrapSources()}
  let:
    isGenerated: "'Secret' in source.kinds && cluster.generatesSecret(source.name)"
    generated: cluster.generatedSecret(source.name)
    holder: "!isGenerated ? vm.holderOf(source) : generated == null ? null : generated.maker"
    entries: "isGenerated ? generated.keys : holder.?data.orValue({}).map(entry, entry).sort()"
    fallbacks: >-
      source.use != 'rawCloudConfig' ? [] : ['user-data', 'value']
      + (source.key == 'user-data' && behaviours.PublicKeysSuffice ? ['ssh-public-keys'] : [])
  when: >-
    source.key != '' && holder != null && cluster.isInTree(holder) && !(source.key in entries)
    && !fallbacks.exists(entry, entry in entries)
  field: ".[source.path + ['key']]"
  message: >-
    {isGenerated ? 'Secret' : holder.kind} "{source.name}" has no key "{source.key}"{size(entries) > 0
    ? ', only ' + entries.join(', ') : ''}
  assumes: >-
    {vm.hadKey(source) ? 'the key leaves the Secret in the cluster too, which one under stringData does not' : ''}
  condition:
    type: VirtualMachineBootstrapReady
    reason: "{source.isRepeat ? 'RequiredKeyNotFound' : 'GetError'}"
  consequence: The apply succeeds, but a VM that is not yet deployed never starts.
  related:
  - {label: defined here, object: holder, field: metadata.name}
  reason: >-
    The server admits the VM, and the operator does not start it without its bootstrap data. Only
    `rawCloudConfig` falls back on other keys, which are `user-data` and `value`. The keys of a
    SealedSecret or an ExternalSecret count if all of them are known.
  remedy: add that key, or name one that is there
  examples:
    given: {files: *secret}
    fail:
    - spec: {bootstrap: {linuxPrep: {password: {name: db}}}}
    - spec: {bootstrap: {sysprep: {rawSysprep: {name: db, key: unattend}}}}
    - spec: *cloudInit
      files:
        secret.yaml: |
          apiVersion: bitnami.com/v1alpha1
          kind: SealedSecret
          metadata: {name: db, namespace: team-a}
          spec: {encryptedData: {userdata: AgBy}}
    pass:
    - spec: {bootstrap: {cloudInit: {rawCloudConfig: {name: db, key: userdata}}}}
    - spec: *cloudInit
    - apiVersion: vmoperator.vmware.com/v1alpha1
      spec: {vmMetadata: {secretName: db, transport: ExtraConfig}}
