"""An object's life from one apply: the apply itself, the operator's patches, the next apply."""

from typing import NamedTuple

from vmgate.findings import Fault, Stage
from vmgate.supervisor.admission import Answer, Body, admit, as_written, followed_by
from vmgate.supervisor.applying import Prepared, keyless_items, request_body
from vmgate.supervisor.operator import upgrade
from vmgate.supervisor.request import Layer, Request, Scene, Stored, is_vm, user_of
from vmgate.values import Object, dig, leaves

_NAMES = ("name", "claimName", "kind")


class Replay(NamedTuple):
    faults: list[Fault]
    stored: Stored  # how the object ends up; after a refusal, how it would have
    is_admitted: bool  # admitted, and for a VM the first update is through


def replay(scene: Scene, manifest: Prepared, old: Stored | None) -> Replay:
    answer = _apply(scene, manifest, old)
    faults = followed_by(manifest.faults, answer.faults)
    stored = Stored(answer.object, manifest.applied, old.patches if old else ())
    if not is_vm(scene) or _has_unknown_hardware(scene, stored.object):
        return Replay(faults, stored, not faults and not is_vm(scene))

    stored, stuck = _first_update(scene, stored)
    faults = followed_by(faults, _at_stage("first-update", stuck))
    if faults:
        return Replay(faults, stored, False)

    changed_nothing = old and (old.object, old.applied) == (stored.object, stored.applied)
    if not (changed_nothing or scene.unit.create_only or scene.unit.recreates):
        faults += _at_stage("next-apply", _apply(scene, manifest, stored).faults)
    if stored.object["spec"].get("powerState") == "PoweredOn":
        faults += _layer(scene, "power-on", stored, old)
    return Replay(faults, stored, True)


def replay_base(scene: Scene, manifest: Prepared, new: Object) -> Stored | None:
    """The object that an earlier revision left in the cluster. None if it never got there."""

    def is_explained(fault: Fault) -> bool:
        if fault.history == "unless-mended":
            return bool(dig(scene.written, *fault.path) == dig(new, *fault.path))
        return fault.history == "always" or bool(fault.assumes)

    # Client-side apply can drop an unknown field with a mere warning.
    if not manifest.is_decodable or (manifest.faults and scene.assumptions.mode == "server"):
        return None
    answer = _apply(scene, manifest, None)
    if not all(map(is_explained, answer.faults)):
        return None
    stored = Stored(answer.object, manifest.applied)
    if is_vm(scene) and not _has_unknown_hardware(scene, stored.object):
        if answer.faults:
            # It has a history that the model lacks, and got through its first update then.
            judge = scene.judge
            scene = scene._replace(judge=lambda *ask: [f for f in judge(*ask) if not f.history])
        stored, _ = _first_update(scene._replace(policies=None), stored)  # they may have come later
    status = scene.written.get("status")
    return stored._replace(status=status if isinstance(status, dict) else None)


def advice(scene: Scene, stored: Stored, old: Stored | None) -> list[Fault]:
    return _layer(scene, "advice", stored, old)


def _apply(scene: Scene, manifest: Prepared, old: Stored | None) -> Answer:
    answer = admit(scene, request_body(scene, manifest, old), old, user_of(scene))
    if answer.faults or (old and old.applied is manifest.applied):
        return answer
    return Answer(answer.object, keyless_items(scene, manifest))


def _layer(scene: Scene, layer: Layer, stored: Stored, old: Stored | None) -> list[Fault]:
    faults = scene.judge(layer, Request(scene, stored.object, old, user_of(scene)))
    return faults and as_written(scene, faults, stored.object)


def _at_stage(stage: Stage, faults: list[Fault]) -> list[Fault]:
    return [fault._replace(stage=stage) if fault.stage == "apply" else fault for fault in faults]


def _first_update(scene: Scene, stored: Stored) -> tuple[Stored, list[Fault]]:
    """The VM after the operator's patches, and the refusal of its upgrade, if any."""
    faults: list[Fault] = []
    if not upgrade.is_upgraded(scene, stored.object):
        stored, faults = _upgrade(scene, stored)
    registered = upgrade.register_disks(scene, stored.object)
    if registered is stored.object:
        return stored, faults
    # Only the checks of CD-ROMs are stricter on this patch than on the upgrade.
    if faults or "cdrom" in registered["spec"].get("hardware", ()):
        return _patch(scene, stored, registered)[0], faults
    return _patched(stored, registered, registered), faults


def _upgrade(scene: Scene, stored: Stored) -> tuple[Stored, list[Fault]]:
    # The second patch holds all that the first does, so the first matters only if it fails.
    stamped = upgrade.stamp_versions(scene, stored.object)
    between = _patched(stored, stamped, stamped)
    upgraded, faults = _patch(scene, between, upgrade.backfill(scene, stamped))
    if not faults:
        return upgraded, []
    after_first, first_faults = _patch(scene, stored, stamped)
    return after_first, followed_by(first_faults, faults)


def _patch(scene: Scene, stored: Stored, patched: Object) -> tuple[Stored, list[Fault]]:
    answer = admit(scene, Body(patched, stored.object), stored, "operator")
    if answer.faults:
        return stored, answer.faults
    return _patched(stored, patched, answer.object), []


def _patched(stored: Stored, sent: Object, result: Object) -> Stored:
    return Stored(result, stored.applied, (*stored.patches, (stored.object, sent)), stored.status)


def _has_unknown_hardware(scene: Scene, vm: Object) -> bool:
    """Whether a placeholder stands where placement needs a value."""
    if not scene.placeholders:
        return False
    if any(path[1:2] in ((), ("volumes",), ("hardware",)) for path in scene.blanks):
        return True
    parts = {name: vm["spec"].get(name) for name in ("volumes", "hardware")}
    return any(
        isinstance(value, str) and value in scene.placeholders and path[-1] not in _NAMES
        for path, value in leaves(parts)
    )
