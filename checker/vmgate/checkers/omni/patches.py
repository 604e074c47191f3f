"""Checks what a patch holds, in the template or in a file of its own."""

from collections.abc import Iterator
from typing import Any

from vmgate import documents
from vmgate.checkers.omni.decoding import decoded
from vmgate.checkers.pack_files import Attachment, in_document, run_rules, subject_of
from vmgate.context import Context
from vmgate.findings import PLACEHOLDERS, Fault, NotChecked, Pointer
from vmgate.sources.model import Manifest
from vmgate.sources.reading import templates
from vmgate.values import FieldPath

_MALFORMED = "omni-patch-malformed"
_CONTENT = NotChecked(
    "the Talos settings inside patches",
    "vmgate has no schema of Talos; run `omnictl cluster template validate`",
)


def inline_faults(context: Context, inline: Any) -> Iterator[Fault]:
    """Checks an inline patch. The faults' paths start at the `inline` field."""
    if isinstance(inline, dict):
        yield from _faults(context, inline)
    elif isinstance(inline, list):
        for index, part in enumerate(inline):
            yield from (moved(fault, (index,)) for fault in _faults(context, part))
    else:
        stream = documents.read_text(inline, "", scalars="text")
        if templates.language_of(stream):
            context.not_checked.add(PLACEHOLDERS)
            return
        for problem in (*stream.problems, *(p for d in stream.documents for p in d.problems)):
            message = f"line {problem.line} of this patch cannot be read: {problem.fault.message}"
            yield Fault(_MALFORMED, (), message)
        for document in stream.documents:
            yield from (fault._replace(fix=None) for fault in _faults(context, document.value))


def file_faults(
    context: Context, content: Attachment, user: Manifest, at: FieldPath
) -> Iterator[Fault]:
    """Checks a patch file, which the document `user` names in its field `at`."""
    yield from content.faults
    pointers = (Pointer("the template uses the patch here", at, user.identity),)
    for manifest in content.documents:
        for fault in _faults(context, manifest.value):
            yield in_document(manifest, fault)._replace(pointers=pointers, subject=subject_of(user))


def moved(fault: Fault, prefix: FieldPath) -> Fault:
    """Turns a fault in a part of a document into a fault in the whole document."""
    pointers = [p if p.owner else p._replace(path=prefix + p.path) for p in fault.pointers]
    fix = fault.fix and fault.fix._replace(
        edits=tuple(edit._replace(path=prefix + edit.path) for edit in fault.fix.edits)
    )
    return fault._replace(path=prefix + fault.path, pointers=tuple(pointers), fix=fix)


def _faults(context: Context, part: Any) -> list[Fault]:
    if isinstance(part, dict):
        context.not_checked.add(_CONTENT)
        return run_rules(context, "TalosConfig", decoded(part, {}), {})
    found = "a list" if isinstance(part, list) else "plain text"
    return [Fault(_MALFORMED, (), f"a patch must be a mapping, but this is {found}")]
