- id: neighbours/secret-and-claim-name-typo
  right: 'Each name is one slip away from an object beside the VM: warn at the VM, with the near match.'
  known: design.md, section 1
  expect:
    finds:
    - says: secret
      file: db.yaml
    - says: claim
      file: db.yaml
  files:
    .vmgate.yaml: |
      target: "9.0"
    db.yaml: |
      apiVersion: vmoperator.vmware.com/v1alpha3
      kind: VirtualMachine
      metadata:
        name: db
        namespace: team-a
      spec:
        className: small
        imageName: ubuntu-22.04
        storageClass: gold
        bootstrap:
          cloudInit:
            rawCloudConfig: {name: db-cloudinit, key: user-data}
        volumes:
        - name: data
          persistentVolumeClaim: {claimName: db-dat}
    pvc.yaml: |
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: db-data, namespace: team-a}
      spec:
        accessModes: [ReadWriteOnce]
        storageClassName: gold
        resources: {requests: {storage: 500Gi}}
    secret.yaml: |
      apiVersion: v1
      kind: Secret
      metadata: {name: db-cloud-init, namespace: team-a}
      stringData:
        user-data: |
          #cloud-config

- id: neighbours/unreadable-secret-blames-vm
  right: The Secret is in a file that was skipped, so its existence is not checked.
  known: a public report
  command:
  - check
  - --target
  - '9.1'
  expect:
    exit: 0
  files:
    .vmgate.yaml: |
      cluster: {complete: true, files: [c.vmgate-snapshot]}
      rules: {ignore: [no-storage-class]}
    c.vmgate-snapshot: |
      apiVersion: vmoperator.vmware.com/v1alpha5
      kind: VirtualMachineClass
      metadata: {name: small, namespace: team-a}
      spec: {hardware: {cpus: 2, memory: 4Gi}}
      ---
      apiVersion: vmoperator.vmware.com/v1alpha5
      kind: VirtualMachineImage
      metadata:
        name: vmi-0123456789abcdef0
        namespace: team-a
      status:
        name: ubuntu-lts
        type: OVF
    secret.yaml: |
      apiVersion: v1
      kind: Secret
      metadata: {name: app-init, namespace: team-a}
      stringData:
      {% if site == "east" %}
        user-data: "#cloud-config"
      {% endif %}
    vm.yaml: |
      apiVersion: vmoperator.vmware.com/v1alpha5
      kind: VirtualMachine
      metadata:
        name: app
        namespace: team-a
      spec:
        className: small
        imageName: vmi-0123456789abcdef0
        bootstrap:
          cloudInit:
            rawCloudConfig: {name: app-init, key: user-data}

- id: neighbours/storage-class-impossible-name
  right: No StorageClass can have this name, so no inventory is needed. Suggest gold-storage-policy. The same goes for every
    reference.
  known: a public commit
  command:
  - check
  - --target
  - '9.0'
  expect:
    finds:
    - severity: error
      says: gold-storage-policy
  files:
    vm.yaml: |
      apiVersion: vmoperator.vmware.com/v1alpha3
      kind: VirtualMachine
      metadata:
        name: app
        namespace: team-a
      spec:
        className: small
        imageName: vmi-0123456789abcdef0
        storageClass: Gold Storage Policy
