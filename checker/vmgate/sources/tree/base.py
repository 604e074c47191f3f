"""The earlier revision that a change is checked against: a Git ref or a folder."""

import os
import posixpath
from collections.abc import Sequence

from vmgate.errors import UsageError
from vmgate.findings import UsedBase
from vmgate.sources.tree import git
from vmgate.sources.tree.checkout import Contents, contents_of, link_targets, links_in
from vmgate.sources.tree.files import BaseTree, Tree, from_root, under
from vmgate.sources.tree.walk import walk


def open_base(base: str, tree: Tree, paths: Sequence[str]) -> BaseTree | None:
    """The tree as it was at `base`, which is a Git ref, a folder or "none"."""
    if base == "none":
        return None
    tree.revisions.base = base
    earlier: Contents
    commit = ""
    if is_folder_base(base, tree.root if tree.in_git else None):
        earlier = _from_folder(os.path.realpath(base), tree, paths)
    elif tree.in_git:
        commit = _commit(tree, base)
        earlier = _from_git(base, commit, tree)
    else:
        raise UsageError(f'the base "{base}" is not a folder, and {_why_not_git(tree.root)}')
    return BaseTree(tree, {**earlier, **dict.fromkeys(tree.piped)}, UsedBase(base, commit))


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


def _from_git(ref: str, commit: str, tree: Tree) -> Contents:
    checkout = tree.checkout
    try:
        found = git.differences(tree.root, commit, staged=checkout.staged, later=checkout.pushed)
        entries = {
            path: entry
            for path, entry in found.items()
            if path not in checkout.unfetched and not _is_unchanged(tree, path, entry)
        }
        needed = [*tree.filter.keep(entries), *(tree.selected.files & entries.keys())]
        earlier = dict.fromkeys(tree.untracked) | contents_of(tree.root, entries, needed)
    except git.GitError as error:
        if _resolve(tree.root, commit) is None:
            raise _unknown_ref(tree.root, ref) from error
        raise UsageError(f'cannot read the base "{ref}": {error}; {git.FETCH_BLOBS}') from error
    for path in needed:
        if isinstance(earlier[path], git.Blob):
            raise UsageError(
                f'cannot read the base "{ref}": {path} is not in this clone; {git.FETCH_BLOBS}'
            )
    for path, target in link_targets(links_in(entries, earlier)).items():
        earlier[path] = earlier[target] if target in earlier else tree.read(target)
    # To Git, a link is unchanged when only the file behind it is edited.
    while more := {p: earlier[t] for p, t in checkout.links if t in earlier and p not in earlier}:
        earlier |= more
    return earlier


def _is_unchanged(tree: Tree, path: str, entry: git.TrackedFile | None) -> bool:
    """Whether only its time stamp or its line ends are new. That needs no blob."""
    if not entry or entry.mode == git.LINK or not tree.lists(path):
        return False
    if path in tree.checkout.in_git_only:  # Git has compared the blobs themselves
        return False
    content = tree.read(path)
    return any(git.is_blob_of(entry.blob, c) for c in {content, content.replace(b"\r\n", b"\n")})


def _commit(tree: Tree, ref: str) -> str:
    root = tree.root
    if len(ref) in (40, 64) and not ref.strip("0123456789abcdef"):
        return ref
    resolved = _resolve(root, ref)
    if resolved is None:
        raise _unknown_ref(root, ref)
    commit, full_name = resolved
    if not full_name.startswith(("refs/heads/", "refs/remotes/")):
        return commit
    try:
        return git.merge_base(root, commit, tree.checkout.head)
    except git.GitError as error:
        raise no_merge_base(root, ref) from error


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
    remote = git.main_remote(root) or "origin"
    branch = ref.removeprefix(f"{remote}/")
    if ref.startswith("-"):
        return UsageError(f'the base "{ref}" is neither a folder nor a Git ref')
    depth = "--unshallow " if git.is_shallow(root) else ""
    is_branch = not set(ref) & set("~^@:") and ref.strip("0123456789abcdef")
    wanted = f" {branch}:refs/remotes/{remote}/{branch}" if is_branch else ""
    then = f" and use `--base {remote}/{branch}`" if is_branch and branch == ref else ""
    return UsageError(
        f'the base "{ref}" is neither a folder nor a commit in this {depth and "shallow "}clone; '
        f"check the name, or run `git fetch {depth}{remote}{wanted}`{then}"
    )


def no_merge_base(root: str, ref: str) -> UsageError:
    if _resolve(root, ref) is None:
        return _unknown_ref(root, ref)
    if git.is_shallow(root):
        return UsageError(
            f'this shallow clone lacks the commit where HEAD left "{ref}"; '
            f"run `git fetch --unshallow {git.main_remote(root) or 'origin'}`"
        )
    return UsageError(f'HEAD shares no history with "{ref}"; name a commit, or use `--base none`')
