"""The operator's own patches to a new VM: the upgrade, with its backfill, and registration."""

from functools import cache, lru_cache

from vmgate.context import Context
from vmgate.supervisor import keys
from vmgate.supervisor.operator.hardware import Bus, Slot, new_controller, slot_of, with_controllers
from vmgate.supervisor.operator.machine import class_of, class_size, image_disks
from vmgate.values import Object, dig, put

_BASE, _SHARED_DISKS, _DISKS_AS_CLAIMS, TELCO = 1, 2, 4, 8
_IDE_BUSES: tuple[Bus, ...] = (("IDE", 0), ("IDE", 1))


def annotations_of(obj: Object) -> dict[str, str]:
    return obj["metadata"].get("annotations") or {}


def annotated(obj: Object, annotations: dict[str, str]) -> Object:
    current = annotations_of(obj)
    if annotations.items() <= current.items():
        return obj
    return {**obj, "metadata": {**obj["metadata"], "annotations": current | annotations}}


@cache
def required_bits(features: frozenset[str]) -> int:
    bits = _BASE
    if "VMSharedDisks" in features:
        bits |= _SHARED_DISKS | _DISKS_AS_CLAIMS
    if "AllDisksArePVCs" in features:
        bits |= _DISKS_AS_CLAIMS
    if "TelcoVMServiceAPI" in features:
        bits |= TELCO
    return bits


def feature_bits(context: Context, vm: Object) -> int:
    """Gives the backfills that are done. A number with an unknown bit counts as none."""
    bits = _number(annotations_of(vm).get(keys.UPGRADED_FEATURES))
    limit = 2 * TELCO if "TelcoFeatureBit" in context.target.behaviours else TELCO
    return bits if bits < limit else 0


@lru_cache(maxsize=64)
def _number(text: str | None) -> int:
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 10 else 0


def is_upgraded(context: Context, vm: Object) -> bool:
    target, annotations = context.target, annotations_of(vm)
    if "SchemaUpgrade" not in target.behaviours:
        return True
    required = required_bits(target.features) if "FeatureUpgrade" in target.behaviours else 0
    return (
        annotations.get(keys.UPGRADED_BUILD) == context.assumptions.build
        and annotations.get(keys.UPGRADED_SCHEMA) == target.stored
        and feature_bits(context, vm) & required == required
    )


def stamp_versions(context: Context, vm: Object) -> Object:
    """Makes the first patch, which notes the operator's build and its stored version."""
    versions = {
        keys.UPGRADED_BUILD: context.assumptions.build,
        keys.UPGRADED_SCHEMA: context.target.stored,
    }
    return annotated(vm, versions)


def backfill(context: Context, vm: Object) -> Object:
    """Makes the second patch, which writes into the spec what the vSphere VM turned out to have."""
    done, required = feature_bits(context, vm), required_bits(context.target.features)
    due = required & ~done
    spec = vm["spec"]
    vm_class = class_of(context, spec)
    disks = image_disks(context, spec) if due & (_DISKS_AS_CLAIMS | _SHARED_DISKS) else []
    if "InstanceStorage" in context.target.features:
        spec = _with_instance_storage(spec, vm_class)
    if due & _BASE:
        spec = with_identifiers(spec)
    if due & _DISKS_AS_CLAIMS:
        spec = _with_image_volumes(spec, vm["metadata"].get("name", ""), disks)
    if due & _SHARED_DISKS:
        buses = (*_IDE_BUSES, *((disk.type, disk.bus) for disk in disks))
        controllers = {bus: new_controller(bus) for bus in buses}
        spec = {**spec, "hardware": with_controllers(spec.get("hardware", {}), controllers)}
    if due & TELCO:
        spec = with_interface_types(_with_size(spec, class_size(vm_class)))
    if "FeatureUpgrade" in context.target.behaviours:
        vm = annotated(vm, {keys.UPGRADED_FEATURES: str(done | required)})
    return {**vm, "spec": spec}


def register_disks(context: Context, vm: Object) -> Object:
    """Each of the image's disks becomes a claim with the name of its volume."""
    volumes = vm["spec"].get("volumes", ())
    if "AllDisksArePVCs" not in context.target.features:
        return vm
    for index, volume in enumerate(volumes):
        unclaimed = "persistentVolumeClaim" not in volume
        if unclaimed and slot_of(volume) in image_disks(context, vm["spec"]):
            path = ("spec", "volumes", index, "persistentVolumeClaim")
            vm = put(vm, path, {"claimName": volume["name"]})
    return vm


def with_identifiers(spec: Object) -> Object:
    spec = {"biosUUID": keys.BIOS_UUID, "instanceUUID": keys.INSTANCE_UUID, **spec}
    cloud_init = dig(spec, "bootstrap", "cloudInit")
    if cloud_init is not None and "instanceID" not in cloud_init:
        spec = put(spec, ("bootstrap", "cloudInit", "instanceID"), spec["biosUUID"])
    return spec


def with_interface_types(spec: Object) -> Object:
    interfaces = spec.get("network", {}).get("interfaces", ())
    if all("type" in interface for interface in interfaces):
        return spec
    typed = [{"type": "VMXNet3", **interface} for interface in interfaces]
    return put(spec, ("network", "interfaces"), typed)


def _with_image_volumes(spec: Object, vm_name: str, disks: list[Slot]) -> Object:
    volumes = spec.get("volumes", [])
    pinned = {slot_of(volume) for volume in volumes}
    added = [
        {
            "name": f"{vm_name[:54]}-d15c{number:04x}",  # the operator's suffix is random
            **disk.as_fields(),
            "diskMode": "Persistent",
            "sharingMode": "None",
            "removable": False,
        }
        for number, disk in enumerate(disks)
        if disk not in pinned
    ]
    return {**spec, "volumes": volumes + added} if added else spec


def _with_instance_storage(spec: Object, vm_class: Object | None) -> Object:
    storage = dig(vm_class, "spec", "hardware", "instanceStorage", default={})
    volumes = spec.get("volumes", [])
    if "volumes" not in storage or any(map(is_instance_storage, volumes)):
        return spec
    added = [
        {
            "name": f"instance-pvc-{number}",
            "persistentVolumeClaim": {
                "claimName": f"instance-pvc-{number}",
                "instanceVolumeClaim": {"storageClass": storage.get("storageClass", ""), **disk},
            },
            "removable": True,
        }
        for number, disk in enumerate(storage["volumes"])
    ]
    return {**spec, "volumes": volumes + added}


def is_instance_storage(volume: Object) -> bool:
    return "instanceVolumeClaim" in volume.get("persistentVolumeClaim", ())


def _with_size(spec: Object, size: Object) -> Object:
    written = dig(spec, "resources", "size", default={})
    if size.keys() <= written.keys():
        return spec
    return put(spec, ("resources", "size"), size | written)
