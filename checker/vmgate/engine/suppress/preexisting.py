"""For `--new-only`, leaves out the findings that an unchanged file also has in the base."""

from vmgate.engine.results import Part, Result
from vmgate.engine.workspace import Workspace
from vmgate.findings import INTERNAL_ERROR, Finding


def part_to_compare(workspace: Workspace, part: Part, result: Result) -> Part | None:
    """Returns the same source in the base, or None if none of the findings can be old."""
    if not (workspace.options.new_only and _in_unchanged_files(workspace, result)):
        return None
    revision, source, positions = part
    earlier = revision.counterpart(source)
    if earlier is None:
        return None
    everything = positions if earlier is source else range(len(earlier.entries))
    return Part(revision.unchanged, earlier, everything)


def set_aside(workspace: Workspace, result: Result, in_base: Result) -> Result:
    old = {_key(finding) for finding in in_base.findings if finding.rule != INTERNAL_ERROR}
    old &= set(map(_key, _in_unchanged_files(workspace, result)))
    return result._replace(
        findings=[finding for finding in result.findings if _key(finding) not in old],
        preexisting=[finding for finding in result.findings if _key(finding) in old],
        lookups=result.lookups + in_base.lookups,
        files=(*result.files, *in_base.files),
    )


def _in_unchanged_files(workspace: Workspace, result: Result) -> list[Finding]:
    base = workspace.base_tree
    if base is None:
        return []
    return [
        finding
        for finding in result.findings
        if base.changed.isdisjoint((finding.location.file, finding.own_location.file))
    ]


def _key(finding: Finding) -> tuple[object, ...]:
    return finding.rule, finding.severity, finding.subject, finding.path, finding.location[:2]
