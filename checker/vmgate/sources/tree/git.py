"""Runs the `git` program. No call writes to the repo or uses the network."""

import os
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from vmgate.errors import UsageError

LINK = "120000"
SUBMODULE = "160000"
FETCH_BLOBS = "in a partial clone, run `git fetch --refetch --no-filter`"


class GitError(Exception):
    """Git is missing or failed. The text is the first line of its error message."""

    def __init__(self, message: str) -> None:
        super().__init__(message.partition("\n")[0])
        self.details = message


class TrackedFile(NamedTuple):
    """A file of a commit or of the index."""

    mode: str
    blob: str


class Blob(NamedTuple):
    """A file's content, left in Git until it is needed, since a partial clone may lack it."""

    root: str
    id: str

    def read(self, path: str) -> bytes:
        try:
            return _read_blob(self)
        except GitError as error:
            raise UsageError(f"cannot read {path} from Git: {error}; {FETCH_BLOBS}") from error


class Index(NamedTuple):
    rows: dict[str, str]  # by path: the tag, mode, blob and stage, parsed only on demand
    differing: set[str]  # deleted from the disk, or if they were compared, maybe edited there
    sparse: set[str]  # outside a sparse checkout
    untracked: list[str]

    def entry(self, path: str) -> TrackedFile | None:
        return _entry(*self.rows[path].split()[1:3]) if path in self.rows else None

    def links(self, root: str, without: Container[str]) -> Iterator[str]:
        """The tracked links that are on disk."""
        for path, row in self.rows.items():
            if row.startswith(LINK, 2) and path not in without and os.path.islink(f"{root}/{path}"):
                yield path


def work_tree(folder: str) -> str | None:
    """The root of the Git work tree around an absolute folder."""
    while not _has_git_entry(folder):
        folder, name = os.path.split(folder)
        if not name:
            return None
    return folder


def ask(root: str, *arguments: str, feed: bytes = b"") -> bytes:
    import subprocess

    environment = {**os.environ, "GIT_NO_LAZY_FETCH": "1", "GIT_OPTIONAL_LOCKS": "0"}
    # An empty list of protocols also stops the lazy fetches of a Git older than 2.44.
    environment["GIT_ALLOW_PROTOCOL"] = ""
    for name in ("GIT_INDEX_FILE", "GIT_DIR", "GIT_WORK_TREE"):
        if environment.get(name):  # a hook is given these relative to its working directory
            environment[name] = os.path.abspath(environment[name])
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=root, env=environment, input=feed, capture_output=True
        )
    except OSError as error:
        raise GitError(f"cannot run `git`: {error.strerror}") from error
    if done.returncode:
        raise GitError(done.stderr.decode(errors="replace").strip())
    return done.stdout


def read_index(root: str, *, compare: bool) -> Index:
    """With `compare`, Git also looks for edits that are not staged."""
    kinds = ["--stage", "--deleted", "--others", "--exclude-standard", *["--modified"] * compare]
    index = Index({}, set(), set(), [])
    for line in os.fsdecode(ask(root, "ls-files", "-z", "-v", *kinds)).split("\0")[:-1]:
        tag = line[0]
        if tag == "?":
            if line[-1] != "/":  # else a repo within the repo
                index.untracked.append(line[2:])
            continue
        row, _, path = line.partition("\t")
        index.rows[path] = row
        if tag == "H":
            continue
        if tag in "Ss" and not os.path.lexists(f"{root}/{path}"):
            index.sparse.add(path)
        # Git does not compare a file that is marked as unchanged, and a conflict has no one blob.
        elif tag in "Rr" or (compare and row.endswith(" 0") and not row.startswith(SUBMODULE, 2)):
            index.differing.add(path)
    return index


def differences(
    root: str, commit: str, *, staged: bool = False, later: str = ""
) -> dict[str, TrackedFile | None]:
    """The commit's entry for each path that may differ on disk, in the index or in `later`."""
    how = ["diff-tree", "-r"] if later else ["diff-index", *["--cached"] * staged]
    commits = [commit, later] if later else [commit]
    answer = ask(root, *how, "-z", "--no-renames", "--ignore-submodules", *commits, "--")
    fields = os.fsdecode(answer).split("\0")
    found: dict[str, TrackedFile | None] = {}
    for header, path in zip(fields[:-1:2], fields[1::2], strict=True):
        mode, _, blob, *_ = header[1:].split()
        found[path] = _entry(mode, blob)
    return found


