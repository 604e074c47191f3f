"""The fields that a change edits, and whether a running VM can take each edit.

Each edit is replayed alone, on the VM running and on the VM off. What the rules admit either way
is then looked up in what is known of the operator.
"""

from vmgate import quantity
from vmgate.checkers.kubernetes.checker import with_admission_policies
from vmgate.context import Context, Stored
from vmgate.conversion import from_hub, to_hub
from vmgate.findings import Fault
from vmgate.kinds import version_of
from vmgate.plan.differences import HIDDEN, Difference, differences
from vmgate.plan.model import Change, Effect
from vmgate.rules.rulebook import Rulebook
from vmgate.sources.model import Unit
from vmgate.supervisor.admission import admit
from vmgate.supervisor.applying import prepare, request_body
from vmgate.supervisor.keys import ZONE_LABEL
from vmgate.values import Object, dig, drop, put

_POWER_STATE = ("spec", "powerState")
_RECREATE_COMMENT = "# vmgate: recreate"  # every rule about an immutable field names it
_MOST_REPLAYS = 200

# By path below `spec`, without list items. The longest match counts.
_HOT = (
    *("powerState", "powerOffMode", "suspendMode", "restartMode", "nextRestartTime"),
    *("volumes", "hardware", "cdrom", "readinessProbe", "resources.requests", "resources.limits"),
    *("cpuAdvanced.latencySensitivity", "memoryAdvanced.reservationLockedToMax"),
    *("network.interfaces.vmxnet3.coalescingScheme", "network.interfaces.vmxnet3.coalescingParams"),
)
_APPLIED_WHEN_OFF = (
    *("className", "class", "resources.size", "cpuAdvanced", "memoryAdvanced"),
    *("advanced.preferHtEnabled", "advanced.hugePages1GEnabled", "advanced.pnumaNodeAffinity"),
    *("advanced.timeTrackerLowLatencyEnabled", "advanced.cpuAffinityExclusiveNoStatsEnabled"),
    *("advanced.vmxSwapEnabled", "network.interfaces.vmxnet3"),
)
_EFFECTS: dict[str, Effect] = dict.fromkeys(_HOT, "hot")
_EFFECTS |= dict.fromkeys(_APPLIED_WHEN_OFF, "power-off")


def changes_of(context: Context, rulebook: Rulebook, old: Stored | None) -> list[Change]:
    """`old` is None if the manifest is too broken to be replayed."""
    if old is None:
        assert context.old
        found = differences(context.old.written, context.written)
        return [Change(each.field, each.before, each.after, "unknown") for each in found]
    new = prepare(context).applied
    before = old.applied or old.object
    changes = []
    if before["apiVersion"] != new["apiVersion"]:
        if old.applied:
            changes.append(Change("apiVersion", before["apiVersion"], new["apiVersion"], "hot"))
        before = from_hub(to_hub(before, None, context.target), version_of(new), context.target)
    for number, each in enumerate(differences(before, new)):
        # An apply leaves alone what only the live VM has.
        if old.applied or each.after is not None:
            change = Change(each.field, each.before, each.after, "unknown")
            changes.append(
                _with_effect(change, each, context, rulebook, old)
                if number < _MOST_REPLAYS
                else change
            )
    return changes


def without_stray_secrets(change: Change) -> Change:
    """In a malformed manifest, a new field may be a secret that has slipped from under its key."""
    is_new = change.before is None or isinstance(change.after, dict | list)
    return change._replace(after=HIDDEN) if is_new and change.after is not None else change


def _with_effect(
    change: Change, difference: Difference, context: Context, rulebook: Rulebook, old: Stored
) -> Change:
    if difference.keys == _POWER_STATE:
        return change._replace(effect="hot")
    if context.manifest.placeholders and change.after in list(context.placeholders):
        return change
    off = _refusals(context, old, difference.edited, "PoweredOff")
    rules = rulebook.rules
    if fixed := {f.rule for f in off if _RECREATE_COMMENT in (f.help or rules[f.rule].remedy)}:
        return change._replace(effect="immutable", rules=sorted(fixed))
    running = _refusals(context, old, difference.edited, "PoweredOn")
    if blocking := {fault.rule for fault in running} - {fault.rule for fault in off}:
        return change._replace(effect="power-off", rules=sorted(blocking))
    effect = _effect_if_admitted(difference, old.object["spec"])
    # An edit that is refused for some other reason must not look harmless.
    return change if off and effect == "hot" else change._replace(effect=effect)


def _refusals(context: Context, old: Stored, manifest: Object, power_state: str) -> list[Fault]:
    """Uses server-side apply, so that the answer depends on the field and not on the deployer."""
    written = drop(manifest, _POWER_STATE)
    edited = context.manifest._replace(value=written, unit=Unit())
    context = with_admission_policies(context)._replace(manifest=edited, not_checked=set())
    old = old._replace(
        object=put(old.object, _POWER_STATE, power_state),
        applied=old.applied and drop(old.applied, _POWER_STATE),
        status=old.status and old.status | {"powerState": power_state},
    )
    prepared = prepare(context)
    if not prepared.is_decodable:
        return []
    faults = admit(context, request_body(context, prepared, old), old, context.user).faults
    return [fault for fault in faults if fault.stage == "apply"]


def _effect_if_admitted(difference: Difference, old_spec: Object) -> Effect:
    top, *keys = difference.keys
    if keys == ["labels", ZONE_LABEL]:  # admitted only if placement chose that very zone
        return "unknown"
    if top == "metadata" or _is_hot_add(difference, old_spec):
        return "hot"
    if keys == ["network", "interfaces"]:  # one is added or removed
        return "power-off"
    prefixes = (".".join(keys[:end]) for end in range(len(keys), 0, -1))
    return next((_EFFECTS[prefix] for prefix in prefixes if prefix in _EFFECTS), "unknown")


def _is_hot_add(difference: Difference, old_spec: Object) -> bool:
    """More CPUs or memory, for a VM that was set up to take them while it runs."""
    match difference.keys:
        case ("spec", "resources", "size", ("cpu" | "memory") as resource):
            had = dig(old_spec, "resources", "size", resource)
        case _:
            return False
    if None in (had, difference.after) or not dig(old_spec, f"{resource}Advanced", "hotAddEnabled"):
        return False
    return quantity.parse(difference.after).nanos > quantity.parse(had).nanos
