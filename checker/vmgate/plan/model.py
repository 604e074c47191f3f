"""What a plan says. The names of the fields are the keys of its JSON form."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, get_args

from vmgate.findings import NotChecked, Stage, UsedBase, UsedTarget

Action = Literal["delete", "change", "create", "unchanged"]
ACTIONS: tuple[Action, ...] = get_args(Action)
# An outcome is finer than an action. The most harmful comes first.
Outcome = Literal["delete", "replace", "orphan", "change", "create", "unchanged"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
Placement = Literal["pinned", "assigned", "kept", "image", "assumed", "none"]
Effect = Literal["hot", "power-off", "immutable", "unknown"]
# An effect is what a field's edit would do to a running VM. An impact is what this change does to
# this object, with its power state, its deployer and its other edits. The most harmful comes first.
Impact = Literal[
    "data-loss", "refused", "downtime", "restart", "unknown", "ignored", "while-off", "hot", "none"
]
IMPACTS: tuple[Impact, ...] = get_args(Impact)


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


class Drawing(NamedTuple):
    lines: Sequence[str]  # for a fixed-width font


class Section(NamedTuple):
    """What every format can show. A string is a note. All text is raw: the formats escape it."""

    title: str
    parts: Sequence[str | Table | Drawing]


class PlanProblem(NamedTuple):
    rule: str
    stage: Stage
    message: str
    assumes: Sequence[str] = ()


class Change(NamedTuple):
    field: str
    before: Any  # None if it is absent
    after: Any
    effect: Effect = "unknown"
    rules: Sequence[str] = ()  # those that refuse it: while the VM runs, or always
    impact: Impact | None = None  # None if vmgate has no model of the kind's controller
    reason: str = ""
    via: str | None = None  # the object that is edited, if it is another, such as "Secret db"


class Disk(NamedTuple):
    volume: str | None  # None for the boot disk
    claim: str | None = None
    size: str | None = None
    storage_class: str | None = None
    is_deleted: bool = False


class Drifted(NamedTuple):
    field: str
    git: Any  # None if it is absent
    live: Any
    impact: Impact | None = None  # of the next apply, if that undoes the drift
    reason: str = ""


class Controller(NamedTuple):
    name: str  # such as "SCSI 0"
    type: str | None
    sharing: str | None
    declared: bool


class Device(NamedTuple):
    kind: str
    name: str | None  # None if the operator makes one up
    source: str | None  # its claim, or a CD-ROM's image
    controller: str | None
    slot: str | None
    placement: Placement


class Size(NamedTuple):
    vm_class: str | None
    cpus: int | None
    memory: str | None
    sources: Sequence[str]


class Policy(NamedTuple):
    name: str | None  # None if no policy is known to govern the VM
    detail: str


class Zone(NamedTuple):
    name: str
    chosen: bool  # the VM's zone label names it
    fits: bool
    reasons: Sequence[str]


class PlannedObject(NamedTuple):
    """What the change does to one object. The fields from `live` on are for VMs."""

    action: Action
    outcome: Outcome
    kind: str
    cluster: str
    namespace: str
    name: str
    file: str
    line: int
    unit: str
    owner: str | None  # such as `the Application "db"`
    impact: Impact | None = None  # of a deletion or a replacement
    summary: str = ""  # what a created or removed object is, in a few words
    notes: Sequence[str] = ()
    problems: Sequence[PlanProblem] = ()
    changes: Sequence[Change] = ()  # of its manifest, if the action is "change"
    further_changes: Sequence[Change] = ()  # all others: of its owner, claims and user data

    live: bool = False  # the cluster's files have it
    drift: Sequence[Drifted] = ()
    disks: Sequence[Disk] = ()
    size: Size | None = None
    policy: Policy | None = None
    controllers: Sequence[Controller] = ()
    devices: Sequence[Device] = ()
    zones: Sequence[Zone] = ()

    @property
    def is_vm(self) -> bool:
        return self.kind == "VirtualMachine"


class QuotaUse(NamedTuple):
    quota: str
    classes: Sequence[str] | None  # None for all storage
    requested: int  # in bytes, as is the limit
    limit: int


class Resources(NamedTuple):
    vms: int
    unsized: int  # the VMs whose CPUs or memory are not known, and so are not counted
    cpus: int
    memory: int  # in bytes, as is the storage
    storage: int
    quotas: Sequence[QuotaUse]


class NamespaceTotals(NamedTuple):
    cluster: str
    namespace: str
    before: Resources | None  # None without a base
    after: Resources


class Plan(NamedTuple):
    machines: Sequence[PlannedObject]
    unlisted: int  # unchanged VMs about which there is nothing to say
    objects: Sequence[PlannedObject]  # of other kinds
    namespaces: Sequence[NamespaceTotals]
    sections: Sequence[Section]
    not_checked: Sequence[tuple[NotChecked, int]]
    targets: Sequence[UsedTarget]
    base: UsedBase
    describes_all: bool  # there is no base, or unchanged VMs were asked for
    files_left_alone: int  # by --changed. Their VMs are not counted
    is_complete: bool  # every source could be read

    def total(self, action: Action) -> int:
        listed = sum(machine.action == action for machine in self.machines)
        return listed + self.unlisted * (action == "unchanged")

    def vm_outcomes(self) -> dict[Outcome, int]:
        counts = outcome_counts(self.machines)
        return counts | {"unchanged": counts["unchanged"] + self.unlisted}


_OF_REMOVAL = ("owner", "impact", "summary", "notes", "disks")


def merged(objects: Sequence[PlannedObject]) -> list[PlannedObject]:
    """An object that one owner deletes and another creates has two entries. This makes them one."""

    def key(each: PlannedObject) -> tuple[str, ...]:
        return each.kind, each.cluster, each.namespace, each.name

    replaced = [each for each in objects if each.outcome == "replace"]
    removals = {key(each): each for each in replaced if each.action == "delete"}
    returning = {key(each) for each in replaced if each.action != "delete"}
    result = []
    for each in objects:
        removal = removals.get(key(each)) if each.outcome == "replace" else None
        if removal is None or key(each) not in returning:
            result.append(each)
        elif each.action != "delete":
            result.append(each._replace(**{name: getattr(removal, name) for name in _OF_REMOVAL}))
    return result


def outcome_counts(objects: Sequence[PlannedObject]) -> dict[Outcome, int]:
    counts = Counter(each.outcome for each in merged(objects))
    return {outcome: counts[outcome] for outcome in OUTCOMES}
