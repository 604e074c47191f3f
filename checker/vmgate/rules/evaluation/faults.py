"""Examines a suspect, and puts what a rule found into words."""

import os
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NoReturn

from vmgate import cel
from vmgate.errors import Unknown
from vmgate.findings import (
    PLACEHOLDERS,
    Condition,
    Denial,
    Edit,
    Fault,
    Fix,
    Identity,
    Pointer,
    Stage,
)
from vmgate.kinds import identify
from vmgate.rules.evaluation.index import Suspect
from vmgate.rules.evaluation.notation import Embedded, parse_path, parse_text
from vmgate.rules.evaluation.variables import Scope, compiled, inner_variables, item_names
from vmgate.rules.model import Rule
from vmgate.values import FieldPath, Object, spell

_STAGES: dict[str, Stage] = {"mutation": "apply", "validation": "apply", "power-on": "power-on"}


class _Opaque:
    """Stands in for a value that is not known yet. Nothing can be learnt from it."""

    def __eq__(self, other: object) -> NoReturn:
        raise Unknown(*PLACEHOLDERS)

    def __hash__(self) -> NoReturn:
        raise Unknown(*PLACEHOLDERS)


class Mask:
    """Copies values and makes each unresolved string opaque. One copy serves many faults."""

    def __init__(self, unresolved: frozenset[str]) -> None:
        self._unresolved = unresolved
        self._copies: dict[int, tuple[Any, Any]] = {}  # the original is kept, and so is its id

    def __call__(self, value: Any) -> Any:
        if not isinstance(value, dict | list):
            return _Opaque() if isinstance(value, str) and value in self._unresolved else value
        if id(value) not in self._copies:
            if isinstance(value, dict):
                self._copies[id(value)] = value, {key: self(item) for key, item in value.items()}
            else:
                self._copies[id(value)] = value, list(map(self, value))
        return self._copies[id(value)][1]


class _Hit:
    """A rule at one place, with its names bound."""

    def __init__(self, rule: Rule, at: FieldPath, scope: Scope) -> None:
        self.rule = rule
        self.at = at
        self.scope = scope

    def value(self, source: str) -> Any:
        program = compiled(source, inner_variables(self.rule))
        failures = []
        arguments = []
        for name in program.variables:
            try:
                if name in self.rule.let and name not in self.scope:
                    self.scope[name] = self.value(self.rule.let[name])
                arguments.append(self.scope[name])
            except (cel.EvaluationError, Unknown) as failure:
                # As in CEL, a `let` that fails matters only if the expression comes to need it.
                failures.append(failure)
                arguments.append(_Opaque())
        try:
            return program.run(*arguments)
        except (cel.EvaluationError, Unknown) as failure:
            raise (*failures, failure)[0] from None

    def holds(self, source: str) -> bool:
        result = self.value(source)
        if not isinstance(result, bool):
            raise cel.EvaluationError(f"`{source.strip()}` is neither true nor false")
        return result

    def text(self, template: str) -> str:
        return "".join(
            self._quoted(piece.source) if isinstance(piece, Embedded) else piece
            for piece in parse_text(template)
        )

    def _quoted(self, source: str) -> str:
        text = _shown(self.value(source))
        if not os.path.isabs(self.rule.file):  # a bundled rule quotes no secret
            return text
        is_secret = any(s == text or (len(s) > 3 and s in text) for s in self._secrets)
        return "(hidden)" if is_secret else text

    @cached_property
    def _secrets(self) -> set[str]:
        from vmgate.documents.secrets import secret_texts

        return secret_texts([self.scope[name] for name in ("object", "old", "written", "previous")])

    def path(self, template: str) -> FieldPath:
        start = self.at if template[:1] in ("", ".") else ()
        return (*start, *(part for step in parse_path(template) for part in self._steps(step)))

    def _steps(self, step: str | Embedded) -> list[str | int]:
        if isinstance(step, str):
            return [step]
        is_item = step.source in item_names(self.rule)
        found = self.scope[f"{step.source}Index"] if is_item else self.value(step.source)
        steps = found if isinstance(found, list) else [found]
        if not all(isinstance(part, str | int) for part in steps):
            raise cel.EvaluationError(f"`{step.source}` is neither a key nor an index")
        return steps


