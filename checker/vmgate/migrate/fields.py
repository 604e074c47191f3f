"""The steps that take the fields of a manifest, or of a patch, to a newer version.

They say how the text changes. Whether the meaning stays is for `proof` to find out, from the
server's own conversion.
"""

from typing import Any

from vmgate.context import Context
from vmgate.conversion.edits import list_at, mapping_at
from vmgate.conversion.first_machine import (
    BOOT_CAPACITY,
    FROM_CONFIG_MAP,
    TRANSPORTS,
    boot_volume,
    provisioning_mode,
    source_field,
    spec_up,
)
from vmgate.conversion.kinds import REPLICA_SET, RESOURCE_POLICY
from vmgate.conversion.machine import JOIN_DOMAIN, OLD_PAUSE, PAUSE
from vmgate.fix.text.steps import Step, stepped
from vmgate.kinds import VM_OPERATOR, version_of
from vmgate.migrate.model import Unproven
from vmgate.migrate.versions import is_older
from vmgate.values import FieldPath, Object, dig, leaves, spell

_ANNOTATIONS = ("metadata", "annotations")
_DEFAULT_TIME_ZONE = 85
_POWER_MODES = ("powerOffMode", "suspendMode", "restartMode")
_PROVISIONING_MODE = "defaultVolumeProvisioningMode"


class Rewrite:
    """`value` is a manifest or a patch, and `context` that of the object that it goes into."""

    def __init__(self, value: Object, context: Context, to: str, *, is_patch: bool) -> None:
        self.value, self.is_patch = value, is_patch
        self.built, self.target = context.written, context.target
        self.steps: list[Step] = []
        self.notes: list[str] = []
        self._old, self._to = version_of(self.built), to
        group, kind = context.identity[:2]
        if str(value.get("apiVersion")).startswith(f"{group}/"):
            self.set(("apiVersion",), f"{group}/{to}")
        if group != VM_OPERATOR:
            return
        if not is_patch:
            _without_nulls(self)
        if kind == "VirtualMachine":
            _machine(self, ("spec",))
        elif kind == REPLICA_SET:
            _machine(self, ("spec", "template", "spec"))
        elif kind == RESOURCE_POLICY and self.reaches("v1alpha2"):
            _resource_policy(self)

    def reaches(self, version: str) -> bool:
        """Whether the way to the new version includes the change that `version` brought."""
        return is_older(self._old, version) and not is_older(self._to, version)

    def converted(self, **spec: Any) -> Object:
        """Gives what the server makes of these fields of a v1alpha1 VM."""
        return spec_up(spec)

    def has(self, path: FieldPath) -> bool:
        return path[-1] in mapping_at(self.value, *path[:-1])

    def get(self, path: FieldPath) -> Any:
        return dig(self.value, *path)

    def take(self, step: Step) -> None:
        self.value = stepped(self.value, step)
        self.steps.append(step)

    def set(self, path: FieldPath, value: Any, after: str | None = None) -> None:
        if self.get(path) != value:
            self.take(Step("set", path, value, after))

    def move(self, parent: FieldPath, key: str, *to: str) -> None:
        if self.has((*parent, key)):
            self.take(Step("move", (*parent, key), (*parent, *to)))

    def remove(self, path: FieldPath) -> None:
        if isinstance(path[-1], int) or self.has(path):
            self.take(Step("remove", path))

    def discard(self, path: FieldPath) -> None:
        """Removes what the server never kept, and says so."""
        if self.get(path):
            self.notes.append(f"{spell(path)} is removed: the server already discards it")
        self.remove(path)


def _without_nulls(rewrite: Rewrite) -> None:
    """Conversion drops a null, but in the stored version server-side apply refuses one."""
    for path, leaf in list(leaves(rewrite.get(("spec",)), ("spec",))):
        is_free_form = not {"cloudConfig", "configSpec"}.isdisjoint(path)
        if leaf is None and len(path) > 1 and isinstance(path[-1], str) and not is_free_form:
            rewrite.remove(path)


