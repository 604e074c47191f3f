"""The fixes that one round tries, and the drafts that they give."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from vmgate.findings import Edit, Finding
from vmgate.fix.recheck import FindingKey, Recheck
from vmgate.fix.targets import Field, WrittenEdit, field_at, present_part, target_of
from vmgate.fix.text.drafts import Draft, Drafts, edited
from vmgate.fix.text.pieces import Splice
from vmgate.fix.volumes import moves_a_volume
from vmgate.values import FieldPath, Object, dig

_OPTIONAL_MAPPINGS = (("metadata", "annotations"), ("metadata", "labels"))


class Proposal(NamedTuple):
    finding: Finding
    finding_key: FindingKey
    safe: bool
    edits: tuple[Edit, ...]  # of the object
    targets: tuple[WrittenEdit, ...]  # of the text

    @property
    def key(self) -> object:
        """The same in every round."""
        return self.finding_key, repr(self.edits)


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
    for finding in recheck.report.findings:
        fix = finding.fix
        context = recheck.context(finding) if fix and (fix.safe or unsafe) else None
        if fix is None or context is None:
            continue
        if fix.at_option:
            draft = open_files.open(recheck.in_tree(finding.location.file))
            if field := draft and field_at(draft, finding.location):
                targets = tuple(WrittenEdit(field.file, field.document, e) for e in fix.edits)
                yield Proposal(finding, recheck.key(finding), fix.safe, (), targets)
            continue
        edits = tuple(edit for edit in fix.edits if _has_effect(edit, context.written))
        found = [target_of(edit, context.manifest, open_files.open) for edit in edits]
        targets = tuple(filter(None, found))
        is_whole = targets and len(targets) == len(found)
        if is_whole and not moves_a_volume(context, edited(context.written, edits)):
            yield Proposal(finding, recheck.key(finding), fix.safe, edits, targets)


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
