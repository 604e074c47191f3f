version: 1
defaults:
  raisedBy: checkers.omni
sample:
- {kind: Cluster, name: prod, talos: {version: v1.11.2}, kubernetes: {version: v1.34.1}}
- {kind: ControlPlane, machines: [430d882a-51a8-48b3-ae00-90c5b0b5b0b1]}
rules:
- id: omni-unknown-kind
  summary: A document of an Omni template is empty, has no kind, or has one that Omni does not know.
  reason: >-
    Omni stops loading the template there. A stray `---` is enough, since it opens an empty
    document.
  remedy: give it the kind Cluster, ControlPlane, Workers or Machine, or move it to another file
  examples:
    fail:
    - patch: [{}, {}, {kind: Worker}]
    - files:
        cluster.yaml: |
          kind: Cluster
          name: prod
          talos: {version: v1.11.2}
          kubernetes: {version: v1.34.1}
          ---
          kind: ControlPlane
          machines: [430d882a-51a8-48b3-ae00-90c5b0b5b0b1]
          ---
    - patch: [{}, {}, {name: gpu}]
    pass:
      patch: [{}, {}, {kind: Workers}]

- id: omni-unknown-field
  summary: An Omni template has a field that Omni does not know.
  reason: Omni refuses every unknown key, `apiVersion` among them, and tells upper case from lower.
  remedy: correct the name, or remove the field
  examples:
    fail:
    - patch: [{features: {diskencryption: true}}]
    - patch: [{}, {}, {kind: Workers, apiVersion: v1alpha1}]
    pass:
      patch: [{features: {diskEncryption: true}}]

- id: omni-wrong-type
  summary: A field of an Omni template holds the wrong type of value.
  reason: >-
    Omni cannot load the template. Any scalar will do for a string, but a boolean or a count takes
    no quotes.
  remedy: write the type that the message names
  examples:
    fail:
    - patch: [{features: {diskEncryption: 'true'}}]
    - patch: [{systemExtensions: siderolabs/iscsi-tools}]
    - patch: [{patches: [{name: tuning, inline: 5}]}]
    pass:
      files:
        cluster.yaml: |
          kind: Cluster
          name: prod
          talos: {version: v1.11.2}
          kubernetes: {version: 1.30}
          features: {diskEncryption: yes}
          labels: {tier: 1}
          ---
          kind: ControlPlane
          machines: [430d882a-51a8-48b3-ae00-90c5b0b5b0b1]

- id: omni-wrong-value
  summary: A field of an Omni template has a value outside those that it takes.
  reason: >-
    Omni cannot load a template with an unknown strategy or mode, or a malformed size or duration.
  remedy: use one of the values that the message names
  examples:
    fail:
    - patch: [{}, {}, {kind: Workers, updateStrategy: {type: rolling}}]
    - patch: [{}, {}, {kind: Workers, machineClass: {name: large, size: 4294967296}}]
    - patch: [{features: {backupConfiguration: {interval: 1d}}}]
    pass:
    - patch:
      - {}
      - {}
      - kind: Workers
        updateStrategy: {type: Rolling, rolling: {maxParallelism: 2}}
        machineClass: {name: large, size: unlimited}
    - patch: [{}, {}, {kind: Workers, machineClass: {name: large, size: '4294967295'}}]

- id: omni-patch-malformed
  summary: A patch is not made of YAML mappings.
  reason: >-
    Omni loads each patch as Talos configuration, and refuses the template if one does not load.
  remedy: write the patch as the part of the Talos configuration that it changes
  examples:
    fail:
    - patch:
      - patches:
        - name: tuning
          inline: |
            machine: [unclosed
    - patch: [{patches: [{file: ntp.yaml}]}]
      files:
        ntp.yaml: |
          - time.example.com
    pass:
      patch:
      - patches:
        - name: tuning
          inline: |
            machine:
              nodeLabels:
                $patch: delete
