"""The tags, commits and other branches that deployers follow, read from the clone.

A file at such a revision is a file of the tree with a path like `@{v2}/vms/db.yaml`. So builds,
locations and the cache need no special case, and no edit of it can reach the file on disk.
"""

import contextlib
import errno
import os
import posixpath
import re
from collections.abc import Iterable
from functools import cached_property

from vmgate.documents import MAX_FILE_BYTES
from vmgate.folders import MANIFEST_EXTENSIONS
from vmgate.sources.tree import git

MARK = "@{"  # Git allows it in no name of a ref

_ORIGIN = "refs/remotes/origin/"
_USUAL_DEFAULTS = {"main", "master"}
# In CI the checkout is detached, and these name the branch that it is, or is to be merged into.
_CI_BRANCHES = (
    ("GITHUB_BASE_REF", "GITHUB_REF_NAME"),
    ("CI_MERGE_REQUEST_TARGET_BRANCH_NAME", "CI_COMMIT_BRANCH"),
)


def revision_of(path: str) -> str:
    """The revision that the path is in. It is empty for a file on disk."""
    return path[len(MARK) :].partition("}")[0] if path.startswith(MARK) else ""


def on_disk(path: str) -> str:
    """The path without its revision."""
    return path.partition("}")[2].removeprefix("/") if path.startswith(MARK) else path


class Revisions:
    """A tree and its base share one, since a ref means the same commit to both."""

    def __init__(self, root: str, *, in_git: bool) -> None:
        self.base = ""  # as the user named it
        self.own_branches: set[str] = set()  # found along with the default base
        self.paths: list[str] = []  # sorted, of all the revisions that are open
        self._root = root
        self._in_git = in_git
        self._folders: dict[str, str | None] = {}
        self._blobs: dict[str, str] = {}  # by path
        self._contents: dict[str, bytes] = {}  # by blob

    def is_this_tree(self, name: str) -> bool:
        """Whether a deployer that follows the name gets the checked files once they are merged."""
        return name in ("", "HEAD") or name.removeprefix("refs/heads/") in self._own_branches

    def open(self, name: str) -> str | None:
        """Returns the folder that stands for the revision's root, if this clone has all of it."""
        if name not in self._folders:
            self._folders[name] = None
            with contextlib.suppress(git.GitError):
                if commit := self._commit(name):
                    folder = f"{MARK}{commit[:12] if '}' in name else name}}}"
                    self._add(folder, commit)
                    self._folders[name] = folder
        return self._folders[name]

    def content(self, path: str) -> bytes:
        if not (blob := self._blobs.get(path)):
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
        try:
            self._read([blob])
        except git.GitError as error:
            raise OSError(errno.EXDEV, str(error)) from error
        if len(self._contents[blob]) > MAX_FILE_BYTES:
            raise OSError(errno.EXDEV, "it is too large")
        return self._contents[blob]

    def _commit(self, name: str) -> str | None:
        """Of what a manifest says, only hexadecimal digits ever reach Git."""
        branch = name.removeprefix("refs/heads/")
        # A deployer reads the remote, so its branch outranks a local one.
        for ref in (f"refs/tags/{name}", _ORIGIN + branch, f"refs/heads/{branch}", name):
            if ref in self._refs:
                return self._peeled(self._refs[ref][0])
        is_hash = self._in_git and re.fullmatch("[0-9a-fA-F]{7,64}", name)
        return self._peeled(name) if is_hash else None

    def _peeled(self, digits: str) -> str:
        return git.ask(self._root, "rev-parse", "--verify", f"{digits}^{{commit}}").decode().strip()

    def _add(self, folder: str, commit: str) -> None:
        listing = git.ask(self._root, "ls-tree", "-r", "-z", "--full-tree", commit)
        blobs, links = {}, {}
        for entry in os.fsdecode(listing).split("\0")[:-1]:
            header, _, path = entry.partition("\t")
            mode, _, blob = header.split()
            if ".." not in path.split("/"):  # a build copies the files under these names
                blobs[path] = "" if mode in (git.SUBMODULE, git.LINK) else blob
                if mode == git.LINK:
                    links[path] = blob
        wanted = (blob for path, blob in blobs.items() if path.endswith(MANIFEST_EXTENSIONS))
        self._read([*wanted, *links.values()])
        for path, blob in links.items():
            target = posixpath.join(posixpath.dirname(path), os.fsdecode(self._contents[blob]))
            blobs[path] = blobs.get(posixpath.normpath(target), "")
        self._blobs |= {f"{folder}/{path}": blob for path, blob in blobs.items()}
        self.paths = sorted(self._blobs)

    def _read(self, blobs: Iterable[str]) -> None:
        unread = [blob for blob in set(blobs) if blob and blob not in self._contents]
        self._contents.update(zip(unread, git.read_blobs(self._root, unread), strict=True))

    @cached_property
    def _refs(self) -> dict[str, tuple[str, str, bool]]:
        """By full name: its object, the ref that it points to, and whether it is checked out."""
        listing = b""
        if self._in_git:
            with contextlib.suppress(git.GitError):
                columns = "--format=%(refname)%00%(objectname)%00%(symref)%00%(HEAD)"
                listing = git.ask(self._root, "for-each-ref", columns)
        rows = (line.split("\0") for line in os.fsdecode(listing).split("\n")[:-1])
        return {name: (target, link, head == "*") for name, target, link, head in rows}

    @cached_property
    def _own_branches(self) -> set[str]:
        """The default branch, the current one, and the one that the change is compared with."""
        refs = self._refs
        default = refs.get(f"{_ORIGIN}HEAD", ("", "", False))[1].removeprefix(_ORIGIN)
        names = {default} if default else set(_USUAL_DEFAULTS)
        names |= self.own_branches
        names.update(ref.removeprefix("refs/heads/") for ref, row in refs.items() if row[2])
        base = re.sub(r"^(?:refs/heads/|(?:refs/remotes/)?origin/)", "", self.base)
        if _ORIGIN + base in refs or f"refs/heads/{base}" in refs:
            names.add(base)
        for target, own in _CI_BRANCHES:
            name = os.environ.get(target) or os.environ.get(own, "")
            if f"refs/tags/{name}" not in refs:
                names.add(name)
        return names
