version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
sample:
  apiVersion: vmoperator.vmware.com/v1alpha6
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: network-provider-missing
  summary: A VM has interfaces or a TCP probe, and its namespace has no network provider.
  features: [PerNamespaceNetworkProvider]
  at: [spec.network.interfaces, spec.readinessProbe.tcpSocket]
  when: size(vm.providers) == 0
  onKey: true
  denial: {type: InternalError, path: ""}
  explainedByHistory: always
  message: the namespace has no NetworkSettings "default" that names a network provider
  reason: The webhook needs the provider to judge these fields, and fails the request without it.
  remedy: ask the administrator to set up networking for the namespace
  examples:
    given:
      config: {features: {PerNamespaceNetworkProvider: true}}
      cluster:
      - apiVersion: netoperator.vmware.com/v1alpha1
        kind: NetworkSettings
        metadata: {name: default, namespace: team-a}
      spec: {network: {disabled: true}}
    fail: {spec: {readinessProbe: {tcpSocket: {port: 6443}}}}
    pass: {}

- id: network-api-version-malformed
  summary: The `apiVersion` of a network reference has more than one slash.
  behaviours: [NetworkVersionParsed]
  at: spec.network.interfaces[nic].network.apiVersion
  when: apiGroup(self) == '' && self.indexOf('/') != self.lastIndexOf('/')
  denial: Invalid
  message: '"{self}" is not of the form group/version'
  reason: The Supervisor reads the provider from the API group.
  remedy: &use-default remove `apiVersion` and `kind` to get those of the namespace's provider
  examples:
    fail: {spec: {network: {interfaces: [{name: eth0, network: {name: web, apiVersion: vmware.com/nsx/v1alpha1}}]}}}
    pass: &on-subnet
      spec:
        network:
          interfaces:
          - {name: eth0, network: {name: web, apiVersion: crd.nsx.vmware.com/v1alpha1, kind: Subnet}}

- id: network-group-unknown
  summary: A network reference has an API group that belongs to no provider.
  behaviours: [NetworkProviderChecks]
  at: spec.network.interfaces[nic].network
  when: >-
    has(self.apiVersion) && size(networkKinds(self.apiVersion)) == 0 && apiGroup(self.apiVersion) !=
    '' && has(self.kind)
  field: .apiVersion
  denial: NotSupported
  message: no network provider has the API group "{apiGroup(self.apiVersion)}"
  reason: Networks are in crd.nsx.vmware.com (VPC), netoperator.vmware.com (VDS) or vmware.com (NSX-T).
  remedy: *use-default
  examples:
    fail: {spec: {network: {interfaces: [{name: eth0, network: {name: web, apiVersion: nsx.vmware.com/v1alpha1}}]}}}
    pass: *on-subnet

- id: network-of-other-provider
  summary: A network reference belongs to a provider that the namespace does not use.
  behaviours: [NetworkProviderChecks]
  only: size(vm.providers) > 0
  at: spec.network.interfaces[nic].network
  when: >-
    has(self.apiVersion) && has(self.kind) && size(networkKinds(self.apiVersion)) > 0
    && vm.providers.all(provider, provider.group != apiGroup(self.apiVersion))
  field: .apiVersion
  denial: NotSupported
  message: >-
    interface "{nic.name}" refers to a network in {apiGroup(self.apiVersion)}, but the namespace uses
    {vm.providers.map(provider, provider.name + ' (' + provider.group + ')').join(' and ')}
  reason: A VM can attach only to networks of its namespace's provider.
  remedy: refer to a network of that provider, or correct `network` in the config
  examples:
    given: *on-subnet
    fail: {config: {network: VDS}}
    pass: {config: {network: VPC}}

- id: network-kind-unsupported
  summary: A network reference has a kind that its API group lacks.
  behaviours: [NetworkProviderChecks]
  at: spec.network.interfaces[nic].network
  let:
    offered: networkKinds(self.?apiVersion.orValue(''))
  when: has(self.kind) && !(self.kind in offered) && size(offered) > 0 && !vm.rulesOutGroup(apiGroup(self.apiVersion))
  field: .kind
  denial: NotSupported
  message: '{apiGroup(self.apiVersion)} has no network of the kind "{self.kind}"'
  help: use {offered.join(' or ')}, or set the `apiVersion` that has this kind
  reason: Each provider has its own kinds. A missing `apiVersion` or `kind` is filled in from the default provider.
  remedy: use a kind of the provider that the `apiVersion` names
  examples:
    fail:
    - spec:
        network:
          interfaces:
          - {name: eth0, network: {name: web, apiVersion: crd.nsx.vmware.com/v1alpha1, kind: Network}}
    - config: {network: VPC}
      spec: {network: {interfaces: [{name: eth0, network: {name: web, kind: Network}}]}}
    pass: *on-subnet

- id: interface-object-name-invalid
  summary: The names of a VM, a network and an interface do not join into a valid object name.
  at: spec.network.interfaces[nic]
  let:
    middle: self.?network.?name.orValue('')
    joined: metadata.?name.orValue('vm') + (middle == '' ? '-' :'-' + middle + '-') + self.name
    culprit: "middle != '' && isDNSSubdomain('vm-' + self.name) ? 'network' : 'name'"
  when: "!isDNSSubdomain(joined) && isDNSSubdomain(metadata.?name.orValue('vm'))"
  field: .[culprit]
  denial: {type: Invalid, path: "spec.network.interfaces[{nicIndex}].name"}
  message: >-
    the interface's object would be named "{joined}", which
    {size(joined) > 253 ? 'is over 253 characters' : 'is not a lower-case DNS name'}
  reason: The operator creates an object for each interface, named after the VM, the network and the interface.
  remedy: >-
    use the network's Kubernetes name, with only lower-case letters, digits, dashes and dots, and
    keep the three names short
  examples:
    fail: {spec: {network: {interfaces: [{name: eth0, network: {name: VM Network}}]}}}
    pass: {spec: {network: {interfaces: [{name: eth0, network: {name: vm-network}}]}}}

- id: mac-address-unsupported
  summary: An interface has a MAC address, on a network that is not a VPC's.
  at: spec.network.interfaces[nic].macAddr
  when: apiGroup(nic.?network.?apiVersion.orValue('')) != 'crd.nsx.vmware.com'
  denial: Invalid
  message: interface "{nic.name}" is not on a VPC network, so it cannot choose its MAC address
  reason: The other providers assign MAC addresses themselves.
  remedy: remove `macAddr`
  dependsOn: [inventory]
  examples:
    given: {spec: {network: {interfaces: [{name: eth0, macAddr: "00:50:56:00:00:01"}]}}}
    fail: {config: {network: VDS}}
    pass: {config: {network: VPC}}
