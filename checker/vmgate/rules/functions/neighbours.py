"""Functions that compare an object with the others of its namespace, through shared indexes."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from vmgate import fields, quantity, spelling
from vmgate.golang.names import is_dns_subdomain
from vmgate.inventory.generated_secrets import generated_secrets
from vmgate.inventory.near_names import near_name
from vmgate.inventory.stored_form import address_key, mac_key, stored_form
from vmgate.inventory.view import View
from vmgate.kinds import QUOTA_KINDS, identify
from vmgate.rules.evaluation.vm_facts import VMFacts
from vmgate.supervisor.operator.hardware import slot_of
from vmgate.supervisor.operator.upgrade import is_instance_storage
from vmgate.supervisor.storage_totals import storage_totals
from vmgate.values import FieldPath, Object, dig

_Label = tuple[str, str]
_DIGITS = "0123456789"
_LONGEST_LABEL = 63


def _name(obj: Object) -> str:
    return str(obj["metadata"].get("name"))


def _generates_secret(cluster: View, name: str) -> bool:
    """Says whether a controller makes the Secret from another object, or adds keys to it."""
    return name in generated_secrets(cluster)


def _creates_secret(cluster: View, name: str) -> bool:
    """Says whether a controller creates the Secret from another object."""
    secret = generated_secrets(cluster).get(name)
    return secret is not None and secret.is_created


def _generated_secret(cluster: View, name: str) -> Object | None:
    """Gives the `maker` and the `keys` of a generated Secret, or null unless all keys are known."""
    secret = generated_secrets(cluster).get(name)
    if secret is None or secret.keys is None:
        return None
    return {"maker": secret.maker, "keys": sorted(secret.keys)}


def _possible_name(name: str) -> str:
    """Gives the name that an object could have in place of this text, or an empty string."""
    possible = re.sub(r"[^a-z0-9.]+", "-", name.lower()).strip("-.")
    return possible if is_dns_subdomain(possible) else ""


def _class_references(obj: Object) -> list[Object]:
    """Gives the `kind`, `name` and `path` of each class that a VKS Cluster's variables name."""
    topology: FieldPath = ("spec", "topology")
    pools = (*topology, "workers", "machineDeployments")
    parts = [(*topology, "controlPlane"), *_items(obj, pools)]
    lists = [(*topology, "variables"), *((*part, "variables", "overrides") for part in parts)]
    found = [
        {"kind": kind, "name": name, "path": list(path)}
        for at in lists
        for variable in _items(obj, at)
        for kind, path in _class_paths(obj, variable)
        if (name := dig(obj, *path)) and isinstance(name, str)
    ]
    # Other providers of Cluster API have no VM class, and their storage classes are not ours.
    return found if any(each["kind"] == "VirtualMachineClass" for each in found) else []


def _class_paths(obj: Object, variable: FieldPath) -> list[tuple[str, FieldPath]]:
    value = (*variable, "value")
    volumes = (*value, "persistentVolumes")
    match dig(obj, *variable, "name"):
        case "vmClass":
            return [("VirtualMachineClass", value)]
        case "storageClass" | "defaultStorageClass":
            paths = [value]
        case "volumes":
            paths = [(*volume, "storageClass") for volume in _items(obj, value)]
        case "vsphereOptions":
            available = _items(obj, (*volumes, "availableStorageClasses"))
            paths = [(*volumes, "defaultStorageClass"), *available]
        case _:
            paths = []
    return [("StorageClass", path) for path in paths]


def _items(obj: Object, path: FieldPath) -> list[FieldPath]:
    found = dig(obj, *path)
    return [(*path, index) for index in range(len(found) if isinstance(found, list) else 0)]


def _has_storage_quota(cluster: View) -> bool:
    """Says whether the input has a quota of the namespace."""
    return bool(cluster.namespace) and any(map(cluster.has_any, QUOTA_KINDS))


