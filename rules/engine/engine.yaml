version: 1
sample:
  apiVersion: vmoperator.vmware.com/v1alpha6
  kind: VirtualMachine
  metadata: {name: web, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: broken-rule
  summary: A rule's expression ended in an error.
  raisedBy: rules
  reason: >-
    A rule that reads a field which the object lacks, or compares values of different types, has no
    answer. The object was not checked by that rule.
  remedy: guard the field with has(), or read it as spec.?field.orValue(default)
  dependsOn: [inventory]
  examples:
    given:
      spec: {}
      config: {rules: {files: [team]}}
    fail:
      files:
        team/rules.yaml: |
          version: 1
          rules:
          - id: windows-guest
            kinds: [VirtualMachine]
            when: spec.guestID.startsWith('win')
            summary: A VM runs Windows.
            reason: There is no licence for it.
            remedy: use Linux
    pass:
      files:
        team/rules.yaml: |
          version: 1
          rules:
          - id: windows-guest
            kinds: [VirtualMachine]
            when: spec.?guestID.orValue('').startsWith('win')
            summary: A VM runs Windows.
            reason: There is no licence for it.
            remedy: use Linux

- id: unknown-name-in-rule
  summary: A team's rule names a field, a feature or a target that vmgate does not know.
  raisedBy: engine
  severity: warning
  reason: >-
    A test for a field that no object has, or for a target that does not exist, always has the same
    answer. The rule may then never find what it was written for.
  remedy: correct the name, or ignore this finding if your cluster's CRD has the field
  examples:
    given:
      spec: {}
      config: {rules: {files: [team]}}
    fail:
      files:
        team/rules.yaml: |
          version: 1
          rules:
          - id: no-groups
            kinds: [VirtualMachine]
            when: has(spec.groupNam)
            summary: A VM is in a group.
            reason: We do not use groups.
            remedy: take it out
    pass:
      files:
        team/rules.yaml: |
          version: 1
          rules:
          - id: no-groups
            kinds: [VirtualMachine]
            when: has(spec.groupName)
            summary: A VM is in a group.
            reason: We do not use groups.
            remedy: take it out

- id: internal-error
  summary: vmgate itself failed on an object.
  raisedBy: engine
  reason: The object was not checked. The others were, and the exit code is 2.
  remedy: run with VMGATE_DEBUG=1 and report the traceback with the manifest
