"""Gathers what checks look up, and notes how far that is complete."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from vmgate.apiserver.crds.catalog import bundled
from vmgate.errors import UsageError
from vmgate.inventory.cluster_files.saved_kinds import LISTED
from vmgate.inventory.cluster_files.snapshot import Header
from vmgate.inventory.discovery.model import Discovery, split
from vmgate.inventory.index import Key
from vmgate.kinds import OPERATOR_GROUPS, identify, resolve
from vmgate.releases import LATEST
from vmgate.snapshot.kubectl import Endpoint, Kubectl
from vmgate.snapshot.trimming import as_parameter, trimmed
from vmgate.supervisor.keys import OPERATOR_NAMESPACE
from vmgate.values import Object, dig

_OPERATOR_CONFIG_MAPS = (
    "encrypted-storage-class-names",
    "vsphere.provider.config.vmoperator.vmware.com",
)
_OPERATORS = {"In": "{} in ({})", "NotIn": "{} notin ({})", "Exists": "{}", "DoesNotExist": "!{}"}


class Snapshot(NamedTuple):
    header: Header
    objects: list[Object]  # by identity


def take(kubectl: Kubectl, namespaces: Sequence[str], *, vms: bool, crds: bool) -> Snapshot:
    namespaces = sorted(set(namespaces)) or [kubectl.own_namespace()]
    found = _Gathering(kubectl, kubectl.discovery())
    for namespace in namespaces:
        if found.get("Namespace", [namespace]) == []:
            raise UsageError(f'the cluster has no namespace "{namespace}"')
    kinds = [*LISTED, *["VirtualMachine"] * vms]
    found.list_all([kind for kind in kinds if not resolve(kind)[2]], "")
    for namespace in namespaces:
        if not found.list_all([kind for kind in kinds if resolve(kind)[2]], namespace):
            raise UsageError(
                f'every kind is forbidden in namespace "{namespace}", so nothing was saved;'
                " check its name, and that this account may list objects there"
            )
    # An operator without this kind does not look it up, so there its absence refuses no VM.
    if found.endpoint(*resolve("StoragePolicy")[:2]):
        found.list_all(["StoragePolicy"], OPERATOR_NAMESPACE)
    found.get("ConfigMap", _OPERATOR_CONFIG_MAPS, OPERATOR_NAMESPACE)
    if (*resolve("Capabilities")[:2], "") in found.forbidden:  # one may be let get, but not list
        found.get("Capabilities", ["supervisor-capabilities"])
    if crds and (names := _crd_names(found.discovery)):
        found.get("CustomResourceDefinition", names)
    found.keep(filter(None, map(as_parameter, _parameters(found, namespaces))))

    objects = [found.objects[identity] for identity in sorted(found.objects)]
    listed, forbidden = frozenset(found.listed), frozenset(found.forbidden)
    return Snapshot(Header(len(objects), listed, forbidden, found.discovery), objects)


class _Gathering:
    def __init__(self, kubectl: Kubectl, discovery: Discovery) -> None:
        self.kubectl = kubectl
        self.discovery = discovery
        self.objects: dict[Key, Object] = {}
        self.listed: set[Key] = set()
        self.forbidden: set[Key] = set()

    def list_all(self, kinds: Iterable[str], namespace: str) -> bool:
        """Returns False if every kind that the cluster serves is forbidden."""
        endpoints = []
        for group, kind, _ in map(resolve, kinds):
            if endpoint := self.endpoint(group, kind):
                endpoints.append(endpoint)
            elif self.discovery.lacks_kind(group, kind):
                self.listed.add((group, kind, namespace))
        objects, forbidden = self.kubectl.every(endpoints, namespace)
        self.keep(map(trimmed, objects))
        for endpoint in endpoints:
            outcome = self.forbidden if endpoint in forbidden else self.listed
            outcome.add((endpoint.group, endpoint.kind, namespace))
        return not endpoints or any(endpoint not in forbidden for endpoint in endpoints)

    def get(self, name: str, names: Sequence[str], namespace: str = "") -> list[Object] | None:
        group, kind, _ = resolve(name)
        endpoint = self.endpoint(group, kind)
        objects = self.kubectl.named(endpoint, names, namespace) if endpoint else None
        if endpoint and objects is None:
            self.forbidden.add((group, kind, namespace))
        self.keep(map(trimmed, objects or ()))
        return objects

    def keep(self, objects: Iterable[Object]) -> None:
        for obj in objects:
            self.objects.setdefault(identify(obj), obj)

    def endpoint(self, group: str, kind: str) -> Endpoint | None:
        """In the cluster's most preferred version of those that vmgate knows."""
        known = bundled(LATEST).kind(group, kind)
        endpoints = [
            Endpoint(group, version, kind, resource.plural, resource.namespaced)
            for version, api in self.discovery.versions(group).items()
            if not api.stale and (resource := api.kinds.get(kind))
        ]
        readable = (each for each in endpoints if known is None or each.version in known.versions)
        return next(readable, None)


def _crd_names(discovery: Discovery) -> list[str]:
    return sorted(
        {
            f"{resource.plural}.{group}"
            for (group, _), api in discovery.apis.items()
            for kind, resource in api.kinds.items()
            if group in OPERATOR_GROUPS or bundled(LATEST).kind(group, kind)
        }
    )


def _parameters(found: _Gathering, namespaces: Sequence[str]) -> Iterator[Object]:
    """What the bindings of admission policies refer to. Secrets are never asked for."""
    policies, bindings = (
        {key[3]: obj for key, obj in found.objects.items() if key[1] == kind}
        for kind in ("ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding")
    )
    questions = set()
    for binding in bindings.values():
        reference = dig(binding, "spec", "paramRef")
        wanted = dig(policies.get(dig(binding, "spec", "policyName")), "spec", "paramKind")
        if not (reference and wanted) or wanted["kind"] == "Secret":
            continue
        (group, version), kind = split(wanted["apiVersion"]), wanted["kind"]
        if resource := found.discovery.resource(group, version, kind):
            endpoint = Endpoint(group, version, kind, resource.plural, resource.namespaced)
            places = [reference["namespace"]] if reference.get("namespace") else namespaces
            for place in places if resource.namespaced else [""]:
                questions.add((endpoint, place, reference.get("name", ""), _selector(reference)))
    for endpoint, place, name, selector in sorted(questions):
        if name:
            yield from found.kubectl.named(endpoint, [name], place) or ()
        else:
            yield from found.kubectl.every([endpoint], place, selector)[0]


def _selector(reference: Object) -> str:
    labels = dig(reference, "selector", "matchLabels", default={})
    terms = [f"{key}={value}" for key, value in labels.items()]
    terms += [
        _OPERATORS[term["operator"]].format(term["key"], ",".join(term.get("values") or ()))
        for term in dig(reference, "selector", "matchExpressions", default=[])
    ]
    return ",".join(terms)
