"""What conversion accepts and then throws away without a word."""

from collections.abc import Iterator
from typing import Any

from vmgate.conversion import first_machine, machine
from vmgate.conversion.edits import NEWEST, list_at, mapping_at, operator_version
from vmgate.conversion.kinds import REPLICA_SET, from_hub
from vmgate.releases import Target
from vmgate.values import FieldPath, Object, dig

_CLOUD_INIT_TRANSPORTS = ("CloudInit", "ExtraConfig")
_PROPERTY_TRANSPORTS = ("OvfEnv", "vAppConfig")


def lost_fields(written: Object) -> list[FieldPath]:
    """Gives the fields of a manifest that never reach the stored object."""
    kind, version = written.get("kind"), operator_version(written)
    if kind == "VirtualMachine" and version == "v1alpha1":
        return [("spec", *path) for path in _lost_in_first(mapping_at(written, "spec"))]
    cdrom = ("spec", "template", "spec", "cdrom")
    if kind == REPLICA_SET and version in machine.WITH_TOP_LEVEL_CDROM and dig(written, *cdrom):
        return [cdrom]
    return []


def ignored_edits(
    old_written: Object, new_written: Object, stored: Object, target: Target = NEWEST
) -> list[FieldPath]:
    """Gives the fields that the new revision changes and that the stored hub object overwrites."""
    version = operator_version(new_written)
    if new_written.get("kind") != "VirtualMachine" or not "" < version < min(
        target.stored, "v1alpha5"
    ):
        return []
    old, new = mapping_at(old_written, "spec"), mapping_at(new_written, "spec")
    if old == new:
        return []
    live = mapping_at(from_hub(stored, version, target), "spec")
    frozen: list[FieldPath] = [(name,) for name in machine.frozen_fields(version, target)]
    if version == "v1alpha2" and not dig(new, *machine.JOIN_DOMAIN):
        frozen.append(machine.JOIN_DOMAIN)
    if version == "v1alpha1":
        frozen += _frozen_in_first(old, new, live, mapping_at(stored, "spec"), target)
    return [
        ("spec", *path)
        for path in frozen
        if (dig(new, *path) or None) not in (dig(old, *path) or None, dig(live, *path) or None)
    ]


def _lost_in_first(spec: Object) -> Iterator[FieldPath]:
    if spec.get("ports"):
        yield ("ports",)
    for index, interface in enumerate(list_at(spec, "networkInterfaces")):
        for field in ("ethernetCardType", "providerRef"):
            if dig(interface, field):
                yield ("networkInterfaces", index, field)
    metadata = mapping_at(spec, "vmMetadata")
    if any(metadata.values()) and metadata.get("transport") not in first_machine.TRANSPORTS:
        yield ("vmMetadata", "transport") if metadata.get("transport") else ("vmMetadata",)
    elif metadata.get("secretName") and metadata.get("configMapName"):
        yield ("vmMetadata", "configMapName")
    boot = first_machine.boot_volume(spec)
    for index, volume in enumerate(list_at(spec, "volumes")):
        if type(volume) is dict and index != boot and volume.get("persistentVolumeClaim") is None:
            yield ("volumes", index)


def _frozen_in_first(
    old: Object, new: Object, live: Object, stored: Object, target: Target
) -> Iterator[FieldPath]:
    behaviours = target.behaviours
    networks = _networks(new) if "InterfacesRestored" in behaviours else []
    if networks and "network" in stored and networks not in (_networks(old), _networks(live)):
        yield ("networkInterfaces",)
    mode = first_machine.provisioning_mode(new)
    is_restored = "advanced" in stored and "AdvancedRestored" in behaviours
    if is_restored and mode != first_machine.provisioning_mode(live):
        yield ("advancedOptions", "defaultVolumeProvisioningOptions")
    transports = [dig(spec, "vmMetadata", "transport") for spec in (new, live)]
    source, live_source = _source(new), _source(live)
    if all(name in _PROPERTY_TRANSPORTS for name in transports) and source != live_source:
        yield ("vmMetadata", first_machine.source_field(new["vmMetadata"]))
    elif "ConfigMapTransportKept" not in behaviours and source and live_source:
        # The stored name is read back as `secretName`, which wins unless Git gives that up.
        names_secret = any(dig(spec, "vmMetadata", "secretName") for spec in (old, new))
        if source != live_source and not names_secret:
            yield ("vmMetadata", "configMapName")
    if all(name in _CLOUD_INIT_TRANSPORTS for name in transports) and source and live_source:
        yield ("vmMetadata", "transport")


def _networks(spec: Object) -> list[tuple[Any, Any]]:
    return [
        (dig(interface, "networkName") or None, dig(interface, "networkType") or None)
        for interface in list_at(spec, "networkInterfaces")
    ]


def _source(spec: Object) -> Any:
    metadata = spec.get("vmMetadata")
    return dig(metadata, first_machine.source_field(metadata))
