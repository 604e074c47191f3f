"""The changes that Argo CD makes to a kustomization with `kustomize edit`, and what stops them."""

import re
from collections.abc import Iterator
from typing import Any

from vmgate import fields
from vmgate.findings import Fault, Location, NotChecked
from vmgate.sources.deployers.argocd_tools.source import ApplicationSource, Rendering
from vmgate.sources.model import FileFault, Source
from vmgate.sources.recipes import KustomizeRecipe
from vmgate.sources.tree.filter import KUSTOMIZATION_NAMES
from vmgate.values import Object, dig, leaves

_AS_WRITTEN = ("namePrefix", "nameSuffix", "namespace", "patches")
_IMAGE = re.compile(
    r"(?:(?P<name>[^=]+)=)?(?P<newName>.*?)(?::(?P<newTag>[^:/@]+))?(?:@(?P<digest>.+))?", re.DOTALL
)
_FIELDS_WITH_FILES = (
    *("resources", "crds", "configurations", "openapi", "replacements"),
    *("patches", "patchesJson6902", "patchesStrategicMerge"),
    *("configMapGenerator", "secretGenerator", "generators", "transformers", "validators"),
)


def render(source: ApplicationSource) -> Rendering:
    factory, settings = source.factory, fields.mapping(source.settings, "kustomize")
    own = fields.mapping(factory.value(factory.kustomization_in(source.folder) or ""))
    listed = fields.texts(own, "components")
    components = dict.fromkeys(fields.texts(settings, "components"))
    images = [_image(source.expand(image)) for image in fields.texts(settings, "images")]
    edits: Object = {
        **{key: settings.get(key) for key in _AS_WRITTEN},
        **_labels(source, settings),
        "commonAnnotations": _pairs(source, "commonAnnotations"),
        "components": [component for component in components if component not in listed],
        "images": images,
        "replicas": [_replicas(entry) for entry in fields.items(settings, "replicas")],
    }
    if settings.get("ignoreMissingComponents"):
        edits = factory.without_missing_components(source.folder, edits)
    edits = {key: edit for key, edit in edits.items() if edit}
    overlay = factory.overlay(source.whole, KustomizeRecipe(edits, source.declaration("kustomize")))
    faults = [*_refused_edits(source, settings, own), *_needed_options(source, overlay)]
    not_checked = list(_not_followed(source, own, images)) if overlay.holds == "ours" else []
    return Rendering([overlay], faults, not_checked, {})


def _pairs(source: ApplicationSource, key: str) -> dict[str, str]:
    settings = fields.mapping(source.settings, "kustomize")
    expands = key == "commonLabels" or settings.get("commonAnnotationsEnvsubst")
    texts = {name: fields.as_text(value) for name, value in fields.mapping(settings, key).items()}
    return {
        name: _unquoted(source.expand(text) if expands else text) for name, text in texts.items()
    }


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' else text


def _labels(source: ApplicationSource, settings: Object) -> Object:
    pairs = _pairs(source, "commonLabels")
    if pairs and settings.get("labelWithoutSelector"):
        in_templates = bool(settings.get("labelIncludeTemplates"))
        return {"labels": [{"pairs": pairs, "includeTemplates": in_templates}]}
    return {"commonLabels": pairs}


def _image(text: str) -> Object:
    parts = _IMAGE.fullmatch(text)
    assert parts  # every part of the pattern may be empty
    image = {key: part for key, part in parts.groupdict().items() if part and part != "*"}
    if "name" not in image:
        image["name"] = image.pop("newName", "")
    return image


def _replicas(entry: Any) -> Object:
    count = fields.as_text(dig(entry, "count"))
    return {"name": fields.text(entry, "name"), "count": int(count) if count.isdecimal() else count}


def _refused_edits(source: ApplicationSource, settings: Object, own: Object) -> Iterator[FileFault]:
    in_templates = bool(settings.get("labelIncludeTemplates"))
    labels = fields.mapping(own, "commonLabels")
    if settings.get("labelWithoutSelector"):
        alike = (
            fields.mapping(entry, "pairs")
            for entry in fields.items(own, "labels")
            if not dig(entry, "includeSelectors")
            and bool(dig(entry, "includeTemplates")) == in_templates
        )
        labels = next(alike, {})
    elif in_templates and settings.get("commonLabels"):
        cause = "labelIncludeTemplates works only with labelWithoutSelector"
        at = ("kustomize", "labelIncludeTemplates")
        yield source.fault(cause, at, "set `labelWithoutSelector: true`", "build-failed")
    for noun, key, force, taken in (
        ("label", "commonLabels", "forceCommonLabels", labels),
        ("annotation", "commonAnnotations", "forceCommonAnnotations", own.get("commonAnnotations")),
    ):
        for name in fields.mapping(settings, key):
            if name in fields.mapping(taken) and not settings.get(force):
                cause = f'the kustomization already sets the {noun} "{name}"'
                help = f"remove one of the two, or set `{force}: true`"
                yield source.fault(cause, ("kustomize", key, name), help, "build-failed")


def _needed_options(source: ApplicationSource, overlay: Source) -> Iterator[FileFault]:
    """What `kustomize build` refuses without an option, which only the instance can give it."""
    factory, inputs = source.factory, set(overlay.inputs)
    for file in overlay.inputs:
        if file.rpartition("/")[2] not in KUSTOMIZATION_NAMES:
            continue
        value, folder = fields.mapping(factory.value(file)), fields.folder_of(file)
        if value.get("helmCharts"):
            place = factory.origin(file).locate(("helmCharts",), on_key=True)
            yield _needs("--enable-helm", "does not let Kustomize render a chart", place)
        for key in filter(value.get, _FIELDS_WITH_FILES) if folder else ():
            for at, entry in leaves(value.get(key), (key,)):
                if not isinstance(entry, str) or ".." not in entry or "literals" in at:
                    continue
                path = fields.joined(folder, entry.split("=", 1)[-1])
                is_file = path in inputs and factory.tree.is_file(path)
                if is_file and not path.startswith(f"{folder}/"):
                    cause = f"does not let Kustomize read {path}, which lies outside {folder}"
                    place = factory.origin(file).locate(at)
                    yield _needs("--load-restrictor LoadRestrictionsNone", cause, place)


def _needs(option: str, cause: str, place: Location) -> FileFault:
    fault = Fault(
        "build-option-needed",
        (),
        f"by default, Argo CD {cause}",
        stage="read",
        severity="warning",
        assumes=(f"kustomize.buildOptions in argocd-cm lacks {option}",),
    )
    return FileFault(fault, place)


def _not_followed(
    source: ApplicationSource, own: Object, images: list[Object]
) -> Iterator[NotChecked]:
    if version := fields.text(source.settings, "kustomize", "version"):
        why = f"it asks for Kustomize {version}, and vmgate builds with the one that is installed"
        yield source.not_followed("kustomize.version", why)
    renamed = {fields.text(i, "name") for i in fields.items(own, "images") if dig(i, "newName")}
    for name in (image["name"] for image in images if image["name"] in renamed):
        why = f'the kustomization renames the image "{name}" too, and vmgate keeps that name'
        yield source.not_followed("kustomize.images", why)
