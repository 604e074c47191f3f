"""Finds the text that goes into an object, and how each part of it must change."""

import os
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple

from vmgate import fields
from vmgate.context import Context
from vmgate.fix.text.steps import Step
from vmgate.golang import regexp
from vmgate.kinds import version_of
from vmgate.migrate.fields import Rewrite
from vmgate.migrate.json_patches import operation_steps
from vmgate.migrate.model import IN_A_CHART, Passage, Rewrites, Unproven
from vmgate.sources.builds.kustomization import Layer, is_inline
from vmgate.sources.builds.origins import Built
from vmgate.sources.reading.manifests import Written
from vmgate.values import FieldPath, dig

_PATCH_LISTS = ("patches", "patchesStrategicMerge", "patchesJson6902")


class Contribution(NamedTuple):
    part: Passage
    name: str  # of its file in the tree
    role: str  # "manifest", "patch" or "selector"
    value: Any


def parts_of(context: Context) -> list[Contribution]:
    """The manifest first. Nothing for an object that a chart or a generator makes."""
    origin = context.manifest.origin
    written = origin.ancestor.origin if isinstance(origin, Built) else origin
    if context.source.is_chart or not isinstance(written, Written):
        return []
    manifest = _found(context, written, (), "manifest")
    if dig(manifest.value, "kind") != context.identity.kind:
        return []
    if not isinstance(origin, Built):
        return [manifest]
    layers = origin.ancestor.chain
    return [manifest, *(found for layer in layers for found in _in_layer(context, origin, layer))]


def rewrites_of(context: Context, parts: list[Contribution], to: str) -> tuple[Rewrites, list[str]]:
    """With the notes for the user. Raises Unproven."""
    built, rewrites, notes = context.written, {}, []
    if context.source.is_chart:
        raise Unproven(IN_A_CHART)
    if not parts:
        raise Unproven("its build makes it, so there is no manifest to rewrite")
    for part, _, role, value in parts:
        if role == "selector":
            rewrites[part] = tuple(_selector_steps(value, version_of(built), to))
        elif isinstance(value, list):
            rewrites[part] = tuple(operation_steps(value, context, to))
        elif isinstance(value, dict):
            rewrite = Rewrite(value, context, to, is_patch=role == "patch")
            rewrites[part] = tuple(rewrite.steps)
            notes += rewrite.notes
    return {part: steps for part, steps in rewrites.items() if steps}, notes


def _selector_steps(selector: Any, old: str, to: str) -> Iterator[Step]:
    if fields.text(selector, "version") == old:
        yield Step("set", ("version",), to)


def _in_layer(context: Context, built: Built, layer: Layer) -> Iterator[Contribution]:
    for key in _PATCH_LISTS:
        for index, entry in enumerate(fields.items(layer.value, key)):
            target = fields.mapping(entry, "target")
            if target and not _selects(target, context, built):
                continue
            if "version" in target:
                yield _found(context, layer.origin, (key, index, "target"), "selector")
            for patch in _patches(context, built, layer, (key, index)):
                if target or _is_addressed(patch.value, context, built):
                    yield patch
    for index, entry in enumerate(fields.items(layer.value, "replacements")):
        targets = range(len(fields.items(entry, "targets")))
        selectors: list[FieldPath] = [("source",), *(("targets", n, "select") for n in targets)]
        for at in selectors:
            selector = fields.mapping(entry, *at)
            if "version" in selector and _selects(selector, context, built):
                yield _found(context, layer.origin, ("replacements", index, *at), "selector")


def _patches(context: Context, built: Built, layer: Layer, at: FieldPath) -> Iterator[Contribution]:
    entry = dig(layer.value, *at)
    text = fields.text(entry, "patch") or fields.text(entry)
    if fields.text(entry, "patch") or is_inline(text):
        host = _found(context, layer.origin, (*at, "patch") if isinstance(entry, dict) else at, "")
        for number, document in enumerate(built.parsed.inline(fields.text(host.value)).documents):
            yield Contribution(
                host.part._replace(inline=number), host.name, "patch", document.value
            )
    else:
        name = fields.joined(layer.folder, text or fields.text(entry, "path"))
        stream = built.parsed.stream(name)
        for document in stream.documents:
            yield _found(context, Written(stream, document, name), (), "patch")


def _found(context: Context, origin: Written, below: FieldPath, role: str) -> Contribution:
    file = os.path.realpath(os.path.join(context.source.tree.root, origin.file))
    number = bisect_right(origin.stream.documents, origin.document.start, key=lambda d: d.start) - 1
    at = origin.at + below
    return Contribution(
        Passage(file, number, at), origin.file, role, dig(origin.document.value, *at)
    )


def _is_addressed(patch: Any, context: Context, built: Built) -> bool:
    return (
        fields.text(patch, "kind") == context.identity.kind
        and fields.text(patch, "metadata", "name") in built.ancestor.names()
    )


def _selects(selector: Any, context: Context, built: Built) -> bool:
    """Labels and namespaces are taken to match. The proof shows whether that did any harm."""
    actual = {
        "group": [context.identity.group],
        "version": [version_of(context.written)],
        "kind": [context.identity.kind],
        "name": built.ancestor.names(),
    }
    return all(
        any(_matches(pattern, text) for text in texts)
        for key, texts in actual.items()
        if (pattern := fields.text(selector, key))
    )


def _matches(pattern: str, text: str) -> bool:
    """Kustomize anchors a pattern at both ends."""
    if pattern == text or pattern.replace("-", "").isalnum():
        return pattern == text
    return regexp.is_valid(pattern) and regexp.matcher(f"^(?:{pattern})$")(text)
