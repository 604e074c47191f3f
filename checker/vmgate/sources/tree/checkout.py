"""What Git says the checked tree holds: the files on disk, the index, or a commit being pushed."""

import os
import posixpath
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from vmgate.sources.tree import git
from vmgate.sources.tree.filter import FileFilter

Contents = Mapping[str, bytes | git.Blob | None]  # by path; None if there is no such file


class Checkout(NamedTuple):
    """How the checked tree differs from the disk."""

    in_git_only: Contents
    staged: bool = False
    pushed: str = ""  # the commit that is checked in place of the index
    unfetched: frozenset[str] = frozenset()  # in neither a sparse checkout nor its partial clone
    links: tuple[tuple[str, str], ...] = ()  # each tracked link and its target, from the root

    @property
    def head(self) -> str:
        return self.pushed or "HEAD"


def read_checkout(
    root: str, filter: FileFilter, *, staged: bool
) -> tuple[Checkout, set[str], list[str]]:
    """Also returns the tracked paths of the tree, and its untracked ones."""
    index = git.read_index(root, compare=staged)
    wanted = index.sparse | index.differing if staged else index.sparse
    entries: dict[str, git.TrackedFile | None] = {path: index.entry(path) for path in wanted}
    if pushed := _pushed_commit(root) if staged else "":
        entries |= git.differences(root, pushed, staged=True)
    if staged:  # a build must not find a file that nobody added
        entries = dict.fromkeys(index.untracked) | entries
    contents = contents_of(root, entries, filter.keep(entries))
    needed = filter.keep(index.sparse)
    unfetched = frozenset(path for path in needed if isinstance(contents[path], git.Blob))
    contents |= dict.fromkeys(unfetched)
    on_disk = {path: os.readlink(f"{root}/{path}") for path in index.links(root, contents)}
    links = tuple(link_targets(on_disk | links_in(entries, contents)).items())
    for path, target in links:
        if target in contents:
            contents[path] = contents[target]
        elif path in contents:
            entry = index.entry(target)
            contents[path] = git.Blob(root, entry.blob) if entry else None
    tracked = index.rows.keys() - index.differing - contents.keys()
    tracked.update(path for path, content in contents.items() if content is not None)
    checkout = Checkout(contents, staged, pushed, unfetched, links)
    return checkout, tracked, [] if staged else index.untracked


def contents_of(
    root: str, entries: Mapping[str, git.TrackedFile | None], needed: Iterable[str]
) -> dict[str, bytes | git.Blob | None]:
    """Reads the needed files and the links in one call. Any other is read when it is asked for."""
    existing = {path: entry for path, entry in entries.items() if entry}
    blobs = {existing[path].blob for path in needed if path in existing}
    blobs.update(entry.blob for entry in existing.values() if entry.mode == git.LINK)
    read = git.read_present_blobs(root, list(blobs))
    return {
        path: read.get(entry.blob, git.Blob(root, entry.blob)) if entry else None
        for path, entry in entries.items()
    }


def links_in(entries: Mapping[str, git.TrackedFile | None], contents: Contents) -> dict[str, str]:
    return {
        path: os.fsdecode(content)
        for path, entry in entries.items()
        if entry and entry.mode == git.LINK and isinstance(content := contents.get(path), bytes)
    }


def link_targets(links: Mapping[str, str]) -> dict[str, str]:
    """Turns what each link says into a path from the root."""
    return {
        path: posixpath.normpath(posixpath.join(posixpath.dirname(path), link))
        for path, link in links.items()
    }


def _pushed_commit(root: str) -> str:
    if not os.environ.get("PRE_COMMIT_REMOTE_BRANCH"):
        return ""
    # pre-commit gives no range for a push that holds the first commit.
    ref = os.environ.get("PRE_COMMIT_TO_REF") or os.environ.get("PRE_COMMIT_LOCAL_BRANCH", "")
    return git.commit_of(root, ref) or ""
