"""Questions about a node of a CRD's OpenAPI schema."""

from collections.abc import Iterator
from typing import Any

from vmgate.values import FieldPath, Object

_NUMBER = r"(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))"
# A CRD has no quantity type: this pattern on an int-or-string is how Kubernetes marks one.
QUANTITY_PATTERN = rf"^(\+|-)?{_NUMBER}(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?{_NUMBER}))?$"

EMBEDDED = "x-kubernetes-embedded-resource"
INT_OR_STRING = "x-kubernetes-int-or-string"
LIST_KEYS = "x-kubernetes-list-map-keys"
LIST_TYPE = "x-kubernetes-list-type"
OPEN = "x-kubernetes-preserve-unknown-fields"
RULES = "x-kubernetes-validations"

ANYTHING: Object = {OPEN: True, "nullable": True}
PYTHON_TYPES: dict[str, tuple[type, ...]] = {
    "array": (list,),
    "boolean": (bool,),
    "integer": (int,),
    "number": (float, int),
    "object": (dict,),
    "string": (str,),
}
_EVERY_TYPE = (dict, list, str, int, float, bool)

_TEXT = {"type": "string"}
_TEXTS = {"type": "object", "additionalProperties": _TEXT}
_TIME = {"type": "string", "format": "date-time"}
_INTEGER = {"type": "integer", "format": "int64"}
_OWNER = {
    **dict.fromkeys(("apiVersion", "kind", "name", "uid"), _TEXT),
    **dict.fromkeys(("blockOwnerDeletion", "controller"), {"type": "boolean"}),  # noqa: RUF024
}
_MANAGER = {
    **dict.fromkeys(("apiVersion", "fieldsType", "manager", "operation", "subresource"), _TEXT),
    "fieldsV1": ANYTHING,
    "time": _TIME,
}
OBJECT_META: Object = {
    "type": "object",
    "properties": {
        **dict.fromkeys(("name", "generateName", "namespace"), _TEXT),
        **dict.fromkeys(("labels", "annotations"), _TEXTS),
        **dict.fromkeys(("uid", "resourceVersion", "selfLink"), _TEXT),
        **dict.fromkeys(("creationTimestamp", "deletionTimestamp"), _TIME),
        **dict.fromkeys(("generation", "deletionGracePeriodSeconds"), _INTEGER),
        "finalizers": {"type": "array", "items": _TEXT},
        "ownerReferences": {"type": "array", "items": {"type": "object", "properties": _OWNER}},
        "managedFields": {"type": "array", "items": {"type": "object", "properties": _MANAGER}},
    },
}


def as_resource(schema: Object) -> Object:
    """The schema with the three fields that every resource has, whatever its CRD says of them."""
    fields = {"apiVersion": _TEXT, "kind": _TEXT, **schema.get("properties", {})}
    return {**schema, "properties": {**fields, "metadata": OBJECT_META}}


def python_types(schema: Object) -> tuple[type, ...]:
    if schema.get(INT_OR_STRING):
        return (int, str)
    return PYTHON_TYPES.get(schema.get("type", ""), _EVERY_TYPE)


def is_quantity(schema: Object) -> bool:
    return schema.get("pattern") == QUANTITY_PATTERN and INT_OR_STRING in schema


def values_schema(schema: Object) -> Object | None:
    """The schema of a map's values. None if the node is not a map."""
    values = schema.get("additionalProperties", False)
    if isinstance(values, bool):
        return ANYTHING if values else None
    return values  # type: ignore[no-any-return]


def child(schema: Object, step: str | int) -> Object | None:
    if isinstance(step, int):
        return schema.get("items")
    fields: dict[str, Object] = schema.get("properties", {})
    return fields[step] if step in fields else values_schema(schema)


def descend(schema: Object, path: FieldPath) -> Object | None:
    for step in path:
        if (found := child(schema, step)) is None:
            return None
        schema = found
    return schema


def nodes(schema: Object, path: FieldPath = ()) -> Iterator[tuple[FieldPath, Object]]:
    """The node and all below it. In the paths, 0 stands for any item and `*` for any key."""
    waiting = [(path, schema)]
    while waiting:
        path, schema = entry = waiting.pop()
        yield entry
        if "properties" in schema:
            waiting += [((*path, name), field) for name, field in schema["properties"].items()]
        if "items" in schema:
            waiting.append(((*path, 0), schema["items"]))
        if isinstance(schema.get("additionalProperties"), dict):
            waiting.append(((*path, "*"), schema["additionalProperties"]))


def same(schema: Object, left: Any, right: Any, unordered: tuple[str, ...] = ("map",)) -> bool:
    """Equality as the server sees it: `true` is not 1, and some types of list have no order."""
    if type(left) is dict and type(right) is dict:
        return left.keys() == right.keys() and all(
            same(child(schema, key) or {}, item, right[key], unordered)
            for key, item in left.items()
        )
    if type(left) is list and type(right) is list:
        if schema.get(LIST_TYPE) in unordered:
            left, right = (
                sorted(items, key=lambda item: repr(identity(schema, item)))
                for items in (left, right)
            )
        return len(left) == len(right) and all(
            same(schema.get("items", {}), one, other, unordered)
            for one, other in zip(left, right, strict=True)
        )
    return bool(left == right) and (type(left) is bool) == (type(right) is bool)


def identity(schema: Object, item: Any) -> object:
    """What tells an item from the others in a set or keyed list."""
    if type(item) is dict and LIST_KEYS in schema:
        return tuple(_hashable(item.get(key)) for key in schema[LIST_KEYS])
    return _hashable(item)


def _hashable(value: Any) -> object:
    if type(value) is dict:
        return tuple(sorted((key, _hashable(item)) for key, item in value.items()))
    if type(value) is list:
        return (list, *map(_hashable, value))
    return (bool, value) if type(value) is bool else value


def dotted(path: FieldPath) -> str:
    """A path as the server's decoder and OpenAPI validator spell it."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
    return "".join(steps).removeprefix(".")


def subscripted(root: Object, path: FieldPath) -> str:
    """A path as the server's other checks spell it, with the keys of maps in brackets."""
    text, schema = "", root
    for step in path:
        is_field = isinstance(step, str) and not schema.get("additionalProperties")
        text += f".{step}" if is_field else f"[{step}]"
        schema = child(schema, step) or {}
    return text.removeprefix(".")
