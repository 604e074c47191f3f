"""Converts between offsets and lines, at a cost that does not grow with the text."""

import re
from bisect import bisect_left
from functools import lru_cache
from itertools import accumulate

_BLOCK = 4096


def split_lines(text: str) -> list[str]:
    """Keeps the line ends. Unlike `str.splitlines`, it ends a line only at a line feed."""
    return re.findall(r"[^\n]*\n|[^\n]+", text)


@lru_cache(maxsize=4)
def _breaks_before_each_block(text: str) -> list[int]:
    counts = (text.count("\n", start, start + _BLOCK) for start in range(0, len(text), _BLOCK))
    return list(accumulate(counts, initial=0))


def position(text: str, offset: int) -> tuple[int, int]:
    """The line and column of `offset`."""
    block = offset // _BLOCK
    breaks = _breaks_before_each_block(text)
    line = 1 + (breaks[block] if block else 0) + text.count("\n", block * _BLOCK, offset)
    return line, offset - line_start(text, line) + 1


def line_start(text: str, line: int) -> int:
    """The offset at which `line` starts; the end of the text if it has no such line."""
    breaks = _breaks_before_each_block(text)
    if line <= 1:
        return 0
    if line - 1 > breaks[-1]:
        return len(text)
    block = bisect_left(breaks, line - 1) - 1
    part = text[block * _BLOCK : (block + 1) * _BLOCK]
    return block * _BLOCK + len(part) - len(part.split("\n", line - 1 - breaks[block])[-1])


def line_end(text: str, start: int, limit: int) -> int:
    """Where the line ends that `start` is in, but not after `limit`."""
    end = text.find("\n", start, limit)
    return min(limit, len(text)) if end < 0 else end
