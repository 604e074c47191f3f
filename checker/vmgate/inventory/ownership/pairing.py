"""Tells which deployer object of a change is which one of its base."""

from collections import defaultdict

from vmgate.sources.owners import OwnerId, Owners


def paired(before: Owners, after: Owners) -> dict[OwnerId, OwnerId]:
    """A cluster knows a deployer object by its kind, namespace and name, and not by its file."""
    pairs = {old: old for old in before if old in after}
    unpaired = defaultdict(list)
    for new in after:
        if new not in pairs:
            unpaired[new.kind, new.name].append(new)
    lasting_homes = ({old.home for old in before} & {new.home for new in after}) - {""}
    candidates = [
        (old, new)
        for old in before
        if old not in pairs
        for new in unpaired[old.kind, old.name]
        if _may_be_one(old, new, lasting_homes)
    ]
    taken = set()
    for old, new in sorted(candidates, key=lambda pair: _differences(*pair)):
        if old not in pairs and new not in taken:
            pairs[old] = new
            taken.add(new)
    return pairs


def _may_be_one(old: OwnerId, new: OwnerId, lasting_homes: set[str]) -> bool:
    """The folder of a cluster may be renamed, but two that both last are two clusters."""
    if old.namespace and new.namespace and old.namespace != new.namespace:
        return False
    return old.home == new.home or not {old.home, new.home} <= lasting_homes


def _differences(old: OwnerId, new: OwnerId) -> list[bool]:
    return [one != other for one, other in zip(old, new, strict=True)]
