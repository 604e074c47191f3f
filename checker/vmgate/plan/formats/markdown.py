"""The plan for a pull request comment or a job summary."""

import re
from collections.abc import Iterable, Iterator, Sequence

from vmgate.plan.formats import details, overview
from vmgate.plan.formats.lines import PlanLine
from vmgate.plan.formats.rows import DESTRUCTIVE, PlanRow, rows_of
from vmgate.plan.formats.wording import inert
from vmgate.plan.model import Drawing, Plan, Section, Table
from vmgate.report.escaping import shortened, visible
from vmgate.report.formats.markdown import literal, prose
from vmgate.spelling import count

# In characters. GitHub refuses a comment of more than 65,536.
_BUDGET = 60_000
_TABLE_BUDGET = 40_000
_TOTALS_BUDGET = 4_000
_NOT_CHECKED_BUDGET = 4_000
_SECTION_BUDGET = 10_000
_LONGEST_LINE = 300
_MOST_LINES_OF_A_ROW = 15

_HEADING = "| Action | Object | Change | Effect |\n|---|---|---|---|"
_HARMFUL = ("data-loss", "refused", "downtime")


def render(plan: Plan, color: bool) -> str:
    rows = rows_of(plan)
    blocks = ["### vmgate plan", f"**{literal(overview.counts(plan))}.**"]
    if rows:
        table = _within(_TABLE_BUDGET, list(map(_row, rows)), "more row", separator="\n")
        blocks.append(f"{_HEADING}\n{table}")
    if totals := overview.totals_table(plan):
        lines = [line.replace(" → ", "&nbsp;→&nbsp;") for line in _table(totals)]
        blocks.append(_within(_TOTALS_BUDGET, lines, "more namespace", separator="\n"))
    unchecked = [f"- {prose(str(part))}" for s in overview.not_checked(plan) for part in s.parts]
    closing = [
        _collapsed(
            "Not checked", _within(_NOT_CHECKED_BUDGET, unchecked, "more line", separator="\n")
        ),
        f"<sub>{literal(overview.compared_with(plan))}</sub>",
    ]

    def fitted(sections: Iterable[Section]) -> str:
        left = _BUDGET - sum(map(len, (*blocks, *closing)))
        return _within(left, list(map(_section, sections)), "more section")

    blocks.append(fitted(plan.sections))
    blocks.append(
        _collapsed("Details", fitted((*details.full_names(rows), *details.descriptions(plan))))
    )
    return "\n\n".join(filter(None, (*blocks, *closing))) + "\n"


def _collapsed(title: str, body: str) -> str:
    return body and f"<details><summary>{title}</summary>\n\n{body}\n\n</details>"


def _row(row: PlanRow) -> str:
    action = f"**{row.outcome}**" if row.outcome in DESTRUCTIVE else row.outcome
    lines = [(literal(line.text), _effect(line)) for line in row.lines[:_MOST_LINES_OF_A_ROW]]
    if more := len(row.lines) - len(lines):
        lines.append((f"and {count(more, 'more line')}", ""))
    # Lines without an effect of their own go on in the cell above.
    cells = [lines[0]]
    for text, effect in lines[1:]:
        if effect:
            cells.append((text, effect))
        else:
            cells[-1] = f"{cells[-1][0]}<br>{text}", cells[-1][1]
    first, *others = cells
    opening = _cells((action, literal(row.objects), *first))
    return "\n".join([opening, *(_cells(("", "", *other)) for other in others)])


def _effect(line: PlanLine) -> str:
    effect = f"**{line.effect}**" if line.impact in _HARMFUL else line.effect
    return f"{effect}: {literal(line.reason)}" if line.reason else effect


def _within(budget: int, blocks: Sequence[str], noun: str, separator: str = "\n\n") -> str:
    """Joins as many blocks as fit, from the first on, and says how many are left out."""
    for kept, block in enumerate(blocks):
        budget -= len(block) + len(separator)
        if budget < 0:
            left_out = f"Not shown, for length: {count(len(blocks) - kept, noun)}."
            return f"{separator.join(blocks[:kept])}\n\n{left_out}".lstrip()
    return separator.join(blocks)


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
        lines = [inert(shortened(visible(line), _LONGEST_LINE)) for line in part.lines]
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", " ".join(lines)))])
        return f"\n{fence}text\n", lines, f"{fence}\n"
    return "", [f"- {prose(part)}"], ""


def _table(table: Table) -> Iterator[str]:
    yield f"{_cells(map(literal, table.columns))}\n|{'---|' * len(table.columns)}"
    yield from (_cells(map(literal, row)) for row in table.rows)


def _cells(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"
