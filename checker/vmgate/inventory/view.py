"""The inventory as one object sees it. Every lookup is recorded, misses too."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from vmgate.errors import Unknown
from vmgate.findings import NEEDS_SNAPSHOT, NEEDS_SNAPSHOT_OF_VMS, NEEDS_WIDER_SNAPSHOT, NotChecked
from vmgate.inventory.cluster_files.saved_kinds import LISTED
from vmgate.inventory.index import (
    UNREAD,
    Coverage,
    Definition,
    Definitions,
    Inventory,
    Key,
    none_unread,
)
from vmgate.kinds import is_namespaced, resolve
from vmgate.values import Object

T = TypeVar("T")

_SECRET = (
    "not in the checked files, and a snapshot never holds a Secret; add it to the repo,"
    " such as by a SealedSecret or an ExternalSecret, or see to it that the cluster has it"
)
_NOT_SAVED = (
    "not in the checked files, and a snapshot does not save this kind;"
    " save them with `kubectl get -o yaml`, and list the file in cluster.files"
)
_NO_NAMESPACE = "the manifest has no namespace; set one with --namespace or in the config"
_AMBIGUOUS = "several files define one in different ways; give each a cluster.name under `paths`"


class View:
    __slots__ = (
        *("_file", "_inventory", "_is_local", "_unit"),
        *("lookups", "namespace", "not_checked", "sought"),
    )

    def __init__(self, inventory: Inventory, namespace: str, unit: str, file: str) -> None:
        self._inventory = inventory
        self.namespace = namespace
        self._unit = unit
        self._file = file
        self._is_local = False  # an answer depended on where this object stands
        self.lookups: set[Key] = set()
        self.not_checked: set[NotChecked] = set()  # what could not be checked
        self.sought: set[tuple[NotChecked, str]] = set()  # with the name that was looked up

    def find(self, kind: str, name: str, namespace: str | None = None) -> Object | None:
        """Gives the object if it is known to exist, and null otherwise."""
        key = (*_listing(kind, namespace or self.namespace), name)
        self.lookups.add(key)
        return self._certain(key) if self._inventory.at(key) else None

    def get(self, kind: str, name: str, namespace: str | None = None) -> Object | None:
        """Gives the object, or null if it is known not to exist.

        Otherwise the answer is unknown.
        """
        listing = _listing(kind, namespace or self.namespace)
        found = self._choose(key := (*listing, name))
        if (
            found is None
            and key not in self._inventory.removed
            and (unchecked := self._unchecked(listing, name))
        ):
            self.sought.add((unchecked, name))
            raise Unknown(*unchecked)
        return found

    def lacks(self, kind: str, name: str) -> bool:
        """Says whether the object is known not to exist.

        If the input cannot tell, the answer is false and the kind is listed as not checked.
        """
        listing = _listing(kind, self.namespace)
        key = (*listing, name)
        self.lookups.add(key)
        if key in self._inventory.removed:
            return True
        if self._inventory.at(key) and self._entries(key):
            return False
        if unchecked := self._unchecked(listing, name):
            self.not_checked.add(unchecked)
            self.sought.add((unchecked, name))
        return unchecked is None

    def has(self, kind: str, name: str) -> bool:
        """Says whether the input has the object, without loading it."""
        self.lookups.add(key := (*_listing(kind, self.namespace), name))
        return bool(self._inventory.at(key))

    def has_any(self, kind: str) -> bool:
        """Says whether the input has an object of the kind, without loading it."""
        self.lookups.add(listing := _listing(kind, self.namespace))
        return bool(self._inventory.at(listing))

    def unread(self, kind: str, name: str | None = None) -> str:
        """Names a file that was skipped or cannot be read and may define the object, if any."""
        self.lookups.add(UNREAD)
        return self._unread_file(_listing(kind, self.namespace), name)

    def can_tell(self, *kinds: str) -> bool:
        """Says whether the input has anything on one of these kinds.

        If not, the first is listed as not checked.
        """
        return self.can_tell_of("", *kinds)

    def can_tell_of(self, name: str, *kinds: str) -> bool:
        """Does the same as `canTell`, and has the report name the object that is looked for."""
        if unchecked := self.memoize(kinds, lambda: self._first_unchecked(kinds)):
            self.not_checked.add(unchecked)
            self.sought.add((unchecked, name))
        return unchecked is None

    def known(self, kind: str, namespace: str | None = None) -> list[Object]:
        """Gives the objects of a kind that are known to exist, sorted by name."""
        listing = _listing(kind, namespace or self.namespace)
        if not self._inventory.at(listing):
            self.lookups.add(listing)
            return []
        return self.memoize(listing, lambda: self._objects(listing, self._certain))

    def every(self, kind: str, namespace: str | None = None) -> list[Object]:
        """Gives all objects of a kind. If there may be more, the answer is unknown."""
        listing = _listing(kind, namespace or self.namespace)
        if unchecked := self._unchecked(listing):
            raise Unknown(*unchecked)
        return self.memoize(("every", listing), lambda: self._objects(listing, self._choose))

    def marked(self, unique_key: str) -> list[Object]:
        """Gives the VMs of this namespace that have a unique key, such as `claim/NAME`."""
        return list(self.each_marked(unique_key))

    def each_marked(self, unique_key: str) -> Iterator[Object]:
        """Gives the same one by one, so that only those that are taken are loaded and recorded."""
        # An alternative definition has a say even if it lacks the mark, so each lookup is kept.
        return filter(None, map(self._certain, self._identities((self.namespace, unique_key))))

    def is_indexed(self, key: Key) -> bool:
        """Says whether any object is in a listing, or has a mark. It loads none of them."""
        return bool(self._entries(key))

    def is_shared(self, unique_key: str) -> bool:
        """Says whether several objects have the unique key. It loads none of them."""
        self.lookups.add(key := (self.namespace, unique_key))
        if len(self._inventory.at(key)) < 2:
            return False
        return len(self._identities(key)) > 1

    def was_removed(self, kind: str, name: str) -> bool:
        """Says whether the change removes this object."""
        key = (*_listing(kind, self.namespace), name)
        self.lookups.add(key)
        return key in self._inventory.removed

    def before(self) -> "View":
        """The same view before the change. Without a base, nothing has changed."""
        base = self._inventory.base
        self._is_local = True
        return self.moved(base() if base else self._inventory, self.namespace)

    def moved(self, inventory: Inventory, namespace: str) -> "View":
        """The view of another inventory or namespace. Its lookups count as this one's."""
        view = View(inventory, namespace, self._unit, self._file)
        view.record_in(self)
        return view

    def record_in(self, other: "View") -> None:
        """From now on, this view's lookups, answered or not, count as the other's."""
        self.lookups, self.not_checked, self.sought = other.lookups, other.not_checked, other.sought

    def definitions(self, identity: Key) -> Sequence[Definition]:
        """Every place in the checked tree that defines the object."""
        return self._found(identity).in_tree

    def applied_together(self, identity: Key) -> Sequence[Definition]:
        """The definitions in this object's unit, or in its file if that is a loose one."""
        if len(entries := self._entries(identity)) < 2:
            return entries
        found = self._found(identity)
        return found.in_unit(self._unit) if self._unit else found.in_file("", self._file)

    def every_definition(self, kind: str) -> list[Definition]:
        """Every definition of an object of the kind, with alternatives and live objects."""
        entries = self._entries(_listing(kind, self.namespace))
        removed = self._inventory.removed
        return [(source, at) for source, at in entries if source.entries[at][0] not in removed]

    def live(self, identity: Key) -> Object | None:
        """The object as the cluster's own files have it."""
        entries = self._entries(identity)
        for source, position in self._found(identity).live[-1:] if len(entries) > 1 else entries:
            if source.unit is None:
                return source.object(position)
        return None

    def source_of(self, identity: Key) -> Definition | None:
        """The definition that a lookup from here finds."""
        return next(iter(self._nearest(identity)), None)

    def alternatives(self, identity: Key) -> Sequence[Definition]:
        """The definitions that are equally close to this object, unless the change removes it."""
        entries = self._entries(identity)
        if identity in self._inventory.removed:
            return ()
        return self._nearest(identity) if len(entries) > 1 else entries

    def memoize(self, topic: Hashable, compute: Callable[[], T]) -> T:
        """Work out something from lookups once for the namespace, or else once for the folder."""
        memo = self._inventory.memo
        known: tuple[T, set[Key], bool] | None = memo.get((topic, self.namespace))
        if known is None:
            here = topic, self.namespace, self._unit, self._file.rpartition("/")[0]
            known = memo.get(here) or self._worked_out(compute)
            memo[here if known[2] else here[:2]] = known
        result, lookups, is_local = known
        self.lookups |= lookups
        self._is_local |= is_local
        return result

    def _worked_out(self, compute: Callable[[], T]) -> tuple[T, set[Key], bool]:
        outer, was_local = self.lookups, self._is_local
        self.lookups, self._is_local = set(), False
        try:
            return compute(), self.lookups, self._is_local
        finally:
            outer |= self.lookups
            self.lookups, self._is_local = outer, was_local or self._is_local

    def _first_unchecked(self, kinds: Sequence[str]) -> NotChecked | None:
        inventory = self._inventory
        listings = [_listing(kind, self.namespace) for kind in kinds]
        self.lookups.update(listings)
        is_told = any(
            not self._unchecked(each) or inventory.at(each) or each in inventory.removed_listings
            for each in listings
        )
        return None if is_told else self._unchecked(listings[0])  # of the kind that matters most

    def _unchecked(self, listing: Key, name: str | None = None) -> NotChecked | None:
        """None if every object of the listing is known, or at least whether it has this name."""
        not_checked = self._inventory.not_checked
        if listing not in not_checked:
            not_checked[listing] = _unchecked(listing, self._inventory.coverage)
        _, kind, namespace = listing
        unchecked = not_checked[listing]
        # Git holds the namespaces of its own objects, and not the platform's.
        if unchecked and not (
            kind in self._inventory.coverage.kinds_in_git
            and (namespace == self.namespace if namespace else not is_namespaced(*listing[:2]))
        ):
            return unchecked
        file = self._unread_file(listing, name)
        self.lookups.add(UNREAD if file else none_unread(kind))
        return (
            NotChecked(f"{kind} objects", f"{file} may define one, and was not read")
            if file
            else None
        )

    def _unread_file(self, listing: Key, name: str | None) -> str:
        unread = self._inventory.unread_with(listing)
        return next((each.file for each in unread if each.may_define(name)), "") if unread else ""

    def _entries(self, key: Key) -> Sequence[Definition]:
        self.lookups.add(key)
        return self._inventory.at(key) if self.namespace else self._found(key).entries

    def _found(self, key: Key) -> Definitions:
        self.lookups.add(key)
        found = self._inventory.definitions(key)
        if self.namespace or not found.entries:
            return found
        # Two units that name no namespace may well go to different ones.
        self._is_local = True
        return found.seen_from(self._unit)

    def _identities(self, key: Key) -> list[Key]:
        return self._found(key).identities

    def _objects(self, listing: Key, load: Callable[[Key], Object | None]) -> list[Object]:
        identities = self._identities(listing)
        recorded, self.lookups = self.lookups, set()  # the one key stands for all that it lists
        try:
            return _loaded(identities, load)
        finally:
            self.lookups = recorded

    def _certain(self, identity: Key) -> Object | None:
        try:
            return self._choose(identity)
        except Unknown:
            return None

    def _choose(self, identity: Key) -> Object | None:
        entries = self._entries(identity)
        if not entries or identity in self._inventory.removed:
            return None
        if len(entries) == 1:
            return entries[0][0].object(entries[0][1])
        found, nearest = self._found(identity), self._nearest(identity)
        if not found.agree(nearest):
            ambiguous = NotChecked(f"{identity[1]} objects", _AMBIGUOUS)
            self.sought.add((ambiguous, identity[3]))
            raise Unknown(*ambiguous)
        chosen = nearest[0][0].object(nearest[0][1])
        # Git says what the object will be, and only the cluster can tell its status.
        for source, position in found.live:
            if "status" in (live := source.object(position)):
                return {**chosen, "status": live["status"]}
        return chosen

    def _nearest(self, identity: Key) -> Sequence[Definition]:
        """Definitions of one object are alternatives, and the closest to this object counts."""
        self._is_local = True
        if len(entries := self._entries(identity)) < 2:
            return entries
        return self._found(identity).nearest(self._unit, self._file)


