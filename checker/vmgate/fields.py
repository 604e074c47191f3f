"""Reads fields of objects that no schema has checked: what has the wrong type counts as absent."""

import posixpath
import re
from functools import lru_cache
from typing import Any

from vmgate.values import Object, dig

# A token may stand alone, and a password may have a slash that should have been encoded.
URL_LOGIN = r"(?<=://)(?!git@)(?:[^/\s:]{0,200}:(?!\d+/)\S{0,2000}|[^/\s<>]{1,2000})(?=@)"


def text(value: Any, *path: str | int) -> str:
    found = dig(value, *path)
    return found if isinstance(found, str) else ""


def mapping(value: Any, *path: str | int) -> Object:
    found = dig(value, *path)
    return found if isinstance(found, dict) else {}


def items(value: Any, *path: str | int) -> list[Any]:
    found = dig(value, *path)
    return found if isinstance(found, list) else []


def texts(value: Any, *path: str | int) -> list[str]:
    return [item for item in items(value, *path) if isinstance(item, str)]


def as_text(scalar: Any) -> str:
    """A scalar as YAML would spell it."""
    if isinstance(scalar, bool):
        return str(scalar).lower()
    return "" if scalar is None else str(scalar)


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


@lru_cache(maxsize=4096)
def joined(folder: str, relative: str) -> str:
    """The path in a tree that `relative` names from `folder`. The root is ""."""
    path = posixpath.normpath(posixpath.join(folder, relative))
    return "" if path == "." else path


def without_credentials(url: str) -> str:
    bare = re.sub(f"{URL_LOGIN}@", "", url) if "://" in url else re.sub(r"^[^/:]*:.*@", "", url)
    return bare.replace("://git@", "://").partition("?")[0]


def with_masked_logins(text: str) -> str:
    """The text with asterisks for the user and the password of each URL in it."""
    return re.sub(URL_LOGIN, "***", text) if "@" in text and "://" in text else text
