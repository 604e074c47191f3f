"""Faults, findings and the report. The engine gives a fault its location and its severity."""

import marshal
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, Protocol

from vmgate.values import FieldPath, Object, spell

Severity = Literal["error", "warning", "info"]
Stage = Literal["read", "apply", "first-update", "next-apply", "power-on", "advice"]
# When a fault in the base revision does not prove that the object was never created.
History = Literal["always", "unless-mended"]

BROKEN_RULE = "broken-rule"
GATE_WEAKENED = "gate-weakened"
INTERNAL_ERROR = "internal-error"
# The rules that find a field out of place. Its value may be a secret that slipped from its key.
MALFORMED = ("unknown-field", "wrong-type")
# A report for people puts what a snapshot would supply on one line.
NEEDS_SNAPSHOT = (
    "not in the checked files; run `vmgate snapshot` and list its file in cluster.files"
)
NEEDS_SNAPSHOT_OF_VMS = NEEDS_SNAPSHOT.replace("snapshot`", "snapshot --vms`")
NEEDS_WIDER_SNAPSHOT = (
    "the snapshot does not cover them; run `vmgate snapshot` again, with each --namespace"
    " and an account that may list them"
)
IMAGES = "VirtualMachineImage objects"
IMAGE_DISKS = "the disks of an image"

_MOST_NAMES = 100


class Identity(NamedTuple):
    """What makes two manifests the same object. `namespace` is empty if it has none."""

    group: str
    kind: str
    namespace: str
    name: str


class Denial(NamedTuple):
    """A fault as the server spells it in its answer."""

    path: str
    type: str
    text: str = ""


class Condition(NamedTuple):
    """The false condition that `kubectl describe` shows once the operator is stuck."""

    type: str
    reason: str


class Edit(NamedTuple):
    """One step of a fix: give the field a value, give its key a new name, or remove it."""

    action: Literal["set", "rename", "remove"]
    path: FieldPath
    value: Any = None


class Fix(NamedTuple):
    edits: tuple[Edit, ...]
    safe: bool  # False if it changes what gets deployed
    at_option: bool = False  # the paths are those of the document that has the sync option


class Pointer(NamedTuple):
    """The other field involved in a fault, in the same object unless `owner` names another."""

    label: str
    path: FieldPath
    owner: Identity | None = None


class Location(NamedTuple):
    file: str
    line: int = 1
    column: int = 1  # in code points, from 1
    width: int = 1
    excerpt: str = ""  # the line, with whatever may be secret masked


class Subject(NamedTuple):
    """The object that a finding is about, as its manifest names it."""

    api_version: str
    kind: str
    namespace: str
    name: str

    @property
    def qualified_name(self) -> str:
        return f"{self.namespace}/{self.name}" if self.namespace else self.name


class Origin(Protocol):
    """Finds the text that supplied a value. It is asked only when there is something to report."""

    def locate(self, path: FieldPath, *, on_key: bool = False) -> Location: ...

    def is_verbatim(self) -> bool:
        """Whether the manifest is one document of one file, as written, so that it can be fixed."""


class SyncOption(NamedTuple):
    """A deployer's option that causes a fault. The finding points there, not at the field."""

    origin: Origin
    path: FieldPath


class Fault(NamedTuple):
    """What a check found. It has no line, and a severity only if that differs from its rule's."""

    rule: str
    path: FieldPath
    message: str
    help: str = ""  # empty: the rule's remedy
    stage: Stage = "apply"
    denial: Denial | None = None
    severity: Severity | None = None
    on_key: bool = False  # the key is wrong, not its value
    assumes: tuple[str, ...] = ()
    pointers: tuple[Pointer, ...] = ()
    fix: Fix | None = None
    history: History | None = None
    cause: str = ""  # shared by the faults of an object that come from one mistake
    # These are set if the path leads into another document than the manifest of the context.
    origin: Origin | None = None
    subject: Subject | None = None
    unit: str | None = None  # that of the other document, if it is a manifest
    consequence: str = ""
    option: SyncOption | None = None
    condition: Condition | None = None
    is_evaluated: bool = False  # a rule's expression found it, and not Python


class Related(NamedTuple):
    label: str
    location: Location


class Finding(NamedTuple):
    rule: str
    severity: Severity
    stage: Stage
    message: str
    help: str
    location: Location
    path: FieldPath = ()
    subject: Subject | None = None
    denial: Denial | None = None
    assumes: tuple[str, ...] = ()
    related: tuple[Related, ...] = ()
    unit: str = ""  # the overlay or application that built the object
    fix: Fix | None = None  # at paths of the object; `vmgate fix` finds their text
    cause: str = ""
    consequence: str = ""  # what follows from it, if not what its stage means on a Supervisor
    field_location: Location | None = None  # of `path`, if `location` is an option or in a text
    condition: Condition | None = None
    revision: str = ""  # the tag, commit or branch that it is in, unless that is the checked tree

    @property
    def own_location(self) -> Location:
        """Where the object has the field, even if the line to change is another."""
        return self.field_location or self.location

    def at_most_a_warning(self) -> "Finding":
        return self._replace(severity="warning") if self.severity == "error" else self

    def to_dict(self) -> Object:
        entry: Object = {
            "rule": self.rule,
            "severity": self.severity,
            "stage": self.stage,
            "message": self.message,
            "help": self.help,
            **_position(self.location),
            "path": spell(self.path),
            "object": self.subject and _subject(self.subject),
        }
        if self.denial:
            entry["denial"] = {"path": self.denial.path, "type": self.denial.type}
            if self.denial.text:
                entry["denial"]["text"] = self.denial.text
        if self.condition:
            entry["condition"] = self.condition._asdict()
        if self.assumes:
            entry["assumes"] = "; ".join(self.assumes)
        if self.related:
            entry["related"] = [{"label": r.label, **_position(r.location)} for r in self.related]
        if self.unit:
            entry["unit"] = self.unit
        if self.revision:
            entry["revision"] = self.revision
        return entry


