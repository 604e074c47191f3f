"""Slots for the volumes and CD-ROMs that lack one. A field that is set is never changed."""

from collections import defaultdict
from collections.abc import Iterable

from vmgate.kinds import SLOT_FIELDS
from vmgate.supervisor.operator.hardware import (
    BUS_COUNT,
    Bus,
    Slot,
    bus_of,
    controllers_of,
    free_unit,
    new_controller,
    slot_of,
    wanted_sharing,
    with_controllers,
)
from vmgate.values import Object

_CDROM_TYPES = ("IDE", "SATA")


class _Controllers:
    """The controllers and their taken units, while devices are being placed."""

    def __init__(self, hardware: Object) -> None:
        self.controllers = controllers_of(hardware)
        self.taken: defaultdict[Bus, set[int]] = defaultdict(set)

    def has_placed(self, device: Object) -> bool:
        bus = device.get("controllerType"), device.get("controllerBusNumber")
        return "unitNumber" in device and bus in self.controllers

    def take(self, slot: Slot) -> None:
        self.taken[slot.type, slot.bus].add(slot.unit)

    def free_unit(self, bus: Bus) -> int | None:
        return free_unit(bus[0], self.controllers[bus], self.taken[bus])

    def bus_with_room(self, type_: str, sharing: str = "None") -> Bus | None:
        """The lowest suitable controller that has a free unit, else the lowest unused bus."""
        unused = None
        for number in range(BUS_COUNT[type_]):
            controller = self.controllers.get(bus := (type_, number))
            if controller is None:
                unused = unused or bus
            elif (
                controller.get("sharingMode", "None") == sharing and self.free_unit(bus) is not None
            ):
                return bus
        return unused

    def can_add(self, bus: Bus) -> bool:
        siblings = sum(type_ == bus[0] for type_, _ in self.controllers)
        return bus[1] >= 0 and siblings < BUS_COUNT[bus[0]]


def place_volumes(spec: Object) -> Object:
    volumes = spec.get("volumes")
    if not volumes:
        return spec
    hardware = spec.get("hardware", {})
    controllers = _Controllers(hardware)
    if all(map(controllers.has_placed, volumes)):
        return spec
    for cdrom in hardware.get("cdrom", ()):
        if (slot := slot_of(cdrom)) and slot.unit >= 0:
            controllers.take(slot)
    placed = list(volumes)
    later = [bus_of(v) is None or v.get("unitNumber", -1) < 0 for v in volumes]
    for index in sorted(range(len(volumes)), key=later.__getitem__):
        placed[index] = _place_volume(volumes[index], controllers)
    if placed != volumes:
        spec = {**spec, "volumes": placed}
    return _with_hardware(spec, with_controllers(hardware, controllers.controllers))


def place_cdroms(spec: Object, attached_disks: Iterable[Slot]) -> Object:
    """Only disks that are attached already are avoided: the spec's volumes play no part."""
    hardware = spec.get("hardware", {})
    cdroms = hardware.get("cdrom")
    if not cdroms:
        return spec
    controllers = _Controllers(hardware)
    for slot in attached_disks:
        if (slot.type, slot.bus) in controllers.controllers:
            controllers.take(slot)
    placed = list(cdroms)
    for index in sorted(range(len(cdroms)), key=lambda i: slot_of(cdroms[i]) is None):
        placed[index] = _place_cdrom(cdroms[index], controllers)
    if placed != cdroms:
        hardware = {**hardware, "cdrom": placed}
    return _with_hardware(spec, with_controllers(hardware, controllers.controllers))


def _place_volume(volume: Object, controllers: _Controllers) -> Object:
    type_, sharing = volume.get("controllerType", "SCSI"), wanted_sharing(volume)
    if type_ not in BUS_COUNT:  # the schema has its say only after the mutation
        return volume
    bus: Bus | None
    if "controllerBusNumber" in volume:
        bus = type_, volume["controllerBusNumber"]
    else:
        bus = controllers.bus_with_room(type_, sharing)
    if bus is None or (bus not in controllers.controllers and not controllers.can_add(bus)):
        return volume
    if bus not in controllers.controllers:
        controllers.controllers[bus] = new_controller(bus, sharing)
    unit = volume["unitNumber"] if "unitNumber" in volume else controllers.free_unit(bus)
    fields: Object = {"controllerType": type_, "controllerBusNumber": bus[1]}
    if unit is not None:
        controllers.taken[bus].add(unit)
        fields["unitNumber"] = unit
    return volume if fields.keys() <= volume.keys() else volume | fields


def _place_cdrom(cdrom: Object, controllers: _Controllers) -> Object:
    bus: Bus | None = None
    if cdrom.get("controllerType") in _CDROM_TYPES and "controllerBusNumber" in cdrom:
        bus = cdrom["controllerType"], cdrom["controllerBusNumber"]
    elif cdrom.keys().isdisjoint(SLOT_FIELDS):
        bus = controllers.bus_with_room("IDE") or controllers.bus_with_room("SATA")
    if bus is None:
        return cdrom
    controllers.controllers.setdefault(bus, new_controller(bus))
    if "unitNumber" in cdrom:
        controllers.taken[bus].add(cdrom["unitNumber"])
        return cdrom
    unit = controllers.free_unit(bus)
    if unit is None:
        return cdrom
    controllers.taken[bus].add(unit)
    return cdrom | Slot(*bus, unit).as_fields()


def _with_hardware(spec: Object, hardware: Object) -> Object:
    return spec if hardware == spec.get("hardware", {}) else {**spec, "hardware": hardware}
