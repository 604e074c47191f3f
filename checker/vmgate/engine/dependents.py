"""User data and quotas are checked with the objects that use them, which a PATH may leave out."""

from collections.abc import Iterable, Mapping, Sequence

from vmgate.engine.results import Result
from vmgate.engine.workspace import Workspace
from vmgate.findings import Finding
from vmgate.inventory.sources import Destination, LoadedSource
from vmgate.kinds import CLAIM_KIND, MACHINE_KINDS, QUOTA_KINDS

_HOLDERS = ("ConfigMap", "Secret")

_Namespace = tuple[Destination, str]


def dependents(workspace: Workspace, selected: Sequence[LoadedSource]) -> list[LoadedSource]:
    """Returns the other sources that may read a selected Secret, ConfigMap or quota."""
    if len(selected) == len(workspace.revision.sources):
        return []
    holders: dict[_Namespace, list[bytes]] = {}
    limited: set[_Namespace] = set()
    for source in selected:
        for (_, kind, namespace, name), _ in source.entries:
            if kind in _HOLDERS:
                holders.setdefault((source.destination, namespace), []).append(_utf8(name))
            elif kind in QUOTA_KINDS:
                limited.add((source.destination, namespace))
    if not (holders or limited):
        return []

    def depends(source: LoadedSource) -> bool:
        for (_, kind, namespace, _), _ in source.entries:
            place = source.destination, namespace
            if place in limited and kind in (*MACHINE_KINDS, CLAIM_KIND):
                return True
            if kind in MACHINE_KINDS and place in holders and _may_name(source, holders[place]):
                return True
        return False

    return [s for s in workspace.revision.sources if not workspace.is_selected(s) and depends(s)]


def findings_for_selected(
    workspace: Workspace, sources: Iterable[LoadedSource], by_source: Mapping[LoadedSource, Result]
) -> list[Finding]:
    """Returns what the sources that are not selected have found about the files that are."""
    own: list[Finding] = []
    others: list[Finding] = []
    for source in sources:
        (own if workspace.is_selected(source) else others).extend(by_source[source].findings)
    selected = workspace.selected
    said = set(map(_topic, own)) if others else set()
    return [
        finding
        for finding in others
        if selected(finding.location.file)
        or (
            workspace.rules[finding.rule].once == "namespace"
            and _topic(finding) not in said
            and any(selected(related.location.file) for related in finding.related)
        )
    ]


def _topic(finding: Finding) -> object:
    return finding.rule, finding.subject and finding.subject.namespace, finding.cause


def _may_name(source: LoadedSource, names: Iterable[bytes]) -> bool:
    """Searches a file's text, so that one Secret does not have its whole namespace checked."""
    text = source.content.replace(b"\0", b"")  # which makes ASCII of a name in UTF-16
    return source.is_built or b"${" in text or any(name in text for name in names)


def _utf8(name: str) -> bytes:
    return name.encode(errors="replace")
