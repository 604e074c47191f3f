"""Says what the config needs for checks to use a snapshot."""

import json
import os
from pathlib import Path

from vmgate import config
from vmgate.config.model import CONFIG_NAMES, Settings
from vmgate.errors import UsageError
from vmgate.report.paths import repository_root


def config_advice(file: str) -> list[str]:
    """Returns nothing if the config names the file, or a folder that holds it."""
    try:
        loaded = config.load()
    except UsageError as error:
        return [f"cannot tell whether the config names the snapshot: {error}"]
    scopes = [loaded.settings, *(Settings(**dict(entry.changes)) for entry in loaded.overrides)]
    named = [Path(path).resolve() for scope in scopes for path in scope.cluster_files]
    if any(map(Path(file).resolve().is_relative_to, named)):
        return []
    root = loaded.root if loaded.file else repository_root(loaded.root) or loaded.root
    paths = [*loaded.settings.cluster_files, file]
    files = [os.path.relpath(path, root).replace(os.sep, "/") for path in paths]
    line = f"files: {json.dumps(files, ensure_ascii=False)}"
    name = os.path.relpath(loaded.file or os.path.join(root, CONFIG_NAMES[0]))
    if _has_cluster_section(loaded.settings):
        return [f"for checks to use it, set this under `cluster` in {name}: {line}"]
    return [f"for checks to use it, add this line to {name}: cluster: {{{line}}}"]


def _has_cluster_section(settings: Settings) -> bool:
    return settings.encrypted_storage_classes is not None or any(
        (
            settings.cluster_name,
            settings.cluster_files,
            settings.cluster_complete,
            settings.kinds_in_git,
        )
    )
