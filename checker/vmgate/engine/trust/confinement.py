"""Refuses a path or a link out of the repo that a change adds to the config."""

import os
from collections.abc import Iterator

from vmgate.config.model import Config
from vmgate.engine.trust.base_gate import BaseGate, base_gate, name_of, named_paths
from vmgate.errors import UsageError
from vmgate.folders import ANY_EXTENSION, is_in_git_folder, named_files
from vmgate.sources import BaseTree, Tree
from vmgate.sources.packs.recognise import PACKS
from vmgate.sources.tree import git
from vmgate.sources.tree.base import is_folder_base
from vmgate.sources.tree.files import encloses, from_root

_WAY_OUT = "move the file into the repo, or give it or the config by a flag"
_TO_SPACES = bytes.maketrans(b"[]{},\"'", b"       ")


def confined_gate(config: Config, tree: Tree, base: BaseTree) -> BaseGate:
    """Finds the base's gate, and confines the config by it. Raises UsageError."""
    is_folder = is_folder_base(tree.revisions.base, tree.root if tree.in_git else None)
    gate = base_gate(config, base, is_folder=is_folder)
    confine(config, gate, tree, base)
    return gate


def confine(config: Config, gate: BaseGate, tree: Tree, base: BaseTree) -> None:
    """Raises UsageError. It runs before anything that the config names is read."""
    if gate.is_folder or not (config.sought_from and config.file):
        return
    start = os.path.relpath(config.file)
    for path in (config.file, *_written_paths(config)):
        is_outside = _is_outside(tree.root, path)
        if is_outside and path != config.file and not _base_had(path, gate, base):
            shown = os.path.relpath(path, config.root)
            raise UsageError(
                f'{start}: this change adds "{shown}", which leads out of the repo; {_WAY_OUT}'
            )
        for file in [path] if is_outside else named_files(path, ANY_EXTENSION):
            if _is_outside(tree.root, file) and (link := _new_link(file, path, gate, tree, base)):
                raise UsageError(
                    f'{start}: with this change the link "{link}" leads out of the repo; {_WAY_OUT}'
                )


def _written_paths(config: Config) -> Iterator[str]:
    baseline = None if config.is_baseline_a_flag else config.baseline
    yield from named_paths(config._replace(flags=(), baseline=baseline))
    for pack, section in config.packs.items():
        for declared in PACKS[pack].declared(section):
            yield os.path.normpath(os.path.join(config.root, declared))


def _is_outside(root: str, path: str) -> bool:
    """Git's own folder is no part of the repo, and may hold credentials."""
    real = os.path.realpath(path)
    return not encloses(root, real) or is_in_git_folder(real, root)


def _base_had(path: str, gate: BaseGate, base: BaseTree) -> bool:
    """Of a config that cannot be read, any word may be a path."""
    earlier = gate.config
    if gate.is_unreadable and earlier.file:
        words = base.read(name_of(base, earlier.file)).translate(_TO_SPACES).split()
        folder = os.path.dirname(earlier.file)
        return path in {os.path.normpath(os.path.join(folder, os.fsdecode(w))) for w in words}
    return path in _written_paths(earlier)


def _new_link(file: str, named: str, gate: BaseGate, tree: Tree, base: BaseTree) -> str | None:
    """Gives a link on the way to the file that the base did not have, or did not follow."""
    links = [link for link in _links_to(file, set()) if encloses(tree.root, link)]
    was_followed = named == gate.config.file or _base_had(named, gate, base)
    for link in links:
        name = from_root(tree.root, link)
        if not was_followed or (name in base.changed and not _is_as_committed(tree, name)):
            return name
    return None


def _links_to(path: str, seen: set[str]) -> Iterator[str]:
    """Gives every link that opening the path follows."""
    folder, name = os.path.split(path)
    if folder == path:
        return
    yield from _links_to(folder, seen)
    link = os.path.join(os.path.realpath(folder), name)
    if link not in seen and os.path.islink(link):
        seen.add(link)
        yield link
        yield from _links_to(os.path.join(os.path.dirname(link), os.readlink(link)), seen)


def _is_as_committed(tree: Tree, link: str) -> bool:
    """Git also lists a link as changed if only its time stamp is new."""
    try:
        target = git.ask(tree.root, "cat-file", "blob", f"{tree.revisions.base}:{link}")
    except git.GitError:
        return False
    return os.fsdecode(target) == os.readlink(os.path.join(tree.root, link))
