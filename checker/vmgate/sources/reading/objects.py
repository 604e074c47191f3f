"""Tells manifests from other YAML."""

from collections.abc import Iterator
from typing import Any

from vmgate.kinds import GROUPS
from vmgate.values import FieldPath, Object


def is_manifest(value: Object) -> bool:
    version, kind = value.get("apiVersion"), value.get("kind")
    return (
        bool(version and kind)
        or (isinstance(version, str) and version.startswith(GROUPS))
        or (isinstance(kind, str) and kind.startswith("VirtualMachine"))
    )


def objects_in(value: Any, at: FieldPath = ()) -> Iterator[tuple[FieldPath, Object]]:
    """The mappings of a document that could be objects, with lists of objects opened."""
    if isinstance(value, list) and not at:
        for index, item in enumerate(value):
            yield from objects_in(item, (index,))
    elif isinstance(value, dict):
        kind, items = value.get("kind"), value.get("items", False)
        if not (isinstance(kind, str) and kind.endswith("List") and isinstance(items, list | None)):
            yield at, value
            return
        for index, item in enumerate(items or ()):
            if kind != "List" and isinstance(item, dict) and not {"kind", "apiVersion"} & set(item):
                # The API server leaves the type off the items of a typed list.
                item = {"apiVersion": value.get("apiVersion"), "kind": kind[:-4], **item}
            yield from objects_in(item, (*at, "items", index))
