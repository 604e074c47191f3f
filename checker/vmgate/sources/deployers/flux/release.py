"""The chart that a HelmRelease applies."""

import hashlib

from vmgate import fields
from vmgate.findings import NotChecked
from vmgate.sources.builds.chart import looks_up_objects
from vmgate.sources.deployers import sync_settings
from vmgate.sources.deployers.flux.shared import cluster_of, common_metadata, finish, locate_folder
from vmgate.sources.deployers.flux_inputs.references import (
    fault_at,
    find,
)
from vmgate.sources.deployers.flux_inputs.values import values_files, values_of
from vmgate.sources.factory import Applied, Declared, SourceFactory, resolved
from vmgate.sources.model import Unit
from vmgate.sources.recipes import DeployerOptions
from vmgate.sources.tree.files import under
from vmgate.values import Object, dig

_LONGEST_RELEASE_NAME = 53


def release_sources(factory: SourceFactory, declared: Declared) -> Applied:
    applied, manifest = Applied(), declared.manifest
    spec, name = (
        fields.mapping(manifest.value, "spec"),
        fields.text(manifest.value, "metadata", "name"),
    )
    what, chart = f'the HelmRelease "{name}"', chart_of(factory, declared)
    source, path = fields.mapping(chart, "sourceRef"), fields.text(chart, "chart")
    located = None
    if source.get("kind") in ("GitRepository", "ExternalArtifact"):
        located = locate_folder(factory, declared, source, path, is_chart=True)
    if located is None or not factory.tree.lists(fields.joined(located[0], "Chart.yaml")):
        applied.not_checked.append(NotChecked(what, "its chart is not in this repo"))
        return applied
    target = fields.text(spec, "targetNamespace")
    namespace = resolved(target or fields.text(manifest.value, "metadata", "namespace"))
    unit = Unit(
        name="/".join(filter(None, (manifest.unit.name or declared.home, name))),
        deployer="helm",
        cluster=cluster_of(declared),
        namespace=namespace,
        prunes=True,
    )
    unit = sync_settings.with_release_settings(unit, spec)
    release = fields.text(spec, "releaseName") or (f"{target}-{name}" if target else name)
    folder, artifact = located
    files = values_files(factory, declared, chart)
    recipe = values_of(factory, declared, files, what, applied)
    omitted = [p for p in under(factory.tree.paths, folder) if artifact.ignores(p)]
    if chart.get("valuesFiles"):  # they take the place of the chart's own values
        omitted.append(defaults := fields.joined(folder, "values.yaml"))
        if not factory.tree.lists(defaults):
            message = f"`valuesFiles` replace {defaults}, and Flux fails if the chart has none"
            at = ("spec", "chart", "spec", "valuesFiles")
            applied.faults.append(fault_at(manifest, at, message, "add that file, even empty"))
    recipe = recipe._replace(
        release=_release_name(release),
        namespace=namespace,
        skips_schema=any(dig(spec, s, "disableSchemaValidation") for s in ("install", "upgrade")),
        skips_crds=_skips_crds(spec),
        partial=recipe.partial or looks_up_objects(factory, folder),
        declaration=declared.declaration("spec"),
        omitted=tuple(omitted),
    )
    if spec.get("postRenderers"):
        recipe = recipe._replace(obstacle=f"vmgate does not run the postRenderers of {what}")
    elif artifact.is_mixed or artifact.moved:
        recipe = recipe._replace(obstacle="Flux puts it together from more than one place")
    common = common_metadata(spec)
    options = DeployerOptions(metadata=common) if common else None
    applied.sources.append(factory.chart(factory.source(folder, unit, options), recipe))
    finish(factory, declared, what, applied)
    waits = source["kind"] == "GitRepository" and chart.get("reconcileStrategy") != "Revision"
    if waits and applied.sources[-1].holds == "ours":
        why = "its `reconcileStrategy` is not Revision, so Flux waits for a new chart version"
        applied.not_checked.append(NotChecked(f"when {what} applies a change to its chart", why))
    return applied


def is_from_git(release: Object) -> bool:
    """Whether the release's chart may be in a Git repo."""
    kind = fields.text(release, "spec", "chart", "spec", "sourceRef", "kind")
    referred = fields.text(release, "spec", "chartRef", "kind")
    return kind == "GitRepository" or referred in ("HelmChart", "ExternalArtifact")


def chart_of(factory: SourceFactory, declared: Declared) -> Object:
    """The spec of the release's HelmChart, whether the release holds it or refers to it."""
    spec = fields.mapping(declared.manifest.value, "spec")
    reference = fields.mapping(spec, "chartRef")
    if reference.get("kind") == "ExternalArtifact":
        return {"sourceRef": reference}
    if reference.get("kind") == "HelmChart":
        found = find(factory, declared, "HelmChart", fields.text(reference, "name"))
        return fields.mapping(found and found.value, "spec")
    return fields.mapping(spec, "chart", "spec")


def _skips_crds(spec: Object) -> bool:
    """An upgrade skips them unless told otherwise. The older `skipCRDs` is no longer read."""
    at_upgrade = fields.text(spec, "upgrade", "crds") or "Skip"
    return fields.text(spec, "install", "crds") == at_upgrade == "Skip"


def _release_name(name: str) -> str | None:
    if not resolved(name) or len(name) <= _LONGEST_RELEASE_NAME:
        return resolved(name)
    return f"{name[:40]}-{hashlib.sha256(name.encode()).hexdigest()[:12]}"
