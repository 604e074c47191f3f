"""The mutating webhooks, by kind. Each gives the changed object, or None if it changes nothing."""

from collections.abc import Callable
from contextlib import suppress

from vmgate.context import Request
from vmgate.errors import Unknown
from vmgate.findings import Identity
from vmgate.kinds import VM_OPERATOR
from vmgate.supervisor import keys
from vmgate.supervisor.operator.upgrade import annotated, annotations_of
from vmgate.supervisor.webhooks import lookups, vm
from vmgate.values import Object, dig, put

_SYNC_TIME = "nextForcePowerStateSyncTime"


def _mutate_group(request: Request) -> Object | None:
    group = request.object
    old = request.old.object if request.old else {"metadata": {}, "spec": {}}
    asked, last = group["spec"].get(_SYNC_TIME, ""), old["spec"].get(_SYNC_TIME)
    forced = asked.lower() == "now"
    if forced or (last and not asked):
        group = put(group, ("spec", _SYNC_TIME), keys.later_than(last) if forced else last)
    powered = forced or group["spec"].get("powerState") != old["spec"].get("powerState")
    if powered:
        stamp = keys.later_than(annotations_of(old).get(keys.GROUP_POWER_TIME))
        group = {**annotated(group, {keys.GROUP_POWER_TIME: stamp})}
    group = vm.without_stale_group_state(group, old, powered)
    return None if group is request.object else group


def _mutate_snapshot(request: Request) -> Object | None:
    snapshot = request.object
    label = ("metadata", "labels", keys.SNAPSHOT_VM_LABEL)
    on_create_only = "SnapshotLabelRestored" not in request.context.target.behaviours
    if dig(snapshot, *label) is not None or (on_create_only and request.old):
        return None
    name = snapshot["spec"].get("vmName")
    return put(snapshot, label, name) if name else None


def _mutate_group_publish_request(request: Request) -> Object | None:
    if request.old:
        return None
    cluster, publish = request.context.inventory, request.object
    spec = {"source": publish["metadata"].get("name", ""), **publish["spec"]}
    with suppress(Unknown):
        if "target" not in spec and len(libraries := lookups.default_libraries(cluster)) == 1:
            spec["target"] = libraries[0]
    with suppress(Unknown):
        if "virtualMachines" not in spec and (
            vms := lookups.linked_members(cluster, spec["source"])
        ):
            spec["virtualMachines"] = vms
    return {**publish, "spec": spec}


_MUTATORS: dict[str, Callable[[Request], Object | None]] = {
    "VirtualMachine": vm.mutate,
    "VirtualMachineGroup": _mutate_group,
    "VirtualMachineGroupPublishRequest": _mutate_group_publish_request,
    "VirtualMachineReplicaSet": lambda request: None,  # it only decodes the object
    "VirtualMachineSnapshot": _mutate_snapshot,
}


def mutator_for(identity: Identity) -> Callable[[Request], Object | None] | None:
    return _MUTATORS.get(identity.kind) if identity.group == VM_OPERATOR else None
