"""Lists and opens the files that the config or a flag names, and keeps readers out of `.git`."""

import contextlib
import errno
import io
import os
from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from types import MappingProxyType
from typing import BinaryIO

MANIFEST_EXTENSIONS = (".yaml", ".yml", ".json")
ANY_EXTENSION = ("",)

# By real path: what reads Git's form of the file, or None if Git has no such file.
Overlay = Mapping[str, Callable[[], bytes] | None]
_overlay: ContextVar[Overlay] = ContextVar("overlay", default=MappingProxyType({}))


def files_below(path: str, extensions: tuple[str, ...] = MANIFEST_EXTENSIONS) -> list[str]:
    if not os.path.isdir(path):
        return [path]
    return sorted(
        os.path.join(folder, name)
        for folder, _, names in os.walk(path)
        for name in names
        if name.lower().endswith(extensions)
    )


@contextlib.contextmanager
def overlaid(files: Overlay) -> Iterator[None]:
    """Makes the functions for named files see these in place of what is on disk.

    A named file or folder of which Git has nothing is still read from disk. It may be a snapshot
    that was taken just before the check.
    """
    token = _overlay.set(files)
    try:
        yield
    finally:
        _overlay.reset(token)


def named_files(path: str, extensions: tuple[str, ...] = MANIFEST_EXTENSIONS) -> list[str]:
    """Does what `files_below` does, for a path that the config or a flag names."""
    if not is_named_folder(path):
        return [path]
    on_disk = files_below(path, ANY_EXTENSION) if os.path.isdir(path) else []
    overlay = _overlay_below(path)
    in_git = [file for file in {*on_disk, *overlay} if overlay.get(file, True)]
    return sorted(file for file in in_git or on_disk if file.lower().endswith(extensions))


def is_named_folder(path: str) -> bool:
    return os.path.isdir(path) or any(_overlay_below(path).values())


def is_named_file(path: str) -> bool:
    """Under an overlay, a file that only the disk has does not count. A broken link does."""
    return bool(_overlay.get().get(_overlay_key(path), os.path.lexists(path)))


def _overlay_key(path: str) -> str:
    folder, name = os.path.split(path)
    return os.path.join(os.path.realpath(folder), name)


def _overlay_below(path: str) -> Overlay:
    start = os.path.join(os.path.realpath(path), "")
    return {
        os.path.join(path, file.removeprefix(start)): read
        for file, read in _overlay.get().items()
        if file.startswith(start)
    }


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


def leads_out_of_repo(file: str) -> bool:
    """Whether the file is a link out of its work tree or, outside Git, out of its folder."""
    if not os.path.islink(file):
        return False
    from pathlib import Path

    folder = Path(os.path.realpath(os.path.dirname(file)))
    root = next((each for each in (folder, *folder.parents) if (each / ".git").exists()), folder)
    return not Path(os.path.realpath(file)).is_relative_to(root)


def open_named(path: str) -> BinaryIO:
    """Opens a file that the config or a flag names. It may lie anywhere but in a `.git`."""
    here = os.path.realpath(".")
    if any(is_in_git_folder(way(path), here) for way in (os.path.abspath, os.path.realpath)):
        raise in_git_folder()
    read = _overlay.get().get(_overlay_key(path))
    return io.BytesIO(read()) if read else open(path, "rb")


def in_git_folder() -> OSError:
    """CI keeps tokens there, and a finding or a build could show them."""
    return OSError(errno.EXDEV, "it is in .git, which vmgate never reads")
