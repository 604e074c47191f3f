"""What several formats say in the same words. Everything returned is safe to print."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from vmgate.findings import (
    IMAGE_DISKS,
    IMAGES,
    NEEDS_SNAPSHOT,
    NEEDS_SNAPSHOT_OF_VMS,
    NEEDS_WIDER_SNAPSHOT,
    Finding,
    Location,
    NotChecked,
    Report,
    Stage,
    Subject,
    UsedBase,
    UsedTarget,
)
from vmgate.report.escaping import shortened, visible
from vmgate.report.grouping import Group
from vmgate.spelling import count

_MOST_NAMES = 3
_LONGEST_NAME = 80
_MOST_ALIKE = 15
_MOST_SKIPPED = 3
_MOST_OBJECTS = 10
_MOST_UNITS = 30

# No one sentence is true of all advice, or of all that cannot be read. There, a rule has its own.
_CONSEQUENCES: dict[Stage, str] = {
    "apply": "The apply is refused.",
    "first-update": (
        "The apply succeeds, then the operator's first update is refused"
        " and the VM never powers on."
    ),
    "next-apply": "This apply succeeds, then every later apply of the manifest is refused.",
    "power-on": "The apply succeeds, and the zone's policy is applied at power-on.",
}


def consequence(finding: Finding) -> str:
    """Returns an empty text where there is nothing to add to the message."""
    sentence = visible(finding.consequence) or _CONSEQUENCES.get(finding.stage, "")
    if sentence and finding.assumes and finding.stage != "advice":
        return f"If the assumption holds, {sentence[0].lower()}{sentence[1:]}"
    return sentence


def notes(finding: Finding, copies: Sequence[Finding] = ()) -> Iterator[tuple[str, str]]:
    """The labelled remarks that follow a message. `copies` are on its line, in other objects."""
    if finding.condition:
        name, reason = map(visible, finding.condition)
        yield "condition", f"{name} will be False, with the reason {reason}"
    for assumption in finding.assumes:
        yield "assumes", visible(assumption)
    if finding.help:
        yield "help", visible(finding.help.strip())
    if subjects := list(dict.fromkeys(f.subject for f in (finding, *copies) if f.subject)):
        kind = subjects[0].kind
        names = [named(s._replace(kind="") if s.kind == kind else s) for s in subjects[1:]]
        yield "objects" if names else "object", some([named(subjects[0]), *names], _MOST_OBJECTS)
    yield from units([finding, *copies])


def units(findings: Sequence[Finding]) -> Iterator[tuple[str, str]]:
    """The remark that names the overlays or applications, if there are any."""
    if names := list(dict.fromkeys(visible(f.unit) for f in findings if f.unit)):
        yield "units" if names[1:] else "unit", some(names, _MOST_UNITS)


def variants(group: Group) -> list[str]:
    """What the copies of a finding say otherwise than the finding itself."""
    first = group.first
    advised = first.help.strip().split("; ")
    holders: dict[str, list[str]] = {}
    for copy in group.copies:
        title = f"{copy.severity}[{copy.rule}]: " * (copy.rule != first.rule)
        own = [title + copy.message.strip()] * bool(title or copy.message != first.message)
        if advice := [part for part in copy.help.strip().split("; ") if part not in advised]:
            own.append(f"help: {'; '.join(advice)}")
        if own:
            holders.setdefault("; ".join(own), []).append(_holder(copy, first))
    return [
        visible(f"for {some(names, _MOST_NAMES)}: {text}" if all(names) else f"also: {text}")
        for text, names in holders.items()
    ]


def _holder(copy: Finding, first: Finding) -> str:
    """What tells the copy's object from that of the first finding, if anything does."""
    if copy.subject and copy.subject != first.subject:
        return copy.subject.qualified_name
    return copy.unit if copy.unit != first.unit else ""


def symptoms(findings: list[Finding]) -> str:
    """The other findings of a cause, by rule."""
    rules = ", ".join(dict.fromkeys(visible(finding.rule) for finding in findings))
    return f"the same cause gives {count(len(findings), 'more finding')}: {rules}"


def details(finding: Finding) -> list[str]:
    """Returns all but the message and its location as lines, for a format without excerpts."""
    return [
        *filter(None, [consequence(finding)]),
        *(f"see {place(other.location)}: {visible(other.label)}" for other in finding.related),
        *(f"{label}: {note}" for label, note in notes(finding)),
    ]


def place(location: Location) -> str:
    return f"{visible(location.file)}:{location.line}:{location.column}"


def named(subject: Subject) -> str:
    name = f"{subject.namespace}/{subject.name}" if subject.namespace else subject.name
    return visible(f"{subject.kind} {name}".strip())


