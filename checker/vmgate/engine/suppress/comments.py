"""Applies `# vmgate: ignore[...]` comments, and reports those that are wrong or not needed."""

from collections import defaultdict
from collections.abc import Iterator

from vmgate.engine.check import file_findings
from vmgate.engine.suppress import Results, Sifted, Sourced
from vmgate.engine.suppress.directives import Directive, directives_in
from vmgate.engine.suppress.unused import Absences
from vmgate.engine.workspace import Workspace
from vmgate.findings import Fault, Subject
from vmgate.inventory.sources import LoadedSource
from vmgate.sources.builds.origins import Built
from vmgate.sources.model import FileFault
from vmgate.sources.sniffing import DEPLOYER, DIRECTIVE, KUSTOMIZATION, sniff
from vmgate.sources.tree.files import Tree
from vmgate.spelling import suggestion
from vmgate.supervisor.keys import INTERNAL_ERROR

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

    def sift(self, found: list[Sourced]) -> Sifted:
        kept = [each for each in found if not self._ignores(each)]
        complaints = list(self._complaints())
        kept += [each for each in complaints if not self._ignores(each)]
        return Sifted(kept, len(found) + len(complaints) - len(kept))

    def _file(self, tree: Tree, path: str) -> _File:
        workspace = self._workspace
        if tree is workspace.tree and not workspace.sniffs.get(path, DIRECTIVE) & DIRECTIVE:
            return _PLAIN
        if (tree, path) not in self._files:
            data = tree.read(path)
            flags = sniff(path, data)
            has_patches = bool(flags & (KUSTOMIZATION | DEPLOYER))
            found = directives_in(data, path, has_patches=has_patches) if flags & DIRECTIVE else ()
            self._files[tree, path] = _File(list(found))
        return self._files[tree, path]

    def _ignores(self, sourced: Sourced) -> bool:
        finding, shelf, _ = sourced
        workspace, rule = self._workspace, finding.rule
        if rule == INTERNAL_ERROR:
            return False
        is_removal = workspace.rules[rule].layer == "removal"
        tree = (workspace.base_tree if is_removal else None) or workspace.tree
        file, line, *_ = finding.location
        covering = self._file(tree, file).covering(rule, line)
        if shelf and shelf.is_built and finding.subject:
            covering = covering + self._above_its_parts(shelf, finding.subject, rule)
        self._used.update(covering)
        return bool(covering)

    def _above_its_parts(self, shelf: LoadedSource, subject: Subject, rule: str) -> list[Directive]:
        """A comment above a built object's base, or above a patch of it, covers all of it."""
        files = {path: self._file(shelf.tree, path) for path in shelf.inputs}
        if not any(d.whole and d.rule == rule for file in files.values() for d in file.directives):
            return []
        starts = []
        for manifest in shelf.loaded.manifests:
            _, kind, namespace, name = shelf.identity(manifest)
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

    def _complaints(self) -> Iterator[Sourced]:
        workspace = self._workspace
        absences = Absences(workspace, self._results)
        for path, readers in self._readers(absences).items():
            shelves = list(filter(absences.was_judged, readers))
            if not (shelves and workspace.selected(path)):
                continue
            faults = [
                FileFault(Fault(rule, (), message, stage="advice"), directive.place)
                for directive in self._file(workspace.tree, path).directives
                for rule, message in self._complaint(directive, readers, absences)
            ]
            rulebook = workspace.rulebook(shelves[0].source.settings.rules)
            changed = workspace.revision.changed
            is_new = not workspace.options.new_only or not changed.isdisjoint(shelves)
            is_new = is_new or bool(workspace.base_tree and path in workspace.base_tree.changed)
            yield from (Sourced(f, None, is_new) for f in file_findings(faults, rulebook))

    def _readers(self, absences: Absences) -> dict[str, list[LoadedSource]]:
        """The files that have directives, each with the sources that it goes into."""
        readers = defaultdict(list)
        for shelf in filter(None, self._results):
            for path in shelf.inputs:
                if self._file(shelf.tree, path).directives:
                    readers[path].append(shelf)
        if self._workspace.pack_files:
            from vmgate.engine.packs import files_naming

            for path, shelves in readers.items():
                if not any(map(absences.was_judged, shelves)):
                    shelves[:] = files_naming(self._workspace, path)
        return readers

    def _complaint(
        self, directive: Directive, readers: list[LoadedSource], absences: Absences
    ) -> Iterator[tuple[str, str]]:
        rules, name = self._workspace.rules, directive.rule
        if directive.mistake:
            yield _INVALID, directive.mistake
        elif name == INTERNAL_ERROR:
            yield _INVALID, f'"{name}" cannot be ignored'
        elif name not in rules:
            yield _INVALID, f'there is no rule "{name}"{suggestion(name, rules)}'
        elif (
            directive not in self._used
            and name not in (_UNUSED, _INVALID)
            and all(absences.is_conclusive(name, shelf) for shelf in readers)
        ):
            scope = "object" if directive.whole else "line"
            yield _UNUSED, f'this {scope} has no finding of "{name}" to ignore'
