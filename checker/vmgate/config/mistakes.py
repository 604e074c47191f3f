"""Checks a config or a rule file against the part of JSON Schema that their schemas use.

Importing jsonschema would take longer than a whole run.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from vmgate.documents import odd_character
from vmgate.spelling import series, suggestion
from vmgate.values import FieldPath, Object, spell

_TYPES: dict[str, tuple[str, tuple[type, ...]]] = {
    "object": ("a mapping", (dict,)),
    "array": ("a list", (list,)),
    "string": ("a string", (str,)),
    "boolean": ("true or false", (bool,)),
    "integer": ("a whole number", (int,)),
    "number": ("a number", (int, float)),
    "null": ("null", (type(None),)),
}
_FOUND = {
    dict: "a mapping",
    list: "a list",
    str: "a string",
    bool: "a boolean",
    type(None): "empty",
}


class Mistake(NamedTuple):
    path: FieldPath
    message: str
    on_key: bool = False


def mistakes(value: Any, schema: Object, name: str, *, null_is_unset: bool) -> Iterator[Mistake]:
    """`name` is what a message calls the whole file.

    With `null_is_unset`, a key that the schema names may be null. That is what remains when the
    entries of a section are commented out.
    """

    def in_value(value: Any, schema: Object, path: FieldPath) -> Iterator[Mistake]:
        if "if" in schema:
            schema = schema["else" if _wrong_type(value, schema["if"]) else "then"]
        if complaint := _wrong_type(value, schema) or _wrong_value(value, schema):
            yield Mistake(path, f"{spell(path) or name} {complaint}{_oddity(value)}")
        elif isinstance(value, dict):
            yield from in_mapping(value, schema, path)
        elif isinstance(value, list) and "items" in schema:
            for index, item in enumerate(value):
                yield from in_value(item, schema["items"], (*path, index))

    def in_mapping(mapping: Object, schema: Object, path: FieldPath) -> Iterator[Mistake]:
        known, others = schema.get("properties", {}), schema.get("additionalProperties", True)
        for key, value in mapping.items():
            yield from in_value(key, schema.get("propertyNames", {}), (*path, key))
            if key in known:
                if value is not None or not null_is_unset:
                    yield from in_value(value, known[key], (*path, key))
            elif others is False:
                yield Mistake((*path, key), _unknown_key(key, known, path), on_key=True)
            elif others is not True:
                yield from in_value(value, others, (*path, key))
        for key in schema.get("required", ()):
            if mapping.get(key) is None:
                yield Mistake(path, f'{spell(path) or name} needs the key "{key}"')

    return in_value(value, schema, ())


def _unknown_key(key: str, known: Object, path: FieldPath) -> str:
    message = f'unknown key "{key[:100]}"' + (f" in {spell(path)}" if path else "") + _oddity(key)
    owner = next((name for name in known if key in known[name].get("properties", ())), None)
    if owner:
        return f'{message}; it belongs under "{owner}"'
    return message + (suggestion(key, known) or f"; the keys are {series(list(known))}")


def _wrong_type(value: Any, schema: Object) -> str | None:
    names = [schema["type"]] if isinstance(schema.get("type"), str) else schema.get("type", ())
    if not names or any(type(value) in _TYPES[name][1] for name in names):
        return None
    wanted = series([_TYPES[name][0] for name in names], "or")
    complaint = f"must be {wanted}, but is {_FOUND.get(type(value), 'a number')}"
    if "string" in names and isinstance(value, int | float):
        return f"{complaint} because it has no quotes; put it in quotes"
    if "array" in names and isinstance(value, str):
        return f"{complaint}; put it in [brackets]"
    return complaint


def _wrong_value(value: Any, schema: Object) -> str | None:
    if "enum" in schema and not any(_same(value, allowed) for allowed in schema["enum"]):
        choices = list(dict.fromkeys(map(str, schema["enum"])))
        hint = suggestion(value, choices) if isinstance(value, str) else ""
        if isinstance(value, float) and str(value) in choices:
            hint = "; put it in quotes"
        return f"must be {series(choices, 'or')}{hint}"
    if "const" in schema and not _same(value, schema["const"]):
        return f"must be {schema['title']}"
    if isinstance(value, list) and len(value) < schema.get("minItems", 0):
        return f"must be {schema['title']}"
    if isinstance(value, str):
        if len(value) < schema.get("minLength", 0):
            return "must not be empty"
        if "pattern" in schema and not re.search(re.sub(r"\$$", r"\\Z", schema["pattern"]), value):
            return f"must be {schema.get('title') or 'like ' + schema['pattern']}"
    if type(value) in (int, float) and value < schema.get("minimum", value):
        return f"must be at least {schema['minimum']}"
    return None


def _same(one: Any, other: Any) -> bool:
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)


def _oddity(value: Any) -> str:
    odd = odd_character(value) if isinstance(value, str) else None
    return f"; it has {odd}" if odd else ""
