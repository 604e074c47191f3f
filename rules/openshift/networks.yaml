version: 1
defaults:
  kinds: [InstallConfig.openshift]
  layer: validation
sample:
  apiVersion: v1
  metadata: {name: prod}
  baseDomain: example.com
  platform: {none: {}}
rules:
- id: openshift-network-type-removed
  summary: The network plugin is one that new clusters can no longer use.
  at: networking.networkType
  when: >-
    self.lowerAscii() in ['openshiftsdn', 'kuryr']
    && (facts.release == '' || !semver(facts.release).isLessThan(semver('4.15.0')))
  assumes: "{facts.release == '' ? 'you install OpenShift 4.15 or later' : ''}"
  fix: {safe: false, edits: [{set: "'OVNKubernetes'"}]}
  message: from OpenShift 4.15 on, a cluster cannot be installed with {self}
  reason: OVNKubernetes has replaced both OpenShiftSDN and Kuryr.
  remedy: use OVNKubernetes, or set `openshift.release` in the config to the release that you install
  examples:
    given: {patch: {networking: {networkType: OpenShiftSDN}}}
    fail:
    - {}
    - {patch: {networking: {networkType: kuryr}}, config: {openshift: {release: "4.15"}}}
    pass:
    - config: {openshift: {release: "4.14"}}
    - patch: {networking: {networkType: Cilium}}

- id: openshift-cidr-invalid
  summary: A network is not written as a CIDR.
  at: facts.cidrs[text]
  when: cidrFamily(self) == 0
  message: '"{self}" is not an IP address with a prefix length'
  reason: The installer cannot load the file.
  remedy: write it like 192.168.10.0/24
  examples:
    fail:
    - patch: {networking: {machineNetwork: [{cidr: 192.168.10.0}]}}
    - patch: {networking: {serviceCIDR: 172.30.0.0/33}}
    pass: &fine {patch: {networking: {machineNetwork: [{cidr: 192.168.10.0/24}]}}}

- id: openshift-cidr-missing
  summary: An entry of a network list has no `cidr`.
  at: ["networking.machineNetwork[entry]", "networking.clusterNetwork[entry]"]
  when: "!has(self.cidr)"
  field: .cidr
  message: this network has no cidr
  reason: The defaults stand in for a whole list, not for a part of an entry.
  remedy: add `cidr`, or join this item to the one that has it
  examples:
    fail: {patch: {networking: {clusterNetwork: [{hostPrefix: 23}]}}}
    pass: *fine

- id: openshift-cidr-not-a-network
  summary: A CIDR has host bits set, or its address is all zeros.
  at: facts.networks[network]
  let:
    whole: string(cidr(self.cidr).masked())
  when: whole != self.cidr || cidr(self.cidr).ip().isUnspecified()
  fix: {safe: false, when: whole != self.cidr, edits: [{set: whole}]}
  message: "{self.label} {whole != self.cidr ? 'has host bits set' : 'has an address of all zeros'}"
  help: "{whole != self.cidr ? 'the network of that address is ' + whole : 'name the network that is really used'}"
  reason: The installer takes only a network's own address, and does not round one down.
  remedy: write the first address of the network
  examples:
    fail:
    - patch: {networking: {machineNetwork: [{cidr: 192.168.10.1/24}]}}
    - patch: {networking: {machineNetwork: [{cidr: 0.0.0.0/8}]}}
    pass: *fine

- id: openshift-service-network-too-wide
  summary: A service network is wider than /12, or /108 for IPv6.
  at: facts.networks[network]
  let:
    widest: "cidrFamily(self.cidr) == 4 ? 12 : 108"
  when: self.role == 'service' && cidr(self.cidr).prefixLength() < widest
  message: "{self.label} is wider than /{widest}"
  reason: The API server allocates service addresses from at most 20 bits.
  remedy: use a narrower network, such as a /16 or an IPv6 /112
  examples:
    fail:
    - patch: {networking: {serviceNetwork: [172.32.0.0/11]}}
    - patch: {networking: {serviceNetwork: ["fd02::/64"]}}
    pass: {patch: {networking: {serviceNetwork: [172.32.0.0/12]}}}

