version: 1
defaults:
  kinds: [VirtualMachine]
  layer: manifest
  severity: warning
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: validation-skipped
  summary: A manifest has the annotation that turns the validating webhook off.
  kinds: ["*"]
  behaviours: [SkipValidation]
  at: metadata.annotations['vmoperator.vmware.com.protected/skip-validation']
  onKey: true
  message: this annotation asks the server to skip its validation, so faults can get in unnoticed
  reason: >-
    It is meant for repairs by hand. In Git it stays for good, and where the server honours it vmgate
    skips those checks too. The policy's check before a start still runs.
  remedy: remove the annotation, and mend what is then reported
  examples:
    fail:
      metadata: {annotations: {vmoperator.vmware.com.protected/skip-validation: "true"}}
    pass: {}

- id: server-owned-fields
  summary: A manifest was exported from a cluster, and still has the fields that the server owns.
  # Not images, zones and the like, whose status tells vmgate about the cluster.
  kinds:
  - VirtualMachine
  - VirtualMachineClass
  - VirtualMachineConfigPolicy
  - VirtualMachineGroup
  - VirtualMachineGroupPublishRequest
  - VirtualMachinePublishRequest
  - VirtualMachineReplicaSet
  - VirtualMachineService
  - VirtualMachineSetResourcePolicy
  - VirtualMachineSnapshot
  at:
  - metadata.creationTimestamp
  - metadata.generation
  - metadata.managedFields
  - metadata.resourceVersion
  - metadata.selfLink
  - metadata.uid
  - status
  let:
    owned: >-
      ['creationTimestamp', 'generation', 'managedFields', 'resourceVersion', 'selfLink', 'uid']
      .filter(name, metadata[?name].orValue(null) != null) + (has(object.status) ? ['status'] : [])
    # A VM that exists has to keep the operator's annotations. Without a prefix they name nothing.
    operator: "creating ? 'vmoperator.vmware.com/' : ''"
  when: key == owned[0]
  onKey: true
  message: "the manifest has fields that the server owns: {owned}"
  fix:
    safe: true
    edits:
    - {field: metadata.creationTimestamp, remove: true}
    - {field: metadata.generation, remove: true}
    - {field: metadata.managedFields, remove: true}
    - {field: metadata.resourceVersion, remove: true}
    - {field: metadata.selfLink, remove: true}
    - {field: metadata.uid, remove: true}
    - {field: status, remove: true}
    - {field: "metadata.annotations['kubectl.kubernetes.io/last-applied-configuration']", remove: true}
    - {field: "metadata.annotations[operator + 'created-at-build-version']", remove: true}
    - {field: "metadata.annotations[operator + 'created-at-schema-version']", remove: true}
    - {field: "metadata.annotations[operator + 'upgraded-to-build-version']", remove: true}
    - {field: "metadata.annotations[operator + 'upgraded-to-schema-version']", remove: true}
    - {field: "metadata.annotations[operator + 'upgraded-to-feature-version']", remove: true}
  consequence: A uid, resourceVersion or managedFields can make this apply or a later one fail.
  reason: >-
    A resourceVersion or uid that has gone stale makes the apply fail, server-side apply refuses
    managedFields, and the rest shows as drift.
  remedy: remove them; `vmgate fix` does so
  examples:
    fail:
    - metadata: {resourceVersion: "4711", generation: 3}
    - status: {powerState: PoweredOn}
    pass: {}

- id: generated-name
  summary: A manifest has generateName and no name, so it can be created but not applied.
  kinds: ["*"]
  severity: error
  warnWhen: unit.deployer != 'argocd' || unit.replaces
  at: metadata.generateName
  when: >-
    !has(written.metadata.name) && !('argocd.argoproj.io/hook' in annotations)
    && !('helm.sh/hook' in annotations)
  onKey: true
  message: the object has generateName and no name
  consequence: An apply is refused. Only `kubectl create` and hooks can use a generated name.
  reason: >-
    An apply finds its object by name, so it has nothing to go by. This is an error where Argo CD
    applies the object, since the sync fails, and otherwise a warning.
  remedy: set metadata.name, unless the file is for `kubectl create`
  examples:
    fail:
      metadata: {name: null, generateName: db-}
    pass:
    - {}
    - metadata: {name: null, generateName: db-, annotations: {argocd.argoproj.io/hook: PreSync}}

