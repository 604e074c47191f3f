"""What a Kustomize build will read, worked out without running it."""

import re
import zlib
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from vmgate import fields
from vmgate.documents import Document
from vmgate.folders import MANIFEST_EXTENSIONS
from vmgate.sources.builds.spellings import FIELDS, GENERATORS, INERT_FIELDS, PLUGIN_FIELDS, respelt
from vmgate.sources.model import Gap
from vmgate.sources.reading.manifests import Written
from vmgate.sources.reading.parsed_files import ParsedFiles
from vmgate.sources.recipes import KustomizeRecipe
from vmgate.sources.tree.walk import is_ignored
from vmgate.values import FieldPath, Object

_REMOTE = re.compile(r"://|^git::|^[\w.-]+@[\w.-]+[:/]|^github\.com[:/]|\?ref=", re.IGNORECASE)
# With any other field, a folder of plugins' configs could change the paths in them.
_NAMING_FIELDS = {"namespace", "namePrefix", "nameSuffix", "commonLabels", "commonAnnotations"}
_CHART_FIELDS = {"helmCharts": "name", "helmChartInflationGenerator": "chartName"}
_MAX_DEPTH = 100

# A layer's file and its path there, and then a field of the layer and an index.
Place = tuple[tuple[str, FieldPath], tuple[str, int]]


class Layer(NamedTuple):
    """The fields of one kustomization, or those that a deployer adds to it."""

    folder: str
    value: Object
    origin: Written


