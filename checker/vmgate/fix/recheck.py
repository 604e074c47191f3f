"""One check of the tree with its drafts, and the way from a finding back to its object."""

import os
from collections import Counter, defaultdict
from functools import cache, cached_property

from vmgate.context import Context
from vmgate.engine import Options, context_at, run
from vmgate.findings import Finding
from vmgate.inventory.sources import LoadedSource
from vmgate.sources.tree.files import from_root
from vmgate.values import FieldPath

# What a finding is about, in terms that outlast a fix of the object's name or kind.
Owner = tuple[object, ...]
FindingKey = tuple[Owner, str, FieldPath]  # with the rule and the field


class Recheck:
    def __init__(self, options: Options) -> None:
        self.report, self.workspace, *_ = run(options)
        self._places: dict[int, tuple[LoadedSource, int] | None] = {}

    def context(self, finding: Finding) -> Context | None:
        """None if the finding is about a file, or about an object that was removed."""
        place = self._place(finding)
        return self.context_at(*place) if place else None

    def context_at(self, source: LoadedSource, position: int) -> Context:
        return context_at(self.workspace, source, position)

    def owner(self, finding: Finding) -> Owner:
        if place := self._place(finding):
            return place[0].unit, place[0].file, place[1]
        return finding.unit, finding.location.file, finding.subject

    def key(self, finding: Finding) -> FindingKey:
        return self.owner(finding), finding.rule, finding.path

    @cached_property
    def counts(self) -> Counter[FindingKey]:
        return Counter(map(self.key, self.report.findings))

    @cached_property
    def errors(self) -> dict[FindingKey, list[Finding]]:
        errors = defaultdict(list)
        for finding in self.report.findings:
            if finding.severity == "error":
                errors[self.key(finding)].append(finding)
        return dict(errors)

    def in_tree(self, shown: str) -> str:
        """The path in the tree of a file that the report names."""
        return from_root(self.workspace.tree.root, os.path.join(os.getcwd(), shown))

    @cached_property
    def names(self) -> dict[str, list[str]]:
        """The paths in the tree of each real file: links give it several."""
        real_folder = cache(os.path.realpath)
        names = defaultdict(list)
        sources = self.workspace.revision.every_source
        for path in {path for source in sources for path in source.inputs}:
            folder, name = os.path.split(os.path.join(self.workspace.tree.root, path))
            real = os.path.join(real_folder(folder), name)
            names[os.path.realpath(real) if os.path.islink(real) else real].append(path)
        return dict(names)

    @cached_property
    def real_paths(self) -> dict[str, str]:
        return {path: real for real, paths in self.names.items() for path in paths}

    @cached_property
    def readers(self) -> dict[str, list[LoadedSource]]:
        """The sources that each real file goes into."""
        readers = defaultdict(list)
        for source in self.workspace.revision.sources:
            for path in source.inputs:
                readers[self.real_paths[path]].append(source)
        return dict(readers)

    def spot(self, finding: Finding) -> tuple[object, ...]:
        """Equal for the findings that one faulty piece of text gives in several objects."""
        file, line, column, *_ = finding.location
        return self.real_paths.get(self.in_tree(file)), line, column, finding.rule

    def _place(self, finding: Finding) -> tuple[LoadedSource, int] | None:
        if id(finding) not in self._places:
            self._places[id(finding)] = self._find(finding)
        return self._places[id(finding)]

    def _find(self, finding: Finding) -> tuple[LoadedSource, int] | None:
        if finding.subject is None:
            return None
        _, kind, namespace, name = finding.subject
        file = self.in_tree(finding.own_location.file)
        places = [
            (source, position)
            for key in (file, "")
            for source, position in self._index.get((finding.unit, key, kind, name), ())
            if namespace in ("", source.entries[position][0][2])
        ]
        places = places or [  # a pack names its objects in its own way
            (source, position)
            for source in self.readers.get(self.real_paths.get(file, ""), ())
            if source.file == file
            for position, manifest in enumerate(source.load().manifests)
            if manifest.pack != "kubernetes"
        ]
        if len(places) > 1:
            line = finding.own_location.line
            above = [p for p in places if p[0].load().manifests[p[1]].line <= line]
            return (above or places)[-1]
        return places[0] if places else None

    @cached_property
    def _index(self) -> dict[tuple[object, ...], list[tuple[LoadedSource, int]]]:
        index: dict[tuple[object, ...], list[tuple[LoadedSource, int]]] = defaultdict(list)
        for source in self.workspace.revision.sources:
            file = "" if source.is_built else source.file
            for position, ((_, kind, _, name), _) in enumerate(source.entries):
                index[source.unit, file, kind, name].append((source, position))
        return dict(index)
