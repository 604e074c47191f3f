"""Reads what an Argo CD or Flux object says about deleting the objects that it applies."""

from collections.abc import Iterable

from vmgate import fields
from vmgate.sources.factory import Applied, Declared, SourceFactory, is_resolved, resolved
from vmgate.sources.model import Source
from vmgate.sources.owners import Guards, Owner, OwnerId, ReleaseTarget
from vmgate.values import Object, dig

_FINALIZER = "resources-finalizer.argocd.argoproj.io"
_FINALIZERS = {_FINALIZER, f"{_FINALIZER}/foreground", f"{_FINALIZER}/background"}
_FLUX_PRUNE = "kustomize.toolkit.fluxcd.io/prune"
_IN_CLUSTER = ("in-cluster", "https://kubernetes.default.svc")


def record_owners(
    factory: SourceFactory, declared: Declared, holder: Source, all_applied: list[Applied]
) -> list[Applied]:
    """Adds the declared object, and the Applications that it generates, to `factory.owners`.

    Each source in `all_applied` gets its owner. `holder` is the source that has the object.
    """
    value = declared.manifest.value
    parents = (holder.owner,) if holder.owner else ()
    owner = Owner(_id_of(declared, holder), declared.manifest.file, parents, guards_of(value))
    if value["kind"] == "ApplicationSet":
        _record_set(factory, owner, value, all_applied)
        return all_applied
    for applied in all_applied:
        if value["kind"] == "Application":
            owner = _application(owner, value)
        elif value["kind"] == "Kustomization":
            owner = _kustomization(owner, value)
        else:
            owner = _release(owner, value, _chart_name(factory, applied))
        _record(factory, owner, applied)
    return all_applied


def record_parent(factory: SourceFactory, declared: Declared, holder: Source) -> None:
    """Notes that one more deployer object applies one that is recorded already."""
    owner = factory.owners.get(_id_of(declared, holder))
    if owner and holder.owner and holder.owner not in (owner.id, *owner.parents):
        factory.owners[owner.id] = owner._replace(parents=(*owner.parents, holder.owner))


def guards_of(value: Object) -> Guards:
    annotations = fields.mapping(value, "metadata", "annotations")
    options = [
        o.strip() for o in fields.text(annotations, "argocd.argoproj.io/sync-options").split(",")
    ]
    flux = (fields.text(value, "metadata", part, _FLUX_PRUNE) for part in ("labels", "annotations"))
    helm_hook = fields.text(annotations, "helm.sh/hook") not in ("", "crd-install")
    return Guards(
        argocd_prune=_option(options, "Prune"),
        argocd_delete=_option(options, "Delete"),
        argocd_hook=helm_hook or "argocd.argoproj.io/hook" in annotations,
        flux_keeps="disabled" in map(str.lower, flux),
        helm_keeps=fields.text(annotations, "helm.sh/resource-policy") == "keep",
        helm_hook=helm_hook,
    )


def _option(options: Iterable[str], name: str) -> str:
    """Argo CD takes the first value."""
    return next((o.partition("=")[2] for o in options if o.startswith(f"{name}=")), "")


def _id_of(declared: Declared, holder: Source) -> OwnerId:
    value, unit = declared.manifest.value, declared.manifest.unit
    name = fields.text(value, "metadata", "name")
    namespace = resolved(fields.text(value, "metadata", "namespace") or unit.namespace or "")
    return OwnerId(value["kind"], name, namespace or "", declared.home, unit.cluster, holder.path)


def _record(factory: SourceFactory, owner: Owner, applied: Applied) -> None:
    applied.sources = [source._replace(owner=owner.id) for source in applied.sources]
    earlier = factory.owners.get(owner.id, Owner(owner.id, owner.file))
    factory.owners[owner.id] = owner._replace(
        parents=tuple(dict.fromkeys((*earlier.parents, *owner.parents))),
        sources=earlier.sources + len(applied.sources),
        gaps=earlier.gaps | _gaps(applied),
    )


def _gaps(applied: Applied) -> frozenset[str]:
    failures = (fault.message for fault, _ in applied.faults if fault.stage == "read")
    return frozenset((*(unchecked.why for unchecked in applied.not_checked), *failures))


