version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
  operations: [update]
  changed: spec.network
sample:
  apiVersion: vmoperator.vmware.com/v1alpha6
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: mac-address-changed
  summary: The MAC address of an existing interface is added, changed or removed.
  changed: ['spec.network.interfaces[nic].macAddr', 'spec.network.interfaces[nic].name']
  features: [MutableNetworks]
  at: spec.network.interfaces[nic]
  let:
    differing: >-
      oldSpec.?network.?interfaces.orValue([]).filter(earlier,
        earlier.?macAddr.orValue('') != self.?macAddr.orValue('') && earlier.name == self.name
        && has(earlier.network) && has(self.network) && earlier.network.name == self.network.name
        && earlier.network.?kind.orValue('') == self.network.?kind.orValue(''))
  when: size(differing) > 0
  field: .macAddr
  denial: Invalid
  message: >-
    the macAddr of interface "{self.name}" cannot change from "{differing[0].?macAddr.orValue('')}" to
    "{self.?macAddr.orValue('')}"
  reason: The address is fixed when the port is created. It is compared as text, so letter case counts.
  remedy: >-
    restore the old value, or replace the interface with one of another name, or
    put `# vmgate: recreate` above the document if the VM is not in the cluster yet, or will be
    deleted and created anew
  examples:
    given:
      old: &one-interface {spec: {network: {interfaces: [{name: eth0}]}}}
    fail: &with-mac {spec: {network: {interfaces: [{name: eth0, macAddr: "00:50:56:00:00:01"}]}}}
    pass: {spec: {network: {interfaces: [{name: eth1, macAddr: "00:50:56:00:00:01"}]}}}

- id: interface-count-changed
  summary: An interface is added or removed, on a Supervisor that fixes them at creation.
  features: ["!MutableNetworks"]
  let:
    before: size(oldSpec.?network.?interfaces.orValue([]))
    after: size(spec.?network.?interfaces.orValue([]))
  when: before != after
  field: spec.network.interfaces
  onKey: true
  denial: Forbidden
  message: the number of interfaces cannot change from {before} to {after}, because the feature MutableNetworks is off
  reason: &frozen Without MutableNetworks, a VM keeps the interfaces that it was created with, in their order.
  remedy: &restore >-
    restore the interfaces as they were, or
    put `# vmgate: recreate` above the document if the VM is not in the cluster yet, or will be
    deleted and created anew
  dependsOn: [base, inventory]
  examples:
    given: &frozen-base
      config: {features: {MutableNetworks: false}}
      old: *one-interface
    fail: {spec: {network: {interfaces: [{name: eth0}, {name: eth1}]}}}
    pass: *one-interface

- id: network-added-or-removed
  summary: An update adds or removes `network` as a whole, which release 8.0.3 cannot handle.
  behaviours: ["!NetworkMayComeAndGo"]
  when: has(spec.network) != has(oldSpec.network)
  field: spec.network
  onKey: true
  denial: {type: InternalError, path: ""}
  message: >-
    this apply {has(spec.network) ? 'adds' : 'removes'} spec.network, and on {release} the webhook
    fails on that
  reason: The webhook compares the old interfaces with the new, and crashes if one side has no `network`.
  remedy: *restore
  dependsOn: [base, inventory]
  examples:
    given:
      apiVersion: &second vmoperator.vmware.com/v1alpha2
      metadata: &no-nic {annotations: {vmoperator.vmware.com/no-default-nic: "true"}}
      old: {apiVersion: *second, metadata: *no-nic}
      spec: {network: {hostName: db}}
    fail: {config: {target: 8.0.3}}
    pass: {config: {target: 9.0.0}}

- id: interface-changed
  summary: The name or network of an interface changes, on a Supervisor that fixes them at creation.
  features: ["!MutableNetworks"]
  at: spec.network.interfaces[nic]
  each: {part: "['name', 'network']"}
  let:
    earlier: &old-interfaces oldSpec.?network.?interfaces.orValue([])
    isCompared: &compared >-
      size(earlier) == size(spec.network.interfaces)
      && (!behaviours.FailoverFreesInterfaces || !('vmoperator.vmware.com/failed-over-vm' in annotations))
    isDropped: >-
      part == 'network' && has(earlier[nicIndex].network)
      && !(self.?network.?kind.hasValue() && self.?network.?apiVersion.hasValue())
  when: isCompared && self[?part].orValue(null) != earlier[nicIndex][?part].orValue(null)
  field: .[part]
  denial: Forbidden
  message: >-
    the {part} of interface "{earlier[nicIndex].name}" cannot change, because the feature MutableNetworks is
    off{isDropped ? '; this apply drops the apiVersion or kind of its reference' : ''}
  help: >-
    {!isDropped ? 'restore the old value' : written.apiVersion.endsWith('/v1alpha1')
    ? 'write the networkType that the cluster has' : 'write the reference in full, as the cluster has it'}, or
    put `# vmgate: recreate` above the document if the VM is not in the cluster yet, or will be
    deleted and created anew
  reason: *frozen
  remedy: *restore
  dependsOn: [base, inventory]
  examples:
    given: *frozen-base
    fail:
    - spec: {network: {interfaces: [{name: eth1}]}}
    - spec: {network: {interfaces: [{name: eth0, network: {name: web}}]}}
    pass: {spec: {network: {interfaces: [{name: eth0, dhcp4: true}]}}}

- id: frozen-mac-address-changed
  summary: The MAC address of an interface changes, on a Supervisor that fixes interfaces at creation.
  features: ["!MutableNetworks"]
  at: spec.network.interfaces[nic]
  let:
    earlier: *old-interfaces
    isCompared: *compared
  when: isCompared && self.?macAddr.orValue('') != earlier[nicIndex].?macAddr.orValue('')
  field: .macAddr
  denial: Invalid
  message: >-
    the macAddr of interface "{self.name}" cannot change from "{earlier[nicIndex].?macAddr.orValue('')}" to
    "{self.?macAddr.orValue('')}"
  reason: *frozen
  remedy: *restore
  dependsOn: [base, inventory]
  examples:
    given: *frozen-base
    fail: *with-mac
    pass: *one-interface
