"""The ways of applying a manifest to a live object, all in the manifest's own API version."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from vmgate.apiserver.fieldset import (
    NOTHING,
    FieldSet,
    Shape,
    changed_fields,
    fields_of,
    remove,
    shape_of,
    union,
)
from vmgate.kinds import version_of
from vmgate.values import FieldPath, Object, dig, merge_patch

if TYPE_CHECKING:
    from vmgate.apiserver.crds.catalog import Version

__all__ = [
    "NOTHING",
    "Conversion",
    "FieldSet",
    "changed_fields",
    "client_side",
    "server_side",
    "two_way",
    "union",
    "untypeable",
]

_ABSENT = object()
_CONTAINERS: dict[str, Any] = {"fields": dict, "items": list}
# The server records no owner for these, so nobody can give them up.
_UNOWNED: FieldSet = frozenset(
    {("apiVersion",), ("kind",)}
    | {
        ("metadata", name)
        for name in (
            *("name", "namespace", "uid", "generation", "resourceVersion"),
            *("creationTimestamp", "managedFields", "selfLink"),
        )
    }
)


class Conversion(NamedTuple):
    """What pruning needs when the owners of an object's fields used different API versions."""

    versions: Mapping[str, Version]
    storage: str
    """The version in which the other managers own their fields."""
    convert: Callable[[Object, str], Object]
    """Converts an object to another version."""
    annotate: Callable[[Object], Object] = lambda obj: obj
    """Adds to the live object what the webhook keeps in it for the way back."""
    strip: Callable[[Object], Object] = lambda obj: obj
    """Takes that out again."""


def client_side(live: Object, previous: Object | None, applied: Object) -> Object:
    """Gives `live` after `kubectl apply`, which sends a three-way JSON merge patch."""
    previous = previous or {}
    # kubectl's own annotation keeps this mapping alive, so the keys of others survive in it.
    if dig(live, "metadata", "annotations") and not dig(applied, "metadata", "annotations"):
        metadata = applied.get("metadata") or {}
        if "annotations" in metadata or dig(previous, "metadata", "annotations") is not None:
            applied = {**applied, "metadata": {**metadata, "annotations": {}}}
    return _patch(live, previous, applied)


def two_way(live: Object, previous: Object, applied: Object) -> Object:
    """Gives `live` after Helm's client-side upgrade of a custom resource.

    Helm sends a JSON merge patch of what differs between the two releases, and ignores `live`.
    """
    patch = _difference(previous, applied)
    return _share(merge_patch(live, patch), live) if patch else live


def server_side(
    live: Object,
    previous: Object | None,
    applied: Object,
    version: Version,
    others: FieldSet | Callable[[], FieldSet] = NOTHING,
    conversion: Conversion | None = None,
) -> Object:
    """Gives `live` after a forced server-side apply by the manager that last applied `previous`.

    `others` is what all other managers own: in `conversion.storage` if that is given, else in
    `version`. Without a conversion, `previous` must be in `version` too.
    """
    shape = shape_of(version)
    if previous is applied and _holds(live, applied, shape):
        # An empty mapping may look the same and still lose what only the stored version shows.
        is_converted = conversion and version_of(applied) != conversion.storage
        if not (is_converted and _has_empty_mapping(applied)):
            return live
    merged: Object = _merge(live, applied, shape)
    if previous is None:
        return merged
    if conversion and {version_of(previous), version_of(applied)} != {conversion.storage}:
        owned = others() if callable(others) else others
        pruned = _prune_across_versions(merged, previous, applied, owned, conversion)
        return _share(pruned, live)
    if previous is applied:
        return merged
    last, mine = _recorded(fields_of(previous, version)), fields_of(applied, version)
    if last <= mine:
        return merged
    owned = others() if callable(others) else others
    kept = _with_owned(merged, remove(merged, last, version), mine | owned, version)
    return _without_given_up(merged, kept, last, version)


