"""What Argo CD's comparison with the live object means for the refusals in a verdict."""

from vmgate.checkers.kubernetes.sync.live_options import with_unit
from vmgate.context import Context, Verdict
from vmgate.findings import Fault, NotChecked
from vmgate.supervisor.assumptions import guess, verdict_on
from vmgate.supervisor.sync import drift, ignored

_APPLIES = ("apply", "next-apply")
_UNFOLLOWED = "vmgate follows only jsonPointers and jq expressions that are a plain path"
_NOT_IGNORED = "the jqPathExpressions or managedFieldsManagers of ignoreDifferences miss this field"
_EVERYTHING = (("spec",), ("data",), ("metadata", "labels"), ("metadata", "annotations"))


def with_unfollowed_rules(context: Context, verdict: Verdict) -> Verdict:
    """A refusal is a guess if it goes away once all that the rules may cover is ignored."""
    unit, rules = context.unit, ignored.rules_for(context)
    if not any(rule.unfollowed for rule in rules):
        return verdict
    what = f'some ignoreDifferences of the Application "{unit.name}"'
    context.not_checked.add(NotChecked(what, _UNFOLLOWED))
    if not (unit.sync.keeps_ignored and any(f.stage in _APPLIES for f in verdict.faults)):
        return verdict
    widest = tuple(
        rule._replace(
            paths=rule.paths + (_EVERYTHING if () in rule.unfollowed else rule.unfollowed)
        )
        for rule in rules
    )
    other = with_unit(context, unit._replace(sync=unit.sync._replace(ignores=widest)))
    certain = {(fault.rule, fault.path) for fault in verdict_on(other).faults}
    faults = [
        guess(f, _NOT_IGNORED) if f.stage in _APPLIES and (f.rule, f.path) not in certain else f
        for f in verdict.faults
    ]
    return verdict._replace(faults=faults)


def with_status(context: Context, verdict: Verdict) -> list[Fault]:
    """A refusal of the drifted field tells the status too, so that one cause is one finding."""
    refusals = [fault for fault in verdict.faults if fault.stage in _APPLIES]
    if not (refusals and verdict.replay):
        return verdict.faults
    drifted = {path for path, _ in drift.lasting(context, verdict.replay.stored.object)}
    consequence = (
        "This apply succeeds, then every later apply of the manifest is refused,"
        " and the Application stays OutOfSync."
    )
    return [
        fault._replace(consequence=consequence)
        if fault.stage == "next-apply" and fault.path in drifted and not fault.consequence
        else fault
        for fault in verdict.faults
        if fault.rule != "stays-out-of-sync"
    ]
