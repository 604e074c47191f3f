"""The plan's entry for an object that Git has after the change, whatever its kind."""

from typing import NamedTuple

from vmgate.checkers.kubernetes.sync.live_options import left_over
from vmgate.context import Context, Verdict
from vmgate.engine import Workspace, verdict_for
from vmgate.findings import Fault
from vmgate.inventory.index import Definition
from vmgate.inventory.ownership.model import Fate
from vmgate.plan.changes.fields import changes_of, written_changes
from vmgate.plan.faults import lost_edits, message_of, problems
from vmgate.plan.model import Action, Change, Impact, PlannedObject
from vmgate.plan.summaries import holds_data, summary_of
from vmgate.plan.unknowns import as_far_as_known

_DELETING_RULES = ("force-deletes-object", "deleted-at-every-sync")
_LEFT_ALONE = "the deployer leaves an object that exists alone"


class InContext(NamedTuple):
    context: Context
    planned: PlannedObject


Edited = dict[Definition, InContext]  # of the objects that are not VMs


def named(context: Context, action: Action) -> PlannedObject:
    manifest, (_, kind, namespace, name) = context.manifest, context.identity
    owner = context.source.description.owner
    place = manifest.file, manifest.line, manifest.unit.name, owner and owner.title
    return PlannedObject(
        action, action, kind, context.source.destination.name, namespace, name, *place
    )


def planned_object(
    workspace: Workspace, context: Context, is_synced: bool
) -> tuple[PlannedObject, Verdict]:
    rulebook = workspace.rulebook(context.settings.rules)
    verdict = verdict_for(workspace, context) or Verdict([])
    planned = named(context, _action(context, verdict))._replace(
        problems=problems(context, rulebook, verdict)
    )
    deletion = _deletion_by_sync(verdict) if is_synced else None
    if planned.action == "change":
        with as_far_as_known(context):
            lost = lost_edits(workspace, context, verdict)
            changes = changes_of(context, rulebook, verdict, lost)
            planned = planned._replace(changes=changes)
            if not (changes or context.old):
                planned = planned._replace(action="unchanged", outcome="unchanged")
    if context.old is None:
        is_new = planned.action == "create"
        return planned._replace(summary=summary_of(context) if is_new else ""), verdict
    if planned.action == "create":
        planned = _created_again(planned, context, verdict)
    elif _fate(context).outcome == "replaced":
        planned = planned._replace(outcome="replace")
    if deletion:
        hook = context.unit.hook
        planned = planned._replace(
            outcome="delete" if hook and hook.deleted != "before" else "replace",
            notes=[message_of(deletion)] if hook or not planned.notes else planned.notes,
            problems=[each for each in planned.problems if each.rule != deletion.rule],
        )
    if planned.outcome in ("delete", "replace"):
        impact: Impact | None = "data-loss" if holds_data(context) else None
        return planned._replace(impact=impact, summary=summary_of(context.old)), verdict
    return _with_new_owner(planned, _fate(context)), verdict


def loses_namespace(context: Context) -> bool:
    namespace = "", "Namespace", "", context.identity.namespace
    return context.revision.fate_of(context.source.destination, namespace).outcome == "deleted"


def deleted_with_namespace(planned: PlannedObject, context: Context) -> PlannedObject:
    """No guard of a deployer keeps an object whose namespace goes."""
    return planned._replace(
        outcome="delete",
        impact="data-loss" if holds_data(context) else None,
        notes=["this change deletes its namespace, which takes all its objects with it"],
    )


def _fate(context: Context) -> Fate:
    return context.revision.fate_of(context.source.destination, context.identity)


def _action(context: Context, verdict: Verdict) -> Action:
    earlier, manifest = context.old, context.manifest
    if _is_replaced(context) or _is_forced_once_more(context, verdict):
        return "create"
    if earlier and earlier.manifest.value == manifest.value:
        return "create" if manifest.recreate and not earlier.manifest.recreate else "unchanged"
    if earlier and not context.is_vm:
        is_anew = manifest.recreate or context.unit.recreates or context.unit.create_only
        return "create" if is_anew else "change"
    # A manifest that cannot be decoded is never replayed, so its old form was not looked up.
    return "change" if verdict.old or (earlier and not verdict.replay) else "create"


def _is_replaced(context: Context) -> bool:
    fate = _fate(context)
    return fate.outcome == "replaced" and fate.is_certain


def _is_forced_once_more(context: Context, verdict: Verdict) -> bool:
    live = left_over(context, verdict)
    return live is not None and live.unit.recreates


def _deletion_by_sync(verdict: Verdict) -> Fault | None:
    """A hook that never runs is an error just if the object that it was is pruned."""
    found = (
        fault
        for fault in verdict.faults
        if fault.rule in _DELETING_RULES
        or (fault.rule == "hook-never-applied" and fault.severity == "error")
    )
    return next(found, None)


def _created_again(planned: PlannedObject, context: Context, verdict: Verdict) -> PlannedObject:
    """Words a create of an object that the base has too."""
    noun, changes = "VM" if context.is_vm else "object", written_changes(context, verdict)
    if _is_forced_once_more(context, verdict):
        note = f"Argo CD deletes the {noun} and creates it anew, by the live object's sync options"
    elif _is_replaced(context):
        note = f"it is created anew once the {noun} of the base is deleted"
    elif context.manifest.recreate:
        note = "it is marked `# vmgate: recreate`"
    elif context.unit.recreates:
        note = f"the deployer deletes the {noun} and creates it anew"
    elif context.unit.create_only:
        return planned._replace(
            outcome="change",
            notes=[
                f"the deployer leaves a {noun} that exists alone, so this holds only for a new one"
            ],
            further_changes=[c._replace(impact="ignored", reason=_LEFT_ALONE) for c in changes],
        )
    else:
        note = "the base has it too, in a form that the Supervisor would not have admitted"
        return planned._replace(notes=[note], summary=summary_of(context))
    return planned._replace(outcome="replace", notes=[note], further_changes=changes)


def _with_new_owner(planned: PlannedObject, fate: Fate) -> PlannedObject:
    if not (fate.outcome == "adopted" and fate.owner and fate.heir):
        return planned
    owners = fate.owner.id.title, fate.heir.id.title
    change = Change("owner", *owners, "hot", impact="none", reason="the new owner adopts it")
    return planned._replace(outcome="change", further_changes=[*planned.further_changes, change])
