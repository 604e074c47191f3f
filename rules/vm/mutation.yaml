version: 1
defaults:
  kinds: [VirtualMachine]
  layer: mutation
sample:
  apiVersion: vmoperator.vmware.com/v1alpha6
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
# The mutating webhook stops at its first complaint, so these rules are in the order of its steps.
- id: network-settings-missing
  summary: A new VM needs a network, and its namespace has no provider.
  operations: [create]
  features: [PerNamespaceNetworkProvider]
  when: >-
    (spec.?network.?interfaces.hasValue()
      || !(spec.?network.?disabled.orValue(false) || 'vmoperator.vmware.com/no-default-nic' in annotations))
    && size(vm.providers) == 0
  field: spec.network
  denial: {type: Invalid, path: ""}
  explainedByHistory: always
  message: &no-provider the namespace has no NetworkSettings "default" that names a network provider
  reason: The Supervisor takes the default network of each interface from the namespace's provider.
  remedy: &ask-for-provider ask the administrator to set up networking for the namespace
  examples:
    given: &without-settings
      config: {features: {PerNamespaceNetworkProvider: true}}
      cluster:
      - &settings
        apiVersion: netoperator.vmware.com/v1alpha1
        kind: NetworkSettings
        metadata: {name: default, namespace: team-a}
    fail: {spec: {}}
    pass:
    - cluster: [{<<: *settings, provider: vpc}]
    - spec: {network: {disabled: true}}

- id: instance-uuid-set
  summary: A tenant chooses the instance UUID of a new VM.
  operations: [create]
  exempt: privileged
  at: spec.instanceUUID
  denial: Forbidden
  explainedByHistory: unless-mended
  message: only a privileged user may choose the instanceUUID of a new VM
  fix: {safe: false, edits: [{remove: true}]}
  reason: vCenter identifies a VM by this UUID, so the Supervisor assigns it.
  remedy: remove the field
  examples:
    given: {spec: {instanceUUID: 5c1f0a52-7d1e-4c0b-9a53-0e6f3b8d2a11}}
    fail: {}
    pass: {config: {privileged: true}}

- id: bios-uuid-set
  summary: A tenant chooses the BIOS UUID of a new VM, which needs release 9.1.
  operations: [create]
  exempt: privileged
  behaviours: [BiosUUIDPrivileged]
  at: spec.biosUUID
  denial: Forbidden
  explainedByHistory: unless-mended
  message: on {release}, only a privileged user may choose the biosUUID of a new VM
  reason: Before 9.1 the Supervisor assigns the BIOS UUID of every tenant's VM.
  remedy: remove the field
  dependsOn: [inventory]
  examples:
    given:
      apiVersion: vmoperator.vmware.com/v1alpha3
      spec: {biosUUID: 5c1f0a52-7d1e-4c0b-9a53-0e6f3b8d2a11}
    fail: {config: {target: "9.0"}}
    pass: {config: {target: "9.1"}}

- id: image-not-found
  summary: No image has the name that a new VM asks for.
  operations: [create]
  only: &images-are-known cluster.canTell('VirtualMachineImage', 'ClusterVirtualMachineImage')
  at: spec.imageName
  let:
    meant: >-
      nearest(self, (cluster.known('VirtualMachineImage') + cluster.known('ClusterVirtualMachineImage'))
        .map(image, self.startsWith('vmi-') ? image.metadata.?name.orValue('') : image.?status.?name.orValue(''))
        .filter(name, type(name) == string))
  when: self != '' && (behaviours.ImageIDLookedUp || !self.startsWith('vmi-')) && size(vm.images) == 0
  denial: {type: Invalid, path: ""}
  explainedByHistory: unless-mended
  message: neither the namespace nor the cluster has an image "{self}"
  help: >-
    {meant == '' ? 'choose one that `kubectl get vmi,cvmi` lists' : 'did you mean "' + meant + '"?'}
  reason: >-
    The Supervisor resolves the name when it creates the VM. One that starts with `vmi-` is an
    object's name; any other is a display name, with its letter case.
  remedy: name an image that `kubectl get vmi,cvmi` lists
  examples:
    given:
      config: {cluster: {complete: true}}
      cluster:
      - &ubuntu
        apiVersion: vmoperator.vmware.com/v1alpha5
        kind: VirtualMachineImage
        metadata: {name: vmi-0a1b2c3d4e5f60718, namespace: team-a}
        status: {name: ubuntu-24.04}
    fail:
    - spec: {imageName: Ubuntu-24.04}
    - spec: {imageName: vmi-0a1b2c3d4e5f60719}
    - cluster: [{<<: *ubuntu, status: {name: null}}]
    - cluster: [{<<: *ubuntu, status: {name: 24.04}}]
    pass: {config: {cluster: {complete: false}}}

