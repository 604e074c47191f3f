version: 1
defaults:
  kinds: [Cluster.omni, ControlPlane.omni]
  layer: validation
  only: facts.managed.optedIn
sample:
- {kind: Cluster, name: prod, talos: {version: v1.11.2}, kubernetes: {version: v1.34.1}}
- {kind: ControlPlane, machines: [430d882a-51a8-48b3-ae00-90c5b0b5b0b1]}
rules:
- id: omni-managed-unreleased
  summary: A template has the key for a managed control plane, which no release of Omni has.
  kinds: [Cluster.omni, ControlPlane.omni, Workers.omni]
  only: "!facts.managed.optedIn"
  at: [features.managedControlPlanes, managed]
  onKey: true
  message: >-
    {key} is no typo, but released Omni lacks it: managed control planes are a proposal that was
    never merged
  reason: Released Omni refuses the key as unknown, whether it says true or false.
  remedy: >-
    remove it and give the ControlPlane machines or a machineClass; if your Omni is built with the
    feature, say so under omni.managedControlPlanes in the config
  examples:
    fail:
    - patch: [{features: {managedControlPlanes: {enabled: true}}}, null]
    - patch: [{}, {machines: null, managed: {enable: true}}]
    - patch:
      - features: {managedControlPlanes: {enabled: false}}
      - {machines: null, machineClass: {name: medium, size: 3}}
    pass:
      config: {omni: {managedControlPlanes: {enabled: true, provider: kubevirt}}}
      patch: [{features: {managedControlPlanes: {enabled: true}}}, null]

- id: omni-managed-provider-missing
  summary: A control plane is managed, and the config names no provider for its machines.
  layer: advice
  at: [features.managedControlPlanes.enabled, managed.enable]
  when: self == true && facts.managed.provider == ''
  message: the control plane is managed, but no provider is named to supply its machines
  reason: Omni accepts such a cluster all the same, and then nothing ever creates its control plane.
  remedy: set omni.managedControlPlanes.provider in the config to the one that your Omni uses
  dependsOn: [inventory]
  examples:
    fail:
      config: {omni: {managedControlPlanes: {enabled: true}}}
      patch: [{features: {managedControlPlanes: {enabled: true}}}, null]
    pass:
      config: {omni: {managedControlPlanes: {enabled: true, provider: kubevirt}}}
      patch: [{features: {managedControlPlanes: {enabled: true}}}, null]

- id: omni-managed-with-control-plane
  summary: A cluster with a managed control plane also has a ControlPlane document.
  kinds: [ControlPlane.omni]
  at: kind
  when: facts.managed.byCluster != null
  message: Omni manages this cluster's control plane, so the template cannot have one of its own
  related:
  - label: managed here
    object: facts.managed.byCluster.document
    field: features.managedControlPlanes.enabled
  reason: Omni makes that machine set itself, and refuses a second one.
  remedy: remove this document, or turn managedControlPlanes off
  dependsOn: [inventory]
  examples:
    given:
      config: {omni: {managedControlPlanes: {enabled: true, provider: kubevirt}}}
    fail:
      patch: [{features: {managedControlPlanes: {enabled: true}}}]
    pass:
      patch: [{features: {managedControlPlanes: {enabled: false}}}]

- id: omni-managed-with-machines
  summary: A managed ControlPlane also has machines or a class.
  kinds: [ControlPlane.omni]
  at: managed
  when: >-
    self.?enable.orValue(false) == true
    && (has(object.machineClass) || size(object.?machines.orValue([])) > 0)
  let: {own: "has(object.machineClass) ? 'machineClass' : 'machines'"}
  message: a managed control plane gets its machines from the provider, so it cannot have {own}
  related: [{label: chosen by hand here, field: "[own]"}]
  reason: Omni refuses nodes that are added to a managed control plane by hand.
  remedy: keep either `managed` or the machines
  dependsOn: [inventory]
  examples:
    given:
      config: {omni: {managedControlPlanes: {enabled: true, provider: kubevirt}}}
    fail:
    - patch: [{}, {managed: {enable: true}}]
    - patch: [{}, {machines: null, managed: {enable: true}, machineClass: {name: medium, size: 3}}]
    pass:
      patch: [{}, {machines: null, managed: {enable: true}}]

- id: omni-managed-workers
  summary: A set of workers has the key `managed`.
  kinds: [Workers.omni]
  at: managed
  onKey: true
  message: only a control plane can be managed
  reason: The feature provides the control plane and nothing else.
  remedy: remove it, and use a machineClass to have workers provisioned
  dependsOn: [inventory]
  examples:
    given:
      config: {omni: {managedControlPlanes: {enabled: true, provider: kubevirt}}}
    fail:
      patch:
      - features: {managedControlPlanes: {enabled: true}}
      - null
      - {kind: Workers, managed: {enable: true}}
    pass:
      patch:
      - features: {managedControlPlanes: {enabled: true}}
      - null
      - {kind: Workers, machineClass: {name: medium, size: 3}}

- id: omni-managed-changed
  summary: The control plane of an existing cluster becomes managed, or stops being so.
  when: >-
    facts.holdsFlag && facts.managed.wasEnabled != null
    && !facts.managed.enabled != !facts.managed.wasEnabled
  field: "[facts.flag]"
  message: >-
    the control plane {facts.managed.enabled
    ? 'becomes' : 'stops being'} managed after the cluster was created
  reason: Omni refuses to change who provides the control plane of a cluster that exists.
  remedy: >-
    restore the value, or put `# vmgate: recreate` above the Cluster if it does not exist yet or
    will be deleted and created anew
  dependsOn: [base, inventory]
  examples:
    given:
      config: {omni: {managedControlPlanes: {enabled: true, provider: kubevirt}}}
    fail:
    - old: []
      patch: [{features: {managedControlPlanes: {enabled: true}}}, null]
    - old: [{}, {machines: null, managed: {enable: true}}]
      patch: []
    pass:
      old: [{}, {machines: null, managed: {enable: true}}]
      patch: [{features: {managedControlPlanes: {enabled: true}}}, null]

- id: omni-managed-requests
  summary: A managed control plane has Omni request three machines.
  layer: advice
  at: [features.managedControlPlanes.enabled, managed.enable]
  when: self == true && facts.managed.provider != ''
  severity: info
  message: >-
    Omni will request 3 machines for this control plane from the provider "{facts.managed.provider}"
  reason: >-
    The count is fixed, and the size is a setting of the server. No field of the template changes
    either.
  remedy: make sure that the provider has room for them
  dependsOn: [inventory]
  examples:
    given:
      config: {omni: {managedControlPlanes: {enabled: true, provider: kubevirt}}}
    fail:
    - patch: [{features: {managedControlPlanes: {enabled: true}}}, null]
    - patch: [{}, {machines: null, managed: {enable: true}}]
    pass:
      patch: [{features: {managedControlPlanes: {enabled: false}}}]
