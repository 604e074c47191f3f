"""What an Argo CD Application applies."""

import re
from fnmatch import fnmatchcase
from typing import Any

from vmgate import fields
from vmgate.findings import NotChecked
from vmgate.sources.deployers.options import with_argocd_options
from vmgate.sources.factory import Applied, Declared, SourceFactory, is_resolved, resolved
from vmgate.sources.model import Unit
from vmgate.sources.recipes import (
    DeployerOptions,
    HelmRecipe,
    HelmValues,
    KustomizeRecipe,
)
from vmgate.sources.tree.files import under
from vmgate.values import FieldPath, Object, dig, merge

_IN_CLUSTER = ("", "in-cluster", "https://kubernetes.default.svc")
_KUSTOMIZE_EDITS = (
    *("namePrefix", "nameSuffix", "namespace"),
    *("commonAnnotations", "commonLabels", "components", "patches"),
)


def application_sources(
    factory: SourceFactory, declared: Declared, application: Object, at: FieldPath = ()
) -> Applied:
    """`at` leads to the application within the declared object, which may be an ApplicationSet."""
    applied, spec = Applied(), fields.mapping(application, "spec")
    applied.application = application
    options = DeployerOptions(
        tuple(fields.texts(spec, "syncPolicy", "syncOptions")),
        declared.declaration(*at, "spec", "syncPolicy", "syncOptions"),
    )
    unit = with_argocd_options(_unit(application), options.sync_options, None)
    what = f'the Application "{unit.name}"'
    places: list[FieldPath] = [("sources", i) for i in range(len(fields.items(spec, "sources")))]
    for place in places or [("source",)]:
        source = fields.mapping(spec, *place)
        url, path = fields.text(source, "repoURL"), fields.text(source, "path")
        if not path and not source.get("chart") and (source.get("ref") or not url):
            continue
        folder = factory.folder(declared, path)
        is_here = factory.is_this_repo(url, at_root=not folder) and not source.get("chart")
        if folder is None or not is_here:
            name = fields.text(source, "chart") or path
            why = f'its source "{name}" at {fields.without_credentials(url)} is not in this repo'
            applied.not_checked.append(
                NotChecked(what, why if is_resolved(path) else f"its path {path} is not known")
            )
            continue
        for name in (".argocd-source.yaml", f".argocd-source-{unit.name}.yaml"):
            if factory.tree.lists(file := fields.joined(folder, name)):
                source = merge(source, fields.mapping(factory.value(file)))
        tool = _tool(factory, folder, source)
        declaration = declared.declaration(*at, "spec", *place, tool)
        whole = factory.source(folder, unit, options)
        if tool == "plugin":
            applied.not_checked.append(NotChecked(what, "a plugin makes its manifests"))
            files = under(factory.tree.files, folder)
            applied.passed_over |= dict.fromkeys(files, f"input of a plugin of {what}")
        elif tool == "helm":
            helm = fields.mapping(source, "helm")
            recipe = _helm_recipe(factory, declared, folder, helm, unit, applied)
            applied.sources.append(factory.chart(whole, recipe._replace(declaration=declaration)))
        elif tool == "kustomize":
            edits = {k: v for k in _KUSTOMIZE_EDITS if (v := dig(source, "kustomize", k))}
            if dig(source, "kustomize", "ignoreMissingComponents"):
                edits = factory.without_missing_components(folder, edits)
            applied.sources.append(factory.overlay(whole, KustomizeRecipe(edits, declaration)))
        else:
            _add_directory(factory, folder, source.get("directory"), unit, options, applied)
    return applied


def _unit(application: Object) -> Unit:
    destination = fields.mapping(application, "spec", "destination")
    cluster = fields.text(destination, "name") or fields.text(destination, "server").rstrip("/")
    automated = fields.mapping(application, "spec", "syncPolicy", "automated")
    return Unit(
        name=fields.text(application, "metadata", "name") or "application",
        deployer="argocd",
        cluster="" if cluster in _IN_CLUSTER else cluster,
        namespace=resolved(fields.text(destination, "namespace")),
        prunes=automated.get("prune") is True and automated.get("enabled") is not False,
    )


def _tool(factory: SourceFactory, folder: str, source: Object) -> str:
    present = {
        "helm": factory.tree.lists(fields.joined(folder, "Chart.yaml")),
        "kustomize": factory.kustomization_in(folder) is not None,
        "directory": any(fields.mapping(source, "directory").values()),  # an empty one is dropped
    }
    for tool in ("plugin", "helm", "kustomize", "directory"):
        if source.get(tool) is not None and present.get(tool, True):
            return tool
    return next((tool for tool, found in present.items() if found), "directory")


