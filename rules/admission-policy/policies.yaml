version: 1
defaults:
  raisedBy: checkers.kubernetes.admission_policy
sample:
  apiVersion: vmoperator.vmware.com/v1alpha5
  kind: VirtualMachine
  metadata: {name: web, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: admission-policy-denied
  summary: A ValidatingAdmissionPolicy refuses the object.
  reason: >-
    The API server runs a bound policy on every request that it matches, the operator's own updates
    included, and the skip-validation annotation does not lift it.
  remedy: change the manifest so that the policy's expression holds
  dependsOn: [inventory]
  examples:
    given:
      cluster:
      - &policy
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingAdmissionPolicy
        metadata: {name: owned}
        spec:
          matchConstraints:
            resourceRules:
            - apiGroups: [vmoperator.vmware.com]
              apiVersions: ["*"]
              operations: [CREATE, UPDATE]
              resources: [virtualmachines]
          validations:
          - expression: object.metadata.labels.owner != 'nobody'
            message: every VM needs an owner
      - &binding
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingAdmissionPolicyBinding
        metadata: {name: owned}
        spec: {policyName: owned, validationActions: [Deny]}
    fail: &unowned {metadata: {labels: {owner: nobody}}}
    pass: &owned {metadata: {labels: {owner: dba}}}

- id: admission-policy-failed
  summary: A ValidatingAdmissionPolicy cannot be evaluated for the object, and so refuses it.
  reason: >-
    Unless its failurePolicy is Ignore, a policy refuses a request when an expression fails, as by
    reading a field that is absent, or when its parameters are missing.
  remedy: supply what the policy reads, or have it test for that with has()
  dependsOn: [inventory]
  examples:
    given: {cluster: [*policy, *binding]}
    fail: {}
    pass: *owned

- id: admission-policy-warning
  summary: A ValidatingAdmissionPolicy that is bound with Warn objects.
  severity: warning
  reason: The request is admitted, and whoever sent it gets a warning.
  remedy: change the manifest so that the policy's expression holds
  dependsOn: [inventory]
  examples:
    given:
      cluster:
      - *policy
      - {<<: *binding, spec: {policyName: owned, validationActions: [Warn]}}
    fail: *unowned
    pass: *owned

- id: admission-policy-audit
  summary: A ValidatingAdmissionPolicy that is bound with Audit objects.
  severity: info
  reason: The request is admitted, and the failure goes to the cluster's audit log.
  remedy: change the manifest so that the policy's expression holds
  dependsOn: [inventory]
  examples:
    given:
      cluster:
      - *policy
      - {<<: *binding, spec: {policyName: owned, validationActions: [Audit]}}
    fail: *unowned
    pass: *owned

- id: admission-policy-invalid
  summary: A ValidatingAdmissionPolicy or its binding is malformed, or has CEL that does not compile.
  reason: >-
    The API server refuses it, so it guards nothing. The server checks the types of an expression,
    and has fewer functions than a rule can call.
  remedy: correct the field
  examples:
    fail:
      files:
        binding.yaml: |
          apiVersion: admissionregistration.k8s.io/v1
          kind: ValidatingAdmissionPolicyBinding
          metadata: {name: owned}
          spec: {policyName: owned, validationActions: [Deny, Warn]}
    pass:
      files:
        binding.yaml: |
          apiVersion: admissionregistration.k8s.io/v1
          kind: ValidatingAdmissionPolicyBinding
          metadata: {name: owned}
          spec: {policyName: owned, validationActions: [Deny, Audit]}
