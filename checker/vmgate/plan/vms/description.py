"""A VM as it will be: its size, policy, slots and zones."""

from vmgate.context import Context, Request, Verdict
from vmgate.errors import Unknown
from vmgate.plan.model import PlannedObject, Policy, Size, Zone
from vmgate.plan.unknowns import as_far_as_known
from vmgate.plan.vms.devices import hardware_of
from vmgate.supervisor.keys import ZONE_LABEL
from vmgate.supervisor.zones import policy
from vmgate.supervisor.zones.fit import zone_fit
from vmgate.supervisor.zones.power_on import LiveConfiguration
from vmgate.values import dig

_MODES = ("createMode", "updateMode", "powerOnMode")


def described(machine: PlannedObject, context: Context, verdict: Verdict) -> PlannedObject:
    if verdict.replay is None:
        return machine
    request = Request(context, verdict.replay.stored.object, verdict.old, context.user)
    with as_far_as_known(context):
        machine = machine._replace(size=size_of(request))
    with as_far_as_known(context):
        machine = machine._replace(policy=_policy(request))
    with as_far_as_known(context):
        controllers, devices = hardware_of(request, verdict.replay.stored.applied or {})
        machine = machine._replace(controllers=controllers, devices=devices)
    with as_far_as_known(context):
        return machine._replace(zones=_zones(request))
    return machine


def size_of(request: Request) -> Size:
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