def _machine(rewrite: Rewrite, spec: FieldPath) -> None:
    if rewrite.reaches("v1alpha2"):
        _power(rewrite)
        _interfaces(rewrite)
        _bootstrap(rewrite)
        _advanced(rewrite)
        _volumes(rewrite)
        if rewrite.get((*spec, "resourcePolicyName")) == "" and not rewrite.is_patch:
            rewrite.remove((*spec, "resourcePolicyName"))
        rewrite.move(spec, "resourcePolicyName", "reserved", "resourcePolicyName")
        rewrite.discard((*spec, "ports"))
    if rewrite.reaches("v1alpha3"):
        rewrite.move(_ANNOTATIONS, OLD_PAUSE, PAUSE)
        _sysprep(rewrite)
    if rewrite.reaches("v1alpha5"):
        rewrite.move(spec, "cdrom", "hardware", "cdrom")
    if rewrite.reaches("v1alpha6"):  # before it, false means the same as unset
        interfaces = (*spec, "network", "interfaces")
        for index in range(len(list_at(rewrite.value, *interfaces))):
            for family in ("dhcp4", "dhcp6"):
                if rewrite.get((*interfaces, index, family)) is False:
                    rewrite.remove((*interfaces, index, family))


def _power(rewrite: Rewrite) -> None:
    for field in ("powerState", *_POWER_MODES):
        if isinstance(word := rewrite.get(("spec", field)), str):
            rewrite.set(("spec", field), rewrite.converted(**{field: word}).get(field, word))
    if rewrite.is_patch:
        return
    missing = [mode for mode in _POWER_MODES if not rewrite.get(("spec", mode))]
    after = next(filter(lambda key: rewrite.has(("spec", key)), ("powerState", "className")), None)
    for mode in missing:
        rewrite.set(("spec", mode), "Hard", after)
        after = mode
    if missing:
        rewrite.notes.append(
            "the power modes that were left out are now written as Hard, the default of v1alpha1;"
            " later versions default to TrySoft"
        )


def _interfaces(rewrite: Rewrite) -> None:
    at = ("spec", "networkInterfaces")
    if not rewrite.get(at):
        if rewrite.is_patch:
            rewrite.move(("spec",), at[-1], "network", "interfaces")
        rewrite.remove(at)
    for index, old in enumerate(list_at(rewrite.value, *at)):
        if not isinstance(old, dict):
            continue
        item = (*at, index)
        rewrite.take(Step("prepend", (*item, "name"), f"eth{index}"))
        for field in ("ethernetCardType", "providerRef"):
            rewrite.discard((*item, field))
        converted = rewrite.converted(networkInterfaces=[old])
        reference = mapping_at(converted, "network", "interfaces", 0, "network")
        if "kind" in reference:
            rewrite.move(item, "networkType", "network", "kind")
            rewrite.set((*item, "network", "kind"), reference["kind"])
            rewrite.take(Step("prepend", (*item, "network", "apiVersion"), reference["apiVersion"]))
        rewrite.discard((*item, "networkType"))
        if reference:
            rewrite.move(item, "networkName", "network", "name")
            rewrite.set((*item, "network", "name"), reference["name"])
        rewrite.remove((*item, "networkName"))
    rewrite.move(("spec",), at[-1], "network", "interfaces")


