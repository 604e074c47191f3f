"""What a Flux Kustomization or a HelmRelease applies."""

import posixpath
from collections.abc import Callable
from typing import Any

from vmgate import fields
from vmgate.findings import NotChecked
from vmgate.sources.builds.chart import looks_up_objects
from vmgate.sources.deployers import sync_settings
from vmgate.sources.deployers.artifact import artifact_of
from vmgate.sources.factory import (
    Applied,
    Declared,
    SourceFactory,
    consumed_files,
    is_resolved,
    resolved,
)
from vmgate.sources.model import Unit
from vmgate.sources.recipes import (
    DeployerOptions,
    HelmRecipe,
    HelmValues,
    KustomizeRecipe,
    PostBuild,
)
from vmgate.sources.tree.files import under
from vmgate.sources.tree.filter import KUSTOMIZATION_NAMES
from vmgate.values import Object, dig

_KUSTOMIZE_EDITS = ("patches", "components", "namePrefix", "nameSuffix")


def kustomization_sources(factory: SourceFactory, declared: Declared) -> Applied:
    applied, spec = Applied(), fields.mapping(declared.manifest.value, "spec")
    name = _qualified(declared, fields.text(declared.manifest.value, "metadata", "name"))
    what = f'the Flux Kustomization "{name}"'
    path = fields.text(spec, "path")
    folder = factory.folder(declared, path)
    repository = _repository(factory, declared, spec.get("sourceRef"), at_root=not folder)
    if folder is None or repository is None:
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
    _add_sources(factory, declared, folder, unit, repository, applied)
    return applied


def _add_sources(
    factory: SourceFactory,
    declared: Declared,
    folder: str,
    unit: Unit,
    repository: Object,
    applied: Applied,
) -> None:
    spec = fields.mapping(declared.manifest.value, "spec")
    options = _post_build(factory, declared)
    edits = {key: spec[key] for key in _KUSTOMIZE_EDITS if spec.get(key)}
    if spec.get("ignoreMissingComponents"):
        edits = factory.without_missing_components(folder, edits)
    by_file = not any(edits.values())
    if namespace := fields.text(spec, "targetNamespace"):
        edits["namespace"] = namespace
    recipe = KustomizeRecipe(edits, declared.declaration("spec"))
    root = folder.removesuffix(fields.joined("", fields.text(spec, "path").lstrip("/")))
    artifact = artifact_of(repository, root.rstrip("/"), factory.source_ignores)

    def add_overlay(path: str) -> None:
        source = factory.overlay(factory.source(path, unit, options), recipe)
        restricted = artifact.restrict(recipe, consumed_files(source), factory.tree)
        applied.sources.append(source._replace(recipe=restricted))

    if (own := factory.kustomization_in(folder)) and not artifact.ignores(own):
        add_overlay(folder)
        return
    what = f'the Flux Kustomization "{unit.name}"'
    files, overlays = _contents(factory, folder, artifact.ignores, what, applied)
    if by_file:  # nothing for Kustomize to do, so each file can be read, cached and fixed alone
        for_files = options._replace(namespace=resolved(namespace))
        applied.sources += [factory.source(file, unit, for_files) for file in files]
        for overlay in overlays:
            add_overlay(overlay)
    elif files or overlays:
        edits["resources"] = [posixpath.relpath(f"/{p}", f"/{folder}") for p in files + overlays]
        add_overlay(folder)


def release_sources(factory: SourceFactory, declared: Declared) -> Applied:
    applied, manifest = Applied(), declared.manifest
    spec, name = (
        fields.mapping(manifest.value, "spec"),
        fields.text(manifest.value, "metadata", "name"),
    )
    what, chart = f'the HelmRelease "{name}"', fields.mapping(spec, "chart", "spec")
    folder = factory.folder(declared, fields.text(chart, "chart"))
    if (
        folder is None
        or not is_from_git(manifest.value)
        or not factory.tree.lists(fields.joined(folder, "Chart.yaml"))
        or _repository(factory, declared, chart["sourceRef"]) is None
    ):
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
    recipe = _values(factory, declared, what, applied)
    recipe = recipe._replace(
        release=resolved(release[:53].rstrip("-")),
        namespace=namespace,
        skips_schema=any(dig(spec, s, "disableSchemaValidation") for s in ("install", "upgrade")),
        partial=recipe.partial or looks_up_objects(factory, folder),
        declaration=declared.declaration("spec"),
    )
    if spec.get("postRenderers"):
        recipe = recipe._replace(obstacle=f"vmgate does not run the postRenderers of {what}")
    applied.sources.append(factory.chart(factory.source(folder, unit), recipe))
    return applied


def is_from_git(release: Object) -> bool:
    return fields.text(release, "spec", "chart", "spec", "sourceRef", "kind") == "GitRepository"


def _qualified(declared: Declared, name: str) -> str:
    return f"{declared.home}/{name}" if declared.home else name


def _cluster(declared: Declared) -> str:
    remote = fields.mapping(declared.manifest.value, "spec", "kubeConfig")
    name = fields.text(remote, "secretRef", "name") or fields.text(remote, "configMapRef", "name")
    return name or declared.manifest.unit.cluster


