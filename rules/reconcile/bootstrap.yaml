version: 1
defaults:
  kinds: [VirtualMachine]
  consequence: The apply succeeds, but a VM that is not yet deployed never starts.
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: bootstrap-source-of-other-kind
  summary: A VM's bootstrap reads a Secret and the repo has a ConfigMap of that name, or the reverse.
  severity: warning
  at: spec.bootstrap
  each: {source: vm.bootstrapSources()}
  let:
    kind: source.kinds[0]
    namesake: "cluster.lookup(kind == 'Secret' ? 'ConfigMap' : 'Secret', source.name)"
  when: >-
    size(source.kinds) == 1 && cluster.lookup(kind, source.name) == null && namesake != null
    && (source.key == '' || source.key in namesake.?data.orValue({}))
    && !cluster.generatesSecret(source.name) && !cluster.lacks(kind, source.name)
  field: .[source.namePath]
  message: the operator reads a {kind} here, and "{source.name}" is a {namesake.kind}
  help: >-
    {has(written.spec.vmMetadata) ? 'name it in ' + (vm.bootstrapSourceKind() == 'Secret'
    ? 'configMapName' : 'secretName') : 'make it a ' + kind}
  assumes: the namespace has no {kind} of that name
  condition: {type: VirtualMachineBootstrapReady, reason: NotFound}
  related:
  - {label: defined here, object: namesake, field: kind}
  reason: >-
    The operator looks for one kind only. Where the input proves that object absent,
    `secret-not-found` reports it instead.
  remedy: give the object the kind that the VM reads
  examples:
    given:
      apiVersion: vmoperator.vmware.com/v1alpha2
      spec: {imageName: vmi-1, bootstrap: {cloudInit: {rawCloudConfig: {name: db, key: user-data}}}}
      files:
        data.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: db, namespace: team-a}
          data: {user-data: "#!/bin/sh"}
    fail: {}
    pass: {config: {target: 8.0.3}}

- id: bootstrap-value-empty
  summary: A password, product ID, script, file or answer file that a VM reads from a Secret is empty.
  at: spec.bootstrap
  each:
    source: vm.bootstrapSources().filter(found, found.use in ['value', 'rawSysprep'])
  let: {holder: vm.holderOf(source)}
  when: >-
    holder != null && cluster.isInTree(holder)
    && source.key in holder.?data.orValue({}) && !cluster.generatesSecret(source.name)
    && vm.hasEmptyValue(holder.kind, source.name, source.key)
  field: ".[source.path + ['key']]"
  message: the key "{source.key}" of {holder.kind} "{source.name}" is empty
  condition:
    type: "{source.use == 'value' ? 'VirtualMachineBootstrapReady' : 'VirtualMachinePowerStateSynced'}"
    reason: "{source.use == 'value' ? 'GetError' : 'NotSynced'}"
  related:
  - {label: defined here, object: holder, field: metadata.name}
  reason: The operator takes an empty value for a missing one. Only user data and vApp values may be empty.
  remedy: give the key a value, or remove the reference
  examples:
    given:
      files:
        secret.yaml: |
          apiVersion: v1
          kind: Secret
          metadata: {name: db, namespace: team-a}
          stringData: {empty: "", password: example}
    fail:
    - spec: {bootstrap: {linuxPrep: {password: {name: db, key: empty}}}}
    - spec: {bootstrap: {sysprep: {rawSysprep: {name: db, key: empty}}}}
    pass:
      spec: {bootstrap: {linuxPrep: {password: {name: db}}}}

- id: file-content-not-a-reference
  summary: The content of an inline file is a mapping that lacks the name or the key of a Secret.
  only: "!spec.?bootstrap.?disabled.orValue(false)"
  at: spec.bootstrap.cloudInit.cloudConfig.write_files[file].content
  let:
    lacking: >-
      ['name', 'key'].filter(part, !self.exists(found, found.lowerAscii() == part && self[found] != ''))
  when: type(self) == map && size(lacking) > 0
  onKey: true
  message: a mapping here refers to a Secret, and this one has no {lacking.join(' and no ')}
  condition: &unreadable {type: VirtualMachineBootstrapReady, reason: GetError}
  reason: The operator reads every mapping as a reference, so pasted JSON or a `secretKeyRef` fails.
  remedy: "write the content as text after `content: |`, or give a Secret's `name` and `key`"
  examples:
    fail:
    - spec: {bootstrap: {cloudInit: {cloudConfig: {write_files: [{path: /a, content: {debug: true}}]}}}}
    - spec: {bootstrap: {cloudInit: {cloudConfig: {write_files: [{path: /a, content: {name: db}}]}}}}
    pass:
      spec: {bootstrap: {cloudInit: {cloudConfig: {write_files: [{path: /a, content: {name: db, key: a}}]}}}}

- id: user-has-two-passwords
  summary: An inline user has both passwd and hashed_passwd.
  only: "!spec.?bootstrap.?disabled.orValue(false)"
  at: spec.bootstrap.cloudInit.cloudConfig.users[account].passwd
  when: has(account.hashed_passwd)
  onKey: true
  message: this user has both passwd and hashed_passwd
  condition: *unreadable
  reason: Admission lets both through, and the operator then refuses to choose.
  remedy: keep one of the two
  examples:
    fail:
      spec:
        bootstrap:
          cloudInit:
            cloudConfig: {users: [{name: ops, passwd: &hash {name: db, key: ops}, hashed_passwd: *hash}]}
    pass:
      spec: {bootstrap: {cloudInit: {cloudConfig: {users: [{name: ops, hashed_passwd: *hash}]}}}}

- id: command-empty
  summary: An item of an inline runcmd is an empty string, an empty list or null.
  behaviours: [EmptyCommandFails]
  only: "!spec.?bootstrap.?disabled.orValue(false)"
  at: spec.bootstrap.cloudInit.cloudConfig.runcmd[command]
  when: command == null || command == '' || command == []
  message: this command is empty, so the operator cannot write the cloud-config
  condition: &off
    type: "{spec.?powerState.orValue('') == 'PoweredOn' && !vm.running ? 'VirtualMachinePowerStateSynced' : ''}"
    reason: NotSynced
  reason: "An item that holds only a comment, such as `- # later`, is null too."
  remedy: remove the item
  examples:
    fail:
    - spec: {bootstrap: {cloudInit: {cloudConfig: {runcmd: [date, ""]}}}}
    - spec: {bootstrap: {cloudInit: {cloudConfig: {runcmd: [[]]}}}}
    pass:
    - spec: {bootstrap: {cloudInit: {cloudConfig: {runcmd: [date, [sync]]}}}}
    - apiVersion: vmoperator.vmware.com/v1alpha2
      config: {target: 8.0.3}
      spec: {imageName: vmi-1, bootstrap: {cloudInit: {cloudConfig: {runcmd: [""]}}}}
