"""Finds the sources that a change touches itself: through their files, or through their owner."""

from collections.abc import Sequence
from typing import NamedTuple

from vmgate.engine.workspace import Workspace
from vmgate.inventory.sources import LoadedSource
from vmgate.sources.owners import Owner, OwnerId


class Touched(NamedTuple):
    before: list[LoadedSource]  # as only the base has them
    after: list[LoadedSource]

    @property
    def sources(self) -> list[LoadedSource]:
        return [*self.before, *self.after]


def touched_by(workspace: Workspace) -> Touched:
    revision, base_tree = workspace.revision, workspace.base_tree
    assert revision.base
    assert base_tree
    owners = _altered_owners(revision.base.owners, revision.owners)

    def is_touched(source: LoadedSource) -> bool:
        if source in revision.changed or source.description.owner in owners:
            return True
        # A finding may point at the sync options in the deployer's file.
        options = source.description.options
        declaration = options and options.declaration
        return bool(declaration and declaration.file in base_tree.changed)

    return Touched(revision.outdated, list(filter(is_touched, revision.sources)))


def _altered_owners(before: Sequence[Owner], after: Sequence[Owner]) -> set[OwnerId]:
    """Gives the owners whose settings differ, and all that these apply in turn."""
    earlier, later = ({owner._replace(sources=0) for owner in each} for each in (before, after))
    altered = {owner.id for owner in earlier ^ later}
    while more := {o.id for o in earlier if not altered.isdisjoint(o.parents)} - altered:
        altered |= more
    return altered