def untypeable(applied: Object, version: Version) -> list[FieldPath]:
    """Finds the list items that server-side apply refuses, as their key is repeated or missing."""
    found: list[FieldPath] = []
    if places := _keyed_places(version):
        _find_unkeyed(applied, places, (), found)
    return found


def _difference(previous: Object, applied: Object) -> Object:
    patch: Object = {name: None for name in previous if name not in applied}
    for name, value in applied.items():
        if (old := previous.get(name, _ABSENT)) != value:
            is_nested = type(old) is dict and type(value) is dict
            patch[name] = _difference(old, value) if is_nested else value
    return patch


def _patch(live: Object, previous: Object, applied: Object) -> Object:
    changes: Object = {}
    for name, value in applied.items():
        current = live.get(name, _ABSENT)
        if type(value) is dict:
            old = previous.get(name)
            if current is value and old is value:
                continue
            base = current if type(current) is dict else {}
            value = _patch(base, old if type(old) is dict else {}, value)
            if value is not current:
                changes[name] = value
        elif value is None:
            if previous.get(name, _ABSENT) is not None and name in live:
                changes[name] = _ABSENT
        elif value is not current and value != current:
            changes[name] = value
    if previous is not applied:
        changes |= {name: _ABSENT for name in previous if name not in applied and name in live}
    if not changes:
        return live
    return {name: value for name, value in (live | changes).items() if value is not _ABSENT}


def _holds(live: Any, applied: Any, shape: Shape) -> bool:
    """Says whether applying `applied` once more is sure to change nothing, in any API version."""
    # An empty container owns none of what is inside it, and pruning may then drop that.
    if not applied or type(live) is not type(applied):
        return bool(live == applied)
    if shape.form == "fields" and type(applied) is dict:
        if applied.items() <= live.items():
            return True
        for name, value in applied.items():
            current = live.get(name, _ABSENT)
            if current is value or current == value:
                continue
            if type(value) is str or not _holds(current, value, shape[name]):
                return False
        return True
    if shape.form == "items" and type(applied) is list:
        remaining = iter(live)
        for item in applied:
            for current in remaining:
                if current is item or _holds(current, item, shape.item):
                    break
            else:
                return False
            if current is not item and shape.key(current) != shape.key(item):
                return False
        return True
    return bool(live == applied)


def _has_empty_mapping(obj: Object) -> bool:
    return not obj or any(_has_empty_mapping(v) for v in obj.values() if type(v) is dict)


def _merge(live: Any, applied: Any, shape: Shape) -> Any:
    if live is applied or live == applied:
        return live
    container = _CONTAINERS.get(shape.form)
    if type(live) is not container or not live:
        return applied
    if applied is None:
        return live
    if type(applied) is not container:
        return applied
    if container is list:
        return _merge_items(live, applied, shape)
    changes = {}
    for name, value in applied.items():
        current = live.get(name, _ABSENT)
        if (merged := _merge(current, value, shape[name])) is not current:
            changes[name] = merged
    return live | changes if changes else live


def _merge_items(live: list[Any], applied: list[Any], shape: Shape) -> list[Any]:
    """Puts the applied items in their order. Any other item stays ahead of what followed it."""
    live_keys = [shape.key(item) for item in live]
    known = dict(zip(live_keys, live, strict=True))
    wanted = {shape.key(item): item for item in applied}
    shared = iter([key for key in wanted if key in known])
    merged: list[Any] = []
    upcoming, position = next(shared, None), 0
    for key, item in wanted.items():
        while position < len(live) and live_keys[position] != upcoming:
            if live_keys[position] not in wanted:
                merged.append(live[position])
            position += 1
        merged.append(_merge(known.get(key, _ABSENT), item, shape.item))
        if key == upcoming:
            upcoming, position = next(shared, None), position + 1
    merged += [live[rest] for rest in range(position, len(live)) if live_keys[rest] not in wanted]
    return live if merged == live else merged


