"""Adds up the storage that Git asks for in a namespace, and compares it with the quotas.

Every total is a lower bound: what is not certain is left out. Each definition is read once.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from vmgate import fields, quantity
from vmgate.errors import Unknown
from vmgate.inventory.index import Key, ObjectSource
from vmgate.inventory.view import View
from vmgate.kinds import CLAIM_KIND, MACHINE_KINDS, QUOTA_KINDS
from vmgate.supervisor.webhooks import lookups
from vmgate.values import FieldPath, Object, dig

_KINDS = (CLAIM_KIND, *MACHINE_KINDS, *QUOTA_KINDS)
_OVERALL = "requests.storage"
_PER_CLASS = f".storageclass.storage.k8s.io/{_OVERALL}"

# Objects that are surely applied together: those of a unit, or the loose files of one folder.
_Group = tuple[str, str]
_Objects = dict[Key, list[Object]]  # several definitions of one object are alternatives


class Limit(NamedTuple):
    quota: Object
    path: FieldPath
    size: int
    classes: frozenset[str] | None  # None for all storage


class Totals(NamedTuple):
    """Bytes by storage class, and the limits on them."""

    claims: Counter[str]
    boot_disks: Counter[str]
    limits: list[Limit]

    def under(self, limit: Limit) -> tuple[int, int]:
        """Gives the bytes of the claims and of the boot disks that count towards a limit."""
        claims, boot_disks = (
            sum(sizes[name] for name in (sizes if limit.classes is None else limit.classes))
            for sizes in (self.claims, self.boot_disks)
        )
        return claims, boot_disks


def storage_totals(cluster: View, source: ObjectSource) -> Totals:
    """Gives the totals of the view's namespace, as they are if this source is applied.

    Groups that define the same object are alternatives, so only the source's own one counts.
    """
    shared, alternatives = cluster.memoize("storage totals", lambda: _by_group(cluster))
    own = alternatives.get(_group(source))
    if own is None:
        return shared
    return Totals(
        shared.claims + own.claims, shared.boot_disks + own.boot_disks, shared.limits + own.limits
    )


def _group(source: ObjectSource) -> _Group:
    return (source.unit, "") if source.unit else ("", fields.folder_of(source.file))


def _by_group(cluster: View) -> tuple[Totals, dict[_Group, Totals]]:
    groups: defaultdict[_Group, _Objects] = defaultdict(dict)
    live: _Objects = {}
    for kind in _KINDS:
        for source, position in cluster.every_definition(kind):
            identity = source.entries[position][0]
            if source.unit is not None:
                definitions = groups[_group(source)].setdefault(identity, [])
                try:
                    definitions.append(source.object(position))
                except Unknown:
                    definitions.append({})
            elif kind in QUOTA_KINDS:
                live[identity] = [source.object(position)]
    counts = Counter(identity for objects in groups.values() for identity in objects)
    shared = {identity: found for identity, found in live.items() if identity not in counts}
    # The claim that stands for a VM's own disk is counted in place of that disk.
    registered = {
        fields.text(claim, "spec", "dataSourceRef", "name")
        for objects in groups.values()
        for definitions in objects.values()
        for claim in definitions
        if dig(claim, "spec", "dataSourceRef", "kind") == "VirtualMachine"
    }
    alternatives = {}
    for group, objects in groups.items():
        if any(counts[identity] > 1 for identity in objects):
            alternatives[group] = _totals(cluster, objects, registered)
        else:
            shared |= objects
    return _totals(cluster, shared, registered), alternatives


def _totals(cluster: View, objects: _Objects, registered: set[str]) -> Totals:
    totals = Totals(Counter(), Counter(), [])
    for (_, kind, _, name), definitions in objects.items():
        first = definitions[0]
        if kind in QUOTA_KINDS:
            if all(other.get("spec") == first.get("spec") for other in definitions):
                totals.limits.extend(_limits(cluster, first))
        elif kind == CLAIM_KIND:
            _add_least(totals.claims, map(_claimed, definitions))
        elif kind != "VirtualMachine" or name not in registered:
            _add_least(totals.boot_disks, (_boot_disks(cluster, each) for each in definitions))
    return totals


def _add_least(sizes: Counter[str], alternatives: Iterable[tuple[str, int]]) -> None:
    classes, amounts = zip(*alternatives, strict=True)
    sizes[classes[0] if len(set(classes)) == 1 else ""] += min(amounts)


def _claimed(claim: Object) -> tuple[str, int]:
    size = _bytes(dig(claim, "spec", "resources", "requests", "storage"))
    return fields.text(claim, "spec", "storageClassName"), size or 0


def _boot_disks(cluster: View, owner: Object) -> tuple[str, int]:
    """A VM asks for its image's disks. `bootDiskCapacity` may be ignored, so it adds nothing."""
    spec, copies = fields.mapping(owner, "spec"), 1
    if "template" in spec:
        spec, copies = fields.mapping(spec, "template", "spec"), max(spec.get("replicas", 1), 0)
    image = None
    with suppress(Unknown):
        image = _image(cluster, spec)
    disks = () if dig(image, "status", "type") == "ISO" else fields.items(image, "status", "disks")
    size = sum(_bytes(dig(disk, "limit")) or 0 for disk in disks)
    return fields.text(spec, "storageClass"), size * copies


def _image(cluster: View, spec: Object) -> Object | None:
    if dig(spec, "image", "name"):
        return lookups.image_of(cluster, spec)
    images = lookups.images_named(cluster, spec["imageName"]) if spec.get("imageName") else []
    return images[0] if len(images) == 1 else None


def _limits(cluster: View, quota: Object) -> Iterator[Limit]:
    if quota.get("kind") == "StoragePolicyQuota":
        if (size := _bytes(dig(quota, "spec", "limit"))) is not None:
            yield Limit(quota, ("spec", "limit"), size, _classes_of_policy(cluster, quota))
    elif not (dig(quota, "spec", "scopes") or dig(quota, "spec", "scopeSelector")):
        for key, written in fields.mapping(quota, "spec", "hard").items():
            if (key == _OVERALL or key.endswith(_PER_CLASS)) and (
                size := _bytes(written)
            ) is not None:
                classes = None if key == _OVERALL else frozenset([key.removesuffix(_PER_CLASS)])
                yield Limit(quota, ("spec", "hard", key), size, classes)


def _classes_of_policy(cluster: View, quota: Object) -> frozenset[str]:
    policy = fields.text(quota, "spec", "storagePolicyId")
    names = [fields.text(use, "storageClassName") for use in fields.items(quota, "status", "total")]
    names += [
        found["metadata"]["name"]
        for found in cluster.known("StorageClass")
        if policy and dig(found, "parameters", "storagePolicyID") == policy
    ]
    return frozenset(filter(None, names))


def _bytes(written: Any) -> int | None:
    try:
        size = quantity.parse(written).ceil()
    except ValueError:
        return None
    return size if size >= 0 else None
