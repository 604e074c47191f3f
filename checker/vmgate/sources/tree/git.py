"""Runs the `git` program. No call writes to the repo or uses the network."""

import os
from collections.abc import Sequence

LINK = "120000"
SUBMODULE = "160000"


class GitError(Exception):
    """Git is missing or failed. The text is its error message."""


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
        raise GitError(done.stderr.decode(errors="replace").strip().partition("\n")[0])
    return done.stdout


def list_files(root: str, *, staged: bool) -> tuple[set[str], list[str]]:
    """Returns the tracked files that are on disk and, unless `staged`, the untracked ones."""
    others = () if staged else ("--others", "--exclude-standard")
    answer = ask(root, "ls-files", "-z", "-t", "--cached", "--deleted", *others)
    tracked, absent, untracked = set(), set(), []
    for entry in os.fsdecode(answer).split("\0")[:-1]:
        tag, path = entry[0], entry[2:]
        if tag == "R" or (tag == "S" and not os.path.lexists(f"{root}/{path}")):
            absent.add(path)  # deleted, or left out of a sparse checkout
        elif tag != "?":
            tracked.add(path)
        elif path[-1] != "/":  # else a repo within the repo
            untracked.append(path)
    return tracked - absent, untracked


def differences(root: str, commit: str) -> dict[str, tuple[str, str] | None]:
    """The tracked paths that may differ from the commit, with their mode and blob there."""
    answer = ask(root, "diff-index", "-z", "--no-renames", "--ignore-submodules", commit, "--")
    fields = os.fsdecode(answer).split("\0")
    found: dict[str, tuple[str, str] | None] = {}
    for header, path in zip(fields[:-1:2], fields[1::2], strict=True):
        mode, _, blob, *_ = header[1:].split()
        found[path] = (mode, blob) if blob.strip("0") and mode != SUBMODULE else None
    return found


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


def merge_base(root: str, ref: str) -> str:
    """Where the checked tree left `ref`. During a merge, the tree has two parents."""
    merging = os.path.exists(os.path.join(_git_folder(root), "MERGE_HEAD"))
    heads = ("HEAD", "MERGE_HEAD") if merging else ("HEAD",)
    return ask(root, "merge-base", "--end-of-options", ref, *heads).decode().strip()


def trailers(root: str, base: str, key: str) -> list[str]:
    """The values of a trailer in the commits that HEAD has and `base` lacks."""
    layout = f"--format=%(trailers:key={key},valueonly,unfold)"
    answer = ask(
        root, "log", "--no-show-signature", layout, "--end-of-options", f"{base}..HEAD", "--"
    )
    return [line for line in answer.decode(errors="replace").splitlines() if line]


def is_shallow(root: str) -> bool:
    try:
        return ask(root, "rev-parse", "--is-shallow-repository").strip() == b"true"
    except GitError:
        return False


def _has_git_entry(folder: str) -> bool:
    entry = os.path.join(folder, ".git")
    return os.path.isfile(os.path.join(entry, "HEAD")) or os.path.isfile(entry)


def _git_folder(root: str) -> str:
    entry = os.path.join(root, ".git")
    if not os.path.isfile(entry):
        return entry
    with open(entry, "rb") as file:  # a linked work tree or a submodule
        return os.path.join(root, os.fsdecode(file.read().removeprefix(b"gitdir:").strip()))
