"""JSON values and paths into them.

Values are plain dicts, lists and scalars, and nobody changes one that was handed to them: an edit
copies the containers on its path and shares the rest. So `a is b` proves a part unchanged.
"""

from collections.abc import Iterator
from typing import Any

Object = dict[str, Any]
FieldPath = tuple[str | int, ...]


def dig(value: Any, *path: str | int, default: Any = None) -> Any:
    """Returns the value at `path`, or `default` if it is absent, null or below a scalar."""
    for step in path:
        if type(value) is dict:
            value = value.get(step)
        elif type(step) is int and isinstance(value, list | tuple) and step < len(value):
            value = value[step]
        else:
            return default
    return default if value is None else value


def put(obj: Object, path: FieldPath, new: Any) -> Object:
    """A copy of `obj` with `new` at `path`. Missing mappings on the way are created."""
    changed: Object = _put(obj, path, new)
    return changed


def _put(value: Any, path: FieldPath, new: Any) -> Any:
    if not path:
        return new
    step = path[0]
    if isinstance(step, int):
        return [*value[:step], _put(value[step], path[1:], new), *value[step + 1 :]]
    mapping = dict(value or ())
    mapping[step] = _put(mapping.get(step), path[1:], new) if len(path) > 1 else new
    return mapping


def drop(value: Object, path: FieldPath) -> Object:
    """A copy of `value` without the key or item at `path`; `value` itself if there is none."""
    parent, last = dig(value, *path[:-1]), path[-1]
    if isinstance(parent, dict) and last in parent:
        return put(value, path[:-1], {key: item for key, item in parent.items() if key != last})
    if isinstance(parent, list) and isinstance(last, int) and last < len(parent):
        return put(value, path[:-1], parent[:last] + parent[last + 1 :])
    return value


def leaves(value: Any, path: FieldPath = ()) -> Iterator[tuple[FieldPath, Any]]:
    """Every scalar and empty container, with its path."""
    if isinstance(value, dict) and value:
        for key, item in value.items():
            yield from leaves(item, (*path, key))
    elif isinstance(value, list) and value:
        for index, item in enumerate(value):
            yield from leaves(item, (*path, index))
    else:
        yield path, value


def spell(path: FieldPath) -> str:
    """Formats a path as people write it: `spec.volumes[1].name`, `metadata.labels[a.com/tier]`."""
    text = ""
    for step in path:
        plain = isinstance(step, str) and step.replace("-", "_").isidentifier()
        text += f".{step}" if plain else f"[{step}]"
    return text.removeprefix(".")


def merge(weak: Any, strong: Any) -> Any:
    """Merges mappings key by key. Anything else in `strong` replaces what `weak` has."""
    if not (isinstance(weak, dict) and isinstance(strong, dict)):
        return strong
    return weak | {key: merge(weak.get(key), item) for key, item in strong.items()}


def merge_patch(target: Any, patch: Any) -> Any:
    """Applies a JSON merge patch (RFC 7386), in which null removes a key."""
    if not isinstance(patch, dict):
        return patch
    merged = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        else:
            merged[key] = merge_patch(merged.get(key), value)
    return merged
