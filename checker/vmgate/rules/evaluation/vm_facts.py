"""What rules read about a VM as `vm`. Each fact is worked out when it is first asked for."""

from collections import defaultdict

from vmgate import cel
from vmgate.context import Request
from vmgate.supervisor import keys
from vmgate.supervisor.operator import hardware, machine, upgrade
from vmgate.supervisor.webhooks import lookups
from vmgate.supervisor.zones import policy
from vmgate.supervisor.zones.power_on import LiveConfiguration
from vmgate.values import Object, dig


class VMFacts(cel.Lazy):
    fields = frozenset(
        (
            *("upgraded", "wasUpgraded", "running", "status"),
            *("imageName", "images", "image", "imageSlots", "vmClass", "providers"),
            *("controllers", "slots", "slotsAreSound", "policy", "denyingModes", "live", "zones"),
        )
    )

    def __init__(self, request: Request) -> None:
        self.request = request
        self._spec: Object = request.object.get("spec") or {}

    @cel.cached_field
    def upgraded(self) -> bool:
        return upgrade.is_upgraded(self.request.context, self.request.object)

    @cel.cached_field
    def wasUpgraded(self) -> bool:
        context, _, old, _ = self.request
        return old is not None and upgrade.is_upgraded(context, old.object)

    @cel.cached_field
    def running(self) -> bool:
        """Says whether the VM is on before and after the request, and no check holds it back."""
        context, _, old, _ = self.request
        return (
            old is not None
            and old.object["spec"].get("powerState") == self._spec.get("powerState") == "PoweredOn"
            and not any(
                key.startswith(keys.POWER_ON_CHECK_PREFIX)
                and "PowerOnCheckHoldsVM" in context.target.behaviours
                for key in upgrade.annotations_of(old.object)
            )
        )

    @cel.cached_field
    def status(self) -> Object:
        return machine.status_of(self.request.old) if self.request.old else {}

    @property
    def imageName(self) -> str:
        return lookups.image_name_of(self._spec)

    @property
    def images(self) -> list[Object]:
        return lookups.images_named(self.request.context.inventory, self.imageName)

    @cel.cached_field
    def image(self) -> Object | None:
        return lookups.image_of(self.request.context.inventory, self._spec)

    @property
    def imageSlots(self) -> list[str]:
        return list(map(str, machine.image_disks(self.request.context, self._spec)))

    @cel.cached_field
    def vmClass(self) -> Object | None:
        return machine.class_of(self.request.context, self._spec)

    @property
    def providers(self) -> list[Object]:
        return [
            {"name": name, "group": api_version.partition("/")[0], "kinds": list(kinds)}
            for name, _, api_version, kinds in lookups.network_providers(self.request.context)
        ]

    @cel.cached_field
    def controllers(self) -> dict[str, Object]:
        """Gives the controllers by names such as "SCSI 0"."""
        found = hardware.controllers_of(self._spec.get("hardware", {}))
        return {f"{type_} {bus}": controller for (type_, bus), controller in found.items()}

    @cel.cached_field
    def slots(self) -> list[Object | None]:
        """Describes each volume's slot. The entry is null unless the volume is pinned."""
        return _slot_table(self._spec)

    @property
    def slotsAreSound(self) -> bool:
        """Says quickly that `slots` would show no fault. If it is false, there may be one."""
        return hardware.are_slots_sound(self._spec)

    @cel.cached_field
    def policy(self) -> Object | None:
        return policy.governing(self.request.context, self.request.object)

    @cel.cached_field
    def denyingModes(self) -> list[str]:
        return policy.denying_modes(self.request, self.policy) if self.policy else []

    @cel.cached_field
    def live(self) -> LiveConfiguration:
        return LiveConfiguration(self.request)

    @cel.cached_field
    def zones(self) -> list[Object]:
        from vmgate.supervisor.zones.fit import zone_fit

        return zone_fit(self.request)

    def encrypts(self, storage_class: str) -> bool | None:
        """Says whether a storage class encrypts. It gives null if the server's own lookup fails."""
        return lookups.is_encrypted(self.request.context, storage_class)


def _slot_table(spec: Object) -> list[Object | None]:
    controllers = hardware.controllers_of(spec.get("hardware", {}))
    holders: defaultdict[hardware.Bus, dict[int, Object]] = defaultdict(dict)
    for index, cdrom in enumerate(dig(spec, "hardware", "cdrom", default=[])):
        if (slot := hardware.slot_of(cdrom)) and slot.unit >= 0:
            holder = {"kind": "CD-ROM", "name": cdrom["name"], "index": index}
            holders[slot.type, slot.bus].setdefault(slot.unit, holder)
    table: list[Object | None] = []
    for index, volume in enumerate(spec.get("volumes", ())):
        slot = hardware.slot_of(volume)
        if slot is None or slot.type not in hardware.BUS_COUNT:
            table.append(None)
            continue
        type_, bus, unit = slot
        controller, taken = controllers.get((type_, bus)), holders[type_, bus]
        on_a_bus = controller is not None and 0 <= bus < hardware.BUS_COUNT[type_]
        units = hardware.unit_count(type_, controller) if controller and on_a_bus else 0
        usable = hardware.is_usable((type_, bus), unit, controller)
        table.append(
            {
                "name": str(slot),
                "buses": hardware.BUS_COUNT[type_],
                "controller": controller,
                "units": units,
                "usable": usable,
                "holder": taken.get(unit) if usable else None,
                "devicesBefore": len(taken),
            }
        )
        if usable:
            taken.setdefault(unit, {"kind": "volume", "name": volume["name"], "index": index})
    return table
