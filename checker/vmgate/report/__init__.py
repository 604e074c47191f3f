"""Reports: one module a format, each with `render(report, style) -> str`."""

from importlib import import_module
from typing import NamedTuple

from vmgate.findings import GATE_WEAKENED, Finding, Report, Severity

FORMATS = ("text", "json", "sarif", "github", "gitlab", "junit", "markdown", "admission")
# Their consumers take each entry for a fault, so they have no place for what a run covered.
BARE_LISTS = ("gitlab", "admission")

_WORST_FIRST = ("error", "warning", "info")


class Threshold(NamedTuple):
    """What fails a run."""

    severity: Severity = "error"
    not_checked: bool = False

    def stops(self, finding: Finding) -> bool:
        return rank(finding) <= _WORST_FIRST.index(self.severity)

    def fails(self, report: Report) -> bool:
        return any(map(self.stops, report.findings)) or (
            self.not_checked and bool(report.not_checked)
        )


class Style(NamedTuple):
    """Options for rendering a report. Each format uses those that apply to it."""

    color: bool = False
    quiet: bool = False
    threshold: Threshold = Threshold()
    show_skipped: bool = False

    def shows(self, finding: Finding) -> bool:
        return not self.quiet or finding.severity != "info" or finding.rule == GATE_WEAKENED


def rank(finding: Finding) -> int:
    """A sort key that puts the worst first."""
    return _WORST_FIRST.index(finding.severity)


def render(name: str, report: Report, style: Style) -> str:
    """The report in one of FORMATS."""
    text: str = import_module(f"{__name__}.formats.{name}").render(report, style)
    return text
