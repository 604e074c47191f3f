version: 1
defaults:
  kinds: [Layout.openshift]
sample:
  apiVersion: v1
  metadata: {name: prod}
  baseDomain: example.com
  platform: {none: {}}
  compute: [{name: worker, replicas: 0}]
rules:
- id: openshift-control-plane-count-differs
  summary: The number of control plane VMs is not the install-config's number of replicas.
  at: controlPlane.replicas
  when: self != size(facts.controlPlane)
  message: >-
    the control plane has {self} replicas, but {size(facts.controlPlane) == 0
    ? 'no VM' + (facts.namespace == '' ? '' : ' in the namespace ' + facts.namespace) + ' has its labels'
    : 'its VMs are ' + facts.controlPlane.join(', ')}
  reason: Bootstrapping waits until exactly this many control plane nodes have joined.
  remedy: make the numbers agree, or correct the `namespace` and `controlPlane` labels in the config
  dependsOn: [inventory]
  examples:
    given: &three
      patch: {}
      config:
        openshift:
          clusters:
          - &declared {installConfig: manifest.yaml, namespace: ocp, controlPlane: {role: master}, compute: {role: worker}}
      cluster:
      - &master-0
        apiVersion: vmoperator.vmware.com/v1alpha6
        kind: VirtualMachine
        metadata: {name: master-0, namespace: ocp, labels: {role: master}}
        spec: {className: large, imageName: rhcos, storageClass: gold}
      - &master-1 {<<: *master-0, metadata: {name: master-1, namespace: ocp, labels: {role: master}}}
      - &master-2 {<<: *master-0, metadata: {name: master-2, namespace: ocp, labels: {role: master}}}
    fail: {cluster: [*master-0, *master-1]}
    pass: &outside
      config: {openshift: {clusters: [{<<: *declared, externalLoadBalancer: true}]}}

- id: openshift-control-plane-not-three
  summary: The control plane does not have three VMs.
  severity: warning
  at: controlPlane.replicas
  when: self == size(facts.controlPlane) && self != 3 && self > 0
  message: >-
    {self == 1 ? 'one control plane VM makes a single-node cluster, which has a sizing of its own and no redundancy'
    : self == 2 ? 'two control plane VMs depend on fencing to survive the loss of one'
    : string(self) + ' control plane VMs are more than three, which is documented only for bare metal, up to five'}
  reason: Three is what OpenShift documents for machines that you provide.
  remedy: use three
  dependsOn: [inventory]
  examples:
    given: *three
    fail: {patch: {controlPlane: {replicas: 1}}, cluster: [*master-0]}
    pass: *outside

- id: openshift-compute-count-unsupported
  summary: There is exactly one compute VM, or none although the install-config expects some.
  severity: warning
  at: compute[pool].replicas
  when: pool.?name.orValue('') == 'worker' && (size(facts.compute) == 1 || (size(facts.compute) == 0 && self > 0))
  message: >-
    {size(facts.compute) == 1 ? facts.compute[0] + ' is the only compute VM'
    : 'with ' + string(self) + ' compute replicas the control plane runs no workloads, and there is no compute VM'}
  reason: >-
    The two routers need two nodes. The control plane stands in for them only if the compute pool has
    0 replicas.
  remedy: use two or more compute VMs, or none and 0 replicas
  dependsOn: [inventory]
  examples:
    given: *three
    fail:
    - patch: {compute: [{name: worker, replicas: 2}]}
    - cluster: [*master-0, *master-1, *master-2, &worker-0 {<<: *master-0, metadata: {name: worker-0, namespace: ocp, labels: {role: worker}}}]
    pass:
    - *outside
    - <<: *outside
      cluster: [*master-0, *master-1, *master-2, *worker-0, {<<: *master-0, metadata: {name: worker-1, namespace: ocp, labels: {role: worker}}}]

- id: openshift-balancer-missing
  summary: The cluster has no load balancer service for its API or its ingress.
  when: size(facts.unserved) > 0
  field: platform
  message: >-
    no VirtualMachineService of the type LoadBalancer passes
    {facts.unserved.map(port, 'port ' + string(port.number) + ' (' + port.purpose + ')')} to this cluster's VMs
  reason: On machines that you provide, the cluster brings no load balancer of its own.
  remedy: add the services, or set `externalLoadBalancer` for this cluster in the config
  dependsOn: [inventory]
  examples:
    given: *three
    fail: {}
    pass:
    - *outside
    - {patch: {controlPlane: {replicas: 1}}, cluster: [*master-0]}

- id: openshift-dns-records-needed
  summary: A cluster on VMs needs DNS records, which cannot be checked offline.
  severity: info
  at: baseDomain
  when: size(facts.hostNames) > 0
  message: >-
    DNS was not checked; under {metadata.?name.orValue('')}.{self} there must be api and api-int (the API's
    balancer), *.apps (the ingress balancer) and {facts.hostNames}, and a PTR record for all but the wildcard
  reason: Nodes find the API, and often their own names, through DNS from their first boot on.
  remedy: create the records before the install; `vmgate plan` lists them with their targets
  dependsOn: [inventory]
  examples:
    given: *three
    fail: {}
    pass: {config: {openshift: {clusters: []}}}
