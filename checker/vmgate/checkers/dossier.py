"""What the engine hands to a pack, and what it takes back.

A pack is a package with a module `judge`, whose `judge(dossier)` yields Charges.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from vmgate.findings import Fault, Identity, NotChecked, Subject
from vmgate.inventory.view import View
from vmgate.sources.model import FileFault, Origin
from vmgate.values import FieldPath, Object, leaves


class Paper(NamedTuple):
    """A document that a finding can land in."""

    value: Any  # of a pack's own documents a mapping: `{}` if it is anything else
    file: str  # from the root of the tree
    line: int
    origin: Origin
    identity: Identity | None = None  # a rule's `related.object` may be one of these
    subject: Subject | None = None
    placeholders: tuple[FieldPath, ...] = ()
    recreate: bool = False

    def is_open(self, path: FieldPath) -> bool:
        """Whether something else fills in the value at `path`, or a value that holds it."""
        return any(path[: len(hole)] == hole for hole in self.placeholders)

    def open_texts(self) -> frozenset[str]:
        holes = set(self.placeholders)
        found = leaves(self.value) if holes else ()
        return frozenset(str(leaf) for path, leaf in found if path in holes)


class Attachment(NamedTuple):
    """Another file of the same revision."""

    papers: tuple[Paper, ...]  # its documents that are not empty
    faults: tuple[FileFault, ...]  # why some of it could not be read


class Charge(NamedTuple):
    """A fault, and the document that its path is in."""

    paper: Paper
    fault: Fault


class RunRules(Protocol):
    def __call__(
        self,
        kind: str,
        obj: Object,
        facts: Any,
        *,
        old: Object | None = None,
        cluster: View | None = None,
        unresolved: frozenset[str] = frozenset(),
    ) -> list[Fault]:
        """Runs the `validation` and `advice` rules for `<kind>.<pack>` on the object.

        No finding rests on one of the file's placeholders, nor on a string of `unsettled`.
        """


class Dossier(NamedTuple):
    """One file of a pack, and all that judging it may draw on."""

    file: str
    papers: tuple[Paper, ...]
    earlier: tuple[Paper, ...]  # the same file in the base, wherever it was; empty if it is new
    incomplete: bool  # some of its documents could not be read
    config: Object  # the pack's section
    config_folder: str  # where that section's paths start, from the root of the tree
    namespace: str  # the config's default for this file; may be empty
    # By its path from the root. An OSError says why not; EXDEV that it lies outside the repo.
    read: Callable[[str], Attachment]
    view: Callable[[str], View]  # the Kubernetes objects, as seen from a namespace
    paper_of: Callable[[Object], Paper | None]  # for an object of a view, if the tree defines it
    run_rules: RunRules
    not_checked: set[NotChecked]  # collects what could not be checked

    def before(self, paper: Paper) -> Paper | None:
        """The document's base revision, unless it is marked to be created anew."""
        same = (old for old in self.earlier if old.identity == paper.identity)
        return None if paper.recreate else next(same, None)
