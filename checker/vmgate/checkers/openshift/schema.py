"""The JSON Schema of install-config.yaml. It describes three platforms, and allows the others."""

from vmgate.apiserver.crds import catalog
from vmgate.conversion import HUB
from vmgate.kinds import VM_OPERATOR
from vmgate.releases import LATEST
from vmgate.values import Object

# In the order in which the installer picks one when several are set.
PLATFORMS = (
    *("aws", "azure", "baremetal", "gcp", "ibmcloud", "none", "external", "powervc"),
    *("openstack", "vsphere", "ovirt", "powervs", "nutanix"),
)
OLD_VSPHERE_TEXTS = (
    *("vCenter", "username", "password", "datacenter", "defaultDatastore", "cluster", "network"),
    *("folder", "resourcePool", "apiVIP", "ingressVIP"),
)

_TEXT: Object = {"type": "string"}
_CIDR: Object = {"type": "string", "format": "cidr"}
_NUMBER: Object = {"type": "integer"}
_OPEN: Object = {"type": "object"}


def _mapping(**properties: Object) -> Object:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _list(item: Object) -> Object:
    return {"type": "array", "items": item}


def _choice(*values: str) -> Object:
    return {"type": "string", "enum": list(values)}


def _texts(*names: str) -> Object:
    return dict.fromkeys(names, _TEXT)


def _old(schema: Object) -> Object:
    return {**schema, "deprecated": True}


_CLUSTER_NETWORK = _list(_mapping(cidr=_CIDR, hostPrefix=_NUMBER, hostSubnetLength=_old(_NUMBER)))
_NETWORKING = _mapping(
    networkType=_TEXT,
    machineNetwork=_list(_mapping(cidr=_CIDR)),
    serviceNetwork=_list(_CIDR),
    clusterNetwork=_CLUSTER_NETWORK,
    clusterNetworkMTU=_NUMBER,
    ovnKubernetesConfig=_mapping(ipv4=_mapping(internalJoinSubnet=_CIDR)),
    type=_old(_TEXT),
    machineCIDR=_old(_CIDR),
    serviceCIDR=_old(_CIDR),
    clusterNetworks=_old(_CLUSTER_NETWORK),
)

_VSPHERE_POOL = _mapping(
    cpus=_NUMBER,
    coresPerSocket=_NUMBER,
    memoryMB=_NUMBER,
    osDisk=_mapping(diskSizeGB=_NUMBER),
    dataDisks=_list(_mapping(name=_TEXT, sizeGiB=_NUMBER, provisioningMode=_TEXT)),
    zones=_list(_TEXT),
)
_DOMAIN_TYPE = _choice("Datacenter", "ComputeCluster", "HostGroup")
_FAILURE_DOMAIN = _mapping(
    **_texts("name", "region", "zone", "server"),
    regionType=_DOMAIN_TYPE,
    zoneType=_DOMAIN_TYPE,
    topology=_mapping(
        **_texts("datacenter", "computeCluster", "datastore", "resourcePool", "folder"),
        **_texts("template", "hostGroup"),
        networks=_list(_TEXT),
        tagIDs=_list(_TEXT),
    ),
)
_HOST = _mapping(
    role=_choice("bootstrap", "control-plane", "compute"),
    failureDomain=_TEXT,
    networkDevice=_mapping(gateway=_TEXT, ipAddrs=_list(_TEXT), nameservers=_list(_TEXT)),
)
_VSPHERE = _mapping(
    vcenters=_list(
        _mapping(**_texts("server", "user", "password"), port=_NUMBER, datacenters=_list(_TEXT))
    ),
    failureDomains=_list(_FAILURE_DOMAIN),
    apiVIPs=_list(_TEXT),
    ingressVIPs=_list(_TEXT),
    clusterOSImage=_TEXT,
    defaultMachinePlatform=_VSPHERE_POOL,
    diskType=_choice("thin", "thick", "eagerZeroedThick"),
    loadBalancer=_mapping(type=_choice("OpenShiftManagedDefault", "UserManaged")),
    dnsRecordsType=_choice("Internal", "External"),
    hosts=_list(_HOST),
    nodeNetworking=_OPEN,
    **dict.fromkeys(OLD_VSPHERE_TEXTS, _old(_TEXT)),
)
_PLATFORM = _mapping(
    **dict.fromkeys(PLATFORMS, _OPEN)
    | {
        "none": _mapping(),
        "external": _mapping(**_texts("platformName", "cloudControllerManager")),
        "vsphere": _VSPHERE,
    }
)

_POOL = _mapping(
    name=_TEXT,
    replicas=_NUMBER,
    hyperthreading=_choice("Enabled", "Disabled"),
    architecture=_choice("amd64", "arm64", "ppc64le", "s390x"),
    platform=_mapping(
        **{name: _OPEN for name in PLATFORMS if name not in ("none", "external")}
        | {"vsphere": _VSPHERE_POOL}
    ),
    fencing=_mapping(credentials=_list(_OPEN)),
    diskSetup=_list(_OPEN),
)
_MIRRORS = _list(_mapping(source=_TEXT, mirrors=_list(_TEXT), sourcePolicy=_TEXT))

SCHEMA: Object = {
    "$schema": "http://json-schema.org/draft-07/schema#",
    "description": "OpenShift's install-config.yaml. The installer ignores the case of keys.",
    "required": ["apiVersion"],
    **_mapping(
        apiVersion=_choice("v1", "v1beta3", "v1beta4"),
        kind=_TEXT,
        metadata=_mapping(
            **_texts("name", "namespace", "creationTimestamp"), labels=_OPEN, annotations=_OPEN
        ),
        baseDomain=_TEXT,
        platform=_PLATFORM,
        networking=_NETWORKING,
        controlPlane=_POOL,
        compute=_list(_POOL),
        arbiter=_POOL,
        pullSecret=_TEXT,
        sshKey=_TEXT,
        proxy=_mapping(**_texts("httpProxy", "httpsProxy", "noProxy")),
        publish=_choice("External", "Internal", "Mixed"),
        operatorPublishingStrategy=_mapping(**_texts("ingress", "apiserver")),
        fips={"type": "boolean"},
        additionalTrustBundle=_TEXT,
        additionalTrustBundlePolicy=_choice("Proxyonly", "Always"),
        imageDigestSources=_MIRRORS,
        imageContentSources=_old(_MIRRORS),
        credentialsMode=_TEXT,
        cpuPartitioningMode=_TEXT,
        bootstrapInPlace=_mapping(installationDisk=_TEXT),
        capabilities=_mapping(
            baselineCapabilitySet=_TEXT, additionalEnabledCapabilities=_list(_TEXT)
        ),
        featureSet=_choice("TechPreviewNoUpgrade", "DevPreviewNoUpgrade", "CustomNoUpgrade"),
        featureGates=_list(_TEXT),
    ),
}


def _stored(kind: str) -> Object:
    found = catalog.bundled(LATEST).kind(VM_OPERATOR, kind)
    assert found
    return found.versions[HUB].raw


_FACTS = {"properties": {"pools": _list(_POOL)}, "additionalProperties": True}
_WITH_FACTS = {"properties": {**SCHEMA["properties"], "facts": _FACTS}}
# What `object` is, for each kind that a rule can name.
KINDS: dict[str, Object] = {
    "InstallConfig": _WITH_FACTS,
    "Layout": _WITH_FACTS,
    "Node": _stored("VirtualMachine"),
    "Balancer": _stored("VirtualMachineService"),
}
