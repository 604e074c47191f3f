"""When Argo CD and Helm create an object that is marked as a hook, and when they delete it."""

from vmgate import fields
from vmgate.sources.model import Hook, Unit
from vmgate.values import Object

ARGOCD_HOOK, HELM_HOOK = "argocd.argoproj.io/hook", "helm.sh/hook"
_PHASES = {"PreSync": -1, "Sync": 0, "PostSync": 1, "SyncFail": 2}
_AFTER_ALL_PHASES = 3
_HELM_PHASES = {
    **dict.fromkeys(("pre-install", "pre-upgrade"), "PreSync"),
    **dict.fromkeys(("post-install", "post-upgrade"), "PostSync"),
}
_HELM_DELETE_POLICIES = {
    "before-hook-creation": "BeforeHookCreation",
    "hook-succeeded": "HookSucceeded",
    "hook-failed": "HookFailed",
}


def listed(annotations: Object, key: str) -> list[str]:
    """Splits an annotation as both programs do: at commas only."""
    return [item for part in fields.text(annotations, key).split(",") if (item := part.strip())]


def leaves_nothing(unit: Unit) -> bool:
    """Says whether the object is not in the cluster after a sync, so that the next creates it."""
    return unit.hook is not None and (not unit.hook.runs or unit.hook.deleted == "after")


def under_argocd(annotations: Object, unit: Unit) -> Unit | None:
    """Returns None for an object that is marked to be skipped."""
    own, helms = listed(annotations, ARGOCD_HOOK), listed(annotations, HELM_HOOK)
    is_helms = annotations.get(HELM_HOOK, "crd-install") != "crd-install"
    if ARGOCD_HOOK not in annotations and not is_helms:
        return unit
    known = [name for name in own if name in _PHASES or name == "Skip"]
    if known == ["Skip"]:
        return None
    key = ARGOCD_HOOK if ARGOCD_HOOK in annotations else HELM_HOOK
    names = known or [_HELM_PHASES.get(name, "") for name in helms]
    phases = [_PHASES[name] for name in names if name in _PHASES]
    if not phases:
        runs = bool(
            {"PreDelete", "PostDelete"} & {*own} or {"pre-delete", "post-delete"} & {*helms}
        )
        step = _AFTER_ALL_PHASES, unit.step[1]
        return unit._replace(hook=Hook(key, runs), create_only=True, recreates=False, step=step)
    policies = set(listed(annotations, f"{ARGOCD_HOOK}-delete-policy"))
    policies &= set(_HELM_DELETE_POLICIES.values())
    policies |= _helm_policies(listed(annotations, f"{HELM_HOOK}-delete-policy"))
    hook = _hook(key, policies or {"BeforeHookCreation"})
    recreates = unit.recreates or bool(hook.deleted)
    return unit._replace(hook=hook, recreates=recreates, step=(min(phases), unit.step[1]))


def under_helm(annotations: Object, unit: Unit) -> Unit:
    """A hook is no part of the release, so neither an upgrade nor an uninstall removes it."""
    if HELM_HOOK not in annotations:
        return unit
    # Helm's output has no hook with an unknown event, so each one ends in an action.
    actions = {event.lower().rpartition("-")[2] for event in listed(annotations, HELM_HOOK)}
    actions -= set(unit.sync.without_hooks)
    unit = unit._replace(prunes=False, create_only="upgrade" not in actions)
    if actions.isdisjoint(("install", "upgrade")):
        return unit._replace(hook=Hook(HELM_HOOK, runs=bool(actions)))
    key = f"{HELM_HOOK}-delete-policy"
    policies = _helm_policies([name.lower() for name in listed(annotations, key)])
    if key not in annotations:
        policies = {"BeforeHookCreation"}
    if unit.create_only:
        policies -= {"BeforeHookCreation"}  # at an install there is nothing to delete
    hook = _hook(HELM_HOOK, policies)
    return unit._replace(hook=hook, recreates=bool(hook.deleted) and not unit.create_only)


def _helm_policies(names: list[str]) -> set[str]:
    return {_HELM_DELETE_POLICIES[name] for name in names if name in _HELM_DELETE_POLICIES}


def _hook(key: str, policies: set[str]) -> Hook:
    if "HookSucceeded" in policies:
        return Hook(key, deleted="after")
    return Hook(key, deleted="before" if "BeforeHookCreation" in policies else None)
