"""Masks secrets, and drops what a comment, the baseline or an approval covers."""

from vmgate.engine.results import Results, SourceFinding, Suppressed
from vmgate.engine.workspace import Workspace
from vmgate.findings import Finding
from vmgate.sources.sniffing import DIRECTIVE, combined


def suppress(workspace: Workspace, results: Results) -> Suppressed:
    found = _distinct(results)
    config = workspace.options.config
    if not (workspace.base_tree or config.approved or config.disposable):
        return _without_known(workspace, results, _without_ignored(workspace, results, found))
    from vmgate.engine.suppress.approvals import Approvals

    approvals = Approvals(workspace, results)
    added = approvals.added_findings(found)
    found += [each._replace(finding=_printable(each.finding)) for each in added]
    rest = _without_known(workspace, results, _without_ignored(workspace, results, found))
    return approvals.apply(rest)


def _distinct(results: Results) -> list[SourceFinding]:
    distinct = {
        finding._replace(fix=None): SourceFinding(_printable(finding), source, is_new)
        for source, result in results.items()
        if result.findings or result.preexisting
        for is_new, findings in ((False, result.preexisting), (True, result.findings))
        for finding in findings
    }
    return list(distinct.values())


def _without_known(workspace: Workspace, results: Results, uncommented: Suppressed) -> Suppressed:
    if workspace.options.config.baseline is None:
        return uncommented
    from vmgate.engine.suppress.baseline import without_known

    rest = without_known(workspace, results, uncommented.kept)
    return Suppressed(rest.kept, uncommented.hidden + rest.hidden)


def _without_ignored(
    workspace: Workspace, results: Results, found: list[SourceFinding]
) -> Suppressed:
    """The findings that no comment ignores, and those about the comments themselves."""
    # A removal is reported in the base's text, and rule files and built ones may be unsniffed.
    if not (
        combined(workspace.sniffs) & DIRECTIVE
        or any(source and source.is_built for source in results)
        or (found and (workspace.revision.outdated or workspace.options.config.rule_files))
    ):
        return Suppressed(found)
    from vmgate.engine.suppress.comments import Comments

    return Comments(workspace, results).apply(found)


def _printable(finding: Finding) -> Finding:
    from vmgate.engine.suppress.masking import masked  # a clean run need not compile its patterns

    return masked(finding)
