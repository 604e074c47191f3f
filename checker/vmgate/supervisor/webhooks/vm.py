"""The mutating webhook of VirtualMachine. What it refuses is in the pack's `mutation` layer."""

from collections.abc import Callable
from contextlib import suppress

from vmgate.context import Context, Request
from vmgate.conversion.first_machine import in_group_of
from vmgate.errors import Unknown
from vmgate.inventory.networks import PROVIDERS, Provider
from vmgate.kinds import IMAGE_KINDS
from vmgate.supervisor import keys
from vmgate.supervisor.operator import marks, upgrade
from vmgate.supervisor.operator.machine import attached_disks
from vmgate.supervisor.operator.placement import place_cdroms, place_volumes
from vmgate.supervisor.webhooks import lookups
from vmgate.values import Object, dig, drop, put

_INTERFACES = ("network", "interfaces")
_PLAIN_MODES = {"diskMode": "Persistent", "sharingMode": "None"}
_APPLICATION_MODES = {
    "OracleRAC": {"diskMode": "IndependentPersistent", "sharingMode": "MultiWriter"},
    "MicrosoftWSFC": {"diskMode": "IndependentPersistent", "sharingMode": "None"},
}


def mutate(request: Request) -> Object | None:
    """Gives the changed VM, or None if the webhook passes the request on as it came."""
    if request.old is None:
        return _on_create(request.context, request.object)
    return _on_update(request, request.old.object)


def _on_create(context: Context, vm: Object) -> Object:
    behaviours = context.target.behaviours
    spec = {"powerState": "PoweredOn", **vm["spec"]}
    wants_interface = keys.NO_DEFAULT_NIC not in upgrade.annotations_of(vm)
    if wants_interface and not dig(spec, *_INTERFACES) and not dig(spec, "network", "disabled"):
        spec = put(spec, _INTERFACES, [{"name": "eth0"}])
    if wants_interface or "ListedInterfacesCompleted" in behaviours:
        spec = _with_network_references(context, spec)
    spec = _with_cdrom_image_kinds(spec, lambda name: True)
    if "GeneratedIdentifiers" in behaviours:
        spec = upgrade.with_identifiers(spec)
    spec = _with_image(context, spec)
    if "BringYourOwnEncryptionKey" in context.target.features:
        spec = _with_encryption_class(context, spec)
    if "ImmutableClasses" in context.target.features:
        spec = _with_class_pair(context, spec)
    if "VMSharedDisks" in context.target.features:
        spec = _with_volume_modes(spec)
    if "ControllersInSpec" in behaviours and not dig(spec, "hardware", "ideControllers"):
        spec = put(spec, ("hardware", "ideControllers"), [{"busNumber": 0}, {"busNumber": 1}])
    created_at = {
        keys.CREATED_AT_BUILD: context.assumptions.build,
        keys.CREATED_AT_SCHEMA: context.target.stored,
    }
    return upgrade.annotated({**vm, "spec": spec}, created_at)


def _on_update(request: Request, old: Object) -> Object | None:
    context, features = request.context, request.context.target.features
    vm = request.object
    if "ImmutableClasses" in features:
        # On its own, this step does not count as a change.
        vm = {**vm, "spec": _with_class_pair(context, vm["spec"])}
    unchanged = vm
    if "VMResize" in features or "VMResizeCPUMemory" in features:
        vm = _with_last_class(context, vm, old["spec"])
    if "VMGroups" in features:
        vm = without_stale_group_state(vm, old, _power_changed(vm, old))
    spec = _with_restart_time(vm["spec"], old["spec"])
    if "MutableNetworks" in features:
        spec = _with_network_references(context, spec)
    if has_cdroms := bool(_cdroms(spec)):
        old_images = [cdrom["image"] for cdrom in _cdroms(old["spec"])]
        spec = _with_cdrom_image_kinds(
            spec, lambda name: {"kind": IMAGE_KINDS[0], "name": name} in old_images
        )
    shared_disks = "VMSharedDisks" in features
    if (shared_disks or "AllDisksArePVCs" in features) and upgrade.is_upgraded(context, vm):
        spec = place_volumes(_with_volume_modes(spec))
        if shared_disks and has_cdroms:
            spec = place_cdroms(spec, attached_disks(request))
    if "TelcoVMServiceAPI" in features and upgrade.feature_bits(context, vm) & upgrade.TELCO:
        spec = upgrade.with_interface_types(spec)
    return None if vm is unchanged and spec is unchanged["spec"] else {**vm, "spec": spec}


def _cdroms(spec: Object) -> list[Object]:
    drives: list[Object] = spec.get("hardware", {}).get("cdrom", [])
    return drives


def _with_network_references(context: Context, spec: Object) -> Object:
    behaviours, network = context.target.behaviours, spec.get("network", {})
    if network.get("disabled") and "DisabledNetworkCompleted" not in behaviours:
        return spec
    is_incomplete = any if "PartialReferencesCompleted" in behaviours else all
    for index, interface in enumerate(network.get("interfaces", ())):
        reference = interface.get("network", {})
        if is_incomplete(("apiVersion" not in reference, "kind" not in reference)):
            provider = _default_provider(context, reference)
            api_version = in_group_of(context.target, provider.api_version)
            default = {"apiVersion": api_version, "kind": provider.kinds[0], "name": ""}
            spec = put(spec, (*_INTERFACES, index, "network"), default | reference)
    return spec


