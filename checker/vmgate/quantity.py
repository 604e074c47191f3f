"""Kubernetes' resource quantities, such as `500m` and `16Gi`, held exactly."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

BINARY, DECIMAL, EXPONENT = "BinarySI", "DecimalSI", "DecimalExponent"
UNIT = 10**9

_SYNTAX = r"([+-]?)([0-9]*)(?:\.([0-9]*))?(?:([KMGTPE]i)|([numkMGTPE]?)|[eE]([+-]?[0-9]{1,18}))"
_BINARY_SUFFIXES = ("", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei")
_DECIMAL_SUFFIXES = ("n", "u", "m", "", "k", "M", "G", "T", "P", "E")
_MAX_BINARY = (2**63 - 1) * UNIT
_MAX_DIGITS = 1000


class Quantity(NamedTuple):
    """Compare amounts by `nanos`: 1Ki and 1024 differ in `format`."""

    nanos: int
    format: str = DECIMAL
    scale: int | None = 0  # for admission policies: Go's power of ten, or None for a big decimal

    def ceil(self) -> int:
        """Whole units, rounded away from zero, as Go's `Value()`."""
        return -(-self.nanos // UNIT) if self.nanos > 0 else self.nanos // UNIT

    def is_whole(self) -> bool:
        return self.nanos % UNIT == 0

    def __str__(self) -> str:
        if self.nanos == 0:
            return "0"
        if self.format == BINARY and self.is_whole() and abs(self.nanos) >= 1024 * UNIT:
            number, steps = _factor_out(self.nanos // UNIT, 1024, len(_BINARY_SUFFIXES) - 1)
            return f"{number}{_BINARY_SUFFIXES[steps]}"
        if self.format == EXPONENT:
            number, steps = _factor_out(self.nanos, 1000, _MAX_DIGITS)
            return f"{number}e{3 * steps - 9}".removesuffix("e0")
        number, steps = _factor_out(self.nanos, 1000, len(_DECIMAL_SUFFIXES) - 1)
        return f"{number}{_DECIMAL_SUFFIXES[steps]}"


def parse(value: str | int | float) -> Quantity:
    """The quantity that a JSON string or number stands for. Raises ValueError."""
    return _read(value if type(value) is str else _number_text(value))[0]


def nanos_if_valid(value: Any) -> int | None:
    """Gives None for what is no quantity, such as an absent value or a placeholder."""
    try:
        return parse(value).nanos
    except ValueError:
        return None


def canonical(value: str | int | float) -> str:
    """The text that comes back after a Go program has decoded and encoded `value`."""
    return _read(value if type(value) is str else _number_text(value))[1]


def _number_text(value: object) -> str:
    if type(value) is int:
        return str(value)
    if type(value) is not float:
        raise ValueError("a quantity is a string or a number, such as 4Gi or 2")
    # The spelling decides the format, and Go's JSON uses an exponent only outside this range.
    digits, _, exponent = repr(value).partition("e")
    if not exponent:
        return digits.removesuffix(".0")
    if 1e-6 <= abs(value) < 1e21:
        decimals = len(digits.partition(".")[2]) - int(exponent)
        return f"{value:.{max(decimals, 0)}f}"
    return f"{digits}e{int(exponent):+}"


@lru_cache(maxsize=4096)
def _read(text: str) -> tuple[Quantity, str]:
    text = text.strip()
    if len(text) > _MAX_DIGITS:
        raise ValueError(f"a quantity of {len(text):,} characters is too long")
    parts = re.fullmatch(_SYNTAX, text)
    if not text or not parts or _lacks_digits(*parts.groups("")[1:]):
        raise ValueError(f'"{text}" is not a quantity, such as 4Gi, 500m or 2')
    sign, whole, fraction, binary, decimal, exponent = parts.groups("")
    digits = (whole.lstrip("0") or "0") + fraction
    number, scale = int(digits), -len(fraction)

    # Go keeps the text of whatever passes its quick test for canonical form, `+1.500` included.
    if binary:
        steps = _BINARY_SUFFIXES.index(binary)
        nanos = min(_to_nanos(number << 10 * steps, scale), _MAX_BINARY)
        style = DECIMAL if 0 < nanos < UNIT else BINARY
        kept = not fraction and len(digits) + 3 * steps <= 14 and number % 8 != 0
    else:
        scale += int(exponent) if exponent else 3 * _DECIMAL_SUFFIXES.index(decimal) - 9
        if number and scale > _MAX_DIGITS:
            raise ValueError(f'the quantity "{text}" is too large')
        nanos = _to_nanos(number, scale)
        style = EXPONENT if exponent else DECIMAL
        trimmed = digits[0] != "0" and not digits.endswith("000")
        kept = trimmed and len(digits) <= 18 and scale >= -9 and scale % 3 == 0
    quantity = Quantity(-nanos if sign == "-" else nanos, style)
    return quantity, text if kept else str(quantity)


def _lacks_digits(whole: str, fraction: str, binary: str, _decimal: str, exponent: str) -> bool:
    """Go reads a bare suffix as zero, except where the suffix alone is too much for an int64."""
    return not whole + fraction and (binary in ("Pi", "Ei") or int(exponent or 0) < -9)


def _to_nanos(number: int, scale: int) -> int:
    """`number` times ten to the `scale`, rounded up to a whole nano-unit."""
    shift = max(-2 * _MAX_DIGITS, min(scale, _MAX_DIGITS)) + 9
    power: int = 10 ** abs(shift)
    return number * power if shift >= 0 else -(-number // power)


def _factor_out(number: int, base: int, most: int) -> tuple[int, int]:
    steps = 0
    while steps < most and number % base == 0:
        number //= base
        steps += 1
    return number, steps
