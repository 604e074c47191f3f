"""Finds the written field that an edit of an object is meant for."""

from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from vmgate.documents.lines import line_start
from vmgate.documents.outline import OutlineNode
from vmgate.documents.positions import scalar_text
from vmgate.findings import Edit, Location
from vmgate.fix.text.drafts import Draft
from vmgate.sources.builds.origins import Built
from vmgate.sources.model import Manifest
from vmgate.sources.reading.manifests import Written
from vmgate.values import FieldPath, dig

# Gives the draft of a file of the tree, or None if it cannot be edited.
Opener = Callable[[str], Draft | None]


class Field(NamedTuple):
    file: str  # the draft's path
    document: int
    path: FieldPath


class WrittenEdit(NamedTuple):
    file: str
    document: int
    edit: Edit  # at a path of the document

    @property
    def field(self) -> Field:
        return Field(self.file, self.document, self.edit.path)


def target_of(edit: Edit, manifest: Manifest, open_draft: Opener) -> WrittenEdit | None:
    """None unless some text is the very key or value that the edit is about."""
    present = present_part(manifest.value, edit.path)
    rest = edit.path[len(present) :]
    if rest and (edit.action != "set" or not all(isinstance(step, str) for step in rest)):
        return None
    found = _written(manifest, present, open_draft)
    if found is None:
        return None
    draft, (_, number, path) = found
    document = draft.stream.documents[number]
    written = dig(document.value, *path)
    if present_part(document.value, path) != path:
        return None  # a deployer adds it
    if rest:
        is_faithful = written is None or (isinstance(written, dict) and rest[0] not in written)
    elif edit.action == "set":
        is_faithful = written == dig(manifest.value, *present)  # and not a variable
    else:
        is_faithful = path[-1:] == present[-1:] or isinstance(path[-1], int)
    if edit.action == "rename" and edit.value in dig(document.value, *path[:-1]):
        return None
    if not rest and isinstance(written, int | float) and edit.value == str(written).lower():
        # It only needs quotes, and `1.10` or `no` is not what its value prints as.
        edit = edit._replace(value=scalar_text(draft.stream, document, path) or edit.value)
    return WrittenEdit(draft.path, number, edit._replace(path=path + rest)) if is_faithful else None


def field_at(draft: Draft, location: Location) -> Field | None:
    """The field whose key or value starts there."""
    stream = draft.stream
    offset = line_start(stream.text, location.line) + location.column - 1
    number = bisect_right(stream.documents, offset, key=lambda document: document.start) - 1
    if number < 0:
        return None
    document = stream.documents[number]
    path = _paths_by_offset(draft.outline(document)).get(offset - document.start)
    return None if path is None else Field(draft.path, number, path)


def _written(manifest: Manifest, path: FieldPath, open_draft: Opener) -> tuple[Draft, Field] | None:
    origin = manifest.origin
    if isinstance(origin, Written) and (draft := open_draft(origin.file)):
        if draft.stream.text != origin.stream.text:
            return None  # it changed on disk since it was checked
        found = draft.stream.documents
        number = bisect_right(found, origin.document.start, key=lambda d: d.start) - 1
        return draft, Field(draft.path, number, origin.at + path)
    if not (isinstance(origin, Built) and path):
        return None
    location = origin.locate(path, on_key=True)
    draft = open_draft(location.file)
    field = field_at(draft, location) if draft else None
    if draft is None or field is None:
        return None
    if isinstance(path[-1], int):  # an item of a list is located at its first key
        items = [end for end, step in enumerate(field.path, 1) if isinstance(step, int)]
        field = field._replace(path=field.path[: max(items, default=0)])
        name = dig(draft.stream.documents[field.document].value, *field.path, "name")
        is_same = name is not None and name == dig(manifest.value, *path, "name")
    else:
        is_same = field.path[-1] in (path[-1], "value")  # the latter in a JSON patch
    return (draft, field) if is_same else None


def present_part(value: Any, path: FieldPath) -> FieldPath:
    """As much of the path as the value has."""
    for length, step in enumerate(path):
        steps = range(len(value)) if isinstance(value, list) else value
        if not isinstance(value, dict | list) or step not in steps:
            return path[:length]
        value = dig(value, step)
    return path


@lru_cache(maxsize=64)
def _paths_by_offset(root: OutlineNode) -> dict[int, FieldPath]:
    """Of a mapping and its first key, which start together, the key wins."""
    paths: dict[int, FieldPath] = {}
    seen = set()

    def visit(node: OutlineNode, path: FieldPath) -> None:
        seen.add(node)
        for step, key, value in node.entries:
            if key:
                paths[key.start] = (*path, step)
            if value not in seen:
                paths[value.start] = (*path, step)
                visit(value, (*path, step))

    visit(root, ())
    return paths
