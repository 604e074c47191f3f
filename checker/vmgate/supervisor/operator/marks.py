"""What the operator notes on a VM that it has created, placed and powered on.

Which zone placement picks cannot be known. So a stored VM has a zone label only if Git or a
snapshot gave it one, and the operator's own label appears only in a request that would remove it.
"""

from vmgate.apiserver import apply
from vmgate.context import Context, Stored
from vmgate.supervisor import keys
from vmgate.supervisor.operator.upgrade import annotated, annotations_of, with_identifiers
from vmgate.values import Object, dig, put

ZONE = ("metadata", "labels", keys.ZONE_LABEL)


def marked(context: Context, vm: Object, is_stuck: bool) -> Object:
    """Adds the operator's finalizer and annotations. A VM that is stuck never boots."""
    finalizers = vm["metadata"].get("finalizers") or []
    if isinstance(finalizers, list) and keys.FINALIZER not in finalizers:
        vm = put(vm, ("metadata", "finalizers"), [*finalizers, keys.FINALIZER])
    notes = {}
    if "FirstUpdateNotesClass" in context.target.behaviours:
        notes[keys.MANAGER_ID] = keys.VCENTER_UUID
        notes[keys.LAST_RESIZED] = class_note(vm["spec"])
        if (spec := with_identifiers(vm["spec"])) != vm["spec"]:
            vm = {**vm, "spec": spec}
    if vm["spec"].get("powerState") == "PoweredOn" and not is_stuck:
        notes[keys.FIRST_BOOT_DONE] = "true"
    present = annotations_of(vm)
    return annotated(vm, {key: note for key, note in notes.items() if not present.get(key)})


def class_note(spec: Object) -> str:
    """Gives the value of the annotation that names the class that a VM was last sized for."""
    return f'{{"name":"{spec.get("className", "")}"}}'


def is_in_unknown_zone(context: Context, stored: Stored) -> bool:
    """Says whether the operator has labelled the VM with a zone that the input does not name."""
    return context.is_vm and not stored.is_live and not dig(stored.object, *ZONE)


def in_unknown_zone(vm: Object) -> Object:
    return put(vm, ZONE, keys.UNKNOWN_ZONE)


def removes_zone(context: Context, previous: Object | None, applied: Object) -> bool:
    """Says whether an apply takes the operator's zone label away, whichever zone that names."""
    if context.unit.replace:
        return not dig(applied, *ZONE)
    if dig(applied, *ZONE) is not None or context.assumptions.mode == "server":
        return bool(dig(applied, *ZONE) == "")
    before, after = (
        {"metadata": dig(each, "metadata", default={})} for each in (previous, applied)
    )
    return not dig(apply.client_side(in_unknown_zone({}), before, after), *ZONE)
