"""The files of one revision, by their posix paths from the root.

This is the one gateway to a repo's files. It reads nothing outside the repo, and nothing in `.git`.
"""

import contextlib
import errno
import os
import stat
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from vmgate.documents import MAX_FILE_BYTES
from vmgate.findings import UsedBase
from vmgate.folders import in_git_folder, is_in_git_folder
from vmgate.sources.model import Loaded, Source
from vmgate.sources.tree.checkout import Checkout, Contents
from vmgate.sources.tree.filter import FileFilter
from vmgate.sources.tree.revisions import MARK, Revisions, on_disk
from vmgate.sources.tree.walk import walk

STDIN = "<stdin>"

_NO_FOLLOW = getattr(os, "O_NOFOLLOW", 0)
# Without O_NONBLOCK, opening a FIFO waits for a writer.
_READING = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)


class TooLarge(OSError):
    def __init__(self, size: int) -> None:
        super().__init__(errno.EFBIG, os.strerror(errno.EFBIG))
        self.size = size


class Selected(NamedTuple):
    """Says whether a path of the tree is under one of the PATH arguments."""

    files: frozenset[str]  # asked for by name
    prefixes: tuple[str, ...]

    def __call__(self, path: str) -> bool:
        path = on_disk(path)
        return path in self.files or f"{path}/".startswith(self.prefixes)

    def covers(self, source: Source) -> bool:
        if "" in self.prefixes:  # the usual case, and a large tree asks often
            return True
        if self(source.path) or any(self(path) for path in source.inputs):
            return True
        # A promotion changes only the file of the deployer's object.
        return any(self(path) for path in source.pinned_by)


EVERYTHING = Selected(frozenset(), ("",))


class Tree:
    """A folder on disk."""

    def __init__(
        self,
        root: str,
        paths: Sequence[str],
        files: Sequence[str],
        filter: FileFilter,
        *,
        selected: Selected = EVERYTHING,
        piped: Mapping[str, bytes] | None = None,
        reach: str | None = None,
        in_git: bool = False,
        untracked: Sequence[str] = (),
        checkout: Checkout | None = None,
    ) -> None:
        self.root = root
        self.paths = paths  # sorted: every file that is not ignored, whatever it holds
        self.files = files  # sorted: those that may hold manifests
        self.filter = filter
        self.selected = selected
        self.piped = piped or {}  # what can be read only once, such as standard input
        self.reach = reach or root  # no link and no build leads out of this folder
        self.in_git = in_git
        self.untracked = untracked
        self.checkout = checkout or Checkout({})
        self.built: dict[str, Loaded] = {}  # by source, so that nothing is built twice
        self.caches_builds = False  # whether their output is kept between runs
        self.revisions = Revisions(root, in_git=in_git)
        self._with_revisions: tuple[Sequence[str], Tree] | None = None
        self._open_folders: dict[str, bool] = {}  # whether the files in each may be read

    def with_revisions(self) -> "Tree":
        """Returns the same tree, with the files of the open revisions in `paths` and `files`."""
        more = self.revisions.paths
        if self._with_revisions is None or self._with_revisions[0] is not more:
            import copy

            whole = copy.copy(self)
            whole.paths = sorted({*self.paths, *more})
            kept = set(self.filter.keep(set(map(on_disk, more))))
            whole.files = sorted({*self.files, *(path for path in more if on_disk(path) in kept)})
            self._with_revisions = whole._with_revisions = more, whole
        return self._with_revisions[1]

    def builds_of(self, inputs: Sequence[str]) -> dict[str, Loaded]:
        """Returns the mapping that keeps the builds from these files."""
        return self.built

    def read(self, path: str) -> bytes:
        """The content; nothing if the file cannot be read, which loading it will report."""
        try:
            return self.content(path)
        except OSError:
            return b""

    def content(self, path: str) -> bytes:
        """The content, or an OSError that says why not."""
        if path in self.piped:
            return self.piped[path]
        if path.startswith(MARK):
            return self.revisions.content(path)
        if path in self.checkout.in_git_only:
            return _from_git(self.checkout.in_git_only, path)
        if "\0" in path:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
        absolute = f"{self.root}/{path}"
        if _NO_FOLLOW and self.lists(path) and self._is_open(path.rpartition("/")[0]):
            try:
                return _read_regular_file(absolute, _NO_FOLLOW)
            except OSError as error:
                if error.errno not in (errno.ELOOP, errno.EMLINK):
                    raise
        if refusal := self._refusal(path):
            raise refusal
        return _read_regular_file(absolute, 0)

    def _is_open(self, folder: str) -> bool:
        """Links are resolved once for a folder, since doing so for each file would be slow."""
        if folder not in self._open_folders:
            self._open_folders[folder] = not self._refusal(folder)
        return self._open_folders[folder]

    def _refusal(self, path: str) -> OSError | None:
        """Says why the path must not be read. Only a PATH argument may lead out of the repo."""
        written = os.path.join(self.root, path)
        real = os.path.realpath(written)
        if (
            is_in_git_folder(written, self.reach)
            or is_in_git_folder(real, self.reach)
            or encloses(self._git_folder, real.lower())
        ):
            return in_git_folder()
        if os.path.isabs(path) or not (path in self.selected.files or encloses(self.reach, real)):
            return OSError(errno.EXDEV, "it leads out of the repo")
        return None

    @cached_property
    def _git_folder(self) -> str:
        """Where Git's files are, in lower case. `.git` may be a link, or a file that says where."""
        entry = os.path.join(self.root, ".git")
        with contextlib.suppress(OSError, ValueError):
            named = _read_regular_file(entry, 0).removeprefix(b"gitdir:").strip()
            folder = os.path.realpath(os.path.join(self.root, os.fsdecode(named)))
            if not encloses(folder, self.root):
                return folder.lower()
        return os.path.realpath(entry).lower()

    @cached_property
    def _root_from_reach(self) -> str:
        return os.path.relpath(self.root, self.reach)

    def is_outside(self, path: str) -> bool:
        """Whether the path leaves the repo as it is written, before any link is followed."""
        # One that climbs out and comes back would lead from a build's copy to the real files.
        from_reach = os.path.normpath(os.path.join(self._root_from_reach, path))
        is_rooted = os.path.isabs(path) or bool(os.path.splitdrive(path)[0])
        return is_rooted or "\0" in path or from_reach.split(os.sep)[0] == os.pardir

    def files_in(self, folder: str) -> list[str]:
        """The files on disk right in the folder, even if Git ignores the folder."""
        if os.path.islink(f"{self.root}/{folder}") or self._refusal(folder):
            return []
        return sorted(filter(self.is_file, walk(self.root, folder, deep=False)))

    def path_of(self, folder: str) -> str:
        """Turns a path of the system into a path from the root of the tree."""
        try:
            return from_root(self.root, os.path.realpath(folder))
        except ValueError:  # on another drive
            return folder

    def lists(self, path: str) -> bool:
        paths = self.revisions.paths if path.startswith(MARK) else self.paths
        index = bisect_left(paths, path)
        return index < len(paths) and paths[index] == path

    def is_file(self, path: str) -> bool:
        """Also true of the ignored files that a build can reach."""
        if path in self.checkout.in_git_only:
            return self.checkout.in_git_only[path] is not None
        return self.lists(path) or os.path.isfile(f"{self.root}/{path}")

    def is_folder(self, path: str) -> bool:
        """Whether it holds a file: Git knows no empty folders."""
        prefix = f"{path}/" if path else ""
        paths = self.revisions.paths if path.startswith(MARK) else self.paths
        index = bisect_left(paths, prefix)
        return index < len(paths) and paths[index].startswith(prefix)