def _storage_limits(vm: VMFacts) -> list[Object]:
    """Gives each limit on the namespace's storage, with the bytes that Git asks for under it.

    Each has its `quota`, `path`, `size` and `classes`, which is null for all storage. `claims` and
    `bootDisks` are what counts towards it.
    """
    context = vm.request.context
    totals = storage_totals(context.inventory, context.source)
    return [
        {
            "quota": limit.quota,
            "path": list(limit.path),
            "size": limit.size,
            "classes": None if limit.classes is None else sorted(limit.classes),
            **dict(zip(("claims", "bootDisks"), totals.under(limit), strict=True)),
        }
        for limit in totals.limits
    ]


def _as_size(size: int) -> str:
    """Writes a number of bytes as a quantity, such as 20Gi."""
    style = quantity.BINARY if size % 2**20 == 0 else quantity.DECIMAL
    return str(quantity.Quantity(size * quantity.UNIT, style))


def _lacks_claim(vm: VMFacts, volume: Object) -> bool:
    """Says whether a claim that the user has to provide is known not to exist."""
    claim = volume["persistentVolumeClaim"]["claimName"]
    is_registered = claim == volume["name"] and volume.get("removable") is False
    if is_registered or is_instance_storage(volume):
        return False
    cluster = vm.request.context.inventory
    return (
        cluster.lacks("PersistentVolumeClaim", claim) and str(slot_of(volume)) not in vm.imageSlots
    )


def _other_user(cluster: View, unique_key: str, name: str) -> Object | None:
    """Gives a VM other than the named one that has the unique key, or null."""
    return next((vm for vm in cluster.each_marked(unique_key) if _name(vm) != name), None)


def _interface_keys(interface: Object) -> Iterator[tuple[str, str]]:
    """Gives each mark with where it must be unique: an address on its network, a MAC anywhere."""
    if isinstance(mac := dig(interface, "macAddr"), str):
        yield mac_key(mac), ""
    for address in fields.texts(interface, "addresses"):
        yield address_key(address), fields.text(interface, "network", "name")


def _holders(machines: list[Object]) -> dict[tuple[str, str], list[Object]]:
    """Gives the interfaces that have each mark, by the mark and where it must be unique."""
    holders = defaultdict(list)
    for vm in machines:
        for index, interface in enumerate(fields.items(vm, "spec", "network", "interfaces")):
            for key in _interface_keys(interface):
                holders[key].append({"vm": vm, "index": index, "name": interface.get("name", "")})
    return holders


def _rival_interface(vm: VMFacts, index: int, unique_key: str) -> Object | None:
    """Gives an earlier interface, or one of another VM, that has the same unique key."""
    cluster, own = vm.request.context.inventory, vm.request.object
    scopes = dict(_interface_keys(own["spec"]["network"]["interfaces"][index]))
    key = unique_key, scopes[unique_key]
    first = _holders([own])[key][0]
    if first["index"] < index:
        return first
    other = cluster.is_shared(unique_key) and _other_user(cluster, unique_key, _name(own))
    if not other:
        return None
    # Most often the first other VM is the answer, and the rest need not be loaded.
    if found := _holders([other]).get(key):
        return found[0]
    # The listing is one lookup, where `marked` would record one for each VM.
    holders = cluster.memoize("interfaces", lambda: _holders(cluster.known("VirtualMachine")))
    return next((h for h in holders.get(key, ()) if _name(h["vm"]) != _name(own)), None)


def _likeness(obj: Object) -> str:
    """Gives the spec, with the object's name cut from each value that starts with it."""
    import json

    return json.dumps(obj.get("spec"), sort_keys=True).replace(f'"{_name(obj)}', '"')


def _successor(vm: VMFacts) -> str:
    """Gives the name of the one new object that has a removed one's spec, or an empty string."""
    context = vm.request.context
    kind = context.identity.kind

    def by_likeness() -> dict[str, list[str]]:
        names = defaultdict(list)
        before = context.inventory.before()
        for found in context.inventory.known(kind):
            identity = tuple(identify(found))
            if context.inventory.definitions(identity) and not before.definitions(identity):
                names[_likeness(found)].append(_name(found))
                names[repr(found.get("spec"))].append(_name(found))
        return names

    names = context.inventory.memoize(("likeness", kind), by_likeness)
    removed = stored_form(context.written, context.identity)
    twins = names.get(repr(removed.get("spec"))) or names.get(_likeness(removed), [])
    return twins[0] if len(twins) == 1 else ""


