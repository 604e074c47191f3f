"""Workflow commands that annotate a pull request on GitHub."""

from vmgate.findings import Finding, Report
from vmgate.report import Style, rank, wording
from vmgate.report.escaping import shortened, visible
from vmgate.report.paths import rooted

_LEVELS = {"error": "error", "warning": "warning", "info": "notice"}
_LONGEST_MESSAGE = 3000  # the runner cuts at 4,096, and the help must survive


def render(report: Report, style: Style) -> str:
    # A step shows only its first few annotations.
    lines = [
        _annotation(finding)
        for finding in sorted(rooted(report.findings), key=rank)
        if style.shows(finding)
    ]
    if style.threshold.not_checked:
        unchecked = wording.not_checked_lines(report.not_checked)
        lines += [f"::error title=not checked::{_data(line)}" for line in unchecked]
    elif not style.quiet:
        lines += wording.not_checked(report)
    return "\n".join([*lines, wording.summary(report)]) + "\n"


def _annotation(finding: Finding) -> str:
    file, line, column, width, _ = finding.location
    properties = (
        f"file={_property(file)},line={line},endLine={line},"
        f"col={column},endColumn={column + max(width, 1) - 1},title={_property(finding.rule)}"
    )
    message = [shortened(visible(finding.message), _LONGEST_MESSAGE), *wording.details(finding)]
    return f"::{_LEVELS[finding.severity]} {properties}::{'%0A'.join(map(_data, message))}"


def _data(line: str) -> str:
    return line.replace("%", "%25")


def _property(text: str) -> str:
    return _data(visible(text)).replace(":", "%3A").replace(",", "%2C")
