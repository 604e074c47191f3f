version: 1
defaults:
  kinds: [PersistentVolumeClaim]
  layer: validation
  only: facts != null
  dependsOn: []
sample:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: data, namespace: team-a}
  spec:
    accessModes: [ReadWriteOnce]
    storageClassName: gold
    resources: {requests: {storage: 100Gi}}
rules:
- id: claim-without-access-mode
  summary: A claim has no access mode.
  when: "!has(spec.accessModes) || spec.accessModes.size() == 0"
  field: spec.accessModes
  denial: Required
  message: the claim has no access mode
  reason: The API server requires at least one, and has no default.
  remedy: "add `accessModes: [ReadWriteOnce]` for a disk of one VM"
  examples:
    given: &zoned
      cluster:
      - {apiVersion: topology.tanzu.vmware.com/v1alpha1, kind: Zone, metadata: {name: a, namespace: team-a}}
    fail: {spec: {accessModes: null}}
    pass: {}

- id: claim-access-mode-unknown
  summary: A claim has an access mode that does not exist.
  at: spec.accessModes[mode]
  when: "!(self in ['ReadWriteOnce', 'ReadWriteMany', 'ReadOnlyMany', 'ReadWriteOncePod'])"
  denial: {type: NotSupported, path: spec.accessModes}
  message: '"{self}" is not an access mode'
  reason: The API server knows four modes, and not the short forms that kubectl prints.
  remedy: use ReadWriteOnce, ReadWriteMany, ReadOnlyMany or ReadWriteOncePod
  examples: {given: *zoned, fail: {spec: {accessModes: [RWO]}}, pass: {}}

- id: claim-access-modes-conflict
  summary: A claim has ReadWriteOncePod beside another access mode.
  at: spec.accessModes
  when: >-
    'ReadWriteOncePod' in self
    && self.exists(mode, mode in ['ReadWriteOnce', 'ReadWriteMany', 'ReadOnlyMany'])
  denial: Forbidden
  message: ReadWriteOncePod cannot stand beside another access mode
  reason: That mode excludes every other use of the volume.
  remedy: keep one of the modes
  examples:
    given: *zoned
    fail: {spec: {accessModes: [ReadWriteOncePod, ReadWriteOnce]}}
    pass: {spec: {accessModes: [ReadWriteOnce, ReadOnlyMany]}}

- id: claim-size-invalid
  summary: A claim requests a size that is not above zero.
  when: facts.bytes != null && facts.bytes <= 0 && facts.size != null
  field: spec.resources.requests.storage
  denial: {type: Invalid, path: "spec.resources[storage]"}
  message: the claim requests {facts.size}, and its size must be above zero
  reason: The API server refuses a volume without room.
  remedy: request a size such as 10Gi
  examples: {given: *zoned, fail: {spec: {resources: {requests: {storage: 0}}}}, pass: {}}

- id: claim-without-size
  summary: A claim has no storage request.
  when: "!has(spec.resources) || !has(spec.resources.requests) || !has(spec.resources.requests.storage)"
  field: spec.resources.requests.storage
  denial: {type: Required, path: "spec.resources[storage]"}
  message: the claim requests no size
  reason: The API server requires a request. A limit does not stand in for it.
  remedy: set spec.resources.requests.storage
  examples: {given: *zoned, fail: {spec: {resources: null}}, pass: {}}

- id: claim-class-name-invalid
  summary: A claim names a class by a name that no class can have.
  at: [spec.storageClassName, spec.volumeAttributesClassName]
  when: self != '' && !isDNSSubdomain(self)
  denial: Invalid
  message: '"{self}" cannot be the name of a class'
  reason: A class has a lower-case DNS name, which may differ from the name of its vSphere policy.
  remedy: use the name that `kubectl get storageclass` shows
  examples: {given: *zoned, fail: {spec: {storageClassName: Gold Policy}}, pass: {}}

- id: claim-volume-mode-unknown
  summary: A claim has a volume mode that does not exist.
  at: spec.volumeMode
  when: "!(self in ['Block', 'Filesystem'])"
  denial: NotSupported
  message: '"{self}" is not a volume mode'
  reason: The API server knows two modes, and their case counts.
  remedy: use Block or Filesystem
  examples: {given: *zoned, fail: {spec: {volumeMode: block}}, pass: {spec: {volumeMode: Block}}}

- id: claim-source-incomplete
  summary: A claim's data source lacks its kind or its name.
  at: [spec.dataSource, spec.dataSourceRef]
  each: {part: "['kind', 'name']"}
  when: "!(part in self) || self[part] == ''"
  field: .[part]
  denial: Required
  cause: source without {part}
  message: the data source has no {part}
  reason: The API server copies each of the two source fields to the other, and checks both.
  remedy: give the kind and the name of the source
  examples:
    given: *zoned
    fail: {spec: {dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot}}}
    pass: &restored
      spec: {dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: monday}}

- id: claim-source-without-group
  summary: A claim's data source is no claim, and has no API group.
  at: [spec.dataSource, spec.dataSourceRef]
  when: self.?apiGroup.orValue('') == '' && self.?kind.orValue('') != 'PersistentVolumeClaim'
  denial: Invalid
  cause: source without group
  message: a data source without an apiGroup must be a PersistentVolumeClaim
  reason: No other kind of the core group can fill a volume.
  remedy: "for a snapshot, add `apiGroup: snapshot.storage.k8s.io`"
  examples:
    given: *zoned
    fail: {spec: {dataSourceRef: {kind: VolumeSnapshot, name: monday}}}
    pass: *restored

