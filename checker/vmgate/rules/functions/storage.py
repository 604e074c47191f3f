"""Functions for the rules on volumes, controllers, CD-ROMs and storage classes."""

from collections.abc import Callable
from typing import Any

from vmgate.errors import Unknown
from vmgate.inventory.view import View
from vmgate.kinds import SLOT_FIELDS
from vmgate.rules.evaluation.vm_facts import VMFacts
from vmgate.supervisor.operator import hardware
from vmgate.supervisor.operator.upgrade import is_instance_storage
from vmgate.values import Object, dig

_SHORT_LIST = 32


def _devices(spec: Object, name: str) -> list[Object]:
    """Gives the volumes, the CD-ROMs or the controllers of one type, by the name of their list."""
    parent = spec if name in spec else spec.get("hardware")
    found = parent.get(name) if isinstance(parent, dict) else None
    return found if isinstance(found, list) else []


def _key_of(name: str) -> str:
    return "busNumber" if name.endswith("Controllers") else "name"


def _written_entry(manifest: Object | None, name: str, key: str | int) -> Object | None:
    """Gives the entry of one device in a manifest of any version, or null if it has none."""
    entries = _devices(dig(manifest, "spec", default={}), name)
    if len(entries) > _SHORT_LIST:
        from vmgate.rules.functions.long_lists import by_key

        return by_key(entries, _key_of(name)).get(key)
    return next((entry for entry in entries if dig(entry, _key_of(name)) == key), None)


def _writes(manifest: Object | None, name: str, key: str | int, field: str) -> bool:
    """Says whether a manifest of any version sets this field of the device."""
    return dig(_written_entry(manifest, name, key), field) is not None


def _only_in(spec: Object, other: Object, name: str) -> list[Object]:
    """Gives the `index` and `device` of each entry that the other spec's list lacks."""
    key = _key_of(name)
    known = {device[key] for device in _devices(other, name)}
    return [
        {"index": index, "device": device}
        for index, device in enumerate(_devices(spec, name))
        if device[key] not in known
    ]


def _changed_fields(spec: Object, old: Object, name: str, fields: list[str]) -> list[Object]:
    """Gives each of these fields that differs in a device that both specs have.

    Each comes with `index`, `device`, `field`, `now` and `was`.
    """
    key = _key_of(name)
    before = {device[key]: device for device in _devices(old, name)}
    return [
        {
            "index": index,
            "device": now,
            "field": field,
            "now": now.get(field),
            "was": was.get(field),
        }
        for index, now in enumerate(_devices(spec, name))
        if (was := before.get(now[key], now)) != now
        for field in fields
        if now.get(field) != was.get(field)
    ]


def _volume_label(vm: VMFacts, volume: Object) -> str:
    """Gives the words by which a message calls a volume.

    The names that the operator makes up mean nothing to a user.
    """
    context, _, old, _ = vm.request
    manifests = context.written, old and old.applied
    if not any(_written_entry(manifest, "volumes", volume["name"]) for manifest in manifests):
        if is_instance_storage(volume):
            return "an instance storage disk"
        if volume.get("removable") is False:
            is_first = hardware.slot_name(volume) in vm.imageSlots[:1]
            return "the image's boot disk" if is_first else "a disk of the image"
    return f'volume "{volume["name"]}"'


def _apply_name(vm: VMFacts) -> str:
    """Names the way of applying that loses what the manifest does not state."""
    context = vm.request.context
    if context.unit.replace:
        return "replacing the VM"
    if context.assumptions.mode == "client":
        return "client-side apply"
    is_atomic = context.written["apiVersion"].endswith("/v1alpha1")
    return "an apply in v1alpha1" if is_atomic else "this change"


def _apply_remedy(vm: VMFacts) -> str:
    """Says how to apply the VM so that it keeps what the manifest does not state."""
    context = vm.request.context
    if context.written["apiVersion"].endswith("/v1alpha1"):
        return "move the manifest to a later API version and apply it server-side"
    if context.unit.replace:
        return "set ServerSideApply=true in place of Replace=true"
    if context.assumptions.mode == "client":
        return "set ServerSideApply=true"
    return "keep `volumes` in the manifest"