class Closure:
    """Everything that one build depends on.

    A part that only adds objects, and that an offline check cannot have, is a gap: the rest is
    built without it. One that may change the other objects is an obstacle.
    """

    def __init__(self, parsed: ParsedFiles, top: list[Layer], *, by_hand: bool = False) -> None:
        """Whoever applies it `by_hand` may have more files than Git has. A deployer does not."""
        self.layers: list[Layer] = []
        self.gaps: dict[Place, Gap] = {}
        self.files: dict[str, None] = {}  # in order, with missing files, which may appear later
        self.resources: list[str] = []
        self.embedded: set[str] = set()  # by generators
        self.data: dict[str, None] = {}  # patches and the like, which Kustomize parses
        self.plugin_files: dict[str, None] = {}
        self.inline: list[tuple[Written, str]] = []  # YAML in a string, with where it stands
        self.missing: list[tuple[Written, str]] = []  # resources, each with where it is listed
        self.obstacles: list[str] = []  # why it cannot be built offline
        self.is_damaged = False  # a kustomization is broken, empty, or misspells `resources`
        self.transforms = False  # the objects come out changed
        self._parsed = parsed
        self._by_hand = by_hand
        self._seen: set[tuple[str, str | None]] = set()
        for layer in top:
            self._add_layer(layer, None, 0)

    def _add_layer(self, layer: Layer, runs_in: str | None, depth: int) -> None:
        """If the layer yields plugins' configs, their paths start at the folder `runs_in`."""
        self.files[layer.origin.file] = None
        self._seen.add((layer.origin.file, runs_in))
        self.layers.append(layer)
        value = layer.value
        if runs_in is not None and value.keys() & (FIELDS - INERT_FIELDS - _NAMING_FIELDS):
            self.obstacles.append(f"{layer.origin.file} edits the configs of Kustomize plugins")
        self.transforms |= not INERT_FIELDS.issuperset(value)
        if not layer.origin.at:  # else it is a part of a deployer's object
            is_broken = bool(self._parsed.stream(layer.origin.file).problems)
            is_misspelt = "resources" not in value and not FIELDS.issuperset(value)
            self.is_damaged |= is_broken or is_misspelt or not value
        for key, name in _CHART_FIELDS.items():
            for index, chart in enumerate(fields.items(value, key)):
                what = f'the chart "{fields.text(chart, name)}"'
                self._add_gap(layer, (key, index), what, "it needs Kustomize's Helm plugin")
        for key in filter(value.get, ("resources", "bases", "components", *PLUGIN_FIELDS)):
            for index, entry in enumerate(fields.items(value, key)):
                if not isinstance(entry, str):
                    continue
                home = layer.folder if key in PLUGIN_FIELDS else runs_in
                if key in PLUGIN_FIELDS and is_inline(entry):
                    self._add_data(layer.origin, layer.folder, [entry])
                    configs = self._parsed.inline(entry).documents
                    self._add_plugins(layer.origin, configs, layer.folder)
                elif home is None and key != "components" and self._is_gap(layer, (key, index)):
                    continue
                elif (path := self._resolve(layer.folder, entry)) is not None:
                    self._add_entry(layer, (key, index), path, home, depth)
        data = self._add_data(layer.origin, layer.folder, _data_files(value))
        for path in filter(self._is_generated, data):
            self.obstacles.append(f"it needs {path}, which Git ignores")
        self.inline += [(layer.origin, patch) for patch in _inline_patches(value)]
        for key, kind in GENERATORS.items():
            for index, generator in enumerate(fields.items(value, key)):
                paths = self._add_embedded(layer.folder, generator)
                self._add_generator(layer, (key, index), kind, paths)

    def _add_generator(
        self, layer: Layer, at: tuple[str, int], kind: str, paths: list[str]
    ) -> None:
        generator = layer.value[at[0]][at[1]]
        for path in paths:
            is_private = kind == "Secret" and self._by_hand and not self._parsed.tree.is_file(path)
            if not (is_private or self._is_generated(path)):
                continue
            why = f"it makes a {kind} of {path}, which is not in the repo"
            if fields.text(generator, "behavior") in ("merge", "replace"):
                self.obstacles.append(why)
            else:
                what = f'the {kind} "{fields.text(generator, "name")}"'
                self._add_gap(layer, at, what, why, kind)

    def _is_gap(self, layer: Layer, at: tuple[str, int]) -> bool:
        """Records an entry of `resources` as a gap, if it is one."""
        entry, parsed = layer.value[at[0]][at[1]], self._parsed
        path = fields.joined(layer.folder, entry)
        if _REMOTE.search(entry):
            what, why = f"the remote {fields.without_credentials(entry)}", "it needs the network"
        elif parsed.tree.is_outside(path) or parsed.tree.is_file(path) or layer_in(parsed, path):
            return False
        elif self._is_in_link_or_submodule(path):
            what, why = path, "it is in a submodule or behind a link"
        elif self._is_generated(path):
            what, why = path, "Git ignores it, and it is not here; generate it before the check"
        else:
            return False
        self._add_gap(layer, at, what, why)
        return True

    def _add_gap(
        self, layer: Layer, at: tuple[str, int], what: str, why: str, kind: str = ""
    ) -> None:
        checksum = zlib.crc32(ascii(layer.value[at[0]][at[1]]).encode())
        gap = Gap(f"{what} in {layer.origin.file}", why, kind, checksum)
        self.gaps[(layer.origin.file, layer.origin.at), at] = gap

    def _is_generated(self, path: str) -> bool:
        tree = self._parsed.tree
        is_absent = self._by_hand and not (tree.is_file(path) or tree.is_folder(path))
        return is_absent and is_ignored(path, tree.read)

    def _add_entry(
        self, by: Layer, at: FieldPath, path: str, runs_in: str | None, depth: int
    ) -> None:
        parsed = self._parsed
        if inner := layer_in(parsed, path):
            if depth >= _MAX_DEPTH:
                self.obstacles.append(f"its bases are nested deeper than {_MAX_DEPTH} levels")
            elif (inner.origin.file, runs_in) not in self._seen:
                self._add_layer(inner, runs_in, depth + 1)
            return
        self.files[path] = None
        if not parsed.tree.is_file(path):
            if self._is_in_link_or_submodule(path):
                self.obstacles.append(f"{path} is in a submodule or behind a link")
            elif self._is_generated(path):
                self.obstacles.append(f"it needs {path}, which Git ignores")
            self.missing.append((by.origin._replace(at=by.origin.at + at), path))
        elif runs_in is not None:
            self.plugin_files[path] = None
            self._add_plugins(parsed.origin(path), parsed.stream(path).documents, runs_in)
        else:
            self.resources.append(path)

    def _add_plugins(self, origin: Written, configs: Iterable[Document], folder: str) -> None:
        for config in (respelt(document.value) for document in configs):
            kind = fields.text(config, "kind") or "?"
            is_builtin = fields.text(config, "apiVersion") == "builtin"
            if not is_builtin or "Helm" in kind or kind.endswith("List"):
                self.obstacles.append(f"it needs the Kustomize plugin {kind}")
                continue
            self._add_embedded(folder, config)
            names = (fields.text(config, "path"), fields.text(config, "targetFilePath"))
            self._add_data(origin, folder, (*_data_files(config), *names))
            self._add_data(origin, folder, fields.texts(config, "paths"))
            self.inline += [(origin, fields.text(config, key)) for key in ("patch", "jsonOp")]

    def _add_embedded(self, folder: str, generator: Any) -> list[str]:
        paths = self._add_files(folder, _generator_files(generator))
        self.embedded.update(paths)
        return paths

    def _add_data(self, origin: Written, folder: str, entries: Iterable[str]) -> list[str]:
        names = []
        for entry in entries:
            if is_inline(entry):
                self.inline.append((origin, entry))
                # Kustomize takes it for a path after all if it is not the YAML that it expects.
                is_url = re.match(r"\w+://", entry)
                if is_url or self._parsed.tree.is_outside(fields.joined(folder, entry)):
                    self.obstacles.append(f"an entry of {origin.file} leads out of the repo")
            else:
                names.append(entry)
        paths = self._add_files(folder, names)
        self.data.update(dict.fromkeys(paths))
        return paths

    def _add_files(self, folder: str, names: Iterable[str]) -> list[str]:
        paths = [path for name in names if name and (path := self._resolve(folder, name))]
        self.files.update(dict.fromkeys(paths))
        return paths

    def _resolve(self, folder: str, entry: str) -> str | None:
        """The path that an entry names, unless it is one that a build must not follow."""
        path = fields.joined(folder, entry)
        if _REMOTE.search(entry):
            self.obstacles.append(f"it needs the remote {fields.without_credentials(entry)}")
        elif "${" in entry or "{{" in entry:
            self.obstacles.append(f"the path {entry} has a placeholder")
        elif self._parsed.tree.is_outside(path):
            self.obstacles.append(f"{entry} lies outside the repo")
        else:
            return path
        return None

    def _is_in_link_or_submodule(self, path: str) -> bool:
        while path := fields.folder_of(path):
            if self._parsed.tree.lists(path):
                return True
        return False


