version: 1
defaults:
  kinds: [VirtualMachine]
  severity: warning
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: windows-2022, storageClass: gold}
rules:
- id: template-not-renderable
  summary: The operator cannot render the Go template of raw sysprep or of a vApp value.
  at: spec.bootstrap
  each:
    found: "has(self.sysprep) || has(self.vAppConfig) ? vm.templateFailures() : []"
  field: &field "[found.field]"
  message: >-
    for VM "{metadata.name}", {found.subject}
    {found.cause}{found.is_certain ? '' : ', in a branch that may run'}
  help: >-
    {found.remedy != '' ? found.remedy : 'correct it, or put a backslash before each brace that is text'}
  inside: found.place
  consequence: The VM starts, and its guest gets the whole text with nothing rendered.
  reason: The operator only logs a template that fails, and then sends it as it stands.
  remedy: correct the template
  dependsOn: [inventory]
  examples:
    fail:
    - spec:
        bootstrap: {vAppConfig: {properties: [{key: ip, value: {value: "{{ V1alpha5_FirstIp }}"}}]}}
    - spec: &raw {bootstrap: {sysprep: {rawSysprep: {name: boot, key: unattend}}}}
      files:
        boot.yaml: |
          apiVersion: v1
          kind: Secret
          metadata: {name: boot, namespace: team-a}
          stringData: {unattend: "<unattend>{{ .V1alpha5.VM.name }}</unattend>"}
    pass:
      spec:
        bootstrap: {vAppConfig: {properties: [{key: ip, value: {value: "{{ V1alpha5_FirstIP }}"}}]}}

- id: backslash-before-brace
  summary: Raw sysprep or a vApp value has a backslash before a single brace.
  at: spec.bootstrap
  each:
    found: "has(self.sysprep) || has(self.vAppConfig) ? vm.lostBackslashes() : []"
  field: *field
  message: "{found.subject} has a backslash before a brace, which the operator removes"
  inside: found.place
  consequence: The VM starts, and its guest gets the text without that backslash.
  reason: >-
    The operator takes a backslash before any brace to be an escape, even in a registry path that
    ends in a GUID.
  remedy: in XML write `&#92;` for the backslash, and elsewhere double it
  dependsOn: [inventory]
  examples:
    fail:
      spec: {bootstrap: {vAppConfig: {properties: [{key: path, value: {value: 'CLSID\{20D0}'}}]}}}
    pass:
    - spec: {bootstrap: {vAppConfig: {properties: [{key: path, value: {value: '\{\{ a \}\}'}}]}}}
    - spec: {bootstrap: {vAppConfig: {properties: [{key: path, value: {value: 'CLSID\\{20D0}'}}]}}}

- id: sysprep-xml-malformed
  summary: Raw sysprep is not well-formed XML.
  at: spec.bootstrap.sysprep.rawSysprep
  each: {found: vm.xmlFaults()}
  field: *field
  message: "{found.subject} is not well-formed: {found.cause}"
  inside: found.place
  consequence: The operator sends it as it stands, and Windows cannot read it.
  reason: Neither admission nor the operator parses the answer file.
  remedy: correct the XML; in text, write `&amp;` for & and `&lt;` for <
  dependsOn: [inventory]
  examples:
    given: {spec: *raw}
    fail:
      files:
        boot.yaml: |
          apiVersion: v1
          kind: Secret
          metadata: {name: boot, namespace: team-a}
          stringData: {unattend: <unattend>R&D</unattend>}
    pass:
      files:
        boot.yaml: |
          apiVersion: v1
          kind: Secret
          metadata: {name: boot, namespace: team-a}
          stringData: {unattend: <unattend>R&amp;D</unattend>}

- id: password-ends-in-line-break
  summary: A password or a product key in a Secret ends in a line break.
  at:
  - spec.bootstrap.cloudInit.cloudConfig.users[account].passwd
  - spec.bootstrap.cloudInit.cloudConfig.users[account].hashed_passwd
  - spec.bootstrap.linuxPrep.password
  - spec.bootstrap.sysprep.sysprep.guiUnattended.password
  - spec.bootstrap.sysprep.sysprep.identification.domainAdminPassword
  - spec.bootstrap.sysprep.sysprep.userData.productID
  when: vm.endsInLineBreak(self)
  onKey: true
  message: key "{self.key}" of Secret "{self.name}" ends in a line break, which is sent with it
  consequence: The VM starts, and the value without the line break may not work.
  reason: The operator passes the value on byte for byte. Both `echo` and a YAML block add a line break.
  remedy: encode the value with `printf %s`, or write `|-` for `|`
  dependsOn: [inventory]
  examples:
    given:
      spec: {bootstrap: {linuxPrep: {password: {name: root, key: password}}}}
    fail:
      files:
        root.yaml: |
          apiVersion: v1
          kind: Secret
          metadata: {name: root, namespace: team-a}
          data: {password: ZXhhbXBsZQo=}
    pass:
      files:
        root.yaml: |
          apiVersion: v1
          kind: Secret
          metadata: {name: root, namespace: team-a}
          data: {password: ZXhhbXBsZQ==}
