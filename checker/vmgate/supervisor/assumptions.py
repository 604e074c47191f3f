"""Reaches the verdict on one manifest, over all the assumptions that the input leaves open.

A fault that shows in all of them stands. One that shows in only some names what it assumes.
"""

from collections.abc import Iterator

from vmgate.config.model import ApplyMode
from vmgate.context import DEFAULT_BUILD, Assumptions, Context, Replay, Request, Stored, Verdict
from vmgate.errors import Unknown
from vmgate.findings import PLACEHOLDERS, Fault, NotChecked
from vmgate.kinds import OPERATOR_GROUPS
from vmgate.supervisor import keys
from vmgate.supervisor.admission import followed_by
from vmgate.supervisor.applying import Prepared, is_placeholder, prepare
from vmgate.supervisor.old_object import old_object
from vmgate.supervisor.operator.hardware import slot_name
from vmgate.supervisor.operator.machine import ASSUMED_BOOT_DISK, UNKNOWN_DISKS
from vmgate.supervisor.replay import advice, replay
from vmgate.supervisor.zones import policy
from vmgate.values import Object, dig

_SET_THE_MODE = " (to settle this, set `apply:` in .vmgate.yaml)"
_FEATURE_IS_OFF = "the feature {0} is off (to settle this, set `features.{0}` in .vmgate.yaml)"


def verdict_on(context: Context) -> Verdict:
    if context.facts is None:
        manifest = prepare(context)
    else:
        from vmgate.supervisor.core import decoding

        manifest = decoding.prepare(context)
    if not manifest.is_decodable:
        return Verdict(manifest.faults)
    if manifest.blanks:
        context = context._replace(blanks=manifest.blanks)
    mode = context.settings.apply or context.unit.apply
    if mode == "client":
        context = _client_side(context)
    verdict = _in_one_mode(context, manifest)
    faults = verdict.faults
    if mode is None:
        otherwise = _in_one_mode(_client_side(context), manifest)
        faults = _across_modes({"server": verdict, "client": otherwise})
    assert verdict.replay
    written = Request(
        context, manifest.defaulted | _written_only(context), verdict.old, context.user
    )
    hints = advice(context, verdict.replay.stored, verdict.old) + context.rules.check_request(
        "manifest", written
    )
    if hints and (certain := [fault for fault in faults if not fault.assumes]):
        hints = followed_by(certain, hints)[len(certain) :]
    faults = faults + hints
    if context.placeholders:
        context.not_checked.add(PLACEHOLDERS)
        faults = [fault for fault in faults if not is_placeholder(context, fault)]
    return Verdict(faults, _outcome(context, manifest, verdict.replay), verdict.replay, verdict.old)


def _client_side(context: Context) -> Context:
    return context._replace(assumptions=context.assumptions._replace(mode="client"))


def _written_only(context: Context) -> Object:
    """Returns what the manifest says and the server ignores."""
    parts = {key: context.written.get(key) for key in ("metadata", "status")}
    return {key: part for key, part in parts.items() if part and type(part) is dict}


def _in_one_mode(context: Context, manifest: Prepared) -> Verdict:
    if context.facts is not None:
        from vmgate.supervisor.core.replay import verdict_in_mode

        return verdict_in_mode(context, manifest)
    old = old_object(context, manifest)
    result = replay(context, manifest, old)
    faults = result.faults
    for assumptions, assumption in _other_assumptions(context, old) if faults else ():
        other = context._replace(assumptions=assumptions)
        elsewhere = replay(other, manifest, old_object(other, manifest)).faults
        certain = {(fault.rule, fault.path, fault.message) for fault in elsewhere}
        faults = [
            fault
            if (fault.rule, fault.path, fault.message) in certain
            else guess(fault, assumption)
            for fault in faults
        ]
    if context.target.doubtful and old and old.applied != manifest.applied:
        faults = faults + list(_without_doubtful_features(context, manifest, faults))
    return Verdict(faults, None, result, old)


def _without_doubtful_features(
    context: Context, manifest: Prepared, known: list[Fault]
) -> Iterator[Fault]:
    """Yields the refusals that an edit would meet if the preset were wrong about a feature."""
    seen = {(fault.rule, fault.path) for fault in known}
    for feature in sorted(context.target.doubtful):
        target = context.target._replace(features=context.target.features - {feature})
        other = context._replace(
            target=target, old=context.old and context.old._replace(target=target), policies=None
        )
        for fault in replay(other, manifest, old_object(other, manifest)).faults:
            if fault.stage == "apply" and (fault.rule, fault.path) not in seen:
                yield guess(fault._replace(denial=None), _FEATURE_IS_OFF.format(feature))


def _other_assumptions(context: Context, old: Stored | None) -> Iterator[tuple[Assumptions, str]]:
    if UNKNOWN_DISKS in context.not_checked:
        yield (
            context.assumptions._replace(boot_disk=False),
            f"the image has one disk, at {ASSUMED_BOOT_DISK}",
        )
    annotations = dig(context.written, "metadata", "annotations")
    build = dig(annotations, keys.UPGRADED_BUILD) or dig(annotations, keys.CREATED_AT_BUILD)
    if old is None and type(build) is str and build not in ("", DEFAULT_BUILD):
        yield context.assumptions._replace(build=build), f"the operator's build is not {build}"


def _across_modes(verdicts: dict[ApplyMode, Verdict]) -> list[Fault]:
    by_mode = {
        mode: {(fault.rule, fault.stage, fault.path): fault for fault in verdict.faults}
        for mode, verdict in verdicts.items()
    }
    shared = by_mode["server"].keys() & by_mode["client"].keys()
    return [
        fault if is_shared else guess(fault, f"{mode}-side apply{_SET_THE_MODE}")
        for mode, verdict in verdicts.items()
        for fault in verdict.faults
        for is_shared in [(fault.rule, fault.stage, fault.path) in shared]
        if mode == "server" or not is_shared
    ]


def guess(fault: Fault, assumption: str) -> Fault:
    """Returns the fault with one more assumption, which makes it a warning at most."""
    if assumption in fault.assumes:
        return fault
    return fault._replace(assumes=(*fault.assumes, assumption))


def _outcome(context: Context, manifest: Prepared, result: Replay) -> Object:
    if not result.is_admitted:
        return {}
    if context.is_vm:
        return {"slots": _slots(manifest.applied.get("spec") or {}, result.stored.object["spec"])}
    if context.identity.kind == policy.KIND and context.identity.group in OPERATOR_GROUPS:
        stored = result.stored.object
        try:
            ready, spec = policy.sync(context.inventory, stored)
        except Unknown as unknown:
            context.not_checked.add(NotChecked(unknown.what, unknown.why))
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
