version: 1
defaults:
  kinds: [VirtualMachine]
  severity: warning
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: gateway-outside-prefix
  summary: A gateway lies outside the prefix of each of its interface's addresses.
  at:
  - spec.network.interfaces[interface].gateway4
  - spec.network.interfaces[interface].gateway6
  when: has(interface.addresses) && isOffLink(self, interface.addresses)
  message: >-
    the gateway {self} is outside {interface.addresses.filter(a, cidrFamily(a) == ipFamily(self))}
  consequence: The VM starts, and its guest may be unable to reach the gateway.
  reason: Neither admission nor the operator compares a gateway with the addresses.
  remedy: correct the gateway, or the prefix length of the address
  examples:
    fail:
    - spec: {network: {interfaces: [{name: eth0, addresses: [10.0.1.5/24], gateway4: 10.0.2.1}]}}
    - spec: {network: {interfaces: [{name: eth0, addresses: [10.0.1.5/32], gateway4: 10.0.1.1}]}}
    - spec:
        network: {interfaces: [{name: eth0, addresses: ["fd00:1::5/64"], gateway6: "fd00:2::1"}]}
    pass:
    - spec: {network: {interfaces: [{name: eth0, addresses: [10.0.1.5/22], gateway4: 10.0.2.1}]}}
    - spec: {network: {interfaces: [{name: eth0, addresses: [10.0.1.5/24], gateway4: None}]}}
    - spec: {network: {interfaces: [{name: eth0, addresses: ["fd00:1::5/64"], gateway6: "fe80::1"}]}}

- id: second-default-gateway
  summary: Two interfaces of a VM each give the guest a default gateway.
  at: spec.network.interfaces[interface]
  let:
    earlier: "interfaceIndex == 0 ? '' : vm.earlierGateway(interfaceIndex)"
  when: earlier != '' && vm.networkCustomizer() != ''
  field: ".[has(interface.gateway4) ? 'gateway4' : 'name']"
  message: interface "{interface.name}" gets a default gateway, and so does "{earlier}"
  help: >-
    {behaviours.GatewayAcceptsNone ? 'set `gateway4: None` on all interfaces but one'
    : 'give all interfaces but one static addresses and no gateway'}
  consequence: The VM starts with two default routes, so traffic may leave by either interface.
  reason: >-
    The operator sends the guest a gateway for each interface. It takes the subnet's own where the
    manifest names none.
  remedy: "set `gateway4: None` on all interfaces but one"
  examples:
    given:
      cluster:
      - apiVersion: crd.nsx.vmware.com/v1alpha1
        kind: Subnet
        metadata: {name: backup, namespace: team-a}
        spec: {ipAddresses: [10.0.2.0/24]}
    fail:
    - spec:
        network:
          interfaces:
          - &first {name: eth0, addresses: [10.0.1.5/24], gateway4: 10.0.1.1}
          - {name: eth1, addresses: [10.0.2.5/24], gateway4: 10.0.2.1}
    - spec:
        network:
          interfaces:
          - *first
          - &second
            name: eth1
            network: {apiVersion: crd.nsx.vmware.com/v1alpha1, kind: Subnet, name: backup}
            addresses: [10.0.2.5/24]
    - spec: {network: {interfaces: [{name: eth0}, *second]}}
    pass:
    - spec: {network: {interfaces: [*first, {<<: *second, gateway4: None}]}}
    - spec: {network: {interfaces: [{<<: *first, gateway4: None}, *second]}}
    - spec: {network: {interfaces: [*first, {name: eth1}]}}
    - apiVersion: vmoperator.vmware.com/v1alpha4
      config: {target: "9.0"}
      spec: {network: {interfaces: [*first, *second]}}

