"""Checks an install-config, and the VMs and services of each cluster that is declared for it."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from vmgate.checkers.openshift import nodes
from vmgate.checkers.openshift.credentials import without_secrets
from vmgate.checkers.openshift.defaults import complete
from vmgate.checkers.openshift.facts import facts_of
from vmgate.checkers.openshift.layout import Layout, declarations, layout_of
from vmgate.checkers.openshift.reading import UNKNOWN, Provenance, decode
from vmgate.checkers.openshift.schema import SCHEMA
from vmgate.checkers.pack_files import (
    faults_of,
    in_document,
    manifest_of,
    old_documents,
    read_attachment,
    run_rules,
    section_of,
    with_all_placeholders,
)
from vmgate.checkers.structure import RuleIds, structure_faults
from vmgate.context import Context, Verdict
from vmgate.errors import Unknown
from vmgate.findings import PLACEHOLDERS, Fault, Fix, NotChecked
from vmgate.inventory.sources import placeholders_of
from vmgate.sources.model import Manifest
from vmgate.values import Object, drop, leaves, put, spell

_STRUCTURE = RuleIds(
    "openshift-unknown-field", "openshift-wrong-type", "openshift-value-unsupported"
)


class InstallConfig(NamedTuple):
    manifest: Manifest
    value: Object  # as the installer validates it, secrets and all
    provenance: Provenance
    faults: list[Fault]  # in its structure


def read(manifest: Manifest) -> InstallConfig:
    provenance = Provenance()
    value = decode(manifest.value, manifest.placeholders, provenance)
    decoded = manifest._replace(placeholders=tuple(provenance.placeholders))
    faults = structure_faults(decoded, value, SCHEMA, _STRUCTURE)
    for fault in faults:
        value = drop(value, fault.path) if fault.on_key else put(value, fault.path, UNKNOWN)
    faults = [_unknown_key(fault) if fault.on_key else fault for fault in faults]
    for path, ignored in provenance.shadowed:
        message = (
            f'"{ignored}" is ignored, because "{provenance.written(path)[-1]}" is the same field'
        )
        faults.append(
            Fault("openshift-field-spelt-twice", path, message, stage="advice", on_key=True)
        )
    return InstallConfig(manifest, complete(value, provenance), provenance, faults)


def _unknown_key(fault: Fault) -> Fault:
    """The installer ignores an unknown key, so correcting it changes what is installed."""
    if ":" in str(fault.path[-1]):  # `{password:x}` is all key, and a report shows the path
        fault = fault._replace(path=fault.path[:-1], help="put a space after the colon", fix=None)
    return fault._replace(stage="advice", fix=fault.fix and fault.fix._replace(safe=False))


def check(context: Context) -> Verdict:
    return Verdict(faults_of(with_all_placeholders(context), _faults))


def _faults(context: Context, manifests: list[Manifest]) -> Iterator[Fault]:
    for manifest in manifests:
        if not manifest.value:
            yield in_document(
                manifest, Fault("openshift-config-empty", (), "the install-config is empty")
            )
            continue
        config = read(manifest)
        facts = facts_of(config.value, _settings(context), config.provenance)
        # With the facts in the object, a rule's `at` can go through their lists.
        obj = {**without_secrets(config.value), "facts": facts}
        same = (old for old in old_documents(context) if old.identity == manifest.identity)
        before = None if manifest.recreate else next(same, None)
        old = without_secrets(read(before).value) if before else None
        faults = _run(context, "InstallConfig", obj, facts, old=old)
        yield from (_as_written(config, fault) for fault in (*config.faults, *faults))
        if config.provenance.placeholders:
            context.not_checked.add(PLACEHOLDERS)
        for declaration in declarations(context):
            try:
                layout = layout_of(context, declaration)
                context.not_checked.update(layout.not_checked)
                yield from _layout_faults(context, config, obj, layout)
            except Unknown as unknown:
                context.not_checked.add(NotChecked(unknown.what, unknown.why))


def _settings(context: Context) -> Object:
    """Unless the config says otherwise, the Agent-based Installer's own file shows its use."""
    section = section_of(context)
    if section.get("agentBased") is not None:
        return section
    beside = posixpath.join(posixpath.dirname(context.manifest.file), "agent-config.yaml")
    try:
        read_attachment(context, beside)
    except OSError:
        return section
    except Unknown:
        pass  # a template shows it just as well
    return {**section, "agentBased": True}


def _layout_faults(
    context: Context, config: InstallConfig, obj: Object, layout: Layout
) -> Iterator[Fault]:
    for fault in _run(context, "Layout", obj, nodes.cluster_facts(layout)):
        yield _as_written(config, fault)
    members = {
        "Node": nodes.node_facts(layout, obj["facts"]),
        "Balancer": nodes.balancer_facts(layout),
    }
    for kind, entries in members.items():
        for member, facts in entries:
            manifest = manifest_of(context, member)
            for fault in _run(context, kind, member, facts, manifest=manifest):
                yield (
                    in_document(manifest, fault)
                    if manifest
                    else _at_install_config(config, member, fault)
                )


def _run(
    context: Context,
    kind: str,
    obj: Object,
    facts: Object,
    *,
    old: Object | None = None,
    manifest: Manifest | None = None,
) -> list[Fault]:
    unresolved = placeholders_of(manifest) if manifest else frozenset()
    if any(leaf == UNKNOWN for _, leaf in leaves([obj, facts])):
        unresolved |= {UNKNOWN}
    had_placeholders = PLACEHOLDERS in context.not_checked
    faults = run_rules(context, kind, obj, facts, old=old, unresolved=unresolved)
    if not had_placeholders:  # what was unknown has a finding, or its own object lists it
        context.not_checked.discard(PLACEHOLDERS)
    return faults


def _as_written(config: InstallConfig, fault: Fault) -> Fault:
    """Moves a fault from its path in the decoded config to the path that the file has."""
    provenance = config.provenance
    message, fix = fault.message, fault.fix
    if unset := provenance.default_in(fault.path):
        message += f" ({spell(unset)} is not set, so its default applies)"
        fix = None
    elif fix:
        edits = (edit._replace(path=provenance.written(edit.path)) for edit in fix.edits)
        fix = Fix(tuple(edits), fix.safe)
    pointers = tuple(
        pointer._replace(path=provenance.written(pointer.path))
        for pointer in fault.pointers
        if not provenance.default_in(pointer.path)
    )
    # What a rule lowers to a warning, the installer lets pass.
    stage = "advice" if fault.severity == "warning" else fault.stage
    moved = fault._replace(path=provenance.written(fault.path), pointers=pointers, stage=stage)
    return in_document(config.manifest, moved._replace(message=message, fix=fix))


def _at_install_config(config: InstallConfig, member: Object, fault: Fault) -> Fault:
    """Reports a fault at the install-config, for an object that only a cluster file has."""
    message = f'{member["kind"]} "{member["metadata"]["name"]}" in the cluster: {fault.message}'
    moved = fault._replace(path=("metadata", "name"), message=message, pointers=(), fix=None)
    return _as_written(config, moved)