def layer_in(parsed: ParsedFiles, folder: str) -> Layer | None:
    is_listed_file = folder.endswith(MANIFEST_EXTENSIONS) and parsed.tree.lists(folder)
    file = None if is_listed_file else parsed.kustomization_in(folder)
    if file is None:
        return None
    value = respelt(fields.mapping(parsed.value(file)))
    if (stream := parsed.stream(file)).problems:
        # It will not build, but its bases and patches must still not be checked on their own.
        entries = re.findall(r"(?m)^\s*-\s+(?:path: +)?([\w./-]+)\s*$", stream.text)
        value = {"resources": entries}
    return Layer(folder, value, parsed.origin(file))


def top_layers(parsed: ParsedFiles, folder: str, recipe: KustomizeRecipe) -> list[Layer]:
    """What a deployer adds, if anything, and then the folder's own kustomization, if it has one."""
    edits = respelt(recipe.edits or {})
    layers = []
    if recipe.declaration:
        layers.append(Layer(folder, edits, parsed.origin_of(recipe.declaration)))
    if own := layer_in(parsed, folder):
        kept = {key: v for key, v in own.value.items() if not isinstance(edits.get(key), str)}
        layers.append(own._replace(value=kept))
    return layers


def is_inline(entry: str) -> bool:
    """Some fields take either a path or the YAML itself."""
    return "\n" in entry or (entry.startswith("{") and not entry.startswith("{{"))


def _data_files(value: Object) -> Iterator[str]:
    for key in ("crds", "configurations", "patchesStrategicMerge", "patches"):
        yield from fields.texts(value, key)
    for key in ("patches", "patchesJson6902", "replacements"):
        yield from (fields.text(entry, "path") for entry in fields.items(value, key))
    yield fields.text(value, "openapi", "path")


def _inline_patches(value: Object) -> Iterator[str]:
    for key in ("patches", "patchesJson6902"):
        yield from (fields.text(entry, "patch") for entry in fields.items(value, key))


def _generator_files(generator: Any) -> Iterator[str]:
    yield from (entry.split("=", 1)[-1] for entry in fields.texts(generator, "files"))
    yield from fields.texts(generator, "envs")
    yield fields.text(generator, "env")
