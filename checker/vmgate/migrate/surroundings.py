"""Loads all that may share a base with the PATH arguments, and remembers what they select."""

import os

from vmgate.engine import Options, Workspace, loaded_workspace
from vmgate.errors import UsageError
from vmgate.sources import Selected, open_tree
from vmgate.sources.tree.files import encloses, from_root


def surrounding_workspace(options: Options) -> Workspace:
    """An overlay that is out of sight would break when its base moves without it."""
    if "-" in options.paths:
        raise UsageError("migrate edits files, so it cannot take standard input")
    tree, selected = open_tree(options.paths, options.config, staged=options.staged)
    if tree.piped:
        raise UsageError("migrate edits files, so it cannot take a pipe")
    if not tree.in_git and (project := _project_around(tree.root, options)):
        below = f"{from_root(project, tree.root)}/"
        selected = Selected(
            frozenset(below + file for file in selected.files),
            tuple(below + prefix for prefix in selected.prefixes),
        )
        options = options._replace(paths=(project, *options.paths), base=None)
    return loaded_workspace(options._replace(everywhere=True))._replace(selected=selected)


def _project_around(root: str, options: Options) -> str | None:
    """Outside Git it is the config's folder, or else the folder that relative paths start in."""
    config = options.config
    if not config.file and any(map(os.path.isabs, options.paths)):
        return None
    folder = os.path.realpath(config.root if config.file else ".")
    return folder if folder != root and encloses(folder, root) else None
