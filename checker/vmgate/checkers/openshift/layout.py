"""A declared cluster: which VMs are its nodes, and which services its load balancers."""

import posixpath
from typing import NamedTuple

from vmgate import fields
from vmgate.checkers.openshift.reading import is_placeholder
from vmgate.checkers.pack_files import section_of, view_of
from vmgate.context import Context
from vmgate.errors import Unknown
from vmgate.findings import NotChecked
from vmgate.inventory.view import View
from vmgate.kinds import VM_OPERATOR
from vmgate.values import Object, dig

# A VM has the first role whose selector matches: the bootstrap VM shares a control plane label.
ROLES = {"bootstrap": "bootstrap", "controlPlane": "control plane", "compute": "compute"}
API_PORTS = (6443, 22623)
PORTS = {
    6443: "the API",
    22623: "the machine config server",
    443: "HTTPS routes",
    80: "HTTP routes",
}

NOT_CHECKED_OFFLINE = tuple(
    NotChecked(f"OpenShift: {what}", why)
    for what, why in (
        ("latency", "measure it: etcd needs a round trip under 100 ms between its members"),
        ("disk speed", "measure it: each node needs 300 IOPS, and etcd a p99 fsync within 10 ms"),
        ("DNS", "create the records that `vmgate plan` lists"),
        (
            "firewalls",
            "nodes must reach each other on TCP 1936, 10250-10259, TCP and UDP 9000-9999 and"
            " 30000-32767, and UDP 6081, and the control plane on TCP 6443 and 2379-2380",
        ),
        ("the nodes' image", "it must be RHCOS, which a manifest does not tell"),
        ("Ignition", "each node must be able to fetch its config at first boot"),
        ("the API balancer's behaviour", "it must keep no sessions sticky, and probe /readyz"),
    )
)
OUTSIDE_BALANCER = NotChecked(
    "OpenShift: the outside load balancer",
    "it must pass TCP 6443 and 22623 to the control plane, and 443 and 80 to the routers' nodes",
)


class Node(NamedTuple):
    role: str
    vm: Object

    @property
    def name(self) -> str:
        return str(self.vm["metadata"]["name"])

    @property
    def host_name(self) -> str:
        return str(dig(self.vm, "spec", "network", "hostName", default=self.name))

    @property
    def addresses(self) -> list[str]:
        interfaces = fields.items(self.vm, "spec", "network", "interfaces")
        return [str(a).partition("/")[0] for i in interfaces for a in fields.items(i, "addresses")]


class Balancer(NamedTuple):
    service: Object
    selected: list[str]  # the names of the VMs behind it, nodes or not

    @property
    def name(self) -> str:
        return str(self.service["metadata"]["name"])

    @property
    def ports(self) -> list[int]:
        """Returns the cluster's ports that this service forwards unchanged."""
        passed = {
            entry.get("port")
            for entry in fields.items(self.service, "spec", "ports")
            if entry.get("protocol") == "TCP" and entry.get("port") == entry.get("targetPort")
        }
        is_balancer = dig(self.service, "spec", "type") == "LoadBalancer"
        return [port for port in PORTS if is_balancer and port in passed]


class Layout(NamedTuple):
    view: View
    nodes: list[Node]
    balancers: list[Balancer]  # every service that may be meant as one
    is_balanced_outside: bool

    def names(self, *roles: str) -> list[str]:
        return [node.name for node in self.nodes if node.role in roles]

    def backends(self, port: int) -> list[str]:
        """The nodes that serve a port. Without compute nodes, routers run on the control plane."""
        compute = [] if port in API_PORTS else self.names("compute")
        return compute or self.names("control plane")

    def serving(self, port: int) -> list[Balancer]:
        """Of several services with the port, those that reach the most backends."""
        backends = set(self.backends(port))
        having = [balancer for balancer in self.balancers if port in balancer.ports]
        reach = [len(backends.intersection(balancer.selected)) for balancer in having]
        return [b for b, count in zip(having, reach, strict=True) if count == max(reach)]

    @property
    def not_checked(self) -> tuple[NotChecked, ...]:
        return (
            (*NOT_CHECKED_OFFLINE, OUTSIDE_BALANCER)
            if self.is_balanced_outside
            else NOT_CHECKED_OFFLINE
        )


