"""What a Flux Kustomization or a HelmRelease applies."""

import hashlib
import posixpath
import re
from collections.abc import Collection
from typing import Any

from vmgate import fields
from vmgate.findings import NotChecked
from vmgate.sources.builds.chart import looks_up_objects
from vmgate.sources.deployers import sync_settings
from vmgate.sources.deployers.artifact import Artifact, artifact_of
from vmgate.sources.deployers.flux_inputs import overlay
from vmgate.sources.deployers.flux_inputs.generator import generated
from vmgate.sources.deployers.flux_inputs.references import (
    fault_at,
    find,
    is_as_applied,
    post_build_of,
    repository_of,
    substitutes_in,
    value_faults,
)
from vmgate.sources.deployers.flux_inputs.values import values_files, values_of
from vmgate.sources.deployers.pins import at_revisions, flux_revision
from vmgate.sources.factory import Applied, Declared, SourceFactory, consumed_files, resolved
from vmgate.sources.model import Source, Unit
from vmgate.sources.recipes import DeployerOptions, KustomizeRecipe, PostBuild
from vmgate.sources.sniffing import DEPLOYER, OURS
from vmgate.sources.tree.files import under
from vmgate.values import Object, dig

_LONGEST_RELEASE_NAME = 53


def flux_sources(factory: SourceFactory, declared: Declared) -> Applied:
    """What a Kustomization or a HelmRelease applies, at the `ref` of its GitRepository."""
    value = declared.manifest.value
    is_release = value["kind"] == "HelmRelease"
    read = release_sources if is_release else kustomization_sources
    spec = _chart_of(factory, declared) if is_release else fields.mapping(value, "spec")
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


def kustomization_sources(factory: SourceFactory, declared: Declared) -> Applied:
    applied, spec = Applied(), fields.mapping(declared.manifest.value, "spec")
    name = _qualified(declared, fields.text(declared.manifest.value, "metadata", "name"))
    what = f'the Flux Kustomization "{name}"'
    path = fields.text(spec, "path")
    located = _located(factory, declared, spec.get("sourceRef"), path)
    if located is None:
        applied.not_checked.append(
            NotChecked(what, f'its source "{path or "."}" is not in this repo')
        )
        return applied
    after = (fields.text(other, "name") for other in fields.items(spec, "dependsOn"))
    unit = Unit(
        name=name,
        deployer="flux",
        cluster=_cluster(declared),
        apply="server",
        prunes=spec.get("prune") is True,
        force=spec.get("force") is True,
        depends_on=tuple(_qualified(declared, other) for other in after),
        sync=sync_settings.of_kustomization(spec),
    )
    folder, artifact = located
    post_build, name_faults = post_build_of(factory, declared)
    _add_sources(factory, declared, folder, unit, artifact, post_build, applied)
    if name_faults and substitutes_in(factory, applied.sources):
        applied.faults += name_faults
    _finish(factory, declared, what, applied)
    return applied


def _add_sources(
    factory: SourceFactory,
    declared: Declared,
    folder: str,
    unit: Unit,
    artifact: Artifact,
    post_build: PostBuild,
    applied: Applied,
) -> None:
    spec = fields.mapping(declared.manifest.value, "spec")
    what = f'the Flux Kustomization "{unit.name}"'
    applied.faults += [*value_faults(declared), *overlay.component_faults(declared)]
    options = DeployerOptions(
        post_build=post_build,
        metadata=_common_metadata(spec),
        lacks_decryption=not spec.get("decryption") and is_as_applied(factory, declared),
    )
    edits = overlay.edits_of(factory, declared, folder)
    by_file = not any(edits.values())
    if namespace := fields.text(spec, "targetNamespace"):
        edits["namespace"] = namespace
    recipe = KustomizeRecipe(edits, declared.declaration("spec"))

    def add_overlay(path: str, recipe: KustomizeRecipe, listed: Collection[str] = ()) -> None:
        source = factory.overlay(factory.source(path, unit, options), recipe)
        needed = [file for file in consumed_files(source) if file not in listed]
        assert isinstance(source.recipe, KustomizeRecipe)
        restricted = artifact.restrict(source.recipe, needed, factory.tree)
        applied.sources.append(source._replace(recipe=restricted))

    if (own := factory.kustomization_in(folder)) and not artifact.ignores(own):
        recipe, dropped = overlay.with_own(factory, own, recipe)
        applied.faults += dropped
        add_overlay(folder, recipe)
        return
    if artifact.is_mixed:
        why = "its path also has files from another repo, or files that are merged"
        applied.not_checked.append(NotChecked(f"a part of {what}", why))
    if any(map(overlay.is_kustomization_name, artifact.moved)):
        why = "its artifact puts an overlay from another folder under its path"
        applied.not_checked.append(NotChecked(what, why))
        return
    files, overlays = _contents(factory, folder, artifact, what, applied)
    if by_file:  # nothing for Kustomize to do, so each file can be read, cached and fixed alone
        for_files = options._replace(namespace=resolved(namespace))
        applied.sources += [factory.source(file, unit, for_files) for file in files]
        for inner in overlays:
            add_overlay(inner, recipe)
    elif files or overlays:
        edits["resources"] = [posixpath.relpath(f"/{p}", f"/{folder}") for p in files + overlays]
        # An ignored kustomization file is not there for Flux.
        add_overlay(folder, recipe._replace(own={} if own else None), files)


