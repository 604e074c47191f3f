"""Groups the findings that share a cause, so that a report for people shows them once."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from vmgate.findings import Finding

_FEWEST_REPEATS = 2


class Group(NamedTuple):
    first: Finding
    symptoms: list[Finding]  # the objects' other findings with the same cause
    copies: list[Finding]  # at the same place, in other overlays or objects or by other rules
    repeats: list[list[Finding]]  # the same advice or assumption on other lines, each with copies
    size: int  # how many findings it stands for


def grouped(findings: Iterable[Finding]) -> list[Group]:
    lines = _by_line(_by_cause(findings))
    alike: dict[object, list[Group]] = {}
    for line in lines:
        if key := _likeness(line.first):
            alike.setdefault(key, []).append(line)

    def groups() -> Iterator[Group]:
        for line in lines:
            recurring = alike.get(_likeness(line.first), [])
            if len(recurring) <= _FEWEST_REPEATS:
                yield line
            elif recurring[0] is line:
                repeats = [[other.first, *other.copies] for other in recurring[1:]]
                yield line._replace(repeats=repeats, size=sum(each.size for each in recurring))

    return list(groups())


def _by_line(causes: list[list[Finding]]) -> list[Group]:
    """Joins the faults at one place, unless one rule finds several of them in one object."""
    seen: Counter[object] = Counter()
    lines: dict[object, list[list[Finding]]] = {}
    for cause in causes:
        first = cause[0]
        # Advice is grouped by rule further on, and only the first finding's excerpts are shown.
        rule = first.rule if _likeness(first) or first.related else ""
        effect = first.severity, first.stage, first.assumes, first.consequence, first.condition
        fault = first.location[:3], first.revision, rule, effect
        own = fault, first.rule, first.subject or first.message, first.unit
        seen[own] += 1
        lines.setdefault((fault, seen[own]), []).append(cause)
    return [
        Group(
            first=same[0][0],
            symptoms=[symptom for cause in same for symptom in cause[1:]],
            copies=[cause[0] for cause in same[1:]],
            repeats=[],
            size=sum(map(len, same)),
        )
        for same in lines.values()
    ]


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
