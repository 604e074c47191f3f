"""Refuses the expressions that the API server's type checker refuses in an admission policy."""

import re
from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

from vmgate.cel.compiler.declarations import LATER, MESSAGES, signatures
from vmgate.cel.compiler.resolve import BINDERS, LOOPS, dotted_name
from vmgate.cel.compiler.static_types import (
    BOOL,
    DYN,
    INT,
    Bindings,
    StaticType,
    parse_types,
    resolved,
    unify,
)
from vmgate.cel.compiler.syntax import TOO_DEEP, SyntaxNode
from vmgate.cel.library.printf import CLAUSE
from vmgate.cel.library.server import FORMATTED
from vmgate.cel.values import TYPE_NAMES
from vmgate.golang.times import parse_duration, parse_rfc3339
from vmgate.spelling import count as counted
from vmgate.spelling import suggestion

Scope = Mapping[str, StaticType]

_LONGEST_TYPE = 2000


class Checked(NamedTuple):
    result: StaticType
    later_functions: list[str]


def check(root: SyntaxNode, declared: Mapping[str, str]) -> Checked:
    """Takes a tree as parsed, whose names the resolver has accepted. Raises CompileError."""
    checker = _Checker()
    scope = {name: parse_types(text)[0] for name, text in declared.items()}
    scope |= {name: _plain(kind) for name, kind in scope.items() if name.startswith("variables.")}
    result = checker.type_of(root, scope)
    checker.require_uniform_literals()
    return Checked(checker.final(result), sorted(checker.later))


