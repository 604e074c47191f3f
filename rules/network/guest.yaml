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
- id: nameserver-malformed
  summary: One of a VM's name servers is not an IP address.
  at: spec.network.nameservers[server]
  when: ipFamily(self) == 0
  message: &not-an-address the name server "{self}" is not an IP address
  reason: &by-address A guest cannot look up the name of its own name server.
  remedy: &plain-address write the server's address, without a port or prefix length
  examples:
    given: &cloud-init {spec: {bootstrap: {cloudInit: {rawCloudConfig: {name: db-init, key: user-data}}}}}
    fail: {spec: {network: {nameservers: [dns.example.com]}}}
    pass: {spec: {network: {nameservers: [192.0.2.53, "2001:db8::53"]}}}

- id: interface-nameserver-malformed
  summary: One of an interface's name servers is not an IP address.
  at: spec.network.interfaces[nic].nameservers[server]
  when: ipFamily(self) == 0
  message: *not-an-address
  reason: *by-address
  remedy: *plain-address
  examples:
    given: *cloud-init
    fail: {spec: {network: {interfaces: [{name: eth0, nameservers: ["192.0.2.53:53"]}]}}}
    pass: &own-server {spec: {network: {interfaces: [{name: eth0, nameservers: [192.0.2.53]}]}}}

- id: global-dns-unused
  summary: A VM has name servers or search domains that its bootstrap provider would not apply.
  at: [spec.network.nameservers, spec.network.searchDomains]
  let:
    flag: "key == 'nameservers' ? 'useGlobalNameserversAsDefault' : 'useGlobalSearchDomainsAsDefault'"
    byCloudInit: spec.?bootstrap.?cloudInit.hasValue() && behaviours.GlobalDNSForCloudInit
  when: >-
    byCloudInit ? !spec.bootstrap.cloudInit[?flag].orValue(true)
    : !spec.?bootstrap.?linuxPrep.hasValue() && !spec.?bootstrap.?sysprep.hasValue()
  onKey: true
  message: >-
    {key} {byCloudInit ? 'would be ignored, because ' + flag + ' is false' : 'needs the bootstrap provider '
    + (behaviours.GlobalDNSForCloudInit ? 'cloudInit, ' : '') + 'linuxPrep or sysprep'}
  related: [{label: turned off here, field: "spec.bootstrap.cloudInit[flag]", when: byCloudInit}]
  reason: The bootstrap provider is what writes DNS settings into the guest.
  remedy: remove the list, or use a bootstrap provider that applies it; cloudInit also takes one on each interface
  examples:
    given: {spec: {network: {nameservers: [192.0.2.53]}}}
    fail:
    - {}
    - spec: {bootstrap: {cloudInit: {useGlobalNameserversAsDefault: false}}}
    pass: *cloud-init

- id: interface-field-needs-cloud-init
  summary: An interface has a setting that only cloud-init can apply.
  at:
  - spec.network.interfaces[nic].guestDeviceName
  - spec.network.interfaces[nic].mtu
  - spec.network.interfaces[nic].routes
  - spec.network.interfaces[nic].searchDomains
  when: "!spec.?bootstrap.?cloudInit.hasValue()"
  onKey: true
  message: '{key} on interface "{nic.name}" needs the bootstrap provider cloudInit'
  reason: The other providers have no way to pass this setting to the guest.
  remedy: remove the field, or bootstrap the VM with cloudInit
  examples:
    given: {spec: {network: {interfaces: [{name: eth0, mtu: 9000}]}}}
    fail: {}
    pass: *cloud-init

- id: interface-nameservers-unused
  summary: An interface has name servers that the bootstrap provider cannot apply.
  at: spec.network.interfaces[nic].nameservers
  when: "!spec.?bootstrap.?cloudInit.hasValue() && !spec.?bootstrap.?sysprep.hasValue()"
  onKey: true
  message: nameservers on interface "{nic.name}" needs the bootstrap provider cloudInit or sysprep
  reason: linuxPrep sets name servers only for the whole guest.
  remedy: use one of those providers; with linuxPrep, move the list to `spec.network.nameservers`
  examples:
    given: *own-server
    fail: {spec: {bootstrap: {linuxPrep: {timeZone: Europe/Sofia}}}}
    pass: *cloud-init
