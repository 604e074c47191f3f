"""Works out which device should leave a slot that cannot be used, and for which unit."""

from collections import defaultdict
from collections.abc import Callable

from vmgate.rules.evaluation.vm_facts import VMFacts
from vmgate.supervisor.operator.hardware import Bus, Slot, free_unit, slot_of
from vmgate.values import Object, dig

Label = Callable[[VMFacts, Object], str]


def explained(vm: VMFacts, troubled: list[int], label: Label) -> list[Object]:
    """For each of these volumes: its `index`, `unit`, `bus` and row of the table as `slot`.

    `device` is the device to blame and `holder` the one that it collides with. The server always
    names the later of the two, even if that is the boot disk. No two get the same `spare` unit.
    """
    context, obj, old, _ = vm.request
    now, written = _lists(obj), _lists(context.written)
    before = _lists(old.object if old and vm.wasUpgraded else {})
    stated = {(kind, dig(each, "name")): each for kind in written for each in written[kind]}
    existing = {(kind, each["name"]): slot_of(each) for kind in before for each in before[kind]}
    taken = _taken_units([*now.values(), *before.values()])

    def described(kind: str, index: int, slot: Slot) -> Object:
        found = now[kind][index]
        entry = stated.get((kind, found["name"]))
        return {
            "kind": kind,
            "index": index,
            "label": label(vm, found) if kind == "volume" else f'CD-ROM "{found["name"]}"',
            "isWritten": entry is not None,
            "isPinned": dig(entry, "unitNumber") is not None,
            "isExisting": entry is None or existing.get((kind, found["name"])) == slot,
            # An assigned bus can depend on the image's disks, which a message must not.
            "place": str(slot)
            if entry is None or "controllerBusNumber" in entry or "unitNumber" not in entry
            else f"unit {slot.unit} of its {slot.type} controller",
        }

    troubles = []
    for index in troubled:
        row, slot = vm.slots[index], slot_of(now["volume"][index])
        assert row and slot
        device, holder = described("volume", index, slot), None
        if first := row["holder"]:
            earlier = described(first["kind"], first["index"], slot)
            device, holder = sorted(
                (device, earlier), key=lambda d: (d["isExisting"], d["isPinned"])
            )
        units = taken[slot.type, slot.bus]
        spare = free_unit(slot.type, row["controller"], units) if row["units"] else None
        if spare is not None:
            units.add(spare)
        where = {"index": index, "type": slot.type, "bus": slot.bus, "unit": slot.unit}
        troubles.append({**where, "slot": row, "device": device, "holder": holder, "spare": spare})
    return troubles


def _lists(vm: Object) -> dict[str, list[Object]]:
    cdroms = dig(vm, "spec", "hardware", "cdrom") or dig(vm, "spec", "cdrom")
    return {"volume": dig(vm, "spec", "volumes") or [], "CD-ROM": cdroms or []}


def _taken_units(lists: list[list[Object]]) -> defaultdict[Bus, set[int]]:
    taken: defaultdict[Bus, set[int]] = defaultdict(set)
    for devices in lists:
        for slot in filter(None, map(slot_of, devices)):
            taken[slot.type, slot.bus].add(slot.unit)
    return taken
