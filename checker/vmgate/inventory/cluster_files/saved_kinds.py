"""The kinds that every snapshot lists, and the fields that it keeps of each."""

_CONDITIONS = "status.conditions.type status.conditions.status"
_IMAGE = f"""status.name status.type status.disks status.firmware status.hardwareVersion
    status.osInfo status.providerItemID status.providerContentVersion {_CONDITIONS}
    status.conditions.reason status.productInfo status.ovfProperties.key
    status.ovfProperties.type"""  # a property's default may be a password
_SUBNET = """spec.accessMode spec.ipAddresses spec.ipv4SubnetSize spec.subnetNames
    spec.subnetDHCPConfig.mode spec.advancedConfig.staticIPAllocation status.networkAddresses
    status.gatewayAddresses"""

# The fields of each kind, as paths that pass through lists.
LISTED = {
    "AvailabilityZone": "spec.clusterComputeResourceMoId spec.clusterComputeResourceMoIDs",
    "Capabilities": "status.supervisor",
    "ClusterVirtualMachineImage": _IMAGE,
    "ComputePolicy.vsphere.policy.vmware.com": "spec.enforcementMode spec.match",
    "ConfigTarget": "spec status",
    "ContentLibrary": f"spec.writable {_CONDITIONS}",
    "EncryptionClass": "",
    "Network.netoperator.vmware.com": "spec.type",
    "NetworkSettings": "provider legacyProvider",
    "PersistentVolumeClaim": "spec status.phase status.capacity",
    "ResourceQuota": "spec.hard spec.scopes spec.scopeSelector status.used",
    "StorageClass": """provisioner parameters.storagePolicyID allowVolumeExpansion
        allowedTopologies reclaimPolicy volumeBindingMode""",
    "StoragePolicyQuota": "spec status.total.storageClassName status.total.scQuotaUsage",
    "Subnet.crd.nsx.vmware.com": _SUBNET,
    "SubnetSet.crd.nsx.vmware.com": _SUBNET,
    "ValidatingAdmissionPolicy": "spec",
    "ValidatingAdmissionPolicyBinding": "spec",
    "VirtualMachineClass": "spec",
    "VirtualMachineClassInstance": "spec",
    "VirtualMachineConfigPolicy": f"spec {_CONDITIONS}",
    "VirtualMachineGroup": """spec status.members.name status.members.kind
        status.members.conditions.type status.members.conditions.status""",
    "VirtualMachineImage": _IMAGE,
    "VirtualMachineSetResourcePolicy": "spec",
    "VirtualMachineSnapshot": f"spec.vmName spec.vmRef spec.memory {_CONDITIONS}",
    "VirtualNetwork.vmware.com": "",
    "VolumeAttributesClass": "driverName parameters.storagePolicyID",
    "VolumeSnapshot.snapshot.storage.k8s.io": "spec.source status.restoreSize",
    "Zone": "spec",
}
