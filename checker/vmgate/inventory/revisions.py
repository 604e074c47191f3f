"""One revision of the tree: its sources, and the clusters that they go to."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING

from vmgate import releases
from vmgate.apiserver.crds.catalog import Catalog, bundled
from vmgate.config.model import Settings
from vmgate.findings import NotChecked
from vmgate.inventory.cluster_files.state import ClusterState, read_cluster
from vmgate.inventory.cluster_sources import ClusterSources, LeftAlone
from vmgate.inventory.default_target import States
from vmgate.inventory.definitions import as_served, given_crds, with_crds
from vmgate.inventory.index import Coverage, Definition, Inventory, Key, Scope, by_scope
from vmgate.inventory.ownership.model import KEPT, Fate
from vmgate.inventory.sources import ClusterObjects, Destination, LoadedSource
from vmgate.inventory.unread import Unread, unread_file
from vmgate.releases import Target
from vmgate.sources import Tree
from vmgate.sources.owners import Owner

if TYPE_CHECKING:
    from vmgate.inventory.ownership.objects import ObjectFates

CRDS: Key = ("apiextensions.k8s.io", "CustomResourceDefinition", "")
BINDINGS: Key = ("admissionregistration.k8s.io", "ValidatingAdmissionPolicyBinding", "")


class Cluster:
    """A cluster is what one destination holds in one revision."""

    def __init__(
        self,
        destination: Destination,
        state: ClusterState,
        sources: ClusterSources,
        removed: frozenset[Key],
        base: Callable[[], Inventory] | None,
        unread: Callable[[Scope], Sequence[Unread]],
    ) -> None:
        self._release = destination.release
        self.state = state
        namespace = next((s.settings.namespace for s in sources.every), None) or ""
        live = by_scope([ClusterObjects(state.objects, namespace, destination.release)])

        def within(scope: Scope) -> list[Definition]:
            return [*live[scope], *sources.definitions(scope)]

        coverage = Coverage(
            destination.complete, state.listings, state.upcoming, destination.kinds_in_git
        )
        self.inventory = Inventory(within, coverage, removed, base, unread)
        self.unusable_crds: set[NotChecked] = set()
        self._catalogs: dict[tuple[str, ...], Catalog] = {}
        self._targets: dict[tuple[tuple[str, bool], ...], Target] = {}

    @cached_property
    def has_admission_policies(self) -> bool:
        return bool(self.inventory.at(BINDINGS))

    def target(self, settings: Settings) -> Target:
        """The config outranks a snapshot, and a snapshot outranks the target's preset."""
        overrides = settings.features
        if overrides not in self._targets:
            everything = (*self.state.features, *overrides)
            self._targets[overrides] = releases.target(self._release, everything)
        return self._targets[overrides]

    def catalog(self, settings: Settings) -> Catalog:
        if settings.crds not in self._catalogs:
            self._catalogs[settings.crds] = self._with_crds(settings.crds)
        return self._catalogs[settings.crds]

    def _with_crds(self, paths: Sequence[str]) -> Catalog:
        """Later ones win: bundled CRDs, the cluster's, `crds`, discovery, the tree's."""
        known = with_crds(bundled(self._release), (*self.state.objects, *given_crds(paths)))
        known = as_served(known, self.state.discovery)
        entries = self.inventory.at(CRDS)
        for source, position in entries:
            if source.unit is not None:
                try:
                    known = known.with_crds([source.object(position)])
                except ValueError as error:
                    self.unusable_crds.add(
                        NotChecked(f"the kind of a CRD in {source.file}", str(error))
                    )
        return known


