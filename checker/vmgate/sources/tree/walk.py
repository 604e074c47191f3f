"""Lists a folder without Git's help, honouring .gitignore files as Git would."""

import os
from collections.abc import Callable, Iterator

from vmgate.config.patterns import compile_patterns


def walk(root: str, folder: str, *, deep: bool = True) -> Iterator[str]:
    """The files under `folder`, from `root`. Linked folders and nested repos are not entered."""
    pending: list[tuple[str, tuple[str, ...]]] = [(f"{folder}/" if folder else "", ())]
    while pending:
        prefix, patterns = pending.pop()
        try:
            with os.scandir(f"{root}/{prefix}") as scan:
                entries = {entry.name: entry for entry in scan}
        except OSError:
            continue
        if entries.pop(".git", None) and prefix.rstrip("/") != folder:
            continue
        if ".gitignore" in entries:
            patterns += _ignore_file(entries[".gitignore"], prefix)
        ignores = compile_patterns(patterns) if patterns else None
        for name, entry in entries.items():
            path = prefix + name
            if not entry.is_dir(follow_symlinks=False):
                if not (ignores and ignores(path)):
                    yield path
            elif deep and not (ignores and ignores(f"{path}/")):
                pending.append((f"{path}/", patterns))


def is_ignored(path: str, read: Callable[[str], bytes]) -> bool:
    """Whether a .gitignore above the path names it, as a file or as a folder."""
    prefixes = ["", *(path[: at + 1] for at, char in enumerate(path) if char == "/")]
    ignores = compile_patterns(
        pattern
        for prefix in prefixes
        for pattern in rooted(read(f"{prefix}.gitignore").decode("utf-8-sig", "replace"), prefix)
    )
    return ignores(path) or ignores(f"{path}/")


def rooted(text: str, prefix: str) -> tuple[str, ...]:
    """The patterns of the ignore file in the folder `prefix`, as they would read at the root."""
    folder = "".join(f"\\{char}" if char in "*?[\\" else char for char in prefix)
    patterns = []
    for line in text.splitlines():
        if line.strip() and not line.startswith("#"):
            sign, pattern = ("!", line[1:]) if line.startswith("!") else ("", line)
            any_depth = "" if "/" in pattern.rstrip("/ ") else "**/"
            patterns.append(f"{sign}/{folder}{any_depth}{pattern.removeprefix('/')}")
    return tuple(patterns)


def _ignore_file(entry: os.DirEntry[str], prefix: str) -> tuple[str, ...]:
    if not entry.is_file(follow_symlinks=False):
        return ()
    try:
        with open(entry, encoding="utf-8-sig", errors="surrogateescape") as file:
            return rooted(file.read(), prefix)
    except OSError:
        return ()
