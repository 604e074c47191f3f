"""Gives the base's config the base's form of the files that it names."""

import contextlib
import os
import tempfile
from collections.abc import Iterator, Mapping
from typing import Any

from vmgate.config.model import Config
from vmgate.documents import MAX_FILE_BYTES
from vmgate.engine.trust.base_gate import BaseGate, is_in_base, name_of, names_in
from vmgate.errors import UsageError
from vmgate.folders import open_named
from vmgate.sources import BaseTree, Tree

_PATH_FIELDS = ("cluster_files", "crds")

Copies = Mapping[str, str | None]  # by the path that the config names; None if the base lacks it


@contextlib.contextmanager
def restored(gate: BaseGate, tree: Tree, base: BaseTree) -> Iterator[tuple[Config, str]]:
    """Gives a config that names copies of what was edited, and the folder of these copies."""
    with tempfile.TemporaryDirectory(prefix="vmgate-") as folder:
        copies: dict[str, str | None] = {}
        for path in gate.edited_paths:
            if is_in_base(base, path):
                copies[path] = _copy(base, path, folder)
            elif path == gate.config.baseline or _is_tracked(tree, base, path):
                copies[path] = None
        yield _naming(gate.config, copies), folder


def _is_tracked(tree: Tree, base: BaseTree, path: str) -> bool:
    """A snapshot that CI takes just before the check is no part of the change."""
    return not set(names_in(base, path).values()) <= set(tree.untracked)


def _copy(base: BaseTree, path: str, folder: str) -> str:
    name = name_of(base, path)
    copy = os.path.join(folder, os.path.basename(path) if name.startswith("..") else name)
    for file, name in names_in(base, path).items():
        if base.is_file(name):
            destination = copy + file.removeprefix(path)
            os.makedirs(os.path.dirname(destination), exist_ok=True)
            with open(destination, "wb") as opened:
                opened.write(base.read(name) if name in base.changed else _on_disk(file))
    return copy


def _on_disk(file: str) -> bytes:
    try:
        with open_named(file) as opened:
            return opened.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UsageError(f"cannot read {file}: {error.strerror}") from None


def _naming(config: Config, copies: Copies) -> Config:
    def paths(named: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(filter(None, (copies.get(path, path) for path in named)))

    def changes(pairs: tuple[tuple[str, Any], ...]) -> tuple[tuple[str, Any], ...]:
        return tuple((key, paths(value) if key in _PATH_FIELDS else value) for key, value in pairs)

    settings = config.settings
    return config._replace(
        settings=settings._replace(
            cluster_files=paths(settings.cluster_files), crds=paths(settings.crds)
        ),
        overrides=tuple(each._replace(changes=changes(each.changes)) for each in config.overrides),
        flags=changes(config.flags),
        rule_files=paths(config.rule_files),
        baseline=config.baseline and copies.get(config.baseline, config.baseline),
        replaced_paths=tuple(copies),
        sought_from=None,
    )
