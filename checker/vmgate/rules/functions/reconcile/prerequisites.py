"""Functions on the images, networks and policies that the operator needs to create a VM."""

from collections.abc import Callable
from typing import Any

from vmgate.apiserver.label_selectors import unmet_keys
from vmgate.errors import Unknown
from vmgate.inventory.networks import PROVIDERS
from vmgate.inventory.view import View
from vmgate.kinds import IMAGE_KINDS
from vmgate.rules.evaluation.vm_facts import VMFacts
from vmgate.supervisor import keys
from vmgate.supervisor.keys import NO_DEFAULT_NIC
from vmgate.values import Object, dig

_NETWORK_KINDS = {each.group: each.kinds for each in PROVIDERS.values()}


def _source_image(vm: VMFacts) -> Object | None:
    """Gives the image that the VM is deployed from, or null. It needs no `spec.image`."""
    spec = vm.request.object["spec"]
    if "image" in spec or "imageName" not in spec:
        return vm.image
    find = vm.request.context.inventory.find
    return find(IMAGE_KINDS[0], spec["imageName"]) or find(IMAGE_KINDS[1], spec["imageName"])


def _unready_condition(image: Object) -> Object | None:
    """Gives an image's Ready condition unless it is true. Without one, the result is null too."""
    conditions = dig(image, "status", "conditions", default=[])
    ready = next((each for each in conditions if dig(each, "type") == "Ready"), None)
    return ready if ready and ready.get("status") != "True" else None


def _image_meant(cluster: View, name: str) -> Object | None:
    """Gives an image of either kind that has this name or this display name, or null."""
    images = (image for kind in IMAGE_KINDS for image in cluster.known(kind))
    return next(
        (i for i in images if name in (i["metadata"]["name"], dig(i, "status", "name"))), None
    )


def _is_stated(vm: VMFacts, feature: str) -> bool:
    """Says whether the config or a snapshot states a feature, so that it is no assumption."""
    context = vm.request.context
    return feature in dict((*context.settings.features, *context.cluster.state.features))


def _network_kind(reference: Object) -> str:
    """Gives the kind of a network reference as `Kind.group`, or "" if it is no provider's."""
    group = reference.get("apiVersion", "").partition("/")[0]
    kind = reference.get("kind")
    return f"{kind}.{group}" if kind in _NETWORK_KINDS.get(group, ()) else ""


def _lacks_network(cluster: View, kind: str, name: str) -> bool:
    """Says whether a network is known not to exist.

    Every namespace has a network, so an input that shows none does not cover them.
    """
    if not cluster.lacks(kind, name):
        return False
    group = kind.partition(".")[2]
    kinds = (f"{each}.{group}" for each in _NETWORK_KINDS[group])
    return cluster.was_removed(kind, name) or any(map(cluster.known, kinds))


def _port_names(vm: Object) -> list[str]:
    name, network = vm["metadata"].get("name", ""), vm["spec"].get("network", {})
    if network.get("disabled"):
        return []
    if "interfaces" not in network:
        annotations = vm["metadata"].get("annotations") or ()
        return [] if NO_DEFAULT_NIC in annotations else [f"{name}-eth0"]
    return [
        "-".join(filter(None, (name, dig(interface, "network", "name"), interface.get("name"))))
        for interface in network["interfaces"]
    ]


def _port_rival(vm: VMFacts) -> Object | None:
    """Gives another `vm` that needs a `port` of the same name as this one does, or null."""
    context, obj, _, _ = vm.request
    own = context.identity.name
    for port in _port_names(obj):
        # A port's name starts with its VM's, so only a few names can be the rival's.
        name = port
        while name := name.rpartition("-")[0]:
            other = name != own and context.inventory.find("VirtualMachine", name)
            if other and "spec" in other and port in _port_names(other):
                return {"vm": other, "port": port}
    return None


def _every(answers: list[bool | None]) -> bool | None:
    return False if False in answers else None if None in answers else True


def _matches(match: Object, labels: dict[str, str]) -> bool | None:
    """Gives None where the answer needs the guest, the image or a label that the operator adds."""
    terms = dig(match, "workload", "labels", default=[])
    decidable = [term for term in terms if term["key"] in labels or not _is_operators(term["key"])]
    answers: list[bool | None] = [not unmet_keys({"matchExpressions": decidable}, labels)]
    if len(decidable) < len(terms) or match.get("image") or dig(match, "workload", "guest"):
        answers.append(None)
    nested = [_matches(each, labels) for each in match.get("match") or ()]
    if nested and match.get("op") == "Or":
        nested = [True if True in nested else None if None in nested else False]
    return _every(answers + nested)


def _is_operators(label: str) -> bool:
    return label == keys.ZONE_LABEL or "vmoperator.vmware.com/" in label


def _matches_policy(labels: dict[str, str], policy: Object) -> bool:
    """Says whether a compute policy matches a VM. Unless its labels decide, that is unknown."""
    what = "whether a compute policy matches a VM"
    try:
        answer = _matches(dig(policy, "spec", "match", default={}), labels)
    except (AttributeError, KeyError, TypeError):  # no schema has checked the policy
        raise Unknown(what, "the policy is malformed") from None
    if answer is None:
        raise Unknown(what, "it asks about more than the labels in the manifest")
    return answer


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "imageMeant": _image_meant,
    "isStated": _is_stated,
    "lacksNetwork": _lacks_network,
    "matchesComputePolicy": _matches_policy,
    "networkKind": _network_kind,
    "portRival": _port_rival,
    "sourceImage": _source_image,
    "unreadyCondition": _unready_condition,
}
