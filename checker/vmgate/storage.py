"""Finds vmgate's bundled data, and reads and writes the user's cache."""

import contextlib
import marshal
import os
import sys
import zlib
from collections.abc import Callable, Iterable
from typing import Any

from vmgate.version import __version__

_PACKAGE = os.path.dirname(os.path.abspath(__file__))
PREBUILT = os.path.join(_PACKAGE, "prebuilt")
_is_distrusted = False


def bundled(folder: str) -> str:
    """The path of `crds`, `rules` or `policies`, in an installed wheel or in a checkout."""
    packaged = os.path.join(_PACKAGE, "bundled", folder)
    if os.path.isdir(packaged):
        return packaged
    return os.path.join(os.path.dirname(os.path.dirname(_PACKAGE)), folder)


def cache_folder() -> str:
    if chosen := os.environ.get("VMGATE_CACHE_DIR"):
        return os.path.abspath(chosen)
    if sys.platform == "win32":
        home = os.environ.get("LOCALAPPDATA") or os.path.expanduser("~")
    elif sys.platform == "darwin":
        home = os.path.expanduser("~/Library/Caches")
    else:
        home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.path.join(home, "vmgate")


def distrust_cache(is_in_checked_repo: bool) -> None:
    """Turns the cache off if a pull request could have put files in it, since it holds code."""
    global _is_distrusted
    _is_distrusted = is_in_checked_repo


def cache_get(name: str, key: object) -> Any:
    """What `cache_put` stored under this name and key. None if it is absent, stale or damaged."""
    if _is_distrusted:
        return None
    try:
        with open(_cache_file(name), "rb", buffering=0) as file:
            checksum, payload = file.read(4), file.read()
        if checksum == _checksum(payload):
            version, stored_key, value = marshal.loads(payload)
            if (version, stored_key) == (__version__, key):
                return value
    except (OSError, ValueError, EOFError, TypeError):
        pass
    return None


def cache_put(name: str, key: Any, value: Any) -> None:
    """Stores plain data for later runs. A cache that cannot be written only costs time."""
    if _is_distrusted:
        return
    payload = marshal.dumps((__version__, key, value))
    target = _cache_file(name)
    with contextlib.suppress(OSError):
        os.makedirs(os.path.dirname(target), mode=0o700, exist_ok=True)
        write_atomically(target, _checksum(payload) + payload, is_private=True)


def evict(folder: str, max_bytes: int, max_files: int | None = None) -> None:
    """Keeps the newest files of one of the cache's folders that fit the bounds."""
    if _is_distrusted:
        return
    with contextlib.suppress(OSError):
        entries = os.scandir(os.path.join(cache_folder(), folder))
        files = sorted(
            ((e.stat().st_mtime, e.stat().st_size, e.path) for e in entries), reverse=True
        )
        total = 0
        for count, (_, size, path) in enumerate(files, 1):
            total += size
            if total > max_bytes or (max_files and count > max_files):
                os.remove(path)


def prebuilt(name: str) -> Any:
    """JSON data that was computed when the wheel was built. None in a checkout."""
    try:
        with open(os.path.join(PREBUILT, f"{name}.json"), "rb") as file:
            import json

            return json.load(file)
    except FileNotFoundError:
        return None


def derived(name: str, inputs: Callable[[], Iterable[str]], build: Callable[[], Any]) -> Any:
    """JSON data computed from bundled files: prebuilt in a wheel, cached in a checkout."""
    if (value := prebuilt(name)) is not None:
        return value
    key = stamps(inputs())
    value = cache_get(name, key)
    if value is None:
        value = build()
        cache_put(name, key, value)
    return value


def stamps(paths: Iterable[str]) -> list[tuple[str, int, int]]:
    """Returns a value that changes whenever one of the files does."""
    return [(path, (stat := os.stat(path)).st_mtime_ns, stat.st_size) for path in paths]


def write_atomically(path: str, data: bytes, *, is_private: bool = False) -> None:
    """Readers see the old content or the new. The file keeps its owner, group and permissions.

    Only root may give a new file to another user, so others write such a file in place. A
    private file is instead readable by its writer alone.
    """
    mode = 0o600 if is_private else 0o666
    scratch = f"{path}.{os.urandom(6).hex()}.tmp"
    try:
        with open(scratch, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if not (is_private or _copy_access(path, scratch)):
                _overwrite(path, data)
                return
            file.write(data)
        os.replace(scratch, path)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.remove(scratch)


def _copy_access(source: str, target: str) -> bool:
    """Returns False if the target cannot be given the source's owner and group."""
    try:
        old = os.stat(source)
    except FileNotFoundError:
        return True
    new = os.stat(target)
    if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
        try:
            os.chown(target, old.st_uid, old.st_gid)
        except OSError:
            return False
    os.chmod(target, old.st_mode)
    return True


def _overwrite(path: str, data: bytes) -> None:
    with open(path, "r+b") as file:
        # Growing it first lets a full disk stop the write before any old content is lost.
        size = file.seek(0, os.SEEK_END)
        file.write(data[size:])
        file.seek(0)
        file.write(data[:size])
        file.truncate(len(data))


def _cache_file(name: str) -> str:
    # Marshalled data is specific to one Python version.
    return os.path.join(cache_folder(), f"{name}.{sys.implementation.cache_tag}")


def _checksum(payload: bytes) -> bytes:
    return zlib.crc32(payload).to_bytes(4)
