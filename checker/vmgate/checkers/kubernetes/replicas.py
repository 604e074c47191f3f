"""Replays the template of a replica set as the VM that the operator makes of it."""

from collections.abc import Iterator
from typing import NamedTuple

from vmgate.apiserver.crds import catalog
from vmgate.context import Context, Verdict
from vmgate.conversion import HUB
from vmgate.findings import Condition, Fault, Location, Origin
from vmgate.kinds import VM_KIND, VM_OPERATOR
from vmgate.releases import LATEST
from vmgate.supervisor.assumptions import verdict_on
from vmgate.values import FieldPath, dig

_TEMPLATE = ("spec", "template")
_PARTS = (("spec",), ("metadata", "labels"), ("metadata", "annotations"))
_LONGEST_PREFIX = 58  # what the server keeps of a `generateName`
_NOT_CREATED = Condition("VirtualMachinesCreated", "VirtualMachineCreationFailed")
# The replica set has rules of its own for these.
_TOLD_ALREADY = ("class-not-found", "claim-not-found", "secret-not-found")


class _TemplateOrigin(NamedTuple):
    """Finds the fields of the VM in the replica set."""

    whole: Origin

    def locate(self, path: FieldPath, *, on_key: bool = False) -> Location:
        return self.whole.locate(_in_replica_set(path), on_key=on_key)

    def is_verbatim(self) -> bool:
        return False


def template_faults(context: Context, verdict: Verdict) -> Iterator[Fault]:
    """Yields what a new replica would meet, at the fields of the template."""
    if not (verdict.replay and verdict.replay.is_admitted):
        return
    replica = _as_replica(context)
    if replica is None or dig(verdict.replay.stored.object, "spec", "replicas") == 0:
        return
    told = {(fault.rule, fault.path) for fault in verdict.faults}
    for fault in verdict_on(replica).faults:
        if fault.origin:
            yield fault
        elif fault.rule not in _TOLD_ALREADY and (
            fault.stage != "advice" or _is_stated(fault.path)
        ):
            moved = _moved(fault)
            if (moved.rule, moved.path) not in told:
                yield moved


def _as_replica(context: Context) -> Context | None:
    kind = context.catalog.kind(VM_OPERATOR, VM_KIND)
    newest = catalog.bundled(LATEST).kind(VM_OPERATOR, VM_KIND)
    template = dig(context.written, *_TEMPLATE, default={})
    if not (kind and newest and context.version.name in kind.versions and dig(template, "spec")):
        return None
    versions = {**newest.versions, **kind.versions}
    name = f"{context.identity.name}-"[:_LONGEST_PREFIX] + "xxxxx"
    stated = dig(template, "metadata", default={})
    metadata = {key: stated[key] for key in ("labels", "annotations") if key in stated}
    value = {
        "apiVersion": context.written["apiVersion"],
        "kind": VM_KIND,
        "metadata": {**metadata, "name": name},
        "spec": template["spec"],
    }
    manifest = context.manifest._replace(
        value=value,
        origin=_TemplateOrigin(context.manifest.origin),
        # The operator creates a replica once, and never applies the template to it again.
        unit=context.unit._replace(create_only=True, replace=False),
        placeholders=tuple(p[2:] for p in context.manifest.placeholders if p[:2] == _TEMPLATE),
    )
    return context._replace(
        manifest=manifest,
        identity=context.identity._replace(kind=VM_KIND, name=name),
        old=None,
        settings=context.settings._replace(privileged=True, apply="client"),
        kind=kind,
        version=versions[context.version.name],
        hub=versions[HUB],
        versions=versions,
        policies=None,
    )


def _is_stated(path: FieldPath) -> bool:
    """Says whether the template supplies this part of the VM."""
    return any(path[: len(part)] == part for part in _PARTS)


def _in_replica_set(path: FieldPath) -> FieldPath:
    return (*_TEMPLATE, *path) if _is_stated(path) else path


def _moved(fault: Fault) -> Fault:
    pointers = [p if p.owner else p._replace(path=_in_replica_set(p.path)) for p in fault.pointers]
    fault = fault._replace(
        path=_in_replica_set(fault.path), pointers=tuple(pointers), denial=None, fix=None
    )
    if fault.stage != "apply":
        return fault
    return fault._replace(
        stage="advice",
        condition=_NOT_CREATED,
        consequence="The apply succeeds, then each VM that the replica set creates is refused.",
    )
