"""Conversion between the API versions of VM Operator.

Rules and mutations see an object in one form, the hub, which is v1alpha6. A release that stores an
older version has the same object in that version, and the target says how its conversions differ.
"""

from vmgate.conversion.kinds import HUB, from_hub, survives, to_hub
from vmgate.conversion.losses import ignored_edits, lost_fields
from vmgate.conversion.paths import written_path
from vmgate.conversion.pruning import conversion_for

__all__ = [
    "HUB",
    "conversion_for",
    "from_hub",
    "ignored_edits",
    "lost_fields",
    "survives",
    "to_hub",
    "written_path",
]
