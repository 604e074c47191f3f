"""The load and index stages: from sources to manifests, and from those to the inventory."""

from collections.abc import Iterable

from vmgate.engine.cache import Cache, open_cache
from vmgate.engine.workers import WorkerPool, build_all
from vmgate.engine.workspace import Workspace
from vmgate.inventory.sources import LoadedSource


def load(workspace: Workspace, pool: WorkerPool) -> Cache:
    """Gives every source its index entries, from the cache or else by reading or building it."""
    cache = open_cache(workspace)
    missing = [source for source in workspace.sources if not source.has_entries]
    build_all(workspace, [source for source in missing if source.is_built])
    pool.load([source for source in missing if not source.is_built])
    return cache


def index(workspace: Workspace, sources: Iterable[LoadedSource]) -> None:
    """Makes the inventory of each cluster that these sources go to."""
    for destination in dict.fromkeys(source.destination for source in sources):
        workspace.revision.cluster(destination)
