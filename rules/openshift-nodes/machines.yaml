version: 1
defaults:
  kinds: [Node.openshift]
sample:
  apiVersion: vmoperator.vmware.com/v1alpha6
  kind: VirtualMachine
  metadata: {name: master-0, namespace: ocp, labels: {role: master}}
  spec: {className: large, imageName: rhcos, storageClass: gold, advanced: {bootDiskCapacity: 120Gi}}
rules:
- id: openshift-node-too-small
  summary: A node has fewer CPUs or less memory than OpenShift requires for its role.
  at: spec
  each: {what: "['cpu', 'memory']"}
  let:
    least: "(facts.role == 'compute' ? {'cpu': '2', 'memory': '8G'} : {'cpu': '4', 'memory': '16G'})[what]"
    isOwn: self.?resources.size[?what].hasValue()
  when: facts.size[what] != null && quantity(facts.size[what]).isLessThan(quantity(least))
  field: "spec[isOwn ? 'resources' : 'className']"
  related: [{label: the class, object: facts.vmClass, field: "spec.hardware[what == 'cpu' ? 'cpus' : what]", when: "!isOwn"}]
  message: >-
    a {facts.role} node needs {what == 'cpu' ? least + ' vCPUs' : least + 'B of memory'}, and
    {isOwn ? 'resources.size' : 'the class "' + self.className + '"'} gives it {facts.size[what]}
  reason: The documented minimum is 4 vCPUs and 16 GB for the bootstrap and control plane, and half that for compute.
  remedy: use a larger class
  dependsOn: [inventory]
  examples:
    given: &single
      patch: {}
      files: &one-replica
        install-config.yaml: |
          apiVersion: v1
          metadata: {name: prod}
          baseDomain: example.com
          platform: {none: {}}
          networking: {machineNetwork: [{cidr: 192.168.10.0/24}]}
          controlPlane: {replicas: 1}
          compute: [{name: worker, replicas: 0}]
      config:
        openshift:
          clusters:
          - installConfig: install-config.yaml
            namespace: ocp
            bootstrap: {role: bootstrap}
            controlPlane: {role: master}
            compute: {role: worker}
            externalLoadBalancer: true
      cluster:
      - &large
        apiVersion: vmoperator.vmware.com/v1alpha6
        kind: VirtualMachineClass
        metadata: {name: large, namespace: ocp}
        spec: {hardware: {cpus: 4, memory: 16G}}
    fail:
    - cluster: [{<<: *large, spec: {hardware: {cpus: 2, memory: 16Gi}}}]
    - spec: {resources: {size: {memory: 8Gi}}}
    pass:
    - {}
    - cluster: [{<<: *large, spec: {hardware: {cpus: 2, memory: 16Gi}}}]
      spec: {resources: {size: {cpu: 4}}}

- id: openshift-node-size-unknown
  summary: A node's class is not in the input, so its size is not checked.
  severity: info
  at: spec.className
  when: self != '' && (facts.size.cpu == null || facts.size.memory == null)
  message: the size of the class "{self}" is not known, so it was not held against OpenShift's minimum
  reason: A node's CPUs and memory come from its class.
  remedy: save the classes with `vmgate snapshot` and list the file in `cluster.files`
  dependsOn: [inventory]
  examples:
    given: *single
    fail: {cluster: []}
    pass: {}

- id: openshift-boot-disk-too-small
  summary: A node's boot disk is under 100 GB.
  at: spec.advanced.bootDiskCapacity
  when: quantity(self).isLessThan(quantity('100G'))
  message: a node needs a boot disk of 100 GB, and this one has {self}
  reason: The disk holds the system, every container image and, on the control plane, etcd.
  remedy: set `bootDiskCapacity` to 100Gi or more
  dependsOn: [inventory]
  examples:
    given: *single
    fail: {spec: {advanced: {bootDiskCapacity: 60Gi}}}
    pass: {spec: {advanced: {bootDiskCapacity: 100Gi}}}

- id: openshift-boot-disk-unsized
  summary: A node's boot disk is left at the size of its image.
  severity: info
  when: "!spec.?advanced.bootDiskCapacity.hasValue()"
  field: spec.advanced.bootDiskCapacity
  message: the boot disk keeps the size of the image, which may be under the 100 GB that a node needs
  reason: An image's disk is usually far smaller than a node's.
  remedy: set `advanced.bootDiskCapacity` to 100Gi or more
  dependsOn: [inventory]
  examples:
    given: *single
    fail: {spec: {advanced: null}}
    pass: {}

