"""What several formats say in the same words. Everything returned is safe to print."""

from collections.abc import Iterator, Sequence

from vmgate.findings import (
    Finding,
    Location,
    NotChecked,
    Report,
    Stage,
    Subject,
    UsedBase,
    UsedTarget,
)
from vmgate.report.escaping import visible
from vmgate.spelling import count

_CONSEQUENCES: dict[Stage, str] = {
    "read": "This cannot be read as the cluster would read it.",
    "apply": "The apply is refused.",
    "first-update": (
        "The apply succeeds, then the operator's first update is refused"
        " and the VM never powers on."
    ),
    "next-apply": "This apply succeeds, then every later apply of the manifest is refused.",
    "power-on": "The apply succeeds, then the zone's policy keeps the VM from starting.",
    "advice": "The cluster does not refuse this, but it may not be what you want.",
}


def consequence(finding: Finding) -> str:
    sentence = finding.consequence or _CONSEQUENCES[finding.stage]
    if finding.assumes and finding.stage != "advice":
        return f"If the assumption holds, {sentence[0].lower()}{sentence[1:]}"
    return sentence


def notes(finding: Finding) -> Iterator[tuple[str, str]]:
    """The labelled remarks that follow a message."""
    if finding.condition:
        name, reason = map(visible, finding.condition)
        yield "condition", f"{name} will be False, with the reason {reason}"
    for assumption in finding.assumes:
        yield "assumes", visible(assumption)
    if finding.help:
        yield "help", visible(finding.help.strip())
    if finding.subject:
        yield "object", named(finding.subject)
    if finding.unit:
        yield "unit", visible(finding.unit)


def symptoms(findings: list[Finding]) -> str:
    """The other findings of a cause, by rule."""
    rules = ", ".join(dict.fromkeys(visible(finding.rule) for finding in findings))
    return f"the same cause gives {count(len(findings), 'more finding')}: {rules}"


def details(finding: Finding) -> list[str]:
    """Returns all but the message and its location as lines, for a format without excerpts."""
    return [
        consequence(finding),
        *(f"see {place(other.location)}: {visible(other.label)}" for other in finding.related),
        *(f"{label}: {note}" for label, note in notes(finding)),
    ]


def place(location: Location) -> str:
    return f"{visible(location.file)}:{location.line}:{location.column}"


def named(subject: Subject) -> str:
    name = f"{subject.namespace}/{subject.name}" if subject.namespace else subject.name
    return visible(f"{subject.kind} {name}".strip())


def unchecked(unchecked: NotChecked, objects: int) -> str:
    extent = f" ({count(objects, 'object')})" if objects else ""
    return f"{visible(unchecked.what)}{extent}: {visible(unchecked.why)}"


def not_checked(report: Report) -> list[str]:
    """Returns a line for each thing that was not checked."""
    return [f"not checked: {unchecked(*entry)}" for entry in report.not_checked]


def verdict(report: Report) -> str:
    totals = {severity: report.total(severity) for severity in ("error", "warning", "info")}
    found = [count(total, severity) for severity, total in totals.items() if total]
    if not (totals["error"] or totals["warning"]):
        found.insert(0, "no errors or warnings")
    return ", ".join(found)


def coverage(report: Report) -> str:
    left_out = (
        (report.skipped_objects, f"{count(report.skipped_objects, 'object')} skipped"),
        (len(report.skipped_files), f"{count(len(report.skipped_files), 'file')} skipped"),
        (len(report.not_checked), f"{count(len(report.not_checked), 'thing')} not checked"),
        (report.suppressed, f"{report.suppressed:,} suppressed"),
        (report.preexisting, f"{report.preexisting:,} pre-existing"),
        (len(report.approved), f"{len(report.approved):,} approved"),
    )
    checked = f"{count(len(report.objects), 'object')} checked in {count(report.files, 'file')}"
    counts = ", ".join([checked, *(words for number, words in left_out if number)])
    return "; ".join([counts, *compared_with(report.targets, report.base)])


def compared_with(targets: Sequence[UsedTarget], base: UsedBase | None) -> list[str]:
    """Names the targets and the base."""
    noun = "target" if len(targets) == 1 else "targets"
    parts = [f"{noun} {', '.join(map(_target, targets))}"] if targets else []
    return [*parts, _base(base)] if base else parts


def _base(base: UsedBase) -> str:
    if not base.name:
        return "no base"
    commit = base.commit[:7]
    if base.name == base.commit:
        return f"base {commit}"
    return f"base {visible(base.name)}" + f" ({commit})" * bool(commit)


def _target(target: UsedTarget) -> str:
    if target.stands_in_for:
        return f"{target.name} (stands in for {target.stands_in_for})"
    notes = {"user": "", "snapshot": " (from the snapshot)", "assumption": " (assumed)"}
    return target.name + notes[target.chosen_by]


def summary(report: Report) -> str:
    return f"{verdict(report)}; {coverage(report)}"
