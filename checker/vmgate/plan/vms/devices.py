"""Lists a VM's controllers and their devices, and says how each device got its slot."""

from collections.abc import Iterator

from vmgate.context import Request
from vmgate.conversion import to_hub
from vmgate.plan.model import Controller, Device, Placement
from vmgate.supervisor.operator.hardware import CONTROLLER_LISTS, Bus, Slot, controllers_of, slot_of
from vmgate.supervisor.operator.machine import UNKNOWN_DISKS, image_disks
from vmgate.supervisor.operator.upgrade import is_instance_storage
from vmgate.values import Object, dig

_LISTS = {"volume": ("volumes",), "CD-ROM": ("hardware", "cdrom")}


def hardware_of(request: Request, manifest: Object) -> tuple[list[Controller], list[Device]]:
    """`request.object` is the VM as it ends up."""
    written = dig(to_hub(manifest), "spec", default={})
    by_slot = sorted(_devices(request, written), key=lambda entry: (not entry[0], entry[0] or ()))
    devices = [device for _, device in by_slot]
    own = {
        (type_, dig(controller, "busNumber"))
        for type_, name in CONTROLLER_LISTS.items()
        for controller in dig(written, "hardware", name, default=())
    }
    present = controllers_of(request.object["spec"].get("hardware", {}))
    implied: dict[Bus, Object] = {slot[:2]: {} for slot, _ in by_slot if slot}
    controllers = [
        Controller(f"{bus[0]} {bus[1]}", found.get("type"), found.get("sharingMode"), bus in own)
        for bus, found in sorted((implied | present).items())
    ]
    return controllers, devices


def _devices(request: Request, written: Object) -> Iterator[tuple[Slot | None, Device]]:
    context, spec = request.context, request.object["spec"]
    old = request.old.object["spec"] if request.old else {}
    disks = image_disks(context, spec)
    is_live = bool(request.old and context.inventory.live(context.identity))
    of_image: Placement = "assumed" if UNKNOWN_DISKS in context.not_checked else "image"
    taken = set()
    for kind, path in _LISTS.items():
        stated, earlier = _slots_by_name(written, path), _slots_by_name(old, path)
        for device in dig(spec, *path, default=()):
            name, slot = device["name"], slot_of(device)
            taken.add(slot)
            placement = _placement(slot, stated.get(name), earlier.get(name))
            if slot and slot in disks and name not in stated:
                yield slot, _image_disk(slot, disks, placement if is_live else of_image)
            elif is_instance_storage(device) and name not in stated:
                yield slot, _device("instance storage", None, None, slot, placement)
            else:
                source = dig(device, "persistentVolumeClaim", "claimName")
                source = source or dig(device, "image", "name")
                yield slot, _device(kind, name, source, slot, placement)
    # The image's disks are there even if the operator never gets to list them.
    for slot in disks:
        if slot not in taken and not is_live:
            yield slot, _image_disk(slot, disks, of_image)


def _slots_by_name(spec: Object, path: tuple[str, ...]) -> dict[str, Slot | None]:
    devices = [device for device in dig(spec, *path, default=()) if device]
    return {device.get("name"): slot_of(device) for device in devices}


def _placement(slot: Slot | None, stated: Slot | None, earlier: Slot | None) -> Placement:
    if slot is None:
        return "none"
    return "pinned" if slot == stated else "kept" if slot == earlier else "assigned"


def _image_disk(slot: Slot, disks: list[Slot], placement: Placement) -> Device:
    return _device("boot disk" if slot == disks[0] else "image disk", None, None, slot, placement)


def _device(
    kind: str, name: str | None, source: str | None, slot: Slot | None, placement: Placement
) -> Device:
    if slot is None:
        return Device(kind, name, source, None, None, placement)
    return Device(kind, name, source, f"{slot.type} {slot.bus}", str(slot), placement)
