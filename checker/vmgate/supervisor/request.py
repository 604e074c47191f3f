"""The surroundings of one object's replay, and the requests that it is made of."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from vmgate.apiserver.crds.catalog import Version
from vmgate.config.model import ApplyMode, Settings
from vmgate.findings import Fault, Identity, NotChecked
from vmgate.inventory.view import View
from vmgate.kinds import VM_OPERATOR
from vmgate.sources.model import Unit
from vmgate.values import FieldPath, Object

User = Literal["tenant", "privileged", "operator"]
Layer = Literal["mutation", "validation", "power-on", "advice", "manifest", "removal"]

DEFAULT_BUILD = "v0.0.0"
PLACEHOLDERS = NotChecked(
    "fields that hold a placeholder", "give its value under `variables` in the config"
)


class Assumptions(NamedTuple):
    """What the replay takes for granted where the input does not say."""

    mode: ApplyMode = "server"
    boot_disk: bool = True  # an image whose disks are not known has one, at SCSI 0:0
    build: str = DEFAULT_BUILD  # the operator's build version


class Scene(NamedTuple):
    identity: Identity
    namespaced: bool
    written: Object  # the manifest
    placeholders: frozenset[str]  # its strings that stand for something else
    unit: Unit
    settings: Settings
    target: str
    features: frozenset[str]
    network: str | None
    cluster: View
    version: Version  # the manifest's
    hub: Version  # the one that webhooks see
    versions: Mapping[str, Version]
    judge: "Judge"
    not_checked: set[NotChecked]  # collects what could not be checked
    blanks: tuple[FieldPath, ...] = ()  # mappings and lists for which a placeholder stood
    assumptions: Assumptions = Assumptions()
    # The refusals of admission policies, if there are any, given the object in the version sent.
    policies: "Callable[[Request, Object], list[Fault]] | None" = None


class Stored(NamedTuple):
    """An object in the cluster."""

    object: Object  # in the hub version, without its status
    applied: Object | None = None  # the manifest that was applied last
    patches: tuple[tuple[Object, Object], ...] = ()  # the operator's, each as before and after
    status: Object | None = None  # the keys that are known rather than modelled
    is_live: bool = False  # read from the cluster, not replayed from the base


class Request(NamedTuple):
    """What a webhook sees."""

    scene: Scene
    object: Object
    old: Stored | None
    user: User


Judge = Callable[[Layer, Request], list[Fault]]


def is_vm(scene: Scene) -> bool:
    return scene.identity[:2] == (VM_OPERATOR, "VirtualMachine")


def user_of(scene: Scene) -> User:
    return "privileged" if scene.settings.privileged else "tenant"
