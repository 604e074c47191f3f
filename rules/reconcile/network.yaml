version: 1
defaults:
  kinds: [VirtualMachine]
  consequence: The apply succeeds, but a VM that is not yet deployed never starts.
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: network-not-found
  summary: The network that an interface names does not exist, or this change removes it.
  at: &name spec.network.interfaces[interface].network.name
  let:
    kind: networkKind(interface.network)
    subnet: "kind.startsWith('SubnetSet.') ? cluster.lookup('Subnet.crd.nsx.vmware.com', self) : null"
  # The platform makes vm-default and pod-default itself.
  when: >-
    kind != '' && !(self in ['', 'vm-default', 'pod-default']) && !spec.network.?disabled.orValue(false)
    && (cluster.lacksNetwork(kind, self) || subnet != null && cluster.lookup(kind, self) == null)
  message: >-
    {cluster.wasRemoved(kind, self) ? 'this change removes the' : 'the namespace has no'}
    {interface.network.kind} "{self}"{subnet == null ? '' : ', only a Subnet of that name'}
  help: >-
    {subnet == null ? 'name a network that the namespace has, or keep this one'
    : 'add `kind: Subnet`, since a name without a kind means a SubnetSet'}
  assumes: "{cluster.lacks(kind, self) ? '' : 'no such SubnetSet exists outside the checked files'}"
  condition: &not-ready {type: VirtualMachineNetworkReady, reason: NotReady}
  reason: Admission does not look the network up, and the VM's port then never becomes ready.
  remedy: name a network that the namespace has, with its kind
  dependsOn: [base, inventory]
  examples:
    given:
      config: {network: VPC}
      files:
        subnet.yaml: |
          apiVersion: crd.nsx.vmware.com/v1alpha1
          kind: Subnet
          metadata: {name: app, namespace: team-a}
    fail:
      spec: {network: {interfaces: [{name: eth0, network: {name: app}}]}}
    pass:
      spec: {network: {interfaces: [{name: eth0, network: {name: app, kind: Subnet}}]}}

- id: name-too-long-for-port
  summary: A VM that has a network interface has a name of more than 63 characters.
  at: metadata.name
  when: >-
    size(self) > 63 && !spec.?network.?disabled.orValue(false)
    && (spec.?network.?interfaces.hasValue() || !('vmoperator.vmware.com/no-default-nic' in annotations))
  message: the name has {size(self)} characters, and the VM's port can carry only 63 in its label
  condition: *not-ready
  reason: The operator labels each port with the name of its VM, and the server refuses a longer value.
  remedy: shorten the name
  examples:
    given: {spec: {network: {hostName: db}}}
    fail:
      metadata: {name: payments-reporting-backend-production-eu-central-primary-db-0001}
    pass:
      metadata: {name: payments-reporting-backend-production-eu-central-primary-db-001}

- id: port-name-taken
  summary: Two VMs need a network port of the same name.
  behaviours: [PortHasOneOwner]
  at: metadata.name
  let: {rival: vm.portRival()}
  when: rival != null
  warnWhen: "!creating"
  message: VM "{rival.vm.metadata.name}" needs a port named "{rival.port}" too
  condition: {type: "{creating ? 'VirtualMachineNetworkReady' : ''}", reason: NotReady}
  related:
  - {label: the other VM, object: rival.vm, field: metadata.name}
  consequence: The apply succeeds, but the later of the two VMs never starts.
  reason: A port is named after its VM, its network and its interface, with hyphens between them.
  remedy: rename one of the VMs, or one of the interfaces
  examples:
    given:
      files:
        other.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha5
          kind: VirtualMachine
          metadata: {name: db-app, namespace: team-a}
          spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
    fail:
      spec: {network: {interfaces: [{name: eth0, network: {name: app}}]}}
    pass:
      spec: {network: {interfaces: [{name: eth1, network: {name: app}}]}}

- id: probe-key-has-prefix
  summary: The key of a guestInfo probe starts with "guestinfo.".
  severity: warning
  at: spec.readinessProbe.guestInfo[probe].key
  when: self.startsWith('guestinfo.')
  message: the operator adds the prefix itself, and so looks for "guestinfo.{self}"
  condition: {type: Ready, reason: NotReady}
  consequence: The VM runs but is never Ready, so no service sends traffic to it.
  reason: The key is given without its prefix, as in `ready` for `guestinfo.ready`.
  remedy: remove "guestinfo." from the key
  examples:
    fail: {spec: {readinessProbe: {guestInfo: [{key: guestinfo.ready}]}}}
    pass: {spec: {readinessProbe: {guestInfo: [{key: ready}]}}}
