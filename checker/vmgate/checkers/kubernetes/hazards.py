"""Faults that lie in how objects are deployed together, not in any one of them."""

from collections.abc import Iterator

from vmgate.checkers.kubernetes.sync_options import at_sync_options
from vmgate.context import Context, Verdict
from vmgate.findings import Fault, Identity, Pointer
from vmgate.inventory.sources import LoadedSource
from vmgate.kinds import resolve
from vmgate.sources.deployers.options import flux_says
from vmgate.sources.model import Unit
from vmgate.supervisor import keys
from vmgate.supervisor.zones import policy
from vmgate.values import FieldPath, dig

_DEPLOYERS = {"argocd": "Argo CD", "flux": "Flux", "helm": "Helm"}
_ARGO = "argocd.argoproj.io/"
_CLAIM = "PersistentVolumeClaim"
_HOLD_DATA = ("VirtualMachine", "VirtualMachineReplicaSet", _CLAIM)


def defined_twice(context: Context) -> Iterator[Fault]:
    """Loose files are alternatives; a file or a unit is applied as a whole."""
    definitions = context.inventory.definitions(context.identity)
    if len(definitions) < 2 or not context.identity.name:
        return
    for source, position in definitions:
        if (source, position) == (context.source, context.position):
            return
        if source is context.source or (context.source.unit and source.unit == context.source.unit):
            first = source.locate(position, ("metadata", "name"))
            what = f'{context.identity.kind} "{context.identity.name}"'
            message = f"{what} is also defined at {first.file}:{first.line}, and both are applied"
            fault = Fault("duplicate-object", ("metadata", "name"), message, stage="advice")
            if context.unit.deployer == "flux":
                message = f"{what} is also defined at {first.file}:{first.line}, so the build fails"
                fault = fault._replace(message=message, stage="read", severity="error")
            yield fault
            return


def under_deployer(context: Context, verdict: Verdict) -> list[Fault]:
    """The verdict's faults as they turn out under the manifest's deployer, and its hazards."""
    unit, faults = context.unit, verdict.faults
    if unit.deployer == "argocd" and unit.apply == "client":
        faults = [_dropped(fault) if fault.rule == "unknown-field" else fault for fault in faults]
    if faults and unit.deployer == "argocd":
        faults = at_sync_options(context, faults)
    deletions = (*_deleted_by_force(context, verdict), *_deleted_at_sync(context))
    return [*faults, *deletions, *_applied_too_early(context)]


def _dropped(unknown_field: Fault) -> Fault:
    """Unlike kubectl, Argo CD does not ask the server for strict validation."""
    message = f"{unknown_field.message}; under Argo CD's client-side apply it is silently dropped"
    return unknown_field._replace(message=message, stage="advice", denial=None)


def _deleted_by_force(context: Context, verdict: Verdict) -> Iterator[Fault]:
    unit = context.unit
    stages = ("apply", "next-apply") if verdict.old else ("next-apply",)
    refusals = [f for f in verdict.faults if f.stage in stages and _is_called_invalid(f, context)]
    if (
        refusals
        and not unit.recreates
        and (unit.force or unit.sync.uninstalls or _was_forced(context))
    ):
        refusal = min(refusals, key=lambda fault: len(fault.assumes))
        which = "this update" if refusal.stage == "apply" else "the next apply"
        yield Fault(
            "force-deletes-object",
            refusal.path,
            f"{_DEPLOYERS.get(unit.deployer, 'the deployer')} will DELETE {context.identity.kind}"
            f' "{context.identity.name}": {which} is refused ({refusal.rule}) and force is on'
            + (", so its disk is deleted" if context.identity.kind == _CLAIM else ""),
            stage="advice",
            assumes=refusal.assumes,
        )


def _is_called_invalid(fault: Fault, context: Context) -> bool:
    """Only an answer of 422 makes a deployer delete. A mutating webhook refuses with 403."""
    if fault.denial is None or context.rules.layer_of(fault.rule) == "mutation":
        return False
    if context.facts is not None and not fault.denial.path:
        # A patch that does not decode gets 422. Expansion, quota and the CSI driver give 403.
        return fault.denial.type == "Invalid" and context.unit.apply == "client"
    if fault.rule in ("duplicate-entry", "list-key-missing"):
        return context.unit.apply == "client"  # server-side apply cannot merge, and says 500
    is_undecodable = fault.rule == "wrong-type" and fault.path[:1] == ("metadata",)
    return not is_undecodable and fault.denial.type != "Unknown"


def _was_forced(context: Context) -> bool:
    """Flux also obeys the mark on the live object, which a refused update cannot take off."""
    if context.unit.deployer != "flux" or context.old is None:
        return False
    return flux_says(context.old.written, "force") == "enabled"


def _deleted_at_sync(context: Context) -> Iterator[Fault]:
    unit, (_, kind, _, name) = context.unit, context.identity
    if not unit.recreates or kind not in _HOLD_DATA:
        return
    is_forced = unit.force and unit.replace
    cause = "Force=true and Replace=true are both set" if is_forced else "it is a hook"
    is_argo_hook = dig(context.written, "metadata", "annotations", _ARGO + "hook")
    hook = _ARGO + "hook" if is_argo_hook else "helm.sh/hook"
    yield Fault(
        "deleted-at-every-sync",
        ("metadata", "annotations", _ARGO + "sync-options" if is_forced else hook),
        f'{_DEPLOYERS[unit.deployer]} will DELETE {kind} "{name}"'
        f" and create it anew whenever it is synced: {cause}",
        stage="advice",
        severity=None if is_forced else "warning",  # a hook may well be a throwaway VM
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
