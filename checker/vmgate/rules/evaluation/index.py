"""The rules that see a request, arranged by the fields that they look at.

One walk over the object serves all of them, and a rule whose field is absent costs nothing.
"""

from collections.abc import Callable, Container, Sequence
from functools import cache, cached_property, lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from vmgate import cel
from vmgate.errors import Unknown
from vmgate.findings import NotChecked
from vmgate.rules.evaluation.field_tree import CompiledTest, FieldNode, QuickCheck
from vmgate.rules.evaluation.inputs import Pattern, meet, pattern_of
from vmgate.rules.evaluation.variables import VARIABLES, Scope, compiled, outer_variables, screen
from vmgate.rules.model import Rule
from vmgate.values import FieldPath

# After this many walks that find nothing, an index is worth writing out as one function.
_PATIENCE = 20


class Suspect(NamedTuple):
    """A place at which a rule's condition was not plainly false."""

    rule: Rule
    path: FieldPath
    scope: Scope


class RuleIndex:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self.rules = rules
        self.watches_changes = any(rule.changed for rule in rules)
        self._parts: dict[tuple[str, ...], RuleIndex] = {}
        self._finds_nothing: QuickCheck | None = None
        self._patience = _PATIENCE
        self._vain_walks = 0

    @cached_property
    def _root(self) -> FieldNode:
        root = FieldNode()
        for rule in self.rules:
            for path in rule.at:
                root.add(rule, path)
        return root

    def suspects(self, obj: Any, scope: Scope, not_checked: set[NotChecked]) -> list[Suspect]:
        """Gives the places where a rule may hold, and adds what is unknown to `not_checked`."""
        if self._finds_nothing and self._finds_nothing(obj, scope, {}, not_checked):
            return []
        walk = _Walk(scope, not_checked)
        walk.visit(self._root, obj, ())
        self._vain_walks += not walk.suspects
        if self._vain_walks == self._patience:
            from vmgate.rules.evaluation.codegen import generate

            self._finds_nothing = generate(self._root)
            self._patience *= 2
        return walk.suspects

    def without(self, names: Container[str]) -> "RuleIndex":
        """Gives the index without the rules that have one of these ids."""
        rules = [rule for rule in self.rules if rule.id not in names]
        ids = tuple([rule.id for rule in rules])
        return self._parts.get(ids) or self._parts.setdefault(ids, RuleIndex(rules))


@lru_cache(maxsize=4096)
def concerned(index: RuleIndex, edits: frozenset[Pattern]) -> RuleIndex:
    """Gives the index without the rules whose `changed` fields an update leaves alone."""

    def is_edited(path: str) -> bool:
        return any(meet(pattern_of(path), edit) for edit in edits)

    watching = [rule for rule in index.rules if rule.changed]
    return index.without({rule.id for rule in watching if not any(map(is_edited, rule.changed))})


class _Walk:
    """One pass of an index over an object."""

    def __init__(self, scope: Scope, not_checked: set[NotChecked]) -> None:
        self.scope = scope
        self.guards: dict[str, bool] = {}
        self.not_checked = not_checked
        self.suspects: list[Suspect] = []

    def visit(self, node: FieldNode, value: Any, path: FieldPath) -> None:
        scope = self.scope
        node.was_reached = True
        if node.rules:
            node.tests = node.tests or list(map(_test, node.rules))
            scope["self"] = value
            scope["key"] = path[-1] if path else ""
            for rule, run, fetch, is_single in node.tests:
                try:
                    if (run(fetch(scope)) if is_single else run(*fetch(scope))) is False:
                        continue
                except Unknown as unknown:
                    self.not_checked.add(NotChecked(*unknown.args))
                    continue
                except cel.EvaluationError:
                    pass  # reported when the suspect is examined
                self.suspects.append(Suspect(rule, path, scope.copy()))
        if node.guarded:
            guards = self.guards
            for guard, child in node.guarded.items():
                if guards[guard] if guard in guards else self._ask(guard):
                    self.visit(child, value, path)
        if (fields := node.fields) and type(value) is dict:
            for name in fields if len(fields) < len(value) else value:
                if name in fields and (item := value.get(name)) is not None:
                    self.visit(fields[name], item, (*path, name))
        if node.items and type(value) in (list, dict):
            for (name, index_name), child in node.items.items():
                outer = scope.get(name)
                for index, item in enumerate(value) if type(value) is list else value.items():
                    scope[name] = item
                    scope[index_name] = index
                    self.visit(child, item, (*path, index))
                scope[name] = outer

    def _ask(self, guard: str) -> bool:
        run, fetch, is_single = _guard(guard)
        try:
            is_open = (
                run(fetch(self.scope)) if is_single else run(*fetch(self.scope))
            ) is not False
        except Unknown as unknown:
            self.not_checked.add(NotChecked(*unknown.args))
            is_open = False
        except cel.EvaluationError:
            is_open = True  # reported if a rule behind it finds a suspect
        self.guards[guard] = is_open
        return is_open


@cache
def _guard(source: str) -> tuple[Callable[..., Any], Callable[[Scope], Any], bool]:
    program = compiled(source, VARIABLES)
    return program.run, _fetcher(program.variables), len(program.variables) == 1


def _test(rule: Rule) -> CompiledTest:
    program = compiled(screen(rule), outer_variables(rule))
    fetch = plain = _fetcher(program.variables)
    if "params" in program.variables:
        params = {"params": dict(rule.params)}

        def fetch(scope: Scope) -> Any:
            return plain(scope | params)

    return CompiledTest(rule, program.run, fetch, len(program.variables) == 1)


def _fetcher(names: Sequence[str]) -> Callable[[Scope], Any]:
    return itemgetter(*names) if names else lambda scope: ()
