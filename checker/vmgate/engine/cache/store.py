"""Stores the cached data of each tree, in a folder of bounded size."""

import os
from functools import cache
from hashlib import sha256
from typing import Any

from vmgate import storage
from vmgate.folders import files_below

_FOLDER = "results"
_MAX_BYTES = 256 << 20
_KNOWN_FOR_EACH_UNSAVED = 500


def get(root: str, topic: str, key: bytes = b"") -> Any:
    """Returns None unless this very copy of vmgate stored the value under this key."""
    return storage.cache_get(_name(root, topic), _own_digest() + key)


def put(root: str, topic: str, value: Any, key: bytes = b"") -> None:
    storage.cache_put(_name(root, topic), _own_digest() + key, value)
    storage.evict(_FOLDER, _MAX_BYTES)


def is_worth_saving(new: int, known: int) -> bool:
    """Recomputing a few new entries takes less time than writing the whole cache again."""
    return new * _KNOWN_FOR_EACH_UNSAVED > known


def _name(root: str, topic: str) -> str:
    return f"{_FOLDER}/{sha256(os.fsencode(root)).hexdigest()[:24]}-{topic}"


@cache
def _own_digest() -> bytes:
    """Identifies vmgate by its files, since two commits can have the same version number."""
    package = os.path.dirname(storage.__file__)
    folders = package, *map(storage.bundled, ("crds", "policies", "rules"))
    own = [file for folder in folders for file in files_below(folder, (".py", ".json", ".yaml"))]
    return sha256(ascii(storage.stamps(own)).encode()).digest()
