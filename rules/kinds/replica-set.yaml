version: 1
defaults:
  kinds: [VirtualMachineReplicaSet]
  layer: validation
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachineReplicaSet
  metadata: {name: web, namespace: team-a}
  spec:
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: replica-set-selector-invalid
  summary: A replica set's selector is malformed.
  at: spec.selector
  when: selectorFault(self) != ''
  onKey: true
  message: "the selector is malformed: {selectorFault(self)}"
  denial: Invalid
  reason: The operator finds the set's VMs with it.
  remedy: use valid label keys and values, and give values with In and NotIn only
  examples:
    fail:
    - spec: {selector: {matchExpressions: [{key: app, operator: In}]}}
    - spec: {selector: {matchExpressions: [{key: app, operator: Exists, values: [web]}]}}
    - spec: {selector: {matchExpressions: [{key: app, operator: Equals, values: [web]}]}}
    - spec: {selector: {matchExpressions: [{key: -app, operator: Exists}]}}
    - spec: {selector: {matchLabels: {app: web server}}}
    pass: {spec: {selector: {matchExpressions: [{key: app, operator: Exists}]}}}

- id: replica-set-without-selector
  summary: A replica set has no selector.
  when: "!has(spec.selector)"
  field: spec.selector
  message: the replica set has no selector, so it matches no VM
  denial: {type: Invalid, path: spec.template.metadata.labels}
  reason: A set that does not recognise its own VMs would create more without end.
  remedy: set selector.matchLabels to labels of the template
  examples:
    fail: {spec: {selector: null}}
    pass: {}

- id: replica-set-selector-mismatch
  summary: A replica set's selector does not match the labels of its template.
  at: spec.selector
  let:
    unmet: unmetKeys(self, spec.?template.?metadata.?labels.orValue({}))
  when: selectorFault(self) == '' && size(unmet) > 0
  field: spec.template.metadata.labels
  onKey: true
  message: the template's labels do not meet what the selector asks of {unmet}
  related:
  - {label: the selector, field: spec.selector}
  denial: Invalid
  reason: A set that does not recognise its own VMs would create more without end.
  remedy: give the template the labels that the selector asks for
  examples:
    fail:
    - spec: {selector: {matchLabels: {tier: front}}}
    - spec: {selector: {matchExpressions: [{key: app, operator: NotIn, values: [web]}]}}
    - spec: {selector: {matchExpressions: [{key: app, operator: DoesNotExist}]}}
    pass: {spec: {selector: {matchExpressions: [{key: tier, operator: NotIn, values: [db]}]}}}

- id: replica-set-label-invalid
  summary: A label of a replica set's template is malformed.
  at: spec.template.metadata.labels[label]
  when: "!isQualifiedName(key) || !isLabelValue(self)"
  message: >-
    {isQualifiedName(key) ? '"' + self + '" is not a label value'
    : '"' + key + '" is not a label key'}
  denial: {type: Invalid, path: spec.template.metadata.labels}
  reason: No VM could be created with it.
  remedy: use at most 63 letters, digits and inner dashes, dots or underscores
  examples:
    fail: {spec: {template: {metadata: {labels: {owner: web team}}}}}
    pass: {spec: {template: {metadata: {labels: {owner: web-team}}}}}

- id: replica-set-annotation-invalid
  summary: An annotation key of a replica set's template is malformed.
  at: spec.template.metadata.annotations[annotation]
  when: "!isQualifiedName(key.lowerAscii())"
  onKey: true
  message: '"{key}" is not an annotation key'
  denial: {type: Invalid, path: spec.template.metadata.annotations}
  reason: No VM could be created with it.
  remedy: use a name such as example.com/owner
  examples:
    fail: {spec: {template: {metadata: {annotations: {owned by: web}}}}}
    pass: {spec: {template: {metadata: {annotations: {Example.com/owner: web team}}}}}

- id: replica-set-annotations-too-large
  summary: The annotations of a replica set's template exceed 256 KiB.
  at: spec.template.metadata.annotations
  params: {maxBytes: 262144}
  when: sizeInBytes(self) > params.maxBytes
  onKey: true
  message: the template's annotations have {sizeInBytes(self)} bytes, of {params.maxBytes} allowed
  denial: TooLong
  reason: No VM could be created with them.
  remedy: move large values to a ConfigMap or a Secret
  dependsOn: [inventory]
  examples:
    given: {spec: {template: {metadata: {annotations: {example.com/owner: web team}}}}}
    fail: {config: {rules: {params: {replica-set-annotations-too-large: {maxBytes: 16}}}}}
    pass: {}
