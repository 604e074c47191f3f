"""Predicts the vSphere configuration that a zone's policy meets when a VM is powered on.

Each prediction is a mapping with its `value`, its `source` in words, and the `field` of the VM
that it is owed to (the last step of that field's path). What cannot be predicted is None.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from vmgate import cel, quantity
from vmgate.context import Context, Request
from vmgate.errors import Unknown
from vmgate.findings import NotChecked
from vmgate.supervisor.keys import CLUSTER_API_LABELS, ZONE_LABEL
from vmgate.supervisor.operator.machine import MEBIBYTE, class_of, class_size
from vmgate.supervisor.webhooks.lookups import image_of
from vmgate.values import FieldPath, Object, dig, spell

_CLOUD_INIT_TYPE = "vmoperator.vmware.com/cloudinit-type"
_MMIO_SIZE = "vmoperator.vmware.com/pci-passthru-64bit-mmio-size"

_OPERATOR_KEYS = (
    "vmservice.namespacedName",
    "disk.enableUUID",
    "vmware.tools.gosc.ignoretoolscheck",
)
_ADVANCED_KEYS = {
    "preferHtEnabled": "numa.vcpu.preferHT",
    "hugePages1GEnabled": "sched.mem.lpage.enable1GPage",
    "timeTrackerLowLatencyEnabled": "timeTracker.lowLatency",
    "cpuAffinityExclusiveNoStatsEnabled": "sched.cpu.affinity.exclusiveNoStats",
    "vmxSwapEnabled": "sched.swap.vmxSwapEnabled",
    "pnumaNodeAffinity": "numa.nodeAffinity",
}
_VMXNET3_KEYS = {
    "rssOffloadEnabled": "rssoffload",
    "udpRssEnabled": "udpRSS",
    **{
        name: name for name in ("ctxPerDev", "pnicFeatures", "coalescingScheme", "coalescingParams")
    },
}
_CPUS = ("resources", "size", "cpu")
_MEMORY = ("resources", "size", "memory")
_IOMMU = ("cpuAdvanced", "iommuEnabled")
_MEMORY_LOCK = ("memoryAdvanced", "reservationLockedToMax")


class LiveConfiguration(cel.Lazy):
    """What rules read as `vm.live`. Each part is predicted when it is first asked for."""

    fields = frozenset(
        ("cpus", "memory", "hardwareVersion", "iommu", "memoryLocked", "extraConfig")
    )

    def __init__(self, request: Request) -> None:
        self._request = request
        self._spec = request.object["spec"]
        self._class = _required_class(request.context, self._spec)
        self._config = dig(self._class, "spec", "configSpec")
        self._size = class_size(self._class)
        self._is_resized = _is_resized(request)

    @cel.cached_field
    def cpus(self) -> Object | None:
        cpus = self._setting(_CPUS, self._size.get("cpu"), self._is_resized)
        return cpus and {**cpus, "value": quantity.parse(cpus["value"]).ceil()}

    @cel.cached_field
    def memory(self) -> Object | None:
        memory = self._setting(_MEMORY, self._size.get("memory"), self._is_resized)
        return memory and {**memory, "value": _whole_mebibytes(memory["value"])}

    @cel.cached_field
    def hardwareVersion(self) -> Object | None:
        """It also says whether it is `exact` or a lower bound."""
        return _hardware_version(self._request)

    @cel.cached_field
    def iommu(self) -> Object | None:
        is_overwritten = self._is_resized and "VMResize" in self._request.context.target.features
        return self._setting(_IOMMU, dig(self._config, "flags", "vvtdEnabled"), is_overwritten)

    @cel.cached_field
    def memoryLocked(self) -> Object | None:
        class_locks = dig(self._config, "memoryReservationLockedToMax")
        locked = self._setting(_MEMORY_LOCK, class_locks, self._is_resized)
        if class_locks and not (locked and locked["value"]) and _pins_memory(self._class):
            return _from_class(self._spec, class_locks)
        return locked

    @cel.cached_field
    def extraConfig(self) -> list[Object]:
        """The keys that are sure to be there, each with `key` in place of `value`."""
        return _extra_config(self._request.object, self._class)

    def _setting(self, path: FieldPath, of_class: Any, is_overwritten: bool) -> Object | None:
        spec = self._spec
        own = dig(spec, *path)
        if own is None or (is_overwritten and (self._class is None or of_class is not None)):
            return None if of_class is None else _from_class(spec, of_class)
        if "className" in spec and dig(self._request.context.written, "spec", *path) is None:
            return _from_class(spec, own)  # the operator's backfill
        return {"value": own, "source": spell(("spec", *path)), "field": path[-1]}


def version_number(text: object) -> int:
    """Gives the number in `21` or `vmx-21`, and zero if there is none."""
    spelt = re.fullmatch(r"(?i)(?:vmx-)?0*([0-9]{1,18})[0-9]*", str(text))
    return int(spelt[1]) if spelt else 0


def _required_class(context: Context, spec: Object) -> Object | None:
    if "className" not in spec:
        return None
    try:
        return context.inventory.get("VirtualMachineClass", spec["className"])
    except Unknown as unknown:
        context.not_checked.add(NotChecked(unknown.what, unknown.why))
        return None


def _is_resized(request: Request) -> bool:
    """A new class overwrites the size in the spec, whoever wrote it."""
    name = request.object["spec"].get("className")
    return bool(name and request.old and request.old.object["spec"].get("className") != name)


def _from_class(spec: Object, value: Any) -> Object:
    return {"value": value, "source": f'class "{spec["className"]}"', "field": "className"}


@lru_cache(maxsize=256)
def _whole_mebibytes(memory: str) -> str:
    size = quantity.parse(memory).ceil()
    return str(quantity.parse(f"{size // MEBIBYTE}Mi"))


def _devices(vm_class: Object | None) -> set[str]:
    """The vSphere types of the devices that a class adds."""
    changes = dig(vm_class, "spec", "configSpec", "deviceChange")
    listed = changes if isinstance(changes, list) else ()
    types = {str(dig(change, "device", "_typeName")) for change in listed}
    if any(dig(vm_class, "spec", "hardware", "devices", default={}).values()):
        types.add("VirtualPCIPassthrough")
    return types


def _pins_memory(vm_class: Object | None) -> bool:
    return not _devices(vm_class).isdisjoint(("VirtualPCIPassthrough", "VirtualSriovEthernetCard"))


def _hardware_version(request: Request) -> Object | None:
    context, old = request.context, request.old
    spec = request.object["spec"]
    if old is None:
        floors, exact = _version_floors(context, spec, context.written)
    elif reported := version_number(dig(old.status, "hardwareVersion")):
        floors, exact = [(reported, "the VM's status", ZONE_LABEL)], True
    else:
        floors, exact = _version_floors(context, old.object["spec"], old.applied or {})
        exact = exact and not _is_resized(request)
    floors.append(
        (spec.get("minHardwareVersion", 0), "spec.minHardwareVersion", "minHardwareVersion")
    )
    value, source, field = max(floors, key=lambda floor: floor[0])
    return {"value": value, "source": source, "field": field, "exact": exact} if value else None


def _version_floors(
    context: Context, spec: Object, manifest: Object
) -> tuple[list[tuple[int, str, str]], bool]:
    """What raises the version when the VM is built, and whether nothing else can."""
    vm_class = class_of(context, spec)
    of_class = f'class "{spec.get("className")}"'
    if vm_class is None and "className" in spec:
        return [], False  # a version in the class would overrule every floor
    if version := version_number(dig(vm_class, "spec", "configSpec", "version")):
        return [(version, of_class, "className")], True
    devices = _devices(vm_class)
    # The manifest, because the image's disks become claims only after the VM is built.
    volumes = dig(manifest, "spec", "volumes", default=())
    if "VirtualPCIPassthrough" in devices:
        floors = [(17, f"the passthrough devices of {of_class}", "className")]
    elif any(dig(volume, "persistentVolumeClaim") for volume in volumes):
        floors = [(15, "the use of claims", "volumes")]
    elif "VirtualTPM" in devices:
        floors = [(14, f"the virtual TPM of {of_class}", "className")]
    else:
        return [], False
    of_image = version_number(dig(image_of(context.inventory, spec), "status", "hardwareVersion"))
    return [*floors, (of_image, "the image", "image")], of_image > 0


def _extra_config(vm: Object, vm_class: Object | None) -> list[Object]:
    settings: dict[str, Object] = {}
    for keys, source, field in (*_own_keys(vm), *_class_keys(vm, vm_class)):
        for key in keys:
            settings.setdefault(key, {"key": key, "source": source, "field": field})
    return list(settings.values())


def _own_keys(vm: Object) -> Iterator[tuple[list[str], str, str]]:
    spec, metadata = vm["spec"], vm["metadata"]
    advanced = spec.get("advanced", {})
    operator = list(_OPERATOR_KEYS)
    if not any(label in metadata.get("labels", ()) for label in CLUSTER_API_LABELS):
        operator.append("vmservice.virtualmachine.resource.yaml")
    if written := [entry["key"] for entry in advanced.get("extraConfig", ())]:
        yield written, "spec.advanced.extraConfig", "extraConfig"
        operator.append("vmservice.extraconfig.managedKeys")
    yield operator, "the operator", ZONE_LABEL
    for name, key in _ADVANCED_KEYS.items():
        if name in advanced:
            yield [key], f"spec.advanced.{name}", "advanced"
    for index, interface in enumerate(dig(spec, "network", "interfaces", default=())):
        names = [
            _VMXNET3_KEYS[name] for name in interface.get("vmxnet3", ()) if name in _VMXNET3_KEYS
        ]
        names += [entry["key"] for entry in interface.get("advancedProperties", ())]
        if names:
            keys = [f"ethernet{index}.{name}" for name in names]
            yield keys, f'interface "{interface["name"]}"', "interfaces"
    bootstrap = spec.get("bootstrap", {})
    by_tools = dig(metadata, "annotations", _CLOUD_INIT_TYPE) == "cloudinitprep"
    if "cloudInit" in bootstrap and not by_tools and not bootstrap.get("disabled"):
        keys = ["guestinfo.metadata", "guestinfo.metadata.encoding"]
        if "cloudConfig" in bootstrap["cloudInit"] or "rawCloudConfig" in bootstrap["cloudInit"]:
            keys += ["guestinfo.userdata", "guestinfo.userdata.encoding"]
        yield keys, "cloud-init", "cloudInit"


def _class_keys(vm: Object, vm_class: Object | None) -> Iterator[tuple[list[str], str, str]]:
    if vm_class is None:
        return
    options = dig(vm_class, "spec", "configSpec", "extraConfig")
    listed = [dig(option, "key") for option in options] if isinstance(options, list) else []
    keys = [k for k in listed if isinstance(k, str) and k != "maintenance.vm.evacuation.poweroff"]
    if dig(vm_class, "spec", "reservedProfileID"):
        keys.append("resourcepool.vmResourceProfileId")
    wants_mmio = dig(vm, "metadata", "annotations", _MMIO_SIZE) != "0"
    if wants_mmio and "VirtualPCIPassthrough" in _devices(vm_class):
        keys += ["pciPassthru.use64bitMMIO", "pciPassthru.64bitMMIOSizeGB"]
    yield keys, f'class "{vm["spec"]["className"]}"', "className"
