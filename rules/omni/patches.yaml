version: 1
defaults:
  kinds: [TalosConfig.omni]
  layer: validation
sample:
- {kind: Cluster, name: prod, talos: {version: v1.11.2}, kubernetes: {version: v1.34.1}}
- {kind: ControlPlane, machines: [430d882a-51a8-48b3-ae00-90c5b0b5b0b1]}
rules:
- id: omni-patch-type-incomplete
  summary: A document of a patch has only one of `kind` and `apiVersion`.
  when: has(object.kind) != has(object.apiVersion)
  let:
    given: "has(object.kind) ? 'kind' : 'apiVersion'"
    missing: "has(object.kind) ? 'apiVersion' : 'kind'"
    misspelt: nearest(missing, object.map(name, name))
  field: "[misspelt != '' ? misspelt : given]"
  onKey: true
  message: this Talos document has {given}, but no {missing}
  help: >-
    {misspelt != '' ? 'did you mean "' + missing + '"?' : ''}
  reason: Talos finds the type of a document by both. Only the `machine` and `cluster` document has neither.
  remedy: give both, as the Talos reference has them for this document
  examples:
    fail:
    - patch: [{patches: [{name: tuning, inline: {kind: ExtensionServiceConfig, name: agent}}]}]
    - patch: [{patches: [{name: tuning, inline: {apiVersion: v1alpha1, name: agent}}]}]
    pass:
      patch: [{patches: [{name: tuning, inline: {apiVersion: v1alpha1, kind: ExtensionServiceConfig, name: agent}}]}]

- id: omni-patch-section-unknown
  summary: A patch without a kind has a top-level key that the Talos configuration lacks.
  only: "!has(object.kind) && !has(object.apiVersion)"
  each: {name: "object.map(name, name)"}
  let:
    sections: "['machine', 'cluster', 'version', 'debug', 'persist']"
    meant: nearest(name, sections)
  when: "!(name in sections) && !name.contains('$')"
  field: "[name]"
  onKey: true
  message: the Talos configuration has no top-level key "{name.split(':')[0]}"
  help: >-
    {meant != '' ? 'did you mean "' + meant + '"?' : ''}
  reason: Talos refuses a key that it does not know, so Omni cannot load the patch.
  remedy: put it under `machine` or `cluster`, or give the document its `apiVersion` and `kind`
  examples:
    fail:
    - patch: [{patches: [{name: tuning, inline: {machien: {network: {hostname: a}}}}]}]
    - patch: [{patches: [{name: tuning, inline: {machine: {}, network: {hostname: a}}}]}]
    pass:
      patch: [{patches: [{name: tuning, inline: {version: v1alpha1, machine: {network: {hostname: a}}}}]}]

- id: omni-patch-field-forbidden
  summary: A patch sets a part of the Talos configuration that Omni owns.
  only: "!has(object.kind)"
  at: [cluster, cluster.controlPlane, machine, machine.install]
  each:
    name: >-
      {'cluster': ['clusterName', 'id', 'token', 'secret', 'aescbcEncryptionSecret',
                   'secretboxEncryptionSecret', 'ca', 'acceptedCAs', 'serviceAccount'],
       'controlPlane': ['endpoint'],
       'machine': ['token', 'ca', 'acceptedCAs', 'type'],
       'install': ['extensions']}[key]
  when: type(self) == map && name in self
  field: .[name]
  onKey: true
  message: a patch cannot set {key}.{name}
  help: >-
    {name == 'extensions' ? 'list them under systemExtensions' : 'remove it: Omni sets it itself'}
  reason: >-
    Omni generates the cluster's identity, endpoint and secrets, and refuses a patch that so much as
    names them.
  remedy: remove the field
  examples:
    fail:
    - patch:
      - patches:
        - {name: tuning, inline: {cluster: {controlPlane: {endpoint: 'https://10.0.0.5:6443'}}}}
    - files:
        cluster.yaml: |
          kind: Cluster
          name: prod
          talos: {version: v1.11.2}
          kubernetes: {version: v1.34.1}
          patches:
          - name: tuning
            inline:
              - machine: {type: null}
          ---
          kind: ControlPlane
          machines: [430d882a-51a8-48b3-ae00-90c5b0b5b0b1]
    - patch: [{patches: [{file: name.yaml}]}]
      files:
        name.yaml: |
          cluster:
            clusterName: prod
    pass:
      patch:
      - patches: [{name: tuning, inline: {cluster: {allowSchedulingOnControlPlanes: true}}}]

- id: omni-patch-install-disk
  summary: A patch sets the install disk.
  only: "!has(object.kind)"
  at: machine.install
  when: type(self) == map && 'disk' in self
  severity: warning
  assumes: Omni is from mid-August 2026 or later
  field: .disk
  onKey: true
  message: a patch cannot set install.disk
  reason: >-
    Omni now manages the install disk, and refuses a patch that sets it. Older versions accept one.
  remedy: set `install.disk` on a Machine document instead
  examples:
    fail:
      patch: [{patches: [{name: tuning, inline: {machine: {install: {disk: /dev/sda}}}}]}]
    pass:
      patch: [{patches: [{name: tuning, inline: {machine: {install: {wipe: true}}}}]}]

- id: omni-patch-kind-forbidden
  summary: A patch has a Talos document that Omni owns.
  at: kind
  when: >-
    self in ['UnattendedInstallConfig', 'DiscoveryIdentityConfig', 'KubeClusterConfig',
    'KubeEtcdEncryptionConfig', 'KubeAPIServerCAConfig', 'KubeAggregatorCAConfig']
    || self == 'KubeServiceAccountConfig' && type(object.?issuer.orValue(null)) == map
    && 'privateKey' in object.issuer
  message: >-
    a patch cannot have a {self}{self == 'KubeServiceAccountConfig'
    ? ' with issuer.privateKey' : ''}
  reason: Omni generates these documents, and the key that signs service account tokens.
  remedy: remove the document, or just the private key
  examples:
    fail:
    - patch: [{patches: [{name: tuning, inline: {apiVersion: v1alpha1, kind: KubeClusterConfig}}]}]
    - patch:
      - patches:
        - name: tuning
          inline:
            apiVersion: v1alpha1
            kind: KubeServiceAccountConfig
            issuer: {privateKey: example}
    pass:
      patch:
      - patches:
        - name: tuning
          inline:
            apiVersion: v1alpha1
            kind: KubeServiceAccountConfig
            issuer: {issuerURL: 'https://id.example.com'}

- id: omni-patch-admin-role
  summary: A patch lets pods use the Talos API as os:admin.
  at: ["machine.features.kubernetesTalosAPIAccess.allowedRoles[role]", "allowedRoles[role]"]
  when: >-
    self == 'os:admin' && (has(object.kind) ? object.kind == 'KubeTalosAPIAccessConfig'
    : object.?machine.features.kubernetesTalosAPIAccess.hasValue())
  message: a patch cannot give pods the role os:admin
  reason: That role can read the secrets that Omni keeps to itself.
  remedy: use os:operator, os:reader or os:etcd:backup
  examples:
    fail:
    - patch:
      - patches:
        - name: tuning
          inline:
            machine:
              features: {kubernetesTalosAPIAccess: {enabled: true, allowedRoles: ['os:admin']}}
    - patch:
      - patches:
        - name: tuning
          inline: {apiVersion: v1alpha1, kind: KubeTalosAPIAccessConfig, allowedRoles: ['os:admin']}
    pass:
      patch:
      - patches:
        - name: tuning
          inline:
            machine:
              features: {kubernetesTalosAPIAccess: {enabled: true, allowedRoles: ['os:reader']}}
