"""The types that an expression has before it is evaluated, and when two of them fit together."""

import re
from typing import NamedTuple


class StaticType(NamedTuple):
    """A name of one capital letter, with or without a number, stands for a type not yet known."""

    name: str
    parameters: tuple["StaticType", ...] = ()

    def __str__(self) -> str:
        listed = ", ".join(map(str, self.parameters))
        return f"{self.name}({listed})" if listed else self.name

    @property
    def is_variable(self) -> bool:
        return self.name[0].isupper() and not self.name[1:2].isalpha()


Bindings = dict[StaticType, StaticType]

DYN, BOOL, INT, NULL = map(StaticType, ("dyn", "bool", "int", "null_type"))
_NEVER_NULL = ("bool", "int", "uint", "double", "string", "bytes", "list", "map", "type")


def parse_types(text: str, suffix: str = "") -> list[StaticType]:
    """Reads `int, map(K, V)`. The suffix keeps its variables apart from all others."""
    levels: list[list[StaticType]] = [[]]
    for word in re.findall(r"[\w.]+|[()]", text):
        if word == "(":
            levels.append([])
        elif word == ")":
            parameters = tuple(levels.pop())
            levels[-1][-1] = levels[-1][-1]._replace(parameters=parameters)
        else:
            levels[-1].append(StaticType(word + suffix if len(word) == 1 else word))
    return levels[0]


def unify(one: StaticType, other: StaticType, bindings: Bindings) -> StaticType | None:
    """Gives the type that covers both, if there is one, and binds variables to that end."""
    if one == other:
        return one
    if other.is_variable:
        return _bind(other, one, bindings)
    if one.is_variable:
        return _bind(one, other, bindings)
    if DYN in (one, other):
        return DYN
    if NULL in (one, other):
        return None if one.name in _NEVER_NULL or other.name in _NEVER_NULL else other
    if one.name != other.name:
        return None
    merged = [unify(a, b, bindings) for a, b in zip(one.parameters, other.parameters, strict=True)]
    return StaticType(one.name, tuple(filter(None, merged))) if all(merged) else None


def resolved(kind: StaticType, bindings: Bindings, unbound: StaticType | None = None) -> StaticType:
    """Replaces each bound variable, and the others too if `unbound` says by what."""
    if kind in bindings:
        return resolved(bindings[kind], bindings, unbound)
    if kind.is_variable:
        return unbound or kind
    return StaticType(kind.name, tuple(resolved(p, bindings, unbound) for p in kind.parameters))


def _bind(variable: StaticType, kind: StaticType, bindings: Bindings) -> StaticType | None:
    merged = unify(kind, bindings[variable], bindings) if variable in bindings else kind
    if merged and not _mentions(merged, variable, bindings):
        bindings[variable] = merged
    return merged and variable


def _mentions(kind: StaticType, variable: StaticType, bindings: Bindings) -> bool:
    parts = (bindings[kind],) if kind in bindings else kind.parameters
    return kind == variable or any(_mentions(part, variable, bindings) for part in parts)
