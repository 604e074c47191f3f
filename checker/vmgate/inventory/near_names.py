"""Finds the object whose name is one slip away from a name that no known object has."""

import re
from collections import defaultdict
from collections.abc import Iterator

from vmgate.inventory.generated_secrets import generated_secrets
from vmgate.inventory.view import View

_LONGEST_NAME = 253
_SEPARATORS = "-."


def near_name(cluster: View, kind: str, name: str) -> str:
    """Gives the one known name of the kind that is a slip away from an unknown one, or ""."""
    if cluster.has(kind, name) or len(name) > _LONGEST_NAME:
        return ""
    names, by_form = cluster.memoize(("near names", kind), lambda: _index(_names(cluster, kind)))
    if not names or name in names:
        return ""
    similar = {other for form in _forms(name) for other in by_form.get(form, ())}
    meant = [other for other in similar if is_slip(name, other)]
    if kind == "PersistentVolumeClaim":  # one that is in use was meant for that volume
        meant = [other for other in meant if not cluster.marked(f"claim/{other}")]
    return meant[0] if len(meant) == 1 and not cluster.unread(kind, name) else ""


def is_slip(written: str, meant: str) -> bool:
    """Says whether one character is added, lost, changed or swapped, other than in a series.

    Names of a series differ in a number (`web-1`, `web-2`), in a word of one or two letters or its
    last letter (`zone-a`, `sdb`), or in the x of a size (`large`, `xlarge`).
    """
    start = _shared_length(written, meant)
    end = _shared_length(written[start:][::-1], meant[start:][::-1])
    ours, theirs = (name[start : len(name) - end] for name in (written, meant))
    edit = ours + theirs
    is_one_edit = max(len(ours), len(theirs)) == 1 or (len(ours) == 2 and ours == theirs[::-1])
    if not is_one_edit or any(map(str.isdigit, edit)):
        return False
    if not edit.strip(_SEPARATORS):
        return re.findall(r"\d+", written) == re.findall(r"\d+", meant)
    before = re.split(r"[^a-z]", written[:start])[-1]
    after = re.split(r"[^a-z]", written[len(written) - end :])[0]
    is_short = len(before + after) + max(len(ours), len(theirs)) < 3
    is_last_letter = len(ours) == len(theirs) == 1 and not after
    return not (is_short or is_last_letter or (edit == "x" and not before.strip("x")))


def _shared_length(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((i for i, (ours, theirs) in pairs if ours != theirs), min(len(one), len(other)))


def _names(cluster: View, kind: str) -> set[str]:
    names = {source.entries[at][0][3] for source, at in cluster.every_definition(kind)}
    return names.union(generated_secrets(cluster)) if kind == "Secret" else names


def _index(names: set[str]) -> tuple[set[str], dict[str, list[str]]]:
    by_form = defaultdict(list)
    for name in names:
        for form in _forms(name[:_LONGEST_NAME]):
            by_form[form].append(name)
    return names, by_form


def _forms(name: str) -> Iterator[str]:
    """Gives forms of a name, one of which it shares with any name that is a slip away."""
    yield name
    yield from (name[:i] + name[i + 1 :] for i, letter in enumerate(name) if not letter.isdigit())
