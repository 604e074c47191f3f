"""An object's life from one apply: the apply itself, the operator's patches, the next apply."""

from collections.abc import Callable

from vmgate.apiserver import schema
from vmgate.context import Context, Layer, Replay, Request, Stored
from vmgate.conversion.additions import hide, withdrawn
from vmgate.findings import Fault, Stage
from vmgate.releases import Target
from vmgate.supervisor.admission import Answer, Body, admit, as_written, followed_by
from vmgate.supervisor.applying import Prepared, keyless_items, request_body
from vmgate.supervisor.operator import marks, upgrade
from vmgate.values import Object, dig, leaves

_NAMES = ("name", "claimName", "kind")


def replay(context: Context, manifest: Prepared, old: Stored | None) -> Replay:
    answer = _apply(context, manifest, old)
    faults = followed_by(manifest.faults, answer.faults)
    stored = Stored(answer.object, manifest.applied, old.patches if old else ())
    if not context.is_vm or _has_unknown_hardware(context, stored.object):
        return Replay(faults, stored, not faults and not context.is_vm)

    stored, stuck = _first_update(context, stored)
    faults = followed_by(faults, _at_stage("first-update", stuck))
    if faults:
        return Replay(faults, stored, False)

    changed_nothing = old and (old.object, old.applied) == (stored.object, stored.applied)
    if not (changed_nothing or context.unit.create_only or context.unit.recreates):
        faults += _at_stage("next-apply", _apply(context, manifest, stored).faults)
    if stored.object["spec"].get("powerState") == "PoweredOn":
        faults += _layer(context, "power-on", stored, old)
    return Replay(faults, stored, True)


def replay_base(
    context: Context,
    manifest: Prepared,
    new: Object,
    is_accepted: Callable[[Fault], bool] = lambda _: False,
) -> Stored | None:
    """Gives what an earlier revision left in the cluster, or None if it never got there."""

    def is_explained(fault: Fault) -> bool:
        if is_accepted(fault):
            return True
        if fault.history == "unless-mended":
            return bool(dig(context.written, *fault.path) == dig(new, *fault.path))
        return fault.history == "always" or bool(fault.assumes)

    # Client-side apply can drop an unknown field with a mere warning.
    is_refused = context.assumptions.mode == "server" and not all(map(is_accepted, manifest.faults))
    if is_refused or not manifest.is_decodable:
        return None
    answer = _apply(context, manifest, None)
    if not all(map(is_explained, answer.faults)):
        return None
    stored = Stored(answer.object, manifest.applied)
    if context.is_vm and not _has_unknown_hardware(context, stored.object):
        if answer.faults:
            # It has a history that the model lacks, and got through its first update then.
            context = context._replace(assumptions=context.assumptions._replace(has_history=True))
        stored, _ = _first_update(context, stored)
    status = context.written.get("status")
    return stored._replace(status=status if isinstance(status, dict) else None)


def replay_upgrade(context: Context, stored: Stored, earlier: Target) -> Stored:
    """Returns what the context's release makes of an object that an earlier one stored.

    If the new operator's update is refused, the VM stays as it is, and `replay` meets the refusal.
    """
    obj = stored.object
    if context.is_vm:
        # The server prunes what it reads by the new schema of the version that it was stored in.
        obj = {**obj, "spec": hide(obj["spec"], withdrawn(earlier, context.target))}
    stored = stored._replace(object=schema.default(obj, context.hub))
    if context.is_vm and not _has_unknown_hardware(context, stored.object):
        return _first_update(context, stored)[0]
    return stored


def advice(context: Context, stored: Stored, old: Stored | None) -> list[Fault]:
    return _layer(context, "advice", stored, old)


def _apply(context: Context, manifest: Prepared, old: Stored | None) -> Answer:
    answer = admit(context, request_body(context, manifest, old), old, context.user)
    if answer.faults or (old and old.applied is manifest.applied):
        return answer
    return Answer(answer.object, keyless_items(context, manifest))


def _layer(context: Context, layer: Layer, stored: Stored, old: Stored | None) -> list[Fault]:
    faults = context.rules.check_request(layer, Request(context, stored.object, old, context.user))
    return faults and as_written(context, faults, stored.object)


def _at_stage(stage: Stage, faults: list[Fault]) -> list[Fault]:
    return [fault._replace(stage=stage) if fault.stage == "apply" else fault for fault in faults]


def _first_update(context: Context, stored: Stored) -> tuple[Stored, list[Fault]]:
    """Gives the VM after the operator's patches, and the refusal of its upgrade, if any."""
    stored, faults = _upgrade_and_register(context, stored)
    marked = marks.marked(context, stored.object, is_stuck=bool(faults))
    return (stored if marked is stored.object else _patched(stored, marked, marked)), faults


def _upgrade_and_register(context: Context, stored: Stored) -> tuple[Stored, list[Fault]]:
    faults: list[Fault] = []
    if not upgrade.is_upgraded(context, stored.object):
        stored, faults = _upgrade(context, stored)
    registered = upgrade.register_disks(context, stored.object)
    if registered is stored.object:
        return stored, faults
    # Only the checks of CD-ROMs are stricter on this patch than on the upgrade.
    if faults or "cdrom" in registered["spec"].get("hardware", ()):
        return _patch(context, stored, registered)[0], faults
    return _patched(stored, registered, registered), faults


def _upgrade(context: Context, stored: Stored) -> tuple[Stored, list[Fault]]:
    # The second patch holds all that the first does, so the first matters only if it fails.
    stamped = upgrade.stamp_versions(context, stored.object)
    between = _patched(stored, stamped, stamped)
    upgraded, faults = _patch(context, between, upgrade.backfill(context, stamped))
    if not faults:
        return upgraded, []
    after_first, first_faults = _patch(context, stored, stamped)
    return after_first, followed_by(first_faults, faults)


def _patch(context: Context, stored: Stored, patched: Object) -> tuple[Stored, list[Fault]]:
    answer = admit(context, Body(patched, stored.object), stored, "operator")
    if answer.faults:
        return stored, answer.faults
    return _patched(stored, patched, answer.object), []


def _patched(stored: Stored, sent: Object, result: Object) -> Stored:
    return Stored(result, stored.applied, (*stored.patches, (stored.object, sent)), stored.status)


def _has_unknown_hardware(context: Context, vm: Object) -> bool:
    """Says whether a placeholder stands where placement needs a value."""
    if not context.placeholders:
        return False
    if any(path[1:2] in ((), ("volumes",), ("hardware",)) for path in context.blanks):
        return True
    parts = {name: vm["spec"].get(name) for name in ("volumes", "hardware")}
    return any(
        isinstance(value, str) and value in context.placeholders and path[-1] not in _NAMES
        for path, value in leaves(parts)
    )
