"""The wording of schema faults, each with the server's spelling of it and a fix if one is clear."""

import re
from collections.abc import Collection
from typing import Any

from vmgate.apiserver.structural import openapi
from vmgate.findings import Denial, Edit, Fault, Fix, Pointer
from vmgate.spelling import is_contrary, is_slip, nearest, series
from vmgate.values import FieldPath, Object, spell

_SECRET_FIELD = r"passw|secret|token|credential|privatekey|data$|content$|value$|cmd$|commands$"
# In these, a maximum of zero means that there is none.
_POLICY_RANGES = {
    ("spec", name) for name in ("memory", "numCPUCores", "numNUMANodes", "numSimultaneousThreads")
}
_SCHEMA_NOUNS = {
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
    "number": "a number",
    "object": "a mapping",
    "string": "a string",
}
_VALUE_NOUNS: dict[type, str] = {
    list: "a list",
    dict: "a mapping",
    type(None): "null",
    bool: "the boolean",
    int: "the number",
    float: "the number",
    str: "the string",
}


def refusal(rule: str, path: FieldPath, problem: str, denial_type: str = "Invalid") -> Fault:
    denial = Denial(openapi.dotted(path), denial_type)
    return Fault(rule, path, f"{subject(path)} {problem}", denial=denial)


def subject(path: FieldPath) -> str:
    return spell(path) or "the object"


def shown(path: FieldPath, value: Any) -> str:
    """The value for a message, unless it is large or its place says that it may be secret."""
    if value is None or isinstance(value, list | dict):
        return _VALUE_NOUNS[type(value)]
    if _may_be_secret(path) or "\n" in str(value):
        return "a hidden value"
    if isinstance(value, str):
        return f'"{value}"' if len(value) <= 80 else f'"{value[:77]}..."'
    return str(value).lower()


def _may_be_secret(path: FieldPath) -> bool:
    # `metadata` and `vmMetadata` end like `userData`, and hold only names.
    fields = [step.lower() for step in path if isinstance(step, str)]
    return any(re.search(_SECRET_FIELD, name) for name in fields if not name.endswith("metadata"))


def wrong_type(path: FieldPath, schema: Object, value: Any) -> Fault:
    types = openapi.python_types(schema)
    if openapi.is_quantity(schema):
        wanted = "a quantity"
    else:
        wanted = _SCHEMA_NOUNS.get(schema.get("type", ""), "a whole number or a string")
    found = _VALUE_NOUNS.get(type(value), "another value")
    is_scalar = isinstance(value, str | int | float)
    if isinstance(value, str) and (dict in types or list in types):
        found = "a string"  # text where a structure belongs is often user data
    elif is_scalar:
        hidden = _may_be_secret(path)
        found = found.replace("the", "a") if hidden else f"{found} {shown(path, value)}"
    fault = refusal("wrong-type", path, f"is {found}, and must be {wanted}")

    if is_scalar and str in types and "enum" not in schema:
        advice = "put the value in quotes"
        if type(value) is bool:
            advice += ": without them, YAML also reads y, n, yes, no, on and off as booleans"
        fix = _setting(path, str(value).lower())
        return fault._replace(message=f"{fault.message}: it needs quotes", help=advice, fix=fix)
    if "enum" in schema:
        return fault._replace(help=f"use {_choices(schema['enum'])}")
    if int in types and isinstance(value, str) and re.fullmatch("0|-?[1-9][0-9]{0,17}", value):
        return fault._replace(help="remove the quotes", fix=_setting(path, int(value)))
    if bool in types and value in ("true", "false"):
        return fault._replace(help="remove the quotes", fix=_setting(path, value == "true"))
    if list in types and value is not None:
        return fault._replace(help='start each item with "- ", even if there is only one')
    if dict in types and isinstance(value, list):
        return fault._replace(help='remove the "- " before its fields')
    return fault


