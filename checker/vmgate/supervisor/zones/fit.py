"""Which zones of its namespace a VM would fit."""

from contextlib import suppress

from vmgate.context import Request, Stored
from vmgate.errors import Unknown
from vmgate.findings import Fault
from vmgate.inventory.view import View
from vmgate.supervisor.keys import SKIP_VALIDATION, ZONE_LABEL
from vmgate.supervisor.zones import policy
from vmgate.values import Object, dig, put


def zone_fit(request: Request) -> list[Object]:
    """Each zone's `name` and the `refusals` that the VM would meet there, as messages.

    `request.object` is the VM as it ends up. A zone label that it has is disregarded.
    """
    cluster = request.context.inventory
    governed, names = cluster.memoize("zones", lambda: _zone_names(cluster))
    return [
        {"name": name, "refusals": _refusals(request, name) if name in governed else []}
        for name in names
    ]


def _zone_names(cluster: View) -> tuple[set[str], list[str]]:
    """The names of the policies, and those of all zones."""
    zones = {zone["metadata"]["name"] for zone in cluster.known("Zone")}
    policies = {found["metadata"]["name"]: found for found in cluster.known(policy.KIND)}
    with suppress(Unknown):
        cluster.every("Zone")
        return set(policies), sorted(zones)
    # A policy that is not named after its zone binds nobody, and is no sign of a zone.
    zones.update(name for name, found in policies.items() if dig(found, "spec", "zone") == name)
    return set(policies), sorted(zones)


def _refusals(request: Request, zone: str) -> list[str]:
    context = request.context
    placed = request._replace(object=put(request.object, ("metadata", "labels", ZONE_LABEL), zone))
    if policy.governing(context, placed.object) is None:
        return []
    refused = _admission(placed._replace(old=Stored(request.object), user="operator"))
    if request.old is None and dig(request.object, "metadata", "labels", ZONE_LABEL):
        # The label comes with the create, when the class's size is not in the spec yet.
        refused += [fault for fault in _admission(placed) if fault.path != ("spec", "className")]
    reported = {fault.path for fault in refused}
    refused += [
        fault
        for fault in context.rules.check_request("power-on", placed)
        if fault.stage == "power-on" and fault.severity != "warning" and fault.path not in reported
    ]
    return list(dict.fromkeys(map(_worded, refused)))


def _admission(request: Request) -> list[Fault]:
    """The policy's denials alone: they are the ones that have a published text."""
    binding = policy.governing(request.context, request.object)
    skips = dig(request.object, "metadata", "annotations", SKIP_VALIDATION) is not None
    if skips or not binding or not policy.denying_modes(request, binding):
        return []
    aside = request._replace(context=request.context._replace(not_checked=set()))
    return [
        f
        for f in request.context.rules.check_request("validation", aside)
        if f.denial and f.denial.text
    ]


def _worded(fault: Fault) -> str:
    return "".join([fault.message, *(f", assuming that {guess}" for guess in fault.assumes)])
