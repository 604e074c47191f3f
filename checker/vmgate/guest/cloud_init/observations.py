"""What reading user data finds. Rules decide what to say about it."""

import re
from typing import Literal, NamedTuple

Topic = Literal[
    "damaged-gzip",
    "empty",
    "still-encoded",
    "first-line",
    "yaml",
    "duplicate-key",
    "unknown-key",
    "missing-key",
    "wrong-type",
    "decimal-permissions",
    "deprecated-key",
    "network",
    "unread-key",
    "jinja-syntax",
    "jinja-variable",
    "unrendered",
    "no-default-user",
    "locked-password",
    "plain-password",
    "overridden-keys",
    "edited",
    "not-checked",
]

# This stands in a text for whatever a template or a deployer fills in.
FILLED_IN = "_filled_in_later_"

_HASH = re.compile(r"[$!*]|[./0-9A-Za-z]{13}\s*$|\s*$")


class Observation(NamedTuple):
    """One fact about a text. No field may hold any part of a value."""

    topic: Topic
    line: int | None = None  # from 0; None for the text as a whole
    key: str = ""
    detail: str = ""  # a cause, or what should stand there


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset)


def is_plain_password(password: str) -> bool:
    """Says whether this is neither a hash, nor empty, nor a mark that locks an account."""
    return FILLED_IN not in password and not _HASH.match(password)