def _bootstrap(rewrite: Rewrite) -> None:
    written = mapping_at(rewrite.value, "spec", "vmMetadata")
    if not (any(written.values()) or rewrite.is_patch):
        rewrite.remove(("spec", "vmMetadata"))
        return
    rewrite.move(("spec",), "vmMetadata", "bootstrap")
    if not written:
        return
    at = ("spec", "bootstrap")
    transport = written.get("transport") or dig(rewrite.built, "spec", "vmMetadata", "transport")
    if transport not in TRANSPORTS:
        raise Unproven(
            "spec.vmMetadata has no known transport, so the server discards it;"
            " name the transport, or remove the field"
        )
    source = source_field(written)
    converted = rewrite.converted(vmMetadata={**written, "transport": transport})
    for path, leaf in leaves(converted["bootstrap"]):
        if path[-1] in ("name", "rawProperties"):
            rewrite.move(at, source, *map(str, path))
        rewrite.set((*at, *path), leaf)
    for old in ("transport", "secretName", "configMapName"):
        rewrite.remove((*at, old))
    if written.get("configMapName") and not rewrite.has((*_ANNOTATIONS, FROM_CONFIG_MAP)):
        rewrite.set((*_ANNOTATIONS, FROM_CONFIG_MAP), "true")
        rewrite.notes.append(
            f"the bootstrap data stays in its ConfigMap through the annotation {FROM_CONFIG_MAP};"
            " to do without that, make it a Secret of the same name"
        )


def _advanced(rewrite: Rewrite) -> None:
    mode = provisioning_mode(mapping_at(rewrite.value, "spec"))
    at, old, new = ("spec", "advanced"), "defaultVolumeProvisioningOptions", _PROVISIONING_MODE
    rewrite.move(("spec",), "advancedOptions", "advanced")
    if mode:
        rewrite.move(at, old, new)
        rewrite.set((*at, new), mode)
    rewrite.remove((*at, old))
    if rewrite.get(at) == {}:
        rewrite.remove(at)


def _volumes(rewrite: Rewrite) -> None:
    at = ("spec", "volumes")
    volumes, boot = list_at(rewrite.value, *at), boot_volume(mapping_at(rewrite.value, "spec"))
    if boot is not None:
        capacity = dig(volumes, boot, *BOOT_CAPACITY, default="0")
        rewrite.set(("spec", "advanced", "bootDiskCapacity"), capacity)
    for index, volume in reversed(list(enumerate(volumes))):
        if dig(volume, "persistentVolumeClaim") is not None:
            rewrite.remove((*at, index, "vSphereVolume"))
        elif index == boot:
            rewrite.remove((*at, index))
        elif volume:
            rewrite.discard((*at, index))
    if volumes and not rewrite.get(at) and not rewrite.is_patch:
        rewrite.remove(at)


def _sysprep(rewrite: Rewrite) -> None:
    at, domain = ("spec", "bootstrap", "sysprep", "sysprep"), ("spec", *JOIN_DOMAIN)
    if rewrite.get(domain):
        rewrite.take(Step("move", domain, ("spec", "network", "domainName")))
    rewrite.remove(domain)
    if rewrite.is_patch:
        return
    if rewrite.get((*at, "guiRunOnce")) == {}:  # v1alpha2 cannot tell that from none
        rewrite.remove((*at, "guiRunOnce"))
    unattended, zone = rewrite.get((*at, "guiUnattended")), (*at, "guiUnattended", "timeZone")
    if not isinstance(unattended, dict) or unattended.get("timeZone"):
        return
    if "ZeroTimeZoneKept" in rewrite.target.behaviours:
        rewrite.set(zone, 0)
    elif "timeZone" in unattended or not any(unattended.values()):
        # Server-side apply would prune a mapping that holds nothing but the default.
        rewrite.set(zone, _DEFAULT_TIME_ZONE)


def _resource_policy(rewrite: Rewrite) -> None:
    rewrite.move(("spec",), "resourcepool", "resourcePool")
    folder = ("spec", "folder")
    if name := rewrite.get((*folder, "name")):
        rewrite.set(folder, name)
    elif isinstance(rewrite.get(folder), dict):
        rewrite.remove(folder)
    for index, module in enumerate(list_at(rewrite.value, "spec", "clustermodules")):
        if module is not None:
            rewrite.set(("spec", "clustermodules", index), dig(module, "groupname", default=""))
    rewrite.move(("spec",), "clustermodules", "clusterModuleGroups")
