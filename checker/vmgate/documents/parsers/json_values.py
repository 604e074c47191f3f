"""Reads JSON. YAML would refuse some of it: tabs, `\\/`, surrogate pairs, several values."""

import json
import re
from collections.abc import Iterator
from typing import Any

from vmgate.documents.characters import odd_character
from vmgate.documents.limits import (
    MAX_DEPTH,
    MAX_DOCUMENT_BYTES,
    MAX_NODES,
    document_text,
    too_deep,
    too_large,
    too_many_nodes,
)
from vmgate.documents.model import Parsed, Repeat, Unquoted, Unreadable
from vmgate.documents.outline import OutlineNode, json_outline
from vmgate.documents.parsers.scalars import as_sent
from vmgate.values import FieldPath, Object

_CONTENT = re.compile(r"[^ \t\n]")
_FIRST_WINDOW = 16 * 1024


def each_value(
    text: str, start: int, end: int, *, as_text: bool = False
) -> Iterator[tuple[int, int, Parsed | Unreadable]]:
    """The values in `text[start:end]` with their offsets, up to the first that fails."""
    size = _FIRST_WINDOW
    while found := _CONTENT.search(text, start, end):
        start = found.start()
        # A window that grows as needed keeps many small values linear and a huge one unread.
        window = text[start : min(start + size, end)]
        try:
            parsed, length = _parse(window, as_text)
        except json.JSONDecodeError as error:
            cut_short = error.pos > len(window) - 10 or error.msg.startswith("Unterminated")
            if not cut_short or start + size >= end:
                yield start, end, _explained(error)
                return
            if size > MAX_DOCUMENT_BYTES:
                yield start, end, too_large()
                return
            size = min(size * 8, MAX_DOCUMENT_BYTES + 1)
        except Unreadable as error:
            yield start, end, error
            return
        else:
            yield start, start + length, parsed
            start, size = start + length, _FIRST_WINDOW


def _explained(error: json.JSONDecodeError) -> Unreadable:
    complaint = error.msg.lower().removesuffix(" at").removesuffix(" starting")
    message = f"the text is not valid JSON: {complaint}"
    if odd := odd_character(error.doc[error.pos : error.pos + 1]):
        message += f"; this is {odd}"
    return Unreadable("syntax-error", message, error.pos)


def _parse(text: str, as_text: bool) -> tuple[Parsed, int]:
    """The mapping or list that `text` starts with, and its length."""
    if text[0] not in "{[":
        raise json.JSONDecodeError("more text follows the value", text, 0)
    sizes_differ = []

    def mapping(pairs: list[tuple[str, Any]]) -> Object:
        value = dict(pairs)
        if len(value) != len(pairs):
            sizes_differ.append(True)
        return value

    decoder = json.JSONDecoder(
        object_pairs_hook=mapping,
        parse_int=Unquoted if as_text else _integer,
        parse_float=Unquoted if as_text else _float,
        parse_constant=_float,
    )
    try:
        value, end = decoder.raw_decode(text)
    except RecursionError:
        raise too_deep(0) from None
    source = document_text(text, 0, end)
    _check_size(value)
    if as_text or re.search(r"\\u[dD][89a-fA-F]", source):
        value = _mended(value, as_text)
    repeats = _repeats(json_outline(source), ()) if sizes_differ else []
    return Parsed(value, 0, tuple(repeats)), end


def _integer(text: str) -> int | float:
    if len(text) <= 20 and -(2**63) <= (integer := int(text)) < 2**63:
        return integer
    return _float(text)


def _float(text: str) -> int | float:
    if not abs(number := float(text)) < float("inf"):
        raise Unreadable("syntax-error", "a number is not finite, or too large for JSON", 0)
    return as_sent(number)


def _check_size(value: Any) -> None:
    level, nodes = [value], 1
    for _ in range(MAX_DEPTH):
        below: list[Any] = []
        for container in level:
            is_mapping = type(container) is dict
            nodes += len(container) * (1 + is_mapping)
            below += container.values() if is_mapping else container
        if nodes > MAX_NODES:
            raise too_many_nodes(0)
        level = [item for item in below if type(item) in (dict, list)]
        if not level:
            return
    raise too_deep(0)


def _mended(value: Any, as_text: bool) -> Any:
    """Half a surrogate pair becomes U+FFFD, as in Go; with `as_text`, booleans become text."""
    if isinstance(value, dict):
        return {_mended(key, as_text): _mended(item, as_text) for key, item in value.items()}
    if isinstance(value, list):
        return [_mended(item, as_text) for item in value]
    if isinstance(value, bool) and as_text:
        return Unquoted(json.dumps(value))
    if type(value) is str:
        return re.sub("[\ud800-\udfff]", "\ufffd", value)
    return value


def _repeats(node: OutlineNode, path: FieldPath) -> list[Repeat]:
    repeats = []
    offsets: dict[str | int, int] = {}
    for entry in node.entries:
        if entry.key:
            if entry.step in offsets:
                repeats.append(Repeat((*path, entry.step), entry.key.start, offsets[entry.step]))
            offsets[entry.step] = entry.key.start
        if entry.value.entries:
            repeats += _repeats(entry.value, (*path, entry.step))
    return repeats
