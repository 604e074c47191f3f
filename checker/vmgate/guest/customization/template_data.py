"""The functions and the data that the operator gives a template, by their types."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from vmgate.values import Object, dig


class Value(NamedTuple):
    """What is known of a value without rendering anything."""

    type: str = "unknown"
    detail: Any = None  # a constant, or the index of the device that it belongs to
    version: str = ""  # the API version that it came from, such as V1alpha5


class Signature(NamedTuple):
    parameters: tuple[str, ...]
    result: str


class TemplateVM(NamedTuple):
    """What a template can see of one VM."""

    specs: Mapping[str, Object]  # the schema of the spec in each of the release's versions
    addressed: tuple[bool, ...] | None  # whether each interface may have an address


# `cidr` and `ip` are strings that are known to hold an address with and without a prefix length.
STRINGS = ("string", "cidr", "ip")
BUILT_IN = frozenset(
    (
        *("and", "call", "html", "index", "slice", "js", "len", "not", "or", "print", "printf"),
        *("println", "urlquery", "eq", "ge", "gt", "le", "lt", "ne"),
    )
)
_FUNCTIONS = {
    "FirstIP": Signature((), "cidr"),
    "FirstIPFromNIC": Signature(("int",), "cidr"),
    "FirstNicMacAddr": Signature((), "string"),
    "FormatIP": Signature(("string", "string"), "string"),
    "FormatNameservers": Signature(("int", "string"), "string"),
    "IP": Signature(("string",), "cidr"),
    "IPsFromNIC": Signature(("int",), "addresses"),
    "SubnetMask": Signature(("string",), "ip"),
}
_IPV6_FUNCTIONS = {
    "FirstIPv4": Signature((), "cidr"),
    "FirstIPv4FromNIC": Signature(("int",), "cidr"),
    "FirstIPv6": Signature((), "cidr"),
    "FirstIPv6FromNIC": Signature(("int",), "cidr"),
    "IsUsableIP": Signature(("string",), "bool"),
    "PrefixLength": Signature(("string",), "int"),
}
_FIRST_WITH_IPV6 = "V1alpha6"

_METADATA = {
    **dict.fromkeys(("Name", "GenerateName", "Namespace", "SelfLink", "ResourceVersion"), "string"),
    **dict.fromkeys(("UID", "Generation", "Labels", "Annotations", "Finalizers"), "unknown"),
    **dict.fromkeys(("CreationTimestamp", "DeletionTimestamp", "OwnerReferences"), "unknown"),
    **dict.fromkeys(("DeletionGracePeriodSeconds", "ManagedFields"), "unknown"),
}
_STRUCTS = {
    "version": {"Net": "Net", "VM": "VM"},
    "Net": {"Devices": "Devices", "Nameservers": "strings"},
    "device": {"Gateway4": "string", "MacAddress": "string", "IPAddresses": "addresses"},
    "ObjectMeta": _METADATA,
    "VM": {
        **_METADATA,
        **dict.fromkeys(("Kind", "APIVersion", "TypeMeta", "Status"), "unknown"),
        "ObjectMeta": "ObjectMeta",
        "Spec": "Spec",
    },
}
_IPV6_FIELDS = {"Gateway6": "string", "IPv6Addresses": "strings"}
# How the names of the methods of Kubernetes' types start. Their results are not followed.
_METHODS = (
    *("Convert", "DeepCopy", "Descriptor", "Get", "GroupVersionKind", "Hub", "Marshal"),
    *("NamespacedName", "Proto", "Reset", "Set", "Size", "String", "SwaggerDoc", "Unmarshal"),
)


def functions(machine: TemplateVM) -> dict[str, Signature]:
    return {
        f"{version}_{name}": signature
        for version in machine.specs
        for name, signature in (
            _FUNCTIONS | _IPV6_FUNCTIONS if version >= _FIRST_WITH_IPV6 else _FUNCTIONS
        ).items()
    }


def fields(value: Value, machine: TemplateVM) -> dict[str, Value] | None:
    """Gives the fields of a value, or None if they are not known."""
    if value.type == "unknown":
        return None
    if value.type == "root":
        return {version: Value("version", None, version) for version in machine.specs}
    if value.type in ("Spec", "Network"):
        spec = machine.specs[value.version]
        schema = spec if value.type == "Spec" else dig(spec, "properties", "network")
        return {
            name[0].upper() + name[1:]: Value(
                "Network" if name == "network" else "unknown"
            )._replace(version=value.version)
            for name in schema["properties"]
        }
    types = _STRUCTS.get(value.type, {})
    if value.type == "device" and value.version >= _FIRST_WITH_IPV6:
        types = types | _IPV6_FIELDS
    return {
        name: Value(type_, value.detail if type_ == "addresses" else None, value.version)
        for name, type_ in types.items()
    }


def may_be_member(value: Value, name: str, known: Mapping[str, Value]) -> bool:
    """Says whether a name that is not among the known fields may be right all the same."""
    if value.type in ("Spec", "Network"):
        # Go writes an abbreviation in capitals where the schema does not, as in VLANs.
        return name.startswith("DeepCopy") or any(
            len(field) == len(name)
            and all(
                ours in (theirs, theirs.upper()) for ours, theirs in zip(name, field, strict=True)
            )
            for field in known
        )
    if value.type in ("VM", "ObjectMeta"):
        return name.startswith(_METHODS)
    return value.type in ("version", "Net", "device") and name.startswith("DeepCopy")