def examine(suspect: Suspect, mask: Mask) -> Iterator[Fault]:
    """Gives the faults at a place, but not those that rest on a string that `mask` hides."""
    rule, at, scope = suspect
    scope["params"] = dict(rule.params)
    for name in rule.let:
        scope.pop(name, None)
    if rule.only and not _Hit(rule, at, scope).holds(rule.only):
        return
    for bound in _bindings(_Hit(rule, at, scope), list(rule.each.items())):
        hit = _Hit(rule, at, dict(bound))
        if hit.holds(rule.when) and _holds_anyway(_Hit(rule, at, bound), mask):
            yield _moved_inside(hit, _fault(hit)) if rule.inside else _fault(hit)


def _moved_inside(hit: _Hit, fault: Fault) -> Fault:
    from vmgate.guest.places import TextPlace

    place = hit.value(hit.rule.inside)
    if place is not None and not isinstance(place, TextPlace):
        raise cel.EvaluationError(f"`{hit.rule.inside.strip()}` is no place in bootstrap data")
    return place.moved(fault) if place else fault


def _bindings(hit: _Hit, loops: list[tuple[str, str]]) -> Iterator[Scope]:
    if not loops:
        yield hit.scope
        return
    name, source = loops[0]
    items = hit.value(source)
    if not isinstance(items, list | dict):
        raise cel.EvaluationError(f"`{source.strip()}` is no list")
    for item in items:
        yield from _bindings(_Hit(hit.rule, hit.at, {**hit.scope, name: item}), loops[1:])


def _holds_anyway(hit: _Hit, mask: Mask) -> bool:
    hit.scope = _Masked(hit.scope, mask)
    try:
        return hit.holds(hit.rule.when)
    except (cel.EvaluationError, Unknown):
        return False


class _Masked(dict[str, Any]):
    """A scope that is masked as it is read."""

    def __init__(self, scope: Scope, mask: Mask) -> None:
        self._scope = scope
        self._mask = mask

    def __missing__(self, name: str) -> Any:
        return self._mask(self._scope[name])


def _fault(hit: _Hit) -> Fault:
    rule = hit.rule
    path = hit.path(rule.field)
    assumption = hit.text(rule.assumes)
    is_warning = bool(rule.warn_when) and hit.holds(rule.warn_when)
    return Fault(
        rule=rule.id,
        path=path,
        message=hit.text(rule.message) or rule.summary,
        help=hit.text(rule.help),
        stage=_STAGES.get(rule.layer, "advice"),
        denial=_denial(hit, rule.denial, path) if rule.denial else None,
        severity="warning" if is_warning else None,
        on_key=rule.on_key,
        assumes=(assumption,) if assumption else (),
        pointers=tuple(_pointer(hit, entry) for entry in rule.related if _applies(hit, entry)),
        fix=_fix(hit, rule.fix, path) if rule.fix and _applies(hit, rule.fix) else None,
        history=rule.explained_by_history,
        cause=hit.text(rule.cause),
        condition=_condition(hit, rule.condition) if rule.condition else None,
        is_evaluated=True,
    )


def _applies(hit: _Hit, entry: Object) -> bool:
    return "when" not in entry or hit.holds(entry["when"])


def _denial(hit: _Hit, denial: Object, path: FieldPath) -> Denial:
    spelt = hit.text(denial["path"]) if "path" in denial else spell(path)
    return Denial(spelt, denial["type"], hit.text(denial.get("text", "")))


def _condition(hit: _Hit, condition: Object) -> Condition | None:
    name = hit.text(condition["type"])
    return Condition(name, hit.text(condition["reason"])) if name else None


def _pointer(hit: _Hit, entry: Object) -> Pointer:
    owner = hit.value(entry["object"]) if "object" in entry else None
    given = owner if isinstance(owner, Identity) else None
    identity = identify(owner) if isinstance(owner, dict) else given
    return Pointer(hit.text(entry["label"]), hit.path(entry["field"]), identity)


def _fix(hit: _Hit, fix: Object, path: FieldPath) -> Fix:
    def edit(entry: Object) -> Edit:
        target = hit.path(entry["field"]) if "field" in entry else path
        if "set" in entry:
            return Edit("set", target, hit.value(entry["set"]))
        return Edit("remove", target)

    return Fix(tuple(map(edit, fix["edits"])), fix["safe"])


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_shown, value))
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_shown(item)}" for key, item in value.items())
    if isinstance(value, bool):
        return str(value).lower()
    return "unset" if value is None else str(value)
