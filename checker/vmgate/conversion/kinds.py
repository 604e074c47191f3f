"""Which kinds differ between versions, and the conversions of all but the VirtualMachine."""

from typing import Any

from vmgate.conversion import machine
from vmgate.conversion.additions import Additions, added_after, hide, restore
from vmgate.conversion.edits import (
    NEWEST,
    assign,
    list_at,
    mapping_at,
    operator_version,
    present,
    without,
)
from vmgate.kinds import IMAGE_KINDS, VM_OPERATOR
from vmgate.releases import Target
from vmgate.values import Object, dig

HUB = "v1alpha6"
RESOURCE_POLICY = "VirtualMachineSetResourcePolicy"
REPLICA_SET = "VirtualMachineReplicaSet"


def to_hub(obj: Object, stored: Object | None = None, target: Target = NEWEST) -> Object:
    """Gives the hub form of a re-encoded object.

    `stored` is the hub object from which it was converted down. The server keeps that in an
    annotation, and takes from it what the older version cannot hold.
    """
    version = operator_version(obj)
    if version in ("", HUB):
        return obj
    kind = obj["kind"]
    obj = {**obj, "apiVersion": f"{VM_OPERATOR}/{HUB}"}
    if kind in IMAGE_KINDS and version == "v1alpha1":
        return _image_up(obj)
    spec = obj.setdefault("spec", {})
    if type(spec) is not dict:
        return obj
    if kind == "VirtualMachine":
        return machine.up(obj, version, stored, target)
    if kind == RESOURCE_POLICY and version == "v1alpha1":
        spec = _resource_policy_up(spec)
    elif kind == REPLICA_SET:
        spec = assign(spec, ("template", "spec", "cdrom"), None)
    elif stored is not None and (additions := _restored_additions(kind, version)):
        spec = restore(spec, stored.get("spec"), additions)
    return {**obj, "spec": spec}


def from_hub(hub: Object, version: str, target: Target = NEWEST) -> Object:
    """Gives the re-encoded form of a hub object in the version of that name."""
    if version == HUB or operator_version(hub) != HUB:
        return hub
    kind = hub["kind"]
    obj = {**hub, "apiVersion": f"{VM_OPERATOR}/{version}"}
    spec = obj.setdefault("spec", {})
    if type(spec) is not dict:
        return obj
    if kind == "VirtualMachine":
        return machine.down(obj, version, target)
    if kind in IMAGE_KINDS and version == "v1alpha1":
        return _image_down(obj)
    if kind == RESOURCE_POLICY and version == "v1alpha1":
        return {**obj, "spec": _resource_policy_down(spec)}
    if kind == REPLICA_SET and (template := mapping_at(spec, "template", "spec")):
        spec = assign(spec, ("template", "spec"), machine.without_dhcp_off(template))
    return {**obj, "spec": hide(spec, hidden_in(kind, version, target))}


def hidden_in(kind: str, version: str, target: Target = NEWEST) -> Additions:
    """Gives the fields that the hub's spec has and this version's lacks."""
    if kind == "VirtualMachine":
        return added_after(version, target)
    if kind == REPLICA_SET:
        # No webhook converts a ReplicaSet, so nothing moves its CD-ROMs.
        unmoved = {"hardware": None} if version in machine.WITH_TOP_LEVEL_CDROM else {}
        return {"template": {"spec": {**added_after(version, target), **unmoved}}}
    if kind == "VirtualMachineGroup" and version != HUB:
        return {"bootOrder": {"powerOffDelay": None}}
    return _restored_additions(kind, version)


def _restored_additions(kind: str, version: str) -> Additions:
    if kind == "VirtualMachineService" and version != HUB:
        return {"ipFamilies": None, "ipFamilyPolicy": None}
    if kind == "VirtualMachinePublishRequest" and version < "v1alpha5":
        return {"backoffLimit": None}
    return {}


def _resource_policy_up(spec: Object) -> Object:
    groups = [dig(module, "groupname", default="") for module in list_at(spec, "clustermodules")]
    return present(
        {
            "clusterModuleGroups": groups,
            "folder": dig(spec, "folder", "name"),
            "resourcePool": spec.get("resourcepool"),
        }
    )


def _resource_policy_down(spec: Object) -> Object:
    modules = [{"groupname": name} for name in list_at(spec, "clusterModuleGroups")]
    return present(
        {
            "clustermodules": modules,
            "folder": present({"name": spec.get("folder")}),
            "resourcepool": spec.get("resourcePool"),
        }
    )


# The hub's status field, and where v1alpha1 has it.
_IMAGE_FACTS = {
    "name": ("status", "imageName"),
    "providerContentVersion": ("status", "contentVersion"),
    "providerItemID": ("spec", "imageID"),
    "hardwareVersion": ("spec", "hwVersion"),
    "osInfo": ("spec", "osInfo"),
    "productInfo": ("spec", "productInfo"),
}


def _image_up(image: Object) -> Object:
    provider = without(mapping_at(image, "spec", "providerRef"), ["namespace"])
    facts = {name: dig(image, *path) or None for name, path in _IMAGE_FACTS.items()}
    status = without(mapping_at(image, "status"), ["imageName", "contentVersion"])
    spec = {"providerRef": provider} if any(provider.values()) else {}
    return {**image, "spec": spec, "status": status | present(facts)}


def _image_down(hub: Object) -> Object:
    status = mapping_at(hub, "status")
    provider: Any = dig(hub, "spec", "providerRef", default={"kind": "", "name": ""})
    spec = {"imageID": "", "providerRef": provider, "type": ""}
    image = {**hub, "spec": spec, "status": without(status, _IMAGE_FACTS)}
    for name, path in _IMAGE_FACTS.items():
        if name in status:
            image = assign(image, path, status[name])
    return image


def survives(hub: Object, version: str, target: Target = NEWEST) -> bool:
    """Says whether the object is sure to be the same after a trip to that version and back."""
    if version == HUB or operator_version(hub) != HUB:
        return True
    if hub["kind"] != "VirtualMachine" or version < "v1alpha3":
        return False
    return not hub["spec"].keys() & machine.forgotten_fields(version, target)
