"""What a change does to an object of the base."""

from typing import Literal, NamedTuple

from vmgate.sources.owners import Owner
from vmgate.values import Object

# kept: its owner goes on applying it. adopted: another owner takes it over.
# orphaned: it stays in the cluster, and nothing in Git applies it.
# deleted: it is gone. replaced: it is deleted, or may be, and is then created anew.
FateName = Literal["kept", "adopted", "orphaned", "replaced", "deleted"]
BY_HARM: tuple[FateName, ...] = ("kept", "adopted", "orphaned", "replaced", "deleted")


class Fate(NamedTuple):
    outcome: FateName
    reason: str = ""  # a clause that says why
    steps: str = ""  # the safe order of steps
    assumes: str = ""  # what must hold for this outcome, if the input does not say
    owner: Owner | None = None  # in the base
    heir: Owner | None = None  # another owner that applies it after the change
    files: frozenset[str] = frozenset()  # of the deployer objects that have a part in it

    @property
    def is_safe(self) -> bool:
        return self.outcome in ("kept", "adopted")

    @property
    def deletes(self) -> bool:
        return self.outcome in ("deleted", "replaced")

    @property
    def is_certain(self) -> bool:
        return self.owner is not None and not self.assumes

    @property
    def harm(self) -> tuple[bool, int]:
        return self.deletes and self.is_certain, BY_HARM.index(self.outcome)

    @property
    def verb(self) -> str:
        """Fits between "this change" and the object's name."""
        if self.outcome == "deleted":
            return "deletes" if self.is_certain else "may delete"
        if self.outcome == "replaced":
            return f"{'can' if self.is_certain else 'may'} delete and re-create"
        return {"orphaned": "orphans", "adopted": "hands over", "kept": "keeps"}[self.outcome]

    def as_object(self) -> Object:
        """This is how rules see it."""
        return {
            "outcome": self.outcome,
            "deletes": self.deletes,
            "certain": self.is_certain,
            "verb": self.verb,
            "reason": self.reason,
            "steps": self.steps,
            "assumes": self.assumes,
            "owner": self.owner.id.name if self.owner else "",
            "heir": self.heir.id.name if self.heir else "",
        }


KEPT = Fate("kept")