def _repository(
    factory: SourceFactory, declared: Declared, reference: Any, *, at_root: bool = False
) -> Object | None:
    """The spec of the source, as far as the repo has it. None if it is another repo."""
    kind, name = fields.text(reference, "kind"), fields.text(reference, "name")
    if at_root and kind != "GitRepository":
        return None  # the root of an OCI artifact or a bucket could be any folder
    spec = fields.mapping(_find(factory, declared, kind, name), "spec")
    return spec if factory.is_this_repo(fields.text(spec, "url"), at_root=at_root) else None


def _find(factory: SourceFactory, declared: Declared, kind: str, name: str) -> Object | None:
    """An object that a Flux object refers to. Of several, the nearest; None if that is a tie."""
    for value in (sibling.value for sibling in declared.siblings):
        if value.get("kind") == kind and dig(value, "metadata", "name") == name:
            return value
    ranked: dict[tuple[bool, int], list[Object]] = {}
    for manifest in factory.named(kind, name):
        shared = posixpath.commonpath([declared.manifest.file, manifest.file])
        rank = declared.home in manifest.file.split("/"), len(shared)
        ranked.setdefault(rank, []).append(manifest.value)
    nearest = ranked[max(ranked)] if ranked else []
    return nearest[0] if nearest and all(other == nearest[0] for other in nearest) else None


def _post_build(factory: SourceFactory, declared: Declared) -> DeployerOptions:
    spec = fields.mapping(declared.manifest.value, "spec")
    variables: dict[str, str | None] = {}
    more = False
    for reference in fields.items(spec, "postBuild", "substituteFrom"):
        kind = fields.text(reference, "kind")
        found = _find(factory, declared, kind, fields.text(reference, "name"))
        more |= found is None
        for key, value in (
            fields.mapping(found, "data") | fields.mapping(found, "stringData")
        ).items():
            # A Secret's value would end up in messages.
            variables[key] = None if kind == "Secret" else _variable(value)
    for key, value in fields.mapping(spec, "postBuild", "substitute").items():
        variables[key] = _variable(value)
    substitutes = variables or more or dig(spec, "postBuild", "substituteStrategy") == "Always"
    sections = ("labels", "annotations")
    common = {k: v for k in sections if (v := fields.mapping(spec, "commonMetadata", k))}
    post_build = PostBuild(variables if substitutes else None, has_more=more)
    return DeployerOptions(post_build=post_build, metadata=common)


def _variable(value: Any) -> str | None:
    text = fields.as_text(value).replace("\n", "")
    return text if is_resolved(text) and not text.startswith("ENC[") else None


def _values(factory: SourceFactory, declared: Declared, what: str, applied: Applied) -> HelmRecipe:
    spec = fields.mapping(declared.manifest.value, "spec")
    files = (factory.path(declared, p) for p in fields.texts(spec, "chart", "spec", "valuesFiles"))
    may_lack = dig(spec, "chart", "spec", "ignoreMissingValuesFiles")
    values: list[HelmValues] = [
        HelmValues(path) for path in files if not may_lack or factory.tree.lists(path)
    ]
    settings, partial = [], False
    for reference in fields.items(spec, "valuesFrom"):
        kind, name = fields.text(reference, "kind"), fields.text(reference, "name")
        found = _find(factory, declared, kind, name) if kind == "ConfigMap" else None
        text = dig(found, "data", fields.text(reference, "valuesKey") or "values.yaml")
        target = fields.text(reference, "targetPath")
        if not isinstance(text, str):
            applied.not_checked.append(
                NotChecked(f"values of {what}", f'they come from the {kind} "{name}"')
            )
            partial |= not target
            text = "${unknown}" if target else ""
        if target:
            settings.append(("set", f"{target}={text}"))
        elif text:
            values.append(HelmValues(inline=text))
    values.append(HelmValues(inline=fields.mapping(spec, "values")))
    return HelmRecipe(values=tuple(values), settings=tuple(settings), partial=partial)


def _contents(
    factory: SourceFactory, folder: str, ignores: Callable[[str], bool], what: str, applied: Applied
) -> tuple[list[str], list[str]]:
    """The files and the overlays that Flux lists for a folder that has no kustomization file."""
    paths = under(factory.tree.paths, folder)
    marked = (
        fields.folder_of(p) for p in paths if p.endswith(KUSTOMIZATION_NAMES) and not ignores(p)
    )
    roots = {parent for parent in marked if factory.kustomization_in(parent)}
    inside = tuple(f"{root}/" for root in roots)
    outermost = sorted(root for root in roots if not root.startswith(inside))
    files = []
    for path in paths:
        if not path.endswith((".yaml", ".yml")) or path.startswith(inside):
            continue
        if ignores(path):
            applied.passed_over[path] = "ignored by Flux"
        elif factory.is_included(path):
            files.append(path)
        else:
            applied.faults += factory.picked_up(path, what)
    return files, outermost
