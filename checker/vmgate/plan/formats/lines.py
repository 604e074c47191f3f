"""Words what the change does to one object, as lines of the table."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vmgate.findings import Stage
from vmgate.plan.changes.differences import HIDDEN, OTHER_LISTS, differences
from vmgate.plan.formats.wording import value
from vmgate.plan.model import Change, Disk, Drifted, Impact, PlannedObject, PlanProblem, Size
from vmgate.spelling import count

_EFFECTS: dict[Impact | None, str] = {
    "data-loss": "data loss",
    "refused": "refused",
    "downtime": "downtime",
    "restart": "needs a restart",
    "unknown": "not known",
    "ignored": "ignored",
    "while-off": "applied while off",
    "hot": "hot",
    "none": "none",
    None: "",
}
_STAGES: dict[Stage, str] = {
    "read": "when it is read: ",
    "apply": "",
    "first-update": "at the operator's first update, so the VM never starts: ",
    "next-apply": "at every later apply: ",
    "power-on": "at power-on: ",
    "advice": "",
}


class PlanLine(NamedTuple):
    text: str
    general: str  # without the names that differ between objects that change alike
    impact: Impact | None = None
    effect: str = ""  # the impact in words
    reason: str = ""
    is_note: bool = False


def _line(text: str, impact: Impact | None = None, reason: str = "", general: str = "") -> PlanLine:
    return PlanLine(text, general or text, impact, _EFFECTS[impact], reason)


def lines_of(each: PlannedObject) -> list[PlanLine]:
    changes = [*each.changes, *each.further_changes]
    told = {change.reason for change in changes}
    if each.outcome in ("delete", "replace"):  # what an update would meet is beside the point
        changes = [change._replace(impact=None, reason="") for change in changes]
    lines = [
        *_whole(each),
        *(_change(part) for change in changes for part in _item_by_item(change)),
        *(_problem(problem) for problem in each.problems if cited(problem) not in told),
        *(line for drifted in each.drift for line in _drift(drifted, changes)),
    ]
    return lines or [_line("")]


def cited(problem: PlanProblem) -> str:
    """This is also the reason of a change that the problem refuses."""
    return f"{problem.message} [{problem.rule}]"


def size_in_words(size: Size) -> str:
    cpus = "CPUs not known" if size.cpus is None else count(size.cpus, "CPU")
    return f"{cpus}, {'memory not known' if size.memory is None else size.memory}"


def _whole(each: PlannedObject) -> Iterator[PlanLine]:
    """What is said of the object, and not of one field."""
    if each.outcome in ("change", "unchanged"):
        return
    owner = each.owner or ""
    notes = [
        PlanLine(note, note.replace(owner, "its owner") if owner else note, is_note=True)
        for note in each.notes
    ]
    if each.outcome == "create":
        size = f"{size_in_words(each.size)}, " if each.size and each.size.sources else ""
        if size or each.summary:
            yield _line(size + each.summary)
        yield from _disks("disks", [disk for disk in each.disks if disk.volume is not None])
    elif each.is_vm:
        yield from _disks("disks that go", [d for d in each.disks if d.is_deleted], "data-loss")
        yield from _disks("disks that stay", [d for d in each.disks if not d.is_deleted])
    elif each.summary:
        yield _line(each.summary, each.impact)
    elif each.impact and each.notes:
        notes[0] = _line(notes[0].text, each.impact, general=notes[0].general)
    yield from notes


def _disks(label: str, disks: Sequence[Disk], impact: Impact | None = None) -> Iterator[PlanLine]:
    def word(disk: Disk, claim: str | None) -> str:
        if disk.volume is None:
            return "the boot disk"
        facts = ", ".join(filter(None, (claim, disk.size, disk.storage_class)))
        return f"{disk.volume} ({facts})" if facts else disk.volume

    if disks:
        exact = ", ".join(word(disk, f"claim {disk.claim}") for disk in disks)
        general = ", ".join(word(disk, None) for disk in disks)
        yield _line(f"{label}: {exact}", impact, general=f"{label}: {general}")


def _item_by_item(change: Change) -> list[Change]:
    """Two long lists look the same once they are cut short, so this gives what differs in them."""
    if not (isinstance(change.before, list) and isinstance(change.after, list)):
        return [change]
    found = differences({"list": change.before}, {"list": change.after}, OTHER_LISTS)
    return [
        change._replace(field=change.field + field.removeprefix("list"), before=before, after=after)
        for field, _, before, after, _ in found
    ] or [change]


def _change(change: Change) -> PlanLine:
    before, after = change.before, change.after
    if before == after:
        text = f"{change.field}: edited, and not shown"
    elif before is None and (after == HIDDEN or isinstance(after, dict)):
        text = f"{change.field}: added" + ("" if after == HIDDEN else f" as {value(after)}")
    elif after is None and (before == HIDDEN or isinstance(before, dict)):
        text = f"{change.field}: removed"
    else:
        text = f"{change.field}: {value(before)} → {value(after)}"
    is_of_claim = (change.via or "").startswith("claim ")  # each VM has its own
    exact = f"{text} ({change.via})" if change.via else text
    return _line(exact, change.impact, change.reason, text if is_of_claim else exact)


def _drift(drifted: Drifted, changes: Sequence[Change]) -> Iterator[PlanLine]:
    field, git, live, impact, reason = drifted
    if git == live:
        text = f"{field} differs between the live VM and Git, and is not shown"
    elif any((change.field, change.after) == (field, live) for change in changes):
        return  # the change brings Git up to date
    else:
        text = f"{field} is {value(live)} on the live VM, and {value(git)} in Git"
    yield _line(text)._replace(effect="drift")
    if impact and (reason or impact != "hot"):
        yield _line(f"the next apply undoes the drift of {field}", impact, reason)


def _problem(problem: PlanProblem) -> PlanLine:
    guess = f" (assuming: {'; '.join(problem.assumes)})" if problem.assumes else ""
    line = _line(f"{_STAGES[problem.stage]}{cited(problem)}{guess}", "refused")
    if problem.stage == "advice":
        return line._replace(effect="fails the check")
    return line._replace(effect="may be refused") if guess else line
