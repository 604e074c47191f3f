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
- id: class-name-missing
  summary: A tenant's new VM names no class.
  operations: [create]
  exempt: privileged
  features: [VMImportNewNet]
  when: "!has(spec.className)"
  field: spec.className
  denial: Forbidden
  explainedByHistory: unless-mended
  message: the VM names no class
  reason: The class gives a VM its hardware. Only a privileged user, who imports a VM, may leave it out.
  remedy: &name-a-class set `className` to a class that `kubectl get vmclass` lists
  examples:
    fail: {spec: {className: null}}
    pass:
    - {}
    - {spec: {className: null}, config: {privileged: true}}

- id: class-name-required
  summary: A new VM names no class, on a Supervisor that does not import VMs.
  operations: [create]
  features: ["!VMImportNewNet"]
  when: "!has(spec.className)"
  field: spec.className
  denial: Required
  message: the VM names no class
  reason: Every VM gets its hardware from a class here, whoever creates it.
  remedy: *name-a-class
  dependsOn: [inventory]
  examples:
    given: {config: {privileged: true, features: {VMImportNewNet: false}}}
    fail: {spec: {className: null}}
    pass: {}

- id: class-changed-without-resize
  summary: The class of a VM changes, on a Supervisor that cannot resize VMs.
  operations: [update]
  features: ["!VMResize", "!VMResizeCPUMemory"]
  changed: spec.className
  when: spec.?className.orValue('') != oldSpec.?className.orValue('')
  field: spec.className
  denial: Invalid
  message: >-
    className cannot change from "{oldSpec.?className.orValue('')}" to
    "{spec.?className.orValue('')}": this Supervisor does not resize VMs
  reason: Changing the class needs the feature VMResize or VMResizeCPUMemory.
  remedy: &restore >-
    restore the old value, or
    put `# vmgate: recreate` above the document if the VM is not in the cluster yet, or will be
    deleted and created anew
  dependsOn: [base, inventory]
  examples:
    given: {old: {}, spec: {className: large}}
    fail: {config: {features: {VMResize: false, VMResizeCPUMemory: false}}}
    pass: {config: {features: {VMResize: false}}}

- id: class-name-removed
  summary: An existing VM loses its class.
  operations: [update]
  features: [VMResize|VMResizeCPUMemory]
  changed: spec.className
  when: "!has(spec.className) && has(oldSpec.className) && (user == 'tenant' || !features.VMImportNewNet)"
  field: spec.className
  denial: Required
  message: className was "{oldSpec.className}" and cannot be removed
  reason: A VM can move to another class, but a tenant cannot leave it without one.
  remedy: *name-a-class
  examples:
    given: {old: {}, spec: {className: null}}
    fail: {}
    pass: {config: {privileged: true}}

- id: classless-vm-changed
  summary: A tenant applies a VM that has no class, which release 9.0.0 refuses.
  operations: [update]
  exempt: privileged
  features: [VMResize|VMResizeCPUMemory]
  behaviours: ["!ClasslessVMsEditable"]
  when: "!has(spec.className) && !has(oldSpec.className)"
  field: spec.className
  denial: Required
  message: the VM names no class, so on {release} only a privileged user may apply it
  reason: This release asks for a class on every update, even of a VM that was imported without one.
  remedy: *name-a-class
  dependsOn: [base, inventory]
  examples:
    given:
      apiVersion: vmoperator.vmware.com/v1alpha3
      metadata: {labels: {app: db}}
      spec: {className: null}
      old: {apiVersion: vmoperator.vmware.com/v1alpha3, spec: {className: null}}
    fail: {config: {target: 9.0.0}}
    pass:
    - config: {target: 9.0.0, privileged: true}
    - config: {target: "9.0", privileged: true}

- id: class-instance-invalid
  summary: "`class` is not an active instance of the class that `className` names."
  features: [ImmutableClasses]
  at: spec.class.name
  let:
    found: cluster.get('VirtualMachineClassInstance', self)
    wanted: spec.?className.orValue('')
    isActive: found != null && 'vmoperator.vmware.com/active' in found.metadata.?labels.orValue({})
  when: >-
    self != ''
    && (creating || (wanted != oldSpec.?className.orValue('') && (features.VMResize || features.VMResizeCPUMemory)))
    && (!isActive || !found.metadata.?ownerReferences.orValue([]).exists(
      owner, owner.kind == 'VirtualMachineClass' && owner.name == wanted))
  denial: Invalid
  explainedByHistory: unless-mended
  message: >-
    the class instance "{self}" {found == null ? 'does not exist'
    : isActive ? 'does not belong to the class "' + wanted + '"' : 'is not active'}
  related: [{label: the class, field: spec.className, when: has(spec.className)}]
  reason: >-
    A VM is tied to one revision of its class. The Supervisor fills in `class` once, and keeps it
    when only `className` changes.
  remedy: set `class.name` to the active instance of the class; `kubectl get virtualmachineclassinstances` lists them
  dependsOn: [inventory]
  examples:
    given:
      config: {features: {ImmutableClasses: true}}
      cluster:
      - apiVersion: vmoperator.vmware.com/v1alpha6
        kind: VirtualMachineClassInstance
        metadata:
          name: small-1
          namespace: team-a
          labels: {vmoperator.vmware.com/active: ""}
          ownerReferences: [{kind: VirtualMachineClass, name: small}]
    fail:
    - {old: {}, spec: {className: large}}
    - config: {cluster: {complete: true}}
      spec:
        imageName: null
        image: {kind: VirtualMachineImage, name: vmi-0a1b2c3d4e5f60718}
        class: {apiVersion: vmoperator.vmware.com/v1alpha6, kind: VirtualMachineClassInstance, name: small-9}
    pass: {}
