"""For `--changed`, narrows a workspace to the sources that the change can affect.

An object finds others in its own namespace, so a change affects the namespaces that it has objects
in. `widening.py` has the exceptions. A source that is left alone is still loaded if a lookup needs
it, so whatever is checked gets the same answers as in a whole run.
"""

from collections.abc import Iterable, Sequence

from vmgate.engine.changed.suppression import reach_of_suppression
from vmgate.engine.changed.touched import touched_by
from vmgate.engine.changed.widening import affects_everything, edits_the_gate, edits_what_is_skipped
from vmgate.engine.workers import build_all
from vmgate.engine.workspace import Workspace
from vmgate.inventory.cluster_sources import LeftAlone
from vmgate.inventory.sources import LoadedSource
from vmgate.kinds import VM, is_namespaced
from vmgate.sources.sniffing import PACK

# A narrowed run has no result cache, and loads what changed in one process. With more sources
# than this, and more than this share of all, a whole run is quicker.
_FEW_SOURCES = 200
_SMALL_SHARE = 0.25

_UNPLACED_VMS = (*VM, "")


def narrowed(workspace: Workspace) -> Workspace:
    """If everything must be checked, the workspace's options no longer say `changed`."""
    affected = _affected(workspace)
    if affected is None or (workspace.options.cache and _is_much(affected, workspace)):
        return workspace._replace(options=workspace.options._replace(changed=False))
    left_alone = LeftAlone(set(workspace.revision.sources).difference(affected))
    revision = workspace.revision.leaving_alone(left_alone)
    return workspace._replace(revision=revision, sources=[*revision.sources, *revision.outdated])


def _affected(workspace: Workspace) -> list[LoadedSource] | None:
    """None stands for all sources."""
    if not workspace.revision.base or edits_the_gate(workspace) or edits_what_is_skipped(workspace):
        return None
    touched = touched_by(workspace)
    readers, named = reach_of_suppression(workspace, touched.sources)
    start = list(dict.fromkeys([*touched.sources, *readers]))
    if _is_much(start, workspace):
        return None
    build_all(workspace, [source for source in start if source.is_built])
    namespaces = _namespaces_of(start)
    if namespaces is None or affects_everything(workspace, touched, namespaces):
        return None
    return _with_neighbours(workspace, set(start), namespaces | named)


def _is_much(sources: Sequence[LoadedSource], workspace: Workspace) -> bool:
    return len(sources) > max(_FEW_SOURCES, len(workspace.sources) * _SMALL_SHARE)


def _namespaces_of(sources: Iterable[LoadedSource]) -> set[str] | None:
    """Loads the sources. None means that they may have objects in any namespace."""
    namespaces: set[str] = set()
    for source in sources:
        if source.load().incomplete:
            if source.extent.namespaces is None:
                return None
            namespaces |= source.extent.namespaces
        for (group, kind, namespace, name), _ in source.entries:
            if is_namespaced(group, kind):
                namespaces.add(namespace)
            elif kind == "Namespace":
                namespaces.add(name)
    return namespaces


def _with_neighbours(
    workspace: Workspace, start: set[LoadedSource], namespaces: set[str]
) -> list[LoadedSource]:
    # Within a unit, a VM and what it refers to may go to one namespace if either names none.
    units = {source.unit for source in start if source.entries}
    unplaced = {s.unit for s in start if any(key[:3] == _UNPLACED_VMS for key, _ in s.entries)}
    sniffs = workspace.sniffs

    def is_affected(source: LoadedSource) -> bool:
        # A pack's file reads other files, and VMs in any namespace.
        if source in start or source.unit in unplaced or sniffs.get(source.file, 0) & PACK:
            return True
        if not (namespaces or units):
            return False
        own = source.extent.namespaces
        return own is None or not namespaces.isdisjoint(own) or ("" in own and source.unit in units)

    return list(filter(is_affected, workspace.revision.sources))
