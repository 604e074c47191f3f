"""A volume that the base has stays where it is: its guest may know the disk by its slot."""

from typing import Any

from vmgate.context import Assumptions, Context
from vmgate.errors import Unknown
from vmgate.kinds import SLOT_FIELDS
from vmgate.supervisor.applying import prepare
from vmgate.supervisor.old_object import old_object
from vmgate.values import Object, dig


def moves_a_volume(context: Context, fixed: Object) -> bool:
    """Mending the spelling of a slot is no move, nor is writing down the slot that a volume has."""
    if context.identity.kind != "VirtualMachine":
        return False
    before, after = _slots(context.written), _slots(fixed)
    changed = [name for name in before | after if before.get(name) != after.get(name)]
    if not changed:
        return False
    in_base = _slots(context.old.written) if context.old else {}
    try:
        in_cluster = _slots(_stored(context))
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


def _stored(context: Context) -> Object:
    # Client-side apply is the mode in which the base is likelier to have been admitted.
    client_side = context._replace(assumptions=Assumptions(mode="client"))
    stored = old_object(client_side, prepare(context)) if context.is_known else None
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
