"""The plan's entry for an object of the base that the change orphans, deletes or replaces."""

from vmgate.context import Context
from vmgate.engine import Workspace, check_removals, removed_contexts
from vmgate.findings import Fault
from vmgate.inventory.ownership.model import FateName
from vmgate.plan.faults import message_of
from vmgate.plan.model import Impact, Outcome, PlannedObject
from vmgate.plan.objects import InContext, deleted_with_namespace, loses_namespace, named
from vmgate.plan.summaries import holds_data, summary_of

_OUTCOMES: dict[FateName, Outcome] = {
    "deleted": "delete",
    "replaced": "replace",
    "orphaned": "orphan",
}
# The messages of these rules say which VMs the object matters to.
_IMPACTS: dict[str, Impact] = {
    "claim-removed": "data-loss",
    "namespace-removed": "data-loss",
    "replica-set-removed": "data-loss",
    "vks-cluster-removed": "data-loss",
    "service-removed": "downtime",
    "subnet-removed": "refused",
}


def removed_objects(workspace: Workspace) -> list[InContext]:
    faults = {(c.source, c.position): v.faults for c, v in check_removals(workspace) if v}
    return [
        InContext(context, _removed(context, faults.get((context.source, context.position), [])))
        for context in removed_contexts(workspace)
        if context.manifest.pack == "kubernetes"
    ]


def _removed(context: Context, faults: list[Fault]) -> PlannedObject:
    fate = context.fate
    assert fate
    noun = "the VM" if context.is_vm else "it"
    impact: Impact | None = "data-loss" if holds_data(context) else None
    if fate.owner is None:
        notes = [f"no deployer is known to prune it, so {noun} may stay until someone deletes it"]
    else:
        notes = [f"this change {fate.verb} {noun}: {fate.reason}"]
    for fault in faults:
        if fault.rule in _IMPACTS:
            impact, notes = _IMPACTS[fault.rule], [message_of(fault)]
        elif fault.rule == "vm-removed" and (rename := fault.message.partition(fate.reason)[2]):
            notes.append(rename.removeprefix("; "))
    if impact == "refused":
        notes.append("the NSX operator does not delete a subnet that is in use")
    if fate.assumes:
        notes.append(f"this assumes that {fate.assumes}")
    planned = named(context, "delete")._replace(
        outcome=_OUTCOMES[fate.outcome],
        impact=impact if fate.deletes else None,
        summary=summary_of(context),
        notes=notes,
    )
    if not fate.deletes and loses_namespace(context):
        return deleted_with_namespace(planned, context)
    return planned
