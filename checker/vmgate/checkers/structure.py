"""Checks a document against a JSON Schema. No message quotes a value, as it may be a secret."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from vmgate.apiserver.structural.complaints import respelt
from vmgate.checkers.pack_files import is_placeholder_at
from vmgate.documents import odd_character
from vmgate.findings import Edit, Fault, Fix
from vmgate.sources.model import Manifest
from vmgate.spelling import nearest, series
from vmgate.values import FieldPath, Object, drop, spell

if TYPE_CHECKING:
    from jsonschema import ValidationError

_TYPES = {
    "object": "a mapping",
    "array": "a list",
    "string": "a string",
    "boolean": "true or false",
    "integer": "a whole number",
    "number": "a number",
}
_FOUND = {dict: "a mapping", list: "a list", str: "a string", bool: "a boolean"}


class RuleIds(NamedTuple):
    """The pack's rules for each way to break its schema."""

    unknown_field: str
    wrong_type: str
    wrong_value: str  # a missing field too


def structure_faults(
    manifest: Manifest, value: Object, schema: Object, ids: RuleIds
) -> list[Fault]:
    """`value` is the manifest's, as the pack decodes it. A placeholder is never at fault."""
    faults: dict[FieldPath, Fault] = {}
    for fault in _schema_faults(value, schema, ids):
        is_key_known = fault.on_key and "${" not in str(fault.path[-1])
        if is_key_known or not is_placeholder_at(manifest, fault.path):
            faults.setdefault(fault.path, fault)
    return list(faults.values())


def _schema_faults(value: Object, schema: Object, ids: RuleIds) -> Iterator[Fault]:
    """Where a schema has a `title`, the message uses it to say what is allowed."""
    import jsonschema

    for error in jsonschema.Draft7Validator(schema).iter_errors(value):
        path = tuple(error.absolute_path)
        if error.validator == "additionalProperties":
            yield from _unknown_fields(error, path, ids.unknown_field)
        elif error.validator == "required":
            yield from _missing_fields(error, path, ids.wrong_value)
        elif error.validator == "type":
            yield _wrong_type(error, path, ids.wrong_type)
        else:
            yield _wrong_value(error, path, ids.wrong_value)


def without_faulty_fields(value: Object, faults: list[Fault]) -> Object:
    """Removes the field of each fault, so that rules meet only the types that the schema names.

    A faulty item removes its whole list, since the other items' indexes would otherwise shift.
    """
    for fault in faults:
        path = fault.path
        while path and isinstance(path[-1], int):
            path = path[:-1]
        value = drop(value, path) if path else value
    return value


def _schema(error: "ValidationError") -> Object:
    return error.schema if isinstance(error.schema, dict) else {}


def _unknown_fields(error: "ValidationError", path: FieldPath, rule: str) -> Iterator[Fault]:
    known: Object = _schema(error).get("properties", {})
    mapping: Any = error.instance
    for key in (key for key in mapping if key not in known):
        # Without a space after its colon, a value is part of the key.
        message = f'unknown field "{key.partition(":")[0][:100]}"'
        message += f" in {spell(path)}" if path else ""
        message += f"; it has {odd}" if (odd := odd_character(key)) else ""
        fault = Fault(rule, (*path, key), message, on_key=True)
        owner = next((name for name in known if key in known[name].get("properties", ())), None)
        if meant := nearest(key, known):
            fault = respelt(fault, key, meant, known)
            yield fault._replace(fix=None) if meant in mapping else fault
        elif owner:
            yield fault._replace(help=f'indent it under "{owner}"')
        else:
            yield fault._replace(help=f"the fields here are {series(list(known))}" if known else "")


def _missing_fields(error: "ValidationError", path: FieldPath, rule: str) -> Iterator[Fault]:
    mapping: Any = error.instance
    for key in _schema(error)["required"]:
        if key not in mapping:
            yield Fault(rule, (*path, key), f"{spell((*path, key))} is missing")


def _wrong_type(error: "ValidationError", path: FieldPath, rule: str) -> Fault:
    schema, value = _schema(error), error.instance
    names = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
    wanted = schema.get("title") or series([_TYPES[n] for n in names if n != "null"], "or")
    found = "empty" if value is None else _FOUND.get(type(value), "a number")
    fault = Fault(rule, path, f"{spell(path) or 'the document'} must be {wanted}, but is {found}")
    if "string" in names and isinstance(value, int | float):
        return fault._replace(help="put it in quotes")
    if isinstance(value, str) and _would_fit(value, names):
        fix = Fix((Edit("set", path, int(value) if value.isdecimal() else value == "true"),), True)
        return fault._replace(help="write it without quotes", fix=fix)
    if "array" in names and isinstance(value, str | dict):
        return fault._replace(help='start each item with "- "')
    return fault


def _would_fit(text: str, types: list[str]) -> bool:
    is_count, is_switch = bool(re.fullmatch("0|[1-9][0-9]{0,17}", text)), text in ("true", "false")
    return (is_count and "integer" in types) or (is_switch and "boolean" in types)


def _wrong_value(error: "ValidationError", path: FieldPath, rule: str) -> Fault:
    schema, value = _schema(error), error.instance
    choices = [str(choice) for choice in schema.get("enum", ()) if choice not in (None, "")]
    wanted = schema.get("title") or series(choices, "or")
    bound = {"minimum": "at least", "maximum": "at most"}.get(str(error.validator))
    if error.validator == "minLength":
        wanted = "filled in"
    elif not wanted:
        wanted = f"{bound} {error.validator_value}" if bound else "as the schema describes it"
    fault = Fault(rule, path, f"{spell(path)} must be {wanted}")
    if isinstance(value, str) and (meant := nearest(value, choices)):
        return respelt(fault, value, meant, choices)
    if isinstance(value, float) and str(value) in choices:
        return fault._replace(help="put it in quotes")
    return fault
