version: 1
defaults:
  raisedBy: engine.suppress
  severity: warning
rules:
- id: unused-ignore
  summary: A comment ignores a finding that is not there.
  reason: The comment misleads its readers, and it would hide the fault if that came back.
  remedy: remove the rule from the comment, or move the comment to the line of the finding
  examples:
    fail:
      files:
        vm.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha6
          kind: VirtualMachine
          metadata: {name: web, namespace: team-a}
          spec:
            className: small
            imageName: ubuntu-24.04
            storageClass: gold  # vmgate: ignore[unknown-field]
    pass:
      files:
        vm.yaml: &needed |
          apiVersion: vmoperator.vmware.com/v1alpha6
          kind: VirtualMachine
          metadata: {name: web, namespace: team-a}
          spec:
            className: small
            imageName: ubuntu-24.04
            storageClass: gold
            vendorTier: 2  # vmgate: ignore[unknown-field] our CRD is newer

- id: invalid-directive
  summary: "A `# vmgate:` comment is misspelt or misplaced, or names a rule that does not exist."
  reason: Such a comment does nothing.
  remedy: "write `# vmgate: ignore[rule-id] reason`, or `# vmgate: recreate` above a document"
  examples:
    fail:
      files:
        vm.yaml: |
          # vmgate: ingore[unknown-field]
          apiVersion: vmoperator.vmware.com/v1alpha6
          kind: VirtualMachine
          metadata: {name: web, namespace: team-a}
          spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
    pass: {files: {vm.yaml: *needed}}