def _entry(mode: str, blob: str) -> TrackedFile | None:
    return TrackedFile(mode, blob) if blob.strip("0") and mode != SUBMODULE else None


def is_blob_of(blob: str, content: bytes) -> bool:
    import hashlib

    data = b"blob %d\0%b" % (len(content), content)
    algorithm = "sha1" if len(blob) == 40 else "sha256"
    return hashlib.new(algorithm, data, usedforsecurity=False).hexdigest() == blob


def read_present_blobs(root: str, blobs: Sequence[str]) -> dict[str, bytes]:
    """Leaves out those that a partial clone lacks."""
    try:
        return dict(zip(blobs, read_blobs(root, blobs), strict=True))
    except GitError:
        # Asking for one object that is missing can end the whole call, so list what is there.
        listing = ask(root, "cat-file", "--batch-all-objects", "--batch-check=%(objectname)")
        present = list(set(blobs).intersection(listing.decode().split()))
        return dict(zip(present, read_blobs(root, present), strict=True))


@lru_cache(maxsize=256)
def _read_blob(blob: Blob) -> bytes:
    return read_blobs(blob.root, [blob.id])[0]


def read_blobs(root: str, blobs: Sequence[str]) -> list[bytes]:
    if not blobs:
        return []
    answer = ask(root, "cat-file", "--batch", feed="".join(f"{b}\n" for b in blobs).encode())
    contents, start = [], 0
    for blob in blobs:
        end = answer.index(b"\n", start)
        size = answer[start:end].rpartition(b" ")[2]
        if not size.isdigit():
            raise GitError(f"object {blob} is not in this clone")
        start = end + 1 + int(size) + 1
        contents.append(answer[end + 1 : start - 1])
    return contents


def commit_of(root: str, ref: str) -> str | None:
    try:
        answer = ask(root, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}")
    except GitError:
        return None
    return answer.decode().strip()


def remotes(root: str) -> list[str]:
    return os.fsdecode(ask(root, "remote")).split()


def main_remote(root: str) -> str:
    """The remote to name in a command for the user. It is empty if there is none."""
    names = remotes(root)
    return next((name for name in ("origin", "upstream", *names) if name in names), "")


def merge_base(root: str, ref: str, head: str = "HEAD") -> str:
    """Where the checked tree left `ref`. During a merge, the tree has two parents."""
    merging = os.path.exists(os.path.join(_git_folder(root), "MERGE_HEAD"))
    heads = ("HEAD", "MERGE_HEAD") if merging and head == "HEAD" else (head,)
    return ask(root, "merge-base", "--end-of-options", ref, *heads).decode().strip()


def trailers(root: str, base: str, key: str, head: str = "HEAD") -> list[str]:
    """The values of a trailer in the commits that `head` has and `base` lacks."""
    layout = f"--format=%(trailers:key={key},valueonly,unfold)"
    answer = ask(
        root, "log", "--no-show-signature", layout, "--end-of-options", f"{base}..{head}", "--"
    )
    return [line for line in answer.decode(errors="replace").splitlines() if line]


def is_shallow(root: str) -> bool:
    try:
        return ask(root, "rev-parse", "--is-shallow-repository").strip() == b"true"
    except GitError:
        return False


def may_be_sparse(root: str) -> bool:
    """It runs no program, since every run asks."""
    return os.path.isfile(os.path.join(_git_folder(root), "info", "sparse-checkout"))


def _has_git_entry(folder: str) -> bool:
    entry = os.path.join(folder, ".git")
    return os.path.isfile(os.path.join(entry, "HEAD")) or os.path.isfile(entry)


def _git_folder(root: str) -> str:
    entry = os.path.join(root, ".git")
    if not os.path.isfile(entry):
        return entry
    with open(entry, "rb") as file:  # a linked work tree or a submodule
        return os.path.join(root, os.fsdecode(file.read().removeprefix(b"gitdir:").strip()))
