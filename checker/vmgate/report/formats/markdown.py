"""Markdown for a pull request comment or a job summary."""

import re
from collections.abc import Iterator

from vmgate.findings import GATE_WEAKENED, Location, Report
from vmgate.report import Style, excerpt, rank, wording
from vmgate.report.escaping import shortened, visible
from vmgate.report.grouping import Group, grouped
from vmgate.report.paths import rooted
from vmgate.spelling import count

_BUDGET = 60_000  # characters; GitHub refuses a comment of more than 65,536
_NOT_CHECKED_BUDGET = 10_000
_LONGEST_TEXT = 1000
_MOST_REPEATS = 10

_MARKUP = re.compile(r"[\\`*_\[\]|~$#]")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
# Hosts turn these into links and notifications after parsing, so an escape does not stop them.
_LINKED = re.compile(r"@\w|://|www\.|[#!]\d", re.IGNORECASE)


def render(report: Report, style: Style) -> str:
    shown = [f for f in rooted(report.findings) if style.shows(f)]
    groups = grouped(sorted(shown, key=lambda f: (f.rule != GATE_WEAKENED, rank(f))))
    lines = wording.not_checked(report) if style.threshold.not_checked or not style.quiet else []
    if style.show_skipped:
        lines += [f"skipped: {line}" for line in wording.skipped(report, in_full=True)]
    entries = _within(_NOT_CHECKED_BUDGET, (f"- {prose(line)}" for line in lines))
    if len(entries) < len(lines):
        entries.append(f"- and {len(lines) - len(entries):,} more")
    not_checked = ["---", "\n".join(entries)] if entries else []
    blocks = _within(_BUDGET - _NOT_CHECKED_BUDGET, ("\n".join(_group(group)) for group in groups))
    if unlisted := sum(group.size for group in groups[len(blocks) :]):
        blocks.append(f"Not shown, for length: {count(unlisted, 'more finding')}.")
    title = f"### vmgate: {wording.verdict(report, groups)}"
    return (
        "\n\n".join([title, f"{literal(wording.coverage(report))}.", *blocks, *not_checked]) + "\n"
    )


def literal(text: str) -> str:
    """Markdown that shows `text` as it is, within a line or a table cell that it does not start."""
    return " ".join(map(_word, shortened(visible(text), _LONGEST_TEXT).split(" ")))


def prose(text: str) -> str:
    """Shows what stands between backticks as code, and all else as it is."""
    pieces = re.split(r"(?<!\S)`([^`]+)`(?=[,.;:]?(?:\s|$))", shortened(text, _LONGEST_TEXT))
    return "".join(code(piece) if at % 2 else literal(piece) for at, piece in enumerate(pieces))


def _word(word: str) -> str:
    if _LINKED.search(word):
        # A bar would end a table cell even inside a code span.
        return "\\|".join(piece and code(piece) for piece in word.split("|"))
    return _MARKUP.sub(r"\\\g<0>", word).translate(_ENTITIES)


def code(text: str) -> str:
    """A code span that nothing in `text` can end."""
    text = shortened(visible(text), _LONGEST_TEXT)
    fence = _fence(text, 1)
    padding = " " * (len(fence) > 1 or not text)
    return f"{fence}{padding}{text}{padding}{fence}"


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])


def _within(budget: int, blocks: Iterator[str]) -> list[str]:
    kept = []
    for block in blocks:
        budget -= len(block) + 2
        if budget < 0:
            break
        kept.append(block)
    return kept


def _place(location: Location) -> str:
    return code(wording.place(location))


def _group(group: Group) -> Iterator[str]:
    finding = group.first
    message = prose(finding.message)
    yield f"**{finding.severity}** {code(finding.rule)} at {_place(finding.location)}: {message}"
    if finding.location.excerpt:
        text, indent, width = excerpt.fit(finding.location)
        number, fence = str(finding.location.line), _fence(text, 3)
        caret = f"{' ' * len(number)} | {' ' * indent}{'^' * width}"
        yield from ("", fence, f"{number} | {text}", caret, fence)
    remarks = [prose(wording.consequence(finding))]
    remarks += [f"see {_place(location)}: {literal(label)}" for label, location in finding.related]
    remarks += [f"{label}: {prose(note)}" for label, note in wording.notes(finding, group.copies)]
    if group.symptoms:
        remarks.append(literal(wording.symptoms(group.symptoms)))
    others = list(map(prose, wording.variants(group)))
    for line in group.repeats:
        repeat = line[0]
        difference = "" if repeat.message == finding.message else f": {prose(repeat.message)}"
        units = "".join(f" ({label} {literal(names)})" for label, names in wording.units(line))
        others.append(f"also at {_place(repeat.location)}{units}{difference}")
    remarks += others[:_MOST_REPEATS]
    if len(others) > _MOST_REPEATS:
        remarks.append(f"and {len(others) - _MOST_REPEATS:,} more")
    yield ""
    yield from (f"- {remark}" for remark in remarks if remark)
