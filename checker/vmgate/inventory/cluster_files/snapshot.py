"""The first document of a snapshot. Each further one is an object."""

from typing import Any, NamedTuple

from vmgate.inventory.cluster_files.typed import Malformed, optional, required, strings
from vmgate.inventory.discovery.model import Api, Discovery, Resource, join, split
from vmgate.inventory.index import Key
from vmgate.values import FieldPath, Object, spell

EXTENSION = ".vmgate-snapshot"  # no deployer reads it
FORMAT = 1

_MARK = "vmgateSnapshot"
_KEYS = (_MARK, "objects", "listed", "forbidden", "discovery", "stale")
_WHOLE_CLUSTER = "(cluster)"
_TRAITS = ("namespaced", "create")


class Header(NamedTuple):
    objects: int
    listed: frozenset[Key]  # the kinds and namespaces that were saved in full
    forbidden: frozenset[Key]
    discovery: Discovery


def is_header(value: Any) -> bool:
    return isinstance(value, dict) and _MARK in value


def encode(header: Header) -> Object:
    """A tuple stands for a list that is written on one line."""
    apis = sorted(header.discovery.apis.items())
    return {
        _MARK: FORMAT,
        "objects": header.objects,
        "listed": _by_namespace(header.listed),
        "forbidden": _by_namespace(header.forbidden),
        "stale": [join(*name) for name, api in apis if api.stale],
        "discovery": {
            join(*name): {kind: _words(api.kinds[kind]) for kind in sorted(api.kinds)}
            for name, api in apis
            if not api.stale
        },
    }


def decode(value: Object) -> Header:
    """Raises Malformed."""
    version = required(value, (_MARK,), int)
    if version != FORMAT:
        message = f"this snapshot is in format {version}, and this vmgate reads format {FORMAT}"
        raise Malformed((_MARK,), f"{message}; upgrade vmgate, or take the snapshot again")
    for key in value:
        if key not in _KEYS:
            raise Malformed((key,), f'a snapshot has no key "{key}"; take the snapshot again')
    apis = {split(name): Api(stale=True) for name in strings(value, ("stale",))}
    for name in optional(value, ("discovery",), dict) or ():
        at = ("discovery", name)
        kinds = {kind: _resource(value, (*at, kind)) for kind in required(value, at, dict)}
        apis[split(name)] = Api(kinds, has_all_kinds=True)
    return Header(
        required(value, ("objects",), int),
        _listings(value, "listed"),
        _listings(value, "forbidden"),
        Discovery(apis, frozenset(group for group, _ in apis), bool(apis)),
    )


def _by_namespace(listings: frozenset[Key]) -> Object:
    names: dict[str, list[str]] = {}
    for namespace, kind, group in sorted(listing[::-1] for listing in listings):
        names.setdefault(namespace or _WHOLE_CLUSTER, []).append(f"{kind}.{group}".rstrip("."))
    return names


def _listings(value: Object, key: str) -> frozenset[Key]:
    return frozenset(
        (group, kind, "" if namespace == _WHOLE_CLUSTER else namespace)
        for namespace in optional(value, (key,), dict) or ()
        for kind, _, group in (name.partition(".") for name in strings(value, (key, namespace)))
    )


def _words(resource: Resource) -> tuple[str, ...]:
    """As in `[deployments, namespaced, create, /scale, /status]`."""
    holds = resource.namespaced, resource.creatable
    traits = (word for word, is_so in zip(_TRAITS, holds, strict=True) if is_so)
    return resource.plural, *traits, *(f"/{name}" for name in sorted(resource.subresources or ()))


def _resource(value: Object, at: FieldPath) -> Resource:
    plural, *words = strings(value, at) or [""]
    subresources = frozenset(word[1:] for word in words if word.startswith("/"))
    if not plural or any(word not in _TRAITS and word[:1] != "/" for word in words):
        raise Malformed(at, f"{spell(at)} is damaged; take the snapshot again")
    return Resource(plural, "namespaced" in words, "create" in words, subresources)
