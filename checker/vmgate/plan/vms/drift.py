"""Where a live VM differs from what Git had before the change."""

from vmgate.context import Context
from vmgate.conversion import from_hub
from vmgate.plan.changes.differences import HIDDEN, Difference, differences
from vmgate.plan.model import Drifted
from vmgate.supervisor.applying import prepare
from vmgate.supervisor.old_object import as_deployed
from vmgate.supervisor.sync import drift
from vmgate.values import dig

# The server rewrites these, so a difference is nobody's edit.
_REWRITTEN = (("spec", "imageName"), ("spec", "nextRestartTime"))


def drift_of(context: Context) -> list[Drifted]:
    """A VM that is new in Git has no drift: its differences from the live one are its changes."""
    earlier = context.old if context.revision.base else context
    if not (earlier and earlier.is_known and (manifest := prepare(earlier)).is_decodable):
        return []
    stored = as_deployed(earlier)
    assert stored
    live = from_hub(stored.object, earlier.version.name, earlier.target)
    return [
        Drifted(each.field, each.before, each.after)
        for each in differences(manifest.applied, live)
        if _is_drift(each, earlier)
    ]


def _is_drift(difference: Difference, context: Context) -> bool:
    _, keys, stated, live, _ = difference
    if keys in _REWRITTEN or not (keys[0] == "spec" or keys[:2] == ("metadata", "labels")):
        return False
    if stated is None:
        return _is_added_volume(difference, context)
    if stated in list(context.placeholders):
        return False
    return stated == HIDDEN or any(drift.differences(stated, live))


def _is_added_volume(difference: Difference, context: Context) -> bool:
    """The operator adds volumes too: instance storage, and on some releases the image's disks."""
    return (
        difference.keys == ("spec", "volumes")
        and "AllDisksArePVCs" not in context.target.features
        and dig(difference.after, "persistentVolumeClaim", "instanceVolumeClaim") is None
    )