- id: image-ambiguous
  summary: Several images have the display name that a new VM asks for.
  operations: [create]
  only: *images-are-known
  at: spec.imageName
  when: self != '' && size(vm.images) > 1
  denial: {type: Invalid, path: ""}
  explainedByHistory: unless-mended
  message: '{size(vm.images)} images are called "{self}"'
  help: name one of {vm.images.map(image, image.metadata.name)}
  reason: A display name must match one image, over the namespace and the cluster together.
  remedy: use the image's object name, which starts with `vmi-`
  examples:
    given:
      cluster: &twins
      - *ubuntu
      - <<: *ubuntu
        kind: ClusterVirtualMachineImage
        metadata: {name: vmi-9f8e7d6c5b4a39281}
    fail: {spec: {imageName: ubuntu-24.04}}
    pass: {spec: {imageName: vmi-0a1b2c3d4e5f60718}}

- id: boot-cdrom-image-unresolved
  summary: A new VM takes its image from a CD-ROM whose image is missing or ambiguous.
  operations: [create]
  at: spec.hardware.cdrom[drive].image.name
  when: "!has(spec.imageName) && self != '' && self == vm.imageName && size(vm.images) != 1"
  denial: {type: Invalid, path: ""}
  explainedByHistory: unless-mended
  message: >-
    the VM has no imageName and takes "{self}" from this CD-ROM, but
    {size(vm.images) == 0 ? 'no image has' : 'several images have'} that name
  reason: Without `imageName`, the image of the first connected CD-ROM, or else of the first, is the VM's own.
  remedy: use the object name of an image that `kubectl get vmi,cvmi` lists
  examples:
    given: {cluster: *twins}
    fail:
      spec:
        imageName: null
        guestID: ubuntu64Guest
        hardware: {cdrom: [{name: cd0, image: {name: ubuntu-24.04}}]}
    pass:
      spec:
        imageName: null
        guestID: ubuntu64Guest
        hardware: {cdrom: [{name: cd0, image: {name: vmi-0a1b2c3d4e5f60718}}]}

- id: image-references-disagree
  summary: The `image` of a new VM is not the one that its `imageName` resolves to.
  operations: [create]
  at: spec.image
  when: >-
    vm.imageName != '' && spec.?imageName.orValue('-') != '' && (
      (vm.imageName.startsWith('vmi-') && self.name != vm.imageName)
      || (size(vm.images) == 1
        && (vm.images[0].kind != self.kind || vm.images[0].metadata.name != self.name)))
  denial: {type: Invalid, path: spec.imageName}
  explainedByHistory: unless-mended
  message: >-
    image is the {self.kind == '' ? 'kindless' : self.kind} "{self.name}", which is not what the name
    "{vm.imageName}" resolves to
  related: [{label: the name, field: spec.imageName, when: has(spec.imageName)}]
  reason: The Supervisor resolves `imageName`, or a CD-ROM's image, and wants the same kind and name in `image`.
  remedy: remove `image`; the Supervisor fills it in
  examples:
    fail:
    - cluster: [*ubuntu]
      spec: {image: {kind: ClusterVirtualMachineImage, name: vmi-0a1b2c3d4e5f60718}}
    - spec:
        imageName: vmi-9f8e7d6c5b4a39281
        image: {kind: VirtualMachineImage, name: vmi-0a1b2c3d4e5f60718}
    pass:
      cluster: [*ubuntu]
      spec: {image: {kind: VirtualMachineImage, name: vmi-0a1b2c3d4e5f60718}}

- id: storage-policy-unreadable
  summary: The Supervisor cannot find out whether a new VM's storage class encrypts.
  operations: [create]
  features: [BringYourOwnEncryptionKey]
  at: spec.storageClass
  when: >-
    self != '' && cluster.lookup('StorageClass', self) != null
    && !spec.?crypto.?encryptionClassName.hasValue() && vm.encrypts(self) == null
  denial: {type: Invalid, path: ""}
  explainedByHistory: unless-mended
  message: the storagePolicyID of the storage class "{self}" leads to no StoragePolicy
  reason: The Supervisor reads the storage policy to decide whether the VM gets the default encryption class.
  remedy: >-
    choose another storage class; if the policy is only missing from the inventory, set
    `cluster.encryptedStorageClasses` in the config
  examples:
    given:
      cluster:
      - apiVersion: storage.k8s.io/v1
        kind: StorageClass
        metadata: {name: gold}
        parameters: {storagePolicyID: gold-policy}
    fail: {}
    pass: {config: {cluster: {encryptedStorageClasses: []}}}

