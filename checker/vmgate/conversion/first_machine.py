"""The v1alpha1 VirtualMachine, whose bootstrap, network and disk options are shaped differently."""

from typing import Any

from vmgate.conversion.additions import added_after, hide
from vmgate.conversion.edits import GROUP, assign, list_at, mapping_at, present, respell, without
from vmgate.kinds import SLOT_FIELDS
from vmgate.values import Object, dig

TRANSPORTS = ("CloudInit", "ExtraConfig", "OvfEnv", "Sysprep", "vAppConfig")
BOOT_CAPACITY = ("vSphereVolume", "capacity", "ephemeral-storage")

_FROM_CONFIG_MAP = f"{GROUP}/v1a1-configmap-md-transport"
_BOOT_DEVICE_KEY = 2000
_SAME = ("className", "imageName", "storageClass", "minHardwareVersion", "nextRestartTime")
_MODES = {"hard": "Hard", "soft": "Soft", "trySoft": "TrySoft"}
_SPELLINGS = {
    "powerState": {"poweredOn": "PoweredOn", "poweredOff": "PoweredOff", "suspended": "Suspended"},
    "powerOffMode": _MODES,
    "restartMode": _MODES,
    "suspendMode": _MODES,
}
_OLD_SPELLINGS = {
    field: {new: old for old, new in words.items()} for field, words in _SPELLINGS.items()
}
_NETWORKS = {
    "vsphere-distributed": {"apiVersion": "netoperator.vmware.com/v1alpha1", "kind": "Network"},
    "nsx-t": {"apiVersion": "vmware.com/v1alpha1", "kind": "VirtualNetwork"},
    "nsx-t-subnet": {"apiVersion": "crd.nsx.vmware.com/v1alpha1", "kind": "Subnet"},
    "nsx-t-subnetset": {"apiVersion": "crd.nsx.vmware.com/v1alpha1", "kind": "SubnetSet"},
}
_NETWORK_TYPES = {reference["kind"]: name for name, reference in _NETWORKS.items()}
# The provider, its field and the key in the Secret, for the transports that carry one document.
_RAW_SOURCES = {
    "CloudInit": ("cloudInit", "rawCloudConfig", "user-data"),
    "ExtraConfig": ("cloudInit", "rawCloudConfig", "guestinfo.userdata"),
    "Sysprep": ("sysprep", "rawSysprep", "unattend"),
}
_PROVISIONING = {
    "Thin": {"thinProvisioned": True},
    "Thick": {"thinProvisioned": False},
    "ThickEagerZero": {"eagerZeroed": True},
}


def source_field(metadata: Any) -> str:
    """The field of `vmMetadata` that counts: the Secret wins if both are given."""
    from_config_map = dig(metadata, "configMapName") and not dig(metadata, "secretName")
    return "configMapName" if from_config_map else "secretName"


def boot_volume(spec: Object) -> int | None:
    """The index of the volume that stands for the boot disk."""
    for index, volume in enumerate(list_at(spec, "volumes")):
        if dig(volume, "vSphereVolume", "deviceKey") == _BOOT_DEVICE_KEY:
            return index
    return None


def provisioning_mode(spec: Object) -> str | None:
    options = mapping_at(spec, "advancedOptions", "defaultVolumeProvisioningOptions")
    if options.get("thinProvisioned") is not None:
        return "Thin" if options["thinProvisioned"] else "Thick"
    return "ThickEagerZero" if options.get("eagerZeroed") else None


def note_config_map(machine: Object) -> Object:
    path = ("metadata", "annotations", _FROM_CONFIG_MAP)
    if dig(machine, "spec", "vmMetadata", "configMapName") and dig(machine, *path) is None:
        return assign(machine, path, "true")
    return machine


def spec_up(spec: Object) -> Object:
    policy = spec.get("resourcePolicyName")
    volumes = spec.get("volumes")
    if type(volumes) is list:
        volumes = [without(v, ["vSphereVolume"]) if type(v) is dict else v for v in volumes]
    return present(
        {
            **{name: spec.get(name) for name in _SAME},
            **{name: respell(spec.get(name), words) for name, words in _SPELLINGS.items()},
            "advanced": _advanced_up(spec),
            "bootstrap": _bootstrap_up(spec.get("vmMetadata")),
            "network": _network_up(spec.get("networkInterfaces")),
            "readinessProbe": spec.get("readinessProbe") or None,
            "reserved": {"resourcePolicyName": policy} if policy else None,
            "volumes": volumes,
        }
    )


def down(hub: Object) -> Object:
    spec = hub["spec"]
    annotations = mapping_at(hub, "metadata", "annotations")
    from_config_map = _FROM_CONFIG_MAP in annotations
    if from_config_map:
        others = without(annotations, [_FROM_CONFIG_MAP])
        hub = assign(hub, ("metadata", "annotations"), others or None)
    visible = hide(spec, added_after("v1alpha1"))
    options = {
        "changeBlockTracking": dig(spec, "advanced", "changeBlockTracking"),
        "defaultVolumeProvisioningOptions": _PROVISIONING.get(
            dig(spec, "advanced", "defaultVolumeProvisioningMode")
        ),
    }
    optional = {
        **{name: spec.get(name) for name in _SAME},
        **{name: respell(spec.get(name), words) for name, words in _OLD_SPELLINGS.items()},
        "advancedOptions": present(options) or None,
        "networkInterfaces": _interfaces_down(dig(spec, "network", "interfaces")),
        "readinessProbe": visible["readinessProbe"] if spec.get("readinessProbe") else None,
        "vmMetadata": _bootstrap_down(spec.get("bootstrap"), from_config_map),
        "volumes": _volumes_down(visible),
    }
    policy = dig(spec, "reserved", "resourcePolicyName", default="")
    always = {"className": "", "imageName": "", "resourcePolicyName": policy}
    return {**hub, "spec": always | present(optional)}


