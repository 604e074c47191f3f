version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
  operations: [create]
  at: spec.storageClass
  only: >-
    (!has(spec.volumeAttributesClassName) || features.StoragePolicyMutability)
    && cluster.canTellOf(spec.?storageClass.orValue(''),
      'StorageClass', 'VolumeAttributesClass', 'ResourceQuota', 'StoragePolicyQuota')
  let:
    source: policySource(spec)
    policyId: cluster.storagePolicyId(source)
  field: spec[source.field]
  denial: Invalid
  explainedByHistory: unless-mended
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec:
    className: small
    imageName: ubuntu-24.04
    storageClass: gold
rules:
- id: attributes-class-unavailable
  summary: A VM names a volume attributes class where that feature is off.
  features: ["!StoragePolicyMutability"]
  only: has(spec.volumeAttributesClassName)
  message: the attributes class "{source.name}" needs the feature StoragePolicyMutability
  reason: Without that feature a VM's storage policy can come from its storage class only.
  remedy: remove volumeAttributesClassName
  examples:
    given: {apiVersion: vmoperator.vmware.com/v1alpha6, spec: {volumeAttributesClassName: fast}}
    fail: {config: {features: {StoragePolicyMutability: false}}}
    pass: {}

- id: storage-class-not-found
  summary: A VM's storage class, or its volume attributes class, does not exist.
  when: cluster.get(source.kind, source.name) == null
  message: there is no {source.kind} "{source.name}"
  help: >-
    {cel.bind(meant, nearest(source.name, cluster.known(source.kind).map(c, c.metadata.name)),
    meant == '' ? 'name a class that is assigned to the namespace'
    : 'did you mean "' + meant + '"?')}
  reason: The class names the storage policy of the VM's files and boot disk.
  remedy: name a class that is assigned to the namespace
  examples:
    given:
      cluster:
      - &gold
        apiVersion: storage.k8s.io/v1
        kind: StorageClass
        metadata: {name: gold}
        parameters: {storagePolicyID: 4c1f0a52-7d3e-4b8a-9f60-2a5e8d71c0b3}
    fail: {spec: {storageClass: glod}, config: {cluster: {complete: true}}}
    pass: {}

- id: storage-class-without-policy
  summary: A VM's storage class, or its volume attributes class, names no storage policy.
  behaviours: [StoragePolicyRequired]
  when: policyId == ''
  message: the {source.kind} "{source.name}" has no storagePolicyID parameter
  reason: Only the classes that vSphere makes from its storage policies can hold a VM.
  remedy: name a class that is assigned to the namespace
  examples:
    fail:
      cluster: [{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: gold}}]
    pass: {cluster: [*gold]}

- id: storage-class-without-quota
  summary: No ResourceQuota of the namespace names the VM's storage class.
  features: ["!PodVMOnStretchedSupervisor"]
  when: >-
    cluster.hasQuota(source.name) ? false
    : !cluster.lacksClass(source) && (policyId != '' || !behaviours.StoragePolicyRequired)
  message: the {source.kind} "{source.name}" is not assigned to this namespace
  help: >-
    {cel.bind(assigned, cluster.classesWithQuota(),
    size(assigned) == 0 ? '' : 'use ' + assigned.join(' or ') + ', or ')}have the storage policy
    added to the namespace
  reason: Adding a storage policy to a namespace gives it a quota, which the server looks for.
  remedy: use a class of this namespace, or have the storage policy added to it
  examples:
    fail: &unassigned
      cluster: [*gold]
      config: {cluster: {complete: true, encryptedStorageClasses: []}}
      spec: {imageName: null, image: {kind: VirtualMachineImage, name: vmi-0a1b}}
    pass:
      cluster:
      - *gold
      - apiVersion: v1
        kind: ResourceQuota
        metadata: {name: team-a-storagequota, namespace: team-a}
        spec: {hard: {gold.storageclass.storage.k8s.io/requests.storage: 1Ti}}

- id: storage-policy-without-quota
  summary: No StoragePolicyQuota of the namespace covers the VM's storage class.
  features: [PodVMOnStretchedSupervisor]
  when: >-
    cluster.get(source.kind, source.name) != null && (policyId != '' || !behaviours.StoragePolicyRequired)
    && !cluster.every('StoragePolicyQuota').exists(quota, !behaviours.QuotaByPolicyID
    ? quota.?status.?total.orValue([]).exists(use, use.?storageClassName.orValue('') == self)
    : quota.?spec.?storagePolicyId.orValue(null) == policyId)
  message: the storage policy of the {source.kind} "{source.name}" is not assigned to this namespace
  reason: On a stretched Supervisor, each storage policy of a namespace has a StoragePolicyQuota.
  remedy: use a class of this namespace, or have the storage policy added to it
  examples:
    given: {config: {features: {PodVMOnStretchedSupervisor: true}}}
    fail: *unassigned
    pass:
      cluster:
      - *gold
      - apiVersion: cns.vmware.com/v1alpha2
        kind: StoragePolicyQuota
        metadata: {name: gold-storagepolicyquota, namespace: team-a}
        spec: {storagePolicyId: 4c1f0a52-7d3e-4b8a-9f60-2a5e8d71c0b3}
