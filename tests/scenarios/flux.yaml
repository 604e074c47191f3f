- id: deployers/flux-annotation-retyped
  right: The annotation leaves the build as the boolean true, which is no valid annotation value. What the controller then
    does was not run.
  known: seen with flux 2.8.8 (`flux build kustomization --dry-run`)
  expect:
    finds:
    - says: quot
  files:
    sync.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata:
        name: vms
        namespace: flux-system
      spec:
        interval: 10m
        path: ./vms
        prune: true
        targetNamespace: team-a
        sourceRef:
          kind: GitRepository
          name: flux-system
        postBuild:
          substitute:
            v: 'true'
    vms/a.yaml: |
      apiVersion: vmoperator.vmware.com/v1alpha5
      kind: VirtualMachine
      metadata:
        name: web
        annotations:
          x: ${v}
      spec:
        className: small
        imageName: ubuntu
        storageClass: gold

- id: deployers/flux-component-in-path
  right: The generated kustomization lists the Component's folder as a resource, and the build fails.
  known: seen with flux 2.8.8 (`flux build kustomization --dry-run`)
  expect:
    finds:
    - rule: build-failed
      severity: error
  files:
    sync.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata:
        name: vms
        namespace: flux-system
      spec:
        interval: 10m
        path: ./vms
        prune: true
        targetNamespace: team-a
        sourceRef:
          kind: GitRepository
          name: flux-system
    vms/a.yaml: |
      apiVersion: vmoperator.vmware.com/v1alpha5
      kind: VirtualMachine
      metadata:
        name: web
      spec:
        className: small
        imageName: ubuntu
        storageClass: gold
    vms/comp/db.yaml: |
      apiVersion: vmoperator.vmware.com/v1alpha5
      kind: VirtualMachine
      metadata:
        name: db
      spec:
        className: small
        imageName: ubuntu
        storageClass: gold
    vms/comp/kustomization.yaml: |
      apiVersion: kustomize.config.k8s.io/v1alpha1
      kind: Component
      resources:
      - db.yaml

- id: deployers/flux-invalid-variable-name
  right: A key such as vm-class in substitute or substituteFrom fails the whole build, used or not.
  known: seen with flux 2.8.8 (`flux build kustomization --dry-run`)
  expect:
    exit: 1
  files:
    sync.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata:
        name: vms
        namespace: flux-system
      spec:
        interval: 10m
        path: ./vms
        prune: true
        targetNamespace: team-a
        sourceRef:
          kind: GitRepository
          name: flux-system
        postBuild:
          substitute:
            vm-class: big
    vms/a.yaml: |
      apiVersion: vmoperator.vmware.com/v1alpha5
      kind: VirtualMachine
      metadata:
        name: web
      spec:
        className: small
        imageName: ubuntu
        storageClass: gold

- id: deployers/flux-local-config
  right: Kustomize drops an object marked config.kubernetes.io/local-config.
  known: seen with flux 2.8.8 (`flux build kustomization --dry-run`)
  expect:
    exit: 0
  files:
    sync.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata:
        name: vms
        namespace: flux-system
      spec:
        interval: 10m
        path: ./vms
        prune: true
        targetNamespace: team-a
        sourceRef:
          kind: GitRepository
          name: flux-system
    vms/a.yaml: |
      apiVersion: vmoperator.vmware.com/v1alpha5
      kind: VirtualMachine
      metadata:
        name: web
      spec:
        className: small
        imageName: ubuntu
        storageClass: gold
    vms/b.yaml: |
      apiVersion: vmoperator.vmware.com/v1alpha5
      kind: VirtualMachine
      metadata:
        name: b
        annotations:
          config.kubernetes.io/local-config: 'true'
      spec:
        className: small
        imageName: ubuntu
        storageClass: gold
        powerState: Bad

- id: deployers/flux-no-post-build
  right: Without postBuild nothing is substituted, defaults included. The name is sent as web-${env:=dev}.
  known: seen with flux 2.8.8 (`flux build kustomization --dry-run`)
  expect:
    finds:
    - rule: invalid-name
      severity: error
  files:
    sync.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata:
        name: vms
        namespace: flux-system
      spec:
        interval: 10m
        path: ./vms
        prune: true
        targetNamespace: team-a
        sourceRef:
          kind: GitRepository
          name: flux-system
    vms/a.yaml: |
      apiVersion: vmoperator.vmware.com/v1alpha5
      kind: VirtualMachine
      metadata:
        name: web-${env:=dev}
      spec:
        className: small
        imageName: ubuntu
        storageClass: gold

