"""Small edits that leave an unresolved placeholder alone, wherever one stands."""

from collections.abc import Collection, Mapping
from typing import Any

from vmgate import releases
from vmgate.kinds import VM_OPERATOR
from vmgate.values import FieldPath, Object, dig, drop, put

NEWEST = releases.target(releases.LATEST)  # the target of a conversion that names none


def operator_version(obj: Object) -> str:
    """Gives the name of the object's version, or "" for an object of another group."""
    group, _, name = str(obj.get("apiVersion")).partition("/")
    return name if group == VM_OPERATOR else ""


def mapping_at(value: Any, *path: str | int) -> Object:
    found = dig(value, *path)
    return found if type(found) is dict else {}


def list_at(value: Any, *path: str | int) -> list[Any]:
    found = dig(value, *path)
    return found if type(found) is list else []


def without(mapping: Object, names: Collection[str]) -> Object:
    return {name: value for name, value in mapping.items() if name not in names}


def present(fields: Object) -> Object:
    """Keeps the fields that Go would write. `False` and `{}` are pointers there, so they stay."""
    return {name: value for name, value in fields.items() if value not in (None, "", [])}


def assign(obj: Object, path: FieldPath, value: Any) -> Object:
    """Gives `obj` with `value` at `path`. A value of None removes what is there."""
    if dig(obj, *path) is value:
        return obj
    if value is None:
        result: Object = drop(obj, path)
    elif any(type(dig(obj, *path[:end])) is str for end in range(1, len(path))):
        result = obj
    else:
        result = put(obj, path, value)
    return result


def respell(value: Any, spellings: Mapping[str, str]) -> Any:
    return spellings.get(value, value) if type(value) is str else value


def rename_annotation(obj: Object, old: str, new: str) -> Object:
    annotations = mapping_at(obj, "metadata", "annotations")
    if old not in annotations:
        return obj
    renamed = {**without(annotations, [old]), new: annotations[old]}
    return assign(obj, ("metadata", "annotations"), renamed)
