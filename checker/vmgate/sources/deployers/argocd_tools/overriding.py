"""Of the sources of an Application that define one object, only the last is applied."""

from collections.abc import Sequence

from vmgate.findings import Identity
from vmgate.kinds import identify
from vmgate.sources.loading import load
from vmgate.sources.model import Source
from vmgate.sources.recipes import DeployerOptions
from vmgate.sources.tree.files import Tree


def with_overrides(parts: Sequence[Sequence[Source]], tree: Tree) -> list[Source]:
    """`parts` holds what each of the Application's sources comes to, in their order."""
    if sum(any(source.holds != "neither" for source in part) for part in parts) < 2:
        return [source for part in parts for source in part]
    later: dict[Identity, str] = {}
    sources: list[Source] = []
    for part in reversed(parts):
        defined = [_definitions(source, tree) for source in part]
        sources[:0] = [
            _overridden(source, tuple((key, later[key]) for key in own if key in later))
            for source, own in zip(part, defined, strict=True)
        ]
        later = {key: place for own in defined for key, place in own.items()} | later
    return sources


def _definitions(source: Source, tree: Tree) -> dict[Identity, str]:
    manifests = () if source.holds == "neither" else load(source, tree).manifests
    found = {identify(m.value, m.unit.namespace or ""): f"{m.file}:{m.line}" for m in manifests}
    return {identity: place for identity, place in found.items() if identity.name}


def _overridden(source: Source, by: tuple[tuple[Identity, str], ...]) -> Source:
    if not by:
        return source
    return source._replace(options=(source.options or DeployerOptions())._replace(overridden=by))
