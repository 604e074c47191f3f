"""Makes the plan from the options of a run."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from vmgate import cel
from vmgate.context import Context
from vmgate.engine import (
    Options,
    Workspace,
    context_at,
    display_names,
    loaded_workspace,
    pack_contexts,
    removed_contexts,
    unseen_in_git,
    used_targets,
)
from vmgate.findings import NotChecked
from vmgate.kinds import VM_OPERATOR
from vmgate.plan.machines import deleted_machine, planned_machine
from vmgate.plan.model import ACTIONS, Plan, Section

_VM = VM_OPERATOR, "VirtualMachine"


def unreadable_sources(workspace: Workspace) -> Iterator[Section]:
    """Lists the sources that cannot be read, so that their VMs are not left out in silence."""
    shown = display_names(workspace.tree.root)
    faults = [
        fault for fault in workspace.discovered.faults if workspace.selected(fault.location.file)
    ]
    for source in filter(workspace.is_selected, workspace.revision.sources):
        faults += source.load().faults
    notes = [
        f"{shown(location.file)}:{location.line}: {fault.message} [{fault.rule}]"
        for fault, location in faults
        if (fault.severity or workspace.rules[fault.rule].severity) == "error"
    ]
    if notes:
        yield Section("Not readable, so the plan may be incomplete", list(dict.fromkeys(notes)))


def omni_clusters(workspace: Workspace) -> Iterator[Section]:
    if any(pack_contexts(workspace, "omni")):
        from vmgate.plan import omni

        yield from omni.sections(workspace)


def openshift_clusters(workspace: Workspace) -> Iterator[Section]:
    if "openshift" in workspace.options.config.packs:
        from vmgate.plan import openshift

        yield from openshift.sections(workspace)


# Each adds its sections after the VMs. A pack lists its own here.
PROVIDERS: tuple[Callable[[Workspace], Iterable[Section]], ...] = (
    unreadable_sources,
    omni_clusters,
    openshift_clusters,
)


def draw_up(options: Options, *, everything: bool) -> Plan:
    """`everything` also describes the VMs that stay as they are."""
    workspace = loaded_workspace(options)
    removed = [context for context in removed_contexts(workspace) if context.identity[:2] == _VM]
    machines = list(map(deleted_machine, removed))
    # A file may stay in Git when its deployer goes.
    abandoned = {(c.manifest.file, c.identity.name) for c in removed if c.unit.deployer}
    unlisted = 0
    not_checked: Counter[NotChecked] = Counter()
    for context in _vm_contexts(workspace):
        place = context.manifest.file, context.identity.name
        if place in abandoned and not context.unit.deployer:
            continue
        if machine := planned_machine(workspace, context, everything):
            machines.append(machine)
            not_checked.update(context.not_checked)
        else:
            unlisted += 1
    shown = display_names(workspace.tree.root)
    machines = [machine._replace(file=shown(machine.file)) for machine in machines]
    # What a reviewer must not miss comes first, since a long comment is cut short.
    machines.sort(
        key=lambda m: (
            m.action != "delete",
            not m.problems,
            ACTIONS.index(m.action),
            m.file,
            m.line,
        )
    )
    sections = [section for provider in PROVIDERS for section in provider(workspace)]
    cel.save()
    not_checked.update(dict.fromkeys(unseen_in_git(workspace), 0))
    checked = (s for s in workspace.revision.sources if s.entries and workspace.is_selected(s))
    targets = used_targets(workspace, checked)
    return Plan(machines, unlisted, sections, sorted(not_checked.items()), targets, workspace.base)


def _vm_contexts(workspace: Workspace) -> Iterator[Context]:
    selected = filter(workspace.is_selected, workspace.revision.sources)
    sources = [source for source in selected if not source.description.is_unpromoted]
    for done, source in enumerate(sources):
        if workspace.options.progress:
            workspace.options.progress(done, len(sources))
        for position, (identity, _) in enumerate(source.entries):
            if identity[:2] == _VM:
                yield context_at(workspace, source, position)
