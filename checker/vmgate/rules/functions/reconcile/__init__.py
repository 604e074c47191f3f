"""Functions that tell what the operator meets when it reconciles an admitted VM."""

from collections.abc import Callable
from typing import Any

from vmgate.rules.functions.reconcile import bootstrap, claims, groups, prerequisites

FUNCTIONS: dict[str, Callable[..., Any]] = {
    **bootstrap.FUNCTIONS,
    **claims.FUNCTIONS,
    **groups.FUNCTIONS,
    **prerequisites.FUNCTIONS,
}
