"""Adds up what Git asks for in a namespace, before and after the change.

All objects come from the inventory's lookups, and only for the namespaces that the plan lists.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from vmgate import fields, quantity
from vmgate.context import Context
from vmgate.errors import Unknown
from vmgate.inventory.index import ObjectSource
from vmgate.inventory.view import View
from vmgate.kinds import CLAIM_KIND, MACHINE_KINDS, QUOTA_KINDS
from vmgate.plan.model import NamespaceTotals, QuotaUse, Resources
from vmgate.plan.summaries import replicas_of
from vmgate.supervisor.operator.machine import class_size
from vmgate.supervisor.storage_totals import storage_totals
from vmgate.values import Object

_COUNTED = (*MACHINE_KINDS, "VirtualMachineClass", CLAIM_KIND, *QUOTA_KINDS)
_NO_LIMIT = 2**63 - 1


def namespace_totals(listed: Iterable[Context]) -> list[NamespaceTotals]:
    namespaces = {
        (context.source.destination, context.identity.namespace): context
        for context in listed
        if context.identity.kind in _COUNTED
    }
    totals = []
    for (destination, namespace), context in sorted(namespaces.items(), key=lambda item: item[0]):
        view, source = context.inventory, context.source
        before = _resources(view.before(), source) if context.revision.base else None
        totals.append(
            NamespaceTotals(destination.name, namespace, before, _resources(view, source))
        )
    return totals


def _resources(view: View, source: ObjectSource) -> Resources:
    vms = unsized = cpus = memory = 0
    for spec, copies in _machines(view):
        vms += copies
        if size := _size(view, spec):
            cpus, memory = cpus + size[0] * copies, memory + size[1] * copies
        else:
            unsized += copies
    storage = storage_totals(view, source)
    quotas = [
        QuotaUse(
            limit.quota["metadata"]["name"],
            None if limit.classes is None else sorted(limit.classes),
            sum(storage.under(limit)),
            limit.size,
        )
        for limit in storage.limits
        if limit.size < _NO_LIMIT
    ]
    requested = storage.claims.total() + storage.boot_disks.total()
    return Resources(vms, unsized, cpus, memory, requested, quotas)


def _machines(view: View) -> Iterator[tuple[Object, int]]:
    """Gives the spec of each VM or replica in Git, and how many there are of it."""
    for kind in MACHINE_KINDS:
        in_git = {s.entries[at][0] for s, at in view.every_definition(kind) if s.unit is not None}
        for source, position in filter(None, map(view.source_of, in_git)):
            spec: Object = {}
            with suppress(Unknown):
                spec = fields.mapping(source.object(position), "spec")
            if kind == "VirtualMachine":
                yield spec, 1
            else:
                yield fields.mapping(spec, "template", "spec"), replicas_of(spec)


def _size(view: View, spec: Object) -> tuple[int, int] | None:
    name = fields.text(spec, "className")
    vm_class = view.find("VirtualMachineClass", name) if name else None
    try:
        size = class_size(vm_class) | fields.mapping(spec, "resources", "size")
        return quantity.parse(size["cpu"]).ceil(), quantity.parse(size["memory"]).ceil()
    except (KeyError, ValueError):  # the class is not in the input, or a size is a placeholder
        return None
