"""Functions on the Secrets and ConfigMaps that a VM's bootstrap reads. None gives a value."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from vmgate import fields
from vmgate.context import Request
from vmgate.kinds import identify
from vmgate.rules.evaluation.vm_facts import VMFacts
from vmgate.values import FieldPath, Object, dig

_RAW = {"cloudInit": "rawCloudConfig", "sysprep": "rawSysprep", "vAppConfig": "rawProperties"}
_SYSPREP = ("sysprep", "sysprep")
_CLOUD_CONFIG = ("cloudInit", "cloudConfig")
_VALUES = (
    ("linuxPrep", "password"),
    ("linuxPrep", "scriptText", "from"),
    (*_SYSPREP, "scriptText", "from"),
    (*_SYSPREP, "userData", "productID"),
    (*_SYSPREP, "guiUnattended", "password"),
    (*_SYSPREP, "identification", "domainAdminPassword"),
)


def _places(bootstrap: Object) -> Iterator[tuple[str, FieldPath]]:
    """Yields each place that may refer to an object, with what the operator reads it as."""
    yield from ((name, (part, name)) for part, name in _RAW.items() if part in bootstrap)
    if "linuxPrep" in bootstrap or "sysprep" in bootstrap:
        yield from (("value", path) for path in _VALUES)
    for part, names in (("users", ("hashed_passwd", "passwd")), ("write_files", ("content",))):
        for index in range(len(fields.items(bootstrap, *_CLOUD_CONFIG, part))):
            yield from (("value", (*_CLOUD_CONFIG, part, index, name)) for name in names)
    for index in range(len(fields.items(bootstrap, "vAppConfig", "properties"))):
        yield "property", ("vAppConfig", "properties", index, "value", "from")


def _kinds(request: Request, use: str) -> list[str]:
    from vmgate.guest.bootstrap_data import source_kind

    if use == "value":
        return ["Secret"]
    if "BootstrapFallsBackToConfigMap" in request.context.target.behaviours:
        return ["Secret"] if use == "property" else ["Secret", "ConfigMap"]
    return [source_kind(request)]


@lru_cache(maxsize=1)  # several rules ask about one request in a row
def bootstrap_sources(vm: VMFacts) -> list[Object]:
    """Gives the references of the VM's bootstrap to other objects.

    Each has a `name`, a `key`, the `kinds` that the operator tries, the `path` of the reference and
    the `namePath` below `spec.bootstrap`. Its `use` is `value`, `property` or the name of a `raw*`
    field, and it `isRepeat` if an earlier vApp property names the same object.
    """
    bootstrap = vm.request.object["spec"].get("bootstrap", {})
    sources: list[Object] = []
    read = set()
    for use, path in () if bootstrap.get("disabled") else _places(bootstrap):
        reference = dig(bootstrap, *path)
        is_bare = use == "rawProperties"
        name = reference if is_bare else dig(reference, "name")
        if not (name and isinstance(name, str)):
            continue
        sources.append(
            {
                "name": name,
                "key": dig(reference, "key", default=""),
                "use": use,
                "kinds": _kinds(vm.request, use),
                "path": list(path),
                "namePath": list(path) if is_bare else [*path, "name"],
                "isRepeat": use == "property" and (use, name) in read,
            }
        )
        read.add((use, name))
    return sources


def _holder_of(vm: VMFacts, source: Object) -> Object | None:
    """Gives the object that a bootstrap source names, or null unless all its keys are known."""
    cluster = vm.request.context.inventory
    found = next(filter(None, (cluster.find(k, source["name"]) for k in source["kinds"])), None)
    if not found or any("$" in key for key in fields.mapping(found, "data")):
        return None
    from vmgate.supervisor.core.decoding import hides_fields

    for origin, at in cluster.definitions(tuple(identify(found))):
        written = origin.unredacted(at)
        if any(path in (("data",), ("stringData",)) for path in written.placeholders):
            return None
        lacks_key = source["key"] not in fields.mapping(found, "data")
        if lacks_key and hides_fields(written.value, vm.request.context.not_checked):
            return None
    return found


def _had_key(vm: VMFacts, source: Object) -> bool:
    """Says whether the base has the key of a bootstrap source in its Secret."""
    before = vm.request.context.inventory.before().find("Secret", source["name"])
    return source["key"] in fields.mapping(before or {}, "data")


def _has_empty_value(vm: VMFacts, kind: str, name: str, key: str) -> bool:
    """Says whether a key of a Secret or a ConfigMap has an empty value."""
    from vmgate.guest.bootstrap_data import holder

    return not holder(vm.request.context.inventory, kind, name).value(key).data


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "bootstrapSources": bootstrap_sources,
    "hadKey": _had_key,
    "hasEmptyValue": _has_empty_value,
    "holderOf": _holder_of,
}