def _recorded(named: FieldSet) -> FieldSet:
    """Keeps the fields for which the server records an owner, and the mappings above them."""
    recorded = named - _UNOWNED
    if any(member[0] == "metadata" and len(member) > 1 for member in recorded):
        return recorded
    return recorded - {("metadata",)}


def _with_owned(merged: Object, kept: Object, owned: FieldSet, version: Version) -> Object:
    """Cuts `merged` down to what is in `kept` or has an owner."""
    return remove(merged, fields_of(merged, version) - fields_of(kept, version) - owned, version)


def _without_given_up(merged: Object, kept: Object, last: FieldSet, version: Version) -> Object:
    """Removes what the manager once named and is not kept, with all that others set inside it."""
    return remove(merged, (last & fields_of(merged, version)) - fields_of(kept, version), version)


def _prune_across_versions(
    merged: Object, previous: Object, applied: Object, others: FieldSet, conversion: Conversion
) -> Object:
    """Prunes as the server does, which takes the owned fields through each owner's version.

    So a field that the manager named before also goes if it does not survive that trip, even
    though it is named again: a zero, an empty mapping, or something that the hub lacks.
    """

    def convert(obj: Object, name: str) -> Object:
        return obj if version_of(obj) == name else conversion.convert(obj, name)

    old, new = version_of(previous), version_of(applied)
    old_version = conversion.versions[old]
    owned = {new: fields_of(applied, conversion.versions[new])}
    last = _recorded(owned[new] if previous is applied else fields_of(previous, old_version))
    owned[conversion.storage] = owned.get(conversion.storage, NOTHING) | others
    start = whole = convert(conversion.annotate(merged), old)
    kept = remove(start, last, old_version)
    for name in sorted(owned, key=lambda name: name != old):
        whole = convert(whole, name)
        kept = _with_owned(whole, convert(kept, name), owned[name], conversion.versions[name])
    pruned = _without_given_up(start, convert(kept, old), last, old_version)
    return conversion.strip(convert(pruned, new))


def _share(obj: Object, live: Object) -> Object:
    """Rebuilds `obj` from the parts of `live` where they are equal."""
    if obj == live:
        return live
    return {name: live[name] if live.get(name, _ABSENT) == obj[name] else obj[name] for name in obj}


class _KeyedPlaces(NamedTuple):
    """The part of a schema that leads to keyed lists and sets."""

    shape: Shape
    fields: dict[str, _KeyedPlaces]
    inside: _KeyedPlaces | None
    """For each item of a list, or each value of a map."""


@cache
def _keyed_places(version: Version) -> _KeyedPlaces | None:
    def search(schema: Object) -> _KeyedPlaces | None:
        fields = {
            name: places
            for name, child in schema.get("properties", {}).items()
            if (places := search(child))
        }
        below = schema.get("items") or schema.get("additionalProperties")
        inside = search(below) if isinstance(below, dict) else None
        if fields or inside or schema.get("x-kubernetes-list-type") in ("map", "set"):
            return _KeyedPlaces(Shape(schema), fields, inside)
        return None

    return search(shape_of(version).schema)


def _find_unkeyed(
    value: Any, places: _KeyedPlaces, path: FieldPath, found: list[FieldPath]
) -> None:
    shape, fields, inside = places
    if type(value) is dict:
        for name in value:
            if name in fields:
                _find_unkeyed(value[name], fields[name], (*path, name), found)
            elif inside:
                _find_unkeyed(value[name], inside, (*path, name), found)
    elif type(value) is list:
        keyless = (None,) * max(len(shape.key_defaults), 1)
        seen: set[Hashable] = {keyless}
        for index, item in enumerate(value):
            if shape.form == "items":
                if (key := shape.key(item)) in seen:
                    found.append((*path, index))
                seen.add(key)
            if inside:
                _find_unkeyed(item, inside, (*path, index), found)
