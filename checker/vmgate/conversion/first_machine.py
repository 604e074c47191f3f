"""The v1alpha1 VirtualMachine, whose bootstrap, network and disk options are shaped differently."""

from typing import Any

from vmgate.conversion.additions import added_after, hide
from vmgate.conversion.edits import (
    NEWEST,
    assign,
    list_at,
    mapping_at,
    present,
    respell,
    without,
)
from vmgate.kinds import SLOT_FIELDS, VM_OPERATOR
from vmgate.releases import Target
from vmgate.values import Object, dig

TRANSPORTS = ("CloudInit", "ExtraConfig", "OvfEnv", "Sysprep", "vAppConfig")
BOOT_CAPACITY = ("vSphereVolume", "capacity", "ephemeral-storage")
PROVISIONING_MODE = ("advanced", "defaultVolumeProvisioningMode")

FROM_CONFIG_MAP = f"{VM_OPERATOR}/v1a1-configmap-md-transport"
_BOOT_DEVICE_KEY = 2000
_INTERFACES = ("network", "interfaces")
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


def in_group_of(target: Target, api_version: str) -> str:
    """Gives the `apiVersion` of a network reference as the target spells it."""
    is_old = "VPCInOldGroup" in target.behaviours
    return api_version.removeprefix("crd.") if is_old else api_version


def bare_interfaces(machine: Object) -> list[int]:
    """Gives the indexes of the interfaces that have neither a network name nor a type."""
    return [
        index
        for index, interface in enumerate(list_at(machine, "spec", "networkInterfaces"))
        if type(interface) is dict
        and not (interface.get("networkName") or interface.get("networkType"))
    ]


def source_field(metadata: Any) -> str:
    """Names the field of `vmMetadata` that counts. The Secret wins if both are given."""
    from_config_map = dig(metadata, "configMapName") and not dig(metadata, "secretName")
    return "configMapName" if from_config_map else "secretName"


def boot_volume(spec: Object) -> int | None:
    """Gives the index of the volume that stands for the boot disk."""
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
    path = ("metadata", "annotations", FROM_CONFIG_MAP)
    if dig(machine, "spec", "vmMetadata", "configMapName") and dig(machine, *path) is None:
        return assign(machine, path, "true")
    return machine


def spec_up(spec: Object, target: Target = NEWEST) -> Object:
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
            "network": _network_up(spec.get("networkInterfaces"), target),
            "readinessProbe": spec.get("readinessProbe") or None,
            "reserved": {"resourcePolicyName": policy} if policy else None,
            "volumes": volumes,
        }
    )


def down(hub: Object, target: Target) -> Object:
    spec = hub["spec"]
    annotations = mapping_at(hub, "metadata", "annotations")
    from_config_map = FROM_CONFIG_MAP in annotations
    if from_config_map:
        others = without(annotations, [FROM_CONFIG_MAP])
        hub = assign(hub, ("metadata", "annotations"), others or None)
    visible = hide(spec, added_after("v1alpha1", target))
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


def restore_shared_fields(spec: Object, stored: Object, target: Target) -> Object:
    """Puts back what this version can only approximate. An edit to any of it is lost."""
    behaviours = target.behaviours
    if "readinessProbe" in stored:
        spec = {"readinessProbe": {}, **spec}
    if stored.get("network") or ("network" in stored and "GuestSettingsRestored" in behaviours):
        spec = {"network": {}, **spec}
        if listed := dig(spec, *_INTERFACES):
            kept = dig(stored, *_INTERFACES)
            if "InterfacesRestored" not in behaviours:
                kept = _with_listed_networks(listed, kept or [])
            spec = assign(spec, _INTERFACES, kept)
    if "advanced" in stored and "AdvancedRestored" in behaviours:
        spec = assign(spec, PROVISIONING_MODE, None)
    if "bootstrap" in stored:
        bootstrap = _restore_bootstrap(spec.get("bootstrap"), mapping_at(stored, "bootstrap"))
        spec = assign(spec, ("bootstrap",), bootstrap)
    return spec


def _with_listed_networks(listed: Any, stored: list[Object]) -> Any:
    """Gives each listed interface all but the network of the stored one at its index."""
    if type(listed) is not list:
        return listed
    restored = [
        without(old, ["network"]) | without(new, ["name"])
        for old, new in zip(stored, listed, strict=False)
    ]
    return restored + listed[len(stored) :]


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


def _network_up(interfaces: Any, target: Target) -> Object | None:
    if type(interfaces) is list:
        interfaces = [_interface_up(index, old, target) for index, old in enumerate(interfaces)]
    return {"interfaces": interfaces} if interfaces else None


def _interface_up(index: int, old: Any, target: Target) -> Object:
    interface: Object = {"name": f"eth{index}"}
    name, kind = dig(old, "networkName", default=""), dig(old, "networkType", default="")
    if reference := _NETWORKS.get(kind):
        api_version = in_group_of(target, reference["apiVersion"])
        interface["network"] = {**reference, "apiVersion": api_version, "name": name}
    elif name or kind:
        interface["network"] = {"name": name}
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
