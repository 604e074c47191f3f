"""Applies the approvals of a deletion or a re-creation. No cached result depends on them."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cached_property

from vmgate.context import Context
from vmgate.engine.results import Results, SourceFinding, Suppressed
from vmgate.engine.suppress.acknowledged import Acknowledged
from vmgate.engine.suppress.recreation import (
    Rechecked,
    both_ways,
    marked_updates,
    rechecked,
    stale_comment,
)
from vmgate.engine.workspace import Workspace
from vmgate.errors import UsageError
from vmgate.findings import Approval, Finding, Subject
from vmgate.inventory.sources import LoadedSource
from vmgate.kinds import VM
from vmgate.sources.tree import git
from vmgate.sources.tree.base import is_folder_base

TRAILER = "Vmgate-Approve"


class Approvals:
    def __init__(self, workspace: Workspace, results: Results) -> None:
        self._workspace = workspace
        self._results = results
        self._acknowledged = Acknowledged(workspace)
        self._hidden: dict[tuple[LoadedSource | None, tuple[object, ...]], Approval] = {}
        self._approved: dict[Subject, Approval] = {}

    def added_findings(self, found: list[SourceFinding]) -> list[SourceFinding]:
        """Gives what stale approvals would hide, and the faults of a re-created object."""
        added = list(self._acknowledged.stale_entries())
        for source, subject, by in self._approved_objects(found):
            for check in rechecked(self._workspace, source, subject):
                added += self._as_recreated(source, check, Approval(subject, by))
        for context in marked_updates(self._workspace, self._results):
            added += self._for_comment(context)
        return added

    def apply(self, suppressed: Suppressed) -> Suppressed:
        """Drops the findings that an approval covers."""
        kept: list[SourceFinding] = []
        approved = dict(self._approved)
        for each in suppressed.kept:
            finding = each.finding
            approval = self._hidden.get((each.source, Rechecked.key(finding)))
            if approval := approval or self._approval_of(finding):
                approved.setdefault(approval.subject, approval)
            elif self._acknowledged.lists(finding):
                kept.append(each._replace(finding=finding.at_most_a_warning()))
            else:
                kept.append(each)
        return suppressed._replace(kept=kept, approved=tuple(sorted(approved.values())))

    def _for_comment(self, context: Context) -> list[SourceFinding]:
        """The object was checked as a create. A stale comment gets to hide nothing."""
        workspace, subject = self._workspace, context.subject
        hidden = both_ways(workspace, context).only_as_update
        is_stale = bool(context.old and context.old.manifest.recreate)
        if hidden and (by := self._named_by(subject) if is_stale else "comment"):
            self._approved[subject], hidden = Approval(subject, by), []
        shown = (
            [*stale_comment(workspace, context), *map(Finding.at_most_a_warning, hidden)]
            if is_stale
            else []
        )
        is_new = not workspace.options.new_only or context.source in workspace.revision.changed
        return [SourceFinding(finding, context.source, is_new) for finding in shown]

    def _approved_objects(
        self, found: list[SourceFinding]
    ) -> Iterator[tuple[LoadedSource, Subject, str]]:
        """A disposable VM counts as re-created only where its deployer does delete it."""
        approved = {
            (source, finding.subject): by
            for finding, source, is_new in found
            if source and finding.subject and self._workspace.base_tree
            if (by := self._named_by(finding.subject) or self._as_disposable(finding))
            if is_new or by != "disposable"
        }
        return ((source, subject, by) for (source, subject), by in approved.items())

    def _as_recreated(
        self, source: LoadedSource, check: Rechecked, approval: Approval
    ) -> list[SourceFinding]:
        if check.is_marked:
            return []
        self._hidden |= {(source, Rechecked.key(f)): approval for f in check.only_as_update}
        return [SourceFinding(finding, source, True) for finding in check.only_as_create]

    def _approval_of(self, finding: Finding) -> Approval | None:
        if not (finding.subject and self._workspace.rules[finding.rule].approvable):
            return None
        by = self._named_by(finding.subject) or self._as_disposable(finding)
        if not by and self._acknowledged.is_fresh(finding):
            by = "acknowledged"
        return Approval(finding.subject, by) if by else None

    def _named_by(self, subject: Subject) -> str:
        if subject.qualified_name in self._workspace.options.config.approved:
            return "flag"
        return "trailer" if subject.qualified_name in self._in_trailers else ""

    def _as_disposable(self, finding: Finding) -> str:
        subject, globs = finding.subject, self._workspace.options.config.disposable
        is_disposable = (
            self._workspace.rules[finding.rule].approvable
            and subject is not None
            and (subject.api_version.partition("/")[0], subject.kind) == VM
            and any(fnmatchcase(subject.qualified_name, glob) for glob in globs)
        )
        return "disposable" if is_disposable else ""

    @cached_property
    def _in_trailers(self) -> set[str]:
        return named_in_trailers(self._workspace)


def named_in_trailers(workspace: Workspace) -> set[str]:
    tree = workspace.tree
    if not (tree.in_git and workspace.base_tree):
        return set()
    base = workspace.options.base or workspace.base.commit
    if not base or is_folder_base(base, tree.root):
        return set()
    try:
        values = git.trailers(tree.root, base, TRAILER, tree.checkout.head)
    except git.GitError as error:
        raise UsageError(f'cannot read the commits since "{base}": {error}') from error
    return set(re.findall(r"[^\s,]+", " ".join(values)))
