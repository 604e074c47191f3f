"""Puts the requests for one object before every policy that is bound."""

from collections.abc import Iterator
from typing import NamedTuple

from vmgate import cel
from vmgate.apiserver import schema
from vmgate.checkers.kubernetes.admission_policy import wording
from vmgate.checkers.kubernetes.admission_policy.matching import (
    Misbound,
    matched_version,
    parameters,
)
from vmgate.checkers.kubernetes.admission_policy.model import (
    BINDING,
    POLICY,
    REASONS,
    AdmissionPolicy,
    Binding,
    Expression,
    read_binding,
    read_policy,
)
from vmgate.checkers.kubernetes.admission_policy.request import (
    Activation,
    Attempt,
    Setting,
    with_name_label,
)
from vmgate.context import Request
from vmgate.conversion import from_hub
from vmgate.errors import Unknown
from vmgate.findings import Denial, Fault, NotChecked, Pointer
from vmgate.inventory.cluster_files.typed import Malformed
from vmgate.inventory.view import View
from vmgate.kinds import OPERATOR_GROUPS, version_of
from vmgate.supervisor.admission import as_written
from vmgate.values import FieldPath, Object, dig, put

_WITHOUT_DENIAL = {"Warn": "admission-policy-warning", "Audit": "admission-policy-audit"}


class _Failure(NamedTuple):
    text: str
    at: FieldPath  # in the policy
    field: FieldPath = ()
    reason: str | None = None  # None if the policy broke down, rather than said no
    assumes: tuple[str, ...] = ()


class PolicyEvaluator:
    def __init__(self, setting: Setting, not_checked: set[NotChecked]) -> None:
        self._setting = setting
        self._not_checked = not_checked
        self._bound, unread = setting.cluster.memoize(POLICY, lambda: _bound(setting.cluster))
        not_checked.update(unread)
        self._remarks: dict[object, Fault] = {}
        self.has_matched = False

    @property
    def remarks(self) -> list[Fault]:
        """What Warn and Audit have had to say, which refuses nothing."""
        return list(self._remarks.values())

    def refusals(self, request: Request, sent: Object) -> list[Fault]:
        """The refusals, at the fields of the manifest."""
        context, hub, stored, user = request
        old = stored.object if stored else None
        kind = self._setting.kind
        # The operator's patches are kept as the hub, but it sends the version that it stores.
        sender = kind.storage if kind and user == "operator" else version_of(sent)

        def convert(version: str) -> tuple[Object, Object | None]:
            if version == version_of(sent):
                return sent, old and from_hub(old, version, context.target)
            if context.identity.group not in OPERATOR_GROUPS:
                raise Unknown(f"the object as {version}", "vmgate cannot convert this kind")
            converted = schema.default(
                from_hub(hub, version, context.target), context.versions[version]
            )
            return converted, old and from_hub(old, version, context.target)

        attempt = Attempt(self._setting, sender, _as_served(sent), old, convert, context.blanks)
        refusals: list[Fault] = []
        for fault, checked in self._faults(attempt):
            if fault.denial or user != "operator":  # nobody reads the operator's warnings
                self._file(as_written(context, [fault], checked)[0], refusals)
        return refusals

    def on_manifests(self, new: Object, old: Object | None) -> list[Fault]:
        """The refusals of an object that goes through no replay."""
        namespace = self._setting.identity.namespace
        if namespace:
            new = put(new, ("metadata", "namespace"), namespace)
            old = old and put(old, ("metadata", "namespace"), namespace)
        attempt = Attempt(
            self._setting, version_of(new), _as_served(new), old, lambda _: (new, old)
        )
        refusals: list[Fault] = []
        for fault, _ in self._faults(attempt):
            self._file(fault, refusals)
        return refusals

    def _file(self, fault: Fault, refusals: list[Fault]) -> None:
        if fault.denial is None:
            self._remarks.setdefault((fault.rule, fault.pointers), fault)
        else:  # the server names only the first
            refusals.append(fault._replace(denial=None) if refusals else fault)

    def _faults(self, attempt: Attempt) -> Iterator[tuple[Fault, Object]]:
        """Each with the form of the object that its path is in."""
        for policy, binding in self._bound:
            try:
                version = matched_version(policy, binding, attempt)
                if version is None:
                    continue
                self.has_matched = True
                new, old = attempt.convert(version)
                forms = _as_served(new), old and _as_served(old)
                for params in parameters(policy, binding, attempt):
                    activation = Activation(policy, attempt, version, forms, params)
                    for failure in self._failures(activation):
                        yield _fault(policy, binding, failure, params), new
            except Unknown as unknown:
                self._note_unknown(policy, unknown)
            except Misbound as error:
                if policy.fails_closed:
                    failure = _Failure(str(error), ("spec", "paramKind"))
                    yield _fault(policy, binding, failure, None), attempt.object

    def _failures(self, activation: Activation) -> Iterator[_Failure]:
        policy = activation.policy
        outcomes = [(e, _outcome(e, activation)) for e in policy.conditions]
        if any(outcome is False for _, outcome in outcomes):
            return
        for _, outcome in outcomes:
            if isinstance(outcome, Unknown):
                raise outcome
        for condition, outcome in outcomes:
            if outcome is not True:
                yield from self._breakdown(condition, activation)
                return
        for validation in policy.validations:
            expression = validation.expression
            outcome = _outcome(expression, activation)
            if isinstance(outcome, Unknown):
                self._note_unknown(policy, outcome)
            elif isinstance(outcome, cel.EvaluationError):
                yield from self._breakdown(expression, activation)
            elif outcome is not True:
                absent = not self._setting.kind and wording.absent_field(expression, activation)
                yield _Failure(
                    wording.message_of(validation, activation),
                    expression.at,
                    wording.field_of(expression, activation),
                    validation.reason,
                    (f"the server gives {absent} no default",) if absent else (),
                )
        for annotation in policy.annotations:
            if isinstance(_outcome(annotation, activation), cel.EvaluationError):
                yield from self._breakdown(annotation, activation)

    def _breakdown(self, expression: Expression, activation: Activation) -> Iterator[_Failure]:
        policy = activation.policy
        if self._setting.kind is None:
            why = "an expression fails, maybe for want of a default that only the server knows"
            self._note_unknown(policy, Unknown(f"a {self._setting.identity.kind}", why))
        elif policy.fails_closed:
            # The cause is left out because it may quote a value.
            text = f"`{' '.join(expression.source.split())}` cannot be evaluated"
            yield _Failure(text, expression.at, wording.field_of(expression, activation))

    def _note_unknown(self, policy: AdmissionPolicy, unknown: Unknown) -> None:
        what = f'the admission policy "{policy.identity.name}", which needs {unknown.what}'
        self._not_checked.add(NotChecked(what, unknown.why))


