"""The plan of each OpenShift cluster that is declared to run on VMs."""

from collections.abc import Iterator

from vmgate.checkers.openshift.checker import read
from vmgate.checkers.openshift.layout import (
    PORTS,
    Layout,
    Node,
    declarations,
    dns_records,
    layout_of,
)
from vmgate.checkers.openshift.nodes import size_of
from vmgate.checkers.openshift.reading import UNKNOWN
from vmgate.engine import Workspace, pack_contexts, unseen_declarations
from vmgate.errors import Unknown
from vmgate.plan.model import Section, Table
from vmgate.supervisor.keys import ZONE_LABEL
from vmgate.values import Object, dig


def sections(workspace: Workspace) -> Iterator[Section]:
    if unseen := [f"{each.what}: {each.why}" for each in unseen_declarations(workspace)]:
        yield Section("OpenShift clusters that were not planned", unseen)
    for context in pack_contexts(workspace, "openshift"):
        for declaration in declarations(context):
            domain = _domain(read(context.manifest).value)
            try:
                parts = list(_parts(layout_of(context, declaration), domain))
            except Unknown as unknown:
                parts = [f"Not checked: {unknown.what}: {unknown.why}"]
            yield Section(f"OpenShift cluster {domain}", parts)


def _domain(config: Object) -> str:
    name = dig(config, "metadata", "name", default=UNKNOWN).replace(UNKNOWN, "<name>")
    base = dig(config, "baseDomain", default=UNKNOWN).replace(UNKNOWN, "<baseDomain>")
    return f"{name}.{base.removesuffix('.')}"


def _parts(layout: Layout, domain: str) -> Iterator[str | Table]:
    yield Table(
        ("Node", "Role", "Class", "CPUs", "Memory", "Boot disk", "Zone"),
        [_node_row(layout, node) for node in layout.nodes],
    )
    if not layout.is_balanced_outside:
        yield Table(("Port", "For", "Service", "Selects"), list(_balancer_rows(layout)))
    yield Table(("DNS record to create", "Points to"), dns_records(layout, domain))
    yield "Each name but the wildcard also needs a PTR record."
    yield Table(
        ("Cannot be checked offline", "What to see to"),
        [
            (unchecked.what.removeprefix("OpenShift: "), unchecked.why)
            for unchecked in layout.not_checked
        ],
    )


def _node_row(layout: Layout, node: Node) -> tuple[str, ...]:
    size = size_of(node, layout.view)["size"]
    return (
        node.name,
        node.role,
        dig(node.vm, "spec", "className", default="none"),
        size["cpu"] or "unknown",
        size["memory"] or "unknown",
        dig(node.vm, "spec", "advanced", "bootDiskCapacity", default="as the image"),
        dig(node.vm, "metadata", "labels", ZONE_LABEL, default="any"),
    )


def _balancer_rows(layout: Layout) -> Iterator[tuple[str, ...]]:
    for port, purpose in PORTS.items():
        serving = [(b.name, ", ".join(b.selected) or "no VM") for b in layout.serving(port)]
        for name, selected in serving or [("none", "")]:
            yield str(port), purpose, name, selected
