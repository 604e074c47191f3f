"""Groups the differences of an upgrade by their cause."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import get_args

from vmgate.findings import Severity
from vmgate.readiness.model import Cause, Effect, ReleaseDifference, object_key
from vmgate.rules import Rule


def without_symptoms(differences: Iterable[ReleaseDifference]) -> list[ReleaseDifference]:
    """Puts them in order, and keeps the gravest of those that one mistake gives an object."""
    kept: dict[object, ReleaseDifference] = {}
    for number, each in enumerate(sorted(differences, key=_order)):
        key = each.effect == "admitted", object_key(each.finding), each.finding.cause
        kept.setdefault(key if each.finding.cause else number, each)
    return list(kept.values())


def _order(difference: ReleaseDifference) -> tuple[object, ...]:
    finding = difference.finding
    return (
        get_args(Severity).index(finding.severity),
        get_args(Effect).index(difference.effect),
        finding.rule,
        finding.location[:3],
        finding.subject,
    )


def causes_of(
    differences: Sequence[ReleaseDifference], rules: Mapping[str, Rule]
) -> tuple[Cause, ...]:
    groups = defaultdict(list)
    for effect, finding, _ in differences:
        groups[effect, finding.rule, finding.severity, finding.assumes].append(finding)
    causes = []
    for (effect, rule, severity, assumes), findings in groups.items():
        first, *others = dict.fromkeys(finding.message for finding in findings)
        message = rules[rule].note.summary if others else first
        causes.append(Cause(effect, rule, severity, message, assumes, tuple(findings)))
    return tuple(sorted(causes, key=lambda cause: get_args(Effect).index(cause.effect)))
