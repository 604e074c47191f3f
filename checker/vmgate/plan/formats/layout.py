"""Words the plan as sections, which the text and Markdown formats print."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from vmgate.findings import Stage
from vmgate.plan.differences import HIDDEN
from vmgate.plan.model import (
    Action,
    Change,
    Controller,
    Device,
    Drawing,
    Machine,
    MachineError,
    Placement,
    Plan,
    Section,
    Size,
    Table,
)
from vmgate.report import wording
from vmgate.report.escaping import shortened, visible
from vmgate.report.wording import compared_with
from vmgate.spelling import count, series

_LONGEST_VALUE = 60
_PLACEMENTS: dict[Placement, str] = {
    "pinned": "pinned",
    "assigned": "will be assigned",
    "kept": "kept from the live VM",
    "image": "from the image",
    "assumed": "assumed",
    "none": "",
}
_PROBLEMS: dict[Stage, str] = {
    "read": "REFUSED when read",
    "apply": "REFUSED at the apply",
    "first-update": "REFUSED at the operator's first update, so the VM never starts",
    "next-apply": "REFUSED at every later apply",
    "power-on": "REFUSED at power-on",
    "advice": "fails the check",
}
_EFFECTS = {"hot": "hot", "immutable": "immutable", "unknown": "not known"}


def summary(plan: Plan) -> str:
    actions: tuple[Action, ...] = ("create", "change", "delete")
    totals = [f"{plan.total(action):,} to {action}" for action in actions]
    if unchanged := plan.total("unchanged"):
        totals.append(f"{unchanged:,} unchanged")
    if troubled := sum(bool(machine.problems) for machine in plan.machines):
        totals.append(f"{troubled:,} with problems")
    return "; ".join([f"VMs: {', '.join(totals)}", *compared_with(plan.targets, plan.base)])


def closing_sections(plan: Plan) -> list[Section]:
    not_checked = [wording.unchecked(*entry) for entry in plan.not_checked]
    return (
        [*plan.sections, Section("Not checked", not_checked)]
        if not_checked
        else list(plan.sections)
    )


def machine_section(machine: Machine) -> Section:
    name = f"{machine.namespace}/{machine.name}" if machine.namespace else machine.name
    unit = f", unit {machine.unit}" if machine.unit else ""
    title = f"{machine.action} {name} ({machine.file}:{machine.line}{unit})"
    return Section(title, list(_parts(machine)))


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Printable lines, with the cells in columns."""
    cells = [[visible(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]


def inert(line: str) -> str:
    """A CI runner obeys a line that starts with `::`, however far it is indented."""
    return line.replace("::", "\\::", 1) if line.lstrip().startswith("::") else line


def _parts(machine: Machine) -> Iterator[str | Table | Drawing]:
    yield from map(_problem, machine.problems)
    yield from machine.notes
    if machine.size:
        yield f"size: {_size(machine.size)}"
    if policy := machine.policy:
        yield (
            f"policy: {policy.name} ({policy.detail})"
            if policy.name
            else f"policy: {policy.detail}"
        )
    if machine.changes:
        yield Table(("Field", "Was", "Becomes", "Effect"), list(map(_change, machine.changes)))
    if lines := _picture(machine.controllers, machine.devices):
        yield Drawing(lines)
    if machine.zones:
        rows = []
        for name, chosen, fits, reasons in machine.zones:
            first, *others = reasons or [""]
            rows.append((name + " (its label)" * chosen, "yes" if fits else "no", first))
            rows += [("", "", reason) for reason in others]
        yield Table(("Zone", "Fits", "Why not"), rows)


def _problem(problem: MachineError) -> str:
    guess = f" (assuming: {'; '.join(problem.assumes)})" if problem.assumes else ""
    opening = "may be " * bool(guess) + _PROBLEMS[problem.stage]
    return f"{opening}: {problem.message} [{problem.rule}]{guess}"


def _size(size: Size) -> str:
    if not size.sources:
        return (
            f'that of class "{size.vm_class}", which is not in the input'
            if size.vm_class
            else "not known"
        )
    cpus = "CPUs not known" if size.cpus is None else count(size.cpus, "CPU")
    memory = "memory not known" if size.memory is None else f"{size.memory} of memory"
    return f"{cpus}, {memory}, from {series(size.sources)}"


def _change(change: Change) -> tuple[str, ...]:
    effect = _EFFECTS.get(change.effect) or (
        "needs power-off: refused while on" if change.rules else "needs power-off to take effect"
    )
    rules = f" [{', '.join(change.rules)}]" if change.rules else ""
    return change.field, _value(change.before), _value(change.after), effect + rules


def _value(value: Any) -> str:
    return "(none)" if value is None else shortened(_flow(value), _LONGEST_VALUE)


def _flow(value: Any) -> str:
    """Formats a value like YAML in flow style, on one line."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_flow, value))}]"
    is_word = isinstance(value, str) and (value[:1].isalnum() or value == HIDDEN)
    return value if is_word else json.dumps(value, ensure_ascii=False)


def _picture(controllers: Sequence[Controller], devices: Sequence[Device]) -> list[str]:
    """A tree of controllers and their devices. An empty one shows only if the manifest names it."""
    branches: dict[str | None, list[str]] = {}
    for device, line in zip(devices, aligned(list(map(_device, devices))), strict=True):
        branches.setdefault(device.controller, []).append(line)
    headings: dict[str | None, str] = {
        each.name: _controller(each)
        for each in controllers
        if each.declared or each.name in branches
    }
    if None in branches:
        headings[None] = "no slot in the spec"
    lines = []
    for name, heading in headings.items():
        *others, last = branches.get(name, ["(empty)"])
        lines += [heading, *(f"├─ {line}" for line in others), f"└─ {last}"]
    return lines


def _controller(controller: Controller) -> str:
    sharing = controller.sharing not in (None, "None") and f"{controller.sharing} sharing"
    traits = [
        trait for trait in (controller.type, sharing, controller.declared and "declared") if trait
    ]
    return f"{controller.name} ({', '.join(traits)})" if traits else controller.name


def _device(device: Device) -> tuple[str, ...]:
    what = f"{device.kind} {device.name}" if device.name else device.kind
    source = f"{'image' if device.kind == 'CD-ROM' else 'claim'} {device.source}"
    return device.slot or "-", what, source if device.source else "", _PLACEMENTS[device.placement]
