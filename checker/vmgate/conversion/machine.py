"""A VirtualMachine in each older version. v1alpha1 has a shape of its own, in `first_machine`."""

from vmgate.conversion import first_machine
from vmgate.conversion.additions import added_after, hide, restore
from vmgate.conversion.edits import GROUP, assign, list_at, mapping_at, rename_annotation, without
from vmgate.values import Object, dig

OLD_PAUSE, PAUSE = f"{GROUP}/pause-reconcile", f"{GROUP}/paused"
WITHOUT_IMAGE = ("v1alpha1", "v1alpha2")
WITH_TOP_LEVEL_CDROM = ("v1alpha3", "v1alpha4")
WITH_FROZEN_AFFINITY = ("v1alpha2", "v1alpha3", "v1alpha4")

JOIN_DOMAIN = ("bootstrap", "sysprep", "sysprep", "identification", "joinDomain")
_RUN_ONCE = ("bootstrap", "sysprep", "sysprep", "guiRunOnce")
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


def up(machine: Object, version: str, stored: Object | None) -> Object:
    spec = machine["spec"]
    if version == "v1alpha1":
        machine = first_machine.note_config_map(machine)
        spec = first_machine.spec_up(spec)
    elif version == "v1alpha2":
        spec = _sysprep_up(spec)
    elif version in WITH_TOP_LEVEL_CDROM and "cdrom" in spec:
        spec = {**without(spec, ["cdrom"]), "hardware": {"cdrom": spec["cdrom"]}}
    if version in WITHOUT_IMAGE:
        machine = rename_annotation(machine, OLD_PAUSE, PAUSE)
        spec = assign(spec, ("image",), _image_in_use(machine))
    if stored is not None:
        spec = _restored(spec, mapping_at(stored, "spec"), version)
    return {**machine, "spec": spec}


def down(hub: Object, version: str) -> Object:
    machine, hub_spec = hub, hub["spec"]
    if version == "v1alpha1":
        machine = first_machine.down(hub)
        spec = machine["spec"]
    else:
        spec = hide(without_dhcp_off(hub_spec), added_after(version))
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
    if "identification" in sysprep:
        spec = assign(spec, JOIN_DOMAIN, domain)
    return assign(spec, _RUN_ONCE, sysprep.get("guiRunOnce", {}))


def _dhcp_off(spec: Object) -> list[tuple[int, str]]:
    """Where DHCP is switched off outright, which only the hub can say."""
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


def _restored(spec: Object, stored: Object, version: str) -> Object:
    frozen = ["affinity"] if version in WITH_FROZEN_AFFINITY else []
    holders = ["advanced", "hardware"] if version in WITH_TOP_LEVEL_CDROM else ["advanced"]
    sticky: tuple[tuple[str, ...], ...] = _STICKY
    if version in WITHOUT_IMAGE:
        frozen += ["image", "imageName"]
        sticky = _STICKY_WITHOUT_IMAGE
    if version == "v1alpha1":
        spec = first_machine.restore_shared_fields(spec, stored)
    spec = {
        **{name: {} for name in holders if name in stored},
        **(without(spec, frozen) if frozen else spec),
        **{name: stored[name] for name in frozen if name in stored},
    }
    if version < "v1alpha5" and "class" in stored:
        stored = without(stored, ["class"])  # upstream forgets to restore it
    spec = restore(spec, stored, added_after(version))
    for path in sticky:
        if (value := dig(stored, *path)) and not dig(spec, *path):
            spec = assign(spec, path, value)
    if version == "v1alpha1":
        return first_machine.without_claimless_volumes(spec)
    return _with_dhcp_off(spec, stored)


def _with_dhcp_off(spec: Object, stored: Object) -> Object:
    for index, family in _dhcp_off(stored):
        name = dig(stored, "network", "interfaces", index, "name")
        for place, interface in enumerate(list_at(spec, "network", "interfaces")):
            if dig(interface, "name") == name and family not in interface:
                spec = assign(spec, ("network", "interfaces", place, family), False)
    return spec
