"""`${VAR}` as Flux's post-build substitution reads it, which is not quite as a shell does."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from vmgate.golang import glob
from vmgate.sources.recipes import Variables
from vmgate.values import FieldPath, Object, dig

VARIABLE_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")

# What a variable is that is not listed: surely unset, unset if it has a default, or unknown.
Unlisted = Literal["unset", "default", "unknown"]

_MARK = re.compile(r"\$[${]")
_HEAD = re.compile(r"#(\w+)(?=\})|(\w+)(:[-=?+]|:(?=[\0-\x7f])|=|[,^]{1,2}|##?|%%?|/[/#%]?|)")
_TEXT = re.compile(r"(?:(?!\$\{)[^}])+")
_OFFSET = re.compile(r"(?:(?!\$\{)[^:}])+")
_ESCAPE = r"\$\$|\\[/\\]"
_SEARCHED = re.compile(rf"(?:{_ESCAPE}|(?!\$\{{)[^/])+")
_REPLACEMENT = re.compile(rf"(?:{_ESCAPE}|(?!\$\{{)[^}}])+")
_DEFAULTS = ("=", ":=", ":-", ":?", ":+")
_SWITCH = "kustomize.toolkit.fluxcd.io/substitute"
_SCRIPT_FIELDS = {"runcmd", "write_files", "guiRunOnce", "scriptText"}
_DEEPEST = 50
_LONGEST_MATCHED = 1000

# One level of nesting allows for a default that is itself a variable.
_REFERENCE = re.compile(r"\$\$(?=\{)|\$\{#?([A-Za-z_]\w*+)((?:[^{}\n]|\{[^{}\n]*+\})*+)\}")


class BadExpression(Exception):
    """Flux fails on the expression that starts at `offset`."""

    def __init__(self, offset: int) -> None:
        super().__init__(offset)
        self.offset = offset


class Expansion(NamedTuple):
    text: str
    unset: list[str]  # the variables that have neither a value nor a default, and leave a blank
    unknown: list[str]  # those whose expression is left, because its result is not known


def is_disabled(value: Object) -> bool:
    """Unlike Flux's other options, this one counts only in lower case."""
    return any(
        dig(value, "metadata", section, _SWITCH) == "disabled"
        for section in ("labels", "annotations")
    )


def is_script(text: str, path: FieldPath) -> bool:
    return "\n" in text or not _SCRIPT_FIELDS.isdisjoint(path)


def expand(
    text: str, variables: Variables, unlisted: Unlisted, leave: Callable[[str], str] = str
) -> Expansion:
    """Raises `BadExpression` where Flux fails. `leave` gives the text for an unknown expression."""
    reader, parts = _Reader(text, variables, unlisted), []
    while mark := _MARK.search(text, reader.at):
        parts.append(text[reader.at : mark.start()])
        reader.at, reader.start = mark.end(), mark.start()
        result = "$" if mark[0] == "$$" else reader.expression(0)
        parts.append(leave(text[mark.start() : reader.at]) if result is None else result)
    return Expansion("".join([*parts, text[reader.at :]]), reader.unset, reader.unknown)


def substitute(text: str, variables: Variables, *, defaults: bool = True) -> tuple[str, list[str]]:
    """Fills in the known variables where no Flux does, and also returns the names of those left.

    Some other tool will substitute, so what Flux could not read is left, and `${a-b}` is a default.
    Without `defaults`, a variable that is not in `variables` may be set elsewhere, so it is left.
    """
    left: list[str] = []

    def filled(match: re.Match[str]) -> str:
        name, operation = match.groups()
        if name is None:
            return "$"
        expression = f"${{{name}:{operation}}}" if operation.startswith("-") else match[0]
        try:
            result = expand(expression, variables, "default" if defaults else "unknown")
        except BadExpression:
            result = Expansion("", [], [name])
        # A shell reads these two otherwise than Flux.
        if result.unknown or result.unset or operation.startswith((":+", ":?")):
            left.extend(result.unknown or [name])
            return match[0]
        return result.text

    return _REFERENCE.sub(filled, text), left


