"""Follows Argo CD and Flux objects to what they apply, which may be more of their kind."""

import re
from collections import deque

from vmgate import fields
from vmgate.findings import Gap
from vmgate.sources.deployers.applicationset import plan_set
from vmgate.sources.deployers.argocd import plan_application
from vmgate.sources.deployers.flux import is_from_git, plan_kustomization, plan_release
from vmgate.sources.factory import Catalog, Declared, Plan, claims, top_file
from vmgate.sources.loading import load
from vmgate.sources.model import Loaded, Manifest, Source, Unit
from vmgate.sources.reading.finishing import finish
from vmgate.sources.sniffing import DEPLOYER

_GROUP_OF = {
    "Application": "argoproj.io/",
    "ApplicationSet": "argoproj.io/",
    "HelmRelease": "helm.toolkit.fluxcd.io/",
    "Kustomization": "kustomize.toolkit.fluxcd.io/",
}

Key = tuple[str, str, str]  # a deployer object's file, kind and name


def plans_from(catalog: Catalog, standalone: list[Source]) -> list[Plan]:
    """`standalone` is how the tree would be read if it had no deployer.

    An object that another deployer applies is taken as that one would apply it: patched, and with
    its variables. So the walk starts from those that nothing else applies.
    """
    holders = [source for source in standalone if _may_declare(catalog, source)]
    applied = _applied_by_others(catalog, holders)
    homes = {_home(path) for source in holders for path in claims(source)} - {""}
    walk = _Walk(catalog, several_clusters=len(homes) > 1)
    for source in sorted(holders, key=lambda source: top_file(source) in applied):
        if top_file(source) not in walk.reached:
            walk.start(source)
    return _with_all_dependencies(_with_distinct_names(walk.plans))


class _Walk:
    def __init__(self, catalog: Catalog, *, several_clusters: bool) -> None:
        self.catalog = catalog
        self.several_clusters = several_clusters
        self.plans: list[tuple[Declared, Plan]] = []
        self.reached: set[str] = set()
        self._seen: set[tuple[Key, str, str]] = set()

    def start(self, first: Source) -> None:
        waiting: deque[tuple[Source, str, tuple[Key, ...]]] = deque([(first, "", ())])
        while waiting:
            source, home, parents = waiting.popleft()
            self.reached.update(claims(source))
            manifests = _objects(self.catalog, source, build=self.catalog.has_ours)
            for manifest in filter(_is_deployer, manifests):
                declared = self._declared(manifest, manifests, home)
                value = manifest.value
                key = manifest.file, value["kind"], fields.text(value, "metadata", "name")
                sighting = key, declared.home, repr((value.get("spec"), value.get("metadata")))
                if key in parents or sighting in self._seen:
                    continue
                self._seen.add(sighting)
                for plan in _plans(self.catalog, declared):
                    if not self.catalog.tree.selected(manifest.file):
                        plan.gaps.clear()  # nobody asked about this object
                    self.plans.append((declared, plan))
                    holders = (s for s in plan.sources if _may_declare(self.catalog, s))
                    waiting += [(holder, declared.home, (*parents, key)) for holder in holders]

    def _declared(self, manifest: Manifest, siblings: tuple[Manifest, ...], home: str) -> Declared:
        home = home or _home(manifest.file)
        if self.several_clusters and not manifest.unit.cluster:
            manifest = manifest._replace(unit=manifest.unit._replace(cluster=home))
        return Declared(manifest, siblings, home)


def _plans(catalog: Catalog, declared: Declared) -> list[Plan]:
    match declared.manifest.value["kind"]:
        case "Application":
            return [plan_application(catalog, declared, declared.manifest.value)]
        case "ApplicationSet":
            return plan_set(catalog, declared)
        case "HelmRelease":
            return [plan_release(catalog, declared)]
        case _:
            return [plan_kustomization(catalog, declared)]