- id: openshift-networks-overlap
  summary: Two of the machine, service and cluster networks overlap.
  at: facts.networks[network]
  when: has(self.overlaps)
  related: [{label: the other network, field: "facts.networks[self.overlaps.index]"}]
  message: "{self.label} overlaps {self.overlaps.label}"
  reason: A node could not tell whether an address is that of a pod, a service or another machine.
  remedy: give `machineNetwork`, `serviceNetwork` and `clusterNetwork` separate ranges
  examples:
    fail:
    - patch: {networking: {machineNetwork: [{cidr: 10.0.0.0/8}]}}
    - patch: {networking: {serviceCIDR: 10.0.128.0/17}}
    - patch: {networking: {machineNetwork: [{cidr: 10.1.2.0/24}, {cidr: 10.1.0.0/16}]}}
    pass: {patch: {networking: {machineNetwork: [{cidr: 10.0.0.0/9}]}}}

- id: openshift-network-overlaps-ovn
  summary: A network overlaps a range that OVN-Kubernetes uses inside the cluster.
  only: object.networking.networkType == 'OVNKubernetes'
  at: facts.networks[network]
  let:
    join: object.networking.?ovnKubernetesConfig.ipv4.internalJoinSubnet.orValue('100.64.0.0/16')
    taken: >-
      ['100.88.0.0/16', '169.254.0.0/17', 'fd98::/64', 'fd97::/64', 'fd69::/112'].filter(range,
        cidr(range).containsCIDR(self.cidr) || cidr(self.cidr).containsCIDR(range))
  when: size(taken) > 0 || (isCIDR(join) && (cidr(join).containsCIDR(self.cidr) || cidr(self.cidr).containsCIDR(join)))
  related:
  - label: the join subnet
    field: networking.ovnKubernetesConfig.ipv4.internalJoinSubnet
    when: size(taken) == 0 && object.networking.?ovnKubernetesConfig.ipv4.internalJoinSubnet.hasValue()
  message: "{self.label} overlaps {size(taken) > 0 ? taken[0] : 'the join subnet ' + join}, which OVNKubernetes uses itself"
  help: >-
    choose another range{size(taken) > 0 ? '' :
    ', or move the join subnet with networking.ovnKubernetesConfig.ipv4.internalJoinSubnet'}
  reason: The plugin joins its routers and masquerades traffic in these ranges, on every node.
  remedy: choose another range
  examples:
    given: {patch: {networking: {machineNetwork: [{cidr: 100.64.8.0/24}]}}}
    fail:
    - {}
    - patch: {networking: {networkType: ovnkubernetes, machineNetwork: [{cidr: 100.88.0.0/24}]}}
    - patch: {networking: {ovnKubernetesConfig: {ipv4: {internalJoinSubnet: 10.130.0.0/16}}}}
    pass:
    - patch: {networking: {ovnKubernetesConfig: {ipv4: {internalJoinSubnet: 100.65.0.0/16}}}}
    - patch: {networking: {networkType: Calico}}

- id: openshift-network-overlaps-docker
  summary: A network overlaps the range of Docker's default bridge.
  layer: advice
  severity: warning
  at: facts.networks[network]
  when: cidr('172.17.0.0/16').containsCIDR(self.cidr) || cidr(self.cidr).containsCIDR('172.17.0.0/16')
  message: "{self.label} overlaps 172.17.0.0/16, the default Docker bridge"
  reason: A host that runs Docker sends that range to its own bridge, and so cannot reach it in the cluster.
  remedy: choose another range
  examples:
    fail: {patch: {networking: {machineNetwork: [{cidr: 172.17.4.0/24}]}}}
    pass: *fine

- id: openshift-host-prefix-invalid
  summary: A cluster network cannot be split into subnets of its `hostPrefix`.
  at: networking.clusterNetwork[entry]
  let:
    prefix: self.?hostPrefix.orValue(0)
    isIPv6: cidrFamily(self.cidr) == 6
  when: >-
    isCIDR(self.?cidr.orValue('')) && (prefix != 0 || object.networking.networkType == 'OVNKubernetes')
    && (prefix < cidr(self.cidr).prefixLength() || (isIPv6 && prefix != 64))
  field: .hostPrefix
  message: >-
    {prefix == 0 ? 'OVNKubernetes needs a hostPrefix for ' + self.cidr
    : isIPv6 && prefix != 64 ? 'the host prefix of an IPv6 network must be 64, not ' + string(prefix)
    : 'a /' + string(prefix) + ' for each node does not fit into ' + self.cidr}
  reason: Each node gets one subnet of this length for its pods.
  remedy: set `hostPrefix` to at least the network's own prefix length, such as 23, and to 64 for IPv6
  examples:
    fail:
    - patch: {networking: {clusterNetwork: [{cidr: 10.128.0.0/24, hostPrefix: 23}]}}
    - patch: {networking: {clusterNetworks: [{cidr: 10.128.0.0/24, hostSubnetLength: 9}]}}
    - patch: {networking: {clusterNetwork: [{cidr: 10.128.0.0/14}]}}
    - patch: {networking: {clusterNetwork: [{cidr: "fd01::/48", hostPrefix: 56}]}}
    pass:
    - patch: {networking: {clusterNetworks: [{cidr: 10.128.0.0/23, hostSubnetLength: 9}]}}
    - patch: {networking: {networkType: Calico, clusterNetwork: [{cidr: 10.128.0.0/14}]}}

