"""Says which edits a fix made, without showing a value that may be secret."""

from typing import Any

from vmgate.apiserver.structural.complaints import shown
from vmgate.documents import read_text
from vmgate.documents.secrets import secret_texts
from vmgate.findings import Edit
from vmgate.fix.proposals import Proposal
from vmgate.fix.text.drafts import edited
from vmgate.spelling import series
from vmgate.values import dig, spell


def account(proposal: Proposal) -> str:
    pairs = zip(proposal.targets, proposal.documents, strict=True)
    return series([_described(target.edit, document) for target, document in pairs])


def _described(edit: Edit, document: Any) -> str:
    field, old, new = spell(edit.path), dig(document, *edit.path), edit.value
    if edit.action == "rename":
        return f'{field} renamed to "{new}"'
    if edit.action == "remove":
        return f"{field} removed"
    if isinstance(old, int | float) and isinstance(new, str) and _reads_as(new, old):
        return f"{field} put in quotes"
    if isinstance(old, str) and isinstance(new, int | float) and _reads_as(old, new):
        return f"{field} taken out of quotes"
    is_secret = isinstance(new, str) and new in secret_texts(edited(document, [edit]))
    return f"{field} set to {'a hidden value' if is_secret else shown(edit.path, new)}"


def _reads_as(text: str, value: float) -> bool:
    return [document.value for document in read_text(f"v: {text}", "").documents] == [{"v": value}]
