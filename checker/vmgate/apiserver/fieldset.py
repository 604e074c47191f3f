"""Which fields a manager owns, and the shapes that decide what counts as one field."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cache
from typing import TYPE_CHECKING, Any, Literal

from vmgate.values import Object

if TYPE_CHECKING:
    from vmgate.apiserver.crds.catalog import Version

# Each step is a field's name, or a tuple with the key of a list item. Combine sets with `|`.
Member = tuple[Hashable, ...]
FieldSet = frozenset[Member]
NOTHING: FieldSet = frozenset()

_ABSENT = object()
_STRING_MAP = {"type": "object", "additionalProperties": {"type": "string"}}
_METADATA = {
    "type": "object",
    "properties": {
        "name": {"type": "string"},
        "namespace": {"type": "string"},
        "labels": _STRING_MAP,
        "annotations": _STRING_MAP,
        "finalizers": {"x-kubernetes-list-type": "set", "items": {"type": "string"}},
        "ownerReferences": {
            "x-kubernetes-list-type": "map",
            "x-kubernetes-list-map-keys": ["uid"],
            "items": {"x-kubernetes-map-type": "atomic"},
        },
    },
}


class Shape(dict[str, "Shape"]):
    """How the values at one schema node merge. Indexing gives the shape of a field."""

    def __init__(self, schema: Object) -> None:
        self.schema = schema
        self.declared: Object = schema.get("properties", {})
        self.form: Literal["whole", "fields", "items"] = "fields"
        if schema.get("x-kubernetes-list-type") in ("map", "set"):
            self.form = "items"
        elif schema.get("type") == "array" or schema.get("x-kubernetes-map-type") == "atomic":
            self.form = "whole"
        self.item = Shape(schema["items"]) if "items" in schema else self
        self.key_defaults = {
            name: self.item.declared.get(name, {}).get("default")
            for name in schema.get("x-kubernetes-list-map-keys", ())
        }
        self._only_key = next(iter(self.key_defaults)) if len(self.key_defaults) == 1 else None

    def __missing__(self, name: str) -> Shape:
        if name not in self.declared:
            # One shape serves all the keys of a map, so that the table does not grow with them.
            if "" not in self:
                values = self.schema.get("additionalProperties")
                self[""] = Shape(values if isinstance(values, dict) else {})
            return self[""]
        shape = self[name] = Shape(self.declared[name])
        return shape

    def key(self, item: Any) -> tuple[Hashable, ...]:
        """Gives the key that tells an item of this list from the others."""
        if type(item) is dict and type(part := item.get(self._only_key)) is str:
            return (part,)  # by far the commonest case
        parts = [item]
        if self.key_defaults and type(item) is dict:
            parts = [item.get(name, default) for name, default in self.key_defaults.items()]
        return tuple(repr(part) if type(part) in (dict, list) else part for part in parts)


@cache
def shape_of(version: Version) -> Shape:
    return Shape({"properties": {**version.raw.get("properties", {}), "metadata": _METADATA}})


def fields_of(obj: Object, version: Version) -> FieldSet:
    """Gives the fields that `obj` names outside its status, and the declared ones above them."""
    members: set[Member] = set()
    _collect(_without_status(obj), shape_of(version), (), members)
    return frozenset(members)


def changed_fields(before: Object, after: Object, version: Version) -> FieldSet:
    """Gives the fields that a manager comes to own by updating `before` to `after`.

    The server works this out before any webhook runs, so `after` is the object as it was sent.
    """
    members: set[Member] = set()
    _compare(_without_status(before), _without_status(after), shape_of(version), (), members)
    return frozenset(members)


def union(*sets: FieldSet) -> FieldSet:
    return NOTHING.union(*sets)


def remove(obj: Object, members: FieldSet, version: Version) -> Object:
    """Removes these fields. A mapping or list that loses all it has becomes null."""
    if not members:
        return obj
    above = {member[:end] for member in members for end in range(len(member))}

    def strip(value: Any, shape: Shape, path: Member) -> Any:
        if path not in above:
            return value
        kept: Any
        if shape.form == "fields" and type(value) is dict:
            kept = {
                name: strip(item, shape[name], place)
                for name, item in value.items()
                if (place := (*path, name)) not in members
            }
        elif shape.form == "items" and type(value) is list:
            kept = [
                strip(item, shape.item, place)
                for item in value
                if (place := (*path, shape.key(item))) not in members
            ]
        else:
            return value
        return (value if kept == value else kept) if kept else None

    return strip(obj, shape_of(version), ()) or {}


def _without_status(obj: Object) -> Object:
    """The status is written through its own subresource, so an apply never prunes it."""
    return {name: value for name, value in obj.items() if name != "status"}


def _collect(value: Any, shape: Shape, path: Member, members: set[Member]) -> bool:
    """Add what lies below `path`, and say whether `value` counts as naming `path` itself."""
    if shape.form == "items" and type(value) is list:
        for item in value:
            place = (*path, shape.key(item))
            members.add(place)
            _collect(item, shape.item, place, members)
        return bool(value)
    if shape.form != "fields" or type(value) is not dict or not value:
        return True
    named = False
    for name, item in value.items():
        place = (*path, name)
        is_leaf = type(item) not in (dict, list)
        if is_leaf or _collect(item, shape[name], place, members) or name not in shape.declared:
            members.add(place)
            named = True
    return named


def _compare(before: Any, after: Any, shape: Shape, path: Member, members: set[Member]) -> bool:
    """Add what changed below `path`, and say whether anything did, there or at `path`."""
    if before is after or before == after:
        return False
    changed = False
    if shape.form == "items" and type(after) is list and (after or type(before) is list):
        known = {shape.key(item): item for item in before} if type(before) is list else {}
        for item in after:
            key = shape.key(item)
            place = (*path, key)
            differs = _compare(known.get(key, _ABSENT), item, shape.item, place, members)
            changed |= differs or key not in known
            if key not in known or (differs and shape.item.form == "whole"):
                members.add(place)
    elif shape.form == "fields" and type(after) is dict and (after or type(before) is dict):
        fields = before if type(before) is dict else {}
        for name, item in after.items():
            place, old = (*path, name), fields.get(name, _ABSENT)
            if _compare(old, item, shape[name], place, members) or old is _ABSENT:
                changed = True
                if old is _ABSENT or name in shape.declared or type(item) is not dict:
                    members.add(place)
    else:
        return True
    return changed
