"""The vSphere VM behind a VirtualMachine, as far as its class and image tell."""

from functools import lru_cache

from vmgate import quantity
from vmgate.context import Context, Request, Stored
from vmgate.findings import IMAGE_DISKS, NotChecked
from vmgate.supervisor.operator.hardware import BUS_COUNT, Slot, slot_of
from vmgate.supervisor.webhooks.lookups import image_of
from vmgate.values import Object, dig

MEBIBYTE = 2**20
ASSUMED_BOOT_DISK = Slot("SCSI", 0, 0)
UNKNOWN_DISKS = NotChecked(
    IMAGE_DISKS,
    f"one at {ASSUMED_BOOT_DISK} is assumed; an image in cluster.files tells by its status.disks",
)


def image_disks(context: Context, spec: Object) -> list[Slot]:
    image = image_of(context.inventory, spec)
    if image is None and _boots_from_cdrom(spec):
        return []
    if image and (slots := _stated_disks(image.get("status"))) is not None:
        return slots
    context.not_checked.add(UNKNOWN_DISKS)
    return [ASSUMED_BOOT_DISK] if context.assumptions.boot_disk else []


def _stated_disks(status: object) -> list[Slot] | None:
    disks = dig(status, "disks")
    if not isinstance(disks, list):
        return [] if str(dig(status, "type")).upper() == "ISO" else None
    slots = [slot for disk in _mappings(disks) if (slot := slot_of(disk)) and _is_real(slot)]
    return slots if slots or not disks else None  # older API versions give sizes only


def _mappings(value: object) -> list[Object]:
    """No schema has checked a status, so it may hold anything."""
    return [item for item in value if type(item) is dict] if type(value) is list else []


def _is_real(slot: Slot) -> bool:
    return tuple(map(type, slot)) == (str, int, int) and slot.type in BUS_COUNT


def _boots_from_cdrom(spec: Object) -> bool:
    """A drive takes only an ISO, so an image that is in a drive too has no disks."""
    for drive in spec.get("hardware", {}).get("cdrom") or ():
        if drive["image"]["name"] in (spec.get("imageName"), dig(spec, "image", "name")):
            return True
    return False


def class_of(context: Context, spec: Object) -> Object | None:
    name = spec.get("className")
    return context.inventory.find("VirtualMachineClass", name) if name else None


def class_size(vm_class: Object | None) -> Object:
    """The class's CPUs and memory, spelt as in `spec.resources.size`."""
    hardware = dig(vm_class, "spec", "hardware", default={})
    return _size(hardware.get("cpus", 0), hardware.get("memory", 0))


@lru_cache(maxsize=256)
def _size(cpus: int, memory: str | int) -> Object:
    size = {"cpu": str(cpus)} if cpus > 0 else {}
    mebibytes = -(-quantity.parse(memory).ceil() // MEBIBYTE)
    if mebibytes > 0:
        size["memory"] = quantity.canonical(f"{mebibytes}Mi")
    return size


def attached_disks(request: Request) -> list[Slot]:
    """The slots in which the VM's status shows a disk when the request arrives."""
    if request.old is None:
        return []
    controllers = dig(request.old.status, "hardware", "controllers")
    if controllers is not None and request.user != "operator":
        slots = (
            Slot(each.get("type", ""), each.get("busNumber", 0), device.get("unitNumber", 0))
            for each in _mappings(controllers)
            for device in _mappings(each.get("devices"))
            if device.get("type") != "CDROM"
        )
        return list(filter(_is_real, slots))
    spec = request.old.object["spec"]
    # Volumes are attached only after the operator's own patches.
    volumes = [] if request.user == "operator" else spec.get("volumes", [])
    return [*image_disks(request.context, spec), *filter(None, map(slot_of, volumes))]


def status_of(stored: Stored) -> Object:
    spec = stored.object["spec"]
    volumes = [{"name": volume["name"]} for volume in spec.get("volumes", ())]
    return {"powerState": spec.get("powerState", ""), "volumes": volumes, **(stored.status or {})}
