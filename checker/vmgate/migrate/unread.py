"""Finds the files that name an older version, but that gave no object to migrate."""

import re
from collections.abc import Iterator

from vmgate.config import settings_for
from vmgate.engine import Workspace
from vmgate.inventory.sources import LoadedSource
from vmgate.kinds import VM_OPERATOR
from vmgate.migrate.model import IN_A_CHART, Left, Place
from vmgate.migrate.versions import is_older, served_versions
from vmgate.sources.model import Source, Unit
from vmgate.sources.unchecked import TEMPLATES

_API_VERSION = re.compile(rb"""apiVersion["']?: *["']?vmoperator\.vmware\.com/(v1alpha\d+)""")
_UNUSED = "no build or deployer uses it, so nothing can be proven"
_UNREADABLE = "it cannot be read or built; see `vmgate check`"


def unread_files(workspace: Workspace, to: str | None) -> Iterator[Left]:
    tree = workspace.tree
    for name, why in dict(_reasons(workspace)).items():
        if not (workspace.selected(name) and tree.is_file(name)):
            continue
        content = tree.read(name)
        for match in _API_VERSION.finditer(content):
            if is_older(match[1].decode(), to or _newest(workspace, name)):
                yield Left(Place(name, content.count(b"\n", 0, match.start()) + 1), why)
                break


def _reasons(workspace: Workspace) -> Iterator[tuple[str, str]]:
    """Of two reasons for one file, the later is the better."""
    sources = workspace.revision.sources
    read = {name for source in sources for name in source.inputs}
    yield from ((name, _UNUSED) for name in workspace.tree.files if name not in read)
    templates = [name for name in workspace.tree.paths if name.endswith(TEMPLATES)]
    for name in workspace.tree.filter.included(templates):
        yield name, "it is a template, and templates are not rewritten"
    for source in sources:
        loaded = source.load()
        if source.is_chart:
            yield from ((name, IN_A_CHART) for name in source.inputs)
        elif loaded.incomplete and (source.is_built or not loaded.manifests):
            whys = [f"vmgate cannot check {each.what}: {each.why}" for each in loaded.not_checked]
            yield from ((name, whys[0] if whys else _UNREADABLE) for name in source.inputs)
        elif loaded.faults and not loaded.manifests:
            yield source.file, _UNREADABLE
        yield from ((name, f"it was skipped: {why}") for name, why in loaded.skipped)
    yield from ((name, f"it was skipped: {why}") for name, why in workspace.discovered.skipped)


def _newest(workspace: Workspace, name: str) -> str:
    settings = settings_for(workspace.options.config, f"{workspace.tree.root}/{name}")
    source = LoadedSource(Source(name, Unit(), settings), workspace.tree, b"")
    cluster = workspace.revision.cluster(source.destination)
    return (served_versions(cluster, settings, VM_OPERATOR, "VirtualMachine") or ["v1alpha1"])[-1]
