"""A fast reader for the YAML that nearly all manifests keep to. It declines everything else.

It takes block mappings and lists, literal block scalars, and values that end on their line. It
never reports anything: whatever it declines, the builder reads or explains. For whatever it takes,
the two must agree.
"""

import re
import sys
from collections.abc import Callable, Iterator
from functools import lru_cache
from operator import length_hint
from typing import Any

from vmgate.documents.model import Parsed, Unquoted
from vmgate.documents.parsers.scalars import NULLS, NotJson, Scalar, as_key, resolve

# Within these bounds no document can reach the limits on nodes and depth.
_MAX_CHARACTERS = 400_000
_MAX_INDENT = 40
_MAX_FLOW_DEPTH = 10

_MAX_REMEMBERED_LINES = 10_000
_MAX_REMEMBERED_LENGTH = 200

_OPENING = re.compile(r"""( *)(- +)?([\w$/][\w$/.-]*|"[^"\\]*"|'[^']*')""")
_QUOTED = r"""'(?:[^']|'')*+'|"(?:[^"\\]|\\["\\nt])*+\""""
_FLOW_WORD = r"(?:[^][{},:?# ]|:(?=[\w/]))++"
_FLOW_TOKEN = rf" *+({_QUOTED}|[][{{}},]|: |-?[\w$/.~](?:{_FLOW_WORD})?(?: ++{_FLOW_WORD})*+|.)"
_ESCAPES = {"n": "\n", "t": "\t"}
_INDICATORS = frozenset("-?:,[]{}#&*!|>'\"%@`")

# What follows the key or dash of a line.
_SCALAR, _NOTHING, _LITERAL, _FLOW = range(4)

# The level of a mapping is twice its column, and that of a list one more: a list may share the
# column of the key that it belongs to. A line has the level that it starts at, that of the mapping
# after its dash (0 without a dash), its key, its form and its value.
Line = tuple[int, int, str | None, int, Any]
Resolver = Callable[[str], Scalar]

_BLANK: Line = (-1, 0, None, _NOTHING, None)
_remembered: dict[bool, dict[str, Line]] = {False: {}, True: {}}


class _Declined(Exception):
    pass


def parse(text: str, *, as_text: bool = False) -> Parsed | None:
    """`text` is one document: nothing but comments precedes its `---`, if it has one."""
    if len(text) > _MAX_CHARACTERS:
        return None
    try:
        return _document(text.split("\n"), as_text)
    except (_Declined, NotJson):
        return None


def _document(lines: list[str], as_text: bool) -> Parsed:
    remembered = _remembered[as_text].get
    root: dict[str, Any] = {}
    node: Any = root
    level = offset = 0
    outer: list[tuple[int, Any]] = []
    open_key = None  # the key on the line before, if no value followed it
    remaining = iter(lines)
    for text in remaining:
        depth, item_depth, key, form, value = remembered(text) or _line(text, as_text)
        if depth != level:
            if depth > level:
                if open_key is None:
                    raise _Declined
                outer.append((level, node))
                node[open_key] = [] if depth & 1 else {}
                level, node = depth, node[open_key]
            elif depth < 0:
                if not root:
                    offset += len(text) + 1
                continue
            else:
                while depth < level:
                    level, node = outer.pop()
                if depth != level:
                    raise _Declined
        open_key = None
        if form:
            if form == _NOTHING:
                open_key = key
            elif form == _FLOW:
                value = _copy(value)  # documents share nothing that could be changed
            else:
                column = (depth if key is None else item_depth or depth) // 2
                value = _literal(lines, remaining, column, strip=value)
        if item_depth:
            if key is None:
                node.append(value)
            else:
                outer.append((level, node))
                node.append({key: value})
                level, node = item_depth, node[-1]
        elif key in node:
            raise _Declined
        else:
            node[key] = value
    return Parsed(root, offset) if root else Parsed(None, 0)


def _literal(lines: list[str], remaining: Iterator[str], column: int, *, strip: bool) -> str:
    """Takes the lines of a block scalar from `remaining`. Its parent is at `column`."""
    first = last = len(lines) - length_hint(remaining)
    content = lines[first].lstrip(" ") if first < len(lines) else ""
    if not content or (indent := len(lines[first]) - len(content)) <= column:
        raise _Declined
    margin = " " * indent
    while last < len(lines) and (lines[last].startswith(margin) or not lines[last].strip(" ")):
        if not next(remaining).isprintable():
            raise _Declined
        last += 1
    text = "\n".join([line[indent:] for line in lines[first:last]])
    ends_a_line = last < len(lines) or text.endswith("\n")
    return text.rstrip("\n") + ("\n" if ends_a_line and not strip else "")


