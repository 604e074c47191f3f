version: 1
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: needs-newer-release
  summary: No target is set, and the repo uses something that no shipped Supervisor serves.
  kinds: ["*"]
  layer: manifest
  severity: warning
  once: true
  only: "!targetIsSet"
  at: apiVersion
  when: self in ['vmoperator.vmware.com/v1alpha6', 'vim.vmware.com/v1alpha1']
  message: no target is set, so "{target}" is assumed, because {self} is in no release branch yet
  reason: >-
    Without a target or a snapshot, vmgate assumes the newest shipped release. A repo that uses
    v1alpha6 or a config policy is checked against VM Operator's development branch instead, and a
    shipped Supervisor would refuse those objects.
  remedy: set `target` in .vmgate.yaml to the release that you run, or to `latest` if you mean it
  dependsOn: [inventory]
  examples:
    given: {config: {target: null}}
    fail:
    - apiVersion: vmoperator.vmware.com/v1alpha6
    pass:
    - apiVersion: vmoperator.vmware.com/v1alpha3
    - apiVersion: vmoperator.vmware.com/v1alpha6
      config: {target: latest}
