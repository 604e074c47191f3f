"""Edits the copy of an overlay so that Kustomize builds it without the parts that it lacks."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from vmgate import fields
from vmgate.sources.builds.kustomization import Closure, Layer, is_inline
from vmgate.sources.builds.spellings import GENERATORS
from vmgate.sources.reading.parsed_files import ParsedFiles
from vmgate.values import Object

_PATCH_FIELDS = ("patches", "patchesStrategicMerge")


def without_gaps(layer: Layer, closure: Closure, parsed: ParsedFiles) -> Object:
    """The layer's fields, less the gaps and whatever needs an object that may lie in one.

    The answer is `layer.value` itself if nothing is left out.
    """
    if not closure.gaps:
        return layer.value
    value = dict(layer.value)
    places = {at for origin, at in closure.gaps if origin == (layer.origin.file, layer.origin.at)}
    for key in {key for key, _ in places}:
        value[key] = [e for i, e in enumerate(fields.items(value, key)) if (key, i) not in places]
    is_present = _presence(closure, parsed)
    for key in value.keys() & _PATCH_FIELDS:
        entries = fields.items(value, key)
        value[key] = [p for e in entries for p in _patches(e, layer.folder, is_present, parsed)]
    for key in value.keys() & GENERATORS:
        value[key] = [
            generator
            for generator in fields.items(value, key)
            if _creates(generator) or is_present(GENERATORS[key], fields.text(generator, "name"))
        ]
    if value == layer.value:
        return layer.value
    # Kustomize refuses a file in which every field is empty.
    return {**value, "metadata": value.get("metadata") or {"name": "partial"}}


def _creates(generator: Any) -> bool:
    return fields.text(generator, "behavior") not in ("merge", "replace")


def _presence(closure: Closure, parsed: ParsedFiles) -> Callable[[str, str], bool]:
    """Tells whether the build has an object of a kind, under a name that a layer may give it."""
    known = {
        (fields.text(manifest.value, "kind"), fields.text(manifest.value, "metadata", "name"))
        for path in closure.resources
        for manifest in parsed.manifests(path)
    }
    for layer in closure.layers:
        known.update(
            (kind, fields.text(generator, "name"))
            for key, kind in GENERATORS.items()
            for index, generator in enumerate(fields.items(layer.value, key))
            if _creates(generator)
            and ((layer.origin.file, layer.origin.at), (key, index)) not in closure.gaps
        )
    before, after = (_any_of(closure.layers, key) for key in ("namePrefix", "nameSuffix"))

    def is_present(kind: str, name: str) -> bool:
        return (kind, name) in known or any(
            re.fullmatch(before + re.escape(own) + after, name)
            for own_kind, own in known
            if own_kind == kind and own in name
        )

    return is_present


def _any_of(layers: list[Layer], key: str) -> str:
    affixes = filter(None, (fields.text(layer.value, key) for layer in layers))
    return f"(?:{'|'.join(map(re.escape, set(affixes)))}){{0,{len(layers)}}}"


def _patches(
    entry: Any, folder: str, is_present: Callable[[str, str], bool], parsed: ParsedFiles
) -> Iterator[Any]:
    """What is left of one entry. A patch with a `target` may match nothing, so it stays."""
    if isinstance(entry, str):
        path, text = ("", entry) if is_inline(entry) else (entry, "")
    else:
        path, text = fields.text(entry, "path"), fields.text(entry, "patch")
    stream = parsed.stream(fields.joined(folder, path)) if path else parsed.inline(text)
    patches = [document.value for document in stream.documents]
    kept = [
        patch
        for patch in patches
        if not (kind := fields.text(patch, "kind"))
        or is_present(kind, fields.text(patch, "metadata", "name"))
    ]
    if len(kept) == len(patches) or stream.problems or fields.mapping(entry, "target"):
        yield entry
        return
    for inline in (json.dumps(patch, ensure_ascii=False) for patch in kept):
        yield inline if isinstance(entry, str) else {**entry, "path": "", "patch": inline}
