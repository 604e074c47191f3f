"""Policies and bindings, read from their objects. What the server would refuse is Malformed."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, NoReturn

from vmgate import cel
from vmgate.apiserver.structural.metadata import validate_metadata
from vmgate.checkers.kubernetes.admission_policy import structure
from vmgate.errors import Unknown
from vmgate.findings import Denial, Fault, Identity
from vmgate.inventory.cluster_files.typed import Malformed, items, optional, required, strings
from vmgate.spelling import series
from vmgate.values import FieldPath, Object, spell

GROUP = "admissionregistration.k8s.io"
POLICY, BINDING = "ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding"
# Each reason, as the nearest type of denial.
REASONS = {
    "Invalid": "Invalid",
    "Forbidden": "Forbidden",
    "RequestEntityTooLarge": "TooLong",
}

Read = tuple[str, ...]

_ALWAYS_DECLARED = {
    "object": "dyn",
    "oldObject": "dyn",
    "request": "AdmissionRequest",
    "namespaceObject": "Namespace",
}
_AUTHORIZER = {"authorizer": "Authorizer", "authorizer.requestResource": "ResourceCheck"}
_WITHOUT_LIST_FUNCTIONS = "the Supervisor runs a Kubernetes older than 1.35"
_AUTHORIZER_METHODS = (
    *("path", "group", "serviceAccount", "resource", "subresource", "namespace", "name"),
    *("fieldSelector", "labelSelector", "check", "allowed", "reason", "errored", "error"),
)


class Expression(NamedTuple):
    source: str
    at: FieldPath
    program: cel.Program
    reads: frozenset[Read]  # also through `variables`


class Term(NamedTuple):
    """One condition of a label selector."""

    key: str
    values: Sequence[str] | None  # None: any
    is_wanted: bool


class ResourceRule(NamedTuple):
    operations: Sequence[str]
    groups: Sequence[str]
    versions: Sequence[str]
    resources: Sequence[str]
    names: Sequence[str]
    scope: str


class Match(NamedTuple):
    rules: Sequence[ResourceRule]
    exclusions: Sequence[ResourceRule]
    is_exact: bool
    namespaces: Sequence[Term]
    objects: Sequence[Term]


class Validation(NamedTuple):
    expression: Expression
    message: str
    message_expression: Expression | None
    reason: str


class AdmissionPolicy(NamedTuple):
    identity: Identity
    match: Match
    param_kind: tuple[str, str] | None  # its apiVersion and kind
    conditions: Sequence[Expression]
    variables: dict[str, Expression]
    validations: Sequence[Validation]
    annotations: Sequence[Expression]
    fails_closed: bool


class ParamRef(NamedTuple):
    name: str
    namespace: str
    selector: Sequence[Term]
    is_required: bool


class Binding(NamedTuple):
    identity: Identity
    policy: str
    match: Match
    params: ParamRef | None
    actions: Sequence[str]


def defects(obj: Object) -> list[Fault]:
    """Why the server would refuse a policy or a binding."""
    is_policy = obj["kind"] == POLICY
    fields = structure.POLICY_FIELDS if is_policy else structure.BINDING_FIELDS
    faults = [*validate_metadata(obj, namespaced=False), *structure.unknown_fields(obj, fields)]
    try:
        if is_policy:
            faults += _later_functions(read_policy(obj))
        else:
            read_binding(obj)
    except Malformed as error:
        faults.append(_invalid(error.path, str(error)))
    return faults


def _invalid(at: FieldPath, message: str) -> Fault:
    denial = Denial(spell(at), "Required" if "is missing" in message else "Invalid")
    return Fault("admission-policy-invalid", at, message, denial=denial)


def _later_functions(policy: AdmissionPolicy) -> Iterator[Fault]:
    for expression in (
        *policy.conditions,
        *policy.variables.values(),
        *(e for v in policy.validations for e in (v.expression, v.message_expression) if e),
        *policy.annotations,
    ):
        if called := [f"{name}()" for name in expression.program.later_functions]:
            text = f"calls {series(called)}, which a policy can call only from Kubernetes 1.35"
            fault = _invalid(expression.at, f"{spell(expression.at)} {text}")
            yield fault._replace(assumes=(_WITHOUT_LIST_FUNCTIONS,))


def read_policy(obj: Object) -> AdmissionPolicy:
    structure.verify_policy(obj)
    param_kind = None
    if optional(obj, ("spec", "paramKind"), dict) is not None:
        version, kind = (
            required(obj, ("spec", "paramKind", k), str) for k in ("apiVersion", "kind")
        )
        param_kind = version, kind
    declared = _ALWAYS_DECLARED | ({"params": "dyn"} if param_kind else {})
    composed = {"variables": "Variables"}
    variables: dict[str, Expression] = {}

    def expression(at: FieldPath, more: dict[str, str], *results: str) -> Expression:
        found = _expression(required(obj, at, str), at, declared | more, variables)
        if results and found.program.result not in results:
            raise Malformed(at, _wrong_result(found, results[0]))
        return found

    def validation(at: FieldPath) -> Validation:
        check = expression((*at, "expression"), composed | _AUTHORIZER, "bool")
        text = (optional(obj, (*at, "message"), str) or "").strip()
        source = (*at, "messageExpression")
        return Validation(
            check,
            text or f"failed expression: {check.source.strip()}",
            expression(source, composed, "string") if optional(obj, source, str) else None,
            _choice(obj, (*at, "reason"), list(REASONS)),
        )

    for at in items(obj, ("spec", "variables")):
        name = required(obj, (*at, "name"), str)
        variables[name] = expression((*at, "expression"), composed | _AUTHORIZER)
        composed[f"variables.{name}"] = variables[name].program.result
    _some(obj, ("spec", "matchConstraints", "resourceRules"))
    annotations = items(obj, ("spec", "auditAnnotations"))
    if not annotations:
        _some(obj, ("spec", "validations"))
    return AdmissionPolicy(
        identity=_identity(obj),
        match=_match(obj, ("spec", "matchConstraints")),
        param_kind=param_kind,
        conditions=[
            expression((*at, "expression"), _AUTHORIZER, "bool")
            for at in items(obj, ("spec", "matchConditions"))
        ],
        variables=variables,
        validations=[validation(at) for at in items(obj, ("spec", "validations"))],
        annotations=[
            expression((*at, "valueExpression"), composed | _AUTHORIZER, "string", "null_type")
            for at in annotations
        ],
        fails_closed=_choice(obj, ("spec", "failurePolicy"), ("Fail", "Ignore")) == "Fail",
    )


def read_binding(obj: Object) -> Binding:
    structure.verify_binding(obj)
    at: FieldPath = ("spec", "validationActions")
    actions = [_choice(obj, item, ("Deny", "Warn", "Audit")) for item in _some(obj, at)]
    if "Deny" in actions and "Warn" in actions:
        raise Malformed(at, f"{spell(at)} cannot have both Deny and Warn")
    at = ("spec", "paramRef")
    return Binding(
        identity=_identity(obj),
        policy=required(obj, ("spec", "policyName"), str),
        match=_match(obj, ("spec", "matchResources")),
        params=None if optional(obj, at, dict) is None else _param_ref(obj, at),
        actions=actions,
    )


def _param_ref(obj: Object, at: FieldPath) -> ParamRef:
    name = optional(obj, (*at, "name"), str) or ""
    if bool(name) == (optional(obj, (*at, "selector"), dict) is not None):
        raise Malformed(at, f"{spell(at)} must have either a name or a selector")
    action = (*at, "parameterNotFoundAction")
    required(obj, action, str)
    return ParamRef(
        name,
        optional(obj, (*at, "namespace"), str) or "",
        _selector(obj, (*at, "selector")),
        _choice(obj, action, ("Deny", "Allow")) == "Deny",
    )


def _identity(obj: Object) -> Identity:
    return Identity(GROUP, obj["kind"], "", optional(obj, ("metadata", "name"), str) or "")


def _match(obj: Object, at: FieldPath) -> Match:
    def rule(place: FieldPath) -> ResourceRule:
        operations = ("CREATE", "UPDATE", "DELETE", "CONNECT", "*")
        for key in ("apiGroups", "apiVersions", "resources"):
            _some(obj, (*place, key))
        return ResourceRule(
            operations=[_choice(obj, op, operations) for op in _some(obj, (*place, "operations"))],
            groups=strings(obj, (*place, "apiGroups")),
            versions=strings(obj, (*place, "apiVersions")),
            resources=strings(obj, (*place, "resources")),
            names=strings(obj, (*place, "resourceNames")),
            scope=_choice(obj, (*place, "scope"), ("*", "Namespaced", "Cluster")),
        )

    return Match(
        rules=[rule(place) for place in items(obj, (*at, "resourceRules"))],
        exclusions=[rule(place) for place in items(obj, (*at, "excludeResourceRules"))],
        is_exact=_choice(obj, (*at, "matchPolicy"), ("Equivalent", "Exact")) == "Exact",
        namespaces=_selector(obj, (*at, "namespaceSelector")),
        objects=_selector(obj, (*at, "objectSelector")),
    )


def _selector(obj: Object, at: FieldPath) -> list[Term]:
    labels = (*at, "matchLabels")
    terms = [
        Term(key, [optional(obj, (*labels, key), str) or ""], True)
        for key in optional(obj, labels, dict) or ()
    ]
    for place in items(obj, (*at, "matchExpressions")):
        required(obj, (*place, "operator"), str)
        operator = _choice(obj, (*place, "operator"), ("In", "NotIn", "Exists", "DoesNotExist"))
        values = strings(obj, (*place, "values")) if operator.endswith("In") else None
        terms.append(Term(required(obj, (*place, "key"), str), values, "Not" not in operator))
    return terms


def _choice(obj: Object, at: FieldPath, choices: Sequence[str]) -> str:
    """The first is the default."""
    value = optional(obj, at, str)
    if value is not None and value not in choices:
        raise Malformed(at, f'{spell(at)} is "{value}", and must be {series(choices, "or")}')
    return value or choices[0]


def _some(obj: Object, at: FieldPath) -> list[FieldPath]:
    if found := items(obj, at):
        return found
    raise Malformed(at, f"{spell(at)} is missing or empty")


def _expression(
    source: str, at: FieldPath, declared: dict[str, str], variables: dict[str, Expression]
) -> Expression:
    try:
        program = _compiled(source, tuple(declared.items()))
    except cel.CompileError as error:
        raise Malformed(at, f"{spell(at)} does not compile: {error}") from None
    reads = set()
    for read in program.reads:
        if read[0] != "variables" or read[1:2] in ((), ("*",)):
            reads.add(read)
        elif read[1] in variables:
            inner = variables[read[1]].reads
            reads |= {path + read[2:] for path in inner} if len(inner) == 1 else inner
    return Expression(source, at, program, frozenset(reads))


def _wrong_result(expression: Expression, wanted: str) -> str:
    result = expression.program.result
    text = f"{spell(expression.at)} must have the type {wanted}, and has {result}"
    if result != "dyn":
        return text
    remedy = "add `== true`" if wanted == "bool" else "put it in string()"
    return f"{text}, as every field of an object does: {remedy}"


@lru_cache(maxsize=4096)
def _compiled(source: str, declared: tuple[tuple[str, str], ...]) -> cel.Program:
    methods = dict.fromkeys(_AUTHORIZER_METHODS, ask_authorizer)
    return cel.compile_for_policy(source, dict(declared), methods)


def ask_authorizer(*_: object) -> NoReturn:
    raise Unknown("`authorizer`", "only the cluster knows what a user may do")
