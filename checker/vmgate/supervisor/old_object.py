"""What the cluster holds before a manifest is applied: a live VM, or the replayed base."""

from functools import partial

from vmgate.apiserver import schema
from vmgate.context import Context, Stored
from vmgate.conversion import to_hub
from vmgate.conversion.encoding import reencode
from vmgate.conversion.machine import with_zeros_of
from vmgate.findings import Fault
from vmgate.inventory.cluster_files.redaction import restore
from vmgate.inventory.upgraded import Upgraded
from vmgate.sources.deployers.hooks import leaves_nothing
from vmgate.supervisor import keys
from vmgate.supervisor.applying import Prepared, prepare
from vmgate.supervisor.operator.upgrade import annotated, annotations_of
from vmgate.supervisor.replay import replay_base, replay_upgrade
from vmgate.values import Object, dig


def old_object(context: Context, manifest: Prepared) -> Stored | None:
    """Gives the object that the apply updates, or None if the apply is a create."""
    unit = context.unit
    is_create = context.manifest.recreate or unit.recreates or unit.create_only
    if context.revision.base is None or is_create:
        return None
    old = context.old if context.old and context.old.is_known else None
    if old and isinstance(context.revision, Upgraded):
        stored = as_deployed(old._replace(assumptions=context.assumptions))
        return stored and replay_upgrade(context, stored, old.target)
    before = prepare(old) if old and old.written is not context.written else manifest
    if context.is_vm and (live := context.inventory.live(context.identity)):
        return _from_live(live, before.applied if old else None, manifest.applied, context)
    if old is None or leaves_nothing(old.unit):
        return None
    earlier = old._replace(assumptions=context.assumptions)
    return replay_base(earlier, before, context.written, partial(_is_accepted, old, context))


def _is_accepted(old: Context, new: Context, refusal: Fault) -> bool:
    """Whoever baselines or ignores a refusal says that the object exists all the same.

    An unchanged manifest stays a create, so that its entry or comment still has its finding.
    """
    if new.is_accepted is None or old.written == new.written:
        return False
    return any(
        each.rules.is_ignored(refusal.rule) or new.is_accepted(each, refusal) for each in (old, new)
    )


def as_deployed(context: Context) -> Stored | None:
    """Gives what the cluster holds once this very manifest is deployed, or None if it cannot be."""
    manifest = prepare(context)
    if context.is_vm and (live := context.inventory.live(context.identity)):
        return _from_live(live, manifest.applied, manifest.applied, context)
    return replay_base(context, manifest, context.written)


def _from_live(live: Object, applied: Object | None, new: Object, context: Context) -> Stored:
    """Who owns its fields is not known, so all that Git did not name counts as the operator's."""
    obj = _as_stored({key: value for key, value in live.items() if key != "status"}, context)
    # Its own build is the running one, which the replay knows by another name.
    if keys.UPGRADED_BUILD in annotations_of(obj):
        stated = dig(context.written, "metadata", "annotations", keys.UPGRADED_BUILD)
        if stated is None:
            obj = annotated(obj, {keys.UPGRADED_BUILD: context.assumptions.build})
    ours = to_hub(applied, None, context.target) if applied else {}
    # What a snapshot left out is taken to be what Git last said, else what it says now.
    if (whole := restore(obj, ours or to_hub(new, None, context.target))) is not obj:
        obj = _as_stored(reencode(schema.default(whole, context.hub), context.hub), context)
    return Stored(obj, applied, ((ours, obj),), live.get("status"), is_live=True)


def _as_stored(vm: Object, context: Context) -> Object:
    """The zeros come first, so that a default of the hub does not take the place of one."""
    return schema.default({**vm, "spec": with_zeros_of(context.target, vm["spec"])}, context.hub)