def _bound(cluster: View) -> tuple[list[tuple[AdmissionPolicy, Binding]], set[NotChecked]]:
    """The policies with each of their bindings, and what cannot be used."""
    bound, unread = [], set()
    for obj in cluster.known(BINDING):
        name = dig(obj, "spec", "policyName", default="")
        what = f'the admission policy "{name}"'
        try:
            binding = read_binding(obj)
            if found := cluster.get(POLICY, binding.policy):
                bound.append((read_policy(found), binding))
        except Malformed as error:
            unread.add(NotChecked(what, str(error)))
        except Unknown as unknown:
            unread.add(NotChecked(what, unknown.why))
    return sorted(bound, key=lambda pair: pair[0].identity), unread


def _as_served(obj: Object) -> Object:
    return with_name_label(obj) if (obj["apiVersion"], obj["kind"]) == ("v1", "Namespace") else obj


def _outcome(expression: Expression, activation: Activation) -> object:
    try:
        return activation.run(expression)
    except (cel.EvaluationError, Unknown) as error:
        return error


def _fault(
    policy: AdmissionPolicy, binding: Binding, failure: _Failure, params: Object | None
) -> Fault:
    name = policy.identity.name
    given = f' with the parameters "{dig(params, "metadata", "name")}"' if params else ""
    fault = Fault(
        "admission-policy-denied" if failure.reason else "admission-policy-failed",
        failure.field,
        f'policy "{name}"{given}: {" ".join(failure.text.split())}',
        assumes=failure.assumes,
        pointers=(Pointer(f'bound by "{binding.identity.name}"', failure.at, policy.identity),),
        history="always",
    )
    # A policy that fails for want of parameters, or in an annotation, refuses under any action.
    if "Deny" not in binding.actions and failure.at[1] in ("validations", "matchConditions"):
        action = "Warn" if "Warn" in binding.actions else "Audit"
        return fault._replace(rule=_WITHOUT_DENIAL[action], stage="advice")
    answer = f"{POLICY} '{name}' with binding '{binding.identity.name}' denied request"
    text = f"{answer}: {failure.text}" if failure.reason else ""
    return fault._replace(denial=Denial("", REASONS[failure.reason or "Invalid"], text))
