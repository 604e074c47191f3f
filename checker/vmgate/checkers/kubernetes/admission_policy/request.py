"""A request as a policy sees it, and the variables that its expressions read."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from typing import Any, NamedTuple, NoReturn

from vmgate import cel
from vmgate.apiserver.crds.catalog import Catalog, Kind
from vmgate.checkers.kubernetes.admission_policy.model import (
    AdmissionPolicy,
    Expression,
    Read,
    ask_authorizer,
)
from vmgate.errors import Unknown
from vmgate.findings import PLACEHOLDERS, Identity
from vmgate.inventory.discovery.model import Discovery
from vmgate.inventory.view import View
from vmgate.kinds import is_namespaced
from vmgate.values import FieldPath, Object, dig, leaves, put

NAME_LABEL = "kubernetes.io/metadata.name"

_SET_BY_THE_SERVER = ("uid", "creationTimestamp", "generation", "managedFields", "resourceVersion")


class RequestResource(NamedTuple):
    plural: str
    namespaced: bool


class Setting(NamedTuple):
    """What all the requests for one object share."""

    identity: Identity
    kind: Kind | None  # None if there is no schema for it
    cluster: View
    unscoped: View  # finds the objects that have no namespace, of kinds that may have one
    catalog: Catalog
    discovery: Discovery
    is_snapshot: bool  # which keeps few annotations
    placeholders: frozenset[str]

    def resource(self, group: str, version: str, kind: str) -> RequestResource:
        found = self.catalog.kind(group, kind) or self.discovery.resource(group, version, kind)
        if found:
            return RequestResource(found.plural, found.namespaced)
        return RequestResource(_usual_plural(kind.lower()), is_namespaced(group, kind))

    def namespace(self) -> Object:
        """The object's Namespace, or Unknown."""
        found = self.cluster.get("Namespace", self.namespace_name())
        if found is None:
            raise Unknown("its Namespace", "the input does not have it; add it to cluster.files")
        return with_name_label(found)

    def namespace_name(self) -> str:
        if not self.identity.namespace:
            raise Unknown("its namespace", "set one with --namespace or in the config")
        return self.identity.namespace


class Attempt(NamedTuple):
    """One create or update."""

    setting: Setting
    version: str
    object: Object
    old: Object | None
    convert: Callable[[str], tuple[Object, Object | None]]  # both, to another version
    blanks: tuple[FieldPath, ...] = ()  # mappings and lists for which a placeholder stood

    @property
    def operation(self) -> str:
        return "CREATE" if self.old is None else "UPDATE"

    @property
    def resource(self) -> RequestResource:
        group, kind, _, _ = self.setting.identity
        return self.setting.resource(group, self.version, kind)


class _Deferred(cel.Lazy):
    """Fields that are worked out, or turn out to be unknown, only when they are read."""

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self._fields = fields

    def __getitem__(self, name: str) -> Any:
        value = self._fields[name]
        return value() if callable(value) else value

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self._fields else default


