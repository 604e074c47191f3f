"""The verdict on one manifest, over every world that the input leaves possible.

A fault that shows in all of them stands. One that shows in only some names what it assumes.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from vmgate.config.model import ApplyMode
from vmgate.errors import Unknown
from vmgate.findings import Fault, NotChecked
from vmgate.kinds import OPERATOR_GROUPS
from vmgate.supervisor import keys
from vmgate.supervisor.admission import followed_by
from vmgate.supervisor.applying import Prepared, is_placeholder, prepare
from vmgate.supervisor.operator.hardware import slot_name
from vmgate.supervisor.operator.machine import ASSUMED_BOOT_DISK, UNKNOWN_DISKS
from vmgate.supervisor.replay import Replay, advice, replay
from vmgate.supervisor.request import (
    DEFAULT_BUILD,
    PLACEHOLDERS,
    Assumptions,
    Request,
    Scene,
    Stored,
    is_vm,
    user_of,
)
from vmgate.supervisor.zones import policy
from vmgate.values import Object, dig

# Gives what the cluster holds, in a world, before a manifest is applied.
Past = Callable[[Assumptions, Prepared], Stored | None]

_SET_THE_MODE = " (to settle this, set `apply:` in .vmgate.yaml)"


class Verdict(NamedTuple):
    faults: list[Fault]
    outcome: Object  # `slots` or `sync`, as the JSON report has them
    replay: Replay | None = None  # in the first world
    old: Stored | None = None


def judge(scene: Scene, past: Past) -> Verdict:
    manifest = prepare(scene)
    if not manifest.is_decodable:
        return Verdict(manifest.faults, {})
    if manifest.blanks:
        scene = scene._replace(blanks=manifest.blanks)
    mode = scene.settings.apply or scene.unit.apply
    if mode == "client":
        scene = _client_side(scene)
    verdict = _judge_in_mode(scene, manifest, past)
    faults = verdict.faults
    if mode is None:
        otherwise = _judge_in_mode(_client_side(scene), manifest, past)
        faults = _across_modes({"server": verdict, "client": otherwise})
    assert verdict.replay
    written = Request(scene, manifest.defaulted | _written_only(scene), verdict.old, user_of(scene))
    hints = advice(scene, verdict.replay.stored, verdict.old) + scene.judge("manifest", written)
    if hints and (certain := [fault for fault in faults if not fault.assumes]):
        hints = followed_by(certain, hints)[len(certain) :]
    faults = faults + hints
    if scene.placeholders:
        scene.not_checked.add(PLACEHOLDERS)
        faults = [fault for fault in faults if not is_placeholder(scene, fault)]
    return Verdict(faults, _outcome(scene, manifest, verdict.replay), verdict.replay, verdict.old)


def _client_side(scene: Scene) -> Scene:
    return scene._replace(assumptions=scene.assumptions._replace(mode="client"))


def _written_only(scene: Scene) -> Object:
    """What the manifest says and the server ignores."""
    parts = {key: scene.written.get(key) for key in ("metadata", "status")}
    return {key: part for key, part in parts.items() if part and type(part) is dict}


def _judge_in_mode(scene: Scene, manifest: Prepared, past: Past) -> Verdict:
    old = past(scene.assumptions, manifest)
    result = replay(scene, manifest, old)
    faults = result.faults
    for assumptions, assumption in _other_assumptions(scene, old) if faults else ():
        elsewhere = replay(
            scene._replace(assumptions=assumptions), manifest, past(assumptions, manifest)
        ).faults
        certain = {(fault.rule, fault.path, fault.message) for fault in elsewhere}
        faults = [
            fault
            if (fault.rule, fault.path, fault.message) in certain
            else _guess(fault, assumption)
            for fault in faults
        ]
    return Verdict(faults, {}, result, old)


def _other_assumptions(scene: Scene, old: Stored | None) -> Iterator[tuple[Assumptions, str]]:
    if UNKNOWN_DISKS in scene.not_checked:
        yield (
            scene.assumptions._replace(boot_disk=False),
            f"the image has one disk, at {ASSUMED_BOOT_DISK}",
        )
    annotations = dig(scene.written, "metadata", "annotations")
    build = dig(annotations, keys.UPGRADED_BUILD) or dig(annotations, keys.CREATED_AT_BUILD)
    if old is None and type(build) is str and build not in ("", DEFAULT_BUILD):
        yield scene.assumptions._replace(build=build), f"the operator's build is not {build}"


def _across_modes(verdicts: dict[ApplyMode, Verdict]) -> list[Fault]:
    by_mode = {
        mode: {(fault.rule, fault.stage, fault.path): fault for fault in verdict.faults}
        for mode, verdict in verdicts.items()
    }
    shared = by_mode["server"].keys() & by_mode["client"].keys()
    return [
        fault if is_shared else _guess(fault, f"{mode}-side apply{_SET_THE_MODE}")
        for mode, verdict in verdicts.items()
        for fault in verdict.faults
        for is_shared in [(fault.rule, fault.stage, fault.path) in shared]
        if mode == "server" or not is_shared
    ]


def _guess(fault: Fault, assumption: str) -> Fault:
    if assumption in fault.assumes:
        return fault
    return fault._replace(assumes=(*fault.assumes, assumption))


def _outcome(scene: Scene, manifest: Prepared, result: Replay) -> Object:
    if not result.is_admitted:
        return {}
    if is_vm(scene):
        return {"slots": _slots(manifest.applied.get("spec") or {}, result.stored.object["spec"])}
    if scene.identity.kind == policy.KIND and scene.identity.group in OPERATOR_GROUPS:
        stored = result.stored.object
        try:
            ready, spec = policy.sync(scene.cluster, stored)
        except Unknown as unknown:
            scene.not_checked.add(NotChecked(unknown.what, unknown.why))
        else:
            spec = policy.as_patched(manifest.defaulted.get("spec"), stored["spec"], spec)
            return {"sync": {"ready": ready, "spec": spec}}
    return {}


def _slots(written: Object, stored: Object) -> Object:
    def of(named: list[Object], devices: list[Object]) -> dict[str, str | None]:
        by_name = {device["name"]: device for device in devices}
        names = [device.get("name", "") for device in named if device]
        return {name: slot_name(by_name[name]) for name in names if name in by_name}

    cdroms = written.get("cdrom") or dig(written, "hardware", "cdrom", default=[])
    return {
        "volumes": of(written.get("volumes") or [], stored.get("volumes", [])),
        "cdrom": of(cdroms, dig(stored, "hardware", "cdrom", default=[])) if cdroms else {},
    }