def _helm_recipe(
    factory: SourceFactory,
    declared: Declared,
    folder: str,
    helm: Object,
    unit: Unit,
    applied: Applied,
) -> HelmRecipe:
    values: list[HelmValues] = []
    partial = False
    for name in (_with_build_variables(name, unit) for name in fields.texts(helm, "valueFiles")):
        # `$name/` stands for the root of another source, which is usually this repo again.
        rooted = re.sub(r"^(?:\$[\w-]+)?/", "", name)
        path = fields.joined(folder, name) if rooted == name else factory.path(declared, rooted)
        if not factory.is_outside(path) and factory.tree.is_file(path):
            values.append(HelmValues(path))
        elif name.startswith("$") or "://" in name or not is_resolved(name) or "*" in name:
            why = f"its values file {fields.without_credentials(name)} is not in this repo"
            applied.not_checked.append(NotChecked(f'values of the Application "{unit.name}"', why))
            partial = True
        elif not helm.get("ignoreMissingValueFiles") and not factory.is_outside(path):
            values.append(HelmValues(path))
    if inline := fields.mapping(helm, "valuesObject"):
        values.append(HelmValues(inline=inline))
    elif text := fields.text(helm, "values"):
        values.append(HelmValues(inline=text))
    return HelmRecipe(
        release=resolved(fields.text(helm, "releaseName") or unit.name),
        namespace=resolved(fields.text(helm, "namespace")) or unit.namespace,
        values=tuple(values),
        settings=tuple(_setting(parameter, unit) for parameter in fields.items(helm, "parameters")),
        skips_schema=helm.get("skipSchemaValidation") is True,
        partial=partial or bool(helm.get("fileParameters")),
    )


def _with_build_variables(text: str, unit: Unit) -> str:
    """Of those that Argo CD fills in, two are known here. The others become placeholders."""
    known = {"ARGOCD_APP_NAME": unit.name, "ARGOCD_APP_NAMESPACE": unit.namespace}
    return re.sub(
        r"\$(\{)?((?:ARGOCD|KUBE)_\w+)(?(1)\})",
        lambda found: known.get(found[2]) or f"${{{found[2]}}}",
        text,
    )


def _setting(parameter: Any, unit: Unit) -> tuple[str, str]:
    value = _with_build_variables(fields.as_text(dig(parameter, "value")), unit)
    is_list = value.startswith("{") and value.endswith("}") and is_resolved(value)
    escaped = value if is_list else re.sub(r"(?<!\\),|^\{", r"\\\g<0>", value)
    flag = "set-string" if dig(parameter, "forceString") else "set"
    return flag, f"{fields.text(parameter, 'name')}={escaped}"


def _add_directory(
    factory: SourceFactory,
    folder: str,
    settings: Any,
    unit: Unit,
    options: DeployerOptions,
    applied: Applied,
) -> None:
    what = f'the Application "{unit.name}"'
    include, exclude = (_alternatives(fields.text(settings, key)) for key in ("include", "exclude"))
    start = len(folder) + bool(folder)
    recurse = dig(settings, "recurse")
    for path in under(factory.tree.paths, folder):
        name = path[start:]
        if not name.endswith((".yaml", ".yml", ".json", ".jsonnet")) or (
            "/" in name and not recurse
        ):
            continue
        if (exclude and _matches(exclude, name)) or (include and not _matches(include, name)):
            applied.passed_over[path] = f"filtered out by {what}"
        elif name.endswith(".jsonnet"):
            applied.not_checked.append(NotChecked(path, "vmgate does not evaluate Jsonnet"))
        elif factory.is_included(path):
            applied.sources.append(factory.source(path, unit, options))
        elif factory.tree.filter.is_own(path) and _looks_like_a_manifest(factory.tree.read(path)):
            applied.faults += factory.picked_up(path, what)


def _looks_like_a_manifest(data: bytes) -> bool:
    """Argo CD passes over any other file without a word."""
    return all(word in data for word in (b"apiVersion", b"kind", b"metadata"))


def _matches(patterns: list[str], name: str) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def _alternatives(pattern: str) -> list[str]:
    """The glob once for each choice in its braces."""
    patterns = [pattern] if pattern else []
    for _ in range(min(pattern.count("{"), 6)):
        expanded = []
        for each in patterns:
            choice = re.search(r"\{([^{}]*)\}", each)
            before, after = (each[: choice.start()], each[choice.end() :]) if choice else (each, "")
            expanded += [before + word + after for word in (choice[1] if choice else "").split(",")]
        patterns = expanded[:1000]
    return patterns
