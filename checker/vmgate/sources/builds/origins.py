"""Pairs each object that Kustomize built with the document that it began as."""

from collections.abc import Iterator
from typing import NamedTuple

from vmgate import fields
from vmgate.findings import Location, Origin
from vmgate.sources.builds.kustomization import Layer, layer_in
from vmgate.sources.builds.patches import Patch, follow, patches_of, replacement_sources
from vmgate.sources.builds.spellings import GENERATORS
from vmgate.sources.model import Manifest
from vmgate.sources.reading.manifests import Written
from vmgate.sources.reading.parsed_files import ParsedFiles
from vmgate.values import FieldPath, Object, dig, leaves

Chain = tuple[Layer, ...]  # the layers that an object passes through, the last one first

_HASH_LENGTH = len("-0123456789")


class Ancestor(NamedTuple):
    """An object before the build."""

    value: Object
    origin: Origin
    file: str
    line: int
    recreate: bool
    chain: Chain

    def names(self) -> list[str]:
        """Returns the object's name before the build and after each layer."""
        names = [fields.text(self.value, "metadata", "name")]
        for layer in reversed(self.chain):
            prefix, suffix = (fields.text(layer.value, k) for k in ("namePrefix", "nameSuffix"))
            names.append(prefix + names[-1] + suffix)
        return names

    def namespace(self) -> str:
        chosen = (fields.text(layer.value, "namespace") for layer in self.chain)
        return next(filter(None, chosen), fields.text(self.value, "metadata", "namespace"))


class Built(NamedTuple):
    """The origin of an object that Kustomize built."""

    value: Object
    ancestor: Ancestor
    siblings: list[Ancestor]  # the ancestors of all objects of the build
    parsed: ParsedFiles

    def locate(self, path: FieldPath, *, on_key: bool = False) -> Location:
        ancestor = self.ancestor
        present = follow(path, self.value, self.value)
        written = follow(path, self.value, ancestor.value)
        is_new = len(written) < len(present)
        for patch in self.patches():
            if (inner := patch.supplies(path, present, self.value, is_new)) is not None:
                return patch.locate(inner, on_key)
        final = dig(self.value, *present)
        if is_new or dig(ancestor.value, *written) != final:
            for kind, name, field in replacement_sources(ancestor.chain, self.parsed):
                for other in self.siblings:
                    is_source = other.value.get("kind") == kind and name in ("", *other.names())
                    if is_source and fields.as_text(dig(other.value, *field)) == str(final):
                        return other.origin.locate(field)
        rest = ("",) if len(written) < len(path) else ()  # leads to the nearest ancestor's key
        return ancestor.origin.locate(written + rest, on_key=on_key)

    def is_verbatim(self) -> bool:
        return False

    def patches(self) -> Iterator[Patch]:
        kind, names = fields.text(self.value, "kind"), self.ancestor.names()
        for layer in self.ancestor.chain:
            yield from patches_of(layer, kind, names, self.parsed)


def with_origins(built: list[Manifest], top: list[Layer], parsed: ParsedFiles) -> list[Manifest]:
    ancestors = list(_ancestors(top, (), parsed))
    by_name: dict[tuple[str, str], list[Ancestor]] = {}
    for ancestor in ancestors:
        key = fields.text(ancestor.value, "kind"), ancestor.names()[-1]
        by_name.setdefault(key, []).append(ancestor)
    has_marks = parsed.mentions("vmgate:")
    manifests = []
    for manifest in built:
        value = manifest.value
        kind, name = fields.text(value, "kind"), fields.text(value, "metadata", "name")
        candidates = (
            by_name.get((kind, name))
            or by_name.get((kind, name[:-_HASH_LENGTH]))
            or [ancestor for ancestor in ancestors if ancestor.value.get("kind") == kind]
            or [Ancestor({}, top[-1].origin, top[-1].origin.file, 1, False, tuple(top))]
        )
        ancestor = _likeliest(value, candidates)
        origin = Built(value, ancestor, ancestors, parsed)
        recreate = ancestor.recreate or (has_marks and any(p.recreate for p in origin.patches()))
        manifests.append(
            manifest._replace(
                file=ancestor.file, line=ancestor.line, origin=origin, recreate=recreate
            )
        )
    return manifests


def _likeliest(value: Object, candidates: list[Ancestor]) -> Ancestor:
    if len(candidates) > 1:
        namespace = fields.text(value, "metadata", "namespace")
        candidates = [c for c in candidates if c.namespace() == namespace] or candidates
    if len(candidates) == 1:
        return candidates[0]
    wanted = list(leaves(value))
    return max(candidates, key=lambda c: sum(dig(c.value, *at) == leaf for at, leaf in wanted))


def _ancestors(layers: list[Layer], outer: Chain, parsed: ParsedFiles) -> Iterator[Ancestor]:
    """Yields the objects that the layers start from. The layer that acts last comes first.

    There is no cycle, because the build succeeded.
    """
    acting = [each for layer in layers for each in _with_components(layer, parsed)]
    chain = (*outer, *acting)
    for position, layer in enumerate(acting):
        # A component's own resources join after the earlier components have run.
        is_component = layer.value.get("kind") == "Component"
        own_chain = chain[: len(outer) + position + 1] if is_component else chain
        for entry in fields.texts(layer.value, "resources") + fields.texts(layer.value, "bases"):
            path = fields.joined(layer.folder, entry)
            if inner := layer_in(parsed, path):
                yield from _ancestors([inner], own_chain, parsed)
            elif not parsed.tree.is_outside(path):
                for m in parsed.manifests(path):
                    yield Ancestor(m.value, m.origin, m.file, m.line, m.recreate, own_chain)
        yield from _generated(layer, own_chain)


def _with_components(layer: Layer, parsed: ParsedFiles) -> Iterator[Layer]:
    yield layer
    for entry in reversed(fields.texts(layer.value, "components")):
        if component := layer_in(parsed, fields.joined(layer.folder, entry)):
            yield from _with_components(component, parsed)


def _generated(layer: Layer, chain: Chain) -> Iterator[Ancestor]:
    for key, kind in GENERATORS.items():
        for index, generator in enumerate(fields.items(layer.value, key)):
            metadata = {field: fields.text(generator, field) for field in ("name", "namespace")}
            origin: Written = layer.origin._replace(at=(key, index))
            value = {"kind": kind, "metadata": metadata}
            yield Ancestor(value, origin, origin.file, origin.locate(()).line, False, chain)
