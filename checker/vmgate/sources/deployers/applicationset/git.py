"""The folders and files that a Git generator finds."""

import posixpath
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from typing import Any

from vmgate import fields
from vmgate.golang import glob
from vmgate.sources.deployers.applicationset.dialects import normalized
from vmgate.values import Object, dig


def folders(paths: list[str], entries: list[Any]) -> list[str]:
    found: set[str] = set()
    for path in paths:
        while (path := fields.folder_of(path)) and path not in found:
            found.add(path)
    return _chosen(sorted(f for f in found if "/." not in f"/{f}"), entries, glob.match)


def files(paths: list[str], entries: list[Any], *, new_globbing: bool) -> list[str]:
    return _chosen(sorted(paths), entries, _matches_glob if new_globbing else _matches_pathspec)


def _chosen(paths: list[str], entries: list[Any], matches: Callable[[str, str], bool]) -> list[str]:
    def is_chosen(path: str) -> bool:
        matching = [entry for entry in entries if matches(fields.text(entry, "path"), path)]
        return bool(matching) and not any(dig(entry, "exclude") for entry in matching)

    return list(filter(is_chosen, paths))


def _matches_pathspec(pattern: str, path: str) -> bool:
    """To `git ls-files`, a folder stands for all that is below it, and a `*` crosses a `/`."""
    pattern = posixpath.normpath(pattern)
    is_within = pattern == "." or f"{path}/".startswith(f"{pattern}/")
    return is_within or fnmatchcase(path, pattern.replace("[^", "[!"))


def _matches_glob(pattern: str, path: str) -> bool:
    steps = posixpath.normpath(pattern).lstrip("/").replace("[!", "[^").split("/")
    return _matches_steps(steps, path.split("/"))


def _matches_steps(steps: Sequence[str], names: Sequence[str]) -> bool:
    reached = {0}
    for step in steps:
        if step == "**":
            reached = set(range(min(reached, default=len(names) + 1), len(names) + 1))
        else:
            reached = {n + 1 for n in reached if n < len(names) and glob.match(step, names[n])}
    return len(names) in reached


def path_parameters(folder: str, file: str, prefix: str, *, is_go: bool) -> Object:
    folder = folder or "."
    names = {"basename": posixpath.basename(folder)} | ({"filename": file} if file else {})
    names |= {f"{key}Normalized": normalized(name) for key, name in names.items()}
    if is_go:
        nested = {"path": {"path": folder, "segments": folder.split("/"), **names}}
        return {prefix: nested} if prefix else nested
    stem = f"{prefix}.path" if prefix else "path"
    return {
        stem: folder,
        **{f"{stem}.{key}": name for key, name in names.items()},
        **{f"{stem}[{at}]": segment for at, segment in enumerate(folder.split("/"))},
    }
