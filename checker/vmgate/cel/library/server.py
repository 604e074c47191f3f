"""The functions whose results in an admission policy differ from those in a rule.

Each has the API server's quirks, which a rule is better off without.
"""

import math
import re
from typing import Any
from urllib.parse import urlsplit

from vmgate import quantity
from vmgate.cel.library import ON_SERVER, core, printf, provides, quantities, strings, urls
from vmgate.cel.values import MAX_INT, TYPE_NAMES, Duration, Timestamp, Type, no_overload
from vmgate.cel.work import VISIT, Work, pay, spend
from vmgate.quantity import Quantity

_WHOLE = ("int", "uint")
# The types that each clause of format() takes.
FORMATTED = {
    "s": (
        *(*_WHOLE, "double", "bool", "string", "bytes", "list", "map"),
        *("null_type", "type", "duration", "timestamp"),
    ),
    "d": _WHOLE,
    "o": _WHOLE,
    "b": (*_WHOLE, "bool"),
    **dict.fromkeys("xX", (*_WHOLE, "string", "bytes")),
    **dict.fromkeys("fe", ("double", "string")),
}
_NOT_FINITE = {"NaN": "NaN", "Infinity": "∞", "-Infinity": "-∞"}
_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "+")
_ESCAPED = dict(zip('\a\b\f\n\r\t\v\\"', 'abfnrtv\\"', strict=True))
_MOST_DECIMAL_DIGITS, _MOST_BINARY_DIGITS = 18, 14


@provides(ON_SERVER + ".indexOf")
def index_of(text: str, part: str, start: int) -> int:
    if not part:
        return start
    return -1 if start >= len(text) else strings.index_of(text, part, start)


@provides(ON_SERVER + ".lastIndexOf")
def last_index_of(work: Work, text: str, part: str, start: int) -> int:
    if not part:
        return start
    return -1 if start >= len(text) else strings.last_index_from(work, text, part, start)


@provides(ON_SERVER + "url")
def to_url(work: Work, text: str) -> urls.URL:
    url = urls.to_url(work, text)
    if url.scheme or not re.match("//[^/]", text):
        return url
    parts = urlsplit(text)
    return url._replace(host=parts.netloc.rpartition("@")[2], path=parts.path)


@provides(ON_SERVER + "isQuantity")
def is_quantity(text: str) -> bool:
    return text == text.strip() and quantities.is_quantity(text)


@provides(ON_SERVER + "quantity")
def to_quantity(text: str) -> Quantity:
    if not is_quantity(text):
        raise ValueError("the string is not a quantity")
    return quantity.parse(text)._replace(scale=_scale(text))


def _scale(text: str) -> int | None:
    """Go holds a short amount as an int64 times a power of ten, and any other as a decimal."""
    whole, fraction, suffix = re.findall(r"^[+-]?0*(\d*)\.?(\d*)(.*)", text)[0]
    digits = max(len(whole), 1) + len(fraction)
    if suffix.endswith("i"):
        digits += 3 * ("KMGTPE".index(suffix[0]) + 1)
        return None if fraction or digits > _MOST_BINARY_DIGITS else 0
    exponent = int(suffix[1:]) if suffix[1:] else 3 * "num kMGTPE".index(suffix or " ") - 9
    scale = exponent - len(fraction)
    return None if digits > _MOST_DECIMAL_DIGITS or scale < -9 else scale


@provides(ON_SERVER + ".isInteger")
def is_integer(value: Quantity) -> bool:
    return value.scale is not None and value.scale >= 0 and quantities.is_integer(value)


@provides(ON_SERVER + ".asInteger")
def as_integer(value: Quantity) -> int:
    if not is_integer(value):
        raise ValueError(f"the quantity {value} cannot be converted to an int")
    return value.ceil()


@provides(ON_SERVER + ".add")
def add(left: Quantity, right: Quantity | int) -> Quantity:
    right = quantities.to_quantity(right)
    total = quantities.add(left, right)
    if left.scale is None or right.scale is None:
        return total._replace(scale=None)
    scale = min((side.scale or 0 for side in (left, right) if side.nanos), default=left.scale)
    return total._replace(scale=scale if abs(total.nanos) <= MAX_INT * 10 ** (scale + 9) else None)


@provides(ON_SERVER + ".sub")
def subtract(left: Quantity, right: Quantity | int) -> Quantity:
    right = quantities.to_quantity(right)
    return add(left, right._replace(nanos=-right.nanos))


@provides(ON_SERVER + ".format")
def format_string(work: Work, template: str, arguments: list[Any]) -> str:
    return printf.fill_in(work, template, arguments, _clause)


def _clause(work: Work, verb: str, precision: int, value: Any) -> str:
    if verb == "s":
        return _text(work, value)
    if verb not in ("f", "e"):
        return printf.clause(work, verb, precision, value)
    if type(value) is not float and not (type(value) is str and value in _NOT_FINITE):
        raise no_overload(f"the format clause %{verb}", value)
    if isinstance(value, str) or not math.isfinite(value):
        text = _NOT_FINITE[printf.clause(work, "s", precision, value)]
    elif verb == "f":
        text = f"{value or 0.0:,.{precision}f}"
    else:
        digits, _, exponent = f"{value or 0.0:e}".partition("e")
        text = f"{digits}\N{MULTIPLICATION SIGN}10{exponent.translate(_SUPERSCRIPT)}"
    # The server takes the precision of %e for a width.
    return text.rjust(precision) if verb == "e" else text


def _text(work: Work, value: Any) -> str:
    spend(work, 5 * VISIT)
    if type(value) is list:
        return f"[{', '.join(_literal(work, item) for item in value)}]"
    if type(value) is dict:
        entries = sorted((_literal(work, key), _literal(work, item)) for key, item in value.items())
        return f"{{{', '.join(map(':'.join, entries))}}}"
    if value is None or type(value) is Type:
        return "null" if value is None else value.name
    if (
        type(value) not in (Duration, Timestamp)
        and TYPE_NAMES.get(type(value)) not in FORMATTED["s"]
    ):
        raise no_overload("the format clause %s", value)
    return core.to_string(pay(work, value))


def _literal(work: Work, value: Any) -> str:
    """Inside a list or a map, a value is written much as it would be in an expression."""
    text, kind = _text(work, value), type(value)
    if kind is float:
        return f"{value:f}" if math.isfinite(value) else f'"{text}"'
    if kind in (Duration, Timestamp):
        return f'{kind.__name__.lower()}("{text}")'
    if kind in (str, bytes):
        spend(work, len(text))
        return f'{"b" * (kind is bytes)}"{"".join(map(_escaped, text))}"'
    return text


def _escaped(character: str) -> str:
    if character in _ESCAPED:
        return f"\\{_ESCAPED[character]}"
    if character.isprintable():
        return character
    code = ord(character)
    return (
        f"\\x{code:02x}"
        if code < 0x80
        else f"\\u{code:04x}"
        if code < 1 << 16
        else f"\\U{code:08x}"
    )
