"""A VirtualMachine in each older version. v1alpha1 has a shape of its own, in `first_machine`."""

from vmgate.conversion import first_machine
from vmgate.conversion.additions import added_after, hide, restore
from vmgate.conversion.edits import assign, list_at, mapping_at, rename_annotation, without
from vmgate.kinds import VM_OPERATOR
from vmgate.releases import Target
from vmgate.values import Object, dig, drop

OLD_PAUSE, PAUSE = f"{VM_OPERATOR}/pause-reconcile", f"{VM_OPERATOR}/paused"
WITHOUT_IMAGE = ("v1alpha1", "v1alpha2")
WITH_TOP_LEVEL_CDROM = ("v1alpha3", "v1alpha4")
_WITH_FROZEN_AFFINITY = ("v1alpha2", "v1alpha3", "v1alpha4")

JOIN_DOMAIN = ("bootstrap", "sysprep", "sysprep", "identification", "joinDomain")
_RUN_ONCE = ("bootstrap", "sysprep", "sysprep", "guiRunOnce")
_UNATTENDED = ("bootstrap", "sysprep", "sysprep", "guiUnattended")
_TIME_ZONE = (*_UNATTENDED, "timeZone")
_CUSTOMIZE_AGAIN = ("bootstrap", "linuxPrep", "customizeAtNextPowerOn")
_PLAIN_SWITCHES = (
    ("advanced", "changeBlockTracking"),
    ("bootstrap", "linuxPrep", "hardwareClockIsUTC"),
)
_DHCP = ("dhcp4", "dhcp6")
# These bring back the mapping that holds them. Other additions go when their mapping goes.
_STICKY = (
    ("bootstrap", "disabled"),
    ("network", "vlans"),
)
_STICKY_WITHOUT_IMAGE = (
    *_STICKY,
    ("bootstrap", "cloudInit", "instanceID"),
    ("network", "domainName"),
)


def up(machine: Object, version: str, stored: Object | None, target: Target) -> Object:
    spec = machine["spec"]
    if version == "v1alpha1":
        if "ConfigMapTransportKept" in target.behaviours:
            machine = first_machine.note_config_map(machine)
        spec = first_machine.spec_up(spec, target)
    elif version == "v1alpha2":
        spec = _sysprep_up(spec)
    elif version in WITH_TOP_LEVEL_CDROM and "cdrom" in spec:
        spec = {**without(spec, ["cdrom"]), "hardware": {"cdrom": spec["cdrom"]}}
    if version in WITHOUT_IMAGE:
        machine = rename_annotation(machine, OLD_PAUSE, PAUSE)
        spec = assign(spec, ("image",), _image_in_use(machine))
    if stored is not None:
        spec = _restored(spec, mapping_at(stored, "spec"), version, target)
    return {**machine, "spec": with_zeros_of(target, spec)}


def with_zeros_of(target: Target, spec: Object) -> Object:
    """Keeps or drops the zeros that the target's Go types treat otherwise than the hub's."""
    if "PlainOptionalFields" in target.behaviours:
        spec = _with_plain_fields(spec)
    if "ZeroTimeZoneKept" in target.behaviours and type(dig(spec, *_UNATTENDED)) is dict:
        spec = assign(spec, _TIME_ZONE, dig(spec, *_TIME_ZONE, default=0))
    return spec


def down(hub: Object, version: str, target: Target) -> Object:
    machine, hub_spec = hub, hub["spec"]
    if version == "v1alpha1":
        machine = first_machine.down(hub, target)
        spec = machine["spec"]
    else:
        spec = hide(without_dhcp_off(hub_spec), added_after(version, target))
    if version == "v1alpha2":
        spec = _sysprep_down(spec, dig(hub_spec, "network", "domainName"))
    elif version in WITH_TOP_LEVEL_CDROM and "hardware" in spec:
        cdrom = dig(spec, "hardware", "cdrom")
        spec = assign(without(spec, ["hardware"]), ("cdrom",), cdrom)
    if version in WITHOUT_IMAGE:
        machine = rename_annotation(machine, PAUSE, OLD_PAUSE)
        if not spec.get("imageName") and (name := dig(hub_spec, "image", "name")):
            spec = {**spec, "imageName": name}
    return {**machine, "spec": spec}


def frozen_fields(version: str, target: Target) -> list[str]:
    """Names the fields of the spec that an update in this version cannot change."""
    frozen = []
    if version in WITHOUT_IMAGE and "ImageReference" in target.behaviours:
        frozen.append("imageName")
    if version in _WITH_FROZEN_AFFINITY and version < target.stored:
        frozen.append("affinity")
    return frozen


