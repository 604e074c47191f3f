"""Reads a file that belongs to a pack."""

import re

from vmgate import documents
from vmgate.documents import Document, Stream
from vmgate.findings import Identity, Location
from vmgate.sources.model import Loaded, Manifest, Source, Unit
from vmgate.sources.packs import stand_ins
from vmgate.sources.packs.recognise import Pack
from vmgate.sources.reading import placeholders, templates
from vmgate.sources.reading.finishing import finish_file, located
from vmgate.sources.reading.manifests import Written, is_marked, manifests_of, recreate_marks
from vmgate.values import FieldPath, leaves


class _Empty(Written):
    """A document with nothing to point at but its `---`."""

    def locate(self, path: FieldPath, *, on_key: bool = False) -> Location:
        return documents.line_location(self.stream, self.file, self.document.line, 1)


def load_pack_file(pack: Pack, stream: Stream, source: Source) -> Loaded:
    """`stream` is the file as Kubernetes reads it."""
    path = source.path
    others = [] if pack.whole_file else manifests_of(stream, path, source.unit)
    others = [manifest for manifest in others if not pack.owns(path, manifest.value)]
    loaded = Loaded(tuple(others), inputs=(path,))
    if templates.language_of(stream):
        return _with_marks(pack, stream, source) or finish_file(loaded, stream, source)
    loaded = finish_file(loaded, stream._replace(problems=()), source)

    # What Kubernetes cannot read, such as `.inf`, may be fine as text.
    unsafe = [p for p in stream.problems if p.fault.rule in ("invalid-character", "limit-exceeded")]
    stream = documents.read_text(
        stream.text, path, keep_empty=pack.whole_file, scalars=pack.scalars
    )
    problems = unsafe or stream.problems
    own = _own_documents(pack, stream, source, stream.text)
    if not (problems or stream.documents):
        own = [_empty_manifest(pack, stream, path)]
    return loaded._replace(
        manifests=(*loaded.manifests, *own),
        faults=(*loaded.faults, *(located(stream, path, problem) for problem in problems)),
        incomplete=loaded.incomplete or bool(problems),
    )


def _with_marks(pack: Pack, stream: Stream, source: Source) -> Loaded | None:
    """Reads a template, if all its documents are the pack's and it only fills in values."""
    path, found = source.path, stand_ins.read(stream.text, source.path)
    if found is None or templates.language_of(found.stream):
        return None
    plain = documents.read_text(
        found.stream.text, path, keep_empty=pack.whole_file, scalars=pack.scalars
    )
    restored = tuple(d._replace(value=found.restored(d.value)) for d in plain.documents)
    own = _own_documents(pack, plain._replace(documents=restored), source, stream.text)
    if len(own) < len(restored):
        return None
    placed = (m._replace(origin=stand_ins.Restored(m.origin, found)) for m in own)
    return Loaded(tuple(placed), inputs=(path,))


def _empty_manifest(pack: Pack, stream: Stream, path: str) -> Manifest:
    """Stands for the document that a file with one of the pack's names lacks."""
    origin = _Empty(stream, Document(None, 1, 0, 0, 1), path)
    identity = Identity(pack.name, *pack.names([{}])[0])
    return Manifest({}, path, 1, origin, Unit(), pack.name)._replace(identity=identity)


def _own_documents(pack: Pack, stream: Stream, source: Source, text: str) -> list[Manifest]:
    """Returns the pack's documents. No deployer applies them, so no deployer's variables count."""
    path, marks = source.path, recreate_marks(stream)
    scope = placeholders.scope_of(Source(path, Unit(), source.settings), text)
    manifests = []
    for document in stream.documents:
        if pack.whole_file or pack.owns(path, document.value):
            value = document.value if isinstance(document.value, dict) else {}
            origin = (_Empty if document.value is None else Written)(stream, document, path)
            written = Manifest(value, path, document.line, origin, Unit(), pack.name)
            faults = tuple(problem.fault for problem in document.problems)
            written = written._replace(recreate=is_marked(marks, document), faults=faults)
            manifests.append(_with_bare_variables(placeholders.filled(written, scope)))
    names = pack.names([manifest.value for manifest in manifests])
    return [
        manifest._replace(identity=Identity(pack.name, *name))
        for manifest, name in zip(manifests, names, strict=True)
    ]


def _with_bare_variables(manifest: Manifest) -> Manifest:
    """CI fills these files in with envsubst, which also takes `v$VERSION`."""
    found = [
        path
        for path, leaf in leaves(manifest.value)
        if isinstance(leaf, str) and "\n" not in leaf and re.search(r"\$[A-Z_][A-Z0-9_]+\b", leaf)
    ]
    return manifest._replace(placeholders=tuple(dict.fromkeys([*manifest.placeholders, *found])))
