"""Functions for the `removal` rules, which compare one object's fate with that of others."""

from collections.abc import Callable
from typing import Any

from vmgate.inventory.ownership.model import KEPT, Fate
from vmgate.kinds import identify, resolve
from vmgate.rules.evaluation.vm_facts import VMFacts
from vmgate.values import Object


def _find(vm: VMFacts, identity: tuple[str, ...]) -> Fate:
    context = vm.request.context
    # A fate rests on the whole tree, and only the results of `removal` rules are never cached.
    if context.fate is None:
        return KEPT
    return context.revision.fate_of(context.source.destination, identity)


def _fate_of(vm: VMFacts, kind: str, name: str) -> Object:
    """Gives the fate of another object of the namespace. Outside `removal` rules it is `kept`."""
    return _find(vm, (*resolve(kind)[:2], vm.request.context.identity.namespace, name)).as_object()


def _is_outlasted_by(vm: VMFacts, other: Object) -> bool:
    """Says whether another object stays when this one is removed, or at least fares differently."""
    own, theirs = vm.request.context.fate or KEPT, _find(vm, identify(other))
    return theirs.verb != own.verb and (own.deletes or not theirs.deletes)


def _former_users(vm: VMFacts, unique_key: str) -> list[Object]:
    """Gives the VMs that had the unique key in the base."""
    return vm.request.context.inventory.before().marked(unique_key)


def _orphaned_in(vm: VMFacts, namespace: str) -> list[Object]:
    """Gives the VMs of a namespace that the change orphans, and that only the base has."""
    view = vm.request.context.inventory
    return [
        machine
        for machine in view.before().known("VirtualMachine", namespace)
        if _find(vm, identity := identify(machine)).outcome == "orphaned"
        and not view.definitions(identity)
    ]


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "fateOf": _fate_of,
    "formerUsers": _former_users,
    "isOutlastedBy": _is_outlasted_by,
    "orphanedIn": _orphaned_in,
}
