"""The `acknowledged` parameter of a rule, which approves only in the change that adds the entry."""

import json
import os
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from vmgate import documents, fields
from vmgate.config import settings_for
from vmgate.engine.locate import file_findings
from vmgate.engine.results import SourceFinding
from vmgate.engine.suppress.recreation import STALE
from vmgate.engine.workspace import Workspace
from vmgate.findings import Fault, Finding
from vmgate.sources.model import FileFault
from vmgate.sources.reading.parsed_files import ParsedFiles
from vmgate.sources.tree.files import encloses, from_root
from vmgate.values import FieldPath

_PARAMETER = "acknowledged"

Entry = tuple[str, str]  # a rule's id, and an object's namespace/name


class Acknowledged:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        file = workspace.options.config.file
        path = os.path.realpath(file) if file else ""
        is_in_tree = path and encloses(workspace.tree.root, path)
        self._file = from_root(workspace.tree.root, path) if is_in_tree else ""

    def lists(self, finding: Finding) -> bool:
        workspace = self._workspace
        if not (workspace.rules[finding.rule].approvable and finding.subject):
            return False
        path = f"{workspace.tree.root}/{finding.location.file}"
        params = json.loads(settings_for(workspace.options.config, path).rules.params)
        return finding.subject.qualified_name in fields.items(params, finding.rule, _PARAMETER)

    def is_fresh(self, finding: Finding) -> bool:
        name = finding.subject.qualified_name if finding.subject else ""
        return self.lists(finding) and (finding.rule, name) not in self._in_base

    def stale_entries(self) -> Iterator[SourceFinding]:
        workspace = self._workspace
        if not (self._in_base and workspace.selected(self._file)):
            return
        parsed = ParsedFiles(workspace.tree)
        for (rule, name), path in _entries(parsed.value(self._file)):
            if (rule, name) in self._in_base and workspace.rules[rule].approvable:
                message = f'the base acknowledges "{name}" too, so that was for an earlier change'
                place = parsed.origin(self._file).locate(path)
                fault = FileFault(Fault(STALE, (), message, stage="advice"), place)
                for finding in file_findings([fault], workspace.rulebook_for(self._file)):
                    yield SourceFinding(finding, None, not workspace.options.new_only)

    @cached_property
    def _in_base(self) -> set[Entry]:
        base = self._workspace.base_tree
        if not (base and self._file and _PARAMETER.encode() in (data := base.read(self._file))):
            return set()
        found = documents.read(data, self._file).documents
        return {entry for document in found for entry, _ in _entries(document.value)}


def _entries(config: Any) -> Iterator[tuple[Entry, FieldPath]]:
    overrides = (("paths", at) for at in range(len(fields.items(config, "paths"))))
    for scope in ((), *overrides):
        for rule in fields.mapping(config, *scope, "rules", "params"):
            path = (*scope, "rules", "params", rule, _PARAMETER)
            for at, name in enumerate(fields.items(config, *path)):
                yield (rule, str(name)), (*path, at)
