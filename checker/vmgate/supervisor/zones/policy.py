"""The config policy of a zone: how the controller syncs it, and which VMs it governs."""

from contextlib import suppress
from typing import Any, NamedTuple

from vmgate import quantity
from vmgate.context import Context, Request
from vmgate.errors import Unknown
from vmgate.inventory.view import View
from vmgate.supervisor.keys import ZONE_LABEL
from vmgate.supervisor.webhooks.lookups import has_condition
from vmgate.values import Object, dig

KIND = "VirtualMachineConfigPolicy"

# Each range of the policy, with the field of a ConfigTarget's status that becomes its maximum.
SYNCED_RANGES = {
    "numCPUCores": "numCPUCores",
    "numNUMANodes": "numNumaNodes",
    "numSimultaneousThreads": "maxSimultaneousThreads",
    "memory": "supportedMaxMem",
}
SYNCED_FLAGS = ("smcPresent", "sevSupported", "sevSnpSupported", "tdxSupported")
SYNCED_DEVICES = (
    *("cdrom", "floppy", "serial", "parallel", "sound", "usb", "ideDisks", "scsiDisks"),
    *("pciPassthrough", "dynamicPassthroughDevices", "scsiPassthrough", "sriov", "dvxClassInfo"),
    *("vgpuDevice", "vgpuProfile", "sharedGpuPassthroughTypes", "vendorDeviceGroupInfo"),
    *("sgxTargetInfo", "precisionClockInfo", "vflashModule"),
)


class Synced(NamedTuple):
    ready: str  # the reason of the Ready condition
    spec: Object


def sync(cluster: View, policy: Object) -> Synced:
    """The policy once the controller is done with it. Unknown without its Zone and targets."""
    spec = policy["spec"]
    if spec.get("syncMode") == "Disabled":
        return Synced("SyncDisabled", spec)
    zone = cluster.get("Zone", spec.get("zone", ""))
    if zone is None:
        return Synced("ZoneNotFound", spec)
    names = dig(zone, "spec", "managedVMs", "clusterMoIDs")
    if not names:
        return Synced("ConfigTargetNotFound", spec)
    statuses = [dig(cluster.get("ConfigTarget", name), "status") for name in names]
    if not all(has_condition(status, "Ready") for status in statuses):
        return Synced("ConfigTargetNotReady", spec)
    return _merged(spec, statuses)


def _merged(spec: Object, statuses: list[Object]) -> Synced:
    ready = "True"
    overwritten = {*SYNCED_FLAGS, *SYNCED_DEVICES}
    synced = {key: value for key, value in spec.items() if key not in overwritten or not value}
    for field, source in SYNCED_RANGES.items():
        maximum = _smallest(field, [status.get(source) for status in statuses])
        if maximum is None:
            continue
        minimum = dig(spec, field, "min", default="0" if field == "memory" else 0)
        if _amount(minimum) > _amount(maximum):
            ready = "InvalidRange"
        else:
            synced[field] = {"min": minimum, "max": maximum}
    for flag in SYNCED_FLAGS:
        if all(status.get(flag) for status in statuses):
            synced[flag] = True
    for field in SYNCED_DEVICES:
        if common := _on_all([status.get(field) for status in statuses]):
            synced[field] = common
    return Synced(ready, synced)


def _smallest(field: str, reported: list[Any]) -> Any:
    with suppress(ValueError):
        if field == "memory":
            sizes = [quantity.canonical(size) for size in reported if size is not None]
            return min(sizes, key=_amount, default=None)
        if all(type(count or 0) is int for count in reported):
            return min(count or 0 for count in reported)
    source = SYNCED_RANGES[field]
    raise Unknown("ConfigTarget objects", f"one has a status.{source} of the wrong type")


def _amount(value: str | int) -> int:
    return quantity.parse(value).nanos


def _on_all(reported: list[Any]) -> Any:
    first, *others = reported
    if isinstance(first, list):
        return [entry for entry in first if all(entry in (other or ()) for other in others)]
    return first if all(other == first for other in others) else None


def as_patched(written: Any, before: Any, after: Any) -> Any:
    """The controller patches only what it changes, so the rest keeps the spelling of Git."""
    if not all(isinstance(value, dict) for value in (written, before, after)):
        return written if before == after else after
    kept = {key: value for key, value in written.items() if key in after or key not in before}
    return kept | {
        key: as_patched(written.get(key), before.get(key), value)
        for key, value in after.items()
        if value != before.get(key)
    }


def in_force(cluster: View, name: str) -> Object | None:
    """The policy of that name with the limits that will hold, as far as they can be known."""
    return cluster.memoize((KIND, name), lambda: _synced(cluster, name))


def _synced(cluster: View, name: str) -> Object | None:
    policy = cluster.find(KIND, name)
    if policy is None or "zone" not in policy.get("spec", ()):
        return None
    try:
        return {**policy, "spec": sync(cluster, policy).spec}
    except Unknown:
        return policy


def governing(context: Context, vm: Object) -> Object | None:
    """The policy that binds the VM: that of its zone, unless it exempts VMs that have a class."""
    zone = (vm["metadata"].get("labels") or {}).get(ZONE_LABEL)
    if not zone or "VirtualMachineConfigPolicy" not in context.target.features:
        return None
    policy = in_force(context.inventory, zone)
    if policy is None:
        context.inventory.get(KIND, zone)  # Unknown, unless there is known to be none
        return None
    exempt = "className" in vm["spec"] and policy["spec"].get("vmClassMode") != "AsConfig"
    return None if exempt else policy


def denying_modes(request: Request, policy: Object) -> list[str]:
    """Those of the policy's modes that apply to this request and are set to Deny."""
    modes = ["updateMode" if request.old else "createMode"]
    was_on = request.old and request.old.object["spec"].get("powerState") == "PoweredOn"
    if request.object["spec"].get("powerState") == "PoweredOn" and not was_on:
        modes.append("powerOnMode")
    return [mode for mode in modes if policy["spec"].get(mode) == "Deny"]
