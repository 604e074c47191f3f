"""Functions for the ranges, the key patterns and the sync of a zone's policy."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from vmgate import quantity
from vmgate.errors import Unknown
from vmgate.golang import glob, regexp
from vmgate.inventory.view import View
from vmgate.kinds import identify
from vmgate.supervisor.zones import policy
from vmgate.supervisor.zones.power_on import version_number
from vmgate.values import Object, dig


def _broken_bound(value: str | int, limits: Object) -> str:
    """Gives the bound that a value breaks, `min` or `max`, or an empty string.

    A bound of zero is no bound.
    """
    return _bound_broken_by(value, limits.get("min", 0), limits.get("max", 0))


def _size_bound(zone_policy: Object, limit: str, value: str | int | None) -> str:
    """Gives the bound of one of a policy's ranges that a value breaks.

    A value that is not known breaks none.
    """
    limits = zone_policy["spec"].get(limit)
    return _broken_bound(value, limits) if limits and value is not None else ""


@lru_cache(maxsize=1024)
def _bound_broken_by(*amounts: str | int) -> str:
    amount, least, most = (quantity.parse(each).nanos for each in amounts)
    return "min" if least and amount < least else "max" if most and amount > most else ""


def _hardware_range(zone_policy: Object) -> Object:
    """Gives a policy's range of hardware versions, as numbers."""
    limits = dig(zone_policy, "spec", "hardwareVersions", default={})
    return {bound: version_number(text) for bound, text in limits.items()}


def _key_matcher(entries: list[Object]) -> Callable[[str], int]:
    return _matcher_of(tuple([(entry.get("type"), entry.get("key", "")) for entry in entries]))


@lru_cache(maxsize=64)
def _matcher_of(patterns: tuple[tuple[str, str], ...]) -> Callable[[str], int]:
    """Gives the index of the first pattern that matches a key, or -1. Most keys recur."""

    @cache
    def first_match(key: str) -> int:
        return next((i for i, pattern in enumerate(patterns) if _matches(key, *pattern)), -1)

    return first_match


def _matches(key: str, type_: str, pattern: str) -> bool:
    if type_ == "Fixed" or not pattern:
        return key == pattern
    if type_ == "Regex":
        return regexp.is_valid(pattern) and regexp.matcher(pattern)(key)
    return glob.match(pattern, key)


def _refused_keys(zone_policy: Object, settings: list[Object]) -> list[Object]:
    """Gives the `settings` that a policy refuses, by cause.

    `denied` is the index of the pattern that matches them, or -1 if they are missing from
    `allowed`.
    """
    patterns = zone_policy["spec"].get("extraConfig", {})
    denied, listed = _key_matcher(patterns.get("denied", [])), patterns.get("allowed")
    # A variable that is still to be substituted may allow any key.
    is_closed = listed and not any("${" in entry.get("key", "") for entry in listed)
    allowed = _key_matcher(listed) if is_closed else None
    causes: dict[int, list[Object]] = {}
    for setting in settings:
        index = denied(setting["key"])
        if index >= 0 or (allowed and allowed(setting["key"]) < 0):
            causes.setdefault(index, []).append(setting)
    return [{"denied": index, "settings": refused} for index, refused in causes.items()]


def _awaits_sync(cluster: View, zone_policy: Object) -> bool:
    """Says whether a policy's maximums are those of Git, which unknown ones will replace."""
    try:
        policy.sync(cluster, zone_policy)
    except Unknown:
        return bool(cluster.definitions(tuple(identify(zone_policy))))
    return False


def _zone_offer(cluster: View, zone: str) -> Object | None:
    """Gives the `ready` reason and the `spec` that the sync gives an empty policy, or null if
    unknown.
    """
    try:
        return policy.sync(cluster, {"spec": {"zone": zone}})._asdict()
    except Unknown:
        return None


def _is_synced(field: str) -> bool:
    """Says whether the controller overwrites this field of a policy."""
    return field in (*policy.SYNCED_RANGES, *policy.SYNCED_FLAGS, *policy.SYNCED_DEVICES)


def _guest_options_name(guest_id: str) -> str:
    """Gives the name of the VirtualMachineGuestOptions object for a guest ID."""
    name = re.sub(r"[^a-z0-9-]+", "-", guest_id.replace("\u0130", "i").lower())  # Go drops the dot
    return name.strip("-")[:63].rstrip("-")


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "awaitsSync": _awaits_sync,
    "brokenBound": _broken_bound,
    "guestOptionsName": _guest_options_name,
    "hardwareRange": _hardware_range,
    "hardwareVersion": version_number,
    "isSynced": _is_synced,
    "refusedKeys": _refused_keys,
    "sizeBound": _size_bound,
    "zoneOffer": _zone_offer,
}
