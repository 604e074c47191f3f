"""The sections that follow the objects in a plan."""

from collections.abc import Callable, Iterable, Iterator

from vmgate.engine import Workspace, display_names, pack_contexts
from vmgate.plan.model import Section


def unreadable_sources(workspace: Workspace) -> Iterator[Section]:
    """Lists the sources that cannot be read, so that their VMs are not left out in silence."""
    shown = display_names(workspace.tree.root)
    faults = [
        fault for fault in workspace.discovered.faults if workspace.selected(fault.location.file)
    ]
    for source in filter(workspace.is_selected, workspace.revision.sources):
        faults += source.load().faults
    notes = [
        f"{shown(location.file)}:{location.line}: {fault.message} [{fault.rule}]"
        for fault, location in faults
        if (fault.severity or workspace.rules[fault.rule].severity) == "error"
    ]
    if notes:
        yield Section("Not readable, so the plan may be incomplete", list(dict.fromkeys(notes)))


def omni_clusters(workspace: Workspace) -> Iterator[Section]:
    if any(pack_contexts(workspace, "omni")):
        from vmgate.plan import omni

        yield from omni.sections(workspace)


def openshift_clusters(workspace: Workspace) -> Iterator[Section]:
    if "openshift" in workspace.options.config.packs:
        from vmgate.plan import openshift

        yield from openshift.sections(workspace)


# A pack lists its own here.
PROVIDERS: tuple[Callable[[Workspace], Iterable[Section]], ...] = (
    unreadable_sources,
    omni_clusters,
    openshift_clusters,
)
