version: 1
defaults:
  raisedBy: sources
  dependsOn: [inventory]
rules:
- id: application-invalid
  summary: The settings of an Argo CD Application keep it from rendering.
  reason: >-
    Argo CD shows a ComparisonError or an InvalidSpecError and syncs nothing of the Application. That
    happens when a source names two tools, or one whose file is not in the folder, when its path is
    absolute or missing, when two sources have one `ref`, and when the destination has both a name
    and a server. Only an Application that concerns a Supervisor is reported.
  remedy: correct the setting that the message names
  examples:
    fail:
      files:
        app.yaml: |
          apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: shop, namespace: argocd}
          spec:
            destination: {name: supervisor, namespace: team-a}
            source:
              repoURL: https://git.example.com/vms.git
              path: vms
              helm: {releaseName: shop}
        vms/web.yaml: &vm |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata: {name: web}
          spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
    pass: &plain
      files:
        app.yaml: &app |
          apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: shop, namespace: argocd}
          spec:
            destination: {name: supervisor, namespace: team-a}
            source: {repoURL: "https://git.example.com/vms.git", path: vms}
        vms/web.yaml: *vm

- id: namespace-missing
  summary: Neither an object nor the destination of its Argo CD Application has a namespace.
  reason: >-
    Argo CD has no default namespace to fall back on. It shows an InvalidSpecError and syncs nothing
    of the Application. The `namespace` of vmgate's config does not reach Argo CD.
  remedy: set spec.destination.namespace in the Application, or metadata.namespace in the object
  examples:
    fail:
      files:
        app.yaml: |
          apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: shop, namespace: argocd}
          spec:
            destination: {name: supervisor}
            source: {repoURL: "https://git.example.com/vms.git", path: vms}
        vms/web.yaml: *vm
    pass: *plain

- id: build-option-needed
  summary: Argo CD builds an overlay only if its instance gives Kustomize an extra option.
  severity: warning
  reason: >-
    By default, Kustomize reads no file outside the folder of the kustomization that names it, and
    renders no chart. `kustomize.buildOptions` in the ConfigMap argocd-cm can allow both. Without
    that, Argo CD syncs nothing of the Application. The repo does not show the instance's settings.
  remedy: >-
    if your instance has the option, turn this rule off; otherwise add it, or give the outside file's
    folder a kustomization and list that folder
  examples:
    given:
      needs: [kustomize]
    fail:
      files:
        app.yaml: *app
        vms/kustomization.yaml: "resources: [../common/web.yaml]"
        common/web.yaml: *vm
    pass:
      files:
        app.yaml: *app
        vms/kustomization.yaml: "resources: [../common]"
        common/kustomization.yaml: "resources: [web.yaml]"
        common/web.yaml: *vm
