"""Puts a draft on disk."""

import os

from vmgate.fix.text.drafts import Draft
from vmgate.storage import write_atomically


def save(draft: Draft) -> str | None:
    """Why the file was left alone, if it was."""
    try:
        with open(draft.path, "rb") as file:
            if file.read() != draft.original:
                return "it changed while vmgate was running"
        if not os.access(draft.path, os.W_OK):
            return "it is read-only"
        write_atomically(draft.path, draft.content)
    except OSError as error:
        return error.strerror or str(error)
    return None
