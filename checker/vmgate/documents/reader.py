"""Splits a file into documents and reads each on its own, so that a broken one hides no other."""

import json
import re
from collections.abc import Iterator
from typing import Literal

from vmgate.documents.characters import normalized, odd_character
from vmgate.documents.limits import HUGE_BYTES, MAX_FILE_BYTES, document_text, oversized, too_large
from vmgate.documents.lines import position
from vmgate.documents.model import Document, Parsed, Problem, Repeat, Stream, Unreadable
from vmgate.documents.parsers import plain
from vmgate.findings import Fault

Scalars = Literal["typed", "text"]
_Attempt = tuple[int, int, Parsed | Unreadable]  # to parse the text between two offsets

_MAX_DUPLICATES = 100  # reported for one document
_MARKER = r"(?:---|\.\.\.|%YAML|%TAG)(?![^ \t\n])"
_LATER_MARKER = re.compile(f"\n{_MARKER}")
_BLANK = re.compile(r"(?:[ \t\n]++|#[^\n]*+)*+")


def read(data: bytes, name: str, *, keep_empty: bool = False, scalars: Scalars = "typed") -> Stream:
    """Never raises on bad input. `name` tells whether errors are worded for JSON or for YAML."""
    if len(data) > MAX_FILE_BYTES:
        return Stream("", (), (oversized(len(data)),))
    size = len(data)
    if size > HUGE_BYTES:
        from vmgate.documents.parsers.huge import readable_part

        data = readable_part(data)
    encoding = json.detect_encoding(data)
    try:
        text, damaged = data.decode(encoding), ""
    except UnicodeDecodeError:
        text, damaged = data.decode(encoding, "replace"), encoding.removesuffix("-sig").upper()
    text = normalized(text)
    attempts = _attempts(text, name, scalars == "text", damaged)
    if size > HUGE_BYTES:
        attempts = _up_to_a_limit(attempts, is_cut=len(data) < size)
    return _stream(text, attempts, keep_empty)


def read_text(
    text: str, name: str, *, keep_empty: bool = False, scalars: Scalars = "typed"
) -> Stream:
    if len(text) > MAX_FILE_BYTES:
        return Stream("", (), (oversized(len(text)),))
    text = normalized(text)
    return _stream(text, _attempts(text, name, scalars == "text", ""), keep_empty)


def _stream(text: str, attempts: Iterator[_Attempt], keep_empty: bool) -> Stream:
    documents: list[Document] = []
    problems: list[Problem] = []
    line, counted = 1, 0
    for start, end, attempt in attempts:
        if isinstance(attempt, Unreadable):
            problems.append(Problem(attempt.fault, *position(text, start + attempt.offset)))
        elif attempt.value is not None or keep_empty:
            line, counted = line + text.count("\n", counted, start), start
            value, offset, repeats = attempt
            content_line = line if value is None else line + text.count("\n", start, start + offset)
            duplicates = _duplicates(text, start, repeats) if repeats else ()
            documents.append(Document(value, content_line, start, end, line, duplicates))
    return Stream(text, tuple(documents), tuple(problems))


def _up_to_a_limit(attempts: Iterator[_Attempt], *, is_cut: bool) -> Iterator[_Attempt]:
    """A huge file could hold a hundred documents that each take a second to refuse."""
    end = 0
    for start, end, attempt in attempts:
        if isinstance(attempt, Unreadable) and attempt.fault.rule == "limit-exceeded":
            yield start, end, _as_the_last(attempt)
            return
        yield start, end, attempt
    if is_cut:  # the oversized part was blank, or had another fault
        yield end, end, _as_the_last(too_large())


def _as_the_last(error: Unreadable) -> Unreadable:
    message = f"{error.fault.message}; the rest of the file is not read"
    return Unreadable(error.fault.rule, message, error.offset, error.fault.help)


def _attempts(text: str, name: str, as_text: bool, damaged: str) -> Iterator[_Attempt]:
    """`damaged` names the encoding if some bytes were not valid in it."""
    for start, end in _split(text):
        try:
            if damaged and (offset := text.find("\ufffd", start, end)) >= 0:
                message = f"the bytes here are not valid {damaged}"
                raise Unreadable("invalid-character", message, offset - start)
            if text[start : start + 200].lstrip().startswith(("{", "[")):
                yield from _json_or_yaml(text, start, end, name, as_text)
            else:
                yield start, end, _yaml(document_text(text, start, end), as_text)
        except Unreadable as error:
            yield start, end, error


def _yaml(source: str, as_text: bool) -> Parsed:
    if parsed := plain.parse(source, as_text=as_text):
        return parsed
    from vmgate.documents.parsers.builder import build

    return build(source, as_text=as_text)


def _json_or_yaml(text: str, start: int, end: int, name: str, as_text: bool) -> list[_Attempt]:
    from vmgate.documents.parsers import json_values

    found = list(json_values.each_value(text, start, end, as_text=as_text))
    last = found[-1][2]
    if isinstance(last, Unreadable) and last.fault.rule == "syntax-error" and len(found) <= 2:
        # Like kubectl, try YAML, where flow style, a comment and a last comma are valid.
        try:
            return [(start, end, _yaml(document_text(text, start, end), as_text))]
        except Unreadable as error:
            if error.fault.rule != "syntax-error" or not name.lower().endswith(".json"):
                raise
    return found


def _split(text: str) -> Iterator[tuple[int, int]]:
    """The offsets of each document. In column 1, a marker is a marker even inside a string."""
    start = 0
    marked = False  # the document at `start` has its `---`
    in_directives = False
    for offset in _markers(text):
        if text[offset] == ".":
            end = text.find("\n", offset) + 1 or len(text)
            if marked or not _is_blank(text, start, offset):
                yield start, end
            start, marked, in_directives = end, False, False
            continue
        if not in_directives and (marked or not _is_blank(text, start, offset)):
            yield start, offset
            start = offset
        marked, in_directives = True, text[offset] == "%"
    if marked or not _is_blank(text, start, len(text)):
        yield start, len(text)


def _markers(text: str) -> Iterator[int]:
    if text.startswith(("---", "...", "%")) and re.match(_MARKER, text):
        yield 0
    for match in _LATER_MARKER.finditer(text):
        yield match.start() + 1


def _is_blank(text: str, start: int, end: int) -> bool:
    return start == end or bool(_BLANK.fullmatch(text, start, end))


def _duplicates(text: str, start: int, repeats: tuple[Repeat, ...]) -> tuple[Problem, ...]:
    return tuple(_duplicate(text, start, repeat) for repeat in repeats[:_MAX_DUPLICATES])


def _duplicate(text: str, start: int, repeat: Repeat) -> Problem:
    key = str(repeat.path[-1])
    earlier, _ = position(text, start + repeat.earlier)
    message = f'the key "{key[:100]}" is already set on line {earlier}'
    if odd := odd_character(key):
        message += f"; it has {odd}"
    fault = Fault("duplicate-key", repeat.path, message, stage="read", on_key=True)
    return Problem(fault, *position(text, start + repeat.offset))
