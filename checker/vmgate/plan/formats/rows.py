"""The plan's one table. Objects that change alike share a row, and the most harmful is first."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vmgate.plan.formats.lines import PlanLine, cited, lines_of
from vmgate.plan.formats.wording import namer, noun, some_of
from vmgate.plan.model import IMPACTS, OUTCOMES, Outcome, Plan, PlannedObject, merged
from vmgate.plan.vms.machine import CLAIM_FIELDS

DESTRUCTIVE: tuple[Outcome, ...] = ("delete", "replace", "orphan")

_MOST_NAMES = 6
_MOST_DESTROYED_NAMES = 12

_Lines = tuple[PlanLine, ...]


class PlanRow(NamedTuple):
    outcome: Outcome
    noun: str
    names: Sequence[str]
    lines: Sequence[PlanLine]

    @property
    def most_names(self) -> int:
        return _MOST_DESTROYED_NAMES if self.outcome in DESTRUCTIVE else _MOST_NAMES

    @property
    def counted(self) -> str:
        return f"{len(self.names):,} {_plural(self.noun)}"

    @property
    def objects(self) -> str:
        names = some_of(self.names, self.most_names)
        return f"{self.noun} {names}" if len(self.names) == 1 else f"{self.counted}: {names}"


def rows_of(plan: Plan) -> list[PlanRow]:
    name = namer(plan)
    alike: defaultdict[tuple[Outcome, str, _Lines], list[tuple[str, _Lines]]] = defaultdict(list)
    for each in (*merged(plan.machines), *_not_told_on_vms(plan)):
        lines = tuple(lines_of(each))
        # Each edit folds by itself, so that one VM's second edit does not split a row of thirty.
        for part in [(line,) for line in lines] if each.outcome == "change" else [lines]:
            general = tuple(line._replace(text=line.general) for line in part)
            alike[each.outcome, noun(each), general].append((name(each), part))
    rows: defaultdict[tuple[Outcome, str, tuple[str, ...]], list[PlanLine]] = defaultdict(list)
    for (outcome, kind, general), members in alike.items():
        names = tuple(sorted({name for name, _ in members}, key=_by_number))
        for at, line in enumerate(general):
            forms = list(dict.fromkeys(part[at] for _, part in members))
            rows[outcome, kind, names] += [line] if len(forms) > 1 and len(names) > 1 else forms
    ranked = sorted((PlanRow(*key, lines) for key, lines in rows.items()), key=_rank)
    return list(_without_repeated_notes(ranked))


def _without_repeated_notes(rows: Sequence[PlanRow]) -> Iterator[PlanRow]:
    """An owner that goes takes many kinds with it. Only VMs' rows repeat why."""
    told: set[str] = set()
    for row in rows:
        kept = [n for n in row.lines if not (n.is_note and row.noun != "VM" and n.text in told)]
        told.update(line.text.replace("the VM", "it") for line in row.lines if line.is_note)
        yield row._replace(lines=kept or [PlanLine("", "")])


def _not_told_on_vms(plan: Plan) -> Iterator[PlannedObject]:
    """Gives the other objects, without the edits of claims that their VMs' rows show."""
    told = {
        (machine.cluster, machine.namespace, change.via)
        for machine in plan.machines
        for change in machine.further_changes
    }
    for each in merged(plan.objects):
        is_told = (each.cluster, each.namespace, f"{noun(each)} {each.name}") in told
        shown = [change for change in each.changes if is_told and change.field in CLAIM_FIELDS]
        reasons = {change.reason for change in shown}
        changes = [change for change in each.changes if change not in shown]
        problems = [problem for problem in each.problems if cited(problem) not in reasons]
        if each.outcome != "change" or not shown:
            yield each
        elif changes or problems or each.further_changes:
            yield each._replace(changes=changes, problems=problems)


def _rank(row: PlanRow) -> tuple[int, ...]:
    impacts = [IMPACTS.index(line.impact) for line in row.lines if line.impact]
    harm, outcome = min(impacts, default=IMPACTS.index("hot")), OUTCOMES.index(row.outcome)
    if row.outcome in DESTRUCTIVE:
        return 0, row.outcome == "orphan", harm, row.noun != "VM", outcome
    return 1, row.outcome == "unchanged" and not impacts, harm, outcome, row.noun != "VM"


def _by_number(name: str) -> str:
    """Puts `web-2` before `web-10`."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), name)


def _plural(noun: str) -> str:
    if noun.endswith("s"):
        return f"{noun}es"
    return f"{noun[:-1]}ies" if noun.endswith(("cy", "ry")) else f"{noun}s"