def _troubled_slots(vm: VMFacts) -> list[Object]:
    """Gives the pinned volumes whose slot cannot be used.

    Each comes with the `device` that should move, the `holder` of its slot, and a `spare` unit.
    """
    troubled = [
        index
        for index, slot in enumerate(vm.slots)
        if slot and (not slot["usable"] or slot["holder"] or slot["devicesBefore"] >= slot["units"])
    ]
    if not troubled or "hardware" not in vm.request.object["spec"]:
        return []
    from vmgate.rules.functions.slots import explained

    return explained(vm, troubled, _volume_label)


def _shared_volumes(spec: Object, old: Object) -> list[Object]:
    """Gives the volumes that take part in sharing, if the server looks at their claims now."""
    volumes, devices = spec.get("volumes"), spec.get("hardware", {})
    same_hardware = devices == old.get("hardware", {})
    if not volumes or (same_hardware and volumes == old.get("volumes")):
        return []
    existing = {volume["name"]: volume for volume in old.get("volumes", ()) if same_hardware}
    modes = {c["busNumber"]: c.get("sharingMode") for c in devices.get("scsiControllers", ())}
    found = []
    for index, volume in enumerate(volumes):
        multi_writer = volume.get("sharingMode") == "MultiWriter"
        shared_bus = volume.get("controllerType") == "SCSI" and modes.get(
            volume.get("controllerBusNumber"), hardware.wanted_sharing(volume)
        ) in ("Physical", "Virtual")
        takes_part = multi_writer or shared_bus or "applicationType" in volume
        if takes_part and existing.get(volume["name"]) != volume:
            found.append(
                {
                    "index": index,
                    "volume": volume,
                    "multiWriter": multi_writer,
                    "onSharedBus": shared_bus,
                }
            )
    return found


def _can_be_looked_up(name: str) -> bool:
    """Says whether a Kubernetes client will put the name into a URL."""
    return name not in ("", ".", "..") and "/" not in name and "%" not in name


def _claim_of(cluster: View, volume: Object) -> Object | None:
    """Gives a volume's claim as `object`, `storageClass` and `readWriteMany`.

    It gives null if the claim does not exist. A volume that names none counts as not shared.
    """
    name = dig(volume, "persistentVolumeClaim", "claimName")
    claim = None
    if name is not None:
        claim = cluster.get("PersistentVolumeClaim", name) if _can_be_looked_up(name) else None
        if claim is None:
            return None
    modes = dig(claim, "spec", "accessModes")
    return {
        "object": claim,
        "storageClass": str(dig(claim, "spec", "storageClassName") or ""),
        "readWriteMany": isinstance(modes, list) and "ReadWriteMany" in modes,
    }


def _instance_volumes(spec: Object) -> list[Object]:
    """Gives the volumes that are instance storage."""
    return list(filter(is_instance_storage, spec.get("volumes", ())))


def _boot_devices(order: list[Object]) -> list[Object]:
    """Gives the entries of a boot order that the server looks up: the first of each name."""
    first: dict[str, Object] = {}
    for index, entry in enumerate(order):
        name = entry.get("name", "")
        if name or entry["type"] == "CDRom":
            first.setdefault(name, {"index": index, "type": entry["type"], "name": name})
    return list(first.values())


def _has_attached(vm: VMFacts, name: str) -> bool:
    """Says whether the VM's status lists the disk."""
    if any(dig(volume, "name") == name for volume in vm.status["volumes"] or ()):
        return True
    _, obj, old, _ = vm.request
    prefix, _, suffix = name.rpartition("-")
    is_random = len(suffix) == 8 and not suffix.strip("0123456789abcdef")
    is_modelled = old is not None and "volumes" not in (old.status or ())
    if is_random and is_modelled and prefix == obj["metadata"]["name"][:54]:
        raise Unknown("the name of a boot disk", "it is random; list the live VM in cluster.files")
    return False


def _policy_source(spec: Object) -> Object:
    """Gives the `kind`, `name` and `field` of the class that names a VM's storage policy."""
    field, kind = "storageClass", "StorageClass"
    if "volumeAttributesClassName" in spec:
        field, kind = "volumeAttributesClassName", "VolumeAttributesClass"
    return {"field": field, "kind": kind, "name": spec[field]}


