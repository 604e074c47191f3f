"""What an unquoted scalar means to Kubernetes, which reads YAML 1.1 and converts it to JSON."""

import re

Scalar = str | int | float | bool | None

NULLS = frozenset(("", "~", "null", "Null", "NULL"))
_WORDS: dict[str, Scalar] = {
    **dict.fromkeys(NULLS),
    **{
        spelling: meaning
        for meaning, words in ((True, "y yes true on"), (False, "n no false off"))
        for word in words.split()
        for spelling in (word, word.title(), word.upper())
    },
}
_NOT_FINITE = {".nan", ".NaN", ".NAN"} | {
    sign + word for sign in ("", "+", "-") for word in (".inf", ".Inf", ".INF")
}
_INTEGER = r"[-+]?(?:0[xX][0-9a-fA-F]+|0[oO][0-7]+|0[bB][01]+|(0[0-7]*)|[1-9][0-9]*)"
_FLOAT = r"[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?"
_INT64 = 2**63


class NotJson(ValueError):
    """The scalar is valid YAML that JSON cannot hold."""


def resolve(text: str) -> Scalar:
    if text in _WORDS:
        return _WORDS[text]
    if text[0] not in "0123456789+-.":
        return text
    if len(text) < 19 and text.isdigit() and text.isascii() and (text[0] != "0" or text == "0"):
        return int(text)
    if text in _NOT_FINITE:
        raise NotJson("Kubernetes cannot read infinity or not-a-number")
    return _number(text) if text[-1] not in "ikmGMT" else text  # most are quantities


def _number(text: str) -> Scalar:
    if text[0] == "." and re.search(r"(?<![0-9])_|_(?![0-9])", text):
        return text
    digits = text.replace("_", "")
    if len(digits) < 100 and (match := re.fullmatch(_INTEGER, digits)):
        integer = int(digits, 8 if match[1] else 0)
        if -_INT64 <= integer < (_INT64 if digits[0] == "+" else 2 * _INT64):
            return integer if integer < _INT64 else float(integer)
    if re.fullmatch(_FLOAT, digits) and abs(number := float(digits)) != float("inf"):
        return as_sent(number)
    return text


def as_sent(number: float) -> int | float:
    """A whole number loses its fraction on the way through JSON: 1.0 arrives as 1."""
    return int(number) if number.is_integer() and abs(number) < _INT64 else number


def as_key(value: Scalar) -> str:
    """JSON has only strings for keys, so `on` becomes "true" and `0x10` becomes "16"."""
    if isinstance(value, str):
        return value
    if value is None:
        raise NotJson("a key is empty or null")
    return str(value).lower()
