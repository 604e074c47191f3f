"""The index of one cluster's objects. An object itself is loaded only when it is asked for."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple, Protocol

from vmgate.findings import Location, NotChecked, Origin
from vmgate.inventory.unread import Unread
from vmgate.kinds import is_namespaced
from vmgate.values import FieldPath, Object

# What a lookup asks for: an identity, a listing (group, kind, namespace) or a mark
# (namespace, text). A mark is something that an object lays claim to, such as "mac/00:50:56:..".
Key = tuple[str, ...]
# A namespace, or a cluster-scoped kind with its group. Most overlays have a Namespace object, so
# each of those is also a scope of its own, with its name as a third part.
Scope = str | tuple[str, ...]
IndexEntry = tuple[Key, tuple[str, ...]]  # an object's identity and its marks
ANY_OBJECT: Key = ("*",)  # recorded for an answer that rests on the whole tree
UNREAD: Key = ("?",)  # recorded for an answer that an unread file changed; it is never reused


class Unredacted(NamedTuple):
    """An object as it is applied, with a Secret's values. No rule may get hold of it."""

    value: Object
    placeholders: tuple[FieldPath, ...] = ()
    origin: Origin | None = None  # None for an object of the cluster's own files


class ObjectSource(Protocol):
    """Objects that were read together."""

    @property
    def file(self) -> str: ...
    @property
    def unit(self) -> str | None:
        """None for objects that are in the cluster rather than in the checked tree."""

    @property
    def entries(self) -> Sequence[IndexEntry]: ...
    def object(self, position: int) -> Object:
        """The object as the cluster would store it."""

    def unredacted(self, position: int) -> Unredacted: ...
    def locate(self, position: int, path: FieldPath) -> Location: ...


Definition = tuple[ObjectSource, int]


class Definitions:
    """The answer to one lookup. Thousands may ask for it, so each way to sort it is kept."""

    def __init__(self, entries: Sequence[Definition]) -> None:
        self.entries = entries
        self.in_tree = [entry for entry in entries if entry[0].unit is not None]
        self.live = [entry for entry in entries if entry[0].unit is None]
        self._from_units: dict[str, Definitions] = {}
        self._agreements: dict[int, bool] = {}

    @cached_property
    def identities(self) -> list[Key]:
        return sorted({source.entries[position][0] for source, position in self.entries})

    def in_unit(self, unit: str) -> Sequence[Definition]:
        return self._below.get((unit, ""), ())

    def in_file(self, unit: str | None, file: str) -> Sequence[Definition]:
        return self._by_file.get((unit, file), ())

    def seen_from(self, unit: str) -> "Definitions":
        """Leaves out the namespaced objects of other units."""
        if not self.entries:
            return self
        if unit not in self._from_units:
            positions = sorted((*self._by_scope.get(unit, ()), *self._by_scope.get(None, ())))
            self._from_units[unit] = Definitions([self.entries[at] for at in positions])
        return self._from_units[unit]

    def nearest(self, unit: str, file: str) -> Sequence[Definition]:
        """Prefers the unit's own, and among those the ones closest to the file's folder."""
        scope = unit if self.in_unit(unit) else None
        folders = _folders(file)
        for place in (f"{folders[-1]}.", *reversed(folders)):
            if found := self._below.get((scope, place)):
                return found
        return self.live[-1:]  # of the cluster's own files, the last one given is the newest

    def agree(self, nearest: Sequence[Definition]) -> bool:
        """Says whether the definitions that `nearest` gave are all the same object."""
        if len(nearest) == 1:
            return True
        if id(nearest) not in self._agreements:  # a longer list is one of `_below`, and so is kept
            first, *others = (source.object(position) for source, position in nearest)
            self._agreements[id(nearest)] = all(other == first for other in others)
        return self._agreements[id(nearest)]

    @cached_property
    def _by_file(self) -> dict[tuple[str | None, str], list[Definition]]:
        groups = defaultdict(list)
        for entry in self.in_tree:
            groups[entry[0].unit, entry[0].file].append(entry)
        return groups

    @cached_property
    def _by_scope(self) -> dict[str | None, list[int]]:
        groups = defaultdict(list)
        for at, (source, position) in enumerate(self.entries):
            is_own = is_namespaced(*source.entries[position][0][:2])
            groups[source.unit if is_own else None].append(at)
        return groups

    @cached_property
    def _below(self) -> dict[tuple[str | None, str], list[Definition]]:
        """By unit, or None for any, and by place: `a/` is at any depth, `a/.` right in it."""
        groups = defaultdict(list)
        for entry in self.in_tree:
            folders = _folders(entry[0].file)
            for place in (*folders, f"{folders[-1]}."):
                groups[entry[0].unit, place].append(entry)
                groups[None, place].append(entry)
        return groups


