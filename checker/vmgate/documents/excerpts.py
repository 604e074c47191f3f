"""Source lines for reports, with whatever may be secret replaced by as many asterisks."""

import re
from bisect import bisect_right
from functools import lru_cache
from itertools import pairwise

from vmgate.documents.lines import line_end, line_start
from vmgate.documents.model import Stream
from vmgate.documents.outline import OutlineNode, outline
from vmgate.documents.secrets import secret_parts, secret_scalars

_MAX_LENGTH = 2000
_LOOKAHEAD = 2000  # a secret that the cut goes through is recognised by what follows it
_KEY = r"""(?:^[\s-]*|[{,]\s*)(["']?[A-Za-z_][\w./-]{0,62}["']?:)(?=\s|$|(?<=["']:))"""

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
        hidden += _unparsed(text, covered - start, document.start - start)
        hidden += _parsed(
            text, document.start - start, outline(stream.text, document.start, document.end)
        )
        covered, index = document.end, index + 1
    hidden += _unparsed(text, covered - start, len(text))
    return hidden + secret_parts(text)


def _parsed(text: str, shift: int, root: OutlineNode) -> list[Range]:
    secrets = _secrets_in_order(root)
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
    if hidden and (comment := re.search(r"\s#(?! ?vmgate:)(.*)", text)):
        hidden.append(comment.span(1))
    return hidden


@lru_cache(maxsize=256)
def _secrets_in_order(root: OutlineNode) -> list[OutlineNode]:
    return sorted(secret_scalars(root), key=lambda node: node.start)


def _unparsed(text: str, start: int, end: int) -> list[Range]:
    """Without a structure to go by, only keys and punctuation are known to be harmless."""
    part = text[start:end] if start < end else ""
    if re.match(r"\s*# ?vmgate:|(?:<{7}|={7}|>{7})(?: |$)|---\s*$", part):
        return []
    in_flow = "{" in part
    keys = [m.span(1) for m in re.finditer(_KEY, part) if in_flow or m.start() == 0]
    shown = [(0, len(part) - len(part.lstrip(" \t\xa0-{["))), *keys, (len(part), len(part))]
    return [
        (start + word.start(), start + word.end())
        for (_, begin), (stop, _) in pairwise(shown)
        for word in _WORD.finditer(part, begin, stop)
    ]
