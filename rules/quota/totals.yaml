version: 1
sample:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: db-data, namespace: team-a}
  spec: {accessModes: [ReadWriteOnce], storageClassName: gold, resources: {requests: {storage: 60Gi}}}
rules:
- id: storage-total-above-quota
  summary: The claims and boot disks that Git has for a namespace add up to more than its quota.
  kinds: [PersistentVolumeClaim, VirtualMachine, VirtualMachineReplicaSet]
  once: namespace
  only: cluster.hasStorageQuota()
  at: [spec.resources.requests.storage, spec.storageClass, spec.template.spec.storageClass]
  each: {limit: vm.storageLimits()}
  let:
    isClaim: key == 'storage'
    class: "isClaim ? spec.?storageClassName.orValue('') : self"
    total: limit.claims + limit.bootDisks
    scope: "limit.classes == null ? 'storage' : 'storage class ' + limit.classes.join(', ')"
  when: >-
    total > limit.size && (limit.classes == null || class in limit.classes)
    && (isClaim || (limit.bootDisks > 0 && limit.claims <= limit.size))
  message: >-
    the namespace asks for {asSize(total)} of {scope}{limit.bootDisks == 0 ? ''
    : ', with ' + asSize(limit.bootDisks) + ' of boot disks'}, and {limit.quota.kind}
    "{limit.quota.metadata.name}" allows {asSize(limit.size)}
  assumes: >-
    {limit.quota.kind == 'ResourceQuota' && limit.claims <= limit.size && !features.AllDisksArePVCs
    ? 'boot disks count towards a ResourceQuota, as claims do' : ''}
  cause: "{limit.quota.kind} {limit.quota.metadata.name} {scope}"
  related:
  - {label: the limit, object: limit.quota, field: "[limit.path]"}
  consequence: The claims or VMs that come last are refused.
  reason: >-
    Only what is certain is counted, and whatever else the namespace holds adds to it, so these
    objects cannot all exist at once.
  remedy: ask for less, use another storage class, or have the quota raised
  dependsOn: [inventory]
  examples:
    given:
      metadata: {name: db-data}
      files:
        logs.yaml: |
          apiVersion: v1
          kind: PersistentVolumeClaim
          metadata: {name: db-logs, namespace: team-a}
          spec: {accessModes: [ReadWriteOnce], storageClassName: gold, resources: {requests: {storage: 40Gi}}}
        vm.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata: {name: db, namespace: team-a}
          spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
    fail:
    - cluster:
      - &quota
        apiVersion: v1
        kind: ResourceQuota
        metadata: {name: team-a-storagequota, namespace: team-a}
        spec: {hard: {gold.storageclass.storage.k8s.io/requests.storage: 99Gi}}
    - cluster: [{<<: *quota, spec: {hard: {requests.storage: 100G}}}]
    pass:
    - cluster: [{<<: *quota, spec: {hard: {gold.storageclass.storage.k8s.io/requests.storage: 100Gi}}}]
    - cluster: [{<<: *quota, spec: {hard: {silver.storageclass.storage.k8s.io/requests.storage: 1Gi}}}]
