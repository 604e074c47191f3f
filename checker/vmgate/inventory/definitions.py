"""What outranks a target's bundled kinds: CRDs that are given, and what a cluster serves."""

from collections.abc import Iterable, Sequence

from vmgate.apiserver.crds.catalog import Catalog, Kind, bundled
from vmgate.errors import UsageError
from vmgate.inventory.cluster_files.listed import Listed
from vmgate.inventory.cluster_files.state import read_objects
from vmgate.inventory.discovery.model import Discovery
from vmgate.releases import after

_CRD = "CustomResourceDefinition"


def given_crds(paths: Sequence[str]) -> list[Listed]:
    found = [each for path in paths for each in read_objects(path) if each.value["kind"] == _CRD]
    if paths and not found:
        raise UsageError(f"there is no {_CRD} in {', '.join(paths)}")
    return found


def with_crds(known: Catalog, objects: Iterable[Listed]) -> Catalog:
    for listed in objects:
        if listed.value["kind"] == _CRD:
            try:
                known = known.with_crds([listed.value])
            except ValueError as error:
                raise UsageError(f"{listed.file}:{listed.document.line}: {error}") from None
    return known


def as_served(known: Catalog, discovery: Discovery) -> Catalog:
    """Less the versions that the cluster lacks, and with those that it has from a later release."""
    if not discovery.apis:
        return known
    kinds = {(kind.group, kind.kind): kind for kind in known.kinds()}
    own_apis = {(kind.group, version) for kind in known.kinds() for version in kind.versions}

    def is_served(kind: Kind, version: str) -> bool:
        api = discovery.api(kind.group, version)
        return api is not None and (kind.kind in api.kinds or (kind.group, version) not in own_apis)

    for release in after(known.target):
        for later in bundled(release).kinds():
            if more := {name: v for name, v in later.versions.items() if is_served(later, name)}:
                kind = kinds.get(later[:2], later._replace(versions={}))
                kinds[later[:2]] = kind._replace(versions=more | kind.versions)
    return Catalog(known.target, (_narrowed(kind, discovery) for kind in kinds.values()))


def _narrowed(kind: Kind, discovery: Discovery) -> Kind:
    versions = {
        name: version
        for name, version in kind.versions.items()
        if not discovery.lacks(kind.group, name, kind.kind)
    }
    return kind._replace(versions=versions)
