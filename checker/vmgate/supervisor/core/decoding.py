"""Reads a manifest of a built-in kind as the server's Go types do."""

import base64
import json
from collections.abc import Iterator
from typing import Any

from vmgate import fields
from vmgate.apiserver import builtin, schema
from vmgate.context import Context
from vmgate.findings import Denial, Fault, NotChecked
from vmgate.golang.base64 import from_base64
from vmgate.supervisor.admission import followed_by
from vmgate.supervisor.applying import Prepared, is_placeholder, without_server_fields
from vmgate.values import FieldPath, Object, dig, drop, put, spell

UNDECODABLE = Denial("", "Invalid")  # the answer to a body that does not decode names no field
LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"

# What Go makes of a null in each of these maps.
_ZEROS = {
    **dict.fromkeys(("annotations", "binaryData", "data", "labels", "matchLabels"), ""),
    "stringData": "",
    "limits": "0",
    "requests": "0",
}


def prepare(context: Context) -> Prepared:
    """Leaves out what does not decode, so that the rest can still be checked."""
    applied = without_server_fields(context)
    for path, numbers in _byte_lists(context):
        applied = put(applied, path, base64.b64encode(bytes(numbers)).decode())
    _, faults, mistyped = schema.decode(applied, context.version)
    mistyped += [fault for fault in faults if fault.rule != "unknown-field"]
    mistyped += _not_base64(context, applied)
    wrong = {fault.path for fault in mistyped}
    # The keys inside a value of the wrong type are part of that value, and may be secret.
    unknown = [f for f in faults if not any(f.path[: len(path)] == path for path in wrong)]
    blanks = tuple(
        fault.path
        for fault in mistyped
        if fault.rule == "wrong-type" and is_placeholder(context, fault)
    )
    mistyped = [fault for fault in mistyped if not is_placeholder(context, fault)]
    for path in reversed([*(fault.path for fault in (*mistyped, *unknown)), *blanks]):
        applied = drop(applied, path)
    applied = {"metadata": {}} | applied
    if context.identity.kind == "Secret":  # a fix would hold the value
        mistyped = [fault._replace(fix=None) for fault in mistyped]
    faults = mistyped + [f._replace(denial=None) for f in unknown] if mistyped else unknown
    is_readable = not any(len(fault.path) < 2 for fault in mistyped)
    return Prepared(applied, without_nulls(applied), faults, is_readable, blanks)


def faults_in(context: Context, manifest: Prepared) -> list[Fault]:
    """Gives the faults of decoding in the context's apply mode."""
    if context.assumptions.mode != "server":
        return manifest.faults
    lists = [
        Fault(
            "wrong-type", path, f"{spell(path)} is a list, and must be base64", denial=UNDECODABLE
        )
        for path, _ in _byte_lists(context)
    ]
    return followed_by(lists, manifest.faults)


def hides_fields(obj: Object, not_checked: set[NotChecked]) -> bool:
    """Says whether a misspelt key or a part of the wrong type may hold what the object lacks.

    The object has a fault of its own for that, so whatever refers to it is only not checked.
    """
    _, unknown, mistyped = schema.decode(obj, builtin.version(obj["kind"]))
    paths = [fault.path for fault in unknown] + [f.path for f in mistyped if len(f.path) == 1]
    is_hiding = any(path[0] not in ("metadata", "sops", "status") for path in paths)
    if is_hiding:
        why = "one has an unknown field or a part of the wrong type"
        not_checked.add(NotChecked(f"{obj['kind']} objects", why))
    return is_hiding


def without_nulls(value: Any, keeps_keys: bool = False, name: str = "") -> Any:
    """Drops the nulls. With `keeps_keys`, a null in a map becomes the zero value instead."""
    if isinstance(value, list):
        zero: Any = "" if name in ("accessModes", "finalizers", "values") else {}
        return [zero if item is None else without_nulls(item, keeps_keys) for item in value]
    if not isinstance(value, dict):
        return value
    if keeps_keys and name in _ZEROS:
        return {key: _ZEROS[name] if item is None else item for key, item in value.items()}
    return {k: without_nulls(v, keeps_keys, k) for k, v in value.items() if v is not None}


def annotation_bytes(context: Context, applied: Object) -> int:
    """Gives the size of the annotations with the copy that client-side apply adds, or else 0."""
    unit = context.unit
    if context.assumptions.mode != "client" or unit.replace or unit.deployer == "helm":
        return 0
    own = dict(fields.mapping(applied, "metadata", "annotations"))
    own.pop(LAST_APPLIED, None)
    copy = put(applied, ("metadata", "annotations"), own)
    text = json.dumps(copy, ensure_ascii=False, separators=(",", ":")) + "\n"
    # Go writes each of these as an escape of six bytes.
    escapes = sum(text.count(char) * (6 - len(char.encode())) for char in "<>&\u2028\u2029")
    texts = (LAST_APPLIED, text, *own, *filter(None, own.values()))
    return escapes + sum(len(part.encode(errors="replace")) for part in texts)


def _encoded_entries(context: Context, obj: Object) -> Iterator[tuple[FieldPath, Any]]:
    if field := builtin.BASE64_FIELDS.get(context.identity.kind):
        for key in fields.mapping(obj, field):
            yield (field, key), dig(obj, field, key)


def _byte_lists(context: Context) -> Iterator[tuple[FieldPath, list[int]]]:
    """Go also reads bytes from a list of numbers, though server-side apply does not."""
    for path, value in _encoded_entries(context, context.written):
        if isinstance(value, list) and all(type(n) is int and 0 <= n < 256 for n in value):
            yield path, value


def _not_base64(context: Context, obj: Object) -> Iterator[Fault]:
    for path, value in _encoded_entries(context, obj):
        if isinstance(value, str) and from_base64(value) is None:
            yield Fault("not-base64", path, f"{spell(path)} is not base64", denial=UNDECODABLE)
