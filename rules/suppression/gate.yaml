version: 1
rules:
- id: gate-weakened
  summary: A change hides a finding by editing the config, a file that the config names, or an ignore comment.
  raisedBy: engine.trust
  severity: info
  reason: >-
    A change is checked under its own config, so it could pass by turning a check off. Only the
    base's config can re-grade or ignore this rule.
  consequence: The run is less strict than it would be without this edit.
  remedy: mend the fault, or have whoever owns the gate review the edit
  dependsOn: [base]
  examples:
    fail:
      oldFiles:
        vm.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha6
          kind: VirtualMachine
          metadata: {name: web, namespace: team-a}
          spec:
            className: small
            imageName: ubuntu-24.04
            storageClass: gold
      files: &ignored
        vm.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha6
          kind: VirtualMachine
          metadata: {name: web, namespace: team-a}
          spec:
            className: small
            imageName: ubuntu-24.04
            storageClass: gold
            vendorTier: 2  # vmgate: ignore[unknown-field]
    pass:
      oldFiles: *ignored
      files: *ignored
