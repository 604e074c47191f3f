"""The inventory finds objects in two places: in sources, and in the files of a cluster."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from vmgate import documents
from vmgate.findings import Identity, Location
from vmgate.inventory.cluster_files.listed import Listed
from vmgate.inventory.index import IndexEntry, Scope, Unredacted
from vmgate.inventory.stored_form import stored_form, unique_keys
from vmgate.kinds import identify
from vmgate.releases import LATEST
from vmgate.sources import Tree, load
from vmgate.sources.model import Loaded, Manifest, Source
from vmgate.sources.recipes import HelmRecipe
from vmgate.values import FieldPath, Object, dig

if TYPE_CHECKING:
    from vmgate.sources.extent import Extent


class Destination(NamedTuple):
    """Sources go to the same cluster if they agree on all of this."""

    name: str
    release: str
    files: tuple[str, ...]
    complete: bool
    kinds_in_git: tuple[str, ...]


class LoadedSource:
    """A source, with what has been read of it so far."""

    # `load` sets these, unless another process or an earlier run supplies them first.
    entries: Sequence[IndexEntry]
    has_new_gap = False  # what the base has may have moved into a part that is not built

    def __init__(self, description: Source, tree: Tree, content: bytes) -> None:
        self.description = description
        self.file = description.path
        self.unit: str | None = description.unit.name
        self.settings = description.settings
        self.tree = tree
        self.content = content  # of its file, unless it is built
        self.loaded: Loaded | None = None
        self._objects: dict[int, Object] = {}

    def load(self) -> Loaded:
        """Reads or builds the source, unless this process has done so already."""
        if self.loaded is None:
            self.loaded = load(self.description, self.tree, self.content)
            if self.has_new_gap:
                self.loaded = self.loaded._replace(incomplete=True)
            manifests = self.loaded.manifests
            self.entries = [(tuple(self.identity(m)), unique_keys(m.value)) for m in manifests]
        return self.loaded

    @property
    def has_entries(self) -> bool:
        return hasattr(self, "entries")

    def loaded_entries(self) -> Sequence[IndexEntry]:
        """Gives the entries of a source that the run may have left alone."""
        if not self.has_entries:
            self.load()
        return self.entries

    @property
    def is_built(self) -> bool:
        return self.description.recipe is not None

    @property
    def is_chart(self) -> bool:
        return isinstance(self.description.recipe, HelmRecipe)

    @property
    def deployer(self) -> str:
        return self.description.unit.deployer

    @property
    def inputs(self) -> tuple[str, ...]:
        return self.description.inputs or (self.file,)

    @property
    def destination(self) -> Destination:
        settings = self.settings
        if self.description.is_unpromoted:  # it lacks the other units, so it proves no absence
            name = settings.cluster_name or ""
            name += self.description.unit.cluster
            return Destination(name, settings.release, settings.cluster_files, False, ())
        return Destination(
            settings.cluster_name or self.description.unit.cluster,
            settings.release,
            settings.cluster_files,
            settings.cluster_complete,
            settings.kinds_in_git,
        )

    @cached_property
    def extent(self) -> "Extent":
        from vmgate.sources.extent import extent_of

        return extent_of(self.description, self.tree, self.content)

    def may_be_in(self, scope: Scope) -> bool:
        """Says whether it may have an object there, without loading it."""
        if isinstance(scope, str):
            return self.extent.may_be_in(scope)
        _, kind, *names = scope
        return self.extent.may_have_kind(kind) and all(map(self.extent.may_have_name, names))

    def identity(self, manifest: Manifest) -> Identity:
        if manifest.identity:
            return manifest.identity
        namespace = manifest.unit.namespace or self.settings.namespace or ""
        identity = identify(manifest.value, namespace)
        if ("metadata", "namespace") in manifest.placeholders:
            return identity._replace(namespace="")
        return identity

    def object(self, position: int) -> Object:
        if position not in self._objects:
            manifest = self.load().manifests[position]
            self._objects[position] = stored_form(manifest.value, self.identity(manifest))
        return self._objects[position]

    def unredacted(self, position: int) -> Unredacted:
        manifest = self.load().manifests[position]
        return Unredacted(manifest.value, manifest.placeholders, manifest.origin)

    def locate(self, position: int, path: FieldPath) -> Location:
        return self.load().manifests[position].origin.locate(path)


class ClusterObjects:
    file = ""
    unit: str | None = None

    def __init__(self, listed: Sequence[Listed], namespace: str, release: str) -> None:
        self._listed = listed
        self._release = release
        self._identities = [identify(entry.value, namespace) for entry in listed]
        self._objects: dict[int, Object] = {}
        self.entries: Sequence[IndexEntry] = [
            (tuple(identity), unique_keys(entry.value))
            for identity, entry in zip(self._identities, listed, strict=True)
        ]

    def object(self, position: int) -> Object:
        if position not in self._objects:
            value, identity = self._listed[position].value, self._identities[position]
            # A live VM is the old object of an update, so it keeps fields that later releases drop.
            release = self._release if identity.kind == "VirtualMachine" else LATEST
            self._objects[position] = stored_form(value, identity, release)
        return self._objects[position]

    def unredacted(self, position: int) -> Unredacted:
        return Unredacted(self._listed[position].value)

    def locate(self, position: int, path: FieldPath) -> Location:
        entry = self._listed[position]
        return documents.location(entry.stream, entry.document, entry.file, entry.prefix + path)


def placeholders_of(manifest: Manifest) -> frozenset[str]:
    values = (dig(manifest.value, *path) for path in manifest.placeholders)
    return frozenset(value for value in values if isinstance(value, str))