def _default_provider(context: Context, reference: Object) -> Provider:
    with suppress(Unknown):
        for provider in lookups.network_providers(context):
            return provider
    # The provider is not known, so take the one under which the reference makes sense.
    for provider in PROVIDERS.values():
        same_group = reference.get("apiVersion", "").startswith(provider.api_version.split("/")[0])
        if same_group or reference.get("kind") in provider.kinds:
            return provider
    return PROVIDERS["VPC"]


def _with_cdrom_image_kinds(spec: Object, applies: Callable[[str], bool]) -> Object:
    for index, cdrom in enumerate(_cdroms(spec)):
        if not cdrom["image"]["kind"] and applies(cdrom["image"]["name"]):
            spec = put(spec, ("hardware", "cdrom", index, "image", "kind"), IMAGE_KINDS[0])
    return spec


def _with_image(context: Context, spec: Object) -> Object:
    name = lookups.image_name_of(spec)
    if not name:
        return spec
    image = {"kind": IMAGE_KINDS[0], "name": keys.UNRESOLVED_IMAGE}
    with suppress(Unknown):
        can_tell = context.inventory.can_tell_of(name, *IMAGE_KINDS)
        for found in lookups.images_named(context.inventory, name)[:1] if can_tell else ():
            image = {"kind": found["kind"], "name": found["metadata"]["name"]}
    is_display_name = not name.startswith("vmi-") and name not in context.placeholders
    if is_display_name and "ImageNameOverwritten" in context.target.behaviours:
        is_known = image["name"] != keys.UNRESOLVED_IMAGE
        name = image["name"] if is_known else keys.UNKNOWN_IMAGE_ID
    return {"image": image, **spec, "imageName": name}


def _with_encryption_class(context: Context, spec: Object) -> Object:
    if dig(spec, "crypto", "encryptionClassName"):
        return spec
    with suppress(Unknown):
        defaults = lookups.default_encryption_classes(context.inventory)
        if len(defaults) == 1 and lookups.is_encrypted(context, spec.get("storageClass", "")):
            return put(spec, ("crypto", "encryptionClassName"), defaults[0])
    return spec


def _with_class_pair(context: Context, spec: Object) -> Object:
    """Fills in the class from its active instance, or the other way round."""
    if "className" in spec and "class" not in spec:
        if instance := lookups.active_instance(context.inventory, spec["className"]):
            reference = {key: instance[key] for key in ("apiVersion", "kind")}
            return {**spec, "class": {**reference, "name": instance["metadata"]["name"]}}
    elif "class" in spec and "className" not in spec:
        instance = context.inventory.find("VirtualMachineClassInstance", spec["class"]["name"])
        for name in lookups.owning_classes(instance or {}):
            return {**spec, "className": name}
    return spec


def _with_volume_modes(spec: Object) -> Object:
    volumes = [
        volume
        if "diskMode" in volume and "sharingMode" in volume
        else _APPLICATION_MODES.get(volume.get("applicationType"), _PLAIN_MODES) | volume
        for volume in spec.get("volumes", ())
    ]
    return spec if volumes == spec.get("volumes", []) else {**spec, "volumes": volumes}


def _with_last_class(context: Context, vm: Object, old_spec: Object) -> Object:
    spec = vm["spec"]
    resized = spec.get("className") != old_spec.get("className")
    if "ImmutableClasses" in context.target.features:
        instance = dig(spec, "class", "name")
        resized = resized or instance is None or instance != dig(old_spec, "class", "name")
    if not resized or keys.LAST_RESIZED in upgrade.annotations_of(vm):
        return vm
    return upgrade.annotated(vm, {keys.LAST_RESIZED: marks.class_note(old_spec)})


def _with_restart_time(spec: Object, old_spec: Object) -> Object:
    asked, last = spec.get("nextRestartTime", ""), old_spec.get("nextRestartTime")
    if asked.lower() == "now":
        return {**spec, "nextRestartTime": keys.later_than(last)}
    return {**spec, "nextRestartTime": last} if last and not asked else spec


def _power_changed(vm: Object, old: Object) -> bool:
    return bool(vm["spec"].get("powerState") != old["spec"].get("powerState"))


def without_stale_group_state(member: Object, old: Object, power_changed: bool) -> Object:
    """Drop what a group left on a VM or child group that leaves it or is powered on its own."""
    if power_changed:
        power_time = upgrade.annotations_of(member).get(keys.POWER_TIME)
        if power_time and power_time == upgrade.annotations_of(old).get(keys.POWER_TIME):
            member = drop(member, ("metadata", "annotations", keys.POWER_TIME))
    left = old["spec"].get("groupName")
    if left and left != member["spec"].get("groupName"):
        for index, owner in enumerate(dig(member, "metadata", "ownerReferences", default=[])):
            if (owner.get("kind"), owner.get("name")) == ("VirtualMachineGroup", left):
                return drop(member, ("metadata", "ownerReferences", index))
    return member
