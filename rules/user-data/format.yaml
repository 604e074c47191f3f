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
- id: user-data-gzip-damaged
  summary: Raw user data is a gzip stream that cannot be unpacked.
  each: {fact: "vm.userDataFacts('damaged-gzip')"}
  severity: error
  condition: {type: VirtualMachinePowerStateSynced, reason: NotSynced}
  message: >-
    {fact.place} is a damaged gzip stream
  consequence: The apply succeeds and the VM is created, but it is never powered on.
  reason: >-
    The operator unpacks the data before it powers the VM on, and stops there if that fails.
  remedy: compress and encode the data again, or give it as plain text
  examples:
    fail:
    - patch: [{}, {stringData: {user-data: "H4sIAAAAAAACA1NOzskvTdFNzs9Ly0wH"}}]
    pass:
    - patch: [{}, {stringData: {user-data: "#cloud-config\n"}}]

- id: sysprep-gzip-damaged
  summary: Raw sysprep is a gzip stream that cannot be unpacked.
  severity: error
  only: has(spec.bootstrap) && !spec.bootstrap.?disabled.orValue(false)
  at: spec.bootstrap.sysprep.rawSysprep
  each: {fact: vm.damagedSysprep(self)}
  condition: {type: VirtualMachinePowerStateSynced, reason: NotSynced}
  message: >-
    {fact.place} is a damaged gzip stream
  consequence: The apply succeeds and the VM is created, but it is never powered on.
  reason: >-
    The operator unpacks the data before it powers the VM on, and stops there if that fails.
  remedy: compress and encode the data again, or give it as plain text
  examples:
    fail:
    - patch:
      - &sysprep {spec: {bootstrap: {cloudInit: null, sysprep: {rawSysprep: {name: db, key: unattend}}}}}
      - {stringData: {unattend: H4sIAAAAAAACA1NOzskvTdFNzs9Ly0wH}}
    pass:
    - patch: [*sysprep, {stringData: {unattend: <unattend/>}}]

- id: user-data-empty
  summary: Raw user data is empty or blank.
  each: {fact: "vm.userDataFacts('empty')"}
  message: >-
    {fact.place} is empty
  consequence: The VM starts without any user data.
  reason: The operator accepts an empty value and gives the guest no user data.
  remedy: fill it in, or drop rawCloudConfig
  examples:
    fail:
    - patch: [{}, {stringData: {user-data: ""}}]
    pass:
    - patch: [{}, {stringData: {user-data: "#cloud-config\n"}}]

- id: user-data-stays-encoded
  summary: Raw user data is base64 that the operator does not decode.
  each: {fact: "vm.userDataFacts('still-encoded')"}
  message: >-
    {fact.place} is base64 that {fact.detail}, so it stays encoded
  consequence: The VM starts, but cloud-init ignores this user data, with its users and keys.
  reason: >-
    The operator decodes only standard base64 with its padding. Line breaks do no harm, but a folded
    scalar turns them into spaces.
  remedy: give it as plain text, or as padded base64 on one line or under `|`
  examples:
    fail:
    - patch: [{}, {stringData: {user-data: "I2Nsb3Vk LWNvbmZpZwo="}}]
    - patch: [{}, {stringData: {user-data: "I2Nsb3VkLWNvbmZpZwo"}}]
    pass:
    - patch: [{}, {stringData: {user-data: "I2Nsb3Vk\nLWNvbmZpZwo="}}]

- id: user-data-first-line
  summary: Raw user data does not start with a line that cloud-init knows.
  each: {fact: "vm.userDataFacts('first-line')"}
  message: >-
    {fact.place} does not start with #cloud-config, #! or another header that cloud-init
    knows{fact.detail == '' ? '' : ': ' + fact.detail}
  assumes: the guest runs cloud-init
  consequence: The VM starts, but cloud-init ignores this user data, with its users and keys.
  reason: >-
    cloud-init tells the format from the very start of the text. Anything else costs only a warning
    in the guest's log.
  remedy: >-
    make #cloud-config the first line, or #!/bin/sh for a script
  examples:
    fail:
    - patch: [{}, {stringData: {user-data: "packages: [nginx]"}}]
    - patch: [{}, {stringData: {user-data: "# cloud-config\n"}}]
    - patch: [{}, {stringData: {user-data: "---\n#cloud-config\n"}}]
    pass:
    - patch: [{}, {stringData: {user-data: "\n#Cloud-Config\n"}}]
    - patch: [{}, {stringData: {user-data: "#!/bin/sh\n"}}]

- id: user-data-key-dropped
  summary: >-
    The Secret or ConfigMap of a VM's user data has a key for the guest that the operator does not
    send.
  each: {fact: "vm.userDataFacts('unread-key')"}
  message: the operator does not send {fact.place} to the guest
  consequence: The VM starts, but without that part of its configuration.
  reason: >-
    The operator sends the user data and `ssh-public-keys`. It writes the metadata and the network
    settings itself, from the VM's spec.
  remedy: set the host name and the addresses under spec.network, and drop the key
  examples:
    fail:
    - patch: [{}, {stringData: {network-config: "version: 2"}}]
    pass:
    - patch: [{}, {stringData: {guestinfo.userdata.encoding: base64}}]

- id: user-data-edit-not-applied
  summary: A change edits an existing VM's user data and keeps its `instanceID`.
  each: {fact: "vm.userDataFacts('edited')"}
  severity: info
  dependsOn: [base, inventory]
  message: this change edits {fact.place}, but not the instanceID of a VM that already has it
  consequence: A VM that has booted keeps its users, files and packages as they are.
  reason: >-
    The guest gets the new text, but cloud-init sets up users, files and packages and runs `runcmd`
    only once for an instance.
  remedy: >-
    to apply it, change spec.bootstrap.cloudInit.instanceID, which runs the whole first boot again,
    or recreate the VM
  examples:
    fail:
    - old: [{}, {}]
      patch: [{}, {stringData: {user-data: "#cloud-config\npackages: [git]"}}]
    pass:
    - old: [{}, {}]
      patch: [{}, {stringData: {user-data: "#cloud-config\n# A comment.\npackages: [nginx]"}}]
    - old: [{}, {}]
      patch:
      - {spec: {bootstrap: {cloudInit: {instanceID: db-2}}}}
      - {stringData: {user-data: "#cloud-config\npackages: [git]"}}
