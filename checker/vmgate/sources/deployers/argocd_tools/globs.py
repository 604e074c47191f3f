"""The two kinds of pattern in an Application's source."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from vmgate.golang import glob


def alternatives(pattern: str) -> list[str]:
    """The glob once for each choice in its braces."""
    patterns = [pattern] if pattern else []
    for _ in range(min(pattern.count("{"), 6)):
        expanded = []
        for each in patterns:
            choice = re.search(r"\{([^{}]*)\}", each)
            before, after = (each[: choice.start()], each[choice.end() :]) if choice else (each, "")
            expanded += [before + word + after for word in (choice[1] if choice else "").split(",")]
        patterns = expanded[:1000]
    return patterns


def matches_any(patterns: Iterable[str], name: str) -> bool:
    """In `include` and `exclude`, a star also matches a slash."""
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def expand(pattern: str, paths: Sequence[str]) -> list[str]:
    """The values files that a pattern names. A folder's own files precede its subfolders'."""
    choices = [choice.replace("[!", "[^").split("/") for choice in alternatives(pattern)]
    start = re.split(r"[*?[{\\]", pattern, maxsplit=1)[0]
    candidates = (path.split("/") for path in paths if path.startswith(start))
    found = [steps for steps in candidates if any(_fits(choice, steps) for choice in choices)]
    return ["/".join(steps) for steps in sorted(found, key=lambda steps: (steps[:-1], steps[-1]))]


def _fits(pattern: Sequence[str], steps: Sequence[str]) -> bool:
    reached = {0}  # the numbers of steps that the pattern so far can stand for
    for part in pattern:
        if part == "**" and reached:
            reached = set(range(min(reached), len(steps) + 1))
        else:
            reached = {n + 1 for n in reached if n < len(steps) and glob.match(part, steps[n])}
    return len(steps) in reached