def restore_shared_fields(spec: Object, stored: Object) -> Object:
    """Put back what this version can only approximate. An edit to any of it is lost."""
    for name in ("network", "readinessProbe"):
        if name in stored and name not in spec:
            spec = {**spec, name: {}}
    if "network" in stored and dig(spec, "network", "interfaces"):
        spec = assign(spec, ("network", "interfaces"), dig(stored, "network", "interfaces"))
    if "advanced" in stored:
        spec = assign(spec, ("advanced", "defaultVolumeProvisioningMode"), None)
    if "bootstrap" in stored:
        bootstrap = _restore_bootstrap(spec.get("bootstrap"), mapping_at(stored, "bootstrap"))
        spec = assign(spec, ("bootstrap",), bootstrap)
    return spec


def without_claimless_volumes(spec: Object) -> Object:
    volumes = list_at(spec, "volumes")
    kept = [
        volume
        for volume in volumes
        if type(volume) is not dict
        or "persistentVolumeClaim" in volume
        or all(field in volume for field in SLOT_FIELDS)
    ]
    return spec if len(kept) == len(volumes) else assign(spec, ("volumes",), kept or None)


def _advanced_up(spec: Object) -> Object | None:
    boot = boot_volume(spec)
    if boot is None and not spec.get("advancedOptions"):
        return None
    capacity = None if boot is None else dig(spec, "volumes", boot, *BOOT_CAPACITY, default="0")
    return present(
        {
            "bootDiskCapacity": capacity,
            "changeBlockTracking": dig(spec, "advancedOptions", "changeBlockTracking"),
            "defaultVolumeProvisioningMode": provisioning_mode(spec),
        }
    )


def _volumes_down(spec: Object) -> Any:
    capacity = dig(spec, "advanced", "bootDiskCapacity")
    if capacity is None:
        return spec.get("volumes")
    source = {"capacity": {BOOT_CAPACITY[-1]: capacity}, "deviceKey": _BOOT_DEVICE_KEY}
    return [*list_at(spec, "volumes"), {"name": "vmoperator-vm-boot-disk", "vSphereVolume": source}]


def _network_up(interfaces: Any) -> Object | None:
    if type(interfaces) is list:
        interfaces = [_interface_up(index, old) for index, old in enumerate(interfaces)]
    return {"interfaces": interfaces} if interfaces else None


def _interface_up(index: int, old: Any) -> Object:
    interface: Object = {"name": f"eth{index}"}
    name, kind = dig(old, "networkName", default=""), dig(old, "networkType", default="")
    if name or kind:
        interface["network"] = {**_NETWORKS.get(kind, {}), "name": name}
    return interface


def _interfaces_down(interfaces: Any) -> Any:
    if type(interfaces) is not list:
        return interfaces
    return [
        present(
            {
                "networkName": dig(interface, "network", "name"),
                "networkType": _NETWORK_TYPES.get(dig(interface, "network", "kind")),
            }
        )
        for interface in interfaces
    ]


def _bootstrap_up(metadata: Any) -> Any:
    if not metadata or type(metadata) is not dict:
        return metadata or None
    transport, name = metadata.get("transport"), metadata.get(source_field(metadata))
    if transport in _RAW_SOURCES:
        provider, field, key = _RAW_SOURCES[transport]
        return {provider: {field: {"name": name, "key": key}} if name else {}}
    properties = {"vAppConfig": present({"rawProperties": name})}
    if transport == "OvfEnv":
        return {"linuxPrep": {"hardwareClockIsUTC": True}, **properties}
    return properties if transport == "vAppConfig" else {}


def _bootstrap_down(bootstrap: Any, from_config_map: bool) -> Any:
    if not bootstrap or type(bootstrap) is not dict:
        return bootstrap or None
    if "cloudInit" in bootstrap:
        source = mapping_at(bootstrap, "cloudInit", "rawCloudConfig")
        is_extra = source.get("key") == _RAW_SOURCES["ExtraConfig"][-1]
        transport, name = "ExtraConfig" if is_extra else "CloudInit", source.get("name")
    elif "sysprep" in bootstrap:
        transport, name = "Sysprep", dig(bootstrap, "sysprep", "rawSysprep", "name")
    elif "vAppConfig" in bootstrap:
        transport = "OvfEnv" if "linuxPrep" in bootstrap else "vAppConfig"
        name = dig(bootstrap, "vAppConfig", "rawProperties")
    else:
        return {}
    field = "configMapName" if from_config_map else "secretName"
    return present({"transport": transport, field: name})


def _restore_bootstrap(bootstrap: Any, stored: Object) -> Any:
    if bootstrap is None:
        return present({"linuxPrep": stored.get("linuxPrep")}) or None
    if type(bootstrap) is not dict:
        return bootstrap
    shared = bootstrap.keys() & stored.keys()
    if "sysprep" in shared:
        shared.add("vAppConfig")  # it may accompany Sysprep, which no transport can say
    for provider in ("linuxPrep", "vAppConfig"):
        if provider in shared and provider in stored:
            bootstrap = {**bootstrap, provider: stored[provider]}
    for provider, field, _ in _RAW_SOURCES.values():
        key = dig(stored, provider, field, "key")
        if key is not None and dig(bootstrap, provider, field):
            bootstrap = assign(bootstrap, (provider, field, "key"), key)
    return bootstrap
