"""Follows Argo CD and Flux objects to what they apply, which may be more of their kind."""

import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from vmgate import fields
from vmgate.findings import NotChecked
from vmgate.sources.deployers.argocd import application_sources
from vmgate.sources.deployers.deletion import record_owners, record_parent
from vmgate.sources.deployers.flux import flux_sources
from vmgate.sources.deployers.flux.release import is_from_git
from vmgate.sources.deployers.pins import as_unpromoted
from vmgate.sources.factory import Applied, Declared, SourceFactory, consumed_files, top_file
from vmgate.sources.loading import load
from vmgate.sources.model import Loaded, Manifest, Source, Unit
from vmgate.sources.reading.finishing import finish
from vmgate.sources.recipes import HelmRecipe, KustomizeRecipe
from vmgate.sources.sniffing import DEPLOYER
from vmgate.sources.tree.revisions import on_disk

_GROUP_OF = {
    "Application": "argoproj.io/",
    "ApplicationSet": "argoproj.io/",
    "HelmRelease": "helm.toolkit.fluxcd.io/",
    "Kustomization": "kustomize.toolkit.fluxcd.io/",
}

Key = tuple[str, str, str]  # a deployer object's file, kind and name


class _Followed(NamedTuple):
    declared: Declared
    found: list[Applied]
    is_incomplete: bool
    other_files: set[str]  # those that it applies, apart from its own source's


def follow_deployers(factory: SourceFactory, standalone: list[Source]) -> list[Applied]:
    """`standalone` is how the tree would be read if it had no deployer.

    An object that another deployer applies is taken as that one would apply it: patched, and with
    its variables. So the walk starts from those that nothing else applies.
    """
    holders = [source for source in standalone if _may_declare(factory, source)]
    was_incomplete = factory.incomplete
    as_written = [each for holder in holders for each in _followed_as_written(factory, holder)]
    factory.incomplete = was_incomplete  # that saw the objects unpatched; the walk decides
    applied = {path for each in as_written for path in each.other_files}
    homes = {_home(path) for source in holders for path in consumed_files(source)} - {""}
    walk = _Traversal(factory, as_written, several_clusters=len(homes) > 1)
    for source in sorted(holders, key=lambda source: top_file(source) in applied):
        if top_file(source) not in walk.reached:
            walk.start(source)
    return _with_all_dependencies(_with_distinct_names(walk.all_applied))


class _Traversal:
    def __init__(
        self, factory: SourceFactory, as_written: list[_Followed], *, several_clusters: bool
    ) -> None:
        self.factory = factory
        self._as_written = {_place(each.declared): each for each in as_written}
        self.several_clusters = several_clusters
        self.all_applied: list[tuple[Declared, Applied]] = []
        self.reached: set[str] = set()
        self._seen: set[tuple[Key, str, str]] = set()

    def start(self, first: Source) -> None:
        waiting: deque[tuple[Source, str, tuple[Key, ...]]] = deque([(first, "", ())])
        while waiting:
            source, home, parents = waiting.popleft()
            self.reached.update(consumed_files(source))
            # The same object at another revision is still the same owner.
            holder = source._replace(path=on_disk(source.path))
            manifests = _objects(self.factory, source, build=self.factory.has_ours)
            for manifest in filter(_is_deployer, manifests):
                declared = self._declared(manifest, manifests, home)
                value = manifest.value
                key = on_disk(manifest.file), value["kind"], fields.text(value, "metadata", "name")
                sighting = key, declared.home, repr((value.get("spec"), value.get("metadata")))
                if key not in parents and not source.is_unpromoted:
                    record_parent(self.factory, declared, holder)
                if key in parents or sighting in self._seen:
                    continue
                self._seen.add(sighting)
                waiting += [
                    (inner, declared.home, (*parents, key))
                    for inner in self._follow(declared, holder)
                    if _may_declare(self.factory, inner)
                    and not (inner.pinned_by and on_disk(top_file(inner)) == top_file(first))
                ]

    def _follow(self, declared: Declared, holder: Source) -> list[Source]:
        """Records what the object applies, and returns those sources."""
        factory, reached = self.factory, []
        # Most objects are applied as they are written, and need not be followed a second time.
        earlier = self._as_written.pop(_place(declared), None)
        if earlier and earlier.declared == declared and not factory.incomplete:
            found = earlier.found
            factory.incomplete = earlier.is_incomplete
        else:
            found = _applied_by(factory, declared)
        if not holder.is_unpromoted:
            found = record_owners(factory, declared, holder, found)
        for applied in found:
            if not factory.tree.selected(declared.manifest.file):
                applied.not_checked.clear()  # nobody asked about this object
            if holder.is_unpromoted:
                applied.unpromoted, applied.sources = applied.unpromoted or applied.sources, []
            _note_unknown_revision(factory, applied)
            self.all_applied.append((declared, applied))
            reached += applied.sources
            if applied.unpromoted:
                ahead = Applied()
                ahead.sources = list(map(as_unpromoted, applied.unpromoted))
                self.all_applied.append((declared, ahead))
                reached += [source._replace(is_unpromoted=True) for source in applied.unpromoted]
        return reached

    def _declared(self, manifest: Manifest, siblings: tuple[Manifest, ...], home: str) -> Declared:
        home = home or _home(manifest.file)
        if self.several_clusters and not manifest.unit.cluster:
            manifest = manifest._replace(unit=manifest.unit._replace(cluster=home))
        return Declared(manifest, siblings, home)


