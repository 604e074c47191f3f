version: 1
defaults:
  raisedBy: sources
rules:
- id: not-a-manifest
  summary: A folder that a deployer applies holds a file that is no Kubernetes object.
  reason: >-
    Without a kustomization file, Flux builds every YAML file under its path. One file without a
    `kind` or a name fails that build,
    and nothing is applied. Flux leaves out `.github/`, `.sops.yaml` and the
    like only as long as the repo has no ignore pattern of its own. Argo CD passes over a YAML file
    without a `kind`, but not over such a JSON file, nor over such a document beside a manifest.
  remedy: move the file, list it in `.sourceignore`, or add a kustomization file to the folder
  dependsOn: [inventory]
  examples:
    fail:
      files:
        flux.yaml: &flux |
          apiVersion: kustomize.toolkit.fluxcd.io/v1
          kind: Kustomization
          metadata: {name: vms, namespace: flux-system}
          spec:
            sourceRef: {kind: GitRepository, name: flux-system}
            path: ./vms
            postBuild: {substitute: {tier: gold}}
        vms/vm.yaml: &web |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata: {name: web, namespace: team-a}
          spec: {className: small, imageName: ubuntu, storageClass: gold}
        vms/owners.yaml: "team: shop"
    pass:
      files:
        flux.yaml: *flux
        vms/vm.yaml: *web
        vms/owners.yaml: "team: shop"
        .sourceignore: owners.yaml

- id: script-variable-blanked
  summary: A bootstrap script has a `${...}` that Flux takes for one of its own variables.
  severity: warning
  reason: >-
    Flux substitutes in the whole text of an object, scripts included. A variable that was meant for
    the guest's shell becomes empty text, or stops the reconciliation where substitution is strict.
  remedy: >-
    write `$${NAME}` or `$NAME`, or annotate the object with
    `kustomize.toolkit.fluxcd.io/substitute: disabled`
  dependsOn: [inventory]
  examples:
    fail:
      files:
        flux.yaml: *flux
        vms/bootstrap.yaml: |
          apiVersion: v1
          kind: Secret
          metadata: {name: bootstrap, namespace: team-a}
          stringData:
            user-data: |
              #cloud-config
              runcmd: ["rm -r ${HOME}/tmp"]
    pass:
      files:
        flux.yaml: *flux
        vms/bootstrap.yaml: |
          apiVersion: v1
          kind: Secret
          metadata: {name: bootstrap, namespace: team-a}
          stringData:
            user-data: |
              #cloud-config
              runcmd: ["rm -r $${HOME}/tmp"]

- id: own-file-deployed
  summary: A deployer would pick up one of vmgate's own files.
  reason: >-
    A config or rule file is no Kubernetes object and fails the build that reads it. A file that
    describes the cluster would be applied to it; that is reported as a warning.
  remedy: >-
    move the file out of the deployer's path, or hide it with `.sourceignore` (Flux) or
    `directory.exclude` (Argo CD); a snapshot is safe under the extension `.vmgate-snapshot`
  dependsOn: [inventory]
  examples:
    fail:
      files:
        flux.yaml: *flux
        vms/.vmgate.yaml: "target: latest"
    pass:
      files:
        flux.yaml: *flux
        vms/.vmgate.yaml: "target: latest"
        .sourceignore: .vmgate.yaml
