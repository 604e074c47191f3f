"""The counts of a plan: its summary, and the totals of each namespace."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from vmgate.plan.formats.wording import in_units
from vmgate.plan.model import (
    NamespaceTotals,
    Outcome,
    Plan,
    PlannedObject,
    QuotaUse,
    Resources,
    Section,
    Table,
    outcome_counts,
)
from vmgate.report import wording
from vmgate.spelling import count

_ORDER: tuple[Outcome, ...] = ("create", "change", "replace", "delete", "orphan")
_COLUMNS = ("Namespace", "VMs", "CPUs", "Memory", "Storage", "Storage quota")


def counts(plan: Plan) -> str:
    vms = plan.vm_outcomes()
    totals = _to_do(vms, always=("create", "change", "delete"))
    if vms["unchanged"] and not plan.files_left_alone:
        totals.append(f"{vms['unchanged']:,} unchanged")
    totals += _with_problems(plan.machines)
    others = _to_do(outcome_counts(plan.objects)) + _with_problems(plan.objects)
    parts = [f"VMs: {', '.join(totals)}"]
    if others:
        parts.append(f"other objects: {', '.join(others)}")
    if plan.files_left_alone:
        parts.append(f"{count(plan.files_left_alone, 'unaffected file')} left alone")
    if not plan.is_complete:
        parts.append("INCOMPLETE, since a source cannot be read")
    return "; ".join(parts)


def compared_with(plan: Plan) -> str:
    return "; ".join(wording.compared_with(plan.targets, plan.base))


def not_checked(plan: Plan) -> list[Section]:
    entries = wording.not_checked_lines(plan.not_checked)
    return [Section("Not checked", entries)] if entries else []


def totals_table(plan: Plan) -> Table | None:
    """Leaves out the namespaces whose totals stay the same, and columns that say nothing."""
    shown = [each for each in plan.namespaces if plan.describes_all or each.before != each.after]
    namesakes = Counter(each.namespace for each in shown)
    rows = [_row(each, namesakes[each.namespace] > 1) for each in shown]
    kept = [at for at in range(len(_COLUMNS)) if any(row[at] for row in rows)]
    if not rows:
        return None
    return Table([_COLUMNS[at] for at in kept], [[row[at] for at in kept] for row in rows])


def _to_do(outcomes: Mapping[Outcome, int], always: tuple[Outcome, ...] = ()) -> list[str]:
    return [f"{outcomes[each]:,} to {each}" for each in _ORDER if outcomes[each] or each in always]


def _with_problems(objects: Sequence[PlannedObject]) -> list[str]:
    number = sum(bool(each.problems) for each in objects)
    return [f"{number:,} with problems"] if number else []


def _row(totals: NamespaceTotals, with_cluster: bool) -> tuple[str, ...]:
    sides = [side for side in (totals.before, totals.after) if side]

    def cell(word: Callable[[Resources], str]) -> str:
        return " → ".join(dict.fromkeys(map(word, sides)))

    def at_least(side: Resources) -> str:
        return "at least " if side.unsized else ""

    is_sized = any(side.unsized < side.vms for side in sides)
    has_storage = any(side.storage for side in sides)
    cluster = f" on {totals.cluster}" if with_cluster and totals.cluster else ""
    return (
        (totals.namespace or "(none)") + cluster,
        cell(lambda side: f"{side.vms:,}"),
        cell(lambda side: f"{at_least(side)}{side.cpus:,}") if is_sized else "",
        cell(lambda side: at_least(side) + in_units(side.memory)) if is_sized else "",
        cell(lambda side: in_units(side.storage)) if has_storage else "",
        "; ".join(_quotas(totals)),
    )


def _quotas(totals: NamespaceTotals) -> Iterator[str]:
    earlier = totals.before.quotas if totals.before else ()
    for use in totals.after.quotas:
        had = next((e for e in earlier if (e.quota, e.classes) == (use.quota, use.classes)), use)
        if use.requested or had.requested:
            limits = [in_units(each.limit) for each in (had, use)]
            if had.limit == use.limit:
                text = f"{' → '.join(dict.fromkeys(map(_share, (had, use))))} of {limits[1]}"
            else:
                text = f"{_share(had)} of {limits[0]} → {_share(use)} of {limits[1]}"
            name = "all classes" if use.classes is None else ", ".join(use.classes)
            excess = use.requested - use.limit
            yield f"{name}: {text}" + (f", OVER by {in_units(excess)}" if excess > 0 else "")


def _share(use: QuotaUse) -> str:
    return f"{use.requested / use.limit:.0%}" if use.limit else in_units(use.requested)
