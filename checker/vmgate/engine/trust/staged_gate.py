"""Has the gate's files read from Git: under `--staged`, or outside a sparse checkout."""

import contextlib
import os
from collections.abc import Sequence
from functools import partial

from vmgate.config.model import Config
from vmgate.errors import UsageError
from vmgate.folders import ANY_EXTENSION, Overlay, is_named_file, named_files, overlaid
from vmgate.sources.tree import git
from vmgate.sources.tree.checkout import read_checkout
from vmgate.sources.tree.filter import FileFilter


def staged_gate(paths: Sequence[str], *, staged: bool) -> contextlib.AbstractContextManager[None]:
    """Enter it before the config is loaded, and leave it after the run."""
    root = git.work_tree(os.path.realpath(paths[0] if paths else "."))
    differs = root and (staged or git.may_be_sparse(root))
    return overlaid(_differences(root, staged=staged) if root and differs else {})


def require_staged(config: Config) -> None:
    """Raises UsageError for a baseline or for team rules that the commit would name but lack."""
    baseline = None if config.is_baseline_a_flag else config.baseline
    for path in filter(None, (baseline, *config.rule_files)) if config.sought_from else ():
        for file in named_files(path, ANY_EXTENSION):
            if os.path.lexists(file) and not is_named_file(file):
                name = os.path.relpath(file)
                raise UsageError(f"the config needs {name}, which Git lacks; add it with `git add`")


def _differences(root: str, *, staged: bool) -> Overlay:
    try:
        checkout, _, _ = read_checkout(root, FileFilter(), staged=staged)
    except git.GitError:  # the run reports that
        return {}
    return {
        os.path.normpath(f"{root}/{name}"): (
            None if held is None and name not in checkout.unfetched else partial(_read, name, held)
        )
        for name, held in checkout.in_git_only.items()
    }


def _read(name: str, held: bytes | git.Blob | None) -> bytes:
    if held is None:
        raise UsageError(f"cannot read {name}: it is not in this clone; {git.FETCH_BLOBS}")
    return held if isinstance(held, bytes) else held.read(name)
