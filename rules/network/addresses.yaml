version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
  denial: Invalid
sample:
  apiVersion: vmoperator.vmware.com/v1alpha6
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: address-not-cidr
  summary: An interface's address is not an IP address with a prefix length.
  at: spec.network.interfaces[nic].addresses[address]
  when: cidrFamily(self) == 0
  message: >-
    "{self}" {ipFamily(self) == 0 ? 'is not an IP address with a prefix length' : 'has no prefix length'}
  reason: The guest needs the size of the subnet. Dotted masks and leading zeros are refused.
  remedy: write it like 192.0.2.10/24 or 2001:db8::10/64
  examples:
    fail:
    - spec: {network: {interfaces: [{name: eth0, addresses: [192.0.2.10]}]}}
    - spec: {network: {interfaces: [{name: eth0, addresses: [192.0.2.010/24]}]}}
    pass: &static
      spec: {network: {interfaces: [{name: eth0, addresses: [192.0.2.10/24], gateway4: 192.0.2.1}]}}

- id: gateway-malformed
  summary: A gateway is not an IP address of its family.
  at: &gateways ["spec.network.interfaces[nic].gateway4", "spec.network.interfaces[nic].gateway6"]
  let: &family
    family: "key.endsWith('4') ? 4 : 6"
  when: ipFamily(self) != family && (self != 'None' || !behaviours.GatewayAcceptsNone)
  message: '"{self}" is not an IPv{family} address'
  reason: A gateway is a plain address. From 9.0.1, `None` turns off the one that the network would supply.
  remedy: write the address without a prefix length
  examples:
    fail:
      spec: {network: {interfaces: [{name: eth0, addresses: [192.0.2.10/24], gateway4: 192.0.2.1/24}]}}
    pass:
    - *static
    - spec: {network: {interfaces: [{name: eth0, gateway4: None}]}}

- id: gateway-without-address
  summary: An interface has a gateway but no static address of that family.
  at: *gateways
  let: *family
  when: >-
    (self != 'None' || !behaviours.GatewayAcceptsNone)
    && !nic.?addresses.orValue([]).exists(address, cidrFamily(address) == family)
  message: interface "{nic.name}" has a {key} but no valid IPv{family} address
  reason: A gateway can be set only for static addresses; otherwise the network supplies it.
  remedy: add an address with its prefix length to `addresses`, or remove the gateway
  examples:
    fail:
      spec: {network: {interfaces: [{name: eth0, addresses: [192.0.2.10/24], gateway6: "2001:db8::1"}]}}
    pass: *static

- id: dhcp-with-address
  summary: An interface has DHCP and a static address of the same family.
  at: ["spec.network.interfaces[nic].dhcp4", "spec.network.interfaces[nic].dhcp6"]
  let:
    <<: *family
    fixed: nic.?addresses.orValue([]).filter(address, cidrFamily(address) == family)
  when: self && size(fixed) > 0
  message: interface "{nic.name}" has both {key} and the static address {fixed[0]}
  related: [{label: the addresses, field: "spec.network.interfaces[nic].addresses"}]
  reason: Each address family is configured either by DHCP or statically.
  remedy: turn DHCP off for this family, or remove its addresses
  examples:
    fail: {spec: {network: {interfaces: [{name: eth0, dhcp4: true, addresses: [192.0.2.10/24]}]}}}
    pass: {spec: {network: {interfaces: [{name: eth0, dhcp6: true, addresses: [192.0.2.10/24]}]}}}

- id: dhcp-with-gateway
  summary: An interface has DHCP and a gateway of the same family.
  at: *gateways
  let:
    flag: "key == 'gateway4' ? 'dhcp4' : 'dhcp6'"
  when: nic[?flag].orValue(false)
  message: interface "{nic.name}" has both {flag} and a {key}
  related: [{label: DHCP is on, field: "spec.network.interfaces[nic][flag]"}]
  reason: The DHCP server supplies the gateway. Even `None` is refused.
  remedy: remove the gateway, or turn DHCP off for this family
  examples:
    fail: {spec: {network: {interfaces: [{name: eth0, dhcp4: true, gateway4: None}]}}}
    pass: {spec: {network: {interfaces: [{name: eth0, dhcp4: true, gateway6: None}]}}}

- id: route-destination-malformed
  summary: A route's destination is neither `default` nor a network with a prefix length.
  at: spec.network.interfaces[nic].routes[route].to
  when: cidrFamily(self) == 0 && (self != 'default' || !behaviours.RouteAcceptsDefault)
  message: '"{self}" is not a network with a prefix length'
  reason: A route leads to a whole network; a single host is one with a prefix of /32 or /128.
  remedy: write it like 198.51.100.0/24; from 9.0.1, `default` works too
  examples:
    given: &cloud-init {spec: {bootstrap: {cloudInit: {rawCloudConfig: {name: db-init, key: user-data}}}}}
    fail: {spec: {network: {interfaces: [{name: eth0, routes: [{to: 198.51.100.7, via: 192.0.2.1}]}]}}}
    pass: {spec: {network: {interfaces: [{name: eth0, routes: [{to: default, via: 192.0.2.1}]}]}}}

- id: route-via-malformed
  summary: A route's next hop is not an IP address.
  at: spec.network.interfaces[nic].routes[route].via
  when: ipFamily(self) == 0
  message: '"{self}" is not an IP address'
  reason: The next hop is a plain address, not a name or a network.
  remedy: write the router's address without a prefix length
  examples:
    given: *cloud-init
    fail: {spec: {network: {interfaces: [{name: eth0, routes: [{to: default, via: router}]}]}}}
    pass: &routed
      spec: {network: {interfaces: [{name: eth0, routes: [{to: 198.51.100.0/24, via: 192.0.2.1}]}]}}

- id: route-families-mixed
  summary: Only one of a route's destination and next hop is IPv4.
  at: spec.network.interfaces[nic].routes[route]
  when: >-
    (cidrFamily(self.to) != 0 || !behaviours.RouteAcceptsDefault)
    && (cidrFamily(self.to) == 4) != (ipFamily(self.via) == 4)
  message: the destination "{self.to}" and the next hop "{self.via}" are not of one address family
  reason: A route stays within IPv4 or IPv6.
  remedy: use a next hop of the destination's family
  examples:
    given: *cloud-init
    fail: {spec: {network: {interfaces: [{name: eth0, routes: [{to: "2001:db8::/32", via: 192.0.2.1}]}]}}}
    pass: *routed

- id: ipam-modes-unsupported
  summary: An interface chooses its address families, on a Supervisor without IPv6 for workloads.
  features: ["!WorkloadIPv6"]
  at: spec.network.interfaces[nic].ipamModes
  onKey: true
  denial: Forbidden
  message: ipamModes needs the feature WorkloadIPv6, which is off
  reason: Without the feature the network assigns only IPv4 addresses.
  remedy: remove the field, or correct `features` in the config
  dependsOn: [inventory]
  examples:
    given: {spec: {network: {interfaces: [{name: eth0, ipamModes: [IPv6]}]}}}
    fail: {config: {features: {WorkloadIPv6: false}}}
    pass: {}
