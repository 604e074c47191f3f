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
    """An expression, and how to fetch its arguments: `fetch` gives a tuple unless `is_single`."""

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
        self.items: dict[tuple[str, str], FieldNode] = defaultdict(
            FieldNode
        )  # by item and index name
        self.guarded: dict[str, FieldNode] = defaultdict(
            FieldNode
        )  # the same field, behind an `only`

    def add(self, rule: Rule, path: str) -> None:
        """A guard stands as deep as it can while still being asked once: above the first list."""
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