class BaseTree(Tree):
    """An earlier revision, held as its differences from the checked tree."""

    def __init__(self, tree: Tree, earlier: Contents, used: UsedBase) -> None:
        """`earlier` has the old content of each path that differs; None if it did not exist."""
        added = {path for path, content in earlier.items() if content is None}
        removed = [path for path in earlier if path not in added and not tree.lists(path)]
        super().__init__(
            tree.root,
            _revised(tree.paths, added, removed),
            _revised(tree.files, added, tree.filter.keep(removed)),
            tree.filter,
            selected=tree.selected,
            reach=tree.reach,
            in_git=tree.in_git,
            checkout=tree.checkout,
        )
        self.used = used
        self.revisions = tree.revisions
        self.caches_builds = tree.caches_builds
        self.changed = frozenset(earlier)
        self.changes_read: set[str] = set()  # tells a caller whether its work rests on any
        self._earlier = earlier
        self._later = tree

    def builds_of(self, inputs: Sequence[str]) -> dict[str, Loaded]:
        return self._later.built if self.changed.isdisjoint(inputs) else self.built

    def content(self, path: str) -> bytes:
        if path in self.changed:
            self.changes_read.add(path)
        if path not in self._earlier:
            return super().content(path)
        return _from_git(self._earlier, path)

    def is_file(self, path: str) -> bool:
        if path in self._earlier:
            return self._earlier[path] is not None
        return super().is_file(path)


def under(paths: Sequence[str], folder: str) -> Sequence[str]:
    """Those of the sorted paths that lie in the folder, at any depth. The root is ""."""
    if not folder:  # each revision has a root of its own
        start, end = bisect_left(paths, MARK), bisect_left(paths, "@|")  # "{" + 1
        return paths if start == end else [*paths[:start], *paths[end:]]
    return paths[bisect_left(paths, f"{folder}/") : bisect_left(paths, f"{folder}0")]  # "/" + 1


def encloses(folder: str, path: str) -> bool:
    """Whether `path` is `folder` or lies in it. Both are absolute paths of the system."""
    return path == folder or path.startswith(os.path.join(folder, ""))


def from_root(root: str, path: str) -> str:
    """Turns a path of the system into a POSIX path from `root`."""
    relative = os.path.relpath(path, root).replace(os.sep, "/")
    return "" if relative == "." else relative


def _from_git(contents: Contents, path: str) -> bytes:
    if (content := contents[path]) is None:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
    data = content if isinstance(content, bytes) else content.read(path)
    if len(data) > MAX_FILE_BYTES:
        raise TooLarge(len(data))
    return data


def _revised(paths: Sequence[str], without: set[str], more: list[str]) -> Sequence[str]:
    if not without and not more:
        return paths
    return sorted([path for path in paths if path not in without] + more)


def _read_regular_file(path: str, flags: int) -> bytes:
    descriptor = os.open(path, _READING | flags)
    try:
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode):
            raise OSError(errno.EINVAL, "it is not a regular file")
        if status.st_size > MAX_FILE_BYTES:
            raise TooLarge(status.st_size)
        data = os.read(descriptor, status.st_size + 1)
        if len(data) != status.st_size:  # a short read, or the file is growing
            while more := os.read(descriptor, 1 << 20):
                data += more
        return data
    finally:
        os.close(descriptor)
