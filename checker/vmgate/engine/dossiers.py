"""Opens a file of a pack: its documents, their past, and their surroundings."""

import errno
import os
import posixpath
from functools import partial
from typing import Any, NamedTuple

from vmgate import documents
from vmgate.checkers.dossier import Attachment, Dossier, Paper
from vmgate.conversion import written_path
from vmgate.engine.cases import Case
from vmgate.engine.check import subject_of
from vmgate.engine.workspace import Workspace
from vmgate.errors import Unknown
from vmgate.findings import Fault, Location, NotChecked, Subject
from vmgate.inventory.revisions import Revision
from vmgate.inventory.sources import LoadedSource
from vmgate.inventory.view import View
from vmgate.kinds import VM_OPERATOR, identify
from vmgate.rules.evaluation.variables import pack_scope
from vmgate.rules.rulebook import RuleFilter
from vmgate.sources.model import Manifest
from vmgate.sources.packs.recognise import Pack
from vmgate.sources.reading import templates
from vmgate.sources.reading.finishing import located
from vmgate.sources.reading.manifests import Written
from vmgate.sources.tree.files import Tree, from_root
from vmgate.supervisor.request import PLACEHOLDERS
from vmgate.values import FieldPath, Object, dig


class _Stored(NamedTuple):
    """The origin of an object as a view shows it: converted, so its paths are the hub's."""

    manifest: Manifest
    hub: Object

    def locate(self, path: FieldPath, *, on_key: bool = False) -> Location:
        path = written_path(path, self.hub, self.manifest.value)
        return self.manifest.origin.locate(path, on_key=on_key)

    def is_verbatim(self) -> bool:
        return False


def open_dossier(
    workspace: Workspace, revision: Revision, tree: Tree, shelf: LoadedSource, pack: Pack
) -> Dossier:
    config = workspace.options.config
    rulebook = workspace.rulebook(shelf.source.settings.rules)
    cases = [
        Case(revision, shelf, position, rulebook)
        for position, manifest in enumerate(shelf.loaded.manifests)
        if manifest.pack == pack.name
    ]
    papers = _papers(shelf, pack)
    past = next((case.earlier.shelf for case in cases if case.earlier), None)
    earlier = _papers(past, pack) if past and not past.loaded.incomplete else ()
    open_texts = frozenset(text for paper in (*papers, *earlier) for text in paper.open_texts())
    not_checked: set[NotChecked] = (
        {PLACEHOLDERS} if any(paper.placeholders for paper in papers) else set()
    )
    namespace = shelf.source.settings.namespace or ""

    def view(namespace: str) -> View:
        # No deployer applies this file, so its VMs may go to another destination than its own.
        homes = revision.clusters_with((VM_OPERATOR, "VirtualMachine", namespace))
        cluster = homes[0] if len(homes) == 1 else cases[0].cluster
        return View(cluster.inventory, namespace, shelf.source.unit.name, shelf.file)

    def paper_of(obj: Object) -> Paper | None:
        identity = identify(obj)
        home, position = view(identity.namespace).source_of(identity) or (None, 0)
        if not isinstance(home, LoadedSource):
            return None
        case = Case(revision, home, position, rulebook)
        manifest = case.manifest
        origin = _Stored(manifest, obj)
        return _paper(manifest)._replace(origin=origin, identity=identity, subject=subject_of(case))

    def run_rules(
        kind: str,
        obj: Object,
        facts: Any,
        *,
        old: Object | None = None,
        cluster: View | None = None,
        unresolved: frozenset[str] = frozenset(),
    ) -> list[Fault]:
        faults = []
        for layer in ("validation", "advice"):
            rule_filter = RuleFilter(pack.name, kind, layer, "create" if old is None else "update")
            scope = pack_scope(obj, old, facts, cluster or view(namespace))
            faults += rulebook.run(rule_filter, obj, scope, not_checked, open_texts | unresolved)
        return faults

    return Dossier(
        file=shelf.file,
        papers=papers,
        earlier=earlier,
        incomplete=shelf.loaded.incomplete,
        config=config.packs.get(pack.name, {}),
        config_folder=folder_in(tree, config.root),
        namespace=namespace,
        read=partial(_read, tree, pack),
        view=view,
        paper_of=paper_of,
        run_rules=run_rules,
        not_checked=not_checked,
    )


def folder_in(tree: Tree, folder: str) -> str:
    try:
        return from_root(tree.root, os.path.realpath(folder))
    except ValueError:  # on another drive
        return folder


def _papers(shelf: LoadedSource, pack: Pack) -> tuple[Paper, ...]:
    return tuple(_paper(m) for m in shelf.loaded.manifests if m.pack == pack.name)


def _paper(manifest: Manifest) -> Paper:
    identity, api_version = manifest.identity, dig(manifest.value, "apiVersion")
    api_version = str(api_version) if isinstance(api_version, str) else ""
    subject = Subject(api_version, identity.kind, "", identity.name) if identity else None
    return Paper(*manifest[:4], identity, subject, manifest.placeholders, manifest.recreate)


def _read(tree: Tree, pack: Pack, path: str) -> Attachment:
    path = posixpath.normpath(path)
    if "\0" in path:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
    real = os.path.realpath(f"{tree.root}/{path}")
    inside = os.path.join(tree.reach, "")
    # Git's own files can hold credentials, and a finding shows a line.
    if (
        os.path.isabs(path)
        or not real.startswith(inside)
        or ".git" in real[len(inside) :].split(os.sep)
    ):
        raise OSError(errno.EXDEV, "it leads out of the repo")
    stream = documents.read(tree.content(path), path, scalars=pack.scalars)
    if language := templates.language_of(stream):
        raise Unknown(path, f"a {language} template: render it first")
    problems = [*stream.problems, *(p for document in stream.documents for p in document.problems)]
    return Attachment(
        tuple(Paper(d.value, path, d.line, Written(stream, d, path)) for d in stream.documents),
        tuple(located(stream, path, problem) for problem in problems),
    )
