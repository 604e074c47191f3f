"""Checks that a sysprep answer file is well-formed XML once its template is rendered."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple, NoReturn
from xml.parsers import expat

from vmgate.errors import Unknown
from vmgate.golang.template_syntax import Node, Verbatim

# An action may print nothing, a name or a text, or the value of an attribute with its quotes.
_OUTPUTS = ("", "x", '"x"')


class XMLFault(NamedTuple):
    offset: int
    cause: str


def malformed(nodes: tuple[Node, ...]) -> XMLFault | None:
    """Gives a fault only if no likely rendering is well-formed, and then the one furthest in."""
    renderings = {
        tuple(_pieces(nodes, output, takes_else))
        for output, takes_else in product(_OUTPUTS, (False, True))
    }
    faults = [_fault(pieces) for pieces in renderings]
    return max(filter(None, faults)) if all(faults) else None


def _pieces(nodes: tuple[Node, ...], output: str, takes_else: bool) -> Iterator[Verbatim]:
    for node in nodes:
        if isinstance(node, Verbatim):
            yield node
        elif node.keyword in ("block", "define", "template"):
            raise Unknown("sysprep XML", "it is put together from named templates")
        elif node.keyword:
            yield from _pieces(node.otherwise if takes_else else node.body, output, takes_else)
        elif node.pipeline and not node.pipeline.variables:
            yield Verbatim(node.offset, output)


def _fault(pieces: tuple[Verbatim, ...]) -> XMLFault | None:
    parser = expat.ParserCreate("utf-8")
    parser.StartDoctypeDeclHandler = _refuse_doctype
    encoded = [piece.text.encode(errors="replace") for piece in pieces]
    try:
        parser.Parse(b"".join(encoded), True)
    except expat.ExpatError as error:
        index = max(parser.ErrorByteIndex, 0)
        for piece, data in zip(pieces, encoded, strict=True):
            offset = piece.offset + len(data[:index].decode(errors="ignore"))
            if index < len(data):
                break
            index -= len(data)
        return XMLFault(offset, _cause(expat.ErrorString(error.code)))
    return None


def _cause(expats: str) -> str:
    if "invalid token" in expats:
        return "a character is out of place, such as a bare & or <"
    return "an element is missing or never closed" if expats == "no element found" else expats


def _refuse_doctype(*_: object) -> NoReturn:
    """Only a document type can declare entities, so none is ever expanded."""
    raise Unknown("sysprep XML", "it has a DOCTYPE, whose entities vmgate does not expand")