class Revision:
    def __init__(
        self,
        tree: Tree,
        sources: Sequence[LoadedSource],
        base: "Revision | None" = None,
        *,
        is_incomplete: bool = False,
        states: States | None = None,
        skipped: Sequence[str] = (),
        owners: Sequence[Owner] | None = None,
        left_alone: LeftAlone | None = None,
    ) -> None:
        """Without `owners`, the deployer objects are those of the base."""
        self.owners: Sequence[Owner] = base.owners if base and owners is None else owners or ()
        self.skipped = skipped  # the files that are part of no source
        self.is_incomplete = is_incomplete  # some of its sources could not be found
        self.tree = tree
        self.every_source = sources
        self.left_alone = left_alone or LeftAlone()
        self.sources = [source for source in sources if source not in self.left_alone.sources]
        self.base = base
        self._states: States = base._states if base else states or {}
        self._clusters: dict[Destination, Cluster] = {}
        self._release: str | None = None  # in place of the release of each destination
        self._on_releases: dict[str, Revision] = {}

    def leaving_alone(self, left_alone: LeftAlone) -> "Revision":
        """Returns the same revision and base, which load these sources only for a lookup."""
        return Revision(
            self.tree,
            self.every_source,
            self.base and self.base.leaving_alone(left_alone),
            is_incomplete=self.is_incomplete,
            states=self._states,
            skipped=self.skipped,
            owners=self.owners,
            left_alone=left_alone,
        )

    def on_release(self, release: str) -> "Revision":
        """Returns the same revision and base, as if every cluster ran this release."""
        if release not in self._on_releases:
            import copy

            other = self._on_releases[release] = copy.copy(self)
            other._release, other._clusters, other._on_releases = release, {}, {}
            other.base = self.base and self.base.on_release(release)
        return self._on_releases[release]

    def cluster(self, destination: Destination) -> Cluster:
        if destination not in self._clusters:
            if destination.files not in self._states:
                self._states[destination.files] = read_cluster(destination.files)
            base = self.base
            self._clusters[destination] = Cluster(
                destination._replace(release=self._release or destination.release),
                self._states[destination.files],
                self.sources_of(destination),
                self.removed.get(destination, frozenset()),
                (lambda: base.cluster(destination).inventory) if base else None,
                lambda scope: self._unread(destination, scope),
            )
        return self._clusters[destination]

    def unread_kinds(self) -> set[str]:
        """Gives the kinds that an unread file may have, in the clusters where absence is known."""
        kinds: set[str] = set()
        for destination, sources in self.by_destination.items():
            if destination.complete or destination.files or destination.kinds_in_git:
                others = self._unread_beside_sources(destination)
                kinds.update(sources.unread_kinds(), *(unread.kinds for unread in others))
        return kinds

    def _unread(self, destination: Destination, scope: Scope) -> list[Unread]:
        in_sources = self.sources_of(destination).unread(scope)
        return [*in_sources, *self._unread_beside_sources(destination)]

    def _unread_beside_sources(self, destination: Destination) -> list[Unread]:
        unseen = Unread("what a deployer applies", frozenset(destination.kinds_in_git))
        return self._unread_skipped + [unseen] * self.is_incomplete

    @cached_property
    def _unread_skipped(self) -> list[Unread]:
        return [unread_file(path, self.tree.read(path)) for path in self.skipped]

    def clusters_with(self, key: Key) -> list[Cluster]:
        clusters = map(self.cluster, self.by_destination)
        return [cluster for cluster in clusters if cluster.inventory.at(key)]

    @cached_property
    def by_destination(self) -> dict[Destination, ClusterSources]:
        groups = _grouped(self.every_source).items()
        return {place: ClusterSources(sources, self.left_alone) for place, sources in groups}

    def sources_of(self, destination: Destination) -> ClusterSources:
        return self.by_destination.get(destination) or ClusterSources((), self.left_alone)

    @cached_property
    def outdated(self) -> list[LoadedSource]:
        """The base's sources that are gone or different."""
        kept = set(self.sources)
        return [source for source in (self.base.sources if self.base else ()) if source not in kept]

    @cached_property
    def changed(self) -> set[LoadedSource]:
        """The sources that are new or different."""
        return set(self.sources).difference(self.base.sources if self.base else ())

    @cached_property
    def repeated(self) -> set[LoadedSource]:
        """The sources whose file a later source reads again, as two deployers may."""
        return set(self.sources).difference({s.file: s for s in self.sources}.values())

    def counterpart(self, source: LoadedSource) -> LoadedSource | None:
        """The same source in the base: the very same source if it did not change."""
        if source not in self.changed:
            return source
        return next(
            (s for s in self.outdated if (s.file, s.unit) == (source.file, source.unit)), None
        )

    @cached_property
    def unchanged(self) -> "Revision":
        """This is the base, applied once more over itself."""
        assert self.base
        return Revision(
            self.base.tree,
            self.base.every_source,
            self.base,
            is_incomplete=self.is_incomplete,
            skipped=self.skipped,
            left_alone=self.left_alone,
        )

    @cached_property
    def fates(self) -> dict[tuple[LoadedSource, int], Fate]:
        """What becomes of the base's objects that are not kept, by source and position."""
        base = self.base
        if not base or not (self.outdated or self.owners != base.owners):
            return {}
        if self.is_incomplete and not base.is_incomplete:
            return {}  # the change broke a deployer's object, which is reported as that
        fates = dict(self._object_fates(base))
        if self.is_incomplete:
            doubt = "no deployer object that vmgate cannot read applies it"
            return {at: fate._replace(assumes=fate.assumes or doubt) for at, fate in fates.items()}
        return fates

    def unknown_fates(self) -> list[NotChecked]:
        base = self.base
        if not base or self.owners == base.owners or self.is_incomplete:
            return []
        return list(self._object_fates(base).unknown())

    def _object_fates(self, base: "Revision") -> "ObjectFates":
        from vmgate.inventory.ownership.objects import ObjectFates

        owners = base.owners, self.owners
        return ObjectFates((base.sources, self.sources), owners, self.every_source)

    def fate_of(self, destination: Destination, identity: Key) -> Fate:
        """Of several definitions of the object, the one that fares worst counts."""
        return self._worst_fates.get((destination, identity), KEPT)

    @cached_property
    def _worst_fates(self) -> dict[tuple[Destination, Key], Fate]:
        fates = sorted(self.fates.items(), key=lambda item: item[1].harm)
        return {(source.destination, source.entries[at][0]): fate for (source, at), fate in fates}

    @cached_property
    def removed(self) -> dict[Destination, frozenset[Key]]:
        """What the base defines and this revision is known not to."""
        gone = defaultdict(set)
        for (source, position), fate in self.fates.items():
            if fate.outcome in ("deleted", "orphaned") and not fate.assumes:
                gone[source.destination].add(source.entries[position][0])
        return {
            destination: frozenset(keys) - _identities(self.sources_of(destination).loaded)
            for destination, keys in gone.items()
        }


def _grouped(sources: Iterable[LoadedSource]) -> dict[Destination, list[LoadedSource]]:
    groups: defaultdict[Destination, list[LoadedSource]] = defaultdict(list)
    for _, neighbours in groupby(sources, attrgetter("settings", "description.unit.cluster")):
        alike = list(neighbours)
        groups[alike[0].destination] += alike
    return dict(groups)


def _identities(sources: Iterable[LoadedSource]) -> frozenset[Key]:
    return frozenset(identity for source in sources for identity, _ in source.entries)
