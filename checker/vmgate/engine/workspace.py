"""Everything that a run reads from, opened once."""

import os
from collections.abc import Mapping
from functools import cache, cached_property

from vmgate import sources, storage
from vmgate.config import settings_for
from vmgate.config.model import CONFIG_NAMES, Selection
from vmgate.engine.options import Options
from vmgate.inventory.revisions import Revision
from vmgate.inventory.sources import LoadedSource
from vmgate.rules import Rule, bundled
from vmgate.rules.files.team import with_team_rules
from vmgate.rules.rulebook import Rulebook
from vmgate.sources.model import Discovered, Source
from vmgate.sources.packs.recognise import PACKS, Pack
from vmgate.sources.sniffing import ADMISSION, PACK
from vmgate.sources.tree.files import EVERYTHING, encloses, from_root

_SNIFFS_WORTH_CACHING = 1000


class Workspace:
    def __init__(self, options: Options) -> None:
        self.options = options
        config = options.config
        self.tree, self.selected = sources.open_tree(
            options.paths, config, staged=options.staged, base=options.base
        )
        cache_folder = os.path.realpath(storage.cache_folder())
        storage.distrust_cache(
            encloses(self.tree.root, cache_folder)
            and self.tree.is_folder(from_root(self.tree.root, cache_folder))
        )
        self.rules: Mapping[str, Rule] = with_team_rules(config.rule_files)
        self._books: dict[Selection, Rulebook] = {}
        # A misspelt name is an error even where there is no file for it to apply to.
        self.rulebook(config.settings.rules)
        for changes in (config.flags, *(override.changes for override in config.overrides)):
            self.rulebook(dict(changes).get("rules", config.settings.rules))

        if options.everywhere:
            self.selected = EVERYTHING
        self.base_tree = self._base_tree()
        if options.edited:  # only now, since the base is held as its differences from the disk
            self.tree.piped = options.edited
            if self.base_tree:
                self.base_tree.changed |= frozenset(options.edited)
        self._contents = {path: self.tree.read(path) for path in self.tree.files}
        self.sniffs = self._sniffs()
        self.discovered = sources.discover(self.tree, config, self.sniffs)
        earlier = self._base_sources(self.base_tree) if self.base_tree else []
        self.discovered = sources.with_former_builds(self.discovered, earlier)
        shelves = [
            LoadedSource(source, self.tree, self._contents.get(source.path, b""))
            for source in self._relevant(self.discovered, self.sniffs)
        ]
        base = self._base_revision(earlier, shelves)
        self.revision = Revision(shelves, base, is_incomplete=self.discovered.incomplete)
        self.shelves = [*shelves, *self.revision.outdated]  # of both revisions

    def __reduce__(self) -> tuple[type["Workspace"], tuple[Options]]:
        """A process that cannot be forked opens its own."""
        config = self.options.config._replace(packs=dict(self.options.config.packs))
        return Workspace, (self.options._replace(config=config, progress=None),)

    def rulebook(self, selection: Selection) -> Rulebook:
        if self.rules is bundled():
            return _bundled_rulebook(selection)
        if selection not in self._books:
            self._books[selection] = Rulebook(self.rules, selection)
        return self._books[selection]

    def rulebook_for(self, path: str) -> Rulebook:
        """For a file of the tree that is no source."""
        return self.rulebook(settings_for(self.options.config, f"{self.tree.root}/{path}").rules)

    @cached_property
    def pack_files(self) -> list[tuple[LoadedSource, Pack]]:
        """Each once, however many deployers read it."""
        flagged = {s.file: s for s in self.revision.shelves if self.sniffs.get(s.file, 0) & PACK}
        owners = {s: PACKS[k[0]] for s in flagged.values() for k, _ in s.entries if k[0] in PACKS}
        return list(owners.items())

    def is_selected(self, shelf: LoadedSource) -> bool:
        return self._selects(shelf.source)

    @cached_property
    def digests(self) -> dict[str, bytes]:
        from hashlib import sha256

        return {path: sha256(data).digest() for path, data in self._contents.items()}

    def _sniffs(self) -> dict[str, int]:
        contents = self._contents
        if not self.options.cache or len(contents) < _SNIFFS_WORTH_CACHING:
            return {path: sources.sniff(path, data) for path, data in contents.items()}
        from vmgate.engine.cache.sniffs import cached_sniffs

        return cached_sniffs(self.tree.root, contents, self.digests)

    def _selects(self, source: Source) -> bool:
        return self.selected(source.path) or any(self.selected(path) for path in source.inputs)

    def _relevant(self, discovered: Discovered, sniffs: Mapping[str, int]) -> list[Source]:
        """The sources that are judged, and those that may be their context."""
        # Any object may be the parameter of an admission policy.
        needs_all = any(flags & ADMISSION for flags in set(sniffs.values()))
        others = self._other_projects()
        return [
            source
            for source in discovered.sources
            if ((needs_all or sniffs.get(source.path, 1)) and not source.path.startswith(others))
            or self._selects(source)
        ]

    def _other_projects(self) -> tuple[str, ...]:
        """Folders beside the config's that have a config of their own."""
        home = f"{from_root(self.tree.root, os.path.realpath(self.options.config.root))}/"
        if home == "/" or home.startswith("../"):
            return ()
        folders = (
            p.removesuffix(n) for p in self.tree.paths for n in CONFIG_NAMES if p.endswith(f"/{n}")
        )
        return tuple(f for f in folders if not f.startswith(home) and not home.startswith(f))

    def _base_tree(self) -> sources.BaseTree | None:
        options = self.options
        name = options.base or (sources.default_base(self.tree) if options.default_base else None)
        return sources.open_base(name, self.tree, options.paths) if name else None

    def _base_sources(self, tree: sources.BaseTree) -> list[Source]:
        contents = {
            p: tree.read(p) for p in tree.files if p in tree.changed or p not in self.sniffs
        }
        sniffs = {path: self.sniffs.get(path, 0) for path in tree.files}
        sniffs |= {path: sources.sniff(path, data) for path, data in contents.items()}
        return self._relevant(sources.discover(tree, self.options.config, sniffs), sniffs)

    def _base_revision(self, earlier: list[Source], shelves: list[LoadedSource]) -> Revision | None:
        tree = self.base_tree
        if tree is None:
            return None
        # A source that did not change is the very same shelf in both revisions.
        unchanged = {(s.file, s.unit): s for s in shelves if tree.changed.isdisjoint(s.inputs)}

        def shelf_of(source: Source) -> LoadedSource:
            same = unchanged.get((source.path, source.unit.name))
            if same and same.source == source:
                return same
            return LoadedSource(source, tree, tree.read(source.path))

        return Revision([shelf_of(source) for source in earlier])


@cache
def _bundled_rulebook(selection: Selection) -> Rulebook:
    return Rulebook(bundled(), selection)
