"""Prepares for the report what was checked at the revisions that deployers follow."""

from collections.abc import Sequence

from vmgate.engine.results import Results, SourceFinding
from vmgate.findings import CheckedObject, Finding
from vmgate.inventory.sources import LoadedSource
from vmgate.sources.tree.revisions import on_disk, revision_of


def findings(found: Sequence[SourceFinding]) -> list[SourceFinding]:
    """Names each finding's revision, and drops its repeat in a file that is not promoted yet."""
    deployed = {_key(each.finding) for each in found if not _is_unpromoted(each.source)}
    return [
        _with_revision(each)
        for each in found
        if not (_is_unpromoted(each.source) and _key(each.finding) in deployed)
    ]


def objects(results: Results) -> list[CheckedObject]:
    """An object that is checked both as deployed and as not yet promoted counts once."""
    deployed: list[CheckedObject] = []
    ahead: list[CheckedObject] = []
    for source, result in results.items():
        listed = ahead if _is_unpromoted(source) else deployed
        listed += [checked._replace(file=on_disk(checked.file)) for checked in result.objects]
    known = {(checked.subject, checked.file) for checked in deployed}
    return deployed + [checked for checked in ahead if (checked.subject, checked.file) not in known]


def _is_unpromoted(source: LoadedSource | None) -> bool:
    return source is not None and source.description.is_unpromoted


def _key(finding: Finding) -> tuple[object, ...]:
    location = finding.location
    place = on_disk(location.file), location.line, location.column, location.excerpt
    return finding.rule, finding.severity, finding.subject, place


def _with_revision(found: SourceFinding) -> SourceFinding:
    finding, source, _ = found
    revision = revision_of(finding.location.file) or revision_of(source.file if source else "")
    if not revision:
        return found
    message = f"{finding.message} (in revision {revision})"
    # The text that a fix would change is not the one on disk.
    return found._replace(finding=finding._replace(message=message, revision=revision, fix=None))
