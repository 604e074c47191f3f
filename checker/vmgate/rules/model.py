"""A rule, as its file states it. docs/writing-rules.md explains each key."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from vmgate.findings import History, RuleNote, Severity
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
    once: bool = False
    raised_by: str = ""

    # Which requests it sees.
    kinds: Sequence[str] = ()
    layer: str = "advice"
    operations: Sequence[str] = ("create", "update")
    exempt: str = ""
    features: Sequence[str] = ()
    since: str = "8.0.3"
    until: str = "latest"
    changed: Sequence[str] = ()
    only: str = ""

    # What it looks for.
    at: Sequence[str] = ("",)
    each: Mapping[str, str] = _NOTHING
    let: Mapping[str, str] = _NOTHING
    when: str = "true"
    params: Mapping[str, Any] = _NOTHING

    # What it says.
    field: str = ""
    on_key: bool = False
    message: str = ""
    help: str = ""
    consequence: str = ""
    denial: Object | None = None
    related: Sequence[Object] = ()
    fix: Object | None = None
    warn_when: str = ""
    assumes: str = ""
    cause: str = ""
    explained_by_history: History | None = None

    @property
    def note(self) -> RuleNote:
        return RuleNote(self.summary, self.reason, self.remedy, self.area)