def _line(text: str, as_text: bool) -> Line:
    if not text.isprintable():
        raise _Declined
    meaning = _unquoted if as_text else resolve
    head, colon, rest = f"{text} ".partition(": ")
    if colon and len(head) <= _MAX_REMEMBERED_LENGTH and (opening := _opening(head, meaning)):
        line: Line = opening + _value(rest.strip(" "), meaning)
    else:
        line = _line_without_key(text, meaning)
    if len(text) <= _MAX_REMEMBERED_LENGTH:
        remembered = _remembered[as_text]
        if len(remembered) >= _MAX_REMEMBERED_LINES:
            remembered.clear()
        remembered[text] = line
    return line


def _unquoted(text: str) -> Scalar:
    return None if text in NULLS else Unquoted(text)


@lru_cache(maxsize=_MAX_REMEMBERED_LINES)
def _opening(head: str, meaning: Resolver) -> tuple[int, int, str] | None:
    """The levels and the key of a line, from what precedes its colon."""
    match = _OPENING.fullmatch(head)
    if not match or (column := len(match[1])) > _MAX_INDENT:
        return None
    _, dash, key = match.groups()
    key = key[1:-1] if key[0] in "'\"" else as_key(meaning(key))
    if type(key) is str:
        key = sys.intern(key)  # so that lookups by the code and by rules succeed on identity
    return (2 * column + 1, 2 * (column + len(dash)), key) if dash else (2 * column, 0, key)


def _line_without_key(text: str, meaning: Resolver) -> Line:
    content = text.lstrip(" ")
    if _is_comment(content) or (text.startswith("---") and _ends_line(text[3:])):
        return _BLANK
    column = len(text) - len(content)
    item = content[2:].strip(" ")
    if not content.startswith("- ") or column > _MAX_INDENT or _is_comment(item):
        raise _Declined
    return 2 * column + 1, 2 * (column + 2), None, *_value(item, meaning)


def _is_comment(text: str) -> bool:
    return not text or text[0] == "#"


def _ends_line(text: str) -> bool:
    return not text or (text[0] == " " and _is_comment(text.lstrip(" ")))


def _value(text: str, meaning: Resolver) -> tuple[int, Any]:
    first = text[:1]
    if first and (first not in _INDICATORS or (first == "-" and text[1:2].strip())):
        if " #" in text:
            text = text.partition(" #")[0].rstrip(" ")
        if ": " in text or text[-1] == ":":
            raise _Declined
        return _SCALAR, meaning(text)
    if _is_comment(text):
        return _NOTHING, None
    if first in "'\"" and (match := re.match(_QUOTED, text)) and _ends_line(text[match.end() :]):
        return _SCALAR, _quoted(match[0])
    if first == "|" and _ends_line(text[1:].removeprefix("-")):
        return _LITERAL, text.startswith("|-")
    if first in "[{":
        return _FLOW, _flow_collection(text, meaning)
    raise _Declined


def _quoted(token: str) -> str:
    if token[0] == "'":
        return token[1:-1].replace("''", "'")
    if "\\" not in token:
        return token[1:-1]
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), token[1:-1])


def _copy(value: Any) -> Any:
    if type(value) is dict:
        return {key: _copy(item) for key, item in value.items()}
    return [_copy(item) for item in value] if type(value) is list else value


def _flow_collection(text: str, meaning: Resolver) -> Any:
    if _ends_line(text[2:]) and text[:2] in ("{}", "[]"):
        return {} if text[0] == "{" else []
    end = 0

    def tokens() -> Iterator[str]:
        nonlocal end
        for match in re.finditer(_FLOW_TOKEN, text):
            end = match.end()
            yield match[1]
        raise _Declined

    stream = tokens()
    value = _flow_node(next(stream), stream, meaning, 0)
    if len(text) > 1000 or not _ends_line(text[end:]):  # YAML looks only so far for a key's colon
        raise _Declined
    return value


def _flow_node(token: str, tokens: Iterator[str], meaning: Resolver, depth: int) -> Any:
    if token not in ("[", "{"):
        if token[0] in "'\"" and len(token) > 1:
            return _quoted(token)
        if not re.match(r"-?[\w$/.~]", token):
            raise _Declined
        return meaning(token)
    if depth > _MAX_FLOW_DEPTH:
        raise _Declined
    closing = "]" if token == "[" else "}"
    items: list[Any] = []
    mapping: dict[str, Any] = {}
    while (token := next(tokens)) != closing:
        node = _flow_node(token, tokens, meaning, depth + 1)
        if closing == "]":
            items.append(node)
        elif isinstance(node, dict | list) or next(tokens) != ": " or as_key(node) in mapping:
            raise _Declined
        else:
            mapping[as_key(node)] = _flow_node(next(tokens), tokens, meaning, depth + 1)
        if (token := next(tokens)) == closing:
            break
        if token != ",":
            raise _Declined
    return items if closing == "]" else mapping
