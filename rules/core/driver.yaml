version: 1
defaults:
  kinds: [PersistentVolumeClaim]
  layer: validation
  only: facts != null
  dependsOn: []
sample:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: data, namespace: team-a}
  spec:
    accessModes: [ReadWriteOnce]
    storageClassName: gold
    resources: {requests: {storage: 100Gi}}
rules:
- id: claim-topology-empty
  summary: A new claim has an empty requested topology.
  operations: [create]
  at: metadata.annotations['csi.vsphere.volume-requested-topology']
  when: self == ''
  denial: &denied {type: Forbidden, path: ""}
  assumes: &switched this check of the CSI driver is switched on, as it usually is
  message: the annotation {key} is empty
  reason: The CSI driver's webhook refuses an empty value.
  remedy: list the zones, or remove the annotation
  examples:
    given: &zoned
      cluster:
      - &zone {apiVersion: topology.tanzu.vmware.com/v1alpha1, kind: Zone, metadata: {name: a, namespace: team-a}}
    fail: {metadata: {annotations: {csi.vsphere.volume-requested-topology: ""}}}
    pass: &in-a
      metadata:
        annotations: {csi.vsphere.volume-requested-topology: '[{"topology.kubernetes.io/zone":"a"}]'}

- id: claim-topology-changed
  summary: A change edits an annotation that says where a claim's volume is.
  operations: [update]
  each: {name: "['csi.vsphere.volume-requested-topology', 'csi.vsphere.volume-accessible-topology']"}
  when: >-
    annotations[?name] != oldAnnotations[?name]
    && (name.contains('requested') || oldAnnotations[?name].orValue('') != '')
  field: metadata.annotations[name]
  denial: *denied
  assumes: *switched
  message: the annotation {name} cannot change once the claim exists
  reason: A volume does not move between zones, so the CSI driver's webhook keeps these as they are.
  remedy: &anew >-
    undo the change. If the claim does not exist or is to be deleted first, put
    `# vmgate: recreate` above the document
  dependsOn: [base]
  examples:
    given: {old: *in-a, cluster: [*zone]}
    fail: {}
    pass: *in-a

- id: claim-health-annotation
  summary: A manifest sets, changes or removes the health annotation of a claim.
  let: {name: "'volumehealth.storage.kubernetes.io/health'"}
  when: annotations[?name] != oldAnnotations[?name]
  field: metadata.annotations[name]
  onKey: true
  denial: *denied
  assumes: *switched
  message: >-
    only the CSI driver can {name in annotations ? 'set' : 'remove'} the annotation {name}
  reason: The driver reports a volume's health there. A claim that was exported may still carry it.
  remedy: keep the annotation out of Git from the start
  examples:
    given: *zoned
    fail: {metadata: {annotations: {volumehealth.storage.kubernetes.io/health: accessible}}}
    pass: {}

- id: claim-encryption-class-unusable
  summary: A new claim names an encryption class, and its storage class does not encrypt.
  operations: [create]
  at: metadata.annotations['csi.vsphere.encryption-class']
  when: self != '' && facts.storageClass != '' && vm.encrypts(facts.storageClass) == false
  denial: *denied
  assumes: *switched
  message: the claim names an encryption class, and "{facts.storageClass}" does not encrypt
  reason: The key of an encryption class is used only with a storage policy that encrypts.
  remedy: use an encrypting storage class, or remove the annotation
  dependsOn: [inventory]
  examples:
    given: {cluster: [*zone], metadata: {annotations: {csi.vsphere.encryption-class: keys}}}
    fail: {config: {cluster: {encryptedStorageClasses: [vault]}}}
    pass: {config: {cluster: {encryptedStorageClasses: [gold]}}}

