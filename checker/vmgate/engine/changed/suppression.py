"""Finds what must be checked so that comments, the baseline and approvals count as usual."""

from collections.abc import Sequence
from contextlib import suppress

from vmgate.engine.suppress.approvals import named_in_trailers
from vmgate.engine.workspace import Workspace
from vmgate.errors import UsageError
from vmgate.inventory.sources import LoadedSource
from vmgate.sources.sniffing import DIRECTIVE
from vmgate.sources.tree.revisions import on_disk


def reach_of_suppression(
    workspace: Workspace, touched: Sequence[LoadedSource]
) -> tuple[list[LoadedSource], set[str]]:
    """Gives sources and namespaces.

    Only all readers of a file can tell that a comment in it, or its entry in the baseline, is not
    needed. An entry follows its object into another file. An approved object is checked as a
    create, even if it did not change.
    """
    sniffs, sources = workspace.sniffs, workspace.revision.sources
    commented = {p for s in touched for p in s.inputs if sniffs.get(p, DIRECTIVE) & DIRECTIVE}
    readers = [s for s in sources if not commented.isdisjoint(s.inputs)] if commented else []
    names = set(workspace.options.config.approved)
    with suppress(UsageError):  # it is raised again if a finding needs them
        names |= named_in_trailers(workspace)
    if baseline := workspace.options.config.baseline:
        from vmgate.engine.trust.baseline_format import read

        keys = [entry.key for entry in read(baseline, workspace.tree.root)]
        listed = {key.file for key in keys} & {on_disk(source.file) for source in touched}
        readers += [source for source in sources if on_disk(source.file) in listed]
        settled = {on_disk(source.file) for source in sources} - listed
        names.update(key.qualified_name for key in keys if key.object and key.file not in settled)
    return readers, {name.rpartition("/")[0] for name in names}
