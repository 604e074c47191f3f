"""Functions that tell advice about a manifest, its version and its volumes."""

from collections.abc import Callable
from typing import Any

from vmgate import conversion
from vmgate.rules.evaluation.vm_facts import VMFacts
from vmgate.rules.functions import neighbours, sync, zone_policy
from vmgate.supervisor.operator.hardware import slot_of
from vmgate.supervisor.operator.machine import UNKNOWN_DISKS, image_disks
from vmgate.values import Object, dig, spell


def _newest_version(vm: VMFacts) -> str:
    """Gives the target's newest version of the kind that is not deprecated, or an empty string."""
    context = vm.request.context
    current = [
        name
        for name, version in context.versions.items()
        if not version.deprecated and version.release == context.version.release
    ]
    return max(current, default="")


def _ignored_edits(vm: VMFacts) -> list[Object]:
    """Gives the edits that conversion throws away.

    Each has its `path` in words, and the `step` towards it from the field that it is `under`.
    """
    context, _, old, _ = vm.request
    if old is None or old.applied is None:
        return []
    edits = []
    for path in conversion.ignored_edits(old.applied, context.written, old.object, context.target):
        under, step = path[1:3] if len(path) > 2 and dig(context.written, *path[:2]) else path[:2]
        edits.append({"path": spell(path), "under": under, "step": step})
    return edits


def _bootstrap_source_kind(vm: VMFacts) -> str:
    """Gives the kind of the objects that the VM's bootstrap names: Secret or ConfigMap."""
    from vmgate.guest.bootstrap_data import source_kind

    return source_kind(vm.request)


def _volumes_on_image_slots(vm: VMFacts) -> list[int]:
    """Gives the indexes of the removable volumes that sit in a slot of the image's disks."""
    spec = vm.request.object["spec"]
    slots = image_disks(vm.request.context, spec)
    units = {slot.unit for slot in slots}
    return [
        index
        for index, volume in enumerate(spec["volumes"])
        if volume.get("removable", True)
        and volume.get("unitNumber") in units
        and slot_of(volume) in slots
    ]


def _unpinned_volumes(vm: VMFacts) -> list[int]:
    """Gives the indexes of the volumes that the manifest names without their whole slot."""
    written = dig(vm.request.context.written, "spec", "volumes", default=())
    names = {v.get("name") for v in written if isinstance(v, dict) and slot_of(v) is None}
    volumes = vm.request.object["spec"]["volumes"]
    return [index for index, volume in enumerate(volumes) if volume["name"] in names]


def _is_applied_once(vm: VMFacts) -> bool:
    """Says whether the deployer never sends an update."""
    unit = vm.request.context.unit
    return unit.create_only or unit.recreates


def _assumes_boot_disk(vm: VMFacts) -> bool:
    """Says whether the image's disks are not known, so that one is assumed."""
    return UNKNOWN_DISKS in vm.request.context.not_checked


def _is_deprecated(vm: VMFacts) -> bool:
    """Says whether the manifest's API version is deprecated on the target."""
    return vm.request.context.version.deprecated


def _is_live(vm: VMFacts) -> bool:
    """Says whether the old object comes from a snapshot."""
    return bool(vm.request.old and vm.request.old.is_live)


def _lost_fields(written: Object) -> list[list[str | int]]:
    """Gives the paths of a manifest's fields that never reach the stored object."""
    return list(map(list, conversion.lost_fields(written)))


FUNCTIONS: dict[str, Callable[..., Any]] = {
    **neighbours.FUNCTIONS,
    **sync.FUNCTIONS,
    **zone_policy.FUNCTIONS,
    "assumesBootDisk": _assumes_boot_disk,
    "bootstrapSourceKind": _bootstrap_source_kind,
    "ignoredEdits": _ignored_edits,
    "isAppliedOnce": _is_applied_once,
    "isDeprecated": _is_deprecated,
    "isLive": _is_live,
    "lostFields": _lost_fields,
    "newestVersion": _newest_version,
    "unpinnedVolumes": _unpinned_volumes,
    "volumesOnImageSlots": _volumes_on_image_slots,
}