- id: claim-with-snapshot-grown
  summary: A change grows a disk that has a VolumeSnapshot.
  operations: [update]
  only: facts != null && facts.grows && !facts.isFileShare
  let: &snapshots
    snapshots: >-
      cluster.known('VolumeSnapshot.snapshot.storage.k8s.io')
      .filter(s, s.?spec.?source.?persistentVolumeClaimName.orValue('') == metadata.name)
      .map(s, s.metadata.name)
  when: snapshots.size() > 0
  field: spec.resources.requests.storage
  denial: *denied
  assumes: *switched
  message: "the claim cannot grow while it has snapshots: {snapshots}"
  reason: vSphere cannot expand a disk that has a snapshot, so the CSI driver's webhook refuses.
  remedy: delete the snapshots first
  dependsOn: [base, inventory]
  examples:
    given:
      old: {}
      cluster: &snapshotted
      - *zone
      - &snapshot
        apiVersion: snapshot.storage.k8s.io/v1
        kind: VolumeSnapshot
        metadata: {name: monday, namespace: team-a}
        spec: {source: {persistentVolumeClaimName: data}}
    fail: &grown {spec: {resources: {requests: {storage: 200Gi}}}}
    pass: {}

- id: claim-with-snapshot-removed
  summary: A change removes a disk that has a VolumeSnapshot.
  layer: removal
  only: >-
    spec.?volumeMode.orValue('') == 'Block'
    || !spec.?accessModes.orValue([]).exists(mode, mode in ['ReadWriteMany', 'ReadOnlyMany'])
  let:
    <<: *snapshots
    found: cluster.lookup('StorageClass', spec.?storageClassName.orValue(''))
  when: snapshots.size() > 0 && (found == null || found.?reclaimPolicy.orValue('Delete') == 'Delete')
  field: metadata.name
  assumes: *switched
  message: "the claim cannot be deleted while it has snapshots: {snapshots}"
  reason: The CSI driver's webhook refuses the deletion if the volume's reclaim policy is Delete.
  remedy: delete the snapshots first
  dependsOn: [base, inventory]
  examples:
    given: {old: {}, files: {}}
    fail: {cluster: *snapshotted}
    pass: *zoned

- id: linked-clone-changed
  summary: A change grows a linked clone, or drops the annotation that makes it one.
  operations: [update]
  let: {name: "'csi.vsphere.volume/fast-provisioning'"}
  when: oldAnnotations[?name].orValue('') == 'true' && (facts.grows || !(name in annotations))
  field: "[facts.grows ? ['spec', 'resources', 'requests', 'storage'] : ['metadata', 'annotations', name]]"
  denial: *denied
  assumes: *switched
  message: >-
    a linked clone cannot {facts.grows ? 'grow' : 'lose the annotation ' + name}
  reason: A linked clone shares the disk of its snapshot, and stays as it was made.
  remedy: *anew
  dependsOn: [base]
  examples:
    given:
      old: &linked {metadata: {annotations: {csi.vsphere.volume/fast-provisioning: "true"}}}
      cluster: [*zone]
    fail: [{}, {<<: [*linked, *grown]}]
    pass: *linked

- id: shared-disk-without-block-mode
  summary: "A VM's volume has a claim with a shared access mode, and without `volumeMode: Block`."
  layer: advice
  when: >-
    spec.volumeMode == 'Filesystem'
    && spec.?accessModes.orValue([]).exists(mode, mode in ['ReadWriteMany', 'ReadOnlyMany'])
    && cluster.marked('claim/' + metadata.name).size() > 0
  field: spec.accessModes
  severity: warning
  message: >-
    this claim makes a file share, and the VM "{cluster.marked('claim/' + metadata.name)[0].metadata.name}"
    uses it as a disk
  reason: >-
    For ReadWriteMany and ReadOnlyMany the CSI driver makes a shared disk only in block mode.
    Otherwise it makes a file share, which a VM reaches through a CnsFileAccessConfig.
  remedy: "add `volumeMode: Block` before the claim is created"
  dependsOn: [inventory]
  examples:
    given:
      cluster:
      - apiVersion: vmoperator.vmware.com/v1alpha5
        kind: VirtualMachine
        metadata: {name: db, namespace: team-a}
        spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}
    fail: {spec: {accessModes: [ReadWriteMany]}}
    pass: {spec: {accessModes: [ReadWriteMany], volumeMode: Block}}

- id: file-share-grown
  summary: A change grows a claim that is a file share.
  operations: [update]
  when: facts.grows && facts.isFileShare
  field: spec.resources.requests.storage
  denial: *denied
  assumes: the share is not of the newer kind, which vSAN file services can expand
  message: a file share cannot grow
  reason: The CSI driver expands disks, and of file shares only the newer kind.
  remedy: make a larger claim and copy the data
  dependsOn: [base]
  examples:
    given: {old: {spec: {accessModes: [ReadWriteMany]}}, cluster: [*zone]}
    fail: {spec: {accessModes: [ReadWriteMany], resources: {requests: {storage: 200Gi}}}}
    pass: {spec: {accessModes: [ReadWriteMany]}}