class Activation:
    """Runs a policy's expressions on an attempt, in the version that the policy matched."""

    def __init__(
        self,
        policy: AdmissionPolicy,
        attempt: Attempt,
        version: str,
        forms: tuple[Any, Any],
        params: Any,
    ) -> None:
        self.policy, self.attempt, self.version = policy, attempt, version
        self.object, self.old = forms
        self.params = params
        variables = {name: cache(partial(self.run, e)) for name, e in policy.variables.items()}
        self._values: dict[str, Callable[[], Any]] = {
            "object": lambda: self.object,
            "oldObject": lambda: self.old,
            "params": lambda: params,
            "request": self._request,
            "namespaceObject": self._namespace,
            "variables": lambda: _Deferred(variables),
            "authorizer": lambda: _Deferred({"requestResource": ask_authorizer}),
        }

    def with_object(self, obj: Object) -> "Activation":
        return Activation(self.policy, self.attempt, self.version, (obj, self.old), self.params)

    def run(self, expression: Expression) -> Any:
        """Raises EvaluationError or Unknown."""
        program = expression.program
        for read in program.reads:
            if len(read) > 1:  # an object as a whole is compared with null
                self._require_known(read)
        values = self._values
        if expression.at[1] == "matchConditions":  # the server has not looked it up yet
            values = values | {"namespaceObject": lambda: None}
        return program.run(*(values[name]() for name in program.variables))

    def _require_known(self, read: Read) -> None:
        setting, path = self.attempt.setting, read[1:]
        if setting.is_snapshot and path[:2] == ("metadata", "annotations") and read[0] != "object":
            holder = self._values[read[0]]()
            if isinstance(holder, dict) and (len(path) < 3 or dig(holder, *path[:3]) is None):
                raise Unknown(f"the annotations of `{read[0]}`", "a snapshot leaves most out")
        if read[0] not in ("object", "oldObject") or (obj := self._values[read[0]]()) is None:
            return
        field = path[1] if path[:1] == ("metadata",) and len(path) > 1 else ""
        is_live = self.old is not None and (field == "finalizers" or path[:1] == ("status",))
        is_encoded = setting.identity[:2] == ("", "Secret") and "stringData" in obj
        if is_live or field in _SET_BY_THE_SERVER or (is_encoded and path[:1] == ("data",)):
            raise Unknown(f"`{'.'.join(read[:3])}`", "the cluster fills that in")
        if field == "namespace" and self.attempt.resource.namespaced:
            setting.namespace_name()
        blanks = (zip(path, blank, strict=False) for blank in self.attempt.blanks)
        if any(all(mine in ("*", step) for mine, step in pairs) for pairs in blanks) or any(
            isinstance(leaf, str) and leaf in setting.placeholders
            for value in values_at(obj, path)
            for _, leaf in leaves(value)
        ):
            raise Unknown(*PLACEHOLDERS)

    def _request(self) -> _Deferred:
        attempt = self.attempt
        group, kind, _, name = attempt.setting.identity
        plural, namespaced = attempt.resource
        fields: Object = {
            "kind": {"group": group, "version": self.version, "kind": kind},
            "resource": {"group": group, "version": self.version, "resource": plural},
            "requestKind": {"group": group, "version": attempt.version, "kind": kind},
            "requestResource": {"group": group, "version": attempt.version, "resource": plural},
            "name": name,
            "operation": attempt.operation,
            "dryRun": False,
            "userInfo": partial(_ask_the_deployer, "userInfo"),
            "options": partial(_ask_the_deployer, "options"),
        }
        if namespaced:
            fields["namespace"] = attempt.setting.namespace_name
        return _Deferred(fields)

    def _namespace(self) -> Any:
        setting = self.attempt.setting
        if not self.attempt.resource.namespaced:
            return None
        try:
            return setting.namespace()
        except Unknown:
            unknown = dict.fromkeys(("labels", "annotations", "uid"), setting.namespace)
            metadata = _Deferred({**unknown, "name": setting.namespace_name})
            rest = dict.fromkeys(("spec", "status"), setting.namespace)
            return _Deferred({**rest, "metadata": metadata})


def values_at(value: Any, path: Read) -> Iterator[Any]:
    """None stands for each place where the path is absent."""
    if not path or value is None:
        yield value
    elif path[0] != "*":
        yield from values_at(dig(value, path[0]), path[1:])
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from values_at(item, path[1:])


def with_name_label(namespace: Object) -> Object:
    return put(namespace, ("metadata", "labels", NAME_LABEL), dig(namespace, "metadata", "name"))


def _ask_the_deployer(field: str) -> NoReturn:
    raise Unknown(f"`request.{field}`", "that depends on who applies the manifest, and how")


def _usual_plural(name: str) -> str:
    if name == "endpoints":
        return name
    if name.endswith("y") and not name.endswith(("ay", "ey", "oy")):
        return f"{name[:-1]}ies"
    return f"{name}es" if name.endswith(("s", "x", "ch", "sh")) else f"{name}s"
