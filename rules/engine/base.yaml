version: 1
rules:
- id: base-not-found
  summary: The revision that is deployed cannot be found, so updates were not checked.
  raisedBy: engine.trust.unseen
  severity: warning
  reason: >-
    Without the base, a committed change of an immutable field looks like a new object or like no
    change at all, and a deletion cannot be seen. The run may pass although the cluster will refuse it.
  remedy: fetch the default branch, name the base with `--base`, or do without one with `--base none`
  examples:
    fail:
      files:
        .git/HEAD: a repo that Git cannot open
        vm.yaml: &vm |
          apiVersion: vmoperator.vmware.com/v1alpha6
          kind: VirtualMachine
          metadata: {name: web, namespace: team-a}
          spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
    pass:
      files:
        vm.yaml: *vm
