"""How a new key or value is written."""

import json
import re
from typing import Any

from vmgate.documents.parsers.scalars import resolve

# Text that starts with a digit is a number or a date to some readers, unless it is a quantity.
_PLAIN = re.compile(r"[A-Za-z][\w./-]*|/[\w./~-]+|[0-9.]+(?:[KMGTPE]i|[kmMGTP])", re.ASCII)


def inline(value: Any, quote: str = "") -> str:
    """On one line. Strings get `quote`, or double quotes if they need some; `"` gives JSON."""
    if isinstance(value, dict):
        pairs = (f"{inline(key, quote)}: {inline(item, quote)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(inline(item, quote) for item in value)}]"
    if not isinstance(value, str) or not value.isprintable():
        return json.dumps(value)
    if quote == "'":
        return "'" + value.replace("'", "''") + "'"
    if not quote and _PLAIN.fullmatch(value) and resolve(value) == value:
        return value
    return json.dumps(value, ensure_ascii=False)


def block(entries: dict[str, Any], indent: str, step: str) -> str:
    """Lines for a mapping in block style."""
    return "".join(
        f"{indent}{inline(key)}:\n{block(value, indent + step, step)}"
        if value and isinstance(value, dict)
        else f"{indent}{inline(key)}: {inline(value)}\n"
        for key, value in entries.items()
    )
