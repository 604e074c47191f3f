"""A rule, as its file states it. docs/writing-rules.md explains each key."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from vmgate.findings import History, RuleNote, Severity
from vmgate.releases import LATEST, OLDEST, RELEASES, Target, between
from vmgate.values import Object

# Gives the schema of each kind of a pack, by the pack's name.
PackSchemas = Callable[[str], Mapping[str, Object]]


_NOTHING: Mapping[str, Any] = MappingProxyType({})


class Rule(NamedTuple):
    id: str
    area: str
    file: str
    line: int
    summary: str
    reason: str
    remedy: str
    severity: Severity = "error"
    opt_in: bool = False
    once: bool | Literal["namespace"] = False
    raised_by: str = ""
    approvable: bool = False  # it reports a deletion or a re-creation

    # Which requests it sees.
    kinds: Sequence[str] = ()
    layer: str = "advice"
    operations: Sequence[str] = ("create", "update")
    exempt: str = ""
    features: Sequence[str] = ()
    behaviours: Sequence[str] = ()
    since: str = OLDEST
    until: str = LATEST
    changed: Sequence[str] = ()
    only: str = ""
    depends_on: Sequence[str] | None = None

    # What it looks for.
    at: Sequence[str] = ("",)
    each: Mapping[str, str] = _NOTHING
    let: Mapping[str, str] = _NOTHING
    when: str = "true"
    params: Mapping[str, Any] = _NOTHING

    # What it says.
    field: str = ""
    inside: str = ""
    on_key: bool = False
    message: str = ""
    help: str = ""
    consequence: str = ""
    denial: Object | None = None
    condition: Object | None = None
    related: Sequence[Object] = ()
    fix: Object | None = None
    warn_when: str = ""
    assumes: str = ""
    cause: str = ""
    explained_by_history: History | None = None

    # Not a key: the line, column and message of each name in a team's rule that vmgate lacks.
    unknown_names: Sequence[tuple[int, int, str]] = ()

    def runs_on(self, target: Target) -> bool:
        return self.is_for(target.name) and all(_holds(f, target.features) for f in self.features)

    def is_for(self, release: str) -> bool:
        """Says whether the release has this check, given the right features."""
        preset = RELEASES[release].preset
        is_within = preset.line in between(self.since, self.until)
        return is_within and all(_holds(wanted, preset.behaviours) for wanted in self.behaviours)

    @property
    def span(self) -> tuple[str, str]:
        """Gives the first and the last line in which a release has this check."""
        lines = [RELEASES[name].preset.line for name in self.releases]
        return (lines[0], lines[-1]) if lines else (self.since, self.until)

    @property
    def releases(self) -> list[str]:
        """Gives the releases that have this check, oldest first."""
        return list(filter(self.is_for, RELEASES))

    @property
    def note(self) -> RuleNote:
        return RuleNote(self.summary, self.reason, self.remedy, self.area)


def _holds(wanted: str, present: frozenset[str]) -> bool:
    """Says whether a condition holds, which is `Name`, `!Name` or `One|Other`."""
    if wanted.startswith("!"):
        return wanted[1:] not in present
    return not present.isdisjoint(wanted.split("|"))
