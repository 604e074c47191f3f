version: 1
defaults:
  kinds: [InstallConfig.openshift]
  layer: validation
sample:
  apiVersion: v1
  metadata: {name: prod}
  baseDomain: example.com
  platform: {none: {}}
rules:
- id: openshift-feature-gates-without-custom-set
  summary: Feature gates are listed, but the feature set is not `CustomNoUpgrade`.
  at: featureGates
  when: object.?featureSet.orValue('') != 'CustomNoUpgrade'
  message: "featureGates needs `featureSet: CustomNoUpgrade`"
  reason: Every other feature set is a fixed list of gates.
  remedy: remove the gates, or choose that set; such a cluster can never be upgraded
  examples:
    given: {patch: {featureGates: [Example=true]}}
    fail: {}
    pass: &custom {patch: {featureSet: CustomNoUpgrade}}

- id: openshift-feature-gate-invalid
  summary: A feature gate is not a name with a boolean.
  at: featureGates[gate]
  when: "!self.matches('^[^=]*=([01tTfF]|true|True|TRUE|false|False|FALSE)$')"
  message: '"{self}" does not turn a gate on or off'
  reason: The installer splits each entry at the equals sign.
  remedy: write Name=true or Name=false
  examples:
    given: *custom
    fail:
    - patch: {featureGates: [Example]}
    - patch: {featureGates: [Example=yes]}
    pass: {patch: {featureGates: [Example=False]}}

- id: openshift-pool-feature-gated
  summary: A pool uses a preview feature, but no feature set is chosen.
  layer: advice
  severity: warning
  only: &no-set "!has(object.featureSet)"
  at: ["facts.pools[pool].fencing", "facts.pools[pool].diskSetup"]
  onKey: true
  message: in OpenShift 4.21, {key} needs a feature set that turns it on
  reason: &varies The installer refuses a gated field whose gate is off. Which are gated changes with each release.
  remedy: &choose-set >-
    look up whether your release still gates it; if so, set `featureSet`, which rules out upgrades
  examples:
    given: {patch: {controlPlane: {diskSetup: [{type: etcd, etcd: {platformDiskID: etcd}}]}}}
    fail: {}
    pass: {patch: {featureSet: TechPreviewNoUpgrade}}

- id: openshift-external-dns-gated
  summary: External DNS records are a preview feature on vSphere, but no feature set is chosen.
  layer: advice
  severity: warning
  only: *no-set
  at: platform.vsphere.dnsRecordsType
  when: self == 'External'
  message: "in OpenShift 4.21, `dnsRecordsType: External` needs a feature set that turns it on"
  reason: *varies
  remedy: *choose-set
  dependsOn: [inventory]
  examples:
    given:
      config: {openshift: {agentBased: true}}
      patch:
        platform:
          none: null
          vsphere: {apiVIPs: [10.0.0.5], ingressVIPs: [10.0.0.6], loadBalancer: {type: UserManaged}, dnsRecordsType: External}
    fail: {}
    pass: {patch: {featureSet: TechPreviewNoUpgrade}}

- id: openshift-capability-missing
  summary: With the baseline `None`, a capability that the cluster needs is not added.
  at: capabilities
  each:
    need: >-
      [['Ingress', 'every cluster'], ['OperatorLifecycleManager', 'the capability marketplace'],
       ['CloudCredential', 'this platform'], ['CloudControllerManager', 'this platform']]
  let:
    added: self.?additionalEnabledCapabilities.orValue([])
  when: >-
    self.?baselineCapabilitySet.orValue('') == 'None' && !added.exists(name, name == need[0])
    && (need[0] == 'Ingress'
      || (need[0] == 'OperatorLifecycleManager' && added.exists(name, name == 'marketplace'))
      || (need[0] == 'CloudCredential' && !(facts.on in ['none', 'baremetal']))
      || (need[0] == 'CloudControllerManager' && (facts.on == 'external'
        ? object.platform.external.?cloudControllerManager.orValue('') == 'External'
        : !(facts.on in ['none', 'baremetal']))))
  field: .additionalEnabledCapabilities
  related: [{label: the baseline is empty, field: .baselineCapabilitySet}]
  message: "{need[1]} needs the capability {need[0]}"
  help: add {need[0]} to `additionalEnabledCapabilities`
  reason: The install cannot finish without the operators that these capabilities bring.
  remedy: add it to `additionalEnabledCapabilities`
  examples:
    given: {patch: {capabilities: {baselineCapabilitySet: None, additionalEnabledCapabilities: [Ingress]}}}
    fail:
    - patch: {capabilities: {additionalEnabledCapabilities: null}}
    - patch: {capabilities: {additionalEnabledCapabilities: [Ingress, marketplace]}}
    - patch: {platform: {none: null, external: {}}}
    - patch:
        platform: {none: null, external: {cloudControllerManager: External}}
        capabilities: {additionalEnabledCapabilities: [Ingress, CloudCredential]}
    pass:
    - {}
    - patch: {platform: {none: null, external: {}}, capabilities: {additionalEnabledCapabilities: [Ingress, CloudCredential]}}
