"""Judges one template: its structure, each document, and the items and files that they list."""

from collections.abc import Iterator

from vmgate.checkers.dossier import Charge, Dossier
from vmgate.checkers.omni import files, patches
from vmgate.checkers.omni.facts import LISTINGS, Listing, Template
from vmgate.checkers.omni.template import TemplateDocument, documents_of
from vmgate.findings import Fault
from vmgate.sources.model import FileFault
from vmgate.values import dig


def judge(dossier: Dossier) -> Iterator[Charge | FileFault]:
    documents = documents_of(dossier.papers, dossier.config)
    template = Template(documents, _applied_before(dossier), dossier.config, not dossier.incomplete)
    judged: set[str] = set()
    for document in documents:
        yield from (
            Charge(document.paper, fault) for fault in _own_faults(dossier, template, document)
        )
        for listing in LISTINGS:
            for index in range(len(dig(document.value, *listing.at, default=()))):
                yield from _item_charges(dossier, template, document, listing, index, judged)


def _applied_before(dossier: Dossier) -> list[TemplateDocument]:
    """The base's documents, unless Omni would have refused them: mending those changes nothing."""
    if any(paper.recreate and paper.value.get("kind") == "Cluster" for paper in dossier.papers):
        return []
    earlier = documents_of(dossier.earlier, dossier.config)
    template = Template(earlier, (), dossier.config, whole=True)
    faults = (fault for old in earlier for fault in _own_faults(dossier, template, old))
    return [] if any(f.stage == "apply" and not f.assumes for f in faults) else earlier


def _own_faults(
    dossier: Dossier, template: Template, document: TemplateDocument
) -> Iterator[Fault]:
    yield from document.faults
    if document.kind:
        facts, old = template.facts(document), template.before(document)
        faults = dossier.run_rules(document.kind, document.value, facts, old=old)
        yield from (fault for fault in faults if not document.may_lack(fault.path))


def _item_charges(
    dossier: Dossier,
    template: Template,
    document: TemplateDocument,
    listing: Listing,
    index: int,
    judged: set[str],
) -> Iterator[Charge | FileFault]:
    """`judged` holds the patch files that have had their turn."""
    paper, kind, at = document.paper, listing.kind, (*listing.at, index)
    item = dig(document.value, *at)
    file = "" if paper.is_open((*at, "file")) else item.get("file", "")
    found = files.find(dossier, file) if file else None
    facts = template.item_facts(document, listing, index) | {"file": found and found.where}
    faults = dossier.run_rules(kind, item, facts)
    if kind == "Patch" and "inline" in item:
        inner = patches.inline_faults(dossier, item["inline"])
        faults += [patches.moved(fault, ("inline",)) for fault in inner]
    for fault in (patches.moved(fault, at) for fault in faults):
        if not document.may_lack(fault.path):
            yield Charge(paper, fault)
    if kind == "Patch" and found and file not in judged:
        judged.add(file)
        yield from patches.file_charges(dossier, found.content, paper, (*at, "file"))
