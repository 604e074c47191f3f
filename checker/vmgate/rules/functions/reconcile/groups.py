"""Functions on the placement of a group, which is done for its whole tree or not at all."""

from collections.abc import Callable, Iterator
from typing import Any

from vmgate.context import Context
from vmgate.golang.names import is_dns_subdomain
from vmgate.kinds import VM_KIND, identify
from vmgate.releases import Target
from vmgate.rules.evaluation.vm_facts import VMFacts
from vmgate.supervisor import keys
from vmgate.supervisor.keys import CLUSTER_API_LABELS
from vmgate.values import Object, dig

_GROUP = "VirtualMachineGroup"


def is_placed_by_group(target: Target, vm: Object) -> bool:
    if not dig(vm, "spec", "groupName") or "GroupPlacesMembers" not in target.behaviours:
        return False
    labels = dig(vm, "metadata", "labels", default={})
    is_node = any(label in labels for label in CLUSTER_API_LABELS)
    takes_labelled = "VMAffinityDuringExecution" in target.features and not is_node
    return takes_labelled or not labels.get(keys.ZONE_LABEL)


def _name(obj: Object) -> str:
    return str(obj["metadata"]["name"])


def _members(group: Object) -> list[tuple[str, str]]:
    return [
        (member.get("kind") or VM_KIND, member.get("name", ""))
        for step in dig(group, "spec", "bootOrder", default=[])
        for member in dig(step, "members", default=[])
        if member
    ]


def _omits_member(group: Object, kind: str, name: str) -> bool:
    """Says whether a group's boot order lacks a member, and has no placeholder that may be it."""
    members = _members(group)
    return (kind, name) not in members and all(is_dns_subdomain(each) for _, each in members)


def _obstacle(cause: str, owner: Object, kind: str, name: str) -> Object:
    return {"cause": cause, "owner": owner, "kind": kind, "name": name}


def _lacks(context: Context, kind: str, name: str) -> bool:
    return is_dns_subdomain(name) and context.inventory.lacks(kind, name)


def _obstacles(context: Context, group: Object) -> Iterator[Object]:
    """Climbs to the root of the tree, and then goes through all that is below it."""
    climbed = {_name(group)}
    while (name := dig(group, "spec", "groupName")) and name not in climbed:
        parent = context.inventory.find(_GROUP, name)
        if parent is None:
            if _lacks(context, _GROUP, name):
                yield _obstacle("no-parent", group, _GROUP, name)
            break
        if _omits_member(parent, _GROUP, _name(group)):
            yield _obstacle("unlisted", parent, _GROUP, _name(group))
        climbed.add(name)
        group = parent
    unplaced: list[Object] = []
    pending, seen = [group], {_name(group)}
    for group in pending:
        for kind, name in _members(group):
            member = context.inventory.find(kind, name)
            if member is None:
                if _lacks(context, kind, name):
                    yield _obstacle("no-member", group, kind, name)
            elif (linked := dig(member, "spec", "groupName", default="")) != _name(group):
                if not linked or is_dns_subdomain(linked):
                    yield _obstacle("unlinked", member, _GROUP, _name(group))
            elif kind == _GROUP and name not in seen:
                seen.add(name)
                pending.append(member)
            elif kind == VM_KIND and is_placed_by_group(context.target, member):
                unplaced += [] if _exists(context, member) else [member]
    yield from _among_unplaced(context, unplaced)


def _exists(context: Context, vm: Object) -> bool:
    if context.inventory.live(tuple(identify(vm))):
        return True
    return bool(context.revision.base and context.inventory.before().find(VM_KIND, _name(vm)))


def _among_unplaced(context: Context, machines: list[Object]) -> Iterator[Object]:
    pools: dict[str, Object] = {}
    for vm in machines:
        class_name = dig(vm, "spec", "className", default="")
        if _lacks(context, "VirtualMachineClass", class_name):
            yield _obstacle("no-class", vm, "VirtualMachineClass", class_name)
        name = dig(vm, "spec", "reserved", "resourcePolicyName")
        policy = context.inventory.find("VirtualMachineSetResourcePolicy", name) if name else {}
        if policy is not None:
            pools.setdefault(dig(policy, "spec", "resourcePool", "name", default=""), vm)
    if len(pools) > 1:
        first, second, *_ = pools.values()
        yield _obstacle("two-pools", second, VM_KIND, _name(first))


def _placement_obstacle(vm: VMFacts, group: Object) -> Object | None:
    """Gives what keeps the VM's group from being placed, or null. The VM's own class is left out.

    The entry has a `cause`, the `owner` that has the fault, and the `kind` and `name` of the other
    object involved.
    """
    context, obj, _, _ = vm.request
    if not is_placed_by_group(context.target, obj):
        return None
    topic = "placement", _name(group), context.target, bool(context.revision.base)
    found = context.inventory.memoize(topic, lambda: list(_obstacles(context, group)))
    own_class = "no-class", obj["spec"].get("className")
    return next((each for each in found if (each["cause"], each["name"]) != own_class), None)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "omitsMember": _omits_member,
    "placementObstacle": _placement_obstacle,
}
