"""Traces the files of an artifact that Flux's ArtifactGenerator puts together back to the repo."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from vmgate import fields
from vmgate.config.patterns import compile_patterns
from vmgate.golang import glob
from vmgate.sources.deployers.artifact import Artifact, artifact_of
from vmgate.sources.deployers.flux_inputs.references import nearest, repository_of
from vmgate.sources.factory import Declared, SourceFactory, is_resolved
from vmgate.sources.model import Manifest
from vmgate.sources.sniffing import DEPLOYER
from vmgate.sources.tree.filter import KUSTOMIZATION_NAMES
from vmgate.values import Object

_CAPTURE = re.compile(r"\{(\w+)\}")
_WILDCARD = re.compile(r"[*?\[\]]")


class _Layout(NamedTuple):
    files: dict[str, str]  # from the path in the artifact to the path in the tree
    foreign: list[str]  # the files and folders of the artifact that may hold something else


def generated(
    factory: SourceFactory, declared: Declared, name: str, path: str
) -> tuple[str, Artifact] | None:
    """The folder of the tree that stands for `path` in that artifact, if one does."""
    path = fields.joined("", path.lstrip("/"))
    for root in factory.roots(declared):
        makers = [
            (generator, copies)
            for generator in _generators(factory, declared)
            for made, copies in _artifacts(factory, generator.value, root)
            if made == name
        ]
        if generator := nearest(declared, [generator for generator, _ in makers]):
            copies = next(copies for maker, copies in makers if maker is generator)
            layout = _layout(factory, declared, generator.value, copies, root)
            if (folder := _folder(layout, path)) is not None:
                return folder, _seen_from(layout, path, folder)
    return None


def _generators(factory: SourceFactory, declared: Declared) -> list[Manifest]:
    """Those that are applied with the Flux object come as patched, and hide their written form."""
    paths = (path for path, flags in factory.sniffs.items() if flags & DEPLOYER)
    written = (m for path in paths for m in factory.manifests(path))
    applied = [m for m in declared.siblings if m.value.get("kind") == "ArtifactGenerator"]
    names = {fields.text(m.value, "metadata", "name") for m in applied}
    return applied + [
        m
        for m in written
        if m.value.get("kind") == "ArtifactGenerator"
        and fields.text(m.value, "metadata", "name") not in names
    ]


def _artifacts(
    factory: SourceFactory, generator: Object, root: str
) -> Iterator[tuple[str, list[Object]]]:
    """The name and the copies of each artifact. A `pathPattern` makes them for each folder."""
    choices: list[dict[str, str]] = [{}]
    if pattern := fields.text(generator, "spec", "pathPattern"):
        parts = _CAPTURE.split(fields.joined(root, pattern.partition("/")[2]))
        start = re.compile("([^/]+)".join(map(re.escape, parts[::2])) + "/")
        found = {match.groups() for path in factory.tree.paths if (match := start.match(path))}
        choices = [dict(zip(parts[1::2], values, strict=True)) for values in sorted(found)]
    for captures in choices:
        lowered = {key: value.lower() for key, value in captures.items()}
        for artifact in fields.items(generator, "spec", "artifacts"):
            copies = [
                copy | {key: _filled(fields.text(copy, key), captures) for key in ("from", "to")}
                for copy in map(fields.mapping, fields.items(artifact, "copy"))
            ]
            yield _filled(fields.text(artifact, "name"), lowered), copies


def _filled(template: str, captures: dict[str, str]) -> str:
    return _CAPTURE.sub(lambda match: captures.get(match[1], match[0]), template)


def _layout(
    factory: SourceFactory, declared: Declared, generator: Object, copies: list[Object], root: str
) -> _Layout:
    layout = _Layout({}, [])
    sources = {fields.text(s, "alias"): s for s in fields.items(generator, "spec", "sources")}
    for copy in copies:
        alias, _, pattern = copy["from"].removeprefix("@").partition("/")
        target = copy["to"].removeprefix("@artifact/")
        files = _files_of(factory, declared, sources.get(alias), pattern, root)
        excluded = fields.texts(copy, "exclude")
        is_followed = is_resolved(pattern + target) and not any("{" in each for each in excluded)
        placed = dict(_copied(files, pattern, target, excluded, layout)) if is_followed else {}
        strategy = copy.get("strategy") or "Overwrite"
        if not placed or strategy not in ("Overwrite", "Merge"):
            layout.foreign.append(fields.joined("", target) if is_resolved(target) else "")
            continue
        for place, file in placed.items():
            if strategy == "Merge" and layout.files.pop(place, None):
                layout.foreign.append(place)
            else:
                layout.files[place] = fields.joined(root, file)
    return layout


def _files_of(
    factory: SourceFactory, declared: Declared, source: Any, pattern: str, root: str
) -> list[str]:
    """The files of a source, from its root. There are none if it is not this repo."""
    repository = repository_of(factory, declared, source, at_root=not _fixed_part(pattern))
    if repository is None or fields.text(source, "kind") != "GitRepository":
        return []
    ignores = artifact_of(repository, root, factory.source_ignores).ignores
    prefix, fixed = root and f"{root}/", fields.joined(root, _fixed_part(pattern))
    paths = (path for path in factory.tree.paths if path.startswith(fixed))
    return [p.removeprefix(prefix) for p in paths if p.startswith(prefix) and not ignores(p)]


def _fixed_part(pattern: str) -> str:
    wildcard = _WILDCARD.search(pattern)
    return fields.joined("", fields.folder_of(pattern[: wildcard.start()]) if wildcard else pattern)


def _copied(
    files: list[str], pattern: str, target: str, excluded: list[str], layout: _Layout
) -> Iterator[tuple[str, str]]:
    """Each file that one copy takes, after its place in the artifact."""
    is_excluded, fixed = compile_patterns(excluded), _fixed_part(pattern)
    depth = pattern.count("/") + 1
    for file in files:
        if is_excluded(file) or is_excluded(_within(file, fixed) or file):
            continue
        if _WILDCARD.search(pattern):
            # `**` matches one step, like `*`, and a folder that matches is copied whole.
            if glob.match(pattern, "/".join(file.split("/")[:depth])):
                inner = pattern.endswith("/**") and _within(file, pattern[:-3])
                yield fields.joined(target, inner or file), file
        elif file == fixed:
            is_folder = target[-1:] in ("", "/") or any(_within(p, target) for p in layout.files)
            yield fields.joined(target, posixpath.basename(file) if is_folder else "."), file
        elif _within(file, fixed):
            yield fields.joined(target, _within(file, fields.folder_of(fixed))), file


def _within(path: str, folder: str) -> str:
    """The path from the folder, or nothing if it lies outside."""
    prefix = folder and f"{folder}/"
    return path.removeprefix(prefix) if path.startswith(prefix) else ""


def _folder(layout: _Layout, path: str) -> str | None:
    """That of the kustomization or chart, or else the one that gives the most files."""
    for name in (*KUSTOMIZATION_NAMES, "Chart.yaml"):
        if file := layout.files.get(fields.joined(path, name)):
            return fields.folder_of(file) if posixpath.basename(file) == name else None
    votes = Counter(
        file.removesuffix(inner).rstrip("/")
        if f"/{file}".endswith(f"/{inner}")
        else fields.folder_of(file)
        for place, file in layout.files.items()
        if (inner := _within(place, path))
    )
    return votes.most_common(1)[0][0] if votes else None


def _seen_from(layout: _Layout, path: str, folder: str) -> Artifact:
    """The artifact in the paths of the tree, where `folder` stands for `path`."""

    def place_of(file: str) -> str:
        return fields.joined(path, posixpath.relpath(f"/{file}", f"/{folder}"))

    def is_foreign(file: str) -> bool:
        place = place_of(file)
        if place in layout.files:
            return layout.files[place] != file
        is_mixed = any(place == other or _within(place, other) for other in layout.foreign)
        return is_mixed or any(_within(other, place) for other in layout.files)

    return Artifact(
        ignores=lambda file: layout.files.get(place_of(file)) != file,
        is_foreign=is_foreign,
        is_mixed=any(f == path or _within(f, path) or _within(path, f) for f in layout.foreign),
        moved={
            inner: file
            for place, file in layout.files.items()
            if (inner := _within(place, path)) and place_of(file) != place
        },
    )
