"""Makes the plan of a workspace."""

from collections.abc import Iterable, Iterator

from vmgate import cel
from vmgate.context import Context
from vmgate.engine import (
    Workspace,
    context_at,
    display_names,
    files_left_alone,
    not_checked_entries,
    sought_names,
    used_targets,
)
from vmgate.kinds import VM
from vmgate.plan import sections
from vmgate.plan.affected import AffectedVMs, Deployed, edited_contexts
from vmgate.plan.model import ACTIONS, Plan, PlannedObject
from vmgate.plan.objects import Edited, InContext, planned_object
from vmgate.plan.removals import removed_objects
from vmgate.plan.totals import namespace_totals
from vmgate.plan.vms.machine import planned_machine, with_disks


def make_plan(workspace: Workspace, *, everything: bool, with_old_problems: bool) -> Plan:
    """`everything` also describes the VMs that stay as they are.

    `with_old_problems` also replays the VMs that the change cannot affect, to list their problems.
    """
    removed = removed_objects(workspace)
    deployed = Deployed(context for context, _ in removed)
    edited = list(edited_contexts(workspace, deployed))
    affected = AffectedVMs(workspace, [*edited, *(context for context, _ in removed)])
    edits: Edited = {
        (c.source, c.position): InContext(c, planned_object(workspace, c, affected.is_synced(c))[0])
        for c in edited
        if not c.is_vm
    }
    listed = [InContext(c, with_disks(gone, c, edits) if c.is_vm else gone) for c, gone in removed]
    listed += [
        edit
        for edit in edits.values()
        if workspace.is_selected(edit.context.source) and edit.planned.outcome != "unchanged"
    ]
    selected = deployed.places(filter(workspace.is_selected, workspace.revision.sources))
    vms = [(source, at) for source, at in selected if source.entries[at][0][:2] == VM]
    replays_all = everything or with_old_problems
    replayed = [context_at(workspace, *vm) for vm in vms if replays_all or affected.has(*vm)]
    unlisted = len(vms) - len(replayed)
    for context in _with_progress(workspace, replayed):
        machine = planned_machine(workspace, context, edits, affected.is_synced(context))
        if everything or machine.outcome != "unchanged" or machine.problems or machine.drift:
            listed.append(InContext(context, machine))
        else:
            unlisted += 1
    return _plan(workspace, listed, unlisted, everything)


def _with_progress(workspace: Workspace, contexts: list[Context]) -> Iterator[Context]:
    for done, context in enumerate(contexts):
        if workspace.options.progress:
            workspace.options.progress(done, len(contexts))
        yield context


def _plan(workspace: Workspace, listed: list[InContext], unlisted: int, everything: bool) -> Plan:
    applied = [context for context, _ in listed if context.fate is None]
    not_checked = not_checked_entries(
        workspace,
        (entry for context in applied for entry in context.not_checked),
        (name for context in applied for name in sought_names(context)),
    )
    checked = (s for s in workspace.revision.sources if s.entries and workspace.is_selected(s))
    plan = Plan(
        machines=_in_order(workspace, (each for context, each in listed if context.is_vm)),
        unlisted=unlisted,
        objects=_in_order(workspace, (each for context, each in listed if not context.is_vm)),
        namespaces=namespace_totals(context for context, _ in listed),
        sections=[section for provider in sections.PROVIDERS for section in provider(workspace)],
        is_complete=not any(sections.unreadable_sources(workspace)),
        not_checked=not_checked,
        targets=used_targets(workspace, checked),
        base=workspace.base,
        describes_all=everything or workspace.revision.base is None,
        files_left_alone=files_left_alone(workspace),
    )
    cel.save()
    return plan


def _in_order(workspace: Workspace, objects: Iterable[PlannedObject]) -> list[PlannedObject]:
    shown = display_names(workspace.tree.root)
    return sorted(
        (each._replace(file=shown(each.file)) for each in objects),
        key=lambda o: (
            o.action != "delete",
            not o.problems,
            ACTIONS.index(o.action),
            o.file,
            o.line,
        ),
    )
