version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
sample:
  apiVersion: vmoperator.vmware.com/v1alpha6
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: image-missing
  summary: A tenant's new VM names no image.
  operations: [create]
  exempt: privileged
  features: [VMImportNewNet|VMIncrementalRestore]
  when: &imageless "!has(spec.image) && !has(spec.imageName)"
  field: spec.imageName
  denial: {type: Forbidden, path: spec.image}
  explainedByHistory: unless-mended
  message: the VM names no image
  reason: Only a privileged user, who imports or restores a VM, may create one without an image.
  remedy: &name-an-image set `imageName` to an image that `kubectl get vmi,cvmi` lists
  examples:
    fail: {spec: {imageName: null}}
    pass:
    - {}
    - {spec: {imageName: null}, config: {privileged: true}}

- id: image-required
  summary: A new VM names no image, on a Supervisor that neither imports nor restores VMs.
  operations: [create]
  features: ["!VMImportNewNet", "!VMIncrementalRestore"]
  when: *imageless
  field: spec.imageName
  denial: {type: Required, path: "spec.{behaviours.ImageReference ? 'image' : 'imageName'}"}
  message: the VM names no image
  reason: Every VM is deployed from an image here, whoever creates it.
  remedy: *name-an-image
  dependsOn: [inventory]
  examples:
    given: {config: {privileged: true, features: {VMImportNewNet: false, VMIncrementalRestore: false}}}
    fail: {spec: {imageName: null}}
    pass: {}

- id: image-kind-missing
  summary: The `image` of a new VM has no kind.
  operations: [create]
  at: spec.image.kind
  when: self == ''
  denial: Required
  message: the image "{spec.image.name}" has no kind
  reason: The kind says whether the image belongs to the namespace or to the cluster.
  remedy: &name-a-kind set `kind` to VirtualMachineImage or ClusterVirtualMachineImage
  examples:
    given: &by-reference {spec: {imageName: null, image: {name: vmi-0a1b2c3d4e5f60718}}}
    fail: {}
    pass: {spec: {image: {kind: VirtualMachineImage}}}

- id: image-kind-invalid
  summary: The `image` of a new VM has a kind that is no image.
  operations: [create]
  at: spec.image.kind
  when: "!(self in ['VirtualMachineImage', 'ClusterVirtualMachineImage', ''])"
  denial: Invalid
  message: '"{self}" is not a kind of image'
  reason: A VM is deployed from an image of its namespace or of the cluster.
  remedy: *name-a-kind
  examples:
    given: *by-reference
    fail: {spec: {image: {kind: Image}}}
    pass: {spec: {image: {kind: ClusterVirtualMachineImage}}}

- id: image-name-changed
  summary: The `imageName` of an existing VM changes.
  operations: [update]
  changed: spec.imageName
  when: >-
    spec.?imageName.orValue('') != oldSpec.?imageName.orValue('')
    && !(features.VMIncrementalRestore && !has(spec.image) && !has(spec.imageName)
      && 'vmoperator.vmware.com/failed-over-vm' in annotations)
  field: spec.imageName
  denial: Invalid
  message: >-
    imageName cannot change from "{oldSpec.?imageName.orValue('')}" to "{spec.?imageName.orValue('')}"
  help: >-
    {behaviours.ImageNameOverwritten && has(spec.imageName) && !spec.imageName.startsWith('vmi-')
    ? "this release replaces a display name with the image's ID when it creates the VM, so write
    the ID that `kubectl get vmi,cvmi` shows" : ''}
  reason: The disks were made from the image. Even another name for the same image is refused.
  remedy: &restore >-
    restore the old value, or
    put `# vmgate: recreate` above the document if the VM is not in the cluster yet, or will be
    deleted and created anew
  examples:
    given: {old: {}}
    fail: {spec: {imageName: ubuntu-26.04}}
    pass: {spec: {powerState: PoweredOff}}

- id: image-changed
  summary: The `image` of an existing VM changes.
  operations: [update]
  behaviours: [ImageReference]
  changed: spec.image
  # The names come first: while the old one is unresolved, its kind is only a stand-in.
  when: >-
    has(spec.image) && has(oldSpec.image)
    ? (spec.image.name == oldSpec.image.name ? spec.image.kind != oldSpec.image.kind : true)
    : has(spec.image) != has(oldSpec.image)
      && !(features.VMIncrementalRestore && !has(spec.image) && !has(spec.imageName)
        && 'vmoperator.vmware.com/failed-over-vm' in annotations)
  field: spec.image
  denial: Invalid
  message: >-
    {has(spec.image) ? 'image cannot change to the ' + spec.image.kind + ' "' + spec.image.name + '"'
    : 'this apply removes spec.image, which cannot change'}
  reason: The disks were made from the image, so the reference is fixed when the VM is created.
  remedy: *restore
  examples:
    given:
      old: &referenced
        spec: {imageName: null, image: {kind: VirtualMachineImage, name: vmi-0a1b2c3d4e5f60718}}
    fail: {spec: {imageName: null, image: {kind: VirtualMachineImage, name: vmi-9f8e7d6c5b4a39281}}}
    pass: *referenced

- id: failed-over-image-removed
  summary: A tenant removes the image from a VM that has failed over.
  operations: [update]
  exempt: privileged
  features: [VMIncrementalRestore]
  at: metadata.annotations['vmoperator.vmware.com/failed-over-vm']
  each: {name: "['image', 'imageName']"}
  when: "!has(spec.image) && !has(spec.imageName) && name in oldSpec"
  field: spec[name]
  denial: Forbidden
  message: only a privileged user may remove {name} from a VM that has failed over
  reason: The image may not exist at the recovery site, but dropping it is the recovery tool's job.
  remedy: *restore
  examples:
    given:
      old: *referenced
      metadata: {annotations: {vmoperator.vmware.com/failed-over-vm: ""}}
      spec: {imageName: null}
    fail: {}
    pass: {config: {privileged: true}}
