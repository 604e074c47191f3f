"""The conversion webhook, as a server-side apply uses it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from vmgate.apiserver.apply import Conversion
from vmgate.conversion.edits import operator_version
from vmgate.conversion.encoding import reencode
from vmgate.conversion.kinds import HUB, from_hub, to_hub
from vmgate.values import Object

if TYPE_CHECKING:
    from vmgate.apiserver.crds.catalog import Version

# The server only relabels these, so their nulls and zeros survive.
_WITHOUT_WEBHOOK = (
    "VirtualMachineGroup",
    "VirtualMachineGroupPublishRequest",
    "VirtualMachineReplicaSet",
    "VirtualMachineSnapshot",
)


def conversion_for(stored: Object, versions: Mapping[str, Version]) -> Conversion:
    """For an object of which the operator owns fields. `versions` must include the hub."""

    def decode(obj: Object, origin: Object) -> Object:
        if obj["kind"] not in _WITHOUT_WEBHOOK:
            obj = reencode(obj, versions[operator_version(obj)])
        return to_hub(obj, origin)

    return Conversion(versions, HUB, stored, decode, from_hub)
