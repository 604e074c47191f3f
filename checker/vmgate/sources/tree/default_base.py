"""Finds the base when none is named, or says why it cannot be found and what mends that."""

import json
import os
import shlex
from typing import Any

from vmgate.findings import UsedBase
from vmgate.sources.tree import git
from vmgate.sources.tree.base import no_merge_base
from vmgate.sources.tree.files import Tree, encloses

_USUAL_NAMES = ("main", "master")
_OTHER_NAMES = ("develop", "trunk")  # often, but not always, the default branch
_REMOTES = "refs/remotes/"


def find_base(tree: Tree) -> UsedBase:
    if not tree.in_git:
        return _without_git(tree.root) if tree.paths else UsedBase()
    pushed_to = os.environ.get("PRE_COMMIT_REMOTE_BRANCH", "") if tree.checkout.pushed else ""
    from_ref = os.environ.get("PRE_COMMIT_FROM_REF", "")
    if from_ref and not pushed_to:
        return _fork_point(tree, from_ref)
    ci = _ci_variables(tree.root)
    if target := ci.get("GITHUB_BASE_REF") or ci.get("CI_MERGE_REQUEST_TARGET_BRANCH_NAME"):
        return _of_pull_request(tree, target, ci)
    default, before = _default_branch_in_ci(ci)
    if before:
        return _before_push(tree, before)
    ref = _find_branch(tree.root, [default] if default else ["HEAD", *_USUAL_NAMES])
    guess = "" if ref or default else _find_branch(tree.root, list(_OTHER_NAMES))
    if not (ref or guess):
        return _without_default_branch(tree, default)
    branch = _branch_name(tree.root, ref or guess)
    tree.revisions.own_branches.add(branch)
    if pushed_to == f"refs/heads/{branch}":
        # The cluster has what the remote has, even if this push is forced and drops it.
        return UsedBase(f"{branch} before the push", from_ref) if from_ref else UsedBase()
    base = _fork_point(tree, ref or guess)
    if guess.startswith(_REMOTES) and base.commit == git.commit_of(tree.root, tree.checkout.head):
        return _without_default_branch(tree, "")  # it may be the only branch that was fetched
    return base


def _find_branch(root: str, names: list[str]) -> str:
    """The full name of the first that exists. A remote's branch outranks a local one."""
    patterns = [f"{folder}{name}" for folder in (f"{_REMOTES}**/", "refs/heads/") for name in names]
    listing = git.ask(root, "for-each-ref", "--format=%(refname) %(symref)", *patterns)
    rows = (line.partition(" ") for line in os.fsdecode(listing).splitlines())
    refs = {name: link or name for name, _, link in rows}
    remotes = [os.environ.get("PRE_COMMIT_REMOTE_NAME", ""), "origin", "upstream"]
    remotes += [ref.split("/")[2] for ref in refs if ref.startswith(_REMOTES)]
    if any(ref.count("/") > 3 for ref in refs):  # a remote's name may have a slash
        remotes += git.remotes(root)
    folders = [*(f"{_REMOTES}{remote}/" for remote in remotes), "refs/heads/"]
    return next((refs[f + name] for f in folders for name in names if f + name in refs), "")


def _branch_name(root: str, ref: str) -> str:
    for remote in git.remotes(root) if ref.count("/") > 3 else ():
        if ref.startswith(f"{_REMOTES}{remote}/"):
            return ref.removeprefix(f"{_REMOTES}{remote}/")
    return ref.split("/", 3 if ref.startswith(_REMOTES) else 2)[-1]


def _fork_point(tree: Tree, ref: str) -> UsedBase:
    name = ref.removeprefix(_REMOTES).removeprefix("refs/heads/")
    try:
        return UsedBase(name, git.merge_base(tree.root, ref, tree.checkout.head))
    except git.GitError as error:
        is_cut_off = git.is_shallow(tree.root) and git.commit_of(tree.root, tree.checkout.head)
        if is_cut_off or ref == os.environ.get("PRE_COMMIT_FROM_REF"):
            raise no_merge_base(tree.root, ref) from error
    return _head(tree, f"HEAD shares no history with {name}", "name the base with `--base`")


def _head(tree: Tree, why: str = "", remedy: str = "") -> UsedBase:
    """HEAD as the base shows only what is not committed yet."""
    commit = git.commit_of(tree.root, tree.checkout.head)
    return UsedBase("HEAD", commit, why, remedy) if commit else UsedBase()


