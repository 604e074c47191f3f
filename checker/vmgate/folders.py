"""Lists and opens the files that the config or a flag names, and keeps readers out of `.git`."""

import errno
import os
from typing import BinaryIO

MANIFEST_EXTENSIONS = (".yaml", ".yml", ".json")
ANY_EXTENSION = ("",)


def files_below(path: str, extensions: tuple[str, ...] = MANIFEST_EXTENSIONS) -> list[str]:
    if not os.path.isdir(path):
        return [path]
    return sorted(
        os.path.join(folder, name)
        for folder, _, names in os.walk(path)
        for name in names
        if name.lower().endswith(extensions)
    )


def is_in_git_folder(path: str, start: str) -> bool:
    """Whether the way from the folder `start` to `path` enters a `.git`. Both are absolute."""
    names, above = (each.replace(os.sep, "/").split("/") for each in (path, start))
    while names and above and names[0] == above[0]:
        del names[0], above[0]
    return any(map(_is_git_name, names))


def _is_git_name(name: str) -> bool:
    """macOS ignores case and invisible characters. Windows ignores case and some endings."""
    if not name.isascii():
        name = "".join(filter(str.isprintable, name))
    return name.partition(":")[0].rstrip(". ").lower() in (".git", "git~1")


def open_named(path: str) -> BinaryIO:
    """Opens a file that the config or a flag names. It may lie anywhere but in a `.git`."""
    here = os.path.realpath(".")
    if any(is_in_git_folder(way(path), here) for way in (os.path.abspath, os.path.realpath)):
        raise in_git_folder()
    return open(path, "rb")


def in_git_folder() -> OSError:
    """CI keeps tokens there, and a finding or a build could show them."""
    return OSError(errno.EXDEV, "it is in .git, which vmgate never reads")
