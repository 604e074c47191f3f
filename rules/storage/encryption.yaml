version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
  behaviours: [EncryptionChecks]
  features: [BringYourOwnEncryptionKey]
  at: spec.crypto.encryptionClassName
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec:
    className: small
    imageName: ubuntu-24.04
    storageClass: gold
    crypto: {encryptionClassName: team-key}
rules:
- id: crypto-unavailable
  summary: A VM has encryption settings where that feature is off.
  features: ["!BringYourOwnEncryptionKey"]
  at: spec.crypto
  onKey: true
  message: crypto needs the feature BringYourOwnEncryptionKey
  denial: Invalid
  reason: Without that feature, an encrypted storage class always uses vCenter's default key.
  remedy: remove spec.crypto
  dependsOn: [inventory]
  examples:
    fail: {config: {features: {BringYourOwnEncryptionKey: false}}}
    pass: {}

- id: encryption-class-on-plain-storage
  summary: A VM names an encryption class, but its storage class does not encrypt.
  when: has(spec.storageClass) && vm.encrypts(spec.storageClass) == false
  message: >-
    the VM names the encryption class "{self}", but its storage class "{spec.storageClass}" does
    not encrypt
  related:
  - {label: the storage class, field: spec.storageClass}
  denial: Invalid
  reason: The encryption class only picks the key. The storage policy is what encrypts.
  remedy: use a storage class that encrypts, or remove encryptionClassName
  examples:
    fail: {config: {cluster: {encryptedStorageClasses: []}}}
    pass: {config: {cluster: {encryptedStorageClasses: [gold]}}}

- id: encryption-class-without-storage
  summary: A VM names an encryption class, but no storage class.
  when: "!has(spec.storageClass)"
  message: the VM names the encryption class "{self}", but no storage class
  denial: InternalError
  reason: The server looks the storage class up to see whether it encrypts, and fails on an empty name.
  remedy: name a storage class that encrypts, or remove encryptionClassName
  examples:
    fail: {spec: {storageClass: null}}
    pass: {}

- id: encryption-class-unverifiable
  summary: A VM names an encryption class, and the server cannot tell whether its storage encrypts.
  when: has(spec.storageClass) && vm.encrypts(spec.storageClass) == null
  message: >-
    the server cannot tell whether the storage class "{spec.storageClass}" encrypts, because no
    StoragePolicy matches its storagePolicyID
  denial: InternalError
  explainedByHistory: unless-mended
  reason: The server reads that from a StoragePolicy object in the operator's namespace.
  remedy: use another storage class, or ask the administrator why its StoragePolicy is missing
  examples:
    fail:
      cluster:
      - apiVersion: storage.k8s.io/v1
        kind: StorageClass
        metadata: {name: gold}
        parameters: {storagePolicyID: gold-policy}
    pass: {config: {cluster: {encryptedStorageClasses: [gold]}}}
