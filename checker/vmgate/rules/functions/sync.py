"""Functions for the rules on what a deployer compares."""

from collections.abc import Callable
from typing import Any

from vmgate.context import Request
from vmgate.conversion import from_hub
from vmgate.rules.evaluation.vm_facts import VMFacts
from vmgate.supervisor.sync import drift, ignored
from vmgate.values import FieldPath, Object, dig, leaves, spell


def _drifted_fields(vm: VMFacts) -> list[Object]:
    """Gives the fields that keep a VM OutOfSync under Argo CD.

    Each has its `path`, its `name`, and `how` the stored one differs: `longer`, `changed` or
    `missing`.
    """
    found = drift.lasting(vm.request.context, vm.request.object)
    return [_field(path) | {"how": how} for path, how in found]


def _lost_edits(vm: VMFacts) -> list[Object]:
    """Gives the `path` and `name` of each edited field whose live value the deployer keeps."""
    unit = vm.request.context.unit
    is_kept = unit.deployer == "flux" or unit.sync.keeps_ignored
    return list(map(_field, _ignored_edits(vm.request))) if is_kept else []


def _waiting_edits(vm: VMFacts) -> list[Object]:
    """Gives the `path` and `name` of each edit, if Argo CD sends them all but compares none."""
    context, _, old, _ = vm.request
    unit = context.unit
    if unit.deployer != "argocd" or unit.sync.keeps_ignored or not (old and context.old):
        return []
    edits = _ignored_edits(vm.request)
    if not edits:
        return []
    before, after = (
        {
            path: v
            for path, v in leaves(ignored.without(obj, ignored.patterns_for(context)))
            if v != {}
        }
        for obj in (context.old.written, context.written)
    )
    return list(map(_field, edits)) if before == after else []


def _ignored_edits(request: Request) -> list[FieldPath]:
    context, _, old, _ = request
    if not (context.unit.sync.ignores and old and context.old):
        return []
    before, after = context.old.written, context.written
    live = from_hub(old.object, context.version.name, context.target)

    def is_there_already(path: FieldPath) -> bool:
        was, now, held = (dig(obj, *path) for obj in (before, after, live))
        adds = any(drift.differences(now, was))
        return now == held or (adds and not any(drift.differences(now, held)))

    return [p for p in ignored.edits(context, before, after, live) if not is_there_already(p)]


def _field(path: FieldPath) -> Object:
    return {"path": list(path), "name": spell(path)}


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "driftedFields": _drifted_fields,
    "lostEdits": _lost_edits,
    "waitingEdits": _waiting_edits,
}
