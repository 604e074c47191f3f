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
- id: annotation-privileged
  summary: A tenant sets, changes or removes an annotation that belongs to the platform.
  exempt: privileged
  changed: metadata.annotations
  each: &changed {name: "changedKeys(annotations, oldAnnotations)"}
  when: >-
    (name in ['vmoperator.vmware.com/cloud-init-instance-id', 'virtualmachine.vmoperator.vmware.com/first-boot-done']
      || (name in ['vmoperator.vmware.com/restored-vm', 'vmoperator.vmware.com/failed-over-vm',
        'vmoperator.vmware.com/imported-vm'] && behaviours.RestoreAnnotationsGuarded)
      || (name in ['mgmt.proxy.vmware.com/allowlist', 'mgmt.proxy.vmware.com/watermark']
        && behaviours.ProxyAnnotationsGuarded)
      || (name in ['vmoperator.vmware.com.protected/skip-delete-platform-resource',
        'vmoperator.vmware.com.protected/apply-power-state-time']
        && behaviours.ProtectedAnnotationsGuarded))
    && annotations[?name].orValue('') != oldAnnotations[?name].orValue('')
  field: metadata.annotations[name]
  onKey: true
  denial: &denial
    type: Forbidden
    path: "metadata.annotations{behaviours.DottedAnnotationPaths ? '.' + name : '[' + name + ']'}"
  explainedByHistory: always
  message: &not-yours >-
    only a privileged user may {!(name in oldAnnotations) ? 'set' : name in annotations ? 'change' : 'remove'}
    the annotation {name}
  reason: The operator and the backup tools record a VM's history in these annotations, and act on them.
  remedy: &leave-alone >-
    leave it out of a new VM; on an existing one restore the old value, or
    put `# vmgate: recreate` above the document if the VM is not in the cluster yet, or will be
    deleted and created anew
  dependsOn: []
  examples:
    given: {metadata: {annotations: {virtualmachine.vmoperator.vmware.com/first-boot-done: "true"}}}
    fail:
    - {}
    - apiVersion: vmoperator.vmware.com/v1alpha2
      config: {target: 8.0.3, privileged: true, features: {AutoVADPBackupRestore: false}}
    - &protected
      apiVersion: vmoperator.vmware.com/v1alpha3
      config: {target: "9.0"}
      metadata:
        annotations:
          virtualmachine.vmoperator.vmware.com/first-boot-done: null
          vmoperator.vmware.com.protected/skip-delete-platform-resource: "true"
    pass:
    - config: {privileged: true}
    - metadata: {annotations: {virtualmachine.vmoperator.vmware.com/first-boot-done: ""}}
      spec: {powerState: PoweredOff}
    - {<<: *protected, config: {target: 9.0.0}}
    - apiVersion: vmoperator.vmware.com/v1alpha2
      config: {target: 8.0.3, privileged: true}
      spec: {imageName: vmi-0a1b2c3d4e5f60718}

- id: created-at-annotation-changed
  summary: A tenant's apply changes an annotation that records how the VM was created.
  operations: [update]
  exempt: privileged
  changed: metadata.annotations
  each:
    name: "['vmoperator.vmware.com/created-at-build-version', 'vmoperator.vmware.com/created-at-schema-version']"
  when: annotations[?name].orValue('') != oldAnnotations[?name].orValue('')
  field: metadata.annotations[name]
  onKey: true
  denial: *denial
  message: >-
    the Supervisor sets the annotation {name} when it creates the VM, and this apply
    {name in annotations ? 'changes' : 'removes'} it
  reason: >-
    The Supervisor overwrites these annotations on a create. An exported manifest that has them is
    admitted once, and refused from then on.
  remedy: >-
    leave it out of the manifest; if an earlier apply had it, write the value that the cluster holds, or
    put `# vmgate: recreate` above the document if the VM is not in the cluster yet, or will be
    deleted and created anew
  dependsOn: []
  examples:
    fail: {metadata: {annotations: {vmoperator.vmware.com/created-at-schema-version: v1alpha2}}}
    pass: {old: {}, metadata: {annotations: {example.com/owner: team-a}}}

- id: cluster-module-without-policy
  summary: A VM names a cluster module but no resource policy.
  behaviours: [ClusterModuleChecks]
  at: &module metadata.annotations['vsphere-cluster-module-group']
  when: self != '' && !spec.?reserved.?resourcePolicyName.hasValue()
  denial: &module-denial {type: Forbidden, path: "metadata.annotations[vsphere-cluster-module-group]"}
  message: the cluster module "{self}" needs spec.reserved.resourcePolicyName
  reason: Cluster modules are defined by a VirtualMachineSetResourcePolicy.
  remedy: name the resource policy that defines the module, or remove the annotation
  examples:
    given: {metadata: {annotations: {vsphere-cluster-module-group: workers}}}
    fail: {}
    pass: &with-policy {spec: {reserved: {resourcePolicyName: databases}}}

