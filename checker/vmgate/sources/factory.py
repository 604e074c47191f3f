"""Makes sources out of files and folders, whether or not a deployer points at them."""

import copy
import os
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from vmgate import fields
from vmgate.config import settings_for
from vmgate.config.model import CONFIG_NAMES, Config
from vmgate.findings import Fault, Location, NotChecked
from vmgate.sources.builds.chart import chart_in, is_part_of_chart
from vmgate.sources.builds.kustomization import Closure, top_layers
from vmgate.sources.deployers import artifact
from vmgate.sources.deployers.repos import (
    address,
    may_have_root_here,
    remote_addresses,
    urls_with_a_folder_here,
)
from vmgate.sources.model import FileFault, Manifest, Source, Unit
from vmgate.sources.owners import Owner, OwnerId
from vmgate.sources.reading.parsed_files import ParsedFiles
from vmgate.sources.recipes import Declaration, DeployerOptions, HelmRecipe, KustomizeRecipe, Recipe
from vmgate.sources.sniffing import (
    CONFIG_MAP,
    CONTEXT,
    DEPLOYER,
    OURS,
    combined,
    sniff,
    sniff_content,
)
from vmgate.sources.tree.files import Tree, encloses, under
from vmgate.sources.tree.filter import KUSTOMIZATION_NAMES
from vmgate.sources.tree.opening import setting_paths
from vmgate.sources.tree.revisions import MARK, on_disk
from vmgate.values import FieldPath, Object


class Declared(NamedTuple):
    """An Argo CD or Flux object, and the manifests that are applied together with it."""

    manifest: Manifest
    siblings: tuple[Manifest, ...] = ()
    home: str = ""  # `prod` for all that is reached from the folder `clusters/prod`

    def declaration(self, *at: str | int) -> Declaration:
        """Lets a build find this part of the object again."""
        prefix: FieldPath = getattr(self.manifest.origin, "at", ())
        return Declaration(self.manifest.file, self.manifest.line, (*prefix, *at))


class Applied:
    """What one deployer object applies."""

    def __init__(self) -> None:
        self.sources: list[Source] = []
        self.not_checked: list[NotChecked] = []
        self.faults: list[FileFault] = []
        self.passed_over: dict[str, str] = {}  # files that it leaves out on purpose, and why
        self.application: Object | None = None  # an Argo CD one, as written or generated
        self.unpromoted: list[Source] = []  # what it would apply if it followed the checked tree
        self.unknown_revision = ""  # one that it follows, and that this clone lacks


class _SniffsWithRevisions(Mapping[str, int]):
    """Also answers for the files of the open revisions, but lists only those on disk."""

    def __init__(self, tree: Tree, sniffs: Mapping[str, int]) -> None:
        self._tree = tree
        self._on_disk = sniffs
        self._pinned: dict[str, int] = {}

    def __getitem__(self, path: str) -> int:
        if not path.startswith(MARK):
            return self._on_disk[path]
        if path not in self._pinned:
            if not (self._tree.lists(path) and self._tree.filter.keep([on_disk(path)])):
                raise KeyError(path)
            self._pinned[path] = sniff(path, self._tree.read(path))
        return self._pinned[path]

    def __iter__(self) -> Iterator[str]:
        return iter(self._on_disk)

    def __len__(self) -> int:
        return len(self._on_disk)


