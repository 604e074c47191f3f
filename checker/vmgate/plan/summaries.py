"""Says in a few words what an object is. Its manifest may be malformed."""

from vmgate import fields
from vmgate.context import Context
from vmgate.kinds import CLAIM, REPLICA_SET, VM_OPERATOR
from vmgate.spelling import count
from vmgate.supervisor.core.claims import SIZE
from vmgate.values import Object, dig

_VKS_CLUSTER = "cluster.x-k8s.io", "Cluster"


def holds_data(context: Context) -> bool:
    return context.is_vm or context.identity[:2] in (CLAIM, REPLICA_SET, _VKS_CLUSTER)


def summary_of(context: Context) -> str:
    spec, kind = fields.mapping(context.written, "spec"), context.identity[:2]
    if context.is_vm:
        parts = _machine(spec)
    elif kind == CLAIM:
        parts = [claim_size(context.written), _labelled("class", spec, "storageClassName")]
    elif kind == REPLICA_SET:
        parts = [
            count(replicas_of(spec), "VM"),
            *_machine(fields.mapping(spec, "template", "spec")),
        ]
    elif kind == (VM_OPERATOR, "VirtualMachineService"):
        ports = [dig(port, "port") for port in fields.items(spec, "ports")]
        parts = [fields.text(spec, "type"), *(f"port {p}" for p in ports if type(p) is int)]
    elif kind == _VKS_CLUSTER:
        parts = [_labelled("Kubernetes", spec, "topology", "version")]
    else:
        parts = []
    return ", ".join(filter(None, parts))


def claim_size(claim: Object | None) -> str:
    size = dig(claim, *SIZE)
    return str(size) if type(size) in (str, int, float) else ""


def replicas_of(spec: Object) -> int:
    replicas = spec.get("replicas")
    return max(replicas, 0) if type(replicas) is int else 1


def _machine(spec: Object) -> list[str]:
    image = _labelled("image", spec, "imageName") or _labelled("image", spec, "image", "name")
    is_off = fields.text(spec, "powerState").lower() == "poweredoff"
    return [_labelled("class", spec, "className"), image, "powered off" * is_off]


def _labelled(label: str, spec: Object, *path: str) -> str:
    value = fields.text(spec, *path)
    return value and f"{label} {value}"
