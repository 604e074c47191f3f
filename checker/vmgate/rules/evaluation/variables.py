"""The variables that a rule's expressions can read."""

from functools import cache
from typing import Any

from vmgate import cel
from vmgate.context import Context, Request
from vmgate.inventory.view import View
from vmgate.releases import BEHAVIOURS, FEATURES, Target
from vmgate.rules.evaluation.notation import Embedded, parse_path
from vmgate.rules.evaluation.vm_facts import VMFacts
from vmgate.rules.functions import FUNCTIONS
from vmgate.rules.model import Rule
from vmgate.values import Object

Scope = dict[str, Any]
_NOTHING: Object = {}

VARIABLES = (
    *("object", "spec", "metadata", "labels", "annotations", "written"),
    *("creating", "old", "oldSpec", "oldLabels", "oldAnnotations", "previous"),
    *("user", "applyMode", "target", "release", "targetIsSet", "features", "behaviours", "unit"),
    *("cluster", "vm", "facts", "fate", "params", "self", "key"),
)
# These are newer than rule files that may bind the same name. Such a rule keeps its own meaning.
REBINDABLE = ("behaviours", "fate", "release")


def context_scope(context: Context) -> Scope:
    """Gives the variables that are the same in all requests of a replay."""
    unit = context.unit
    features, behaviours = _states(context.target)
    return {
        "written": context.written,
        "applyMode": "replace" if unit.replace else context.assumptions.mode,
        "target": context.target.line,
        "release": context.target.name,
        "targetIsSet": not context.settings.is_release_assumed,
        "features": features,
        "behaviours": behaviours,
        "unit": _unit_fields(unit.name, unit.deployer, unit.prunes, unit.replace),
        "cluster": context.inventory,
        "facts": context.facts,
        "fate": context.fate and context.fate.as_object(),
    }


def request_scope(request: Request, of_context: Scope) -> Scope:
    _, obj, stored, user = request
    metadata = obj["metadata"]
    old = stored.object if stored else None
    old_metadata = old["metadata"] if old else _NOTHING
    return of_context | {
        "object": obj,
        "spec": obj.get("spec", _NOTHING),
        "metadata": metadata,
        "labels": metadata.get("labels") or _NOTHING,
        "annotations": metadata.get("annotations") or _NOTHING,
        "creating": stored is None,
        "old": old,
        "oldSpec": old.get("spec", _NOTHING) if old else _NOTHING,
        "oldLabels": old_metadata.get("labels") or _NOTHING,
        "oldAnnotations": old_metadata.get("annotations") or _NOTHING,
        "previous": stored and stored.applied,
        "user": user,
        "vm": VMFacts(request),
    }


def pack_scope(obj: Object, old: Object | None, facts: Any, cluster: View) -> Scope:
    """Gives the variables for an Omni or OpenShift document. Those of a request are null."""
    return dict.fromkeys(VARIABLES) | {
        "object": obj,
        "spec": obj.get("spec", {}),
        "metadata": obj.get("metadata", {}),
        "creating": old is None,
        "old": old,
        "cluster": cluster,
        "facts": facts,
    }


@cache
def _states(target: Target) -> tuple[dict[str, bool], dict[str, bool]]:
    features = {name: name in target.features for name in FEATURES}
    return features, {name: name in target.behaviours for name in BEHAVIOURS}


@cache
def _unit_fields(name: str, deployer: str, prunes: bool, replaces: bool) -> Object:
    return {"name": name, "deployer": deployer, "prunes": prunes, "replaces": replaces}


def item_names(rule: Rule) -> list[str]:
    """Gives the names that the brackets of `at` bind."""
    steps = (step for path in rule.at for step in parse_path(path))
    return list(dict.fromkeys(step.source for step in steps if isinstance(step, Embedded)))


def outer_variables(rule: Rule) -> tuple[str, ...]:
    items = item_names(rule)
    return (*VARIABLES, *items, *(f"{name}Index" for name in items))


def inner_variables(rule: Rule) -> tuple[str, ...]:
    """Gives the outer variables and those that the rule's `each` and `let` bind."""
    return (*outer_variables(rule), *rule.each, *rule.let)


@cache
def compiled(source: str, variables: tuple[str, ...]) -> cel.Program:
    return cel.compile(source, variables, functions=FUNCTIONS)


def screen(rule: Rule) -> str:
    """Gives one expression that is true if the rule finds anything at a place."""
    source = rule.when
    for name, value in reversed(list(rule.let.items())):
        if name in source:
            source = f"cel.bind({name}, {value}\n, {source}\n)"
    for name, items in reversed(list(rule.each.items())):
        source = f"({items}\n).exists({name}, {source}\n)"
    return source
