"""The words and spellings that the formats for people share."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from vmgate.plan.changes.differences import HIDDEN
from vmgate.plan.model import Plan, PlannedObject
from vmgate.report.escaping import shortened, visible
from vmgate.report.wording import some

Namer = Callable[[PlannedObject], str]

_LONGEST_VALUE = 60
_UNITS = ("B", "Ki", "Mi", "Gi", "Ti", "Pi")


def namer(plan: Plan) -> Namer:
    """Names objects as `namespace/name`, and adds where they are if that is not enough."""
    listed = (*plan.machines, *plan.objects)
    places = {(o.kind, o.namespace, o.name, _place(o)) for o in listed if o.action != "delete"}
    places |= {(o.kind, o.namespace, o.name, _place(o)) for o in listed if o.outcome != "replace"}
    namesakes = Counter(place[:3] for place in places)

    def name(each: PlannedObject) -> str:
        plain = f"{each.namespace}/{each.name}" if each.namespace else each.name
        is_shared = namesakes[each.kind, each.namespace, each.name] > 1
        return f"{plain} ({_place(each)})" if is_shared else plain

    return name


def _place(each: PlannedObject) -> str:
    return each.unit or each.file


def noun(each: PlannedObject) -> str:
    return {"VirtualMachine": "VM", "PersistentVolumeClaim": "claim"}.get(each.kind, each.kind)


def some_of(names: Sequence[str], most: int) -> str:
    return some(names, most if len(names) <= most else most // 2)


def value(shown: Any) -> str:
    return "(none)" if shown is None else shortened(_flow(shown), _LONGEST_VALUE)


def _flow(shown: Any) -> str:
    """Formats a value like YAML in flow style, on one line."""
    if isinstance(shown, dict):
        return "{" + ", ".join(f"{key}: {_flow(item)}" for key, item in shown.items()) + "}"
    if isinstance(shown, list):
        return f"[{', '.join(map(_flow, shown))}]"
    is_word = isinstance(shown, str) and (shown[:1].isalnum() or shown == HIDDEN)
    return shown if is_word else json.dumps(shown, ensure_ascii=False)


def in_units(size: int) -> str:
    """Keeps to a unit up to 9,999 of it, so that a small change of a large total still shows."""
    power = next((n for n in range(len(_UNITS)) if size < 10_000 * 1024**n), len(_UNITS) - 1)
    while size and power < len(_UNITS) - 1 and size % 1024 ** (power + 1) == 0:
        power += 1
    return f"{size / 1024**power:.2f}".rstrip("0").rstrip(".") + _UNITS[power] if size else "0"


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Printable lines, with the cells in columns. A column that is empty takes no room."""
    columns = [column for column in zip(*rows, strict=True) if any(column)]
    cells = [[visible(cell) for cell in column] for column in columns]
    widths = [max(map(len, column)) for column in cells]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in zip(*cells, strict=True)]


def inert(line: str) -> str:
    """A CI runner obeys a line that starts with `::`, however far it is indented."""
    return line.replace("::", "\\::", 1) if line.lstrip().startswith("::") else line
