"""What a trip through the operator's Go types does to an object.

The schema tells most of it. A required field is always written. An optional string, list or map
is left out when it is empty. Any other optional field is a pointer, so it keeps a zero. The
tables name the fields that break this rule.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from vmgate import quantity
from vmgate.golang.times import format_duration, parse_duration
from vmgate.values import FieldPath, Object, dig

if TYPE_CHECKING:
    from vmgate.apiserver.crds.catalog import Version

Presence = Literal["always", "unless-zero", "if-set"]
Encoder = Callable[[Any, Any], Any]


class _Oddities(NamedTuple):
    """Each field is given as `name` or as `parent.name`."""

    always: tuple[str, ...] = ()
    unless_zero: tuple[str, ...] = ()
    if_set: tuple[str, ...] = ()
    durations: tuple[str, ...] = ()


_MACHINE = _Oddities(
    always=("properties.value", "spec.resourcePolicyName", "template", "template.metadata"),
    unless_zero=(
        *("minHardwareVersion", "periodSeconds", "timeoutSeconds", "readOnly", "disabled"),
        *("metric", "defaultUserEnabled", "append", "defer", "expirePasswordAfterNextLogin"),
        *("autoLogon", "autoLogonCount", "timeZone"),
    ),
    if_set=(
        *("expiredate", "gecos", "homedir", "primary_group", "selinux_user", "shell", "snapuser"),
        *("sudo", "scriptText.value", "value.value", "latencySensitivity", "ctxPerDev"),
        *("coalescingParams", "coalescingScheme"),
    ),
    durations=("bootDelay", "bootRetryDelay"),
)
_AMOUNTS = ("limits", "requests", "reservations", "cpu", "memory")
_CLASS = _Oddities(
    always=("hardware", "devices", "instanceStorage", "policies", "resources", *_AMOUNTS),
    unless_zero=("cpus", "reservedSlots"),
)
_ODDITIES = {
    "VirtualMachine": _MACHINE,
    "VirtualMachineReplicaSet": _MACHINE,
    "VirtualMachineClass": _CLASS,
    "VirtualMachineClassInstance": _CLASS,
    "VirtualMachineGroup": _Oddities(durations=("powerOnDelay", "powerOffDelay")),
    "VirtualMachinePublishRequest": _Oddities(
        always=("source", "target", "item", "location"), unless_zero=("backoffLimit",)
    ),
    "VirtualMachineService": _Oddities(if_set=("ipFamilyPolicy",)),
    "VirtualMachineSetResourcePolicy": _Oddities(
        always=("resourcePool", "resourcepool", *_AMOUNTS)
    ),
    "VirtualMachineSnapshot": _Oddities(unless_zero=("memory",), durations=("timeout",)),
}
_PLAIN_DHCP: dict[str, Presence] = {"dhcp4": "unless-zero", "dhcp6": "unless-zero"}
_OLDER_FIELDS: dict[str, dict[str, Presence]] = {
    "v1alpha1": {"folder": "always"},
    "v1alpha2": {**_PLAIN_DHCP, "guiRunOnce": "always"},
    "v1alpha3": _PLAIN_DHCP,
    "v1alpha4": _PLAIN_DHCP,
    "v1alpha5": _PLAIN_DHCP,
}
_ZEROS = {"string": "", "integer": 0, "number": 0, "boolean": False}
_STRING_MAP = {"type": "object", "additionalProperties": {"type": "string"}}
_METADATA = {
    "type": "object",
    "properties": {
        "labels": _STRING_MAP,
        "annotations": _STRING_MAP,
        "finalizers": {"type": "array", "items": {"type": "string"}},
        "ownerReferences": {"type": "array", "items": {}},
    },
}


def reencode(obj: Object, version: Version, encoded_before: Object | None = None) -> Object:
    """`obj` after decoding and encoding. Its status and unresolved placeholders are left alone.

    Parts that it shares with `encoded_before` are not visited again.
    """
    if obj is encoded_before:
        return obj
    encoded: Object = _encoder(version, obj["kind"], obj["apiVersion"])(obj, encoded_before)
    return encoded


def undecodable(obj: Object, version: Version) -> list[FieldPath]:
    """The durations in `obj` that Go cannot parse. The schema takes any string there."""
    return [
        path
        for pattern in _duration_patterns(version, obj["kind"])
        for path, text in _matches(obj, pattern, ())
        if type(text) is str and not _is_duration(text)
    ]


class _Field(NamedTuple):
    """A place in the Go types of one kind and version."""

    schema: Object
    parent: str
    name: str
    oddities: _Oddities
    older: dict[str, Presence]

    def child(self, name: str) -> _Field:
        return _Field(self.schema["properties"][name], self.name, name, self.oddities, self.older)

    def is_among(self, names: tuple[str, ...]) -> bool:
        return self.name in names or f"{self.parent}.{self.name}" in names

    def presence(self, name: str) -> Presence:
        field, odd = self.child(name), self.oddities
        if name in self.older:
            return self.older[name]
        if name == "spec" or name in self.schema.get("required", ()) or field.is_among(odd.always):
            return "always"
        if field.is_among(odd.if_set + odd.durations):
            return "if-set"
        can_be_empty = field.schema.get("type") in ("string", "array")
        if can_be_empty or "additionalProperties" in field.schema:
            return "unless-zero"
        return "unless-zero" if field.is_among(odd.unless_zero) else "if-set"

    def zero(self) -> Any:
        if self.schema.get("x-kubernetes-int-or-string"):
            return "0" if self.is_quantity() else 0
        if self.schema.get("type") == "object":
            return {} if self.is_plain() else self.encoder()({}, None)
        return _ZEROS.get(self.schema.get("type", ""))

    def is_plain(self) -> bool:
        """Whether every value comes back as it went in."""
        schema = self.schema
        return not (
            "properties" in schema
            or "items" in schema
            or isinstance(schema.get("additionalProperties"), dict)
            or self.is_quantity()
            or self.is_among(self.oddities.durations)
        )

    def is_quantity(self) -> bool:
        return "x-kubernetes-int-or-string" in self.schema and "pattern" in self.schema

    def encoder(self) -> Encoder:
        """For a field that is not plain."""
        if "properties" in self.schema:
            return _struct_encoder(self)
        if "items" in self.schema:
            return _list_encoder(self._replace(schema=self.schema["items"]))
        if "additionalProperties" in self.schema:
            return _map_encoder(self._replace(schema=self.schema["additionalProperties"]))
        return _encode_quantity if self.is_quantity() else _encode_duration


def _struct_encoder(field: _Field) -> Encoder:
    presence = {name: field.presence(name) for name in field.schema["properties"]}
    dropped_when_zero = {name for name in presence if presence[name] == "unless-zero"}
    zeros = {name: field.child(name).zero() for name in presence if presence[name] == "always"}
    always = {name: zero for name, zero in zeros.items() if zero is not None}
    # Each encoder is made when a manifest first uses its field: most are never needed.
    encoders: dict[str, Encoder | None] = {
        name: None for name in presence if not field.child(name).is_plain()
    }

    def encode_struct(value: Any, encoded_before: Any) -> Any:
        if type(value) is not dict:
            return value
        result = value
        for name, item in value.items():
            if not item and (item is None or name in dropped_when_zero):
                if result is value:
                    result = dict(value)
                del result[name]
            elif name in encoders:
                known = encoded_before.get(name) if type(encoded_before) is dict else None
                if item is known:
                    continue
                encode = encoders[name]
                if encode is None:
                    encode = encoders[name] = field.child(name).encoder()
                if (encoded := encode(item, known)) is not item:
                    if result is value:
                        result = dict(value)
                    result[name] = encoded
        for name in always:
            if name not in result:
                result = {**result, name: always[name]}
        return result

    return encode_struct


@cache
def _encoder(version: Version, kind: str, api_version: str) -> Encoder:
    spec = dig(version.raw, "properties", "spec")
    properties = {"metadata": _METADATA, "spec": spec} if spec else {"metadata": _METADATA}
    older = _OLDER_FIELDS.get(api_version.rpartition("/")[2], {})
    root = _Field({"properties": properties}, "", "", _ODDITIES.get(kind, _Oddities()), older)
    return _struct_encoder(root)


def _list_encoder(item: _Field) -> Encoder:
    encode, zero = None if item.is_plain() else item.encoder(), item.zero()

    def encode_list(value: Any, encoded_before: Any) -> Any:
        if type(value) is not list:
            return value
        if None in value:
            value = [zero if element is None else element for element in value]
        if encode is None:
            return value
        count = len(encoded_before) if type(encoded_before) is list else 0
        result = value
        for index, element in enumerate(value):
            known = encoded_before[index] if index < count else None
            if element is not known and (encoded := encode(element, known)) is not element:
                if result is value:
                    result = list(value)
                result[index] = encoded
        return result

    return encode_list


def _map_encoder(item: _Field) -> Encoder:
    encode, zero = None if item.is_plain() else item.encoder(), item.zero()

    def encode_map(value: Any, _encoded_before: Any) -> Any:
        if type(value) is not dict or (encode is None and None not in value.values()):
            return value
        result = {
            key: zero if element is None else encode(element, None) if encode else element
            for key, element in value.items()
        }
        return value if result == value else result

    return encode_map


def _encode_quantity(value: Any, _encoded_before: Any) -> Any:
    try:
        text = quantity.canonical(value)
    except ValueError:
        return value
    return value if text == value else text


def _encode_duration(value: str, _encoded_before: Any) -> str:
    try:
        text = format_duration(parse_duration(value))
    except ValueError:
        return value
    return value if text == value else text


def _is_duration(text: str) -> bool:
    try:
        parse_duration(text)
    except ValueError:
        return False
    return True


@cache
def _duration_patterns(version: Version, kind: str) -> list[tuple[str | None, ...]]:
    """The paths of the durations, with None for each item of a list."""
    names = _ODDITIES.get(kind, _Oddities()).durations

    def search(schema: Object, path: tuple[str | None, ...]) -> Iterator[tuple[str | None, ...]]:
        if "items" in schema:
            yield from search(schema["items"], (*path, None))
        for name, child in schema.get("properties", {}).items():
            if name in names:
                yield (*path, name)
            elif "items" in child or "properties" in child:
                yield from search(child, (*path, name))

    return list(search(dig(version.raw, "properties", "spec", default={}), ("spec",)))


def _matches(
    value: Any, pattern: tuple[str | None, ...], path: FieldPath
) -> Iterator[tuple[FieldPath, Any]]:
    if not pattern:
        yield path, value
    elif (step := pattern[0]) is None:
        for index, item in enumerate(value if type(value) is list else ()):
            yield from _matches(item, pattern[1:], (*path, index))
    elif type(value) is dict and step in value:
        yield from _matches(value[step], pattern[1:], (*path, step))
