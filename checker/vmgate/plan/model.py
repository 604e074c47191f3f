"""What a plan says. The names of the fields are the keys of its JSON form."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from vmgate.findings import NotChecked, Stage, UsedBase, UsedTarget

Action = Literal["delete", "change", "create", "unchanged"]
ACTIONS: tuple[Action, ...] = ("delete", "change", "create", "unchanged")
Placement = Literal["pinned", "assigned", "kept", "image", "assumed", "none"]
Effect = Literal["hot", "power-off", "immutable", "unknown"]


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


class Drawing(NamedTuple):
    lines: Sequence[str]  # for a fixed-width font


class Section(NamedTuple):
    """What every format can show. A string is a note. All text is raw: the formats escape it."""

    title: str
    parts: Sequence[str | Table | Drawing]


class MachineError(NamedTuple):
    rule: str
    stage: Stage
    message: str
    assumes: Sequence[str] = ()


class Change(NamedTuple):
    field: str
    before: Any  # None if it is absent
    after: Any
    effect: Effect
    rules: Sequence[str] = ()  # those that refuse it: while the VM runs, or always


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


class Machine(NamedTuple):
    action: Action
    namespace: str
    name: str
    file: str
    line: int
    unit: str
    notes: Sequence[str] = ()
    problems: Sequence[MachineError] = ()
    changes: Sequence[Change] = ()
    size: Size | None = None
    policy: Policy | None = None
    controllers: Sequence[Controller] = ()
    devices: Sequence[Device] = ()
    zones: Sequence[Zone] = ()


class Plan(NamedTuple):
    machines: Sequence[Machine]
    unlisted: int  # unchanged VMs about which there is nothing to say
    sections: Sequence[Section]
    not_checked: Sequence[tuple[NotChecked, int]]
    targets: Sequence[UsedTarget] = ()
    base: UsedBase | None = None

    def total(self, action: Action) -> int:
        listed = sum(machine.action == action for machine in self.machines)
        return listed + self.unlisted * (action == "unchanged")