def declarations(context: Context) -> list[Object]:
    """What the config declares for this file."""
    return [
        entry
        for entry in fields.items(section_of(context), "clusters")
        if posixpath.normpath(
            posixpath.join(
                context.revision.tree.path_of(context.config.root), entry["installConfig"]
            )
        )
        == context.source.file
    ]


def layout_of(context: Context, declaration: Object) -> Layout:
    """Raises Unknown if the input does not tell which VMs are nodes."""
    view = view_of(context, declaration.get("namespace") or context.settings.namespace or "")
    selectors = {role: fields.mapping(declaration, key) for key, role in ROLES.items()}
    for replica_set in _all(view, "VirtualMachineReplicaSet"):
        if _role(fields.mapping(replica_set, "spec", "template"), selectors):
            raise Unknown("OpenShift: the nodes", "a VirtualMachineReplicaSet makes some of them")
    vms = _all(view, "VirtualMachine")
    nodes = [Node(role, vm) for vm in vms if (role := _role(vm, selectors))]
    nodes.sort(key=lambda node: list(selectors).index(node.role))
    is_outside = bool(declaration.get("externalLoadBalancer"))
    services = [] if is_outside else _all(view, "VirtualMachineService")
    return Layout(view, nodes, _balancers(services, vms, nodes), is_outside)


def _all(view: View, kind: str) -> list[Object]:
    """Raises Unknown if an object cannot be read, since leaving it out would make a count wrong."""
    for source, position in view.definitions((VM_OPERATOR, kind, view.namespace)):
        view.get(kind, source.entries[position][0][-1])
    return view.known(kind)


def _role(vm: Object, selectors: dict[str, Object]) -> str:
    return next((role for role, selector in selectors.items() if _selects(selector, vm)), "")


def _balancers(services: list[Object], vms: list[Object], nodes: list[Node]) -> list[Balancer]:
    """A service that selects only other VMs belongs to something else in the namespace."""
    names = {node.name for node in nodes}
    balancers = []
    for service in services:
        if any(entry.get("port") in PORTS for entry in fields.items(service, "spec", "ports")):
            selector = fields.mapping(service, "spec", "selector")
            selected = [vm["metadata"]["name"] for vm in vms if _selects(selector, vm)]
            if not selected or not names.isdisjoint(selected):
                balancers.append(Balancer(service, selected))
    return balancers


def _selects(selector: Object, vm: Object) -> bool:
    labels = fields.mapping(vm, "metadata", "labels")
    differing = [(value, labels.get(key)) for key, value in selector.items()]
    differing = [pair for pair in differing if pair[0] != pair[1]]
    if differing and all(any(is_placeholder(str(text)) for text in pair) for pair in differing):
        raise Unknown("OpenShift: the nodes", "a label or a selector holds a placeholder")
    return bool(selector) and not differing


def dns_records(layout: Layout, domain: str) -> list[tuple[str, str]]:
    """Each name that must exist, and what it points to."""

    def front(port: int) -> str:
        if layout.is_balanced_outside:
            return "the outside load balancer"
        for balancer in layout.serving(port):
            address = dig(balancer.service, "spec", "loadBalancerIP")
            return f"the service {balancer.name}" + (f" ({address})" if address else "")
        if len(layout.nodes) == 1:
            return f"the VM {layout.nodes[0].name}"
        return f"a load balancer for port {port}"

    return [
        (f"api.{domain}", front(6443)),
        (f"api-int.{domain}", front(22623)),
        (f"*.apps.{domain}", front(443)),
        *(
            (f"{node.host_name}.{domain}", ", ".join(node.addresses) or f"the VM {node.name}")
            for node in layout.nodes
        ),
    ]
