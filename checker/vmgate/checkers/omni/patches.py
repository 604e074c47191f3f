"""Judges what a patch holds, in the template or in a file of its own."""

from collections.abc import Iterator
from typing import Any

from vmgate import documents
from vmgate.checkers.dossier import Attachment, Charge, Dossier, Paper
from vmgate.checkers.omni.decoding import decoded
from vmgate.findings import Fault, Pointer
from vmgate.sources.model import FileFault
from vmgate.sources.reading import templates
from vmgate.supervisor.request import PLACEHOLDERS
from vmgate.values import FieldPath

_MALFORMED = "omni-patch-malformed"


def inline_faults(dossier: Dossier, inline: Any) -> Iterator[Fault]:
    """With paths from the `inline` field."""
    if isinstance(inline, dict):
        yield from _faults(dossier, inline)
    elif isinstance(inline, list):
        for index, part in enumerate(inline):
            yield from (moved(fault, (index,)) for fault in _faults(dossier, part))
    else:
        stream = documents.read_text(inline, "", scalars="text")
        if templates.language_of(stream):
            dossier.not_checked.add(PLACEHOLDERS)
            return
        for problem in (*stream.problems, *(p for d in stream.documents for p in d.problems)):
            message = f"line {problem.line} of this patch cannot be read: {problem.fault.message}"
            yield Fault(_MALFORMED, (), message)
        for document in stream.documents:
            yield from (fault._replace(fix=None) for fault in _faults(dossier, document.value))


def file_charges(
    dossier: Dossier, content: Attachment, user: Paper, at: FieldPath
) -> Iterator[Charge | FileFault]:
    """`user` names the file in its field `at`."""
    yield from content.faults
    pointers = (Pointer("the template uses the patch here", at, user.identity),)
    for paper in content.papers:
        for fault in _faults(dossier, paper.value):
            yield Charge(paper._replace(subject=user.subject), fault._replace(pointers=pointers))


def moved(fault: Fault, prefix: FieldPath) -> Fault:
    """A fault in a part of a document, as a fault in the document."""
    pointers = [p if p.owner else p._replace(path=prefix + p.path) for p in fault.pointers]
    fix = fault.fix and fault.fix._replace(
        edits=tuple(edit._replace(path=prefix + edit.path) for edit in fault.fix.edits)
    )
    return fault._replace(path=prefix + fault.path, pointers=tuple(pointers), fix=fix)


def _faults(dossier: Dossier, part: Any) -> list[Fault]:
    if isinstance(part, dict):
        return dossier.run_rules("TalosConfig", decoded(part, {}), {})
    found = "a list" if isinstance(part, list) else "plain text"
    return [Fault(_MALFORMED, (), f"a patch must be a mapping, but this is {found}")]
