"""Go's regular expressions: RE2's syntax, in time linear in the text."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any


@lru_cache(maxsize=16384)
def matcher(pattern: str) -> Callable[[str], bool]:
    """A test for a match anywhere in a text. Raises ValueError if Go would refuse the pattern."""
    search = _compile(pattern).search
    return lambda text: search(_utf8(text)) is not None


def is_valid(pattern: str) -> bool:
    """Says whether Go accepts the regular expression."""
    try:
        matcher(pattern)
    except ValueError:
        return False
    return True


def find_all(pattern: str, text: str, limit: int = -1) -> list[str]:
    """The first `limit` matches, or all if it is negative, as Go's `FindAllString`."""
    search, data = _compile(pattern).search, _utf8(text)
    found: list[str] = []
    position, previous_end = 0, -1
    while len(found) != limit and position <= len(data) and (hit := search(data, position)):
        start, end = hit.span()
        if end != previous_end:
            found.append(data[start:end].decode(errors="replace"))
        position = previous_end = end
        if start == end:
            position += 1
            while position < len(data) and data[position] & 0xC0 == 0x80:
                position += 1
    return found


@lru_cache(maxsize=16384)
def _compile(pattern: str) -> Any:
    import re2

    # The one construct that the C++ library has and Go lacks.
    if r"\C" in re.findall(r"(?s)\\Q.*?(?:\\E|\Z)|\\.", pattern):
        raise ValueError(r"invalid regular expression: invalid escape sequence: \C")
    options = re2.Options()
    options.log_errors = False
    options.never_capture = True
    options.max_mem = 64 << 20
    try:
        return re2.compile(_utf8(pattern), options)
    except re2.error as error:
        reason = error.args[0]
        reason = reason.decode(errors="replace") if isinstance(reason, bytes) else reason
        raise ValueError(f"invalid regular expression: {reason}") from None


def _utf8(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        return re.sub("[\ud800-\udfff]", "\ufffd", text).encode()
