version: 1
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: web, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: sync-option-blocks-apply
  summary: A sync option of an object, or of the live object, makes Argo CD's sync fail.
  raisedBy: checkers.kubernetes.sync.live_options
  consequence: The sync fails, and so does every later one until the option is gone.
  reason: >-
    kubectl refuses to force a server-side apply, so an object with `Force=true` is then not even
    created. Argo CD also reads `Force=true` and `Replace=true` from the live object, and a sync
    that fails cannot take them off.
  remedy: take the option off the manifest, and off the live object with `kubectl annotate`
  dependsOn: [base, inventory]
  examples:
    given:
      config: {apply: null}
      files:
        app.yaml: &server-side |
          apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: vms, namespace: argocd}
          spec:
            source: {repoURL: https://git.example.com/vms.git, path: vms}
            destination: {server: https://kubernetes.default.svc}
            syncPolicy: {syncOptions: [ServerSideApply=true]}
    fail:
      files:
        vms/web.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata:
            name: web
            namespace: team-a
            annotations: {argocd.argoproj.io/sync-options: Force=true}
          spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
    pass:
      files:
        vms/web.yaml: &web |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata: {name: web, namespace: team-a}
          spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}

- id: hook-never-applied
  summary: An object is marked as a hook of a type that its deployer does not run.
  raisedBy: checkers.kubernetes.sync.deletions
  severity: warning
  consequence: The sync succeeds without this object.
  reason: >-
    Argo CD and Helm pass over such an object without a word. Argo CD's names are case-sensitive,
    and it has no phase for Helm's test and rollback hooks. A VM or claim that already exists is
    then pruned, if its deployer prunes, and that is an error.
  remedy: >-
    drop the annotation, or name a hook that runs, such as `PreSync` or Helm's `pre-install`
  dependsOn: [inventory]
  examples:
    given:
      config: {apply: null}
      files: {app.yaml: *server-side}
    fail:
      files:
        vms/web.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata:
            name: web
            namespace: team-a
            annotations: {argocd.argoproj.io/hook: presync}
          spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
    pass:
      files: {vms/web.yaml: *web}

- id: edit-never-arrives
  summary: A change edits a field whose live value the deployer is told to keep.
  kinds: ["*"]
  layer: manifest
  operations: [update]
  severity: warning
  only: unit.deployer in ['argocd', 'flux']
  each:
    edit: vm.lostEdits()
  field: "[edit.path]"
  message: >-
    the edit of {edit.name} never reaches the cluster, because of
    {unit.deployer == 'flux' ? "the Kustomization's spec.ignore" :
    "the Application's ignoreDifferences with RespectIgnoreDifferences=true"}
  consequence: The sync succeeds, and the object keeps its old value.
  reason: >-
    Both deployers put the live value in place of an ignored field before they update an object.
    Argo CD does that for a whole list, even if only one field of an item is ignored.
  remedy: >-
    stop ignoring the field, or make the same edit with kubectl; a VM's volumes need no ignore rule
    under server-side apply
  dependsOn: [base, inventory]
  examples:
    given:
      config: {apply: null}
      oldFiles:
        vms/web.yaml: *web
        app.yaml: &respecting |
          apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: vms, namespace: argocd}
          spec:
            source: {repoURL: https://git.example.com/vms.git, path: vms}
            destination: {server: https://kubernetes.default.svc}
            syncPolicy: {syncOptions: [RespectIgnoreDifferences=true]}
            ignoreDifferences:
            - {group: vmoperator.vmware.com, kind: VirtualMachine, jsonPointers: [/spec/powerState]}
      files:
        vms/web.yaml: &stopped |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata: {name: web, namespace: team-a}
          spec: {className: small, imageName: ubuntu-24.04, storageClass: gold, powerState: PoweredOff}
    fail:
      files: {app.yaml: *respecting}
    pass:
      files: {app.yaml: *server-side}

- id: edit-starts-no-sync
  summary: A change edits only fields of an object that Argo CD does not compare.
  kinds: ["*"]
  layer: manifest
  operations: [update]
  severity: warning
  only: unit.deployer == 'argocd'
  each:
    edit: vm.waitingEdits()
  field: "[edit.path]"
  message: the edit of {edit.name} starts no sync, because of the Application's ignoreDifferences
  consequence: The object stays Synced, and the edit arrives whenever something else starts a sync.
  reason: >-
    Without `RespectIgnoreDifferences=true` a sync sends the ignored fields as Git has them, but
    only a difference that Argo CD sees starts an automated sync.
  remedy: sync the Application by hand after merging, or stop ignoring the field
  dependsOn: [base, inventory]
  examples:
    given:
      config: {apply: null}
      oldFiles:
        vms/web.yaml: *web
        app.yaml: &ignoring |
          apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: vms, namespace: argocd}
          spec:
            source: {repoURL: https://git.example.com/vms.git, path: vms}
            destination: {server: https://kubernetes.default.svc}
            ignoreDifferences:
            - {group: vmoperator.vmware.com, kind: VirtualMachine, jsonPointers: [/spec/powerState]}
      files: {vms/web.yaml: *stopped}
    fail:
      files: {app.yaml: *ignoring}
    pass:
      files: {app.yaml: *server-side}

- id: stays-out-of-sync
  summary: The Supervisor changes what a manifest states, so its Application stays OutOfSync.
  kinds: [VirtualMachine]
  severity: warning
  only: unit.deployer == 'argocd'
  each:
    drift: vm.driftedFields()
  field: "[drift.path]"
  message: >-
    the Application stays OutOfSync: the Supervisor
    {drift.how == 'longer' ? 'adds to' : drift.how == 'changed' ? 'changes' : 'drops'} {drift.name}
  help: >-
    {drift.how == 'longer' ? 'set ServerSideApply=true, or list the added items too'
    : 'state the value that the Supervisor stores, or leave the field out'}
  consequence: Argo CD keeps showing a difference, and with selfHeal it syncs again and again.
  reason: >-
    Argo CD passes over the fields that others add. It does report a stated value that is changed
    or missing in the stored VM and, under its client-side diff, a stated list that is longer there.
  remedy: apply server-side, and state only values that the Supervisor keeps
  dependsOn: [inventory]
  examples:
    given:
      config: {apply: null}
      files:
        vms/web.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata: {name: web, namespace: team-a}
          spec:
            className: small
            imageName: ubuntu-24.04
            storageClass: gold
            hardware: {scsiControllers: [{busNumber: 1}]}
    fail:
      files: {app.yaml: *ignoring}
    pass:
      files: {app.yaml: *server-side}
