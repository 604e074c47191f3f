"""The values of a Go template that runs on JSON, and how Go prints them."""

from decimal import Decimal
from typing import Any


class ExecutionError(Exception):
    """Go fails here too."""


class Unevaluated(Exception):
    """vmgate cannot tell what Go would do. The text says what it lacks, or is empty."""


class Unresolved(str):
    """Text in which an unevaluated `{{ }}` stands for a part."""


class Partial(dict[str, Any]):
    """A map that may have more keys than these."""


class StringMap(dict[str, Any]):
    """A `map[string]string`, whose zero value is the empty string."""


def from_json(value: Any) -> Any:
    """Go reads every number of a JSON document as a float."""
    if isinstance(value, dict):
        return {str(key): from_json(item) for key, item in value.items()}
    if isinstance(value, list):
        return [from_json(item) for item in value]
    return float(value) if type(value) is int and abs(value) < 10**308 else value


def printed(value: Any) -> str:
    """Returns what `%v` prints."""
    match value:
        case None:
            return "<nil>"
        case bool():
            return str(value).lower()
        case float():
            return _float(value)
        case dict():
            return f"map[{' '.join(f'{key}:{printed(value[key])}' for key in sorted(value))}]"
        case list():
            return f"[{' '.join(map(printed, value))}]"
    return str(value)


def _float(value: float) -> str:
    number = Decimal(repr(value)).normalize()
    if -4 <= number.adjusted() < 6:
        return f"{number:f}"
    digits, _, exponent = f"{number:e}".partition("e")
    return f"{digits}e{int(exponent):+03d}"


def known(value: Any) -> Any:
    """Returns the value, unless some part of it is not known."""
    if isinstance(value, Unresolved | Partial):
        raise Unevaluated
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            known(item)
    return value
