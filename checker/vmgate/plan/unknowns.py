"""Lets the plan go on without a part that the input cannot answer."""

import contextlib
from collections.abc import Iterator

from vmgate.context import Context
from vmgate.errors import Unknown
from vmgate.findings import PLACEHOLDERS, NotChecked


@contextlib.contextmanager
def as_far_as_known(context: Context) -> Iterator[None]:
    try:
        yield
    except Unknown as unknown:
        context.not_checked.add(NotChecked(unknown.what, unknown.why))
    except (TypeError, ValueError, LookupError, AttributeError):
        # A placeholder is a string, whatever type the code expects in its place.
        if not context.manifest.placeholders:
            raise
        context.not_checked.add(PLACEHOLDERS)
