"""Patterns in the syntax of .gitignore."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

_NOTHING = "(?!)"
_CLASSES = {
    "alnum": "0-9A-Za-z",
    "alpha": "A-Za-z",
    "blank": r" \t",
    "digit": "0-9",
    "lower": "a-z",
    "punct": r"!-/:-@\[-`{-~",
    "space": r" \t-\r",
    "upper": "A-Z",
    "xdigit": "0-9A-Fa-f",
}


class _Pattern(NamedTuple):
    regex: re.Pattern[str]
    negated: bool
    folders_only: bool


class PatternLists:
    """Finds which of many lists of patterns match a path, without trying them all.

    Each pattern is filed under the rarest text that one of a path's names must start with.
    """

    def __init__(self, lists: Sequence[Sequence[str]]) -> None:
        self._matchers = list(map(compile_patterns, lists))
        needs = [(at, _starts(line)) for at, lines in enumerate(lists) for line in lines]
        uses = Counter(start for _, starts in needs for start in starts)
        self._by_start: defaultdict[str, set[int]] = defaultdict(set)
        for at, starts in needs:
            self._by_start[min(starts, key=uses.__getitem__, default="")].add(at)
        self._lengths = set(map(len, self._by_start))

    def matching(self, path: str) -> list[int]:
        """Returns the positions of the lists that match, in order."""
        starts = {f"{name}/"[:length] for name in path.split("/") for length in self._lengths}
        candidates = {at for start in starts for at in self._by_start.get(start, ())}
        return [at for at in sorted(candidates) if self._matchers[at](path)]


def _starts(line: str) -> list[str]:
    """Returns the plain start of each name in the pattern. That of a whole name ends in `/`."""
    names = line.rstrip().removeprefix("!").removeprefix("./").split("/")
    names[-1] += "*" * (line != line.rstrip())  # the space may be escaped
    starts = (re.split(r"[*?\[\\\s]", f"{name}/")[0] for name in names if name)
    return [start for start in starts if start]


def compile_patterns(patterns: Iterable[str]) -> Callable[[str], bool]:
    """A test for relative POSIX paths; that of a folder ends in `/`.

    As in Git, the last pattern that matches decides, and a matched folder takes everything in it.
    """
    return _matcher(tuple(patterns))


@lru_cache(maxsize=1024)
def _matcher(lines: tuple[str, ...]) -> Callable[[str], bool]:
    patterns = [pattern for line in reversed(lines) if (pattern := _parsed(line))]
    if not patterns:
        return lambda path: False

    def is_named(path: str, is_folder: bool) -> bool:
        for regex, negated, folders_only in patterns:
            if (is_folder or not folders_only) and regex.fullmatch(f"{path}/"):
                return not negated
        return False

    @lru_cache(maxsize=4096)
    def folder_matches(folder: str) -> bool:
        names = folder.split("/")
        return any(is_named("/".join(names[: depth + 1]), True) for depth in range(len(names)))

    def matches(path: str) -> bool:
        folder, _, name = path.rpartition("/")
        return bool((folder and folder_matches(folder)) or (name and is_named(path, False)))

    return matches


def _parsed(line: str) -> _Pattern | None:
    line = line.rstrip("\r\n")
    text = line.rstrip(" ")
    if text != line and (len(text) - len(text.rstrip("\\"))) % 2:
        text += " "  # it was escaped
    negated, text = text.startswith("!"), text.removeprefix("!")
    folders_only, text = text.endswith("/"), text.removesuffix("/")
    if not text or line.startswith("#"):
        return None
    # `./vms` matches nothing in Git, and can only have been meant as `/vms`.
    names = text.removeprefix("./").removeprefix("/").split("/") if "/" in text else ["**", text]
    if _is_any_depth(names[-1]):
        names.append("*")
    pieces = [None if _is_any_depth(name) else f"{_name_regex(name)}/" for name in names]
    return _Pattern(re.compile(_joined(pieces, "(?:[^/]+/)*", "")), negated, folders_only)


def _is_any_depth(name: str) -> bool:
    return len(name) > 1 and not name.strip("*")


def _name_regex(name: str) -> str:
    tokens = re.findall(r"(?s)\\.|\[[!^]?+\]?+(?:\[:\w+:\]|\\.|[^]])*+\]|.", name)
    return _joined([None if t == "*" else _character_regex(t) for t in tokens], "[^/]*", "(?=/)")


def _joined(pieces: list[str | None], wildcard: str, end: str) -> str:
    """None is a wildcard. Each but the last keeps its first fit, so no pattern takes long."""
    runs = [""]
    for piece in pieces:
        if piece is None:
            runs.append("")
        else:
            runs[-1] += piece
    inner = "".join(f"(?>{wildcard}?{run})" for run in runs[1:-1])
    return runs[0] + inner + (f"{wildcard}{runs[-1]}" if len(runs) > 1 else "") + end


def _character_regex(token: str) -> str:
    if token == "?":
        return "[^/]"
    if token in ("[", "\\"):
        return _NOTHING  # never closed
    if token[0] != "[":
        return re.escape(token[-1])
    negated = token[1] in "!^"
    members = ""
    member = r"(?s)\[:(\w+):\]|\\?(.)(?:-\\?(.))?"
    for name, low, high in re.findall(member, token[1 + negated : -1]):
        if name and name not in _CLASSES:
            return _NOTHING
        members += _CLASSES[name] if name else f"{re.escape(low)}-{re.escape(max(low, high))}"
    return f"(?!/)[{'^' * negated}{members}]"
