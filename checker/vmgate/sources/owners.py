"""The deployer objects that own what they apply, and their settings that bear on deletion."""

from collections.abc import Mapping
from typing import NamedTuple


class OwnerId(NamedTuple):
    """Tells the deployer objects of one revision apart."""

    kind: str  # Application, ApplicationSet, Kustomization or HelmRelease
    name: str
    namespace: str  # empty if it is not known
    home: str  # `prod` for all that is reached from the folder `clusters/prod`
    cluster: str  # where the object itself is
    path: str  # of the source that holds it

    @property
    def title(self) -> str:
        return f'the {self.kind} "{self.name}"'


class Guards(NamedTuple):
    """What an object's own labels and annotations say about its deletion."""

    argocd_prune: str = ""  # the value of the sync option
    argocd_delete: str = ""
    argocd_hook: bool = False
    flux_keeps: bool = False
    helm_keeps: bool = False
    helm_hook: bool = False


class ReleaseTarget(NamedTuple):
    """Flux uninstalls a release when one of these changes. An empty one is not compared."""

    name: str = ""
    target_namespace: str = ""
    storage_namespace: str = ""
    chart_name: str = ""


class Owner(NamedTuple):
    id: OwnerId
    file: str
    parents: tuple[OwnerId, ...] = ()  # those that apply or generate it
    guards: Guards = Guards()  # against those parents

    # Each of these is a clause that follows the owner's title, or empty if it does not hold.
    keeps_stale: str = ""  # why it does not delete an object that it no longer applies
    keeps_all: str = ""  # why its objects outlive it
    cascades: str = ""  # why they do not

    is_suspended: bool = False
    keeps_last: bool = False  # it does not prune when it has nothing left to apply
    prune_option: str = ""  # an Application's sync option, for objects that have none
    delete_option: str = ""
    release: ReleaseTarget = ReleaseTarget()

    target: str = ""  # the cluster that it applies to, as it names it
    repository: str = ""  # the source of a Kustomization
    waits_for: tuple[str, ...] = ()  # the names of the Kustomizations that it depends on
    sources: int = 0  # how many it applies
    generators: str = ""  # of an ApplicationSet, as text to compare
    gaps: frozenset[str] = frozenset()  # why it may apply more than vmgate sees


Owners = Mapping[OwnerId, Owner]
