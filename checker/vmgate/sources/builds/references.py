"""Finds references to an object that Kustomize renamed. It does not know a VM's fields."""

from collections.abc import Iterator

from vmgate import fields
from vmgate.findings import Fault, Identity, Pointer
from vmgate.kinds import GROUPS
from vmgate.sources.builds.origins import Built
from vmgate.sources.model import Manifest
from vmgate.values import FieldPath, Object, leaves

_KIND_BY_FIELD = {
    "claimName": "PersistentVolumeClaim",
    "className": "VirtualMachineClass",
    "configMapName": "ConfigMap",
    "groupName": "VirtualMachineGroup",
    "rawProperties": "Secret",
    "resourcePolicyName": "VirtualMachineSetResourcePolicy",
    "secretName": "Secret",
    "vmName": "VirtualMachine",
}


def with_dangling_references(manifests: list[Manifest]) -> list[Manifest]:
    present = [_identity(manifest.value) for manifest in manifests]
    renamed = {
        (now.kind, now.namespace, name): now
        for manifest, now in zip(manifests, present, strict=True)
        if isinstance(manifest.origin, Built)
        for name in manifest.origin.ancestor.names()
    }
    for now in present:
        renamed.pop((now.kind, now.namespace, now.name), None)
    if not renamed:
        return manifests
    return [m._replace(faults=(*m.faults, *_dangling(m.value, renamed))) for m in manifests]


def _identity(value: Object) -> Identity:
    return Identity(
        fields.text(value, "apiVersion").rpartition("/")[0],
        fields.text(value, "kind"),
        fields.text(value, "metadata", "namespace"),
        fields.text(value, "metadata", "name"),
    )


def _dangling(value: Object, renamed: dict[tuple[str, str, str], Identity]) -> Iterator[Fault]:
    me = _identity(value)
    if me.group not in GROUPS:
        return
    for path, name in leaves(value.get("spec"), ("spec",)):
        kind = _kind_named_at(path, value)
        if isinstance(name, str) and (now := renamed.get((kind, me.namespace, name))):
            yield Fault(
                "reference-left-behind",
                path,
                f'the build renames {kind} "{name}" to "{now.name}", but not this reference to it',
                stage="advice",
                pointers=(Pointer(f'becomes "{now.name}"', ("metadata", "name"), now),),
            )


def _kind_named_at(path: FieldPath, value: Object) -> str:
    if path[-1] != "name":
        return _KIND_BY_FIELD.get(str(path[-1]), "")
    if "members" in path:
        return fields.text(value, *path[:-1], "kind") or "VirtualMachine"
    # A name in a list is that of a user; any other under `bootstrap` selects a Secret.
    return "Secret" if "bootstrap" in path and isinstance(path[-2], str) else ""