- id: default-encryption-class-ambiguous
  summary: An encrypted VM names no encryption class, and its namespace has several defaults.
  operations: [create]
  features: [BringYourOwnEncryptionKey]
  at: spec.storageClass
  when: >-
    size(cluster.defaultEncryptionClasses()) > 1 && self != ''
    && !spec.?crypto.?encryptionClassName.hasValue() && vm.encrypts(self) == true
  denial: {type: Invalid, path: ""}
  explainedByHistory: unless-mended
  message: >-
    the storage class "{self}" encrypts, and the namespace has several default encryption classes:
    {cluster.defaultEncryptionClasses()}
  reason: The Supervisor fills in the default encryption class only if there is exactly one.
  remedy: set `spec.crypto.encryptionClassName`, or label only one EncryptionClass as the default
  examples:
    given:
      config: {cluster: {encryptedStorageClasses: [gold]}}
      cluster:
      - &default-key
        apiVersion: encryption.vmware.com/v1alpha1
        kind: EncryptionClass
        metadata: {name: key-a, namespace: team-a, labels: {encryption.vmware.com/default: "true"}}
      - <<: *default-key
        metadata: {name: key-b, namespace: team-a, labels: {encryption.vmware.com/default: "true"}}
    fail: {}
    pass: {spec: {crypto: {encryptionClassName: key-a}}}

- id: class-instance-unresolved
  summary: The class instance of a VM has no name, or cannot supply the missing `className`.
  features: [ImmutableClasses]
  at: spec.class
  let:
    found: "self.name == '' || has(spec.className) ? null : cluster.get('VirtualMachineClassInstance', self.name)"
  when: >-
    self.name == '' || (!has(spec.className)
      && (found == null || !('vmoperator.vmware.com/active' in found.metadata.?labels.orValue({}))))
  field: .name
  denial: {type: Invalid, path: ""}
  explainedByHistory: unless-mended
  message: >-
    {self.name == '' ? 'class names no instance' : 'the class instance "' + self.name + '" '
    + (found == null ? 'does not exist' : 'is not active')}
  reason: The Supervisor derives `className` from the instance, which must be the active one of its class.
  remedy: set `className` and remove `class`; the Supervisor picks the active instance
  examples:
    given:
      config: {features: {ImmutableClasses: true}}
      cluster:
      - apiVersion: vmoperator.vmware.com/v1alpha6
        kind: VirtualMachineClassInstance
        metadata: {name: small-1, namespace: team-a}
    fail:
    - spec:
        className: null
        class: {apiVersion: vmoperator.vmware.com/v1alpha6, kind: VirtualMachineClassInstance, name: small-1}
    - spec: {class: {apiVersion: vmoperator.vmware.com/v1alpha6, kind: VirtualMachineClassInstance, name: ""}}
    pass: {}

- id: restart-while-not-running
  summary: A VM that is not powered on is asked to restart.
  operations: [update]
  at: spec.nextRestartTime
  when: self.lowerAscii() == 'now' && oldSpec.?powerState.orValue('') != 'PoweredOn'
  denial: Invalid
  message: the VM cannot restart, because it is {oldSpec.?powerState.orValue('not powered on')}
  reason: A restart applies only to a VM that was powered on before the change.
  remedy: remove `nextRestartTime`; to start the VM, set `powerState`
  examples:
    given: {spec: {nextRestartTime: now}}
    fail: {old: {spec: {powerState: PoweredOff}}, spec: {powerState: PoweredOn}}
    pass: {old: {}}

- id: restart-time-not-now
  summary: "`nextRestartTime` is changed to something other than `now`."
  operations: [update]
  at: spec.nextRestartTime
  when: self.lowerAscii() != 'now' && self != oldSpec.?nextRestartTime.orValue('')
  denial: Invalid
  message: nextRestartTime can only be changed to "now", not to "{self}"
  reason: A restart cannot be scheduled. The Supervisor replaces `now` with the time of the request.
  remedy: remove the field, or write `now` to restart the VM at once
  examples:
    given: {old: {}}
    fail: {spec: {nextRestartTime: "2030-01-01T03:00:00Z"}}
    pass: {spec: {nextRestartTime: Now}}

- id: network-settings-gone
  summary: A VM with interfaces is changed while its namespace has no network provider.
  operations: [update]
  features: [PerNamespaceNetworkProvider, MutableNetworks]
  at: spec.network.interfaces
  when: size(vm.providers) == 0
  denial: {type: Invalid, path: ""}
  message: *no-provider
  reason: The Supervisor completes the network references on every update, and needs the provider for that.
  remedy: *ask-for-provider
  examples:
    given:
      <<: *without-settings
      old: {spec: {network: {disabled: true}}}
      spec: {network: {interfaces: [{name: eth0}]}}
    fail: {}
    pass: {cluster: [{<<: *settings, provider: vpc}]}
