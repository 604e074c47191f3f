version: 1
defaults:
  raisedBy: sources
rules:
- id: flux-substitution-failed
  summary: Flux's post-build substitution fails on an object.
  reason: >-
    Flux substitutes in the whole text of an object, scripts included, and then reads that text as
    YAML. It knows fewer forms than a shell: `${@}`, `${!name}`, `${list[0]}` and `${name-default}`
    are errors. One failure stops the Kustomization, and nothing of it is applied.
  remedy: >-
    write `$${...}` for text that is meant as written, or annotate the object with
    `kustomize.toolkit.fluxcd.io/substitute: disabled`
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
            postBuild: {substitute: {size: small, version: "2"}}
        vms/vm.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata: {name: web, namespace: team-a}
          spec: {className: "${size-small}", imageName: ubuntu, storageClass: gold}
    pass: &sound
      files:
        flux.yaml: *flux
        vms/vm.yaml: &vm |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata: {name: web, namespace: team-a, labels: {version: "v${version:=1}"}}
          spec: {className: "${size:=small}", imageName: ubuntu, storageClass: gold}

- id: flux-variable-unset
  summary: An object uses a variable that its Flux Kustomization does not set.
  severity: warning
  reason: >-
    Flux 2.8 leaves a blank in its place, and vmgate checks the object with that blank. From
    kustomize-controller 1.9 on, the Kustomization fails instead.
  remedy: set it under `postBuild`, give it a default as in `${name:=value}`, or write `$${name}`
  dependsOn: [inventory]
  examples:
    fail:
      files:
        flux.yaml: *flux
        vms/vm.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata: {name: "web${suffix}", namespace: team-a}
          spec: {className: small, imageName: ubuntu, storageClass: gold}
    pass: *sound

- id: flux-variable-not-substituted
  summary: An object uses a variable, but its Flux Kustomization substitutes nothing.
  severity: warning
  reason: >-
    Flux substitutes only if the Kustomization has at least one variable, or the strategy `Always`.
    Otherwise even `${name:=default}` reaches the cluster as it is written.
  remedy: >-
    set a variable under `postBuild.substitute`; if another tool fills it in, give its value under
    `variables` in the config
  dependsOn: [inventory]
  examples:
    fail:
      files:
        flux.yaml: |
          apiVersion: kustomize.toolkit.fluxcd.io/v1
          kind: Kustomization
          metadata: {name: vms, namespace: flux-system}
          spec:
            sourceRef: {kind: GitRepository, name: flux-system}
            path: ./vms
        vms/vm.yaml: *vm
    pass: *sound

- id: flux-value-retyped
  summary: A label or an annotation is no text after Flux's substitution.
  severity: warning
  reason: >-
    Flux substitutes after its build, which drops the quotes around `"${name}"`. A value such as
    `true` or `2` then becomes a boolean or a number, which no label or annotation may be.
  remedy: put the quotes into the variable's value, as in `'"2"'`, or put a letter beside it
  dependsOn: [inventory]
  examples:
    fail:
      files:
        flux.yaml: *flux
        vms/vm.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata: {name: web, namespace: team-a, labels: {version: "${version}"}}
          spec: {className: small, imageName: ubuntu, storageClass: gold}
    pass: *sound

- id: flux-setting-invalid
  summary: A setting of a Flux Kustomization or a HelmRelease stops Flux from rendering it.
  reason: >-
    Flux fails on a variable whose name has a character such as `-`, on a component that is no
    relative path, and on values that it cannot find. Nothing is applied until that is mended.
  remedy: correct the setting that the message names
  dependsOn: [inventory]
  examples:
    fail:
      files:
        flux.yaml: |
          apiVersion: kustomize.toolkit.fluxcd.io/v1
          kind: Kustomization
          metadata: {name: vms, namespace: flux-system}
          spec:
            sourceRef: {kind: GitRepository, name: flux-system}
            path: ./vms
            postBuild: {substitute: {vm-class: small}}
        vms/vm.yaml: *vm
    pass: *sound

- id: flux-field-dropped
  summary: The kustomization that Flux builds has a field that Kustomize does not know.
  severity: warning
  reason: >-
    `kustomize build` refuses the file, but Flux drops the field and goes on. A misspelt `namespace`
    then has no effect, and a misspelt `resources` leaves the build empty.
  remedy: correct the field's name, or remove it
  dependsOn: [inventory]
  examples:
    given:
      needs: [kustomize]
    fail:
      files:
        flux.yaml: *flux
        vms/kustomization.yaml: "{resources: [vm.yaml], namesapce: team-b}"
        vms/vm.yaml: *vm
    pass:
      files:
        flux.yaml: *flux
        vms/kustomization.yaml: "{resources: [vm.yaml], namespace: team-b}"
        vms/vm.yaml: *vm

- id: flux-decryption-missing
  summary: A Secret is encrypted with SOPS, but its Flux Kustomization does not decrypt.
  reason: Flux refuses to apply such a Secret, and then applies nothing of the Kustomization.
  remedy: "set `decryption` with `provider: sops` in the Kustomization"
  dependsOn: [inventory]
  examples:
    fail:
      files:
        flux.yaml: *flux
        vms/vm.yaml: *vm
        vms/secret.yaml: &secret |
          apiVersion: v1
          kind: Secret
          metadata: {name: login, namespace: team-a}
          stringData: {password: "ENC[AES256_GCM,data:AA==,type:str]"}
          sops: {mac: "ENC[AES256_GCM,data:AA==,type:str]"}
    pass:
      files:
        flux.yaml: |
          apiVersion: kustomize.toolkit.fluxcd.io/v1
          kind: Kustomization
          metadata: {name: vms, namespace: flux-system}
          spec:
            sourceRef: {kind: GitRepository, name: flux-system}
            path: ./vms
            decryption: {provider: sops}
            postBuild: {substitute: {size: small}}
        vms/vm.yaml: *vm
        vms/secret.yaml: *secret