def _applied_by(factory: SourceFactory, declared: Declared) -> list[Applied]:
    match declared.manifest.value["kind"]:
        case "Application":
            return [application_sources(factory, declared, declared.manifest.value)]
        case "ApplicationSet":
            from vmgate.sources.deployers.applicationset import application_set_sources

            return application_set_sources(factory, declared)
        case _:
            return [flux_sources(factory, declared)]


def _note_unknown_revision(factory: SourceFactory, applied: Applied) -> None:
    """What the checked files lose, the revision that the deployer follows may still have."""
    if applied.unknown_revision and applied.sources and (owner := applied.sources[0].owner):
        keeps = f'follows the revision "{applied.unknown_revision}", which was not checked'
        factory.owners[owner] = factory.owners[owner]._replace(keeps_stale=keeps)


def _is_deployer(manifest: Manifest) -> bool:
    group = _GROUP_OF.get(fields.text(manifest.value, "kind"))
    return group is not None and fields.text(manifest.value, "apiVersion").startswith(group)


def _may_declare(factory: SourceFactory, source: Source) -> bool:
    return any(factory.sniffs.get(path, 0) & DEPLOYER for path in consumed_files(source))


def _home(path: str) -> str:
    """Flux runs in each cluster, and by convention starts from `clusters/NAME`."""
    found = re.search(r"(?:^|/)clusters/([^/]+)/", path)
    return found[1] if found else ""


def _place(declared: Declared) -> tuple[str, int]:
    return declared.manifest.file, declared.manifest.line


def _followed_as_written(factory: SourceFactory, holder: Source) -> Iterator[_Followed]:
    manifests = _objects(factory, holder, build=False)
    own = set(consumed_files(holder))
    for manifest in filter(_is_deployer, manifests):
        declared = Declared(manifest, manifests, _home(manifest.file))
        factory.incomplete = False
        found = _applied_by(factory, declared)
        sources = (s for applied in found for s in (*applied.sources, *applied.unpromoted))
        files = {path for source in sources for path in consumed_files(source)}
        yield _Followed(declared, found, factory.incomplete, files - own)


def _objects(factory: SourceFactory, source: Source, *, build: bool) -> tuple[Manifest, ...]:
    """The source's objects. An overlay is built only if that could change what gets deployed."""
    recipe = source.recipe
    if isinstance(recipe, HelmRecipe) and not build:
        return ()
    if not isinstance(recipe, KustomizeRecipe):
        loaded = load(source, factory.tree)
        factory.incomplete |= loaded.incomplete
        return loaded.manifests
    closure = factory.closure(source.path, recipe)
    files = [path for path in closure.resources if factory.sniffs.get(path, 0) & DEPLOYER]
    written = tuple(manifest for path in files for manifest in factory.manifests(path))
    if build and closure.transforms and any(_is_worth_building(m) for m in written):
        built = load(source, factory.tree)
        if not built.incomplete:
            return built.manifests
        factory.incomplete = True
        why = "it cannot be built here, so its patches are not applied to them"
        if any(factory.tree.selected(path) for path in source.inputs):
            factory.not_checked.append(
                NotChecked(f"the deployer objects in {source.path or '.'}", why)
            )
        # A release's values are mostly in those patches.
        written = tuple(m for m in written if m.value.get("kind") != "HelmRelease")
    factory.incomplete |= any(factory.stream(path).problems for path in files)
    text = "".join(factory.stream(path).text for path in files)
    return finish(Loaded(written), source, text).manifests


def _is_worth_building(manifest: Manifest) -> bool:
    value = manifest.value
    if value.get("kind") == "HelmRelease":
        return is_from_git(value)
    return _is_deployer(manifest) and fields.text(value, "metadata", "name") != "flux-system"


def _with_all_dependencies(all_applied: list[Applied]) -> list[Applied]:
    """A unit also waits for whatever its dependencies wait for."""
    units = {
        applied.sources[0].unit.name: applied.sources[0].unit
        for applied in all_applied
        if applied.sources
    }
    for applied in (
        applied for applied in all_applied if applied.sources and applied.sources[0].unit.depends_on
    ):
        names = list(applied.sources[0].unit.depends_on)
        for name in names:  # grows on the way
            names += [n for n in units.get(name, Unit()).depends_on if n not in names]
        applied.sources = [
            s._replace(unit=s.unit._replace(depends_on=(*names,))) for s in applied.sources
        ]
    return all_applied


def _with_distinct_names(all_applied: list[tuple[Declared, Applied]]) -> list[Applied]:
    """Two objects of one name, in other namespaces or clusters, are still two units."""
    taken: set[str] = set()
    for declared, applied in all_applied:
        if not applied.sources:
            continue
        name = wanted = applied.sources[0].unit.name
        where = declared.manifest.unit.name or declared.manifest.file
        count = 1
        while name in taken:
            name, count = f"{wanted} ({where}{f', {count}' * (count > 1)})", count + 1
        taken.add(name)
        if name != wanted:
            applied.sources = [s._replace(unit=s.unit._replace(name=name)) for s in applied.sources]
    return [applied for _, applied in all_applied]
