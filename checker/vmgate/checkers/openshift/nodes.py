"""What rules read as `facts` about a declared cluster, a node and a balancer."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from vmgate import fields, quantity
from vmgate.apiserver.label_selectors import unmet_keys
from vmgate.checkers.openshift.layout import API_PORTS, PORTS, Balancer, Layout, Node
from vmgate.inventory.view import View
from vmgate.supervisor.keys import ZONE_LABEL
from vmgate.supervisor.operator.machine import class_size
from vmgate.values import Object, dig

_CLUSTER_MODULE = "vsphere-cluster-module-group"


def cluster_facts(layout: Layout) -> Object:
    return {
        "namespace": layout.view.namespace,
        "controlPlane": layout.names("control plane"),
        "compute": layout.names("compute"),
        "hostNames": [node.host_name for node in layout.nodes],
        "unserved": [_port(port) for port, meant in _unserved(layout) if meant is None],
    }


def node_facts(layout: Layout, shared: Object) -> Iterator[tuple[Object, Object]]:
    """Pairs each VM with its facts. `shared` holds the facts of the install-config."""
    control_plane = [node for node in layout.nodes if node.role == "control plane"]
    crowded = next((pair for pair in combinations(control_plane, 2) if not _are_apart(*pair)), None)
    first_of_role: dict[str, Node] = {}
    first_named: dict[str, Node] = {}
    for node in layout.nodes:
        eldest = first_of_role.setdefault(node.role, node)
        namesake = first_named.setdefault(node.host_name, node)
        facts = {
            "role": node.role,
            "networks": shared["networks"],
            "families": shared["families"],
            **size_of(node, layout.view),
            "firstOfRole": None if eldest is node else eldest.vm,
            "hostName": node.host_name,
            "namesake": None if namesake is node else namesake.vm,
            "mayShareHostWith": crowded[1].vm if crowded and crowded[0] is node else None,
            "missedBy": _missed_by(layout, node) if node.role == "bootstrap" else [],
        }
        yield node.vm, facts


def size_of(node: Node, view: View) -> Object:
    """CPUs and memory as quantities; null where neither the VM nor a known class tells."""
    vm_class = view.find("VirtualMachineClass", dig(node.vm, "spec", "className", default=""))
    size = class_size(vm_class) | fields.mapping(node.vm, "spec", "resources", "size")
    known: Object = {"cpu": None, "memory": None}
    for name in known.keys() & size.keys():
        with suppress(ValueError):
            known[name] = quantity.canonical(size[name])
    return {"size": known, "vmClass": vm_class}


def balancer_facts(layout: Layout) -> Iterator[tuple[Object, Object]]:
    """Each service with its facts."""
    unserved = list(_unserved(layout))
    serving = {port: {balancer.name for balancer in layout.serving(port)} for port in PORTS}
    allowed = set(layout.names("control plane", "bootstrap"))
    for balancer in layout.balancers:
        selected = set(balancer.selected)
        serves = [port for port in PORTS if balancer.name in serving[port]]
        facts = {
            "selected": balancer.selected,
            "ports": balancer.ports,
            "apiPorts": [port for port in serves if port in API_PORTS],
            "ingressPorts": [port for port in serves if port not in API_PORTS],
            "lacks": [_port(port) for port, meant in unserved if meant is balancer],
            "missedControlPlane": [n for n in layout.names("control plane") if n not in selected],
            "strangers": [name for name in balancer.selected if name not in allowed],
            "routers": layout.backends(443),
            "hasCompute": bool(layout.names("compute")),
        }
        yield balancer.service, facts


def _port(port: int) -> Object:
    return {"number": port, "purpose": PORTS[port]}


def _unserved(layout: Layout) -> Iterator[tuple[int, Balancer | None]]:
    """The ports that no service passes on, each with the service that seems meant to."""
    is_single_node = len(layout.names("control plane", "compute")) == 1
    if layout.is_balanced_outside or is_single_node or not layout.nodes:
        return
    for port in PORTS:
        if not layout.serving(port):
            siblings = [other for other in PORTS if (other in API_PORTS) == (port in API_PORTS)]
            meant = [
                b for wanted in (port, *siblings) for b in layout.balancers if _lists(b, wanted)
            ]
            yield port, meant[0] if meant else None


def _lists(balancer: Balancer, port: int) -> bool:
    return any(
        entry.get("port") == port for entry in fields.items(balancer.service, "spec", "ports")
    )


def _missed_by(layout: Layout, node: Node) -> list[Object]:
    """Lists the API's services, for each port on which they do not reach the node."""
    missing = {
        serving[0].name: serving[0].service
        for serving in map(layout.serving, API_PORTS)
        if serving and not any(node.name in balancer.selected for balancer in serving)
    }
    return list(missing.values())


def _are_apart(one: Node, other: Node) -> bool:
    zones = {dig(node.vm, "metadata", "labels", ZONE_LABEL) for node in (one, other)}
    modules = {dig(node.vm, "metadata", "annotations", _CLUSTER_MODULE) for node in (one, other)}
    return (
        (len(zones) == 2 and None not in zones)
        or (len(modules) == 1 and None not in modules)
        or _avoids(one, other)
        or _avoids(other, one)
    )


def _avoids(node: Node, other: Node) -> bool:
    """Either topology will do: VMs in different zones are on different hosts."""
    labels = fields.mapping(other.vm, "metadata", "labels")
    return any(
        "labelSelector" in term and not unmet_keys(term["labelSelector"], labels)
        for terms in fields.mapping(node.vm, "spec", "affinity", "vmAntiAffinity").values()
        for term in terms
    )
