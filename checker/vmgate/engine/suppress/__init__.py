"""One pass over the finished findings, to take out those that a team has chosen to live with."""

from collections.abc import Mapping
from typing import NamedTuple

from vmgate.engine.results import Result
from vmgate.engine.workspace import Workspace
from vmgate.findings import Finding
from vmgate.inventory.sources import LoadedSource
from vmgate.sources.sniffing import DIRECTIVE

Results = Mapping[LoadedSource | None, Result]  # None for what belongs to no one source


class Sourced(NamedTuple):
    finding: Finding
    shelf: LoadedSource | None
    is_new: bool  # False if --new-only leaves it out


class Sifted(NamedTuple):
    kept: list[Sourced]
    suppressed: int = 0


def sift(workspace: Workspace, results: Results) -> Sifted:
    sifted = without_ignored(workspace, results)
    if workspace.options.config.baseline is None:
        return sifted
    from vmgate.engine.suppress.baseline import without_known

    rest = without_known(workspace, results, sifted.kept)
    return Sifted(rest.kept, sifted.suppressed + rest.suppressed)


def without_ignored(workspace: Workspace, results: Results) -> Sifted:
    """The findings that no comment ignores, and those about the comments themselves."""
    distinct = {
        finding._replace(fix=None): Sourced(_printable(finding), shelf, is_new)
        for shelf, result in results.items()
        if result.findings or result.preexisting
        for is_new, findings in ((False, result.preexisting), (True, result.findings))
        for finding in findings
    }
    found = list(distinct.values())
    # A removal is reported in the base's text, and a build can read files that were not surveyed.
    if not (
        any(flags & DIRECTIVE for flags in set(workspace.sniffs.values()))
        or any(shelf and shelf.is_built for shelf in results)
        or (found and workspace.revision.outdated)
    ):
        return Sifted(found)
    from vmgate.engine.suppress.comments import Comments

    return Comments(workspace, results).sift(found)


def _printable(finding: Finding) -> Finding:
    from vmgate.engine.masking import masked  # a clean run does without its patterns

    return masked(finding)
