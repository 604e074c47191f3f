version: 1
defaults:
  raisedBy: sources
rules:
- id: applicationset-fails
  summary: An ApplicationSet cannot generate its Applications, or generates one that cannot work.
  reason: >-
    If a generator or a template fails, Argo CD creates and updates none of the set's Applications.
    An Application whose name is taken or invalid is not created, and one with an unfilled parameter
    in its source or destination never syncs. This is a warning if the set's path holds nothing for
    the Supervisor.
  remedy: mend the generator or the template at this line
  dependsOn: [inventory]
  examples:
    fail:
      files:
        set.yaml: |
          apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: shop}
          spec:
            generators: [{list: {elements: [{env: dev}]}}]
            template:
              metadata: {name: "shop-{{ .env }}"}
              spec: {source: {path: vms}, destination: {namespace: team-a}}
        vms/vm.yaml: &vm |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata: {name: web}
          spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
    pass:
      files:
        set.yaml: |
          apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: shop}
          spec:
            goTemplate: true
            generators: [{list: {elements: [{env: dev}]}}]
            template:
              metadata: {name: "shop-{{ .env }}"}
              spec: {source: {path: vms}, destination: {namespace: team-a}}
        vms/vm.yaml: *vm
