"""Finds each object of the base in the change, and gives it its fate."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from vmgate import fields
from vmgate.apiserver.crds.catalog import bundled
from vmgate.apiserver.crds.recognise import unrecognised
from vmgate.findings import NotChecked
from vmgate.inventory.index import Key
from vmgate.inventory.ownership.model import KEPT, Fate
from vmgate.inventory.ownership.succession import Owned, Succession
from vmgate.inventory.sources import Destination, LoadedSource
from vmgate.releases import LATEST
from vmgate.sources.model import Manifest
from vmgate.sources.owners import Owner, OwnerId

_NO_OWNER = Fate("deleted", "it leaves Git, and no deployer is known that would prune it")


class ObjectFates:
    def __init__(
        self,
        sources: tuple[Sequence[LoadedSource], Sequence[LoadedSource]],
        owners: tuple[Sequence[Owner], Sequence[Owner]],
        every_source: Sequence[LoadedSource],
    ) -> None:
        """Each pair has the base first. `every_source` also has those that the run leaves alone."""
        self._every_source = every_source
        self._before, self._after = sources
        self._outdated = set(self._before).difference(self._after)
        self._changed = set(self._after).difference(self._before)
        self._succession = Succession(*owners, self._is_empty)
        self._names_by_folder: dict[str, set[Key]] = {}
        self._unapplied: dict[OwnerId, set[tuple[str, str]]] = {}
        self._unread: dict[OwnerId | Destination, Collection[str] | None] = {}

    def __iter__(self) -> Iterator[tuple[tuple[LoadedSource, int], Fate]]:
        """Gives each object that is not simply kept, as its source in the base and its position."""
        succession = self._succession
        disturbed = {owner for owner in succession.before if not succession.carries_on(owner)}
        in_place = {
            (source.description.owner, source.destination, identity)
            for source in self._changed
            for identity, _ in source.entries
        }
        for source in self._before:
            owner = source.description.owner
            if source not in self._outdated and owner not in disturbed:
                continue
            for position, (identity, _) in enumerate(source.entries):
                if owner in disturbed or (owner, source.destination, identity) not in in_place:
                    fate = (
                        self._owned(source, position, owner)
                        if owner
                        else self._loose(source, identity)
                    )
                    if fate.outcome != "kept":
                        yield (source, position), fate

    def unknown(self) -> Iterator[NotChecked]:
        """Gives the owners that may delete objects of the base which vmgate could not build."""
        for source in self._before:
            owner = source.description.owner
            is_unbuilt = (
                source.is_built and source.description.holds == "ours" and not source.entries
            )
            if (
                owner
                and is_unbuilt
                and not self._succession.carries_on(owner)
                and _is_unread(source)
            ):
                why = f"it is removed or altered, and the base's {source.file} cannot be built"
                yield NotChecked(f"whether {owner.title} deletes its VMs", why)

    def _loose(self, source: LoadedSource, identity: Key) -> Fate:
        """A deployer that now applies the file may well add a cluster and a namespace."""
        for other, found in self._namesakes(identity):
            is_same = self._is_same(identity, other, found)
            if is_same and other.destination == source.destination:
                return KEPT
            if (
                other.deployer
                and self._is_new(other, found)
                and (is_same or other.file == source.file)
            ):
                return Fate("adopted")
        return KEPT if self._is_perhaps_unread(source) else _NO_OWNER

    def _owned(self, source: LoadedSource, position: int, owner: OwnerId) -> Fate:
        from vmgate.sources.deployers.deletion import guards_of

        succession, identity = self._succession, source.entries[position][0]
        later = succession.later(owner)
        same = [s for s, found in self._namesakes(identity) if self._is_same(identity, s, found)]
        holders = {
            holder: other
            for other in same
            if (holder := other.description.owner)
            and ((later and holder == later.id) or _share_a_cluster(source, other))
        }
        doubt = ""
        if later and succession.carries_on(owner):
            if later.id in holders or self._is_unapplied(later, identity):
                return KEPT
            is_unread = self._is_perhaps_unread(source)
            if is_unread and not _is_unread(source) and not self._is_built_in_part(later):
                return KEPT  # the change broke the source, which is reported as that
            if is_unread:
                doubt = f"it is not in a part of {source.file} that vmgate does not read"
        guards = guards_of(source.load().manifests[position].value)
        is_dropped = later is None and self._is_dropped(source, identity)
        fate = succession.of_object(owner, Owned(guards, list(holders), is_dropped=is_dropped))
        fate = fate._replace(assumes=fate.assumes or doubt)
        return self._with_heir(fate, owner, identity)

    def _with_heir(self, fate: Fate, owner: OwnerId, identity: Key) -> Fate:
        """The old owner spares an object that the new one has already marked as its own."""
        succession, heir = self._succession, fate.heir
        if fate.outcome != "replaced" or not heir:
            return fate
        if heir == succession.later(owner):
            return fate._replace(heir=None)
        fate = fate._replace(reason=f"{fate.reason}, and {heir.id.title} may adopt it too late")
        earlier = succession.earlier(heir.id)
        if earlier and (earlier, identity) in self._held_before and not fate.assumes:
            return fate._replace(assumes=f"{owner.title} was the last of the two to apply it")
        return fate

    def _namesakes(self, identity: Key) -> list[tuple[LoadedSource, Key]]:
        return self._by_name.get(_name(identity), [])

    def _is_same(self, identity: Key, source: LoadedSource, found: Key) -> bool:
        """A namespace that is now written out, or left out, may be the one that it always was."""
        return found == identity or (not (identity[2] and found[2]) and self._is_new(source, found))

    def _is_new(self, source: LoadedSource, identity: Key) -> bool:
        return source in self._changed and (source.destination, identity) not in self._placed_before

    def _is_unapplied(self, owner: Owner, identity: Key) -> bool:
        """Neither deployer prunes an object that is still there but marked never to be applied."""
        if owner.id not in self._unapplied:
            loaded = (s.load() for s in self._by_owner.get(owner.id, []) if s in self._changed)
            self._unapplied[owner.id] = {
                (i.kind, i.name) for each in loaded for i in each.unapplied
            }
        return (identity[1], identity[3]) in self._unapplied[owner.id]

    def _is_built_in_part(self, owner: Owner) -> bool:
        """A part that a build leaves out is no finding, so nothing else tells of a removal."""
        changed = [s for s in self._by_owner.get(owner.id, []) if s in self._changed]
        return any(s.description.gaps for s in changed) and not any(
            s.load().faults for s in changed
        )

    def _is_dropped(self, source: LoadedSource, identity: Key) -> bool:
        names = self._names_in(_folder(source))
        return bool(names) and _name(identity) not in names

    def _names_in(self, folder: str) -> set[Key]:
        """Gives none if the change leaves a part of the folder unread."""
        if folder not in self._names_by_folder:
            sources = self._by_folder.get(folder, [])
            if any(source in self._changed and _is_unread(source) for source in sources):
                sources = []
            names = {_name(key) for source in sources for key, _ in source.loaded_entries()}
            self._names_by_folder[folder] = names
        return self._names_by_folder[folder]

    def _is_empty(self, owner: Owner) -> bool:
        """A source that has none of our kinds may not be loaded, and then counts as not empty."""
        sources = self._by_owner.get(owner.id, [])
        is_known = not owner.gaps and len(sources) == owner.sources
        return is_known and not any(source.loaded_entries() for source in sources)

    def _is_perhaps_unread(self, source: LoadedSource) -> bool:
        """A source that cannot be read in full may still hold what it held, or what moved there."""
        owner = source.description.owner
        scope = owner or source.destination
        if scope not in self._unread:
            if later := owner and self._succession.later(owner):
                now = self._by_owner.get(later.id, [])
            else:
                now = [other for other in self._changed if other.destination == scope]
            files = {other.file for other in now if other in self._changed and _is_unread(other)}
            self._unread[scope] = files if files <= self._outdated_files else None
        unread = self._unread[scope]
        return unread is None or source.file in unread

    @cached_property
    def _by_name(self) -> dict[Key, list[tuple[LoadedSource, Key]]]:
        found = defaultdict(list)
        for source in self._after:
            for identity, _ in source.entries:
                found[_name(identity)].append((source, identity))
        return found

    @cached_property
    def _by_owner(self) -> dict[OwnerId | None, list[LoadedSource]]:
        found = defaultdict(list)
        for source in self._every_source:
            found[source.description.owner].append(source)
        return found

    @cached_property
    def _by_folder(self) -> dict[str, list[LoadedSource]]:
        found = defaultdict(list)
        for source in self._every_source:
            found[_folder(source)].append(source)
        return found

    @cached_property
    def _held_before(self) -> set[tuple[OwnerId | None, Key]]:
        return {(s.description.owner, identity) for s in self._before for identity, _ in s.entries}

    @cached_property
    def _placed_before(self) -> set[tuple[Destination, Key]]:
        return {(s.destination, identity) for s in self._outdated for identity, _ in s.entries}

    @cached_property
    def _outdated_files(self) -> set[str]:
        return {source.file for source in self._outdated}


def _name(identity: Key) -> Key:
    """Leaves out the namespace."""
    return (*identity[:2], identity[3])


def _folder(source: LoadedSource) -> str:
    return source.file if source.is_built else fields.folder_of(source.file)


def _share_a_cluster(one: LoadedSource, other: LoadedSource) -> bool:
    return one.destination.name == other.destination.name


def _is_unread(source: LoadedSource) -> bool:
    loaded = source.load()
    reasons = {skipped.why for skipped in loaded.skipped}
    is_whole = not loaded.incomplete or (
        loaded.unapplied and len(reasons) == 1 and not loaded.faults
    )
    return not is_whole or any(_is_nameless(m) or _is_misspelt(m) for m in loaded.manifests)


def _is_misspelt(manifest: Manifest) -> bool:
    fault = unrecognised(manifest.value, bundled(LATEST))
    return fault is not None and fault.fix is not None


def _is_nameless(manifest: Manifest) -> bool:
    """Says whether there is no telling which object this is."""
    is_generated = fields.text(manifest.value, "metadata", "generateName")
    paths = ("apiVersion",), ("kind",), ("metadata", "generateName" if is_generated else "name")
    is_named = all(fields.text(manifest.value, *path) for path in paths)
    is_open = not {paths[-1], ("metadata", "namespace")}.isdisjoint(manifest.placeholders)
    return not manifest.identity and (is_open or not is_named)