def _without_git(root: str) -> UsedBase:
    if not git.work_tree(root):
        return UsedBase()
    why, remedy = "Git cannot list the files", "run `git status`, and mend what it reports"
    try:
        git.ask(root, "ls-files", "--", ".git")
    except git.GitError as error:
        why = str(error).removeprefix("fatal: ")
        if isinstance(error.__cause__, OSError):
            remedy = "install Git and put it on PATH"
        elif "safe.directory" in error.details:
            command = f"git config --global --add safe.directory {shlex.quote(root)}"
            remedy = f"if you trust the folder, run `{command}`"
    return UsedBase(lost=why, remedy=remedy)


def _without_default_branch(tree: Tree, name: str) -> UsedBase:
    if remote := git.main_remote(tree.root):
        if name:
            return _head(tree, f"this clone lacks the branch {name}", _fetch(tree.root, name))
        commands = (
            f'git remote set-branches {remote} "*"',
            f"git fetch {'--unshallow ' * git.is_shallow(tree.root)}{remote}",
            f"git remote set-head {remote} --auto",
        )
        why = f"this clone does not know the default branch of {remote}"
        return _head(tree, why, f"run `{' && '.join(commands)}`")
    if git.is_shallow(tree.root):  # it was fetched from a URL, so there may be other branches
        why = "this shallow clone has neither a remote nor a default branch"
        return _head(tree, why, "fetch that branch with its history, and name it with `--base`")
    branches = git.ask(tree.root, "for-each-ref", "--format=%(HEAD)", "refs/heads/")
    if branches == b"*\n":  # the only branch is the default one
        return _head(tree)
    return _head(tree, "no branch is known as the default one", "name it with `--base BRANCH`")


def _fetch(root: str, branch: str) -> str:
    remote = git.main_remote(root) or "origin"
    refspec = shlex.quote(f"+refs/heads/{branch}:{_REMOTES}{remote}/{branch}")
    return f"run `git fetch {'--unshallow ' * git.is_shallow(root)}{remote} {refspec}`"


def _ci_variables(root: str) -> dict[str, str]:
    """They describe the repo that the job checked out, and no other."""
    folder = os.environ.get("GITHUB_WORKSPACE") or os.environ.get("CI_PROJECT_DIR")
    return {} if folder and not encloses(os.path.realpath(folder), root) else dict(os.environ)


def _of_pull_request(tree: Tree, target: str, ci: dict[str, str]) -> UsedBase:
    root = tree.root
    # Both hosts can check out a merge of the change into its target, which needs no merge base.
    merged_into = ci.get("CI_MERGE_REQUEST_TARGET_BRANCH_SHA", "")
    is_merge = ci.get("GITHUB_REF", "").endswith("/merge")
    if is_merge and ci.get("GITHUB_SHA", "") == git.commit_of(root, "HEAD"):
        merged_into = "HEAD^1"
    known = merged_into or ci.get("CI_MERGE_REQUEST_DIFF_BASE_SHA", "")
    if known and (commit := git.commit_of(root, known)):
        return UsedBase(target, commit)
    if ref := _find_branch(root, [target]):
        return _fork_point(tree, ref)
    return _head(tree, f"this clone lacks the target branch {target}", _fetch(root, target))


def _default_branch_in_ci(ci: dict[str, str]) -> tuple[str, str]:
    """Its name, and the commit that it had before, if a push to it started the job."""
    event = _github_event(ci.get("GITHUB_EVENT_PATH", ""))
    if default := event.get("repository", {}).get("default_branch"):
        is_pushed = ci.get("GITHUB_EVENT_NAME") == "push"
        is_pushed &= ci.get("GITHUB_REF") == f"refs/heads/{default}"
        before = event.get("before", "")
    else:
        default, before = ci.get("CI_DEFAULT_BRANCH", ""), ci.get("CI_COMMIT_BEFORE_SHA", "")
        is_pushed = ci.get("CI_PIPELINE_SOURCE") == "push" and ci.get("CI_COMMIT_BRANCH") == default
    return default, before if is_pushed and before.strip("0") else ""


def _github_event(path: str) -> dict[str, Any]:
    try:
        with open(path, "rb") as file:
            event = json.load(file)
    except (OSError, ValueError):
        return {}
    return event if isinstance(event, dict) else {}


def _before_push(tree: Tree, before: str) -> UsedBase:
    if commit := git.commit_of(tree.root, before):
        return UsedBase("the commit before the push", commit)
    remedy = f"run `git fetch {git.main_remote(tree.root) or 'origin'} {shlex.quote(before)}`"
    return _head(tree, "this clone lacks the commit before the push", remedy)
