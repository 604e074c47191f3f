"""What an edit does once the cluster has admitted it, as VM Operator's source has it."""

from collections.abc import Sequence
from typing import NamedTuple

from vmgate import fields, quantity
from vmgate.context import Request
from vmgate.kinds import CLAIM, CLAIM_KIND, REPLICA_SET
from vmgate.plan.changes import services
from vmgate.plan.changes.differences import Difference
from vmgate.plan.model import Effect, Impact
from vmgate.plan.summaries import claim_size, replicas_of
from vmgate.spelling import count, series
from vmgate.supervisor.core.claims import SIZE
from vmgate.supervisor.keys import ZONE_LABEL
from vmgate.supervisor.operator.machine import class_of, class_size
from vmgate.values import Object, dig


class Prediction(NamedTuple):
    """The impact of one edit, and the reason for it."""

    impact: Impact
    reason: str = ""


SAME = Prediction("none", "the cluster has this value already")

_HOT = (
    *("powerOffMode", "suspendMode", "restartMode", "nextRestartTime"),
    *("volumes", "hardware", "cdrom", "policies"),
    *("readinessProbe", "resources.requests", "resources.limits", "advanced.changeBlockTracking"),
    *("cpuAdvanced.latencySensitivity", "memoryAdvanced.reservationLockedToMax"),
    *("network.interfaces.vmxnet3.coalescingScheme", "network.interfaces.vmxnet3.coalescingParams"),
)
_APPLIED_WHEN_OFF = (
    *("class", "resources.size", "cpuAdvanced", "memoryAdvanced"),
    *("guestID", "bootOptions", "minHardwareVersion", "advanced.bootDiskCapacity"),
    *("advanced.preferHtEnabled", "advanced.hugePages1GEnabled", "advanced.pnumaNodeAffinity"),
    *("advanced.timeTrackerLowLatencyEnabled", "advanced.cpuAffinityExclusiveNoStatsEnabled"),
    *("advanced.vmxSwapEnabled", "network.interfaces.vmxnet3", "network.interfaces.network"),
    *(f"network.interfaces.{name}" for name in ("vnumaNodeID", "networkName", "networkType")),
)
# By path below `spec`, without list items. The longest match counts.
_BY_FIELD = {
    **dict.fromkeys(_HOT, Prediction("hot")),
    **dict.fromkeys(_APPLIED_WHEN_OFF, Prediction("restart")),
    "advanced.defaultVolumeProvisioningMode": Prediction("ignored", "it is read only for a new VM"),
    "advanced.extraConfig": Prediction(
        "unknown", "it is written at once, but may need a power cycle"
    ),
    "crypto": Prediction("unknown", "encrypting a VM needs it off, and a new key may not"),
}
_V1ALPHA1_NAMES = {
    "networkInterfaces": ("network", "interfaces"),
    "advancedOptions": ("advanced",),
    "vmMetadata": ("bootstrap",),
}
_CUSTOMIZERS = ("linuxPrep", "sysprep")
_ONCE = ("cloudConfig", "rawCloudConfig", "sshAuthorizedKeys", "configMapName", "secretName")
_EFFECTS: dict[Impact, Effect] = {"hot": "hot", "downtime": "hot", "restart": "power-off"}


def effect_of(prediction: Prediction) -> Effect:
    return _EFFECTS.get(prediction.impact, "unknown")


def with_power_state(request: Request, prediction: Prediction) -> Prediction:
    """An edit that waits for the VM to be off does not wait if it is off, or is turned off."""
    if prediction.impact == "restart" and "PoweredOff" in _power_states(request):
        return prediction._replace(impact="while-off")
    return prediction


def of_vm_field(request: Request, difference: Difference) -> Prediction:
    """Predicts the impact on a running VM. The request has the stored VM, before and after."""
    top, *keys = difference.keys
    if keys == ["labels", ZONE_LABEL]:
        return Prediction("unknown", "it is admitted only if placement chose that very zone")
    if len(keys) == 2 and keys[0] == "labels" and (names := services.left_by_vm(request, keys[1])):
        return Prediction("downtime", f"it is no longer selected by the service {series(names)}")
    if top == "metadata" or _is_hot_add(difference, _old_spec(request)):
        return Prediction("hot")
    keys[:1] = _V1ALPHA1_NAMES.get(keys[0], keys[:1]) if keys else []
    match keys:
        case ["powerState"]:
            return _of_power_state(*_power_states(request))
        case ["nextRestartTime"] if difference.after:
            return Prediction("downtime", "the VM restarts")
        case ["currentSnapshotName"] if difference.after:
            return Prediction("data-loss", "the VM goes back to that snapshot")
        case ["className"]:
            return Prediction("restart", _resize(request))
        case ["volumes"] if difference.after is None:
            return Prediction("hot", "the disk is detached, even if the guest has it mounted")
        case ["volumes"] if isinstance(difference.after, dict):
            return Prediction("hot", _new_disk(request, difference.after))
        case ["volumes", "persistentVolumeClaim", "claimName"]:
            return Prediction(
                "hot", "one disk is detached and the other attached; no data is copied"
            )
        case ["advanced", "bootDiskCapacity"] if "VMResize" in request.context.target.features:
            return Prediction(
                "unknown", "it is ignored if VMResize is on, and else needs a restart"
            )
        case ["bootstrap", *path]:
            return of_bootstrap(request, path)
        case ["network", "interfaces"]:  # one is added or removed
            return Prediction("restart")
    prefixes = (".".join(keys[:end]) for end in range(len(keys), 0, -1))
    if prediction := next((_BY_FIELD[prefix] for prefix in prefixes if prefix in _BY_FIELD), None):
        return prediction
    return _of_guest_network(request) if keys[:1] == ["network"] else Prediction("unknown")


