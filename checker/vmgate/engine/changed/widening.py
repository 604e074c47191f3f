"""Tells when a change can affect objects in namespaces other than its own."""

import re
from collections.abc import Iterable, Iterator

from vmgate import fields
from vmgate.engine.changed.touched import Touched
from vmgate.engine.workspace import Workspace
from vmgate.inventory.cluster_sources import LeftAlone
from vmgate.inventory.revisions import BINDINGS, Revision
from vmgate.inventory.sources import LoadedSource
from vmgate.inventory.unread import known_kinds, unread_file
from vmgate.kinds import CLUSTER_SCOPED_KINDS, is_namespaced
from vmgate.rules import Rule, bundled
from vmgate.sources.sniffing import ADMISSION, combined
from vmgate.supervisor.keys import OPERATOR_NAMESPACE
from vmgate.values import leaves

_NESTED = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[^'"]""")
_LOOKUP = re.compile(r"\bcluster\s*\.\s*(get|lookup|every|known)\s*\(")


def edits_the_gate(workspace: Workspace) -> bool:
    base, gate = workspace.base_tree, workspace.base_gate
    assert base
    assert gate
    return gate.is_edited or any(map(workspace.tree.filter.is_own, base.changed))


def edits_what_is_skipped(workspace: Workspace) -> bool:
    """While a skipped file may define an object, no namespace is known to lack it."""
    base = workspace.base_tree
    assert base
    kinds = {
        kind
        for path in base.changed.intersection(workspace.revision.skipped)
        for tree in (base, workspace.tree)
        for kind in unread_file(path, tree.read(path)).kinds
    }
    if not kinds:
        return False
    if _has_policies(workspace) or not kinds.isdisjoint(known_kinds()):
        return True
    texts = [text for rule in _team_rules(workspace) for text in _texts_of(rule)]
    return any(kind in text for kind in kinds for text in texts)


def affects_everything(workspace: Workspace, touched: Touched, namespaces: set[str]) -> bool:
    """The touched sources must be loaded, and `namespaces` are those of their objects."""
    if not touched.sources:
        return False
    if OPERATOR_NAMESPACE in namespaces:
        return True
    if any(map(looks_into_other_namespaces, _team_rules(workspace))):
        return True
    if _shared_objects(touched.before) != _shared_objects(touched.after):
        return True
    has_cluster_files = any(source.settings.cluster_files for source in workspace.sources)
    if not (has_cluster_files or _has_policies(workspace)):
        return False
    others = LeftAlone(set(workspace.revision.sources).difference(touched.after))
    revision = workspace.revision.leaving_alone(others)
    parameters = set(_parameter_namespaces(revision, touched))
    return not parameters.isdisjoint(namespaces) or _alters_the_supervisors(revision, touched)


def _has_policies(workspace: Workspace) -> bool:
    return bool(combined(workspace.sniffs) & ADMISSION)


def _team_rules(workspace: Workspace) -> list[Rule]:
    return [rule for name, rule in workspace.rules.items() if rule is not bundled().get(name)]


def looks_into_other_namespaces(rule: Rule) -> bool:
    """Says whether one of the rule's lookups names a namespace, or asks about Namespaces."""
    for text in _texts_of(rule):
        for call in _LOOKUP.finditer(text):
            arguments = _arguments(text[call.end() :])
            usual = 2 if call[1] in ("get", "lookup") else 1
            if len(arguments) > usual or "Namespace" in arguments[0]:
                return True
    return False


def _texts_of(rule: Rule) -> Iterator[str]:
    """A message or a fix may hold an expression too."""
    return (value for _, value in leaves(list(rule)) if isinstance(value, str))


def _arguments(text: str) -> list[str]:
    """Splits what follows the opening bracket of a call."""
    arguments, depth = [""], 0
    for token in _NESTED.findall(text):
        depth += (token in "([{") - (token in ")]}")
        if depth < 0:
            break
        if token == "," and depth == 0:
            arguments.append("")
        else:
            arguments[-1] += token
    return arguments


def _shared_objects(sources: Iterable[LoadedSource]) -> list[object]:
    """Gives what every namespace can see: objects without one, and what may hide such objects."""
    found: list[object] = []
    for source in sources:
        place, loaded = (source.destination, source.file), source.load()
        found += [(place, gap) for gap in source.description.gaps]
        if loaded.incomplete and any(map(source.extent.may_have_kind, CLUSTER_SCOPED_KINDS)):
            found.append((place, source.extent.texts))
        for manifest, (identity, _) in zip(loaded.manifests, source.entries, strict=True):
            if not is_namespaced(*identity[:2]) and identity[1] != "Namespace":
                found.append((place, manifest.value, manifest.unit))
    return found


def _parameter_namespaces(revision: Revision, touched: Touched) -> Iterator[str]:
    """Gives the namespaces from which an admission policy takes its parameters."""
    for destination in {source.destination for source in touched.sources}:
        for source, position in revision.cluster(destination).inventory.at(BINDINGS):
            if reference := fields.mapping(source.object(position), "spec", "paramRef"):
                yield fields.text(reference, "namespace")


def _alters_the_supervisors(revision: Revision, touched: Touched) -> bool:
    """Discovery data applies to the clusters that get VMs, whatever their namespace.

    Once a deployer applies anything, it is only assumed that a loose file goes to such a cluster.
    """
    assert revision.base
    for destination in {source.destination for source in touched.sources}:
        now, before = revision.sources_of(destination), revision.base.sources_of(destination)
        if now.has_deployed_objects != before.has_deployed_objects:
            return True
        if destination.files and now.has_operator_objects != before.has_operator_objects:
            return True
    return False
