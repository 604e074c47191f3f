version: 1
defaults:
  kinds: [PersistentVolumeClaim]
  exempt: privileged
  let:
    label: "'vmoperator.vmware.com/instance-storage-resource'"
  field: metadata.labels[label]
  onKey: true
  denial: Forbidden
sample:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: scratch, namespace: team-a}
  spec:
    accessModes: [ReadWriteOnce]
    storageClassName: gold
    resources: {requests: {storage: 100Gi}}
rules:
- id: instance-storage-claim-edited
  summary: A tenant creates or changes a claim that is labelled as instance storage.
  layer: validation
  when: label in labels || label in oldLabels
  message: >-
    only a privileged user can {creating ? 'create' : 'update'} a claim that has the label {label}
  reason: The operator creates and manages these claims for VMs whose class has instance storage.
  remedy: keep those claims, and their label, out of Git
  dependsOn: []
  examples:
    given: &labelled {metadata: {labels: {vmoperator.vmware.com/instance-storage-resource: "true"}}}
    fail: {}
    pass: {config: {privileged: true}}

- id: instance-storage-claim-removed
  summary: A change removes a claim that is labelled as instance storage.
  layer: removal
  when: label in labels
  warnWhen: "!(fate.deletes && fate.certain)"
  message: only a privileged user can delete a claim that has the label {label}
  reason: The operator deletes these claims along with their VM, and refuses a tenant's prune.
  remedy: have the deployer forget the claim without deleting it
  dependsOn: [base]
  examples:
    given: {old: *labelled, files: {}}
    fail: {}
    pass: {config: {privileged: true}}