def bad_quantity(path: FieldPath, value: Any) -> Fault:
    fault = refusal("invalid-quantity", path, f"is {shown(path, value)}, which is not a quantity")
    written = re.fullmatch(r"([0-9.]+) *([kmgtp])(i?)b?", str(value).lower())
    if written is None:
        return fault
    meant = f"{written[1]}{written[2].upper()}i"
    # `4 GiB` is clear. `4GB` might mean either 4G or 4Gi.
    return fault._replace(
        help=f'did you mean "{meant}"?', fix=_setting(path, meant, bool(written[3]))
    )


def too_wide(path: FieldPath, value: int, bits: int) -> Fault:
    problem = f"is {shown(path, value)}, which does not fit in {bits} bits"
    return refusal("number-out-of-range", path, problem)


def missing_field(parent: FieldPath, schema: Object, name: str) -> Fault:
    path = (*parent, name)
    fault = refusal("missing-field", path, "is missing", "Required")
    if name in ("min", "max") and {"min", "max"} <= set(schema["required"]):
        fault = fault._replace(help="give both min and max: a range cannot be open at one end")
        if name == "min" and int in openapi.python_types(openapi.child(schema, name) or {}):
            return fault._replace(help="add `min: 0` for no lower bound", fix=_setting(path, 0))
        if parent in _POLICY_RANGES:
            return fault._replace(help=f"add `{name}: 0` for no bound", fix=_setting(path, 0))
    return fault


def unsupported_value(path: FieldPath, allowed: list[Any], value: Any) -> Fault:
    problem = f"is {shown(path, value)}, and must be {_choices(allowed)}"
    fault = refusal("unsupported-value", path, problem, "NotSupported")
    words = [word for word in allowed if isinstance(word, str)]
    if isinstance(value, str) and (meant := nearest(value, words)):
        return respelt(fault, value, meant, words)
    return fault


def respelt(fault: Fault, written: str, meant: str, candidates: Collection[str]) -> Fault:
    """Suggests `meant` for the fault's key or value. Only a slip gets a safe fix."""
    if is_contrary(written, meant):
        return fault._replace(help=f'"{meant}" looks alike, but means something else')
    edit = Edit("rename" if fault.on_key else "set", fault.path, meant)
    # Without a space after its colon, a value is part of the key, and would be lost with it.
    holds_value = fault.on_key and ":" in written
    fix = None if holds_value else Fix((edit,), is_slip(written, meant, candidates))
    return fault._replace(help=f'did you mean "{meant}"?', fix=fix)


def duplicates(
    root: Object, path: FieldPath, schema: Object, items: list[Any], identities: list[object]
) -> list[Fault]:
    keys = schema.get(openapi.LIST_KEYS)
    if keys and any(item is not None and type(item) is not dict for item in items):
        return []  # these are wrong types, and the server compares no further
    faults = []
    first: dict[object, int] = {}
    named: set[object] = set()
    for index, (item, identity) in enumerate(zip(items, identities, strict=True)):
        if first.setdefault(identity, index) == index or (keys and item is None):
            continue
        here, there = (*path, index), (*path, first[identity])
        what = shown(here, item)
        if keys:
            what = series([f"{key} {shown((*here, key), item.get(key))}" for key in keys])
        # Of three equal items, the server names only the second.
        denial = None if identity in named else Denial(openapi.subscripted(root, here), "Duplicate")
        named.add(identity)
        if keys and keys[-1] in item:
            here, there = (*here, keys[-1]), (*there, keys[-1])
        message = f"{subject(path)} has a second entry {'with' if keys else 'that is'} {what}"
        pointers = (Pointer("the first entry", there),)
        faults.append(Fault("duplicate-entry", here, message, denial=denial, pointers=pointers))
    return faults


def wrong_form(path: FieldPath, problem: str) -> Fault:
    return refusal("wrong-form", path, problem)._replace(denial=Denial("", "Invalid"))


def _choices(allowed: list[Any]) -> str:
    words = [word if isinstance(word, str) and word else shown((), word) for word in allowed[:20]]
    return series(words + ["another of its values"] * (len(allowed) > 20), "or")


def _setting(path: FieldPath, value: Any, safe: bool = True) -> Fix:
    return Fix((Edit("set", path, value),), safe)
