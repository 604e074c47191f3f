version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
  denial: {type: Invalid, path: spec.bootstrap.sysprep.sysprep}
sample:
  apiVersion: vmoperator.vmware.com/v1alpha6
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: sysprep-source-not-single
  summary: sysprep has both an inline answer file and `rawSysprep`, or neither.
  at: spec.bootstrap.sysprep
  when: has(self.sysprep) == has(self.rawSysprep)
  onKey: true
  denial: Invalid
  message: "sysprep has {has(self.sysprep) ? 'both inline settings and' : 'neither inline settings nor'} a Secret"
  help: >-
    {has(written.spec.vmMetadata) ? 'set vmMetadata.secretName'
    : 'give one of `sysprep` and `rawSysprep`'}
  cause: "{has(written.spec.vmMetadata) && 'cloudInit' in spec.bootstrap ? 'several bootstrap providers' : ''}"
  reason: Windows setup needs exactly one answer file.
  remedy: give one of `sysprep` and `rawSysprep`; in v1alpha1, give `secretName`
  examples:
    fail:
    - spec: {bootstrap: {sysprep: {}}}
    - spec:
        bootstrap:
          sysprep:
            rawSysprep: {name: db-unattend, key: unattend}
            sysprep: &owner {userData: {fullName: Operations, orgName: Example}}
    pass: {spec: {bootstrap: {sysprep: {rawSysprep: {name: db-unattend, key: unattend}}}}}

- id: auto-logon-without-count
  summary: "`autoLogon` is on without a number of logons."
  at: spec.bootstrap.sysprep.sysprep.guiUnattended
  when: self.?autoLogon.orValue(false) && self.?autoLogonCount.orValue(0) == 0
  field: .autoLogon
  message: autoLogon needs an autoLogonCount above 0
  reason: Windows logs the administrator on automatically only as many times as the count says.
  remedy: set `autoLogonCount`, or turn `autoLogon` off
  examples:
    given: &auto-logon
      spec:
        bootstrap:
          sysprep:
            sysprep:
              <<: *owner
              guiUnattended: {autoLogon: true, autoLogonCount: 1, password: {name: db-admin, key: password}}
    fail: {spec: {bootstrap: {sysprep: {sysprep: {guiUnattended: {autoLogonCount: null}}}}}}
    pass: {}

- id: auto-logon-without-password
  summary: "`autoLogon` is on without the administrator's password."
  at: spec.bootstrap.sysprep.sysprep.guiUnattended
  when: self.?autoLogon.orValue(false) && self.?password.?name.orValue('') == ''
  field: .autoLogon
  message: autoLogon needs a password
  reason: Windows cannot log the administrator on without one.
  remedy: set `password.name` to the Secret that holds it, or turn `autoLogon` off
  examples:
    given: *auto-logon
    fail: {spec: {bootstrap: {sysprep: {sysprep: {guiUnattended: {password: null}}}}}}
    pass: {}

- id: workgroup-with-domain
  summary: A Windows guest is to join both a workgroup and a domain.
  at: spec.bootstrap.sysprep.sysprep.identification.joinWorkgroup
  when: spec.?network.?domainName.hasValue()
  message: the guest cannot join both the workgroup "{self}" and the domain "{spec.network.domainName}"
  related: [&domain {label: the domain, field: spec.network.domainName}]
  reason: With sysprep, the domain name is the Active Directory domain to join.
  remedy: keep either the workgroup or the domain name
  examples:
    given: &in-workgroup
      spec: {bootstrap: {sysprep: {sysprep: {<<: *owner, identification: {joinWorkgroup: LAB}}}}}
    fail: {spec: {network: {domainName: example.com}}}
    pass: {}

- id: domain-without-credentials
  summary: A Windows guest is to join a domain without an account that may add it.
  at: spec.bootstrap.sysprep.sysprep.identification
  when: >-
    spec.?network.?domainName.hasValue()
    && (!has(self.domainAdmin) || self.?domainAdminPassword.?name.orValue('') == '')
  onKey: true
  message: joining the domain "{spec.network.domainName}" needs both domainAdmin and domainAdminPassword
  related: [*domain]
  reason: Only an account of the domain can add a computer to it.
  remedy: set `domainAdmin` and `domainAdminPassword.name`, or remove the domain name
  examples:
    given:
      spec:
        network: {domainName: example.com}
        bootstrap: {sysprep: {sysprep: {<<: *owner, identification: {domainAdmin: joiner}}}}
    fail: {}
    pass:
      spec:
        bootstrap: {sysprep: {sysprep: {identification: {domainAdminPassword: {name: joiner, key: password}}}}}

- id: workgroup-with-domain-settings
  summary: A Windows guest that joins a workgroup has settings for a domain.
  at: spec.bootstrap.sysprep.sysprep.identification
  let:
    extras: "['domainAdmin', 'domainAdminPassword', 'domainOU'].filter(name, name in self)"
  when: has(self.joinWorkgroup) && size(extras) > 0
  field: .joinWorkgroup
  message: joinWorkgroup cannot be combined with {extras.join(' or ')}
  related: [{label: only for a domain, field: ".[extras[0]]"}]
  reason: A workgroup has neither accounts nor organizational units.
  remedy: remove the domain's settings, or `joinWorkgroup`
  examples:
    given: *in-workgroup
    fail: {spec: {bootstrap: {sysprep: {sysprep: {identification: {domainOU: "OU=Servers"}}}}}}
    pass: {}

- id: sysprep-without-user-data
  summary: The inline sysprep of a new VM has no `userData`, which release 8.0.3 needs.
  layer: mutation
  operations: [create]
  behaviours: ["!OptionalSysprepUserData"]
  at: spec.bootstrap.sysprep.sysprep
  when: written.spec.bootstrap.sysprep.sysprep.?userData.orValue(null) == null
  field: .userData
  denial: Invalid
  explainedByHistory: unless-mended
  message: on {release}, inline sysprep needs userData
  reason: The mutating webhook writes the absent field back as null, and the schema refuses that.
  remedy: add `userData`, with the owner's `fullName` and `orgName`
  dependsOn: [inventory]
  examples:
    given:
      apiVersion: vmoperator.vmware.com/v1alpha2
      config: {target: 8.0.3}
      spec:
        imageName: vmi-0a1b2c3d4e5f60718
        bootstrap: {sysprep: {sysprep: {identification: {joinWorkgroup: LAB}}}}
    fail: {}
    pass:
    - spec: {bootstrap: {sysprep: {sysprep: *owner}}}
    - config: {target: 9.0.0}
