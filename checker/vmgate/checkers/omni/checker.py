"""Checks one template: its structure, each document, and the items and files that they list."""

from collections.abc import Iterator

from vmgate.checkers.omni import files, patches
from vmgate.checkers.omni.facts import LISTINGS, Listing, Template
from vmgate.checkers.omni.template import TemplateDocument, documents_of
from vmgate.checkers.pack_files import (
    faults_of,
    in_document,
    is_placeholder_at,
    old_documents,
    run_rules,
    section_of,
    with_all_placeholders,
)
from vmgate.context import Context, Verdict
from vmgate.findings import Fault
from vmgate.sources.model import Manifest
from vmgate.values import dig


def check(context: Context) -> Verdict:
    return Verdict(faults_of(with_all_placeholders(context), _faults))


def _faults(context: Context, manifests: list[Manifest]) -> Iterator[Fault]:
    documents = documents_of(manifests, section_of(context))
    template = Template(
        documents,
        _applied_before(context, manifests),
        section_of(context),
        not context.source.load().incomplete,
    )
    checked: set[str] = set()
    for document in documents:
        yield from (
            in_document(document.manifest, fault)
            for fault in _own_faults(context, template, document)
        )
        for listing in LISTINGS:
            for index in range(len(dig(document.value, *listing.at, default=()))):
                yield from _item_faults(context, template, document, listing, index, checked)


def _applied_before(context: Context, manifests: list[Manifest]) -> list[TemplateDocument]:
    """Returns the base's documents, unless Omni would have refused them, and so never had them."""
    if any(manifest.recreate and manifest.value.get("kind") == "Cluster" for manifest in manifests):
        return []
    earlier = documents_of(old_documents(context), section_of(context))
    template = Template(earlier, (), section_of(context), whole=True)
    faults = (fault for old in earlier for fault in _own_faults(context, template, old))
    return [] if any(f.stage == "apply" and not f.assumes for f in faults) else earlier


def _own_faults(
    context: Context, template: Template, document: TemplateDocument
) -> Iterator[Fault]:
    yield from document.faults
    if document.kind:
        facts, old = template.facts(document), template.before(document)
        faults = run_rules(context, document.kind, document.value, facts, old=old)
        yield from (fault for fault in faults if not document.may_lack(fault.path))


def _item_faults(
    context: Context,
    template: Template,
    document: TemplateDocument,
    listing: Listing,
    index: int,
    checked: set[str],
) -> Iterator[Fault]:
    """`checked` holds the patch files that have been checked already."""
    manifest, kind, at = document.manifest, listing.kind, (*listing.at, index)
    item = dig(document.value, *at)
    file = "" if is_placeholder_at(manifest, (*at, "file")) else item.get("file", "")
    found = files.find(context, file) if file else None
    facts = template.item_facts(document, listing, index) | {"file": found and found.where}
    faults = run_rules(context, kind, item, facts)
    if kind == "Patch" and "inline" in item:
        inner = patches.inline_faults(context, item["inline"])
        faults += [patches.moved(fault, ("inline",)) for fault in inner]
    for fault in (patches.moved(fault, at) for fault in faults):
        if not document.may_lack(fault.path):
            yield in_document(manifest, fault)
    if kind == "Patch" and found and file not in checked:
        checked.add(file)
        yield from patches.file_faults(context, found.content, manifest, (*at, "file"))
