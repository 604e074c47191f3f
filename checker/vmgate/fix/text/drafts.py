"""A file with the edits so far, in memory. What is not edited keeps its very bytes."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

from vmgate import documents
from vmgate.documents import Document, Stream
from vmgate.documents.lines import position
from vmgate.documents.outline import OutlineNode, outline
from vmgate.findings import Edit
from vmgate.fix.text import splicing
from vmgate.fix.text.pieces import Pieces, Splice, spliced
from vmgate.values import dig, drop, put

# Reading drops a byte order mark at the start of any line.
_LINE_START = re.compile("^\ufeff*|\r?\n\ufeff?|\r\ufeff?")
_LINE_END = re.compile("\r\n|\r|\n")


class Draft:
    def __init__(self, path: str, encoding: str, pieces: Pieces) -> None:
        self.path = path  # absolute, and through no link
        self.encoding = encoding
        self.pieces = pieces

    @classmethod
    def of(cls, path: str, content: bytes) -> "Draft":
        """Raises UnicodeDecodeError."""
        # The byte order mark stays in the text, so that the file gets the same one back.
        encoding = json.detect_encoding(content).removesuffix("-sig")
        if encoding in ("utf-16", "utf-32"):
            encoding += "-le" if content[0] == 0xFF else "-be"
        return cls(path, encoding, Pieces.of(content.decode(encoding)))

    @property
    def original(self) -> bytes:
        return self.pieces.original.encode(self.encoding)

    @cached_property
    def content(self) -> bytes:
        return self.pieces.text().encode(self.encoding)

    @cached_property
    def stream(self) -> Stream:
        return documents.read(self.content, self.path)

    @cached_property
    def is_encrypted(self) -> bool:
        """SOPS's checksum also covers the values that it leaves readable."""
        return any(dig(document.value, "sops", "mac") for document in self.stream.documents)

    def undone(self) -> "Draft":
        """The draft that turns this one's content back into its original."""
        return Draft(self.path, self.encoding, Pieces(self.pieces.text(), (self.pieces.original,)))

    def outline(self, document: Document) -> OutlineNode:
        return outline(self.stream.text, document.start, document.end)

    def splices(self, number: int, edits: Sequence[Edit]) -> list[Splice] | None:
        """For one document. None unless its text would then mean just what the edits say."""
        document = self.stream.documents[number]
        root = self.outline(document)
        if any(splicing.is_shared(root, edit.path) for edit in edits):
            return None
        source = self.stream.text[document.start : document.end]
        closed = source.removesuffix("\n") + "\n"
        found = splicing.splices(closed, root, edits)
        if any(one.end > other.start for one, other in pairwise(found)):
            return None
        result = spliced(closed, found)
        again = documents.read_text(result if closed == source else result[:-1], self.path)
        if again.problems or len(again.documents) != 1:
            return None
        value, *_, problems = again.documents[0]
        if value != edited(document.value, edits) or len(problems) > len(document.problems):
            return None
        return [Splice(document.start + s.start, document.start + s.end, s.text) for s in found]

    def with_splices(self, splices: Iterable[Splice]) -> "Draft":
        """They count in `stream.text`, where every line ends in a line feed, even the last."""
        pieces, text = self.pieces, self.pieces.text()
        endings = _LINE_END.findall(text) or _LINE_END.findall(pieces.original) or ["\n"]
        is_open = not self.stream.text.endswith("\n")
        if is_open:
            pieces = pieces.spliced([Splice(len(text), len(text), endings[-1])])
            text += endings[-1]
        starts = [match.end() for match in _LINE_START.finditer(text)]
        closed = self.stream.text + "\n" * is_open

        def in_file(splice: Splice) -> Splice:
            (line, column), (end_line, end_column) = (position(closed, at) for at in splice[:2])
            ending = endings[min(max(line - 2, 0), len(endings) - 1)]
            start, end = starts[line - 1] + column - 1, starts[end_line - 1] + end_column - 1
            return Splice(start, end, splice.text.replace("\n", ending))

        pieces = pieces.spliced(map(in_file, splices))
        if is_open:
            text = pieces.text()
            end = len(text.removesuffix("\n").removesuffix("\r"))
            pieces = pieces.spliced([Splice(end, len(text))])
        return Draft(self.path, self.encoding, pieces)


Drafts = Mapping[str, Draft]  # by path


def edited(value: Any, edits: Iterable[Edit]) -> Any:
    """The value that the edits give. All their paths are those of `value`."""
    root = {"": value}  # which may be a list
    # From the back, so that a removed item does not renumber those that are still to be edited.
    for action, steps, new in sorted(edits, key=_order, reverse=True):
        path = ("", *steps)
        if action == "set":
            root = put(root, path, new)
        elif action == "remove":
            root = drop(root, path)
        else:
            entries = dig(root, *path[:-1]).items()
            root = put(root, path[:-1], {new if k == path[-1] else k: v for k, v in entries})
    return root[""]


def _order(edit: Edit) -> list[tuple[bool, str | int]]:
    return [(isinstance(step, int), step) for step in edit.path]
