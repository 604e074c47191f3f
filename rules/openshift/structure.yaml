version: 1
sample:
  apiVersion: v1
  metadata: {name: prod}
  baseDomain: example.com
  platform: {none: {}}
rules:
- id: openshift-config-empty
  summary: A file named install-config.yaml has no settings.
  raisedBy: checkers.openshift
  reason: The installer needs at least a name, a base domain, a platform and a pull secret.
  remedy: restore the settings, or remove the file
  examples:
    fail:
    - files: {install-config.yaml: "# to do\n"}
    - files: {install-config.yaml: "{}\n"}
    pass: {}

- id: openshift-unknown-field
  summary: An install-config has a key that the installer does not know.
  raisedBy: checkers.openshift
  severity: warning
  reason: The installer goes on without the key, so the cluster is built with the default.
  remedy: correct or remove the key
  examples:
    fail: {patch: {controlPlane: {replica: 3}}}
    pass:
    - patch: {controlPlane: {replicas: 3}}
    - patch: {controlplane: {Replicas: 3}}

- id: openshift-field-spelt-twice
  summary: Two keys of one mapping differ only in letter case.
  raisedBy: checkers.openshift
  severity: warning
  reason: The installer ignores the case of keys, so one value silently replaces the other.
  remedy: keep one of the two
  examples:
    fail: {patch: {basedomain: example.org}}
    pass: {}

- id: openshift-wrong-type
  summary: A value in an install-config has the wrong type.
  raisedBy: checkers.openshift
  reason: The installer cannot load the file.
  remedy: give the field the type that the message names
  examples:
    fail:
    - patch: {controlPlane: {replicas: three}}
    - patch: {networking: {serviceNetwork: 172.30.0.0/16}}
    pass:
    - patch: {controlPlane: {replicas: "${MASTERS}"}}
    - patch: {metadata: {name: 2026}}

- id: openshift-value-unsupported
  summary: A field of an install-config has none of its few allowed values.
  raisedBy: checkers.openshift
  reason: The installer compares these values exactly, letter case included, and refuses any other.
  remedy: use one of the values that the message lists
  examples:
    fail:
    - patch: {apiVersion: v2}
    - patch: {apiVersion: null}
    - patch: {additionalTrustBundlePolicy: ProxyOnly}
    - patch: {controlPlane: {hyperthreading: enabled}}
    - patch: {compute: [{name: worker, architecture: x86_64}]}
    - patch: {publish: Private}
    - patch: {featureSet: Default}
    - patch: {platform: {none: null, vsphere: {diskType: Thin}}}
    - patch: {platform: {none: null, vsphere: {loadBalancer: {type: External}}}}
    - patch: {platform: {none: null, vsphere: {hosts: [{role: master}]}}}
    pass:
    - patch: {apiVersion: v1beta4, additionalTrustBundlePolicy: Proxyonly, featureSet: ""}
    - patch: {publish: External, controlPlane: {hyperthreading: Disabled, architecture: amd64}}