- id: openshift-control-plane-not-spread
  summary: Nothing keeps two control plane VMs on different hosts.
  severity: warning
  when: facts.mayShareHostWith != null
  field: spec.affinity.vmAntiAffinity
  related: [{label: the other VM, object: facts.mayShareHostWith, field: metadata.name}]
  message: nothing keeps {metadata.name} and {facts.mayShareHostWith.metadata.name} off the same host
  reason: If one host takes two of three etcd members with it, the cluster's API stops.
  remedy: >-
    give the control plane VMs a `vmAntiAffinity` term for their own labels with the topologyKey
    kubernetes.io/hostname, or each a zone of its own
  dependsOn: [inventory]
  examples:
    given: &triple
      <<: *single
      files:
        install-config.yaml: |
          apiVersion: v1
          metadata: {name: prod}
          baseDomain: example.com
          platform: {none: {}}
      cluster:
      - &peer
        apiVersion: vmoperator.vmware.com/v1alpha6
        kind: VirtualMachine
        metadata: {name: master-1, namespace: ocp, labels: {role: master, topology.kubernetes.io/zone: zone-b}}
        spec: {className: large, imageName: rhcos, storageClass: gold}
      - {<<: *peer, metadata: {name: master-2, namespace: ocp, labels: {role: master, topology.kubernetes.io/zone: zone-c}}}
    fail:
    - {}
    - metadata: {labels: {topology.kubernetes.io/zone: zone-b}}
    pass:
    - metadata: {labels: {topology.kubernetes.io/zone: zone-a}}
    - spec:
        groupName: masters
        affinity:
          vmAntiAffinity:
            requiredDuringSchedulingPreferredDuringExecution:
            - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {role: master}}}

- id: openshift-node-address-misplaced
  summary: A node's static address is in no machine network, or in a cluster or service network.
  severity: warning
  at: spec.network.interfaces[nic].addresses[address]
  let:
    around: facts.networks.filter(network, cidr(network.cidr).containsIP(cidr(self).ip()))
    inner: around.filter(network, network.role != 'machine')
  when: isCIDR(self) && (size(inner) > 0 || (size(around) == 0 && size(facts.families.machine) > 0))
  message: >-
    {self} lies {size(inner) > 0 ? 'in ' + inner[0].label : 'outside '
    + facts.networks.filter(network, network.role == 'machine').map(network, network.label).join(' and ')}
  reason: >-
    etcd and the proxy settings pick a node's address by the machine networks, and the other two are
    routed inside the cluster.
  remedy: change the address, or `networking` in the install-config
  dependsOn: [inventory]
  examples:
    given: *single
    fail:
    - spec: {network: {interfaces: [{name: eth0, addresses: [192.168.11.10/24]}]}}
    - spec: {network: {interfaces: [{name: eth0, addresses: [10.128.0.10/24]}]}}
    pass: {spec: {network: {interfaces: [{name: eth0, addresses: [192.168.10.10/24]}]}}}

- id: openshift-node-name-repeated
  summary: Two nodes have the same host name.
  severity: warning
  when: facts.namesake != null && facts.hostName != ''
  field: spec.network.hostName
  related: [{label: the other VM, object: facts.namesake, field: spec.network.hostName}]
  message: the VM {facts.namesake.metadata.name} has the host name "{facts.hostName}" too
  reason: A node registers under its host name, so the two would take each other's place.
  remedy: give each its own `hostName`, or remove it to use the VM's name
  dependsOn: [inventory]
  examples:
    given: *triple
    fail: {spec: {network: {hostName: master-1}}}
    pass: {}

- id: openshift-ignition-in-extra-config
  summary: A node is given its Ignition config through a `guestinfo` key.
  at: spec.advanced.extraConfig[entry].key
  when: self.matches('^guestinfo[.].*(ignition|coreos|afterburn)')
  message: VM Operator reserves the prefix guestinfo, so "{self}" cannot reach the node
  reason: OpenShift's guide for vSphere uses these keys, but VM Operator refuses them and has no Ignition provider.
  remedy: try the same key as a property under `spec.bootstrap.vAppConfig`; vmgate cannot confirm that RHCOS reads it
  dependsOn: [inventory]
  examples:
    given: *single
    fail: {spec: {advanced: {extraConfig: [{key: guestinfo.ignition.config.data, value: e30=}]}}}
    pass: {}

- id: openshift-bootstrap-repeated
  summary: A cluster has more than one bootstrap VM.
  when: facts.role == 'bootstrap' && facts.firstOfRole != null
  field: metadata.labels
  related: [{label: the first, object: facts.firstOfRole, field: metadata.labels}]
  message: "{facts.firstOfRole.metadata.name} is already the bootstrap VM"
  reason: Each would start a control plane of its own.
  remedy: keep one, or narrow the `bootstrap` labels in the config
  dependsOn: [inventory]
  examples:
    given: &booting
      <<: *single
      patch: {metadata: {name: bootstrap-1, labels: {role: bootstrap}}}
      cluster: [*peer]
    fail: {cluster: [*peer, {<<: *peer, metadata: {name: bootstrap-0, namespace: ocp, labels: {role: bootstrap}}}]}
    pass: {}

- id: openshift-bootstrap-present
  summary: The bootstrap VM is still defined.
  severity: info
  when: facts.role == 'bootstrap' && facts.firstOfRole == null
  field: metadata.labels
  message: "{metadata.name} is the bootstrap VM, which is needed only during the install"
  reason: Once the control plane is up it serves nothing, and still holds the cluster's first credentials.
  remedy: delete it when `openshift-install wait-for bootstrap-complete` has returned
  dependsOn: [inventory]
  examples:
    given: *booting
    fail: {}
    pass: {patch: {metadata: {labels: {role: worker}}}}