class NotChecked(NamedTuple):
    """Something that was not checked, and how to supply what is missing."""

    what: str
    why: str
    file: str = ""  # set if it is a whole file or a submodule
    names: tuple[str, ...] = ()  # of the objects that were looked for; only a report has them

    def to_dict(self, objects: int) -> Object:
        entry: Object = {"what": self.what, "why": self.why, "objects": objects}
        if self.file:
            entry["file"] = self.file
        if self.names:
            entry |= {"names": list(self.names[:_MOST_NAMES]), "name_count": len(self.names)}
        return entry


PLACEHOLDERS = NotChecked(
    "fields that hold a placeholder", "give its value under `variables` in the config"
)


class CheckedObject(NamedTuple):
    subject: Subject
    file: str
    line: int
    outcome: bytes = b""  # `slots` or `sync`. It stays packed, since only the JSON report opens it

    def to_dict(self) -> Object:
        outcome = marshal.loads(self.outcome) if self.outcome else {}
        return {**_subject(self.subject), "file": self.file, "line": self.line, **outcome}


def pack_outcome(outcome: Object) -> bytes:
    return marshal.dumps(outcome, 2)  # later formats can spell one value in several ways


class Skipped(NamedTuple):
    file: str
    why: str


class RuleNote(NamedTuple):
    """What a report may say about a rule, apart from any finding."""

    summary: str
    reason: str
    remedy: str
    area: str


class UsedTarget(NamedTuple):
    """A release that a run checked against."""

    name: str
    chosen_by: Literal["user", "snapshot", "assumption"]
    stands_in_for: str = ""  # the release that the user named, if vmgate lacks it

    def to_dict(self) -> Object:
        return {key: value for key, value in self._asdict().items() if value}


class UsedBase(NamedTuple):
    """What a run compared the change with."""

    name: str = ""  # a ref or a folder; empty if there was no base
    commit: str = ""
    lost: str = ""  # why the base that holds what is deployed was not found
    remedy: str = ""

    def to_dict(self) -> Object | None:
        return {"name": self.name, "commit": self.commit or None} if self.name else None


class Approval(NamedTuple):
    """An object whose deletion or re-creation would have been a finding."""

    subject: Subject
    by: str  # trailer, flag, disposable, acknowledged or comment

    def to_dict(self) -> Object:
        return {**_subject(self.subject), "by": self.by}


class Report(NamedTuple):
    findings: tuple[Finding, ...] = ()  # by file, line, column and rule
    not_checked: tuple[tuple[NotChecked, int], ...] = ()  # each with the number of objects
    objects: tuple[CheckedObject, ...] = ()
    files: int = 0
    skipped_objects: int = 0  # of kinds that vmgate has no schema for
    skipped_files: tuple[Skipped, ...] = ()
    suppressed: int = 0  # by a comment or the baseline
    preexisting: int = 0  # left out by --new-only
    rules: Mapping[str, RuleNote] = MappingProxyType({})  # by id, for the rules of `findings`
    targets: tuple[UsedTarget, ...] = ()  # the one that most sources have comes first
    approved: tuple[Approval, ...] = ()
    base: UsedBase | None = None
    skipped: tuple[CheckedObject, ...] = ()  # the objects that `skipped_objects` counts
    left_alone: int = 0  # the files that --changed did not have to check

    def total(self, severity: Severity) -> int:
        return sum(finding.severity == severity for finding in self.findings)

    def to_dict(self) -> Object:
        """The value that `--format json` prints."""
        return {
            "version": 1,
            "findings": [finding.to_dict() for finding in self.findings],
            "not_checked": [unchecked.to_dict(n) for unchecked, n in self.not_checked],
            "objects": [checked.to_dict() for checked in self.objects],
            "skipped_files": [skipped._asdict() for skipped in self.skipped_files],
            "skipped_objects": [skipped.to_dict() for skipped in self.skipped],
            "approved": [approval.to_dict() for approval in self.approved],
            "summary": {
                "files": self.files,
                "objects": len(self.objects),
                "skipped": self.skipped_objects + len(self.skipped_files),
                "errors": self.total("error"),
                "warnings": self.total("warning"),
                "infos": self.total("info"),
                "suppressed": self.suppressed,
                "preexisting": self.preexisting,
                "left_alone": self.left_alone,
                "approved": len(self.approved),
                "target": self.targets[0].name if self.targets else None,
                "targets": [target.to_dict() for target in self.targets],
                "base": self.base and self.base.to_dict(),
            },
        }


def _position(location: Location) -> Object:
    return {"file": location.file, "line": location.line, "column": location.column}


def _subject(subject: Subject) -> Object:
    return dict(zip(("apiVersion", "kind", "namespace", "name"), subject, strict=True))
