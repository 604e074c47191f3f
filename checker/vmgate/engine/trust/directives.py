"""Parses the `# vmgate:` comments of a file, and finds the lines that each covers.

It reads the text alone, so that it also works in a template and in a file that does not parse.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from vmgate import documents
from vmgate.documents import Comment, Stream
from vmgate.findings import Location
from vmgate.sources.sniffing import DEPLOYER, DIRECTIVE, KUSTOMIZATION, sniff
from vmgate.sources.tree.files import Tree
from vmgate.spelling import suggestion

_VERBS = ("ignore", "recreate")
_VERB = re.compile(r"#\s*vmgate:\s*([^\s\[]*)\s*(?:\[([^\]]*)\])?")
_SEPARATOR = re.compile(r"---(?:\s+#.*|\s*)")


class Directive(NamedTuple):
    """One rule of an `ignore` comment, or a mistake in any comment."""

    place: Location
    rule: str
    lines: range
    whole: bool  # it stands above a document
    mistake: str = ""


class _Outline:
    def __init__(self, text: str) -> None:
        self._separators: list[int] = []
        self._content: list[int] = []
        lines = text.split("\n")
        for number, line in enumerate(lines, 1):
            if _SEPARATOR.fullmatch(line):
                self._separators.append(number)
            elif line.strip() and not line.lstrip().startswith(("#", "{{", "%")):
                self._content.append(number)
        self._end = len(lines) + 1

    def scope(self, comment: Comment) -> tuple[range, bool]:
        """The lines that a comment speaks of, and whether they are a whole document."""
        index = bisect_left(self._content, comment.line)
        if index == len(self._content):
            return range(0), False
        line = self._content[index]
        if line != comment.line and self.opens_document(line):
            after = self._separators[bisect_right(self._separators, line) :][:1]
            return range(comment.line, after[0] if after else self._end), True
        return range(line, line + 1), False

    def opens_document(self, line: int) -> bool:
        index = bisect_left(self._content, line)
        separators_before = bisect_left(self._separators, line)
        return (
            not index or bisect_left(self._separators, self._content[index - 1]) < separators_before
        )


def directives_of(tree: Tree, path: str) -> list[Directive]:
    data = tree.read(path)
    flags = sniff(path, data)
    has_patches = bool(flags & (KUSTOMIZATION | DEPLOYER))
    return list(directives_in(data, path, has_patches=has_patches)) if flags & DIRECTIVE else []


def directives_in(data: bytes, file: str, *, has_patches: bool) -> Iterator[Directive]:
    """In a file with inline patches, a comment in a string counts too, since a patch is YAML."""
    stream = documents.read(data, file)
    outline = _Outline(stream.text)
    for comment in documents.comments(Stream(stream.text) if has_patches else stream):
        lines, whole = outline.scope(comment)
        place = documents.line_location(stream, file, comment.line, comment.column)
        parts = _VERB.match(comment.text)
        assert parts
        verb, listed = parts.groups()
        names = list(re.finditer(r"[^\s,]+", listed or "")) if verb == "ignore" else []
        for name in names:
            column = comment.column + parts.start(2) + name.start()
            yield Directive(
                place._replace(column=column, width=len(name[0])), name[0], lines, whole
            )
        is_at_top = has_patches or (bool(lines) and outline.opens_document(lines.start))
        if not names and (mistake := _mistake(verb, whole or is_at_top)):
            yield Directive(place._replace(width=parts.end()), "", lines, whole, mistake)


def _mistake(verb: str, is_at_top: bool) -> str:
    if verb == "recreate":
        return "" if is_at_top else "`recreate` has no effect here; it belongs above a document"
    if verb == "ignore":
        return "`ignore` names no rule; write it as `ignore[rule-id]`"
    return f'there is no directive "{verb}"{suggestion(verb, _VERBS)}'