def forgotten_fields(version: str, target: Target) -> list[str]:
    """Names the fields of the spec that this version lacks, and that an update in it clears."""
    if version >= min(target.stored, "v1alpha5"):
        return []
    if "SnapshotNameRestored" in target.behaviours:
        return ["class"]
    return ["class", "currentSnapshot", "currentSnapshotName"]


def _with_plain_fields(spec: Object) -> Object:
    """Where Go has no pointer, a `false` is left out and an empty reference is written."""
    for path in _PLAIN_SWITCHES:
        if dig(spec, *path) is False:
            spec = drop(spec, path)
    for index, interface in enumerate(list_at(spec, "network", "interfaces")):
        if type(interface) is dict and "network" not in interface:
            spec = assign(spec, ("network", "interfaces", index, "network"), {"name": ""})
    return spec


def _image_in_use(machine: Object) -> Object | None:
    """A VM that has been stored before has no mutation ahead to resolve its image."""
    if not dig(machine, "metadata", "generation"):
        return None
    image = mapping_at(machine, "status", "image")
    if image.get("kind") and image.get("name"):
        return {"kind": image["kind"], "name": image["name"]}
    name = machine["spec"].get("imageName")
    return {"kind": "", "name": name} if name else None


def _sysprep_up(spec: Object) -> Object:
    if dig(spec, *_RUN_ONCE) == {}:
        spec = assign(spec, _RUN_ONCE, None)
    if domain := dig(spec, *JOIN_DOMAIN):
        spec = assign(assign(spec, JOIN_DOMAIN, None), ("network", "domainName"), domain)
    return spec


def _sysprep_down(spec: Object, domain: str | None) -> Object:
    sysprep = dig(spec, *_RUN_ONCE[:-1])
    if type(sysprep) is not dict:
        return spec
    if dig(spec, *_TIME_ZONE) == 0:
        spec = drop(spec, _TIME_ZONE)
    if "identification" in sysprep:
        spec = assign(spec, JOIN_DOMAIN, domain)
    return assign(spec, _RUN_ONCE, sysprep.get("guiRunOnce", {}))


def _dhcp_off(spec: Object) -> list[tuple[int, str]]:
    """Finds where DHCP is switched off outright, which only the hub can say."""
    return [
        (index, family)
        for index, interface in enumerate(list_at(spec, "network", "interfaces"))
        if type(interface) is dict
        for family in _DHCP
        if interface.get(family) is False
    ]


def without_dhcp_off(spec: Object) -> Object:
    for index, family in _dhcp_off(spec):
        spec = assign(spec, ("network", "interfaces", index, family), None)
    return spec


def _restored(spec: Object, stored: Object, version: str, target: Target) -> Object:
    behaviours = target.behaviours
    frozen = frozen_fields(version, target)
    holders = ["advanced"] if "AdvancedRestored" in behaviours else []
    if version in WITH_TOP_LEVEL_CDROM and "ControllersInSpec" in behaviours:
        holders.append("hardware")
    sticky: tuple[tuple[str, ...], ...] = _STICKY
    if version in WITHOUT_IMAGE:
        frozen.append("image")
        sticky = _STICKY_WITHOUT_IMAGE if version < target.stored else ()
    if version == "v1alpha1":
        stored = _as_first_version_restores(stored, spec, target)
        spec = first_machine.restore_shared_fields(spec, stored, target)
    spec = {
        **{name: {} for name in holders if name in stored},
        **(without(spec, frozen) if frozen else spec),
        **{name: stored[name] for name in frozen if name in stored},
    }
    if forgotten := stored.keys() & forgotten_fields(version, target):
        stored = without(stored, forgotten)
    if version == target.stored == "v1alpha2":  # here the domain is only ever `joinDomain`
        stored = drop(stored, ("network", "domainName"))
    spec = restore(spec, stored, added_after(version, target))
    for path in sticky:
        if (value := dig(stored, *path)) and not dig(spec, *path):
            spec = assign(spec, path, value)
    if version == "v1alpha1":
        return first_machine.without_claimless_volumes(spec)
    return _with_dhcp_off(spec, stored)


def _as_first_version_restores(stored: Object, spec: Object, target: Target) -> Object:
    """Leaves out of the stored spec what the target does not put back into v1alpha1."""
    if "AdvancedRestored" not in target.behaviours:
        stored = drop(stored, first_machine.PROVISIONING_MODE)
    if "GuestSettingsRestored" not in target.behaviours and "bootstrap" in spec:
        stored = drop(stored, _CUSTOMIZE_AGAIN)
    return stored


def _with_dhcp_off(spec: Object, stored: Object) -> Object:
    for index, family in _dhcp_off(stored):
        name = dig(stored, "network", "interfaces", index, "name")
        for place, interface in enumerate(list_at(spec, "network", "interfaces")):
            if dig(interface, "name") == name and family not in interface:
                spec = assign(spec, ("network", "interfaces", place, family), False)
    return spec
