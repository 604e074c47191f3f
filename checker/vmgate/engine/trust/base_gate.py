"""Finds the base's config, and the files of the gate that the change edits."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from vmgate.config.loader import find, from_content
from vmgate.config.model import CONFIG_NAMES, Config
from vmgate.errors import UsageError
from vmgate.folders import ANY_EXTENSION, is_named_file, named_files
from vmgate.sources import BaseTree
from vmgate.sources.tree.files import encloses, from_root, under
from vmgate.sources.tree.opening import setting_paths


class BaseGate(NamedTuple):
    """The gate as the base has it."""

    config: Config  # with today's flags; the change's own config if one serves both sides
    edited_configs: tuple[str, ...] = ()  # from the root of the tree
    edited_paths: tuple[str, ...] = ()  # those of `named_paths` whose content differs
    is_unreadable: bool = False  # then `config` has nothing but the flags
    is_folder: bool = False

    @property
    def is_edited(self) -> bool:
        return bool(self.edited_configs or self.edited_paths)


def base_gate(config: Config, base: BaseTree, *, is_folder: bool) -> BaseGate:
    gate = BaseGate(config, is_folder=is_folder) if is_folder else _with_own_config(config, base)
    edited = (
        path
        for path in dict.fromkeys(named_paths(gate.config))
        if any(name in base.changed for name in names_in(base, path).values())
        # A folder may be a copy of the manifests alone.
        and (not is_folder or is_in_base(base, path))
    )
    return gate._replace(edited_paths=tuple(edited))


def named_paths(config: Config) -> Iterator[str]:
    """Gives the baseline, and the files and folders of team rules, cluster objects and CRDs."""
    yield from filter(None, [config.baseline])
    yield from config.rule_files
    yield from setting_paths(config, "cluster_files")
    yield from setting_paths(config, "crds")


def names_in(base: BaseTree, path: str) -> dict[str, str]:
    """Maps the files at or below a path, in either revision, to their names in the tree."""
    if not any(encloses(base.root, each) for each in (path, os.path.realpath(path))):
        return {}
    folder = name_of(base, path)
    below = under(base.paths, folder)
    earlier = (os.path.join(path, name.removeprefix(f"{folder}/")) for name in below)
    return {file: name_of(base, file) for file in (*named_files(path, ANY_EXTENSION), *earlier)}


def name_of(base: BaseTree, path: str) -> str:
    """A link stands for its target, unless the change made or altered the link."""
    if encloses(base.root, path):
        name = from_root(base.root, path)
        if name in base.changed or base.is_folder(name):
            return name
    return base.path_of(path)


def is_in_base(base: BaseTree, path: str) -> bool:
    return any(map(base.is_file, names_in(base, path).values()))


def _with_own_config(config: Config, base: BaseTree) -> BaseGate:
    start = config.sought_from
    if start is None:
        return BaseGate(config)
    edited = {name for name in base.changed if name.endswith(CONFIG_NAMES)}
    edited |= base.changed & {name_of(base, config.file)} if config.file else set()
    if not edited:
        return BaseGate(config)

    def exists(path: str) -> bool:
        name = name_of(base, path)
        return base.is_file(name) if name in edited else is_named_file(path)

    earlier = Config(root=start, flags=config.flags)
    file, is_unreadable = None, False
    try:
        if file := find(start, exists):
            name = name_of(base, file)
            earlier = from_content(file, base.read(name) if name in edited else None, config.flags)
    except UsageError:
        earlier, is_unreadable = earlier._replace(file=file), True
    earlier = _with_flags(earlier, config)
    if earlier == config:
        return BaseGate(config)
    names = {name_of(base, each) for each in (file, config.file) if each} & edited
    return BaseGate(earlier, tuple(sorted(names)), is_unreadable=is_unreadable)


def _with_flags(earlier: Config, config: Config) -> Config:
    return earlier._replace(
        sought_from=config.sought_from,
        approved=config.approved,
        baseline=config.baseline if config.is_baseline_a_flag else earlier.baseline,
        is_baseline_a_flag=config.is_baseline_a_flag,
    )
