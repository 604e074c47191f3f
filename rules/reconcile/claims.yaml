version: 1
defaults:
  kinds: [VirtualMachine]
  consequence: The apply succeeds, but a VM that is not yet deployed never starts.
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: claim-without-storage-class
  summary: A VM's claim names no storage class.
  behaviours: [ClaimCheckedBeforeAttach]
  only: &unusual has(written.spec.volumes) && vm.hasUnusualClaim()
  at: spec.volumes
  each: &claims {own: vm.ownClaims()}
  when: >-
    own.className == null && !own.isBound && !cluster.known('StorageClass').exists(found,
    found.metadata.?annotations[?'storageclass.kubernetes.io/is-default-class'].orValue('') == 'true')
  field: &field .[own.index].persistentVolumeClaim.claimName
  message: the claim "{own.claim.metadata.name}" names no storage class, so it is never bound
  assumes: "{cluster.lacks('StorageClass', '') ? '' : 'the Supervisor has no default storage class'}"
  condition: &off
    type: "{spec.?powerState.orValue('') == 'PoweredOn' && !vm.running ? 'VirtualMachinePowerStateSynced' : ''}"
    reason: NotSynced
  related:
  - {label: the claim, object: own.claim, field: metadata.name}
  reason: A claim does not take the class of its VM, and the operator does not attach one that has none.
  remedy: set spec.storageClassName in the claim
  examples:
    given:
      spec: &volume {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}
    fail:
      cluster:
      - &claim {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: team-a}}
    pass:
    - cluster: [&silver {<<: *claim, spec: {storageClassName: silver}}]
    - cluster: [{<<: *claim, status: {phase: Bound}}]

- id: claim-storage-class-not-found
  summary: The storage class of a VM's claim does not exist, or this change removes it.
  only: *unusual
  at: spec.volumes
  each: *claims
  let:
    meant: nearest(own.className, cluster.known('StorageClass').map(found, found.metadata.name))
  when: own.className != null && (creating || !own.isBound) && cluster.lacks('StorageClass', own.className)
  field: *field
  message: >-
    the claim "{own.claim.metadata.name}" names the storage class "{own.className}", which does not
    exist{meant == '' ? '' : '; did you mean "' + meant + '"?'}
  condition: {type: "{creating ? 'VirtualMachineStorageReady' : ''}", reason: NotFound}
  related: &class-of-claim
  - {label: the claim, object: own.claim, field: spec.storageClassName}
  reason: The operator reads the class of every claim before it creates the VM.
  remedy: name a storage class that the cluster has
  dependsOn: [base, inventory]
  examples:
    given:
      spec: *volume
      cluster: [*silver]
      oldFiles: &class-file
        class.yaml: |
          apiVersion: storage.k8s.io/v1
          kind: StorageClass
          metadata: {name: silver}
          provisioner: csi.vsphere.vmware.com
          parameters: {storagePolicyID: 22222222-2222-2222-2222-222222222222}
    fail: {}
    pass: {files: *class-file}

- id: claim-storage-class-without-policy
  summary: The storage class of a new VM's claim names no storage policy.
  operations: [create]
  only: *unusual
  at: spec.volumes
  each: *claims
  let: &class
    class: "own.className == null ? null : cluster.lookup('StorageClass', own.className)"
  when: class != null && class.?parameters.?storagePolicyID.orValue('') == ''
  field: *field
  message: >-
    the claim "{own.claim.metadata.name}" has the storage class "{own.className}", which has no
    storagePolicyID
  condition: {type: VirtualMachineStorageReady, reason: GetError}
  related: *class-of-claim
  reason: The operator places a VM by the storage policies of all its claims.
  remedy: use a storage class that vSphere made from a storage policy
  examples:
    given: {spec: *volume}
    fail:
      cluster: [*silver, &bare {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: silver}}]
    pass:
      cluster: [*silver, &backed {<<: *bare, parameters: {storagePolicyID: "2"}}]

