"""Finds the files that a template names."""

import errno
import ntpath
import posixpath
from typing import Literal, NamedTuple

from vmgate.checkers.pack_files import Attachment, read_attachment
from vmgate.context import Context
from vmgate.errors import Unknown
from vmgate.findings import NotChecked

# "above": out of the template's folder. "root": found only from the root of the repo.
Where = Literal["beside", "above", "root", "absolute", "missing"]

_UNREAD = Attachment()
_OUTSIDE = NotChecked(
    "files of an Omni template outside the repo", "vmgate reads nothing out there"
)


class Found(NamedTuple):
    where: Where
    content: Attachment = _UNREAD


def find(context: Context, written: str) -> Found:
    if written.startswith("/") or ntpath.splitdrive(written)[0]:
        context.not_checked.add(_OUTSIDE)
        return Found("absolute")
    if context.source.file.startswith("<"):
        context.not_checked.add(
            NotChecked("files of a piped Omni template", "check the template as a file")
        )
        return Found("beside")
    folder = posixpath.dirname(context.source.file)
    path = posixpath.normpath(posixpath.join(folder, written))
    is_above = f"{path}/".startswith("../") or not path.startswith(folder and f"{folder}/")
    try:
        return Found("above" if is_above else "beside", _read(context, path))
    except OSError as error:
        if error.errno == errno.EXDEV:
            context.not_checked.add(_OUTSIDE)
            return Found("above")
    try:
        return Found("root", _read(context, written))
    except OSError:
        return Found("missing")


def _read(context: Context, path: str) -> Attachment:
    """A file that is there but cannot be checked counts as not checked."""
    try:
        return read_attachment(context, path)
    except Unknown as unknown:
        context.not_checked.add(NotChecked(unknown.what, unknown.why))
    except OSError as error:
        if error.errno not in (errno.EACCES, errno.EFBIG):
            raise
        context.not_checked.add(NotChecked(path, f"cannot be read: {error.strerror}"))
    return _UNREAD
