version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
  exempt: operator
  features: [VMSharedDisks|AllDisksArePVCs]
  changed: [spec.volumes, spec.hardware]
  only: (creating || vm.wasUpgraded) && size(sharedVolumes(spec, oldSpec)) > 0
  each:
    use: sharedVolumes(spec, oldSpec)
  let:
    claim: cluster.claimOf(use.volume)
  related:
  - {label: the claim, object: claim.object, field: spec, when: claim.object != null}
  denial: Invalid
  explainedByHistory: unless-mended  # the claim may have come after the VM
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec:
    className: small
    imageName: ubuntu-24.04
    storageClass: gold
rules:
- id: encrypted-volume-multi-writer
  summary: A MultiWriter volume uses an encrypted claim.
  when: use.multiWriter && claim != null && vm.encrypts(claim.storageClass) == true
  field: spec.volumes[use.index].sharingMode
  message: >-
    volume "{use.volume.name}" is MultiWriter, but the storage class "{claim.storageClass}" of its
    claim encrypts
  reason: vSphere cannot share an encrypted disk between VMs.
  remedy: use a claim whose storage class does not encrypt
  dependsOn: [inventory]
  examples:
    given:
      spec:
        volumes: [{name: asm, persistentVolumeClaim: {claimName: shared}, sharingMode: MultiWriter}]
      cluster: &many
      - apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {name: shared, namespace: team-a}
        spec: {storageClassName: silver, accessModes: [ReadWriteMany]}
    fail: &encrypted {config: {cluster: {encryptedStorageClasses: [silver]}}}
    pass: &plain {config: {cluster: {encryptedStorageClasses: []}}}

- id: encrypted-volume-on-shared-bus
  summary: A volume with an encrypted claim is on a SCSI controller that shares its bus.
  when: >-
    use.onSharedBus && has(use.volume.controllerBusNumber) && claim != null
    && vm.encrypts(claim.storageClass) == true
  field: spec.volumes[use.index].controllerBusNumber
  message: >-
    volume "{use.volume.name}" is on a controller that shares its bus, but the storage class
    "{claim.storageClass}" of its claim encrypts
  reason: vSphere cannot share an encrypted disk between VMs.
  remedy: move the volume to a controller without sharing, or use a claim that is not encrypted
  dependsOn: [inventory]
  examples:
    given:
      cluster: *many
      spec:
        hardware: {scsiControllers: [{busNumber: 1, sharingMode: Virtual}]}
        volumes:
        - name: data
          persistentVolumeClaim: {claimName: shared}
          controllerType: SCSI
          controllerBusNumber: 1
    fail: *encrypted
    pass: *plain

- id: multi-writer-without-shared-claim
  summary: An Oracle RAC or WSFC volume is MultiWriter, but has no ReadWriteMany claim.
  when: use.multiWriter && has(use.volume.applicationType) && claim != null && !claim.readWriteMany
  field: spec.volumes[use.index].sharingMode
  message: >-
    volume "{use.volume.name}" is MultiWriter for {use.volume.applicationType}, but has no
    ReadWriteMany claim
  reason: Only a ReadWriteMany claim can be attached to several VMs.
  remedy: use a claim with the access mode ReadWriteMany
  dependsOn: [inventory]
  examples:
    given:
      spec:
        volumes:
        - {name: asm, persistentVolumeClaim: {claimName: shared}, applicationType: OracleRAC}
    fail:
      cluster: &once
      - apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {name: shared, namespace: team-a}
        spec: {storageClassName: silver, accessModes: [ReadWriteOnce]}
    pass: {cluster: *many}

- id: shared-bus-without-shared-claim
  summary: An Oracle RAC or WSFC volume is on a shared bus, but has no ReadWriteMany claim.
  when: >-
    use.onSharedBus && has(use.volume.controllerBusNumber) && has(use.volume.applicationType)
    && claim != null && !claim.readWriteMany
  field: spec.volumes[use.index].controllerBusNumber
  message: >-
    volume "{use.volume.name}" is on a shared bus for {use.volume.applicationType}, but has no
    ReadWriteMany claim
  reason: Only a ReadWriteMany claim can be attached to several VMs.
  remedy: use a claim with the access mode ReadWriteMany
  dependsOn: [inventory]
  examples:
    given:
      spec:
        volumes:
        - name: quorum
          persistentVolumeClaim: {claimName: shared}
          applicationType: MicrosoftWSFC
          controllerType: SCSI
          controllerBusNumber: 1
    fail: {cluster: *once}
    pass: {cluster: *many}

- id: shared-claim-on-unshared-volume
  summary: An Oracle RAC or WSFC volume has a ReadWriteMany claim, but is not shared in any way.
  when: >-
    !use.multiWriter && !use.onSharedBus
    && (has(use.volume.controllerType) || behaviours.UnplacedVolumeUnshared)
    && claim != null && claim.readWriteMany
  field: spec.volumes[use.index].sharingMode
  message: >-
    volume "{use.volume.name}" has a ReadWriteMany claim, but is neither MultiWriter nor on a shared
    SCSI bus
  reason: >-
    VMs share a disk in one of those two ways; a Physical NVMe controller does not count. Release
    9.1 also refuses a volume whose controller has not been assigned yet.
  remedy: "pin the volume to a SCSI controller with sharingMode: Physical, or make it MultiWriter"
  dependsOn: [inventory]
  examples:
    given:
      cluster: *many
      spec:
        volumes:
        - {name: quorum, persistentVolumeClaim: {claimName: shared}, applicationType: MicrosoftWSFC}
    fail:
    - config: {target: "9.1"}
    - spec:
        volumes:
        - name: quorum
          persistentVolumeClaim: {claimName: shared}
          applicationType: MicrosoftWSFC
          controllerType: NVME
          controllerBusNumber: 0
    pass: {}

- id: wsfc-volume-without-bus
  summary: A WSFC volume that names SCSI but no bus has a claim that cannot be shared.
  when: >-
    use.onSharedBus && !has(use.volume.controllerBusNumber) && claim != null
    && (!claim.readWriteMany || vm.encrypts(claim.storageClass) == true)
  field: spec.volumes[use.index].controllerType
  message: >-
    volume "{use.volume.name}" is for MicrosoftWSFC, but has no controllerBusNumber and
    {claim.readWriteMany ? 'an encrypted' : 'no ReadWriteMany'} claim
  denial: {type: InternalError, path: ""}
  reason: The webhook fails on this combination, and its answer does not say why.
  remedy: set controllerBusNumber, and use a ReadWriteMany claim that is not encrypted
  dependsOn: [inventory]
  examples:
    fail:
      cluster: *once
      spec:
        volumes:
        - name: quorum
          persistentVolumeClaim: {claimName: shared}
          applicationType: MicrosoftWSFC
          controllerType: SCSI
    pass:
      cluster: *many
      spec:
        volumes:
        - name: quorum
          persistentVolumeClaim: {claimName: shared}
          applicationType: MicrosoftWSFC
          controllerType: SCSI
          controllerBusNumber: 1
