"""Decodes a document as Omni's Go types do, where the field decides what a scalar means."""

import re
from typing import Any

from vmgate.checkers.omni.schema import SIZE
from vmgate.documents import Unquoted
from vmgate.documents.parsers.scalars import NotJson, resolve
from vmgate.values import Object

# A boolean field takes YAML 1.1's words even in quotes, but "true" only without.
_OLD_BOOLEANS = ("y", "yes", "on", "n", "no", "off")
# Released Omni refuses these keys whatever they hold, so null does not make them absent.
_UNRELEASED = ("managed", "managedControlPlanes")


def decoded(value: Any, schema: Object) -> Any:
    """Drops null fields, and converts each scalar to the type that the schema wants for it."""
    if isinstance(value, dict):
        return _mapping(value, schema)
    if isinstance(value, list):
        return [decoded(item, schema.get("items", {})) for item in value]
    if not isinstance(value, str):
        return value
    if schema is SIZE and (digits := re.fullmatch("0*([0-9]{1,10})", value)):
        return int(digits[1])
    wanted = schema.get("type", ())
    if wanted == "boolean" and value.lower() in _OLD_BOOLEANS:
        return _typed(value)
    if isinstance(value, Unquoted) and (wanted in ("boolean", "integer") or "object" in wanted):
        return _typed(value)
    return str(value)


def _mapping(mapping: Object, schema: Object) -> Object:
    known, others = schema.get("properties", {}), schema.get("additionalProperties")
    result = {}
    for key, value in mapping.items():
        if key not in known and isinstance(others, dict):
            result[str(key)] = decoded("" if value is None else value, others)
        elif key not in known or value is not None:
            result[str(key)] = decoded(value, known.get(key, {}))
        elif key in _UNRELEASED:
            result[str(key)] = {}
    return result


def _typed(text: str) -> Any:
    try:
        return resolve(str(text))
    except NotJson:
        return str(text)
