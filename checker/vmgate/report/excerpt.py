"""Fits a line of a manifest to a terminal, and finds the cells under a span of it."""

from typing import NamedTuple
from unicodedata import category, east_asian_width

from vmgate.findings import Location
from vmgate.report.escaping import opens_command, visible_character

_WINDOW = 100  # code points of a long line that are shown
_LEAD = 40  # how many of those come before the span


class Excerpt(NamedTuple):
    text: str
    indent: int  # terminal cells before the span
    width: int  # terminal cells in the span


def fit(location: Location) -> Excerpt:
    line = location.excerpt.rstrip("\r\n")
    start = min(max(location.column - 1, 0), len(line))
    first = max(0, min(start - _LEAD, len(line) - _WINDOW))
    last = min(len(line), first + _WINDOW)
    end = min(start + location.width, last)
    before = "..." * (first > 0) + _shown(line, first, start)
    span = _shown(line, start, end)
    after = _shown(line, end, last) + "..." * (last < len(line))
    return Excerpt(before + span + after, _cells(before), max(_cells(span), 1))


def _shown(line: str, start: int, end: int) -> str:
    return "".join(_glyph(line, index) for index in range(start, end))


def _glyph(line: str, index: int) -> str:
    if line[index] == "\t":
        return "    "
    if opens_command(line, index):  # as `visible` does, wherever the span cuts it
        return "\\["
    return visible_character(line[index])


def _cells(text: str) -> int:
    return sum(
        2 if east_asian_width(character) in ("W", "F") else 1
        for character in text
        if category(character) not in ("Mn", "Me")
    )
