"""The report for a terminal: each finding like a compiler's error, what was left out, a count."""

from collections.abc import Callable, Iterator

from vmgate.findings import Finding, Location, Report
from vmgate.report import Style, excerpt, wording
from vmgate.report.escaping import shortened, visible
from vmgate.report.grouping import Group, grouped

Paint = Callable[[str, str], str]

_SGR = {"error": "1;31", "warning": "1;33", "info": "1;36", "clean": "1;32"}
_SGR |= {"frame": "1;34", "strong": "1"}
_MOST_REPEATS = 10
_LONGEST_MESSAGE = 2000


def render(report: Report, style: Style) -> str:
    paint = painter(style.color)
    shown = [
        finding
        for finding in report.findings
        if style.shows(finding) or style.threshold.stops(finding)
    ]
    groups = grouped(shown)
    blocks = [list(_group(group, style, paint)) for group in groups]
    if report.not_checked and style.threshold.not_checked:
        heading = paint("error", "not checked, which fails this run:")
        blocks.append(_listed(heading, wording.not_checked_lines(report.not_checked)))
    elif report.not_checked and not style.quiet:
        blocks.append(
            _listed(paint("strong", "not checked:"), wording.not_checked_lines(report.not_checked))
        )
    skipped = wording.skipped(report, in_full=style.show_skipped)
    if skipped and (style.show_skipped or not style.quiet):
        blocks.append(_listed(paint("strong", "skipped:"), skipped))
    role = (
        "error"
        if style.threshold.fails(report)
        else "warning"
        if report.total("warning")
        else "clean"
    )
    blocks.append([f"{paint(role, wording.verdict(report, groups))}; {wording.coverage(report)}"])
    return "\n\n".join(map("\n".join, blocks)) + "\n"


def painter(color: bool) -> Paint:
    """Returns a function that colours a text by role: a severity, `clean`, `frame` or `strong`."""
    if color:
        return lambda role, text: f"\x1b[{_SGR[role]}m{text}\x1b[0m"
    return lambda role, text: text


def _group(group: Group, style: Style, paint: Paint) -> Iterator[str]:
    finding = group.first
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
    if consequence := wording.consequence(finding):
        yield f"{bullet} {consequence}"
    for label, note in wording.notes(finding, group.copies):
        yield f"{bullet} {paint('strong', label)}: {note}"
    if group.symptoms:
        yield f"{bullet} {wording.symptoms(group.symptoms)}"

    others = [shortened(variant, _LONGEST_MESSAGE) for variant in wording.variants(group)]
    for line in group.repeats:
        repeat = line[0]
        difference = "" if repeat.message == finding.message else f": {_message(repeat)}"
        units = "".join(f" ({label} {names})" for label, names in wording.units(line))
        others.append(f"also at {wording.place(repeat.location)}{units}{difference}")
    # Whatever fails the run is listed in full.
    listed = others if style.threshold.stops(finding) else others[:_MOST_REPEATS]
    yield from (f"{bullet} {other}" for other in listed)
    if len(others) > len(listed):
        yield f"{bullet} and {len(others) - len(listed):,} more; --format json lists them all"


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


def _listed(heading: str, lines: list[str]) -> list[str]:
    return [heading, *(f"  - {line}" for line in lines)]
