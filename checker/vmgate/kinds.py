"""The kinds that checks look up, and how any object is identified."""

from functools import cache

from vmgate.findings import Identity
from vmgate.values import Object

VM_OPERATOR = "vmoperator.vmware.com"

OPERATOR_GROUPS = (VM_OPERATOR, "vim.vmware.com")
GROUPS = (*OPERATOR_GROUPS, "topology.tanzu.vmware.com")  # those that vmgate has CRDs for

VM_KIND = "VirtualMachine"
CLAIM_KIND = "PersistentVolumeClaim"
MACHINE_KINDS = (VM_KIND, "VirtualMachineReplicaSet")
IMAGE_KINDS = ("VirtualMachineImage", "ClusterVirtualMachineImage")
QUOTA_KINDS = ("ResourceQuota", "StoragePolicyQuota")

# A group and a kind, as an identity starts.
VM = (VM_OPERATOR, VM_KIND)
REPLICA_SET = (VM_OPERATOR, "VirtualMachineReplicaSet")
CLAIM = ("", CLAIM_KIND)

SLOT_FIELDS = ("controllerType", "controllerBusNumber", "unitNumber")

_NAMESPACED = {
    "": ("ConfigMap", "PersistentVolumeClaim", "ResourceQuota", "Secret"),
    "cns.vmware.com": ("StoragePolicyQuota",),
    "encryption.vmware.com": ("EncryptionClass",),
    "imageregistry.vmware.com": ("ContentLibrary",),
    "infra.vmware.com": ("StoragePolicy",),
    "netoperator.vmware.com": ("NetworkSettings",),
    "topology.tanzu.vmware.com": ("Zone",),
    "vim.vmware.com": ("VirtualMachineConfigPolicy",),
}
_CLUSTER_SCOPED = {
    "": ("Namespace", "PersistentVolume"),
    "admissionregistration.k8s.io": (
        "ValidatingAdmissionPolicy",
        "ValidatingAdmissionPolicyBinding",
    ),
    "apiextensions.k8s.io": ("CustomResourceDefinition",),
    "external-secrets.io": ("ClusterExternalSecret",),
    "iaas.vmware.com": ("Capabilities",),
    "rbac.authorization.k8s.io": ("ClusterRole", "ClusterRoleBinding"),
    "scheduling.k8s.io": ("PriorityClass",),
    "storage.k8s.io": ("StorageClass", "VolumeAttributesClass"),
    "topology.tanzu.vmware.com": ("AvailabilityZone",),
    "vim.vmware.com": ("ConfigTarget", "VirtualMachineConfigOptions", "VirtualMachineGuestOptions"),
    VM_OPERATOR: ("ClusterVirtualMachineImage", "ContentLibraryProvider", "ContentSource"),
}
_GROUPS = {
    kind: group
    for table in (_NAMESPACED, _CLUSTER_SCOPED)
    for group, kinds in table.items()
    for kind in kinds
}
NAMED_KINDS = tuple(_GROUPS)
CLUSTER_SCOPED_KINDS = tuple(kind for kinds in _CLUSTER_SCOPED.values() for kind in kinds)


def is_namespaced(group: str, kind: str) -> bool:
    return kind not in _CLUSTER_SCOPED.get(group, ())


@cache
def resolve(name: str) -> tuple[str, str, bool]:
    """Group, kind and whether it is namespaced, from `Zone` or `Certificate.cert-manager.io`.

    A bare name that is not listed here is VM Operator's if it looks so, else the core group's.
    """
    kind, _, group = name.partition(".")
    group = group or _GROUPS.get(kind, VM_OPERATOR if kind.startswith("VirtualMachine") else "")
    return group, kind, is_namespaced(group, kind)


def identify(obj: Object, default_namespace: str = "") -> Identity:
    """Returns the identity of any mapping. A part that is missing or malformed is empty."""
    metadata = obj.get("metadata")
    if not isinstance(metadata, dict):
        metadata = {}
    group = _text(obj.get("apiVersion")).rpartition("/")[0]
    kind = _text(obj.get("kind"))
    namespace = _text(metadata.get("namespace")) or default_namespace
    return Identity(
        group, kind, namespace if is_namespaced(group, kind) else "", _text(metadata.get("name"))
    )


def _text(value: object) -> str:
    return value if isinstance(value, str) else ""


def version_of(obj: Object) -> str:
    """The API version without its group, such as `v1alpha5`."""
    return str(obj.get("apiVersion")).rpartition("/")[2]


def alpha_versions(first: str, last: str) -> list[str]:
    """VM Operator's API versions from one to the other, both included."""
    start, end = (int(version.removeprefix("v1alpha")) for version in (first, last))
    return [f"v1alpha{number}" for number in range(start, end + 1)]
