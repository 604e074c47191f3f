"""Claims: their stored form, their binding, and the facts that their rules read."""

from vmgate import fields, quantity
from vmgate.context import Context
from vmgate.quantity import nanos_if_valid
from vmgate.values import Object, dig, leaves, put

SIZE = ("spec", "resources", "requests", "storage")
VOLUME_NAME = ("spec", "volumeName")
BOUND_VOLUME = "(the bound volume)"

_CLASS_ANNOTATION = "volume.beta.kubernetes.io/storage-class"
_DEFAULT_MARKS = (
    "storageclass.kubernetes.io/is-default-class",
    "storageclass.beta.kubernetes.io/is-default-class",
)
_SHARED_MODES = frozenset({"ReadWriteMany", "ReadOnlyMany"})
_FIRST_SOURCES = (("", "PersistentVolumeClaim"), ("snapshot.storage.k8s.io", "VolumeSnapshot"))


def stored(context: Context, sent: Object, old: Object | None) -> Object:
    """Gives the claim with its defaults, and with its two source fields in step."""
    spec = {"volumeMode": "Filesystem", **sent.get("spec", {})}
    had_source = old is not None and "dataSourceRef" in old["spec"]
    if dig(spec, "dataSourceRef", "namespace") and not had_source:
        del spec["dataSourceRef"]  # a source in another namespace needs an alpha feature
    source, reference = spec.get("dataSource"), spec.get("dataSourceRef")
    if reference is not None:
        if source is None and not reference.get("namespace"):
            spec["dataSource"] = {k: v for k, v in reference.items() if k != "namespace"}
    elif source is not None:
        if had_source or (source.get("apiGroup", ""), source.get("kind")) in _FIRST_SOURCES:
            spec["dataSourceRef"] = source
        else:
            del spec["dataSource"]
    claim = {**sent, "spec": spec}
    if old is None and _class_of(claim) is None and (name := _default_class(context)):
        spec["storageClassName"] = name
    return claim


def bound(claim: Object) -> Object:
    return claim if dig(claim, *VOLUME_NAME) else put(claim, VOLUME_NAME, BOUND_VOLUME)


def facts(context: Context, new: Object, old: Object | None) -> Object:
    size, old_size = nanos_if_valid(dig(new, *SIZE, default=0)), nanos_if_valid(dig(old, *SIZE))
    is_comparable = size is not None and old_size is not None
    growth = (size or 0) - (old_size or 0) if is_comparable else 0
    return {
        "size": dig(new, *SIZE),
        "oldSize": dig(old, *SIZE),
        "bytes": None if size is None else min(quantity.Quantity(size).ceil(), 2**63 - 1),
        "grows": growth > 0,
        "shrinks": growth < 0,
        "isFileShare": new["spec"]["volumeMode"] != "Block"
        and not _SHARED_MODES.isdisjoint(new["spec"].get("accessModes", ())),
        "storageClass": _class_of(new) or "",
        "oldStorageClass": (old and _class_of(old)) or "",
        "movesClassToField": old is not None and _moves_class_to_field(new, old),
        "changed": _frozen_changes(context, new, old) if old else [],
    }


def _annotated_class(claim: Object) -> str | None:
    return fields.mapping(claim, "metadata", "annotations").get(_CLASS_ANNOTATION)


def _class_of(claim: Object) -> str | None:
    annotated = _annotated_class(claim)
    return claim["spec"].get("storageClassName") if annotated is None else annotated


def _default_class(context: Context) -> str:
    """Of several default classes the newest wins, and then the first by name."""
    defaults = [
        each["metadata"]
        for each in context.inventory.known("StorageClass")
        if any(dig(each, "metadata", "annotations", mark) == "true" for mark in _DEFAULT_MARKS)
    ]
    newest: Object = max(
        defaults, key=lambda each: fields.text(each, "creationTimestamp"), default={}
    )
    return fields.text(newest, "name")


def _moves_class_to_field(new: Object, old: Object) -> bool:
    name = _annotated_class(old)
    return (
        name is not None
        and "storageClassName" not in old["spec"]
        and new["spec"].get("storageClassName") == name
        and _annotated_class(new) in (None, name)
    )


def _frozen_changes(context: Context, new: Object, old: Object) -> list[str]:
    """Gives the fields of the spec that changed, of those that a bound claim must keep."""
    before, after = _comparable(old["spec"]), _comparable(new["spec"])
    free = {"volumeAttributesClassName"}
    if "storageClassName" not in before and _annotated_class(old) in (
        None,
        after.get("storageClassName"),
    ):
        free.add("storageClassName")
    names_a_volume = after["volumeName"] not in ("", BOUND_VOLUME)
    if before["volumeName"] == BOUND_VOLUME and names_a_volume and _is_live(context, new):
        free.add("volumeName")
    if dig(new, *SIZE[:-1]) is not None:
        after["resources"]["requests"]["storage"] = before["resources"]["requests"].get("storage")
    placeholders = context.placeholders | (context.old.placeholders if context.old else frozenset())
    free.update(
        str(path[0])
        for spec in (old["spec"], new["spec"])
        for path, value in (leaves(spec) if placeholders else ())
        if isinstance(value, str) and value in placeholders
    )
    names = (before.keys() | after.keys()) - free
    return sorted(name for name in names if before.get(name) != after.get(name))


def _is_live(context: Context, claim: Object) -> bool:
    """Says whether the claim may name the volume that it was bound to, which Git does not tell."""
    name = dig(context.inventory.live(context.identity), *VOLUME_NAME)
    return name in (None, dig(claim, *VOLUME_NAME)) and not context.inventory.lacks(
        "PersistentVolume", dig(claim, *VOLUME_NAME)
    )


def _comparable(spec: Object) -> Object:
    """Sizes compare by value, and an empty string, list or map is the same as none."""
    result = {"accessModes": [], "volumeName": "", **spec}
    result["resources"] = {
        side: {
            name: nanos_if_valid(size)
            for name, size in fields.mapping(spec, "resources", side).items()
        }
        for side in ("limits", "requests")
    }
    if "selector" in spec:
        terms = fields.items(spec, "selector", "matchExpressions")
        result["selector"] = (
            fields.mapping(spec, "selector", "matchLabels"),
            [{key: value for key, value in term.items() if value} for term in terms],
        )
    return result
