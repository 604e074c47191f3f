"""One manifest in its surroundings: what it can look up, and what it was before."""

from functools import cached_property
from typing import TYPE_CHECKING

from vmgate.apiserver.crds import catalog
from vmgate.apiserver.crds.catalog import Kind
from vmgate.findings import Identity
from vmgate.inventory.revisions import BINDINGS, Revision, destination_of
from vmgate.inventory.sources import LoadedSource, placeholders_of
from vmgate.inventory.view import View
from vmgate.kinds import OPERATOR_GROUPS, is_namespaced, version_of
from vmgate.rules.rulebook import Rulebook
from vmgate.supervisor import keys
from vmgate.supervisor.applying import Prepared, prepare
from vmgate.supervisor.live import from_live
from vmgate.supervisor.replay import replay_base
from vmgate.supervisor.request import Assumptions, Scene, Stored, is_vm

if TYPE_CHECKING:
    from vmgate.checkers.kubernetes.admission_policy import PolicyEvaluator

# For a kind that only rules know, such as PersistentVolumeClaim.
_ANYTHING = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
_SCHEMALESS = catalog.Version({"name": ""}, lambda _: _ANYTHING, tuple, "")


class Case:
    def __init__(
        self, revision: Revision, shelf: LoadedSource, position: int, rulebook: Rulebook
    ) -> None:
        self.revision = revision
        self.shelf = shelf
        self.position = position
        self.rulebook = rulebook
        self.manifest = shelf.loaded.manifests[position]
        self.identity = Identity(*shelf.entries[position][0])
        self.settings = shelf.source.settings
        self.destination = destination_of(shelf.source)
        self.cluster = revision.cluster(self.destination)
        self.catalog = self.cluster.catalog(self.settings)
        self.kind = self.catalog.kind(self.identity.group, self.identity.kind)
        self.view = View(
            self.cluster.inventory, self.identity.namespace, shelf.source.unit.name, shelf.file
        )
        self.not_checked = self.view.not_checked

    @cached_property
    def evaluator(self) -> "PolicyEvaluator | None":
        """None unless some ValidatingAdmissionPolicy is bound."""
        if not self.cluster.inventory.at(BINDINGS):
            return None
        from vmgate.checkers.kubernetes.admission_policies import evaluator_for

        return evaluator_for(self)

    @cached_property
    def scene(self) -> Scene | None:
        """None if there is neither a schema for the manifest nor a rule that names its kind."""
        manifest, identity, kind = self.manifest, self.identity, self.kind
        if manifest.pack != "kubernetes":
            return None
        if kind is not None:
            versions = _with_hub(kind)
            version = kind.versions.get(version_of(manifest.value))
        elif identity.group in OPERATOR_GROUPS:
            return None  # rules name some kinds that an older target does not have
        else:
            versions = {}
            version = _SCHEMALESS if identity[:2] in self.rulebook.kinds else None
        if version is None:
            return None
        converts = identity.group in OPERATOR_GROUPS
        return Scene(
            identity=identity,
            namespaced=kind.namespaced if kind else is_namespaced(*identity[:2]),
            written=manifest.value,
            placeholders=placeholders_of(manifest),
            unit=manifest.unit,
            settings=self.settings,
            target=self.cluster.target,
            features=self.cluster.features(self.settings),
            network=self.settings.network or self.cluster.state.network,
            cluster=self.view,
            version=version,
            hub=versions.get(keys.HUB_VERSION, version) if converts else version,
            versions=versions,
            judge=self.rulebook.judge,
            not_checked=self.not_checked,
            policies=self.evaluator,
        )

    @cached_property
    def earlier(self) -> "Case | None":
        """The same object in the base revision."""
        base = self.revision.base
        if base is None:
            return None
        entries = base.cluster(self.destination).inventory.at(self.identity)
        candidates = [(s, position) for s, position in entries if isinstance(s, LoadedSource)]
        place = self.shelf.unit, self.shelf.file
        matches = [entry for entry in candidates if (entry[0].unit, entry[0].file) == place]
        if not matches:
            # A definition that is still there is an alternative; one that is gone has moved here.
            current = {(s.unit, s.file) for s, _ in self.view.definitions(self.identity)}
            moved = [entry for entry in candidates if (entry[0].unit, entry[0].file) not in current]
            matches = sorted(moved, key=lambda entry: entry[0].unit != self.shelf.unit)
        if not matches:
            return None
        same = (self.shelf, self.position)
        shelf, position = same if same in matches else matches[0]
        case = Case(base, shelf, position, self.rulebook)
        case.not_checked = case.view.not_checked = self.not_checked
        case.view.lookups = self.view.lookups
        return case

    def past(self, assumptions: Assumptions, manifest: Prepared) -> Stored | None:
        """What the cluster holds before this manifest is applied."""
        unit = self.manifest.unit
        if (
            self.revision.base is None
            or self.manifest.recreate
            or unit.recreates
            or unit.create_only
        ):
            return None
        assert self.scene
        scene = self.earlier.scene if self.earlier else None
        is_edited = scene is not None and scene.written is not self.scene.written
        before = prepare(scene) if scene and is_edited else manifest
        if is_vm(self.scene) and (live := self.view.live(self.identity)):
            return from_live(live, before.applied if scene else None, manifest.applied, self.scene)
        if scene is None:
            return None
        return replay_base(scene._replace(assumptions=assumptions), before, self.manifest.value)


def _with_hub(kind: Kind) -> dict[str, catalog.Version]:
    """The replay always works in the newest version, whichever the target stores."""
    if keys.HUB_VERSION in kind.versions or kind.group not in OPERATOR_GROUPS:
        return kind.versions
    newest = catalog.bundled("latest").kind(kind.group, kind.kind)
    return {**newest.versions, **kind.versions} if newest else kind.versions
