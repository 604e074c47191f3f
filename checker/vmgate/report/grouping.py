"""Groups the findings that share a cause, so that a report for people shows them once."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from vmgate.findings import Finding

_FEWEST_REPEATS = 2


class Group(NamedTuple):
    first: Finding
    symptoms: list[Finding]  # the object's other findings with the same cause
    repeats: list[Finding]  # the same advice or assumption elsewhere, without symptoms
    size: int  # how many findings it stands for


def grouped(findings: Iterable[Finding]) -> list[Group]:
    causes = _by_cause(findings)
    alike: dict[object, list[list[Finding]]] = {}
    for cause in causes:
        if key := _likeness(cause[0]):
            alike.setdefault(key, []).append(cause)

    def groups() -> Iterator[Group]:
        for cause in causes:
            first, *symptoms = cause
            recurring = alike.get(_likeness(first), [])
            if len(recurring) <= _FEWEST_REPEATS:
                yield Group(first, symptoms, [], len(cause))
            elif recurring[0] is cause:
                repeats = [other[0] for other in recurring[1:]]
                yield Group(first, symptoms, repeats, sum(map(len, recurring)))

    return list(groups())


def _by_cause(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Groups findings by cause and severity, so that a warning never hides an error."""
    causes: dict[object, list[Finding]] = {}
    for number, each in enumerate(findings):
        key = each.cause, each.subject, each.unit, each.location.file, each.severity, each.stage
        causes.setdefault(key if each.cause else number, []).append(each)
    return list(causes.values())


def _likeness(finding: Finding) -> object:
    """Returns the key that repeats share, or None for a certain refusal, which is shown in full."""
    if finding.stage == "advice":
        return finding.rule, finding.severity, finding.assumes
    if finding.assumes:
        return finding.rule, finding.severity, finding.assumes, finding.stage, finding.help
    return None
