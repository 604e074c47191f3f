"""CEL's values beyond those of JSON, and the names of all its types."""

from collections.abc import Callable, Collection
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from vmgate.golang.net import CIDR, IP
from vmgate.golang.times import SECOND
from vmgate.quantity import Quantity

T = TypeVar("T")

ABSENT: Any = object()
MIN_INT, MAX_INT, MAX_UINT = -(2**63), 2**63 - 1, 2**64 - 1


class Lazy:
    """A host object whose attributes, those named in `fields`, read as the fields of a message.

    Emitted code selects from it as from a dict, so subclasses leave these two methods alone.
    """

    __slots__ = ()
    fields: ClassVar[Collection[str]] = ()

    def __getitem__(self, name: str) -> Any:
        if name in self.fields:
            return getattr(self, name)
        raise KeyError(name)

    def get(self, name: str, default: Any = None) -> Any:
        value = getattr(self, name) if name in self.fields else None
        return default if value is None else value


class cached_field(Generic[T]):
    """A `cached_property` without the lock of Python 3.11, which costs more than most fields."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute
        self._name = compute.__name__

    def __get__(self, instance: Lazy, _: type) -> T:
        value = self._compute(instance)
        setattr(instance, self._name, value)
        return value


class UInt(int):
    __slots__ = ()


class Optional(NamedTuple):
    """`Optional(x)` holds a value and `Optional()` none."""

    value: Any = ABSENT


class Type(NamedTuple):
    name: str


class Duration(NamedTuple):
    nanos: int


class Timestamp(NamedTuple):
    nanos: int


# A library that brings a type of its own adds it here. Whatever is not listed is opaque.
TYPE_NAMES: dict[type, str] = {
    type(None): "null_type",
    bool: "bool",
    int: "int",
    UInt: "uint",
    float: "double",
    str: "string",
    bytes: "bytes",
    list: "list",
    dict: "map",
    Type: "type",
    Optional: "optional_type",
    Duration: "google.protobuf.Duration",
    Timestamp: "google.protobuf.Timestamp",
    Quantity: "kubernetes.Quantity",
    IP: "net.IP",
    CIDR: "net.CIDR",
}


def no_overload(operation: str, *operands: object) -> TypeError:
    return no_overload_for(operation, tuple(map(type, operands)))


def no_overload_for(operation: str, kinds: tuple[type, ...]) -> TypeError:
    types = ", ".join(TYPE_NAMES.get(kind, "object") for kind in kinds)
    return TypeError(f"no such overload: {operation} on ({types})")


def checked_int(number: int) -> int:
    if MIN_INT <= number <= MAX_INT:
        return number
    raise OverflowError("integer overflow")


def checked_uint(number: int) -> UInt:
    if 0 <= number <= MAX_UINT:
        return UInt(number)
    raise OverflowError("unsigned integer overflow")


def checked_duration(nanos: int) -> Duration:
    if MIN_INT <= nanos <= MAX_INT:
        return Duration(nanos)
    raise OverflowError("duration overflow")


def checked_timestamp(nanos: int) -> Timestamp:
    if -62135596800 <= nanos // SECOND <= 253402300799:  # the years 1 to 9999
        return Timestamp(nanos)
    raise OverflowError("timestamp overflow")


def unwrap(optional: Any) -> Any:
    if type(optional) is not Optional:
        raise no_overload("an operation for optionals", optional)
    return optional.value
