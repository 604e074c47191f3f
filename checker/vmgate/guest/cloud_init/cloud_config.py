"""Compares the YAML of a raw cloud-config with the table of keys, and looks at its users."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import yaml
from yaml import MappingNode, Node, ScalarNode

from vmgate.guest.cloud_init.keys import CLOUD_CONFIG, DEPRECATED, PERMISSIONS, Allowed
from vmgate.guest.cloud_init.observations import (
    FILLED_IN,
    Observation,
    Topic,
    is_plain_password,
    line_at,
)
from vmgate.guest.cloud_init.yaml_nodes import (
    NodeGraph,
    NotYAML,
    TooMuchYAML,
    items_of,
    text_of,
    type_of,
)
from vmgate.spelling import nearest, series
from vmgate.values import FieldPath, spell

_PLACEHOLDER = re.compile(r"\$\{\w[^{}\n]{0,200}\}|<path:[^<>\n]{1,500}>")
_FILLED_IN_LINE = re.compile(rf"(?m)^[ \t]*{FILLED_IN}|: +{FILLED_IN}\S* *\n +\S")
_NAME = re.compile(r"[A-Za-z][A-Za-z_-]{0,39}")
_USUAL_MODES = {str(mode) for mode in (0o400, 0o644, 0o755)}  # as JSON has to spell them
_PASSWORDS = ("passwd", "hashed_passwd", "plain_text_passwd")


def observe_cloud_config(text: str) -> Iterator[Observation]:
    text = _PLACEHOLDER.sub(FILLED_IN, text)
    try:
        graph = NodeGraph(text)
    except NotYAML as error:
        if _FILLED_IN_LINE.search(text):
            yield Observation("not-checked", detail="a placeholder stands for a part of its YAML")
        else:
            yield Observation("yaml", line_at(text, error.offset), detail=error.cause)
    except (TooMuchYAML, RecursionError):
        yield Observation("not-checked", detail="its YAML is over a limit")
    else:
        yield from _CloudConfig(text, graph).observations()


def once_per_instance(text: str) -> object:
    """Gives a value that changes with the settings, but not with comments, layout or `bootcmd`."""
    try:
        graph = NodeGraph(text)
    except (NotYAML, TooMuchYAML, RecursionError):
        return text
    if not text.lstrip().lower().startswith("#cloud-config"):
        return text
    key, value = graph.entries(graph.root).get("bootcmd", (None, None))
    each_boot = range(key.start_mark.index, value.end_mark.index) if key and value else range(0)
    events = yaml.parse(text, yaml.SafeLoader)
    # The root is left out first, since it starts where its first key does.
    nodes: list[Any] = [event for event in events if isinstance(event, yaml.NodeEvent)][1:]
    return [
        (type(event), getattr(event, "value", None))
        for event in nodes
        if event.start_mark.index not in each_boot
    ]


class _CloudConfig:
    def __init__(self, text: str, graph: NodeGraph) -> None:
        self._text = text
        self._graph = graph
        self._visited: set[tuple[Node, int]] = set()

    def observations(self) -> Iterator[Observation]:
        root = self._graph.root
        if root is None or type_of(root) == "null" or FILLED_IN in text_of(root):
            return
        if not isinstance(root, MappingNode):
            yield self._at(root, "yaml", detail=f"it holds {type_of(root)}, not a mapping")
            return
        yield from self._duplicates()
        yield from self._compare(root, CLOUD_CONFIG, ())
        yield from self._passwords()
        yield from self._default_user()

    def _at(self, node: Node, topic: Topic, key: str = "", detail: str = "") -> Observation:
        return Observation(topic, line_at(self._text, node.start_mark.index), key, detail)

    def _duplicates(self) -> Iterator[Observation]:
        for mapping in self._graph.mappings:
            seen = set()
            for key, value in mapping.value:
                if key.value in seen and key.value != "<<" and FILLED_IN not in key.value:
                    yield self._at(key, "duplicate-key", _name(key, value))
                seen.add(key.value)

    def _compare(self, node: Node, shape: Allowed, path: FieldPath) -> Iterator[Observation]:
        found = type_of(node)
        if (node, id(shape)) in self._visited or found == "null" or not shape.types:
            return
        self._visited.add((node, id(shape)))
        if found not in shape.types:
            if FILLED_IN not in text_of(node):
                detail = f"{found} where cloud-init expects {series(shape.types, 'or')}"
                yield self._at(node, "wrong-type", spell(path), detail)
        elif shape is PERMISSIONS and found == "a number":
            if re.fullmatch(r"[1-9]\d*", node.value) and node.value not in _USUAL_MODES:
                yield self._at(node, "decimal-permissions", spell(path))
        elif found == "a mapping":
            yield from self._compare_keys(node, shape, path)
        elif shape.items:
            for index, item in enumerate(items_of(node)):
                yield from self._compare(item, shape.items, (*path, index))

    def _compare_keys(self, node: Node, shape: Allowed, path: FieldPath) -> Iterator[Observation]:
        if shape.keys is None:
            return
        entries = self._graph.entries(node)
        steps = [step for step in path if isinstance(step, str)]
        may_be_there = set(entries)
        for name, (key, value) in entries.items():
            if name in shape.keys:
                if (successor := DEPRECATED.get(".".join([*steps, name]))) is not None:
                    yield self._at(key, "deprecated-key", spell((*path, name)), successor)
                yield from self._compare(value, shape.keys[name], (*path, name))
            elif (path, name) == ((), "network"):
                yield self._at(key, "network", name)
            elif FILLED_IN in name:
                may_be_there.update(shape.keys)
            elif value not in self._graph.aliased:  # else the key is there to hold an anchor
                shown = _name(key, value)
                meant = nearest(shown, shape.keys) or ""
                may_be_there.add(meant)
                if not meant and self._may_be_spilt(key, node):
                    shown = ""
                yield self._at(key, "unknown-key", shown and spell((*path, shown)), meant)
        if shape.needs_one_of and may_be_there.isdisjoint(shape.needs_one_of):
            yield self._at(node, "missing-key", spell(path), shape.needs_one_of[0])

    def _may_be_spilt(self, key: Node, mapping: Node) -> bool:
        """Says whether a comma or too small an indent may have made a key of a piece of a value."""
        is_in_braces = isinstance(mapping, MappingNode) and mapping.flow_style
        return bool(is_in_braces) or key.start_mark.index >= self._first_empty_block

    @cached_property
    def _first_empty_block(self) -> int:
        starts = (
            value.start_mark.index
            for mapping in self._graph.mappings
            for _, value in mapping.value
            if isinstance(value, ScalarNode) and value.style in ("|", ">") and not value.value
        )
        return min(starts, default=len(self._text))

    def _passwords(self) -> Iterator[Observation]:
        graph = self._graph
        is_set_later = "chpasswd" in graph.entries(graph.root)
        for index, user in enumerate(dict.fromkeys(items_of(graph.at(graph.root, "users")))):
            entries = {name.replace("-", "_"): pair for name, pair in graph.entries(user).items()}
            for name in filter(entries.__contains__, _PASSWORDS):
                key, value = entries[name]
                path, password = spell(("users", index, name)), text_of(value)
                if name != "plain_text_passwd" and is_plain_password(password):
                    yield self._at(key, "plain-password", path)
                if password[:1] not in "!*" and "lock_passwd" not in entries and not is_set_later:
                    yield self._at(key, "locked-password", path)

    def _default_user(self) -> Iterator[Observation]:
        """The observation's key is `ssh_authorized_keys` if this text has keys of its own."""
        graph = self._graph
        top = graph.entries(graph.root)
        lets_root_in = text_of(graph.at(graph.root, "disable_root")).lower() in ("false", "no")
        if "users" not in top or "user" in top or lets_root_in:
            return
        key, users = top["users"]
        names = list(graph.entries(users))
        for user in dict.fromkeys([users, *items_of(users)]):
            names += [text_of(user), *map(text_of, items_of(user))]
            if user is not users and isinstance(user, MappingNode):
                names.append(text_of(graph.at(user, "name")) or "default")
        if not any(FILLED_IN in n or "default" in map(str.strip, n.split(",")) for n in names):
            has_keys = items_of(graph.at(graph.root, "ssh_authorized_keys"))
            yield self._at(key, "no-default-user", "ssh_authorized_keys" if has_keys else "")


def _name(key: Node, value: Node) -> str:
    """Gives a key's text, unless it may be a piece of a value that YAML took for a key."""
    is_name = _NAME.fullmatch(key.value) and type_of(value) != "null"
    return str(key.value) if is_name else ""
