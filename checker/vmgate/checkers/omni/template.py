"""Decodes a template's documents, and leaves out the fields that break the schema."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from vmgate.apiserver.structural.complaints import respelt
from vmgate.checkers.omni.decoding import decoded
from vmgate.checkers.omni.schema import DOCUMENTS
from vmgate.checkers.pack_files import is_placeholder_at
from vmgate.checkers.structure import RuleIds, structure_faults, without_faulty_fields
from vmgate.documents import odd_character
from vmgate.findings import Fault
from vmgate.sources.model import Manifest
from vmgate.spelling import nearest, series
from vmgate.values import FieldPath, Object, dig, drop, spell

SETS = ("ControlPlane", "Workers")
# The two spellings of a managed control plane.
FLAGS: dict[str, FieldPath] = {
    "Cluster": ("features", "managedControlPlanes", "enabled"),
    "ControlPlane": ("managed", "enable"),
}

_RULES = RuleIds("omni-unknown-field", "omni-wrong-type", "omni-wrong-value")


class TemplateDocument(NamedTuple):
    manifest: Manifest
    kind: str  # empty unless it is one of Omni's
    value: Object
    faults: tuple[Fault, ...] = ()  # of its structure
    omitted: tuple[FieldPath, ...] = ()  # fields left out of `value`: faulty, or placeholders

    @property
    def name(self) -> str:
        """For a machine set, this is the part of its id that follows the cluster's name."""
        if self.kind == "ControlPlane":
            return "control-planes"
        return self.value.get("name") or ("workers" if self.kind == "Workers" else "")

    @property
    def flag(self) -> Any:
        """What it says about a managed control plane: true, false, a placeholder or None."""
        return dig(self.value, *FLAGS[self.kind]) if self.kind in FLAGS else None

    def may_lack(self, path: FieldPath) -> bool:
        """Whether a fault at `path` may only be there because a field was left out."""
        for field in self.omitted:
            if len(field) > 1 and path[: len(field) - 1] == field[:-1]:
                return True
            if len(field) == 1 and dig(self.value, *path) is None:
                return True
        return False


def documents_of(manifests: Sequence[Manifest], config: Object) -> list[TemplateDocument]:
    return [_document(manifest, config) for manifest in manifests]


def is_opted_in(config: Object) -> bool:
    return bool(dig(config, "managedControlPlanes", "enabled"))


def provider_of(config: Object) -> str:
    return str(dig(config, "managedControlPlanes", "provider", default=""))


def _document(manifest: Manifest, config: Object) -> TemplateDocument:
    kind = manifest.value.get("kind")
    if not isinstance(kind, str) or kind not in DOCUMENTS:
        faults = [] if is_placeholder_at(manifest, ("kind",)) else [_kind_fault(manifest.value)]
        return TemplateDocument(manifest, "", {}, tuple(faults), ((),))
    schema = DOCUMENTS[kind]
    value = decoded(manifest.value, schema)
    faults = [
        _softened(fault, value) for fault in structure_faults(manifest, value, schema, _RULES)
    ]
    if not is_opted_in(config):  # then the key itself is the fault, whatever it holds
        faults = [fault for fault in faults if not _is_about_managed(str(kind), fault.path)]
    unfilled = list(_unfilled(manifest, value, schema))
    value = without_faulty_fields(value, faults)
    for path in unfilled:
        value = drop(value, path)
    omitted = (*(_field_of(fault.path) for fault in faults), *unfilled)
    return TemplateDocument(manifest, str(kind), value, tuple(faults), omitted)


def _kind_fault(value: Object) -> Fault:
    kind = value.get("kind")
    if not value:
        message = "this document is empty, or is not a mapping"
        return Fault("omni-unknown-kind", (), message, "remove it together with its `---`")
    if not isinstance(kind, str):
        return Fault("omni-unknown-kind", ("kind",), "this document has no kind")
    message = f'the kind "{kind[:100]}" is none of {series(list(DOCUMENTS))}'
    message += f"; it has {odd}" if (odd := odd_character(kind)) else ""
    fault = Fault("omni-unknown-kind", ("kind",), message)
    if meant := nearest(kind, DOCUMENTS):
        return respelt(fault, kind, meant, DOCUMENTS)
    return fault


def _softened(fault: Fault, value: Object) -> Fault:
    """Go's YAML decoder passes over a null item of a list."""
    if isinstance(fault.path[-1], int) and dig(value, *fault.path) is None:
        message = f"{spell(fault.path)} is empty"
        return Fault(
            fault.rule, fault.path, message, "fill it in or remove it", "advice", None, "warning"
        )
    return fault


def _is_about_managed(kind: str, path: FieldPath) -> bool:
    key = FLAGS["Cluster" if kind == "Cluster" else "ControlPlane"][:-1]
    return kind != "Machine" and path[: len(key)] == key


def _field_of(path: FieldPath) -> FieldPath:
    return _field_of(path[:-1]) if isinstance(path[-1], int) else path


def _unfilled(manifest: Manifest, value: Object, schema: Object) -> Iterator[FieldPath]:
    """The fields in which a placeholder stands for a mapping or a list, or for a key."""
    for path in manifest.placeholders:
        part = schema
        for step in path:
            others = part.get("items" if isinstance(step, int) else "additionalProperties")
            part = part.get("properties", {}).get(step, others if isinstance(others, dict) else {})
        has_open_key = bool(part) and isinstance(dig(value, *path), dict)
        if has_open_key or part.get("type") in ("object", "array") or path[-1] == "inline":
            yield _field_of(path)
