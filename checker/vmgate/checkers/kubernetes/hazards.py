"""Faults that lie in how a deployer applies objects, not in any one of them."""

from collections.abc import Iterator

from vmgate.checkers.kubernetes.sync import comparing, live_options, remedies
from vmgate.checkers.kubernetes.sync.deletions import deletions
from vmgate.context import Context, Verdict
from vmgate.findings import Fault, Identity, Pointer
from vmgate.inventory.sources import LoadedSource
from vmgate.kinds import resolve
from vmgate.sources.model import Unit
from vmgate.supervisor import keys
from vmgate.supervisor.zones import policy
from vmgate.values import FieldPath, dig


def under_deployer(context: Context, verdict: Verdict) -> list[Fault]:
    """The verdict's faults as they turn out under the manifest's deployer, and its hazards."""
    faults = verdict.faults
    if context.unit.deployer == "argocd":
        verdict = comparing.with_unfollowed_rules(context, verdict)
        faults = _under_argocd(context, verdict)
    elif context.unit.deployer == "helm":
        faults = remedies.for_release(faults)
    return [*faults, *deletions(context, verdict), *_applied_too_early(context)]


def _under_argocd(context: Context, verdict: Verdict) -> list[Fault]:
    faults = with_dropped_fields(context.unit, comparing.with_status(context, verdict))
    faults = remedies.with_safe_order(context, remedies.at_sync_options(context, faults))
    return [*faults, *live_options.blocked(context, verdict)]


def with_dropped_fields(unit: Unit, faults: list[Fault]) -> list[Fault]:
    if unit.deployer == "argocd" and (unit.apply == "client" or unit.replace):
        return [_dropped(fault) if fault.rule == "unknown-field" else fault for fault in faults]
    return faults


def _dropped(unknown_field: Fault) -> Fault:
    """Unlike kubectl, Argo CD does not ask the server for strict validation."""
    return unknown_field._replace(
        message=f"{unknown_field.message}; under Argo CD it is silently dropped",
        stage="advice",
        denial=None,
        consequence="The cluster gets the object without this field, and may refuse it for that.",
    )


def _applied_too_early(context: Context) -> Iterator[Fault]:
    unit = context.unit
    if not unit.deployer or context.identity.kind != "VirtualMachine":
        return
    needs: dict[str, FieldPath] = {
        "VirtualMachineClass": ("spec", "className"),
        policy.KIND: ("metadata", "labels", keys.ZONE_LABEL),
    }
    for kind, path in needs.items():
        name = str(dig(context.written, *path))
        identity = Identity(*resolve(kind)[:2], context.identity.namespace, name)
        source, position = context.inventory.source_of(identity) or (None, 0)
        if not isinstance(source, LoadedSource):
            continue
        theirs = source.load().manifests[position].unit
        pointers = (Pointer("defined here", ("metadata", "name"), identity),)
        fault = Fault("applied-before-dependency", path, "", stage="advice", pointers=pointers)
        if how := _why_later(theirs, unit):
            yield fault._replace(message=f'{kind} "{name}" is applied after this VM: {how}')
        elif (how := _why_not_first(theirs, name, context)) and _are_new(context, identity):
            message = f'{kind} "{name}" is new too, and is not there yet for this VM: {how}'
            yield fault._replace(message=message, severity="info")


def _why_not_first(dependency: Unit, name: str, vm: Context) -> str:
    unit = vm.unit
    if (dependency.name, dependency.step) != (unit.name, unit.step):
        return ""
    if unit.deployer == "flux":
        return "Flux tries out all objects of a stage before it writes any"
    if unit.deployer == "helm":
        return "Helm sends custom kinds in alphabetical order"
    if unit.deployer == "argocd" and name >= vm.identity.name:
        return "within a wave, Argo CD sends custom kinds in the order of their names"
    return ""


def _are_new(vm: Context, dependency: Identity) -> bool:
    """The order matters for one sync only, so without a base nothing is said."""
    before, now = vm.inventory.before(), vm.inventory
    return (
        vm.revision.base is not None
        and not (vm.old or before.definitions(dependency))
        and not (now.live(vm.identity) or now.live(dependency))
    )


def _why_later(dependency: Unit, vm: Unit) -> str:
    if vm.name in dependency.depends_on:
        return f"{dependency.name} depends on {vm.name}"
    if dependency.name != vm.name or dependency.step <= vm.step:
        return ""
    if dependency.step[0] > vm.step[0]:
        return "it is in a later sync phase"
    return f"it is in wave {dependency.step[1]}, and the VM in wave {vm.step[1]}"
