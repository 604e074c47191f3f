"""The fields of an object on which a rule's answer depends."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from vmgate.rules.evaluation.notation import Embedded, parse_path
from vmgate.rules.evaluation.variables import (
    VARIABLES,
    compiled,
    item_names,
    outer_variables,
    screen,
)
from vmgate.rules.model import Rule
from vmgate.values import Object

Pattern = tuple[str, ...]  # a path in which "*" stands for any key or index

_PARTS: dict[str, list[Pattern]] = {
    "object": [()],
    "spec": [("spec",)],
    "metadata": [("metadata",)],
    "labels": [("metadata", "labels")],
    "annotations": [("metadata", "annotations")],
}
_CONSTANTS = (
    *("written", "target", "release", "targetIsSet", "features", "behaviours"),
    *("unit", "cluster", "params", "key"),
)


@cache
def pattern_of(path: str) -> Pattern:
    return tuple("*" if isinstance(step, Embedded) else step for step in parse_path(path))


def reads_of(rule: Rule) -> list[Pattern | None]:
    """Gives the fields that the rule's condition reads. None stands for any other input."""
    places = [pattern_of(path) for path in rule.at]
    parts = {**_PARTS, "self": places}
    for name in item_names(rule):
        ends = [parse_path(path).index(Embedded(name)) + 1 for path in rule.at]
        parts[name] = [place[:end] for place, end in zip(places, ends, strict=True)]
        parts[f"{name}Index"] = []
    return _resolved(compiled(screen(rule), outer_variables(rule)).reads, parts)


def guard_reads_of(rule: Rule) -> list[Pattern | None]:
    return _resolved(compiled(rule.only, VARIABLES).reads, _PARTS) if rule.only else []


def _resolved(reads: Iterable[Pattern], parts: dict[str, list[Pattern]]) -> list[Pattern | None]:
    resolved: list[Pattern | None] = []
    for variable, *rest in reads:
        if variable in parts:
            resolved += [(*part, *rest) for part in parts[variable]]
        elif variable not in _CONSTANTS:
            resolved.append(None)
    return resolved


def meet(one: Iterable[str], other: Iterable[str]) -> bool:
    """Says whether one field can be the other, or lie in it."""
    for step, theirs in zip(one, other, strict=False):
        if step != theirs and step != "*" != theirs:
            return False
    return True


def differences(old: Object, new: Object) -> frozenset[Pattern]:
    """Gives the fields in which two objects differ."""
    found: list[Pattern] = []
    if old is not new:
        _compare(old, new, (), found)
    return frozenset(found)


def _compare(old: Any, new: Any, path: Pattern, found: list[Pattern]) -> None:
    if type(old) is dict is type(new):
        for key, value in new.items():
            if key not in old:
                found.append((*path, key))
            elif old[key] is not value and old[key] != value:
                _compare(old[key], value, (*path, key), found)
        if not old.keys() <= new.keys():
            found += [(*path, key) for key in old.keys() - new.keys()]
    elif type(old) is list is type(new) and len(old) == len(new):
        for before, value in zip(old, new, strict=True):
            if before is not value and before != value:
                _compare(before, value, (*path, "*"), found)
    else:
        found.append(path)
