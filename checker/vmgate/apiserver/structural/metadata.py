"""Kubernetes' rules for the `metadata` of any object."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from vmgate.apiserver.structural import complaints, openapi
from vmgate.apiserver.structural.pruning import Notes, Pruner
from vmgate.findings import Denial, Fault
from vmgate.golang import names
from vmgate.values import FieldPath, Object, dig

MOST_ANNOTATION_BYTES = 256 * 1024

_ENDS = "starting and ending with a letter or digit"
_KEY_FORM = (
    f'use at most 63 letters, digits, "-", "_" and ".", {_ENDS}; '
    'a lower-case DNS name and "/" may come before that'
)
_VALUE_FORM = f'use at most 63 letters, digits, "-", "_" and ".", {_ENDS}'
_LABEL_FORM = f'use at most 63 lower-case letters, digits and "-", {_ENDS}'

NameRule = tuple[Callable[[str], bool], str]
_SUBDOMAIN: NameRule = (
    names.is_dns_subdomain,
    f'use at most 253 lower-case letters, digits, "-" and ".", each dotted part {_ENDS}',
)
_PATH_SEGMENT: NameRule = (
    lambda name: name not in (".", "..") and "/" not in name and "%" not in name,
    'use a name without "/" and "%"',
)
_NAME_RULES: dict[tuple[str, str], NameRule] = {
    ("v1", "Namespace"): (names.is_dns_label, _LABEL_FORM),
    ("v1", "Service"): (names.is_dns1035_label, f"{_LABEL_FORM}; it cannot start with a digit"),
    **{
        ("rbac.authorization.k8s.io/v1", kind): _PATH_SEGMENT
        for kind in ("Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding")
    },
}

_ANY_RESOURCE = Pruner(openapi.as_resource({"type": "object", openapi.OPEN: True}))
_USUAL_FIELDS = {"name": str, "namespace": str, "labels": dict, "annotations": dict}

_is_key = lru_cache(maxsize=4096)(names.is_qualified_name)
_is_label_value = lru_cache(maxsize=4096)(names.is_label_value)
_is_namespace = lru_cache(maxsize=4096)(names.is_dns_label)


def validate_metadata(obj: Object, namespaced: bool) -> list[Fault]:
    """Works for any kind, decoded or not. A missing namespace is for the deployer to supply."""
    faults = []
    metadata: Any = obj.get("metadata")
    if not _is_usual(metadata):
        notes = Notes()
        metadata = _ANY_RESOURCE.prune({"metadata": metadata}, (), notes).get("metadata", {})
        faults = type_faults(notes)
    rule = _NAME_RULES.get((str(obj.get("apiVersion")), str(obj.get("kind"))), _SUBDOMAIN)
    name = metadata.get("name")
    if not (name and rule[0](name)) or "generateName" in metadata:
        faults += _name_faults(metadata, rule)
    namespace = metadata.get("namespace")
    if namespaced and namespace and not _is_namespace(namespace):
        message = f'"{namespace}" is not a valid namespace'
        faults.append(_fault("invalid-namespace", ("metadata", "namespace"), message, _LABEL_FORM))
    faults += _content_faults(metadata, ("metadata",))
    return faults


def type_faults(notes: Notes) -> list[Fault]:
    """The server cannot decode such metadata, so its answer names no field."""
    return [
        complaints.wrong_type(*misfit)._replace(denial=Denial("", "Invalid"))
        for misfit in notes.in_metadata
    ]


def embedded_faults(obj: Object, path: FieldPath) -> Iterator[Fault]:
    """An object inside another needs a type, but no name."""
    tests: dict[str, Callable[[str], bool]] = {
        "apiVersion": lambda text: bool(text) and text.count("/") < 2,
        "kind": lambda text: names.is_dns1035_label(text.lower()),
    }
    for field, is_valid in tests.items():
        at, value = (*path, field), obj.get(field)
        if value is None:
            yield complaints.refusal("missing-field", at, "is missing", "Required")
        elif not isinstance(value, str) or not is_valid(value):
            problem = f"is {complaints.shown(at, value)}, which is not a valid {field}"
            yield complaints.refusal("pattern-mismatch", at, problem)
    decoded = _ANY_RESOURCE.prune({"metadata": obj.get("metadata")}, (), Notes())
    yield from _content_faults(decoded.get("metadata", {}), (*path, "metadata"))


def generated_name(prefix: str) -> str:
    """A name like the one that the server makes from `generateName`."""
    return f"{prefix[:58]}xxxxx"


def _is_usual(metadata: Any) -> bool:
    if type(metadata) is not dict:
        return False
    for field, value in metadata.items():
        if type(value) is not _USUAL_FIELDS.get(field):
            return False
        if type(value) is dict:
            for text in value.values():
                if type(text) is not str:
                    return False
    return True


def _name_faults(metadata: Object, rule: NameRule) -> Iterator[Fault]:
    is_valid, form = rule
    name, prefix = metadata.get("name"), metadata.get("generateName")
    at_name, at_prefix = ("metadata", "name"), ("metadata", "generateName")
    if name and not is_valid(name):
        yield _fault("invalid-name", at_name, f'"{name}" is not a valid name', form)
    if prefix and not is_valid(f"{prefix[:-2]}a" if prefix[1:].endswith("-") else prefix):
        yield _fault("invalid-name", at_prefix, f'"{prefix}" is not a valid start of a name', form)
    if prefix and not name and not is_valid(generated_name(prefix)):
        fault = _fault("invalid-name", at_name, f'no valid name can be made from "{prefix}"', form)
        yield fault._replace(path=at_prefix)
    if not prefix and not name:
        yield complaints.refusal("missing-name", at_name, "is missing", "Required")


def _content_faults(metadata: Object, at: FieldPath) -> Iterator[Fault]:
    for key, value in metadata.get("labels", {}).items():
        if not _is_key(key):
            message = f'"{key}" is not a valid label key'
            yield _entry_fault("invalid-label", (*at, "labels", key), message, _KEY_FORM, True)
        if not _is_label_value(value):
            path = (*at, "labels", key)
            message = f'label "{key}" cannot have {complaints.shown(path, value)} as its value'
            yield _entry_fault("invalid-label", path, message, _VALUE_FORM)

    size = 0
    for key, value in metadata.get("annotations", {}).items():
        size += len(key) + len(value if value.isascii() else value.encode(errors="replace"))
        if not _is_key(key.lower()):
            path, message = (*at, "annotations", key), f'"{key}" is not a valid annotation key'
            yield _entry_fault("invalid-annotation", path, message, _KEY_FORM, True)
    if size > MOST_ANNOTATION_BYTES:
        problem = f"has {size:,} bytes, and may have at most {MOST_ANNOTATION_BYTES:,}"
        fault = complaints.refusal("invalid-annotation", (*at, "annotations"), problem, "TooLong")
        yield fault._replace(help="move the large value to a ConfigMap or Secret")

    if "finalizers" in metadata:
        yield from _finalizer_faults(metadata["finalizers"], (*at, "finalizers"))
    if "ownerReferences" in metadata:
        yield from _owner_faults(metadata["ownerReferences"], (*at, "ownerReferences"))


def _finalizer_faults(finalizers: list[str | None], at: FieldPath) -> Iterator[Fault]:
    for index, name in enumerate(finalizers):
        if not _is_key(name or ""):
            message = f'"{name or ""}" is not a valid finalizer'
            yield _entry_fault("invalid-finalizer", (*at, index), message, _KEY_FORM)
    if "orphan" in finalizers and "foregroundDeletion" in finalizers:
        message = "the finalizers orphan and foregroundDeletion contradict each other"
        yield _fault("invalid-finalizer", at, message, "keep one of the two")


def _owner_faults(owners: list[Object | None], at: FieldPath) -> Iterator[Fault]:
    for index, owner in enumerate(owners):
        for field in ("apiVersion", "kind", "name", "uid"):
            if not dig(owner, field):
                fault = _fault("invalid-owner", (*at, field), f"an owner reference has no {field}")
                yield fault._replace(path=(*at, index, field))
    if sum(dig(owner, "controller", default=False) for owner in owners) > 1:
        yield _fault("invalid-owner", at, "more than one owner is marked as the controller")


def _fault(rule: str, path: FieldPath, message: str, advice: str = "") -> Fault:
    return Fault(rule, path, message, advice, denial=Denial(openapi.dotted(path), "Invalid"))


def _entry_fault(
    rule: str, path: FieldPath, message: str, advice: str, on_key: bool = False
) -> Fault:
    """We point at the entry. The server names only the collection."""
    return _fault(rule, path[:-1], message, advice)._replace(path=path, on_key=on_key)
