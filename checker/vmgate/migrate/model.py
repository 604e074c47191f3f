"""What a migration works on, and what it answers."""

from typing import NamedTuple

from vmgate.fix.text.drafts import Draft
from vmgate.fix.text.steps import Step
from vmgate.values import FieldPath

IN_A_CHART = "a Helm chart renders it, and templates are not rewritten"


class Unproven(Exception):
    """An object must stay as it is. The message says why, and holds none of its values."""


class Passage(NamedTuple):
    """Some text that goes into an object: its manifest, a patch, or what a patch selects."""

    file: str  # absolute, and through no link
    document: int
    at: FieldPath = ()
    inline: int | None = None  # the document within the string at `at`, for an inline patch


Rewrites = dict[Passage, tuple[Step, ...]]  # the steps start at the part


class Place(NamedTuple):
    file: str  # from the root of the tree
    line: int
    subject: str = ""  # kind and name; empty if the file gave no object


class Moved(NamedTuple):
    place: Place
    old: str  # versions
    new: str
    notes: tuple[str, ...]


class Left(NamedTuple):
    place: Place
    why: str


class Migration(NamedTuple):
    drafts: list[Draft]  # of the files that change
    moved: list[Moved]
    left: list[Left]
    root: str  # of the tree
    in_git: bool
