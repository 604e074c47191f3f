version: 1
rules:
- id: duplicate-object
  summary: Two definitions of one object are applied together.
  raisedBy: checkers.kubernetes.duplicates
  severity: warning
  reason: >-
    With kubectl and Argo CD the later definition silently wins; Kustomize and Flux refuse to build,
    which is an error.
    Two overlays, or two loose files, are taken as alternatives and are not reported.
  remedy: rename one of them, or remove it
  dependsOn: [inventory]
  examples:
    fail:
      files:
        classes.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachineClass
          metadata: {name: small, namespace: team-a}
          ---
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachineClass
          metadata: {name: small, namespace: team-a}
    pass:
      files:
        classes.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachineClass
          metadata: {name: small, namespace: team-a}
          ---
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachineClass
          metadata: {name: small, namespace: team-b}

- id: force-deletes-object
  summary: The deployer is set to force, so it deletes the object instead of updating it.
  approvable: true
  raisedBy: checkers.kubernetes.sync.deletions
  consequence: &loss >-
    DATA LOSS: the object is deleted, and a VM's boot disk or a claim's data with it.
  reason: >-
    Flux with `force`, and Argo CD with `Force=true`, answer a refused update by deleting the object
    and creating it anew. The schema and VM Operator's validating webhook refuse in just the way that
    triggers this, whatever the fault. A VM loses its boot disk, and Flux restores nothing if the
    create fails too. Both also read the option from the live object, so it still holds in the sync
    that takes it off. A HelmRelease that remediates by uninstalling deletes all of its objects.
  remedy: mend the refusal before merging, and turn force off for anything that holds a VM
  dependsOn: [base, inventory]
  examples:
    given:
      oldFiles:
        vms/web.yaml: &web |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata: {name: web, namespace: team-a}
          spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
        app.yaml: &app |
          apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: vms, namespace: argocd}
          spec:
            source: {repoURL: https://git.example.com/vms.git, path: vms}
            destination: {server: https://kubernetes.default.svc}
      config: {apply: null}
    fail:
      files:
        app.yaml: *app
        vms/web.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata:
            name: web
            namespace: team-a
            annotations: {argocd.argoproj.io/sync-options: Force=true}
          spec: {className: small, imageName: ubuntu-24.04, storageClass: silver}
    pass:
      files:
        app.yaml: *app
        vms/web.yaml: *web

- id: deleted-at-every-sync
  summary: Argo CD or Helm deletes a VM or a claim whenever it syncs it.
  approvable: true
  raisedBy: checkers.kubernetes.sync.deletions
  consequence: *loss
  reason: >-
    That is what `Force=true` means together with `Replace=true`, and what happens to a hook unless
    it is deleted only on failure. A VM loses its boot disk each time, and a claim its data. For a
    hook this is a warning, since it may be meant to be thrown away, unless the change turns an
    existing object into one.
  remedy: drop the hook annotation or the sync options; `sync-wave` orders without deleting
  dependsOn: [inventory]
  examples:
    given:
      config: {apply: null}
    fail:
      files:
        app.yaml: *app
        vms/web.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata:
            name: web
            namespace: team-a
            annotations: {argocd.argoproj.io/sync-options: "Force=true,Replace=true"}
          spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
    pass:
      files:
        app.yaml: *app
        vms/web.yaml: *web

- id: applied-before-dependency
  summary: A VM is applied before the class or the zone policy that it needs.
  raisedBy: checkers.kubernetes.hazards
  severity: warning
  reason: >-
    Admission does not wait for either. Until the class arrives the VM cannot be built, and until the
    policy does the VM is not held to it, so it can be admitted and then refused on every update.
    Where both are in one wave or stage, the gap is brief: that is an info, and only in the change
    that adds both.
  remedy: give the class or policy an earlier wave, or make the VM's Kustomization depend on theirs
  examples:
    given:
      files:
        app.yaml: |
          apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: vms, namespace: argocd}
          spec:
            source: {repoURL: https://git.example.com/vms.git, path: vms}
            destination: {server: https://kubernetes.default.svc, namespace: team-a}
        vms/web.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata: {name: web}
          spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
    fail:
      files:
        vms/class.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachineClass
          metadata:
            name: small
            annotations: {argocd.argoproj.io/sync-wave: "1"}
    pass:
      files:
        vms/class.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachineClass
          metadata:
            name: small
            annotations: {argocd.argoproj.io/sync-wave: "-1"}
