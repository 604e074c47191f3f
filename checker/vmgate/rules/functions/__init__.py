"""The Python functions that a rule may call. Nothing in a checked repo can add to them."""

from collections.abc import Callable
from typing import Any

from vmgate.rules.functions import (
    advice,
    customization,
    general,
    kinds,
    machines,
    omni,
    reconcile,
    removal,
    storage,
    user_data,
)

FUNCTIONS: dict[str, Callable[..., Any]] = {
    **general.FUNCTIONS,
    **machines.FUNCTIONS,
    **storage.FUNCTIONS,
    **kinds.FUNCTIONS,
    **advice.FUNCTIONS,
    **customization.FUNCTIONS,
    **reconcile.FUNCTIONS,
    **omni.FUNCTIONS,
    **removal.FUNCTIONS,
    **user_data.FUNCTIONS,
}
