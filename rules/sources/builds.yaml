version: 1
defaults:
  raisedBy: sources
rules:
- id: build-failed
  summary: Kustomize or Helm cannot build an overlay or a chart.
  reason: >-
    The deployer runs the same program, so nothing of this overlay or chart gets applied. In CI, a
    program that is not installed counts as a failure too, so that the gate cannot pass unchecked.
  remedy: run `kustomize build` or `helm template` on the folder to see the whole complaint
  dependsOn: [inventory]
  examples:
    given:
      needs: [kustomize]
    fail:
      files:
        kustomization.yaml: "resources: [vm.yml]"
        vm.yaml: &vm |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata: {name: web, namespace: team-a}
          spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
    pass:
      files:
        kustomization.yaml: "resources: [vm.yaml]"
        vm.yaml: *vm

- id: reference-left-behind
  summary: Kustomize renames an object, and a VM still refers to it by its old name.
  severity: warning
  reason: >-
    A name prefix, a name suffix or a generator's hash changes the name of a Secret, claim or class.
    Kustomize follows only the references that it knows, and those of VM Operator are not among
    them. The VM is admitted and then waits for an object that never comes.
  remedy: >-
    list the field under `nameReference` in a file named by the kustomization's `configurations`,
    or keep the name (`disableNameSuffixHash: true` for a generator)
  dependsOn: [inventory]
  examples:
    given:
      needs: [kustomize]
    fail:
      files:
        kustomization.yaml: |
          namePrefix: prod-
          resources: [db.yaml]
        db.yaml: &db |
          apiVersion: v1
          kind: PersistentVolumeClaim
          metadata: {name: data, namespace: team-a}
          spec:
            accessModes: [ReadWriteOnce]
            storageClassName: gold
            resources: {requests: {storage: 10Gi}}
          ---
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata: {name: db, namespace: team-a}
          spec:
            className: small
            imageName: ubuntu-24.04
            storageClass: gold
            volumes:
            - {name: data, persistentVolumeClaim: {claimName: data}}
    pass:
      files:
        kustomization.yaml: |
          namePrefix: prod-
          resources: [db.yaml]
          configurations: [references.yaml]
        references.yaml: |
          nameReference:
          - kind: PersistentVolumeClaim
            fieldSpecs:
            - {kind: VirtualMachine, path: spec/volumes/persistentVolumeClaim/claimName}
        db.yaml: *db

- id: vm-not-deployed
  summary: A change adds a VM in a file that the kustomization or deployer around it leaves out.
  severity: warning
  reason: >-
    Kustomize builds only the files that a kustomization lists, and a deployer reads only those that
    its settings select. The change merges and syncs without an error, and no VM appears.
  remedy: >-
    list the file in the kustomization, or move it to where the deployer reads it; if it is not
    meant to be deployed, add it to `exclude` in the config
  dependsOn: [base]
  examples:
    given:
      needs: [kustomize]
      oldFiles:
        kustomization.yaml: "resources: [db.yaml]"
        db.yaml: *db
    fail:
      files:
        kustomization.yaml: "resources: [db.yaml]"
        db.yaml: *db
        web.yaml: *vm
    pass:
      files:
        kustomization.yaml: "resources: [db.yaml, web.yaml]"
        db.yaml: *db
        web.yaml: *vm
