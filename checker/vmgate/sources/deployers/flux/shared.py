"""Reads the fields that a Kustomization and a HelmRelease both have."""

import re
from typing import Any

from vmgate import fields
from vmgate.findings import NotChecked
from vmgate.sources.deployers.artifact import Artifact, artifact_of
from vmgate.sources.deployers.flux_inputs.generator import generated
from vmgate.sources.deployers.flux_inputs.references import (
    repository_of,
)
from vmgate.sources.factory import Applied, Declared, SourceFactory, consumed_files
from vmgate.sources.model import Source
from vmgate.sources.sniffing import DEPLOYER, OURS
from vmgate.values import Object, dig


def cluster_of(declared: Declared) -> str:
    remote = fields.mapping(declared.manifest.value, "spec", "kubeConfig")
    name = fields.text(remote, "secretRef", "name") or fields.text(remote, "configMapRef", "name")
    return name or declared.manifest.unit.cluster


def locate_folder(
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


def common_metadata(spec: Object) -> Object:
    sections = ("labels", "annotations")
    return {k: v for k in sections if (v := fields.mapping(spec, "commonMetadata", k))}


def finish(factory: SourceFactory, declared: Declared, what: str, applied: Applied) -> None:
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
