"""Chooses the release for a command that describes schemas and checks no file."""

import os

from vmgate import config, scaffold
from vmgate.cli.options import chosen_release
from vmgate.inventory.cluster_files.state import read_cluster
from vmgate.inventory.default_target import default_target
from vmgate.releases import LATEST
from vmgate.report.paths import repository_root


def releases_to_describe(flag: str | None, config_file: str | None) -> tuple[str, ...]:
    """Returns the release that `check` would take.

    If that is an assumption, `latest` follows it, to describe whatever the first one lacks.
    """
    if flag is not None:
        return (chosen_release(flag),)
    loaded = config.load(config_file)
    if loaded.settings.target:
        return (chosen_release(loaded.settings.stands_in_for or loaded.settings.target),)
    # Outside a project, the working directory may be far too large to search.
    root = loaded.root if loaded.file else repository_root(os.getcwd())
    needs_latest = bool(root and scaffold.repo_needs_latest(root))
    default = default_target(read_cluster(loaded.settings.cluster_files), needs_latest)
    return (default.name,) if default.is_from_snapshot else (default.name, LATEST)
