"""The fixes that one round tries, and the drafts that they give."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from vmgate.context import Context
from vmgate.findings import Edit, Finding, Fix
from vmgate.fix.recheck import FindingKey, Recheck
from vmgate.fix.targets import Field, WrittenEdit, field_at, present_part, target_of
from vmgate.fix.text.drafts import Draft, Drafts, edited
from vmgate.fix.text.pieces import Splice
from vmgate.fix.volumes import moves_a_volume
from vmgate.values import FieldPath, Object, dig

_OPTIONAL_MAPPINGS = (("metadata", "annotations"), ("metadata", "labels"))
_NOT_ON_DISK = "the file has unstaged edits, or is not checked out"
_ENCRYPTED = "an edit would break the checksum of this SOPS file; make it with `sops edit`"
_NOT_WRITTEN = "the field comes from a variable, an inline patch, a chart or a deployer"


class Proposal(NamedTuple):
    finding: Finding
    finding_key: FindingKey
    safe: bool
    edits: tuple[Edit, ...]  # of the object
    targets: tuple[WrittenEdit, ...]  # of the text
    documents: tuple[Any, ...]  # the value of each target's document before the edit

    @property
    def key(self) -> object:
        """The same in every round."""
        return self.finding_key, repr(self.edits)


class Unfixed(NamedTuple):
    """A finding whose fix is not made."""

    finding: Finding
    why: str


class OpenFiles:
    """Opens the files that a check saw, each once."""

    def __init__(self, recheck: Recheck, drafts: Drafts) -> None:
        self._recheck = recheck
        self.drafts = dict(drafts)

    def open(self, name: str) -> Draft | None:
        """`name` is a path of the tree."""
        path = self._recheck.real_paths.get(name)
        if path is not None and path not in self.drafts:
            try:
                self.drafts[path] = Draft.of(path, self._recheck.workspace.tree.read(name))
            except UnicodeDecodeError:
                return None
        return self.drafts[path] if path else None

    def applied(self, proposals: Iterable[Proposal]) -> tuple[Drafts, set[tuple[str, int]]]:
        """The drafts that the proposals change, and the documents that cannot take them."""
        by_document: dict[tuple[str, int], dict[FieldPath, Edit]] = defaultdict(dict)
        for proposal in proposals:
            for file, number, edit in proposal.targets:
                by_document[file, number][edit.path] = edit
        by_file: dict[str, list[Splice]] = defaultdict(list)
        failed = set()
        for (file, number), edits in sorted(by_document.items()):
            draft = self.drafts[file]
            found = draft.splices(number, _tidied(draft, number, list(edits.values())))
            if found is None:
                failed.add((file, number))
            by_file[file] += found or ()
        return {file: self.drafts[file].with_splices(s) for file, s in by_file.items()}, failed


def propose(recheck: Recheck, open_files: OpenFiles, *, unsafe: bool) -> Iterator[Proposal]:
    return (each for each in weigh(recheck, open_files, unsafe=unsafe) if type(each) is Proposal)


def weigh(recheck: Recheck, open_files: OpenFiles, *, unsafe: bool) -> Iterator[Proposal | Unfixed]:
    """For each finding that has a fix, the edits of the text or why there can be none."""
    for finding in recheck.report.findings:
        if (fix := finding.fix) and (fix.safe or unsafe):
            yield _proposal(finding, fix, recheck, open_files)


def _proposal(
    finding: Finding, fix: Fix, recheck: Recheck, open_files: OpenFiles
) -> Proposal | Unfixed:
    context = recheck.context(finding)
    if context is None:
        return Unfixed(finding, "its object is not in the files that were checked")
    edits: tuple[Edit, ...] = ()
    found: list[WrittenEdit | None] = []
    if fix.at_option:
        draft = open_files.open(recheck.in_tree(finding.location.file))
        if field := draft and field_at(draft, finding.location):
            found = [WrittenEdit(field.file, field.document, edit) for edit in fix.edits]
    else:
        edits = tuple(edit for edit in fix.edits if _has_effect(edit, context.written))
        found = [target_of(edit, context.manifest, open_files.open) for edit in edits]
    targets = tuple(filter(None, found))
    if not targets or len(targets) < len(found):
        return Unfixed(finding, _NOT_WRITTEN)
    drafts = [open_files.drafts[target.file] for target in targets]
    if any(draft.is_encrypted for draft in drafts):
        return Unfixed(finding, _ENCRYPTED)
    in_git_only = recheck.workspace.tree.checkout.in_git_only
    if any(name in in_git_only for draft in drafts for name in recheck.names[draft.path]):
        return Unfixed(finding, _NOT_ON_DISK)
    if why := _objection(context, edits):
        return Unfixed(finding, why)
    documents = (d.stream.documents[t.document].value for d, t in zip(drafts, targets, strict=True))
    return Proposal(finding, recheck.key(finding), fix.safe, edits, targets, tuple(documents))


def _objection(context: Context, edits: Sequence[Edit]) -> str | None:
    if any(_hides_a_bound(edit, context.written) for edit in edits):
        return "a key near it may be that bound, misspelt or out of place"
    if edits and moves_a_volume(context, edited(context.written, edits)):
        return "the fix would move a volume that the base or the cluster already has"
    return None


def _hides_a_bound(edit: Edit, obj: Object) -> bool:
    """Adding `max: 0` beside `maximum: 8` would lift the limit that the author set."""
    if edit.path[-1:] not in (("min",), ("max",)) or present_part(obj, edit.path) == edit.path:
        return False
    inside, around = dig(obj, *edit.path[:-1]), dig(obj, *edit.path[:-2])
    is_misspelt = isinstance(inside, dict) and not inside.keys() <= {"min", "max"}
    beside = {key.lower() for key in around} if isinstance(around, dict) else set()
    return is_misspelt or edit.path[-1] in beside


def compatible(proposals: Iterable[Proposal]) -> list[Proposal]:
    """Less those that touch what an earlier one does; they get their turn in the next round."""
    chosen = []
    claimed: dict[Field, Edit] = {}
    enclosing: set[Field] = set()
    for proposal in proposals:
        wanted = {field: t.edit for t in proposal.targets for field in _fields(t)}
        around = {
            field._replace(path=field.path[:end])
            for field in wanted
            for end in range(len(field.path))
        }
        # Overlays that share a base propose the same edit.
        agrees = all(claimed.get(field, edit) == edit for field, edit in wanted.items())
        if agrees and enclosing.isdisjoint(wanted) and not any(f in claimed for f in around):
            chosen.append(proposal)
            claimed |= wanted
            enclosing |= around
    return chosen


def touched(edit: Edit) -> list[FieldPath]:
    return [edit.path, (*edit.path[:-1], edit.value)] if edit.action == "rename" else [edit.path]


def _has_effect(edit: Edit, obj: Object) -> bool:
    if present_part(obj, edit.path) != edit.path:
        return edit.action != "remove"
    return edit.action != "set" or repr(dig(obj, *edit.path)) != repr(edit.value)


def _fields(target: WrittenEdit) -> list[Field]:
    return [target.field._replace(path=path) for path in touched(target.edit)]


def _tidied(draft: Draft, number: int, edits: Sequence[Edit]) -> Sequence[Edit]:
    """The last annotation takes `annotations:` with it."""
    by_parent = defaultdict(list)
    for edit in edits:
        by_parent[edit.path[:-1]].append(edit)
    value = draft.stream.documents[number].value
    for parent, inner in by_parent.items():
        only_removes = all(edit.action == "remove" for edit in inner)
        is_optional = parent[-2:] in _OPTIONAL_MAPPINGS
        if is_optional and only_removes and len(inner) == len(dig(value, *parent)):
            inner[:] = [Edit("remove", parent)]
    return [edit for inner in by_parent.values() for edit in inner]
