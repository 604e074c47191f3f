"""Decides what becomes of an object, from what becomes of its owner.

A deployer object that another one applies is such an object too, so one decision serves both.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from vmgate.inventory.ownership import protection
from vmgate.inventory.ownership.model import KEPT, Fate
from vmgate.inventory.ownership.pairing import paired
from vmgate.inventory.ownership.protection import Protection
from vmgate.sources.owners import Guards, Owner, OwnerId

_RELEASE_PARTS = ("release name", "target namespace", "storage namespace", "chart name")
_PRUNES = {"ApplicationSet": "no longer generates", "HelmRelease": "no longer renders"}


class Owned(NamedTuple):
    """An object of the base, as far as its fate depends on it."""

    guards: Guards  # those of the base, since deployers read them from the live object
    holders: Sequence[OwnerId]  # the owners that apply it after the change
    title: str = "it"
    is_dropped: bool = False  # the folder that had it is still there, without it


class Succession:
    def __init__(
        self, before: Sequence[Owner], after: Sequence[Owner], is_empty: Callable[[Owner], bool]
    ) -> None:
        """`is_empty` says whether an owner of the change has nothing to apply."""
        self.before = {owner.id: owner for owner in before}
        self._after = {owner.id: owner for owner in after}
        self._is_empty = is_empty
        self._later = paired(self.before, self._after)
        self._earlier = {new: old for old, new in self._later.items()}
        self._fates: dict[OwnerId, Fate] = {}

    def later(self, owner: OwnerId) -> Owner | None:
        """The same deployer object after the change, if Git still has it."""
        return self._after[self._later[owner]] if owner in self._later else None

    def earlier(self, owner: OwnerId) -> OwnerId | None:
        return self._earlier.get(owner)

    def carries_on(self, owner: OwnerId) -> bool:
        """Says whether the owner keeps every object that it still applies."""
        old, new = self.before[owner], self.later(owner)
        if new is None or self._of_owner(old).deletes:
            return False
        return not (_reinstalled_for(old, new) or _is_redirected(old, new))

    def of_object(self, owner: OwnerId, owned: Owned) -> Fate:
        old, new = self.before[owner], self.later(owner)
        ending = self._of_owner(old)
        owned = owned._replace(holders=[h for h in owned.holders if not self._is_only_a_file(h)])
        if ending.deletes:
            fate = self._cascaded(old, owned, ending)
        elif new is None:
            fate = self._left_behind(old, owned, ending)
        elif _is_redirected(old, new):
            reason = (
                f"{owner.title} now applies to another cluster, and deletes nothing in this one"
            )
            fate = Fate("orphaned", reason)
        elif part := _reinstalled_for(old, new):
            fate = self._reinstalled(old, new, owned, part)
        elif new.id in owned.holders:
            return KEPT
        else:
            fate = self._pruned(old, new, owned)
        return fate._replace(owner=old, files=ending.files | {old.file, (new or old).file})

    def _of_owner(self, owner: Owner) -> Fate:
        """The reason for a deletion ends with the owner's title."""
        if owner.id not in self._fates:
            self._fates[owner.id] = KEPT  # two owners may apply each other
            new = self.later(owner.id)
            owned = Owned(owner.guards, new.parents if new else (), owner.id.title)
            # Nothing in the repo applies a topmost owner, so Git is taken at its word.
            topmost = KEPT if new else Fate("deleted", f"it removes {owner.id.title}")
            fates = [self.of_object(parent, owned) for parent in owner.parents]
            fate = min(fates, key=lambda fate: fate.harm, default=topmost)
            if new is None and not fate.assumes:
                fate = fate._replace(assumes=self._perhaps_unseen(owner.id))
            self._fates[owner.id] = fate
        return self._fates[owner.id]

    def _is_only_a_file(self, owner: OwnerId) -> bool:
        """A deployer object may stay in Git while the one that applied it deletes it."""
        earlier = self.earlier(owner)
        return earlier is not None and self._of_owner(self.before[earlier]).outcome == "deleted"

    def _cascaded(self, owner: Owner, owned: Owned, ending: Fate) -> Fate:
        if owner.keeps_all:
            return self._spared(owned, f"{ending.reason}, which {owner.keeps_all}", ending.assumes)
        reason = f"{ending.reason}, which {owner.cascades}"
        shield = protection.against_cascade(owner, owned.guards)
        if shield and not (shield.fails_if and owned.holders):
            return self._spared(owned, f"{reason} but {shield.clause}", ending.assumes)
        if owned.title != "it":
            reason += f" and so deletes {owned.title}"
        assumes = ending.assumes or (shield.fails_if if shield else "")
        return self._lost(owned, reason, protection.steps_before_cascade(owner), assumes)

    def _reinstalled(self, old: Owner, new: Owner, owned: Owned, part: str) -> Fate:
        reason = f"it alters the {part} of {old.id.title}"
        assumes = f"{old.id.title} is resumed" if new.is_suspended else ""
        owner = old._replace(keeps_all="", cascades="then uninstalls its release")
        return self._cascaded(owner, owned, Fate("deleted", reason, assumes=assumes))

    def _left_behind(self, owner: Owner, owned: Owned, ending: Fate) -> Fate:
        """The owner has left Git but not the cluster, where it goes on syncing its folder."""
        if owned.is_dropped and (fate := self._pruned(owner, owner, owned)).deletes:
            return fate
        is_harmless = owner.keeps_all or protection.against_cascade(owner, owned.guards)
        if owned.holders and is_harmless:
            return self._spared(owned, ending.reason)
        reason = f"{ending.reason}, so {owner.id.title} stays in the cluster"
        if is_harmless:
            return Fate("orphaned", reason)
        steps = f"delete {owner.id.title} only without its objects, or they go with it"
        return Fate("orphaned", reason, steps)

    def _pruned(self, old: Owner, new: Owner, owned: Owned) -> Fate:
        title, kind = old.id.title, old.id.kind
        is_empty = self._is_empty(new)
        shield = protection.against_pruning(new, owned.guards, is_empty=is_empty)
        reason = f"{title} {_PRUNES.get(kind, 'prunes')} {owned.title}"
        assumes = self._perhaps_applied(old, new)
        if shield is None and self._waits_for_heir(new, owned):
            shield = Protection("waits for its new owner")
        elif shield and not protection.against_pruning(old, owned.guards, is_empty=is_empty):
            # The new commit may reach the owner before its own new settings do.
            reason = (
                f"{title} may sync before its own change arrives, and then prunes {owned.title}"
            )
            shield = None
        if shield and not (shield.fails_if and owned.holders):
            reason = f"{title} no longer applies {owned.title}, but {shield.clause}"
            return self._spared(owned, reason, assumes)
        assumes = assumes or (shield.fails_if if shield else "")
        return self._lost(owned, reason, protection.steps_before_pruning(old), assumes)

    def _spared(self, owned: Owned, reason: str, assumes: str = "") -> Fate:
        if heir := self._heir(owned):
            return Fate("adopted", reason, heir=heir)
        return Fate("orphaned", reason, assumes=assumes)

    def _lost(self, owned: Owned, reason: str, steps: str, assumes: str) -> Fate:
        heir = self._heir(owned)
        return Fate("replaced" if heir else "deleted", reason, steps, assumes, heir=heir)

    def _heir(self, owned: Owned) -> Owner | None:
        return self._after[owned.holders[0]] if owned.holders else None

    def _waits_for_heir(self, owner: Owner, owned: Owned) -> bool:
        """Flux holds a Kustomization until those of the same source have applied the commit."""
        heirs = (self._after[holder] for holder in owned.holders)
        return any(h.id.name in owner.waits_for and h.repository == owner.repository for h in heirs)

    def _perhaps_applied(self, old: Owner, new: Owner) -> str:
        """What vmgate did not see in the base either cannot be where a known object went."""
        if old.id.kind == "ApplicationSet":
            gaps = new.gaps if new.generators != old.generators else frozenset()
        else:
            gaps = new.gaps - old.gaps
        return f"{new.id.title} syncs and leaves it out ({min(gaps)})" if gaps else ""

    def _perhaps_unseen(self, gone: OwnerId) -> str:
        """Gives the assumption behind taking a deployer object for removed, if there is one."""
        if gone.kind == "Application" and self._unknown_generator:
            return f"{self._unknown_generator.title} does not generate {gone.title}"
        for new in self._after:
            is_open = any("${" in name or "{{" in name for name in (gone.name, new.name))
            if is_open and new.kind == gone.kind and new not in self._earlier:
                return f"{new.title} is not {gone.title}"
        return ""

    @cached_property
    def _unknown_generator(self) -> OwnerId | None:
        for new in self._after.values():
            if new.id.kind == "ApplicationSet" and new.gaps:
                old = self.earlier(new.id)
                if old is None or self.before[old].generators != new.generators:
                    return new.id
        return None


def _reinstalled_for(old: Owner, new: Owner) -> str:
    parts = zip(_RELEASE_PARTS, old.release, new.release, strict=True)
    return next((name for name, one, other in parts if one and other and one != other), "")


def _is_redirected(old: Owner, new: Owner) -> bool:
    """A name and a URL may well stand for one cluster, and so may a placeholder."""
    targets = old.target, new.target
    if old.target == new.target or any("${" in each or "{{" in each for each in targets):
        return False
    return not all(targets) or ("://" in old.target) == ("://" in new.target)
