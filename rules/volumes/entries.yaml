version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
  exempt: operator
  only: creating || vm.wasUpgraded
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec:
    className: small
    imageName: ubuntu-24.04
    storageClass: gold
rules:
- id: volume-name-empty
  summary: A volume's name is empty.
  at: spec.volumes[volume].name
  when: self == ''
  message: this volume has an empty name
  denial: Required
  reason: The name identifies the disk in the VM's status and in later changes.
  remedy: give the volume a name
  examples:
    fail:
      spec: {volumes: [{name: "", persistentVolumeClaim: {claimName: db-data}}]}
    pass:
      spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: db-data}}]}

- id: volume-name-invalid
  summary: The names of the VM and a volume do not make a DNS subdomain together.
  at: spec.volumes[volume].name
  let:
    joined: metadata.name + '-' + self
  when: self != '' && !isDNSSubdomain(joined) && isDNSSubdomain(metadata.name)
  message: >-
    the name of {volumeLabel(vm, volume)} {size(joined) > 253
    ? 'and that of the VM have more than 252 characters together'
    : 'is not made of lower-case letters, digits and inner dashes or dots'}
  denial: Invalid
  reason: The operator attaches each disk through an object that it calls `<VM>-<volume>`.
  remedy: use short names of lower-case letters, digits and dashes
  examples:
    fail:
      spec: {volumes: [{name: Redo_Logs, persistentVolumeClaim: {claimName: db-redo}}]}
    pass:
      spec: {volumes: [{name: redo-logs, persistentVolumeClaim: {claimName: db-redo}}]}

- id: volume-name-repeated
  summary: Two volumes of a VM have the same name.
  only: written.apiVersion.endsWith('/v1alpha1') && (creating || vm.wasUpgraded)
  at: spec.volumes
  each:
    twin: "repeats(self.map(volume, volume.name == '' ? null : volume.name))"
  field: .[twin.index].name
  message: another volume is already named "{self[twin.index].name}"
  related:
  - {label: first used here, field: ".[twin.first].name"}
  denial: Duplicate
  reason: The name identifies the disk. From v1alpha2 on, the schema already refuses a second one.
  remedy: give each volume a name of its own
  examples:
    fail:
      apiVersion: vmoperator.vmware.com/v1alpha1
      spec:
        volumes:
        - {name: data, persistentVolumeClaim: {claimName: db-data}}
        - {name: data, persistentVolumeClaim: {claimName: db-logs}}
    pass:
      spec:
        volumes:
        - {name: data, persistentVolumeClaim: {claimName: db-data}}
        - {name: logs, persistentVolumeClaim: {claimName: db-logs}}

- id: volume-claim-repeated
  summary: Two volumes of a VM use the same claim.
  behaviours: [ClaimUsedOnce]
  at: spec.volumes
  each:
    twin: repeats(self.map(v, v.?persistentVolumeClaim.claimName.orValue(null)))
  when: self[twin.index].persistentVolumeClaim.claimName != ''
  field: spec.volumes[twin.index].persistentVolumeClaim.claimName
  message: >-
    volume "{self[twin.index].name}" uses the claim
    "{self[twin.index].persistentVolumeClaim.claimName}", as does volume "{self[twin.first].name}"
  related:
  - {label: first used here, field: "spec.volumes[twin.first].persistentVolumeClaim.claimName"}
  denial: Duplicate
  reason: A disk can be attached to a VM only once.
  remedy: give each volume a claim of its own
  examples:
    fail:
      spec: &one-claim
        volumes:
        - {name: data, persistentVolumeClaim: {claimName: db-data}}
        - {name: logs, persistentVolumeClaim: {claimName: db-data}}
    pass:
    - spec:
        volumes:
        - {name: data, persistentVolumeClaim: {claimName: db-data}}
        - {name: logs, persistentVolumeClaim: {claimName: db-logs}}
    - {apiVersion: vmoperator.vmware.com/v1alpha3, config: {target: "9.0"}, spec: *one-claim}

- id: volume-claim-missing
  summary: A volume has no claim, which releases before 9.1 require.
  behaviours: [EveryVolumeNeedsClaim]
  at: spec.volumes[volume]
  when: "!has(self.persistentVolumeClaim)"
  field: .persistentVolumeClaim
  message: volume "{self.name}" has no claim, which {release} requires
  denial: Required
  reason: Before 9.1 a volume can stand for a claim only, not for a disk of the image.
  remedy: set persistentVolumeClaim.claimName, or remove the volume
  dependsOn: [inventory]
  examples:
    given: {apiVersion: vmoperator.vmware.com/v1alpha3, config: {target: "9.0"}}
    fail:
      spec: {volumes: [{name: data}]}
    pass:
      spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: db-data}}]}

