"""The `helm template` command that Argo CD makes of a source's settings."""

import re
from typing import Any

from vmgate import fields
from vmgate.findings import NotChecked
from vmgate.sources.deployers.argocd_tools import globs
from vmgate.sources.deployers.argocd_tools.source import ApplicationSource, Rendering
from vmgate.sources.deployers.repos import address
from vmgate.sources.factory import is_resolved, resolved
from vmgate.sources.model import FileFault
from vmgate.sources.recipes import HelmRecipe, HelmValues
from vmgate.values import FieldPath, Object, dig

_WILDCARD = re.compile(r"[*?[]")


def render(source: ApplicationSource) -> Rendering:
    helm, unit = fields.mapping(source.settings, "helm"), source.whole.unit
    finder = _FileFinder(source)
    values = [HelmValues(path) for path in _values_files(finder, helm)]
    if inline := fields.mapping(helm, "valuesObject") or fields.text(helm, "values"):
        values.append(HelmValues(inline=inline))
    files = tuple(
        (fields.text(parameter, "name"), path)
        for index, parameter in enumerate(fields.items(helm, "fileParameters"))
        for path in finder.find(("helm", "fileParameters", index, "path"))
    )
    recipe = HelmRecipe(
        release=resolved(fields.text(helm, "releaseName") or unit.name),
        namespace=resolved(fields.text(helm, "namespace")) or unit.namespace,
        values=tuple(values),
        settings=tuple(_setting(source, each) for each in fields.items(helm, "parameters")),
        file_settings=files,
        api_versions=tuple(filter(is_resolved, fields.texts(helm, "apiVersions"))),
        kube_version=resolved(fields.text(helm, "kubeVersion")),
        skips_crds=helm.get("skipCrds") is True,
        skips_schema=helm.get("skipSchemaValidation") is True,
        partial=bool(finder.not_checked),
        declaration=source.declaration("helm"),
        obstacle="Argo CD cannot get all of its values" if finder.faults else "",
    )
    faults = list(finder.faults)
    # Which of the two an instance has depends on its release.
    if (version := resolved(fields.text(helm, "version"))) not in (None, "v3", "v4"):
        cause = f'it has no Helm "{version}"'
        faults.append(source.fault(cause, ("helm", "version"), "remove `version`"))
    chart = source.factory.chart(source.whole, recipe)
    inputs = dict.fromkeys((*chart.inputs, *(path for _, path in files)))
    return Rendering([chart._replace(inputs=tuple(inputs))], faults, finder.not_checked, {})


class _FileFinder:
    """Finds the files that a source's settings name, and notes those that it lacks."""

    def __init__(self, source: ApplicationSource) -> None:
        self.source = source
        self.faults: list[FileFault] = []
        self.not_checked: list[NotChecked] = []
        self.named_singly: set[str] = set()
        others = fields.items(source.application.value, "spec", "sources")
        self._refs = {f"${ref}": other for other in others if (ref := fields.text(other, "ref"))}

    def find(self, at: FieldPath, *, optional: bool = False, patterns: bool = False) -> list[str]:
        source, factory = self.source, self.source.factory
        written = fields.text(source.settings, *at)
        first, _, rest = written.partition("/")
        ref = self._refs.get(first)
        if ref is None and written.startswith("$") and source.place[0] == "sources":
            if not all(map(is_resolved, (*self._refs, first))):
                return self._unknown(written, "is not known")
            return self._fail(
                at, f"no source has `ref: {first[1:]}`", "add it, or correct the name"
            )
        if ref and ref.get("chart"):
            return self._fail(
                at, f"{first} is a chart, which cannot supply files", "use a Git repo"
            )
        name = source.expand(f"/{rest}" if ref else written)
        url = fields.text(ref, "repoURL")
        if not is_resolved(name):
            return self._unknown(written, "is not known")
        if "://" in name or not factory.is_this_repo(url):
            return self._unknown(written, "is not in this repo")
        path = self._from_root(name) if name[:1] == "/" else fields.joined(source.folder, name)
        if factory.tree.is_outside(path):
            if not factory.tree.in_git:  # the repo may be larger than what was given
                return self._unknown(written, "is not in this repo")
            return self._fail(at, f"{written} lies outside the repo", "correct the path")
        is_pattern = patterns and bool(_WILDCARD.search(name))
        if is_pattern and (matches := globs.expand(path, factory.tree.paths)):
            return matches
        if not is_pattern and factory.tree.is_file(path):
            self.named_singly.add(path)
            return [path]
        if ref and not self._is_same_repo(ref):
            return self._unknown(written, "is not in this repo")
        if optional:
            return []
        cause = f"no file matches {path}" if is_pattern else f"{path} does not exist"
        return self._fail(at, cause, "add the file, or correct the path")

    def _from_root(self, name: str) -> str:
        """The source's folder shows which of the possible roots is its repo's."""
        source, declared = self.source, self.source.application.declared
        written = fields.text(source.application.value, "spec", *source.place, "path").lstrip("/")
        roots = source.factory.roots(declared)
        root = next((r for r in roots if fields.joined(r, written) == source.folder), "")
        return fields.joined(root, name.lstrip("/"))

    def _is_same_repo(self, ref: Object) -> bool:
        own = fields.mapping(self.source.application.value, "spec", *self.source.place)
        return address(fields.text(ref, "repoURL")) == address(fields.text(own, "repoURL"))

    def _unknown(self, name: str, state: str) -> list[str]:
        why = f"its values file {fields.without_credentials(name)} {state}"
        self.not_checked.append(self.source.not_followed("values", why))
        return []

    def _fail(self, at: FieldPath, cause: str, help: str) -> list[str]:
        self.faults.append(self.source.fault(cause, at, help, "build-failed"))
        return []


def _values_files(finder: _FileFinder, helm: Object) -> list[str]:
    """Each file counts once. One that is named singly keeps that place, despite any glob."""
    optional = helm.get("ignoreMissingValueFiles") is True
    entries = [
        (name, finder.find(("helm", "valueFiles", index), optional=optional, patterns=True))
        for index, name in enumerate(fields.items(helm, "valueFiles"))
        if isinstance(name, str)
    ]
    ordered = (
        path
        for name, paths in entries
        for path in paths
        if path not in finder.named_singly or not _WILDCARD.search(name)
    )
    return list(dict.fromkeys(ordered))


def _setting(source: ApplicationSource, parameter: Any) -> tuple[str, str]:
    value = source.expand(fields.as_text(dig(parameter, "value")))
    is_list = value.startswith("{") and value.endswith("}") and is_resolved(value)
    escaped = value if is_list else re.sub(r"(?<!\\),|^\{", r"\\\g<0>", value)
    flag = "set-string" if dig(parameter, "forceString") else "set"
    return flag, f"{fields.text(parameter, 'name')}={escaped}"
