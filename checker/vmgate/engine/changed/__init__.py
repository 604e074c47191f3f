"""For `--changed`, narrows a workspace to the sources that the change can affect.

An object finds others in its own namespace, so a change affects the namespaces that it has objects
in. `widening.py` has the exceptions. A source that is left alone is still loaded if a lookup needs
it, so whatever is checked gets the same answers as in a whole run.
"""

from collections.abc import Iterable, Sequence

from vmgate.engine.changed.touched import touched_by
from vmgate.engine.changed.widening import affects_everything, edits_the_gate
from vmgate.engine.workers import build_all
from vmgate.engine.workspace import Workspace
from vmgate.inventory.cluster_sources import LeftAlone
from vmgate.inventory.sources import LoadedSource
from vmgate.kinds import VM_OPERATOR, is_namespaced
from vmgate.sources.sniffing import DIRECTIVE, PACK

# A narrowed run has no result cache, and loads what changed in one process. With more sources
# than this, and more than this share of all, a whole run is quicker.
_FEW_SOURCES = 200
_SMALL_SHARE = 0.25

_UNPLACED_VMS = (VM_OPERATOR, "VirtualMachine", "")


def narrowed(workspace: Workspace) -> Workspace:
    revision, options = workspace.revision, workspace.options
    if revision.base is None or edits_the_gate(workspace):
        return workspace
    touched = touched_by(workspace)
    if _is_much(touched.sources, workspace):
        return workspace
    build_all(workspace, [source for source in touched.sources if source.is_built])
    namespaces = _namespaces_of(touched.sources)
    if namespaces is None or affects_everything(workspace, touched, namespaces):
        return workspace
    affected = _affected(workspace, touched.sources, namespaces)
    if options.cache and _is_much(affected, workspace):
        return workspace
    revision = revision.leaving_alone(LeftAlone(set(revision.sources).difference(affected)))
    return workspace._replace(revision=revision, sources=[*revision.sources, *revision.outdated])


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


def _affected(
    workspace: Workspace, touched: Sequence[LoadedSource], namespaces: set[str]
) -> list[LoadedSource]:
    units = {source.unit for source in touched if source.entries}
    # Within a unit, a VM and what it refers to may go to one namespace if either names none.
    unplaced = {s.unit for s in touched if any(key[:3] == _UNPLACED_VMS for key, _ in s.entries)}
    # Only all readers of a file can tell that a comment in it is not needed.
    sniffs, changed = workspace.sniffs, set(touched)
    commented = {p for s in touched for p in s.inputs if sniffs.get(p, DIRECTIVE) & DIRECTIVE}

    def is_affected(source: LoadedSource) -> bool:
        # A pack's file reads other files, and VMs in any namespace.
        if source in changed or source.unit in unplaced or sniffs.get(source.file, 0) & PACK:
            return True
        if commented and not commented.isdisjoint(source.inputs):
            return True
        if not (namespaces or units):
            return False
        own = source.extent.namespaces
        return own is None or not namespaces.isdisjoint(own) or ("" in own and source.unit in units)

    return list(filter(is_affected, workspace.revision.sources))
