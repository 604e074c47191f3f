"""Finds the text behind a VM's reference to a Secret or a ConfigMap.

Rules see a Secret without its values. A function that reads them here must give rules only facts
about them. Every lookup is recorded, and whatever is absent, encrypted or a placeholder is Unknown.
"""

from typing import NamedTuple

from vmgate import fields
from vmgate.context import Request
from vmgate.conversion.first_machine import FROM_CONFIG_MAP, source_field
from vmgate.errors import Unknown
from vmgate.findings import Identity, NotChecked
from vmgate.golang.base64 import from_base64
from vmgate.guest.decoding import decoded
from vmgate.inventory.generated_secrets import generated_secrets
from vmgate.inventory.index import Definition, Unredacted
from vmgate.inventory.view import View
from vmgate.values import FieldPath, Object, dig

USER_DATA_FALLBACKS = ("user-data", "value")

_WHAT = "the content of bootstrap data"
_ABSENT = "its Secret, ConfigMap or key is not in the checked files as plain text"
_HIDDEN = "it is encrypted, or a placeholder"
_GENERATED = "a SealedSecret or an ExternalSecret writes to its Secret"
_MALFORMED = "its Secret or ConfigMap is malformed"
_AMBIGUOUS = "several files define its Secret or ConfigMap in different ways"


class BootstrapValue(NamedTuple):
    """The value of one key of a Secret or a ConfigMap."""

    holder: Identity
    definition: Definition
    path: FieldPath  # in the holder, such as ("stringData", "user-data")
    data: bytes

    @property
    def key(self) -> str:
        return str(self.path[-1])

    @property
    def text(self) -> str:
        return self.data.decode(errors="replace")

    def decoded(self) -> "BootstrapValue":
        """Gives raw user data or raw sysprep as the guest gets it. It may raise DamagedGzip."""
        return self._replace(data=decoded(self.data))

    def __repr__(self) -> str:
        return f"BootstrapValue({self.holder.name}, {self.key})"


class Holder:
    """A Secret or a ConfigMap with its values."""

    def __init__(self, identity: Identity, definition: Definition, found: Unredacted) -> None:
        self.identity = identity
        self.definition = definition
        self._found = found
        # `stringData` beats `data`, and the operator does not read a ConfigMap's `binaryData`.
        parts = ("data", "stringData") if identity.kind == "Secret" else ("data",)
        self.paths: dict[str, FieldPath] = {
            key: (part, key) for part in parts for key in fields.mapping(found.value, part)
        }

    def value(self, key: str) -> BootstrapValue:
        if key not in self.paths:
            raise Unknown(_WHAT, _ABSENT)
        path = self.paths[key]
        if path in self._found.placeholders:
            raise Unknown(_WHAT, _HIDDEN)
        written = dig(self._found.value, *path)
        data = written.encode(errors="replace") if isinstance(written, str) else None
        if data is not None and (self.identity.kind, path[0]) == ("Secret", "data"):
            data = from_base64(data)
        if data is None:
            raise Unknown(_WHAT, _MALFORMED)
        return BootstrapValue(self.identity, self.definition, path, data)


def holder(inventory: View, kind: str, name: str) -> Holder:
    """Finds a Secret or a ConfigMap of the view's namespace."""
    identity = Identity("", kind, inventory.namespace, name)
    definitions = inventory.alternatives(tuple(identity))

    def unknown(why: str) -> Unknown:
        inventory.sought.add((NotChecked(_WHAT, why), name))
        return Unknown(_WHAT, why)

    if not definitions:
        raise unknown(_ABSENT)
    if kind == "Secret" and name in generated_secrets(inventory):
        raise unknown(_GENERATED)
    first, *others = [source.unredacted(position) for source, position in definitions]
    if any(_values(other.value) != _values(first.value) for other in others):
        raise unknown(_AMBIGUOUS)
    return Holder(identity, definitions[0], first)


def secret_value(request: Request, name: str, key: str) -> BootstrapValue:
    """Reads a key that has no fallback and is not decoded, such as a password or a script."""
    return holder(request.context.inventory, "Secret", name).value(key)


def source_kind(request: Request) -> str:
    """Gives the kind that the `raw*` fields and vApp properties name: Secret or ConfigMap."""
    # Some releases do not note in the stored VM that v1alpha1 named a ConfigMap.
    noted = dig(request.object, "metadata", "annotations", FROM_CONFIG_MAP) is not None
    written = dig(request.context.written, "spec", "vmMetadata")
    return "ConfigMap" if noted or source_field(written) == "configMapName" else "Secret"


def raw_holder(request: Request, name: str) -> Holder:
    """Finds what `rawCloudConfig`, `rawSysprep` or `rawProperties` names."""
    inventory, kind = request.context.inventory, source_kind(request)
    falls_back = "BootstrapFallsBackToConfigMap" in request.context.target.behaviours
    if falls_back:
        is_secret = inventory.find("Secret", name) or name in generated_secrets(inventory)
        kind = "Secret" if is_secret else "ConfigMap"
    return holder(inventory, kind, name)


def raw_user_data(request: Request, selector: Object) -> BootstrapValue:
    """Reads `rawCloudConfig` from the first of its keys that is not empty. It is not decoded."""
    found = raw_holder(request, selector.get("name", ""))
    own = selector.get("key", "")
    keys = [key for key in (own, *USER_DATA_FALLBACKS) if key in found.paths] or [own]
    return next((value for value in map(found.value, keys) if value.data), found.value(keys[0]))


def raw_sysprep(request: Request, selector: Object) -> BootstrapValue:
    """Reads `rawSysprep`. It is not decoded."""
    return raw_holder(request, selector.get("name", "")).value(selector.get("key", ""))


def _values(obj: Object) -> tuple[object, object]:
    return obj.get("data"), obj.get("stringData")
