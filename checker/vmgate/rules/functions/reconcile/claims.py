"""Functions on the claims of a VM: their storage classes and their zones."""

from collections.abc import Callable, Iterator
from typing import Any

from vmgate.golang.names import is_dns_subdomain
from vmgate.rules.evaluation.vm_facts import VMFacts
from vmgate.rules.functions.reconcile.groups import is_placed_by_group
from vmgate.supervisor import keys
from vmgate.values import Object, dig

_REQUESTED = "csi.vsphere.volume-requested-topology"
_ACCESSIBLE = "csi.vsphere.volume-accessible-topology"


def _claims(vm: VMFacts) -> Iterator[tuple[int, Object]]:
    """Yields the known claims by their volume's index, but for those that the operator fills in."""
    find = vm.request.context.inventory.find
    for index, volume in enumerate(vm.request.object["spec"].get("volumes", ())):
        reference = volume.get("persistentVolumeClaim")
        if not reference or "instanceVolumeClaim" in reference:
            continue
        claim = find("PersistentVolumeClaim", reference["claimName"])
        if claim and dig(claim, "spec", "dataSourceRef", "kind") != "VirtualMachine":
            yield index, claim


def _own_claims(vm: VMFacts) -> list[Object]:
    """Gives each known `claim` of the VM with its volume's `index`.

    An entry also has the claim's `className`, which may be null, and says whether it `isBound`.
    """
    return [
        {
            "index": index,
            "claim": claim,
            "className": dig(claim, "spec", "storageClassName"),
            "isBound": dig(claim, "status", "phase") == "Bound"
            or bool(dig(claim, "spec", "volumeName")),
        }
        for index, claim in _claims(vm)
        if _is_class_known(vm, claim)
    ]


def _is_class_known(vm: VMFacts, claim: Object) -> bool:
    from vmgate.supervisor.core.decoding import hides_fields

    if (name := dig(claim, "spec", "storageClassName")) is None:
        return not hides_fields(claim, vm.request.context.not_checked)
    return isinstance(name, str) and is_dns_subdomain(name)  # which no placeholder is


def _has_unusual_claim(vm: VMFacts) -> bool:
    """Says quickly whether a claim asks for a zone, or its storage class may hold up the VM."""
    cluster = vm.request.context.inventory
    names = set()
    for _, claim in _claims(vm):
        annotations = claim["metadata"].get("annotations") or ()
        name = dig(claim, "spec", "storageClassName")
        if _REQUESTED in annotations or _ACCESSIBLE in annotations or not isinstance(name, str):
            return True
        names.add(name)

    def is_unusual(name: str) -> bool:
        if (found := cluster.find("StorageClass", name)) is None:
            return cluster.lacks("StorageClass", name)
        binds_late = found.get("volumeBindingMode") == "WaitForFirstConsumer"
        return binds_late or not dig(found, "parameters", "storagePolicyID")

    return any(map(is_unusual, sorted(names)))


def _zones_in(claim: Object, annotation: str) -> set[str]:
    import json

    try:
        terms = json.loads(dig(claim, "metadata", "annotations", annotation, default="[]"))
    except (TypeError, ValueError, RecursionError):  # the operator ignores what it cannot read
        return set()
    zones = [dig(term, keys.ZONE_LABEL) for term in terms] if isinstance(terms, list) else []
    are_known = all(isinstance(zone, str) and is_dns_subdomain(zone) for zone in zones)
    return set(zones) if are_known else set()


def _zones_of(claim: Object) -> set[str]:
    if dig(claim, "spec", "dataSourceRef") or dig(claim, "spec", "dataSource"):
        return set()
    requested, accessible = _zones_in(claim, _REQUESTED), _zones_in(claim, _ACCESSIBLE)
    if dig(claim, "status", "phase") != "Bound" or not accessible:
        return requested
    return accessible & requested if len(accessible) > 1 and requested else accessible


def _zone_conflict(vm: VMFacts) -> Object | None:
    """Gives the `claim` whose `zones` leave none for the VM, or null.

    The entry has its volume's `index`, and the zones that were `left` by the `limit`, which is
    `claims`, `label` or `namespace`.
    """
    context, obj, _, _ = vm.request
    if is_placed_by_group(context.target, obj):
        return None
    left: set[str] = set()
    last: Object = {}
    for index, claim in _claims(vm):
        if zones := _zones_of(claim):
            last = {"index": index, "claim": claim, "zones": sorted(zones)}
            if left and left.isdisjoint(zones):
                return {**last, "limit": "claims", "left": sorted(left)}
            left = left & zones if left else zones
    if not left:
        return None
    last["zones"] = sorted(left)
    if label := dig(obj, "metadata", "labels", keys.ZONE_LABEL):
        is_compared = "FastDeploy" in context.target.features and label not in left
        return {**last, "limit": "label", "left": [label]} if is_compared else None
    kind = "Zone" if "WorkloadDomainIsolation" in context.target.features else "AvailabilityZone"
    if all(context.inventory.lacks(kind, zone) for zone in sorted(left)):
        return {**last, "limit": "namespace", "left": []}
    return None


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "hasUnusualClaim": _has_unusual_claim,
    "ownClaims": _own_claims,
    "zoneConflict": _zone_conflict,
}