class _Labels(NamedTuple):
    owners: list[Object]  # VMs and replica sets
    carriers: dict[_Label, set[int]]  # indexes of `owners`
    lookalikes: dict[_Label, set[_Label]]


def _blurred(label: _Label) -> Iterator[_Label]:
    """Gives forms of a label that it shares with any label that is one typo away."""
    key, value = (text.rpartition("/")[2][:_LONGEST_LABEL].lower() for text in label)
    yield key, value
    yield from ((key[:i] + key[i + 1 :], value) for i in range(len(key)) if key[i] not in _DIGITS)
    for i in range(len(value)):
        if value[i] not in _DIGITS:  # web-1 is no misspelling of web-2
            yield key, value[:i] + value[i + 1 :]


def _index_labels(cluster: View) -> _Labels:
    owners = [*cluster.known("VirtualMachine"), *cluster.known("VirtualMachineReplicaSet")]
    carriers: defaultdict[_Label, set[int]] = defaultdict(set)
    for index, owner in enumerate(owners):
        labelled = dig(owner, "spec", "template", default=owner)
        for key, value in dig(labelled, "metadata", "labels", default={}).items():
            carriers[key, str(value)].add(index)
    return _Labels(owners, dict(carriers), defaultdict(set))


def _first_carrier(labels: _Labels, wanted: list[_Label]) -> Object | None:
    fewest, *others = sorted((labels.carriers.get(label, set()) for label in wanted), key=len)
    found = next((i for i in fewest if all(i in carriers for carriers in others)), None)
    return None if found is None else labels.owners[found]


def _is_slip(written: str, meant: str) -> bool:
    written, meant = (text.rpartition("/")[2].lower() for text in (written, meant))
    if written[:-1] == meant[:-1] and written[-2:-1] in "-_.":
        return written == meant  # zone-a and zone-b
    return sorted(written) == sorted(meant) or spelling.nearest(written, [meant]) is not None


def _near_match(cluster: View, selector: dict[str, str]) -> Object | None:
    """If a selector matches nothing, gives an `owner` that it would but for a slip in `key`."""
    labels = cluster.memoize("labels", lambda: _index_labels(cluster))
    wanted = list(selector.items())
    if _first_carrier(labels, wanted):
        return None
    if not labels.lookalikes:  # filled only now, since a healthy repo never needs it
        for label in labels.carriers:
            for form in _blurred(label):
                labels.lookalikes[form].add(label)
    for label in wanted:
        rest = [other for other in wanted if other != label]
        similar = {found for form in _blurred(label) for found in labels.lookalikes.get(form, ())}
        for meant in sorted(similar - {label}):
            owner = all(map(_is_slip, label, meant)) and _first_carrier(labels, [*rest, meant])
            if owner:
                return {"owner": owner, "key": label[0], "meant": list(meant)}
    return None


def _is_in_tree(cluster: View, obj: Object) -> bool:
    """Says whether the checked tree defines the object."""
    return bool(cluster.definitions(tuple(identify(obj))))


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "addressMark": address_key,
    "asSize": _as_size,
    "classReferences": _class_references,
    "createsSecret": _creates_secret,
    "generatedSecret": _generated_secret,
    "generatesSecret": _generates_secret,
    "hasStorageQuota": _has_storage_quota,
    "isInTree": _is_in_tree,
    "lacksClaim": _lacks_claim,
    "macMark": mac_key,
    "nearMatch": _near_match,
    "nearName": near_name,
    "otherUser": _other_user,
    "possibleName": _possible_name,
    "rivalInterface": _rival_interface,
    "storageLimits": _storage_limits,
    "successor": _successor,
}
