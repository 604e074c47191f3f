"""Masks what a build program may have quoted from a secret in its complaint."""

import re
from collections.abc import Iterable

from vmgate.fields import with_masked_logins

_MASK = "***"
# A quotation, or Go's way to print a mapping. A quote that is never closed was cut off.
_QUOTED = r"""(?<!\w)(["'`])(?:\\.|.)*?(?:\1(?!\w)|$)|\bmap\[.*|\binterface \{\}\{.*"""
# After these words stands the name of a template, a function or a field, or a schema's own text.
_NAMING = (
    r"(?:- at|executing|template|function|named|file|variable|propert(?:y|ies)|pattern"
    r"|must be(?: one of)?) (?:'[^']*', )*$"
)


def without_secrets(complaint: str, secrets: Iterable[str]) -> str:
    """A template can print any part of a secret, and a parser quotes whatever it stopped at."""
    words = {word for secret in secrets for word in (secret, *re.findall(r"\w{4,}", secret))}
    for word in sorted((w for w in words if w.strip() and w in complaint), key=len, reverse=True):
        complaint = re.sub(rf"(?<![^\W_]){re.escape(word)}(?![^\W_])", _MASK, complaint)
    return re.sub(_QUOTED, _masked_quotation, with_masked_logins(complaint))


def _masked_quotation(found: re.Match[str]) -> str:
    if not (quote := found[1]):
        return _MASK
    is_punctuation = len(found[0]) <= 3 and not found[0][1:2].isalnum()
    is_name = re.search(_NAMING, found.string[max(found.start() - 400, 0) : found.start()])
    return found[0] if is_punctuation or is_name else f"{quote}{_MASK}{quote}"