class _Reader:
    """Reads and evaluates expressions in one pass. None stands for text that is not known."""

    def __init__(self, text: str, variables: Variables, unlisted: Unlisted) -> None:
        self.text, self.variables, self.unlisted = text, variables, unlisted
        self.at = self.start = 0
        self.unset: list[str] = []
        self.unknown: list[str] = []

    def expression(self, depth: int) -> str | None:
        """Reads from after `${` to after its `}`."""
        head = _HEAD.match(self.text, self.at)
        if not head or depth > _DEEPEST:
            raise BadExpression(self.start)
        self.at = head.end()
        name, operator = (head[1], "length") if head[1] else (head[2], head[3])
        arguments = self._arguments(operator, depth)
        if not self._takes("}"):
            raise BadExpression(self.start)
        value = self._value(name, has_default=operator in _DEFAULTS)
        if value and operator in _DEFAULTS:
            return value
        known = [argument for argument in arguments if argument is not None]
        try:
            is_known = value is not None and len(known) == len(arguments)
            result = _operate(value or "", operator, known) if is_known else None
        except ValueError:
            raise BadExpression(self.start) from None
        if result is None:
            self.unknown.append(name)
        return result

    def _arguments(self, operator: str, depth: int) -> list[str | None]:
        arguments = []
        if operator in _DEFAULTS:
            while not self._is_closed():
                arguments.append(self._argument(_TEXT, depth))
        elif operator.startswith(("#", "%")):
            arguments.append(self._argument(_TEXT, depth))
        elif operator == ":":
            arguments.append(self._argument(_OFFSET, depth))
            if self._takes(":+"):
                arguments.append(self._argument(_TEXT, depth))
        elif operator.startswith("/"):
            arguments.append(self._argument(_SEARCHED, depth))
            if not self._takes("/+"):
                raise BadExpression(self.start)
            if not self._is_closed():
                arguments.append(self._argument(_REPLACEMENT, depth))
        return arguments

    def _argument(self, pattern: re.Pattern[str], depth: int) -> str | None:
        """An argument is text or an expression, never a mix."""
        if self._takes(r"\$\{"):
            return self.expression(depth + 1)
        if not (found := pattern.match(self.text, self.at)):
            raise BadExpression(self.start)
        self.at = found.end()
        has_escapes = pattern in (_SEARCHED, _REPLACEMENT)
        return re.sub(_ESCAPE, lambda pair: pair[0][1], found[0]) if has_escapes else found[0]

    def _value(self, name: str, *, has_default: bool) -> str | None:
        if name in self.variables:
            return self.variables[name]
        is_unset = self.unlisted == "unset" or not VARIABLE_NAME.fullmatch(name)
        if is_unset and not has_default:
            self.unset.append(name)
        return "" if is_unset or (has_default and self.unlisted == "default") else None

    def _is_closed(self) -> bool:
        return self.text.startswith("}", self.at)

    def _takes(self, pattern: str) -> bool:
        if found := re.compile(pattern).match(self.text, self.at):
            self.at = found.end()
        return bool(found)


def _operate(value: str, operator: str, arguments: list[str]) -> str | None:
    """Raises `ValueError` where Flux fails."""
    if operator in _DEFAULTS:
        return "".join(arguments)
    if operator == "length":
        return str(len(_bytes(value)))
    if operator in ("^", "^^", ",", ",,"):
        count = 1 if len(operator) == 1 else len(value)
        convert = str.upper if "^" in operator else str.lower
        # Go maps one character to one character.
        head = (new if len(new := convert(old)) == 1 else old for old in value[:count])
        return "".join(head) + value[count:]
    if operator == ":":
        return _cut(value, arguments)
    if operator.startswith(("#", "%")):
        return _trimmed(value, operator, arguments[0])
    if operator.startswith("/"):
        return _replaced(value, operator, *arguments)
    return value


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def _cut(value: str, arguments: list[str]) -> str:
    """Counts bytes, so it may cut a character in two. A bound that is no number cuts nothing."""
    if not all(re.fullmatch(r"[+-]?[0-9]{1,18}", argument) for argument in arguments):
        return value
    data, start = _bytes(value), int(arguments[0])
    start = max(len(data) + start, 0) if start < 0 else start
    end = start + int(arguments[1]) if arguments[1:] else len(data)
    if end < min(start, len(data)):
        raise ValueError("a negative length")
    return data[start:end].decode(errors="surrogateescape")


def _trimmed(value: str, operator: str, pattern: str) -> str | None:
    """Flux trims a suffix by reversing both texts, which turns a `[...]` inside out."""
    if len(value) > _LONGEST_MATCHED or (not value.isascii() and re.search(r"[*?[]", pattern)):
        return None
    step = 1 if operator[0] == "#" else -1
    value, sizes = value[::step], range(1, len(value) + 1)
    # Here a wildcard also matches a slash, so the slashes get another character.
    pattern, name = pattern[::step].replace("/", "\0"), value.replace("/", "\0")
    order = reversed(sizes) if len(operator) == 2 else sizes
    return value[next((size for size in order if glob.match(pattern, name[:size])), 0) :][::step]


def _replaced(value: str, operator: str, old: str, new: str | None = None) -> str:
    if operator in ("/", "//"):
        return value.replace(old, new or "", 1 if operator == "/" else -1)
    if new is not None and operator == "/#" and value.startswith(old):
        return new + value.removeprefix(old)
    if new is not None and operator == "/%" and value.endswith(old):
        return value.removesuffix(old) + new
    return value
