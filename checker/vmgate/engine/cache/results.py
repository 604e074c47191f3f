"""The results of the last run on a tree. One is used again only if nothing it rests on changed.

What all results rest on (vmgate itself, rules, config, cluster files) is the key of the whole
cache. Beyond that, a result rests on its source and on the lookups that it made.
"""

import contextlib
import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from hashlib import sha256
from typing import Any

from vmgate.engine.cache import store
from vmgate.engine.results import Packed, Packer, Result, checksums, each_checksum, unpack
from vmgate.engine.workspace import Workspace
from vmgate.folders import ANY_EXTENSION, files_below
from vmgate.inventory.index import ANY_OBJECT, Key, keys
from vmgate.inventory.sources import LoadedSource
from vmgate.sources.model import Unit
from vmgate.sources.tree.opening import setting_paths

_LOOSE = Unit()

_Name = tuple[str, str | None, bool]  # a source's file and unit, and whether it is the base's


class ResultCache:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._key = _fingerprint(workspace)
        # By name: the signature of the source, its entries, and its result if it was judged.
        self._earlier: dict[_Name, tuple[Any, Any, Packed | None]] = (
            store.get(workspace.tree.root, "results", self._key) or {}
        )
        self._sources = dict(self._signed())
        self._same = {
            shelf: entry
            for name, (shelf, signature) in self._sources.items()
            if (entry := self._earlier.get(name)) and entry[0] == signature
        }
        self._valid: dict[LoadedSource, Packed] = {}

    def restore_entries(self) -> None:
        for shelf, (_, entries, _) in self._same.items():
            shelf.entries = entries

    def valid_results(self) -> dict[LoadedSource, Result]:
        """Every shelf must have its entries by now."""
        stale = set(each_checksum(checksums(self._stale_lookups())))
        results = {}
        for shelf, (_, _, packed) in self._same.items():
            if packed and stale.isdisjoint(each_checksum((result := unpack(packed)).lookups)):
                self._valid[shelf], results[shelf] = packed, result
        return results

    def save(self, fresh: Mapping[LoadedSource, Result]) -> None:
        news = [shelf for shelf in fresh if not shelf.is_chart]
        if not self._is_worth_saving(news):
            return
        packer = Packer()
        results = self._valid | {shelf: packer.pack(fresh[shelf]) for shelf in news}
        entries = {
            name: (signature, shelf.entries, results.get(shelf))
            for name, (shelf, signature) in self._sources.items()
            if not _has_failed(shelf)
        }
        store.put(self._workspace.tree.root, "results", entries, self._key)

    def _is_worth_saving(self, news: Sequence[LoadedSource]) -> bool:
        objects = sum(len(shelf.entries) or 1 for shelf in news)
        outdated = len(self._earlier) - len(self._same)
        is_much = store.is_worth_saving(max(objects, outdated), len(self._same))
        return is_much or any(shelf.is_built for shelf in news)

    def _signed(self) -> Iterator[tuple[_Name, tuple[LoadedSource, Any]]]:
        workspace = self._workspace
        changed, outdated = workspace.revision.changed, set(workspace.revision.outdated)
        digests, named = workspace.digests, workspace.tree.selected.files
        for shelf in workspace.shelves:
            source, file, is_outdated = shelf.source, shelf.file, shelf in outdated
            how = repr(source) if source.inputs or source.unit != _LOOSE else None
            is_a_file_of_the_tree = shelf.content and not (is_outdated or source.inputs)
            digest = (is_a_file_of_the_tree and digests.get(file)) or self._digest(shelf)
            signature = digest, how, shelf in changed, file in named
            yield (file, shelf.unit, is_outdated), (shelf, signature)

    def _digest(self, shelf: LoadedSource) -> bytes:
        content = self._built_content(shelf) if shelf.is_built else shelf.content
        # A file that cannot be read has no content either, and is signed anew each time.
        return sha256(content).digest() if content else os.urandom(16)

    def _built_content(self, shelf: LoadedSource) -> bytes:
        """An overlay follows from its files and Kustomize. A chart may use the time, or chance."""
        tree = shelf.tree
        files = [(tree.is_file(path), sha256(tree.read(path)).digest()) for path in shelf.inputs]
        if not shelf.is_chart:
            return self._kustomize and self._kustomize + ascii(files).encode()
        manifests = [(m.value, m.unit, m.placeholders) for m in shelf.loaded.manifests]
        return ascii((manifests, files)).encode()

    @cached_property
    def _kustomize(self) -> bytes:
        from vmgate.sources.builds.kustomize import version

        return version(self._workspace.tree)

    def _stale_lookups(self) -> set[Key]:
        """The lookups whose answer may differ from the last run's."""
        entries = []
        for name, (shelf, _) in self._sources.items():
            # Whether an object of the base counts as removed depends on the whole tree.
            if shelf not in self._same or name[2]:
                entries += [*self._earlier.get(name, (None, ()))[1], *shelf.entries]
        for name in self._earlier.keys() - self._sources.keys():
            entries += self._earlier[name][1]
        if not (entries and self._earlier):
            return set()
        return {ANY_OBJECT, *(key for entry in entries for key in keys(entry))}


def _has_failed(shelf: LoadedSource) -> bool:
    """The cause may pass, so such a build is not remembered."""
    return shelf.is_built and "loaded" in vars(shelf) and shelf.loaded.incomplete


def _fingerprint(workspace: Workspace) -> bytes:
    options = workspace.options
    config = options.config
    digest = sha256()
    named = [*config.rule_files, *setting_paths(config, "cluster_files")]
    named += setting_paths(config, "crds")
    for path in (file for each in named for file in files_below(each, ANY_EXTENSION)):
        with contextlib.suppress(OSError), open(path, "rb") as file:
            digest.update(ascii(path).encode() + sha256(file.read()).digest())
    digest.update(ascii((config, options.new_only, workspace.revision.base is None)).encode())
    if config.overrides:  # objects of a cluster file take the namespace of the first source
        in_use = dict.fromkeys(shelf.source.settings for shelf in workspace.shelves)
        digest.update(ascii(list(in_use)).encode())
    return digest.digest()
