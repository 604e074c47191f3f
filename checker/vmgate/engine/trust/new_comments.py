"""Finds the ignore comments that a change adds."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator

from vmgate import documents
from vmgate.engine.trust.directives import directives_of
from vmgate.findings import Location
from vmgate.sources import BaseTree, Tree
from vmgate.values import dig

_NAMING = (("kind",), ("metadata", "namespace"), ("metadata", "name"))


def new_comments(tree: Tree, base: BaseTree, commented: list[str]) -> frozenset[Location]:
    """`commented` are the changed files that have a comment. Each rule of a comment has a place.

    A comment is not new if it only moved with its object, to another line or another file.
    """
    earlier = Counter(key for path in base.changed for key, _ in _comments(base, path))
    added = set()
    for key, place in (comment for path in sorted(commented) for comment in _comments(tree, path)):
        earlier[key] -= 1
        if earlier[key] < 0:
            added.add(place)
    return frozenset(added)


def _comments(tree: Tree, path: str) -> Iterator[tuple[tuple[str, ...], Location]]:
    """Gives each comment as its rule, the object that it is in, and the line that it covers."""
    directives = [each for each in directives_of(tree, path) if each.rule and each.lines]
    if not directives:
        return
    stream = documents.read(tree.read(path), path)
    lines = stream.text.split("\n")
    starts = [document.first_line for document in stream.documents]
    for place, rule, covered, is_whole, _ in directives:
        at = max(bisect_right(starts, covered[-1]) - 1, 0)
        value = stream.documents[at].value if starts else None
        text = "" if is_whole else lines[covered.start - 1].partition(" #")[0].strip()
        yield (rule, text, *(str(dig(value, *field)) for field in _NAMING)), place
