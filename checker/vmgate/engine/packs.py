"""Has the packs judge their files. These may depend on any other file, so nothing is cached."""

import os
import posixpath
import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module

from vmgate.checkers.dossier import Charge, Dossier, Paper
from vmgate.engine.check import file_findings, sameness
from vmgate.engine.dossiers import folder_in, open_dossier
from vmgate.engine.results import Result, joined
from vmgate.engine.workspace import Workspace
from vmgate.errors import Unknown, UsageError
from vmgate.findings import CheckedObject, Fault, Finding, NotChecked, Related
from vmgate.inventory.sources import LoadedSource
from vmgate.sources.model import FileFault
from vmgate.sources.packs.recognise import PACKS, Pack
from vmgate.sources.sniffing import PACK
from vmgate.supervisor.keys import INTERNAL_ERROR


def dossiers(workspace: Workspace, name: str) -> Iterator[Dossier]:
    """The selected files of one pack."""
    for shelf, pack in workspace.pack_files:
        if pack.name == name and workspace.is_selected(shelf):
            yield open_dossier(workspace, workspace.revision, workspace.tree, shelf, pack)


def unseen_declarations(workspace: Workspace) -> Iterator[NotChecked]:
    """A file that the config names for a pack must not be passed over in silence."""
    config = workspace.options.config
    judged = {(shelf.file, pack.name) for shelf, pack in workspace.pack_files}
    for name, section in config.packs.items():
        for declared in PACKS[name].declared(section):
            path = os.path.join(config.root, declared)
            file = posixpath.normpath(
                posixpath.join(folder_in(workspace.tree, config.root), declared)
            )
            start = f'{os.path.basename(config.file or "")}: `{name}` names "{declared}", '
            if not os.path.isfile(path):
                raise UsageError(f"{start}but there is no such file; paths start at the config")
            if not workspace.sniffs.get(file, PACK) & PACK:
                raise UsageError(f"{start}which is no file of that pack")
            if (file, name) not in judged:
                why = "it is excluded, ignored by Git, unreadable, or outside the checked folder"
                yield NotChecked(f"what the config declares for {declared}", why)


def packs_result(workspace: Workspace) -> Result:
    selected = {p.rpartition("/")[2] for p in workspace.tree.files if workspace.selected(p)}
    results = [Result(not_checked=list(unseen_declarations(workspace)))]
    for shelf, pack in workspace.pack_files:
        if workspace.is_selected(shelf):
            results.append(_result(workspace, shelf, pack))
        elif pack.name in workspace.options.config.packs or _file_names_in(shelf) & selected:
            # It may have something to say about a file that was asked for.
            found = _result(workspace, shelf, pack).findings
            results.append(Result([f for f in found if workspace.selected(f.location.file)]))
    return joined(results)


def files_naming(workspace: Workspace, path: str) -> list[LoadedSource]:
    """The selected files of packs that may have this one attached, as a template has a patch."""
    name = path.rpartition("/")[2]
    shelves = (shelf for shelf, _ in workspace.pack_files if workspace.is_selected(shelf))
    return [shelf for shelf in shelves if name in _file_names_in(shelf)]


def _file_names_in(shelf: LoadedSource) -> set[str]:
    return set(re.split(r"""[\s/"',\[\]{}]+""", shelf.content.decode(errors="replace")))


def _result(workspace: Workspace, shelf: LoadedSource, pack: Pack) -> Result:
    revision = workspace.revision
    dossier = open_dossier(workspace, revision, workspace.tree, shelf, pack)
    own = [manifest for manifest in shelf.loaded.manifests if manifest.pack == pack.name]
    unread = [
        Charge(paper, fault)
        for paper, manifest in zip(dossier.papers, own, strict=True)
        for fault in manifest.faults
    ]
    findings = _findings(workspace, dossier, pack, unread)
    old = set()
    base = workspace.base_tree
    if findings and base and workspace.options.new_only and shelf not in revision.changed:
        before = open_dossier(workspace, revision.unchanged, base, shelf, pack)
        earlier = _findings(workspace, before, pack, unread)
        old = {sameness(finding) for finding in earlier if finding.rule != INTERNAL_ERROR}
    new = [finding for finding in findings if sameness(finding) not in old]
    preexisting = [finding for finding in findings if sameness(finding) in old]
    objects = [
        CheckedObject(paper.subject, paper.file, paper.line)
        for paper in dossier.papers
        if paper.subject and paper.subject.kind
    ]
    return Result(new, objects, list(dossier.not_checked), preexisting=preexisting)


def _findings(
    workspace: Workspace, dossier: Dossier, pack: Pack, unread: list[Charge]
) -> list[Finding]:
    """Each is selected and graded by the settings of the file that it lands in."""
    rulebook_for = cache(workspace.rulebook_for)
    findings = []
    for charge in (*unread, *_charges(dossier, pack)):
        if isinstance(charge, FileFault):
            findings += file_findings([charge], rulebook_for(charge.location.file))
            continue
        paper, fault = charge
        placed = FileFault(fault, paper.origin.locate(fault.path, on_key=fault.on_key))
        is_manifest = paper.identity and paper.identity.group != pack.name
        findings += [
            finding._replace(
                consequence=finding.consequence
                or ("" if is_manifest else pack.consequences.get(fault.stage, "")),
                subject=paper.subject,
                related=tuple(_related(dossier, paper, fault)),
                fix=fault.fix if paper.origin.is_verbatim() else None,
            )
            for finding in file_findings([placed], rulebook_for(placed.location.file))
        ]
    return findings


def _charges(dossier: Dossier, pack: Pack) -> Iterator[Charge | FileFault]:
    try:
        yield from import_module(f"vmgate.checkers.{pack.name}.checker").judge(dossier)
    except Unknown as unknown:
        dossier.not_checked.add(NotChecked(unknown.what, unknown.why))
    except UsageError:
        raise
    except Exception as error:  # one file must not hide the rest
        if os.environ.get("VMGATE_DEBUG"):
            raise
        message = f"vmgate failed on this file: {type(error).__name__}"
        yield Charge(dossier.papers[0], Fault(INTERNAL_ERROR, (), message, stage="read"))


def _related(dossier: Dossier, paper: Paper, fault: Fault) -> Iterator[Related]:
    for label, path, owner in fault.pointers:
        siblings = (other for other in dossier.papers if other.identity == owner)
        if home := paper if owner is None else next(siblings, None):
            yield Related(label, home.origin.locate(path))
        elif owner and (entry := dossier.view(owner.namespace).source_of(owner)):
            yield Related(label, entry[0].locate(entry[1], path))
