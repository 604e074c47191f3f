"""Source lines for reports, with whatever may be secret replaced by as many asterisks."""

import re
from bisect import bisect_right
from functools import lru_cache
from itertools import pairwise

from vmgate.documents.harmless import FIELD_NAME, is_known_field
from vmgate.documents.lines import line_end, line_start
from vmgate.documents.model import Stream
from vmgate.documents.outline import OutlineNode, outline
from vmgate.documents.secrets import is_secret_key, secret_parts, secrets_in

_MAX_LENGTH = 2000
_LOOKAHEAD = 2000  # a secret that the cut goes through is recognised by what follows it
_MAX_LOOKBACK = 20_000  # for the keys above a line that does not parse
_KEY = rf"""(?:^[\s-]*|[{{,]\s*)(["']?({FIELD_NAME})["']?:)(?=\s|$|(?<=["']:))"""
_DATA_KEY = r"""\b(?:bootstrap|(?:string|binary)Data|data)["']?:"""
_WORD = re.compile(r"""[^\s"'{}[\],\u2018\u2019\u201c\u201d]+""")

Range = tuple[int, int]


def excerpt(stream: Stream, line: int) -> str:
    start = line_start(stream.text, line)
    text = stream.text[start : line_end(stream.text, start, start + _MAX_LENGTH + _LOOKAHEAD)]
    shown = list(text)
    for begin, end in _hidden(stream, start, text):
        shown[max(begin, 0) : end] = "*" * len(text[max(begin, 0) : end])
    return "".join(shown[:_MAX_LENGTH])


def _hidden(stream: Stream, start: int, text: str) -> list[Range]:
    """What to mask in `text`, the line at `start`, in offsets from there."""
    hidden: list[Range] = []
    end = start + len(text)
    covered = start
    index = bisect_right(stream.documents, start, key=lambda document: document.end)
    while index < len(stream.documents) and (document := stream.documents[index]).start < end:
        hidden += _unparsed(stream, start, text, covered - start, document.start - start)
        hidden += _parsed(
            text, document.start - start, outline(stream.text, document.start, document.end)
        )
        covered, index = document.end, index + 1
    hidden += _unparsed(stream, start, text, covered - start, len(text))
    return hidden + secret_parts(text)


def _parsed(text: str, shift: int, root: OutlineNode) -> list[Range]:
    secrets, blocks = _secrets_in_order(root)
    hidden = []
    index = bisect_right(secrets, -shift, key=lambda node: node.end)
    while index < len(secrets) and (node := secrets[index]).start + shift < len(text):
        begin = node.start + shift
        if begin < 0:
            begin = len(text) - len(text.lstrip())
        elif node.style in ("|", ">"):
            begin = len(text)  # the content starts on the next line
        hidden.append((begin, node.end + shift))
        index += 1
    # A comment beside a secret often holds the previous secret.
    comment = re.search(r"(?:^|\s)#(?! ?vmgate:)(.*)", text)
    if comment and (hidden or any(a <= comment.start(1) - shift <= b for a, b in blocks)):
        hidden.append(comment.span(1))
    return hidden


@lru_cache(maxsize=256)
def _secrets_in_order(root: OutlineNode) -> tuple[list[OutlineNode], list[Range]]:
    scalars, blocks = secrets_in(root)
    return sorted(scalars, key=lambda node: node.start), blocks


def _is_within_text(above: str, line: str) -> bool:
    """Whether the indentation puts the line in a block scalar, or below a secret's key."""
    level = _level(line)
    for outer in reversed(above.split("\n")):
        if outer.strip() and _level(outer) < level:
            level, key = _level(outer), re.match(_KEY, outer)
            if (key and is_secret_key(key[2])) or re.search(r"[:-] [|>][-+\d]*\s*$", outer):
                return True
    return False


def _level(line: str) -> int:
    """The column of the line's content. A list's items are deeper than its key, even if level."""
    return len(line) - len(line.lstrip(" \t-"))


def _unparsed(stream: Stream, offset: int, text: str, start: int, end: int) -> list[Range]:
    """Without a structure to go by, only field names and punctuation are known to be harmless."""
    part = text[start:end] if start < end else ""
    if not part or re.match(r"\s*# ?vmgate:|(?:<{7}|={7}|>{7})(?: |$)|---\s*$", part):
        return []
    keys: list[Range] = []
    above = stream.text[max(offset - _MAX_LOOKBACK, 0) : offset]
    if not _is_within_text(above, text):
        # Once the indentation is wrong, any later line may be a part of the user data.
        follows_data = re.search(_DATA_KEY, above.rpartition("\n---")[2] + text)
        for key in re.finditer(_KEY, part):
            if ("{" in part or key.start() == 0) and (not follows_data or is_known_field(key[2])):
                keys.append(key.span(1))
            if is_secret_key(key[2]):
                break
    shown = [(0, len(part) - len(part.lstrip(" \t\xa0-{["))), *keys, (len(part), len(part))]
    return [
        (start + word.start(), start + word.end())
        for (_, begin), (stop, _) in pairwise(shown)
        for word in _WORD.finditer(part, begin, stop)
    ]
