"""The plan for a terminal."""

from collections.abc import Iterator

from vmgate.plan.formats import layout
from vmgate.plan.model import Drawing, Plan, Section, Table
from vmgate.report.escaping import visible
from vmgate.report.formats.text import painter

_SIGNS = {"create": "+", "change": "~", "delete": "-", "unchanged": "="}
_ROLES = {"create": "clean", "change": "warning", "delete": "error", "unchanged": "strong"}


def render(plan: Plan, color: bool) -> str:
    paint = painter(color)
    blocks = []
    for machine in plan.machines:
        section = layout.machine_section(machine)
        title = paint(_ROLES[machine.action], f"{_SIGNS[machine.action]} {visible(section.title)}")
        blocks.append([title, *_body(section)])
    for section in layout.closing_sections(plan):
        blocks.append([paint("strong", layout.inert(visible(section.title))), *_body(section)])
    hint = "; --all shows the unchanged ones too" * bool(plan.unlisted)
    blocks.append([paint("strong", layout.summary(plan)) + hint])
    return "\n\n".join(map("\n".join, blocks)) + "\n"


def _body(section: Section) -> Iterator[str]:
    for part in section.parts:
        if isinstance(part, Table):
            lines = ["", *layout.aligned([[name.upper() for name in part.columns], *part.rows])]
        else:
            lines = ["", *part.lines] if isinstance(part, Drawing) else [part]
        yield from (line and layout.inert(f"    {visible(line)}") for line in lines)
