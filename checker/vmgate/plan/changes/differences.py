"""Finds where two manifests differ, without showing any secret."""

import json
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from vmgate.documents.outline import OutlineNode, json_outline
from vmgate.documents.secrets import secret_parts, secret_scalars
from vmgate.values import FieldPath, Object, drop, put, spell

HIDDEN = "(hidden)"

_Steps = tuple[Any, ...]


class ListStyle(NamedTuple):
    """How two lists of mappings are compared."""

    item_keys: tuple[str, ...]  # the fields that may name an item
    by_position: bool  # if none does. Otherwise the whole list is one difference


# Programs match the fields of a VM's changes, so these may not get finer.
VM_LISTS = ListStyle(("name", "busNumber", "key"), by_position=False)
# In a kind that vmgate does not know, a field called `key` may hold a secret.
OTHER_LISTS = ListStyle(("name", "busNumber"), by_position=True)


class _Secret(NamedTuple):
    value: Any


class Difference(NamedTuple):
    field: str  # with a list's items called by their names
    keys: tuple[str, ...]  # the path, without list items
    before: Any  # None if it is absent; secrets are masked
    after: Any
    edited: Object  # the old manifest with this difference alone


class _Found(NamedTuple):
    label: _Steps
    before: Any
    after: Any
    at: _Steps  # in the old manifest
    value: Any  # what to put there


class _Item(NamedTuple):
    key: Any


def differences(old: Object, new: Object, lists: ListStyle) -> Iterator[Difference]:
    for found in _compare(_marked(old), _marked(new), (), (), lists):
        at: FieldPath = tuple(map(_revealed, found.at))
        steps = [_masked(step) for step in found.label]
        yield Difference(
            field=_spelt(steps),
            keys=tuple(step for step in steps if isinstance(step, str)),
            before=_masked(found.before),
            after=_masked(found.after),
            edited=drop(old, at) if found.value is None else put(old, at, _revealed(found.value)),
        )


def _compare(old: Any, new: Any, label: _Steps, at: _Steps, lists: ListStyle) -> Iterator[_Found]:
    if old == new and type(old) is type(new):
        return
    if _both(dict, old, new) and (old or new):
        old, new = old or {}, new or {}
        for key in old | new:
            yield from _compare(old.get(key), new.get(key), (*label, key), (*at, key), lists)
    elif _both(list, old, new) and (key := _item_key(old or [], new or [], lists)):
        yield from _compare_items(old or [], new or [], key, label, at, lists)
    elif lists.by_position and _are_alike(old, new):
        for index, items in enumerate(zip(old, new, strict=True)):
            yield from _compare(*items, (*label, index), (*at, index), lists)
    else:
        yield _Found(label, old, new, at, new)


def _compare_items(
    old: list[Object], new: list[Object], key: str, label: _Steps, at: _Steps, lists: ListStyle
) -> Iterator[_Found]:
    before, after = ({item[key]: item for item in items} for items in (old, new))

    def details(item: Object) -> Object:
        return {field: value for field, value in item.items() if field != key}

    for index, (name, item) in enumerate(before.items()):
        if name in after:
            yield from _compare(item, after[name], (*label, _Item(name)), (*at, index), lists)
        else:
            yield _Found((*label, _Item(name)), details(item), None, (*at, index), None)
    for name, item in after.items():
        if name not in before:
            yield _Found((*label, _Item(name)), None, details(item), at, [*old, item])
    old_order = [name for name in before if name in after]
    new_order = [name for name in after if name in before]
    if old_order != new_order:
        yield _Found(label, old_order, new_order, at, [before[name] for name in new_order])


def _both(type_: type, old: Any, new: Any) -> bool:
    return all(value is None or type(value) is type_ for value in (old, new))


def _are_alike(old: Any, new: Any) -> bool:
    """Says whether both are lists of equally many mappings."""
    are_lists = type(old) is list and type(new) is list and len(old) == len(new)
    return are_lists and all(type(item) is dict for item in (*old, *new))


def _item_key(old: list[Any], new: list[Any], lists: ListStyle) -> str | None:
    """The field that tells the items of both lists apart."""

    def names_all(key: str, items: list[Any]) -> bool:
        names = [item.get(key) if isinstance(item, dict) else None for item in items]
        return all(type(name) in (str, int) for name in names) and len(set(names)) == len(names)

    return next((k for k in lists.item_keys if names_all(k, old) and names_all(k, new)), None)


def _spelt(steps: list[Any]) -> str:
    text = ""
    for step in steps:
        part = f"[{step.key}]" if isinstance(step, _Item) else spell((step,))
        text += part if part.startswith("[") or not text else f".{part}"
    return text


def _marked(manifest: Object) -> Any:
    """Wraps user data, and every value that an excerpt would mask, so that it is not shown."""
    root = json_outline(json.dumps(manifest))
    secrets = secret_scalars(root)

    def mark(value: Any, node: OutlineNode) -> Any:
        if isinstance(value, list):
            return [mark(item, e.value) for item, e in zip(value, node.entries, strict=True)]
        if isinstance(value, dict):
            return {
                mark(key, entry.key): _Secret(item)
                if key == "cloudConfig"
                else mark(item, entry.value)
                for (key, item), entry in zip(value.items(), node.entries, strict=True)
                if entry.key and item is not None
            }
        is_secret = node in secrets or (isinstance(value, str) and secret_parts(value))
        return _Secret(value) if is_secret else value

    return mark(manifest, root)


def _masked(value: Any) -> Any:
    return _unwrapped(value, lambda _: HIDDEN)


def _revealed(value: Any) -> Any:
    return _unwrapped(value, lambda secret: secret.value)


def _unwrapped(value: Any, replace: Callable[[_Secret], Any]) -> Any:
    if isinstance(value, list):
        return [_unwrapped(item, replace) for item in value]
    if isinstance(value, dict):
        return {_unwrapped(k, replace): _unwrapped(item, replace) for k, item in value.items()}
    return replace(value) if isinstance(value, _Secret) else value