def _folders(file: str) -> list[str]:
    """The folders around a file, from the root down, each as the start of its files' paths."""
    return ["", *(file[: at + 1] for at, char in enumerate(file) if char == "/")]


class Coverage(NamedTuple):
    """Where an object that is not listed is known not to exist."""

    complete: bool = False
    listings: frozenset[Key] = frozenset()
    upcoming: frozenset[str] = frozenset()  # kinds to which an upgrade may add objects
    kinds_in_git: tuple[str, ...] = ()


class Inventory:
    def __init__(
        self,
        within: Callable[[Scope], Iterable[Definition]],
        coverage: Coverage,
        removed: frozenset[Key] = frozenset(),
        base: "Callable[[], Inventory] | None" = None,
        unread: Callable[[Scope], Sequence[Unread]] = lambda _: (),
    ) -> None:
        self.unread = cache(unread)  # only a lookup that finds nothing needs them
        self._unread_by_listing: dict[Key, list[Unread]] = {}
        self.base = base  # gives the same cluster before the change
        self.coverage = coverage
        self.removed = removed  # by the change under review
        self.removed_listings = {key[:3] for key in removed}
        self.not_checked: dict[Key, NotChecked | None] = {}  # by listing, as they are asked for
        self.memo: dict[Any, Any] = {}
        self._within = within
        self._indexes: dict[Scope, dict[Key, list[Definition]]] = {}
        self._definitions: dict[Key, Definitions] = {}

    def unread_with(self, listing: Key) -> list[Unread]:
        """Gives the unread files that may have an object of the listing."""
        if listing not in self._unread_by_listing:
            unread = self.unread(scope_of(listing))
            self._unread_by_listing[listing] = [u for u in unread if listing[1] in u.kinds]
        return self._unread_by_listing[listing]

    def at(self, key: Key) -> Sequence[Definition]:
        """A scope is indexed when it is first asked about: a run may need only a few."""
        scope = (key[2] or scope_of(key)) if len(key) > 2 else key[0]
        if scope not in self._indexes:
            self._indexes[scope] = _index(self._within(scope))
        return self._indexes[scope].get(key, ())

    def definitions(self, key: Key) -> Definitions:
        """Gives the same as `at`, with the ways to search it."""
        if len(entries := self.at(key)) < 2:  # the usual case is not worth the memory
            return Definitions(entries) if entries else _NONE
        if key not in self._definitions:
            self._definitions[key] = Definitions(entries)
        return self._definitions[key]


_NONE = Definitions(())


def scope_of(key: Key) -> Scope:
    """The key is an identity or a listing."""
    if key[2] or is_namespaced(key[0], key[1]):
        return key[2]
    return (*key[:2], *key[3:]) if key[1] == "Namespace" else key[:2]


def by_scope(sources: Iterable[ObjectSource]) -> defaultdict[Scope, list[Definition]]:
    found: defaultdict[Scope, list[Definition]] = defaultdict(list)
    for source in sources:
        for position, (identity, _) in enumerate(source.entries):
            found[scope_of(identity)].append((source, position))
            if identity[:2] == ("", "Namespace"):
                found[identity[:2]].append((source, position))
    return found


def _index(entries: Iterable[Definition]) -> dict[Key, list[Definition]]:
    index: defaultdict[Key, list[Definition]] = defaultdict(list)
    for entry in entries:
        for key in keys(entry[0].entries[entry[1]]):
            index[key].append(entry)
    return index


def none_unread(kind: str) -> Key:
    """This is recorded for an answer that holds while no unread file has the kind."""
    return (*UNREAD, kind)


def keys(entry: IndexEntry) -> Iterator[Key]:
    """The lookups whose answer this object is part of."""
    identity, unique_keys = entry
    yield identity
    yield identity[:3]
    for unique_key in unique_keys:
        yield identity[2], unique_key
