version: 1
defaults:
  kinds: [VirtualMachineService]
  layer: validation
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachineService
  metadata: {name: web, namespace: team-a}
  spec:
    type: LoadBalancer
    ports: [{name: https, protocol: TCP, port: 443, targetPort: 8443}]
rules:
- id: service-name-invalid
  summary: A service's name is not a DNS label that starts with a letter.
  operations: [create]
  at: metadata.name
  when: "!(behaviours.ServiceNameStartsWithLetter ? isDNS1035Label(self) : isDNSLabel(self))"
  message: '"{self}" cannot be the name of a service'
  denial: Invalid
  reason: The operator makes a core Service of the same name, which becomes a host name.
  remedy: use at most 63 lower-case letters, digits and dashes, and start with a letter
  examples:
    fail: [{metadata: {name: 3tier}}, {metadata: {name: web.prod}}]
    pass:
    - {}
    - {apiVersion: vmoperator.vmware.com/v1alpha2, config: {target: 8.0.3}, metadata: {name: 3tier}}

- id: service-type-invalid
  summary: A service's type is not one of the three that exist.
  at: spec.type
  when: self != '' && !(self in ['ClusterIP', 'LoadBalancer', 'ExternalName'])
  message: a VM service cannot have the type "{self}"
  denial: NotSupported
  reason: VM services have no NodePort, and the type's case counts.
  remedy: use ClusterIP, LoadBalancer or ExternalName
  examples:
    fail: {spec: {type: NodePort}}
    pass: {}

- id: service-type-empty
  summary: A service's type is empty.
  at: spec.type
  when: self == ''
  message: the service's type is empty
  denial: Required
  reason: Unlike that of a core Service, the type has no default.
  remedy: use ClusterIP, LoadBalancer or ExternalName
  examples:
    fail: {spec: {type: ""}}
    pass: {}

- id: service-selector-invalid
  summary: A service's selector has a key or value that no label can have.
  at: spec.selector[label]
  when: "!isQualifiedName(key) || !isLabelValue(self)"
  message: >-
    {isQualifiedName(key) ? '"' + self + '" is not a label value'
    : '"' + key + '" is not a label key'}
  denial: {type: Invalid, path: spec.selector}
  reason: The selector is compared with the labels of VMs.
  remedy: use at most 63 letters, digits and inner dashes, dots or underscores
  examples:
    fail: [{spec: {selector: {app: web server}}}, {spec: {selector: {-app: web}}}]
    pass: {spec: {selector: {example.com/app: web}}}

- id: service-external-name-missing
  summary: An ExternalName service has no external name.
  when: spec.?type.orValue('') == 'ExternalName' && spec.?externalName.orValue('') in ['', '.']
  field: spec.externalName
  message: the service has the type ExternalName, but no externalName
  denial: Required
  reason: Such a service is only an alias in DNS.
  remedy: set externalName to the host name that it stands for
  examples:
    given: {spec: {type: ExternalName}}
    fail: {}
    pass: {spec: {externalName: web.example.com}}

- id: service-external-name-invalid
  summary: An ExternalName service's external name is not a DNS name.
  at: spec.externalName
  when: >-
    spec.type == 'ExternalName' && self != '.'
    && !isDNSSubdomain(self.endsWith('.') ? self.substring(0, size(self) - 1) : self)
  message: '"{self}" is not a DNS name in lower case'
  denial: Invalid
  reason: The name becomes the target of a CNAME record.
  remedy: give a bare host name, without a scheme or a port
  examples:
    given: {spec: {type: ExternalName}}
    fail: {spec: {externalName: "https://web.example.com"}}
    pass: {spec: {externalName: web.example.com.}}

- id: service-field-immutable
  summary: A change edits the type or the cluster address of a service.
  operations: [update]
  each:
    name: "['type', 'clusterIp']"
  when: spec[?name] != oldSpec[?name]
  field: spec[name]
  message: >-
    a service's {name} cannot change from {oldSpec[?name].orValue(null)} to
    {spec[?name].orValue(null)}
  denial: {type: Forbidden, path: "spec.{name == 'type' ? name : 'clusterIP'}"}
  reason: The operator does not convert the core Service that it has made.
  remedy: >-
    restore the value, or put `# vmgate: recreate` above the document if the service will be
    deleted and created anew
  examples:
    given: {old: {}}
    fail: [{spec: {type: ClusterIP}}, {spec: {clusterIp: 10.96.0.20}}]
    pass: {spec: {loadBalancerIP: 192.0.2.10}}