def release_sources(factory: SourceFactory, declared: Declared) -> Applied:
    applied, manifest = Applied(), declared.manifest
    spec, name = (
        fields.mapping(manifest.value, "spec"),
        fields.text(manifest.value, "metadata", "name"),
    )
    what, chart = f'the HelmRelease "{name}"', _chart_of(factory, declared)
    source, path = fields.mapping(chart, "sourceRef"), fields.text(chart, "chart")
    located = None
    if source.get("kind") in ("GitRepository", "ExternalArtifact"):
        located = _located(factory, declared, source, path, is_chart=True)
    if located is None or not factory.tree.lists(fields.joined(located[0], "Chart.yaml")):
        applied.not_checked.append(NotChecked(what, "its chart is not in this repo"))
        return applied
    target = fields.text(spec, "targetNamespace")
    namespace = resolved(target or fields.text(manifest.value, "metadata", "namespace"))
    unit = Unit(
        name="/".join(filter(None, (manifest.unit.name or declared.home, name))),
        deployer="helm",
        cluster=_cluster(declared),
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
    common = _common_metadata(spec)
    options = DeployerOptions(metadata=common) if common else None
    applied.sources.append(factory.chart(factory.source(folder, unit, options), recipe))
    _finish(factory, declared, what, applied)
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


def _qualified(declared: Declared, name: str) -> str:
    return f"{declared.home}/{name}" if declared.home else name


def _cluster(declared: Declared) -> str:
    remote = fields.mapping(declared.manifest.value, "spec", "kubeConfig")
    name = fields.text(remote, "secretRef", "name") or fields.text(remote, "configMapRef", "name")
    return name or declared.manifest.unit.cluster


def _located(
    factory: SourceFactory, declared: Declared, reference: Any, path: str, *, is_chart: bool = False
) -> tuple[str, Artifact] | None:
    """The folder that a path in a source stands for, unless it is not in this repo."""
    if fields.text(reference, "kind") == "ExternalArtifact":
        return generated(factory, declared, fields.text(reference, "name"), path)
    folder = factory.folder(declared, path)
    repository = repository_of(factory, declared, reference, at_root=not folder and not is_chart)
    if folder is None or repository is None:
        return None
    root = folder.removesuffix(fields.joined("", path.lstrip("/"))).rstrip("/")
    artifact = artifact_of(repository, root, factory.source_ignores, folder)
    if repository.get("recurseSubmodules") and _has_submodule(factory, folder):
        artifact = artifact._replace(is_mixed=True)
    return folder, artifact


def _has_submodule(factory: SourceFactory, folder: str) -> bool:
    listed = factory.tree.read(".gitmodules").decode(errors="replace")
    paths = re.findall(r"(?m)^\s*path\s*=\s*(.+?)\s*$", listed)
    return any(not folder or f"{path}/".startswith(f"{folder}/") for path in paths)


def _chart_of(factory: SourceFactory, declared: Declared) -> Object:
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


def _common_metadata(spec: Object) -> Object:
    sections = ("labels", "annotations")
    return {k: v for k in sections if (v := fields.mapping(spec, "commonMetadata", k))}


def _finish(factory: SourceFactory, declared: Declared, what: str, applied: Applied) -> None:
    """What stops Flux is no finding in a unit that has nothing to do with a Supervisor."""

    def is_related(source: Source) -> bool:
        flags = [factory.sniffs.get(path, 0) for path in consumed_files(source)]
        if factory.has_ours and any(each & DEPLOYER for each in flags):
            return True
        return source.holds == "ours" if source.recipe else bool(flags[0] & OURS)

    if not any(map(is_related, applied.sources)):
        applied.faults = [f for f in applied.faults if f.fault.rule == "own-file-deployed"]
        applied.sources = [
            source._replace(options=source.options and source.options._replace(is_unrelated=True))
            for source in applied.sources
        ]
    elif dig(declared.manifest.value, "spec", "suspend") is True:
        why = "it is suspended, so vmgate checks what it will apply once it is resumed"
        applied.not_checked.append(NotChecked(f"when {what} applies a change", why))


def _contents(
    factory: SourceFactory, folder: str, artifact: Artifact, what: str, applied: Applied
) -> tuple[list[str], list[str]]:
    """The files and the overlays that Flux lists for a folder that has no kustomization file."""
    own = under(factory.tree.paths, folder)
    moved = set(artifact.moved.values())
    marks = [p for p in own if overlay.is_kustomization_name(p) and not artifact.ignores(p)]
    roots = {parent for parent in map(fields.folder_of, marks) if factory.kustomization_in(parent)}
    inside = tuple(f"{root}/" for root in roots)
    outermost = sorted(root for root in roots if not root.startswith(inside))
    for mark in (mark for mark in marks if not mark.startswith(inside)):
        applied.faults += overlay.misnamed_faults(factory, mark)
    for root in outermost:
        applied.faults += overlay.listed_component_faults(factory, root)
    files = []
    for path in dict.fromkeys([*own, *sorted(moved)]):
        if not path.endswith((".yaml", ".yml")) or path.startswith(inside):
            continue
        if path not in moved and artifact.ignores(path):
            applied.passed_over[path] = "ignored by Flux"
        elif factory.is_included(path):
            files.append(path)
        else:
            applied.faults += factory.picked_up(path, what)
    return files, outermost
