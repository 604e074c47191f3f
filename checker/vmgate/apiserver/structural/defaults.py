"""A schema's defaults, applied by visiting only the parts that have some."""

from typing import Any

from vmgate.apiserver.structural import openapi
from vmgate.values import Object

_UNFINISHED = frozenset({dict, list, type(None)})


class Defaults(dict[str, "Defaults | None"]):
    """Those below each field of a mapping, looked for when an object first has that field."""

    __slots__ = ("each", "missing", "own", "properties")

    def __init__(self, schema: Object) -> None:
        self.properties: Object = schema.get("properties", {})
        self.each = next(map(plan, _elements(schema)), None)  # for a list's items or a map's values
        # What each field gets when it is absent.
        self.missing = [
            (name, fill(Defaults(field), field["default"]))
            for name, field in self.properties.items()
            if "default" in field
        ]
        self.own: Any = None  # what replaces a null
        if "default" in schema and not schema.get("nullable"):
            self.own = fill(self, schema["default"])

    def __missing__(self, name: str) -> "Defaults | None":
        if name not in self.properties:
            return self.each
        below = self[name] = plan(self.properties[name])
        return below


def plan(schema: Object) -> Defaults | None:
    """None if there is no default at or below this node."""
    return Defaults(schema) if _has_default(schema) else None


def _has_default(schema: Object) -> bool:
    level = [schema]
    while level and not any("default" in node for node in level):
        level = [
            child
            for node in level
            for child in (*node.get("properties", {}).values(), *_elements(node))
        ]
    return bool(level)


def _elements(schema: Object) -> list[Object]:
    elements = schema.get("items") or openapi.values_schema(schema)
    return [elements] if elements else []


def fill(defaults: Defaults, value: Any) -> Any:
    result = value
    if type(value) is dict:
        for name, item in value.items():
            if type(item) not in _UNFINISHED or (below := defaults[name]) is None:
                continue
            if (new := fill(below, item)) is not item:
                result = dict(value) if result is value else result
                result[name] = new
        for name, default in defaults.missing:
            if name not in value:
                result = {**result, name: default}
    elif type(value) is list and (each := defaults.each) is not None:
        filled = [fill(each, item) for item in value]
        result = value if filled == value else filled
    elif value is None:
        return defaults.own
    return result
