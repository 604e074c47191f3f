version: 1
defaults:
  layer: removal
  at: metadata.name
  approvable: true
  params: {acknowledged: []}  # the suppress stage reads it
  warnWhen: "!(fate.deletes && fate.certain)"
  assumes: "{fate.assumes}"
rules:
- id: vks-cluster-removed
  summary: A change deletes a VKS cluster, or leaves it without an owner.
  kinds: [Cluster.cluster.x-k8s.io, TanzuKubernetesCluster.run.tanzu.vmware.com]
  let:
    id: &id "(has(metadata.namespace) ? metadata.namespace + '/' : '') + self"
    class: spec.?topology.classRef.name.orValue(spec.?topology['class'].orValue(''))
    # Cluster API has other providers too, whose clusters have nothing to do with the Supervisor.
    isVKS: >-
      object.kind == 'TanzuKubernetesCluster' || size(classReferences(object)) > 0 ||
      class == 'tanzukubernetescluster' || string(class).startsWith('builtin-generic-')
  when: isVKS
  message: 'this change {fate.verb} the VKS cluster "{self}" with its nodes: {fate.reason}'
  help: >-
    {fate.steps == '' ? '' : fate.steps + '; '}if it is meant to go, end a commit message with
    `Vmgate-Approve: {id}`
  consequence: A deleted cluster takes its workloads with it. The line shown is that of the base revision.
  reason: The nodes of a VKS cluster are VMs that belong to it, and are deleted with it.
  remedy: keep the cluster, or approve its deletion with the commit trailer `Vmgate-Approve`
  examples:
    given: {files: {}}
    fail:
    - oldFiles:
        cluster.yaml: |
          apiVersion: cluster.x-k8s.io/v1beta2
          kind: Cluster
          metadata: {name: shop, namespace: team-a}
          spec: {topology: {classRef: {name: builtin-generic-v3.4.0}}}
    - oldFiles:
        cluster.yaml: |
          apiVersion: run.tanzu.vmware.com/v1alpha3
          kind: TanzuKubernetesCluster
          metadata: {name: shop, namespace: team-a}
    pass:
      oldFiles:
        cluster.yaml: |
          apiVersion: cluster.x-k8s.io/v1beta1
          kind: Cluster
          metadata: {name: shop, namespace: team-a}
          spec: {topology: {class: quick-start}}

- id: replica-set-removed
  summary: A change deletes a VirtualMachineReplicaSet, or leaves it without an owner.
  kinds: [VirtualMachineReplicaSet]
  let: {id: *id}
  when: spec.?replicas.orValue(1) != 0
  message: 'this change {fate.verb} the replica set "{self}" with its VMs: {fate.reason}'
  help: >-
    {fate.steps == '' ? '' : fate.steps + '; '}if it is meant to go, end a commit message with
    `Vmgate-Approve: {id}`
  consequence: A deleted VM takes its boot disk with it. The line shown is that of the base revision.
  reason: The VMs of a replica set belong to it, and are deleted with it.
  remedy: scale it to 0 first, or approve its deletion with the commit trailer `Vmgate-Approve`
  examples:
    given: {files: {}}
    fail:
      oldFiles:
        set.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachineReplicaSet
          metadata: {name: web, namespace: team-a}
          spec: {replicas: 2}
    pass:
      oldFiles:
        set.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachineReplicaSet
          metadata: {name: web, namespace: team-a}
          spec: {replicas: 0}

- id: namespace-removed
  summary: A change deletes a namespace that still has VMs.
  kinds: [Namespace]
  let:
    machines: >-
      cluster.known('VirtualMachine', self).filter(machine, vm.isOutlastedBy(machine))
      + vm.orphanedIn(self)
  when: fate.deletes && size(machines) > 0
  message: >-
    this change {fate.verb} the namespace "{self}", which has VM "{machines[0].metadata.name}"{size(machines)
    == 1 ? '' : ' and ' + string(size(machines) - 1) + ' more'}: {fate.reason}
  help: >-
    {fate.steps == '' ? '' : fate.steps + '; '}if it is meant to go, end a commit message with
    `Vmgate-Approve: {self}`
  consequence: A deleted namespace takes all its objects with it. The line shown is that of the base revision.
  reason: Kubernetes deletes every object of a deleted namespace, whatever protects it from a deployer.
  remedy: keep the namespace, or approve its deletion with the commit trailer `Vmgate-Approve`
  examples:
    given:
      oldFiles:
        namespace.yaml: |
          apiVersion: v1
          kind: Namespace
          metadata: {name: team-a}
    fail:
      files:
        vm.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata: {name: db, namespace: team-a}
          spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
    pass: {files: {}}
