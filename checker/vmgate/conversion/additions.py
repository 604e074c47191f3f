"""The fields that each version added to a VM's spec.

Conversion to an older version hides them, and conversion back restores them from the stored VM.
"""

from functools import cache
from typing import Any

from vmgate.conversion.edits import NEWEST
from vmgate.releases import Target
from vmgate.values import FieldPath, Object, put

# Field names to the additions below them, or to None for a field that was itself added.
# A list stands for each of its items.
Additions = dict[str, "Additions | None"]

_ADDED_IN = {
    "v1alpha2": {
        "": "affinity crypto groupName",
        "advanced": "defaultVolumeProvisioningMode",
        "bootstrap.cloudInit": (
            "cloudConfig sshAuthorizedKeys "
            "useGlobalNameserversAsDefault useGlobalSearchDomainsAsDefault"
        ),
        "bootstrap.linuxPrep": "timeZone",
        "bootstrap.sysprep": "sysprep",
        "bootstrap.vAppConfig": "properties",
        "network": "disabled hostName nameservers searchDomains",
        "readinessProbe": "guestInfo",
    },
    "v1alpha3": {
        "": "biosUUID guestID hardware image instanceUUID",
        "bootstrap.cloudInit": "instanceID",
        "network": "domainName",
    },
    "v1alpha4": {"": "promoteDisksMode"},
    "v1alpha5": {
        "": "bootOptions class currentSnapshotName policies",
        "bootstrap.cloudInit": "waitOnNetwork4 waitOnNetwork6",
        "bootstrap.linuxPrep": (
            "customizeAtNextPowerOn expirePasswordAfterNextLogin password scriptText"
        ),
        "bootstrap.sysprep": "customizeAtNextPowerOn",
        "bootstrap.sysprep.sysprep": "expirePasswordAfterNextLogin scriptText",
        "crypto": "vTPMMode",
        "hardware": "ideControllers nvmeControllers sataControllers scsiControllers",
        "hardware.cdrom": "controllerBusNumber controllerType unitNumber",
        "volumes": (
            "applicationType controllerBusNumber controllerType diskMode removable sharingMode "
            "unitNumber"
        ),
    },
    "v1alpha6": {
        "": "cpuAdvanced memoryAdvanced resources volumeAttributesClassName",
        "advanced": (
            "cpuAffinityExclusiveNoStatsEnabled extraConfig hugePages1GEnabled pnumaNodeAffinity "
            "preferHtEnabled timeTrackerLowLatencyEnabled vmxSwapEnabled"
        ),
        "bootstrap": "disabled",
        "network": "vlans",
        "network.interfaces": "advancedProperties ipamModes type vmxnet3 vnumaNodeID",
    },
}
# Until some fields were backported and others withdrawn, v1alpha4 was the first to have these.
_ONCE_ADDED_IN_FOURTH = {
    "": "affinity bootOptions class currentSnapshot groupName",
    "bootstrap.cloudInit": "waitOnNetwork4 waitOnNetwork6",
}


@cache
def added_after(version: str, target: Target = NEWEST) -> Additions:
    """Gives the fields of the hub that this version lacks on the target."""
    first_in = _first_versions(_ADDED_IN)
    if "BackportedFields" not in target.behaviours:
        first_in |= _first_versions({"v1alpha4": _ONCE_ADDED_IN_FOURTH})
    additions: Additions = {}
    # Newest first, so that a field added whole replaces the later additions inside it.
    for path in sorted(first_in, key=first_in.__getitem__, reverse=True):
        if first_in[path] > version:
            additions = put(additions, path, None)
    return additions


def withdrawn(earlier: Target, later: Target) -> Additions:
    """Gives the fields of the spec that the earlier target's stored version loses on the later."""
    before, after = (added_after(earlier.stored, target) for target in (earlier, later))
    return {name: None for name, below in after.items() if below is None and name not in before}


def _first_versions(added_in: dict[str, dict[str, str]]) -> dict[FieldPath, str]:
    return {
        (*filter(None, place.split(".")), field): version
        for version, places in added_in.items()
        for place, fields in places.items()
        for field in fields.split()
    }


def hide(value: Any, additions: Additions) -> Any:
    if type(value) is list:
        return [hide(item, additions) for item in value]
    if type(value) is not dict or not (names := value.keys() & additions.keys()):
        return value
    result = dict(value)
    for name in names:
        if (below := additions[name]) is None:
            del result[name]
        else:
            result[name] = hide(value[name], below)
    return result


def restore(value: Any, stored: Any, additions: Additions) -> Any:
    """Puts the additions of `stored` into `value`, wherever that still has their parent."""
    if type(value) is list and type(stored) is list:
        by_name = {item.get("name"): item for item in stored if type(item) is dict}
        value = [
            restore(item, by_name.get(item.get("name")), additions) if type(item) is dict else item
            for item in value
        ]
    elif type(value) is dict and type(stored) is dict and value is not stored:
        value = _restore_fields(value, stored, additions)
    # Handing back the stored part lets later steps see at a glance that it did not change.
    return stored if value == stored else value


def _restore_fields(value: Object, stored: Object, additions: Additions) -> Object:
    result = dict(value)
    for name, old in stored.items():
        if name not in additions:
            continue
        below = additions[name]
        if below is None:
            result.setdefault(name, old)
        elif name in value:
            result[name] = restore(value[name], old, below)
    return result


def visible_part(path: FieldPath, additions: Additions) -> FieldPath:
    """Cuts `path` short at the first field that the version lacks."""
    for depth, step in enumerate(path):
        if isinstance(step, int):
            continue
        if step not in additions:
            break
        below = additions[step]
        if below is None:
            return path[:depth]
        additions = below
    return path
