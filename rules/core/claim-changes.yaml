version: 1
defaults:
  kinds: [PersistentVolumeClaim]
  layer: validation
  only: facts != null
  operations: [update]
  dependsOn: [base]
sample:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: data, namespace: team-a}
  spec:
    accessModes: [ReadWriteOnce]
    storageClassName: gold
    resources: {requests: {storage: 100Gi}}
rules:
- id: claim-shrunk
  summary: A change lowers the size of a claim.
  when: facts.shrinks
  field: spec.resources.requests.storage
  denial: Forbidden
  message: the claim cannot shrink from {facts.oldSize} to {facts.size}
  reason: A bound volume only grows. Sizes compare by value, so 10G is less than 10Gi.
  remedy: &anew >-
    undo the change, or make a new claim and copy the data. If the claim does not exist or is to be
    deleted first, put `# vmgate: recreate` above the document
  examples:
    given: &zoned
      old: {}
      cluster:
      - &zone {apiVersion: topology.tanzu.vmware.com/v1alpha1, kind: Zone, metadata: {name: a, namespace: team-a}}
    fail: {spec: {resources: {requests: {storage: 100G}}}}
    pass: {spec: {resources: {requests: {storage: 102400Mi}}}}

- id: claim-spec-changed
  summary: A change edits a part of a claim's spec that is fixed.
  each: {name: facts.changed}
  field: spec[name]
  denial: {type: Forbidden, path: spec}
  cause: "{name} changed"
  message: >-
    {name == 'volumeName' && spec.?volumeName.orValue('') == ''
      ? 'this apply empties spec.volumeName, which the cluster sets when it binds the claim'
      : 'spec.' + name + ' cannot change once the claim exists'}
  reason: >-
    Only the size and the attributes class of a bound claim can change, and a claim without a class
    may get one. Even the order of the access modes is fixed. An empty `volumeName`, a null class
    and a deployer's replace option all undo what the cluster filled in.
  remedy: *anew
  examples:
    given: *zoned
    fail: {spec: {storageClassName: silver}}
    pass: {spec: {volumeMode: Filesystem}}

- id: claim-volume-mode-changed
  summary: A change edits the volume mode of a claim.
  when: "'volumeMode' in facts.changed"
  field: spec.volumeMode
  denial: {type: Invalid, path: volumeMode}
  cause: volumeMode changed
  message: the volume mode cannot change from {oldSpec.volumeMode} to {spec.volumeMode}
  reason: The mode is chosen when the volume is made.
  remedy: *anew
  examples: {given: *zoned, fail: {spec: {volumeMode: Block}}, pass: {}}

- id: claim-class-annotation-changed
  summary: A change edits the old annotation that names a claim's storage class.
  let: {name: "'volume.beta.kubernetes.io/storage-class'"}
  when: annotations[?name].orValue('') != oldAnnotations[?name].orValue('') && !facts.movesClassToField
  field: metadata.annotations[name]
  denial: {type: Invalid, path: "metadata.annotations.{name}"}
  message: the annotation {name} cannot change once the claim exists
  reason: It is as fixed as spec.storageClassName. Only moving its value to that field is allowed.
  remedy: *anew
  examples:
    given: *zoned
    fail: {metadata: {annotations: {volume.beta.kubernetes.io/storage-class: silver}}}
    pass: {}

- id: claim-attributes-class-removed
  summary: A change takes the attributes class off a claim.
  when: >-
    oldSpec.?volumeAttributesClassName.orValue('') != ''
    && spec.?volumeAttributesClassName.orValue('') == ''
  field: spec.volumeAttributesClassName
  denial: Forbidden
  message: the attributes class "{oldSpec.volumeAttributesClassName}" cannot be removed
  reason: Once a class is in effect, it can only give way to another.
  remedy: keep the class, or name another
  examples:
    given: {old: {spec: {volumeAttributesClassName: fast}}, cluster: [*zone]}
    fail: {}
    pass: {spec: {volumeAttributesClassName: slow}}

- id: claim-cannot-grow
  summary: A claim grows, and its storage class does not allow expansion.
  let:
    name: facts.oldStorageClass
    found: "name == '' ? null : cluster.get('StorageClass', name)"
  # A claim that named no class got the default one, unless the cluster is known to have none.
  when: >-
    facts.grows && (name == ''
      ? has(oldSpec.storageClassName) || cluster.every('StorageClass').size() >= 0
      : found == null || found.?allowVolumeExpansion.orValue(false) != true)
  field: spec.resources.requests.storage
  denial: {type: Forbidden, path: ""}
  message: >-
    the claim cannot grow from {facts.oldSize} to {facts.size}, because
    {name == '' ? 'it has no storage class'
      : 'the storage class "' + name + '" '
      + (found == null ? 'does not exist' : 'does not allow expansion')}
  reason: "The API server lets a claim grow only if its class says `allowVolumeExpansion: true`."
  remedy: keep the size and add another volume, or have expansion allowed on the class
  dependsOn: [base, inventory]
  examples:
    given: {old: {}, spec: {resources: {requests: {storage: 200Gi}}}}
    fail:
      cluster: [*zone, {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: gold}}]
    pass:
    - cluster: [*zone]
    - cluster:
      - *zone
      - {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: gold}, allowVolumeExpansion: true}
