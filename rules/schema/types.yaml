version: 1
sample:
  apiVersion: vmoperator.vmware.com/v1alpha6
  kind: VirtualMachine
  metadata: {name: web, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: missing-type
  summary: One of the Supervisor's objects has no apiVersion or no kind.
  raisedBy: apiserver
  reason: A deployer needs both to know where to send the object.
  remedy: add the missing field at the top level of the document
  examples:
    fail:
    - apiVersion: null
    - kind: null
    pass:
      kind: VirtualMachine

- id: misspelt-group
  summary: An apiVersion is close to one of the Supervisor's API groups, but is not it.
  raisedBy: apiserver
  reason: No server has that group, so the apply fails with "no matches for kind".
  remedy: correct the apiVersion
  examples:
    fail:
      apiVersion: vm-operator.vmware.com/v1alpha6
    pass:
      apiVersion: vmoperator.vmware.com/v1alpha6

- id: unknown-kind
  summary: The API group has no kind of that name on the target.
  raisedBy: apiserver
  reason: The kind is misspelt, belongs to another group, or came with a later release.
  remedy: correct the kind, or give the cluster's own CRDs with --crds if it is newer than vmgate
  examples:
    fail:
      kind: Virtualmachine
    pass:
      kind: VirtualMachine

- id: unserved-version
  summary: The target does not serve the kind in that API version.
  raisedBy: apiserver
  reason: Each Supervisor release serves a fixed range of versions, and not every kind is in each.
  remedy: use a version that the target serves
  dependsOn: [inventory]
  examples:
    given:
      config: {target: "9.0"}
    fail:
      apiVersion: vmoperator.vmware.com/v1alpha5
    pass:
      apiVersion: vmoperator.vmware.com/v1alpha3
