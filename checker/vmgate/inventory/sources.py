"""Sources and cluster files as shelves of the inventory. A source is read when it is needed."""

from collections.abc import Sequence
from functools import cached_property

from vmgate import documents, sources
from vmgate.findings import Identity, Location
from vmgate.inventory.cluster_files.listed import Listed
from vmgate.inventory.index import IndexEntry
from vmgate.inventory.stored_form import stored_form, unique_keys
from vmgate.kinds import identify
from vmgate.sources.model import Loaded, Manifest, Source
from vmgate.sources.recipes import (
    HelmRecipe,
)
from vmgate.values import FieldPath, Object, dig


class LoadedSource:
    def __init__(self, source: Source, tree: sources.Tree, content: bytes) -> None:
        self.source = source
        self.file = source.path
        self.unit: str | None = source.unit.name
        self.tree = tree
        self.content = content  # of its file, unless it is built
        self._objects: dict[int, Object] = {}

    @cached_property
    def loaded(self) -> Loaded:
        return sources.load(self.source, self.tree, self.content)

    @cached_property
    def entries(self) -> Sequence[IndexEntry]:
        """Can be assigned, if another process or an earlier run has read the source."""
        return [(tuple(self.identity(m)), unique_keys(m.value)) for m in self.loaded.manifests]

    @property
    def has_entries(self) -> bool:
        return "entries" in vars(self)

    @property
    def is_built(self) -> bool:
        return self.source.recipe is not None

    @property
    def is_chart(self) -> bool:
        return isinstance(self.source.recipe, HelmRecipe)

    @property
    def inputs(self) -> tuple[str, ...]:
        return self.source.inputs or (self.file,)

    def identity(self, manifest: Manifest) -> Identity:
        if manifest.identity:
            return manifest.identity
        namespace = manifest.unit.namespace or self.source.settings.namespace or ""
        identity = identify(manifest.value, namespace)
        if ("metadata", "namespace") in manifest.placeholders:
            return identity._replace(namespace="")
        return identity

    def object(self, position: int) -> Object:
        if position not in self._objects:
            manifest = self.loaded.manifests[position]
            self._objects[position] = stored_form(manifest.value, self.identity(manifest))
        return self._objects[position]

    def locate(self, position: int, path: FieldPath) -> Location:
        return self.loaded.manifests[position].origin.locate(path)


class ClusterObjects:
    file = ""
    unit: str | None = None

    def __init__(self, listed: Sequence[Listed], namespace: str) -> None:
        self._listed = listed
        self._identities = [identify(entry.value, namespace) for entry in listed]
        self._objects: dict[int, Object] = {}
        self.entries: Sequence[IndexEntry] = [
            (tuple(identity), unique_keys(entry.value))
            for identity, entry in zip(self._identities, listed, strict=True)
        ]

    def object(self, position: int) -> Object:
        if position not in self._objects:
            value = self._listed[position].value
            self._objects[position] = stored_form(value, self._identities[position])
        return self._objects[position]

    def locate(self, position: int, path: FieldPath) -> Location:
        entry = self._listed[position]
        return documents.location(entry.stream, entry.document, entry.file, entry.prefix + path)


def placeholders_of(manifest: Manifest) -> frozenset[str]:
    values = (dig(manifest.value, *path) for path in manifest.placeholders)
    return frozenset(value for value in values if isinstance(value, str))
