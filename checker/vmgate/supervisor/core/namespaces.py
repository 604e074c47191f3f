"""Tells whether a claim, a Secret or a ConfigMap goes to a Supervisor namespace."""

from functools import cache

from vmgate import fields
from vmgate.apiserver.crds.catalog import bundled
from vmgate.context import Context
from vmgate.inventory.index import ANY_OBJECT
from vmgate.kinds import VM, VM_OPERATOR
from vmgate.releases import LATEST
from vmgate.values import leaves

_NAMING_FIELDS = ("claimName", "configMapName", "name", "secretName")


def goes_to_supervisor(context: Context) -> bool:
    """Says whether its namespace has an object of our groups, or it is tied to a VM."""
    view, (_, kind, namespace, name) = context.inventory, context.identity
    # This lookup comes first, because it keeps a claim's cached result while other VMs change.
    if kind == "PersistentVolumeClaim" and view.is_indexed((namespace, f"claim/{name}")):
        return True
    if view.memoize(
        "has our kinds", lambda: any(view.is_indexed((*k, namespace)) for k in _our_kinds())
    ):
        return True
    if any(map(_has_operators_label, filter(None, (context, context.old)))):
        return True
    # A manifest that names no namespace may go to that of the other.
    if namespace and not view.is_indexed((*VM, "")):
        return False
    return name in view.memoize(("named by VMs", context.source.unit), lambda: _named(context))


def _has_operators_label(context: Context) -> bool:
    labels = fields.mapping(context.written, "metadata", "labels")
    return any(key.startswith(f"{VM_OPERATOR}/") for key in labels)


@cache
def _our_kinds() -> list[tuple[str, str]]:
    """Those that seldom change come first, for the sake of the result cache."""
    kinds = [(kind.group, kind.kind) for kind in bundled(LATEST).kinds() if kind.namespaced]
    return sorted(kinds, key=lambda kind: kind == VM)


def _named(context: Context) -> frozenset[object]:
    """Gives the names that the unit's VMs refer to, where they or the object lack a namespace."""
    context.inventory.lookups.add(ANY_OBJECT)
    own, namespace = context.source, context.identity.namespace
    return frozenset(
        value
        for source in context.revision.sources_of(own.destination).every
        if source.unit == own.unit and (not namespace or source.may_be_in(""))
        for position, (identity, _) in enumerate(source.loaded_entries())
        if identity[:2] == VM and not (identity[2] and namespace)
        for path, value in leaves(source.load().manifests[position].value.get("spec"))
        if path and path[-1] in _NAMING_FIELDS and isinstance(value, str)
    )
