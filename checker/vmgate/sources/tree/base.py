"""The earlier revision that a change is checked against: a Git ref or a folder."""

import contextlib
import os
import posixpath
from collections.abc import Sequence

from vmgate.errors import UsageError
from vmgate.sources.tree import git
from vmgate.sources.tree.files import BaseTree, Tree, from_root, under
from vmgate.sources.tree.walk import walk

_DEFAULT_BRANCHES = (
    "refs/remotes/origin/HEAD",
    "refs/remotes/origin/main",
    "refs/remotes/origin/master",
    "refs/heads/main",
    "refs/heads/master",
)


def default_base(tree: Tree) -> str | None:
    """The merge base with the default branch, else HEAD. None outside Git or before a commit."""
    if not tree.in_git:
        return None
    if from_ref := os.environ.get("PRE_COMMIT_FROM_REF"):
        try:
            return git.merge_base(tree.root, from_ref)
        except git.GitError as error:
            raise _no_merge_base(tree.root, from_ref) from error
    with contextlib.suppress(git.GitError):
        known = git.ask(tree.root, "for-each-ref", "--format=%(refname)", *_DEFAULT_BRANCHES)
        for branch in _DEFAULT_BRANCHES:
            if branch.encode() in known.split():
                return _fork_point(tree.root, branch)
    with contextlib.suppress(git.GitError):
        return git.ask(tree.root, "rev-parse", "--verify", "--quiet", "HEAD").decode().strip()
    return None


def _fork_point(root: str, branch: str) -> str:
    try:
        return git.merge_base(root, branch)
    except git.GitError as error:
        # Falling back on HEAD would pass every committed change as no change at all.
        if git.is_shallow(root) and _resolve(root, "HEAD"):
            raise _no_merge_base(root, branch) from error
        raise


def open_base(base: str, tree: Tree, paths: Sequence[str]) -> BaseTree | None:
    """The tree as it was at `base`, which is a Git ref, a folder or "none"."""
    if base == "none":
        return None
    tree.revisions.base = base
    if is_folder_base(base, tree.root if tree.in_git else None):
        earlier = _from_folder(os.path.realpath(base), tree, paths)
    elif tree.in_git:
        earlier = _from_git(base, tree)
    else:
        raise UsageError(f'the base "{base}" is not a folder, and {_why_not_git(tree.root)}')
    return BaseTree(tree, {**earlier, **dict.fromkeys(tree.piped)})


def is_folder_base(base: str, work_tree: str | None) -> bool:
    """A branch and a folder often share a name, such as `prod`: then `./prod` is the folder."""
    if base == "none" or not os.path.isdir(base):
        return False
    return work_tree is None or _resolve(work_tree, base) is None


def _why_not_git(root: str) -> str:
    if git.work_tree(root):
        try:
            git.ask(root, "rev-parse")
        except git.GitError as error:
            return f"Git is of no help: {error}"
    return "what is checked is not in a Git work tree"


def _from_folder(folder: str, tree: Tree, paths: Sequence[str]) -> dict[str, bytes | None]:
    copy = Tree(folder, sorted(walk(folder, "")), (), tree.filter)
    prefix = ""
    if len(paths) == 1 and os.path.isdir(paths[0]):
        checked = from_root(tree.root, os.path.realpath(paths[0]))
        is_whole_tree = copy.is_folder(checked) and not tree.is_folder(f"{checked}/{checked}")
        if not is_whole_tree:
            prefix = checked
    earlier: dict[str, bytes | None] = dict.fromkeys(under(tree.paths, prefix))
    for name in copy.paths:
        path, content = posixpath.join(prefix, name), copy.read(name)
        if path in earlier and content == tree.read(path):
            del earlier[path]
        else:
            earlier[path] = content
    return earlier


def _from_git(ref: str, tree: Tree) -> dict[str, bytes | None]:
    commit = _commit(tree.root, ref)
    try:
        entries = git.differences(tree.root, commit)
        existing = {path: entry for path, entry in entries.items() if entry}
        contents = git.read_blobs(tree.root, [blob for _, blob in existing.values()])
    except git.GitError as error:
        if _resolve(tree.root, commit) is None:
            raise _unknown_ref(tree.root, ref) from error
        raise UsageError(
            f'cannot read the base "{ref}": {error}; '
            "in a partial clone, run `git fetch --refetch --no-filter`"
        ) from error
    earlier: dict[str, bytes | None] = dict.fromkeys([*tree.untracked, *entries])
    links = {}
    for (path, (mode, _)), content in zip(existing.items(), contents, strict=True):
        if mode == git.LINK:
            links[path] = os.fsdecode(content)
        elif tree.lists(path) and _same_text(content, tree.read(path)):
            del earlier[path]  # only its time stamp is new
        else:
            earlier[path] = content
    for path, link in links.items():
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), link))
        earlier[path] = earlier[target] if target in earlier else tree.read(target)
    return earlier


def _same_text(committed: bytes, on_disk: bytes) -> bool:
    return committed == on_disk or committed == on_disk.replace(b"\r\n", b"\n")


def _commit(root: str, ref: str) -> str:
    if len(ref) in (40, 64) and not ref.strip("0123456789abcdef"):
        return ref
    resolved = _resolve(root, ref)
    if resolved is None:
        raise _unknown_ref(root, ref)
    commit, full_name = resolved
    if not full_name.startswith(("refs/heads/", "refs/remotes/")):
        return commit
    try:
        return git.merge_base(root, commit)
    except git.GitError as error:
        raise _no_merge_base(root, ref) from error


def _resolve(root: str, ref: str) -> tuple[str, str] | None:
    """The commit, and the ref's full name if it has one."""
    if not ref or ref.startswith(("-", "^")) or ".." in ref:
        return None
    try:
        answer = git.ask(root, "rev-parse", f"{ref}^{{commit}}", "--symbolic-full-name", ref, "--")
    except git.GitError:
        return None
    commit, full_name, *_ = os.fsdecode(answer).split()
    return commit, full_name


def _unknown_ref(root: str, ref: str) -> UsageError:
    branch = ref.removeprefix("origin/")
    if ref.startswith("-"):
        return UsageError(f'the base "{ref}" is neither a folder nor a Git ref')
    depth = "--unshallow " if git.is_shallow(root) else ""
    is_branch = not set(ref) & set("~^@:") and ref.strip("0123456789abcdef")
    wanted = f" {branch}:refs/remotes/origin/{branch}" if is_branch else ""
    then = f" and use `--base origin/{branch}`" if is_branch and branch == ref else ""
    return UsageError(
        f'the base "{ref}" is neither a folder nor a commit in this {depth and "shallow "}clone; '
        f"check the name, or run `git fetch {depth}origin{wanted}`{then}"
    )


def _no_merge_base(root: str, ref: str) -> UsageError:
    if _resolve(root, ref) is None:
        return _unknown_ref(root, ref)
    if git.is_shallow(root):
        return UsageError(
            f'this shallow clone lacks the commit where HEAD left "{ref}"; '
            "run `git fetch --unshallow origin`"
        )
    return UsageError(f'HEAD shares no history with "{ref}"; name a commit, or use `--base none`')
