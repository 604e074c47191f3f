"""A CustomResourceDefinition from a cluster or a repo, checked before anything relies on it."""

from functools import partial
from typing import Any

from vmgate.apiserver.crds.model import Kind, Version, kind_of
from vmgate.apiserver.structural import openapi
from vmgate.golang import regexp
from vmgate.values import FieldPath, Object, dig, spell

_NUMBER = (int, float)
_NOUNS = {dict: "a mapping", list: "a list", str: "a string", int: "a number", bool: "a boolean"}
_KEYWORD_TYPES: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(("type", "format", "pattern", "description", openapi.LIST_TYPE), (str,)),
    **dict.fromkeys(("minimum", "maximum", "multipleOf"), _NUMBER),
    **dict.fromkeys(("minLength", "maxLength", "minItems", "maxItems"), (int,)),
    **dict.fromkeys(("minProperties", "maxProperties"), (int,)),
    **dict.fromkeys(("required", "enum", "allOf", "anyOf", "oneOf"), (list,)),
    **dict.fromkeys((openapi.LIST_KEYS, openapi.RULES), (list,)),
    **dict.fromkeys(("properties", "items", "not"), (dict,)),
    "additionalProperties": (dict, bool),
}


def read_definition(crd: Object) -> Kind:
    """Raises ValueError, naming the CRD and the field, if it is malformed."""
    try:
        spec = _checked_spec(_without_nulls(crd))
    except ValueError as error:
        name = dig(crd, "metadata", "name", default="without a name")
        raise ValueError(f"CustomResourceDefinition {name}: {error}") from None

    def version_of(entry: Object) -> Version:
        load = partial(_given, entry["schema"]["openAPIV3Schema"])
        return Version(entry, load, lambda: kind.versions.values(), release="")

    kind = kind_of(spec, version_of)
    return kind


def _given(schema: Object, documented: bool) -> Object:
    return schema


def _without_nulls(value: Any) -> Any:
    """The server reads a CRD into Go structs, where null is the same as absent."""
    if type(value) is list:
        return [_without_nulls(item) for item in value]
    if type(value) is dict:
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return value


def _checked_spec(crd: Object) -> Object:
    if crd.get("apiVersion") == "apiextensions.k8s.io/v1beta1":
        raise ValueError("its apiVersion is v1beta1, which Kubernetes no longer serves")
    for path in (("group",), ("names", "kind"), ("names", "plural")):
        _need(crd, ("spec", *path), str)
    _allow(crd, ("spec", "names", "singular"), str)
    for field in ("shortNames", "categories"):
        _strings(crd, ("spec", "names", field))
    if dig(crd, "spec", "scope") not in ("Namespaced", "Cluster"):
        raise ValueError("spec.scope must be Namespaced or Cluster")
    versions = _need(crd, ("spec", "versions"), list)
    for index in range(len(versions)):
        at: FieldPath = ("spec", "versions", index)
        _need(crd, (*at, "name"), str)
        _allow(crd, (*at, "subresources"), dict)
        if _allow(crd, (*at, "subresources", "scale"), dict) is not None:
            _need(crd, (*at, "subresources", "scale", "specReplicasPath"), str)
        at = (*at, "schema", "openAPIV3Schema")
        _check_node(_need(crd, at, dict), at)
    if sum(bool(version.get("storage")) for version in versions) != 1:
        raise ValueError("exactly one of spec.versions must have storage: true")
    spec: Object = crd["spec"]
    return spec


def _check_node(node: Any, at: FieldPath) -> None:
    if type(node) is not dict:
        raise ValueError(f"{spell(at)} must be a mapping")
    for keyword, value in node.items():
        types = _KEYWORD_TYPES.get(keyword)
        if types and type(value) not in types:
            raise ValueError(f"{spell((*at, keyword))} must be {_NOUNS[types[0]]}")
    if node.get("type", "object") not in openapi.PYTHON_TYPES:
        raise ValueError(f'{spell(at)} has the unknown type "{node["type"]}"')
    if "pattern" in node and not regexp.is_valid(node["pattern"]):
        raise ValueError(f"{spell(at)}.pattern is not a regular expression that Go accepts")
    for keyword in node.keys() & {"required", openapi.LIST_KEYS}:
        _strings(node, (keyword,), at)
    for index in range(len(node.get(openapi.RULES, ()))):
        _need(node, (openapi.RULES, index, "rule"), str, at)
        for field in ("message", "messageExpression", "reason", "fieldPath"):
            _allow(node, (openapi.RULES, index, field), str, at)

    for name, field in node.get("properties", {}).items():
        _check_node(field, (*at, "properties", name))
    for keyword in ("items", "not", "additionalProperties"):
        if type(node.get(keyword)) is dict:
            _check_node(node[keyword], (*at, keyword))
    for keyword in ("allOf", "anyOf", "oneOf"):
        for index, branch in enumerate(node.get(keyword, ())):
            _check_node(branch, (*at, keyword, index))


def _allow(holder: Object, path: FieldPath, kind: type, at: FieldPath = ()) -> Any:
    value = dig(holder, *path)
    if value is not None and type(value) is not kind:
        raise ValueError(f"{spell((*at, *path))} must be {_NOUNS[kind]}")
    return value


def _need(holder: Object, path: FieldPath, kind: type, at: FieldPath = ()) -> Any:
    value = _allow(holder, path, kind, at)
    if not value:
        raise ValueError(f"{spell((*at, *path))} is missing")
    return value


def _strings(holder: Object, path: FieldPath, at: FieldPath = ()) -> None:
    for index in range(len(_allow(holder, path, list, at) or ())):
        _need(holder, (*path, index), str, at)
