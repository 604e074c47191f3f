"""Where a stored VM differs from its manifest in a way that Argo CD reports as OutOfSync."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from vmgate import quantity
from vmgate.context import Context
from vmgate.conversion import from_hub
from vmgate.golang.times import parse_duration
from vmgate.supervisor.sync import ignored
from vmgate.values import FieldPath, Object, dig

_LIST_KEYS = ("name", "busNumber", "key")


class Drift(NamedTuple):
    path: FieldPath
    how: Literal["longer", "changed", "missing"]  # in the stored object


def lasting(context: Context, stored: Object) -> list[Drift]:
    """Gives the differences that come back after every sync. `stored` is in the hub version."""
    unit = context.unit
    if unit.deployer != "argocd" or unit.hook or not context.is_vm:
        return []
    spec = from_hub(stored, context.version.name, context.target).get("spec")
    found = differences(context.written.get("spec"), spec, ("spec",))
    knows_owners = unit.apply == "server" or unit.sync.server_side_diff
    left_out = [p for rule in ignored.rules_for(context) for p in (*rule.paths, *rule.unfollowed)]
    return [
        difference
        for difference in found
        if not (difference.how == "longer" and knows_owners)
        and not ignored.is_within(difference.path, left_out)
        and not _is_unknown(dig(context.written, *difference.path), context)
    ]


def differences(stated: Any, stored: Any, path: FieldPath = ()) -> Iterator[Drift]:
    """What others add to a mapping does not count, and nor does a zero that the webhook drops."""
    if stated is stored or stated is None or stated == stored:
        return
    if isinstance(stated, dict):
        for key, value in stated.items():
            yield from differences(value, dig(stored, key), (*path, key))
    elif stored is None:
        if stated:
            yield Drift(path, "missing")
    elif isinstance(stated, list) and isinstance(stored, list):
        if len(stored) > len(stated):
            yield Drift(path, "longer")
        for index, item in enumerate(stated):
            yield from differences(item, _counterpart(item, index, stored), (*path, index))
    elif not _is_respelt(stated, stored):
        yield Drift(path, "changed")


def _counterpart(item: Any, index: int, stored: list[Any]) -> Any:
    if item in stored:
        return item
    key = next((key for key in _LIST_KEYS if dig(item, key) is not None), None)
    if key is None:
        return dig(stored, index)
    return next((each for each in stored if dig(each, key) == item[key]), None)


def _is_respelt(stated: Any, stored: Any) -> bool:
    """The replay holds quantities and durations as Go prints them, which the server need not."""
    for parse in (quantity.canonical, parse_duration):
        with suppress(ValueError):
            if parse(str(stated)) == parse(str(stored)):
                return True
    return False


def _is_unknown(value: Any, context: Context) -> bool:
    return isinstance(value, str) and value in context.placeholders
