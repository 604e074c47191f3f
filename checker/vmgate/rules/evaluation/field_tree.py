"""Rules arranged as a tree of the fields that they look at."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

from vmgate.findings import NotChecked
from vmgate.rules.evaluation.notation import Embedded, parse_path
from vmgate.rules.evaluation.variables import Scope
from vmgate.rules.model import Rule

# Given the object, its scope, and where to note the guards' answers and what is unknown.
QuickCheck = Callable[[Any, Scope, dict[str, bool], set[NotChecked]], bool]


class CompiledTest(NamedTuple):
    """An expression with the way to fetch its arguments, which are a tuple unless `is_single`."""

    rule: Rule
    run: Callable[..., Any]
    fetch: Callable[[Scope], Any]
    is_single: bool


class FieldNode:
    __slots__ = ("fields", "guarded", "items", "rules", "tests", "was_reached")

    def __init__(self) -> None:
        self.was_reached = False
        self.rules: list[Rule] = []
        self.tests: list[CompiledTest] = []  # compiled when an object first has this field
        self.fields: dict[str, FieldNode] = defaultdict(FieldNode)
        # The items of a list, by the names that are bound to the item and its index.
        self.items: dict[tuple[str, str], FieldNode] = defaultdict(FieldNode)
        # The same field, by the `only` that guards its rules.
        self.guarded: dict[str, FieldNode] = defaultdict(FieldNode)

    def add(self, rule: Rule, path: str) -> None:
        """Adds a rule. Its `only` goes above the first list, so that it is evaluated just once."""
        node, guard = self, rule.only
        for step in parse_path(path):
            if isinstance(step, Embedded):
                node, guard = node.behind(guard), ""
                node = node.items[step.source, f"{step.source}Index"]
            else:
                node = node.fields[step]
        node.behind(guard).rules.append(rule)

    def behind(self, guard: str) -> "FieldNode":
        return self.guarded[guard] if guard else self
