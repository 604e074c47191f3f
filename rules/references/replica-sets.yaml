version: 1
defaults:
  kinds: [VirtualMachineReplicaSet]
  only: spec.?replicas.orValue(1) > 0
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachineReplicaSet
  metadata: {name: web, namespace: team-a}
  spec:
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: template-class-not-found
  summary: The class in a replica set's template does not exist, or this change removes it.
  at: spec.template.spec.className
  when: cluster.lacks('VirtualMachineClass', self)
  message: >-
    {cluster.wasRemoved('VirtualMachineClass', self) ? 'this change removes the'
    : 'the namespace has no'} class "{self}"
  consequence: The apply succeeds, but new replicas cannot start without it.
  reason: The server admits the replica set, and each VM that it creates then waits for the class.
  remedy: name a class that the namespace has, or keep this one
  dependsOn: [base, inventory]
  examples:
    given:
      oldFiles: &class
        class.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachineClass
          metadata: {name: small, namespace: team-a}
      metadata: {name: web}
    fail: {}
    pass:
    - files: *class
    - spec: {replicas: 0}

- id: template-claim-not-found
  summary: A claim in a replica set's template does not exist, or this change removes it.
  at: spec.template.spec.volumes[volume].persistentVolumeClaim.claimName
  when: >-
    self != '' && !has(volume.persistentVolumeClaim.instanceVolumeClaim)
    && cluster.lacks('PersistentVolumeClaim', self)
  message: >-
    {cluster.wasRemoved('PersistentVolumeClaim', self) ? 'this change removes the'
    : 'the namespace has no'} claim "{self}", which volume "{volume.name}" needs
  consequence: The apply succeeds, but new replicas cannot start without it.
  reason: The server admits the replica set, and no VM of it starts until every disk is attached.
  remedy: add or keep the PersistentVolumeClaim, or remove the volume
  dependsOn: [base, inventory]
  examples:
    given:
      oldFiles: &claim
        claim.yaml: |
          apiVersion: v1
          kind: PersistentVolumeClaim
          metadata: {name: site, namespace: team-a}
          spec: {accessModes: [ReadWriteOnce], storageClassName: gold, resources: {requests: {storage: 1Gi}}}
      spec:
        template: {spec: {volumes: [{name: site, persistentVolumeClaim: {claimName: site}}]}}
    fail: {}
    pass:
      files: *claim

- id: template-secret-not-found
  summary: A Secret in a replica set's template does not exist, or this change removes it.
  at:
  - spec.template.spec.bootstrap[item].rawCloudConfig.name
  - spec.template.spec.bootstrap[item].rawSysprep.name
  - spec.template.spec.bootstrap[item].rawProperties
  - spec.template.spec.bootstrap[item].password.name
  - spec.template.spec.bootstrap[item].scriptText.from.name
  - spec.template.spec.bootstrap.sysprep[item].scriptText.from.name
  - spec.template.spec.bootstrap.sysprep[item].userData.productID.name
  - spec.template.spec.bootstrap.sysprep[item].guiUnattended.password.name
  - spec.template.spec.bootstrap.sysprep[item].identification.domainAdminPassword.name
  - spec.template.spec.bootstrap.cloudInit.cloudConfig.users[item].passwd.name
  - spec.template.spec.bootstrap.cloudInit.cloudConfig.users[item].hashed_passwd.name
  - spec.template.spec.bootstrap.cloudInit.cloudConfig.write_files[item].content.name
  - spec.template.spec.bootstrap.vAppConfig.properties[item].value.from.name
  when: >-
    self != '' && !spec.template.spec.bootstrap.?disabled.orValue(false)
    && !cluster.createsSecret(self) && cluster.lacks('Secret', self)
  message: >-
    {cluster.wasRemoved('Secret', self) ? 'this change removes the' : 'the namespace has no'}
    Secret "{self}", which the template's bootstrap needs
  consequence: The apply succeeds, but new replicas cannot start without it.
  reason: The server admits the replica set, and no VM of it starts without its bootstrap data.
  remedy: add or keep the Secret, or correct the name
  dependsOn: [base, inventory]
  examples:
    given:
      oldFiles: &secret
        secret.yaml: |
          apiVersion: v1
          kind: Secret
          metadata: {name: web, namespace: team-a}
          stringData: {user-data: "#cloud-config"}
      spec:
        template: {spec: {bootstrap: {cloudInit: {rawCloudConfig: {name: web, key: user-data}}}}}
    fail: {}
    pass:
      files: *secret
