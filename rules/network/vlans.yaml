version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
  features: [VMVlanSubinterface]
sample:
  apiVersion: vmoperator.vmware.com/v1alpha6
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: vlans-unsupported
  summary: A VM has VLANs, on a Supervisor without VLAN sub-interfaces.
  features: ["!VMVlanSubinterface"]
  at: spec.network.vlans
  onKey: true
  denial: Forbidden
  message: vlans needs the feature VMVlanSubinterface, which is off
  reason: Without the feature the Supervisor does not configure VLANs in the guest.
  remedy: remove the list, or correct `features` in the config
  dependsOn: [inventory]
  examples:
    given: &tagged
      spec:
        bootstrap: {cloudInit: {rawCloudConfig: {name: db-init, key: user-data}}}
        network: {vlans: [{name: vlan100, id: 100, link: eth0}]}
    fail: {config: {features: {VMVlanSubinterface: false}}}
    pass: {}

- id: vlans-need-cloud-init
  summary: A VM has VLANs but is not bootstrapped with cloud-init.
  at: spec.network.vlans
  when: "!spec.?bootstrap.?cloudInit.hasValue()"
  onKey: true
  denial: Forbidden
  message: vlans needs the bootstrap provider cloudInit
  reason: VLANs reach the guest through cloud-init's network configuration.
  remedy: remove the list, or bootstrap the VM with cloudInit
  examples:
    given: *tagged
    fail: {spec: {bootstrap: null}}
    pass: {}

- id: vlan-name-taken
  summary: A VLAN has the name of an interface, or of an interface's device in the guest.
  at: spec.network.vlans[vlan].name
  each: {part: "['name', 'guestDeviceName']"}
  let:
    position: spec.network.?interfaces.orValue([]).map(nic, nic[?part].orValue(null)).indexOf(self)
  when: position >= 0 && spec.?bootstrap.?cloudInit.hasValue()
  denial: Invalid
  message: '"{self}" is already the {part} of an interface'
  related: [{label: the interface, field: "spec.network.interfaces[position][part]"}]
  reason: A VLAN is a device of its own in the guest.
  remedy: give the VLAN another name
  examples:
    given: *tagged
    fail:
    - spec: {network: {vlans: [{name: eth0, id: 100, link: eth0}]}}
    - spec: {network: {interfaces: [{name: eth0, guestDeviceName: vlan100}]}}
    pass: {}

- id: vlan-link-missing
  summary: A VLAN names no interface.
  at: spec.network.vlans[vlan]
  when: self.?link.orValue('') == '' && spec.?bootstrap.?cloudInit.hasValue()
  field: .link
  denial: Required
  message: VLAN "{self.name}" has no link
  reason: &on-interface A VLAN tags the traffic of one of the VM's interfaces.
  remedy: &link-it set `link` to the `name` of an interface; the default interface is eth0
  examples:
    given: *tagged
    fail: {spec: {network: {vlans: [{name: vlan100, id: 100, link: ""}]}}}
    pass: {}

- id: vlan-link-unknown
  summary: A VLAN names an interface that the VM does not have.
  at: spec.network.vlans[vlan].link
  when: >-
    self != '' && !spec.network.?interfaces.orValue([]).exists(nic, nic.name == self)
    && spec.?bootstrap.?cloudInit.hasValue()
  denial: Invalid
  message: VLAN "{vlan.name}" is linked to "{self}", and the VM has no interface of that name
  reason: *on-interface
  remedy: *link-it
  examples:
    given: *tagged
    fail: {spec: {network: {vlans: [{name: vlan100, id: 100, link: eth1}]}}}
    pass: {}

- id: vlan-id-repeated
  summary: Two VLANs on one interface have the same ID.
  at: spec.network.vlans
  each:
    repeat: repeats(self.map(vlan, [vlan.?link.orValue(''), vlan.?id.orValue(0)]))
  let:
    later: self[repeat.index]
  when: >-
    spec.network.?interfaces.orValue([]).exists(nic, nic.name == later.?link.orValue(''))
    && spec.?bootstrap.?cloudInit.hasValue()
  field: .[repeat.index].id
  denial: Invalid
  message: VLAN "{self[repeat.first].name}" already has the ID {later.?id.orValue(0)} on "{later.link}"
  related: [{label: first used here, field: ".[repeat.first].id"}]
  reason: The ID is all that tells the VLANs of an interface apart.
  remedy: use another ID or another interface
  examples:
    given: *tagged
    fail: {spec: {network: {vlans: [{name: front, id: 100, link: eth0}, {name: back, id: 100, link: eth0}]}}}
    pass: {spec: {network: {vlans: [{name: front, id: 100, link: eth0}, {name: back, id: 200, link: eth0}]}}}
