"""Checks a manifest again on the other releases, when its own release is only an assumption."""

from collections.abc import Callable, Iterator

from vmgate.context import Context, Verdict
from vmgate.engine.contexts import context_at
from vmgate.engine.workspace import Workspace
from vmgate.findings import Fault
from vmgate.kinds import OPERATOR_GROUPS
from vmgate.releases import LATEST, TARGETS
from vmgate.supervisor.assumptions import guess
from vmgate.values import FieldPath

Check = Callable[[Context], Verdict | None]

_ASSUMPTION = "the Supervisor runs {} (to settle this, set `target:` in .vmgate.yaml)"
_UNKNOWN_FIELD = "unknown-field"


def across_releases(
    workspace: Workspace, context: Context, verdict: Verdict, check: Check
) -> Verdict:
    """A fault that another release would not have comes to name the release that it assumes."""
    grade = workspace.rulebook(context.settings.rules).grade

    def is_serious(fault: Fault) -> bool:
        # Other advice fails no run, and is too common to be worth five more replays.
        return fault.stage != "advice" or grade(fault) == "error"

    if context.manifest.pack != "kubernetes" or not any(map(is_serious, verdict.faults)):
        return verdict
    others = [
        list(filter(is_serious, faults))
        for faults in _elsewhere(workspace, context, verdict, check)
    ]
    assumption = _ASSUMPTION.format(context.target.name)
    faults = [
        (_certain(fault, others, verdict.faults) or guess(fault, assumption))
        if is_serious(fault)
        else fault
        for fault in verdict.faults
    ]
    if others and not context.is_known:
        # Only the other releases could look at its content.
        faults += [f for f in others[0] if all(_has(faults_there, f) for faults_there in others)]
    return verdict._replace(faults=faults)


def _certain(fault: Fault, others: list[list[Fault]], own: list[Fault]) -> Fault | None:
    """Returns the fault if every release has it.

    If they all refuse the field but by different rules, it returns the newest release's fault.
    """
    if all(_has(faults, fault) for faults in others):
        return fault
    refusals = [_refusal_at(fault.path, faults) for faults in ([fault], *others)]
    if (
        all(refusals)
        and (newest := refusals[1])
        and (_has([newest], fault) or not _has(own, newest))
    ):
        return newest
    return None


def _has(faults: list[Fault], fault: Fault) -> bool:
    """Says whether one of them is this fault, and is no less sure."""
    return any(
        (other.rule, other.path) == (fault.rule, fault.path)
        and (fault.assumes or not other.assumes)
        for other in faults
    )


def _refusal_at(path: FieldPath, faults: list[Fault]) -> Fault | None:
    return next((f for f in faults if f.path == path and f.denial and not f.assumes), None)


def _elsewhere(
    workspace: Workspace, context: Context, verdict: Verdict, check: Check
) -> Iterator[list[Fault]]:
    """Yields the faults on each other release that can serve the object, newest first."""
    unknown_fields = _unknown_fields(verdict.faults)
    for release in reversed(TARGETS):
        if release == context.target.name:
            continue
        revision = context.revision.on_release(release)
        other = context_at(workspace, context.source, context.position, revision)
        other = other._replace(manifest=context.manifest)  # an approval may have marked it
        if not _can_serve(other, context):
            continue
        faults = (check(other) or Verdict([])).faults
        context.inventory.lookups |= other.inventory.lookups
        context.files_read.update(other.files_read)
        # A release that lacks one of its fields cannot serve it either.
        if release == LATEST or not context.is_known or _unknown_fields(faults) <= unknown_fields:
            yield faults


def _can_serve(other: Context, own: Context) -> bool:
    """Says whether a release serves the object, its old form, and the kinds that it refers to."""
    if not other.is_known:
        return False
    if other.target.name == LATEST:
        return True
    if own.old and own.old.is_known and other.old and not other.old.is_known:
        return False
    return not any(
        key[0] in OPERATOR_GROUPS
        and own.catalog.kind(key[0], key[1])
        and not other.catalog.kind(key[0], key[1])
        and own.cluster.inventory.at(key)
        for key in own.inventory.lookups
        if key
    )


def _unknown_fields(faults: list[Fault]) -> set[FieldPath]:
    return {fault.path for fault in faults if fault.rule == _UNKNOWN_FIELD}
