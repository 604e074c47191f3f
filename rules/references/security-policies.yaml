version: 1
sample:
  apiVersion: crd.nsx.vmware.com/v1alpha1
  kind: SecurityPolicy
  metadata: {name: db, namespace: team-a}
rules:
- id: security-selector-nearly-matches
  summary: A SecurityPolicy's VM selector matches no known VM, and is one slip away from matching one.
  kinds: [SecurityPolicy.crd.nsx.vmware.com, SecurityPolicy.nsx.vmware.com]
  severity: warning
  at:
  - spec.appliedTo[peer].vmSelector.matchLabels
  - spec.rules[rule].appliedTo[peer].vmSelector.matchLabels
  - spec.rules[rule].from[peer].vmSelector.matchLabels
  - spec.rules[rule].to[peer].vmSelector.matchLabels
  - spec.rules[rule].sources[peer].vmSelector.matchLabels
  - spec.rules[rule].destinations[peer].vmSelector.matchLabels
  let:
    near: >-
      !has(peer.namespaceSelector) && type(self) == map && size(self) > 0
      && self.all(name, type(self[name]) == string) ? cluster.nearMatch(self) : null
  when: near != null
  field: .[near.key]
  message: >-
    the selector matches no known VM: it asks for {near.key}={self[near.key]}, and
    "{near.owner.metadata.name}" has {near.meant[0]}={near.meant[1]}
  related:
  - label: the near match
    when: near.owner.kind == 'VirtualMachine'
    object: near.owner
    field: metadata.labels[near.meant[0]]
  reason: >-
    The policy is admitted, and neither protects the VM nor lets its traffic through. A selector that
    resembles nothing in the repo is left alone, since its VMs may not be in Git.
  remedy: spell the label the same way in both places
  dependsOn: [inventory]
  examples:
    given:
      files:
        vm.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata: {name: db, namespace: team-a, labels: {app: postgres}}
          spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
    fail:
    - spec: {appliedTo: [&slip {vmSelector: {matchLabels: {app: postgress}}}]}
    - spec: {rules: [{direction: in, action: allow, from: [*slip]}]}
    pass:
    - spec: {appliedTo: [{vmSelector: {matchLabels: {app: postgres}}}]}
    - spec: {rules: [{direction: in, action: allow, from: [{<<: *slip, namespaceSelector: {}}]}]}
