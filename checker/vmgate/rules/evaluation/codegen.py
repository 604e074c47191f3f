"""Writes an index of rules as one Python function, which says whether a walk would find nothing.

Most objects are sound and alike, and for them this takes a fraction of the time of a walk. It
covers only what walks have reached so far. If it meets anything else, or a suspect, the walk is
made after all. Text from a rule enters the code only through `repr`.
"""

from collections.abc import Iterator
from itertools import count
from typing import Any

from vmgate import cel
from vmgate.errors import Unknown
from vmgate.findings import NotChecked
from vmgate.rules.evaluation.field_tree import FieldNode, QuickCheck
from vmgate.rules.evaluation.variables import VARIABLES, compiled, outer_variables, screen

Names = dict[str, str]  # the Python expression for each variable that the walk binds


def generate(root: FieldNode) -> QuickCheck:
    writer = _Writer()
    try:
        body = list(writer.node(root, {"self": "value", "key": "''"}))
        lines = [
            "def finds_nothing(value, scope, guards, not_checked):",
            "    try:",
            *(f"        {local} = scope[{name!r}]" for name, local in writer.from_scope.items()),
            *_indented(_indented([*body, "return True"])),
            "    except EvaluationError:",
            "        return False",
        ]
        exec("\n".join(lines), writer.constants)
    except SyntaxError:  # Python nests only so many loops
        return lambda *_: False
    function: QuickCheck = writer.constants["finds_nothing"]
    return function


class _Writer:
    def __init__(self) -> None:
        self.numbers = count()
        self.from_scope: Names = {}
        self.constants: dict[str, Any] = {
            "NotChecked": NotChecked,
            "Unknown": Unknown,
            "EvaluationError": cel.EvaluationError,
        }

    def node(self, node: FieldNode, names: Names) -> Iterator[str]:
        value = names["self"]
        if not node.was_reached:
            yield "return False"
            return
        for rule in node.rules:
            own = {**names, "params": self.constant(dict(rule.params))}
            call = self.call(compiled(screen(rule), outer_variables(rule)), own)
            yield from _noting_unknowns([f"if {call} is not False: return False"])
        for guard, child in node.guarded.items():
            answer = f"guards[{guard!r}]"
            asking = f"{answer} = {self.call(compiled(guard, VARIABLES), {})} is not False"
            yield f"if {guard!r} not in guards:"
            yield from _indented([f"{answer} = False", *_noting_unknowns([asking])])
            yield f"if {answer}:"
            yield from _indented(self.node(child, names))
        if node.fields:
            yield f"if type({value}) is dict:"
        reached = {name: child for name, child in node.fields.items() if child.was_reached}
        if others := node.fields.keys() - reached:
            yield f"    if not {self.constant(others)}.isdisjoint({value}): return False"
        for name, child in reached.items():
            item = self.local()
            yield f"    if {name!r} in {value} and ({item} := {value}[{name!r}]) is not None:"
            yield from _indented(
                _indented(self.node(child, names | {"self": item, "key": repr(name)}))
            )
        for (name, index_name), child in node.items.items():
            item, index = self.local(), self.local()
            mapping = f"{value}.items() if type({value}) is dict else ()"
            pairs = f"enumerate({value}) if type({value}) is list else {mapping}"
            yield f"for {index}, {item} in {pairs}:"
            bound = {name: item, index_name: index, "self": item, "key": index}
            yield from _indented(self.node(child, names | bound))

    def call(self, program: cel.Program, names: Names) -> str:
        arguments = [
            names.get(name) or self.from_scope.setdefault(name, self.local())
            for name in program.variables
        ]
        return f"{self.constant(program.run)}({', '.join(arguments)})"

    def local(self) -> str:
        return f"v{next(self.numbers)}"

    def constant(self, value: Any) -> str:
        name = self.local()
        self.constants[name] = value
        return name


def _noting_unknowns(lines: list[str]) -> list[str]:
    noting = ["except Unknown as unknown:", "    not_checked.add(NotChecked(*unknown.args))"]
    return ["try:", *_indented(lines), *noting]


def _indented(lines: Iterator[str] | list[str]) -> list[str]:
    return [f"    {line}" for line in lines]
