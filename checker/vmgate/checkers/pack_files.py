"""What the Omni and OpenShift checkers share: the documents of a file, and the files around it."""

import posixpath
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from vmgate import documents
from vmgate.context import Context
from vmgate.conversion import written_path
from vmgate.errors import Unknown
from vmgate.findings import PLACEHOLDERS, Fault, Identity, Location, Subject
from vmgate.inventory.sources import LoadedSource, placeholders_of
from vmgate.inventory.view import View
from vmgate.kinds import VM_OPERATOR, identify
from vmgate.sources.model import Manifest, Unit
from vmgate.sources.packs.recognise import PACKS
from vmgate.sources.reading import templates
from vmgate.sources.reading.finishing import located
from vmgate.sources.reading.manifests import Written
from vmgate.values import FieldPath, Object, dig


class Attachment(NamedTuple):
    """Another file of the same revision, which a document names."""

    documents: tuple[Manifest, ...] = ()  # those that are not empty
    faults: tuple[Fault, ...] = ()  # why some of it could not be read


class _Converted(NamedTuple):
    """The origin of an inventory object. It maps paths of the hub version to the written one."""

    manifest: Manifest
    hub: Object

    def locate(self, path: FieldPath, *, on_key: bool = False) -> Location:
        path = written_path(path, self.hub, self.manifest.value)
        return self.manifest.origin.locate(path, on_key=on_key)

    def is_verbatim(self) -> bool:
        return False


class _Line(NamedTuple):
    """The origin of text that could not be read, and so has no fields."""

    location: Location

    def locate(self, path: FieldPath, *, on_key: bool = False) -> Location:
        return self.location

    def is_verbatim(self) -> bool:
        return False


def documents_in(context: Context) -> list[Manifest]:
    """The documents of the context's file that belong to its pack."""
    return [m for m in context.source.load().manifests if m.pack == context.manifest.pack]


def old_documents(context: Context) -> list[Manifest]:
    """Returns the file's documents in the base, or none if it cannot be read in full there."""
    old = context.old
    return documents_in(old) if old and not old.source.load().incomplete else []


def faults_of(
    context: Context, check: Callable[[Context, list[Manifest]], Iterable[Fault]]
) -> list[Fault]:
    """Checks the file's documents. A `# vmgate: recreate` that the base has too hides nothing."""
    documents = documents_in(context)
    faults = list(check(context, documents))
    marked = {document.identity for document in documents if document.recreate}
    stale = marked and marked & {old.identity for old in old_documents(context) if old.recreate}
    if not stale:
        return faults
    shown = {(fault.rule, fault.path, fault.subject) for fault in faults}
    unmarked = [d._replace(recreate=False) if d.identity in stale else d for d in documents]
    faults += [
        fault._replace(assumes=(*fault.assumes, "this change does not create it anew"))
        for fault in check(context, unmarked)
        if (fault.rule, fault.path, fault.subject) not in shown
    ]
    message = "the base has this `# vmgate: recreate` too, so it was meant for an earlier change"
    fault = Fault("stale-approval", (), message, stage="advice")
    return faults + [in_document(d, fault) for d in documents if d.identity in stale]


def section_of(context: Context) -> Object:
    """The pack's section of the config."""
    section: Object = context.config.packs.get(context.manifest.pack, {})
    return section


def subject_of(document: Manifest) -> Subject | None:
    if document.identity is None:
        return None
    api_version = dig(document.value, "apiVersion")
    _, kind, namespace, name = document.identity
    return Subject(
        str(api_version) if isinstance(api_version, str) else "",
        kind,
        "" if document.pack in PACKS else namespace,
        name,
    )


def in_document(document: Manifest, fault: Fault) -> Fault:
    """Returns the fault with this document as its origin and subject."""
    pack = PACKS.get(document.pack)
    return fault._replace(
        origin=document.origin,
        subject=subject_of(document),
        consequence=pack.consequences.get(fault.stage, "") if pack else "",
        fix=fault.fix if document.origin.is_verbatim() else None,
    )


def is_placeholder_at(document: Manifest, path: FieldPath) -> bool:
    """Whether something else fills in the value at `path`, or a value that holds it."""
    return any(path[: len(start)] == start for start in document.placeholders)


def with_all_placeholders(context: Context) -> Context:
    """Returns the context with the placeholders of all the file's documents, old and new.

    Its inventory shows the Kubernetes objects of the configured namespace.
    """
    own = documents_in(context)
    if any(document.placeholders for document in own):
        context.not_checked.add(PLACEHOLDERS)
    texts = (text for each in (*own, *old_documents(context)) for text in placeholders_of(each))
    view = view_of(context, context.settings.namespace or "")
    return context._replace(placeholders=frozenset(texts), inventory=view)


def run_rules(
    context: Context,
    kind: str,
    obj: Object,
    facts: Any,
    *,
    old: Object | None = None,
    unresolved: frozenset[str] = frozenset(),
) -> list[Fault]:
    """Runs the pack's rules for `kind`. No fault depends on one of the `unresolved` strings."""
    placeholders = context.placeholders | unresolved
    return context.rules.check_document(context, kind, obj, old, facts, placeholders)


def view_of(context: Context, namespace: str) -> View:
    """The Kubernetes objects of a namespace.

    No deployer applies a pack's file, so its VMs may go to another cluster than the file's own.
    """
    machines = VM_OPERATOR, "VirtualMachine", namespace
    context.inventory.lookups.add(machines)
    clusters = context.revision.clusters_with(machines)
    cluster = clusters[0] if len(clusters) == 1 else context.cluster
    return context.inventory.moved(cluster.inventory, namespace)


def manifest_of(context: Context, obj: Object) -> Manifest | None:
    """Returns the manifest of an inventory object, or None if only a cluster file has it."""
    identity = identify(obj)
    source, position = view_of(context, identity.namespace).source_of(identity) or (None, 0)
    if not isinstance(source, LoadedSource):
        return None
    manifest = source.load().manifests[position]
    return manifest._replace(origin=_Converted(manifest, obj), identity=identity)


def locate_other(context: Context, owner: Identity, path: FieldPath) -> Location | None:
    """Locates a field of another document of the file, or else of a Kubernetes object."""
    for document in documents_in(context):
        if document.identity == owner:
            return document.origin.locate(path)
    definition = view_of(context, owner.namespace).source_of(owner)
    return definition and definition[0].locate(definition[1], path)


def read_attachment(context: Context, path: str) -> Attachment:
    """Reads the file at `path`, which starts at the root of the tree.

    It raises OSError if that fails, with EXDEV if the path leads out of the repo or into `.git`.
    """
    tree, pack = context.revision.tree, PACKS[context.manifest.pack]
    path = posixpath.normpath(path)
    context.files_read.add(path)
    stream = documents.read(tree.content(path), path, scalars=pack.scalars)
    if language := templates.language_of(stream):
        raise Unknown(path, f"a {language} template: render it first")
    problems = [*stream.problems, *(p for document in stream.documents for p in document.problems)]
    unread = (located(stream, path, problem) for problem in problems)
    return Attachment(
        tuple(
            Manifest(each.value, path, each.line, Written(stream, each, path), Unit(), pack.name)
            for each in stream.documents
        ),
        tuple(fault._replace(origin=_Line(location)) for fault, location in unread),
    )