- id: claim-cloned-from-claim
  summary: A new claim has another claim as its data source.
  layer: advice
  operations: [create]
  at: spec.dataSource
  when: self.?kind.orValue('') == 'PersistentVolumeClaim' && self.?apiGroup.orValue('') == ''
  severity: warning
  message: the CSI driver cannot clone a claim, so this one stays Pending
  reason: The only source from which the Supervisor's driver fills a volume is a snapshot.
  remedy: take a VolumeSnapshot of the claim, and name that
  examples:
    given: *zoned
    fail: {spec: {dataSource: {kind: PersistentVolumeClaim, name: template}}}
    pass: &restored
      spec: {dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: monday}}

- id: claim-restored-at-other-size
  summary: A new claim asks for another size than the snapshot that it restores.
  layer: advice
  operations: [create]
  at: spec.dataSource
  let:
    snapshot: cluster.lookup('VolumeSnapshot.snapshot.storage.k8s.io', self.?name.orValue(''))
    origin: >-
      snapshot == null ? null : cluster.lookup('PersistentVolumeClaim',
        snapshot.?spec.?source.?persistentVolumeClaimName.orValue(''))
    theirs: "origin == null ? '' : string(origin.?spec.?resources.?requests.?storage.orValue(''))"
    own: string(spec.?resources.?requests.?storage.orValue(''))
  when: >-
    self.?kind.orValue('') == 'VolumeSnapshot' && isQuantity(theirs) && isQuantity(own)
    && quantity(own).compareTo(quantity(theirs)) != 0
  field: spec.resources.requests.storage
  severity: warning
  message: the claim asks for {own}, and the snapshot's source "{origin.metadata.name}" has {theirs}
  reason: The CSI driver restores a snapshot only at exactly the size of its source volume.
  remedy: restore at that size, and grow the claim afterwards
  dependsOn: [inventory]
  examples:
    given:
      metadata: {name: copy}
      cluster:
      - *zone
      - *snapshot
      - apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {name: data, namespace: team-a}
        spec: {resources: {requests: {storage: 100Gi}}}
    fail:
      spec:
        dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: monday}
        resources: {requests: {storage: 200Gi}}
    pass: *restored

- id: claim-source-dropped
  summary: The API server silently drops the data source of a new claim.
  layer: advice
  operations: [create]
  each: {name: "['dataSource', 'dataSourceRef']"}
  when: >-
    !(name in spec) && type(written.?spec.orValue(null)) == map
    && type(written.spec[?name].orValue(null)) == map && written.spec[name].size() > 0
  field: spec[name]
  severity: warning
  message: the API server drops this data source, so the volume starts empty
  reason: >-
    `dataSource` is kept only for a claim, or for a snapshot with its API group. A `dataSourceRef`
    with a namespace needs an alpha feature of Kubernetes.
  remedy: "give `apiGroup: snapshot.storage.k8s.io`, and no namespace"
  examples:
    given: *zoned
    fail: {spec: {dataSource: {kind: VolumeSnapshot, name: monday}}}
    pass: *restored

- id: claim-size-without-unit
  summary: A claim's size has no unit, and so counts bytes.
  layer: advice
  at: spec.resources.requests.storage
  # From ten digits on, the author knows that these are bytes.
  when: string(self).matches('^[0-9]{1,9}([.][0-9]+)?m?$') && string(self).matches('[1-9]')
  severity: warning
  message: "{self} is a size in {string(self).endsWith('m') ? 'thousandths of a byte' : 'bytes'}"
  reason: The CSI driver rounds such a size up to whole MiB, and makes a disk that holds nothing.
  remedy: add a unit, such as Gi
  examples:
    given: *zoned
    fail: [{spec: {resources: {requests: {storage: 100}}}}, {spec: {resources: {requests: {storage: 500m}}}}]
    pass: {spec: {resources: {requests: {storage: 10737418240}}}}
