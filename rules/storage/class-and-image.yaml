version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
  operations: [create]
  features: [VMSharedDisks]
  behaviours: [ControllerConflictChecks]
  denial: Invalid
  explainedByHistory: unless-mended
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec:
    className: small
    imageName: ubuntu-24.04
    storageClass: gold
rules:
- id: class-unreadable
  summary: The server cannot read the hardware of a VM's class.
  at: spec.className
  when: vm.classFault() != ''
  message: 'the server cannot read the class "{self}": {vm.classFault()}'
  reason: A create compares the class's controllers with those of the image and the manifest.
  remedy: use another class, or have this one corrected
  dependsOn: [inventory]
  examples:
    fail:
      cluster:
      - apiVersion: vmoperator.vmware.com/v1alpha5
        kind: VirtualMachineClass
        metadata: {name: small, namespace: team-a}
        spec: {configSpec: {deviceChange: [{operation: add}]}}
    pass:
      cluster:
      - &class-with-sas
        apiVersion: vmoperator.vmware.com/v1alpha5
        kind: VirtualMachineClass
        metadata: {name: small, namespace: team-a}
        spec:
          configSpec:
            deviceChange:
            - _typeName: VirtualDeviceConfigSpec
              operation: add
              device: {_typeName: VirtualLsiLogicSASController, busNumber: 0, sharedBus: noSharing}

- id: image-unreadable
  summary: The server cannot read the hardware of a VM's OVF image.
  at: spec.image
  when: vm.imageFault() != ''
  message: 'the server cannot read the hardware of the image "{self.name}": {vm.imageFault()}'
  reason: A create compares the image's controllers with those of the class and the manifest.
  remedy: wait until the content library has synced the image, or use another one
  examples:
    fail:
      cluster:
      - apiVersion: vmoperator.vmware.com/v1alpha5
        kind: VirtualMachineImage
        metadata: {name: vmi-0a1b, namespace: team-a}
        status: {name: ubuntu-24.04, type: OVF}
    pass:
      cluster:
      - &image
        apiVersion: vmoperator.vmware.com/v1alpha5
        kind: VirtualMachineImage
        metadata: {name: vmi-0a1b, namespace: team-a}
        status: {name: ubuntu-24.04, type: OVF, providerItemID: item-1, providerContentVersion: v1}
      - &cache
        apiVersion: vmoperator.vmware.com/v1alpha5
        kind: VirtualMachineImageCache
        metadata: {name: vmi-4e702d8dacb758a70, namespace: vmware-system-vmop}
        status:
          conditions: [{type: VirtualMachineImageCacheHardwareReady, status: "True"}]
          ovf: {configMapName: ubuntu-ovf, providerVersion: v1}
      - &ovf-with-lsi-logic
        apiVersion: v1
        kind: ConfigMap
        metadata: {name: ubuntu-ovf, namespace: vmware-system-vmop}
        data:
          value: |
            virtualSystem:
              virtualHardwareSection:
              - item:
                - {instanceID: "1", resourceType: 6, resourceSubType: lsilogic, address: "0"}
                - {instanceID: "2", resourceType: 17, parent: "1"}

- id: image-reference-unusable
  summary: A VM's image reference is one that the server cannot follow.
  at: spec.image
  when: >-
    !(self.kind in ['VirtualMachineImage', 'ClusterVirtualMachineImage', ''])
    || 'image' in written.spec && !canBeLookedUp(self.name)
  onKey: true
  message: no image can be looked up by the kind "{self.kind}" and the name "{self.name}"
  reason: A create reads the image, to compare its controllers with those of the manifest.
  remedy: give the name of a VirtualMachineImage or a ClusterVirtualMachineImage, with that kind
  examples:
    given: {spec: {imageName: null}}
    fail: {spec: {image: {kind: Template, name: vmi-0a1b}}}
    pass: {spec: {image: {kind: VirtualMachineImage, name: vmi-0a1b}}}

- id: class-conflicts-with-image
  summary: A VM's class and image have different controllers on the same bus.
  at: spec.className
  each:
    clash: vm.providedControllers().clashes
  message: >-
    the class "{self}" has {clash.name} with {clash.ofClass}, but the image has it with
    {clash.ofImage}
  related:
  - {label: the image, field: spec.image}
  denial: &hardware {type: Invalid, path: spec.hardware}
  reason: The two become one controller, so they must agree in type and sharing mode.
  remedy: use a class or an image that does not conflict with the other
  dependsOn: [inventory]
  examples:
    fail: {cluster: [*class-with-sas, *image, *cache, *ovf-with-lsi-logic]}
    pass: {cluster: [*image, *cache, *ovf-with-lsi-logic]}

- id: controller-conflicts-with-class
  summary: A declared controller differs from the one that the class has on that bus.
  at: &declared
  - spec.hardware.scsiControllers[controller]
  - spec.hardware.nvmeControllers[controller]
  let:
    bus: &bus "(has(self.type) ? 'SCSI ' : 'NVME ') + string(self.busNumber)"
    theirs: vm.providedControllers().fromClass[?bus].orValue({})
    differing: &differing "['type', 'sharingMode'].filter(f, f in theirs && theirs[f] != self[f])"
  when: >-
    has(spec.className) && cluster.get('VirtualMachineClass', spec.className) != null
    && size(differing) > 0
  field: .[differing[0]]
  message: >-
    {bus} has {differing[0]} {self[differing[0]]}, but in the class "{spec.className}" that is
    {theirs[differing[0]]}
  denial: *hardware
  reason: >-
    The two become one controller. They are compared after the defaults, ParaVirtual and None, and a
    class's controller without sharedBus matches nothing.
  remedy: give the controller the settings of the class, leave it out, or use another bus
  examples:
    given: {cluster: [*class-with-sas]}
    fail: {spec: {hardware: {scsiControllers: [{busNumber: 0}]}}}
    pass: {spec: {hardware: {scsiControllers: [{busNumber: 0, type: LsiLogicSAS}]}}}

- id: controller-conflicts-with-image
  summary: A declared controller differs from the one that carries the image's disks.
  at: *declared
  let:
    bus: *bus
    theirs: vm.providedControllers().fromImage[?bus].orValue({})
    differing: *differing
  when: size(differing) > 0
  field: .[differing[0]]
  message: >-
    {bus} has {differing[0]} {self[differing[0]]}, but in the image that is {theirs[differing[0]]}
  denial: *hardware
  reason: The two become one controller. They are compared after the defaults, ParaVirtual and None.
  remedy: give the controller the settings of the image, leave it out, or use another bus
  dependsOn: [inventory]
  examples:
    given: {cluster: [*image, *cache, *ovf-with-lsi-logic]}
    fail: {spec: {hardware: {scsiControllers: [{busNumber: 0}]}}}
    pass: {spec: {hardware: {scsiControllers: [{busNumber: 0, type: LsiLogic}]}}}
