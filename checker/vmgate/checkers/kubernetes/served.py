"""Holds a manifest of any group against what the cluster's discovery data says it serves."""

from collections.abc import Iterator

from vmgate.apiserver.crds.discovery import preference
from vmgate.context import Context, Verdict
from vmgate.findings import Denial, Edit, Fault, Fix, NotChecked
from vmgate.inventory.discovery.model import Discovery, Resource, join, split
from vmgate.inventory.index import ANY_OBJECT
from vmgate.inventory.revisions import CRDS
from vmgate.kinds import OPERATOR_GROUPS
from vmgate.spelling import nearest, series
from vmgate.values import FieldPath, dig, leaves

_AT_VERSION, _AT_KIND, _AT_NAMESPACE = ("apiVersion",), ("kind",), ("metadata", "namespace")
_TYPE = frozenset((_AT_VERSION, _AT_KIND))
_NOT_FOUND = Denial("", "NotFound")

# Files of tools that borrow the shape of a manifest.
_TOOL_GROUPS = frozenset(
    (
        *("backstage.io", "chainsaw.kyverno.io", "cli.kyverno.io", "config.kubernetes.io"),
        *("eksctl.io", "k3d.io", "kind.x-k8s.io", "kpt.dev", "kustomize.config.k8s.io"),
        *("kuttl.dev", "scaffolder.backstage.io", "skaffold"),
    )
)
_DEPLOYER_GROUPS = ("argoproj.io", ".fluxcd.io", "fluxcd.controlplane.io")


def with_discovery(context: Context, verdict: Verdict | None) -> Verdict | None:
    """`verdict` is what the schemas and the rules make of the manifest."""
    discovery = context.cluster.state.discovery
    api_version, kind = context.written.get("apiVersion"), context.identity.kind
    if not (discovery.apis and isinstance(api_version, str) and kind and is_applied(context)):
        return verdict
    group, version = split(api_version)
    known = verdict.faults if verdict else []
    if _is_type_fault(known) and _is_newer_than_vmgate(context, group, version):
        why = "the cluster lists a type that vmgate has no schema for; use `vmgate snapshot --crds`"
        context.not_checked.add(NotChecked(f"{api_version} {kind} objects", why))
        verdict, known = Verdict([]), []

    found = list(_faults(context, discovery, group, version))
    if found and group not in OPERATOR_GROUPS:
        found = _if_it_goes_there(context, found)
    if not found:
        return verdict
    if found[0].denial is None:
        taken = {fault.path for fault in known}
        faults = [*known, *(fault for fault in found if fault.path not in taken)]
    elif not _is_type_fault(known):
        faults = [*found, *(fault._replace(denial=None) for fault in known)]
    else:
        # Both say that the type is wrong. A misspelling is best told by its correction.
        faults = [f for f in known if f.fix or f.rule == "misspelt-group"] or found
    return (verdict or Verdict([]))._replace(faults=faults)


def _is_type_fault(faults: list[Fault]) -> bool:
    return any(fault.denial == _NOT_FOUND and fault.path in _TYPE for fault in faults)


def _is_newer_than_vmgate(context: Context, group: str, version: str) -> bool:
    discovery, kind = context.cluster.state.discovery, context.identity.kind
    if discovery.resource(group, version, kind):
        return True
    is_known = any(version in each.versions for each in context.catalog.kinds(group))
    return not (is_known or discovery.lacks(group, version, kind)) and (
        (group, version) in discovery.apis
    )


def is_applied(context: Context) -> bool:
    manifest, group = context.manifest, context.identity.group
    metadata = manifest.value.get("metadata")
    return (
        manifest.pack == "kubernetes"
        and bool(dig(metadata, "name") or dig(metadata, "generateName"))
        and _TYPE.isdisjoint(manifest.placeholders)
        and group not in _TOOL_GROUPS
        and manifest.value["apiVersion"] != "builtin"  # configures one of Kustomize's transformers
        and dig(metadata, "annotations", "config.kubernetes.io/local-config") in (None, "false")
        # A deployer often runs in another cluster. Only one that applies these itself tells.
        and not (group.endswith(_DEPLOYER_GROUPS) and not _deployer_runs_there(context))
    )


def _deployer_runs_there(context: Context) -> bool:
    discovery = context.cluster.state.discovery
    return bool(context.unit.deployer and discovery.versions(context.identity.group))


def _if_it_goes_there(context: Context, faults: list[Fault]) -> list[Fault]:
    """Cluster files that are given for a whole repo describe the cluster that gets its VMs."""
    context.inventory.lookups.add(ANY_OBJECT)
    own, clusters = context.source.destination, context.revision.by_destination
    described = (sources for other, sources in clusters.items() if other.files == own.files)
    if not clusters[own].has_operator_objects and any(s.has_operator_objects for s in described):
        return []
    deployed = any(sources.has_deployed_objects for sources in clusters.values())
    if deployed and not context.unit.deployer:
        guess = ("it is applied to this cluster, although no deployer here applies it",)
        return [fault._replace(assumes=guess) if fault.denial else fault for fault in faults]
    return faults


