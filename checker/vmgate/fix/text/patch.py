"""A draft as a patch for `git apply` that shows no secret and cannot act on a terminal."""

import os
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from vmgate import documents
from vmgate.documents import Stream
from vmgate.documents.excerpts import excerpt
from vmgate.documents.lines import split_lines
from vmgate.fix.text.delta import binary_patch
from vmgate.fix.text.drafts import Draft
from vmgate.fix.text.pieces import Splice, spliced
from vmgate.report.escaping import visible

_CONTEXT = 3

_LineTest = Callable[[int], bool]


class _Change(NamedTuple):
    old: range  # of lines, from 0
    new: range


class _Side:
    """The lines of one version, as Git splits them."""

    def __init__(self, text: str, stream: Stream) -> None:
        self.lines: list[str] = split_lines(text)
        self._stream = stream

    def masked(self, index: int) -> str:
        return excerpt(self._stream, index + 1)

    def may_show(self, index: int) -> bool:
        line = self.lines[index].removesuffix("\n").removesuffix("\r").removeprefix("\ufeff")
        return line == self.masked(index) and visible(bare := line.replace("\t", "")) == bare


def patch(draft: Draft, root: str) -> str:
    """The file is named from `root`."""
    name = os.path.relpath(draft.path, root).replace(os.sep, "/")
    a, b = _quoted(f"a/{name}"), _quoted(f"b/{name}")
    old = _Side(draft.pieces.original, documents.read(draft.original, name))
    new = _Side(draft.pieces.text(), draft.stream)
    changes = _joined(_changes(draft, old.lines))
    header = f"diff --git {a} {b}\n"
    has_odd_ends = re.search("\r(?!\n)", draft.pieces.original)
    stays_plain = partial(_stays_plain, changes, old, new)
    is_text = draft.encoding == "utf-8" and not has_odd_ends
    if is_text and _is_showable(changes, old, new, stays_plain):
        tab = "\t" * (" " in name)
        hunks = _hunks(changes, old, new, stays_plain)
        return "".join([header, f"--- {a}{tab}\n+++ {b}{tab}\n", *hunks])
    remarks = [f"{name} cannot be shown as it is, so its patch is binary"]
    for change in [] if has_odd_ends else changes:
        # A secret under a misspelt key is masked only once the key is mended.
        if all(map(new.may_show, change.new)) or not all(map(old.may_show, change.old)):
            remarks += [f"{index + 1} -{old.masked(index)}" for index in change.old]
        remarks += [f"{index + 1} +{new.masked(index)}" for index in change.new]
    return "".join([*(f"# {visible(line)}\n" for line in remarks), header, binary_patch(draft)])


def _changes(draft: Draft, lines: list[str]) -> Iterator[_Change]:
    starts = list(accumulate(map(len, lines), initial=0))
    runs: list[tuple[int, int, list[Splice]]] = []  # of lines that have splices
    for splice in draft.pieces.changes():
        first, last = (min(bisect_right(starts, at), len(lines)) - 1 for at in splice[:2])
        if runs and first <= runs[-1][1]:
            first, _, within = runs.pop()
        else:
            within = []
        within.append(splice)
        runs.append((first, last, within))
    shift = 0
    for first, last, within in runs:
        old, at = lines[first : last + 1], starts[first]
        moved = [Splice(start - at, end - at, text) for start, end, text in within]
        new = split_lines(spliced("".join(old), moved))
        while old and new and old[-1] == new[-1]:
            old, new = old[:-1], new[:-1]
        while old and new and old[0] == new[0]:
            old, new, first = old[1:], new[1:], first + 1
        if old or new:
            here = first + shift
            yield _Change(range(first, first + len(old)), range(here, here + len(new)))
        shift += len(new) - len(old)


def _joined(changes: Iterator[_Change]) -> list[_Change]:
    joined: list[_Change] = []
    for old, new in changes:
        if joined and joined[-1].old.stop == old.start:
            above = joined.pop()
            old, new = range(above.old.start, old.stop), range(above.new.start, new.stop)
        joined.append(_Change(old, new))
    return joined


def _stays_plain(changes: list[_Change], old: _Side, new: _Side, index: int) -> bool:
    """Whether both versions may show an unchanged line: mending a key can prove it secret."""
    above = bisect_right(changes, index, key=lambda change: change.old.stop)
    shift = changes[above - 1].new.stop - changes[above - 1].old.stop if above else 0
    return old.may_show(index) and new.may_show(index + shift)


def _is_showable(changes: list[_Change], old: _Side, new: _Side, stays_plain: _LineTest) -> bool:
    """Git also wants the line after a change, unless the file ends there."""
    return all(
        all(map(old.may_show, c.old))
        and all(map(new.may_show, c.new))
        and (c.old.stop == len(old.lines) or stays_plain(c.old.stop))
        for c in changes
    )


def _hunks(changes: list[_Change], old: _Side, new: _Side, stays_plain: _LineTest) -> Iterator[str]:
    groups: list[list[_Change]] = []
    for change in changes:
        unchecked = range(groups[-1][-1].old.stop, change.old.start) if groups else None
        if (
            unchecked is not None
            and len(unchecked) <= 2 * _CONTEXT
            and all(map(stays_plain, unchecked))
        ):
            groups[-1].append(change)
        else:
            groups.append([change])
    for group in groups:
        first, last = group[0], group[-1]
        above = _context(stays_plain, range(first.old.start - 1, -1, -1))
        below = _context(stays_plain, range(last.old.stop, len(old.lines)))
        spans = (
            f"{begin.start - above + 1},{end.stop - begin.start + above + below}"
            for begin, end in ((first.old, last.old), (first.new, last.new))
        )
        yield "@@ -{} +{} @@\n".format(*spans)
        done = first.old.start - above
        for change in group:
            yield from _marked(" ", old.lines[done : change.old.start])
            yield from _marked("-", old.lines[change.old.start : change.old.stop])
            yield from _marked("+", new.lines[change.new.start : change.new.stop])
            done = change.old.stop
        yield from _marked(" ", old.lines[done : done + below])


def _context(may_show: _LineTest, outward: range) -> int:
    near = outward[:_CONTEXT]
    return next((count for count, index in enumerate(near) if not may_show(index)), len(near))


def _marked(sign: str, lines: list[str]) -> Iterator[str]:
    for line in lines:
        yield sign + (line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n")


def _quoted(name: str) -> str:
    """As Git writes a name with unusual characters."""
    if visible(name) == name and not set(name) & set('"\\'):
        return name
    plain = set(range(32, 127)) - set(b'"\\#')
    return '"' + "".join(chr(b) if b in plain else f"\\{b:03o}" for b in os.fsencode(name)) + '"'
