version: 1
defaults:
  kinds: [VirtualMachine]
  layer: validation
sample:
  apiVersion: vmoperator.vmware.com/v1alpha6
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: bootstrap-providers-conflict
  summary: A VM has bootstrap providers that cannot be combined.
  at: [spec.bootstrap.cloudInit, spec.bootstrap.linuxPrep, spec.bootstrap.sysprep, spec.bootstrap.vAppConfig]
  let:
    rivals: >-
      (key == 'cloudInit' ? ['linuxPrep', 'sysprep', 'vAppConfig']
        : key == 'vAppConfig' ? ['cloudInit'] : ['cloudInit', 'linuxPrep', 'sysprep'])
      .filter(name, name != key && name in spec.bootstrap)
    byTransport: has(written.spec.vmMetadata)
  when: size(spec.bootstrap) > 1 && size(rivals) > 0
  onKey: true
  denial: Forbidden
  message: >-
    {byTransport ? 'the transport cannot change, since the VM keeps its earlier provider too, and '
    : ''}{key} cannot be combined with {rivals.join(' or ')}
  help: >-
    {byTransport ? 'restore the transport, or put `# vmgate: recreate` above the document if the VM'
    + ' will be created anew' : 'keep one of them; an empty block counts too'}
  cause: several bootstrap providers
  related:
  - {label: the other provider, field: "spec.bootstrap[rivals[0]]", when: "!byTransport"}
  reason: One provider customizes the guest. Only vAppConfig can be added, to linuxPrep or sysprep.
  remedy: keep one of them; an empty block counts too
  examples:
    given: {spec: {bootstrap: {linuxPrep: {timeZone: Europe/Sofia}}}}
    fail: {spec: {bootstrap: {cloudInit: {rawCloudConfig: {name: db-init, key: user-data}}}}}
    pass: {spec: {bootstrap: {vAppConfig: {rawProperties: db-properties}}}}

- id: bootstrap-provider-removed
  summary: A tenant removes or replaces the bootstrap provider of an existing VM.
  operations: [update]
  exempt: privileged
  behaviours: [BootstrapProviderFixed]
  changed: spec.bootstrap
  let:
    lost: >-
      ['cloudInit', 'linuxPrep', 'sysprep'].filter(
        name, oldSpec.?bootstrap[?name].hasValue() && !spec.?bootstrap[?name].hasValue())
    isWrittenEmpty: size(lost) > 0 && written.?spec.?bootstrap[?lost[0]].hasValue()
  when: has(oldSpec.bootstrap) && (!has(spec.bootstrap) || size(lost) > 0)
  field: spec.bootstrap
  onKey: true
  denial: {type: Forbidden, path: "spec.bootstrap{has(spec.bootstrap) ? '.' + lost[0] : ''}"}
  message: >-
    this apply removes {size(lost) > 0 ? lost[0] : 'bootstrap'}{isWrittenEmpty ? ', because the block is empty' : ''},
    and a VM keeps the bootstrap provider that it has
  help: >-
    {isWrittenEmpty ? 'give the block a field of its own' : 'restore the provider'}, or
    put `# vmgate: recreate` above the document if the VM is not in the cluster yet, or will be
    deleted and created anew
  reason: A guest that one provider has customized cannot be handed to another.
  remedy: >-
    restore the provider, or
    put `# vmgate: recreate` above the document if the VM is not in the cluster yet, or will be
    deleted and created anew
  examples:
    given: {old: {spec: {bootstrap: {linuxPrep: {timeZone: Europe/Sofia}}}}}
    fail:
    - spec: {}
    - spec: {bootstrap: {cloudInit: {rawCloudConfig: {name: db-init, key: user-data}}}}
    pass: {spec: {bootstrap: {linuxPrep: {timeZone: Europe/Paris}}}}

- id: script-given-twice
  summary: A customization script has both `from` and `value`.
  features: [GuestCustomizationVCDParity]
  at: [spec.bootstrap.linuxPrep.scriptText, spec.bootstrap.sysprep.sysprep.scriptText]
  when: has(self.from) && has(self.value)
  field: .value
  onKey: true
  denial: Invalid
  message: scriptText has both from and value
  related: [{label: the Secret, field: .from}]
  reason: The script comes from a Secret or from the manifest. An empty `value` counts too.
  remedy: keep one of the two
  examples:
    given: {spec: {bootstrap: {linuxPrep: {scriptText: {from: {name: db-init, key: script}}}}}}
    fail: {spec: {bootstrap: {linuxPrep: {scriptText: {value: ""}}}}}
    pass: {}

