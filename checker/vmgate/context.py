"""Defines what a checker gets and what it answers, and the requests of a replay."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple, Protocol

from vmgate.apiserver.crds.catalog import Catalog, Kind, Version
from vmgate.config.model import ApplyMode, Config, Settings
from vmgate.findings import Fault, Identity, NotChecked, Subject
from vmgate.inventory.ownership.model import Fate
from vmgate.inventory.revisions import Cluster, Revision
from vmgate.inventory.sources import LoadedSource
from vmgate.inventory.view import View
from vmgate.kinds import VM, is_namespaced
from vmgate.releases import Target
from vmgate.sources.model import Manifest, Unit
from vmgate.values import FieldPath, Object

User = Literal["tenant", "privileged", "operator"]
Layer = Literal["mutation", "validation", "power-on", "advice", "manifest", "removal"]

DEFAULT_BUILD = "v0.0.0"


class Assumptions(NamedTuple):
    """What the replay takes for granted where the input does not say."""

    mode: ApplyMode = "server"
    boot_disk: bool = True  # an image whose disks are not known has one, at SCSI 0:0
    build: str = DEFAULT_BUILD  # the operator's build version
    has_history: bool = False  # earlier updates explain the faults that `explainedByHistory` marks


class Rules(Protocol):
    """The rules that are on for a manifest."""

    def check_request(self, layer: Layer, request: "Request") -> list[Fault]: ...

    def check_document(
        self,
        context: "Context",
        kind: str,
        obj: Object,
        old: Object | None,
        facts: Any,
        placeholders: frozenset[str],
    ) -> list[Fault]: ...

    def layer_of(self, rule_id: str) -> str: ...

    def is_ignored(self, rule_id: str) -> bool: ...

    def team_checks(self, group: str, kind: str) -> bool: ...


class AdmissionPolicies(Protocol):
    """The ValidatingAdmissionPolicies that are bound in a manifest's cluster."""

    def refusals(self, request: "Request", sent: Object) -> list[Fault]: ...

    @property
    def remarks(self) -> list[Fault]:
        """The faults from bindings with the action Warn or Audit, for the requests so far."""


class Context(NamedTuple):
    """One manifest with its settings, target, inventory and old form.

    For Omni and OpenShift the manifest is the first of the pack's documents in a file, and the
    checker covers them all.
    """

    manifest: Manifest
    identity: Identity
    placeholders: frozenset[str]  # the manifest's strings that stand for something else
    old: "Context | None"  # the same object in the base
    rules: Rules
    # Whether a baseline or a comment covers a fault of that context. None without a base.
    is_accepted: "Callable[[Context, Fault], bool] | None"

    # Where it was written.
    config: Config
    settings: Settings
    revision: Revision
    source: LoadedSource
    position: int  # among the manifests of the source

    # Where it is applied.
    target: Target
    cluster: Cluster
    inventory: View

    # Its schemas.
    catalog: Catalog
    kind: Kind | None  # None if there is no CRD for it
    is_known: bool  # it has a schema, or a rule names its kind
    version: Version  # the manifest's own
    hub: Version  # the one that webhooks see
    versions: Mapping[str, Version]

    # A checker adds to these.
    not_checked: set[NotChecked]
    files_read: set[str]  # besides the source's own

    # The replay varies these.
    assumptions: Assumptions = Assumptions()
    blanks: tuple[FieldPath, ...] = ()  # mappings and lists for which a placeholder stood
    policies: AdmissionPolicies | None = None  # None unless one is bound

    fate: Fate | None = None  # only of a manifest of the base that the change does not keep
    facts: Object | None = None  # None unless it is of a built-in kind that is checked in full

    @property
    def written(self) -> Object:
        return self.manifest.value

    @property
    def unit(self) -> Unit:
        return self.manifest.unit

    @property
    def is_vm(self) -> bool:
        return self.identity[:2] == VM

    @property
    def is_namespaced(self) -> bool:
        return self.kind.namespaced if self.kind else is_namespaced(*self.identity[:2])

    @property
    def user(self) -> User:
        """Who applies the manifest."""
        if not self.settings.privileged:
            return "tenant"
        always = "PrivilegedUsersAlwaysCount" in self.target.behaviours
        return (
            "privileged" if always or "AutoVADPBackupRestore" in self.target.features else "tenant"
        )

    @property
    def subject(self) -> Subject:
        _, kind, namespace, name = self.identity
        api_version = str(self.written.get("apiVersion") or "")
        return Subject(api_version, kind, namespace if self.is_namespaced else "", name)


class Stored(NamedTuple):
    """An object in the cluster."""

    object: Object  # in the hub version, without its status
    applied: Object | None = None  # the manifest that was applied last
    patches: tuple[tuple[Object, Object], ...] = ()  # the operator's edits, as before and after
    status: Object | None = None  # the status fields that the input gives
    is_live: bool = False  # read from the cluster, not replayed from the base


class Request(NamedTuple):
    """One create or update, as a webhook sees it."""

    context: Context
    object: Object
    old: Stored | None
    user: User


class Replay(NamedTuple):
    """How the requests for one manifest went, under one set of assumptions."""

    faults: list[Fault]
    stored: Stored  # how the object ends up, or after a refusal how it would have
    is_admitted: bool  # for a VM, the operator's first update is admitted too


class Verdict(NamedTuple):
    """What a checker says about a context."""

    faults: list[Fault]
    outcome: Object | None = None  # `slots` or `sync`, as the JSON report has them
    replay: Replay | None = None  # under the first assumptions
    old: Stored | None = None  # what the cluster held before
