"""Finds the VMs that a change takes out of a service, by their labels or by its selector."""

from vmgate import fields
from vmgate.context import Request
from vmgate.inventory.view import View
from vmgate.values import Object

KIND = "VirtualMachineService"


def left_by_vm(request: Request, label: str) -> list[str]:
    """Names the services that select by this label, and no longer select the VM."""
    view = request.context.inventory
    return [
        f'"{name}"'
        for name, service in _by_name(view, KIND).items()
        if label in _selector(service)
        and not _selects(service, request.object)
        and _selects(view.before().find(KIND, name), request.old and request.old.object)
    ]


def vms_left_out(request: Request) -> list[str]:
    """Names the VMs that stay, and that the service no longer selects."""
    view = request.context.inventory
    earlier = _by_name(view.before(), "VirtualMachine")
    return [
        f'"{name}"'
        for name, vm in _by_name(view, "VirtualMachine").items()
        if _selects(request.old and request.old.object, earlier.get(name))
        and not _selects(request.object, vm)
    ]


def _selects(service: Object | None, vm: Object | None) -> bool:
    selector, labels = _selector(service), fields.mapping(vm, "metadata", "labels")
    return bool(selector) and selector.items() <= labels.items()


def _selector(service: Object | None) -> Object:
    return fields.mapping(service, "spec", "selector")


def _by_name(view: View, kind: str) -> dict[str, Object]:
    return {fields.text(each, "metadata", "name"): each for each in view.known(kind)}
