version: 1
defaults:
  kinds: [Secret, ConfigMap]
  layer: validation
  only: facts != null
  dependsOn: []
sample:
  apiVersion: v1
  kind: Secret
  metadata: {name: boot, namespace: team-a}
rules:
- id: not-base64
  summary: A value in a Secret's data, or in a ConfigMap's binaryData, is not base64.
  raisedBy: supervisor.core.decoding
  reason: >-
    The API server decodes these values. They need their padding and the standard alphabet, and may
    hold line breaks but no spaces.
  remedy: encode the value, or put plain text under a Secret's stringData or a ConfigMap's data
  examples:
    given: &zoned
      cluster:
      - &zone {apiVersion: topology.tanzu.vmware.com/v1alpha1, kind: Zone, metadata: {name: a, namespace: team-a}}
    fail: {patch: {data: {motd: YQ}}}
    pass: {patch: {data: {motd: YQ==}}}

- id: entry-key-invalid
  summary: A key of a Secret or a ConfigMap cannot be a file name.
  each: {entry: facts.entries}
  when: "!entry.key.matches('^[-._a-zA-Z0-9]{1,253}$') || entry.key == '.' || entry.key.startsWith('..')"
  field: "[entry.path]"
  onKey: true
  denial: {type: Invalid, path: "{entry.field}[{entry.key}]"}
  message: this key is not valid in a {object.kind}
  reason: A key may become the name of a file.
  remedy: use at most 253 letters, digits, "-", "_" and ".", and do not start with ".."
  examples:
    given: *zoned
    fail: {patch: {stringData: {user data: x}}}
    pass: {patch: {stringData: {user-data: x}}}

- id: entry-key-twice
  summary: A ConfigMap has one key in both data and binaryData.
  kinds: [ConfigMap]
  each: {entry: facts.entries}
  when: entry.field == 'binaryData' && entry.key in facts.keys
  field: "[entry.path]"
  onKey: true
  denial: {type: Invalid, path: "data[{entry.key}]"}
  message: the key "{entry.key}" is in data too
  reason: The two fields share one set of keys.
  remedy: keep the key in one of them
  examples:
    given: *zoned
    fail: {kind: ConfigMap, patch: {data: {motd: x}, binaryData: {motd: YQ==}}}
    pass: {kind: ConfigMap, patch: {data: {motd: x}, binaryData: {logo: YQ==}}}

- id: entries-too-large
  summary: The values of a Secret or a ConfigMap add up to more than 1 MiB.
  when: facts.bytes > params.bytes
  params: {bytes: 1048576}
  field: metadata.name
  denial: {type: TooLong, path: "{object.kind == 'Secret' ? 'data' : '[]'}"}
  message: the values have {facts.bytes} bytes, and may have at most {params.bytes}
  reason: The API server limits the sum of the decoded values.
  remedy: compress the data, or let the guest download it
  examples:
    given: {cluster: [*zone], config: {rules: {params: {entries-too-large: {bytes: 4}}}}}
    fail: {patch: {stringData: {motd: hello}}}
    pass: {patch: {data: {motd: aGVsbA==}}}

- id: too-large-for-client-side-apply
  summary: A manifest does not fit in the annotation where client-side apply keeps a copy of it.
  kinds: [Secret, ConfigMap, PersistentVolumeClaim]
  when: facts.annotationBytes > params.bytes
  params: {bytes: 262144}
  field: metadata.name
  denial: {type: TooLong, path: metadata.annotations}
  message: >-
    with the copy that client-side apply adds, the annotations have {facts.annotationBytes} bytes,
    and may have at most {params.bytes}
  reason: Client-side apply stores the whole manifest in an annotation, and those may total 256 KiB.
  remedy: use server-side apply for this object, or make it smaller
  examples:
    given: *zoned
    fail: {config: {apply: client, rules: &small {params: {too-large-for-client-side-apply: {bytes: 99}}}}}
    pass: {config: {apply: server, rules: *small}}

- id: finalizer-without-domain
  summary: A claim, a Secret or a ConfigMap has a finalizer without a domain.
  kinds: [Secret, ConfigMap, PersistentVolumeClaim]
  at: metadata.finalizers[name]
  when: "!self.contains('/') && !(self in ['kubernetes', 'orphan', 'foregroundDeletion'])"
  denial: Invalid
  message: the finalizer "{self}" has no domain
  reason: On a built-in kind, only Kubernetes' own finalizers may go without one.
  remedy: write it like example.com/keep
  examples:
    given: *zoned
    fail: {metadata: {finalizers: [keep]}}
    pass: {metadata: {finalizers: [example.com/keep]}}

