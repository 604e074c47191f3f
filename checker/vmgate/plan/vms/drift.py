"""Where a live VM differs from what Git had before the change."""

from vmgate.context import Context, Request, Verdict
from vmgate.conversion import from_hub
from vmgate.plan.changes import impacts
from vmgate.plan.changes.differences import HIDDEN, VM_LISTS, Difference, differences
from vmgate.plan.model import Drifted
from vmgate.supervisor.applying import prepare
from vmgate.supervisor.old_object import as_deployed
from vmgate.supervisor.sync import drift
from vmgate.values import Object, dig

# The server rewrites these, so a difference is nobody's edit.
_REWRITTEN = (("spec", "imageName"), ("spec", "nextRestartTime"))


def drift_of(context: Context, verdict: Verdict, *, is_refused: bool) -> list[Drifted]:
    """A VM that is new in Git has no drift: its differences from the live one are its changes."""
    earlier = context.old if context.revision.base else context
    if not (earlier and earlier.is_known and (manifest := prepare(earlier)).is_decodable):
        return []
    stored = as_deployed(earlier)
    assert stored
    found = _drifted(earlier, manifest.applied, stored.object)
    if is_refused or not (found and verdict.replay and verdict.old):
        return [Drifted(each.field, each.before, each.after) for each in found]
    request = Request(context, verdict.replay.stored.object, verdict.old, context.user)
    lasting = {each.field for each in _drifted(earlier, manifest.applied, request.object)}
    return [
        Drifted(each.field, each.before, each.after)
        if each.field in lasting
        else _undone(request, each)
        for each in found
    ]


def _drifted(context: Context, manifest: Object, stored: Object) -> list[Difference]:
    live = from_hub(stored, context.version.name, context.target)
    return [each for each in differences(manifest, live, VM_LISTS) if _is_drift(each, context)]


def _undone(request: Request, difference: Difference) -> Drifted:
    """The next apply is an edit from the live value to that of Git."""
    git, live = difference.before, difference.after
    prediction = impacts.of_vm_field(request, difference._replace(before=live, after=git))
    return Drifted(difference.field, git, live, *impacts.with_power_state(request, prediction))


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
