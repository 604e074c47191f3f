"""What Flux makes of a folder's kustomization, which it reads, edits and writes before a build."""

import re
from collections.abc import Iterator
from typing import Any

from vmgate import fields
from vmgate.findings import Fault
from vmgate.sources.deployers.flux_inputs.references import fault_at
from vmgate.sources.factory import Declared, SourceFactory, is_resolved
from vmgate.sources.model import FileFault
from vmgate.sources.recipes import KustomizeRecipe
from vmgate.sources.tree.filter import KUSTOMIZATION_NAMES
from vmgate.values import FieldPath, Object

_EDITS = ("patches", "components", "namePrefix", "nameSuffix", "images", "buildMetadata")
_NOT_LOCAL = re.compile(r"(?i)git::|gh:|(?:ssh|https?)://|git@|github\.com[:/]|(?:file://)?/")


def _kept(names: str) -> Object:
    return dict.fromkeys(names.split())


# The fields that Flux keeps. `str` marks one whose numbers and booleans it turns into text, and
# None one that it takes as it is. A list has the form of its items.
_TEXTS = {"*": str}
_SELECTOR = _kept("group version kind name namespace annotationSelector labelSelector")
_PATCH = {**_kept("path patch options"), "target": _SELECTOR}
_IMAGE = dict.fromkeys(("name", "newName", "newTag", "digest", "tagSuffix"), str)
_GENERATOR = _kept("name namespace behavior literals files envs env options")
_KUSTOMIZATION = {
    **_kept("apiVersion kind metadata resources bases components crds configurations openapi"),
    **_kept("generators transformers validators buildMetadata sortOptions replacements vars"),
    **_kept("patchesStrategicMerge helmCharts helmGlobals helmChartInflationGenerator"),
    **dict.fromkeys(("namespace", "namePrefix", "nameSuffix"), str),
    "commonLabels": _TEXTS,
    "commonAnnotations": _TEXTS,
    "labels": {"pairs": _TEXTS, **_kept("includeSelectors includeTemplates fields")},
    "patches": _PATCH,
    "patchesJson6902": _PATCH,
    "images": _IMAGE,
    "imageTags": _IMAGE,
    "replicas": _kept("name count"),
    "configMapGenerator": _GENERATOR,
    "secretGenerator": {**_GENERATOR, "type": None},
    "generatorOptions": {
        **dict.fromkeys(("labels", "annotations"), _TEXTS),
        **_kept("disableNameSuffixHash immutable"),
    },
}


def edits_of(factory: SourceFactory, declared: Declared, folder: str) -> Object:
    """The fields that the Flux Kustomization adds, but for its namespace."""
    spec = fields.mapping(declared.manifest.value, "spec")
    edits = {key: spec[key] for key in _EDITS if spec.get(key)}
    if patches := fields.items(spec, "patches"):
        edits["patches"] = _read(patches, {"patch": None, "target": _SELECTOR}, (), [])
    if spec.get("ignoreMissingComponents"):
        edits = factory.without_missing_components(folder, edits)
    return edits


def component_faults(declared: Declared) -> Iterator[FileFault]:
    for index, path in enumerate(fields.items(declared.manifest.value, "spec", "components")):
        if isinstance(path, str) and is_resolved(path) and _NOT_LOCAL.match(path):
            message = "Flux takes a component only by a relative path, so its build fails"
            remedy = "give the path from the Kustomization's own `path`"
            yield fault_at(declared.manifest, ("spec", "components", index), message, remedy)


def with_own(
    factory: SourceFactory, file: str, recipe: KustomizeRecipe
) -> tuple[KustomizeRecipe, list[FileFault]]:
    """Adds the kustomization as Flux reads it, and warns of the fields that are lost."""
    written, edits = factory.value(file), dict(recipe.edits or {})
    if factory.stream(file).problems or not isinstance(written, dict | None):
        return recipe, []
    dropped: list[FieldPath] = []
    own = _read(written or {}, _KUSTOMIZATION, (), dropped)
    if edits.get("buildMetadata"):
        own.pop("buildMetadata", None)
    elif not own.get("resources"):  # which also lets an empty one build
        own["buildMetadata"] = ["originAnnotations"]
    if edits.get("images"):
        own["images"] = _merged_images(fields.items(own, "images"), fields.items(edits, "images"))
        del edits["images"]
    has_repeats = any(document.problems for document in factory.stream(file).documents)
    recipe = recipe._replace(edits=edits, own=own if own != written or has_repeats else None)
    return recipe, [
        FileFault(
            Fault("flux-field-dropped", (), f'Flux drops the field "{path[-1]}"', stage="advice"),
            factory.origin(file).locate(path, on_key=True),
        )
        for path in dropped
    ]


def misnamed_faults(factory: SourceFactory, file: str) -> list[FileFault]:
    """For a file that Flux finds by the name of a kustomization."""
    if "fluxcd.io" not in fields.text(factory.value(file), "apiVersion"):
        return []
    message = f"Flux takes this file for Kustomize's own {file.rpartition('/')[2]}, and fails"
    fault = Fault("build-failed", (), message, "give the file another name", "read")
    return [FileFault(fault, factory.origin(file).locate(("apiVersion",)))]


def listed_component_faults(factory: SourceFactory, folder: str) -> list[FileFault]:
    """For a folder that Flux lists as a resource."""
    file = factory.kustomization_in(folder)
    if file is None or fields.text(factory.value(file), "kind") != "Component":
        return []
    message = f"Flux lists the Component {folder} as a resource, so its build fails"
    remedy = "move it out of Flux's path, or add a kustomization file that lists what to apply"
    fault = Fault("build-failed", (), message, remedy, "read")
    return [FileFault(fault, factory.origin(file).locate(("kind",)))]


def is_kustomization_name(path: str) -> bool:
    return path.rpartition("/")[2] in KUSTOMIZATION_NAMES


def _read(value: Any, form: Any, path: FieldPath, dropped: list[FieldPath]) -> Any:
    """Go matches the name of a field in any letter case."""
    if form is str:
        return fields.as_text(value) if isinstance(value, int | float) else value
    if form is not None and isinstance(value, list):
        return [_read(item, form, (*path, index), dropped) for index, item in enumerate(value)]
    if form is None or not isinstance(value, dict):
        return value
    if form is _TEXTS:
        return {key: _read(item, str, path, dropped) for key, item in value.items()}
    names, kept = {name.lower(): name for name in form}, {}
    for key, item in value.items():
        if name := names.get(key.lower()):
            kept[name] = _read(item, form[name], (*path, key), dropped)
        else:
            dropped.append((*path, key))
    return kept


def _merged_images(own: list[Any], added: list[Any]) -> list[Any]:
    """An image that both name is changed field by field. Its tag and digest go together."""
    merged = {fields.text(image, "name"): fields.mapping(image) for image in own}
    for image in map(fields.mapping, added):
        old = merged.get(fields.text(image, "name"), {})
        if image.get("newTag") or image.get("digest"):
            old = {key: item for key, item in old.items() if key not in ("newTag", "digest")}
        merged[fields.text(image, "name")] = old | image
    return list(merged.values())
