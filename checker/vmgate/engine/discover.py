"""The first stage turns paths into the sources of the checked tree and of its base."""

import os
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext

from vmgate import sources, storage
from vmgate.checkers import pack_schemas
from vmgate.config.model import CONFIG_NAMES, Config
from vmgate.engine.options import Options
from vmgate.engine.trust.accepted import Accepted
from vmgate.engine.trust.confinement import confined_gate
from vmgate.engine.workspace import Workspace
from vmgate.findings import NotChecked, UsedBase
from vmgate.inventory.default_target import States, with_default_targets
from vmgate.inventory.revisions import Revision
from vmgate.inventory.sources import LoadedSource
from vmgate.rules.files.team import with_team_rules
from vmgate.sources import BaseTree, Selected, Tree
from vmgate.sources.model import Discovered, Source
from vmgate.sources.sniffing import ADMISSION, CHART, KUSTOMIZATION, OURS, UNRELEASED, combined
from vmgate.sources.tree.files import EVERYTHING, encloses, from_root
from vmgate.sources.tree.revisions import on_disk

_SNIFFS_WORTH_CACHING = 1000

Sniffs = Mapping[str, int]  # by file


def discover(options: Options) -> Workspace:
    workspace = _whole_workspace(options)
    if not (options.changed and options.new_only):
        return workspace
    from vmgate.engine.changed import narrowed

    return narrowed(workspace)


def _whole_workspace(options: Options) -> Workspace:
    tree, base_tree, used_base = _open_trees(options)
    gate = confined_gate(options.config, tree, base_tree) if base_tree else None
    selected = EVERYTHING if options.everywhere else tree.selected
    contents = {path: tree.read(path) for path in tree.files}
    sniffs, digests = _sniff(tree, contents, options)
    base_sniffs = _base_sniffs(base_tree, sniffs) if base_tree else {}
    # What the base holds has reached the cluster, so it counts as much as what the tree holds.
    needs_latest = bool((combined(sniffs) | combined(base_sniffs)) & UNRELEASED)
    states: States = {}
    config = with_default_targets(options.config, needs_latest, states)
    options = options._replace(config=config)
    with _asking_versions(options, tree, sniffs):
        earlier, later = _discover_both((base_tree, tree), config, (base_sniffs, sniffs))
    in_base = _relevant(earlier, base_tree, config, base_sniffs, selected) if base_tree else []
    discovered = sources.with_former_builds(later, in_base)
    if base_tree and discovered.left_out:
        from vmgate.sources.left_out import with_left_out_vms

        discovered = with_left_out_vms(discovered, tree, base_tree)
    if tree.revisions.paths:
        pinned = {s.path: tree.read(s.path) for s in discovered.sources if s.pinned_by}
        contents |= pinned
        sniffs = sniffs | {path: sources.sniff(path, data) for path, data in pinned.items() if data}
    current = [
        LoadedSource(source, tree, contents.get(source.path, b""))
        for source in _relevant(discovered, tree, config, sniffs, selected)
    ]
    base = _base_revision(base_tree, earlier, in_base, current, states) if base_tree else None
    if base and tree.revisions.paths:
        waiting = _unpromoted_edits(in_base, base, selected)
        discovered = discovered._replace(not_checked=(*discovered.not_checked, *waiting))
    skipped = [entry.file for entry in discovered.skipped]
    skipped += [path for build in discovered.unneeded for path in build.inputs]
    revision = Revision(
        tree,
        current,
        base,
        is_incomplete=discovered.incomplete,
        states=states,
        skipped=skipped,
        owners=discovered.owners,
    )
    workspace = Workspace(
        options=options,
        rules=with_team_rules(config.rule_files, pack_schemas),
        rulebooks={},
        tree=tree,
        base_tree=base_tree,
        selected=selected,
        sniffs=sniffs,
        digests=digests,
        discovered=discovered,
        revision=revision,
        sources=[*current, *revision.outdated],
        base=used_base,
        base_gate=gate,
        accepted=Accepted(config, gate, base_tree) if gate and base_tree else None,
    )
    # A misspelt rule name is an error even where there is no file for it to apply to.
    for changes in ((), config.flags, *(override.changes for override in config.overrides)):
        workspace.rulebook(dict(changes).get("rules", config.settings.rules))
    return workspace


def _open_trees(options: Options) -> tuple[Tree, BaseTree | None, UsedBase]:
    tree, _ = sources.open_tree(
        options.paths, options.config, staged=options.staged, base=options.base
    )
    tree.caches_builds = options.cache
    cache_folder = os.path.realpath(storage.cache_folder())
    storage.distrust_cache(
        encloses(tree.root, cache_folder) and tree.is_folder(from_root(tree.root, cache_folder))
    )
    found = sources.find_base(tree) if options.default_base and not options.base else UsedBase()
    name = options.base or found.commit
    base = sources.open_base(name, tree, options.paths) if name else None
    if options.edited:  # only now, since the base is held as its differences from the disk
        tree.piped = options.edited
        if base:
            base.changed |= frozenset(options.edited)
    return tree, base, base.used if base and options.base else found


