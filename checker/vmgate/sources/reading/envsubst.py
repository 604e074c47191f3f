"""`${VAR}` with the operators of Flux's post-build substitution."""

import re
from fnmatch import fnmatchcase

from vmgate.sources.recipes import Variables

# One level of nesting allows for a default that is itself a variable.
_REFERENCE = re.compile(r"\$\$(?=\{)|\$\{(#?)([A-Za-z_]\w*+)((?:[^{}\n]|\{[^{}\n]*+\})*+)\}")
_LONGEST_MATCHED = 1000


def substitute(text: str, variables: Variables, *, defaults: bool = True) -> tuple[str, list[str]]:
    """Returns the text with the known variables filled in, and the names of those left.

    Without `defaults`, a variable that is not in `variables` may be set elsewhere, so it is left.
    """
    left: list[str] = []

    def expand(match: re.Match[str]) -> str:
        length, name, operation = match.groups()
        if name is None:
            return "$"
        value = variables.get(name, "" if defaults else None)
        if value == "" and (default := re.match(":?[-=]", operation)):
            result, inner = substitute(operation[default.end() :], variables, defaults=defaults)
            left.extend(inner)
            return result
        if value is not None and name in variables:
            outcome = str(len(value)) if length else _operate(value, operation)
            if outcome is not None:
                return outcome
        left.append(name)
        return match[0]

    return _REFERENCE.sub(expand, text), left


def _operate(value: str, operation: str) -> str | None:
    """None for an operation that is not understood."""
    if not operation or re.match(":?[-=]", operation):
        return value
    if operation in ("^", "^^", ",", ",,"):
        count = 1 if len(operation) == 1 else len(value)
        head = value[:count].upper() if "^" in operation else value[:count].lower()
        return head + value[count:]
    if cut := re.fullmatch(r": ?(-?\d{1,9})(?::(\d{1,9}))?", operation):
        return value[int(cut[1]) :][: int(cut[2]) if cut[2] else None]
    if "${" in operation or len(value) > _LONGEST_MATCHED:
        return None
    if trim := re.fullmatch(r"(##?|%%?)(.*)", operation):
        return _trimmed(value, trim[1], trim[2])
    if swap := re.fullmatch(r"/([/#%]?)([^/]*)/?(.*)", operation):
        return _replaced(value, *swap.groups())
    return None


def _trimmed(value: str, operator: str, pattern: str) -> str:
    sizes = range(len(value) + 1)
    for size in reversed(sizes) if len(operator) == 2 else sizes:
        rest = len(value) - size
        if operator[0] == "#" and fnmatchcase(value[:size], pattern):
            return value[size:]
        if operator[0] == "%" and fnmatchcase(value[rest:], pattern):
            return value[:rest]
    return value


def _replaced(value: str, where: str, old: str, new: str) -> str:
    if where == "#":
        return new + value[len(old) :] if value.startswith(old) else value
    if where == "%":
        return value.removesuffix(old) + new if value.endswith(old) else value
    return value.replace(old, new, -1 if where else 1)
