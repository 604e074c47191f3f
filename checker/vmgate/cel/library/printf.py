"""`'%s has %d disks'.format([name, 2])`."""

import math
import re
from collections.abc import Callable
from typing import Any

from vmgate.cel.library import provides
from vmgate.cel.library.core import to_string
from vmgate.cel.operators import NUMBERS
from vmgate.cel.values import TYPE_NAMES, Optional, Type, UInt, no_overload
from vmgate.cel.work import VISIT, Work, pay, spend

CLAUSE = r"(?s)%(?:\.([0-9]{1,3}))?(.?)"


@provides(".format")
def format_string(work: Work, template: str, arguments: list[Any]) -> str:
    return fill_in(work, template, arguments, clause)


def fill_in(
    work: Work, template: str, arguments: list[Any], write: Callable[[Work, str, int, Any], str]
) -> str:
    pending = iter(arguments)

    def fill(found: re.Match[str]) -> str:
        spend(work, 5 * VISIT)
        if found[0] == "%%":
            return "%"
        for value in pending:
            filled: str = pay(work, write(work, found[2], int(found[1] or 6), value))
            return filled
        raise IndexError("format() has more clauses than arguments")

    return re.sub(CLAUSE, fill, template)


def clause(work: Work, verb: str, precision: int, value: Any) -> str:
    kind = type(value)
    if verb == "s":
        return _text(work, value)
    if verb in ("f", "e") and kind in NUMBERS:
        return f"{value:.{precision}{verb}}" if math.isfinite(value) else _text(work, value)
    if verb in ("d", "b", "o", "x", "X") and (kind in (int, UInt) or (verb, kind) == ("b", bool)):
        return format(int(value), verb)
    if verb in ("x", "X") and kind in (str, bytes):
        digits: str = (value.encode() if kind is str else value).hex()
        return digits.upper() if verb == "X" else digits
    raise no_overload(f"the format clause %{verb}", value)


def _text(work: Work, value: Any) -> str:
    spend(work, 5 * VISIT)
    kind = type(value)
    if kind not in TYPE_NAMES or kind is Optional:
        raise no_overload("the format clause %s", value)
    if value is None:
        return "null"
    if kind is Type:
        return str(value.name)
    if kind is list:
        return f"[{', '.join(_text(work, item) for item in value)}]"
    if kind is dict:
        entries = sorted((_text(work, key), _text(work, item)) for key, item in value.items())
        return f"{{{', '.join(map(': '.join, entries))}}}"
    if kind is float and math.isinf(value):
        return "Infinity" if value > 0 else "-Infinity"
    return to_string(pay(work, value))
