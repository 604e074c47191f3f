"""A VM's entry in the plan: that of any object, and what only a VM has."""

from collections.abc import Iterator

from vmgate import fields
from vmgate.context import Context
from vmgate.engine import Workspace
from vmgate.findings import Identity
from vmgate.inventory.view import View
from vmgate.kinds import CLAIM, CLAIM_KIND
from vmgate.plan.model import Change, Disk, PlannedObject
from vmgate.plan.objects import (
    Edited,
    InContext,
    deleted_with_namespace,
    loses_namespace,
    planned_object,
)
from vmgate.plan.summaries import claim_size
from vmgate.plan.unknowns import as_far_as_known
from vmgate.plan.vms.description import described
from vmgate.plan.vms.drift import drift_of
from vmgate.plan.vms.user_data import user_data_changes
from vmgate.values import dig

CLAIM_FIELDS = {"spec.resources.requests.storage": "size", "spec.storageClassName": "class"}


def planned_machine(
    workspace: Workspace, context: Context, edits: Edited, is_synced: bool
) -> PlannedObject:
    machine, verdict = planned_object(workspace, context, is_synced)
    if context.old and loses_namespace(context):
        machine = deleted_with_namespace(machine, context)
    machine = with_disks(described(machine, context, verdict), context, edits)
    if context.inventory.live(context.identity):
        machine = machine._replace(live=True)
        is_refused = any(p.stage in ("read", "apply") and not p.assumes for p in machine.problems)
        with as_far_as_known(context):
            machine = machine._replace(drift=drift_of(context, verdict, is_refused=is_refused))
    if machine.outcome not in ("change", "unchanged"):
        return machine
    further = [*machine.further_changes, *_claim_changes(context, edits)]
    with as_far_as_known(context):
        further += user_data_changes(context, verdict, edits)
    return machine._replace(outcome="change", further_changes=further) if further else machine


def with_disks(machine: PlannedObject, context: Context, edits: Edited) -> PlannedObject:
    """A VM that goes is listed with the disks that it had, any other with those it will have."""
    goes = machine.outcome in ("delete", "replace")
    is_earlier = goes or machine.outcome == "orphan"
    view = context.inventory.before() if is_earlier else context.inventory
    owner = context.old if goes and context.old else context
    disks = [
        Disk(None, None, None, fields.text(owner.written, "spec", "storageClass") or None, goes)
    ]
    for volume, name in _claims(owner):
        claim = view.find(CLAIM_KIND, name)
        # A claim that stands for a disk of the image belongs to the VM.
        is_own = dig(claim, "spec", "dataSourceRef", "kind") == "VirtualMachine"
        is_deleted = (goes and is_own) or _is_deleted(context, name, edits)
        storage_class = fields.text(claim, "spec", "storageClassName") or None
        disks.append(Disk(volume, name, claim_size(claim) or None, storage_class, is_deleted))
    return machine._replace(disks=disks)


def _claims(context: Context) -> Iterator[tuple[str, str]]:
    for volume in fields.items(context.written, "spec", "volumes"):
        if name := fields.text(volume, "persistentVolumeClaim", "claimName"):
            yield fields.text(volume, "name"), name


def _edit_of_claim(view: View, name: str, edits: Edited) -> InContext | None:
    definition = view.source_of(Identity(*CLAIM, view.namespace, name))
    return edits.get(definition) if definition else None


def _is_deleted(context: Context, claim: str, edits: Edited) -> bool:
    identity = (*CLAIM, context.identity.namespace, claim)
    edit = _edit_of_claim(context.inventory, claim, edits)
    is_forced = edit is not None and edit.planned.outcome in ("delete", "replace")
    fate = context.revision.fate_of(context.source.destination, identity)
    return is_forced or fate.deletes or loses_namespace(context)


def _claim_changes(context: Context, edits: Edited) -> Iterator[Change]:
    for volume, name in _claims(context):
        if edit := _edit_of_claim(context.inventory, name, edits):
            claim = edit.planned
            for change in (*claim.changes, *claim.further_changes):
                if what := CLAIM_FIELDS.get(change.field):
                    shown = change._replace(field=f"{what} of volume {volume}", via=f"claim {name}")
                    if claim.impact:
                        shown = shown._replace(impact=claim.impact, reason="the claim is deleted")
                    yield shown
