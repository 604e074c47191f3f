"""Functions for the rules on services, replica sets, resource policies and publishing."""

import re
from collections.abc import Callable
from typing import Any

from vmgate import quantity
from vmgate.apiserver.label_selectors import requirements, unmet_keys
from vmgate.golang import names, net
from vmgate.values import Object, dig

_QUANTITIES = ("cpu", "memory", "size")


def _same_meaning(one: Any, other: Any, key: str = "") -> bool:
    """Says whether two values are equal, where 1Gi equals 1024Mi."""
    if one == other:
        return True
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_same_meaning(one[k], other[k], k) for k in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_same_meaning, one, other))
    are_amounts = key in _QUANTITIES and isinstance(one, str) and isinstance(other, str)
    return are_amounts and quantity.parse(one).nanos == quantity.parse(other).nanos


def _exceeds_limit(amount: str, limit: str) -> bool:
    """Says whether an amount is above a limit.

    Both are rounded up to whole units, and a zero on either side stands for no bound.
    """
    asked, most = quantity.parse(amount).ceil(), quantity.parse(limit).ceil()
    return asked != 0 and most != 0 and asked > most


def _canonical_ip(text: str) -> str:
    """Gives the usual spelling of an IP address. It is empty if the text is no address."""
    address = net.parse_ip(text)
    return str(address) if address else ""


def _without_leading_zeros(text: str) -> str:
    """Drops the zeros that pad the numbers of an address, which older Kubernetes overlooked."""
    return re.sub(r"(?<![0-9a-fA-F])0+(?=[0-9a-fA-F])", "", text)


def _selector_fault(selector: Object) -> str:
    """Says what is malformed in a label selector. It is empty if nothing is."""
    for key, operator, values in requirements(selector):
        if operator not in ("In", "NotIn", "Exists", "DoesNotExist"):
            return f'"{operator}" is none of the operators In, NotIn, Exists and DoesNotExist'
        if not names.is_qualified_name(key):
            return f'"{key}" is not a label key'
        if bool(values) != operator.endswith("In"):
            return f'{operator} on "{key}" {"takes no" if values else "needs"} values'
        for value in values:
            if not names.is_label_value(value):
                return f'"{value}" is not a label value'
    return ""


def _repeated_members(stages: list[Object]) -> list[Object]:
    """Gives the `stage` and `index` of each `member` that is listed again, and its `first`."""
    first: dict[tuple[str, str], Object] = {}
    repeated = []
    for stage, listed in enumerate(stages):
        for index, member in enumerate(listed.get("members", ())):
            place = {"stage": stage, "index": index}
            earlier = first.setdefault((member.get("kind"), member["name"]), place)
            if earlier is not place:
                repeated.append({**place, "member": member, "first": earlier})
    return repeated


def _shared_scsi_buses(vm: Object | None) -> list[Object]:
    """Gives the `index`, `bus` and `mode` of each SCSI controller that a VM shares."""
    controllers = dig(vm, "spec", "hardware", "scsiControllers")
    return [
        {"index": index, "bus": dig(controller, "busNumber"), "mode": mode}
        for index, controller in enumerate(controllers if isinstance(controllers, list) else ())
        if (mode := dig(controller, "sharingMode")) in ("Physical", "Virtual")
    ]


def _has_label(obj: Object | None, key: str) -> bool:
    """Says whether an object, which may be null, has the label."""
    labels = dig(obj, "metadata", "labels")
    return isinstance(labels, dict) and key in labels


def _size_in_bytes(annotations: dict[str, str]) -> int:
    """Gives the size of annotations as the API server counts it."""
    return sum(len(f"{key}{value}".encode(errors="replace")) for key, value in annotations.items())


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "sameMeaning": _same_meaning,
    "exceedsLimit": _exceeds_limit,
    "canonicalIP": _canonical_ip,
    "withoutLeadingZeros": _without_leading_zeros,
    "selectorFault": _selector_fault,
    "unmetKeys": unmet_keys,
    "repeatedMembers": _repeated_members,
    "sharedScsiBuses": _shared_scsi_buses,
    "carriesLabel": _has_label,
    "sizeInBytes": _size_in_bytes,
}
