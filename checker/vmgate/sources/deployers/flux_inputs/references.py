"""Finds the sources, ConfigMaps and Secrets that a Flux object refers to."""

import posixpath
import re
from collections.abc import Iterator
from typing import Any

from vmgate import fields
from vmgate.findings import Fault
from vmgate.sources.factory import Declared, SourceFactory, consumed_files, is_resolved
from vmgate.sources.model import FileFault, Manifest, Source
from vmgate.sources.reading.envsubst import VARIABLE_NAME, is_disabled
from vmgate.sources.reading.flux_files import is_local_config
from vmgate.sources.recipes import PostBuild
from vmgate.sources.sniffing import KUSTOMIZATION
from vmgate.values import FieldPath, Object, dig


def find(factory: SourceFactory, declared: Declared, kind: str, name: str) -> Manifest | None:
    """An object that a Flux object refers to. Of several, the nearest; None if that is a tie."""
    for sibling in declared.siblings:
        if sibling.value.get("kind") == kind and dig(sibling.value, "metadata", "name") == name:
            return sibling
    return nearest(declared, factory.named(kind, name))


def nearest(declared: Declared, candidates: list[Manifest]) -> Manifest | None:
    ranked: dict[tuple[bool, int], list[Manifest]] = {}
    for manifest in candidates:
        shared = posixpath.commonpath([declared.manifest.file, manifest.file])
        rank = declared.home in manifest.file.split("/"), len(shared)
        ranked.setdefault(rank, []).append(manifest)
    best = ranked[max(ranked)] if ranked else []
    return best[0] if best and all(other.value == best[0].value for other in best) else None


def repository_of(
    factory: SourceFactory, declared: Declared, reference: Any, *, at_root: bool = False
) -> Object | None:
    """The spec of the source, as far as the repo has it. None if it is another repo."""
    kind, name = fields.text(reference, "kind"), fields.text(reference, "name")
    if at_root and kind != "GitRepository":
        return None  # the root of an OCI artifact or a bucket could be any folder
    found = find(factory, declared, kind, name)
    spec = fields.mapping(found and found.value, "spec")
    return spec if factory.is_this_repo(fields.text(spec, "url"), at_root=at_root) else None


def is_complete(factory: SourceFactory, declared: Declared, found: Manifest) -> bool:
    """Whether Flux sees just this: no patch may add to it, and no other object may be meant."""
    kind, name = found.value["kind"], fields.text(found.value, "metadata", "name")
    own = fields.text(declared.manifest.value, "metadata", "namespace")
    if own and fields.text(found.value, "metadata", "namespace") not in ("", own):
        return False
    if any(found is sibling for sibling in declared.siblings):
        return True
    elsewhere = re.compile(rf"(?:^|/)clusters/(?!{re.escape(declared.home)}/)[^/]+/")
    rivals = [
        other
        for other in factory.named(kind, name)
        if not (declared.home and elsewhere.search(other.file))
    ]
    mention = re.compile(rf"""name["']?: *["']?{re.escape(name)}(?![\w.-])""")
    overlays = (path for path, flags in factory.sniffs.items() if flags & KUSTOMIZATION)
    return [rival.file for rival in rivals] == [found.file] and not any(
        mention.search(factory.stream(path).text) for path in overlays
    )


def is_as_applied(factory: SourceFactory, declared: Declared) -> bool:
    """Whether a setting that this Kustomization lacks here is also missing in the cluster.

    The overlay that patches `flux-system` is not built, and CI may rewrite an OCI artifact.
    """
    value = declared.manifest.value
    return (
        not factory.incomplete
        and fields.text(value, "metadata", "name") != "flux-system"
        and fields.text(value, "spec", "sourceRef", "kind") not in ("OCIRepository", "Bucket")
    )


def post_build_of(factory: SourceFactory, declared: Declared) -> tuple[PostBuild, list[FileFault]]:
    """Also returns the faults in the names of the variables."""
    manifest, at = declared.manifest, ("spec", "postBuild")
    settings = fields.mapping(manifest.value, *at)
    variables: dict[str, str | None] = {}
    faults: list[FileFault] = []
    missing, is_exact = [], is_as_applied(factory, declared)
    for index, reference in enumerate(fields.items(settings, "substituteFrom")):
        kind = fields.text(reference, "kind")
        found = find(factory, declared, kind, fields.text(reference, "name"))
        if found is None:
            missing.append(reference)
            continue
        is_sure = is_complete(factory, declared, found)
        data = fields.mapping(found.value, "data") | fields.mapping(found.value, "stringData")
        is_exact &= is_sure and all(map(is_resolved, data))
        for key, value in data.items():
            # A Secret's value would end up in messages, and its line in the excerpt.
            variables[key] = None if kind == "Secret" else _variable(value)
            if kind == "Secret":
                faults += _name_faults(key, manifest, (*at, "substituteFrom", index), is_sure)
            else:
                faults += _name_faults(key, found, ("data", key), is_sure)
    for key, value in fields.mapping(settings, "substitute").items():
        variables[key] = _variable(value)
        is_exact &= is_resolved(key)
        faults += _name_faults(key, manifest, (*at, "substitute", key), True)
    is_sure = bool(variables) or settings.get("substituteStrategy") == "Always"
    post_build = PostBuild(
        variables if is_sure or missing else None,
        has_more=bool(missing),
        is_exact=is_exact,
        is_optional=not is_sure and all(dig(reference, "optional") for reference in missing),
    )
    return post_build, faults


def value_faults(declared: Declared) -> Iterator[FileFault]:
    at = ("spec", "postBuild", "substitute")
    for key, value in fields.mapping(declared.manifest.value, *at).items():
        if not isinstance(value, str | None):
            message = f'the value of the variable "{key}" is no text, so the cluster refuses it'
            yield fault_at(declared.manifest, (*at, key), message, "put it in quotes")


def substitutes_in(factory: SourceFactory, sources: list[Source]) -> bool:
    """Flux looks at the names of the variables only when it comes to an object that takes them."""
    paths = (path for source in sources for path in consumed_files(source))
    values = (manifest.value for path in paths for manifest in factory.manifests(path))
    return any(not is_disabled(value) and not is_local_config(value) for value in values)


def fault_at(
    manifest: Manifest, path: FieldPath, message: str, remedy: str, *, is_sure: bool = True
) -> FileFault:
    """A setting that stops Flux."""
    fault = Fault("flux-setting-invalid", (), message, remedy, "read")
    if not is_sure:
        fault = fault._replace(severity="warning", assumes=("no overlay changes this object",))
    return FileFault(fault, manifest.origin.locate(path))


def _name_faults(name: str, holder: Manifest, path: FieldPath, is_sure: bool) -> list[FileFault]:
    if VARIABLE_NAME.fullmatch(name) or not is_resolved(name):
        return []
    message = f'"{name}" is no valid name for a variable, so Flux\'s build fails, used or not'
    remedy = "use only letters, digits and `_`, and do not start with a digit"
    return [fault_at(holder, path, message, remedy, is_sure=is_sure)]


def _variable(value: Any) -> str | None:
    text = fields.as_text(value).replace("\n", "")
    return text if is_resolved(text) and not text.startswith("ENC[") else None
