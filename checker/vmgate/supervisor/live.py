"""A VM that a snapshot shows, as the old object of an update."""

from vmgate.apiserver import schema
from vmgate.conversion import to_hub
from vmgate.conversion.encoding import reencode
from vmgate.inventory.cluster_files.redaction import restore
from vmgate.supervisor import keys
from vmgate.supervisor.operator.upgrade import annotated, annotations_of
from vmgate.supervisor.request import Scene, Stored
from vmgate.values import Object, dig


def from_live(live: Object, applied: Object | None, new: Object, scene: Scene) -> Stored:
    """Who owns its fields is not known, so all that Git did not name counts as the operator's."""
    obj = schema.default({key: value for key, value in live.items() if key != "status"}, scene.hub)
    # Its own build is the running one, which the replay knows by another name.
    if keys.UPGRADED_BUILD in annotations_of(obj):
        stated = dig(scene.written, "metadata", "annotations", keys.UPGRADED_BUILD)
        if stated is None:
            obj = annotated(obj, {keys.UPGRADED_BUILD: scene.assumptions.build})
    ours = to_hub(applied) if applied else {}
    # What a snapshot left out is taken to be what Git last said, else what it says now.
    if (whole := restore(obj, ours or to_hub(new))) is not obj:
        obj = reencode(schema.default(whole, scene.hub), scene.hub)
    return Stored(obj, applied, ((ours, obj),), live.get("status"), is_live=True)
