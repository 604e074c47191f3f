"""Draws a VM's controllers and their devices as a tree."""

from vmgate.plan.formats.wording import aligned
from vmgate.plan.model import Controller, Device, Placement, PlannedObject

_PLACEMENTS: dict[Placement, str] = {
    "pinned": "pinned",
    "assigned": "will be assigned",
    "kept": "kept",
    "image": "from the image",
    "assumed": "assumed",
    "none": "",
}


def slot_tree(machine: PlannedObject, *, with_sources: bool) -> list[str]:
    """An empty controller shows only if the manifest names it. Without slots there is no tree."""
    devices = machine.devices
    if not any(device.slot for device in devices if device.name):
        return []
    cells = [_device(device, machine.live, with_sources) for device in devices]
    branches: dict[str | None, list[str]] = {}
    for device, line in zip(devices, aligned(cells), strict=True):
        branches.setdefault(device.controller, []).append(line)
    headings: dict[str | None, str] = {
        each.name: _controller(each)
        for each in machine.controllers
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


def _device(device: Device, is_live: bool, with_source: bool) -> tuple[str, ...]:
    what = f"{device.kind} {device.name}" if device.name else device.kind
    source = f"{'image' if device.kind == 'CD-ROM' else 'claim'} {device.source}"
    mark = _PLACEMENTS[device.placement]
    if is_live and device.placement == "kept":
        mark += " from the live VM"
    return device.slot or "-", what, source if device.source and with_source else "", mark
