"""The fields that a change edits in one object, each with its effect and its impact."""

from collections.abc import Iterator, Sequence

from vmgate.context import Context, Request, Stored, Verdict
from vmgate.conversion import from_hub, to_hub
from vmgate.findings import MALFORMED, Fault
from vmgate.kinds import OPERATOR_GROUPS, version_of
from vmgate.plan.changes import impacts
from vmgate.plan.changes.differences import OTHER_LISTS, VM_LISTS, Difference, differences
from vmgate.plan.changes.hiding import shown_change
from vmgate.plan.changes.impacts import Prediction
from vmgate.plan.changes.refusals import RefusingRules, refusing_rules
from vmgate.plan.faults import errors, message_of
from vmgate.plan.model import Change
from vmgate.rules.rulebook import Rulebook
from vmgate.supervisor.applying import prepare
from vmgate.values import Object, dig

_MOST_REPLAYS = 200
_WITH_THE_REST = "the manifest is refused as a whole"


def written_changes(context: Context, verdict: Verdict) -> list[Change]:
    """Compares the two manifests as they are written, and predicts no impact."""
    return [_shown(context, verdict, each, _change(each)) for each in _as_written(context)]


def changes_of(
    context: Context, rulebook: Rulebook, verdict: Verdict, lost_edits: Sequence[Fault]
) -> list[Change]:
    refusals = [
        fault
        for fault in errors(context, rulebook, verdict)
        if fault.stage in ("read", "apply") and not fault.assumes
    ]
    changes = []
    for difference, change, rules in _if_applied(context, rulebook, verdict):
        if lost := next((f for f in lost_edits if _overlap(f, difference)), None):
            change = change._replace(impact="ignored", reason=message_of(lost))
        elif refusals:
            own = (f for f in refusals if f.rule in rules or _overlap(f, difference))
            reason = next((f"{message_of(f)} [{f.rule}]" for f in own), _WITH_THE_REST)
            change = change._replace(impact="refused", reason=reason)
        changes.append(_shown(context, verdict, difference, change))
    return changes


def _shown(context: Context, verdict: Verdict, difference: Difference, change: Change) -> Change:
    is_malformed = any(fault.rule in MALFORMED for fault in verdict.faults)
    return shown_change(context.identity, difference.keys, change, is_malformed)


def _change(difference: Difference) -> Change:
    return Change(difference.field, difference.before, difference.after)


def _as_written(context: Context) -> Iterator[Difference]:
    assert context.old
    return _differences(context, context.old.written, context.written)


def _differences(context: Context, old: Object, new: Object) -> Iterator[Difference]:
    return differences(old, new, VM_LISTS if context.is_vm else OTHER_LISTS)


def _overlap(fault: Fault, difference: Difference) -> bool:
    """Says whether one's field is the other's, or within it. A list's items are not told apart."""
    keys = [step for step in fault.path if isinstance(step, str)]
    is_own = bool(keys) and fault.origin is None
    return is_own and all(a == b for a, b in zip(keys, difference.keys, strict=False))


def _if_applied(
    context: Context, rulebook: Rulebook, verdict: Verdict
) -> Iterator[tuple[Difference, Change, frozenset[str]]]:
    """Gives each edit as it turns out if all is admitted, and the rules that could refuse it."""
    if not (verdict.old and verdict.replay):
        for each in _as_written(context):
            yield (
                each,
                _change(each)._replace(impact="unknown" if context.is_vm else None),
                frozenset(),
            )
        return
    request = Request(context, verdict.replay.stored.object, verdict.old, context.user)
    is_converted = context.identity.group in OPERATOR_GROUPS
    found = _as_applied(context, verdict.old) if is_converted else _as_written(context)
    for number, each in enumerate(found):
        change, rules = _change(each), RefusingRules()
        if each.keys == ("apiVersion",):
            change = change._replace(effect="hot", impact="none")
        elif not context.is_vm:
            if prediction := impacts.of_other_field(request, each):
                change = _with_impact(change, prediction)
        elif number >= _MOST_REPLAYS or change.after in list(context.placeholders):
            change = change._replace(impact="unknown")
        else:
            if each.keys != ("spec", "powerState"):
                rules = refusing_rules(context, rulebook, verdict.old, each.edited)
            change = _of_vm(request, each, rules)
        yield each, change, frozenset().union(*rules)


def _as_applied(context: Context, old: Stored) -> Iterator[Difference]:
    """Compares in the manifest's own API version, so that a new version is one difference."""
    new, before = prepare(context).applied, old.applied or old.object
    if before["apiVersion"] != new["apiVersion"]:
        if old.applied:
            yield Difference(
                "apiVersion", ("apiVersion",), before["apiVersion"], new["apiVersion"], new
            )
        before = from_hub(to_hub(before, None, context.target), version_of(new), context.target)
    # An apply leaves alone what only the live VM has.
    found = _differences(context, before, new)
    yield from (each for each in found if old.applied or each.after is not None)


def _with_impact(change: Change, prediction: Prediction) -> Change:
    return change._replace(
        effect=impacts.effect_of(prediction), impact=prediction.impact, reason=prediction.reason
    )


def _of_vm(request: Request, difference: Difference, rules: RefusingRules) -> Change:
    prediction = impacts.of_vm_field(request, difference)
    change = _with_impact(_change(difference), prediction)
    if rules.immutable:
        change = change._replace(effect="immutable", rules=sorted(rules.immutable))
        prediction = Prediction(
            "unknown", "the field may be immutable"
        )  # unless the verdict refuses it
    elif rules.while_running:
        change = change._replace(effect="power-off", rules=sorted(rules.while_running))
        prediction = Prediction("restart")
    elif rules.while_off and change.effect == "hot":
        # An edit that is refused for some other reason must not look harmless.
        change = change._replace(effect="unknown")
    elif difference.keys == ("spec", "powerState"):
        change = change._replace(effect="hot")
    if _is_stored_already(request, difference):
        prediction = impacts.SAME
    impact, reason = impacts.with_power_state(request, prediction)
    return change._replace(impact=impact, reason=reason)


def _is_stored_already(request: Request, difference: Difference) -> bool:
    """The edit spells out a default, or follows what was done to the live VM."""
    assert request.old
    keys, old, new = difference.keys, request.old.object, request.object
    if keys == ("spec", "nextRestartTime") and difference.after is not None:
        return False
    # The keys cannot lead into a list, so there the whole list is compared.
    held = next(keys[:end] for end in range(len(keys), -1, -1) if dig(old, *keys[:end]) is not None)
    compared = held if isinstance(dig(old, *held), list) else keys
    return dig(old, *compared) is not None and dig(old, *compared) == dig(new, *compared)
