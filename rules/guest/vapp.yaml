version: 1
defaults:
  kinds: [VirtualMachine]
  dependsOn: [inventory]
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: appliance, storageClass: gold}
rules:
- id: image-without-vapp
  summary: A VM has vApp properties, and its image has no vApp section.
  behaviours: [VAppSectionRequired]
  at: spec.bootstrap.vAppConfig
  when: "!spec.bootstrap.?disabled.orValue(false) && vm.lacksVAppSection()"
  onKey: true
  message: the image has no vApp section to take these properties
  condition: &off {type: VirtualMachinePowerStateSynced, reason: NotSynced}
  consequence: &stuck The apply succeeds, and the VM is created but never powered on.
  reason: >-
    The operator waits for the vApp section of the new VM. An image whose status shows neither a
    product nor a property has none.
  remedy: use an image with vApp properties, or another bootstrap provider such as cloudInit
  examples:
    given:
      spec: &named {bootstrap: {vAppConfig: {properties: [{key: hostname, value: {value: db}}]}}}
    fail:
      cluster:
      - &plain
        apiVersion: vmoperator.vmware.com/v1alpha5
        kind: VirtualMachineImage
        metadata: {name: vmi-0123456789abcdef0, namespace: team-a}
        status: {name: appliance, ovfProperties: [], conditions: [{type: Ready, status: "True"}]}
    pass:
    - cluster:
      - &appliance
        <<: *plain
        status:
          name: appliance
          ovfProperties:
          - {key: hostname, type: string}
          - {key: port, type: int(1..65535)}
          - {key: ssh, type: boolean}
          - {key: root, type: password}
    - cluster: [{<<: *plain, status: {name: appliance}}]

- id: vapp-properties-dropped
  summary: A VM has vApp properties, and its image has no vApp section, on a release that goes on.
  severity: warning
  behaviours: ["!VAppSectionRequired"]
  at: spec.bootstrap.vAppConfig
  when: vm.lacksVAppSection()
  onKey: true
  message: the image has no vApp section, so these properties are dropped
  consequence: The VM starts without them.
  reason: The operator sets only the properties that the image declares.
  remedy: use an image with vApp properties, or another bootstrap provider such as cloudInit
  examples:
    given:
      apiVersion: vmoperator.vmware.com/v1alpha2
      config: {target: 8.0.3}
      spec: {<<: *named, imageName: vmi-0123456789abcdef0}
    fail:
      cluster: [*plain]
    pass:
      cluster: [*appliance]

- id: vapp-value-invalid
  summary: A vApp value does not fit the type, the range or the length of its property.
  behaviours: [VAppValuesChecked]
  at: spec.bootstrap.vAppConfig
  each: {found: vm.vAppMisfits()}
  field: &field "[found.field]"
  message: >-
    {found.subject} {found.cause}; the image of VM "{metadata.name}" declares it as {found.type}
  help: "{found.remedy != '' ? found.remedy : 'give it a value of that type'}"
  inside: found.place
  condition: *off
  consequence: *stuck
  reason: The operator parses each value before it powers the VM on, and trims no white space.
  remedy: give the property a value of the type that the image's `status.ovfProperties` shows
  examples:
    given: {cluster: [*appliance]}
    fail:
    - spec: {bootstrap: {vAppConfig: {properties: [{key: port, value: {value: "70000"}}]}}}
    - spec: {bootstrap: {vAppConfig: {properties: [{key: port, value: {value: "443\n"}}]}}}
    - spec: {bootstrap: {vAppConfig: {properties: [{key: port, value: {value: "{{ V1alpha5_Port }}"}}]}}}
    pass:
    - spec: {bootstrap: {vAppConfig: {properties: [{key: port, value: {value: "443"}}]}}}
    - spec: {bootstrap: {vAppConfig: {properties: [{key: port, value: {value: "{{ 443 }}"}}]}}}

- id: vapp-key-unknown
  summary: A vApp key is not one that the image lets users set.
  severity: warning
  at: spec.bootstrap.vAppConfig
  each: {found: vm.unknownVAppKeys()}
  field: "[size(found.field) > 4 ? found.field.slice(0, 5) + ['key'] : found.field]"
  message: the image of VM "{metadata.name}" has no {found.subject} that users may set
  help: >-
    {found.nearest != '' ? 'did you mean "' + found.nearest + '"?'
    : 'use a key from the status.ovfProperties of the image, or remove this one'}
  inside: found.place
  consequence: The VM starts without this value.
  reason: The operator goes through the image's properties, and compares their keys exactly.
  remedy: use a key from the image's `status.ovfProperties`
  examples:
    given: {cluster: [*appliance]}
    fail:
      spec: {bootstrap: {vAppConfig: {properties: [{key: guestinfo.hostname, value: {value: db}}]}}}
    pass:
      spec: *named

- id: vapp-boolean-read-as-false
  summary: The value of a boolean vApp property is neither true nor false to the operator.
  severity: warning
  behaviours: [VAppValuesChecked]
  at: spec.bootstrap.vAppConfig
  each: {found: vm.falseVAppBooleans()}
  field: *field
  message: "{found.subject} is a boolean, and the operator reads this value as false"
  inside: found.place
  consequence: The VM starts with the property set to False.
  reason: Only `1`, `t`, `T`, `true`, `True` and `TRUE` are true.
  remedy: write "true" or "false", with no line break after it
  examples:
    given: {cluster: [*appliance]}
    fail:
      spec: {bootstrap: {vAppConfig: {properties: [{key: ssh, value: {value: "yes"}}]}}}
    pass:
    - spec: {bootstrap: {vAppConfig: {properties: [{key: ssh, value: {value: "true"}}]}}}
    - spec: {bootstrap: {vAppConfig: {properties: [{key: ssh, value: {value: "no"}}]}}}

- id: vapp-password-ends-in-line-break
  summary: The value of a vApp property of the type password ends in a line break.
  severity: warning
  at: spec.bootstrap.vAppConfig
  each: {found: vm.vAppPasswordsWithLineBreak()}
  field: *field
  message: "{found.subject} is a password that ends in a line break, which is sent with it"
  inside: found.place
  consequence: The VM starts, and the password without the line break may not work.
  reason: The operator passes the value on byte for byte. Both `echo` and a YAML block add a line break.
  remedy: encode the value with `printf %s`, or write `|-` for `|`
  examples:
    given: {cluster: [*appliance]}
    fail:
      spec: {bootstrap: {vAppConfig: {properties: [{key: root, value: {value: "example\n"}}]}}}
    pass:
      spec: {bootstrap: {vAppConfig: {properties: [{key: root, value: {value: example}}]}}}
