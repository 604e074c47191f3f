"""The same sources and clusters as today, once each Supervisor runs a later release."""

from collections.abc import Sequence

from vmgate import releases
from vmgate.apiserver.crds.catalog import Catalog, bundled
from vmgate.config.model import Settings
from vmgate.inventory.cluster_files.state import ClusterState
from vmgate.inventory.revisions import Cluster, Revision
from vmgate.inventory.sources import Destination

# An upgrade brings objects of these kinds, so having none today says nothing about afterwards.
_MADE_BY_THE_SUPERVISOR = (
    *("ConfigTarget", "StoragePolicy", "StoragePolicyQuota", "VirtualMachineClassInstance"),
    *("VirtualMachineConfigOptions", "VirtualMachineConfigPolicy", "Zone"),
)


class Upgraded(Revision):
    """If the objects exist, its base is today's revision. Otherwise each is created anew."""

    def __init__(self, today: Revision, release: str, *, objects_exist: bool) -> None:
        base = today if objects_exist else None
        super().__init__(
            today.tree,
            today.sources,
            base,
            is_incomplete=today.is_incomplete,
            skipped=today.skipped,
        )
        self._today = today
        self._later = release

    def cluster(self, destination: Destination) -> Cluster:
        if destination not in self._clusters:
            today = self._today.cluster(destination)
            if self._later not in releases.after(release_of(today)):
                return super().cluster(destination)
            self._clusters[destination] = _UpgradedCluster(
                destination._replace(release=self._later),
                _still_known(today.state),
                self.sources_of(destination),
                frozenset(),
                (lambda: today.inventory) if self.base else None,
                today.inventory.unread,
            )
        return self._clusters[destination]


class _UpgradedCluster(Cluster):
    def _with_crds(self, paths: Sequence[str]) -> Catalog:
        """The upgrade replaces the operator's CRDs, wherever today's came from."""
        known = super()._with_crds(paths)
        return Catalog(known.target, (*known.kinds(), *bundled(known.target).kinds()))


def release_of(cluster: Cluster) -> str:
    return cluster.target(Settings()).name


def _still_known(state: ClusterState) -> ClusterState:
    """Drops what describes the old release: its capabilities, and what it serves."""
    upcoming = frozenset(_MADE_BY_THE_SUPERVISOR) - {o.value["kind"] for o in state.objects}
    return ClusterState(state.objects, state.listings, network=state.network, upcoming=upcoming)