def _faults(context: Context, discovery: Discovery, group: str, version: str) -> Iterator[Fault]:
    """A refusal comes alone."""
    kind = context.identity.kind
    if discovery.lacks(group, version, kind):
        if not _is_defined_here(context, group, version):
            yield _unserved(discovery, group, version, kind)
        return
    api = discovery.api(group, version)
    resource = discovery.resource(group, version, kind)
    if api and api.stale:
        message = f"cannot tell whether {kind} is served: {join(group, version)} was stale"
        yield Fault("stale-api-version", _AT_VERSION, message, stage="advice")
    elif resource and resource.creatable is False:
        message = f"the cluster does not let anybody create {resource.plural}"
        yield Fault("uncreatable-kind", _AT_KIND, message, denial=Denial("", "Forbidden"))
    elif resource:
        yield from _scope_faults(context, resource)
        yield from _subresource_faults(context, discovery, resource)


def _is_defined_here(context: Context, group: str, version: str) -> bool:
    """Whether a CRD of the checked tree brings the kind along."""
    specs = (dig(source.object(at), "spec") for source, at in context.inventory.definitions(CRDS))
    return any(
        dig(entry, "name") == version and dig(entry, "served") is not False
        for spec in specs
        if (dig(spec, "group"), dig(spec, "names", "kind")) == (group, context.identity.kind)
        and isinstance(versions := dig(spec, "versions"), list)
        for entry in versions
    )


def _unserved(discovery: Discovery, group: str, version: str, kind: str) -> Fault:
    apis = discovery.versions(group)
    serving = sorted((name for name, api in apis.items() if kind in api.kinds), key=preference)
    homes = [join(*name) for name, api in discovery.apis.items() if kind in api.kinds]
    if serving:
        advice = f"use {series(serving, 'or')}"
    else:
        advice = f"{kind} is served as {series(homes[:4], 'or')}" if homes else ""
    if not apis:
        message = f'the cluster does not serve the API group "{group}"'
        return Fault("unserved-group", _AT_VERSION, message, advice, denial=_NOT_FOUND)
    if version not in apis:
        message = f'the cluster does not serve {kind} in version "{version}"'
        advice = advice or f"the group has {series(sorted(apis, key=preference))}"
        return Fault("unserved-version", _AT_VERSION, message, advice, denial=_NOT_FOUND)
    message = f'the cluster has no kind "{kind}" in {join(group, version)}'
    fault = Fault("unknown-kind", _AT_KIND, message, advice, denial=_NOT_FOUND)
    meant = None if advice else nearest(kind, apis[version].kinds)
    # All of the operator's kinds look alike, and its own misspellings are told elsewhere.
    if meant and group not in OPERATOR_GROUPS:
        fix = Fix((Edit("set", _AT_KIND, meant),), safe=meant.lower() == kind.lower())
        return fault._replace(help=f'did you mean "{meant}"?', fix=fix)
    return fault._replace(help=advice or "correct the kind, or have its CRD or feature installed")


def _scope_faults(context: Context, resource: Resource) -> Iterator[Fault]:
    manifest, kind = context.manifest, context.identity.kind
    written = dig(manifest.value, *_AT_NAMESPACE)
    if resource.namespaced:
        if not (written or manifest.unit.namespace or context.settings.namespace):
            message = f"the {kind} has no namespace, so it goes wherever the deploying tool says"
            yield Fault("namespace-left-open", _AT_NAMESPACE, message, stage="advice")
    # A build gives its namespace to every kind that it does not know.
    elif written and (manifest.origin.is_verbatim() or not manifest.unit.name):
        message = f'{kind} is cluster-scoped, so the namespace "{written}" is dropped'
        fix = Fix((Edit("remove", _AT_NAMESPACE),), safe=True)
        yield Fault("namespace-out-of-scope", _AT_NAMESPACE, message, stage="advice", fix=fix)


def _subresource_faults(
    context: Context, discovery: Discovery, resource: Resource
) -> Iterator[Fault]:
    value = context.written
    has_status = any(leaf not in (None, {}, []) for _, leaf in leaves(value.get("status")))
    if has_status and "status" in (resource.subresources or ()):
        message = f"an apply cannot set the status of a {context.identity.kind}"
        yield Fault("status-not-applied", ("status",), message, stage="advice", on_key=True)
    at: FieldPath = ("spec", "scaleTargetRef")
    api_version, kind = dig(value, *at, "apiVersion"), dig(value, *at, "kind")
    if isinstance(api_version, str) and isinstance(kind, str):
        target = discovery.resource(*split(api_version), kind)
        if target and target.subresources is not None and "scale" not in target.subresources:
            message = f"a {kind} cannot be scaled: it has no scale subresource"
            yield Fault("unscalable-target", at, message, stage="advice", on_key=True)
