"""What keeps each deployer from deleting an object, and how to put that in place."""

from typing import NamedTuple

from vmgate.sources.owners import Guards, Owner

_ANNOTATIONS = {
    "Application": "argocd.argoproj.io/sync-options: Prune=false,Delete=false",
    "Kustomization": "kustomize.toolkit.fluxcd.io/prune: disabled",
    "HelmRelease": "helm.sh/resource-policy: keep",
}
_OLDER_ARGOCD = "Argo CD is older than 3.4, and so ignores {} on an Application"


class Protection(NamedTuple):
    clause: str  # follows "but"
    fails_if: str = ""  # when it has no effect


def against_pruning(owner: Owner, guards: Guards, *, is_empty: bool) -> Protection | None:
    """`is_empty` says that the owner has nothing left to apply."""
    kind = owner.id.kind
    if owner.keeps_stale:
        return Protection(owner.keeps_stale)
    if kind == "Application" and guards.argocd_hook:
        return Protection("does not prune a hook")
    if own := _own_protection(kind, guards, "Prune", guards.argocd_prune):
        return own
    if owner.is_suspended:
        return Protection("is suspended, and deletes it only once it is resumed")
    if is_empty and owner.keeps_last:
        return Protection("deletes its last objects only with allowEmpty or in a manual sync")
    return None if guards.argocd_prune else _inherited("Prune", owner.prune_option)


def against_cascade(owner: Owner, guards: Guards) -> Protection | None:
    """Says what spares one object when its owner is deleted together with the others."""
    kind = owner.id.kind
    if kind == "Application" and guards.helm_keeps:
        return Protection(f"honours {_ANNOTATIONS['HelmRelease']}")
    if own := _own_protection(kind, guards, "Delete", guards.argocd_delete):
        return own
    return None if guards.argocd_delete else _inherited("Delete", owner.delete_option)


def _own_protection(kind: str, guards: Guards, option: str, value: str) -> Protection | None:
    if kind == "Application" and value == "false":
        return Protection(f"honours {option}=false")
    if kind == "Application" and value == "confirm":
        return Protection(f"deletes it only once someone confirms that ({option}=confirm)")
    if kind == "HelmRelease" and guards.helm_hook:
        return Protection("does not delete a hook")
    is_kept = {"Kustomization": guards.flux_keeps, "HelmRelease": guards.helm_keeps}.get(kind)
    return Protection(f"honours {_ANNOTATIONS[kind]}") if is_kept else None


def _inherited(option: str, value: str) -> Protection | None:
    if value not in ("false", "confirm"):
        return None
    setting = f"{option}={value}"
    return Protection(f"has the sync option {setting}", _OLDER_ARGOCD.format(setting))


def steps_before_pruning(owner: Owner) -> str:
    annotation = _ANNOTATIONS.get(owner.id.kind)
    return _in_order(f"annotates it with {annotation}") if annotation else ""


def steps_before_cascade(owner: Owner) -> str:
    kind, title = owner.id.kind, owner.id.title
    if kind == "Kustomization":
        return _in_order(f"sets prune: false on {title}, with no deletionPolicy but Orphan")
    if kind != "Application":
        return steps_before_pruning(owner)
    for parent in owner.parents:
        if parent.kind == "ApplicationSet":
            setting = "syncPolicy.preserveResourcesOnDeletion"
            return _in_order(f"sets {setting} on {parent.title}, with no finalizer in its template")
    return _in_order(f"takes the resources finalizer off {title}")


def _in_order(first: str) -> str:
    return (
        f"to keep it, first merge a change that only {first}, "
        "wait until that is applied, and then make this change"
    )