class _Checker:
    def __init__(self) -> None:
        self.bindings: Bindings = {}
        self.numbers = count()
        self.later: set[str] = set()
        self.literals: list[list[tuple[SyntaxNode, StaticType]]] = []

    def fresh(self, text: str) -> list[StaticType]:
        return parse_types(text, str(next(self.numbers)))

    def final(self, kind: StaticType) -> StaticType:
        return resolved(kind, self.bindings, DYN)

    def type_of(self, node: SyntaxNode, scope: Scope) -> StaticType:
        name = dotted_name(node)
        if name in scope:
            return resolved(scope[name], self.bindings)
        if name in TYPE_NAMES.values() and name.partition(".")[0] not in scope:
            return StaticType("type")
        match node.op:
            case "constant":
                return StaticType(TYPE_NAMES[type(node.value)])
            case "." | ".?":
                return self.field(node, scope)
            case "list":
                return StaticType("list", (self.items(node.args, scope),))
            case "map":
                keys, values = node.args[::2], node.args[1::2]
                return StaticType("map", (self.items(keys, scope), self.items(values, scope)))
            case "?":
                kind = self.type_of(node.args[0], scope)
                return kind if kind == DYN else self.apply(node, ".value", [kind])
            case "&&" | "||":
                return self.conditions(node.args, scope)
            case "function" | "method":
                return self.macro(node, scope) or self.call(node, scope)
        return self.apply(node, node.op, [self.type_of(arg, scope) for arg in node.args])

    def conditions(self, nodes: Sequence[SyntaxNode], scope: Scope) -> StaticType:
        for node in nodes:
            kind = self.type_of(node, scope)
            if not unify(kind, BOOL, self.bindings):
                raise node.token.error(f"a condition must be bool, and this is {self.final(kind)}")
        return BOOL

    def field(self, node: SyntaxNode, scope: Scope) -> StaticType:
        if node.value.startswith("`"):
            raise node.token.error(
                f"the API server has no back quotes: write ['{node.value[1:-1]}']"
            )
        holder = self.type_of(node.args[0], scope)
        is_optional = holder.name == "optional"
        holder = holder.parameters[0] if is_optional else holder
        fields = {name: parse_types(t)[0] for name, t in MESSAGES.get(holder.name, {}).items()}
        if holder.name == "Variables":
            prefix = "variables."
            fields = {n.removeprefix(prefix): t for n, t in scope.items() if n.startswith(prefix)}
        if holder.name == "map":
            kind = holder.parameters[1]
        elif holder == DYN or holder.is_variable:
            unify(DYN, holder, self.bindings)
            kind = DYN
        elif node.value in fields:
            kind = fields[node.value]
        elif holder.name == "Variables":
            raise node.token.error(f"variables.{node.value} is not defined above")
        else:
            hint = suggestion(node.value, fields)
            raise node.token.error(f'{self.final(holder)} has no field "{node.value}"{hint}')
        return StaticType("optional", (kind,)) if is_optional or node.op == ".?" else kind

    def items(self, nodes: Sequence[SyntaxNode], scope: Scope) -> StaticType:
        typed = [(node, self.type_of(node, scope)) for node in nodes]
        self.literals.append(typed)
        common = typed[0][1] if typed else self.fresh("T")[0]
        for _, kind in typed[1:]:
            common = unify(common, kind, self.bindings) or DYN
        common = resolved(common, self.bindings)
        if len(str(common)) > _LONGEST_TYPE:  # `{x: x}` doubles it, each time that it is repeated
            raise nodes[0].token.error(TOO_DEEP)
        return common

    def require_uniform_literals(self) -> None:
        for typed in self.literals:
            for node, kind in typed[1:]:
                first, this = self.final(typed[0][1]), self.final(kind)
                if this != first:
                    raise node.token.error(
                        f"a list or map cannot mix {first} and {this}: convert one, or use dyn()"
                    )

    def macro(self, node: SyntaxNode, scope: Scope) -> StaticType | None:
        name = node.value
        if node.op == "function":
            if name != "has":
                return None
            if node.args[0].op != ".":
                raise node.token.error("the last selection in has() cannot be optional")
            self.type_of(node.args[0], scope)
            return BOOL
        target, *args = node.args
        if name in BINDERS:
            held = self.apply(node, ".value", [self.type_of(target, scope)])
            body = self.type_of(args[1], _with(scope, {args[0].value: held}))
            body = StaticType("optional", (body,)) if name == "optMap" else body
            return self.apply(node, "?:", [BOOL, body, *self.fresh("optional(T)")])
        if name == "existsOne" and len(args) == 2:
            raise node.token.error("with one variable, the API server has only exists_one()")
        declared = LOOPS.get(name, {}).get(len(args))
        return self.loop(node, declared, scope) if declared else None

    def loop(self, node: SyntaxNode, declared: int, scope: Scope) -> StaticType:
        target, *args = node.args
        source = self.type_of(target, scope)
        if source.name == "list":
            kinds = (INT, *source.parameters)[-declared:]
        elif source.name == "map":
            kinds = source.parameters[:declared]
        elif source == DYN or source.is_variable:
            unify(DYN, source, self.bindings)
            kinds = (DYN,) * declared
        else:
            raise node.token.error(f"{node.value}() cannot go through {self.final(source)}")
        inner = _with(scope, {arg.value: kind for arg, kind in zip(args, kinds, strict=False)})
        steps = args[declared:]
        if node.value.startswith(("all", "exists")):
            return self.conditions(steps, inner)
        self.conditions(steps if node.value == "filter" else steps[:-1], inner)
        if node.value == "filter":
            return StaticType("list", kinds)
        result = self.type_of(steps[-1], inner)
        if node.value == "sortBy":
            self.later.add("sortBy")
            return StaticType("list", kinds)
        if node.value == "transformMap":
            return StaticType("map", (kinds[0], result))
        if node.value == "transformMapEntry":
            (entries,) = self.fresh("map(K, V)")
            if not unify(result, entries, self.bindings):
                raise node.token.error("transformMapEntry() needs a map for each item")
            return resolved(entries, self.bindings)
        return StaticType("list", (result,))

    def call(self, node: SyntaxNode, scope: Scope) -> StaticType:
        name, args = node.value, node.args
        if node.op == "method":
            name, prefix = f".{name}", dotted_name(args[0])
            if prefix and (prefix + name in signatures() or prefix.split(".")[0] not in scope):
                name, args = prefix + name, args[1:]
        if name not in signatures():
            hint = f": write {name[1:]}(value)" if name[1:] in signatures() else ""
            raise node.token.error(f"the API server has no {name}(){hint}")
        if name in LATER:
            self.later.add(name.removeprefix("."))
        earlier_literals = len(self.literals)
        kinds = [self.type_of(arg, scope) for arg in args]
        result = self.apply(node, name, kinds)
        if name == ".format":
            if args[0].op == "constant" and args[1].op == "list":
                self.require_clauses(args[0], self.literals[-1])
            del self.literals[earlier_literals:]  # its arguments may mix types
        elif name in ("duration", "timestamp") and type(args[0].value) is str:
            _require_time(name, args[0])
        return result

    def apply(self, node: SyntaxNode, name: str, kinds: list[StaticType]) -> StaticType:
        """The result is dyn if the overloads that fit do not agree on it."""
        results = set()
        for signature in signatures()[name]:
            *parameters, result = self.fresh(signature)
            if len(parameters) != len(kinds):
                continue
            trial = dict(self.bindings)
            if all(unify(a, b, trial) for a, b in zip(kinds, parameters, strict=True)):
                self.bindings = trial
                results.add(resolved(result, trial))
        if not results:
            shown = f"{node.value}()" if node.op in ("function", "method") else f'"{node.op}"'
            listed = ", ".join(str(self.final(kind)) for kind in kinds)
            raise node.token.error(f"{shown} cannot be applied to ({listed})")
        return results.pop() if len(results) == 1 else DYN

    def require_clauses(
        self, template: SyntaxNode, arguments: list[tuple[SyntaxNode, StaticType]]
    ) -> None:
        verbs = [found[2] for found in re.finditer(CLAUSE, template.value) if found[0] != "%%"]
        if len(verbs) != len(arguments):
            has = f"{counted(len(verbs), 'clause')} and {counted(len(arguments), 'argument')}"
            raise template.token.error(f"format() has {has}")
        for verb, (node, kind) in zip(verbs, arguments, strict=True):
            if verb not in FORMATTED:
                raise template.token.error(f"format() has no clause %{verb}")
            if self.final(kind).name not in ("dyn", *FORMATTED[verb]):
                raise node.token.error(f"the clause %{verb} cannot format {self.final(kind)}")


def _plain(kind: StaticType) -> StaticType:
    """A policy's variable keeps only the types that a schema could have."""
    if kind.name in ("optional", "type") or kind.name[0].isupper():
        return DYN
    return kind._replace(parameters=tuple(map(_plain, kind.parameters)))


def _with(scope: Scope, added: Scope) -> Scope:
    """A new variable also hides the declarations that start with its name and a dot."""
    return {n: kind for n, kind in scope.items() if n.partition(".")[0] not in added} | dict(added)


def _require_time(function: str, argument: SyntaxNode) -> None:
    if argument.op != "constant":
        return
    try:
        nanos = (parse_duration if function == "duration" else parse_rfc3339)(argument.value)
    except (ValueError, OverflowError):
        nanos = None
    if nanos is None:
        raise argument.token.error(f"this is not a {function}")
