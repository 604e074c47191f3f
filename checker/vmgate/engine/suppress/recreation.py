"""Checks an object both as an update and as a create, to see what re-creating it hides."""

from collections.abc import Iterator
from typing import NamedTuple

from vmgate import documents
from vmgate.context import Context
from vmgate.engine.check import verdict_for
from vmgate.engine.contexts import context_at
from vmgate.engine.locate import file_findings, locate
from vmgate.engine.results import Part, Results
from vmgate.engine.workspace import Workspace
from vmgate.findings import Fault, Finding, Location, Subject
from vmgate.inventory.sources import LoadedSource
from vmgate.sources.model import FileFault, Manifest
from vmgate.sources.reading.manifests import recreate_marks
from vmgate.sources.sniffing import DIRECTIVE

STALE = "stale-approval"


class Rechecked(NamedTuple):
    is_marked: bool  # with `# vmgate: recreate`
    only_as_update: list[Finding]
    only_as_create: list[Finding]

    @staticmethod
    def key(finding: Finding) -> tuple[object, ...]:
        return finding.rule, finding.severity, finding.subject, finding.path, finding.location[:3]


def rechecked(workspace: Workspace, source: LoadedSource, subject: Subject) -> Iterator[Rechecked]:
    for position, (identity, _) in enumerate(source.entries):
        if (identity[1], identity[3]) == (subject.kind, subject.name):
            context = context_at(workspace, source, position)
            if context.manifest.pack == "kubernetes" and context.subject == subject:
                yield both_ways(workspace, context)


def marked_updates(workspace: Workspace, results: Results) -> Iterator[Context]:
    """Gives the objects that have a `# vmgate: recreate` and that the base has too."""
    commented = {path for path, flags in workspace.sniffs.items() if flags & DIRECTIVE}
    marked = {path for path in commented if b"recreate" in workspace.tree.read(path)}
    for source in filter(None, results) if marked and workspace.base_tree else ():
        for position, manifest in enumerate(_manifests(source, marked)):
            if manifest.recreate and manifest.pack == "kubernetes":
                context = context_at(workspace, source, position)
                yield from [context] if context.old else ()


def _manifests(source: LoadedSource, marked: set[str]) -> tuple[Manifest, ...]:
    # A comment that waits for its promotion has approved nothing yet, so it cannot be stale.
    if source.description.is_unpromoted or marked.isdisjoint(source.inputs):
        return ()
    return source.load().manifests


def both_ways(workspace: Workspace, context: Context) -> Rechecked:
    update, create = (_findings(workspace, context, recreate) for recreate in (False, True))
    return Rechecked(
        context.manifest.recreate,
        [finding for key, finding in update.items() if key not in create],
        [finding for key, finding in create.items() if key not in update],
    )


def _findings(workspace: Workspace, context: Context, recreate: bool) -> dict[object, Finding]:
    context = context._replace(manifest=context.manifest._replace(recreate=recreate))
    part = Part(context.revision, context.source, range(context.position, context.position + 1))
    result = locate(workspace, part, iter([(context, verdict_for(workspace, context))]))
    return {Rechecked.key(finding): finding for finding in result.findings}


def stale_comment(workspace: Workspace, context: Context) -> list[Finding]:
    message = "the base has this `# vmgate: recreate` too, so it was meant for an earlier change"
    fault = FileFault(Fault(STALE, (), message, stage="advice"), _comment_of(workspace, context))
    findings = file_findings([fault], workspace.rulebook(context.settings.rules))
    return [finding._replace(subject=context.subject) for finding in findings]


def _comment_of(workspace: Workspace, context: Context) -> Location:
    """Gives the comment above the document, or the document if a patch has the comment."""
    file, start = context.manifest.file, context.manifest.line
    stream = documents.read(workspace.tree.read(file), file)
    above = [document.first_line for document in stream.documents if document.first_line <= start]
    own = (line for line in recreate_marks(stream) if max(above, default=1) <= line <= start)
    line = next(own, None)
    return documents.line_location(stream, file, line, 1) if line else Location(file, start)