- id: volume-claim-name-empty
  summary: A volume's claim has no name.
  at: spec.volumes[volume].persistentVolumeClaim.claimName
  when: self == ''
  message: volume "{volume.name}" does not say which claim it uses
  cause: the claim of volume {volumeIndex}
  denial: Required
  reason: The claim is the disk that the volume attaches.
  remedy: set claimName to a PersistentVolumeClaim of this namespace
  examples:
    fail:
      spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: ""}}]}
    pass:
      spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: db-data}}]}

- id: volume-claim-name-invalid
  summary: A volume names its claim as a path, which no claim can be called.
  layer: advice
  severity: warning
  only: "true"
  at: spec.volumes[volume].persistentVolumeClaim.claimName
  when: self != '' && !canBeLookedUp(self)
  message: no claim can have the name "{self}"
  consequence: The apply succeeds, but a VM that is not yet deployed never starts.
  reason: The server takes the claim for one that does not exist yet, and the operator waits for it.
  remedy: give the plain name of a claim in the VM's namespace
  dependsOn: []
  examples:
    fail:
      spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: team-a/db-data}}]}
    pass:
      spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: db-data}}]}

- id: volume-claim-binds-late
  summary: A volume's claim waits for its first consumer, which release 9.0.0 refuses.
  behaviours: [LateBindingRefused]
  at: spec.volumes[volume].persistentVolumeClaim
  let:
    claim: cluster.get('PersistentVolumeClaim', self.claimName)
    className: "claim == null ? '' : claim.?spec.?storageClassName.orValue('')"
    storageClass: cluster.get('StorageClass', className)
  when: >-
    self.claimName != '' && !has(self.instanceVolumeClaim) && type(className) == string
    && className != '' && storageClass != null
    && storageClass.?volumeBindingMode.orValue('') == 'WaitForFirstConsumer'
  field: .claimName
  message: >-
    the claim "{self.claimName}" has the storage class "{className}", which waits for a first
    consumer, and {release} refuses that for a VM
  related:
  - {label: its storage class, object: claim, field: spec.storageClassName}
  denial: {type: Forbidden, path: "spec.volumes[{volumeIndex}].persistentVolumeClaim"}
  explainedByHistory: unless-mended
  reason: Such a claim is bound when a Pod is scheduled, and in this release a VM cannot stand in.
  remedy: use a claim whose storage class binds immediately
  dependsOn: [inventory]
  examples:
    given:
      apiVersion: vmoperator.vmware.com/v1alpha3
      spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: db-data}}]}
      cluster:
      - apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {name: db-data, namespace: team-a}
        spec: {storageClassName: gold-latebinding}
      - apiVersion: storage.k8s.io/v1
        kind: StorageClass
        metadata: {name: gold-latebinding}
        parameters: {storagePolicyID: "1"}
        volumeBindingMode: WaitForFirstConsumer
    fail: {config: {target: 9.0.0}}
    pass: {config: {target: "9.0"}}

- id: volume-read-only
  summary: A volume asks for its claim to be read-only.
  at: spec.volumes[volume].persistentVolumeClaim.readOnly
  when: self
  message: volume "{volume.name}" is read-only, which a VM's disk cannot be
  denial: NotSupported
  fix: {safe: false, edits: [{remove: true}]}
  reason: The field comes from the Pod API. VM Service attaches every disk for writing.
  remedy: remove readOnly, and mount the disk read-only in the guest
  examples:
    fail:
      spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: db-data, readOnly: true}}]}
    pass:
      spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: db-data, readOnly: false}}]}

- id: volume-slot-incomplete
  summary: A new VM's volume names part of a slot, without the controller's type or bus.
  operations: [create]
  features: [VMSharedDisks|AllDisksArePVCs]
  at: spec.volumes[volume]
  each:
    missing: >-
      has(self.controllerType) != has(self.controllerBusNumber)
      || has(self.unitNumber) && !has(self.controllerType) ? missingSlotFields(self) : []
  when: missing != 'unitNumber'
  field: .[missing]
  message: volume "{self.name}" names part of a slot, but no {missing}
  cause: the slot of volume {volumeIndex}
  denial: Required
  reason: On a create, the server takes a controller's type and bus together or not at all.
  remedy: set both controllerType and controllerBusNumber, or none of the three slot fields
  examples:
    fail:
    - spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: db-data}, unitNumber: 2}]}
    - spec:
        volumes: [{name: data, persistentVolumeClaim: {claimName: db-data}, controllerType: NVME}]
    pass:
      spec:
        volumes:
        - name: data
          persistentVolumeClaim: {claimName: db-data}
          controllerType: NVME
          controllerBusNumber: 0
