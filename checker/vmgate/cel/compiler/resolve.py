"""Gives every name in a parsed expression its meaning: variable, type, macro or function.

Afterwards no name that the author chose is left, except as the key of a selection. Variables are
numbered, and calls refer to a library or to one of the host's functions.
"""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from vmgate.cel import library
from vmgate.cel.compiler.syntax import SyntaxNode
from vmgate.cel.values import TYPE_NAMES, Type
from vmgate.golang import regexp
from vmgate.spelling import count, suggestion

# For each macro, its numbers of arguments, and how many of those are variables.
LOOPS = {
    "all": {2: 1, 3: 2},
    "exists": {2: 1, 3: 2},
    "exists_one": {2: 1, 3: 2},
    "existsOne": {2: 1, 3: 2},
    "filter": {2: 1},
    "map": {2: 1, 3: 1},
    "sortBy": {2: 1},
    "transformList": {3: 2, 4: 2},
    "transformMap": {3: 2, 4: 2},
    "transformMapEntry": {3: 2, 4: 2},
}
_OPTIONAL_METHODS = {"hasValue": 0, "value": 0, "or": 1, "orValue": 1}
BINDERS = ("optMap", "optFlatMap")
_ESCAPES = {"underscores": "__", "dot": ".", "dash": "-", "slash": "/"}
_KEYWORDS = (
    "true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package"
    "|namespace|return|var|void|while"
)

Scope = Mapping[str, str]


class Loop(NamedTuple):
    macro: str
    variables: tuple[str, ...]


def resolve(
    root: SyntaxNode,
    variables: Sequence[str],
    functions: Mapping[str, Callable[..., Any]],
    *,
    on_server: bool = False,
) -> SyntaxNode:
    """The declared variables become `v0`, `v1` and so on, and those of macros `b0`, `b1`."""
    scope = {name: f"v{index}" for index, name in enumerate(variables)}
    return _Resolver(functions, on_server).resolve(root, scope)


