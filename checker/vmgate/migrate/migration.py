"""Rewrites every group in memory, reads the tree again, and gives up what fails its proof."""

import os
from collections import defaultdict
from collections.abc import Iterator

from vmgate.engine import Options, Workspace, context_at, loaded_workspace
from vmgate.fix.text.drafts import Drafts
from vmgate.fix.text.steps import Uneditable
from vmgate.inventory.sources import LoadedSource
from vmgate.kinds import version_of
from vmgate.migrate.editing import Editor
from vmgate.migrate.groups import Member, MovingGroup, groups_in
from vmgate.migrate.model import Left, Migration, Moved, Unproven
from vmgate.migrate.proof import prove
from vmgate.migrate.surroundings import surrounding_workspace
from vmgate.migrate.unread import unread_files

_DEPLOYER_GROUPS = ("argoproj.io", "kustomize.toolkit.fluxcd.io")

_Failures = dict[MovingGroup, tuple[str, Member | None]]


def migrated(options: Options, to: str | None) -> Migration:
    """Writes nothing. Without `to`, each object gets the newest version that its target serves."""
    workspace = surrounding_workspace(options)
    tree = workspace.tree
    groups = list(groups_in(workspace, to))
    drafts = _Trial(workspace).proven(groups)
    moved = {entry.place: entry for group in groups for entry in _moved(group)}
    left = {entry.place: entry for group in groups for entry in _left(group)}
    files = {place.file for place in (*left, *moved)}
    unread = [entry for entry in unread_files(workspace, to) if entry.place.file not in files]
    return Migration(
        [draft for _, draft in sorted(drafts.items())],
        sorted(moved.values()),
        sorted([*left.values(), *unread]),
        tree.root,
        tree.in_git,
    )


class _Trial:
    def __init__(self, workspace: Workspace) -> None:
        self.before = workspace
        self.names: dict[str, set[str]] = defaultdict(set)  # in the tree, by real path
        self.readers: dict[str, list[LoadedSource]] = defaultdict(list)  # by real path
        for source in workspace.revision.sources:
            for name in source.inputs:
                file = os.path.realpath(os.path.join(workspace.tree.root, name))
                self.names[file].add(name)
                self.readers[file].append(source)
        self.editor = Editor(self._read)

    def proven(self, groups: list[MovingGroup]) -> Drafts:
        """The drafts with all the groups that pass. Each of the others gets its obstacle."""
        for group in groups:
            try:
                if not group.obstacle:
                    self.editor.check(group.rewrites)
            except Uneditable as error:
                group.obstacle = str(error), None
        while hopeful := [group for group in groups if not group.obstacle]:
            drafts, failures = self._try(hopeful)
            if not failures:
                return drafts
            for group, obstacle in failures.items():
                group.obstacle = obstacle
        return {}

    def _read(self, file: str) -> bytes:
        if file not in self.names:
            raise Uneditable("a file that must change is no part of the checked tree")
        return self.before.tree.read(min(self.names[file]))

    def _try(self, groups: list[MovingGroup]) -> tuple[Drafts, _Failures]:
        drafts = self.editor.drafts({p: s for group in groups for p, s in group.rewrites.items()})
        edited = {name: d.content for file, d in drafts.items() for name in self.names[file]}
        after = loaded_workspace(self.before.options._replace(edited=edited))
        twins = {_key(source): source for source in after.revision.sources}
        suspects: dict[LoadedSource, dict[MovingGroup, None]] = defaultdict(dict)
        members: dict[LoadedSource, dict[int, tuple[MovingGroup, Member]]] = defaultdict(dict)
        for group in groups:
            for file in {part.file for part in group.rewrites}:
                for source in self.readers[file]:
                    suspects[source][group] = None
            for member in group.members:
                suspects[member.context.source][group] = None
                members[member.context.source][member.context.position] = group, member
        failures: _Failures = {}
        for source, involved in suspects.items():
            try:
                pairs = _paired(source, twins.get(_key(source)), set(members[source]))
            except Unproven as unproven:
                failures |= self._to_blame(list(involved), str(unproven))
                continue
            for position, (group, member) in members[source].items():
                new = context_at(after, twins[_key(source)], pairs[position])
                try:
                    if version_of(new.written) != group.to:
                        raise Unproven("its build or a variable sets its apiVersion")
                    prove(member.context, new, after.rules)
                except Unproven as unproven:
                    failures.setdefault(group, (str(unproven), member))
        return drafts, failures

    def _to_blame(self, suspects: list[MovingGroup], why: str) -> _Failures:
        """Bisects. If each half passes alone, all are to blame."""
        failures: _Failures = {}
        if middle := len(suspects) // 2:
            failures = self._try(suspects[:middle])[1] | self._try(suspects[middle:])[1]
        return failures or dict.fromkeys(suspects, (why, None))


def _key(source: LoadedSource) -> tuple[object, ...]:
    return source.file, source.description.unit


def _paired(old: LoadedSource, new: LoadedSource | None, moving: set[int]) -> dict[int, int]:
    """The new position of each manifest. Raises Unproven if one changed that is not moving."""
    loaded, name = old.load(), old.file or "."
    if loaded.incomplete:
        raise Unproven(f"its text also goes into {name}, which vmgate cannot read or build in full")
    if new is None or new.load().incomplete or len(new.load().faults) > len(loaded.faults):
        raise Unproven(f"{name} would no longer build; move its patches and replacements yourself")
    positions = defaultdict(list)
    for position, (identity, _) in enumerate(new.entries):
        positions[identity].append(position)
    if sorted(entry[0] for entry in old.entries) != sorted(entry[0] for entry in new.entries):
        raise Unproven(f"{name} would no longer give the same objects")
    pairs = {at: positions[identity].pop(0) for at, (identity, _) in enumerate(old.entries)}
    for position, manifest in enumerate(loaded.manifests):
        is_same = manifest.value == new.load().manifests[pairs[position]].value
        # A deployer's object changes with the patches that it holds.
        holds_patches = old.entries[position][0][0] in _DEPLOYER_GROUPS
        if not (is_same or position in moving or holds_patches):
            _, kind, _, own = old.entries[position][0]
            raise Unproven(f"the rewrite would also change {kind} {own} in {name}")
    return pairs


def _moved(group: MovingGroup) -> Iterator[Moved]:
    for member in () if group.obstacle else group.members:
        notes = tuple(dict.fromkeys(group.notes[member.place]))
        yield Moved(member.place, member.version, group.to, notes)


def _left(group: MovingGroup) -> Iterator[Left]:
    if group.obstacle is None:
        return
    why, cause = group.obstacle
    if cause and cause.parts and cause.context.source.is_built:
        why = f"in {cause.context.source.file or '.'}, {why}"
    for member in group.members:
        is_cause = cause is None or cause.place == member.place
        prefix = "" if is_cause or not cause else f"it shares a patch with {cause.place.subject}: "
        yield Left(member.place, prefix + why)