def unchecked(unchecked: NotChecked, objects: int) -> str:
    extent = f" (for {count(objects, 'object')})" if objects and not unchecked.file else ""
    return f"{_sought(unchecked)}{extent}: {visible(unchecked.why)}"


def _sought(entry: NotChecked) -> str:
    """What was not checked, with the names that were looked for."""
    if not entry.names:
        return visible(entry.what)
    names = some(entry.names, _MOST_NAMES, lambda name: f'"{shortened(name, _LONGEST_NAME)}"')
    kind = entry.what.removesuffix(" objects")
    return visible(f"{kind} {names}" if kind != entry.what else f"{entry.what} in {names}")


def some(items: Sequence[str], most: int, spell: Callable[[str], str] = str) -> str:
    """Lists the first few, and counts the rest."""
    rest = f" and {len(items) - most:,} more" * (len(items) > most)
    return ", ".join(map(spell, items[:most])) + rest


def not_checked_lines(entries: Sequence[tuple[NotChecked, int]]) -> list[str]:
    """Returns a line for each thing that was not checked. One line has all that need a snapshot."""
    lines: list[str] = []
    folded: set[NotChecked] = set()
    for whys in ((NEEDS_SNAPSHOT_OF_VMS, NEEDS_SNAPSHOT), (NEEDS_WIDER_SNAPSHOT,)):
        needy = [entry for entry, _ in entries if entry.why in whys]
        if any(entry.what == IMAGES for entry in needy):
            needy += [
                entry for entry, _ in entries if entry.what == IMAGE_DISKS and entry not in folded
            ]
        if len(needy) > 1:
            folded.update(needy)
            why = next(why for why in whys if any(entry.why == why for entry in needy))
            lines.append(f"{'; '.join(map(_sought, needy))}: {why}")
    alike: dict[str, list[tuple[NotChecked, int]]] = {}
    for entry, objects in entries:
        if entry not in folded:
            alike.setdefault(entry.why, []).append((entry, objects))
    for why, group in alike.items():
        if len(group) <= _MOST_ALIKE:
            lines += [unchecked(*entry) for entry in group]
        else:
            most = _MOST_ALIKE if group[0][0].file else _MOST_NAMES  # a skipped file matters more
            whats = some([_sought(entry) for entry, _ in group], most)
            lines.append(f"{whats}: {visible(why)}")
    return lines


def not_checked(report: Report) -> list[str]:
    """Returns the same lines for a format that has no heading for them."""
    return [f"not checked: {line}" for line in not_checked_lines(report.not_checked)]


def skipped(report: Report, *, in_full: bool) -> list[str]:
    """Returns lines for what was skipped, apart from the files that count as not checked."""
    listed = {entry.file for entry, _ in report.not_checked}
    files_by_reason: dict[str, list[str]] = {}
    for file, why in report.skipped_files:
        if file not in listed:
            files_by_reason.setdefault(why, []).append(file)
    if not in_full:
        return [visible(f"{some(f, _MOST_SKIPPED)}: {why}") for why, f in files_by_reason.items()]
    return [
        *(visible(f"{file}: {why}") for why, files in files_by_reason.items() for file in files),
        *(f"{visible(o.file)}:{o.line}: {named(o.subject)}" for o in report.skipped),
    ]


def verdict(report: Report, groups: Sequence[Group] = ()) -> str:
    """Where the groups show several findings as one, it also says in how many places they are."""
    places: Counter[str] = Counter()
    shown: Counter[str] = Counter()
    for group in groups:
        places[group.first.severity] += 1 + len(group.repeats)
        shown[group.first.severity] += group.size
    totals = {severity: report.total(severity) for severity in ("error", "warning", "info")}
    found = [
        count(total, severity)
        + f" in {count(places[severity], 'place')}" * (places[severity] < shown[severity] == total)
        for severity, total in totals.items()
        if total
    ]
    if not (totals["error"] or totals["warning"]):
        found.insert(0, "no errors or warnings")
    return ", ".join(found)


def coverage(report: Report) -> str:
    unchecked = len(not_checked_lines(report.not_checked))
    left_out = (
        (report.skipped_objects, f"{count(report.skipped_objects, 'object')} skipped"),
        (len(report.skipped_files), f"{count(len(report.skipped_files), 'file')} skipped"),
        (unchecked, f"{count(unchecked, 'thing')} not checked"),
        (report.suppressed, f"{report.suppressed:,} suppressed"),
        (report.preexisting, f"{report.preexisting:,} pre-existing"),
        (report.left_alone, f"{count(report.left_alone, 'unaffected file')} left alone"),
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
