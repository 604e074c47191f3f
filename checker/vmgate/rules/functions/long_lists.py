"""Finds items in a list too long to search once for each of its faults."""

from typing import Any

from vmgate.values import Object, dig

_MOST_LISTS = 8
# Lists are never changed, so an id stands for the content as long as the list is kept here.
_indexes: dict[tuple[int, str], tuple[list[Object], dict[Any, Object]]] = {}


def by_key(items: list[Object], key: str) -> dict[Any, Object]:
    """Gives the first item for each value of the key."""
    known = _indexes.get((id(items), key))
    if known is None:
        if len(_indexes) >= _MOST_LISTS:
            _indexes.clear()
        known = items, {dig(item, key): item for item in reversed(items)}
        _indexes[id(items), key] = known
    return known[1]
