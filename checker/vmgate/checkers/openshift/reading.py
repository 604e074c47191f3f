"""Decodes an install-config as Go does, and records where each value was written."""

import re
from collections.abc import Collection
from typing import Any

from vmgate.checkers.openshift.schema import SCHEMA
from vmgate.values import FieldPath, Object

# Stands for a placeholder or a mistyped value. No finding may rest on it.
UNKNOWN = "(unknown)"

# No tool owns this file, so teams fill it in with sed, envsubst or by hand.
_PLACEHOLDER = re.compile(
    r"\$[{(]|\{\{|<[\w .:/-]{1,100}>|__\w{1,100}__|%[A-Z_]{3,100}%|@[A-Z_]{3,100}@"
    r"|(?<!\w)\$[A-Z_]{2}|^\$\w+$|^(?i:(?:change|replace)[-_ ]?me|redacted|todo)$|^REPLACE_"
)
_SECRET_PLACEHOLDER = re.compile(r"\.\.\.|\u2026|^\s*(?:[A-Z_-]+|x{3,}|\*+)\s*$")
_ABRIDGED = ("pullSecret", "sshKey", "additionalTrustBundle")


class Provenance:
    """Records which written field each value of the decoded and defaulted config came from."""

    def __init__(self) -> None:
        self.spellings: dict[FieldPath, str] = {}  # keys that were written in another case
        self.moves: dict[FieldPath, FieldPath] = {}
        self.defaults: set[FieldPath] = set()
        self.blanks: dict[FieldPath, Any] = {}  # null, "" or [], which all mean unset
        self.placeholders: list[FieldPath] = []
        self.cidrs: list[tuple[FieldPath, str]] = []
        self.shadowed: list[tuple[FieldPath, str]] = []  # a key, and its other spelling

    def origin(self, path: FieldPath) -> FieldPath:
        """The field that supplied a value, or that would if it were set."""
        for length in range(len(path), 0, -1):
            if path[:length] in self.moves:
                return self.origin((*self.moves[path[:length]], *path[length:]))
        return path

    def default_in(self, path: FieldPath) -> FieldPath | None:
        """The field that was left out, if the value at `path` is a default."""
        origin = self.origin(path)
        starts = (origin[:length] for length in range(1, len(origin) + 1))
        return next((start for start in starts if start in self.defaults), None)

    def written(self, path: FieldPath) -> FieldPath:
        origin = self.origin(path)
        return tuple(self.spellings.get(origin[: i + 1], step) for i, step in enumerate(origin))


def decode(written: Object, placeholders: Collection[FieldPath], provenance: Provenance) -> Object:
    """Gives keys their usual case, drops blanks, and replaces each placeholder with UNKNOWN."""
    unresolved = set(placeholders)

    def visit(value: Any, schema: Object, path: FieldPath, as_written: FieldPath) -> Any:
        if as_written in unresolved or (isinstance(value, str) and is_placeholder(value, path[-1])):
            provenance.placeholders.append(path)
            return UNKNOWN
        if isinstance(value, list) and "items" in schema:
            return [
                visit(item, schema["items"], (*path, index), (*as_written, index))
                for index, item in enumerate(value)
            ]
        if isinstance(value, dict) and "properties" in schema:
            fields = {}
            for name, key in _keys(value, schema, path, provenance).items():
                child = schema["properties"].get(name, {})
                item = visit(value[key], child, (*path, name), (*as_written, key))
                if child and _is_blank(item, child):
                    provenance.blanks[*path, name] = item
                else:
                    fields[name] = item
            return fields
        if schema.get("type") == "string" and isinstance(value, bool | int | float):
            value = str(value).lower()  # the installer's YAML library does so too
        if schema.get("format") == "cidr" and isinstance(value, str):
            provenance.cidrs.append((path, value))
        return value

    decoded: Object = visit(written, SCHEMA, (), ())
    return decoded


def _keys(
    mapping: Object, schema: Object, path: FieldPath, provenance: Provenance
) -> dict[str, str]:
    """The written key for each field. Of two spellings, the one that sorts last counts."""
    usual = {name.lower(): name for name in schema["properties"]}
    keys: dict[str, str] = {}
    for key in mapping:
        name = usual.get(key.lower(), key)
        if name in keys:
            ignored, key = sorted((keys[name], key))
            provenance.shadowed.append(((*path, name), ignored))
        keys[name] = key
    provenance.spellings |= {(*path, name): key for name, key in keys.items() if key != name}
    return keys


def _is_blank(value: Any, schema: Object) -> bool:
    return value is None or (value, schema["type"]) in (("", "string"), ([], "array"))


def is_placeholder(text: str, key: str | int = "") -> bool:
    is_abridged = key in _ABRIDGED and _SECRET_PLACEHOLDER.search(text)
    return bool(is_abridged or _PLACEHOLDER.search(text))
