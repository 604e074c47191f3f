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
  when: self != '' && vm.lacksClaim(volume)
  message: >-
    {cluster.wasRemoved('PersistentVolumeClaim', self) ? 'this change removes the'
    : 'the namespace has no'} claim "{self}", which volume "{volume.name}" needs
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
  at:
  - spec.bootstrap[item].rawCloudConfig.name
  - spec.bootstrap[item].rawSysprep.name
  - spec.bootstrap[item].rawProperties
  - spec.bootstrap[item].password.name
  - spec.bootstrap[item].scriptText.from.name
  - spec.bootstrap.sysprep[item].scriptText.from.name
  - spec.bootstrap.sysprep[item].userData.productID.name
  - spec.bootstrap.sysprep[item].guiUnattended.password.name
  - spec.bootstrap.sysprep[item].identification.domainAdminPassword.name
  - spec.bootstrap.cloudInit.cloudConfig.users[item].passwd.name
  - spec.bootstrap.cloudInit.cloudConfig.users[item].hashed_passwd.name
  - spec.bootstrap.cloudInit.cloudConfig.write_files[item].content.name
  - spec.bootstrap.vAppConfig.properties[item].value.from.name
  let:
    kind: vm.bootstrapSourceKind()
  when: >-
    self != '' && !spec.bootstrap.?disabled.orValue(false)
    && !(kind == 'Secret' && cluster.generatesSecret(self)) && cluster.lacks(kind, self)
  message: >-
    {cluster.wasRemoved(kind, self) ? 'this change removes the' : 'the namespace has no'}
    {kind} "{self}", which the VM's bootstrap needs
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
  severity: warning
  at:
  - spec.bootstrap[item].rawCloudConfig
  - spec.bootstrap[item].rawSysprep
  - spec.bootstrap[item].password
  - spec.bootstrap[item].scriptText.from
  - spec.bootstrap.sysprep[item].scriptText.from
  - spec.bootstrap.sysprep[item].userData.productID
  - spec.bootstrap.sysprep[item].guiUnattended.password
  - spec.bootstrap.sysprep[item].identification.domainAdminPassword
  - spec.bootstrap.cloudInit.cloudConfig.users[item].passwd
  - spec.bootstrap.cloudInit.cloudConfig.users[item].hashed_passwd
  - spec.bootstrap.cloudInit.cloudConfig.write_files[item].content
  - spec.bootstrap.vAppConfig.properties[item].value.from
  each:
    kind: "[vm.bootstrapSourceKind()]"
    holder: >-
      type(self) == map && has(self.name) && has(self.key)
      ? [cluster.lookup(kind, self.name)].filter(found, found != null) : []
  let:
    entries: holder.?data.orValue({}).map(entry, entry).sort()
    fallbacks: >-
      key != 'rawCloudConfig' ? []
      : (['user-data', 'value'] + (self.key == 'user-data' ? ['ssh-public-keys'] : []))
        .filter(entry, entry in entries)
  # v1alpha1 names no key, so whichever the operator falls back on is the right one.
  when: >-
    !(self.key in entries) && cluster.isInTree(holder)
    && !spec.bootstrap.?disabled.orValue(false) && !cluster.generatesSecret(self.name)
    && (size(fallbacks) == 0 || !has(written.spec.vmMetadata))
  field: .key
  message: >-
    {kind} "{self.name}" has no key "{self.key}"{size(fallbacks) > 0
    ? ', so the operator falls back on "' + fallbacks[0] + '"'
    : size(entries) > 0 ? ', only ' + entries.join(', ') : ''}
  related:
  - {label: defined here, object: holder, field: metadata.name}
  reason: The server admits the VM, and the operator does not start it without its bootstrap data.
  remedy: add that key, or name one that is there
  examples:
    given: {files: *secret}
    fail:
    - spec: {bootstrap: {linuxPrep: {password: {name: db}}}}
    - spec: {bootstrap: {cloudInit: {rawCloudConfig: {name: db, key: userdata}}}}
    pass:
    - spec: *cloudInit
    - apiVersion: vmoperator.vmware.com/v1alpha1
      spec: {vmMetadata: {secretName: db, transport: ExtraConfig}}
