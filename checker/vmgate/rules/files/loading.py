"""Turns rule files into rules."""

import os
from collections.abc import Mapping
from functools import cache

from vmgate import documents, storage
from vmgate.errors import UsageError
from vmgate.folders import files_below, open_named
from vmgate.rules.model import Rule
from vmgate.values import FieldPath, Object


class RuleFile:
    """A parsed rule file, which knows the line of each of its keys."""

    def __init__(self, path: str, data: bytes) -> None:
        self.path = path
        self._stream = documents.read(data, path)
        found = self._stream.documents
        for problem in (*self._stream.problems, *(p for d in found for p in d.problems)):
            raise UsageError(f"{path}:{problem.line}:{problem.column}: {problem.fault.message}")
        if len(found) != 1 or not isinstance(found[0].value, dict):
            raise UsageError(f"{path}:1:1: a rule file is one mapping, with `version` and `rules`")
        self.content: Object = found[0].value

    def line(self, path: FieldPath) -> int:
        return self.position(path)[0]

    def position(self, path: FieldPath) -> tuple[int, int]:
        span = documents.locate(self._stream, self._stream.documents[0], path)
        return span.line, span.column

    def mistake(self, path: FieldPath, message: str, *, on_key: bool = False) -> UsageError:
        span = documents.locate(self._stream, self._stream.documents[0], path, on_key=on_key)
        return UsageError(f"{self.path}:{span.line}:{span.column}: {message}")

    def entries(self) -> list[Object]:
        """Gives each rule as plain data with the fields of a Rule."""
        area = os.path.basename(os.path.dirname(self.path))
        defaults = self.content.get("defaults", {})
        return [
            {"area": area, "file": self.path, "line": self.line(("rules", index, "id"))}
            | _fields(defaults | entry)
            for index, entry in enumerate(self.content["rules"])
        ]


def read_rule_file(path: str) -> RuleFile:
    return RuleFile(path, read_bytes(path))


def read_bytes(path: str) -> bytes:
    try:
        # The bundled files lie wherever vmgate is installed.
        is_bundled = path.startswith((storage.bundled("rules"), storage.bundled("policies")))
        with open(path, "rb") if is_bundled else open_named(path) as file:
            return file.read()
    except OSError as error:
        raise UsageError(f"cannot read the rule file {path}: {error.strerror}") from None


def bundled_files() -> list[str]:
    """Gives the files of the pack, and the opt-in rules that come with the ready-made policies."""
    team_rules = os.path.join(storage.bundled("policies"), "team")
    folders = filter(os.path.isdir, (storage.bundled("rules"), team_rules))
    return [file for folder in folders for file in files_below(folder)]


def bundled_entries() -> list[Object]:
    root = os.path.dirname(storage.bundled("rules"))
    return [
        {**entry, "file": os.path.relpath(path, root).replace(os.sep, "/")}
        for path in bundled_files()
        for entry in read_rule_file(path).entries()
    ]


@cache
def bundled() -> Mapping[str, Rule]:
    """Gives the bundled rules by id, in the order of their files."""
    entries = storage.derived("rules", lambda: [*bundled_files(), __file__], bundled_entries)
    # The same as `Rule(**entry)`, in a fraction of the time.
    defaults = dict.fromkeys(Rule._fields) | Rule._field_defaults
    return {entry["id"]: Rule._make((defaults | entry).values()) for entry in entries}


def _fields(entry: Object) -> Object:
    fields = {_snake_case(key): value for key, value in entry.items() if key != "examples"}
    for paths in ("at", "changed"):
        if isinstance(fields.get(paths), str):
            fields[paths] = [fields[paths]]
    if isinstance(fields.get("denial"), str):
        fields["denial"] = {"type": fields["denial"]}
    for prose in ("summary", "reason", "remedy", "message", "help"):
        if prose in fields:
            fields[prose] = fields[prose].strip()
    return fields


def _snake_case(key: str) -> str:
    return "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in key)
