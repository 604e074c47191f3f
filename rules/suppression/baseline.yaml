version: 1
sample:
  apiVersion: vmoperator.vmware.com/v1alpha6
  kind: VirtualMachine
  metadata: {name: web, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: stale-baseline-entry
  summary: The baseline lists a finding that is gone.
  raisedBy: engine.suppress
  severity: info
  reason: The entry would hide the fault if that came back.
  remedy: lower the entry's count or delete its line; `vmgate baseline` does so, and also records every new finding
  dependsOn: [inventory]
  examples:
    given:
      config: {baseline: known.vmgate-baseline}
      files:
        known.vmgate-baseline: |
          {"vmgate-baseline": 1}
          {"file": "manifest.yaml", "object": "VirtualMachine team-a/web", "rule": "unknown-field", "count": 1}
    fail: {spec: {}}
    pass: {spec: {vendorTier: 2}}
