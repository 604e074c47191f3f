"""From a path in the object that the server checked to the path in the user's manifest."""

from typing import Any

from vmgate.conversion import first_machine, machine
from vmgate.conversion.additions import visible_part
from vmgate.conversion.edits import NEWEST, mapping_at, operator_version
from vmgate.conversion.kinds import RESOURCE_POLICY, hidden_in
from vmgate.releases import Target
from vmgate.values import FieldPath, Object, dig

_LIST_KEYS = {
    **dict.fromkeys(("volumes", "cdrom", "interfaces", "vlans", "users"), ("name",)),
    **dict.fromkeys(("advancedProperties", "extraConfig", "properties"), ("key",)),
    **{f"{bus}Controllers": ("busNumber",) for bus in ("ide", "nvme", "sata", "scsi")},
    "members": ("kind", "name"),
    "ownerReferences": ("uid",),
    "vgpuDevices": ("profileName",),
    "write_files": ("path",),
}
_SETS = ("finalizers", "ipamModes", "pnicFeatures")
_KEY_DEFAULTS = {"kind": "VirtualMachine"}

Pairings = dict[tuple[int, int], list[int | None]]  # by the ids of two lists


def written_path(
    path: FieldPath,
    hub: Object,
    written: Object,
    pairings: Pairings | None = None,
    target: Target = NEWEST,
) -> FieldPath:
    """Finds the field of `written` that became `path` in `hub`, or that should have.

    `hub` may also be in the manifest's own version: then only its lists can differ.
    Calls on the same two objects can share `pairings`, so that their lists are matched up once.
    """
    pairings = {} if pairings is None else pairings
    kind, version = written.get("kind"), operator_version(written)
    if kind == "VirtualMachine" and version and _is_resolved_image(path, written):
        return ("spec", "imageName")
    if not version or operator_version(hub) == version:
        return _follow(path, hub, written, pairings)
    if path[:1] == ("spec",):
        return ("spec", *_spec_path(path[1:], hub.get("spec"), written, pairings, target))
    old_pause = ("metadata", "annotations", machine.OLD_PAUSE)
    if path == (*old_pause[:2], machine.PAUSE) and dig(written, *old_pause) is not None:
        return old_pause
    return _follow(path, hub, written, pairings)


def _is_resolved_image(path: FieldPath, written: Object) -> bool:
    if path[:2] != ("spec", "image"):
        return False
    return "image" not in mapping_at(written, "spec")


def _spec_path(
    path: FieldPath, hub: Any, written: Object, pairings: Pairings, target: Target
) -> FieldPath:
    kind: Any = written.get("kind")
    version, spec = operator_version(written), mapping_at(written, "spec")
    if kind == RESOURCE_POLICY and version == "v1alpha1":
        return _resource_policy_path(path)
    if kind == "VirtualMachine":
        if version == "v1alpha1" and (moved := _first_machine_path(path, spec)):
            return moved
        if version == "v1alpha2" and path == ("network", "domainName"):
            return machine.JOIN_DOMAIN
        if version in machine.WITH_TOP_LEVEL_CDROM and path[:2] == ("hardware", "cdrom"):
            path = visible_part(path, hidden_in(kind, version, target))
            return _follow(path[1:], dig(hub, "hardware"), spec, pairings)
        if version in machine.WITH_TOP_LEVEL_CDROM and path[:1] == ("hardware",):
            return ()
    return _follow(visible_part(path, hidden_in(kind, version, target)), hub, spec, pairings)


def _resource_policy_path(path: FieldPath) -> FieldPath:
    match path:
        case ("resourcePool", *rest):
            return ("resourcepool", *rest)
        case ("folder",):
            return ("folder", "name")
        case ("clusterModuleGroups", index):
            return ("clustermodules", index, "groupname")
        case ("clusterModuleGroups",):
            return ("clustermodules",)
    return path


def _first_machine_path(path: FieldPath, spec: Object) -> FieldPath | None:
    match path:
        case ("reserved", *_):
            return ("resourcePolicyName",)
        case ("advanced", "bootDiskCapacity"):
            boot = first_machine.boot_volume(spec)
            return ("volumes",) if boot is None else ("volumes", boot, *first_machine.BOOT_CAPACITY)
        case ("advanced", "changeBlockTracking"):
            return ("advancedOptions", "changeBlockTracking")
        case ("advanced", "defaultVolumeProvisioningMode"):
            return ("advancedOptions", "defaultVolumeProvisioningOptions")
        case ("advanced", *_):
            return ("advancedOptions",)
        case ("bootstrap", _, "rawCloudConfig" | "rawSysprep" | "rawProperties", *_):
            return ("vmMetadata", first_machine.source_field(spec.get("vmMetadata")))
        case ("bootstrap", *_):
            return ("vmMetadata",)
        case ("network", "interfaces", int(index), *rest) if (
            dig(spec, "networkInterfaces", index) is not None
        ):
            return ("networkInterfaces", index, *_first_interface_path(tuple(rest)))
        case ("network", *_):
            return ("networkInterfaces",)
    return None


def _first_interface_path(path: FieldPath) -> FieldPath:
    if path in (("network", "apiVersion"), ("network", "kind")):
        return ("networkType",)
    return ("networkName",) if path in (("name",), ("network",), ("network", "name")) else ()


def _follow(path: FieldPath, source: Any, target: Any, pairings: Pairings) -> FieldPath:
    """Replaces each index into a list of `source` with that item's index in `target`."""
    followed: list[str | int] = []
    for step in path:
        counterpart: str | int | None = step
        if isinstance(step, int):
            name = str(followed[-1]) if followed else ""
            counterpart = _same_item(name, step, source, target, pairings)
        if counterpart is None:
            break
        followed.append(counterpart)
        source, target = dig(source, step), dig(target, counterpart)
    return tuple(followed)


def _same_item(name: str, index: int, source: Any, target: Any, pairings: Pairings) -> int | None:
    if type(target) is not list:
        return None
    keys = _LIST_KEYS.get(name)
    if type(source) is not list or index >= len(source) or not (keys or name in _SETS):
        return index if index < len(target) else None
    lists = id(source), id(target)
    if lists not in pairings:
        pairings[lists] = _paired(source, target, keys)
    return pairings[lists][index]


def _paired(source: list[Any], target: list[Any], keys: tuple[str, ...] | None) -> list[int | None]:
    """Gives the index in `target` of each item of `source`. Equal items are paired in order."""

    def identity(item: Any) -> str:
        if keys is None or type(item) is not dict:
            return repr(item)
        # Re-encoding fills a missing key with a zero.
        return repr([item.get(key) or _KEY_DEFAULTS.get(key) for key in keys])

    places: dict[str, list[int]] = {}
    for place in reversed(range(len(target))):
        places.setdefault(identity(target[place]), []).append(place)
    stacks = (places.get(identity(item)) for item in source)
    return [(left.pop() if len(left) > 1 else left[0]) if left else None for left in stacks]