- id: openshift-host-prefixes-differ
  summary: The IPv4 cluster networks have different host prefixes.
  at: networking.clusterNetwork
  each:
    first: self.filter(other, cidrFamily(other.?cidr.orValue('')) == 4 && has(other.hostPrefix)).transformList(i, other, i == 0, other)
    index: lists.range(size(self))
  when: >-
    cidrFamily(self[index].?cidr.orValue('')) == 4 && self[index].?hostPrefix.orValue(0) != 0
    && self[index].hostPrefix - first.hostPrefix != 0
  field: networking.clusterNetwork[index].hostPrefix
  message: the host prefix is {self[index].hostPrefix} here, but {first.hostPrefix} for {first.cidr}
  reason: All nodes get IPv4 pod subnets of one size.
  remedy: use the same `hostPrefix` for every IPv4 entry
  examples:
    fail: {patch: {networking: {clusterNetwork: [{cidr: 10.128.0.0/14, hostPrefix: 23}, {cidr: 10.132.0.0/14, hostPrefix: 24}]}}}
    pass: {patch: {networking: {clusterNetwork: [{cidr: 10.128.0.0/14, hostPrefix: 23}, {cidr: 10.132.0.0/14, hostPrefix: 23}]}}}

- id: openshift-service-networks-too-many
  summary: There is more than one service network of an IP family.
  at: networking.serviceNetwork
  when: "4 in facts.families.service && size(self) > (6 in facts.families.service ? 2 : 1)"
  message: there are {size(self)} service networks, but a cluster has one for each IP family
  reason: The service networks decide whether the cluster is IPv4, IPv6 or dual-stack.
  remedy: keep one IPv4 network, and one IPv6 network for dual-stack
  examples:
    fail: {patch: {networking: {serviceNetwork: [172.30.0.0/16, 172.31.0.0/16]}}}
    pass: &dual-stack
      patch:
        networking:
          machineNetwork: [{cidr: 192.168.10.0/24}, {cidr: "fd00:10::/64"}]
          serviceNetwork: [172.30.0.0/16, "fd02::/112"]
          clusterNetwork: [{cidr: 10.128.0.0/14, hostPrefix: 23}, {cidr: "fd01::/48", hostPrefix: 64}]

- id: openshift-dual-stack-incomplete
  summary: The services are dual-stack, but the machine or cluster networks lack an IP family.
  only: 4 in facts.families.service && 6 in facts.families.service
  each: {role: "['machine', 'cluster']", family: "[4, 6]"}
  when: "!(family in facts.families[role])"
  field: networking[role + 'Network']
  related: [{label: both families are here, field: networking.serviceNetwork}]
  message: the cluster is dual-stack, but has no IPv{family} {role} network
  reason: In a dual-stack cluster every node and every pod has an address of each family.
  remedy: add a network of that family, or keep one service network
  examples:
    given: *dual-stack
    fail: {patch: {networking: {machineNetwork: null}}}
    pass: {}

- id: openshift-mtu-unsupported
  summary: The cluster network's MTU is set on a platform other than AWS.
  at: networking.clusterNetworkMTU
  when: self != 0 && facts.on != 'aws'
  fix: {safe: false, edits: [{remove: true}]}
  message: clusterNetworkMTU can be set only on aws, not on {facts.on}
  reason: Elsewhere the network operator derives the MTU from the nodes' interfaces.
  remedy: remove it, and set the MTU in the manifest of the Cluster Network Operator if you must
  examples:
    given: {patch: {networking: {clusterNetworkMTU: 8900}}}
    fail: {}
    pass: {patch: {platform: {none: null, aws: {region: eu-west-1}}}}
