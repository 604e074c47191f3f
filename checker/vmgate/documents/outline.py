"""Where each part of a document is written. Only for documents that were read without failure."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from vmgate.documents.model import Unreadable
from vmgate.documents.parsers.scalars import NotJson, as_key, resolve

_JSON_TOKEN = r'"(?:[^"\\]++|\\.)*+"|[][{}]|[^][{}",:\s]+'


class OutlineNode:
    """A scalar, mapping or list between two offsets. An alias is the very node of its anchor."""

    __slots__ = ("by_step", "end", "entries", "start", "style", "text")

    def __init__(self, start: int, end: int, text: str | None = None, style: str = "") -> None:
        self.start = start
        self.end = end
        self.text = text  # None for a mapping or list
        self.style = style  # a scalar's quote or block indicator
        self.entries: list[Entry] = []  # as written: with repeated keys and merge keys
        self.by_step: dict[str | int, Entry] = {}  # as read

    def add(self, entry: "Entry") -> None:
        self.entries.append(entry)
        self.by_step[entry.step] = entry


class Entry(NamedTuple):
    step: str | int
    key: OutlineNode | None  # None in a list
    value: OutlineNode


@lru_cache(maxsize=256)
def outline(text: str, start: int, end: int) -> OutlineNode:
    """The root of the document at `text[start:end]`. Offsets count from `start`."""
    source = text[start:end]
    if source.startswith(("{", "[")):
        import json

        try:
            json.loads(source, parse_int=str)
        except ValueError:
            pass  # YAML in flow style
        else:
            return json_outline(source)
    return _yaml_outline(source)


def json_outline(source: str) -> OutlineNode:
    tokens = re.finditer(_JSON_TOKEN, source)
    return _json_node(next(tokens), tokens)


def _json_node(token: re.Match[str], tokens: Iterator[re.Match[str]]) -> OutlineNode:
    if token[0][0] == '"':
        import json

        text = json.loads(token[0]) if "\\" in token[0] else token[0][1:-1]
        return OutlineNode(*token.span(), re.sub("[\ud800-\udfff]", "\ufffd", text), '"')
    if token[0] not in "[{":
        return OutlineNode(*token.span(), token[0])
    node = OutlineNode(*token.span())
    while (inner := next(tokens))[0] not in "]}":
        first = _json_node(inner, tokens)
        if token[0] == "[":
            node.add(Entry(len(node.entries), None, first))
        else:
            node.add(Entry(first.text or "", first, _json_node(next(tokens), tokens)))
    node.end = inner.end()
    return node


def _yaml_outline(source: str) -> OutlineNode:
    from vmgate.documents.parsers.events import parsing

    try:
        with parsing(source) as events:
            for event in events:
                if hasattr(event, "anchor"):
                    return _yaml_node(event, events, {})
    except Unreadable:
        pass
    return OutlineNode(0, 0)


def _yaml_node(event: Any, events: Iterator[Any], anchors: dict[str, OutlineNode]) -> OutlineNode:
    kind = type(event).__name__
    if kind == "AliasEvent":
        return anchors[event.anchor]
    node = OutlineNode(event.start_mark.index, event.end_mark.index)
    if event.anchor:
        anchors[event.anchor] = node
    if kind == "ScalarEvent":
        node.text, node.style = event.value, event.style or ("!" if event.tag else "")
        return node
    merged: dict[str | int, Entry] = {}
    while not type(inner := next(events)).__name__.endswith("EndEvent"):
        first = _yaml_node(inner, events, anchors)
        if kind == "SequenceStartEvent":
            node.add(Entry(len(node.entries), None, first))
            continue
        value = _yaml_node(next(events), events, anchors)
        if first.text == "<<" and not first.style:
            node.entries.append(Entry("<<", first, value))
            sources = [item.value for item in value.entries if item.key is None] or [value]
            for source in reversed(sources):
                merged.update(source.by_step)
        else:
            node.add(entry := Entry(_step(first), first, value))
            node.by_step.setdefault(first.text or "", entry)  # its name under scalars="text"
    node.by_step = merged | node.by_step if merged else node.by_step
    node.end = inner.end_mark.index
    return node


def _step(key: OutlineNode) -> str:
    try:
        return key.text or "" if key.style else as_key(resolve(key.text or ""))
    except NotJson:
        return key.text or ""
