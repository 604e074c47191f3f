"""The three checkers. Each turns a context into faults, and is imported when a run needs it."""

from collections.abc import Callable, Mapping
from functools import cache

from vmgate.context import Context, Verdict
from vmgate.values import Object

# A checker returns None for a kind that it does not know, and may raise Unknown.
Checker = Callable[[Context], Verdict | None]


@cache
def checker_for(pack: str) -> Checker:
    """Returns the checker for a manifest's `pack`."""
    if pack == "omni":
        from vmgate.checkers.omni.checker import check
    elif pack == "openshift":
        from vmgate.checkers.openshift.checker import check
    else:
        from vmgate.checkers.kubernetes.checker import check  # type: ignore[assignment]
    return check


def pack_schemas(pack: str) -> Mapping[str, Object]:
    """The schema of each kind that a rule can name in the pack `omni` or `openshift`."""
    if pack == "omni":
        from vmgate.checkers.omni.schema import KINDS
    else:
        from vmgate.checkers.openshift.schema import KINDS
    return KINDS
