"""Turns the PATH arguments into a tree: the files to check, and those around them."""

import contextlib
import os
import stat
import sys
from collections.abc import Iterator, Sequence

from vmgate.config.model import Config
from vmgate.documents import MAX_FILE_BYTES
from vmgate.errors import UsageError
from vmgate.sources.tree import git
from vmgate.sources.tree.base import is_folder_base
from vmgate.sources.tree.checkout import Checkout, read_checkout
from vmgate.sources.tree.files import STDIN, Selected, Tree, encloses, from_root, under
from vmgate.sources.tree.filter import FileFilter
from vmgate.sources.tree.walk import walk


def open_tree(
    paths: Sequence[str], config: Config, *, staged: bool = False, base: str | None = None
) -> tuple[Tree, Selected]:
    """`base` is what `open_base` will be given. If it is a folder, the tree leaves it out."""
    folders, files, piped = _sort_arguments(paths or ["."])
    here = os.path.realpath(".")
    if not folders and not files:
        selected = Selected(frozenset(piped), ())
        return Tree(here, (), sorted(piped), FileFilter(), selected=selected, piped=piped), selected

    common = _common_folder([*folders, *map(os.path.dirname, files)])
    work_tree = git.work_tree(common)
    # Outside Git, a folder argument bounds the tree. With only files, the config's folder may.
    home = os.path.realpath(config.root)
    around = bool(config.file) and not folders and encloses(home, common) and encloses(home, here)
    root = work_tree or (home if around else common)
    chosen = [from_root(root, folder) for folder in folders]
    named = frozenset(from_root(root, file) for file in files)

    listed: set[str] = set()
    untracked: list[str] = []
    in_git = False
    checkout = Checkout({})
    filter = _file_filter(root, home, config)
    if work_tree:
        with contextlib.suppress(git.GitError):
            checkout, listed, untracked = read_checkout(root, filter, staged=staged)
            in_git = True
    if not in_git and (work_tree or around):
        listed.update(walk(root, ""))
    elif not in_git:
        for folder in {path.rpartition("/")[0] for path in named}:
            listed.update(walk(root, folder, deep=False))
    listed.update(untracked)
    ordered = sorted(listed)
    unlisted = {path for path in named if path not in listed}
    for folder in chosen:
        if not work_tree or (folder and not staged and not under(ordered, folder)):
            unlisted.update(walk(root, folder))
    if unlisted := unlisted - listed:
        ordered = sorted(listed | unlisted)
        in_git_only = {p: c for p, c in checkout.in_git_only.items() if p not in unlisted}
        checkout = checkout._replace(in_git_only=in_git_only)
    if base and is_folder_base(base, root if in_git else None):
        old = f"{from_root(root, os.path.realpath(base))}/"
        if not any(f"{path}/".startswith(old) for path in (*chosen, *named)):
            ordered = [path for path in ordered if not path.startswith(old)]

    kept = filter.keep(ordered)
    wanted = [path for path in named if not filter.is_own(path)] + list(piped)
    for folder in chosen:
        if folder and filter.exclude and not under(kept, folder):
            wanted += filter._replace(exclude=()).keep(under(ordered, folder))
    tree = Tree(
        root,
        ordered,
        sorted({*kept, *wanted}) if wanted else kept,
        filter,
        selected=Selected(named.union(piped), tuple(f and f"{f}/" for f in chosen)),
        piped=piped,
        reach=here if not work_tree and encloses(here, root) else root,
        in_git=in_git,
        untracked=[*untracked, *unlisted] if in_git else (),
        checkout=checkout,
    )
    return tree, tree.selected


def setting_paths(config: Config, field: str) -> Iterator[str]:
    """Every path that `cluster_files` or `crds` names, for any part of the tree."""
    yield from getattr(config.settings, field)
    for changes in (config.flags, *(override.changes for override in config.overrides)):
        yield from dict(changes).get(field, ())


def _sort_arguments(paths: Sequence[str]) -> tuple[list[str], list[str], dict[str, bytes]]:
    folders, files, piped = [], [], {}
    for path in dict.fromkeys(paths):
        if path == "-":
            piped[STDIN] = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if sys.stdin else b""
            if not piped[STDIN].strip():
                raise UsageError("standard input is empty; did the command that feeds it fail?")
            continue
        try:
            mode = os.stat(path).st_mode
            if stat.S_ISDIR(mode):
                os.scandir(path).close()  # a folder that cannot be listed must not pass as empty
                folders.append(os.path.realpath(path))
            elif stat.S_ISFIFO(mode) and path.startswith(("/dev/", "/proc/")):  # <(a command)
                with open(path, "rb") as pipe:
                    piped[f"<{path}>"] = pipe.read(MAX_FILE_BYTES + 1)
            elif not stat.S_ISREG(mode):
                raise UsageError(f"cannot read {path}: it is not a regular file")
            else:
                open(path, "rb").close()
                folder, name = os.path.split(path)
                files.append(os.path.join(os.path.realpath(folder), name))
        except OSError as error:
            raise UsageError(f"cannot read {path}: {error.strerror}") from error
    return folders, files, piped


def _common_folder(folders: list[str]) -> str:
    try:
        return os.path.commonpath(folders)
    except ValueError as error:
        raise UsageError("the paths are on different drives; check them one by one") from error


def _file_filter(root: str, home: str, config: Config) -> FileFilter:
    own = [config.file, config.baseline, *config.rule_files, *config.replaced_paths]
    own += [*setting_paths(config, "cluster_files"), *setting_paths(config, "crds")]
    resolved = [os.path.realpath(path) for path in own if path]
    inside = [path for path in resolved if path != root and encloses(root, path)]
    filter = FileFilter(config.exclude, own=tuple(f"{from_root(root, path)}/" for path in inside))
    if home != root and encloses(root, home):
        return filter._replace(config_below=f"{from_root(root, home)}/")
    if home != root and encloses(home, root):
        return filter._replace(config_above=f"{from_root(home, root)}/")
    return filter
