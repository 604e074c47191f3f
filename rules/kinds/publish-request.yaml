version: 1
defaults:
  kinds: [VirtualMachinePublishRequest]
  layer: validation
  operations: [create]
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachinePublishRequest
  metadata: {name: web, namespace: team-a}
  spec:
    source: {name: web}
    target: {location: {name: golden-images}}
rules:
- id: publish-managed-without-owner
  summary: A publish request is labelled as part of a group's, but is not owned by that.
  behaviours: [GroupPublishChecks]
  at: metadata.labels['vmoperator.vmware.com/virtualmachinepublishrequest-managed-by']
  when: >-
    !metadata.?ownerReferences.orValue([]).exists(owner,
    owner.?kind.orValue('') == 'VirtualMachineGroupPublishRequest'
    && owner.?uid.orValue('') == self)
  message: no VirtualMachineGroupPublishRequest with the UID "{self}" owns this request
  denial: &unnamed {type: Forbidden, path: ""}
  reason: The operator puts this label on the requests that it makes for a group.
  remedy: remove the label
  examples:
    fail: &managed
      metadata: {labels: {vmoperator.vmware.com/virtualmachinepublishrequest-managed-by: 7d3e}}
    pass: {}

- id: publish-managed-changed
  summary: A tenant changes a publish request that is, or would become, part of a group's.
  behaviours: [GroupPublishChecks]
  operations: [update]
  exempt: privileged
  let:
    label: "'vmoperator.vmware.com/virtualmachinepublishrequest-managed-by'"
  when: label in labels || label in oldLabels
  field: metadata.labels[label]
  message: only a privileged user can update a request that has the label {label}
  denial: *unnamed
  reason: The operator manages the requests that it makes for a group.
  remedy: keep those requests, and their label, out of Git
  examples:
    given: {old: {}}
    fail: *managed
    pass: {}

- id: publish-source-api-group
  summary: A publish request's source is not of VM Operator's API group.
  behaviours: ["!PublishVersionsListed"]
  at: spec.source.apiVersion
  when: size(self.split('/')) <= 2 && !self.startsWith('vmoperator.vmware.com/')
  message: the source's apiVersion "{self}" is not of the group vmoperator.vmware.com
  denial: Invalid
  reason: Only a VM can be published.
  remedy: remove apiVersion, which has a default
  examples:
    fail: {spec: {source: {apiVersion: v1alpha5}}}
    pass: {spec: {source: {apiVersion: vmoperator.vmware.com/v1alpha4}}}

- id: publish-location-api-group
  summary: A publish request's location is not of the image registry's API group.
  behaviours: ["!PublishVersionsListed"]
  at: spec.target.location.apiVersion
  when: size(self.split('/')) <= 2 && !self.startsWith('imageregistry.vmware.com/')
  message: the location's apiVersion "{self}" is not of the group imageregistry.vmware.com
  denial: Invalid
  reason: An image can be published to a content library only.
  remedy: remove apiVersion, which has a default
  examples:
    fail: {spec: {target: {location: {apiVersion: vmoperator.vmware.com/v1alpha5}}}}
    pass: {spec: {target: {location: {apiVersion: imageregistry.vmware.com/v1alpha2}}}}

- id: publish-api-version-malformed
  summary: An apiVersion in a publish request has more than one slash.
  behaviours: ["!PublishVersionsListed"]
  at: [spec.source.apiVersion, spec.target.location.apiVersion]
  when: size(self.split('/')) > 2
  message: '"{self}" is not an API group and a version'
  denial: InternalError
  reason: The server cannot split it into the two.
  remedy: remove apiVersion, which has a default
  examples:
    fail: {spec: {source: {apiVersion: apis/vmoperator.vmware.com/v1alpha5}}}
    pass: {}

- id: publish-source-version-unsupported
  summary: A publish request's source has an apiVersion that the release does not list.
  behaviours: [PublishVersionsListed]
  at: spec.source.apiVersion
  let:
    versions: >-
      (['1', '2'] + (behaviours.PublishFromV1alpha3 ? ['3'] : [])
      + (behaviours.PublishFromV1alpha4 ? ['4'] : []) + (behaviours.PublishFromV1alpha5 ? ['5'] : []))
      .map(number, 'vmoperator.vmware.com/v1alpha' + number)
  when: "!(self in versions)"
  message: '{release} does not take "{self}" as the apiVersion of a source'
  help: remove apiVersion, or use one of {versions}
  denial: NotSupported
  reason: Each release has a fixed list of versions, and that of 9.1 lacks v1alpha4.
  remedy: remove apiVersion, which has a default
  dependsOn: [inventory]
  examples:
    given: {config: {target: "9.1"}}
    fail: {spec: {source: {apiVersion: vmoperator.vmware.com/v1alpha4}}}
    pass: {spec: {source: {apiVersion: vmoperator.vmware.com/v1alpha5}}}

