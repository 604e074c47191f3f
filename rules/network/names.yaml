version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
  behaviours: [GuestNameChecks]
  denial: Invalid
sample:
  apiVersion: vmoperator.vmware.com/v1alpha6
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
# The server reports only the first of these faults, so each rule stands back for those above it.
- id: host-name-invalid
  summary: The guest's host name, by default the VM's name, is not a valid one.
  at: &host-name [spec.network.hostName, metadata.name]
  when: "!isHostName(self) && (key == 'hostName' || !spec.?network.?hostName.hasValue())"
  message: >-
    "{self}" cannot be the guest's host name: it {size(self) > 63 ? 'is over 63 characters'
    : self.contains('.') ? 'has a dot' : 'may have only letters, digits and inner dashes'}
  help: >-
    {key == 'name' ? 'rename the VM, or set `spec.network.hostName`'
    : 'use a single DNS label; a domain goes in `domainName`'}
  reason: A host name is one DNS label, while the name of a Kubernetes object may be longer and have dots.
  remedy: set `spec.network.hostName` to at most 63 letters, digits and inner dashes
  examples:
    fail:
    - metadata: {name: db.example}
    - spec: {network: {hostName: db_1}}
    pass:
    - {metadata: {name: db.example}, spec: {network: {hostName: db}}}
    - spec: {network: {hostName: büro-1}}

- id: domain-with-address-as-host
  summary: A guest has a domain name while its host name is an IP address.
  at: spec.network.domainName
  let:
    host: &host spec.network.?hostName.orValue(metadata.?name.orValue('vm'))
  when: ipFamily(host) != 0
  denial: {type: Invalid, path: "{has(spec.network.hostName) ? 'spec.network.hostName' : 'metadata.name'}"}
  message: the host name "{host}" is an IP address, so it cannot have the domain "{self}"
  reason: An address and a domain do not join into a name.
  remedy: set `hostName` to a name, or remove `domainName`
  examples:
    given: {spec: {network: {hostName: 192.0.2.10}}}
    fail: {spec: {network: {domainName: example.com}}}
    pass: {}

- id: windows-host-name-too-long
  summary: The host name of a Windows guest, by default the VM's name, is over 15 bytes.
  at: *host-name
  when: >-
    (spec.?guestID.orValue('').startsWith('win') || spec.?bootstrap.?sysprep.hasValue())
    && size(bytes(self)) > 15 && (key == 'hostName' || !spec.?network.?hostName.hasValue())
    && isHostName(self) && !(ipFamily(self) != 0 && spec.?network.?domainName.hasValue())
    && !(oldSpec.?bootstrap.?sysprep.hasValue()
      && size(bytes(oldSpec.?network.?hostName.orValue(metadata.name))) > 15)
  explainedByHistory: unless-mended
  message: the host name "{self}" has {size(bytes(self))} bytes, and Windows allows 15
  reason: >-
    NetBIOS limits a computer's name. A guest counts as Windows if it uses sysprep or its `guestID`
    starts with `win`. A sysprep VM that already has a longer name may keep one.
  remedy: set a shorter `spec.network.hostName`
  dependsOn: []
  examples:
    given: {metadata: {name: accounting-db-01}, spec: {guestID: windows2022srvNext_64Guest}}
    fail: {}
    pass: {spec: {network: {hostName: accounting-db-1}}}

- id: domain-name-invalid
  summary: The guest's domain name is not a valid one.
  at: spec.network.domainName
  let: &host-verdict
    host: *host
    isWindows: spec.?guestID.orValue('').startsWith('win') || spec.?bootstrap.?sysprep.hasValue()
    isGoodName: isHostName(host) && ipFamily(host) == 0 && !(isWindows && size(bytes(host)) > 15)
  when: "!isDomainName(self) && isGoodName"
  message: '"{self}" is not a valid domain name'
  reason: A domain has at most 253 bytes, in labels of up to 63 characters; the last has at least two.
  remedy: write it like example.com, with no underscore and no dot at the end
  examples:
    fail:
    - spec: {network: {domainName: example.com.}}
    - spec: {network: {domainName: example.c}}
    pass: {spec: {network: {domainName: lab}}}

- id: full-host-name-too-long
  summary: The guest's host name and domain name together are over 255 bytes.
  at: spec.network.domainName
  let: *host-verdict
  when: size(bytes(host + '.' + self)) > 255 && isDomainName(self) && isGoodName
  denial: {type: Invalid, path: spec.network}
  message: with the host name "{host}", the full name has {size(bytes(host + '.' + self))} bytes; the limit is 255
  reason: DNS cannot carry a longer name.
  remedy: shorten the host name or the domain name
  examples:
    given:
      spec:
        network:
          domainName: "a-label-of-sixty-characters-that-fills-a-long-domain-name-01.\
            a-label-of-sixty-characters-that-fills-a-long-domain-name-02.\
            a-label-of-sixty-characters-that-fills-a-long-domain-name-03.\
            a-label-of-sixty-characters-that-fills-a-long-domain-name-04.example"
    fail: {spec: {network: {hostName: db-1}}}
    pass: {spec: {network: {hostName: db1}}}
