"""Finds the objects that a change edits, and the VMs that it can affect, without replaying any."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from vmgate.context import Context
from vmgate.engine import Workspace, context_at
from vmgate.inventory.sources import Destination, LoadedSource
from vmgate.kinds import MACHINE_KINDS, NAMED_KINDS, OPERATOR_GROUPS
from vmgate.values import leaves

# An object of these kinds matters only to the VMs that have its name in their manifest.
_USED_BY_NAME = (
    *("ConfigMap", "PersistentVolumeClaim", "Secret", "SealedSecret"),
    *("Subnet", "SubnetSet", "VirtualMachineClass"),
)
_NOT_USED = (*MACHINE_KINDS, "VirtualMachineService")
_LOOKED_UP = (*NAMED_KINDS, "ExternalSecret", "ComputePolicy")


class Deployed:
    """Tells which manifests are deployed. A file may stay in Git when its deployer goes."""

    def __init__(self, removed: Iterable[Context]) -> None:
        self._abandoned = {
            (context.manifest.file, context.identity.kind, context.identity.name)
            for context in removed
            if context.unit.deployer
        }

    def places(self, sources: Iterable[LoadedSource]) -> Iterator[tuple[LoadedSource, int]]:
        """Gives the source and position of each Kubernetes manifest that is."""
        for source in sources:
            if not source.entries or source.description.is_unpromoted:
                continue
            for position, manifest in enumerate(source.load().manifests):
                _, kind, _, name = source.entries[position][0]
                is_abandoned = (
                    not source.deployer and (manifest.file, kind, name) in self._abandoned
                )
                if manifest.pack == "kubernetes" and not is_abandoned:
                    yield source, position


def edited_contexts(workspace: Workspace, deployed: Deployed) -> Iterator[Context]:
    """Gives the manifests that are new, differ or are applied in another way, selected or not."""
    revision = workspace.revision
    if revision.base is None:
        return
    moved = {source.entries[position][0] for source, position in revision.fates}
    for source, position in deployed.places(revision.sources):
        has_fate = source.entries[position][0] in moved
        if has_fate or source in revision.changed:
            context = context_at(workspace, source, position)
            if has_fate or _differs(context):
                yield context


def _differs(context: Context) -> bool:
    if context.old is None:
        return True
    new, old = context.manifest, context.old.manifest
    return (new.value, new.unit, new.recreate) != (old.value, old.unit, old.recreate)


class AffectedVMs:
    """The VMs about which the plan may have something to say."""

    def __init__(self, workspace: Workspace, touched: Sequence[Context]) -> None:
        """`touched` has the manifests that the change edits or removes."""
        self._revision = workspace.revision
        # Without a base every VM is new, and a new config or snapshot may bear on any.
        self._has_all = workspace.base_gate is None or workspace.base_gate.is_edited
        self._places = {(context.source, context.position) for context in touched}
        self._units = {context.unit.name for context in touched}
        self._namespaces: set[tuple[Destination, str]] = set()  # "" stands for all
        self._names: defaultdict[tuple[Destination, str], set[str]] = defaultdict(set)
        for context in touched:
            group, kind, namespace, name = context.identity
            where = context.source.destination, namespace
            if kind in _USED_BY_NAME:
                self._names[where].add(name)
            elif kind in _LOOKED_UP or (group in OPERATOR_GROUPS and kind not in _NOT_USED):
                self._namespaces.add(where)

    def is_synced(self, context: Context) -> bool:
        """Says whether the change gives the deployer of this object something to sync."""
        return context.unit.name in self._units

    def has(self, source: LoadedSource, position: int) -> bool:
        if self._has_all or (source, position) in self._places:
            return True
        manifest, identity = source.load().manifests[position], source.entries[position][0]
        destination = source.destination
        where = destination, identity[2]
        if where in self._namespaces or (destination, "") in self._namespaces:
            return True
        if manifest.unit.name in self._units and (manifest.unit.recreates or manifest.unit.hook):
            return True
        names = self._names.get(where)
        if names and any(type(leaf) is str and leaf in names for _, leaf in leaves(manifest.value)):
            return True
        # A live VM may have drifted.
        definitions = self._revision.cluster(destination).inventory.at(identity)
        return any(other.unit is None for other, _ in definitions)