- id: deployers/flux-script-unparsable
  right: ${@} and ${!name} fail the whole build, and vmgate says nothing. ${arr[0]}, ${#arr[@]} and ${a.b} fail it too, where
    vmgate only warns of a blank.
  known: seen with flux 2.8.8 (`flux build kustomization --dry-run`)
  expect:
    exit: 1
  files:
    sync.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata:
        name: vms
        namespace: flux-system
      spec:
        interval: 10m
        path: ./vms
        prune: true
        targetNamespace: team-a
        sourceRef:
          kind: GitRepository
          name: flux-system
        postBuild:
          substitute:
            v: x
    vms/a.yaml: |
      apiVersion: vmoperator.vmware.com/v1alpha5
      kind: VirtualMachine
      metadata:
        name: web
      spec:
        className: small
        imageName: ubuntu
        storageClass: gold
        bootstrap:
          cloudInit:
            cloudConfig:
              runcmd:
              - echo ${@}

- id: deployers/flux-unknown-kustomization-field
  right: Flux reads the top kustomization leniently and drops the field. The build succeeds.
  known: seen with flux 2.8.8 (`flux build kustomization --dry-run`)
  expect:
    exit: 0
    prints:
    - 1 object checked
  files:
    sync.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata:
        name: vms
        namespace: flux-system
      spec:
        interval: 10m
        path: ./vms
        prune: true
        targetNamespace: team-a
        sourceRef:
          kind: GitRepository
          name: flux-system
    vms/kustomization.yaml: |
      apiVersion: kustomize.config.k8s.io/v1beta1
      kind: Kustomization
      resources:
      - vm.yaml
      namesapce: x
    vms/vm.yaml: |
      apiVersion: vmoperator.vmware.com/v1alpha5
      kind: VirtualMachine
      metadata:
        name: web
      spec:
        className: small
        imageName: ubuntu
        storageClass: gold

- id: deployers/flux-unset-variable
  right: 'All variables are known and "class" is not one. Flux 2.8 gives className: null; kustomize-controller 1.9 fails the
    Kustomization.'
  known: seen with flux 2.8.8 (`flux build kustomization --dry-run`)
  expect:
    finds:
    - severity: error
      says: class
  files:
    sync.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata:
        name: vms
        namespace: flux-system
      spec:
        interval: 10m
        path: ./vms
        prune: true
        targetNamespace: team-a
        sourceRef:
          kind: GitRepository
          name: flux-system
        postBuild:
          substitute:
            cls: big
    vms/a.yaml: |
      apiVersion: vmoperator.vmware.com/v1alpha5
      kind: VirtualMachine
      metadata:
        name: web
      spec:
        className: ${class}
        imageName: ubuntu
        storageClass: gold

- id: deployers/flux-value-breaks-yaml
  right: The text is substituted into YAML, which then does not parse.
  known: seen with flux 2.8.8 (`flux build kustomization --dry-run`)
  expect:
    exit: 1
  files:
    sync.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata:
        name: vms
        namespace: flux-system
      spec:
        interval: 10m
        path: ./vms
        prune: true
        targetNamespace: team-a
        sourceRef:
          kind: GitRepository
          name: flux-system
        postBuild:
          substitute:
            v: 'a: b'
    vms/a.yaml: |
      apiVersion: vmoperator.vmware.com/v1alpha5
      kind: VirtualMachine
      metadata:
        name: web
      spec:
        className: ${v}
        imageName: ubuntu
        storageClass: gold

- id: deployers/helmrelease-common-metadata
  right: commonMetadata is put on every rendered object.
  known: read in the source; the controller was not run
  command:
  - check
  - --enable
  - required-label-missing
  expect:
    lacks:
    - required-label-missing
  files:
    release.yaml: |
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata:
        name: vms
        namespace: team-a
      spec:
        interval: 10m
        chart:
          spec:
            chart: ./vms
            reconcileStrategy: Revision
            sourceRef:
              kind: GitRepository
              name: flux-system
        commonMetadata:
          labels:
            app.kubernetes.io/name: web
    vms/Chart.yaml: |
      apiVersion: v2
      name: vm
      version: 0.1.0
    vms/templates/vm.yaml: |
      apiVersion: vmoperator.vmware.com/v1alpha5
      kind: VirtualMachine
      metadata:
        name: web
      spec:
        className: small
        imageName: ubuntu
        storageClass: gold
    vms/values.yaml: ''

- id: deployers/helmrelease-quoted-target-path
  right: Quotes around the value are taken off and make it a string. The newer `literal` field is not read by vmgate either.
  known: read in the source; the controller was not run
  expect:
    exit: 0
  files:
    release.yaml: |
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata:
        name: vms
        namespace: team-a
      spec:
        interval: 10m
        chart:
          spec:
            chart: ./vms
            reconcileStrategy: Revision
            sourceRef:
              kind: GitRepository
              name: flux-system
        valuesFrom:
        - kind: ConfigMap
          name: v
          valuesKey: p
          targetPath: power
      ---
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: v
        namespace: team-a
      data:
        p: '"PoweredOff"'
    vms/Chart.yaml: |
      apiVersion: v2
      name: vm
      version: 0.1.0
    vms/templates/vm.yaml: |
      apiVersion: vmoperator.vmware.com/v1alpha5
      kind: VirtualMachine
      metadata:
        name: web
      spec:
        className: small
        imageName: ubuntu
        storageClass: gold
        powerState: {{ .Values.power | quote }}
    vms/values.yaml: |
      power: PoweredOn

- id: deployers/helmrelease-values-files-replace
  right: valuesFiles take the place of the chart's values.yaml, so power is unset and the chart does not render.
  known: read in the source; the controller was not run
  expect:
    finds:
    - rule: build-failed
      severity: error
  files:
    release.yaml: |
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata:
        name: vms
        namespace: team-a
      spec:
        interval: 10m
        chart:
          spec:
            chart: ./vms
            reconcileStrategy: Revision
            sourceRef:
              kind: GitRepository
              name: flux-system
            valuesFiles:
            - vms/values-prod.yaml
    vms/Chart.yaml: |
      apiVersion: v2
      name: vm
      version: 0.1.0
    vms/templates/vm.yaml: |
      apiVersion: vmoperator.vmware.com/v1alpha5
      kind: VirtualMachine
      metadata:
        name: web
      spec:
        className: small
        imageName: ubuntu
        storageClass: gold
        powerState: {{ required "set power" .Values.power }}
    vms/values-prod.yaml: |
      size: large
    vms/values.yaml: |
      power: PoweredOn

- id: deployers/flux-artifact-generator
  right: The Kustomization reaches this repo through an ArtifactGenerator, with prune and force.
  known: a public repo
  command:
  - check
  - --target
  - '9.1'
  expect:
    finds:
    - rule: force-deletes-object
      severity: error
    - rule: vm-removed
      severity: error
    lacks:
    - boot-disk-dropped
  base:
    clusters/a/sync.yaml: |
      apiVersion: source.extensions.fluxcd.io/v1beta1
      kind: ArtifactGenerator
      metadata: {name: split, namespace: flux-system}
      spec:
        sources:
        - {alias: git, kind: GitRepository, name: flux-system}
        artifacts:
        - name: machines
          copy:
          - {from: "@git/machines/**", to: "@artifact/"}
      ---
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata: {name: vms, namespace: flux-system}
      spec:
        interval: 10m
        prune: true
        sourceRef: {kind: ExternalArtifact, name: machines}
        path: ./prod
        force: true
    machines/prod/app.yaml: |
      apiVersion: vmoperator.vmware.com/v1alpha5
      kind: VirtualMachine
      metadata:
        name: app
        namespace: team-a
      spec:
        className: small
        imageName: vmi-0123456789abcdef0
        storageClass: gold
    machines/prod/db.yaml: |
      apiVersion: vmoperator.vmware.com/v1alpha5
      kind: VirtualMachine
      metadata:
        name: db
        namespace: team-a
      spec:
        className: small
        imageName: vmi-0123456789abcdef0
        storageClass: gold
  files:
    clusters/a/sync.yaml: |
      apiVersion: source.extensions.fluxcd.io/v1beta1
      kind: ArtifactGenerator
      metadata: {name: split, namespace: flux-system}
      spec:
        sources:
        - {alias: git, kind: GitRepository, name: flux-system}
        artifacts:
        - name: machines
          copy:
          - {from: "@git/machines/**", to: "@artifact/"}
      ---
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata: {name: vms, namespace: flux-system}
      spec:
        interval: 10m
        prune: true
        sourceRef: {kind: ExternalArtifact, name: machines}
        path: ./prod
        force: true
    machines/prod/app.yaml: |
      apiVersion: vmoperator.vmware.com/v1alpha5
      kind: VirtualMachine
      metadata:
        name: app
        namespace: team-a
      spec:
        className: small
        imageName: vmi-0123456789abcdef0
        storageClass: silver
    machines/prod/cache.yaml: |
      apiVersion: vmoperator.vmware.com/v1alpha5
      kind: VirtualMachine
      metadata:
        name: cache
        namespace: team-a
      spec:
        className: small
        imageName: vmi-0123456789abcdef0
        storageClass: gold
        volumes:
        - name: data
          persistentVolumeClaim: {claimName: data}
