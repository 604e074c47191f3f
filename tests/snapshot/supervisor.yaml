# What the snapshot tests put in their cluster. No value with CANARY in it may be saved.
apiVersion: topology.tanzu.vmware.com/v1alpha1
kind: Zone
metadata: {name: zone-a, namespace: team-a, labels: {spare: "y", rack: "1e3"}}
spec:
  availabilityZoneReference: {apiVersion: topology.tanzu.vmware.com/v1alpha1, name: zone-a}
  managedVMs: {clusterMoIDs: [domain-c52]}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: gold}
provisioner: csi.vsphere.vmware.com
parameters: {storagePolicyID: 11111111-1111-1111-1111-111111111111, password: CANARY}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: storage, namespace: team-a}
spec:
  hard: {gold.storageclass.storage.k8s.io/requests.storage: 1Ti}
---
apiVersion: vmoperator.vmware.com/v1alpha6
kind: VirtualMachineClass
metadata: {name: small, namespace: team-a}
spec:
  hardware: {cpus: 2, memory: 4Gi}
  configSpec:
    _typeName: VirtualMachineConfigSpec
    extraConfig:
    - {_typeName: OptionValue, key: guestinfo.join, value: {_typeName: string, _value: CANARY}}
---
apiVersion: vmoperator.vmware.com/v1alpha6
kind: VirtualMachineImage
metadata: {name: vmi-01, namespace: team-a}
status:
  name: ubuntu
  disks: [{controllerType: SCSI, controllerBusNumber: 0, unitNumber: 3}]
  ovfProperties: [{key: password, type: string, default: CANARY}]
  conditions: [{type: Ready, status: "True", lastTransitionTime: "2024-01-01T00:00:00Z"}]
---
apiVersion: v1
kind: Secret
metadata: {name: limits, namespace: team-a}
stringData: {key: CANARY}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: limits, namespace: team-a, labels: {role: limits}}
data: {cpus: "8"}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: boot, namespace: team-a, labels: {role: limits}}
data: {user-data: CANARY}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: unrelated, namespace: team-a}
data: {note: CANARY}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: vsphere.provider.config.vmoperator.vmware.com, namespace: vmware-system-vmop}
data: {VcPNID: CANARY, IsRestrictedNetwork: "true"}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: by-config-map}
spec:
  paramKind: {apiVersion: v1, kind: ConfigMap}
  matchConstraints:
    resourceRules: [{apiGroups: [batch], apiVersions: [v1], operations: [CREATE], resources: [jobs]}]
  validations: [{expression: "true"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: by-config-map}
spec:
  policyName: by-config-map
  validationActions: [Deny]
  paramRef:
    selector: {matchExpressions: [{key: role, operator: In, values: [limits]}]}
    parameterNotFoundAction: Allow
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: by-secret}
spec:
  paramKind: {apiVersion: v1, kind: Secret}
  matchConstraints:
    resourceRules: [{apiGroups: [batch], apiVersions: [v1], operations: [CREATE], resources: [jobs]}]
  validations: [{expression: "true"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: by-secret}
spec:
  policyName: by-secret
  validationActions: [Deny]
  paramRef: {name: limits, namespace: team-a, parameterNotFoundAction: Allow}
---
apiVersion: iaas.vmware.com/v1alpha1
kind: Capabilities
metadata: {name: supervisor-capabilities}
status:
  supervisor: {supports_VM_service_VM_groups: {activated: false}}
---
apiVersion: vmoperator.vmware.com/v1alpha6
kind: VirtualMachine
metadata:
  name: db
  namespace: team-a
  annotations: {example.com/note: CANARY, vmoperator.vmware.com/conversion: CANARY}
spec:
  className: small
  imageName: ubuntu
  image: {kind: VirtualMachineImage, name: vmi-01}
  storageClass: gold
  powerState: PoweredOn
  advanced: {extraConfig: [{key: app.login, value: CANARY}]}
  bootstrap:
    cloudInit:
      sshAuthorizedKeys: [CANARY]
      cloudConfig: {runcmd: [CANARY], write_files: [{path: /etc/key, content: CANARY}]}
