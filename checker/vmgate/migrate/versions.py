"""Which API version an object is to have."""

from collections.abc import Iterable

from vmgate.apiserver.crds import catalog
from vmgate.apiserver.crds.discovery import preference
from vmgate.config.model import Settings
from vmgate.inventory.revisions import Cluster
from vmgate.kinds import VM_OPERATOR
from vmgate.releases import LATEST


def known_versions(kind: str = "VirtualMachine") -> list[str]:
    """Gives all that any release has for one of VM Operator's kinds, the oldest first."""
    known = catalog.bundled(LATEST).kind(VM_OPERATOR, kind)
    return _oldest_first(known.versions if known else ())


def served_versions(cluster: Cluster, settings: Settings, group: str, kind: str) -> list[str]:
    """Gives those that both the target and the cluster's own data have, the oldest first.

    A snapshot may list a later version, but the replay could prove nothing about that one.
    """
    catalogs = catalog.bundled(cluster.target(settings).name), cluster.catalog(settings)
    of_target, of_cluster = (each.kind(group, kind) for each in catalogs)
    if of_target is None or of_cluster is None:
        return []
    return _oldest_first(of_target.versions.keys() & of_cluster.versions.keys())


def is_older(one: str, other: str) -> bool:
    return preference(one) > preference(other)


def _oldest_first(names: Iterable[str]) -> list[str]:
    return sorted(names, key=preference, reverse=True)
