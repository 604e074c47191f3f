"""Writes a resolved expression as Python, twice.

The fast form uses Python's own `and`, `or`, `[]` and `dict.get`. Whenever it yields a value, that
is CEL's value. If it raises, the careful form runs: there a decisive operand absorbs the failure of
another, unusual types are handled, and an error gets its message.

Constants are written through `repr`, and every other name is numbered or one of `runtime.NAMES`.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from vmgate.cel import library, loops
from vmgate.cel.compiler.syntax import SyntaxNode
from vmgate.cel.values import Optional, Type, UInt
from vmgate.cel.work import CHARACTERS_PER_UNIT

_ARITHMETIC = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide", "%": "modulo"}
# Outside of macros, this many passes over a string or list are not worth counting.
_FREE_OPERATIONS = 20
_COSTS = {"call": 10, "host": 20}
_GUARDED = (str, int, bool)
_STRING_TESTS = {".startsWith": "startswith", ".endsWith": "endswith"}


class Module(NamedTuple):
    """Defines `run`, given the host's functions as `h0`, `h1` and so on."""

    text: str
    hosts: list[str]


class Code(NamedTuple):
    """A Python expression that needs no further brackets, and its type if that is certain."""

    text: str
    kind: type | None = None

    def __str__(self) -> str:
        return self.text


def emit(root: SyntaxNode, parameters: Sequence[str]) -> Module:
    operations = [node.op for node in walk(root)]
    emitter = _Emitter(is_long=operations.count("+") + operations.count("call") > _FREE_OPERATIONS)
    fast = emitter.value(root)
    allowance = "    work = [LIMIT]\n" * emitter.needs_work
    emitter.careful = True
    careful = emitter.value(root)
    can_absorb = not {"&&", "||", "bind", "loop"}.isdisjoint(operations)
    names = ", ".join(parameters)
    text = (
        "".join(f"{name} = {call}\n" for call, name in emitter.loaded.items())
        + "".join(emitter.helpers)
        + f"def careful(work, {names}):\n    return {careful}\n"
        + f"def run({names}):\n{allowance}    try:\n        return {fast}\n"
        + f"    except {'WorkError' if can_absorb else '(WorkError, Unknown)'}:\n        raise\n"
        + f"    except RETRIED:\n        pass\n    return run_carefully(careful, {names})\n"
    )
    return Module(text, list(emitter.hosts))


def walk(node: SyntaxNode) -> Iterator[SyntaxNode]:
    pending = [node]
    while pending:
        yield (current := pending.pop())
        pending += current.args


