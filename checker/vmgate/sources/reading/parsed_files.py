"""The files that discovery or a build looks into, each parsed once."""

from typing import Any

from vmgate import documents, fields
from vmgate.documents import Document, Stream
from vmgate.sources.model import Manifest, Unit
from vmgate.sources.reading.manifests import Written, manifests_of
from vmgate.sources.recipes import Declaration
from vmgate.sources.tree.files import Tree
from vmgate.sources.tree.filter import KUSTOMIZATION_NAMES


class ParsedFiles:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._streams: dict[str, Stream] = {}
        self._inline: dict[str, Stream] = {}
        self._kustomizations: dict[str, str | None] = {}

    def stream(self, path: str) -> Stream:
        if path not in self._streams:
            self._streams[path] = documents.read(self.tree.read(path), path)
        return self._streams[path]

    def inline(self, text: str) -> Stream:
        """YAML that stands in a string, such as a patch."""
        if text not in self._inline:
            self._inline[text] = documents.read_text(text, "")
        return self._inline[text]

    def mentions(self, word: str) -> bool:
        """Whether one of the files parsed so far has the word."""
        return any(word in stream.text for stream in self._streams.values())

    def value(self, path: str) -> Any:
        """The file's first document; None if it has none."""
        found = self.stream(path).documents
        return found[0].value if found else None

    def manifests(self, path: str) -> list[Manifest]:
        return manifests_of(self.stream(path), path, Unit())

    def origin(self, path: str, line: int = 1) -> Written:
        """The document at that line; an empty one if the file has none."""
        stream = self.stream(path)
        above = [document for document in stream.documents if document.first_line <= line]
        document = above[-1] if above else next(iter(stream.documents), None)
        if document is None:
            stream, document = Stream("{}"), Document({}, 1, 0, 2, 1)
        return Written(stream, document, path)

    def origin_of(self, declaration: Declaration) -> Written:
        return self.origin(declaration.file, declaration.line)._replace(at=declaration.path)

    def kustomization_in(self, folder: str) -> str | None:
        if folder not in self._kustomizations:
            self._kustomizations[folder] = self._find_kustomization(folder)
        return self._kustomizations[folder]

    def _find_kustomization(self, folder: str) -> str | None:
        paths = (fields.joined(folder, name) for name in KUSTOMIZATION_NAMES)
        file = next(filter(self.tree.is_file, paths), None)
        # People also give Flux's Kustomization the file name of Kustomize's.
        is_flux = file and "fluxcd.io" in fields.text(self.value(file), "apiVersion")
        return None if is_flux else file
