version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
  exempt: privileged
  changed: spec.volumes
  only: "!sameMeaning(instanceVolumes(spec), instanceVolumes(oldSpec))"
  let:
    inGit: >-
      [written, previous].exists(manifest, manifest != null
      && (instanceVolumes(spec) + instanceVolumes(oldSpec)).exists(
      volume, listsDevice(manifest, 'volumes', volume.name)))
  field: spec.volumes
  onKey: true
  denial: Forbidden
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec:
    className: small
    imageName: ubuntu-24.04
    storageClass: gold
rules:
- id: instance-storage-edited
  summary: A manifest adds, changes or removes an instance storage volume.
  when: inGit
  message: >-
    only a privileged user can {size(instanceVolumes(oldSpec)) == 0 ? 'add' : 'change or remove'} a
    volume with an instanceVolumeClaim
  explainedByHistory: unless-mended
  reason: The operator adds these volumes itself, from the instance storage of the VM's class.
  remedy: leave these volumes to the operator, and choose a class that has instance storage
  dependsOn: []
  examples:
    given:
      spec:
        volumes:
        - name: scratch
          persistentVolumeClaim:
            claimName: db-scratch
            instanceVolumeClaim: {size: 100Gi, storageClass: local}
    fail: {}
    pass: {config: {privileged: true}}

- id: instance-storage-dropped
  summary: The way a VM is applied drops the instance storage volumes that the operator added.
  when: "!inGit"
  message: "{applyName(vm)} drops the instance storage that the operator added from the class"
  help: "{applyRemedy(vm)}"
  reason: >-
    Client-side apply and a replace send the volumes as Git has them, and only a privileged user may
    remove instance storage.
  remedy: apply server-side (ServerSideApply=true in Argo CD), in v1alpha2 or later
  dependsOn: [inventory]
  examples:
    given:
      spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: db-data}}]}
      cluster:
      - apiVersion: vmoperator.vmware.com/v1alpha5
        kind: VirtualMachineClass
        metadata: {name: small, namespace: team-a}
        spec: {hardware: {instanceStorage: {storageClass: local, volumes: [{size: 100Gi}]}}}
    fail: {config: {apply: client}}
    pass: {config: {apply: server}}
