"""The conversion webhook, as a server-side apply uses it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from vmgate.apiserver.apply import Conversion
from vmgate.conversion.edits import NEWEST, assign, mapping_at, operator_version, without
from vmgate.conversion.encoding import reencode
from vmgate.conversion.kinds import HUB, from_hub, to_hub
from vmgate.kinds import VM_OPERATOR
from vmgate.releases import Target
from vmgate.values import Object, dig, put

if TYPE_CHECKING:
    from vmgate.apiserver.crds.catalog import Version

# The server only relabels these, so their nulls and zeros survive.
_WITHOUT_WEBHOOK = (
    "VirtualMachineGroup",
    "VirtualMachineGroupPublishRequest",
    "VirtualMachineReplicaSet",
    "VirtualMachineSnapshot",
)
_ANNOTATIONS = ("metadata", "annotations")
_ORIGIN = f"{VM_OPERATOR}/conversion"


class _Origin:
    """The value of the annotation in which an older version carries the stored object."""

    def __init__(self, hub: Object) -> None:
        self.hub = hub


def conversion_for(
    stored: Object, versions: Mapping[str, Version], target: Target = NEWEST
) -> Conversion:
    """Gives the conversion of one hub object. `versions` must include the hub.

    The annotation is modelled because pruning can drop it. That happens as soon as the manifest
    has a label or an annotation, and nothing is then restored on that trip.
    """
    storage = target.stored if target.stored in versions else HUB
    has_webhook = stored["kind"] not in _WITHOUT_WEBHOOK

    def with_origin(obj: Object, hub: Object) -> Object:
        if not has_webhook or operator_version(obj) == storage:
            return obj
        return put(obj, (*_ANNOTATIONS, _ORIGIN), _Origin(hub))

    def convert(obj: Object, name: str) -> Object:
        version, origin = operator_version(obj), dig(obj, *_ANNOTATIONS, _ORIGIN)
        if has_webhook:
            obj = reencode(_without_origin(obj), versions[version])
        hub = to_hub(obj, origin.hub if origin else None, target)
        return with_origin(from_hub(hub, name, target), hub)

    return Conversion(
        versions, storage, convert, lambda live: with_origin(live, stored), _without_origin
    )


def _without_origin(obj: Object) -> Object:
    annotations = mapping_at(obj, *_ANNOTATIONS)
    if _ORIGIN not in annotations:
        return obj
    return assign(obj, _ANNOTATIONS, without(annotations, [_ORIGIN]) or None)
