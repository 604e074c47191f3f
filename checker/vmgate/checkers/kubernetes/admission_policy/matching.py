"""Whether a policy and its binding apply to a request, and with which parameters."""

from collections.abc import Sequence
from typing import Any

from vmgate.checkers.kubernetes.admission_policy.model import (
    AdmissionPolicy,
    Binding,
    Match,
    ParamRef,
    ResourceRule,
    Term,
)
from vmgate.checkers.kubernetes.admission_policy.request import NAME_LABEL, Attempt, Setting
from vmgate.conversion import from_hub
from vmgate.errors import Unknown
from vmgate.findings import PLACEHOLDERS
from vmgate.inventory.discovery.model import split
from vmgate.kinds import OPERATOR_GROUPS, is_namespaced
from vmgate.values import Object, dig


class Misbound(Exception):
    """The binding cannot supply parameters: a failure of the policy, whatever its actions."""


def matched_version(policy: AdmissionPolicy, binding: Binding, attempt: Attempt) -> str | None:
    """The version in which the policy sees the object; None if it does not see it."""
    both = policy.match, binding.match
    version = _version(policy.match, attempt)
    if version is None or _version(binding.match, attempt) is None:
        return None
    forms = [form for form in (attempt.object, attempt.old) if form]
    placeholders = attempt.setting.placeholders
    if not all(any(_selects(m.objects, form, placeholders) for form in forms) for m in both):
        return None
    return version if _in_namespaces([t for m in both for t in m.namespaces], attempt) else None


def parameters(policy: AdmissionPolicy, binding: Binding, attempt: Attempt) -> list[Object | None]:
    """The policy runs once with each. Raises Misbound or Unknown."""
    if policy.param_kind is None or binding.params is None:
        return [None]
    (group, version), kind = split(policy.param_kind[0]), policy.param_kind[1]
    if (group, kind) == ("", "Secret"):
        raise Unknown("its parameters", "vmgate does not read the values of a Secret")
    setting, reference = attempt.setting, binding.params
    namespace = reference.namespace
    if not setting.resource(group, version, kind).namespaced:
        if namespace:
            raise Misbound(f"paramRef has a namespace, and a {kind} has none")
    elif not namespace:
        if not attempt.resource.namespaced:
            raise Misbound("paramRef needs a namespace, since the object has none")
        namespace = setting.namespace_name()
    found = _lookup(setting, group, kind, namespace, reference)
    if not found and reference.is_required:
        wanted = f'"{reference.name}"' if reference.name else "that the binding selects"
        raise Misbound(f"there is no {kind} {wanted} to take parameters from")
    return [from_hub(p, version) if group in OPERATOR_GROUPS else p for p in found]


def _lookup(
    setting: Setting, group: str, kind: str, namespace: str, reference: ParamRef
) -> list[Object]:
    name = f"{kind}.{group}" if group else kind
    views = [setting.cluster]
    if not namespace and is_namespaced(group, kind):
        views.append(setting.unscoped)  # the inventory takes a kind that it lacks for namespaced
    if reference.name:
        found = (view.find(name, reference.name, namespace) for view in views)
        one = next(filter(None, found), None) or views[-1].get(name, reference.name, namespace)
        return [one] if one else []
    known = [obj for view in views for obj in view.known(name, namespace)]
    selected = [obj for obj in known if _selects(reference.selector, obj)]
    if not selected:
        views[-1].every(name, namespace)  # Unknown, unless there really is none
    return selected


def _version(match: Match, attempt: Attempt) -> str | None:
    if _first_version(match.exclusions, match.is_exact, attempt):
        return None
    return _first_version(match.rules, match.is_exact, attempt) if match.rules else attempt.version


def _first_version(rules: Sequence[ResourceRule], is_exact: bool, attempt: Attempt) -> str | None:
    versions = [version for rule in rules if _covers(rule, attempt) for version in rule.versions]
    if "*" in versions or attempt.version in versions:
        return attempt.version
    if is_exact or not versions:
        return None
    kind = attempt.setting.identity.kind
    if attempt.setting.kind is None:
        raise Unknown(f"a {kind} in another version", "vmgate has no schema for the kind")
    served = attempt.setting.kind.versions
    equivalents = (v for r in rules if _covers(r, attempt) for v in served if v in r.versions)
    return next(equivalents, None)


def _covers(rule: ResourceRule, attempt: Attempt) -> bool:
    """In all but the version."""
    group, _, _, name = attempt.setting.identity
    if not ({"*", group} & set(rule.groups) and {"*", attempt.operation} & set(rule.operations)):
        return False
    plural, namespaced = attempt.resource
    return (
        any(entry.removesuffix("/*") in ("*", plural) for entry in rule.resources)
        and rule.scope in ("*", "Namespaced" if namespaced else "Cluster")
        and (not rule.names or name in rule.names)
    )


def _in_namespaces(terms: Sequence[Term], attempt: Attempt) -> bool:
    setting = attempt.setting
    if setting.identity[:2] == ("", "Namespace"):
        return _selects(terms, attempt.object, setting.placeholders)
    if not terms or not attempt.resource.namespaced:
        return True
    if not all(_holds(term, setting.namespace_name()) for term in terms if term.key == NAME_LABEL):
        return False
    return all(term.key == NAME_LABEL for term in terms) or _selects(terms, setting.namespace())


def _selects(
    terms: Sequence[Term], obj: Object, placeholders: frozenset[str] = frozenset()
) -> bool:
    values = [dig(obj, "metadata", "labels", term.key) for term in terms]
    if any(isinstance(value, str) and value in placeholders for value in values):
        raise Unknown(*PLACEHOLDERS)
    return all(map(_holds, terms, values))


def _holds(term: Term, value: Any) -> bool:
    return (value is not None and (term.values is None or value in term.values)) == term.is_wanted
