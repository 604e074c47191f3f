"""PyYAML's event stream, with its errors put in terms of their likely cause."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import yaml

from vmgate.documents.characters import find_odd, odd_character
from vmgate.documents.limits import MAX_NODES, too_deep
from vmgate.documents.model import Unreadable

_Parser: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

_FORBIDDEN = "[^\t\n -~\x85\xa0-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]"
_QUOTE = "put the value in quotes"
_ALIGN = "line it up with the other entries of its mapping or list"
# The start of the parser's complaint, then ours and the help for it.
_WORDING = (
    (
        "mapping values are not allowed",
        'a ":" follows text that is not a key',
        'check the indentation and the colon of the line above; quote a value that has ": " in it',
    ),
    (
        "could not find expected ':'",
        'a key has no ": " after it',
        "add the colon and a space, or indent the line if it continues a value",
    ),
    ("did not find expected key", "this does not fit into the mapping around it", _ALIGN),
    ("did not find expected '-'", "this does not fit into the list around it", _ALIGN),
    ("did not find expected ',' or ']'", 'a list in brackets lacks a "," or its "]"', ""),
    ("did not find expected ',' or '}'", 'a mapping in braces lacks a "," or its "}"', ""),
    ("found unexpected ':'", 'an unquoted value in brackets or braces ends in ":"', _QUOTE),
    ("did not find expected node", "a value is missing", ""),
    ("did not find expected <document", "there is more text after the end of the document", _ALIGN),
    ("block sequence entries are not", "a list starts on the line of its key", ""),
    ("found unexpected end of stream", "a quote is never closed", "add the closing quote"),
    ("found unexpected document", "a quote is never closed", "add the closing quote"),
    ("found character that cannot", "an unquoted value cannot start with this character", _QUOTE),
    ("did not find expected alphabetic", 'an unquoted value cannot start with "*" or "&"', _QUOTE),
    (
        "found unknown escape",
        "a backslash in double quotes starts an escape that does not exist",
        "double the backslash, or use single quotes",
    ),
)
# Lines that are the likely cause, wherever the parser gave up: pattern, rule, message and help.
_LEFTOVERS = (
    (r"^(<{7}|={7}|>{7})(?: |$)", "merge-conflict", "a merge conflict marker is left here", ""),
    (r"^(```)", "syntax-error", "a Markdown code fence is left here", "delete the fence lines"),
    (
        r"\A(?=\s*+(?:\{|/[/*]))(?s:.*?)^[ \t]*+(//|/\*)",
        "syntax-error",
        "JSON has no comments",
        "delete the comment",
    ),
)
# For these the parser gives up far from the mistake, which is where the construct began.
_BLAME_THE_START = (
    "did not find expected alphabetic",
    "could not find expected ':'",
    "found unexpected end",
    "found unexpected doc",
)


@contextmanager
def parsing(text: str) -> Iterator[Iterator[Any]]:
    """Gives the events of `text`, and turns any failure while they are used into Unreadable."""
    try:
        yield iter(_Parser(text).get_event, None)
    except (yaml.YAMLError, UnicodeError, Unreadable) as error:
        for pattern, rule, message, help in _LEFTOVERS:
            if found := re.search(pattern, text, re.MULTILINE):
                raise Unreadable(rule, message, found.start(1), help) from None
        if isinstance(error, Unreadable):
            raise
        raise _explained(error, text) from None


def fewest_nodes(text: str) -> int:
    """A lower bound on the nodes of `text`, in a tenth of the time that building them takes."""
    if not hasattr(_Parser, "raw_parse"):
        return 0
    events: int = _Parser(text).raw_parse()
    # A mapping or list is two events, and starts with one of these. The document takes four more.
    fewest = events - sum(map(f"{text}\n".count, (*"[{:?", "- ", "-\t", "-\n"))) - 4
    if fewest > MAX_NODES or events <= MAX_NODES:
        return fewest
    # The tokens that are no event each announce a key, a value or an entry, except for these.
    tokens: int = _Parser(text).raw_scan()
    return tokens - events - sum(map(text.count, ",&!%"))


def _explained(error: Exception, text: str) -> Unreadable:
    if found := re.search(_FORBIDDEN, text):
        message = f"the character U+{ord(found[0]):04X} is not allowed in YAML"
        return Unreadable("invalid-character", message, found.start(), "delete it")
    if not isinstance(error, yaml.MarkedYAMLError) or not error.problem_mark:
        return Unreadable("syntax-error", "the text is not valid YAML", 0)
    complaint = error.problem or "the text is not valid YAML"
    offset = error.problem_mark.index
    if error.context_mark and (complaint.startswith(_BLAME_THE_START) or offset >= len(text)):
        offset = error.context_mark.index
    if "nesting depth" in complaint:  # the scanner looks ahead, and has a limit of its own
        return too_deep(offset)
    offset = min(offset, len(text.rstrip("\n")))
    message, help = next(
        ((ours, help) for theirs, ours, help in _WORDING if complaint.startswith(theirs)),
        (complaint, ""),
    )
    return _lookalike(text, offset, message) or Unreadable("syntax-error", message, offset, help)


def _lookalike(text: str, offset: int, message: str) -> Unreadable | None:
    """A character on the failing line, or the one above, that is not what it appears to be."""
    start = text.rfind("\n", 0, offset) + 1
    above = text.rfind("\n", 0, max(start - 1, 0)) + 1
    for begin in (start, above):
        line = text[begin:].partition("\n")[0].partition(" #")[0]
        if line.lstrip().startswith("#"):
            continue
        if "\t" in line[: len(line) - len(line.lstrip(" \t-"))] and begin == start:
            message = "a tab is used for indentation, where YAML allows only spaces"
            return Unreadable("syntax-error", message, begin + line.index("\t"), "use spaces")
        line = line.replace("\t", " ")
        if (index := find_odd(line)) is not None:
            message = f"{message}; the line has {odd_character(line)}"
            help = "type that character again as its plain ASCII form"
            return Unreadable("syntax-error", message, begin + index, help)
    return None
