"""The suppress stage: masks secrets, and drops what an ignore comment or the baseline covers."""

from vmgate.engine.results import Results, SourceFinding, Suppressed
from vmgate.engine.workspace import Workspace
from vmgate.findings import Finding
from vmgate.sources.sniffing import DIRECTIVE


def suppress(workspace: Workspace, results: Results) -> Suppressed:
    uncommented = _without_ignored(workspace, results)
    if workspace.options.config.baseline is None:
        return uncommented
    from vmgate.engine.suppress.baseline import without_known

    rest = without_known(workspace, results, uncommented.kept)
    return Suppressed(rest.kept, uncommented.hidden + rest.hidden)


def _without_ignored(workspace: Workspace, results: Results) -> Suppressed:
    """The findings that no comment ignores, and those about the comments themselves."""
    distinct = {
        finding._replace(fix=None): SourceFinding(_printable(finding), source, is_new)
        for source, result in results.items()
        if result.findings or result.preexisting
        for is_new, findings in ((False, result.preexisting), (True, result.findings))
        for finding in findings
    }
    found = list(distinct.values())
    # A removal is reported in the base's text, and a build can read files that were not sniffed.
    if not (
        any(flags & DIRECTIVE for flags in set(workspace.sniffs.values()))
        or any(source and source.is_built for source in results)
        or (found and workspace.revision.outdated)
    ):
        return Suppressed(found)
    from vmgate.engine.suppress.comments import Comments

    return Comments(workspace, results).apply(found)


def _printable(finding: Finding) -> Finding:
    from vmgate.engine.suppress.masking import masked  # a clean run need not compile its patterns

    return masked(finding)
