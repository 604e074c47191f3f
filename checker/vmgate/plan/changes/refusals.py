"""Replays one edit of a VM alone, running and off, to find the rules that refuse that edit."""

from typing import NamedTuple

from vmgate.checkers.kubernetes.checker import with_admission_policies
from vmgate.context import Context, Stored
from vmgate.findings import Fault
from vmgate.rules.rulebook import Rulebook
from vmgate.sources.model import Unit
from vmgate.supervisor.admission import admit
from vmgate.supervisor.applying import prepare, request_body
from vmgate.values import Object, drop, put

_POWER_STATE = ("spec", "powerState")
_RECREATE_COMMENT = "# vmgate: recreate"  # every rule about an immutable field names it


class RefusingRules(NamedTuple):
    immutable: frozenset[str] = frozenset()
    while_running: frozenset[str] = frozenset()
    while_off: frozenset[str] = frozenset()  # for whatever reason


def refusing_rules(
    context: Context, rulebook: Rulebook, old: Stored, edited: Object
) -> RefusingRules:
    off = _refusals(context, old, edited, "PoweredOff")
    while_off = frozenset(fault.rule for fault in off)
    fixed = [f.rule for f in off if _RECREATE_COMMENT in (f.help or rulebook.rules[f.rule].remedy)]
    running = [] if fixed else _refusals(context, old, edited, "PoweredOn")
    return RefusingRules(
        frozenset(fixed), frozenset(f.rule for f in running) - while_off, while_off
    )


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
