"""Forms of a file that kubectl, Argo CD or Kustomize read otherwise than vmgate does."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from vmgate import documents
from vmgate.documents import Stream
from vmgate.documents.characters import normalized
from vmgate.documents.lines import position
from vmgate.documents.outline import OutlineNode, outline
from vmgate.findings import Fault
from vmgate.kinds import GROUPS
from vmgate.sources.model import FileFault
from vmgate.spelling import series

KUBECTL, ARGO_CD, KUSTOMIZE = _ALL = ("kubectl", "Argo CD", "Kustomize")
_READER_OF = {"argocd": ARGO_CD, "flux": KUSTOMIZE}
_LEAD = r"\A(?:[ \t\n]++|#[^\n]*+)*+"
_MARKER_WITH_TEXT = r"---[ \t]++[^#\n]"
_UNREAD = "the file is not read by"
_DROPPED = "the objects after it are dropped by"


class _Form(NamedTuple):
    offset: int
    what: str
    effect: str
    readers: tuple[str, ...]
    help: str
    loses_objects: bool = True


def disagreements(data: bytes, stream: Stream, file: str, deployer: str) -> tuple[FileFault, ...]:
    """`deployer` is "flux" for any file that Kustomize reads."""
    faults = []
    for offset, what, effect, readers, help, loses_objects in _forms(data, stream):
        if not any(group in stream.text for group in GROUPS):
            break
        is_error = loses_objects and _READER_OF.get(deployer) in readers
        fault = Fault("readers-disagree", (), f"{what}: {effect} {series(readers)}", help, "advice")
        fault = fault._replace(stage="read", severity="error") if is_error else fault
        place = documents.line_location(stream, file, *position(stream.text, offset))
        faults.append(FileFault(fault, place))
    return tuple(faults)


def _forms(data: bytes, stream: Stream) -> Iterator[_Form]:
    text = stream.text
    if b"\0" in data[:4] or b"\r" in data:
        yield from _encodings(data, stream)
    if "%" in text and (found := re.match(f"{_LEAD}(%)", text)):
        yield _Form(found.start(1), "a directive comes first", _UNREAD, _ALL, "delete the line")
    if "..." in text:
        help = 'write "---" instead'
        if found := re.match(rf"{_LEAD}(\.\.\.)\s", text):
            yield _Form(found.start(1), '"..." comes first', _UNREAD, _ALL, help)
        elif found := re.search(r"(?m)^\.\.\.(?=\s)(?:\s++|#.*+)*+(?!---|%|\.\.\.)\S", text):
            yield _Form(found.start(), 'no "---" follows this "..."', _DROPPED, _ALL, help)
    if "--- " in text or "---\t" in text:
        later = re.search(f"(?<=\n){_MARKER_WITH_TEXT}", text)
        if found := later or re.match(_MARKER_WITH_TEXT, text):
            readers = _ALL if later else (KUBECTL, ARGO_CD)
            help = "move it to the next line"
            yield _Form(found.start(), 'text follows "---"', _UNREAD, readers, help)
    for one, other in pairwise(stream.documents):
        if re.fullmatch(r"\}\s*\{", text[one.end - 1 : other.start + 1]):
            what, help = "JSON values stand in a row", 'put a line "---" between them'
            yield _Form(one.end - 1, what, _DROPPED, (KUSTOMIZE,), help)
            break
    for at in late_merges(stream):
        what = '"<<" follows a key that it also sets, whose written value is checked'
        effect, help = "the merged value is taken by", 'move "<<" above the other keys'
        yield _Form(at, what, effect, (KUBECTL, ARGO_CD), help, loses_objects=False)


def late_merges(stream: Stream) -> Iterator[int]:
    """The offset of each `<<` that follows a key to which it gives another value."""
    if "<" in stream.text and "<<" in stream.text:
        for document in stream.documents:
            for key in _late_merges(outline(stream.text, document.start, document.end)):
                yield document.start + key.start


def _encodings(data: bytes, stream: Stream) -> Iterator[_Form]:
    encoding, help = json.detect_encoding(data), "save the file as UTF-8 with LF line ends"
    second = stream.documents[1].start if len(stream.documents) > 1 else None
    if encoding.startswith(("utf-32", "utf-16-")):
        what = "UTF-32" if "32" in encoding else "UTF-16 without a byte order mark"
        yield _Form(0, f"the encoding is {what}", _UNREAD, _ALL, help)
    elif encoding == "utf-16":
        if second:
            yield _Form(second, "this marker is in UTF-16", _DROPPED, (KUSTOMIZE,), help)
    elif re.search(rb"\r(?!\n)", data):
        yield from _lone_carriage_returns(data.decode(encoding, "replace"), stream, help)


def _lone_carriage_returns(written: str, stream: Stream, help: str) -> Iterator[_Form]:
    """The deployers split a file into documents at LF alone, and only then parse them."""
    after = r"---[ \t]*+(?:#[^\r\n]*+)?\r[^\S\n]*+[^\s#]"
    if later := re.search(f"(?<=\n){after}", written):
        effect = "the text up to the next LF is dropped by" if "#" in later[0] else _UNREAD
        at = len(normalized(written[: later.start()]))
        yield _Form(at, 'a lone CR follows "---"', effect, _ALL, help)
    elif (first := re.match(after, written)) and "#" not in first[0]:
        yield _Form(0, 'a lone CR follows "---"', _UNREAD, (KUBECTL, ARGO_CD), help)
    starts = {document.start for document in stream.documents[1:]}
    at = 0
    for part in re.split(r"(?<=\r)(?=---\s)", written)[:-1]:
        if (at := at + len(normalized(part))) in starts:
            yield _Form(at, "a lone CR precedes this marker", _DROPPED, _ALL, help)
            break


def _late_merges(root: OutlineNode) -> Iterator[OutlineNode]:
    seen, waiting = {root}, [root]
    while waiting:
        written: dict[str | int, OutlineNode] = {}
        for step, key, value in waiting.pop().entries:
            if key and step == "<<" and not key.style:
                sources = [item.value for item in value.entries if item.key is None] or [value]
                pairs = (
                    (written[name], entry.value)
                    for source in sources
                    for name, entry in source.by_step.items()
                    if name in written
                )
                if any(own.text is None or own.text != merged.text for own, merged in pairs):
                    yield key
            written[step] = value
            if value not in seen:
                seen.add(value)
                waiting.append(value)