- id: static-address-on-dhcp-subnet
  summary: An interface has a static IPv4 address on a subnet that uses DHCP.
  behaviours: [SubnetDecidesDHCP]
  at: spec.network.interfaces[interface].addresses
  when: >-
    cluster.addressing(interface) == 'dhcp' && self.exists(address, cidrFamily(address) == 4)
    && !(behaviours.DHCPCanBeRefused && !interface.?dhcp4.orValue(true))
  message: >-
    {interface.network.kind} "{interface.network.name}" uses DHCP, so the guest is told to use that
    and not these addresses
  help: >-
    remove the addresses, {behaviours.DHCPCanBeRefused ? 'set `dhcp4: false` in v1alpha6, ' : ''}or
    use a subnet without DHCP
  consequence: The VM starts with whichever address DHCP gives it.
  reason: The operator turns DHCP on for a port that gets no address from its subnet.
  remedy: remove the addresses, or use a subnet without DHCP
  examples:
    given:
      cluster:
      - apiVersion: crd.nsx.vmware.com/v1alpha1
        kind: Subnet
        metadata: {name: leased, namespace: team-a}
        spec: {subnetDHCPConfig: {mode: DHCPServer}}
    fail:
      spec: &static
        network:
          interfaces:
          - &leased
            name: eth0
            network: {apiVersion: crd.nsx.vmware.com/v1alpha1, kind: Subnet, name: leased}
            addresses: [10.0.1.5/24]
    pass:
    - spec: {network: {interfaces: [{<<: *leased, addresses: [], dhcp4: true}]}}
    - apiVersion: vmoperator.vmware.com/v1alpha6
      spec: {network: {interfaces: [{<<: *leased, dhcp4: false}]}}
    - apiVersion: vmoperator.vmware.com/v1alpha4
      config: {target: "9.0"}
      spec: *static

- id: dhcp-on-static-subnet
  summary: An interface asks for DHCP on a subnet that allots addresses itself.
  at: spec.network.interfaces[interface].dhcp4
  when: self && cluster.addressing(interface) == 'static'
  message: >-
    {interface.network.kind} "{interface.network.name}" has no DHCP, and the address that it allots
    is not sent to the guest
  consequence: The VM starts, and its guest waits for a lease.
  reason: With `dhcp4` the operator tells the guest to use DHCP, whatever the port was given.
  remedy: remove `dhcp4`, or turn DHCP on in the subnet's `subnetDHCPConfig`
  examples:
    given:
      spec:
        network:
          interfaces:
          - name: eth0
            network: {apiVersion: crd.nsx.vmware.com/v1alpha1, kind: Subnet, name: app}
            dhcp4: true
    fail:
      cluster:
      - &app
        apiVersion: crd.nsx.vmware.com/v1alpha1
        kind: Subnet
        metadata: {name: app, namespace: team-a}
        spec: {ipAddresses: [10.0.1.0/24]}
    pass:
    - cluster: [{<<: *app, spec: {subnetDHCPConfig: {mode: DHCPRelay}}}]
    - cluster: [{<<: *app, spec: {advancedConfig: {staticIPAllocation: {enabled: false}}}}]
    - cluster: []

- id: static-address-not-applied
  summary: An interface has static addresses, and no bootstrap provider gives them to the guest.
  at: spec.network.interfaces[interface].addresses
  when: >-
    vm.networkCustomizer() == '' && !spec.?bootstrap.?disabled.orValue(false)
    && !vm.vAppMayCarry(self)
  message: >-
    nothing gives the guest of this VM the addresses of interface "{interface.name}"
  consequence: The VM starts with the network settings of its image.
  reason: >-
    Only cloudInit, linuxPrep and sysprep configure a guest's network. A VM with no `bootstrap` at all
    gets linuxPrep, but only if its guest is Linux and it has no CD-ROM.
  remedy: add cloudInit, linuxPrep or sysprep, or pass the address in a vApp property
  examples:
    given:
      spec: {network: {interfaces: [{name: eth0, addresses: [10.0.1.5/24]}]}}
    fail:
    - spec: {bootstrap: {}}
    - spec: {guestID: windows2019srvNext_64Guest}
    - spec: {bootstrap: {vAppConfig: {properties: [{key: hostname, value: {value: db}}]}}}
    pass:
    - spec: {guestID: ubuntu64Guest}
    - spec: {bootstrap: {linuxPrep: {}}}
    - spec: {bootstrap: {vAppConfig: {properties: [{key: ip, value: {value: 10.0.1.5}}]}}}
    - spec:
        bootstrap: {vAppConfig: {properties: [{key: ip, value: {value: "{{ V1alpha2_FirstIP }}"}}]}}