def _record_set(
    factory: SourceFactory, owner: Owner, value: Object, all_applied: list[Applied]
) -> None:
    policy = fields.mapping(value, "spec", "syncPolicy")
    gaps: set[str] = set()
    for applied in all_applied:
        if applied.application is None:
            gaps |= _gaps(applied)
            continue
        name = fields.text(applied.application, "metadata", "name")
        if not is_resolved(name):
            gaps.add(f"the name {name} is not known")
        generated = Owner(owner.id._replace(kind="Application", name=name), owner.file, (owner.id,))
        generated = _application(generated, applied.application)
        if not fields.items(applied.application, "metadata", "finalizers"):
            generated = _with_default_finalizer(generated, policy)
        _record(factory, generated, applied)
    mode = fields.text(policy, "applicationsSync")
    keeps = f"has applicationsSync: {mode}" if mode in ("create-only", "create-update") else ""
    factory.owners[owner.id] = owner._replace(
        keeps_stale=keeps,
        # Only a finalizer gives the controller the time to disown the Applications.
        keeps_all=keeps if fields.items(value, "metadata", "finalizers") else "",
        cascades="owns its Applications",
        generators=repr(dig(value, "spec")),
        gaps=frozenset(gaps),
    )


def _with_default_finalizer(generated: Owner, policy: Object) -> Owner:
    if policy.get("preserveResourcesOnDeletion") is True:
        return generated._replace(keeps_all="is generated with preserveResourcesOnDeletion")
    return generated._replace(
        keeps_all="", cascades="has the resources finalizer from its ApplicationSet"
    )


def _application(owner: Owner, value: Object) -> Owner:
    policy = fields.mapping(value, "spec", "syncPolicy")
    automated, options = fields.mapping(policy, "automated"), fields.texts(policy, "syncOptions")
    prunes = automated.get("prune") is True and automated.get("enabled") is not False
    cascades = not _FINALIZERS.isdisjoint(fields.texts(value, "metadata", "finalizers"))
    destination = fields.mapping(value, "spec", "destination")
    target = fields.text(destination, "name") or fields.text(destination, "server").rstrip("/")
    return owner._replace(
        keeps_stale="" if prunes else "prunes only in a manual sync",
        keeps_all="" if cascades else "has no resources finalizer",
        cascades="has the resources finalizer" if cascades else "",
        keeps_last=automated.get("allowEmpty") is not True,
        prune_option=_option(options, "Prune"),
        delete_option=_option(options, "Delete"),
        target="" if target in _IN_CLUSTER else target,
    )


def _kustomization(owner: Owner, value: Object) -> Owner:
    spec = fields.mapping(value, "spec")
    prunes = spec.get("prune") is True
    policy = fields.text(spec, "deletionPolicy") or "MirrorPrune"
    if policy == "MirrorPrune":
        cascades, why = prunes, "has prune: true" if prunes else "does not prune"
    else:
        cascades, why = policy in ("Delete", "WaitForTermination"), f"has deletionPolicy: {policy}"
    source = fields.mapping(spec, "sourceRef")
    namespace = fields.text(source, "namespace") or owner.id.namespace
    owner = owner._replace(
        keeps_stale="" if prunes else "does not prune",
        keeps_all="" if cascades else why,
        cascades=why if cascades else "",
        repository=f"{fields.text(source, 'kind')}/{namespace}/{fields.text(source, 'name')}",
        waits_for=tuple(fields.text(other, "name") for other in fields.items(spec, "dependsOn")),
    )
    return _under_flux(owner, spec)


def _release(owner: Owner, value: Object, chart_name: str) -> Owner:
    spec, (_, name, namespace, *_) = fields.mapping(value, "spec"), owner.id
    target = fields.text(spec, "targetNamespace")
    in_place = dig(spec, "upgrade", "chartNameChangeStrategy") == "InPlaceUpdate"
    parts = (
        fields.text(spec, "releaseName") or (f"{target}-{name}" if target else name),
        target or namespace,
        fields.text(spec, "storageNamespace") or namespace,
        "" if in_place else chart_name,
    )
    release = ReleaseTarget(*(resolved(part) or "" for part in parts))
    return _under_flux(owner._replace(cascades="uninstalls its release", release=release), spec)


def _chart_name(factory: SourceFactory, applied: Applied) -> str:
    charts = (factory.value(fields.joined(s.path, "Chart.yaml")) for s in applied.sources)
    return fields.text(next(charts, None), "name")


def _under_flux(owner: Owner, spec: Object) -> Owner:
    remote = fields.mapping(spec, "kubeConfig")
    target = fields.text(remote, "secretRef", "name") or fields.text(remote, "configMapRef", "name")
    if spec.get("suspend") is True:
        owner = owner._replace(is_suspended=True, keeps_all="is suspended", cascades="")
    return owner._replace(target=target)