- id: secret-lacks-key-of-type
  summary: A Secret lacks a key that its type requires.
  kinds: [Secret]
  each:
    name: >-
      facts.type == 'kubernetes.io/tls' ? ['tls.crt', 'tls.key']
      : facts.type == 'kubernetes.io/dockercfg' ? ['.dockercfg']
      : facts.type == 'kubernetes.io/dockerconfigjson' ? ['.dockerconfigjson']
      : facts.type == 'kubernetes.io/ssh-auth' ? ['ssh-privatekey']
      : facts.type == 'kubernetes.io/basic-auth'
        && !('username' in facts.keys || 'password' in facts.keys) ? ['username', 'password']
      : []
  when: "!facts.entries.exists(entry, entry.key == name && !(entry.isEmpty && name == 'ssh-privatekey'))"
  field: type
  denial: {type: Required, path: "data[{name}]"}
  cause: keys of the type
  message: a Secret of type {facts.type} needs the key "{name}"
  reason: >-
    The API server checks the keys of its built-in types. For basic-auth one of the two is enough,
    and an SSH key may not be empty.
  remedy: add the key, or use the type Opaque
  examples:
    given: *zoned
    fail: {patch: {type: kubernetes.io/tls, stringData: {tls.crt: x}}}
    pass: {patch: {type: kubernetes.io/basic-auth, stringData: {username: x}}}

- id: secret-registry-login-not-json
  summary: The value of a registry Secret is not a JSON object.
  kinds: [Secret]
  each: {entry: facts.entries}
  when: entry.isBadJSON && facts.type == 'kubernetes.io/' + entry.key.substring(1)
  field: "[entry.path]"
  onKey: true
  denial: {type: Invalid, path: "data[{entry.key}]"}
  message: the value of "{entry.key}" is not a JSON object
  reason: The API server parses the value of these two types.
  remedy: make the Secret with `kubectl create secret docker-registry --dry-run=client`
  examples:
    given: *zoned
    fail: {patch: {type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: "[]"}}}
    pass: {patch: {type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: "{}"}}}

- id: secret-token-without-account
  summary: A service account's token does not name its account.
  kinds: [Secret]
  let: {name: "'kubernetes.io/service-account.name'"}
  when: facts.type == 'kubernetes.io/service-account-token' && annotations[?name].orValue('') == ''
  field: type
  denial: {type: Required, path: "metadata.annotations[{name}]"}
  message: a Secret of this type needs the annotation {name}
  reason: The cluster fills in the token of the account that the annotation names.
  remedy: add the annotation
  examples:
    given: {cluster: [*zone], patch: {type: kubernetes.io/service-account-token}}
    fail: {}
    pass: {metadata: {annotations: {kubernetes.io/service-account.name: deployer}}}

- id: secret-type-changed
  summary: A change edits the type of a Secret.
  kinds: [Secret]
  operations: [update]
  when: facts.type != facts.oldType
  field: type
  denial: Invalid
  message: the type cannot change from {facts.oldType} to {facts.type}
  reason: The type is fixed when the Secret is created. Without one it is Opaque.
  remedy: &anew >-
    give the object a new name. If it does not exist or is to be deleted first, put
    `# vmgate: recreate` above the document
  dependsOn: [base]
  examples:
    given: {old: {}, cluster: [*zone]}
    fail: {patch: {type: example.com/login}}
    pass: {patch: {type: Opaque}}

- id: immutable-entries-changed
  summary: A change edits the values of an immutable Secret or ConfigMap.
  operations: [update]
  each: {part: facts.changed}
  let: {entries: "facts.entries.filter(entry, entry.key in facts.changed[part])"}
  when: facts.changed[part].size() > 0
  field: "[entries.size() > 0 ? entries[0].path : [part]]"
  onKey: true
  denial: {type: Forbidden, path: "{part}"}
  message: the {object.kind} is immutable, and this changes {facts.changed[part]}
  reason: "After `immutable: true`, only the metadata can change."
  remedy: *anew
  dependsOn: [base]
  examples:
    given: {old: {immutable: true, stringData: {motd: a}}, cluster: [*zone]}
    fail: {patch: {immutable: true, stringData: {motd: b}}}
    pass: {patch: {immutable: true, data: {motd: YQ==}}}

- id: immutable-mark-removed
  summary: A change makes an immutable Secret or ConfigMap mutable.
  operations: [update]
  when: old.?immutable.orValue(false) == true && object.?immutable.orValue(false) != true
  field: immutable
  denial: Forbidden
  message: an immutable {object.kind} cannot become mutable
  reason: The mark lasts as long as the object.
  remedy: *anew
  dependsOn: [base]
  examples:
    given: {old: {immutable: true}, cluster: [*zone]}
    fail: {}
    pass: {patch: {immutable: true}}