class SourceFactory(ParsedFiles):
    def __init__(self, tree: Tree, config: Config, sniffs: Mapping[str, int]) -> None:
        super().__init__(tree)
        self.config = config
        self.sniffs = sniffs
        self.not_checked: list[NotChecked] = []  # those that belong to no one deployer object
        self._by_name: dict[str, dict[str, list[Manifest]]] = {}
        self._closures: dict[tuple[str, str, bool], Closure] = {}
        self.incomplete = False
        self.owners: dict[OwnerId, Owner] = {}
        self.has_ours = bool(combined(sniffs) & OURS)
        self._revisions: Mapping[str, str] = {}

    def at(self, revisions: Mapping[str, str]) -> "SourceFactory":
        """Returns a factory that reads each path, as a deployer writes it, in a revision's folder.

        The folder of the checked tree is "".
        """
        if not isinstance(self.sniffs, _SniffsWithRevisions):
            self.sniffs = _SniffsWithRevisions(self.tree, self.sniffs)
        pinned = copy.copy(self)
        pinned.tree, pinned._revisions = self.tree.with_revisions(), revisions
        pinned.source_ignores = artifact.source_ignores(pinned.tree)
        return pinned

    def source(self, path: str, unit: Unit, options: DeployerOptions | None = None) -> Source:
        settings = settings_for(self.config, f"{self.tree.root}/{on_disk(path)}")
        if settings.apply and unit.deployer and unit.apply != settings.apply:
            unit = unit._replace(apply=settings.apply)
        return Source(path, unit, settings, options)

    def overlay(self, folder: Source, recipe: KustomizeRecipe) -> Source:
        """Returns the source that builds a folder. `folder` supplies the unit and the options."""
        closure = self.closure(folder.path, recipe, by_hand=not folder.unit.deployer)
        flags = self._sniff_files(closure.files, recipe.declaration)
        flags |= self._sniff_files(closure.resources, None)  # the deployer's file may be among them
        flags |= sniff_content(ascii(recipe.edits).encode())
        is_broken = closure.missing or closure.is_damaged
        nearby = under(self.tree.files, folder.path)
        # There is no telling what it would hold, but a repo without our kinds is left alone.
        if closure.obstacles or closure.gaps or (is_broken and folder.unit.deployer):
            flags |= OURS
        elif is_broken and self.has_ours:
            # One that shows only other software is listed as not checked, and does not fail.
            flags |= self._sniff_files(nearby, None) & OURS | CONTEXT if closure.resources else OURS
        elif not closure.resources:
            flags |= self._sniff_files(nearby, None) & OURS
        folder = folder._replace(gaps=tuple(closure.gaps.values()))
        return self._build(folder, recipe, closure.files, flags)

    def chart(self, folder: Source, recipe: HelmRecipe) -> Source:
        files = list(chart_in(self, folder.path).files.values())
        files += [values.file for values in recipe.values if values.file]
        flags = self._sniff_files(files, recipe.declaration)
        flags |= sniff_content(ascii(recipe.values).encode())
        return self._build(folder, recipe, files, flags)

    def closure(self, folder: str, recipe: KustomizeRecipe, *, by_hand: bool = False) -> Closure:
        key = folder, repr(recipe), by_hand
        if key not in self._closures:
            self._closures[key] = Closure(self, top_layers(self, folder, recipe), by_hand=by_hand)
        return self._closures[key]

    def without_missing_components(self, folder: str, edits: Object) -> Object:
        """What `ignoreMissingComponents` means, to both deployers."""
        listed = fields.texts(edits, "components")
        kept = [c for c in listed if "://" in c or self.tree.is_folder(fields.joined(folder, c))]
        return {**edits, "components": kept}

    def named(self, kind: str, name: str) -> list[Manifest]:
        """The Flux sources, ConfigMaps or Secrets of that name, as they are written."""
        if kind not in self._by_name:
            wanted = {"ConfigMap": CONFIG_MAP, "Secret": CONTEXT}.get(kind, DEPLOYER)
            index = self._by_name[kind] = {}
            for path in (path for path, flags in self.sniffs.items() if flags & wanted):
                for manifest in self.manifests(path):
                    if manifest.value.get("kind") == kind:
                        key = fields.text(manifest.value, "metadata", "name")
                        index.setdefault(key, []).append(manifest)
        return self._by_name[kind].get(name, [])

    @cached_property
    def source_ignores(self) -> list[str]:
        return artifact.source_ignores(self.tree)

    def is_this_repo(self, url: str, *, at_root: bool = False) -> bool:
        """Whether the URL may be this repo's. Any may be, unless the config says otherwise.

        Every repo has a root, so that path proves nothing. With `at_root`, only this clone's
        remotes count, and the URLs of the deployer objects that name a folder that exists here.
        """
        if not url:
            return True
        own = set(map(address, self.config.own_repos))
        is_guess = at_root and not own and is_resolved(url)
        if is_guess and not may_have_root_here(url, self._remotes, self._likely_addresses):
            return False
        is_foreign = address(url) in map(address, self.config.foreign_repos)
        return not is_foreign and (not own or address(url) in own)

    @cached_property
    def _remotes(self) -> set[str]:
        return remote_addresses(self.tree)

    @cached_property
    def _likely_addresses(self) -> set[str]:
        paths = (path for path, flags in self.sniffs.items() if flags & DEPLOYER)
        deployers = (manifest for path in paths for manifest in self.manifests(path))
        urls = urls_with_a_folder_here(deployers, self.named, self.tree)
        return {address(url) for url in urls if resolved(url) and self.is_this_repo(url)}

    def roots(self, declared: Declared) -> list[str]:
        """Where a deployer's paths may start: the root, or a repo kept in a folder of this one.

        A config file marks such a folder.
        """
        roots, folder = [""], on_disk(declared.manifest.file)
        while folder := fields.folder_of(folder):
            if any(self.tree.lists(f"{folder}/{name}") for name in CONFIG_NAMES):
                roots.append(folder)
        tops = dict.fromkeys(self._revisions.values()) or [""]
        return [fields.joined(top, root) for top in tops for root in roots]

    def path(self, declared: Declared, written: str) -> str:
        """The path in the tree that a deployer's object means, whether or not it exists."""
        roots = self.roots(declared)
        if (top := self._revisions.get(written)) is not None:
            roots = [fields.joined(top, on_disk(root)) for root in roots]
        paths = [fields.joined(root, written.lstrip("/")) for root in roots]
        return next((p for p in paths if self.tree.is_folder(p) or self.tree.lists(p)), paths[0])

    def folder(self, declared: Declared, written: str) -> str | None:
        folder = self.path(declared, written)
        return folder if self.tree.is_folder(folder) else None

    def is_included(self, path: str) -> bool:
        return path in self.sniffs

    def picked_up(self, path: str, by: str) -> list[FileFault]:
        """Returns a fault if this file, which a deployer reads, is one of vmgate's own."""
        absolute = os.path.normpath(f"{self.tree.root}/{on_disk(path)}")

        def is_among(field: str) -> bool:
            paths = setting_paths(self.config, field)
            return any(encloses(os.path.realpath(given), absolute) for given in paths)

        if not self.tree.filter.is_own(path) or is_among("crds"):
            return []
        if is_among("cluster_files"):
            message = f"{by} would apply this file, which only describes the cluster to vmgate"
            fault = Fault("own-file-deployed", (), message, stage="advice", severity="warning")
        else:
            message = f"{by} would read this file of vmgate's as a manifest, and fail"
            fault = Fault("own-file-deployed", (), message, stage="read")
        return [FileFault(fault, Location(path))]

    def _sniff_files(self, paths: Iterable[str], declaration: Declaration | None) -> int:
        """Sniffs the files, except the deployer's own, of which only the recipe's part counts."""
        flags = 0
        for path in paths:
            if not declaration or path != declaration.file:
                known = self.sniffs.get(path)
                flags |= sniff(path, self.tree.read(path)) if known is None else known
        return flags

    def _build(self, folder: Source, recipe: Recipe, files: Iterable[str], flags: int) -> Source:
        declaring = [recipe.declaration.file] if recipe.declaration else []
        build = folder._replace(recipe=recipe, inputs=tuple(dict.fromkeys([*files, *declaring])))
        if flags & OURS:
            return build
        has_supervisor = self.has_ours or folder.settings.cluster_files
        return build._replace(holds="context" if flags & CONTEXT and has_supervisor else "neither")


def top_file(build: Source) -> str:
    """The file that makes a folder an overlay or a chart. For a plain file, it is that file."""
    if not build.inputs:
        return build.path
    if isinstance(build.recipe, HelmRecipe):
        return fields.joined(build.path, "Chart.yaml")
    names = [fields.joined(build.path, name) for name in KUSTOMIZATION_NAMES]
    return next((name for name in names if name in build.inputs), build.inputs[0])


def consumed_files(source: Source) -> list[str]:
    """The files that the source stands for, so that they are not read on their own as well."""
    recipe = source.recipe
    if recipe is None:
        return [source.path]
    declaring = recipe.declaration and recipe.declaration.file
    paths = [path for path in source.inputs if path != declaring]
    if isinstance(recipe, KustomizeRecipe):
        return paths
    prefix = f"{source.path}/" if source.path else ""
    return [p for p in paths if not p.startswith(prefix) or is_part_of_chart(p[len(prefix) :])]


def is_resolved(text: str) -> bool:
    """Whether no variable or template parameter is left in it."""
    return "${" not in text and "{{" not in text


def resolved(text: str) -> str | None:
    return text if text and is_resolved(text) else None