def _is_deployer(manifest: Manifest) -> bool:
    group = _GROUP_OF.get(fields.text(manifest.value, "kind"))
    return group is not None and fields.text(manifest.value, "apiVersion").startswith(group)


def _may_declare(catalog: Catalog, source: Source) -> bool:
    return any(catalog.surveys.get(path, 0) & DEPLOYER for path in claims(source))


def _home(path: str) -> str:
    """Flux runs in each cluster, and by convention starts from `clusters/NAME`."""
    found = re.search(r"(?:^|/)clusters/([^/]+)/", path)
    return found[1] if found else ""


def _applied_by_others(catalog: Catalog, holders: list[Source]) -> set[str]:
    applied: set[str] = set()
    for holder in holders:
        manifests = _objects(catalog, holder, build=False)
        own = set(claims(holder))
        for manifest in filter(_is_deployer, manifests):
            for plan in _plans(catalog, Declared(manifest, manifests, _home(manifest.file))):
                applied.update(p for s in plan.sources for p in claims(s) if p not in own)
    return applied


def _objects(catalog: Catalog, source: Source, *, build: bool) -> tuple[Manifest, ...]:
    """The source's objects. An overlay is built only if that could change what gets deployed."""
    recipe = source.recipe or {}
    if recipe.get("tool") == "helm" and not build:
        return ()
    if recipe.get("tool") != "kustomize":
        loaded = load(source, catalog.tree)
        catalog.incomplete |= loaded.incomplete
        return loaded.manifests
    closure = catalog.closure(source.path, recipe)
    files = [path for path in closure.resources if catalog.surveys.get(path, 0) & DEPLOYER]
    written = tuple(manifest for path in files for manifest in catalog.manifests(path))
    if build and closure.transforms and any(_is_worth_building(m) for m in written):
        built = load(source, catalog.tree)
        if not built.incomplete:
            return built.manifests
        catalog.incomplete = True
        why = "it cannot be built here, so its patches are not applied to them"
        if any(catalog.tree.selected(path) for path in source.inputs):
            catalog.gaps.append(Gap(f"the deployer objects in {source.path or '.'}", why))
        # A release's values are mostly in those patches.
        written = tuple(m for m in written if m.value.get("kind") != "HelmRelease")
    catalog.incomplete |= any(catalog.stream(path).problems for path in files)
    text = "".join(catalog.stream(path).text for path in files)
    return finish(Loaded(written), source, text).manifests


def _is_worth_building(manifest: Manifest) -> bool:
    value = manifest.value
    if value.get("kind") == "HelmRelease":
        return is_from_git(value)
    return _is_deployer(manifest) and fields.text(value, "metadata", "name") != "flux-system"


def _with_all_dependencies(plans: list[Plan]) -> list[Plan]:
    """A unit also waits for whatever its dependencies wait for."""
    units = {plan.sources[0].unit.name: plan.sources[0].unit for plan in plans if plan.sources}
    for plan in (plan for plan in plans if plan.sources and plan.sources[0].unit.depends_on):
        names = list(plan.sources[0].unit.depends_on)
        for name in names:  # grows on the way
            names += [n for n in units.get(name, Unit()).depends_on if n not in names]
        plan.sources = [
            s._replace(unit=s.unit._replace(depends_on=(*names,))) for s in plan.sources
        ]
    return plans


def _with_distinct_names(plans: list[tuple[Declared, Plan]]) -> list[Plan]:
    """Two objects of one name, in other namespaces or clusters, are still two units."""
    taken: set[str] = set()
    for declared, plan in plans:
        if not plan.sources:
            continue
        name = wanted = plan.sources[0].unit.name
        where = declared.manifest.unit.name or declared.manifest.file
        count = 1
        while name in taken:
            name, count = f"{wanted} ({where}{f', {count}' * (count > 1)})", count + 1
        taken.add(name)
        if name != wanted:
            plan.sources = [s._replace(unit=s.unit._replace(name=name)) for s in plan.sources]
    return [plan for _, plan in plans]
