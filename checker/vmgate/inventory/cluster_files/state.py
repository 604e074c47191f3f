"""What the cluster files say, taken together."""

from collections.abc import Sequence
from typing import NamedTuple

from vmgate.inventory.cluster_files.listed import Listed
from vmgate.inventory.cluster_files.typed import Malformed, optional
from vmgate.inventory.discovery.model import Discovery
from vmgate.inventory.index import Key
from vmgate.inventory.networks import PROVIDERS
from vmgate.releases import CAPABILITIES


class ClusterState(NamedTuple):
    objects: tuple[Listed, ...] = ()
    listings: frozenset[Key] = frozenset()  # kinds and namespaces that were saved in full
    features: tuple[tuple[str, bool], ...] = ()
    network: str | None = None
    discovery: Discovery = Discovery()
    upcoming: frozenset[str] = frozenset()  # kinds to which an upgrade may add objects


def read_cluster(paths: Sequence[str]) -> ClusterState:
    """Each path is a file or a folder. Raises UsageError."""
    if not paths:
        return ClusterState()
    from vmgate.inventory.cluster_files.reading import read_path

    objects: list[Listed] = []
    listings: frozenset[Key] = frozenset()
    discovery = Discovery()
    for path in paths:
        for saved in read_path(path):
            objects += saved.objects
            listings |= saved.listings
            discovery |= saved.discovery
    network = _network(objects, discovery)
    return ClusterState(tuple(objects), listings, _features(objects), network, discovery)


def read_objects(path: str) -> tuple[Listed, ...]:
    return read_cluster([path]).objects


def _named(objects: Sequence[Listed], kind: str, name: str) -> list[Listed]:
    return [o for o in objects if o.value["kind"] == kind and o.value["metadata"]["name"] == name]


def _features(objects: Sequence[Listed]) -> tuple[tuple[str, bool], ...]:
    """A capability that the cluster does not mention leaves its feature as it was."""
    features: dict[str, bool] = {}
    for listed in _named(objects, "Capabilities", "supervisor-capabilities")[-1:]:
        for capability, feature in CAPABILITIES.items():
            try:
                on = optional(listed.value, ("status", "supervisor", capability, "activated"), bool)
            except Malformed as malformed:
                raise listed.error(malformed) from None
            if on is not None:
                features[feature] = on or features.get(feature, False)  # one has two names
    return tuple(features.items())


def _network(objects: Sequence[Listed], discovery: Discovery) -> str | None:
    """The one provider that the namespaces name, else the only one whose networks are served."""
    stated = [o.value.get("provider") for o in _named(objects, "NetworkSettings", "default")]
    providers = PROVIDERS.values()
    if stated:
        possible = [p for p in providers if all(name == p.setting for name in stated)]
    else:
        possible = [p for p in providers if not discovery.lacks_kind(p.group, p.kinds[0])]
    return possible[0].name if len(possible) == 1 else None
