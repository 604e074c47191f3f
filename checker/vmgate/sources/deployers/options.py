"""How a deployer treats one object, given its annotations and labels."""

from collections.abc import Sequence

from vmgate import fields
from vmgate.sources.model import Source, Unit
from vmgate.values import Object

_ARGO = "argocd.argoproj.io/"
SYNC_OPTIONS = _ARGO + "sync-options"
_FLUX = "kustomize.toolkit.fluxcd.io/"
_PHASES = {"PreSync": -1, "Sync": 0, "PostSync": 1, "SyncFail": 2, "PreDelete": 3, "PostDelete": 3}
_HELM_PHASES = {
    **dict.fromkeys(("pre-install", "pre-upgrade"), "PreSync"),
    **dict.fromkeys(("post-install", "post-upgrade"), "PostSync"),
    "post-delete": "PostDelete",
}
_FLUX_FIRST = ("CustomResourceDefinition", "Namespace", "ClusterRole")
_BEFORE_CREATION = {"BeforeHookCreation", "before-hook-creation"}


def unit_of(value: Object, source: Source) -> Unit | None:
    """The source's unit with the object's own options. None if it is never applied."""
    unit = source.unit
    if unit.deployer == "argocd":
        return _for_argocd(value, source)
    if unit.deployer == "flux":
        return _for_flux(value, unit)
    if fields.text(value, "metadata", "annotations", "helm.sh/resource-policy") == "keep":
        return unit._replace(prunes=False)
    return unit


def with_argocd_options(unit: Unit, options: Sequence[str], source_apply: str | None) -> Unit:
    """Later options win. `source_apply` is the mode that the config insists on, if it does."""
    chosen = chosen_options(options)
    if not source_apply:
        server_side = chosen.get("ServerSideApply") == "true"
        unit = unit._replace(apply="server" if server_side else "client")
    replace, force = chosen.get("Replace") == "true", chosen.get("Force") == "true"
    return unit._replace(
        replace=replace,
        force=force and (replace or unit.apply == "client"),  # kubectl cannot force server-side
        recreates=force and replace,
        prunes=unit.prunes and chosen.get("Prune") not in ("false", "confirm"),
    )


def chosen_options(options: Sequence[str]) -> dict[str, str]:
    pairs = (option.strip().partition("=") for option in options)
    return {name: setting for name, _, setting in pairs}


def own_sync_options(value: Object) -> list[str]:
    return _words(fields.mapping(value, "metadata", "annotations"), SYNC_OPTIONS)


def flux_says(value: Object, option: str) -> str:
    """Flux takes its options from a label or an annotation, in any letter case."""
    metadata, key = value.get("metadata"), _FLUX + option
    return (
        fields.text(metadata, "annotations", key) or fields.text(metadata, "labels", key)
    ).lower()


def _for_argocd(value: Object, source: Source) -> Unit | None:
    annotations = fields.mapping(value, "metadata", "annotations")
    helm_hooks = [_HELM_PHASES.get(hook, "") for hook in _words(annotations, "helm.sh/hook")]
    hooks = _words(annotations, _ARGO + "hook") or helm_hooks
    if "Skip" in hooks:
        return None
    options = list(source.options.sync_options if source.options else ())
    options += _words(annotations, SYNC_OPTIONS)
    unit = with_argocd_options(source.unit, options, source.settings.apply)
    phases = [_PHASES[hook] for hook in hooks if hook in _PHASES]
    policies = _words(annotations, _ARGO + "hook-delete-policy")
    policies += _words(annotations, "helm.sh/hook-delete-policy")
    deletes_first = not policies or not _BEFORE_CREATION.isdisjoint(policies)
    weight = annotations.get(_ARGO + "sync-wave", annotations.get("helm.sh/hook-weight"))
    try:
        wave = int(fields.as_text(weight))
    except ValueError:
        wave = 0
    return unit._replace(
        step=(min(phases, default=0), wave),
        recreates=unit.recreates or (bool(phases) and deletes_first),
    )


def _words(annotations: Object, key: str) -> list[str]:
    return fields.text(annotations, key).replace(",", " ").split()


def _for_flux(value: Object, unit: Unit) -> Unit | None:
    if flux_says(value, "ssa") == "ignore" or flux_says(value, "reconcile") == "disabled":
        return None
    kind = fields.text(value, "kind")
    return unit._replace(
        force=unit.force or flux_says(value, "force") == "enabled",
        prunes=unit.prunes and flux_says(value, "prune") != "disabled",
        create_only=flux_says(value, "ssa") == "ifnotpresent",
        step=(0, 1 if kind in _FLUX_FIRST else 2 if kind.endswith("Class") else 4),
    )