- id: linux-prep-field-unsupported
  summary: linuxPrep has a field that needs the feature GuestCustomizationVCDParity.
  features: ["!GuestCustomizationVCDParity"]
  at:
  - spec.bootstrap.linuxPrep.expirePasswordAfterNextLogin
  - spec.bootstrap.linuxPrep.password
  - spec.bootstrap.linuxPrep.scriptText
  onKey: true
  denial: Forbidden
  message: &parity-off "{key} needs the feature GuestCustomizationVCDParity, which is off"
  reason: &no-parity Without the feature, guest customization neither manages passwords nor runs scripts.
  remedy: &drop-field remove the field, or correct `features` in the config
  dependsOn: [inventory]
  examples:
    given: {spec: {bootstrap: {linuxPrep: {expirePasswordAfterNextLogin: true}}}}
    fail: &without-parity {config: {features: {GuestCustomizationVCDParity: false}}}
    pass: {}

- id: sysprep-field-unsupported
  summary: Inline sysprep has a field that needs the feature GuestCustomizationVCDParity.
  features: ["!GuestCustomizationVCDParity"]
  at:
  - spec.bootstrap.sysprep.sysprep.expirePasswordAfterNextLogin
  - spec.bootstrap.sysprep.sysprep.scriptText
  onKey: true
  denial: {type: Forbidden, path: "spec.bootstrap.sysprep.{key}"}
  message: *parity-off
  reason: *no-parity
  remedy: *drop-field
  dependsOn: [inventory]
  examples:
    given:
      spec:
        bootstrap:
          sysprep:
            sysprep: {userData: {fullName: Operations, orgName: Example}, expirePasswordAfterNextLogin: true}
    fail: *without-parity
    pass: {}

- id: vapp-properties-given-twice
  summary: vAppConfig has both `properties` and `rawProperties`.
  at: spec.bootstrap.vAppConfig.rawProperties
  when: has(spec.bootstrap.vAppConfig.properties)
  onKey: true
  denial: {type: Invalid, path: spec.bootstrap.vAppConfig}
  message: vAppConfig has both properties and rawProperties
  related: [{label: the list, field: spec.bootstrap.vAppConfig.properties}]
  reason: The properties come from the list or from one Secret; the two are not merged.
  remedy: keep one of the two; a listed property can take its value from a Secret
  examples:
    fail:
      spec: {bootstrap: {vAppConfig: {rawProperties: db-properties, properties: [{key: role, value: {value: db}}]}}}
    pass: &one-property {spec: {bootstrap: {vAppConfig: {properties: [{key: role, value: {value: db}}]}}}}

- id: vapp-property-key-missing
  summary: A vApp property has an empty key.
  at: spec.bootstrap.vAppConfig.properties[property]
  when: self.?key.orValue('') == ''
  field: .key
  denial: {type: Invalid, path: spec.bootstrap.vAppConfig.properties.key}
  message: the vApp property has no key
  reason: The key says which of the image's OVF properties gets the value.
  remedy: set `key`, or remove the property
  examples:
    fail: {spec: {bootstrap: {vAppConfig: {properties: [{key: "", value: {value: db}}]}}}}
    pass: *one-property

- id: vapp-property-value-given-twice
  summary: A vApp property has both `from` and `value`.
  at: spec.bootstrap.vAppConfig.properties[property].value
  when: has(self.from) && has(self.value)
  onKey: true
  denial: {type: Invalid, path: spec.bootstrap.vAppConfig.properties.value}
  message: the vApp property "{property.?key.orValue('')}" has both from and value
  reason: A value comes from a Secret or from the manifest.
  remedy: keep one of the two
  examples:
    fail:
      spec:
        bootstrap:
          vAppConfig: {properties: [{key: role, value: {value: db, from: {name: db-properties, key: role}}}]}
    pass: *one-property
