"""Which files of a tree may hold manifests."""

from collections.abc import Iterable
from typing import NamedTuple

from vmgate.config.model import CONFIG_NAMES
from vmgate.config.patterns import compile_patterns
from vmgate.folders import MANIFEST_EXTENSIONS
from vmgate.sources.tree.revisions import on_disk

KUSTOMIZATION_NAMES = ("kustomization.yaml", "kustomization.yml", "Kustomization")

_CONFIGS = tuple(f"/{name}" for name in CONFIG_NAMES)


class FileFilter(NamedTuple):
    exclude: tuple[str, ...] = ()
    # Patterns start at the config's folder, which may lie below the tree's root or above it.
    config_below: str = ""  # the way down to it, ending in "/"
    config_above: str = ""  # the way down from it, ending in "/"
    own: tuple[str, ...] = ()  # vmgate's own files and folders, each ending in "/"

    def is_own(self, path: str) -> bool:
        return f"/{path}".endswith(_CONFIGS) or f"{on_disk(path)}/".startswith(self.own)

    def keep(self, paths: Iterable[str]) -> list[str]:
        kept = [
            path
            for path in paths
            if (
                path[-5:].lower().endswith(MANIFEST_EXTENSIONS)
                or f"/{path}".endswith("/Kustomization")
            )
            and not f"/{path}".endswith(_CONFIGS)
        ]
        return self.included(kept)

    def included(self, kept: list[str]) -> list[str]:
        """Drops vmgate's own files and those that the config excludes, whatever their type."""
        if self.own:
            kept = [path for path in kept if not f"{path}/".startswith(self.own)]
        if self.exclude:
            matches = compile_patterns(self.exclude)
            below, above = self.config_below, self.config_above
            kept = [
                path
                for path in kept
                if not (path.startswith(below) and matches(above + path[len(below) :]))
            ]
        return kept
