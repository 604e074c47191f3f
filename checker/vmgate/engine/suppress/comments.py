"""Applies `# vmgate: ignore[...]` comments, and reports those that are wrong or not needed."""

from collections import defaultdict
from collections.abc import Iterator

from vmgate.engine.locate import file_findings
from vmgate.engine.results import Results, SourceFinding, Suppressed
from vmgate.engine.suppress.unused import UnusedCheck
from vmgate.engine.trust.directives import Directive, directives_of
from vmgate.engine.workspace import Workspace
from vmgate.findings import GATE_WEAKENED, INTERNAL_ERROR, Fault, Subject
from vmgate.inventory.sources import LoadedSource
from vmgate.sources.builds.origins import Built
from vmgate.sources.model import FileFault
from vmgate.sources.sniffing import DIRECTIVE
from vmgate.sources.tree.files import Tree
from vmgate.spelling import suggestion

_UNUSED, _INVALID = "unused-ignore", "invalid-directive"


class _File:
    def __init__(self, directives: list[Directive]) -> None:
        self.directives = directives
        self._by_line: dict[tuple[str, int], list[Directive]] = {}
        for directive in directives:
            # Its own line too, where a finding about the comment lands.
            for line in {directive.place.line, *directive.lines}:
                self._by_line.setdefault((directive.rule, line), []).append(directive)

    def covering(self, rule: str, line: int) -> list[Directive]:
        return self._by_line.get((rule, line), [])


_PLAIN = _File([])


class Comments:
    def __init__(self, workspace: Workspace, results: Results) -> None:
        self._workspace = workspace
        self._results = results
        self._files: dict[tuple[Tree, str], _File] = {}
        self._used: set[Directive] = set()

    def apply(self, found: list[SourceFinding]) -> Suppressed:
        kept = [each for each in found if not self._ignores(each)]
        complaints = list(self._comment_findings())
        kept += [each for each in complaints if not self._ignores(each)]
        return Suppressed(kept, len(found) + len(complaints) - len(kept))

    def _file(self, tree: Tree, path: str) -> _File:
        workspace = self._workspace
        if tree is workspace.tree and not workspace.sniffs.get(path, DIRECTIVE) & DIRECTIVE:
            return _PLAIN
        if (tree, path) not in self._files:
            unheeded = workspace.unheeded_comments if tree is workspace.tree else frozenset()
            found = [each for each in directives_of(tree, path) if each.place not in unheeded]
            self._files[tree, path] = _File(found)
        return self._files[tree, path]

    def _ignores(self, source_finding: SourceFinding) -> bool:
        finding, source, _ = source_finding
        workspace, rule = self._workspace, finding.rule
        if rule == INTERNAL_ERROR:
            return False
        is_removal = workspace.rules[rule].layer == "removal"
        tree = (workspace.base_tree if is_removal else None) or workspace.tree
        places = {finding.location[:2], finding.own_location[:2]}
        covering = [d for file, line in places for d in self._file(tree, file).covering(rule, line)]
        if source and source.is_built and finding.subject:
            covering = covering + self._above_its_parts(source, finding.subject, rule)
        self._used.update(covering)
        return bool(covering)

    def _above_its_parts(
        self, source: LoadedSource, subject: Subject, rule: str
    ) -> list[Directive]:
        """A comment above a built object's base, or above a patch of it, covers all of it."""
        files = {path: self._file(source.tree, path) for path in source.inputs}
        if not any(d.whole and d.rule == rule for file in files.values() for d in file.directives):
            return []
        starts = []
        for manifest in source.load().manifests:
            _, kind, namespace, name = source.identity(manifest)
            if (kind, name) == (subject.kind, subject.name) and subject.namespace in (
                "",
                namespace,
            ):
                starts.append((manifest.file, manifest.line))
                patches = manifest.origin.patches() if isinstance(manifest.origin, Built) else ()
                starts += [patch.locate((), False)[:2] for patch in patches]
        covering = (
            d for path, line in starts for d in files.get(path, _PLAIN).covering(rule, line)
        )
        return [directive for directive in covering if directive.whole]

    def _comment_findings(self) -> Iterator[SourceFinding]:
        workspace = self._workspace
        unused_check = UnusedCheck(workspace, self._results)
        for path, readers in self._readers(unused_check).items():
            sources = list(filter(unused_check.was_checked, readers))
            if not (sources and workspace.selected(path)):
                continue
            faults = [
                FileFault(Fault(rule, (), message, stage="advice"), directive.place)
                for directive in self._file(workspace.tree, path).directives
                for rule, message in self._complaint(directive, readers, unused_check)
            ]
            rulebook = workspace.rulebook(sources[0].settings.rules)
            changed = workspace.revision.changed
            is_new = not workspace.options.new_only or not changed.isdisjoint(sources)
            is_new = is_new or bool(workspace.base_tree and path in workspace.base_tree.changed)
            yield from (SourceFinding(f, None, is_new) for f in file_findings(faults, rulebook))

    def _readers(self, unused_check: UnusedCheck) -> dict[str, list[LoadedSource]]:
        """The files that have directives, each with the sources that it goes into."""
        readers = defaultdict(list)
        for source in filter(None, self._results):
            for path in source.inputs:
                if self._file(source.tree, path).directives:
                    readers[path].append(source)
        # An Omni patch is a source that nothing checks, and a part of each template that reads it.
        for path, sources in readers.items():
            if not any(map(unused_check.was_checked, sources)):
                sources[:] = [s for s, r in self._results.items() if s and path in dict(r.files)]
        return readers

    def _complaint(
        self, directive: Directive, readers: list[LoadedSource], unused_check: UnusedCheck
    ) -> Iterator[tuple[str, str]]:
        rules, name = self._workspace.rules, directive.rule
        if directive.mistake:
            yield _INVALID, directive.mistake
        elif name in (INTERNAL_ERROR, GATE_WEAKENED):
            yield _INVALID, f'"{name}" cannot be ignored'
        elif name not in rules:
            yield _INVALID, f'there is no rule "{name}"{suggestion(name, rules)}'
        elif (
            directive not in self._used
            and name not in (_UNUSED, _INVALID)
            and all(unused_check.is_conclusive(name, source) for source in readers)
        ):
            scope = "object" if directive.whole else "line"
            yield _UNUSED, f'this {scope} has no finding of "{name}" to ignore'
