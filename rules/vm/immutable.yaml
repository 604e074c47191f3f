version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
  operations: [update]
sample:
  apiVersion: vmoperator.vmware.com/v1alpha6
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: storage-class-changed
  summary: The storage class of an existing VM changes.
  changed: spec.storageClass
  when: spec.?storageClass.orValue('') != oldSpec.?storageClass.orValue('')
  field: spec.storageClass
  denial: Invalid
  message: >-
    storageClass cannot change from "{oldSpec.?storageClass.orValue('')}" to
    "{spec.?storageClass.orValue('')}"
  reason: The storage class decides where the VM's own files live, and the Supervisor does not move them.
  remedy: &restore >-
    restore the old value, or
    put `# vmgate: recreate` above the document if the VM is not in the cluster yet, or will be
    deleted and created anew
  examples:
    given: {old: {}}
    fail:
    - spec: {storageClass: silver}
    - spec: {storageClass: null}
    pass: {spec: {powerState: PoweredOff}}

- id: uuid-changed
  summary: The BIOS UUID or instance UUID of an existing VM changes.
  changed: [spec.biosUUID, spec.instanceUUID]
  behaviours: [UUIDsFixed]
  each: {name: "['biosUUID', 'instanceUUID']"}
  when: name in oldSpec && spec[?name].orValue('') != oldSpec[name]
  let:
    wasWritten: previous != null && previous.?spec[?name].hasValue()
  field: spec[name]
  denial: Invalid
  message: >-
    {name} cannot {name in spec ? 'change' : 'be removed'}:
    {wasWritten ? 'it is "' + oldSpec[name] + '"' : 'the Supervisor chose one when it created the VM'}
  reason: The guest and vCenter know the VM by these UUIDs.
  remedy: >-
    restore the old value or leave out a field that the manifest never had, or
    put `# vmgate: recreate` above the document if the VM is not in the cluster yet, or will be
    deleted and created anew
  examples:
    given: {spec: {biosUUID: 5c1f0a52-7d1e-4c0b-9a53-0e6f3b8d2a11}}
    fail:
    - old: {}
    - old: {spec: {biosUUID: 0d9b6c1e-2f43-4a8d-8b07-6a5e4c3d2b10}}
    pass: {old: {spec: {biosUUID: 5c1f0a52-7d1e-4c0b-9a53-0e6f3b8d2a11}}}

- id: resource-policy-changed
  summary: The resource policy of an existing VM changes.
  changed: spec.reserved
  let:
    before: oldSpec.?reserved.?resourcePolicyName.orValue('')
    after: spec.?reserved.?resourcePolicyName.orValue('')
  when: before != after
  field: spec.reserved.resourcePolicyName
  denial: Invalid
  message: resourcePolicyName cannot change from "{before}" to "{after}"
  reason: The policy decides the resource pool and folder in which the VM was created.
  remedy: *restore
  examples:
    given: {spec: {reserved: {resourcePolicyName: databases}}}
    fail: {old: {}}
    pass: {old: {spec: {reserved: {resourcePolicyName: databases}}}}

- id: affinity-changed
  summary: The affinity of an existing VM changes.
  changed: spec.affinity
  behaviours: [AffinityChecks]
  when: spec.?affinity.orValue(null) != oldSpec.?affinity.orValue(null)
  field: spec.affinity
  onKey: true
  denial: Forbidden
  message: >-
    affinity cannot be {!has(oldSpec.affinity) ? 'added' : has(spec.affinity) ? 'changed' : 'removed'}
    once the VM exists
  reason: Affinity is used when the VM is placed, and a VM is placed once.
  remedy: *restore
  examples:
    given: &spread
      spec:
        groupName: databases
        affinity:
          vmAntiAffinity:
            preferredDuringSchedulingPreferredDuringExecution:
            - {topologyKey: topology.kubernetes.io/zone, labelSelector: {matchLabels: {app: db}}}
    fail: {old: {}}
    pass: {old: *spread}

- id: guest-id-changed-while-running
  summary: The guest ID of a running VM changes.
  changed: spec.guestID
  behaviours: [GuestIDFixedWhileRunning]
  when: spec.?guestID.orValue('') != oldSpec.?guestID.orValue('') && vm.running
  field: spec.guestID
  denial: Forbidden
  message: >-
    guestID cannot change from "{oldSpec.?guestID.orValue('')}" to "{spec.?guestID.orValue('')}"
    while the VM is powered on
  reason: vSphere changes the guest type only of a VM that is off.
  remedy: &power-off >-
    set `powerState: PoweredOff` in the same change and power on in the next; or restore the old value; or
    put `# vmgate: recreate` above the document if the VM is not in the cluster yet, or will be
    deleted and created anew
  examples:
    given: {old: {}, spec: {guestID: ubuntu64Guest}}
    fail: {}
    pass: {spec: {powerState: PoweredOff}}

- id: boot-options-changed-while-running
  summary: The boot options of a running VM change.
  changed: spec.bootOptions
  behaviours: [BootOptionsFixedWhileRunning]
  when: spec.?bootOptions.orValue(null) != oldSpec.?bootOptions.orValue(null) && vm.running
  field: spec.bootOptions
  onKey: true
  denial: Forbidden
  message: >-
    bootOptions cannot change while the VM is powered on{spec.?bootOptions.?bootOrder.orValue(null) == []
    ? '; an empty bootOrder is a change too, as the create drops it' : ''}
  reason: The firmware reads these options when the VM starts, and the Supervisor freezes all of them until it stops.
  remedy: *power-off
  examples:
    given: {old: {}, spec: {bootOptions: {firmware: efi}}}
    fail:
    - {}
    - {old: {spec: {bootOptions: {firmware: efi}}}, spec: {bootOptions: {bootOrder: []}}}
    pass: {spec: {powerState: PoweredOff}}

- id: bootstrap-changed-while-running
  summary: The bootstrap settings of a running VM change, which needs release 9.1.
  changed: spec.bootstrap
  behaviours: [BootstrapFixedWhileRunning]
  when: spec.?bootstrap.orValue(null) != oldSpec.?bootstrap.orValue(null) && vm.running && user != 'operator'
  field: spec.bootstrap
  onKey: true
  denial: Forbidden
  message: on {release}, bootstrap cannot change while the VM is powered on
  reason: Before 9.1 the Supervisor freezes the guest's customization while the VM runs.
  remedy: *power-off
  dependsOn: [base, inventory]
  examples:
    given:
      apiVersion: vmoperator.vmware.com/v1alpha3
      old: {apiVersion: vmoperator.vmware.com/v1alpha3}
      spec: {bootstrap: {linuxPrep: {timeZone: Europe/Sofia}}}
    fail: {config: {target: "9.0"}}
    pass: {config: {target: "9.1"}}
