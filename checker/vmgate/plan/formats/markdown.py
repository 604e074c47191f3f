"""The plan for a pull request comment or a job summary."""

import re
from collections.abc import Iterable, Iterator, Sequence

from vmgate.plan.formats import layout
from vmgate.plan.model import Drawing, Plan, Section, Table
from vmgate.report.escaping import shortened, visible
from vmgate.report.formats.markdown import literal
from vmgate.spelling import count

# In characters. GitHub refuses a comment of more than 65,536.
_BUDGET = 60_000
_CLOSING_BUDGET = 20_000
_SECTION_BUDGET = 10_000
_LONGEST_LINE = 300


def render(plan: Plan, color: bool) -> str:
    closing = _within(_CLOSING_BUDGET, layout.closing_sections(plan), "more section")
    sections = [layout.machine_section(machine) for machine in plan.machines]
    machines = _within(_BUDGET - sum(map(len, closing)), sections, "more VM")
    return (
        "\n\n".join(["### vmgate plan", f"{literal(layout.summary(plan))}.", *machines, *closing])
        + "\n"
    )


def _within(budget: int, sections: Sequence[Section], noun: str) -> list[str]:
    blocks: list[str] = []
    for section in sections:
        block = _section(section)
        budget -= len(block) + 2
        if budget < 0:
            return [*blocks, f"Not shown, for length: {count(len(sections) - len(blocks), noun)}."]
        blocks.append(block)
    return blocks


def _section(section: Section) -> str:
    text = f"#### {literal(section.title)}\n"
    for part in section.parts:
        opening, lines, ending = _part(part)
        if isinstance(part, str) and not text.rsplit("\n", 2)[-2].startswith("- "):
            opening = "\n"
        text += opening
        for line in lines:
            if len(text) + len(line) > _SECTION_BUDGET:
                return f"{text}{ending}\nThe rest is not shown, for length."
            text += f"{line}\n"
        text += ending
    return text.rstrip("\n")


def _part(part: str | Table | Drawing) -> tuple[str, Iterable[str], str]:
    """Returns the opening text, the lines, and the closing text, which may follow any line."""
    if isinstance(part, Table):
        return "\n", _table(part), ""
    if isinstance(part, Drawing):
        lines = [layout.inert(shortened(visible(line), _LONGEST_LINE)) for line in part.lines]
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", " ".join(lines)))])
        return f"\n{fence}text\n", lines, f"{fence}\n"
    return "", [f"- {literal(part)}"], ""


def _table(table: Table) -> Iterator[str]:
    def row(cells: Sequence[str]) -> str:
        return f"| {' | '.join(map(literal, cells))} |"

    yield f"{row(table.columns)}\n|{'---|' * len(table.columns)}"
    yield from map(row, table.rows)
