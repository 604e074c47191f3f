"""Finds the fields, features and targets that a rule names and vmgate does not know.

Unlike a typo, these do not stop a rule file from loading: a cluster's CRDs may be newer.
"""

from collections.abc import Iterator, Sequence

from vmgate.cel.compiler.emit import walk
from vmgate.cel.compiler.resolve import resolve
from vmgate.cel.compiler.syntax import SyntaxNode, parse
from vmgate.releases import BEHAVIOURS, FEATURES, LINES, TARGETS
from vmgate.rules.evaluation.notation import Embedded, Pieces, item_paths, parse_path
from vmgate.rules.evaluation.variables import compiled, inner_variables, item_names
from vmgate.rules.files.verification import expressions
from vmgate.rules.functions import FUNCTIONS
from vmgate.rules.model import Rule
from vmgate.spelling import series, suggestion
from vmgate.values import FieldPath, Object

Steps = tuple[str, ...]  # "*" is any item or key

_KEYS = {"features": ("feature", FEATURES), "behaviours": ("behaviour", BEHAVIOURS)}
_VALUES = {"target": LINES, "release": TARGETS}
_ANY: Object = {"additionalProperties": True}
_METADATA = (
    *("name", "generateName", "namespace", "labels", "annotations", "finalizers", "uid"),
    *("ownerReferences", "managedFields", "resourceVersion", "generation", "selfLink"),
    *("creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds"),
)
_EVERY_OBJECT: Object = {
    "properties": {
        "apiVersion": {},
        "kind": {},
        "metadata": {"properties": dict.fromkeys(_METADATA, _ANY)},
    }
}


def unknown_names(rule: Rule, schemas: Sequence[Object]) -> list[tuple[FieldPath, str]]:
    """Gives a key of the rule and a message for each. Without schemas, any field may exist."""
    found: dict[str, FieldPath] = {}
    for key, meanings in _named_paths(rule) if schemas else ():
        problems = [_field_problem(path, [*schemas, _EVERY_OBJECT]) for path in meanings]
        if problems and all(problems):
            found.setdefault(problems[0], key)
    rebound = {name for name in (*_KEYS, *_VALUES) if inner_variables(rule).count(name) > 1}
    for key, source, variables in expressions(rule):
        program = compiled(source, variables)
        for variable, *steps in program.reads:
            if variable in _KEYS.keys() - rebound and steps:
                noun, known = _KEYS[variable]
                if steps[0] not in ("*", *known):
                    hint = suggestion(steps[0], known)
                    found.setdefault(f'there is no {noun} "{steps[0]}"{hint}', key)
        for variable in sorted(_VALUES.keys() & set(program.variables) - rebound):
            for value in _compared_with(variable, source, variables):
                if value not in _VALUES[variable]:
                    choices = series([f'"{name}"' for name in _VALUES[variable]], "or")
                    found.setdefault(f"`{variable}` is never {_shown(value)}; it is {choices}", key)
    return [(key, message) for message, key in found.items()]


def _shown(value: object) -> str:
    return f'"{value}"' if isinstance(value, str) else f"the unquoted {value}"


def _compared_with(variable: str, source: str, variables: tuple[str, ...]) -> Iterator[object]:
    """Gives the constants that the expression tests the variable against for equality."""

    def is_it(node: SyntaxNode) -> bool:
        return node.op == "variable" and node.value == f"v{variables.index(variable)}"

    for node in walk(resolve(parse(source), variables, FUNCTIONS)):
        others: Sequence[SyntaxNode] = ()
        if node.op in ("==", "!=") and any(map(is_it, node.args)):
            others = node.args
        elif node.op == "in" and is_it(node.args[0]) and node.args[1].op == "list":
            others = node.args[1].args
        yield from (o.value for o in others if o.op == "constant" and o.value is not None)


def _named_paths(rule: Rule) -> Iterator[tuple[FieldPath, list[Steps]]]:
    """For each field that the rule names, the paths from the object's root that it may mean."""
    places = [_starred(parse_path(path)) for path in rule.at]
    roots: dict[str, list[Steps]] = {"self": places, "metadata": [("metadata",)]}
    roots |= {name: [()] for name in ("object", "old", "written", "previous")}
    roots |= {name: [("spec",)] for name in ("spec", "oldSpec")}
    roots |= {name: list(map(_starred, item_paths(rule.at, name))) for name in item_names(rule)}
    yield from ((("at", index), [place]) for index, place in enumerate(places))
    for index, path in enumerate(rule.changed):
        yield ("changed", index), [_starred(parse_path(path))]
    starts = places if rule.field[:1] in ("", ".") else [()]
    yield ("field",), [start + _starred(parse_path(rule.field)) for start in starts]
    for key, source, variables in expressions(rule):
        for variable, *rest in compiled(source, variables).reads:
            yield key, [(*root, *rest) for root in roots.get(variable, ())]


def _starred(steps: Pieces) -> Steps:
    return tuple("*" if isinstance(step, Embedded) else step for step in steps)


def _field_problem(path: Steps, schemas: Sequence[Object]) -> str:
    for depth, step in enumerate(path):
        if any(map(_is_open, schemas)):
            break
        fields = [name for schema in schemas for name in schema.get("properties", ())]
        schemas = [child for schema in schemas for child in _children(schema, step)]
        if not schemas:
            spelt = ".".join(path[: depth + 1]).replace(".*", "[]")
            return f'there is no field "{spelt}"{suggestion(step, fields)}'
    return ""


def _is_open(schema: Object) -> bool:
    return True in (
        schema.get("x-kubernetes-preserve-unknown-fields"),
        schema.get("additionalProperties"),
    )


def _children(schema: Object, step: str) -> list[Object]:
    properties = schema.get("properties", {})
    named = [*properties.values(), schema.get("items")] if step == "*" else [properties.get(step)]
    children = (*named, schema.get("additionalProperties"))
    return [child for child in children if isinstance(child, dict)]