- id: cluster-module-changed
  summary: A tenant changes the cluster module of an existing VM.
  operations: [update]
  exempt: privileged
  behaviours: [ClusterModuleChecks]
  changed: metadata.annotations
  let:
    before: oldAnnotations[?'vsphere-cluster-module-group'].orValue('')
    after: annotations[?'vsphere-cluster-module-group'].orValue('')
  when: before != after
  field: *module
  denial: *module-denial
  message: only a privileged user may change the cluster module from "{before}" to "{after}"
  reason: The module keeps its members on different hosts, and a VM joins it when it is created.
  remedy: >-
    restore the old value, or
    put `# vmgate: recreate` above the document if the VM is not in the cluster yet, or will be
    deleted and created anew
  examples:
    given:
      <<: *with-policy
      old: *with-policy
      metadata: {annotations: {vsphere-cluster-module-group: workers}}
    fail: {}
    pass: {config: {privileged: true}}

- id: power-time-malformed
  summary: The annotation that delays a change of power state is not a time.
  behaviours: [PowerTimeChecked]
  at: metadata.annotations['vmoperator.vmware.com.protected/apply-power-state-time']
  when: "!isRFC3339(self)"
  denial: {type: Invalid, path: "metadata.annotations[{key}]"}
  message: '"{self}" is not an RFC 3339 time'
  reason: A VM group uses this annotation to power its members on in order.
  remedy: remove the annotation, or write a time such as 2030-01-01T03:00:00Z
  examples:
    fail: {metadata: {annotations: {vmoperator.vmware.com.protected/apply-power-state-time: tomorrow}}}
    pass:
      metadata:
        annotations: {vmoperator.vmware.com.protected/apply-power-state-time: "2030-01-01T03:00:00.5+02:00"}

- id: check-annotation-privileged
  summary: A tenant touches an annotation that holds back a VM's power-on or deletion.
  exempt: privileged
  behaviours: [CheckAnnotationsGuarded]
  changed: metadata.annotations
  each: *changed
  when: >-
    name.startsWith('delete.check.vmoperator.vmware.com/')
    || (!creating && name.startsWith('poweron.check.vmoperator.vmware.com/'))
  field: metadata.annotations[name]
  onKey: true
  denial: {type: Forbidden, path: "metadata.annotations.{name}"}
  explainedByHistory: always
  message: *not-yours
  reason: >-
    Other controllers hold a VM with these annotations, and lift them when they are done. A tenant may
    only put a power-on check on a new VM.
  remedy: *leave-alone
  dependsOn: []
  examples:
    fail:
    - metadata: {annotations: {delete.check.vmoperator.vmware.com/backup: pending}}
    - {old: {}, metadata: {annotations: {poweron.check.vmoperator.vmware.com/scan: ""}}}
    pass: {metadata: {annotations: {poweron.check.vmoperator.vmware.com/scan: pending}}}

- id: paused-label-privileged
  summary: A tenant sets, changes or removes the label that marks a VM as paused.
  exempt: privileged
  behaviours: [PausedLabelGuarded]
  changed: metadata.labels
  when: labels[?'vmoperator.vmware.com/paused'].orValue('') != oldLabels[?'vmoperator.vmware.com/paused'].orValue('')
  field: metadata.labels['vmoperator.vmware.com/paused']
  onKey: true
  denial: {type: Forbidden, path: metadata.labels.vmoperator.vmware.com/paused}
  explainedByHistory: always
  message: only a privileged user may set, change or remove the label vmoperator.vmware.com/paused
  reason: The operator sets this label to show who paused a VM.
  remedy: >-
    to pause a VM, use the annotation of the same name. On an existing VM restore the old label, or
    put `# vmgate: recreate` above the document if the VM is not in the cluster yet, or will be
    deleted and created anew
  dependsOn: []
  examples:
    fail: {metadata: {labels: {vmoperator.vmware.com/paused: devops}}}
    pass: {metadata: {annotations: {vmoperator.vmware.com/paused: "true"}}}

- id: skip-validation-privileged
  summary: A tenant's object has the annotation that skips validation, which release 9.0.1 refuses.
  kinds:
  - PersistentVolumeClaim
  - VirtualMachine
  - VirtualMachineClass
  - VirtualMachineGroup
  - VirtualMachinePublishRequest
  - VirtualMachineReplicaSet
  - VirtualMachineService
  - VirtualMachineSetResourcePolicy
  - VirtualMachineSnapshot
  - VirtualMachineWebConsoleRequest
  - WebConsoleRequest.vmoperator.vmware.com
  exempt: privileged
  behaviours: [SkipValidation, "!SkipValidationForTenants"]
  at: metadata.annotations['vmoperator.vmware.com.protected/skip-validation']
  onKey: true
  denial: {type: Forbidden, path: ""}
  explainedByHistory: unless-mended
  message: on {release}, only a privileged user may apply an object that has this annotation
  fix: {safe: false, edits: [{remove: true}]}
  reason: The annotation turns the validating webhook off, so the webhook refuses it from a tenant.
  remedy: remove the annotation
  dependsOn: [inventory]
  examples:
    given:
      apiVersion: vmoperator.vmware.com/v1alpha3
      metadata: {annotations: {vmoperator.vmware.com.protected/skip-validation: ""}}
    fail: {config: {target: "9.0"}}
    pass:
    - config: {target: "9.0", privileged: true}
    - config: {target: 9.0.0}
    - config: {target: 9.1.0}
