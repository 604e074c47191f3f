"""An object of a cluster file. Its position is worked out only when asked for."""

from functools import lru_cache
from typing import NamedTuple

from vmgate import documents
from vmgate.errors import UsageError
from vmgate.inventory.cluster_files.typed import Malformed
from vmgate.values import FieldPath, Object


class Listed(NamedTuple):
    value: Object
    file: str
    data: bytes  # all of the file
    number: int  # of its document
    prefix: FieldPath = ()  # its place in a List

    @property
    def stream(self) -> documents.Stream:
        return stream_of(self.data, self.file)

    @property
    def document(self) -> documents.Document:
        return self.stream.documents[self.number]

    def error(self, malformed: Malformed) -> UsageError:
        path = self.prefix + malformed.path
        line = documents.locate(self.stream, self.document, path).line
        return UsageError(f"{self.file}:{line}: {malformed}")


@lru_cache(maxsize=4)
def stream_of(data: bytes, file: str) -> documents.Stream:
    return documents.read(data, file)
