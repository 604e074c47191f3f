"""The kinds that vmgate has a schema for: those of a release, and a cluster's own over them."""

import os
from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import Any

from vmgate import releases, storage
from vmgate.apiserver.crds.model import Kind, Version, kind_of
from vmgate.apiserver.structural.crd_rules import precompile
from vmgate.releases import LATEST, between
from vmgate.values import Object

__all__ = ["Catalog", "Kind", "Version", "bundled", "prebuild"]

_INDEX = "crd-index"


class Catalog:
    def __init__(self, target: str, kinds: Iterable[Kind]) -> None:
        self.target = target
        self._kinds = {(kind.group, kind.kind): kind for kind in kinds}
        self.groups = frozenset(group for group, _ in self._kinds)

    def kind(self, group: str, kind: str) -> Kind | None:
        return self._kinds.get((group, kind))

    def kinds(self, group: str | None = None) -> list[Kind]:
        """Those of one group, or all."""
        return [kind for kind in self._kinds.values() if group in (None, kind.group)]

    def with_crds(self, crds: Iterable[Object]) -> "Catalog":
        """A catalog in which these CRDs win. Raises ValueError for a malformed one."""
        crds = list(crds)
        if not crds:
            return self
        from vmgate.apiserver.crds.definitions import read_definition

        return Catalog(self.target, [*self._kinds.values(), *map(read_definition, crds)])


@cache
def bundled(target: str) -> Catalog:
    specs = _index()[target]
    return Catalog(target, (kind_of(spec, partial(_version, target, spec)) for spec in specs))


def prebuild() -> dict[str, Any]:
    """Everything that `bundled` derives from crds/, by its name in storage.

    This also compiles the CRDs' rules, so that a later `cel.export()` has them.
    """
    from vmgate.apiserver.crds import bundle

    index = bundle.index()
    keys = {
        _schema_key(spec, entry)
        for specs in index.values()
        for spec in specs
        for entry in spec["versions"]
    }
    schemas = {_stored_name(key): _build_schema(key) for key in sorted(keys)}
    for schema in schemas.values():
        precompile(schema)
    return {_INDEX: index, **schemas}


SchemaKey = tuple[str, str, str]  # the target, the CRD's name, the version


def _schema_key(spec: Object, entry: Object) -> SchemaKey:
    return entry["schemaOf"], f"{spec['names']['plural']}.{spec['group']}", entry["name"]


def _stored_name(key: SchemaKey) -> str:
    return "-".join(("schema", *key))


def _version(target: str, spec: Object, entry: Object) -> Version:
    alternatives = partial(_from_release_on, target, spec["group"], spec["names"]["kind"])
    return Version(entry, partial(_schema, _schema_key(spec, entry)), alternatives, target)


def _from_release_on(target: str, group: str, name: str) -> Iterator[Version]:
    for release in between(target, LATEST):
        if kind := bundled(release).kind(group, name):
            yield from kind.versions.values()


@cache
def _index() -> Any:
    def build() -> Any:
        from vmgate.apiserver.crds import bundle

        return bundle.index()

    def inputs() -> list[str]:
        names = sorted(os.listdir(storage.bundled("crds")))
        return _inputs(*(name for name in names if name.endswith(".yaml")))

    return storage.derived(_INDEX, inputs, build)


def _schema(key: SchemaKey, documented: bool) -> Any:
    if documented:
        from vmgate.apiserver.crds import bundle

        return bundle.schema(*key)
    inputs = partial(_inputs, f"{key[1]}.yaml")
    return storage.derived(_stored_name(key), inputs, partial(_build_schema, key))


def _build_schema(key: SchemaKey) -> Object:
    from vmgate.apiserver.crds import bundle

    return bundle.without_descriptions(bundle.schema(*key))


def _inputs(*names: str) -> list[str]:
    folder = storage.bundled("crds")
    builder = os.path.join(os.path.dirname(__file__), "bundle.py")
    return [
        builder,
        releases.FILE,
        *(f"{folder}/{name}" for name in (*names, "source/older-schemas.yaml")),
    ]
