"""Tells whether a missing finding means that the fault is gone, or that this run cannot see it.

An ignore comment or a baseline entry is reported as unused only in the first case.
"""

import os
import re
from collections.abc import Sequence
from functools import cached_property

from vmgate.engine.results import Results
from vmgate.engine.workspace import Workspace
from vmgate.findings import PLACEHOLDERS
from vmgate.inventory.sources import LoadedSource
from vmgate.rules import Rule

_READS_THE_BASE = r"\b(old[A-Z]\w*|old|previous|wasRemoved)\b"
_READS_THE_CLUSTER = r"\bcluster\.|\bvm\.(image|vmClass|providers|policy|live|zones|encrypts)"
# After one of their findings, other rules may not have run on the object.
_BLOCKING_AREAS = ("schema", "engine")


class UnusedCheck:
    """Decides whether this run would have shown a rule's finding, had there been one."""

    def __init__(self, workspace: Workspace, results: Results) -> None:
        self._workspace = workspace
        self._results = results
        self._is_whole: dict[LoadedSource, bool] = {}

    def was_checked(self, source: LoadedSource) -> bool:
        return bool(self._results[source].objects)

    def is_conclusive(self, rule_id: str, source: LoadedSource) -> bool:
        workspace, settings = self._workspace, source.settings
        rule, revision = workspace.rules[rule_id], workspace.revision
        cluster = revision.cluster(source.destination)
        if source not in self._is_whole:
            self._is_whole[source] = self._was_checked_whole(source)
        if not (
            self._is_whole[source]
            and rule.layer != "removal"
            and workspace.rulebook(settings.rules).is_on(rule)
            and rule.runs_on(cluster.target(settings))
        ):
            return False
        if revision.base and "update" not in rule.operations:
            return False
        depends_on = _depends_on(rule)
        # An update may keep such a fault, and the entry or comment is what makes this an update.
        may_be_kept = rule.changed or rule.area == "schema" or "base" in depends_on
        if may_be_kept and "create" in rule.operations and self._is_edited(source):
            return False
        # Once a change is merged, its base is no longer the one that showed the fault.
        if "base" in depends_on and not (revision.base and source in revision.changed):
            return False
        return not ("inventory" in depends_on and self._results[source].not_checked)

    def _is_edited(self, source: LoadedSource) -> bool:
        is_changed = bool(self._earlier) and source in self._workspace.revision.changed
        return is_changed and any(identity in self._earlier for identity, _ in source.entries)

    @cached_property
    def _earlier(self) -> set[tuple[str, ...]]:
        """The objects of the base's sources that the change edits or removes."""
        outdated = self._workspace.revision.outdated
        return {identity for source in outdated for identity, _ in source.entries}

    def _was_checked_whole(self, source: LoadedSource) -> bool:
        workspace, result = self._workspace, self._results[source]
        if (
            not self.was_checked(source)
            or result.skipped_files
            or PLACEHOLDERS in result.not_checked
        ):
            return False
        if source.is_built and not self._sees_every_overlay:
            return False
        return not any(
            finding.severity == "error"
            and (finding.stage == "read" or workspace.rules[finding.rule].area in _BLOCKING_AREAS)
            for finding in (*result.findings, *result.preexisting)
        )

    @cached_property
    def _sees_every_overlay(self) -> bool:
        """Outside Git, a PATH can cut off the overlays that use a base."""
        workspace = self._workspace
        home = os.path.realpath(workspace.options.config.root)
        is_whole = workspace.tree.in_git or workspace.tree.root == home
        return is_whole and not workspace.discovered.incomplete


def _depends_on(rule: Rule) -> Sequence[str]:
    """What the rule declares, or else what its expressions are seen to read."""
    if rule.depends_on is not None:
        return rule.depends_on
    expressions = " ".join([rule.only, rule.when, *rule.each.values(), *rule.let.values()])
    reads = {
        "base": "create" not in rule.operations or re.search(_READS_THE_BASE, expressions),
        "inventory": re.search(_READS_THE_CLUSTER, expressions),
    }
    return [name for name, is_read in reads.items() if is_read]
