"""CEL's functions. Each is a Python function whose annotations say which arguments it accepts.

Emitted code pays for one pass over the arguments. A function that may do more than that has `work`
as its first parameter, and pays for the rest itself.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from types import UnionType
from typing import Any, NamedTuple, TypeVar

from vmgate.cel.values import TYPE_NAMES, no_overload_for

_MODULES = (
    "core",
    "formats",
    "lists",
    "network",
    "printf",
    "quantities",
    "semver",
    "server",
    "strings",
    "times",
    "urls",
)
ON_SERVER = "server:"  # before the name of an overload that only admission policies get
_VARIADIC = 0x04  # inspect.CO_VARARGS, without the cost of importing it

Function = TypeVar("Function", bound=Callable[..., Any])


class Overload(NamedTuple):
    function: Callable[..., Any]
    module: str
    parameters: list[Any]
    result: type | None
    takes_work: bool

    def takes(self, arguments: int) -> bool:
        if self.function.__code__.co_flags & _VARIADIC:
            return arguments >= len(self.parameters)
        return 0 <= len(self.parameters) - arguments <= len(self.function.__defaults__ or ())

    def accepts(self, kinds: tuple[type, ...]) -> bool:
        return self.takes(len(kinds)) and all(map(_fits, kinds, self.parameters))


_overloads: dict[str, list[Overload]] = {}


def provides(*names: str) -> Callable[[Function], Function]:
    """Register an overload. The name of a method starts with a dot."""

    def register(function: Function) -> Function:
        annotations = dict(function.__annotations__)
        result = annotations.pop("return")
        takes_work = annotations.pop("work", None) is not None
        module = function.__module__.rpartition(".")[2]
        certain = result if result in (bool, int, str) else None
        overload = Overload(function, module, list(annotations.values()), certain, takes_work)
        for name in names:
            _overloads.setdefault(name, []).append(overload)
        return function

    return register


@cache
def catalogue() -> dict[str, list[Overload]]:
    for module in _MODULES:
        import_module(f"{__name__}.{module}")
    return _overloads


class _Dispatch(dict[tuple[type, ...], Callable[..., Any]]):
    def __init__(self, name: str, with_work: bool) -> None:
        self.name = name
        self.with_work = with_work

    def __missing__(self, kinds: tuple[type, ...]) -> Callable[..., Any]:
        overload = next((each for each in _overloads[self.name] if each.accepts(kinds)), None)
        if overload is None:
            raise no_overload_for(f"{self.name.removeprefix(ON_SERVER).removeprefix('.')}()", kinds)
        function = overload.function
        is_direct = overload.takes_work == self.with_work
        self[kinds] = function if is_direct else lambda _work, *arguments: function(*arguments)
        return self[kinds]


@cache
def load(name: str, with_work: bool, *modules: str) -> _Dispatch:
    """The overloads of a name by the types of the arguments, all with or all without `work`."""
    for module in modules:
        import_module(f"{__name__}.{module}")
    return _Dispatch(name, with_work)


def _fits(kind: type, annotation: Any) -> bool:
    if annotation is Any:
        return kind in TYPE_NAMES
    if isinstance(annotation, UnionType):
        return any(_fits(kind, member) for member in annotation.__args__)
    return kind is getattr(annotation, "__origin__", annotation)
