"""The machine sets of each Omni template."""

from collections.abc import Iterator

from vmgate.checkers.omni.template import (
    SETS,
    TemplateDocument,
    documents_of,
    is_opted_in,
    provider_of,
)
from vmgate.checkers.pack_files import documents_in, old_documents, section_of
from vmgate.context import Context
from vmgate.engine import Workspace, display_names, pack_contexts
from vmgate.plan.model import Section, Table
from vmgate.values import Object, dig

_MANAGED_LABEL = "omni.sidero.dev/managed"
_MANAGED_MACHINES = 3

_Sets = dict[str, tuple[str, str, str]]  # by id: role, number of machines, and their source


def sections(workspace: Workspace) -> Iterator[Section]:
    shown = display_names(workspace.tree.root)
    for context in pack_contexts(workspace, "omni"):
        documents = documents_of(documents_in(context), section_of(context))
        title = f"Omni cluster {_cluster(documents).get('name', '')}".strip()
        yield Section(f"{title} ({shown(context.source.file)})", list(_parts(context, documents)))


def _parts(context: Context, documents: list[TemplateDocument]) -> Iterator[str | Table]:
    cluster = _cluster(documents)
    talos, kubernetes = (
        dig(cluster, key, "version", default="unset") for key in ("talos", "kubernetes")
    )
    yield f"Talos {talos}, Kubernetes {kubernetes}"
    if context.source.load().incomplete or any(document.faults for document in documents):
        yield "Some of the template cannot be read, so this may be incomplete; run `vmgate check`."
    sets = _sets(documents, section_of(context))
    columns = ("Machine set", "Role", "Machines", "From")
    if old_documents(context):
        old = _sets(documents_of(old_documents(context), section_of(context)), section_of(context))
        rows = [
            (name, *row, _change(old.get(name), sets.get(name)))
            for name, row in (old | sets).items()
        ]
        yield Table((*columns, "Change"), rows)
    elif sets:
        yield Table(columns, [(name, *row) for name, row in sets.items()])

    if not _is_managed(documents):
        return
    if not is_opted_in(section_of(context)):
        yield "REFUSED: no release of Omni has managed control planes [omni-managed-unreleased]"
        return
    name, provider = _id(cluster, "control-planes"), _provider(section_of(context))
    yield f"Omni makes the machine set {name} itself, and labels it {_MANAGED_LABEL}."
    requests = [
        (f"{n} of {_MANAGED_MACHINES}", name, provider, talos)
        for n in range(1, _MANAGED_MACHINES + 1)
    ]
    yield Table(("Machine request", "Request set", "Provider", "Talos"), requests)


def _cluster(documents: list[TemplateDocument]) -> Object:
    return next((document.value for document in documents if document.kind == "Cluster"), {})


def _is_managed(documents: list[TemplateDocument]) -> bool:
    return any(document.flag is True for document in documents)


def _id(cluster: Object, name: str) -> str:
    return f"{cluster.get('name', '')}-{name}"


def _provider(config: Object) -> str:
    return provider_of(config) or "(not named)"


def _sets(documents: list[TemplateDocument], config: Object) -> _Sets:
    cluster = _cluster(documents)
    sets = {_id(cluster, d.name): _row(d) for d in documents if d.kind in SETS}
    if not (_is_managed(documents) and is_opted_in(config)):
        return sets
    row = "control plane, managed", str(_MANAGED_MACHINES), f"provider {_provider(config)}"
    managed = {_id(cluster, "control-planes"): row}
    return managed | sets | managed  # it comes first, and replaces a ControlPlane's row


def _row(document: TemplateDocument) -> tuple[str, str, str]:
    role = "control plane" if document.kind == "ControlPlane" else "workers"
    if "machineClass" not in document.value:
        is_known = not document.may_lack(("machines",))
        return role, str(len(document.value.get("machines", ()))) if is_known else "?", "listed ids"
    machine_class = document.value["machineClass"]
    size = str(machine_class.get("size", "?" if document.may_lack(("machineClass", "size")) else 0))
    words = {"Static": "0", "Unlimited": "unlimited", "infinity": "unlimited", "∞": "unlimited"}
    return role, words.get(size, size), f"class {machine_class.get('name', '')}"


def _change(old: tuple[str, str, str] | None, new: tuple[str, str, str] | None) -> str:
    if old is None or new is None:
        return "create" if new else "delete"
    return "" if old == new else f"was {old[1]} from {old[2]}"