def _sniff(
    tree: Tree, contents: Mapping[str, bytes], options: Options
) -> tuple[dict[str, int], dict[str, bytes]]:
    """Returns what each file may hold, and for a large tree the digest of each."""
    if not options.cache or len(contents) < _SNIFFS_WORTH_CACHING:
        return {path: sources.sniff(path, data) for path, data in contents.items()}, {}
    from vmgate.engine.cache.sniffs import cached_sniffs

    return cached_sniffs(tree.root, contents)


def _base_sniffs(base: BaseTree, later: Sniffs) -> dict[str, int]:
    return {
        path: later[path]
        if path in later and path not in base.changed
        else sources.sniff(path, base.read(path))
        for path in base.files
    }


def _asking_versions(options: Options, tree: Tree, sniffs: Sniffs) -> AbstractContextManager[None]:
    """A whole run's cache will need the versions of Kustomize and Helm."""
    flags = combined(sniffs)
    if options.changed or not (options.cache and flags & OURS and flags & (CHART | KUSTOMIZATION)):
        return nullcontext()
    from vmgate.sources.builds import programs

    used = {KUSTOMIZATION: programs.KUSTOMIZE, CHART: programs.HELM}
    return programs.asking_versions([each for flag, each in used.items() if flags & flag], tree)


def _discover_both(
    trees: tuple[BaseTree | None, Tree], config: Config, sniffs: tuple[Sniffs, Sniffs]
) -> tuple[Discovered, Discovered]:
    """Most changes edit only files that discovery does not open, and then it runs once."""
    (base, tree), (base_sniffs, own_sniffs) = trees, sniffs
    if base is None:
        return Discovered(), sources.discover(tree, config, own_sniffs)
    base.changes_read.clear()
    earlier = sources.discover(base, config, base_sniffs)
    is_same = not base.changes_read and (base.paths, base_sniffs) == (tree.paths, own_sniffs)
    return earlier, earlier if is_same else sources.discover(tree, config, own_sniffs)


def _relevant(
    discovered: Discovered,
    tree: Tree,
    config: Config,
    sniffs: Sniffs,
    selected: Selected,
) -> list[Source]:
    """Returns the sources that are checked, and those that they may look into."""
    # Any object may be the parameter of an admission policy.
    needs_all = combined(sniffs) & ADMISSION
    others = _other_projects(tree, config)
    return [
        source
        for source in discovered.sources
        if (
            (needs_all or sniffs.get(source.path, 1))
            and not on_disk(source.path).startswith(others)
        )
        or selected.covers(source)
    ]


def _other_projects(tree: Tree, config: Config) -> tuple[str, ...]:
    """Returns the folders beside the config's that have a config of their own."""
    home = f"{from_root(tree.root, os.path.realpath(config.root))}/"
    if home == "/" or home.startswith("../"):
        return ()
    folders = (p.removesuffix(n) for p in tree.paths for n in CONFIG_NAMES if p.endswith(f"/{n}"))
    return tuple(f for f in folders if not f.startswith(home) and not home.startswith(f))


def _unpromoted_edits(
    in_base: list[Source], base: Revision, selected: Selected
) -> list[NotChecked]:
    """Names the units whose files the change edits while their deployer follows a revision."""
    kept = {(source.file, source.unit) for source in base.sources}
    edited = {
        source.unit.name
        for source in in_base
        if (source.path, source.unit.name) not in kept and selected.covers(source)
    }
    why = "its deployer follows another revision, so they are checked at the promotion"
    return [NotChecked(f"updates and deletions in {name}", why) for name in sorted(edited)]


def _base_revision(
    tree: BaseTree,
    found: Discovered,
    in_base: list[Source],
    current: list[LoadedSource],
    states: States,
) -> Revision:
    """A source that did not change is the same object in both revisions, and is loaded once."""
    unchanged = {(s.file, s.unit): s for s in current if tree.changed.isdisjoint(s.inputs)}

    def shared_or_own(source: Source) -> LoadedSource:
        same = unchanged.get((source.path, source.unit.name))
        if same and same.description == source:
            return same
        return LoadedSource(source, tree, tree.read(source.path))

    loaded = list(map(shared_or_own, in_base))
    if tree.revisions.paths:
        # What was never promoted never reached the cluster, so an edit of it is no update.
        kept = set(current)
        loaded = [s for s in loaded if s in kept or not s.description.is_unpromoted]
    gaps = {(source.unit.name, gap) for source in in_base for gap in source.gaps}
    for source in current:
        if own := source.description.gaps:
            source.has_new_gap = any((source.unit, gap) not in gaps for gap in own)
    return Revision(
        tree, loaded, is_incomplete=found.incomplete, states=states, owners=found.owners
    )
