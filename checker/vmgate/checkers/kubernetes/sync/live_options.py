"""Argo CD's sync options that fail a sync, and those that only the live object still has."""

from collections.abc import Iterator

from vmgate.context import Context, Verdict
from vmgate.findings import Fault
from vmgate.sources.deployers.options import (
    FORCE,
    REPLACE,
    SERVER_SIDE,
    SYNC_OPTIONS,
    SYNC_OPTIONS_FIELD,
    is_server_side,
    own_sync_options,
    with_argocd_options,
)
from vmgate.sources.model import Unit
from vmgate.supervisor.assumptions import verdict_on

_REACHED = ("the base's sync-options annotation reached the cluster",)


def shared_options(context: Context) -> tuple[str, ...]:
    options = context.source.description.options
    return options.sync_options if options else ()


def taken_off(context: Context) -> list[str]:
    """Gives those of Force and Replace that the change removes from the object's annotation."""
    if context.unit.deployer != "argocd" or context.old is None:
        return []
    before, now = own_sync_options(context.old.written), own_sync_options(context.written)
    return [option for option in (FORCE, REPLACE) if option in before and option not in now]


def left_over(context: Context, verdict: Verdict) -> Context | None:
    """Gives the context of the change's own sync, if the live object's options bear on it."""
    if verdict.old is None or not (options := taken_off(context)):
        return None
    own = [*own_sync_options(context.written), *options]
    shared, mode = shared_options(context), context.settings.apply
    return with_unit(context, with_argocd_options(context.unit, shared, mode, own))


def with_unit(context: Context, unit: Unit) -> Context:
    return context._replace(manifest=context.manifest._replace(unit=unit))


def steps_to_remove(context: Context, what: str) -> str:
    _, kind, namespace, name = context.subject
    target = f"-n {namespace} {kind.lower()} {name}" if namespace else f"{kind.lower()} {name}"
    return (
        f"take {what} off in this order: pause automated sync, merge the edit of the annotation,"
        f" run `kubectl annotate {target} {SYNC_OPTIONS}-`, and only then sync"
    )


def blocked(context: Context, verdict: Verdict) -> Iterator[Fault]:
    own, shared, gone = (
        own_sync_options(context.written),
        shared_options(context),
        taken_off(context),
    )
    live = left_over(context, verdict)
    if is_server_side(shared, own) and FORCE in own:
        yield _forced_server_side(context, "this object has")
    elif live is None or live.unit.recreates:
        return
    elif is_server_side(shared, [*own, *gone]) and FORCE in gone:
        fault = _forced_server_side(context, "the live object still has")
        assert context.old
        # If the base already had both, it may never have been applied.
        yield fault if context.old.unit.force else fault._replace(assumes=_REACHED)
    elif live.unit.replace and not context.unit.replace:
        yield from _replaced_once_more(live, verdict)


def _forced_server_side(context: Context, holder: str) -> Fault:
    message = f"{holder} {FORCE}, and Argo CD refuses to force an apply under {SERVER_SIDE}"
    is_live = context.revision.base is None or (
        context.old and FORCE in own_sync_options(context.old.written)
    )
    advice = steps_to_remove(context, FORCE) if is_live else f"drop {FORCE}"
    return Fault("sync-option-blocks-apply", SYNC_OPTIONS_FIELD, message, advice)


def _replaced_once_more(live: Context, verdict: Verdict) -> Iterator[Fault]:
    known = {(fault.rule, fault.path) for fault in verdict.faults if fault.stage == "apply"}
    for refusal in sorted(verdict_on(live).faults, key=lambda fault: len(fault.assumes)):
        if (
            refusal.stage == "apply"
            and refusal.denial
            and (refusal.rule, refusal.path) not in known
        ):
            yield Fault(
                "sync-option-blocks-apply",
                SYNC_OPTIONS_FIELD,
                f"the live object still has {REPLACE}, so this sync replaces it too,"
                f" which is refused ({refusal.rule})",
                steps_to_remove(live, REPLACE),
                assumes=(*refusal.assumes, *_REACHED),
            )
            return
