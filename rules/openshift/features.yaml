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

- id: openshift-capability-set-unknown
  summary: The baseline is not one of OpenShift's sets of capabilities.
  at: capabilities.baselineCapabilitySet
  let:
    meant: nearest(self, ['None', 'vCurrent'])
  when: "!self.matches('^(None|vCurrent|v4[.]1[1-8])$')"
  assumes: "{self.matches('^v(4[.](19|[2-9][0-9])|[5-9][.][0-9]+)$') ? 'no release after August 2026 adds this set' : ''}"
  message: there is no capability set "{self}"
  help: >-
    {meant != '' ? 'did you mean "' + meant + '"?' : ''}
  reason: The installer takes only the sets that its release defines, and their case counts.
  remedy: use vCurrent, None, or one of v4.11 to v4.18
  examples:
    fail:
    - patch: {capabilities: {baselineCapabilitySet: vcurrent}}
    - patch: {capabilities: {baselineCapabilitySet: v4.10}}
    pass: {patch: {capabilities: {baselineCapabilitySet: v4.16}}}

- id: openshift-capability-unknown
  summary: An added capability is not one of OpenShift's.
  at: capabilities.additionalEnabledCapabilities[capability]
  let:
    known: >-
      ['baremetal', 'Build', 'CloudControllerManager', 'CloudCredential', 'ClusterAPI',
       'CompatibilityRequirements', 'Console', 'CSISnapshot', 'DeploymentConfig', 'ImageRegistry',
       'Ingress', 'Insights', 'MachineAPI', 'marketplace', 'NodeTuning', 'openshift-samples',
       'OperatorLifecycleManager', 'OperatorLifecycleManagerV1', 'Storage']
    meant: nearest(self, known)
  when: "!(self in known)"
  assumes: "{meant == '' || self.matches('[0-9]') ? 'no release after August 2026 adds this capability' : ''}"
  message: there is no capability "{self}"
  help: >-
    {meant != '' ? 'did you mean "' + meant + '"?' : 'use one of ' + known.join(', ')}
  reason: The installer takes only the capabilities that its release defines, and their case counts.
  remedy: correct the name, or remove it
  examples:
    fail:
    - patch: {capabilities: {baselineCapabilitySet: vCurrent, additionalEnabledCapabilities: [console]}}
    - patch: {capabilities: {baselineCapabilitySet: vCurrent, additionalEnabledCapabilities: [Monitoring]}}
    pass: {patch: {capabilities: {baselineCapabilitySet: v4.11, additionalEnabledCapabilities: [Console]}}}

- id: openshift-capability-missing
  summary: With the baseline `None`, a capability that the cluster needs is not added.
  at: capabilities
  each:
    need: >-
      [['Ingress', 'every cluster', '4.16'], ['OperatorLifecycleManager', 'the capability marketplace', '4.15'],
       ['CloudCredential', 'this platform', '4.15'], ['CloudControllerManager', 'this platform', '4.16']]
  let:
    added: self.?additionalEnabledCapabilities.orValue([])
  when: >-
    self.?baselineCapabilitySet.orValue('') == 'None' && !added.exists(name, name == need[0])
    && (facts.release == '' || !semver(facts.release).isLessThan(semver(need[2] + '.0')))
    && (need[0] == 'Ingress'
      || (need[0] == 'OperatorLifecycleManager' && added.exists(name, name == 'marketplace'))
      || (need[0] == 'CloudCredential' && !(facts.on in ['none', 'baremetal']))
      || (need[0] == 'CloudControllerManager' && (facts.on == 'external'
        ? object.platform.external.?cloudControllerManager.orValue('') == 'External'
        : !(facts.on in ['none', 'baremetal']))))
  assumes: "{facts.release == '' ? 'you install OpenShift ' + need[2] + ' or later' : ''}"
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
    - {patch: {capabilities: {additionalEnabledCapabilities: null}}, config: {openshift: {release: "4.15"}}}
    - patch: {platform: {none: null, external: {}}, capabilities: {additionalEnabledCapabilities: [Ingress, CloudCredential]}}