class _Resolver:
    def __init__(self, functions: Mapping[str, Callable[..., Any]], on_server: bool) -> None:
        self.functions = functions
        self.on_server = on_server
        self.overloads = library.catalogue()
        self.bound = 0

    def resolve(self, node: SyntaxNode, scope: Scope) -> SyntaxNode:
        if node.op == "name" and node.value in scope:
            return SyntaxNode("variable", node.token, value=scope[node.value])
        dotted = dotted_name(node)
        if dotted in TYPE_NAMES.values() and dotted.partition(".")[0] not in scope:
            return SyntaxNode("constant", node.token, value=Type(dotted))
        if node.op == "name":
            raise node.token.error(f"undeclared variable {_misspelt(node.value, scope)}")
        if node.op in ("function", "method"):
            return self.macro(node, scope) or self.call(node, scope)
        args = self.resolve_all(node.args, scope)
        if node.op in (".", ".?"):
            # The server unescapes only the fields of a schema, and a policy's objects have none.
            name = node.value if self.on_server else _field_name(node.value)
            key = SyntaxNode("constant", node.token, value=name)
            return SyntaxNode("[]" if node.op == "." else "[?]", node.token, (*args, key))
        return node._replace(args=args)

    def resolve_all(self, nodes: Iterable[SyntaxNode], scope: Scope) -> tuple[SyntaxNode, ...]:
        return tuple([self.resolve(node, scope) for node in nodes])

    def macro(self, node: SyntaxNode, scope: Scope) -> SyntaxNode | None:
        name, token = node.value, node.token
        if node.op == "function":
            if name != "has":
                return None
            if len(node.args) != 1 or node.args[0].op not in (".", ".?"):
                raise token.error("has() takes one field selection, such as has(spec.network)")
            return SyntaxNode(
                "hasValue", token, (self.resolve(node.args[0]._replace(op=".?"), scope),)
            )
        target, *args = node.args
        if name == "bind" and dotted_name(target) == "cel" and len(args) == 3:
            inner, (variable,) = self.declare(args[:1], scope)
            value, body = self.resolve(args[1], scope), self.resolve(args[2], inner)
            if _evaluations(variable, body) <= 1:
                return _replaced(variable, value, body)
            return SyntaxNode("bind", token, (value, body), variable)
        if name in BINDERS and len(args) == 2:
            inner, (variable,) = self.declare(args[:1], scope)
            parts = self.resolve(target, scope), self.resolve(args[1], inner)
            return SyntaxNode(name, token, parts, variable)
        if declared := LOOPS.get(name, {}).get(len(args)):
            inner, variables = self.declare(args[:declared], scope)
            steps = self.resolve_all(args[declared:], inner)
            return SyntaxNode(
                "loop", token, (self.resolve(target, scope), *steps), Loop(name, variables)
            )
        if _OPTIONAL_METHODS.get(name) == len(args):
            return SyntaxNode(name, token, self.resolve_all(node.args, scope))
        return None

    def declare(self, names: Sequence[SyntaxNode], scope: Scope) -> tuple[Scope, tuple[str, ...]]:
        added: dict[str, str] = {}
        for name in names:
            if name.op != "name" or name.value in added:
                raise name.token.error("expected the name of a new variable")
            added[name.value] = f"b{self.bound}"
            self.bound += 1
        return {**scope, **added}, tuple(added.values())

    def call(self, node: SyntaxNode, scope: Scope) -> SyntaxNode:
        name, args = node.value, node.args
        key = name
        if node.op == "method":
            key = f".{name}"
            qualified = dotted_name(args[0]) + key
            if qualified != key and (qualified in self.overloads or qualified in self.functions):
                name, key, args = qualified, qualified, args[1:]
        if name in self.functions and _accepts(self.functions[name], len(args)):
            return SyntaxNode("host", node.token, self.resolve_all(args, scope), name)
        if self.on_server and self.has_overload(library.ON_SERVER + key, len(args)):
            key = library.ON_SERVER + key
        if self.has_overload(key, len(args)):
            if name in ("matches", "find", "findAll"):
                _check_pattern(args[1])
            return SyntaxNode("call", node.token, self.resolve_all(args, scope), key)
        raise node.token.error(self.refusal(name, key, len(args)))

    def has_overload(self, key: str, arguments: int) -> bool:
        return any(overload.takes(arguments) for overload in self.overloads.get(key, ()))

    def refusal(self, name: str, key: str, arguments: int) -> str:
        macros = [*LOOPS, *_OPTIONAL_METHODS, *BINDERS]
        is_method = key.startswith(".")
        if key in self.overloads or name in self.functions or (is_method and name in macros):
            return f"{name}() does not take {count(arguments - is_method, 'argument')}"
        if name in self.overloads:
            return f"{name}() is not a method: write {name}(value)"
        if f".{name}" in self.overloads or name in macros:
            return f"{name}() is a method: write value.{name}(...)"
        known = [key.removeprefix(".") for key in self.overloads if library.ON_SERVER not in key]
        return f"unknown function {_misspelt(name, [*known, *self.functions, *macros])}"


def _evaluations(variable: str, node: SyntaxNode) -> int:
    """At most how often the variable is read. In the body of a loop, it counts twice."""
    if node.op == "variable":
        return int(node.value == variable)
    counts = [_evaluations(variable, arg) for arg in node.args]
    return sum(counts) + (sum(counts[1:]) if node.op == "loop" else 0)


def _replaced(variable: str, value: SyntaxNode, node: SyntaxNode) -> SyntaxNode:
    if node.op == "variable" and node.value == variable:
        return value
    return node._replace(args=tuple([_replaced(variable, value, arg) for arg in node.args]))


def dotted_name(node: SyntaxNode) -> str:
    """`a.b.c` if the node is just that, else empty."""
    if node.op == "." and (prefix := dotted_name(node.args[0])):
        return f"{prefix}.{node.value}"
    return node.value if node.op == "name" else ""


def _field_name(written: str) -> str:
    if written.startswith("`"):
        return written[1:-1]
    if re.fullmatch(f"__({_KEYWORDS})__", written):
        return written[2:-2]
    return re.sub(f"__({'|'.join(_ESCAPES)})__", lambda found: _ESCAPES[found[1]], written)


def _misspelt(name: str, candidates: Iterable[str]) -> str:
    return f'"{name}"{suggestion(name, candidates)}'


def _accepts(function: Callable[..., Any], arguments: int) -> bool:
    try:
        inspect.signature(function).bind(*range(arguments))
    except TypeError:
        return False
    except ValueError:
        pass  # a built-in that does not publish its signature
    return True


def _check_pattern(pattern: SyntaxNode) -> None:
    if pattern.op == "constant" and type(pattern.value) is str:
        try:
            regexp.matcher(pattern.value)
        except ValueError as error:
            raise pattern.token.error(str(error)) from None
