"""Suggestions for misspelt names, and the small grammar that messages need."""

import re
from collections.abc import Iterable, Sequence

_WORD = "[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+|[^A-Za-z0-9]"
_NEGATIONS = ("anti", "de", "dis", "im", "in", "no", "non", "not", "un")
_OPPOSITES = (
    *(("min", "max"), ("on", "off"), ("enable", "disable"), ("allow", "deny"), ("in", "out")),
    *(("allowed", "denied"), ("include", "exclude"), ("internal", "external"), ("pre", "post")),
    *(("ingress", "egress"), ("read", "write"), ("hard", "soft"), ("thin", "thick")),
    *(("start", "stop"), ("first", "last"), ("up", "down"), ("public", "private")),
    *(("sync", "async"), ("required", "preferred"), ("source", "target"), ("low", "high")),
)


def nearest(word: str, candidates: Iterable[str]) -> str | None:
    """The one candidate that `word` was clearly meant to be, if there is one."""
    from difflib import SequenceMatcher

    def likeness(candidate: str) -> float:
        return SequenceMatcher(None, _folded(word), _folded(candidate)).ratio()

    ranked = sorted(((likeness(name), name) for name in set(candidates) - {word}), reverse=True)
    if not ranked or ranked[0][0] < 0.75 or (len(ranked) > 1 and ranked[0][0] == ranked[1][0]):
        return None
    return ranked[0][1]


def suggestion(word: str, candidates: Iterable[str]) -> str:
    """The end of a message about `word`; empty if it is near no candidate."""
    meant = nearest(word, candidates)
    return f'; did you mean "{meant}"?' if meant else ""


def is_slip(written: str, meant: str, candidates: Iterable[str]) -> bool:
    """Whether `written` can only be `meant`, with other case or separators or one mistyped word."""
    text = _folded(written)
    rivals = [_folded(name) for name in candidates if name != meant]
    if _numbers(written) != _numbers(meant) or text in rivals:
        return False
    if text == _folded(meant):
        return True
    if is_contrary(written, meant) or any(_is_one_edit(text, rival) for rival in rivals):
        return False
    words = [_folded(word) for word in re.findall(_WORD, meant)]
    for index, word in enumerate(words):
        head, tail = "".join(words[:index]), "".join(words[index + 1 :])
        if text.startswith(head) and text[len(head) :].endswith(tail):
            typed = text[len(head) : len(text) - len(tail)]
            if word.isalpha() and typed.isalpha() and _is_mistyped(typed, word, ends_name=not tail):
                return True
    return False


def is_contrary(written: str, meant: str) -> bool:
    """A near match is not always near in meaning: `disallowed` is close to `allowed`."""
    one, other = _folded(written), _folded(meant)
    swaps = (*_OPPOSITES, *((negation, "") for negation in _NEGATIONS))
    return any(
        text[: found.start()] + new + text[found.end() :] == result
        for text, result in ((one, other), (other, one))
        for old, new in swaps
        for found in re.finditer(old, text)
    )


def _is_mistyped(typed: str, word: str, *, ends_name: bool) -> bool:
    """A replaced letter, a new first or last letter, and a short word all make other words too
    easily: `interval` and `internal`, `async` and `sync`, `https` and `http`.
    """
    if typed[0] != word[0] or typed[1:] == word or not _is_one_edit(typed, word):
        return False
    if len(typed) == len(word):
        return len(word) > 3 and sorted(typed) == sorted(word)
    short, long = sorted((typed, word), key=len)
    if long == short + short[-1]:  # within a name, the letter may start the next word
        return len(short) > 2 and (ends_name or long == word)
    if long.startswith(short):
        return ends_name and long[-1] == "s" and len(short) > 4
    return len(word) > 4


def _is_one_edit(one: str, other: str) -> bool:
    """Whether a letter is added, dropped or replaced, or two neighbours are swapped."""
    pairs = enumerate(zip(one, other, strict=False))
    start = next((n for n, (a, b) in pairs if a != b), min(len(one), len(other)))
    a, b = one[start:], other[start:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a == b[1::-1] + b[2:]


def _numbers(text: str) -> list[str]:
    return re.findall("[0-9]+", text)


def _folded(word: str) -> str:
    return word[:200].lower().replace("_", "").replace("-", "").replace(" ", "")


def series(words: Sequence[str], conjunction: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + "s" * (number != 1)
