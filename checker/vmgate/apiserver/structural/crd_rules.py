"""The CEL rules of one schema node (`x-kubernetes-validations`)."""

import re
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from vmgate.apiserver.structural import openapi
from vmgate.apiserver.structural.complaints import subject
from vmgate.findings import Denial, Fault, NotChecked
from vmgate.values import FieldPath, Object

if TYPE_CHECKING:
    from vmgate.cel import Program

_CONVERSIONS = {
    "date": "timestamp(self + 'T00:00:00Z')",
    "date-time": "timestamp(self)",
    "duration": "duration(self)",
}


def is_transition(rule: Object) -> bool:
    return "oldSelf" in rule["rule"] and bool(re.search(r"(?<![\w.'\"])oldSelf\b", rule["rule"]))


def precompile(schema: Object) -> None:
    """Put the schema's rules into the store of `vmgate.cel`."""
    for _, node in openapi.nodes(schema):
        for rule in node.get(openapi.RULES, ()):
            _compiled.__wrapped__(rule["rule"])


class CrdRules:
    def __init__(self, schema: Object) -> None:
        self.schema = schema
        self.rules = [(rule, _guard(rule["rule"])) for rule in schema[openapi.RULES]]

    def faults(
        self, value: Any, old: Any, path: FieldPath, root: Object, not_checked: list[NotChecked]
    ) -> list[Fault]:
        """`old` is None on a create, and where the old object has no counterpart."""
        faults = []
        for rule, guard in self.rules:
            if guard and type(value) is dict and guard not in value:
                continue
            try:
                fault = self._fault(rule, value, old, path, root)
            except ValueError as error:
                not_checked.append(
                    NotChecked(f"the CRD's rule `{_one_line(rule['rule'])}`", str(error))
                )
                continue
            if fault:
                faults.append(fault)
        return faults

    def _fault(
        self, rule: Object, value: Any, old: Any, path: FieldPath, root: Object
    ) -> Fault | None:
        """Raises ValueError if the rule is beyond us."""
        from vmgate.cel import EvaluationError, Optional

        transition = is_transition(rule)
        if transition and old is None and not rule.get("optionalOldSelf"):
            return None
        if not transition and old is not None and openapi.same(self.schema, value, old):
            return None
        try:
            this = self._view(value)
            # On the server, `==` ignores the order of sets and keyed lists. Ours are plain lists.
            is_equal = openapi.same(self.schema, value, old, unordered=("map", "set"))
            previous = this if is_equal else self._view(old)
        except EvaluationError:
            raise ValueError("it reads a time in a form that only the server knows") from None
        if rule.get("optionalOldSelf"):
            previous = Optional() if old is None else Optional(previous)
        try:
            if _run(rule["rule"], this, previous) is True:
                return None
        except EvaluationError:
            # The cause is left out because it may quote a value.
            problem = f"the rule `{_one_line(rule['rule'])}` cannot be evaluated"
            advice = "supply the fields that the rule reads, in the form that it expects"
            denial = Denial(openapi.subscripted(root, path), "Invalid")
            message = f"{subject(path)}: {problem}"
            return Fault("crd-rule-broken", path, message, advice, denial=denial)
        path = (*path, *_steps(rule.get("fieldPath", "")))
        reason = rule.get("reason", "FieldValueInvalid").removeprefix("FieldValue")
        message = _message(rule, this, previous)
        return Fault(
            "crd-transition-refused" if transition and old is not None else "crd-rule-broken",
            path,
            f"{subject(path)}: {message}" if path else message,
            denial=Denial(openapi.subscripted(root, path), reason),
        )

    def _view(self, value: Any) -> Any:
        return _as_cel(self.schema, value) if self._differs_in_cel else value

    @cached_property
    def _differs_in_cel(self) -> bool:
        return any(
            node.get("type") == "number"
            or node.get("nullable")
            or node.get("format") in (*_CONVERSIONS, "byte")
            for _, node in openapi.nodes(self.schema)
        )


def _guard(source: str) -> str | None:
    """The field without which a rule of the form `!has(self.field) || ...` holds.

    Most rules have that form, and most objects lack the field: then CEL is not even loaded.
    """
    head, found, rest = source.partition(") || ")
    name = head.removeprefix("!has(self.")
    is_conditional = "?" in rest.replace(".?", "").replace("[?", "")
    return name if found and name != head and name.isalnum() and not is_conditional else None


def _run(source: str, this: Any, old: Any = None) -> Any:
    program = _compiled(source)
    if isinstance(program, str):
        raise ValueError(program)
    return program.run(*(this if name == "self" else old for name in program.variables))


@lru_cache(maxsize=4096)
def _compiled(source: str) -> "Program | str":
    from vmgate import cel

    try:
        return cel.compile(source, ("self", "oldSelf"))
    except cel.CompileError as error:
        return f"vmgate cannot compile it: {error}"


def _message(rule: Object, this: Any, old: Any) -> str:
    from vmgate.cel import EvaluationError

    if "messageExpression" in rule:
        try:
            text = _run(rule["messageExpression"], this, old)
        except (EvaluationError, ValueError):
            text = None
        if isinstance(text, str) and text.strip() and "\n" not in text:
            return text.strip()
    return _one_line(rule.get("message") or f"the rule `{rule['rule']}` does not hold")


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _steps(field_path: str) -> list[str]:
    """`.limits['example.com/gpu']` has two."""
    return [
        dotted or quoted for dotted, quoted in re.findall(r"\.([^.\[]+)|\['(.*?)'\]", field_path)
    ]


def _as_cel(schema: Object, value: Any) -> Any:
    """The value with the types that the server shows to CEL. A null field counts as absent."""
    if type(value) is list:
        return [_as_cel(schema.get("items", {}), item) for item in value]
    if type(value) is dict:
        return {
            name: _as_cel(openapi.child(schema, name) or {}, item)
            for name, item in value.items()
            if item is not None or name not in schema.get("properties", ())
        }
    if type(value) is int and schema.get("type") == "number":
        return float(value)
    if type(value) is str and schema.get("format") in _CONVERSIONS:
        return _run(_CONVERSIONS[schema["format"]], value)
    if type(value) is str and schema.get("format") == "byte":
        from base64 import b64decode

        return b64decode(value)
    return value
