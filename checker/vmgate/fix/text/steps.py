"""Changes of a document's shape, made one after the other. No comment is lost."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from vmgate import documents
from vmgate.documents.outline import Entry, OutlineNode, outline
from vmgate.findings import Edit
from vmgate.fix.text import splicing
from vmgate.fix.text.drafts import edited
from vmgate.fix.text.notation import inline
from vmgate.fix.text.pieces import Splice, spliced
from vmgate.values import FieldPath, dig

_COMMENT = re.compile(r"(?:(?<=\s)|^)#.*")
_COMMENT_BESIDE = re.compile(r"[ \t]+#.*")
_LATER_LINE = re.compile(r"\n(?=.)")


class Step(NamedTuple):
    """`value` is the new path for "move". "prepend" makes a new field the first of its mapping."""

    action: Literal["set", "prepend", "move", "remove"]
    path: FieldPath
    value: Any = None
    after: str | None = None  # the sibling that a new field follows; by default the last


class Uneditable(Exception):
    """The text cannot take a step. The message says why."""


def stepped(value: Any, step: Step) -> Any:
    """The value after the step."""
    action, path, new, _ = step
    if action == "move":
        rest = edited(value, [Edit("remove", path)])
        return edited(rest, [Edit("set", new, dig(value, *path))])
    return edited(value, [Edit("remove" if action == "remove" else "set", path, new)])


def restructured(source: str, name: str, steps: Iterable[Step]) -> str:
    """The text of one document of the file `name` after the steps. Raises Uneditable."""
    document = _Document(source.removesuffix("\n") + "\n", name, source.endswith("\n"))
    for step in steps:
        document = document.after(step)
    return document.written


class _Document:
    def __init__(self, source: str, name: str, is_closed: bool) -> None:
        self.source, self.name, self.is_closed = source, name, is_closed
        self.written = source if is_closed else source[:-1]
        stream = documents.read_text(self.written, name)
        if stream.problems or len(stream.documents) != 1:
            raise Uneditable("its YAML has a form that vmgate cannot edit")
        self.value = stream.documents[0].value
        self.root = outline(source, 0, len(source))
        self.text = splicing.Text(source, self.root)

    def after(self, step: Step) -> "_Document":
        paths = (step.path, step.value) if step.action == "move" else (step.path,)
        if any(splicing.is_shared(self.root, path) for path in paths):
            raise Uneditable("a field that must change is shared through a YAML anchor")
        if step.action == "move":
            result = self._moved(step.path, step.value)
        else:
            result = self._spliced(self._splices(step))
        if result.value != stepped(self.value, step):
            raise Uneditable("its YAML has a form that vmgate cannot edit")
        return result

    def _splices(self, step: Step) -> list[Splice]:
        action, path, value, after = step
        text, parent = self.text, self._node(path[:-1])
        if action != "remove" and parent and parent.entries and path[-1] not in parent.by_step:
            pair = f"{inline(path[-1], text.quote)}: {inline(value, text.quote)}"
            first = (parent.entries[0].key or parent).start
            indent, is_flow = " " * text.column(first), text.is_flow(parent)
            if action == "prepend":
                is_inline = is_flow and self.source[first - len(indent) : first].strip()
                separator = ", " if is_inline else f"{',' * is_flow}\n{indent}"
                return [Splice(first, first, pair + separator)]
            if after in parent.by_step and not is_flow:
                below = text.next_line(text.end(parent.by_step[after]))
                return [Splice(below, below, f"{indent}{pair}\n")]
        edit = Edit("remove" if action == "remove" else "set", path, value)
        return splicing.splices(self.source, self.root, [edit])

    def _moved(self, path: FieldPath, to: FieldPath) -> "_Document":
        entry, depth = splicing.trail(self.root, path)[-1], len(path) - 1
        parent = self._node(path[:-1])
        assert parent
        if to[:depth] == path[:-1] and (to[depth] == path[-1] or to[depth] not in parent.by_step):
            return self._spliced(self._nested(entry, to[depth:], self.text.is_flow(parent)))
        # The field goes to another mapping, and takes the comment beside it along.
        beside = _COMMENT_BESIDE.match(self.source, self.text.end(entry))
        result = self.after(Step("set", to, dig(self.value, *path)))
        end = result.text.end(splicing.trail(result.root, to)[-1])
        if beside and result.source[end] == "\n":
            start = result.text.end(splicing.trail(result.root, path)[-1])
            moves = [Splice(start, start + len(beside[0])), Splice(end, end, beside[0])]
            result = _Document(spliced(result.source, sorted(moves)), self.name, self.is_closed)
        return result.after(Step("remove", path))

    def _nested(self, entry: Entry, keys: FieldPath, is_flow: bool) -> list[Splice]:
        """Gives the field the last of the keys, and puts the others around it."""
        assert entry.key
        text, start, end = self.text, entry.key.start, self.text.end(entry)
        *outer, last = (inline(key, text.quote) for key in keys)
        if is_flow:
            opening = "".join(f"{key}: {{" for key in outer)
            return [
                Splice(start, entry.key.end, opening + last),
                Splice(end, end, "}" * len(outer)),
            ]
        indent, step = " " * text.column(start), self._indentation()
        opening = "".join(f"{key}:\n{indent}{step * n}" for n, key in enumerate(outer, 1))
        lines = (match.end() for match in _LATER_LINE.finditer(self.source, start, end))
        return [
            Splice(start, entry.key.end, opening + last),
            *(Splice(line, line, step * len(outer)) for line in lines),
        ]

    def _spliced(self, splices: list[Splice]) -> "_Document":
        """A comment in the text that goes gets a line of its own, above that place."""
        if any(one.end > other.start for one, other in pairwise(splices)):
            raise Uneditable("its YAML has a form that vmgate cannot edit")
        kept = []
        for start, end, _ in splices:
            line = start - self.text.column(start)
            indent = self.source[line:].partition("\n")[0]
            indent = " " * (len(indent) - len(indent.lstrip()))
            if lines := "".join(f"{indent}{text}\n" for text in self._comments(start, end)):
                kept.append(Splice(line, line, lines))
        ordered = sorted([*kept, *splices], key=lambda splice: splice[:2])
        return _Document(spliced(self.source, ordered), self.name, self.is_closed)

    def _comments(self, start: int, end: int) -> Iterator[str]:
        if "#" not in self.source[start:end]:
            return
        scalars = [node for node in _nodes(self.root) if node.text is not None]
        while match := _COMMENT.search(self.source, start, end):
            if around := [node for node in scalars if node.start <= match.start() < node.end]:
                start = around[0].end
            else:
                yield match[0]
                start = match.end()

    def _node(self, path: FieldPath) -> OutlineNode | None:
        nodes = [self.root, *(entry.value for entry in splicing.trail(self.root, path))]
        return nodes[-1] if len(nodes) > len(path) else None

    def _indentation(self) -> str:
        """By how much the document indents a mapping."""
        for node in _nodes(self.root):
            for _, key, value in node.entries:
                inner = value.entries[0].key if value.entries else None
                if key and inner and not self.text.is_flow(value) and inner.start > key.start:
                    return " " * (self.text.column(inner.start) - self.text.column(key.start))
        return "  "


def _nodes(root: OutlineNode) -> list[OutlineNode]:
    """Each once, the outer ones first."""
    found, seen = [root], {root}
    for node in found:
        inner = (part for entry in node.entries for part in entry[1:] if part)
        fresh = [part for part in dict.fromkeys(inner) if part not in seen]
        seen.update(fresh)
        found += fresh
    return found
