"""Builds the value of one YAML document from parser events, within the limits."""

import re
from binascii import a2b_base64
from typing import Any, NamedTuple

from yaml import (
    AliasEvent,
    DocumentStartEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
)

from vmgate.documents.limits import (
    MAX_DEPTH,
    MAX_DOCUMENT_BYTES,
    MAX_NODES,
    too_deep,
    too_many_nodes,
    too_much_text,
)
from vmgate.documents.model import Parsed, Repeat, Unquoted, Unreadable
from vmgate.documents.parsers.events import fewest_nodes, parsing
from vmgate.documents.parsers.scalars import NULLS, NotJson, Scalar, as_key, resolve
from vmgate.values import Object

_STANDARD_TAG = "tag:yaml.org,2002:"
_TAGGED_TYPES = {"int": (int,), "float": (int, float), "bool": (bool,), "null": (type(None),)}


class _Anchored(NamedTuple):
    value: Any
    nodes: int
    characters: int
    height: int


def build(text: str, *, as_text: bool = False) -> Parsed:
    """Raises Unreadable. With `as_text`, unquoted scalars other than null keep their text."""
    with parsing(text) as events:
        return _Builder(text, events, as_text).document()


def scalar(event: Any, *, as_text: bool = False) -> Scalar:
    text: str = event.value
    if event.tag:
        return _tagged(text, event.tag.removeprefix(_STANDARD_TAG))
    if event.style:
        return text
    return Unquoted(text) if as_text and text not in NULLS else resolve(text)


def is_merge_key(event: Any) -> bool:
    return type(event) is ScalarEvent and event.value == "<<" and not event.style


def _tagged(text: str, tag: str) -> Scalar:
    if tag == "binary":
        try:
            return a2b_base64(text.replace("\n", ""), strict_mode=True).decode(errors="replace")
        except ValueError:
            raise NotJson("a value tagged !!binary is not base64") from None
    if tag not in _TAGGED_TYPES:
        return text
    value = resolve(text)
    if type(value) not in _TAGGED_TYPES[tag]:
        raise NotJson(f"a value does not fit its tag !!{tag}")
    return value


def _refusal(event: Any, message: str, help: str = "") -> Unreadable:
    return Unreadable("syntax-error", message, event.start_mark.index, help)


