"""How a deployer treats one object, given its annotations and labels."""

from collections.abc import Sequence

from vmgate import fields
from vmgate.sources.deployers import hooks
from vmgate.sources.model import Source, Unit
from vmgate.values import Object

_ARGO = "argocd.argoproj.io/"
SYNC_OPTIONS = _ARGO + "sync-options"
SYNC_OPTIONS_FIELD = ("metadata", "annotations", SYNC_OPTIONS)
_FLUX = "kustomize.toolkit.fluxcd.io/"
FORCE, REPLACE, SERVER_SIDE = "Force=true", "Replace=true", "ServerSideApply=true"
_FLUX_FIRST = ("CustomResourceDefinition", "Namespace", "ClusterRole")


def unit_of(value: Object, source: Source) -> Unit | None:
    """The source's unit with the object's own options. None if it is never applied."""
    unit, metadata = _with_own_options(value, source), value.get("metadata")
    if unit and fields.text(metadata, "generateName") and not fields.text(metadata, "name"):
        # Each create gives a new name, so no later request reaches the same object.
        return unit._replace(create_only=True, force=False, recreates=False)
    return unit


def _with_own_options(value: Object, source: Source) -> Unit | None:
    unit = source.unit
    if unit.deployer == "argocd":
        return _for_argocd(value, source)
    if unit.deployer == "flux":
        return _for_flux(value, unit)
    annotations = fields.mapping(value, "metadata", "annotations")
    if annotations.get("helm.sh/resource-policy") == "keep":
        unit = unit._replace(prunes=False)
    return hooks.under_helm(annotations, unit) if unit.deployer == "helm" else unit


def with_argocd_options(
    unit: Unit, shared: Sequence[str], source_apply: str | None, own: Sequence[str] = ()
) -> Unit:
    """`shared` are the Application's options, and `own` the object's.

    `source_apply` is the mode that the config insists on, if it does. Argo CD reads Force from the
    object alone, and nothing on the object turns the Application's Replace off.
    """
    replace, force = REPLACE in shared or REPLACE in own, FORCE in own
    if not source_apply:
        unit = unit._replace(apply="server" if is_server_side(shared, own) else "client")
    prune = next((option for option in (*own, *shared) if option.startswith("Prune=")), "")
    return unit._replace(
        replace=replace,
        force=force and (replace or unit.apply == "client"),  # kubectl cannot force server-side
        recreates=force and replace,
        prunes=unit.prunes and prune not in ("Prune=false", "Prune=confirm"),
    )


def is_server_side(shared: Sequence[str], own: Sequence[str]) -> bool:
    """Replace outranks server-side apply."""
    options = (*shared, *own)
    return SERVER_SIDE in options and REPLACE not in options and "ServerSideApply=false" not in own


def own_sync_options(value: Object) -> list[str]:
    return hooks.listed(fields.mapping(value, "metadata", "annotations"), SYNC_OPTIONS)


def flux_says(value: Object, option: str) -> str:
    """Flux takes its options from a label or an annotation, in any letter case."""
    metadata, key = value.get("metadata"), _FLUX + option
    return (
        fields.text(metadata, "annotations", key) or fields.text(metadata, "labels", key)
    ).lower()


def _for_argocd(value: Object, source: Source) -> Unit | None:
    annotations = fields.mapping(value, "metadata", "annotations")
    shared = source.options.sync_options if source.options else ()
    unit = with_argocd_options(source.unit, shared, source.settings.apply, own_sync_options(value))
    weight = annotations.get(_ARGO + "sync-wave", annotations.get("helm.sh/hook-weight"))
    try:
        wave = int(fields.as_text(weight))
    except ValueError:
        wave = 0
    return hooks.under_argocd(annotations, unit._replace(step=(0, wave)))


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
