"""The plan for a terminal."""

from collections.abc import Iterator, Sequence

from vmgate.plan.formats import details, overview
from vmgate.plan.formats.rows import PlanRow, rows_of
from vmgate.plan.formats.wording import aligned, inert
from vmgate.plan.model import Drawing, Impact, Outcome, Plan, Section, Table
from vmgate.report.escaping import visible
from vmgate.report.formats.text import Paint, painter

_SIGNS: dict[Outcome, tuple[str, str]] = {
    "delete": ("-", "error"),
    "replace": ("-/+", "error"),
    "orphan": ("!", "warning"),
    "change": ("~", "warning"),
    "create": ("+", "clean"),
    "unchanged": ("=", "strong"),
}
_ROLES: dict[Impact | None, str] = {
    **dict.fromkeys(("data-loss", "refused", "downtime"), "error"),
    **dict.fromkeys(("restart", "unknown", "ignored"), "warning"),
    **dict.fromkeys(("while-off", "hot", "none"), "clean"),
    None: "info",
}


def render(plan: Plan, color: bool) -> str:
    paint, rows = painter(color), rows_of(plan)
    width = max((len(line.effect) for row in rows for line in row.lines), default=0)
    blocks = [[line for row in rows for line in _row(row, width, paint)]] if rows else []
    if totals := overview.totals_table(plan):
        heading, *lines = _table(totals)
        blocks.append([paint("strong", heading), *map(inert, lines)])
    more = (*details.full_names(rows), *details.descriptions(plan))
    for section in (*more, *plan.sections, *overview.not_checked(plan)):
        blocks.append([paint("strong", inert(visible(section.title))), *_body(section)])
    closing = inert(visible(overview.compared_with(plan)))
    if plan.unlisted and not (rows or plan.files_left_alone):
        closing += "; --all shows the unchanged VMs too"
    blocks.append([paint("strong", overview.counts(plan)), closing])
    return "\n\n".join(map("\n".join, blocks)) + "\n"


def _row(row: PlanRow, width: int, paint: Paint) -> Iterator[str]:
    sign, role = _SIGNS[row.outcome]
    yield f"{paint(role, f'{sign} {row.outcome}')} {paint('strong', visible(row.objects))}"
    indent = " " * (width + 6 if width else 4)
    for text, _, impact, effect, reason, _ in row.lines:
        if effect:
            yield f"    {paint(_ROLES[impact], effect.ljust(width))}  {visible(text)}"
        elif text:
            yield inert(indent + visible(text))
        if reason:
            yield inert(f"{indent}  {visible(reason)}")


def _table(table: Table) -> list[str]:
    return aligned([[name.upper() for name in table.columns], *table.rows])


def _body(section: Section) -> Iterator[str]:
    for number, part in enumerate(section.parts):
        if isinstance(part, str):
            lines: Sequence[str] = [part]
        else:
            lines = part.lines if isinstance(part, Drawing) else _table(part)
            if number:
                yield ""
        yield from (line and inert(f"    {visible(line)}") for line in lines)
