"""Builds the context of a manifest."""

from collections.abc import Iterator, Mapping

from vmgate.apiserver.crds import catalog
from vmgate.apiserver.crds.catalog import Kind, Version
from vmgate.context import Context
from vmgate.conversion import HUB
from vmgate.engine.results import Part
from vmgate.engine.workspace import Workspace
from vmgate.findings import Identity
from vmgate.inventory.index import Definitions, Key
from vmgate.inventory.ownership.model import Fate
from vmgate.inventory.revisions import Revision
from vmgate.inventory.sources import Destination, LoadedSource, placeholders_of
from vmgate.inventory.view import View
from vmgate.kinds import OPERATOR_GROUPS, version_of
from vmgate.releases import LATEST

_ANYTHING = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
_SCHEMALESS = Version({"name": ""}, lambda _: _ANYTHING, tuple, "")


def contexts_in(workspace: Workspace, part: Part) -> Iterator[Context]:
    """Gives a context for each Kubernetes manifest, and one for all the documents of a pack."""
    revision, source, positions = part
    manifests = source.load().manifests
    for position in positions:
        if manifests[position].pack == "kubernetes":
            yield context_at(workspace, source, position, revision)
    if positions.start == 0 and (context := pack_context(workspace, source, revision)):
        yield context


def pack_context(workspace: Workspace, source: LoadedSource, revision: Revision) -> Context | None:
    """None if the source has no document of a pack, or another source has the same ones."""
    own = [at for at, m in enumerate(source.load().manifests) if m.pack != "kubernetes"]
    if not own or source in revision.repeated:
        return None
    first = context_at(workspace, source, own[0], revision)
    # The first document may be new in a file that is not.
    for position in own[1:]:
        if first.old is None:
            later = context_at(workspace, source, position, revision, first.inventory)
            first = first._replace(old=later.old)
    return first


def removed_contexts(workspace: Workspace) -> list[Context]:
    """The base's manifests that the change orphans, deletes or replaces, each with its fate.

    They see the inventory that is left.
    """
    worst: dict[tuple[Destination, Key], tuple[LoadedSource, int, Fate]] = {}
    for (source, position), fate in workspace.revision.fates.items():
        is_named = any(workspace.selected(file) for file in fate.files)
        if fate.is_safe or not (is_named or workspace.is_selected(source)):
            continue
        key = source.destination, source.entries[position][0]
        if key not in worst or fate.harm >= worst[key][2].harm:
            worst[key] = source, position, fate
    return [_removed_context(workspace, *found) for found in worst.values()]


def _removed_context(
    workspace: Workspace, source: LoadedSource, position: int, fate: Fate
) -> Context:
    context = context_at(workspace, source, position)
    named = workspace.rulebook(source.settings.rules).removal_kinds
    is_named = context.kind is None and context.identity[:2] in named
    return context._replace(fate=fate, is_known=context.is_known or is_named)


def context_at(
    workspace: Workspace,
    source: LoadedSource,
    position: int,
    revision: Revision | None = None,
    on_behalf_of: View | None = None,
) -> Context:
    """The revision defaults to the checked one. Lookups are recorded in `on_behalf_of`."""
    revision = revision or workspace.revision
    manifest, settings = source.load().manifests[position], source.settings
    identity = Identity(*source.entries[position][0])
    cluster = revision.cluster(source.destination)
    view = View(cluster.inventory, identity.namespace, source.unit or "", source.file)
    if on_behalf_of:
        view.record_in(on_behalf_of)
    rules = workspace.rulebook(settings.rules)
    known = cluster.catalog(settings)
    kind = known.kind(identity.group, identity.kind)
    is_operators = identity.group in OPERATOR_GROUPS
    version = kind.versions.get(version_of(manifest.value)) if kind else None
    versions = _with_hub(kind) if kind else {}
    # Rules also name some of the operator's kinds that an older target does not have.
    is_named = not (kind or is_operators) and identity[:2] in rules.kinds
    old = _in_base(revision, source, position, view) if revision.base else None
    return Context(
        manifest=manifest,
        identity=identity,
        placeholders=placeholders_of(manifest),
        old=old and context_at(workspace, *old, revision.base, view),
        rules=rules,
        is_accepted=workspace.accepted,
        config=workspace.options.config,
        settings=settings,
        revision=revision,
        source=source,
        position=position,
        target=cluster.target(settings),
        cluster=cluster,
        inventory=view,
        catalog=known,
        kind=kind,
        is_known=manifest.pack == "kubernetes" and (version is not None or is_named),
        version=version or _SCHEMALESS,
        hub=(is_operators and versions.get(HUB)) or version or _SCHEMALESS,
        versions=versions,
        not_checked=view.not_checked,
        files_read=set(),
    )


def _in_base(
    revision: Revision, source: LoadedSource, position: int, view: View
) -> tuple[LoadedSource, int] | None:
    """Finds where the base has the same object."""
    assert revision.base
    identity = source.entries[position][0]
    earlier = revision.base.cluster(source.destination).inventory.definitions(identity)
    matches = earlier.in_file(source.unit, source.file)
    if not matches:
        moved = _moved(earlier, identity, view)
        matches = moved.in_unit(source.unit or "") or moved.entries
    if (source, position) in matches:
        return source, position
    return next(((s, at) for s, at in matches if isinstance(s, LoadedSource)), None)


def _moved(earlier: Definitions, identity: Key, view: View) -> Definitions:
    """A definition that is still there is an alternative. One that is gone has moved."""

    def gone() -> Definitions:
        current = {(s.unit, s.file) for s, _ in view.definitions(identity)}
        return Definitions([e for e in earlier.in_tree if (e[0].unit, e[0].file) not in current])

    return view.memoize(("moved", identity), gone) if len(earlier.in_tree) > 1 else gone()


def _with_hub(kind: Kind) -> Mapping[str, Version]:
    """Adds the hub, in which rules see an object whichever version the target stores."""
    if HUB in kind.versions or kind.group not in OPERATOR_GROUPS:
        return kind.versions
    newest = catalog.bundled(LATEST).kind(kind.group, kind.kind)
    return {**newest.versions, **kind.versions} if newest else kind.versions
