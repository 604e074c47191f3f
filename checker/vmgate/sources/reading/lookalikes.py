"""Values that were pasted from a word processor or a web page, and are not what they look like."""

from collections.abc import Sequence

from vmgate import fields
from vmgate.documents import odd_character
from vmgate.findings import Fault
from vmgate.kinds import GROUPS
from vmgate.values import Object, leaves, spell

RULE = "lookalike-character"

_CURLY_QUOTES = "\u2018\u2019\u201a\u201c\u201d\u201e"
_UNSEEN = "\xa0\u2007\u202f\u200b\u2060\ufeff"


def lookalikes(value: Object) -> tuple[Fault, ...]:
    if not any(group in fields.text(value, "apiVersion") for group in GROUPS):
        return ()
    return tuple(
        Fault(RULE, path, f"{spell(path)} has {odd} that is part of the value", stage="advice")
        for path, leaf in leaves(value)
        if isinstance(leaf, str) and "annotations" not in path and (odd := _at_an_end(leaf))
    )


def explained(faults: Sequence[Fault]) -> list[Fault]:
    """Where a lookalike has caused another fault, that one names it instead."""
    causes = {fault.path: fault.message for fault in faults if fault.rule == RULE}
    effects = {fault.path for fault in faults if fault.rule != RULE}
    return [
        fault._replace(message=f"{fault.message}; {causes[fault.path]}")
        if fault.rule != RULE and fault.path in causes
        else fault
        for fault in faults
        if fault.rule != RULE or fault.path not in effects
    ]


def _at_an_end(text: str) -> str | None:
    """Within a text, these characters are ordinary prose."""
    if not text or "\n" in text:
        return None
    if text[0] in _CURLY_QUOTES and text[-1] in _CURLY_QUOTES:
        return odd_character(text[0])
    return next((odd_character(end) for end in (text[0], text[-1]) if end in _UNSEEN), None)
