"""Go's `filepath.Match` as it behaves on Linux."""

import re
from collections.abc import Callable
from functools import lru_cache

_CLASS_CHARACTER = r"(?:\\.|[^\\\]-])"
_CLASS_RANGE = rf"({_CLASS_CHARACTER})(?:-({_CLASS_CHARACTER}))?"
_TERM = (
    rf"(?s)(?P<stars>\*+)|(?P<any>\?)|\[(?P<negated>\^?+)(?P<ranges>(?:{_CLASS_RANGE})++)\]"
    r"|(?P<literal>\\.|[^\\\[])"
)


def match(pattern: str, name: str) -> bool:
    """Whether the pattern covers the whole name. A malformed pattern matches nothing."""
    matches = _compile(pattern)
    return matches is not None and matches(name) is not None


def is_valid(pattern: str) -> bool:
    """Says whether Go accepts the glob pattern."""
    return _compile(pattern) is not None


@lru_cache(maxsize=16384)
def _compile(pattern: str) -> Callable[[str], object] | None:
    read_term = re.compile(_TERM).match
    runs: list[list[str]] = [[]]
    position = 0
    while position < len(pattern):
        term = read_term(pattern, position)
        if term is None:
            return None
        position = term.end()
        if term["stars"]:
            runs.append([])
        elif term["any"]:
            runs[-1].append("[^/]")
        elif term["ranges"]:
            runs[-1].append(_character_class(term["ranges"], negated=bool(term["negated"])))
        else:
            runs[-1].append(re.escape(term["literal"][-1]))
    first, *rest = map("".join, runs)
    # Text between two stars takes its earliest match and is never retried: an atomic group.
    middle = "".join(f"(?>[^/]*?{run})" for run in rest[:-1])
    last = f"[^/]*{rest[-1]}" if rest else ""
    return re.compile(first + middle + last, re.DOTALL).fullmatch


def _character_class(text: str, *, negated: bool) -> str:
    bounds = [(low[-1], (high or low)[-1]) for low, high in re.findall(_CLASS_RANGE, text, re.S)]
    ranges = "".join(f"{re.escape(low)}-{re.escape(high)}" for low, high in bounds if low <= high)
    if not ranges:
        return "." if negated else "(?!)"
    return f"[^{ranges}]" if negated else f"[{ranges}]"
