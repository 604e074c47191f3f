"""The files and overlays that a Flux Kustomization applies."""

import posixpath
from collections.abc import Collection

from vmgate import fields
from vmgate.findings import NotChecked
from vmgate.sources.deployers import sync_settings
from vmgate.sources.deployers.artifact import Artifact
from vmgate.sources.deployers.flux.shared import cluster_of, common_metadata, finish, locate_folder
from vmgate.sources.deployers.flux_inputs import overlay
from vmgate.sources.deployers.flux_inputs.references import (
    is_as_applied,
    post_build_of,
    substitutes_in,
    value_faults,
)
from vmgate.sources.factory import Applied, Declared, SourceFactory, consumed_files, resolved
from vmgate.sources.model import Unit
from vmgate.sources.recipes import DeployerOptions, KustomizeRecipe, PostBuild
from vmgate.sources.tree.files import under


def kustomization_sources(factory: SourceFactory, declared: Declared) -> Applied:
    applied, spec = Applied(), fields.mapping(declared.manifest.value, "spec")
    name = _qualified(declared, fields.text(declared.manifest.value, "metadata", "name"))
    what = f'the Flux Kustomization "{name}"'
    path = fields.text(spec, "path")
    located = locate_folder(factory, declared, spec.get("sourceRef"), path)
    if located is None:
        applied.not_checked.append(
            NotChecked(what, f'its source "{path or "."}" is not in this repo')
        )
        return applied
    after = (fields.text(other, "name") for other in fields.items(spec, "dependsOn"))
    unit = Unit(
        name=name,
        deployer="flux",
        cluster=cluster_of(declared),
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
    finish(factory, declared, what, applied)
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
        metadata=common_metadata(spec),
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


def _qualified(declared: Declared, name: str) -> str:
    return f"{declared.home}/{name}" if declared.home else name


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
