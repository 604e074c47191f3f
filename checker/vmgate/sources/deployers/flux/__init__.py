"""What a Flux Kustomization or a HelmRelease applies."""

from vmgate import fields
from vmgate.sources.deployers.flux.kustomization import kustomization_sources
from vmgate.sources.deployers.flux.release import chart_of, release_sources
from vmgate.sources.deployers.flux_inputs.references import (
    find,
)
from vmgate.sources.deployers.pins import at_revisions, flux_revision
from vmgate.sources.factory import Applied, Declared, SourceFactory


def flux_sources(factory: SourceFactory, declared: Declared) -> Applied:
    """What a Kustomization or a HelmRelease applies, at the `ref` of its GitRepository."""
    value = declared.manifest.value
    is_release = value["kind"] == "HelmRelease"
    read = release_sources if is_release else kustomization_sources
    spec = chart_of(factory, declared) if is_release else fields.mapping(value, "spec")
    kind, name = (fields.text(spec, "sourceRef", key) for key in ("kind", "name"))
    found = find(factory, declared, kind, name) if kind == "GitRepository" else None
    if found is None or not factory.is_this_repo(fields.text(found.value, "spec", "url")):
        return read(factory, declared)
    path = fields.text(spec, "chart" if is_release else "path")
    return at_revisions(
        factory,
        f'the {value["kind"]} "{fields.text(value, "metadata", "name")}"',
        {path: flux_revision(factory, fields.mapping(found.value, "spec"))},
        (declared.manifest.file, found.file),
        lambda reader: read(reader, declared),
    )
