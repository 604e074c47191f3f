"""Holds the value of a vApp property against the type that the image declares."""

import re
from math import inf, isinf

from vmgate.golang import net

TRUE = ("1", "t", "T", "true", "True", "TRUE")
FALSE = ("0", "f", "F", "false", "False", "FALSE")
MEANT_FALSE = ("false", "no", "n", "off", "disabled")

_LONGEST = 65535
_DECIMAL = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)"
_STRING = re.compile(r"(?:string|password)(?:\((?!\.\.\))([0-9]{0,18})\.\.([0-9]{0,18})\))?")
_INT = re.compile(r"int\(([-+]?[0-9]{1,19})\.\.([-+]?[0-9]{1,19})\)")
_REAL = re.compile(rf"real\(({_DECIMAL})\.\.({_DECIMAL})\)")
_FLOAT = re.compile(rf"(?i){_DECIMAL}(?:e[-+]?[0-9]+)?|[-+]?inf(?:inity)?|nan")


def misfit(type_: str, value: str) -> str:
    """Says how a value fails its type, without quoting it. It is empty if the value fits."""
    problem = _problem(type_, value)
    if problem and value.endswith("\n") and not _problem(type_, value.rstrip("\r\n")):
        return "ends in a line break"
    return problem


def _problem(type_: str, value: str) -> str:
    if type_ == "expression" or type_.startswith("ip:"):
        return "is of a type that the operator cannot set"
    if type_ == "ip":
        return "" if net.parse_ip(value) or net.parse_cidr(value) else "is not an IP address"
    if bounds := _STRING.fullmatch(type_):
        longest = int(bounds[2]) if bounds[2] else inf if bounds[1] else _LONGEST
        length = len(value.encode(errors="replace"))
        return (
            "is too short" if length < int(bounds[1] or 0) else "is too long" * (length > longest)
        )
    if type_ == "int":
        return _integer_problem(value, -(2**31), 2**31 - 1)
    if bounds := _INT.fullmatch(type_):
        return _integer_problem(value, int(bounds[1]), int(bounds[2]))
    if type_ == "real":
        return _real_problem(value, -inf, inf)
    if bounds := _REAL.fullmatch(type_):
        return _real_problem(value, float(bounds[1]), float(bounds[2]))
    return ""


def _integer_problem(value: str, least: int, most: int) -> str:
    # A range without negative numbers is read as unsigned, which allows no sign at all.
    number = re.fullmatch(r"([-+]?)([0-9]+)", value)
    if number is None or (number[1] and least >= 0):
        return "is not a whole number"
    digits = number[2].lstrip("0")[:30] or "0"
    return "" if least <= int(number[1] + digits) <= most else "is out of range"


def _real_problem(value: str, least: float, most: float) -> str:
    if re.match("[-+]?0[xX]", value) or ("_" in value and _FLOAT.fullmatch(value.replace("_", ""))):
        return ""  # Go reads some of these
    if not _FLOAT.fullmatch(value):
        return "is not a number"
    number = float(value)
    overflows = isinf(number) and "inf" not in value.lower()
    return "is out of range" if overflows or number < least or number > most else ""