class _Builder:
    def __init__(self, text: str, events: Any, as_text: bool) -> None:
        self.text = text
        self.events = events
        self.as_text = as_text
        self.path: list[str | int] = []
        self.nodes = 0
        self.characters = 0  # of scalars
        self.next_check = MAX_NODES // 20
        self.deepest = 0
        self.in_flow = False
        self.anchors: dict[str, _Anchored | None] = {}
        self.repeats: list[Repeat] = []
        # To come near the limit on nodes, a document has to repeat short scalars.
        self.meanings: dict[str, Scalar] = {}

    def document(self) -> Parsed:
        parsed = None
        for event in self.events:
            if type(event) is DocumentStartEvent:
                if parsed:
                    raise _refusal(event, "a Unicode line break precedes a document marker")
                first = next(self.events)
                parsed = Parsed(self.node(first), first.start_mark.index, tuple(self.repeats))
        return parsed or Parsed(None, 0)

    def node(self, event: Any) -> Any:
        kind = type(event)
        if kind is AliasEvent:
            return self.alias(event)
        if event.anchor is None:
            return self.leaf(event) if kind is ScalarEvent else self.collection(event)
        nodes, characters = self.nodes, self.characters
        deepest, depth = self.deepest, len(self.path)
        self.anchors[event.anchor], self.deepest = None, depth
        value = self.leaf(event) if kind is ScalarEvent else self.collection(event)
        if self.anchors[event.anchor] is None:  # else something inside took the name over
            self.anchors[event.anchor] = _Anchored(
                value, self.nodes - nodes, self.characters - characters, self.deepest - depth
            )
        self.deepest = max(deepest, self.deepest)
        return value

    def alias(self, event: Any) -> Any:
        if event.anchor not in self.anchors:
            help = 'define the anchor earlier in this document; quote a value that starts with "*"'
            raise _refusal(event, "an alias has no anchor", help)
        anchored = self.anchors[event.anchor]
        if anchored is None:
            raise _refusal(event, "an alias is inside its own anchor", "write the value out")
        value, nodes, characters, height = anchored
        self.nodes += nodes
        self.characters += characters
        if self.nodes > self.next_check:
            self.check_size(event)
        if self.characters > MAX_DOCUMENT_BYTES:
            raise too_much_text(event.start_mark.index)
        self.descend(event, height)
        return value

    def check_size(self, event: Any) -> None:
        if self.nodes > MAX_NODES:
            raise too_many_nodes(event.start_mark.index)
        if fewest_nodes(self.text) > MAX_NODES:
            raise too_many_nodes(0)
        self.next_check = MAX_NODES

    def descend(self, event: Any, levels: int) -> None:
        self.deepest = max(self.deepest, len(self.path) + levels)
        if self.deepest > MAX_DEPTH:
            raise too_deep(event.start_mark.index)

    def leaf(self, event: Any) -> Scalar:
        self.nodes += 1
        if self.nodes > self.next_check:
            self.check_size(event)
        text = event.value
        self.characters += len(text)
        is_bare = not (event.style or event.tag)
        if is_bare and text in self.meanings:
            return self.meanings[text]
        if "?" in text or event.style == '"':
            self.refuse_newer_syntax(event)
        try:
            value = scalar(event, as_text=self.as_text)
        except NotJson as error:
            raise _refusal(event, str(error), "write it as a string, in quotes") from None
        if is_bare and len(text) < 5 and "?" not in text:
            self.meanings[text] = value
        return value

    def collection(self, event: Any) -> Any:
        self.nodes += 1
        if self.nodes > self.next_check:
            self.check_size(event)
        if len(self.path) >= self.deepest:
            self.descend(event, 1)
        outer = self.in_flow
        self.in_flow = outer or event.flow_style
        self.path.append(0)
        value = self.mapping() if type(event) is MappingStartEvent else self.sequence()
        self.path.pop()
        self.in_flow = outer
        return value

    def refuse_newer_syntax(self, event: Any) -> None:
        """Refuses two forms of YAML 1.2 that PyYAML accepts and Kubernetes does not."""
        if self.in_flow and not event.style:
            message = 'Kubernetes does not read an unquoted "?" inside brackets or braces'
            raise _refusal(event, message, "put the value in quotes")
        if event.style == '"' and "/" in event.value:
            written = self.text[event.start_mark.index : event.end_mark.index]
            if r"\/" in re.findall(r"\\.", written):
                message = r'Kubernetes does not read the escape "\/" in YAML'
                raise _refusal(event, message, "drop the backslash")

    def sequence(self) -> list[Any]:
        items: list[Any] = []
        for event in self.events:
            if type(event) is SequenceEndEvent:
                break
            self.path[-1] = len(items)
            items.append(self.node(event))
        return items

    def mapping(self) -> Object:
        written: Object = {}
        merged: Object = {}
        offsets: dict[str, int] = {}
        for event in self.events:
            if type(event) is MappingEndEvent:
                break
            if is_merge_key(event):
                merged.update(self.merge(next(self.events)))
                continue
            self.path[-1] = key = self.key(event)
            if key in offsets:
                self.repeats.append(Repeat(tuple(self.path), event.start_mark.index, offsets[key]))
            offsets[key] = event.start_mark.index
            written[key] = self.node(next(self.events))
        return merged | written if merged else written

    def key(self, event: Any) -> str:
        if type(event) in (MappingStartEvent, SequenceStartEvent) or isinstance(
            value := self.node(event), dict | list
        ):
            help = 'if this is a "{{ }}" placeholder, render the template or put it in quotes'
            raise _refusal(event, "a mapping or list is used as a key", help)
        try:
            return as_key(value)
        except NotJson as error:
            raise _refusal(event, str(error), "put the key in quotes") from None

    def merge(self, event: Any) -> Object:
        self.path[-1] = "<<"
        value = self.node(event)
        merged: Object = {}
        for source in reversed(value) if isinstance(value, list) else [value]:
            if not isinstance(source, dict):
                message = 'the merge key "<<" has something other than mappings to merge'
                raise _refusal(event, message, "give it an alias of a mapping, or a list of them")
            merged.update(source)
        return merged
