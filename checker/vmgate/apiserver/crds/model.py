"""A kind and its versions, as a CustomResourceDefinition declares them."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from vmgate.apiserver.structural import defaults, openapi
from vmgate.apiserver.structural.crd_rules import is_transition
from vmgate.apiserver.structural.pruning import Pruner
from vmgate.apiserver.structural.validation import Validator
from vmgate.values import Object


class Version:
    """One served version of a kind. Its schema is loaded and compiled on first use."""

    def __init__(
        self,
        entry: Object,
        load: Callable[[bool], Object],
        alternatives: Callable[[], Iterable["Version"]],
        release: str,
    ) -> None:
        subresources = entry.get("subresources") or {}
        self.name: str = entry["name"]
        self.deprecated = bool(entry.get("deprecated"))
        self.has_status = subresources.get("status") is not None
        self.scale: Object | None = subresources.get("scale")  # specReplicasPath and so on
        self.release = release  # the target that it is bundled for; empty if a CRD was given
        self.alternatives = alternatives  # where to look for a field that this version lacks
        self._load = load

    @cached_property
    def raw(self) -> Object:
        """The OpenAPI schema. A bundled one comes without descriptions."""
        return self._load(False)

    @cached_property
    def documented(self) -> Object:
        return self._load(True)

    @cached_property
    def pruner(self) -> Pruner:
        return Pruner(openapi.as_resource(self.raw))

    @cached_property
    def defaults(self) -> defaults.Defaults | None:
        return defaults.plan(self._writable)

    @cached_property
    def validator(self) -> Validator:
        return Validator(self._writable)

    @cached_property
    def has_transition_rules(self) -> bool:
        nodes = openapi.nodes(self._writable)
        return any(is_transition(rule) for _, node in nodes for rule in node.get(openapi.RULES, ()))

    @property
    def _writable(self) -> Object:
        """The schema without a `status` that only its own subresource can write."""
        if not self.has_status:
            return self.raw
        fields = self.raw.get("properties", {})
        return {
            **self.raw,
            "properties": {name: field for name, field in fields.items() if name != "status"},
        }


class Kind(NamedTuple):
    group: str
    kind: str
    plural: str
    namespaced: bool
    versions: dict[str, Version]  # those that are served, in the CRD's order
    storage: str
    singular: str
    short_names: tuple[str, ...]
    categories: tuple[str, ...]


def kind_of(spec: Object, version_of: Callable[[Object], Version]) -> Kind:
    """From the `spec` of a well-formed CRD."""
    names, entries = spec["names"], spec["versions"]
    return Kind(
        group=spec["group"],
        kind=names["kind"],
        plural=names["plural"],
        namespaced=spec["scope"] == "Namespaced",
        versions={entry["name"]: version_of(entry) for entry in entries if entry.get("served")},
        storage=next(entry["name"] for entry in entries if entry.get("storage")),
        singular=names.get("singular") or names["kind"].lower(),
        short_names=tuple(names.get("shortNames") or ()),
        categories=tuple(names.get("categories") or ()),
    )
