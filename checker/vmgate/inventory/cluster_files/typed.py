"""Typed access to a saved document, which anybody may have edited."""

from typing import Any, TypeVar

from vmgate.values import FieldPath, dig, spell

T = TypeVar("T")

_NOUNS = {
    str: "a string",
    list: "a list",
    dict: "a mapping",
    bool: "true or false",
    int: "a number",
}


class Malformed(Exception):
    def __init__(self, path: FieldPath, message: str) -> None:
        super().__init__(message)
        self.path = path


def optional(root: Any, path: FieldPath, kind: type[T]) -> T | None:
    value = dig(root, *path)
    if value is None or type(value) is kind:
        return value
    advice = "; put it in quotes" if kind is str and not isinstance(value, dict | list) else ""
    raise Malformed(path, f"{spell(path)} must be {_NOUNS[kind]}{advice}")


def required(root: Any, path: FieldPath, kind: type[T]) -> T:
    value = optional(root, path, kind)
    if value is None:
        raise Malformed(path, f"{spell(path)} is missing")
    return value


def items(root: Any, path: FieldPath) -> list[FieldPath]:
    """The path of each item of a list that may be absent."""
    return [(*path, index) for index in range(len(optional(root, path, list) or ()))]


def strings(root: Any, path: FieldPath) -> list[str]:
    return [required(root, at, str) for at in items(root, path)]
