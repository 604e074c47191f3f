"""Sorts the objects into groups that move together, because they share some text."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from vmgate.context import Context
from vmgate.engine import Workspace, context_at
from vmgate.kinds import OPERATOR_GROUPS, version_of
from vmgate.migrate.model import Passage, Place, Rewrites, Unproven
from vmgate.migrate.parts import Contribution, parts_of, rewrites_of
from vmgate.migrate.proof import require_provable
from vmgate.migrate.versions import is_older, known_versions, served_versions
from vmgate.values import dig


class Member(NamedTuple):
    """One object. A base's manifest gives one for each overlay."""

    context: Context
    parts: list[Contribution]

    @property
    def version(self) -> str:
        return version_of(self.context.written)

    @property
    def place(self) -> Place:
        manifest, identity = self.context.manifest, self.context.identity
        name = dig(self.parts[0].value, "metadata", "name") if self.parts else None
        return Place(manifest.file, manifest.line, f"{identity.kind} {name or identity.name}")

    @property
    def served(self) -> list[str]:
        context = self.context
        return served_versions(context.cluster, context.settings, *context.identity[:2])


@dataclass(eq=False)
class MovingGroup:
    members: list[Member]
    to: str
    rewrites: Rewrites = field(default_factory=dict)
    notes: dict[Place, list[str]] = field(default_factory=dict)
    # Why it stays, and the member that is the cause, if one is.
    obstacle: tuple[str, Member | None] | None = None


def groups_in(workspace: Workspace, to: str | None) -> Iterator[MovingGroup]:
    """Those that the PATH arguments select, and that have an object in an older version."""
    for members in _sharing_text(list(_members(workspace))):
        if not any(_is_selected(workspace, member) for member in members):
            continue
        common = [v for v in members[0].served if all(v in each.served for each in members)]
        wanted = to or (common[-1] if common else None)
        if wanted and (older := [member for member in members if _is_behind(member, wanted)]):
            yield _planned(MovingGroup(older, wanted))


def _members(workspace: Workspace) -> Iterator[Member]:
    for source in workspace.revision.sources:
        if source.description.pinned_by:  # its files are those of another revision
            continue
        for position, (identity, _) in enumerate(source.entries):
            if identity[0] in OPERATOR_GROUPS:
                context = context_at(workspace, source, position)
                yield Member(context, parts_of(context))


def _sharing_text(members: list[Member]) -> Iterator[list[Member]]:
    users: dict[Passage, list[int]] = defaultdict(list)
    for index, member in enumerate(members):
        for part in _version_bound(member):
            users[part].append(index)
    seen: set[int] = set()
    for first in range(len(members)):
        if first in seen:
            continue
        seen.add(first)
        reached = [first]
        for index in reached:
            for part in _version_bound(members[index]):
                fresh = [other for other in dict.fromkeys(users.pop(part, ())) if other not in seen]
                seen.update(fresh)
                reached += fresh
        yield [members[index] for index in sorted(reached)]


def _version_bound(member: Member) -> list[Passage]:
    """The parts that tie objects together. A patch that reads the same in any version does not."""
    newest = (known_versions(member.context.identity.kind) or [member.version])[-1]
    if len(member.parts) > 1:
        try:
            rewrites, _ = rewrites_of(member.context, member.parts, newest)
        except Unproven:
            pass
        else:
            return [member.parts[0].part, *rewrites]
    return [found.part for found in member.parts]


def _is_selected(workspace: Workspace, member: Member) -> bool:
    source = member.context.source
    if not member.parts:
        return workspace.is_selected(source)
    names = source.file, *(found.name for found in member.parts)
    return any(workspace.selected(name) for name in names)


def _is_behind(member: Member, version: str) -> bool:
    """Some kinds ended with their first version."""
    versions = [*member.served, *known_versions(member.context.identity.kind)]
    has_successor = any(is_older(member.version, other) for other in versions)
    return has_successor and is_older(member.version, version)


def _planned(group: MovingGroup) -> MovingGroup:
    for member in group.members:
        try:
            _add(group, member)
        except Unproven as unproven:
            group.obstacle = str(unproven), member
            break
    return group


def _add(group: MovingGroup, member: Member) -> None:
    context = member.context
    if group.to not in member.served:
        raise Unproven(f"its target, {context.target.name}, does not serve it in {group.to}")
    if member.parts:
        require_provable(context)
    rewrites, notes = rewrites_of(context, member.parts, group.to)
    for part, steps in rewrites.items():
        if group.rewrites.setdefault(part, steps) != steps:
            raise Unproven("it shares a patch with an object for which that must read otherwise")
    group.notes.setdefault(member.place, []).extend(notes)
