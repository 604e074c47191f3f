"""What an upgrade changes for a repo, as all three formats tell it."""

from typing import Literal, NamedTuple

from vmgate.findings import Finding, Location, NotChecked, Severity

# In the order of the report.
Effect = Literal["refused", "stops", "refused-anew", "advice", "deprecated", "admitted"]
When = Literal["before", "after"]


class ReleaseDifference(NamedTuple):
    """A finding that only one of the two releases gives."""

    effect: Effect
    finding: Finding
    today: str  # the release of its object


class Cause(NamedTuple):
    """One reason for one effect, with a finding for each object that it affects."""

    effect: Effect
    rule: str
    severity: Severity
    message: str  # that of all its findings, or else the rule's summary
    assumes: tuple[str, ...]
    findings: tuple[Finding, ...]


class UpgradeStep(NamedTuple):
    """One change to make, at one or more lines."""

    when: When
    rule: str
    action: str
    places: tuple[tuple[Location, tuple[Finding, ...]], ...]  # each with what it mends


class Readiness(NamedTuple):
    release: str  # the one to upgrade to
    upgraded: dict[str, int]  # the number of objects, by today's release
    left_out: dict[str, int]  # the same, for the releases that are not older
    causes: tuple[Cause, ...] = ()
    steps: tuple[UpgradeStep, ...] = ()
    notes: tuple[str, ...] = ()  # what the whole report takes for granted or leaves out
    not_checked: tuple[tuple[NotChecked, int], ...] = ()
    suppressed: int = 0  # by a comment, among the findings after the upgrade

    def affected(self, severity: Severity) -> int:
        """Counts the objects to which the upgrade brings a finding of this severity."""
        found = (f for cause in self.causes if cause.severity == severity for f in cause.findings)
        return len(set(map(object_key, found)))


def object_key(finding: Finding) -> object:
    """Tells objects apart. Two loose files may define the same one as alternatives."""
    return finding.subject, finding.unit or finding.own_location.file
