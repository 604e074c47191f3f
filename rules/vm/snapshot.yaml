version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
  behaviours: [SnapshotChecks]
  at: spec.currentSnapshotName
sample:
  apiVersion: vmoperator.vmware.com/v1alpha6
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: revert-on-create
  summary: A new VM is to revert to a snapshot.
  operations: [create]
  denial: Forbidden
  explainedByHistory: always
  message: a new VM cannot revert to the snapshot "{self}"
  reason: A snapshot belongs to the VM that it was taken of, and a new VM has none.
  remedy: remove `currentSnapshotName`
  examples:
    given: {spec: {currentSnapshotName: before-upgrade}}
    fail: {}
    pass: {old: {}}

- id: revert-name-blank
  summary: The name of the snapshot to revert to is only white space.
  operations: [update]
  when: self.trim() == ''
  denial: Invalid
  message: currentSnapshotName is only white space
  reason: No snapshot can have that name.
  remedy: name a snapshot of this VM, or remove the field
  examples:
    given: {old: {}}
    fail: {spec: {currentSnapshotName: " "}}
    pass: {spec: {currentSnapshotName: before-upgrade}}

- id: revert-in-progress
  summary: A VM is to revert to one snapshot while it reverts to another.
  operations: [update]
  when: self.trim() != '' && self != oldSpec.?currentSnapshotName.orValue(self)
  denial: Forbidden
  message: the VM cannot revert to "{self}" while it reverts to "{oldSpec.currentSnapshotName}"
  reason: The Supervisor runs one revert at a time, and clears the field when it is done.
  remedy: remove the field in one change, and name the other snapshot in the next
  examples:
    given: {old: {spec: {currentSnapshotName: monday}}}
    fail: {spec: {currentSnapshotName: tuesday}}
    pass: {spec: {currentSnapshotName: monday}}

- id: revert-of-cluster-node
  summary: A node of a Kubernetes cluster is to revert to a snapshot.
  operations: [update]
  when: >-
    self.trim() != ''
    && ('capv.vmware.com/cluster.role' in labels || 'capw.vmware.com/cluster.role' in labels)
  denial: Forbidden
  message: the VM is labelled as a cluster node, so it cannot revert to "{self}"
  reason: Cluster API owns the state of its nodes, and replaces a node that is broken.
  remedy: remove `currentSnapshotName`
  examples:
    given: {old: {}, spec: {currentSnapshotName: monday}}
    fail: {metadata: {labels: {capv.vmware.com/cluster.role: node}}}
    pass: {}