- id: claim-waits-for-consumer
  summary: A claim's class waits for the first consumer, and the feature that lets a VM be one is off.
  behaviours: [ClaimCheckedBeforeAttach]
  features: ["!VMWaitForFirstConsumerPVC"]
  only: *unusual
  at: spec.volumes
  each: *claims
  let: *class
  when: "!own.isBound && class != null && class.?volumeBindingMode.orValue('') == 'WaitForFirstConsumer'"
  field: *field
  message: >-
    the claim "{own.claim.metadata.name}" is never bound, since its class "{own.className}" waits for
    a consumer
  condition: *off
  related: *class-of-claim
  reason: Without the feature VMWaitForFirstConsumerPVC, only a Pod can have such a claim bound.
  remedy: use a storage class that binds at once
  examples:
    given:
      spec: *volume
      cluster: [*silver, {<<: *backed, volumeBindingMode: WaitForFirstConsumer}]
    fail: {config: {features: {VMWaitForFirstConsumerPVC: false}}}
    pass: {}

- id: claim-zones-conflict
  summary: The zones that a new VM's claims ask for leave none in which it can be placed.
  operations: [create]
  behaviours: [ClaimZonesLimitPlacement]
  only: *unusual
  at: spec.volumes
  let: {own: vm.zoneConflict()}
  when: own != null && own.left.all(zone, zone != '')
  field: *field
  message: >-
    the claim "{own.claim.metadata.name}" needs {own.zones.join(' or ')}, {own.limit == 'namespace'
    ? 'which the namespace does not have' : (own.limit == 'label' ? 'and the VM is labelled '
    : 'and the claims before it need ') + own.left.join(' or ')}
  condition: {type: VirtualMachineConditionPlacementReady, reason: NotReady}
  related:
  - {label: the claim, object: own.claim, field: "metadata.annotations['csi.vsphere.volume-requested-topology']"}
  reason: Placement keeps only the zones that all of a VM's claims have in common.
  remedy: have all the claims ask for one zone of the namespace, or for none
  examples:
    given:
      spec:
        volumes:
        - {name: data, persistentVolumeClaim: {claimName: data}}
        - {name: logs, persistentVolumeClaim: {claimName: logs}}
    fail:
      cluster:
      - &in-a
        <<: *silver
        metadata:
          name: data
          namespace: team-a
          annotations: &zone-a {csi.vsphere.volume-requested-topology: '[{"topology.kubernetes.io/zone": "a"}]'}
      - <<: *silver
        metadata:
          name: logs
          namespace: team-a
          annotations: {csi.vsphere.volume-requested-topology: '[{"topology.kubernetes.io/zone": "b"}]'}
    pass:
      cluster: [*in-a, {<<: *silver, metadata: {name: logs, namespace: team-a, annotations: *zone-a}}]

- id: hardware-too-old-for-claims
  summary: A new VM has a claim, and its class pins a hardware version below 15.
  operations: [create]
  only: has(written.spec.volumes) && vm.vmClass != null
  at: spec.className
  let:
    pinned: string(vm.vmClass.?spec.?configSpec.?version.orValue(''))
  when: >-
    pinned != '' && pinned.matches('^(?i:vmx-)?([3-9]|1[0-4])$') && spec.?minHardwareVersion.orValue(0) < 15
    && written.spec.volumes != null && size(written.spec.volumes) > 0
  message: the class "{self}" pins the hardware version {pinned}, and a claim needs 15 or later
  condition: *off
  related:
  - {label: the class, object: vm.vmClass, field: spec.configSpec.version}
  reason: The operator raises the version of an old image for a claim, but not one that the class sets.
  remedy: "set `minHardwareVersion: 15`, or use another class"
  examples:
    given:
      spec: *volume
      cluster:
      - apiVersion: vmoperator.vmware.com/v1alpha5
        kind: VirtualMachineClass
        metadata: {name: small, namespace: team-a}
        spec: {configSpec: {_typeName: VirtualMachineConfigSpec, version: vmx-13}}
    fail: {}
    pass: {spec: {minHardwareVersion: 15}}
