"""A volume that the base has stays where it is: its guest may know the disk by its slot."""

from typing import Any

from vmgate.engine.cases import Case
from vmgate.errors import Unknown
from vmgate.kinds import SLOT_FIELDS
from vmgate.supervisor.applying import prepare
from vmgate.supervisor.request import Assumptions
from vmgate.values import Object, dig


def moves_a_volume(case: Case, fixed: Object) -> bool:
    """Mending the spelling of a slot is no move, nor is writing down the slot that a volume has."""
    if case.identity.kind != "VirtualMachine":
        return False
    before, after = _slots(case.manifest.value), _slots(fixed)
    changed = [name for name in before | after if before.get(name) != after.get(name)]
    if not changed:
        return False
    in_base = _slots(case.earlier.manifest.value) if case.earlier else {}
    try:
        in_cluster = _slots(_stored(case))
    except Unknown:
        return any(name in in_base for name in changed)
    for name in changed:
        if name in in_base or name in in_cluster:
            if name not in after or not before.get(name, {}).items() <= after[name].items():
                return True
            held = in_cluster.get(name) or in_base.get(name, {})
            added = after[name].items() - before.get(name, {}).items()
            if any(held.get(field, value) != value for field, value in added):
                return True
    return False


def _stored(case: Case) -> Object:
    # Client-side apply is the mode in which the base is likelier to have been admitted.
    stored = case.past(Assumptions(mode="client"), prepare(case.scene)) if case.scene else None
    return stored.object if stored else {}


def _slots(vm: Object) -> dict[str, dict[str, str]]:
    volumes: Any = dig(vm, "spec", "volumes")
    return {
        str(volume.get("name")): {
            field: str(volume[field]).lower()
            for field in SLOT_FIELDS
            if volume.get(field) is not None
        }
        for volume in (volumes if isinstance(volumes, list) else ())
        if isinstance(volume, dict)
    }
