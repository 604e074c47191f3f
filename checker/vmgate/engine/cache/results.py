"""Keeps the results of the last run on a tree, and reuses those whose inputs did not change.

The inputs of all results (vmgate itself, rules, config and cluster files) form the key of the whole
cache. Each result also depends on its source, its lookups and the other files that it read.
"""

import contextlib
import os
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from typing import Any

from vmgate.engine.cache import store
from vmgate.engine.results import Packed, Packer, Result, checksums, each_checksum, unpack
from vmgate.engine.workers import build_all
from vmgate.engine.workspace import Workspace
from vmgate.folders import ANY_EXTENSION, named_files, open_named
from vmgate.inventory.index import ANY_OBJECT, UNREAD, Key, keys, none_unread
from vmgate.inventory.sources import LoadedSource
from vmgate.sources.model import Unit
from vmgate.sources.tree.opening import setting_paths

_LOOSE = Unit()

_Name = tuple[str, str | None, bool]  # a source's file and unit, and whether it is the base's


class ResultCache:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._key = _fingerprint(workspace)
        # By name: the signature of the source, its entries, and its result if it was checked.
        self._earlier: dict[_Name, tuple[Any, Any, Packed | None]] = (
            store.get(workspace.tree.root, "results", self._key) or {}
        )
        self._versions: dict[bool, bytes] = {}  # of Helm under True, and of Kustomize
        self._unrepeatable = set(_unrepeatable(workspace.sources))
        build_all(workspace, list(self._unrepeatable))
        self._sources = dict(self._signatures())
        self._same = {
            source: entry
            for name, (source, signature) in self._sources.items()
            if (entry := self._earlier.get(name)) and entry[0] == signature
        }
        for source, (_, entries, _) in self._same.items():
            source.entries = entries
        self._valid: dict[LoadedSource, Result] = {}

    def outdated(self, sources: Sequence[LoadedSource]) -> list[LoadedSource]:
        stale = set(each_checksum(checksums(self._stale_lookups() | self._unread_lookups())))
        for source, (_, _, packed) in self._same.items():
            if packed and self._is_valid(result := unpack(packed), stale):
                self._valid[source] = result
        return [source for source in sources if source not in self._valid]

    def update(self, fresh: Mapping[LoadedSource, Result]) -> Mapping[LoadedSource, Result]:
        new = [source for source in fresh if source not in self._unrepeatable]
        if self._is_worth_saving(new):
            packer = Packer()
            packed = {source: self._same[source][2] for source in self._valid}
            packed |= {source: packer.pack(fresh[source]) for source in new}
            entries = {
                name: (signature, source.entries, packed.get(source))
                for name, (source, signature) in self._sources.items()
                if not _has_failed(source)
            }
            store.put(self._workspace.tree.root, "results", entries, self._key)
        return {**self._valid, **fresh}

    def _is_valid(self, result: Result, stale: set[int]) -> bool:
        if not stale.isdisjoint(each_checksum(result.lookups)):
            return False
        digest_of = self._workspace.digest_of
        return not result.files or all(digest_of(path) == digest for path, digest in result.files)

    def _is_worth_saving(self, new: Sequence[LoadedSource]) -> bool:
        objects = sum(len(source.entries) or 1 for source in new)
        outdated = len(self._earlier) - len(self._same)
        is_much = store.is_worth_saving(max(objects, outdated), len(self._same))
        return is_much or any(source.is_built for source in new)

    def _signatures(self) -> Iterator[tuple[_Name, tuple[LoadedSource, Any]]]:
        workspace, revision = self._workspace, self._workspace.revision
        changed, outdated, repeated = revision.changed, set(revision.outdated), revision.repeated
        digests, named = workspace.digests, workspace.tree.selected.files
        for source in workspace.sources:
            described, file, is_outdated = source.description, source.file, source in outdated
            how = repr(described) if described.inputs or described.unit != _LOOSE else None
            is_a_file_of_the_tree = source.content and not (is_outdated or described.inputs)
            digest = (is_a_file_of_the_tree and digests.get(file)) or self._digest(source)
            signature = digest, how, source in changed, file in named, source in repeated
            yield (file, source.unit, is_outdated), (source, signature)

    def _digest(self, source: LoadedSource) -> bytes:
        content = self._built_content(source) if source.is_built else source.content
        # A file that cannot be read has no content either, so it never counts as unchanged.
        return sha256(content).digest() if content else os.urandom(16)

    def _built_content(self, source: LoadedSource) -> bytes:
        """A build depends on its files and its program's version, or else its output counts."""
        tree = source.tree
        files = [(tree.is_file(path), sha256(tree.read(path)).digest()) for path in source.inputs]
        if source in self._unrepeatable:
            manifests = [(m.value, m.unit, m.placeholders) for m in source.load().manifests]
            return ascii((manifests, files)).encode()
        if source.is_chart not in self._versions:
            self._versions[source.is_chart] = _version_of_program(source)
        version = self._versions[source.is_chart]
        return version and version + ascii(files).encode()

    def _unread_lookups(self) -> set[Key]:
        """A file that cannot be read has no index entries, so no change to it shows in them."""
        kinds = self._workspace.revision.unread_kinds() if self._earlier else ()
        return {UNREAD, *map(none_unread, kinds)}

    def _stale_lookups(self) -> set[Key]:
        """The lookups whose answer may differ from the last run's."""
        entries = []
        for name, (source, _) in self._sources.items():
            # Whether an object of the base counts as removed depends on the whole tree.
            if source not in self._same or name[2]:
                entries += [*self._earlier.get(name, (None, ()))[1], *source.entries]
        for name in self._earlier.keys() - self._sources.keys():
            entries += self._earlier[name][1]
        if not (entries and self._earlier):
            return set()
        return {ANY_OBJECT, *(key for entry in entries for key in keys(entry))}


def _unrepeatable(sources: Sequence[LoadedSource]) -> Iterator[LoadedSource]:
    for source in sources:
        if source.is_chart:
            from vmgate.sources.builds.cache.repeatable import is_repeatable

            if not is_repeatable(source.description, source.tree):
                yield source


def _version_of_program(build: LoadedSource) -> bytes:
    from vmgate.sources.builds import programs

    choices = programs.HELM if build.is_chart else programs.KUSTOMIZE
    return programs.installed_version(choices, build.tree)


def _has_failed(source: LoadedSource) -> bool:
    """A failed build is not stored, because the cause may be temporary."""
    return source.is_built and source.loaded is not None and source.loaded.incomplete


def _fingerprint(workspace: Workspace) -> bytes:
    options = workspace.options
    config = options.config
    digest = sha256()
    named = [*config.rule_files, *setting_paths(config, "cluster_files")]
    named += setting_paths(config, "crds")
    for path in (file for each in named for file in named_files(each, ANY_EXTENSION)):
        if os.path.exists(path) and not os.path.isfile(path):
            return os.urandom(32)  # a pipe can be read only once, so it never counts as unchanged
        with contextlib.suppress(OSError), open_named(path) as file:
            digest.update(ascii(path).encode() + sha256(file.read()).digest())
    digest.update(ascii((config, options.new_only, workspace.revision.base is None)).encode())
    if workspace.accepted:  # a baseline's entry can make a create an update
        digest.update(ascii(workspace.accepted.listed).encode())
    if config.overrides:  # objects of a cluster file take the namespace of the first source
        in_use = dict.fromkeys(source.settings for source in workspace.sources)
        digest.update(ascii(list(in_use)).encode())
    return digest.digest()
