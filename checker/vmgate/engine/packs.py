"""Chooses the Omni and OpenShift files that a run checks."""

import os
import posixpath
import re
from collections.abc import Iterator

from vmgate.context import Context
from vmgate.engine.contexts import pack_context
from vmgate.engine.workspace import Workspace
from vmgate.errors import UsageError
from vmgate.findings import NotChecked
from vmgate.inventory.sources import LoadedSource
from vmgate.sources.packs.recognise import PACKS
from vmgate.sources.sniffing import PACK


def pack_contexts(workspace: Workspace, pack: str) -> Iterator[Context]:
    """Yields a context for each selected file of the pack."""
    for source, own in _pack_sources(workspace).items():
        is_wanted = own == pack and workspace.is_selected(source)
        if is_wanted and (context := pack_context(workspace, source, workspace.revision)):
            yield context


def related_sources(workspace: Workspace) -> list[LoadedSource]:
    """Returns the pack files that are not selected, but may find a fault in a file that is.

    An Omni template names its patches, and an OpenShift cluster of the config selects VMs.
    """
    others = {s: p for s, p in _pack_sources(workspace).items() if not workspace.is_selected(s)}
    if not others:
        return []
    names = {path.rpartition("/")[2] for path in workspace.tree.files if workspace.selected(path)}
    declared = workspace.options.config.packs
    return [s for s, pack in others.items() if pack in declared or _words_in(s) & names]


def unseen_declarations(workspace: Workspace) -> Iterator[NotChecked]:
    """Reports each file that the config names for a pack, but that this run did not read."""
    config = workspace.options.config
    for pack, section in config.packs.items():
        seen = {source.file for source, own in _pack_sources(workspace).items() if own == pack}
        for declared in PACKS[pack].declared(section):
            file = posixpath.normpath(posixpath.join(workspace.tree.path_of(config.root), declared))
            start = f'{os.path.basename(config.file or "")}: `{pack}` names "{declared}", '
            if not os.path.isfile(os.path.join(config.root, declared)):
                raise UsageError(f"{start}but there is no such file; paths start at the config")
            if not workspace.sniffs.get(file, PACK) & PACK:
                raise UsageError(f"{start}which is no file of that pack")
            if file not in seen:
                why = "it is excluded, ignored by Git, unreadable, or outside the checked folder"
                yield NotChecked(f"what the config declares for {declared}", why)


def _pack_sources(workspace: Workspace) -> dict[LoadedSource, str]:
    """Maps each pack file to its pack. A file counts once, however many deployers read it."""
    sniffs = workspace.sniffs
    flagged = {s.file: s for s in workspace.revision.sources if sniffs.get(s.file, 0) & PACK}
    return {s: key[0] for s in flagged.values() for key, _ in s.entries if key[0] in PACKS}


def _words_in(source: LoadedSource) -> set[str]:
    return set(re.split(r"""[\s/"',\[\]{}]+""", source.content.decode(errors="replace")))
