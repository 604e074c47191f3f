"""Reads a baseline. It is sorted JSON Lines, so a change to one entry changes one line."""

import json
import os
from typing import NamedTuple

from vmgate.errors import UsageError
from vmgate.folders import open_named
from vmgate.sources.tree.files import from_root

VERSION = 1
VERSION_KEY = "vmgate-baseline"
_REWRITE = "mend it, or delete it and run `vmgate baseline`"


class Key(NamedTuple):
    file: str  # the source: a file or a built folder, from the root of the tree
    object: str  # "Kind namespace/name"; empty for a finding about the file
    rule: str

    @property
    def qualified_name(self) -> str:
        return self.object.partition(" ")[2]


class BaselineEntry(NamedTuple):
    key: Key
    findings: int
    line: int


def read(path: str, root: str) -> list[BaselineEntry]:
    """Reads a baseline, and makes its file names start at `root`."""
    try:
        with open_named(path) as file:
            return parse(file.read(), path, root)
    except OSError as error:
        hint = "; `vmgate baseline` writes it" if isinstance(error, FileNotFoundError) else ""
        raise UsageError(f"cannot read the baseline {path}: {error.strerror}{hint}") from None


def parse(data: bytes, path: str, root: str) -> list[BaselineEntry]:
    header, *lines = [line.decode("utf-8-sig", "replace") for line in data.splitlines()] or [""]
    version = _mapping(header).get(VERSION_KEY)
    if type(version) is int and version > VERSION:
        raise UsageError(f"{path}:1: baseline format {version} needs a newer vmgate")
    if version != VERSION:
        raise UsageError(f"{path}:1: this is not the start of a baseline; {_REWRITE}")
    folder = os.path.dirname(os.path.realpath(path))
    entries = []
    for number, line in enumerate(lines, 2):
        match _mapping(line):
            case {
                "file": str(name),
                "object": str(subject),
                "rule": str(rule),
                "count": int(n),
            } if n > 0 and "\0" not in name:
                entries.append(
                    BaselineEntry(Key(moved_path(name, folder, root), subject, rule), n, number)
                )
            case _ if line.strip():
                raise UsageError(f"{path}:{number}: this line is not a baseline entry; {_REWRITE}")
    return entries


def moved_path(path: str, start: str, new_start: str) -> str:
    """The same file, named from another folder."""
    if path.startswith("<"):  # standard input
        return path
    try:
        return from_root(new_start, os.path.join(start, path))
    except ValueError:
        raise UsageError("the baseline and the checked files are on different drives") from None


def _mapping(line: str) -> dict[str, object]:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
