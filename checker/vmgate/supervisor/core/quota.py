"""What a claim's request takes from the quotas whose use the inventory tells."""

from collections.abc import Iterator

from vmgate import fields, quantity
from vmgate.context import Context
from vmgate.quantity import nanos_if_valid
from vmgate.supervisor.core.claims import SIZE
from vmgate.values import Object, dig


def overdrafts(context: Context, new: Object, old: Object | None, class_: str) -> Iterator[Object]:
    """Yields each limit of which the request needs more than is left."""
    quotas = [q for q in context.inventory.known("ResourceQuota") if dig(q, "status", "used")]
    if not quotas:
        return
    live = context.inventory.live(context.identity)
    earlier = [claim for claim in (old, live) if claim]
    sizes = [nanos_if_valid(dig(claim, *SIZE)) for claim in (new, *earlier)]
    if None in sizes:
        return
    size, *held = (each or 0 for each in sizes)
    # Cluster files that list every claim, and not this one, were made before it was counted.
    uncounted = held[0] if old and not live and _lists_claims(context) else 0
    count = 0 if earlier else quantity.UNIT
    needs = {"requests.storage": size - max(held, default=0), "persistentvolumeclaims": count}
    needs |= {f"{class_}.storageclass.storage.k8s.io/{key}": n for key, n in needs.items()}
    needs["count/persistentvolumeclaims"] = count
    for quota in quotas:
        if dig(quota, "spec", "scopes") or dig(quota, "spec", "scopeSelector"):
            continue
        limits = fields.mapping(quota, "spec", "hard") or fields.mapping(quota, "status", "hard")
        for key, need in needs.items():
            hard, used = (
                nanos_if_valid(limits.get(key)),
                nanos_if_valid(dig(quota, "status", "used", key)),
            )
            if hard is None or used is None:
                continue
            left = max(hard - used - (uncounted if key.endswith("requests.storage") else 0), 0)
            if need > left:
                yield {
                    "quota": quota["metadata"]["name"],
                    "key": key,
                    "needs": _shown(need),
                    "left": _shown(left),
                    "mayExist": not earlier and _may_exist(context),
                }


def _may_exist(context: Context) -> bool:
    """Says whether a claim that counts as new may be in the cluster all the same."""
    return not _lists_claims(context) and (context.revision.base is None or bool(context.old))


def _lists_claims(context: Context) -> bool:
    coverage = context.cluster.inventory.coverage
    return coverage.complete or context.identity[:3] in coverage.listings


def _shown(nanos: int) -> str:
    return str(quantity.Quantity(nanos, quantity.BINARY))