def _loaded(identities: Sequence[Key], load: Callable[[Key], Object | None]) -> list[Object]:
    return [found for identity in identities if (found := load(identity))]


@lru_cache(maxsize=4096)
def _listing(name: str, namespace: str) -> Key:
    group, kind, namespaced = resolve(name)
    return group, kind, namespace if namespaced else ""


def _unchecked(listing: Key, coverage: Coverage) -> NotChecked | None:
    group, kind, namespace = listing
    if kind in coverage.upcoming:
        return NotChecked(f"{kind} objects", "none is known today, and the upgrade may add some")
    supply = _supply(group, kind, coverage)
    if not namespace and is_namespaced(group, kind):
        is_saved = coverage.listings and supply not in (_SECRET, _NOT_SAVED)
        is_supplied = coverage.complete or is_saved or kind in coverage.kinds_in_git
        return NotChecked(f"{kind} objects", _NO_NAMESPACE if is_supplied else supply)
    is_covered = coverage.complete or listing in coverage.listings
    return None if is_covered else NotChecked(f"{kind} objects", supply)


def _supply(group: str, kind: str, coverage: Coverage) -> str:
    """Says how to make the objects of a kind known."""
    if kind == "VirtualMachine":
        return NEEDS_SNAPSHOT_OF_VMS
    if any(resolve(name)[:2] == (group, kind) for name in (*LISTED, "Namespace", "StoragePolicy")):
        return NEEDS_WIDER_SNAPSHOT if coverage.listings else NEEDS_SNAPSHOT
    return _SECRET if (group, kind) == ("", "Secret") else _NOT_SAVED