- id: publish-location-version-unsupported
  summary: A publish request's location has an apiVersion that the release does not list.
  behaviours: [PublishVersionsListed]
  let:
    given: spec.?target.?location.?apiVersion.orValue('')
  when: >-
    given != 'imageregistry.vmware.com/v1alpha1'
    && (!behaviours.ImageRegistryV1alpha2 || given != 'imageregistry.vmware.com/v1alpha2')
  field: spec.target.location.apiVersion
  message: '{release} does not take "{given}" as the apiVersion of a location'
  denial: NotSupported
  reason: Releases before 9.1 know only v1alpha1 of the image registry, and 9.1 also v1alpha2.
  remedy: remove apiVersion, which has a default
  dependsOn: [inventory]
  examples:
    given:
      apiVersion: vmoperator.vmware.com/v1alpha3
      spec: {target: {location: {apiVersion: imageregistry.vmware.com/v1alpha2}}}
    fail: {config: {target: "9.0"}}
    pass: {config: {target: "9.1"}}

- id: publish-source-kind
  summary: A publish request's source is not a VirtualMachine.
  at: spec.source.kind
  when: self != 'VirtualMachine'
  message: a source of the kind "{self}" cannot be published
  denial: NotSupported
  reason: This kind of request publishes one VM.
  remedy: name a VirtualMachine; for a group, use a VirtualMachineGroupPublishRequest
  examples:
    fail: {spec: {source: {kind: VirtualMachineGroup}}}
    pass: {}

- id: publish-location-unnamed
  summary: A publish request does not name a content library.
  when: spec.?target.?location.?name.orValue('') == ''
  field: spec.target.location.name
  message: the request does not name the content library that receives the image
  denial: Required
  reason: There is no default library for a single VM.
  remedy: set spec.target.location.name to a ContentLibrary of this namespace
  examples:
    fail: {spec: {target: {location: {name: null, kind: ContentLibrary}}}}
    pass: {}

- id: publish-location-kind
  summary: A publish request's location is not a ContentLibrary.
  let:
    given: spec.?target.?location.?kind.orValue('')
  when: given != 'ContentLibrary'
  field: spec.target.location.kind
  message: >-
    the location {given == '' ? 'has no kind' : 'has the kind "' + given + '"'}, and must be a
    ContentLibrary
  denial: NotSupported
  reason: An image can be published to a library of the namespace only.
  remedy: give spec.target.location the name of a library, and leave its kind to the default
  examples:
    fail:
    - spec: {target: {location: {kind: ClusterContentLibrary}}}
    - spec: {target: null}
    pass: {}

- id: publish-quota-annotation
  summary: A tenant changes an annotation of a publish request's storage quota check.
  behaviours: [PublishQuotaGuarded]
  operations: [create, update]
  exempt: privileged
  each:
    name: >-
      ['vmware-system-vcfa-storage-quota'] + ['requested-capacity', 'status', 'message']
      .map(suffix, 'vcfa.storage.quota.check.vmware.com/' + suffix)
  when: annotations[?name].orValue('') != oldAnnotations[?name].orValue('')
  field: metadata.annotations[name]
  message: "only a privileged user may {name in annotations ? 'set' : 'remove'} {name}"
  denial: {type: Forbidden, path: "metadata.annotations[{name}]"}
  explainedByHistory: unless-mended
  reason: The operator and the quota service talk to each other through these annotations.
  remedy: keep the annotation out of the manifest
  dependsOn: []
  examples:
    given: {metadata: {annotations: {vmware-system-vcfa-storage-quota: "true"}}}
    fail: {}
    pass: {config: {privileged: true}}

- id: publish-field-immutable
  summary: A change edits the source or target of a publish request.
  operations: [update]
  each:
    name: "['source', 'target']"
  when: spec[?name].orValue({}) != oldSpec[?name].orValue({})
  field: spec[name]
  onKey: true
  message: a publish request's {name} cannot change
  denial: Invalid
  reason: A request runs once.
  remedy: >-
    restore the value and add a request of another name, or put `# vmgate: recreate` above the
    document if this one is gone from the cluster
  examples:
    given: {old: {}}
    fail: {spec: {target: {item: {name: web-v2}}}}
    pass: {spec: {ttlSecondsAfterFinished: 600}}
