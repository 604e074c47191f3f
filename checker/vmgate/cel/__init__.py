"""The Common Expression Language with Kubernetes' libraries, compiled to Python."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from vmgate.cel.errors import CompileError, EvaluationError
from vmgate.cel.runtime import NAMES
from vmgate.cel.store import Compiled, Functions, Store
from vmgate.cel.values import Duration, Lazy, Optional, Timestamp, cached_field

__all__ = [
    "CompileError",
    "Duration",
    "EvaluationError",
    "Lazy",
    "Optional",
    "Program",
    "Timestamp",
    "cached_field",
    "compile",
    "compile_for_policy",
    "export",
    "save",
]

_store = cache(Store)


class Program(NamedTuple):
    """`run` takes the values of `variables`, and raises EvaluationError or a host's Unknown.

    Its outcome depends only on the values at the paths in `reads`, on whether the containers on the
    way exist, and on the length or keys of a container that a path enters by "*".
    """

    run: Callable[..., Any]
    variables: tuple[str, ...]
    reads: tuple[tuple[str, ...], ...]
    result: str = "dyn"  # its type, which is worked out only for a policy
    later_functions: tuple[str, ...] = ()  # those that a policy can call only from Kubernetes 1.35


def compile(source: str, variables: Sequence[str], functions: Functions | None = None) -> Program:
    """Raises CompileError. A host function can be called as `f(a, b)` and as `a.f(b)`."""
    functions = functions or {}
    return _program(_store().get(source, variables, functions), functions)


def compile_for_policy(source: str, types: Mapping[str, str], functions: Functions) -> Program:
    """Compiles as the API server does for an admission policy. Raises CompileError.

    `types` declares each variable, and under a dotted name any field that has a type of its own.
    """
    variables = [name for name in types if "." not in name]
    return _program(_store().get(source, variables, functions, types), functions)


def _program(compiled: Compiled, functions: Functions) -> Program:
    namespace: dict[str, Any] = {"__builtins__": NAMES}
    for index, name in enumerate(compiled.hosts):
        namespace[f"h{index}"] = functions[name]
    exec(compiled.code, namespace)
    return Program(
        namespace["run"], compiled.variables, compiled.reads, compiled.result, compiled.later
    )


def save() -> None:
    """Keep what this process compiled for later runs."""
    if _store.cache_info().currsize:
        _store().save()


def export() -> dict[str, Any]:
    """Everything compiled in this process, as the JSON data of a wheel's `prebuilt/cel.json`."""
    return _store().export()
