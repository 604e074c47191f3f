"""Hides the values that no key marks as secret, but that vmgate cannot tell to be harmless."""

from typing import Any

from vmgate.findings import Identity
from vmgate.kinds import GROUPS
from vmgate.plan.changes.differences import HIDDEN
from vmgate.plan.model import Change

# Their schemas have no place for a secret but those that `documents.secrets` knows.
_OPEN_GROUPS = (*GROUPS, "cns.vmware.com", "crd.nsx.vmware.com", "nsx.vmware.com")
_OPEN_KINDS = ("Namespace", "PersistentVolumeClaim", "ResourceQuota", "Service")
# In an object of any other kind, only these are shown.
_OPEN_FIELDS = (
    ("apiVersion",),
    ("metadata", "labels"),
    ("metadata", "finalizers"),
    *((name,) for name in ("allowVolumeExpansion", "reclaimPolicy", "volumeBindingMode")),
    *(("spec", name) for name in ("replicas", "refreshInterval", "interval", "path", "syncPolicy")),
    *(
        ("spec", name)
        for name in ("prune", "force", "suspend", "deletionPolicy", "targetNamespace")
    ),
    *(("spec", "source", name) for name in ("path", "targetRevision")),
    *(("spec", "destination", name) for name in ("name", "namespace")),
    *(("spec", "ref", name) for name in ("branch", "tag", "semver", "commit")),
    *(("spec", "topology", name) for name in ("class", "version")),
    ("spec", "topology", "controlPlane", "replicas"),
    ("spec", "topology", "workers", "machineDeployments", "replicas"),
)
_OPEN_VARIABLES = ("[vmClass].value", "[storageClass].value")  # of a VKS cluster
_HOLDERS = (("", "Secret"), ("", "ConfigMap"))
_PARTS_OF_HOLDERS = (
    "apiVersion",
    "metadata",
    "type",
    "immutable",
    "data",
    "stringData",
    "binaryData",
)


def shown_change(
    identity: Identity, keys: tuple[str, ...], change: Change, is_malformed: bool
) -> Change:
    if identity[:2] in _HOLDERS and keys[0] not in _PARTS_OF_HOLDERS:
        change = change._replace(field=HIDDEN)  # a line of user data that lost its indent
    if not _is_open(identity, keys, change.field):
        return change._replace(before=_hidden(change.before), after=_hidden(change.after))
    # In a malformed manifest, a new field may be a secret that has slipped from under its key.
    is_new = change.before is None or isinstance(change.after, dict | list)
    return change._replace(after=_hidden(change.after)) if is_malformed and is_new else change


def _is_open(identity: Identity, keys: tuple[str, ...], field: str) -> bool:
    group, kind, _, _ = identity
    return (
        group in _OPEN_GROUPS
        or (group == "" and kind in _OPEN_KINDS)
        or any(keys[: len(path)] == path for path in _OPEN_FIELDS)
        or (keys[:2] == ("spec", "topology") and field.endswith(_OPEN_VARIABLES))
    )


def _hidden(value: Any) -> str | None:
    return None if value is None else HIDDEN
