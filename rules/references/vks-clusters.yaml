version: 1
defaults:
  kinds: [Cluster.cluster.x-k8s.io]
  each: {class: classReferences(object)}
  field: "[class.path]"
sample:
  apiVersion: cluster.x-k8s.io/v1beta1
  kind: Cluster
  metadata: {name: shop, namespace: team-a}
  spec:
    topology:
      class: builtin-generic-v3.3.0
      variables: [{name: vmClass, value: medium}, {name: storageClass, value: gold}]
rules:
- id: vks-class-impossible-name
  summary: A VKS Cluster names a VM class or a storage class by a name that no object can have.
  let: {meant: possibleName(class.name)}
  when: "!isDNSSubdomain(class.name)"
  message: >-
    no {class.kind} can be named "{class.name}"{meant == '' ? '' : '; did you mean "' + meant + '"?'}
  consequence: The nodes or volumes that need the class cannot be created.
  reason: An object's name has up to 253 lower-case letters, digits, hyphens and dots.
  remedy: use the name that `kubectl get` shows
  examples:
    fail:
    - spec:
        topology:
          controlPlane:
            variables: {overrides: [{name: volumes, value: [{name: etcd, storageClass: Gold Policy}]}]}
    - spec:
        topology:
          variables:
          - {name: vmClass, value: medium}
          - {name: vsphereOptions, value: {persistentVolumes: {availableStorageClasses: [gold, Silver]}}}
    pass:
    - {}
    - spec: {topology: {variables: [{name: storageClass, value: Premium_LRS}]}}

- id: vks-class-not-found
  summary: A VKS Cluster's VM class or storage class does not exist, or this change removes it.
  when: isDNSSubdomain(class.name) && cluster.lacks(class.kind, class.name)
  let: {meant: "cluster.nearName(class.kind, class.name)"}
  message: >-
    {cluster.wasRemoved(class.kind, class.name) ? 'this change removes the' : 'there is no'}
    {class.kind} "{class.name}"{meant == '' ? '' : '; did you mean "' + meant + '"?'}
  consequence: The nodes or volumes that need the class cannot be created.
  reason: A cluster's nodes are VMs of its namespace, and need their classes as any VM does.
  remedy: name a class that the namespace has, or keep this one
  dependsOn: [base, inventory]
  examples:
    given:
      config: {cluster: {inGit: [VirtualMachineClass]}}
      metadata: {name: shop}
      files: &class
        class.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachineClass
          metadata: {name: medium, namespace: team-a}
    fail:
      spec:
        topology:
          workers:
            machineDeployments: [{name: pool, variables: {overrides: [{name: vmClass, value: huge}]}}]
    pass: {}

- id: vks-class-nearly-matches
  summary: A VKS Cluster names a class that is not known, and is one slip away from one that is.
  severity: warning
  let: {meant: "cluster.nearName(class.kind, class.name)"}
  when: meant != '' && isDNSSubdomain(class.name) && !cluster.lacks(class.kind, class.name)
  message: no {class.kind} "{class.name}" is known; did you mean "{meant}"?
  reason: The class may exist outside Git, so this is only a warning.
  remedy: spell the name the same way in both places
  dependsOn: [inventory]
  examples:
    given: {files: *class}
    fail:
      spec: {topology: {variables: [{name: vmClass, value: meduim}]}}
    pass:
      spec: {topology: {variables: [{name: vmClass, value: large}]}}

- id: vks-storage-class-without-quota
  summary: No ResourceQuota of the namespace names a VKS Cluster's storage class.
  features: ["!PodVMOnStretchedSupervisor"]
  when: >-
    class.kind == 'StorageClass' && cluster.lookup('StorageClass', class.name) != null
    && !cluster.hasQuota(class.name)
  severity: warning
  message: the StorageClass "{class.name}" is not assigned to this namespace
  reason: >-
    The server refuses a new VM with such a class, and a cluster's nodes are VMs. What it does with
    the Cluster itself, or with a class that only volumes use, is not known.
  remedy: use a class of this namespace, or have the storage policy added to it
  dependsOn: [inventory]
  examples:
    given:
      config: {cluster: {inGit: [ResourceQuota]}}
    fail:
      cluster: [&gold {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: gold}}]
    pass:
      cluster:
      - *gold
      - apiVersion: v1
        kind: ResourceQuota
        metadata: {name: team-a-storagequota, namespace: team-a}
        spec: {hard: {gold.storageclass.storage.k8s.io/requests.storage: 1Ti}}
