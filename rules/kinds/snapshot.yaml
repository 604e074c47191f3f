version: 1
defaults:
  kinds: [VirtualMachineSnapshot]
  layer: validation
  behaviours: [SnapshotChecks]
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachineSnapshot
  metadata: {name: web, namespace: team-a}
  spec:
    vmName: db
rules:
- id: snapshot-without-vm
  summary: A snapshot does not name its VM.
  operations: [create]
  when: "!has(spec.vmName)"
  field: spec.vmName
  message: the snapshot does not say which VM it is of
  denial: Required
  reason: The VM's name has no default.
  remedy: set spec.vmName to a VM of this namespace
  examples:
    fail: {spec: {vmName: null, description: before the upgrade}}
    pass: {}

- id: snapshot-label-mismatch
  summary: A snapshot's VM label names another VM than its spec.
  behaviours: [SnapshotLabelRestored]
  at: metadata.labels['snapshot.vmoperator.vmware.com/vm-name']
  when: (has(spec.vmName) || !creating) && self != spec.?vmName.orValue('')
  message: the label names the VM "{self}", but vmName is "{spec.?vmName.orValue('')}"
  related:
  - {label: the VM, field: spec.vmName}
  denial: Invalid
  reason: The operator finds a VM's snapshots by this label.
  remedy: leave the label to the server, which sets it from vmName on a create
  examples:
    fail: &mislabelled {metadata: {labels: {snapshot.vmoperator.vmware.com/vm-name: app}}}
    pass: {metadata: {labels: {snapshot.vmoperator.vmware.com/vm-name: db}}}

- id: snapshot-label-changed
  summary: A change edits a snapshot's VM label.
  behaviours: [SnapshotChecks, "!SnapshotLabelRestored"]
  operations: [update]
  let:
    label: "'snapshot.vmoperator.vmware.com/vm-name'"
  when: labels[?label].orValue('') != oldLabels[?label].orValue('')
  field: metadata.labels[label]
  message: the label {label} cannot change from "{oldLabels[?label].orValue('')}"
  denial: Invalid
  reason: The operator finds a VM's snapshots by this label.
  remedy: >-
    restore the label, or put `# vmgate: recreate` above the document if the snapshot will be taken
    anew
  dependsOn: [base, inventory]
  examples:
    given: {old: {}, config: {target: "9.1"}}
    fail: *mislabelled
    pass: {}

- id: snapshot-of-cluster-node
  summary: A snapshot is of a VM that is a node of a Kubernetes cluster.
  operations: [create]
  at: spec.vmName
  let:
    machine: cluster.get('VirtualMachine', self)
    roles: >-
      ['capv.vmware.com/cluster.role', 'capw.vmware.com/cluster.role']
      .filter(label, carriesLabel(machine, label))
  when: size(roles) > 0
  message: the VM "{self}" is a node of a Kubernetes cluster, and cannot have snapshots
  related:
  - {label: this label marks a node, object: machine, field: "metadata.labels[roles[0]]"}
  denial: Forbidden
  explainedByHistory: unless-mended
  reason: Cluster API replaces nodes; it does not expect one to go back in time.
  remedy: back up the cluster's workloads instead
  examples:
    fail:
      cluster:
      - apiVersion: vmoperator.vmware.com/v1alpha5
        kind: VirtualMachine
        metadata: {name: db, namespace: team-a, labels: {capv.vmware.com/cluster.role: node}}
    pass:
      cluster: &plain
      - apiVersion: vmoperator.vmware.com/v1alpha5
        kind: VirtualMachine
        metadata: {name: db, namespace: team-a}
        spec: {hardware: {scsiControllers: [{busNumber: 1}]}}

- id: snapshot-of-shared-bus
  summary: A snapshot is of a VM that has a SCSI controller with bus sharing.
  operations: [create]
  at: spec.vmName
  each:
    shared: sharedScsiBuses(cluster.get('VirtualMachine', self))
  message: >-
    the VM "{self}" cannot have snapshots, because SCSI {shared.bus} has {shared.mode} sharing
  related:
  - label: the controller
    object: cluster.get('VirtualMachine', self)
    field: spec.hardware.scsiControllers[shared.index].sharingMode
  denial: NotSupported
  explainedByHistory: unless-mended
  reason: vSphere takes no snapshot of a VM that shares a bus with others.
  remedy: back the VM up from inside the guest
  examples:
    fail:
      cluster:
      - apiVersion: vmoperator.vmware.com/v1alpha5
        kind: VirtualMachine
        metadata: {name: db, namespace: team-a}
        spec: {hardware: {scsiControllers: [{busNumber: 1, sharingMode: Physical}]}}
    pass: {cluster: *plain}

- id: snapshot-field-immutable
  summary: A change edits what a snapshot is of, or how it was taken.
  operations: [update]
  each:
    name: "['vmName', 'memory', 'quiesce']"
  when: spec[?name] != oldSpec[?name]
  field: spec[name]
  message: a snapshot's {name} cannot change once it is taken
  denial: Invalid
  reason: Editing the object does not take the snapshot again.
  remedy: >-
    restore the value and add a snapshot of another name, or put `# vmgate: recreate` above the
    document if this one will be deleted and taken anew
  examples:
    given: {old: {spec: {quiesce: {timeout: 10m}}}}
    fail: {spec: {quiesce: {timeout: 5m}}}
    pass: {spec: {quiesce: {timeout: 600s}, description: before the upgrade}}