- id: claim-source-group-invalid
  summary: The API group of a claim's data source is no DNS name.
  at: [spec.dataSource.apiGroup, spec.dataSourceRef.apiGroup]
  when: self != '' && !isDNSSubdomain(self)
  denial: Invalid
  cause: invalid source group
  message: '"{self}" is not an API group'
  reason: The field takes the group alone, without a version.
  remedy: "write it like `snapshot.storage.k8s.io`"
  examples:
    given: *zoned
    fail: {spec: {dataSourceRef: {apiGroup: snapshot.storage.k8s.io/v1, kind: VolumeSnapshot, name: a}}}
    pass: *restored

- id: claim-sources-differ
  summary: A claim's dataSource and dataSourceRef name different things.
  at: spec.dataSourceRef
  when: >-
    has(spec.dataSource) && ['apiGroup', 'kind', 'name'].exists(part,
      (part in self ? self[part] : null) != (part in spec.dataSource ? spec.dataSource[part] : null))
  denial: {type: Invalid, path: spec}
  message: dataSource and dataSourceRef name different sources
  reason: The API server keeps the two fields equal, so a stored claim has both.
  remedy: give one source, and leave it as it is once the claim exists
  examples:
    given: *zoned
    fail:
      spec:
        dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: monday}
        dataSourceRef: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: friday}
    pass: *restored

- id: claim-selector-label-invalid
  summary: A claim's selector has a label that no volume can have.
  at: spec.selector.matchLabels[label]
  when: "!isQualifiedName(key) || !isLabelValue(self)"
  denial: {type: Invalid, path: spec.selector.matchLabels}
  message: '"{key}: {self}" is not a valid label'
  reason: The API server holds a selector to the rules for labels.
  remedy: use at most 63 letters, digits, "-", "_" and "." in the key and in the value
  examples:
    given: *zoned
    fail: {spec: {selector: {matchLabels: {tier: very fast}}}}
    pass: {spec: {selector: {matchLabels: {tier: fast}}}}

- id: claim-selector-term-invalid
  summary: An expression in a claim's selector has a malformed key, operator or value.
  at: spec.selector.matchExpressions[term]
  each:
    part: >-
      (isQualifiedName(term.?key.orValue('')) ? [] : [['key']])
      + (term.?operator.orValue('') in ['In', 'NotIn', 'Exists', 'DoesNotExist'] ? [] : [['operator']])
      + lists.range(term.?values.orValue([]).size())
        .filter(i, !isLabelValue(term.values[i])).map(i, ['values', i])
  field: .[part]
  denial: Invalid
  message: the selector expression is not valid in its {part[0]}
  reason: The API server holds a selector to the rules for labels, and knows four operators.
  remedy: use a label's key and values, with In, NotIn, Exists or DoesNotExist
  examples:
    given: *zoned
    fail: {spec: {selector: {matchExpressions: [{key: tier, operator: Equals, values: [a]}]}}}
    pass: &selecting {spec: {selector: {matchExpressions: [{key: tier, operator: In, values: [a]}]}}}

- id: claim-selector-without-values
  summary: An In or NotIn expression in a claim's selector has no values.
  at: spec.selector.matchExpressions[term]
  when: term.?operator.orValue('') in ['In', 'NotIn'] && term.?values.orValue([]).size() == 0
  field: .values
  denial: Required
  message: the operator {term.operator} needs values
  reason: These operators compare a label with a list.
  remedy: list the values, or use Exists
  examples:
    given: *zoned
    fail: {spec: {selector: {matchExpressions: [{key: tier, operator: In}]}}}
    pass: *selecting

- id: claim-selector-with-values
  summary: An Exists or DoesNotExist expression in a claim's selector has values.
  at: spec.selector.matchExpressions[term].values
  when: term.?operator.orValue('') in ['Exists', 'DoesNotExist'] && self.size() > 0
  denial: Forbidden
  message: the operator {term.operator} takes no values
  reason: These operators look at the key alone.
  remedy: remove the values, or use In
  examples:
    given: *zoned
    fail: {spec: {selector: {matchExpressions: [{key: tier, operator: Exists, values: [a]}]}}}
    pass: *selecting

- id: claim-beyond-remaining-quota
  summary: A new or grown claim needs more than its namespace's quota has left.
  each: {limit: facts.overdrafts}
  field: spec.resources.requests.storage
  denial: {type: Forbidden, path: ""}
  explainedByHistory: always
  assumes: "{limit.mayExist ? 'the claim is not in the cluster yet' : ''}"
  message: >-
    the claim needs {limit.needs} more of {limit.key}, and the quota "{limit.quota}" has
    {limit.left} left
  reason: The API server adds a new claim, or the growth of one, to the quota's `status.used`.
  remedy: request less, free some storage, or have the quota raised
  dependsOn: [inventory]
  examples:
    given:
      config: {cluster: {complete: true}}
      cluster:
      - {apiVersion: topology.tanzu.vmware.com/v1alpha1, kind: Zone, metadata: {name: a, namespace: team-a}}
      - apiVersion: v1
        kind: ResourceQuota
        metadata: {name: team-a, namespace: team-a}
        spec: {hard: {requests.storage: 500Gi}}
        status: {used: {requests.storage: 450Gi}}
    fail: {}
    pass: {old: {}, spec: {resources: {requests: {storage: 100Gi}}}}
