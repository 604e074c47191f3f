"""An edited text that remembers which of its parts are the original's, so no diff has to guess."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple


class Splice(NamedTuple):
    """Puts `text` in the place of what is between two offsets."""

    start: int
    end: int
    text: str = ""


class Pieces(NamedTuple):
    original: str
    parts: tuple[range | str, ...]  # a range is that stretch of the original

    @classmethod
    def of(cls, text: str) -> "Pieces":
        return cls(text, (range(len(text)),))

    def text(self) -> str:
        return "".join(
            self.original[part.start : part.stop] if isinstance(part, range) else part
            for part in self.parts
        )

    def spliced(self, splices: Iterable[Splice]) -> "Pieces":
        """`splices` are in order, do not overlap, and count in the text as it is now."""
        starts = list(accumulate(map(len, self.parts), initial=0))

        def between(start: int, end: int) -> Iterator[range | str]:
            index = bisect_right(starts, start) - 1
            while starts[index] < end:
                yield self.parts[index][max(start - starts[index], 0) : end - starts[index]]
                index += 1

        parts: list[range | str] = []
        done = 0
        for start, end, text in splices:
            parts += [*between(done, start), text]
            done = end
        parts += between(done, starts[-1])
        return Pieces(self.original, tuple(filter(None, parts)))

    def changes(self) -> Iterator[Splice]:
        """What makes the original into this text."""
        done, added, end = 0, "", len(self.original)
        for part in (*self.parts, range(end, end)):
            if isinstance(part, str):
                added += part
                continue
            if added or part.start > done:
                yield Splice(done, part.start, added)
            done, added = part.stop, ""


def spliced(text: str, splices: Iterable[Splice]) -> str:
    return Pieces.of(text).spliced(splices).text()
