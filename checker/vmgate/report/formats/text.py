"""The report for a terminal: each finding like a compiler's error, what was left out, a count."""

from collections.abc import Callable, Iterator

from vmgate.findings import Finding, Location, Report, Skipped
from vmgate.report import Style, excerpt, wording
from vmgate.report.escaping import shortened, visible
from vmgate.report.grouping import Group, grouped

Paint = Callable[[str, str], str]

_SGR = {"error": "1;31", "warning": "1;33", "info": "1;36", "clean": "1;32"}
_SGR |= {"frame": "1;34", "strong": "1"}
_MOST_REPEATS = 10
_MOST_ALIKE = 15
_MOST_SKIPPED = 3
_LONGEST_MESSAGE = 2000


def render(report: Report, style: Style) -> str:
    paint = painter(style.color)
    shown = [
        finding for finding in report.findings if style.shows(finding) or style.gate.stops(finding)
    ]
    blocks = [_group(group, style, paint) for group in grouped(shown)]
    if report.not_checked and (style.gate.not_checked or not style.quiet):
        blocks.append(_not_checked(report, style, paint))
    listed = {gap.file for gap, _ in report.not_checked}
    skipped = [entry for entry in report.skipped_files if entry.file not in listed]
    if skipped and not style.quiet:
        blocks.append(_skipped(skipped, paint))
    blocks.append(_summary(report, style, paint))
    return "\n\n".join(map("\n".join, blocks)) + "\n"


def painter(color: bool) -> Paint:
    """Returns a function that colours a text by role: a severity, `clean`, `frame` or `strong`."""
    if color:
        return lambda role, text: f"\x1b[{_SGR[role]}m{text}\x1b[0m"
    return lambda role, text: text


def _group(group: Group, style: Style, paint: Paint) -> Iterator[str]:
    finding, symptoms, repeats, _ = group
    locations = [finding.location, *(other.location for other in finding.related)]
    margin = " " * max(len(str(location.line)) for location in locations)
    bullet = f"{margin} {paint('frame', '=')}"

    title = paint(finding.severity, f"{finding.severity}[{visible(finding.rule)}]")
    yield title + paint("strong", f": {_message(finding)}")
    yield f"{margin}{paint('frame', '-->')} {wording.place(finding.location)}"
    yield from _quote(finding.location, margin, paint, "^", finding.severity)
    for label, location in finding.related:
        heading = f"{margin}{paint('frame', '...')} {wording.place(location)}"
        yield heading if location.excerpt else f"{heading}: {visible(label)}"
        yield from _quote(location, margin, paint, "-", "frame", visible(label))
    yield f"{bullet} {wording.consequence(finding)}"
    for label, note in wording.notes(finding):
        yield f"{bullet} {paint('strong', label)}: {note}"
    if symptoms:
        yield f"{bullet} {wording.symptoms(symptoms)}"

    # Whatever fails the run is listed in full.
    listed = repeats if style.gate.stops(finding) else repeats[:_MOST_REPEATS]
    for repeat in listed:
        difference = "" if repeat.message == finding.message else f": {_message(repeat)}"
        unit = f" (unit {visible(repeat.unit)})" if repeat.unit else ""
        yield f"{bullet} also at {wording.place(repeat.location)}{unit}{difference}"
    if len(repeats) > len(listed):
        yield f"{bullet} and {len(repeats) - len(listed):,} more; --format json lists them all"


def _message(finding: Finding) -> str:
    return visible(shortened(finding.message.strip(), _LONGEST_MESSAGE))


def _quote(
    location: Location, margin: str, paint: Paint, mark: str, role: str, label: str = ""
) -> Iterator[str]:
    if not location.excerpt:
        return
    text, indent, width = excerpt.fit(location)
    bar = paint("frame", f"{margin} |")
    yield bar
    yield f"{paint('frame', f'{location.line:>{len(margin)}} |')} {text}"
    yield f"{bar} {' ' * indent}{paint(role, f'{mark * width} {label}'.rstrip())}"


def _not_checked(report: Report, style: Style, paint: Paint) -> Iterator[str]:
    if style.gate.not_checked:
        yield paint("error", "not checked, which fails this run:")
    else:
        yield paint("strong", "not checked:")
    alike: dict[str, list[str]] = {}
    for item, _ in report.not_checked:
        alike.setdefault(item.why, []).append(item.what)
    for item, objects in report.not_checked:
        whats = alike[item.why]
        if len(whats) <= _MOST_ALIKE:
            yield f"  - {wording.unchecked(item, objects)}"
        elif item.what == whats[0]:
            yield f"  - {visible(item.what)} and {len(whats) - 1:,} more: {visible(item.why)}"


def _skipped(skipped: list[Skipped], paint: Paint) -> Iterator[str]:
    files_by_reason: dict[str, list[str]] = {}
    for file, why in skipped:
        files_by_reason.setdefault(why, []).append(file)
    yield paint("strong", "skipped:")
    for why, files in files_by_reason.items():
        rest = f" and {len(files) - _MOST_SKIPPED:,} more" * (len(files) > _MOST_SKIPPED)
        yield f"  - {visible(', '.join(files[:_MOST_SKIPPED]))}{rest}: {visible(why)}"


def _summary(report: Report, style: Style, paint: Paint) -> Iterator[str]:
    role = (
        "error" if style.gate.fails(report) else "warning" if report.total("warning") else "clean"
    )
    yield f"{paint(role, wording.verdict(report))}; {wording.coverage(report)}"
