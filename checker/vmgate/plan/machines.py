"""One VM's entry in the plan."""

import contextlib
from collections.abc import Iterator

from vmgate.checkers.kubernetes.sync.live_options import left_over
from vmgate.context import Context, Request, Verdict
from vmgate.documents.secrets import secret_steps, without_keys
from vmgate.engine import Workspace, verdict_for
from vmgate.errors import Unknown
from vmgate.findings import MALFORMED, PLACEHOLDERS, NotChecked
from vmgate.plan.changes import changes_of, without_stray_secrets
from vmgate.plan.devices import hardware_of
from vmgate.plan.model import Action, Machine, MachineError, Policy, Size, Zone
from vmgate.rules.rulebook import Rulebook
from vmgate.supervisor.keys import ZONE_LABEL
from vmgate.supervisor.zones import policy
from vmgate.supervisor.zones.fit import zone_fit
from vmgate.supervisor.zones.power_on import LiveConfiguration
from vmgate.values import dig

_MODES = ("createMode", "updateMode", "powerOnMode")


def deleted_machine(context: Context) -> Machine:
    """Describes a VM of the base that the change orphans, deletes or replaces."""
    fate = context.fate
    assert fate
    if fate.owner is None:
        notes = ["no deployer is known to prune it, so the VM may stay until someone deletes it"]
    else:
        notes = [f"this change {fate.verb} the VM: {fate.reason}"]
    if fate.outcome == "orphaned":
        notes.append("the VM stays until someone deletes it")
    if fate.assumes:
        notes.append(f"this assumes that {fate.assumes}")
    return _named(context, "delete")._replace(notes=notes)


def planned_machine(workspace: Workspace, context: Context, everything: bool) -> Machine | None:
    """Returns None for an unchanged VM without problems, unless `everything` is wanted."""
    rulebook = workspace.rulebook(context.settings.rules)
    verdict = verdict_for(workspace, context) or Verdict([])
    machine = _named(context, _action(context, verdict))._replace(
        problems=_problems(context, rulebook, verdict)
    )
    if machine.action == "unchanged" and not (machine.problems or everything):
        return None
    if machine.action == "create" and context.old:
        machine = machine._replace(notes=[_why_created_again(context, verdict)])
    if machine.action == "change":
        with _as_far_as_known(context):
            changes = changes_of(context, rulebook, verdict.old)
            if any(fault.rule in MALFORMED for fault in verdict.faults):
                changes = list(map(without_stray_secrets, changes))
            machine = machine._replace(changes=changes)
            if not (machine.changes or context.old):
                machine = machine._replace(action="unchanged")
    if verdict.replay is None:
        return machine
    request = Request(context, verdict.replay.stored.object, verdict.old, context.user)
    with _as_far_as_known(context):
        machine = machine._replace(size=_size(request))
    with _as_far_as_known(context):
        machine = machine._replace(policy=_policy(request))
    with _as_far_as_known(context):
        controllers, devices = hardware_of(request, verdict.replay.stored.applied or {})
        machine = machine._replace(controllers=controllers, devices=devices)
    with _as_far_as_known(context):
        return machine._replace(zones=_zones(request))
    return machine


@contextlib.contextmanager
def _as_far_as_known(context: Context) -> Iterator[None]:
    try:
        yield
    except Unknown as unknown:
        context.not_checked.add(NotChecked(unknown.what, unknown.why))
    except (TypeError, ValueError, LookupError, AttributeError):
        # A placeholder is a string, whatever type the code expects in its place.
        if not context.manifest.placeholders:
            raise
        context.not_checked.add(PLACEHOLDERS)


def _named(context: Context, action: Action) -> Machine:
    manifest, (_, _, namespace, name) = context.manifest, context.identity
    return Machine(action, namespace, name, manifest.file, manifest.line, manifest.unit.name)


def _action(context: Context, verdict: Verdict) -> Action:
    earlier, manifest = context.old, context.manifest
    if _is_replaced(context) or _is_forced_once_more(context, verdict):
        return "create"
    if earlier and earlier.manifest.value == manifest.value:
        return "create" if manifest.recreate and not earlier.manifest.recreate else "unchanged"
    # A manifest that cannot be decoded is never replayed, so its old form was not looked up.
    return "change" if verdict.old or (earlier and not verdict.replay) else "create"


def _is_replaced(context: Context) -> bool:
    fate = context.revision.fate_of(context.source.destination, context.identity)
    return fate.outcome == "replaced" and fate.is_certain


def _is_forced_once_more(context: Context, verdict: Verdict) -> bool:
    live = left_over(context, verdict)
    return live is not None and live.unit.recreates


def _why_created_again(context: Context, verdict: Verdict) -> str:
    if _is_forced_once_more(context, verdict):
        return "Argo CD deletes the VM and creates it anew, by the live object's sync options"
    if _is_replaced(context):
        return "it is created anew once the VM of the base is deleted"
    if context.manifest.recreate:
        return "it is marked `# vmgate: recreate`"
    if context.unit.recreates:
        return "the deployer deletes the VM and creates it anew"
    if context.unit.create_only:
        return "the deployer leaves a VM that exists alone, so this holds only for a new one"
    return "the base has it too, in a form that the Supervisor would not have admitted"


def _problems(context: Context, rulebook: Rulebook, verdict: Verdict) -> list[MachineError]:
    """The Supervisor's refusals, however the config grades them, and advice that is an error."""
    problems: dict[object, MachineError] = {}
    for fault in (*context.manifest.faults, *verdict.faults):
        rule = rulebook.rules[fault.rule]
        is_advice = fault.stage == "advice"
        severity = rulebook.grade(fault) if is_advice else fault.severity or rule.severity
        if severity == "error" and rulebook.is_on(rule):
            message = without_keys(fault.message, secret_steps(fault.path))
            problem = MachineError(fault.rule, fault.stage, message, fault.assumes)
            cause = fault.cause, fault.stage, bool(fault.assumes)
            problems.setdefault(cause if fault.cause else problem, problem)
    return list(problems.values())


def _size(request: Request) -> Size:
    live = LiveConfiguration(request)
    cpus, memory = live.cpus, live.memory
    return Size(
        vm_class=request.object["spec"].get("className"),
        cpus=dig(cpus, "value"),
        memory=dig(memory, "value"),
        sources=list(dict.fromkeys(known["source"] for known in (cpus, memory) if known)),
    )


def _policy(request: Request) -> Policy:
    context = request.context
    if "VirtualMachineConfigPolicy" not in context.target.features:
        return Policy(None, "none: this Supervisor has no config policies")
    zone = dig(request.object, "metadata", "labels", ZONE_LABEL)
    if not zone:
        return Policy(None, "decided by placement, since the VM has no zone label")
    try:
        governing = policy.governing(context, request.object)
    except Unknown:
        return Policy(None, f'not known: no policy for zone "{zone}" is in the input')
    if governing:
        modes = (f"{mode} {governing['spec'].get(mode, 'Allow')}" for mode in _MODES)
        return Policy(zone, ", ".join(modes))
    if policy.in_force(context.inventory, zone):
        return Policy(None, f'none: that of zone "{zone}" exempts VMs that have a class')
    return Policy(None, f'none: zone "{zone}" has no policy')


def _zones(request: Request) -> list[Zone]:
    chosen = dig(request.object, "metadata", "labels", ZONE_LABEL)
    return [
        Zone(zone["name"], zone["name"] == chosen, not zone["refusals"], zone["refusals"])
        for zone in zone_fit(request)
    ]
