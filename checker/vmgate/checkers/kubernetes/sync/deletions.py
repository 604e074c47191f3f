"""The syncs that delete an object which Git still has."""

from collections.abc import Iterator

from vmgate.checkers.kubernetes.sync.live_options import left_over, steps_to_remove
from vmgate.context import Context, Verdict
from vmgate.findings import Fault
from vmgate.kinds import CLAIM_KIND, MACHINE_KINDS
from vmgate.sources.deployers.options import (
    FORCE,
    REPLACE,
    SYNC_OPTIONS_FIELD,
    flux_says,
    own_sync_options,
)
from vmgate.supervisor.sync import drift
from vmgate.values import FieldPath, spell

_DEPLOYERS = {"argocd": "Argo CD", "flux": "Flux", "helm": "Helm"}
_HOLD_DATA = (*MACHINE_KINDS, CLAIM_KIND)
_LOSS = "DATA LOSS: the object is deleted, and a VM's boot disk or a claim's data with it."


def deletions(context: Context, verdict: Verdict) -> Iterator[Fault]:
    unit = context.unit
    if unit.hook:
        yield from _as_hook(context)
    if unit.recreates:
        if unit.force and unit.replace and context.identity.kind in _HOLD_DATA:
            yield _at_every_sync(context, verdict)
    elif (live := left_over(context, verdict)) and live.unit.recreates:
        if context.identity.kind in _HOLD_DATA:
            yield _once_more(context)
    elif unit.sync.uninstalls:
        yield from _by_uninstall(context, verdict)
    elif unit.force or (live and live.unit.force) or _was_forced_by_flux(context):
        yield from _by_force(context, verdict)


def _named(context: Context) -> str:
    return f'{context.identity.kind} "{context.identity.name}"'


def _refusals(context: Context, verdict: Verdict) -> list[Fault]:
    """Without force of its own, the object is not deleted by any apply after this one."""
    stages = ["apply"] if verdict.old else []
    if context.unit.force or context.unit.sync.uninstalls:
        stages.append("next-apply")
    return [fault for fault in verdict.faults if fault.stage in stages and fault.denial]


def _after_refusal(refusals: list[Fault], what: str, why: str) -> Fault:
    refusal = min(refusals, key=lambda fault: len(fault.assumes))
    which = "this update" if refusal.stage == "apply" else "the next apply"
    message = f"{what}: {which} is refused ({refusal.rule}) and {why}"
    return Fault(
        "force-deletes-object", refusal.path, message, stage="advice", assumes=refusal.assumes
    )


def _by_force(context: Context, verdict: Verdict) -> Iterator[Fault]:
    unit = context.unit
    refusals = [f for f in _refusals(context, verdict) if _is_called_invalid(f, context)]
    if not refusals:
        return
    why = "force is on" if unit.force else "the live object still has the mark for force"
    if context.identity.kind == CLAIM_KIND:
        why += ", so its disk is deleted"
    if unit.force:
        why += _loop(context, verdict, {fault.path for fault in refusals})
    what = f"{_DEPLOYERS[unit.deployer]} will DELETE {_named(context)}"
    fault = _after_refusal(refusals, what, why)
    if unit.deployer == "argocd":
        steps = steps_to_remove(context, FORCE)
        fault = fault._replace(help=f"mend the refusal before merging, or {steps}")
    elif not unit.force:
        fault = fault._replace(help="first merge a change that only takes the mark off")
    yield fault


def _by_uninstall(context: Context, verdict: Verdict) -> Iterator[Fault]:
    """Any refusal fails the upgrade, whatever the server's answer and whichever the object."""
    refusals = _refusals(context, verdict)
    if context.unit.apply == "client":
        refusals = [fault for fault in refusals if fault.rule != "unknown-field"]
    if not refusals:
        return
    manifests = context.source.load().manifests
    if any(each.value.get("kind") in _HOLD_DATA and each.unit.prunes for each in manifests):
        what = f"Helm will DELETE the release's VMs and claims because of {_named(context)}"
        fault = _after_refusal(refusals, what, "a failed upgrade uninstalls the release")
        advice = "mend the refusal before merging, and set upgrade.remediation.strategy to rollback"
        yield fault._replace(help=advice)


