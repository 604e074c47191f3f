"""Schemas for people and their editors."""

from vmgate.apiserver.crds.model import Kind
from vmgate.apiserver.structural import openapi
from vmgate.spelling import suggestion
from vmgate.values import FieldPath, Object

_AS_WRITTEN = frozenset(
    ("default", "description", "enum", "maxItems", "maxLength", "maxProperties", "minItems")
) | {"minLength", "minProperties", "multipleOf"}


def describe(kind: Kind, version: str, path: FieldPath) -> Object:
    """The schema of a field, with descriptions. The path may leave out list indexes.

    Raises ValueError if there is no such field.
    """
    node = openapi.as_resource(kind.versions[version].documented)
    place = kind.kind
    for step in path:
        while isinstance(step, str) and "items" in node:
            node = node["items"]
        found = openapi.child(node, step)
        if found is None:
            hint = suggestion(str(step), node.get("properties", ()))
            raise ValueError(f'{place} has no field "{step}" in {version}{hint}')
        node, place = found, place + (f".{step}" if isinstance(step, str) else "[]")
    return node


def json_schema(kind: Kind, version: str) -> Object:
    """A JSON Schema for manifests that refuses unknown fields. It cannot hold the CEL rules."""
    schema = _converted(openapi.as_resource(kind.versions[version].documented))
    fields = schema["properties"]
    for name, value in (("apiVersion", f"{kind.group}/{version}"), ("kind", kind.kind)):
        fields[name] = {**fields[name], "type": "string", "enum": [value]}
    fields["metadata"]["type"] = "object"
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"{kind.kind} ({kind.group}/{version})",
        **schema,
        "required": ["apiVersion", "kind", "metadata", *schema.get("required", ())],
    }


def _converted(node: Object, may_be_null: bool = False, is_branch: bool = False) -> Object:
    """A branch of `anyOf` and its like names only some fields, so it must allow the others."""
    if node.get(openapi.EMBEDDED):
        node = openapi.as_resource(node)
    schema = {key: value for key, value in node.items() if key in _AS_WRITTEN}
    if "pattern" in node:
        schema["pattern"] = _portable(node["pattern"])
    for bound, exclusive in (("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")):
        if bound in node:
            schema[exclusive if node.get(exclusive) else bound] = node[bound]

    is_either = node.get(openapi.INT_OR_STRING)
    types = ["integer", "string"] if is_either else [node["type"]] if "type" in node else []
    if types and (may_be_null or node.get("nullable")):
        types.append("null")
        if "enum" in schema:
            schema["enum"] = [*schema["enum"], None]
    if types:
        schema["type"] = types if len(types) > 1 else types[0]

    fields = node.get("properties", {})
    required = [name for name in node.get("required", ()) if "default" not in fields.get(name, ())]
    if required:
        schema["required"] = required
    if fields:
        # The server drops a null, so any field may be null that may be absent.
        schema["properties"] = {
            name: _converted(field, name not in required, is_branch)
            for name, field in fields.items()
        }
    if values := openapi.values_schema(node):
        schema["additionalProperties"] = _converted(values, True, is_branch)
    elif node.get("type") == "object" and not node.get(openapi.OPEN) and not is_branch:
        schema["additionalProperties"] = False
    if "items" in node:
        schema["items"] = _converted(node["items"], is_branch=is_branch)
    if node.get(openapi.LIST_TYPE) == "set":
        schema["uniqueItems"] = True
    if "not" in node:
        schema["not"] = _converted(node["not"], is_branch=True)
    for keyword in ("allOf", "anyOf", "oneOf"):
        if keyword in node and not is_either:
            schema[keyword] = [_converted(branch, is_branch=True) for branch in node[keyword]]
    return schema


def _portable(pattern: str) -> str:
    """JavaScript, which editors use, has no `(?i)`: spell out both cases where that is simple."""
    body = pattern.removeprefix("(?i)")
    if body == pattern or any(mark in body for mark in ("[", "\\p", "\\x", "(?P")):
        return pattern
    return "".join(
        f"[{letter.lower()}{letter.upper()}]" if letter.isalpha() and before != "\\" else letter
        for before, letter in zip(f" {body}", body, strict=False)
    )
