"""The SCSI and NVMe controllers that a class's configSpec and an image's OVF bring."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from vmgate import documents
from vmgate.errors import Unknown
from vmgate.inventory.view import View
from vmgate.supervisor.keys import OPERATOR_NAMESPACE
from vmgate.supervisor.webhooks.lookups import has_condition
from vmgate.values import FieldPath, Object, dig, spell

_CLASS_SCSI_TYPES = {
    "ParaVirtualSCSIController": "ParaVirtual",
    "VirtualBusLogicController": "BusLogic",
    "VirtualLsiLogicController": "LsiLogic",
    "VirtualLsiLogicSASController": "LsiLogicSAS",
    "VirtualSCSIController": None,
}
_CLASS_SHARING = {"noSharing": "None", "physicalSharing": "Physical", "virtualSharing": "Virtual"}
_OVF_SCSI_TYPES = {
    "buslogic": "BusLogic",
    "lsilogic": "LsiLogic",
    "lsilogicsas": "LsiLogicSAS",
    "virtualscsi": "ParaVirtual",
}
_OVF_SCSI, _OVF_DISK = 6, 17
_INTEGERS = ("numCPUs", "numCoresPerSocket", "memoryMB")
_DEVICE_INTEGERS = ("key", "busNumber", "controllerKey", "unitNumber")


class OVF(NamedTuple):
    fault: str = ""  # why the server cannot read it
    controllers: tuple[tuple[str, Object], ...] = ()
    with_disks: frozenset[str] = frozenset()


def provided(cluster: View, config: Any, image: Object | None) -> Object:
    """Gives the controllers that a new VM gets from its class and image, and their conflicts."""
    of_class = {} if config is None or decoding_fault(config) else dict(_class_controllers(config))
    ovf = OVF()
    with suppress(Unknown):  # the rule on the image itself reports that
        ovf = ovf_of(cluster, image) if image else ovf
    of_image = dict(ovf.controllers)
    clashes = [
        {"name": name, "ofClass": controller, "ofImage": of_image[name]}
        for name, controller in of_class.items()
        if of_image.get(name, controller) != controller
    ]
    # The image's controller replaces the class's, and is then left out if it carries no disk.
    return {
        "fromClass": {name: each for name, each in of_class.items() if name not in of_image},
        "fromImage": {name: each for name, each in of_image.items() if name in ovf.with_disks},
        "clashes": clashes,
    }


def _class_controllers(config: Object) -> Iterator[tuple[str, Object]]:
    for change in config.get("deviceChange") or ():
        device = dig(change, "device")
        if device and change.get("operation") == "add":
            bus, type_name = device.get("busNumber") or 0, device["_typeName"]
            sharing = {"sharingMode": _CLASS_SHARING.get(str(device.get("sharedBus")))}
            if type_name == "VirtualNVMEController":
                yield f"NVME {bus}", sharing
            elif type_name in _CLASS_SCSI_TYPES:
                yield f"SCSI {bus}", {"type": _CLASS_SCSI_TYPES[type_name], **sharing}


def decoding_fault(config: Any) -> str:
    """Covers the parts that the checks read, not all of vSphere's types."""
    for path, problem in _decoding_faults(config):
        return f"{spell(('configSpec', *path))} {problem}"
    return ""


def _decoding_faults(config: Any) -> Iterator[tuple[FieldPath, str]]:
    if not isinstance(config, dict):
        yield (), "is not a mapping"
        return
    yield from _mistyped_integers(config, (), _INTEGERS)
    for name in ("deviceChange", "extraConfig"):
        items = config.get(name) or []
        if not isinstance(items, list):
            yield (name,), "is not a list"
            continue
        for index, item in enumerate(items):
            device = dig(item, "device")
            for path, value in (((name, index), item), ((name, index, "device"), device)):
                if value is not None and not isinstance(dig(value, "_typeName"), str):
                    yield path, "has no _typeName"
            yield from _mistyped_integers(device, (name, index, "device"), _DEVICE_INTEGERS)


def _mistyped_integers(
    parent: Any, path: FieldPath, names: tuple[str, ...]
) -> Iterator[tuple[FieldPath, str]]:
    for name in names:
        if (value := dig(parent, name)) is not None and type(value) is not int:
            yield (*path, name), "is not an integer"


def ovf_of(cluster: View, image: Object) -> OVF:
    """An OVF that the operator has not cached yet counts as empty."""
    for field in ("providerItemID", "providerContentVersion"):
        if not dig(image, "status", field):
            return OVF(f"its status has no {field}")
    status = image["status"]
    cache = _from_operator(
        cluster, "VirtualMachineImageCache", _cache_name(status["providerItemID"])
    )
    if cache is None:
        return OVF()
    if not has_condition(cache.get("status"), "VirtualMachineImageCacheHardwareReady"):
        return OVF("the operator's cache of it is not ready")
    if dig(cache, "status", "ovf", "providerVersion") != status["providerContentVersion"]:
        return OVF("the operator's cache holds another version of it")
    name = str(dig(cache, "status", "ovf", "configMapName"))
    stored = _from_operator(cluster, "ConfigMap", name)
    return OVF() if stored is None else _parse_ovf(str(dig(stored, "data", "value", default="")))


def _from_operator(cluster: View, kind: str, name: str) -> Object | None:
    try:
        return cluster.get(kind, name, OPERATOR_NAMESPACE)
    except Unknown:
        raise Unknown(
            "the controllers of an OVF image",
            f"only its VirtualMachineImageCache and ConfigMap in {OPERATOR_NAMESPACE} have them",
        ) from None


def _cache_name(item_id: object) -> str:
    import hashlib

    digest = hashlib.sha1(str(item_id).replace("-", "").encode(), usedforsecurity=False)
    return f"vmi-{digest.hexdigest()[:17]}"


@lru_cache(maxsize=64)
def _parse_ovf(text: str) -> OVF:
    envelopes = [document.value for document in documents.read_text(text, "").documents]
    items = dig(envelopes, 0, "virtualSystem", "virtualHardwareSection", 0, "item")
    if not isinstance(items, list):
        return OVF("the cached OVF describes no hardware")
    parents = [dig(item, "parent") for item in items if dig(item, "resourceType") == _OVF_DISK]
    controllers, with_disks = [], set()
    for item in items:
        subtype, bus = str(dig(item, "resourceSubType")).lower(), dig(item, "address") or 0
        controller: Object = {"sharingMode": "None"}
        if dig(item, "resourceType") == _OVF_SCSI:
            name, controller = f"SCSI {bus}", {"type": _OVF_SCSI_TYPES.get(subtype), **controller}
        elif subtype == "vmware.nvme.controller":
            name = f"NVME {bus}"
        else:
            continue
        controllers.append((name, controller))
        if item.get("instanceID") in parents:
            with_disks.add(name)
    return OVF("", tuple(controllers), frozenset(with_disks))
