"""Reads what a deployer applies at the tag, commit or branch that it follows."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from vmgate import fields
from vmgate.findings import NotChecked
from vmgate.sources.factory import Applied, SourceFactory, is_resolved
from vmgate.sources.model import Source
from vmgate.sources.tree.revisions import on_disk, revision_of
from vmgate.values import Object

# The first that is set counts. Flux's manual puts semver before tag, but its code does not.
_FLUX_REFS = ("commit", "name", "tag", "semver", "branch")
_UNPROMOTED = " (not promoted)"


def argocd_revisions(factory: SourceFactory, application: Object) -> dict[str, str]:
    """The revision of each path that an Application may take from this repo."""
    spec = fields.mapping(application, "spec")
    hydrated = fields.mapping(spec, "sourceHydrator", "drySource")
    sources = [hydrated] if hydrated else fields.items(spec, "sources") or [spec.get("source")]
    return {
        fields.text(source, "path"): _name(source.get("targetRevision"))
        for source in sources
        if fields.text(source, "path") and factory.is_this_repo(fields.text(source, "repoURL"))
    }


def flux_revision(factory: SourceFactory, repository: Object) -> str:
    """`repository` is the spec of a GitRepository."""
    ref = fields.mapping(repository, "ref")
    key = next((key for key in _FLUX_REFS if ref.get(key)), "")
    name, clone = _name(ref.get(key)), factory.tree.revisions
    if key == "semver":
        return f"semver {name}"  # no ref has a space, so a range is never taken for a tag
    if key == "branch" and not clone.is_this_tree(name) and clone.open(f"refs/tags/{name}"):
        return f"refs/heads/{name}"  # the bare name would mean the tag
    return f"refs/tags/{name}" if key == "tag" and clone.is_this_tree(name) else name


def at_revisions(
    factory: SourceFactory,
    what: str,
    revisions: Mapping[str, str],
    files: tuple[str, ...],
    read: Callable[[SourceFactory], Applied],
) -> Applied:
    """Calls `read` so that each path is read at its revision.

    `what` names the deployer object, and `files` are those that name its revisions.
    """
    here, clone = read(factory), factory.tree.revisions
    pinned = {path: name for path, name in revisions.items() if not clone.is_this_tree(name)}
    folders = {path: folder for path, name in pinned.items() if (folder := clone.open(name))}
    applied = here
    if folders:
        applied = read(factory.at(dict.fromkeys(revisions, "") | folders))
        applied.sources = [
            source._replace(pinned_by=(*map(on_disk, files),))
            if revision_of(source.path)
            else source
            for source in applied.sources
        ]
        deployed = {source.path for source in applied.sources}
        applied.unpromoted = [source for source in here.sources if source.path not in deployed]
        applied.passed_over |= here.passed_over
        applied.faults += here.faults
    unknown = sorted({name for path, name in pinned.items() if path not in folders})
    if unknown and here.sources:
        applied.unknown_revision = name = unknown[0]
        why = f"{_why_unknown(name)}; the checked files stand in for it"
        applied.not_checked.append(NotChecked(f'the revision "{name}" that {what} follows', why))
        applied.sources = [s._replace(unit=s.unit._replace(prunes=False)) for s in applied.sources]
    return applied


def as_unpromoted(source: Source) -> Source:
    """The source in a cluster of its own, where it replaces and deletes nothing."""
    unit = source.unit._replace(
        name=source.unit.name.removesuffix(_UNPROMOTED) + _UNPROMOTED,
        cluster=source.unit.cluster.removesuffix(_UNPROMOTED) + _UNPROMOTED,
        prunes=False,
    )
    return source._replace(unit=unit, owner=None, is_unpromoted=True)


def _name(value: Any) -> str:
    return "" if value is None else fields.as_text(value)


def _why_unknown(name: str) -> str:
    if not is_resolved(name):
        return "it has a placeholder"
    if re.search(r"[ *^~<>=|]|^v?\d+(\.\d+)?\.[xX]", name):
        return "vmgate does not resolve a range of versions"
    return "this clone does not have it (run `git fetch --tags origin`)"
