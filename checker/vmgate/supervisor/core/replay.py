"""The requests for one claim, Secret or ConfigMap, in one apply mode."""

from typing import NamedTuple

from vmgate.apiserver import apply
from vmgate.apiserver.structural.metadata import validate_metadata
from vmgate.context import Context, Replay, Request, Stored, Verdict
from vmgate.findings import Fault
from vmgate.kinds import CLAIM_KIND
from vmgate.sources.deployers.hooks import leaves_nothing
from vmgate.supervisor.admission import followed_by
from vmgate.supervisor.applying import Prepared, is_placeholder
from vmgate.supervisor.core import claims, entries, quota
from vmgate.supervisor.core.decoding import (
    UNDECODABLE,
    annotation_bytes,
    faults_in,
    prepare,
    without_nulls,
)
from vmgate.supervisor.sync import ignored
from vmgate.values import Object, dig


class _Held(NamedTuple):
    """An object in the cluster."""

    real: Object  # as the server has it
    shown: Stored  # as rules see it: a Secret stays as it was written, so no value is converted


def verdict_in_mode(context: Context, manifest: Prepared) -> Verdict:
    old, faults = _old(context), faults_in(context, manifest)
    is_partial = bool(manifest.blanks) or any(fault.denial == UNDECODABLE for fault in faults)
    # What was left out of the manifest must not count as a change, or as a missing key.
    held, refusals = _apply(context, manifest, None if is_partial else old)
    is_claim = context.identity.kind == CLAIM_KIND
    if is_partial and not is_claim:
        refusals = [fault for fault in refusals if fault.path[:1] == ("metadata",)]
    elif refusals and old and context.unit.force and not is_claim:
        # This is what force is for: the deployer creates the object anew, and no data is lost.
        anew, on_create = _apply(context, manifest, None)
        if not on_create and any(fault.denial and fault.denial.path for fault in refusals):
            held, refusals, old = anew, [], None
    faults = followed_by(faults, refusals)
    unit = context.unit
    if is_claim and not (faults or is_partial or unit.create_only or unit.recreates):
        again = _apply(context, manifest, _bound(held), only_if_changed=True)[1]
        faults = [f._replace(stage="next-apply") for f in again if f.stage == "apply"]
    return Verdict(faults, None, Replay(faults, held.shown, not faults), old and old.shown)


def _old(context: Context) -> _Held | None:
    """Gives what the base left in the cluster, or None if the apply is a create."""
    unit, base = context.unit, context.old
    if base is None or context.manifest.recreate or unit.recreates or unit.create_only:
        return None
    if leaves_nothing(base.unit):
        return None
    base = base._replace(version=context.version, assumptions=context.assumptions, facts={})
    manifest = prepare(base)
    # Client-side apply can drop an unknown field with a mere warning.
    is_lenient = context.assumptions.mode == "client"
    if manifest.blanks or any(
        not (is_lenient and fault.rule == "unknown-field") for fault in faults_in(base, manifest)
    ):
        return None
    held, faults = _apply(base, manifest, None)
    if all(fault.history or fault.assumes or is_placeholder(base, fault) for fault in faults):
        return _bound(held) if context.identity.kind == CLAIM_KIND else held
    return None


def _bound(held: _Held) -> _Held:
    claim = claims.bound(held.real)
    return _Held(claim, held.shown._replace(object=claim))


def _apply(
    context: Context, manifest: Prepared, old: _Held | None, only_if_changed: bool = False
) -> tuple[_Held, list[Fault]]:
    is_claim, live = context.identity.kind == CLAIM_KIND, old.real if old else None
    model = claims if is_claim else entries
    real = model.stored(context, _body(context, manifest, old), live)
    if old and only_if_changed and real == live:
        return old, []
    facts = model.facts(context, real, live)
    facts["annotationBytes"] = annotation_bytes(context, manifest.applied)
    if is_claim:
        facts["overdrafts"] = list(quota.overdrafts(context, real, live, facts["storageClass"]))
    shown = Stored(real if is_claim else manifest.defaulted, manifest.applied)
    request = Request(context._replace(facts=facts), shown.object, old and old.shown, context.user)
    found = context.rules.check_request("validation", request)
    # The server validates the fields first. Admission comes later, and names no field.
    faults = validate_metadata(real, True) + [f for f in found if f.denial and f.denial.path]
    faults = followed_by(context.rules.check_request("mutation", request), faults)
    if context.policies:
        seen = Request(context, real, old and old.shown._replace(object=old.real), context.user)
        faults = followed_by(faults, context.policies.refusals(seen, real))
    later = [fault for fault in found if not (fault.denial and fault.denial.path)]
    return _Held(real, shown), followed_by(faults, later)


def _body(context: Context, manifest: Prepared, old: _Held | None) -> Object:
    """Gives the object that the request leads to, before defaults."""
    applied, is_server_side = manifest.applied, context.assumptions.mode == "server"
    if old:
        applied = ignored.as_sent(context, applied, old.real)
    if old and not context.unit.replace:
        previous = old.shown.applied
        if is_server_side:
            is_binders = not dig(previous, *claims.VOLUME_NAME)
            others = frozenset({("spec",), claims.VOLUME_NAME}) if is_binders else apply.NOTHING
            applied = apply.server_side(old.real, previous, applied, context.version, others)
        else:
            # Unlike a JSON merge patch, a strategic one sends a null every time.
            applied = apply.client_side(old.real, _nulls_as_text(previous), applied)
    return {"metadata": {}} | without_nulls(applied, keeps_keys=is_server_side)  # type: ignore[no-any-return]


def _nulls_as_text(obj: Object | None) -> Object:
    return {
        key: _nulls_as_text(value) if isinstance(value, dict) else "" if value is None else value
        for key, value in (obj or {}).items()
    }
