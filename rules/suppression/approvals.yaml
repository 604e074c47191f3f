version: 1
defaults:
  raisedBy: engine.suppress
  severity: warning
rules:
- id: stale-approval
  summary: The base already has this `acknowledged` entry or `recreate` comment.
  reason: >-
    An approval is given for one change. Left in place, it would let a later change delete an object
    of that name, or edit a fixed field, with nobody noticing. What it would hide is shown as a warning.
  remedy: >-
    remove it; to approve this change, end a commit message with `Vmgate-Approve: NAMESPACE/NAME`
  dependsOn: [base]
  examples:
    fail:
      oldFiles: &marked
        vm.yaml: |
          # vmgate: recreate
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata: {name: web, namespace: team-a}
          spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
      files: *marked
    pass:
      files: *marked