def of_bootstrap(request: Request, path: Sequence[str | int]) -> Prediction:
    """Predicts the impact of an edit below `spec.bootstrap`, or of the data referred to there."""
    bootstrap = fields.mapping(request.object, "spec", "bootstrap")
    if bootstrap.get("disabled"):
        return Prediction("ignored", "the VM's bootstrap is disabled")
    if "cloudInit" in bootstrap:
        had = dig(_old_spec(request), "bootstrap", "cloudInit", "instanceID")
        if bootstrap["cloudInit"].get("instanceID") not in (None, had):
            return Prediction("restart", "with a new instanceID, the whole first boot runs again")
        if any(step in _ONCE for step in path):
            return Prediction(
                "ignored", "cloud-init sets up an instance once, and instanceID is the same"
            )
    elif "vAppConfig" in path[:1]:
        return Prediction("unknown", "the guest decides when it reads vApp properties")
    elif name := next((name for name in _CUSTOMIZERS if name in bootstrap), None):
        if bootstrap[name].get("customizeAtNextPowerOn") is False:
            return Prediction("ignored", "customizeAtNextPowerOn is false")
        return Prediction("restart", "the guest is customized again at its next power-on")
    return Prediction("unknown")


def of_other_field(request: Request, difference: Difference) -> Prediction | None:
    """Predicts the impact on an object that is no VM. Of most there is nothing to say."""
    kind, keys = request.context.identity[:2], difference.keys
    if kind == CLAIM and keys == SIZE:
        if _amount(difference.before) == _amount(difference.after):
            return SAME
        if "ReadWriteMany" in fields.items(request.object, "spec", "accessModes"):
            return Prediction("unknown", "the storage decides whether a shared volume grows in use")
        return Prediction("hot")
    if kind == REPLICA_SET and keys == ("spec", "replicas"):
        more = replicas_of(request.object["spec"]) - replicas_of(_old_spec(request))
        if more < 0:
            return Prediction("data-loss", f"it deletes {count(-more, 'VM')}")
        return Prediction("hot", f"it creates {count(more, 'VM')}") if more else SAME
    if kind[1] == services.KIND and keys[:2] == ("spec", "selector"):
        return _of_selector(services.vms_left_out(request))
    if kind[1] == "VirtualMachineGroup" and keys == ("spec", "powerState"):
        is_stopped = difference.after in ("PoweredOff", "Suspended")
        return Prediction("downtime", "its members stop") if is_stopped else None
    return None


def _old_spec(request: Request) -> Object:
    return fields.mapping(request.old and request.old.object, "spec")


def _power_states(request: Request) -> tuple[str, str]:
    return _old_spec(request).get("powerState", ""), request.object["spec"].get("powerState", "")


def _of_power_state(before: str, after: str) -> Prediction:
    if after == before:
        return SAME
    if not after:  # also by a misspelt key, for which the replay reports nothing more
        return Prediction("refused", "an apply cannot leave a VM without a powerState")
    if after == "PoweredOn":
        return Prediction("hot", "the VM starts")
    return Prediction("downtime", "the VM is suspended" if after == "Suspended" else "the VM stops")


def _of_selector(left_out: Sequence[str]) -> Prediction | None:
    if not left_out:
        return None
    more = f" and {len(left_out) - 1:,} more" if left_out[1:] else ""
    return Prediction("downtime", f"it no longer selects VM {left_out[0]}{more}")


def _of_guest_network(request: Request) -> Prediction:
    """Names and addresses reach the guest with its bootstrap data."""
    bootstrap = fields.mapping(request.object, "spec", "bootstrap")
    prediction = of_bootstrap(request, ())
    if "cloudInit" in bootstrap and prediction.impact == "unknown":
        return Prediction(
            "unknown", "cloud-init gets it, and the image decides whether it is applied"
        )
    return prediction


def _resize(request: Request) -> str:
    specs = _old_spec(request), request.object["spec"]
    sizes = [class_size(class_of(request.context, spec)) for spec in specs]
    if any(len(size) < 2 for size in sizes):
        return ""
    return " → ".join(f"{count(int(size['cpu']), 'CPU')}, {size['memory']}" for size in sizes)


def _new_disk(request: Request, volume: Object) -> str:
    name = fields.text(volume, "persistentVolumeClaim", "claimName")
    size = claim_size(request.context.inventory.find(CLAIM_KIND, name))
    return size and f"a disk of {size} is attached"


def _amount(size: object) -> object:
    try:
        return quantity.parse(str(size)).nanos
    except ValueError:  # it is absent, or a placeholder
        return size


def _is_hot_add(difference: Difference, old_spec: Object) -> bool:
    """More CPUs or memory, for a VM that was set up to take them while it runs."""
    match difference.keys:
        case ("spec", "resources", "size", ("cpu" | "memory") as resource):
            had = dig(old_spec, "resources", "size", resource)
        case _:
            return False
    if None in (had, difference.after) or not dig(old_spec, f"{resource}Advanced", "hotAddEnabled"):
        return False
    return quantity.parse(difference.after).nanos > quantity.parse(had).nanos
