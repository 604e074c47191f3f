"""The manifests of one file, as they are written."""

from bisect import bisect_left
from typing import NamedTuple

from vmgate import documents
from vmgate.documents import Document, Stream
from vmgate.findings import Fault, Location
from vmgate.sources.model import Manifest, Unit
from vmgate.sources.reading.lookalikes import lookalikes
from vmgate.sources.reading.objects import is_manifest, objects_in
from vmgate.values import FieldPath


class Written(NamedTuple):
    """The origin of an object that is written in a file."""

    stream: Stream
    document: Document
    file: str
    at: FieldPath = ()  # within the document, if that is a list of objects
    altered: bool = False

    def locate(self, path: FieldPath, *, on_key: bool = False) -> Location:
        return documents.location(self.stream, self.document, self.file, self.at + path, on_key)

    def is_verbatim(self) -> bool:
        return not self.at and not self.altered


def manifests_of(stream: Stream, file: str, unit: Unit) -> list[Manifest]:
    marks = recreate_marks(stream)
    manifests = []
    for document in stream.documents:
        recreate = bool(marks) and is_marked(marks, document)
        for at, value in objects_in(document.value):
            if is_manifest(value):
                line = documents.locate(stream, document, at).line if at else document.line
                origin = Written(stream, document, file, at)
                faults = _faults_under(document, at) if document.problems else ()
                if not stream.text.isascii():
                    faults += lookalikes(value)
                manifests.append(
                    Manifest(value, file, line, origin, unit, "kubernetes", (), recreate, faults)
                )
    return manifests


def recreate_marks(stream: Stream) -> list[int]:
    """The lines that say `# vmgate: recreate`."""
    return [
        comment.line
        for comment in documents.comments(stream)
        if comment.text.partition(":")[2].split()[:1] == ["recreate"]
    ]


def is_marked(marks: list[int], document: Document) -> bool:
    """Whether a mark stands above the document's content, or beside its first line."""
    index = bisect_left(marks, document.first_line)
    return index < len(marks) and marks[index] <= document.line


def tolerated(duplicate_key: Fault) -> Fault:
    """Lowers a duplicate key to a warning, since a build resolves it before the cluster sees it."""
    message = f"{duplicate_key.message}; the build keeps only one of the values"
    return duplicate_key._replace(message=message, stage="advice", severity="warning")


def _faults_under(document: Document, at: FieldPath) -> tuple[Fault, ...]:
    faults = (problem.fault for problem in document.problems)
    return tuple(f._replace(path=f.path[len(at) :]) for f in faults if f.path[: len(at)] == at)
