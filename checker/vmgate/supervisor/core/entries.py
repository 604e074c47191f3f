"""Secrets and ConfigMaps: their stored form, and facts about their entries that hold no value."""

import base64
import json
from typing import NoReturn

from vmgate.apiserver.builtin import BASE64_FIELDS
from vmgate.context import Context
from vmgate.golang.base64 import from_base64
from vmgate.values import Object

_FIELDS = ("data", "binaryData")
_JSON_KEYS = (".dockercfg", ".dockerconfigjson")

_Values = dict[str, bytes | None]  # None for a placeholder


def stored(context: Context, sent: Object, old: Object | None) -> Object:
    """The server writes a Secret's `stringData` over its `data`, and does not store it."""
    if context.identity.kind != "Secret":
        return sent
    secret = {**sent, "type": sent.get("type") or "Opaque"}
    if plain := secret.pop("stringData", None):
        secret["data"] = secret.get("data", {}) | {
            key: text if text in context.placeholders else base64.b64encode(_utf8(text)).decode()
            for key, text in plain.items()
        }
    return secret


def facts(context: Context, new: Object, old: Object | None) -> Object:
    values = {field: _values(context, new, field) for field in _FIELDS}
    plain = context.written.get("stringData")
    in_plain = plain if context.identity.kind == "Secret" and isinstance(plain, dict) else {}
    entries = [
        {
            "key": key,
            "field": field,
            "path": ["stringData" if key in in_plain else field, key],
            "isEmpty": value == b"",
            "isBadJSON": key in _JSON_KEYS and value is not None and not _is_json_object(value),
        }
        for field in _FIELDS
        for key, value in values[field].items()
    ]
    return {
        "type": new.get("type", ""),
        "oldType": old.get("type", "") if old else "",
        "keys": list(values["data"]),
        "entries": entries,
        "bytes": sum(len(value or b"") for part in values.values() for value in part.values()),
        "changed": {
            field: _changed(_values(context.old or context, old, field), values[field])
            for field in _FIELDS
            if old and old.get("immutable")
        },
    }


def _values(context: Context, obj: Object, field: str) -> _Values:
    read = from_base64 if field == BASE64_FIELDS[context.identity.kind] else _utf8
    return {
        key: None if text in context.placeholders else read(text)
        for key, text in obj.get(field, {}).items()
    }


def _changed(old: _Values, new: _Values) -> list[str]:
    edited = {
        k for k in old.keys() & new.keys() if None not in (old[k], new[k]) and old[k] != new[k]
    }
    return sorted(edited | (old.keys() ^ new.keys()))


def _utf8(text: str) -> bytes:
    return text.encode(errors="replace")


def _is_json_object(value: bytes) -> bool:
    """Go also reads `null` into a map, and knows no `NaN`."""

    def refuse(constant: str) -> NoReturn:
        raise ValueError(constant)

    try:
        parsed = json.loads(value.decode(errors="replace"), parse_constant=refuse)
    except (ValueError, RecursionError):
        return False
    return parsed is None or isinstance(parsed, dict)
