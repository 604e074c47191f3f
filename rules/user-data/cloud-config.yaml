version: 1
defaults:
  kinds: [VirtualMachine]
  severity: warning
  only: >-
    has(spec.bootstrap) && has(spec.bootstrap.cloudInit) && !spec.bootstrap.?disabled.orValue(false)
    && vm.hasUserDataFacts()
  at: spec.bootstrap.cloudInit
  inside: fact.place
  dependsOn: [inventory]
sample:
- apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec:
    className: small
    imageName: ubuntu-24.04
    storageClass: gold
    bootstrap: {cloudInit: {rawCloudConfig: {name: db, key: user-data}}}
- apiVersion: v1
  kind: Secret
  metadata: {name: db, namespace: team-a}
  stringData: {user-data: "#cloud-config\npackages: [nginx]\n"}
rules:
- id: cloud-config-not-yaml
  summary: A raw cloud-config is not one YAML mapping.
  each: {fact: "vm.userDataFacts('yaml')"}
  message: >-
    {fact.place} is not one YAML mapping: {fact.detail}
  consequence: The VM starts, but cloud-init ignores this user data, with its users and keys.
  reason: >-
    Nothing reads the text before the guest does, and cloud-init drops all of a cloud-config that it
    cannot load.
  remedy: mend the YAML
  examples:
    fail:
    - patch: [{}, {stringData: {user-data: "#cloud-config\nusers:\n  - name: ops\n   shell: /bin/sh"}}]
    - patch: [{}, {stringData: {user-data: "#cloud-config\n- reboot"}}]
    pass:
    - patch: [{}, {stringData: {user-data: "#cloud-config\n---\ntimezone: UTC"}}]

- id: cloud-config-duplicate-key
  summary: A key occurs twice in one mapping of a raw cloud-config.
  each: {fact: "vm.userDataFacts('duplicate-key')"}
  message: >-
    {fact.key == '' ? 'a key' : '"' + fact.key + '"'} occurs twice in {fact.place}, and the last one
    wins
  consequence: The VM starts, but without that part of its configuration.
  reason: cloud-init drops the earlier value without a warning.
  remedy: join the two values under one key
  examples:
    fail:
    - patch: [{}, {stringData: {user-data: "#cloud-config\nruncmd: [a]\nruncmd: [b]"}}]
    pass:
    - patch: [{}, {stringData: {user-data: "#cloud-config\nruncmd: [a, b]"}}]

- id: cloud-config-unknown-key
  summary: A raw cloud-config has a key that cloud-init does not know.
  each: {fact: "vm.userDataFacts('unknown-key')"}
  message: >-
    {fact.place} has {fact.key == '' ? 'a key' : 'the key "' + fact.key + '"'} that cloud-init does
    not know{fact.detail == '' ? '' : '; did you mean "' + fact.detail + '"?'}
  consequence: The VM starts, but without that part of its configuration.
  reason: >-
    No module of cloud-init reads the key, so it does nothing. A key that only holds a YAML anchor
    is not reported.
  remedy: correct the key or its indent, or drop it
  examples:
    fail:
    - patch: [{}, {stringData: {user-data: "#cloud-config\nrun_cmd: [reboot]"}}]
    - patch: [{}, {stringData: {user-data: "#cloud-config\nusers: [{name: ops, key: x}]"}}]
    pass:
    - patch: [{}, {stringData: {user-data: "#cloud-config\nruncmd: [reboot]"}}]

- id: cloud-config-missing-key
  summary: An entry of a raw cloud-config lacks a key that it needs.
  each: {fact: "vm.userDataFacts('missing-key')"}
  message: >-
    {fact.key} in {fact.place} has no "{fact.detail}"
  consequence: The VM starts, but without that part of its configuration.
  reason: cloud-init cannot use a file without a path, or a user without a name.
  remedy: add the key, or remove the dash that split one entry in two
  examples:
    fail:
    - patch: [{}, {stringData: {user-data: "#cloud-config\nwrite_files: [{content: x}]"}}]
    pass:
    - patch: [{}, {stringData: {user-data: "#cloud-config\nwrite_files: [{path: /etc/x}]"}}]

- id: cloud-config-wrong-type
  summary: A value in a raw cloud-config has the wrong type.
  each: {fact: "vm.userDataFacts('wrong-type')"}
  message: >-
    {fact.key} in {fact.place} is {fact.detail}
  consequence: The VM starts, but the module that reads this value may fail.
  reason: >-
    The module that reads the value may fail. One command with an unquoted colon and space is a
    mapping, and costs every command of `runcmd`.
  remedy: give it the right type, and quote text that has a colon and a space in it
  examples:
    fail:
    - patch: [{}, {stringData: {user-data: "#cloud-config\nruncmd:\n- echo a: b"}}]
    - patch: [{}, {stringData: {user-data: "#cloud-config\nruncmd: reboot"}}]
    pass:
    - patch: [{}, {stringData: {user-data: "#cloud-config\nruncmd:\n- 'echo a: b'\n- [sleep, 5]"}}]

- id: cloud-config-decimal-permissions
  summary: A file's `permissions` in a raw cloud-config are a decimal number.
  each: {fact: "vm.userDataFacts('decimal-permissions')"}
  message: >-
    {fact.key} in {fact.place} is read as a decimal number
  consequence: The VM starts, but the file gets another mode.
  reason: Without quotes or a leading zero, 644 is the mode 1204.
  remedy: write it in quotes, such as '0644'
  examples:
    fail:
    - patch: [{}, {stringData: {user-data: "#cloud-config\nwrite_files: [{path: /x, permissions: 644}]"}}]
    pass:
    - patch: [{}, {stringData: {user-data: "#cloud-config\nwrite_files: [{path: /x, permissions: '0644'}]"}}]

- id: cloud-config-deprecated-key
  summary: A raw cloud-config has a key that cloud-init 26.2 deprecates.
  each: {fact: "vm.userDataFacts('deprecated-key')"}
  severity: info
  message: >-
    {fact.key} in {fact.place} is deprecated{fact.detail == '' ? '' : ' in favour of "' +
    fact.detail + '"'}
  consequence: It still works, and cloud-init logs a warning.
  reason: The key still works, but a later cloud-init may drop it.
  remedy: use the key that replaces it
  examples:
    fail:
    - patch: [{}, {stringData: {user-data: "#cloud-config\napt_update: true"}}]
    pass:
    - patch: [{}, {stringData: {user-data: "#cloud-config\npackage_update: true"}}]

- id: cloud-config-sets-network
  summary: A raw cloud-config has network settings.
  each: {fact: "vm.userDataFacts('network')"}
  message: >-
    "network" in {fact.place} has no effect
  consequence: The VM starts, but without that part of its configuration.
  reason: >-
    cloud-init takes the network from the metadata, which the operator writes from the VM's spec.
  remedy: move the settings to spec.network
  examples:
    fail:
    - patch: [{}, {stringData: {user-data: "#cloud-config\nnetwork: {version: 2}"}}]
    pass:
    - patch: [{}, {stringData: {user-data: "#cloud-config\nhostname: db"}}]
