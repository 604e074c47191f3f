"""Compiled expressions: those of this process, of earlier runs, and of the wheel's build."""

import marshal
import os
import zlib
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from types import CodeType
from typing import Any, NamedTuple

from vmgate import storage
from vmgate.cel.errors import CompileError
from vmgate.folders import files_below

_NAME = "cel"
_MAX_BYTES = 4 << 20

Functions = Mapping[str, Callable[..., Any]]
Types = Mapping[str, str] | None


class Compiled(NamedTuple):
    code: CodeType
    variables: tuple[str, ...]
    hosts: tuple[str, ...]
    reads: tuple[tuple[str, ...], ...]
    result: str
    later: tuple[str, ...]


class Store:
    def __init__(self) -> None:
        self._version = _emitter_version()
        self._marshalled: dict[str, bytes] = storage.cache_get(_NAME, self._version) or {}
        self._used: dict[str, tuple[Compiled, str, Sequence[str], Functions, Types]] = {}
        self._unsaved = False

    def get(
        self, source: str, variables: Sequence[str], functions: Functions, types: Types = None
    ) -> Compiled:
        # Variables are numbered, so only the place of those that the text mentions matters.
        mentioned = [f"{index}{name}" for index, name in enumerate(variables) if name in source]
        key = f"{' '.join(mentioned)}\n{_checksum(tuple(functions))}\n{source}"
        if types is not None:
            key = f"{[entry for entry in types.items() if entry[0].split('.')[-1] in source]}{key}"
        if key in self._used:
            return self._used[key][0]
        if key in self._marshalled:
            compiled = Compiled(*marshal.loads(self._marshalled[key]))
        else:
            compiled = _build(key, source, variables, functions, types)
            self._marshalled[key] = marshal.dumps(tuple(compiled))
            self._unsaved = True
        self._used[key] = compiled, source, tuple(variables), functions, types
        return compiled

    def save(self) -> None:
        """If not all fits, what this process used comes first, and then the newest."""
        if not self._unsaved:
            return
        kept, size = [], 0
        for key in dict.fromkeys([*self._used, *reversed(self._marshalled)]):
            size += len(key) + len(self._marshalled[key])
            if size > _MAX_BYTES:
                break
            kept.append(key)
        storage.cache_put(_NAME, self._version, {key: self._marshalled[key] for key in kept[::-1]})
        self._unsaved = False

    def export(self) -> dict[str, Any]:
        from vmgate.cel.compiler.translate import translate

        return {key: translate(*self._used[key][1:]) for key in sorted(self._used)}


@cache
def _checksum(functions: tuple[str, ...]) -> int:
    """A program has only a few sets of host functions, and their names would fill every key."""
    return zlib.crc32(" ".join(sorted(functions)).encode())


def _build(
    key: str, source: str, variables: Sequence[str], functions: Functions, types: Types = None
) -> Compiled:
    try:
        data = _prebuilt().get(key)
        if data is None:
            from vmgate.cel.compiler.translate import translate

            data = translate(source, variables, functions, types)
        code = compile(data["python"], "<cel>", "exec")
    except (RecursionError, MemoryError, SyntaxError) as error:
        # These are the ways in which Python's own parser runs out of depth.
        if isinstance(error, SyntaxError) and "too many nested" not in error.msg:
            raise
        raise CompileError("the expression is nested too deeply") from None
    reads = tuple(map(tuple, data["reads"]))
    checked = data.get("result", "dyn"), tuple(data.get("later", ()))
    return Compiled(code, tuple(data["variables"]), tuple(data["hosts"]), reads, *checked)


@cache
def _prebuilt() -> Any:
    return storage.prebuilt(_NAME) or {}


def _emitter_version() -> object:
    """Two builds may share a version number, so the files themselves are the key."""
    return storage.stamps(files_below(os.path.dirname(os.path.abspath(__file__)), (".py",)))