def _policy_id(cluster: View, source: Object) -> str | None:
    """Gives the ID of a class's storage policy.

    It is empty if the class names none, and null if the class is not known to exist.
    """
    found = cluster.find(source["kind"], source["name"])
    return None if found is None else str(dig(found, "parameters", "storagePolicyID") or "")


def _is_absent(cluster: View, source: Object) -> bool:
    """Says whether the class is known not to exist. The answer is never unknown."""
    try:
        return cluster.get(source["kind"], source["name"]) is None
    except Unknown:
        return False


def _classes_with_quota(cluster: View) -> list[str]:
    """Gives the storage classes that a known ResourceQuota of the namespace names."""
    limits = (dig(quota, "spec", "hard") for quota in cluster.known("ResourceQuota"))
    keys = (key for hard in limits if isinstance(hard, dict) for key in hard)
    parts = (str(key).partition(".storageclass.storage.k8s.io/") for key in keys)
    return list(dict.fromkeys(name for name, is_class_quota, _ in parts if is_class_quota))


def _has_quota(cluster: View, name: str) -> bool:
    """Says whether a ResourceQuota names the storage class.

    If none does and there may be more of them, the answer is unknown.
    """
    if name in _classes_with_quota(cluster):
        return True
    cluster.every("ResourceQuota")
    return False


def _class_fault(vm: VMFacts) -> str:
    """Says why the server cannot read the VM's class. It is empty if the server can."""
    if not _can_be_looked_up(vm.request.object["spec"]["className"]):
        return "no object can have that name"
    config = dig(vm.vmClass, "spec", "configSpec")
    if config is None:
        return ""
    from vmgate.rules.functions.controllers import decoding_fault

    return decoding_fault(config)


def _image_fault(vm: VMFacts) -> str:
    """Says why the server cannot read the hardware of the VM's image.

    It is empty if the server can.
    """
    image = _ovf_image(vm)
    if image is None:
        return ""
    from vmgate.rules.functions.controllers import ovf_of

    return ovf_of(vm.request.context.inventory, image).fault


def _provided_controllers(vm: VMFacts) -> Object:
    """Gives the SCSI and NVMe controllers that come `fromClass` and `fromImage`, and their
    `clashes`.
    """
    config, ovf = dig(vm.vmClass, "spec", "configSpec"), _ovf_image(vm)
    if config is None and ovf is None:
        return {"fromClass": {}, "fromImage": {}, "clashes": []}
    from vmgate.rules.functions.controllers import provided

    return provided(vm.request.context.inventory, config, ovf)


def _ovf_image(vm: VMFacts) -> Object | None:
    image = vm.image
    return image if image and str(dig(image, "status", "type")).lower() == "ovf" else None


def _lists_device(manifest: Object | None, name: str, key: str | int) -> bool:
    """Says whether a manifest of any version lists the device."""
    return _written_entry(manifest, name, key) is not None


def _missing_slot_fields(device: Object) -> list[str]:
    """Gives the slot fields that a device lacks."""
    return [field for field in SLOT_FIELDS if field not in device]


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "devicesOf": _devices,
    "onlyIn": _only_in,
    "changedFields": _changed_fields,
    "listsDevice": _lists_device,
    "writesField": _writes,
    "slotName": hardware.slot_name,
    "missingSlotFields": _missing_slot_fields,
    "volumeLabel": _volume_label,
    "applyName": _apply_name,
    "applyRemedy": _apply_remedy,
    "troubledSlots": _troubled_slots,
    "sharedVolumes": _shared_volumes,
    "canBeLookedUp": _can_be_looked_up,
    "claimOf": _claim_of,
    "instanceVolumes": _instance_volumes,
    "bootDevices": _boot_devices,
    "hasAttached": _has_attached,
    "policySource": _policy_source,
    "storagePolicyId": _policy_id,
    "lacksClass": _is_absent,
    "classesWithQuota": _classes_with_quota,
    "hasQuota": _has_quota,
    "classFault": _class_fault,
    "imageFault": _image_fault,
    "providedControllers": _provided_controllers,
}
