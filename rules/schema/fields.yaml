version: 1
sample:
  apiVersion: vmoperator.vmware.com/v1alpha6
  kind: VirtualMachine
  metadata: {name: web, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: unknown-field
  summary: An object has a field that its API version does not declare.
  raisedBy: apiserver
  reason: >-
    Server-side apply and strict validation refuse the object. A lax client has the field dropped
    instead, and then the setting silently does nothing.
  remedy: correct the name or the indentation, use an API version that has the field, or remove it
  examples:
    fail:
    - spec: {powerstate: PoweredOff}
    - apiVersion: vmoperator.vmware.com/v1alpha2
      spec: {guestID: ubuntu64Guest}
    pass:
      spec: {powerState: PoweredOff}

- id: wrong-type
  summary: A value is of another type than its field takes.
  raisedBy: apiserver
  reason: >-
    The server converts nothing. Unquoted, YAML reads `no` as a boolean and `1.10` as a number, and
    neither will do where a string belongs.
  remedy: write the type that the field takes; `vmgate explain KIND.FIELD` shows it
  examples:
    fail:
    - metadata: {labels: {backup: true}}
    - spec: {minHardwareVersion: "21"}
    pass:
    - metadata: {labels: {backup: "true"}}
    - spec: {minHardwareVersion: 21}

- id: missing-field
  summary: A required field is absent.
  raisedBy: apiserver
  reason: The CRD requires the field and has no default for it. A null counts as absent.
  remedy: add the field
  examples:
    fail:
      files:
        set.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha6
          kind: VirtualMachineReplicaSet
          metadata: {name: web, namespace: team-a}
          spec:
            selector: {matchExpressions: [{key: app}]}
            template: {metadata: {labels: {app: web}}}
    pass:
      files:
        set.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha6
          kind: VirtualMachineReplicaSet
          metadata: {name: web, namespace: team-a}
          spec:
            selector: {matchExpressions: [{key: app, operator: Exists}]}
            template: {metadata: {labels: {app: web}}}

- id: unsupported-value
  summary: A field has none of the values that it allows.
  raisedBy: apiserver
  reason: The CRD lists the values of this field. Case matters, and some differ between API versions.
  remedy: use one of the listed values
  examples:
    fail:
      spec: {powerState: poweredOn}
    pass:
      spec: {powerState: PoweredOn}

- id: pattern-mismatch
  summary: A string does not match its field's pattern.
  raisedBy: apiserver
  reason: The CRD holds this field to a regular expression.
  remedy: change the value so that it matches the pattern
  examples:
    fail:
      spec: {network: {interfaces: [{name: eth-0}]}}
    pass:
      spec: {network: {interfaces: [{name: eth0}]}}

- id: invalid-format
  summary: A string is not the UUID, address or time that its field takes.
  raisedBy: apiserver
  reason: The CRD gives the field a format that the server checks.
  remedy: write the value in the format that the message names
  examples:
    fail:
      spec: {biosUUID: 4210a3b2}
    pass:
      spec: {biosUUID: 4210a3b2-0000-4000-8000-00000000abcd}

- id: invalid-quantity
  summary: A size is not a Kubernetes quantity.
  raisedBy: apiserver
  reason: A quantity is a number with an optional suffix. It has no space, and the suffix no B.
  remedy: write a number and one of Ki, Mi, Gi and Ti, or of k, M, G and T, such as 40Gi
  examples:
    fail:
      spec: {advanced: {bootDiskCapacity: 40GiB}}
    pass:
      spec: {advanced: {bootDiskCapacity: 40Gi}}

- id: number-out-of-range
  summary: A number is outside the bounds of its field.
  raisedBy: apiserver
  reason: The CRD bounds the field, or the number is too large for the integer that holds it.
  remedy: use a number within the bounds
  examples:
    fail:
    - spec: {minHardwareVersion: 12}
    - spec: {minHardwareVersion: 4294967317}
    pass:
      spec: {minHardwareVersion: 13}

- id: wrong-length
  summary: A string, list or mapping is longer or shorter than its field allows.
  raisedBy: apiserver
  reason: The CRD bounds the number of characters or entries.
  remedy: bring the length within the limit
  examples:
    fail:
      spec: {bootstrap: {sysprep: {sysprep: {userData: {fullName: "", orgName: Example}}}}}
    pass:
      spec: {bootstrap: {sysprep: {sysprep: {userData: {fullName: Admin, orgName: Example}}}}}

- id: duplicate-entry
  summary: Two entries of a list have the same key.
  raisedBy: apiserver
  reason: The server tells the entries of this list apart by their key when it merges changes.
  remedy: rename or remove one of the two
  examples:
    fail:
      spec: {network: {interfaces: [{name: eth0}, {name: eth0}]}}
    pass:
      spec: {network: {interfaces: [{name: eth0}, {name: eth1}]}}

- id: wrong-form
  summary: A value does not fit the alternatives that its schema offers.
  raisedBy: apiserver
  reason: The CRD combines conditions with anyOf, oneOf or not, often to make fields exclusive.
  remedy: give exactly one of the combinations that the CRD allows
  dependsOn: [inventory]
  examples:
    given:
      cluster:
      - apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {name: backups.example.com}
        spec:
          group: example.com
          scope: Namespaced
          names: {kind: Backup, plural: backups}
          versions:
          - name: v1
            served: true
            storage: true
            schema:
              openAPIV3Schema:
                type: object
                properties:
                  spec:
                    type: object
                    properties: {bucket: {type: string}, claim: {type: string}}
                    oneOf: [{required: [bucket]}, {required: [claim]}]
    fail:
      files:
        backup.yaml: |
          apiVersion: example.com/v1
          kind: Backup
          metadata: {name: nightly, namespace: team-a}
          spec: {bucket: archive, claim: archive}
    pass:
      files:
        backup.yaml: |
          apiVersion: example.com/v1
          kind: Backup
          metadata: {name: nightly, namespace: team-a}
          spec: {bucket: archive}

- id: crd-rule-broken
  summary: An object breaks a CEL rule of its CRD.
  raisedBy: apiserver
  reason: A CRD can carry rules that relate fields to each other, which the server evaluates.
  remedy: change the fields as the message says
  examples:
    fail:
      spec: {network: {interfaces: [{name: eth0, vmxnet3: {udpRssEnabled: true}}]}}
    pass:
      spec: {network: {interfaces: [{name: eth0, type: VMXNet3, vmxnet3: {udpRssEnabled: true}}]}}

- id: crd-transition-refused
  summary: An update makes a change that a CEL rule of the CRD forbids.
  raisedBy: apiserver
  reason: The rule compares the new value with the stored one, most often to make a field immutable.
  remedy: >-
    restore the value, or delete the object from the cluster and put `# vmgate: recreate` above the
    document
  dependsOn: [base]
  examples:
    fail:
      oldFiles: &service
        service.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha6
          kind: VirtualMachineService
          metadata: {name: web, namespace: team-a}
          spec:
            type: ClusterIP
            ports: [{name: http, protocol: TCP, port: 80, targetPort: 80}]
            ipFamilies: [IPv4]
      files:
        service.yaml: |
          apiVersion: vmoperator.vmware.com/v1alpha6
          kind: VirtualMachineService
          metadata: {name: web, namespace: team-a}
          spec:
            type: ClusterIP
            ports: [{name: http, protocol: TCP, port: 80, targetPort: 80}]
            ipFamilies: [IPv6]
    pass:
      oldFiles: *service
      files: *service
