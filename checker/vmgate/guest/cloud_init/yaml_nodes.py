"""Reads a cloud-config with the loader that cloud-init uses, which is PyYAML's own, in Python.

The result stays a graph of nodes, so that it has lines and no alias is ever expanded.
"""

from typing import Any

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from vmgate.documents.limits import MAX_DEPTH

MAX_NODES = 100_000

Entries = dict[str, tuple[Node, Node]]  # the key and the value, by the key's text

_MERGE = "tag:yaml.org,2002:merge"
_TYPES = {
    "bool": "a boolean",
    "float": "a number",
    "int": "a number",
    "null": "null",
    "timestamp": "a date",
}
# PyYAML's own messages quote the text, so each gives way to a cause in our words.
_CAUSES = {
    "'\\t'": "it has a tab where YAML needs spaces",
    "another document": "a second document starts here",
    "mapping values are not allowed": "a colon is out of place; check the quotes and the indent",
    "could not find expected ':'": "a line is neither a key nor a part of a value",
    "expected <block end>": "the indent is wrong, or text follows a quote or a bracket",
    "quoted scalar": "a quote is not closed, or holds an unknown escape",
    "flow": "a bracket or a brace is not closed, or holds text that needs quotes",
    "alias": "an alias has no anchor; a value that starts with * needs quotes",
    "unhashable": "a mapping or a list stands as a key; text that starts with {{ needs quotes",
    "for the tag": "a tag is unknown; a value that starts with ! needs quotes",
    "cannot start any token": "a value starts with a character that needs quotes",
}


class NotYAML(Exception):
    """cloud-init cannot load the text."""

    def __init__(self, offset: int, cause: str) -> None:
        self.offset, self.cause = offset, cause


class TooMuchYAML(Exception):
    """The text is over a limit."""


class NodeGraph(yaml.SafeLoader):
    """One document. It raises NotYAML wherever `yaml.safe_load` would fail."""

    def __init__(self, text: str) -> None:
        self.aliased: set[Node] = set()
        self.mappings: list[MappingNode] = []
        self._entries: dict[Node, Entries] = {}
        self._depth = self._work = 0
        try:
            super().__init__(text)
            self.root = self.get_single_node()
        except yaml.MarkedYAMLError as error:
            said = f"{error.context} {error.problem}"
            cause = next(
                (c for words, c in _CAUSES.items() if words in said), "its syntax is wrong"
            )
            is_unclosed = "stream end" in said or "end of stream" in said or "simple key" in said
            mark = (is_unclosed and error.context_mark) or error.problem_mark
            raise NotYAML(mark.index if mark else 0, cause) from None
        except yaml.reader.ReaderError as error:
            raise NotYAML(error.position, "it has a control character") from None
        for mapping in self.mappings:
            self.entries(mapping)

    def compose_node(self, parent: Node | None, index: Any) -> Node:
        self._spend(1)
        is_alias = self.check_event(yaml.AliasEvent)
        self._depth += 1
        node = super().compose_node(parent, index)
        self._depth -= 1
        assert node
        if is_alias:
            self.aliased.add(node)
        elif not (index is None and node.tag in (_MERGE, "tag:yaml.org,2002:value")):
            self._construct(node)
        return node

    def entries(self, node: Node | None) -> Entries:
        """Gives what a mapping holds once it is merged. Anything else holds nothing."""
        if not isinstance(node, MappingNode):
            return {}
        if node not in self._entries:
            found = self._entries[node] = {}
            for key, value in node.value:
                if key.tag == _MERGE:
                    for other in value.value[::-1] if isinstance(value, SequenceNode) else [value]:
                        found |= self._merged(other)
                elif not isinstance(key, ScalarNode):
                    raise NotYAML(key.start_mark.index, _CAUSES["unhashable"])
            found |= {key.value: (key, value) for key, value in node.value if key.tag != _MERGE}
        return self._entries[node]

    def at(self, node: Node | None, key: str) -> Node | None:
        return self.entries(node).get(key, (None, None))[1]

    def _merged(self, node: Node) -> Entries:
        if not isinstance(node, MappingNode):
            raise NotYAML(node.start_mark.index, "<< merges something that is no mapping")
        found = self.entries(node)
        self._spend(len(found))
        return dict(found)

    def _construct(self, node: Node) -> None:
        if node.tag not in self.yaml_constructors:
            raise NotYAML(node.start_mark.index, _CAUSES["for the tag"])
        if isinstance(node, MappingNode):
            self.mappings.append(node)
        elif isinstance(node, ScalarNode) and len(node.value) < 100:
            try:
                self.construct_object(node)
            except (ValueError, LookupError, AttributeError):
                cause = "a value looks like a date or a number but is none, so it needs quotes"
                raise NotYAML(node.start_mark.index, cause) from None

    def _spend(self, nodes: int) -> None:
        self._work += nodes
        if self._work > MAX_NODES or self._depth > MAX_DEPTH:
            raise TooMuchYAML


def type_of(node: Node) -> str:
    if isinstance(node, ScalarNode):
        return _TYPES.get(node.tag.rpartition(":")[2], "text")
    return "a mapping" if isinstance(node, MappingNode) else "a list"


def text_of(node: Node | None) -> str:
    return str(node.value) if isinstance(node, ScalarNode) else ""


def items_of(node: Node | None) -> list[Node]:
    return list(node.value) if isinstance(node, SequenceNode) else []
