"""What follows the table for those who want more: all names, and VMs as they will be."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from vmgate.plan.formats.lines import size_in_words
from vmgate.plan.formats.rows import PlanRow
from vmgate.plan.formats.slots import slot_tree
from vmgate.plan.formats.wording import namer
from vmgate.plan.model import Drawing, Plan, PlannedObject, Section, Size, Table, merged
from vmgate.spelling import series

_Parts = tuple[str | Table | Drawing, ...]

_NAMES_IN_A_LINE = 12
# An edit of these may move a device, or change the zones that the VM fits.
_DEVICES = ("spec.volumes", "spec.hardware", "spec.cdrom")
_PLACEMENT = ("spec.class", "spec.resources", "metadata.labels[topology.")


def full_names(rows: Sequence[PlanRow]) -> Iterator[Section]:
    """Lists the objects of each row that has no room for all of them."""
    for row in rows:
        if len(row.names) > row.most_names:
            title, what = f"{row.outcome} {row.counted}", row.lines[0].text
            yield Section(f"{title} ({what})" if what else title, list(_by_namespace(row.names)))


def _by_namespace(names: Sequence[str]) -> Iterator[str]:
    groups = defaultdict(list)
    for name in names:
        namespace, _, own = name.partition("/") if "/" in name.split(" ")[0] else ("", "", name)
        groups[namespace].append(own)
    for namespace, members in groups.items():
        for start in range(0, len(members), _NAMES_IN_A_LINE):
            listed = ", ".join(members[start : start + _NAMES_IN_A_LINE])
            yield f"in {namespace}: {listed}" if namespace else listed


def descriptions(plan: Plan) -> Iterator[Section]:
    """VMs that differ only in the names of their claims share a section."""
    name = namer(plan)
    alike: defaultdict[_Parts, list[PlannedObject]] = defaultdict(list)
    for machine in merged(plan.machines):
        if parts := tuple(_parts(machine, plan.describes_all, with_sources=False)):
            alike[parts].append(machine)
    for parts, (first, *others) in alike.items():
        if others:
            yield Section(", ".join(map(name, (first, *others))), parts)
        else:
            unit = f", unit {first.unit}" if first.unit else ""
            title = f"{name(first)} ({first.file}:{first.line}{unit})"
            yield Section(title, list(_parts(first, plan.describes_all, with_sources=True)))


def _parts(
    machine: PlannedObject, is_wanted: bool, *, with_sources: bool
) -> Iterator[str | Table | Drawing]:
    is_new = machine.outcome in ("create", "replace")
    edited = [change.field for change in machine.changes]

    def shows(fields: tuple[str, ...]) -> bool:
        return is_wanted or is_new or any(field.startswith(fields) for field in edited)

    if is_wanted and machine.size and machine.outcome != "create":  # whose row has it
        yield f"size: {_size(machine.size)}"
    if (policy := machine.policy) and shows(_PLACEMENT):
        if policy.name:
            yield f"policy: {policy.name} ({policy.detail})"
        elif is_wanted and not policy.detail.startswith("none"):
            yield f"policy: {policy.detail}"
    if shows(_DEVICES) and (lines := slot_tree(machine, with_sources=with_sources)):
        yield Drawing(tuple(lines))
    if shows(_PLACEMENT) and machine.zones:
        yield from _zones(machine, is_wanted)


def _size(size: Size) -> str:
    if size.sources:
        return f"{size_in_words(size)}, from {series(size.sources)}"
    if size.vm_class:
        return f'that of class "{size.vm_class}", which is not in the input'
    return "not known"


def _zones(machine: PlannedObject, is_wanted: bool) -> Iterator[Table]:
    if is_wanted or not all(zone.fits for zone in machine.zones):
        rows = []
        for name, chosen, fits, reasons in machine.zones:
            first, *others = reasons or [""]
            rows.append((name + " (its label)" * chosen, "yes" if fits else "no", first))
            rows += [("", "", reason) for reason in others]
        yield Table(("Zone", "Fits", "Why not"), tuple(rows))
