"""What a run keeps for the next run on the same tree."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Protocol

from vmgate.engine.results import Result
from vmgate.engine.workspace import Workspace
from vmgate.inventory.sources import LoadedSource

# With fewer sources, checking them takes less time than opening the cache.
_WORTH_CACHING = 40


class Cache(Protocol):
    def outdated(self, sources: Sequence[LoadedSource]) -> list[LoadedSource]:
        """Returns the sources without a valid result. All must have their index entries by now."""

    def update(self, fresh: Mapping[LoadedSource, Result]) -> Mapping[LoadedSource, Result]:
        """Stores these results, and gives them together with the valid ones."""


class _NoCache:
    def outdated(self, sources: Sequence[LoadedSource]) -> list[LoadedSource]:
        return list(sources)

    def update(self, fresh: Mapping[LoadedSource, Result]) -> Mapping[LoadedSource, Result]:
        return fresh


def open_cache(workspace: Workspace) -> Cache:
    """Opens the cache, and restores the index entries of the sources that did not change."""
    if not (workspace.options.cache and _is_worthwhile(workspace)):
        return _NoCache()
    from vmgate.engine.cache.results import ResultCache

    return ResultCache(workspace)


def _is_worthwhile(workspace: Workspace) -> bool:
    if workspace.revision.left_alone.sources:  # a result may rest on one, and none has a signature
        return False
    selected = filter(workspace.is_selected, workspace.revision.sources)
    is_large = len(list(islice(selected, _WORTH_CACHING))) == _WORTH_CACHING
    return is_large or sum(source.is_built for source in workspace.sources) > 1