- id: second-address-not-applied
  summary: An interface has a second IPv4 address, which linuxPrep and sysprep do not send.
  at: spec.network.interfaces[interface].addresses[address]
  when: >-
    addressIndex > 0 && cidrFamily(self) == 4
    && interface.addresses.filter(each, cidrFamily(each) == 4)[0] != self
    && vm.networkCustomizer() in ['linuxPrep', 'sysprep']
  message: >-
    {vm.networkCustomizer()} gives the guest only the first IPv4 address of an interface, and not {self}
  consequence: The VM starts without this address.
  reason: A vSphere customization has room for one IPv4 address for each adapter.
  remedy: use cloudInit, add another interface, or set the address inside the guest
  examples:
    given:
      spec: {bootstrap: {linuxPrep: {}}}
    fail:
      spec: {network: &two {interfaces: [{name: eth0, addresses: [10.0.1.5/24, 10.0.1.6/24]}]}}
    pass:
    - spec: {network: {interfaces: [{name: eth0, addresses: ["fd00::5/64", 10.0.1.5/24]}]}}
    - spec: {network: *two, bootstrap: {linuxPrep: null, cloudInit: {instanceID: db}}}

- id: second-address-not-reserved
  summary: An interface on a VPC has a second IPv4 address, which its port does not reserve.
  behaviours: [PortReservesAddress]
  at: spec.network.interfaces[interface].addresses[address]
  when: >-
    addressIndex > 0 && cidrFamily(self) == 4
    && interface.addresses.filter(each, cidrFamily(each) == 4)[0] != self
    && interface.?network.?kind.orValue('') in ['Subnet', 'SubnetSet']
    && vm.networkCustomizer() == 'cloudInit'
  message: the port of interface "{interface.name}" reserves only its first address, and not {self}
  consequence: The guest gets this address, but the subnet does not know that it is taken.
  reason: The operator binds one address to each port of a VPC.
  remedy: give each address an interface of its own
  examples:
    given:
      spec: {bootstrap: {cloudInit: {instanceID: db}}}
    fail:
      spec:
        network:
          interfaces:
          - &both
            name: eth0
            network: {apiVersion: crd.nsx.vmware.com/v1alpha1, kind: Subnet, name: app}
            addresses: [10.0.1.5/24, 10.0.1.6/24]
    pass:
    - spec: {network: {interfaces: [{<<: *both, addresses: [10.0.1.5/24]}]}}
    - config: {network: VDS}
      spec: {network: {interfaces: [{<<: *both, network: {name: app}}]}}

- id: guest-device-name-twice
  summary: Two interfaces get the same device name in the guest.
  at: spec.network.interfaces[interface].guestDeviceName
  let:
    rivals: >-
      spec.network.interfaces.filter(other, other.name != interface.name
      && other.?guestDeviceName.orValue(other.name) == self)
  when: size(rivals) > 0
  message: interface "{rivals[0].name}" is also called "{self}" in the guest
  consequence: The VM starts, but its guest cannot give two devices one name.
  reason: A device is named after its interface by default, and nothing compares the names.
  remedy: give each interface a device name of its own
  examples:
    given:
      spec: {bootstrap: {cloudInit: {instanceID: db}}}
    fail:
      spec: {network: {interfaces: [{name: eth0}, {name: eth1, guestDeviceName: eth0}]}}
    pass:
      spec:
        network:
          interfaces: [{name: eth0, guestDeviceName: eth1}, {name: eth1, guestDeviceName: eth0}]

- id: replicas-share-address
  summary: The template of a replica set gives every replica the same IP or MAC address.
  kinds: [VirtualMachineReplicaSet]
  at:
  - spec.template.spec.network.interfaces[interface].addresses
  - spec.template.spec.network.interfaces[interface].macAddr
  when: spec.?replicas.orValue(1) > 1
  message: each of the {spec.replicas} replicas gets {self} on interface "{interface.name}"
  consequence: The apply succeeds, and the replicas then compete for one address.
  reason: Each replica is an exact copy of the template.
  remedy: let the network allot the addresses, or write one VirtualMachine for each address
  examples:
    given:
      kind: VirtualMachineReplicaSet
      spec:
        className: null
        imageName: null
        storageClass: null
        selector: {matchLabels: {app: db}}
        template:
          metadata: {labels: {app: db}}
          spec:
            className: small
            imageName: ubuntu-24.04
            storageClass: gold
            network: {interfaces: [{name: eth0, addresses: [10.0.1.5/24]}]}
    fail:
      spec: {replicas: 2}
    pass:
      spec: {replicas: 1}