- id: deprecated-version
  summary: A manifest uses an API version that the target marks as deprecated.
  kinds: ["*"]
  severity: info
  at: apiVersion
  when: vm.isDeprecated()
  message: "{self} is deprecated for {object.kind}"
  help: >-
    {vm.newestVersion() == '' ? 'plan to do without this kind'
    : !targetIsSet ? 'move to a later version that your Supervisor serves'
    : 'move to a later version; the newest that the target serves is ' + vm.newestVersion()}
  reason: The server still accepts it, with a warning. A later release may not.
  remedy: move the manifest to a later version
  examples:
    fail: &first {apiVersion: vmoperator.vmware.com/v1alpha1}
    pass:
    - apiVersion: vmoperator.vmware.com/v1alpha3
    - {<<: *first, config: {target: 8.0.3}, spec: {imageName: vmi-0a1b2c3d4e5f60718}}

- id: edit-ignored
  summary: A change edits a field that conversion restores from the stored VM.
  operations: [update]
  only: size(vm.ignoredEdits()) > 0
  at: [spec, spec.advancedOptions, spec.bootstrap, spec.vmMetadata]
  each: {edit: vm.ignoredEdits()}
  when: edit.under == key
  field: .[edit.step]
  message: the server accepts this change of {edit.path} in {object.apiVersion}, and then ignores it
  reason: >-
    An update in an older version is completed from the stored VM, and that puts back a few fields
    which the version does have. Git and the cluster then differ without any error.
  remedy: >-
    restore the value, make the change in a later API version, or put `# vmgate: recreate` above the
    document if the VM is to be created anew
  examples:
    given:
      apiVersion: vmoperator.vmware.com/v1alpha2
      old: {apiVersion: vmoperator.vmware.com/v1alpha2}
    fail:
      spec: {imageName: ubuntu-26.04}
    pass:
      spec: {powerState: PoweredOff}

- id: field-lost-in-conversion
  summary: A manifest sets a field that is dropped on the way to the stored version.
  kinds: [VirtualMachine, VirtualMachineReplicaSet]
  only: size(lostFields(written)) > 0
  at:
  - spec[item]
  - spec.networkInterfaces[item].ethernetCardType
  - spec.networkInterfaces[item].providerRef
  - spec.template.spec[item]
  - spec.vmMetadata[item]
  - spec.volumes[item]
  when: >-
    self != 'vmxnet3'
    && lostFields(written).exists(path, path[size(path) - 1] == key && itemIndex in path)
  message: >-
    {type(key) == int ? 'this volume has no claim, so it'
    : key in ['vmMetadata', 'transport'] ? 'vmMetadata names no known transport, so it' : key}
    is dropped when {object.apiVersion} is converted, and has no effect
  help: >-
    {key in ['vmMetadata', 'transport'] ? 'set vmMetadata.transport, for instance to CloudInit'
    : 'remove the field, or move the manifest to a later API version'}
  assumes: "{key == 'cdrom' ? 'the Supervisor has no conversion webhook for replica sets' : ''}"
  reason: The server admits the manifest without a word, and the VM is built without the setting.
  remedy: remove the field, or move the manifest to a later API version
  examples:
    given: *first
    fail:
    - spec: {vmMetadata: {secretName: db-bootstrap}}
    - spec: {networkInterfaces: [{networkName: backend, ethernetCardType: e1000}]}
    - spec: {volumes: [{name: scratch, vSphereVolume: {deviceKey: 2001}}]}
    pass:
      spec:
        vmMetadata: {secretName: db-bootstrap, transport: CloudInit}
        networkInterfaces: [{networkName: backend, ethernetCardType: vmxnet3}]