class _Emitter:
    def __init__(self, *, is_long: bool) -> None:
        self.is_long = is_long
        self.careful = False
        self.needs_work = False
        self.numbers = count()
        self.helpers: list[str] = []
        self.hosts: dict[str, str] = {}
        self.loaded: dict[str, str] = {}
        # The variables of the macros around the current node. While there are any, values can be
        # used over and over, so operations pay for their size.
        self.bound: list[str] = []
        self.loops = 0  # how many of those macros repeat their body
        self.deferred: set[str] = set()

    def work(self) -> str:
        self.needs_work = True
        return "work"

    def temporary(self) -> str:
        return f"t{next(self.numbers)}"

    def paid(self, code: Code, charge: str = "pay") -> Code:
        if not (self.bound or self.is_long) or code.kind in (bool, int, float):
            return code
        return Code(f"{charge}({self.work()}, {code})", code.kind)

    def operand(self, node: SyntaxNode, charge: str = "pay") -> Code:
        code = self.value(node)
        return code if _is_constant(node) else self.paid(code, charge)

    def value(self, node: SyntaxNode) -> Code:
        args = node.args
        if _is_optional(node):
            return Code(f"Optional({self.unwrapped(node)})", Optional)
        match node.op:
            case "constant":
                return _constant(node.value)
            case "variable":
                return Code(node.value + "()" * (node.value in self.deferred))
            case "[]":
                container, key = map(self.value, args)
                if _is_string(args[1]) and container.kind in (None, dict) and not self.careful:
                    return Code(f"{container}[{key}]")
                return Code(f"select({container}, {key})")
            case "hasValue":
                return Code(f"({self.unwrapped(args[0])} is not ABSENT)", bool)
            case "value":
                return Code(f"required({self.unwrapped(args[0])})")
            case "orValue" if _is_constant(args[1]):
                return Code(self.unwrapped(args[0], self.value(args[1]).text))
            case "orValue":
                return Code(self.otherwise(args[0], self.value(args[1]).text))
            case "!":
                return Code(f"(not {self.condition(args[0])})", bool)
            case "&&" | "||":
                return self.logic(node)
            case "?:":
                yes, no = map(self.value, args[1:])
                kind = yes.kind if yes.kind is no.kind else None
                return Code(f"({yes} if {self.condition(args[0])} else {no})", kind)
            case "==" | "!=":
                test = self.equality(*args)
                return Code(test if node.op == "==" else f"(not {test})", bool)
            case "<" | "<=" | ">" | ">=":
                return Code(self.ordering(node), bool)
            case "in":
                return Code(self.membership(*args), bool)
            case "negate":
                return Code(f"negate({self.value(args[0])})")
            case "list" | "map":
                return self.container(node)
            case "bind":
                return self.bind(node)
            case "loop":
                return self.loop(node)
            case "host":
                name = self.hosts.setdefault(node.value, f"h{len(self.hosts)}")
                return Code(f"{name}({', '.join(self.value(arg).text for arg in args)})")
            case "call":
                return self.call(node)
        left, right = map(self.value, args)
        kind = next((side.kind for side in (left, right) if side.kind in (int, str, list)), None)
        result = Code(f"{_ARITHMETIC[node.op]}({left}, {right})", kind)
        if node.op == "+" and kind is str and not self.careful:
            result = Code(f"({left} + {right})", str)  # Python refuses anything else beside a str
        return self.paid(result) if node.op == "+" else result

    def condition(self, node: SyntaxNode) -> str:
        code = self.value(node)
        if code.kind is bool:
            return code.text
        held = self.temporary()
        return f"(({held} := {code}) is True or {held} is not False and not_bool({held}))"

    def logic(self, node: SyntaxNode) -> Code:
        operands = [self.condition(arg) for arg in node.args]
        if self.careful:
            thunks = ", ".join(f"lambda: {operand}" for operand in operands)
            return Code(f"decide(work, {node.op == '||'}, {thunks})", bool)
        return Code(f"({(' or ' if node.op == '||' else ' and ').join(operands)})", bool)

    def unwrapped(self, node: SyntaxNode, default: str = "ABSENT") -> str:
        """What an optional holds, or else a constant, without creating the optional."""
        args = node.args
        if node.op in ("[]", "[?]") and _is_optional(node):
            key = self.value(args[1])
            inner = (
                self.unwrapped(args[0], "None") if _is_optional(args[0]) else self.value(args[0])
            )
            if _is_string(args[1]) and not self.careful:
                return f"({inner} or EMPTY).get({key}{f', {default}' * (default != 'None')})"
            return f"select_if_present({inner}, {key}, {default})"
        if node.op == "or":
            return self.otherwise(args[0], self.unwrapped(args[1], default))
        if node.op in ("optMap", "optFlatMap"):
            source = self.unwrapped(args[0])
            self.bound.append(node.value)
            body = self.value(args[1]) if node.op == "optMap" else self.unwrapped(args[1], default)
            self.bound.pop()
            return f"({default} if ({node.value} := {source}) is ABSENT else {body})"
        held = self.temporary()
        return f"({default} if ({held} := unwrap({self.value(node)})) is ABSENT else {held})"

    def otherwise(self, optional: SyntaxNode, fallback: str) -> str:
        held = self.temporary()
        return f"({fallback} if ({held} := {self.unwrapped(optional)}) is ABSENT else {held})"

    def guarded(self, code: Code, kind: type, direct: str, general: Callable[[str], str]) -> str:
        """`code` followed by `direct` if its value is of this type, and else the general form."""
        if code.kind is kind:
            return f"({code} {direct})"
        if self.careful:
            return f"({general(code.text)})"
        held = self.temporary()
        test = f"type({held} := {code}) is {kind.__name__}"
        return f"({held} {direct} if {test} else {general(held)})"

    def equality(self, left: SyntaxNode, right: SyntaxNode) -> str:
        if left.op == "constant":
            left, right = right, left
        one, other = self.value(left), self.value(right)
        if right.op == "constant" and other.kind in _GUARDED:
            return self.guarded(one, other.kind, f"== {other}", lambda x: f"same({x}, {other})")
        if one.kind is other.kind and one.kind in (int, bool):
            return f"({one} == {other})"
        if right.op == "constant" and right.value is None:
            held = self.temporary()
            is_opaque = f"type({held}) not in KNOWN"
            return f"(({held} := {one}) is None or {is_opaque} and same({held}, None))"
        if right.op == "constant":
            return f"same({one}, {other})"
        if self.careful or self.loops or self.is_long:
            return f"equal({self.work()}, {one}, {other})"
        a, b = self.temporary(), self.temporary()
        are_strings = f"type({a} := {one}) is type({b} := {other}) is str"
        return f"({a} == {b} if {are_strings} else equal({self.work()}, {a}, {b}))"

    def ordering(self, node: SyntaxNode) -> str:
        left, right = map(self.value, node.args)
        if left.kind is right.kind is int:
            return f"({left} {node.op} {right})"
        if right.kind is int and node.args[1].op == "constant":
            direct = f"{node.op} {right}"
            return self.guarded(left, int, direct, lambda x: f"compare({x}, {right}) {node.op} 0")
        left = left if right.kind is int else self.paid(left)
        return f"(compare({left}, {right}) {node.op} 0)"

    def membership(self, item: SyntaxNode, container: SyntaxNode) -> str:
        code, items = self.value(item), self.value(container)
        if container.op == "list" and _is_constant(container):
            kinds = {type(arg.value) for arg in container.args}
            if kinds in ({str}, {int}):
                kind, direct = kinds.pop(), f"in {{{items.text[1:-1]}}}"
                return self.guarded(
                    code, kind, direct, lambda x: f"contains([LIMIT], {x}, {items})"
                )
        if _is_string(item) and not self.careful:
            held = self.temporary()
            general = f"contains({self.work()}, {code}, {held})"
            return f"({code} in {held} if type({held} := {items}) is dict else {general})"
        return f"contains({self.work()}, {code}, {items})"

    def container(self, node: SyntaxNode) -> Code:
        parts = [
            self.paid(Code(self.unwrapped(arg.args[0])), "weigh").text
            if arg.op == "?"
            else self.operand(arg, "weigh").text
            for arg in node.args
        ]
        is_plain = all(arg.op != "?" for arg in node.args)
        listed = ", ".join(parts)
        if node.op == "list":
            return Code(f"[{listed}]" if is_plain else f"make_list({listed})", list)
        if is_plain and len({key.value for key in node.args[::2] if _is_string(key)}) * 2 == len(
            parts
        ):
            entries = map("{}: {}".format, parts[::2], parts[1::2])
            return Code(f"{{{', '.join(entries)}}}", dict)
        return Code(f"make_map({listed})", dict)

    def bind(self, node: SyntaxNode) -> Code:
        initial = self.value(node.args[0]).text
        if self.careful:
            initial = f"defer(lambda: {initial})"
            self.deferred.add(node.value)
        self.bound.append(node.value)
        body = self.value(node.args[1])
        self.bound.pop()
        return Code(f"({node.value} := {initial}, {body})[1]", body.kind)

    def loop(self, node: SyntaxNode) -> Code:
        """A function of its own: a `for` statement is much faster than a generator."""
        source, *body = node.args
        macro, variables = node.value
        inside = [part for arg in body for part in walk(arg)]
        used = {part.value for part in inside if part.op == "variable"}
        free = sorted(name for name in used if name.startswith("v") or name in self.bound)
        items = self.value(source)

        self.bound += variables
        self.loops += 1
        result = self.result(body.pop(), variables[-1]) if macro in loops.TRANSFORMS else ""
        test = self.condition(body[0]) if body else "True"
        self.loops -= 1
        del self.bound[-len(variables) :]

        name = f"loop{next(self.numbers)}"
        cost = 2 + sum(map(_cost, inside))
        self.helpers.append(loops.define(name, node.value, free, cost, test, result))
        return Code(f"{name}({', '.join([self.work(), items.text, *free])})", loops.kind(macro))

    def result(self, node: SyntaxNode, item: str) -> str:
        """A part of the loop's own item adds nothing to what there already is."""
        root = node
        while root.op in ("[]", "[?]") or (root.op == "orValue" and _is_constant(root.args[1])):
            root = root.args[0]
        is_part = root.op == "variable" and root.value == item
        return (self.value(node) if is_part else self.paid(self.value(node), "weigh")).text

    def call(self, node: SyntaxNode) -> Code:
        name, args = node.value, node.args
        if name in _STRING_TESTS and _is_string(args[1]) and not self.careful:
            return Code(f"{self.value(args[0])}.{_STRING_TESTS[name]}({args[1].value!r})", bool)
        overloads = [each for each in library.catalogue()[name] if each.takes(len(args))]
        with_work = any(overload.takes_work for overload in overloads)
        request = (name, with_work, *sorted({overload.module for overload in overloads}))
        table = self.loaded.setdefault(f"load{request!r}", f"f{len(self.loaded)}")
        held = [self.temporary() for _ in args]
        if name in ("size", ".size"):
            (sized,) = held
            test = f"type({sized} := {self.value(args[0])}) in SIZED"
            return Code(f"(len({sized}) if {test} else {table}[type({sized}),]({sized}))", int)
        types = "".join(map("type({} := {}), ".format, held, map(self.operand, args)))
        listed = ", ".join([self.work(), *held] if with_work else held)
        kinds = {overload.result for overload in overloads}
        return Code(f"{table}[({types})]({listed})", kinds.pop() if len(kinds) == 1 else None)


def _cost(node: SyntaxNode) -> int:
    """What one node adds to each round of a loop, apart from the size of its operands."""
    if node.op == "constant" and isinstance(node.value, str | bytes):
        return 1 + len(node.value) // CHARACTERS_PER_UNIT
    return _COSTS.get(node.op, 1)


def _constant(value: Any) -> Code:
    kind = type(value)
    if kind is UInt:
        return Code(f"UInt({int(value)!r})", kind)
    if kind is Type:
        return Code(f"Type({value.name!r})", kind)
    if kind is str:
        return Code(repr(value), kind)
    return Code(f"({value!r})", kind)


def _is_string(node: SyntaxNode) -> bool:
    return node.op == "constant" and type(node.value) is str


def _is_constant(node: SyntaxNode) -> bool:
    """Small enough to be built even when it is not needed, and unable to fail."""
    if node.op == "list":
        return all(arg.op == "constant" for arg in node.args)
    return node.op == "constant" or (node.op == "map" and not node.args)


def _is_optional(node: SyntaxNode) -> bool:
    """Once a selection is optional, so are those that follow it."""
    while node.op == "[]":
        node = node.args[0]
    return node.op in ("[?]", "or", "optMap", "optFlatMap")
