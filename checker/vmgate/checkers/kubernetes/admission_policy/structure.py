"""What the API server demands of a policy or a binding, beyond what reading one needs."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from vmgate.findings import Denial, Fault
from vmgate.golang import names
from vmgate.inventory.cluster_files.typed import Malformed, items, optional, required, strings
from vmgate.spelling import suggestion
from vmgate.values import FieldPath, Object, dig, spell

_MOST = {"matchConditions": 64, "auditAnnotations": 20}
_LONGEST_ANNOTATION = 5 * 1024
_RESERVED = (
    "true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package"
    "|namespace|return|var|void|while"
)
_KEY = 'a name of at most 63 letters, digits, "-", "_" and "."'
_SEGMENT = 'a name without "/" and "%"'


def _fields(plain: str, **nested: Any) -> Object:
    """A mapping, or each one in a list, with these fields."""
    return dict.fromkeys(plain.split()) | nested


_SELECTOR = _fields("matchLabels", matchExpressions=_fields("key operator values"))
_RULE = _fields("apiGroups apiVersions operations resources resourceNames scope")
_MATCH = _fields(
    "matchPolicy",
    resourceRules=_RULE,
    excludeResourceRules=_RULE,
    namespaceSelector=_SELECTOR,
    objectSelector=_SELECTOR,
)
POLICY_FIELDS = _fields(
    "apiVersion kind metadata status",
    spec=_fields(
        "failurePolicy",
        paramKind=_fields("apiVersion kind"),
        matchConstraints=_MATCH,
        matchConditions=_fields("name expression"),
        variables=_fields("name expression"),
        validations=_fields("expression message messageExpression reason"),
        auditAnnotations=_fields("key valueExpression"),
    ),
)
BINDING_FIELDS = _fields(
    "apiVersion kind metadata",
    spec=_fields(
        "policyName validationActions",
        matchResources=_MATCH,
        paramRef=_fields("name namespace parameterNotFoundAction", selector=_SELECTOR),
    ),
)


def unknown_fields(value: Any, fields: Object, at: FieldPath = ()) -> Iterator[Fault]:
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from unknown_fields(item, fields, (*at, index))
    for key in value if isinstance(value, dict) else ():
        path = (*at, key)
        if key not in fields:
            message = f'unknown field "{spell(path)}"{suggestion(key, fields)}'
            denial = Denial(spell(path), "Invalid")
            yield Fault("unknown-field", path, message, denial=denial, on_key=True)
        elif fields[key]:
            yield from unknown_fields(value[key], fields[key], path)


def verify_policy(obj: Object) -> None:
    """Raises Malformed."""
    for key, most in _MOST.items():
        if len(items(obj, ("spec", key))) > most:
            raise Malformed(("spec", key), f"spec.{key} may have at most {most} items")
    for at in items(obj, ("spec", "variables")):
        _require(obj, (*at, "name"), _is_identifier, 'a CEL name: letters, digits and "_"')
    for key, field in (("matchConditions", "name"), ("auditAnnotations", "key")):
        places = [(*at, field) for at in items(obj, ("spec", key))]
        for at in places:
            _require(obj, at, names.is_qualified_name if field == "name" else _is_plain_key, _KEY)
        _require_distinct(obj, places)
    for at in items(obj, ("spec", "auditAnnotations")):
        _require(obj, (*at, "valueExpression"), _is_short, f"at most {_LONGEST_ANNOTATION:,} bytes")
    for at in items(obj, ("spec", "validations")):
        if optional(obj, (*at, "message"), str):
            _require(obj, (*at, "message"), _is_one_line, "one line of text")
    if dig(obj, "spec", "paramKind") is not None:
        at = ("spec", "paramKind")
        _require(obj, (*at, "apiVersion"), _is_api_version, "a version, or a group and a version")
        _require(obj, (*at, "kind"), lambda kind: names.is_dns1035_label(kind.lower()), "a kind")
    _verify_match(obj, ("spec", "matchConstraints"))


def verify_binding(obj: Object) -> None:
    """Raises Malformed."""
    _require(obj, ("spec", "policyName"), names.is_dns_subdomain, "the name of a policy")
    _require_distinct(obj, items(obj, ("spec", "validationActions")))
    if optional(obj, ("spec", "paramRef", "name"), str):
        _require(obj, ("spec", "paramRef", "name"), _is_path_segment, _SEGMENT)
    _verify_selector(obj, ("spec", "paramRef", "selector"))
    _verify_match(obj, ("spec", "matchResources"))


def _verify_match(obj: Object, at: FieldPath) -> None:
    for key in ("namespaceSelector", "objectSelector"):
        _verify_selector(obj, (*at, key))
    for rule in items(obj, (*at, "resourceRules")) + items(obj, (*at, "excludeResourceRules")):
        for place in ((*rule, key) for key in ("operations", "apiGroups", "apiVersions")):
            values = strings(obj, place)
            if "*" in values and len(values) > 1:
                raise Malformed(place, f'{spell(place)} cannot have anything beside "*"')
        for place in items(obj, (*rule, "apiVersions")) + items(obj, (*rule, "resources")):
            _require(obj, place, bool, "a name")
        for place in items(obj, (*rule, "resourceNames")):
            _require(obj, place, _is_path_segment, _SEGMENT)
        _require_distinct(obj, items(obj, (*rule, "resourceNames")))
        _verify_resources(strings(obj, (*rule, "resources")), (*rule, "resources"))


def _verify_resources(resources: list[str], at: FieldPath) -> None:
    """The server notices an overlap only in some orders, and accepts the others."""
    whole = [resource for resource in resources if "/" not in resource]
    if "*/*" in resources and len(resources) > 1:
        raise Malformed(at, f'{spell(at)} cannot have anything beside "*/*"')
    if "*" in whole and whole[-1] != "*":
        raise Malformed(at, f'{spell(at)} cannot have "{whole[-1]}" beside "*"')
    for index, resource in enumerate(resources):
        name, slash, subresource = resource.partition("/")
        for wider in (f"{name}/*", f"*/{subresource}") if slash else ():
            if wider in resources[:index]:
                message = f'{spell(at)} cannot have "{resource}" beside "{wider}"'
                raise Malformed((*at, index), message)


def _verify_selector(obj: Object, at: FieldPath) -> None:
    for key in optional(obj, (*at, "matchLabels"), dict) or ():
        place = (*at, "matchLabels", key)
        if not (
            names.is_qualified_name(key) and names.is_label_value(optional(obj, place, str) or "")
        ):
            raise Malformed(place, f"{spell(place)} is not a valid label")
    for term in items(obj, (*at, "matchExpressions")):
        _require(obj, (*term, "key"), names.is_qualified_name, "a label's key")
        place, operator = (*term, "values"), required(obj, (*term, "operator"), str)
        if operator in ("In", "NotIn") and not items(obj, place):
            raise Malformed(place, f"{spell(place)} is missing or empty, and {operator} needs it")
        if operator in ("Exists", "DoesNotExist") and items(obj, place):
            raise Malformed(place, f"{spell(place)} must be empty with {operator}")
        for value in items(obj, place):
            _require(obj, value, names.is_label_value, "a label's value")


def _require(obj: Object, at: FieldPath, is_valid: Callable[[str], object], what: str) -> None:
    if not is_valid(required(obj, at, str)):
        raise Malformed(at, f"{spell(at)} must be {what}")


def _require_distinct(obj: Object, places: Sequence[FieldPath]) -> None:
    seen = set()
    for at in places:
        if (value := required(obj, at, str)) in seen:
            raise Malformed(at, f'{spell(at)} repeats "{value}"')
        seen.add(value)


def _is_identifier(name: str) -> bool:
    return bool(re.fullmatch(rf"(?!(?:{_RESERVED})\Z)[A-Za-z_]\w*", name, re.ASCII))


def _is_plain_key(key: str) -> bool:
    """The server puts the policy's name and a slash before it."""
    return "/" not in key and names.is_qualified_name(key)


def _is_short(source: str) -> bool:
    return len(source.strip().encode(errors="replace")) <= _LONGEST_ANNOTATION


def _is_one_line(message: str) -> bool:
    return bool(re.fullmatch(r"[^\n\r]+", message.strip()))


def _is_api_version(text: str) -> bool:
    group, _, version = text.rpartition("/")
    return (not group or names.is_dns_subdomain(group)) and names.is_dns1035_label(version)


def _is_path_segment(name: str) -> bool:
    return name not in (".", "..") and "/" not in name and "%" not in name
