"""What the webhooks find out about a VM's surroundings. Each raises Unknown if it cannot tell."""

from vmgate.context import Context
from vmgate.errors import Unknown
from vmgate.inventory.networks import PROVIDERS, Provider
from vmgate.inventory.view import View
from vmgate.kinds import IMAGE_KINDS, VM_OPERATOR
from vmgate.supervisor.keys import ACTIVE_INSTANCE_LABEL, OPERATOR_NAMESPACE, UNRESOLVED_IMAGE
from vmgate.values import Object, dig


def network_providers(context: Context) -> list[Provider]:
    """The default provider, then any other that is supported. Empty if the namespace has none."""
    if "PerNamespaceNetworkProvider" not in context.target.features:
        network = context.settings.network or context.cluster.state.network
        if network is None:
            raise Unknown("the network provider", "set `network` to VPC, NSXT or VDS in the config")
        return [PROVIDERS[network]]
    settings = context.inventory.get("NetworkSettings", "default") or {}
    by_setting = {provider.setting: provider for provider in PROVIDERS.values()}
    default, legacy = (by_setting.get(str(settings.get(k))) for k in ("provider", "legacyProvider"))
    if legacy is None and context.inventory.namespace == "vmware-system-supervisor":
        legacy = PROVIDERS["VDS"]
    return [provider for provider in dict.fromkeys((default, legacy)) if default and provider]


def image_name_of(spec: Object) -> str:
    """The name that a create resolves: the spec's own, else that of a CD-ROM's image."""
    if name := spec.get("imageName"):
        return str(name)
    cdroms = dig(spec, "hardware", "cdrom", default=[])
    connected = [cdrom for cdrom in cdroms if cdrom.get("connected")]
    names = [dig(drives, 0, "image", "name") for drives in (connected, cdroms)]
    return str(names[0] or names[1] or "")


def images_named(cluster: View, name: str) -> list[Object]:
    """The images that `imageName` can mean; the server insists on exactly one."""
    if name.startswith("vmi-"):
        found = cluster.find(IMAGE_KINDS[0], name) or cluster.find(IMAGE_KINDS[1], name)
        images = [found] if found else []
    else:
        images = cluster.memoize("images", lambda: _by_display_name(cluster)).get(name, [])
    if not images:
        for kind in IMAGE_KINDS:
            cluster.every(kind)
    return images


def _by_display_name(cluster: View) -> dict[str, list[Object]]:
    images: dict[str, list[Object]] = {}
    for kind in IMAGE_KINDS:
        for image in cluster.known(kind):
            images.setdefault(str(dig(image, "status", "name")), []).append(image)
    return images


def image_of(cluster: View, spec: Object) -> Object | None:
    """The image that `spec.image` refers to, if it is known to exist."""
    reference = spec.get("image", {})
    if reference.get("kind") not in IMAGE_KINDS or reference["name"] == UNRESOLVED_IMAGE:
        return None
    return cluster.find(reference["kind"], reference["name"])


def owning_classes(instance: Object) -> list[str]:
    owners = dig(instance, "metadata", "ownerReferences", default=[])
    return [owner.get("name") for owner in owners if owner.get("kind") == "VirtualMachineClass"]


def active_instance(cluster: View, class_name: str) -> Object | None:
    for instance in cluster.known("VirtualMachineClassInstance"):
        is_active = dig(instance, "metadata", "labels", ACTIVE_INSTANCE_LABEL) == ""
        if is_active and class_name in owning_classes(instance):
            return instance
    return None


def is_encrypted(context: Context, storage_class: str) -> bool | None:
    """Whether a storage class encrypts. None if the server's own lookup fails."""
    if not storage_class:
        return False
    if context.settings.encrypted_storage_classes is not None:
        return storage_class in context.settings.encrypted_storage_classes
    try:
        return _look_up_encryption(context, storage_class)
    except Unknown:
        raise Unknown(
            "which storage classes encrypt",
            "list them in the config as cluster.encryptedStorageClasses",
        ) from None


def _look_up_encryption(context: Context, storage_class: str) -> bool | None:
    found = context.inventory.get("StorageClass", storage_class)
    if "EncryptedClassesInConfigMap" in context.target.behaviours:
        names = context.inventory.get(
            "ConfigMap", "encrypted-storage-class-names", OPERATOR_NAMESPACE
        )
        owners = dig(names, "metadata", "ownerReferences", default=[])
        return found is not None and any(owner.get("name") == storage_class for owner in owners)
    digits = str(dig(found, "parameters", "storagePolicyID", default="")).replace("-", "").lower()
    if not digits:
        return False
    policy = None
    if len(digits) == 32 and not digits.strip("0123456789abcdef"):
        name = f"pol-{digits[:8]}-{digits[16:]}"
        policy = context.inventory.get("StoragePolicy", name, OPERATOR_NAMESPACE)
    if policy is None:
        return None if "StoragePolicyRequired" in context.target.behaviours else False
    return dig(policy, "status", "encrypted") is True


def default_encryption_classes(cluster: View) -> list[str]:
    """Gives the names of the encryption classes that are labelled as the default."""
    return [
        found["metadata"]["name"]
        for found in cluster.known("EncryptionClass")
        if dig(found, "metadata", "labels", "encryption.vmware.com/default") == "true"
    ]


def default_libraries(cluster: View) -> list[str]:
    """Gives the names of the content libraries that are labelled as the default."""
    libraries = [
        found["metadata"]["name"]
        for found in cluster.known("ContentLibrary")
        if dig(found, "metadata", "labels", "imageregistry.vmware.com/default") == ""
    ]
    if not libraries:
        cluster.every("ContentLibrary")
    return libraries


def linked_members(cluster: View, group_name: str) -> list[str] | None:
    """Gives the VMs that the operator has linked to a group and its children.

    It gives null if a group is missing or a member is reached twice.
    """
    machines: list[str] = []
    groups = [group_name]
    for name in groups:
        group = cluster.get("VirtualMachineGroup", name)
        if group is None:
            return None
        if "status" not in group and cluster.definitions(_group_key(cluster, name)):
            raise Unknown("the members of a group", "only the group's status in a cluster has them")
        for member in dig(group, "status", "members", default=[]):
            if has_condition(member, "GroupLinked"):
                reached = groups if member.get("kind") == "VirtualMachineGroup" else machines
                if (linked := str(member.get("name", ""))) in reached:
                    return None
                reached.append(linked)
    return sorted(machines)


def _group_key(cluster: View, name: str) -> tuple[str, ...]:
    return VM_OPERATOR, "VirtualMachineGroup", cluster.namespace, name


def has_condition(status: object, type_: str) -> bool:
    return any(
        dig(condition, "type") == type_ and dig(condition, "status") == "True"
        for condition in dig(status, "conditions", default=[])
    )
