"""Judges an install-config, and the VMs and services of each cluster that is declared for it."""

from collections.abc import Iterator
from typing import NamedTuple

from vmgate.checkers.dossier import Charge, Dossier, Paper
from vmgate.checkers.openshift import nodes
from vmgate.checkers.openshift.credentials import without_secrets
from vmgate.checkers.openshift.defaults import complete
from vmgate.checkers.openshift.facts import facts_of
from vmgate.checkers.openshift.layout import Layout, declarations, layout_of
from vmgate.checkers.openshift.reading import UNKNOWN, Trail, decode
from vmgate.checkers.openshift.schema import SCHEMA
from vmgate.checkers.structure import RuleIds, structure_faults
from vmgate.errors import Unknown
from vmgate.findings import Fault, Fix, NotChecked
from vmgate.supervisor.request import PLACEHOLDERS
from vmgate.values import Object, drop, leaves, put, spell

_STRUCTURE = RuleIds(
    "openshift-unknown-field", "openshift-wrong-type", "openshift-value-unsupported"
)


class InstallConfig(NamedTuple):
    paper: Paper
    value: Object  # as the installer validates it, secrets and all
    trail: Trail
    faults: list[Fault]  # in its structure


def read(paper: Paper) -> InstallConfig:
    trail = Trail()
    value = decode(paper.value, paper.placeholders, trail)
    decoded = paper._replace(placeholders=tuple(trail.placeholders))
    faults = structure_faults(decoded, value, SCHEMA, _STRUCTURE)
    for fault in faults:
        value = drop(value, fault.path) if fault.on_key else put(value, fault.path, UNKNOWN)
    faults = [_unknown_key(fault) if fault.on_key else fault for fault in faults]
    for path, ignored in trail.shadowed:
        message = f'"{ignored}" is ignored, because "{trail.written(path)[-1]}" is the same field'
        faults.append(
            Fault("openshift-field-spelt-twice", path, message, stage="advice", on_key=True)
        )
    return InstallConfig(paper, complete(value, trail), trail, faults)


def _unknown_key(fault: Fault) -> Fault:
    """The installer passes over it, so to mend it changes what is installed."""
    if ":" in str(fault.path[-1]):  # `{password:x}` is all key, and a report shows the path
        fault = fault._replace(path=fault.path[:-1], help="put a space after the colon", fix=None)
    return fault._replace(stage="advice", fix=fault.fix and fault.fix._replace(safe=False))


def judge(dossier: Dossier) -> Iterator[Charge]:
    for paper in dossier.papers:
        if not paper.value:
            yield Charge(paper, Fault("openshift-config-empty", (), "the install-config is empty"))
            continue
        config = read(paper)
        facts = facts_of(config.value, dossier.config, config.trail)
        # With the facts in the object, a rule's `at` can go through their lists.
        obj = {**without_secrets(config.value), "facts": facts}
        before = dossier.before(paper)
        old = without_secrets(read(before).value) if before else None
        faults = _run(dossier, "InstallConfig", obj, facts, old=old)
        yield from (_charge(config, fault) for fault in (*config.faults, *faults))
        if config.trail.placeholders:
            dossier.not_checked.add(PLACEHOLDERS)
        for declaration in declarations(dossier):
            try:
                layout = layout_of(dossier, declaration)
                dossier.not_checked.update(layout.not_checked)
                yield from _judge_layout(dossier, config, obj, layout)
            except Unknown as unknown:
                dossier.not_checked.add(NotChecked(unknown.what, unknown.why))


def _judge_layout(
    dossier: Dossier, config: InstallConfig, obj: Object, layout: Layout
) -> Iterator[Charge]:
    for fault in _run(dossier, "Layout", obj, nodes.cluster_facts(layout)):
        yield _charge(config, fault)
    members = {
        "Node": nodes.node_facts(layout, obj["facts"]),
        "Balancer": nodes.balancer_facts(layout),
    }
    for kind, entries in members.items():
        for member, facts in entries:
            paper = dossier.paper_of(member)
            for fault in _run(dossier, kind, member, facts, paper=paper):
                yield Charge(paper, fault) if paper else _by_proxy(config, member, fault)


def _run(
    dossier: Dossier,
    kind: str,
    obj: Object,
    facts: Object,
    *,
    old: Object | None = None,
    paper: Paper | None = None,
) -> list[Fault]:
    unresolved = paper.open_texts() if paper else frozenset()
    if any(leaf == UNKNOWN for _, leaf in leaves([obj, facts])):
        unresolved |= {UNKNOWN}
    had_placeholders = PLACEHOLDERS in dossier.not_checked
    faults = dossier.run_rules(kind, obj, facts, old=old, unresolved=unresolved)
    if not had_placeholders:  # what was unknown has a finding, or its own object lists it
        dossier.not_checked.discard(PLACEHOLDERS)
    return faults


def _charge(config: InstallConfig, fault: Fault) -> Charge:
    """Moves a fault from the normal form to what the file has."""
    trail = config.trail
    message, fix = fault.message, fault.fix
    if unset := trail.default_in(fault.path):
        message += f" ({spell(unset)} is not set, so its default applies)"
        fix = None
    elif fix:
        edits = (edit._replace(path=trail.written(edit.path)) for edit in fix.edits)
        fix = Fix(tuple(edits), fix.safe)
    pointers = tuple(
        pointer._replace(path=trail.written(pointer.path))
        for pointer in fault.pointers
        if not trail.default_in(pointer.path)
    )
    # What a rule lowers to a warning, the installer lets pass.
    stage = "advice" if fault.severity == "warning" else fault.stage
    moved = fault._replace(path=trail.written(fault.path), pointers=pointers, stage=stage)
    return Charge(config.paper, moved._replace(message=message, fix=fix))


def _by_proxy(config: InstallConfig, member: Object, fault: Fault) -> Charge:
    """An object that only the cluster's own files have cannot carry a finding."""
    message = f'{member["kind"]} "{member["metadata"]["name"]}" in the cluster: {fault.message}'
    moved = fault._replace(path=("metadata", "name"), message=message, pointers=(), fix=None)
    return _charge(config, moved)