def _is_called_invalid(fault: Fault, context: Context) -> bool:
    """Only an answer of 422 makes a deployer delete. A mutating webhook refuses with 403."""
    if fault.denial is None or context.rules.layer_of(fault.rule) == "mutation":
        return False
    if context.facts is not None and not fault.denial.path:
        # A patch that does not decode gets 422. Expansion, quota and the CSI driver give 403.
        return fault.denial.type == "Invalid" and context.unit.apply == "client"
    if fault.rule in ("duplicate-entry", "list-key-missing"):
        return context.unit.apply == "client"  # server-side apply cannot merge, and says 500
    is_undecodable = fault.rule == "wrong-type" and fault.path[:1] == ("metadata",)
    return not is_undecodable and fault.denial.type != "Unknown"


def _was_forced_by_flux(context: Context) -> bool:
    """Flux also obeys the mark on the live object, which a refused update cannot take off."""
    if context.unit.deployer != "flux" or context.old is None:
        return False
    return flux_says(context.old.written, "force") == "enabled"


def _loop(context: Context, verdict: Verdict, among: set[FieldPath] | None = None) -> str:
    """Says if each new VM drifts at once, in a field that makes the next sync delete it."""
    if not (context.unit.sync.self_heals and verdict.replay):
        return ""
    for path, _ in drift.lasting(context, verdict.replay.stored.object):
        if among is None or path in among:
            return f"; selfHeal repeats that without end, as each new VM differs in {spell(path)}"
    return ""


def _at_every_sync(context: Context, verdict: Verdict) -> Fault:
    message = (
        f"Argo CD will DELETE {_named(context)} and create it anew whenever it is synced: "
        f"{FORCE} and {REPLACE} are both set{_loop(context, verdict)}"
    )
    is_live = context.revision.base is None or (
        context.old and FORCE in own_sync_options(context.old.written)
    )
    advice = steps_to_remove(context, "both") if is_live else "drop both before merging"
    return Fault("deleted-at-every-sync", SYNC_OPTIONS_FIELD, message, advice, stage="advice")


def _once_more(context: Context) -> Fault:
    message = (
        f"Argo CD will DELETE {_named(context)} and create it anew when it syncs this change: "
        f"it also reads the live object's sync options, so {FORCE} and {REPLACE} both still hold"
    )
    advice = steps_to_remove(context, "the options")
    return Fault("force-deletes-object", SYNC_OPTIONS_FIELD, message, advice, stage="advice")


def _as_hook(context: Context) -> Iterator[Fault]:
    unit, hook, old = context.unit, context.unit.hook, context.old
    assert hook
    path, deployer = ("metadata", "annotations", hook.annotation), _DEPLOYERS[unit.deployer]
    holds_data = context.identity.kind in _HOLD_DATA
    was_ordinary = holds_data and old is not None and old.unit.hook is None
    # As a hook it leaves Helm's release, or the objects that Argo CD compares, and so is pruned.
    is_removed = was_ordinary and bool(old and old.unit.prunes)
    if not hook.runs:
        message = f"{deployer} never applies {_named(context)}: it runs no hook of this type"
        fault = Fault("hook-never-applied", path, message, stage="advice")
        if is_removed:
            message += ", and it will DELETE the one that exists"
            fault = fault._replace(message=message, severity="error", consequence=_LOSS)
        yield fault
    elif is_removed or (holds_data and hook.deleted and not (unit.force and unit.replace)):
        action = "sync" if unit.deployer == "argocd" else "upgrade"
        if hook.deleted == "after":
            when = "each time that it has created it"
        else:
            when = f"and create it anew at every {action}" if hook.deleted else f"at this {action}"
        yield Fault(
            "deleted-at-every-sync",
            path,
            f"{deployer} will DELETE {_named(context)} {when}: it is a hook",
            stage="advice",
            severity=None if was_ordinary else "warning",  # a hook may well be a throwaway VM
        )
