"""What a snapshot keeps of each kind: what checks read, and nothing that changes by itself."""

import re
from collections.abc import Sequence
from typing import Any

from vmgate.apiserver.crds.bundle import without_descriptions
from vmgate.inventory.cluster_files import vapp
from vmgate.inventory.cluster_files.redaction import redact
from vmgate.inventory.cluster_files.saved_kinds import LISTED
from vmgate.kinds import IMAGE_KINDS, identify
from vmgate.values import Object, dig, put

# The fields of each kind that is not always listed, written as in LISTED.
_ON_OCCASION = {
    "ConfigMap": "data.IsRestrictedNetwork",  # the rest of it holds vCenter's address
    "CustomResourceDefinition": """spec.group spec.names spec.scope spec.versions.name
        spec.versions.served spec.versions.storage spec.versions.deprecated
        spec.versions.subresources spec.versions.schema""",
    "Namespace": "",
    "StoragePolicy": "status.encrypted",
    "VirtualMachine": """spec status.powerState status.zone status.hardwareVersion status.hardware
        status.class status.currentSnapshot status.volumes.name status.volumes.type
        status.volumes.attached status.volumes.limit status.volumes.requested
        status.volumes.controllerType status.volumes.controllerBusNumber
        status.volumes.unitNumber""",
}
_METADATA = """apiVersion kind metadata.name metadata.namespace metadata.labels
    metadata.annotations metadata.ownerReferences metadata.deletionTimestamp"""

# Anybody's annotation may hold anything, so only the platform's are kept, less those that
# repeat or digest the spec.
_PLATFORM_ANNOTATION = re.compile(r"vmware|vsphere|is-default-class")
_TELLING_ANNOTATION = re.compile(r"conversion|last-applied|bootstrap-hash|token|password")
_SECRET_TEXT = re.compile(
    r"(?i)user-?data|passw(or)?d|token|guestinfo\.\w*data|unattend|kubeconfig|#cloud-config"
    r"|private key|server: +https"
)


def trimmed(obj: Object) -> Object:
    kind = _name_of_kind(obj)
    kept = _kept(obj, f"{_METADATA} {(LISTED | _ON_OCCASION)[kind]}")
    if kind in IMAGE_KINDS:
        return vapp.as_saved(kept)
    if kind == "CustomResourceDefinition":
        for index in range(len(kept["spec"]["versions"])):
            path = ("spec", "versions", index, "schema", "openAPIV3Schema")
            kept = put(kept, path, without_descriptions(dig(kept, *path)))
    return kept


def as_parameter(obj: Object) -> Object | None:
    """All that an admission policy may read. None if the object looks as if it held a secret."""
    if _name_of_kind(obj) in LISTED or obj["kind"] == "VirtualMachine":
        return trimmed(obj)
    content = {key: value for key, value in obj.items() if key != "metadata"}
    if "binaryData" in content or _SECRET_TEXT.search(str(content)):
        return None
    return _kept(obj, " ".join([_METADATA, *content]))


def _name_of_kind(obj: Object) -> str:
    group, kind, _, _ = identify(obj)
    return f"{kind}.{group}" if f"{kind}.{group}" in LISTED else kind


def _kept(obj: Object, fields: str) -> Object:
    kept: Object = _pick(obj, [field.split(".") for field in fields.split()])
    annotations = {
        key: value
        for key, value in kept["metadata"].pop("annotations", {}).items()
        if _PLATFORM_ANNOTATION.search(key) and not _TELLING_ANNOTATION.search(key)
    }
    if annotations:
        kept["metadata"]["annotations"] = annotations
    if isinstance(status := kept.get("status"), dict):
        kept["status"] = _steady(status, with_reasons=obj["kind"] in IMAGE_KINDS)
    return redact(kept)


def _steady(status: Object, *, with_reasons: bool) -> Object:
    status = {k: v for k, v in status.items() if k != "observedGeneration" and k[-4:] != "Time"}
    if conditions := status.get("conditions"):
        steady = _pick(conditions, [["type"], ["status"], *[["reason"]] * with_reasons])
        status["conditions"] = sorted(steady, key=lambda condition: str(dig(condition, "type")))
    return status


def _pick(value: Any, paths: Sequence[Sequence[str]]) -> Any:
    if not all(paths):
        return value
    if isinstance(value, list):
        return [_pick(item, paths) for item in value]
    if not isinstance(value, dict):
        return None
    return {
        key: _pick(item, rest)
        for key, item in value.items()
        if (rest := [path[1:] for path in paths if path[0] == key])
    }
