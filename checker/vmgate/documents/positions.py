"""Finds the place where a field is written, given its path."""

import re
from bisect import bisect_right
from functools import lru_cache

from vmgate.documents.lines import line_end, position
from vmgate.documents.model import Comment, Document, Span, Stream
from vmgate.documents.outline import Entry, OutlineNode, outline
from vmgate.findings import Location
from vmgate.values import FieldPath


def locate(stream: Stream, document: Document, path: FieldPath, on_key: bool = False) -> Span:
    """Locates a scalar at its value, a mapping or list at its key, a missing field at its parent.

    If the parent is missing too, the nearest ancestor is used.
    """
    (_, key, node), exact = _follow(stream, document, path)
    if key and (on_key or not exact or node.text is None or node.start == node.end):
        node = key
    start = document.start + node.start
    if path and exact and node.start == node.end:
        start -= 1  # an empty list item has only its dash
    if node.text is None:
        first = node.entries[0].key if node.entries else None
        end = document.start + first.end if first and first.start == node.start else start + 1
    else:
        end = line_end(stream.text, start, document.start + node.end)
    return Span(*position(stream.text, start), max(end - start, 1), exact)


def location(
    stream: Stream, document: Document, file: str, path: FieldPath, on_key: bool = False
) -> Location:
    span = locate(stream, document, path, on_key)
    return line_location(stream, file, span.line, span.column)._replace(width=span.width)


def line_location(stream: Stream, file: str, line: int, column: int) -> Location:
    from vmgate.documents.excerpts import excerpt

    return Location(file, line, column, 1, excerpt(stream, line))


def scalar_text(stream: Stream, document: Document, path: FieldPath) -> str | None:
    """The text of the scalar at `path`, if it is written without quotes."""
    entry, exact = _follow(stream, document, path)
    return entry.value.text if exact and not entry.value.style else None


def comments(stream: Stream) -> list[Comment]:
    """The comments that start with `# vmgate:`."""
    text = stream.text
    if "vmgate:" not in text:
        return []
    found = []
    offset = 0
    opening = re.compile(r"(?<![^ \t\n])#[ \t]*+vmgate:")
    while match := opening.search(text, offset):
        start, offset = match.span()
        if not is_in_scalar(stream, start):
            offset = line_end(text, start, len(text))
            line, column = position(text, start)
            alone = not text[start - column + 1 : start].strip()
            found.append(Comment(line, column, text[start:offset].rstrip(), alone))
    return found


def _follow(stream: Stream, document: Document, path: FieldPath) -> tuple[Entry, bool]:
    entry = Entry("", None, outline(stream.text, document.start, document.end))
    for step in path:
        if step not in entry.value.by_step:
            return entry, False
        entry = entry.value.by_step[step]
    return entry, True


def is_in_scalar(stream: Stream, offset: int) -> bool:
    """Whether the offset is in a quoted or block scalar of a document that could be read."""
    index = bisect_right(stream.documents, offset, key=lambda document: document.start)
    if not index or offset >= (document := stream.documents[index - 1]).end:
        return False
    if position(stream.text, offset)[0] < document.line:
        return False  # above the content, which spares parsing it
    scalars = _delimited_scalars(outline(stream.text, document.start, document.end))
    index = bisect_right(scalars, offset - document.start, key=lambda node: node.start)
    if not index or offset >= document.start + (node := scalars[index - 1]).end:
        return False
    # The line with the `|` of a block scalar may end in a comment.
    return node.style in "'\"" or stream.text.find("\n", document.start + node.start, offset) >= 0


@lru_cache(maxsize=1)
def _delimited_scalars(root: OutlineNode) -> list[OutlineNode]:
    """The quoted and block scalars, in order: only these can hold a `#` after a space."""
    seen, waiting = {root}, [root]
    while waiting:
        for _, key, value in waiting.pop().entries:
            new = {node for node in (key, value) if node and node not in seen}
            seen |= new
            waiting += new
    return sorted((node for node in seen if node.style), key=lambda node: node.start)
