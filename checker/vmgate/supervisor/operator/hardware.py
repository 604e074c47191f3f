"""Storage controllers and the slots on them."""

from collections.abc import Container
from typing import NamedTuple

from vmgate.values import Object

CONTROLLER_LISTS = {
    "IDE": "ideControllers",
    "NVME": "nvmeControllers",
    "SATA": "sataControllers",
    "SCSI": "scsiControllers",
}
BUS_COUNT = {"IDE": 2, "NVME": 4, "SATA": 4, "SCSI": 4}
SCSI_OWN_UNIT = 7
_UNIT_COUNT = {"IDE": 2, "NVME": 64, "SATA": 30, "SCSI": 16}
_PARAVIRTUAL_UNIT_COUNT = 65

Bus = tuple[str, int]  # controller type and bus number


class Slot(NamedTuple):
    type: str
    bus: int
    unit: int

    def __str__(self) -> str:
        return f"{self.type} {self.bus}:{self.unit}"

    def as_fields(self) -> Object:
        return {
            "controllerType": self.type,
            "controllerBusNumber": self.bus,
            "unitNumber": self.unit,
        }


def slot_of(device: Object) -> Slot | None:
    """Where a volume, a CD-ROM or an image's disk is pinned, if it has all three fields."""
    if "unitNumber" in device and "controllerBusNumber" in device and "controllerType" in device:
        return Slot(device["controllerType"], device["controllerBusNumber"], device["unitNumber"])
    return None


def slot_name(device: Object) -> str | None:
    """Gives a device's slot, such as `SCSI 0:1`, or null if it lacks one of the slot fields."""
    if "unitNumber" in device and "controllerBusNumber" in device and "controllerType" in device:
        return f"{device['controllerType']} {device['controllerBusNumber']}:{device['unitNumber']}"
    return None


def bus_of(device: Object) -> Bus | None:
    if "controllerBusNumber" in device and "controllerType" in device:
        return device["controllerType"], device["controllerBusNumber"]
    return None


def controllers_of(hardware: Object) -> dict[Bus, Object]:
    controllers = {}
    for type_, name in CONTROLLER_LISTS.items():
        if name in hardware:
            for controller in hardware[name]:
                controllers[type_, controller["busNumber"]] = controller
    return controllers


def new_controller(bus: Bus, sharing: str = "None") -> Object:
    type_, number = bus
    if type_ == "SCSI":
        return {"busNumber": number, "sharingMode": sharing, "type": "ParaVirtual"}
    if type_ == "NVME":
        return {"busNumber": number, "sharingMode": sharing}
    return {"busNumber": number}


def with_controllers(hardware: Object, controllers: dict[Bus, Object]) -> Object:
    """`hardware` with those of the controllers that it lacks appended to their lists."""
    listed = controllers_of(hardware)
    for bus, controller in controllers.items():
        if bus not in listed:
            name = CONTROLLER_LISTS[bus[0]]
            hardware = {**hardware, name: [*hardware.get(name, ()), controller]}
    return hardware


def are_slots_sound(spec: Object) -> bool:
    """Whether each pinned volume has a usable slot of its own. False if there are CD-ROMs too."""
    hardware = spec.get("hardware", {})
    controllers = controllers_of(hardware)
    taken = set()
    for volume in spec.get("volumes", ()):
        if "unitNumber" in volume and (bus := bus_of(volume)):
            unit = volume["unitNumber"]
            if (bus, unit) in taken or not is_usable(bus, unit, controllers.get(bus)):
                return False
            taken.add((bus, unit))
    return "cdrom" not in hardware


def is_usable(bus: Bus, unit: int, controller: Object | None) -> bool:
    type_, number = bus
    return (
        controller is not None
        and 0 <= number < BUS_COUNT[type_]
        and 0 <= unit < unit_count(type_, controller)
        and (unit != SCSI_OWN_UNIT or type_ != "SCSI")
    )


def unit_count(type_: str, controller: Object) -> int:
    """How many unit numbers the controller has, a reserved one included."""
    if controller.get("type") == "ParaVirtual":
        return _PARAVIRTUAL_UNIT_COUNT
    return _UNIT_COUNT[type_]


def free_unit(type_: str, controller: Object, taken: Container[int]) -> int | None:
    for unit in range(unit_count(type_, controller)):
        if unit not in taken and (unit != SCSI_OWN_UNIT or type_ != "SCSI"):
            return unit
    return None


def wanted_sharing(volume: Object) -> str:
    """The sharing mode of a controller that suits the volume."""
    return "Physical" if volume.get("applicationType") == "MicrosoftWSFC" else "None"
