"""The fields of an object that `ignoreDifferences`, or a Flux Kustomization's `ignore`, names."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import takewhile
from typing import Any

from vmgate import fields
from vmgate.context import Context
from vmgate.golang import regexp
from vmgate.kinds import version_of
from vmgate.sources.deployers.sync_settings import ANY_ITEM
from vmgate.sources.model import IgnoreRule
from vmgate.values import FieldPath, Object, dig, drop, put

Pattern = tuple[str, ...]

_REQUIREMENT = (
    r"(?P<absent>!)?\s*(?P<key>[\w./-]+)\s*"
    r"(?:(?P<operator>!=|==?|\sin|\snotin)\s*\(?(?P<values>[\w\s,.-]*)\)?)?"
)


def rules_for(context: Context) -> list[IgnoreRule]:
    selects = _argocd_selects if context.unit.deployer == "argocd" else _flux_selects
    return [rule for rule in context.unit.sync.ignores if selects(dict(rule.target), context)]


def patterns_for(context: Context) -> list[Pattern]:
    return [path for rule in rules_for(context) for path in rule.paths]


def is_kept(context: Context, path: FieldPath) -> bool:
    """Says whether Argo CD sends the live value of this field, whatever Git has."""
    return context.unit.sync.keeps_ignored and is_within(path, patterns_for(context))


def is_within(path: FieldPath, patterns: list[Pattern]) -> bool:
    return any(
        len(pattern) <= len(path)
        and all(want in (ANY_ITEM, str(step)) for want, step in zip(pattern, path, strict=False))
        for pattern in patterns
    )


def as_sent(context: Context, applied: Object, live: Object) -> Object:
    """Gives the manifest of an update after `RespectIgnoreDifferences=true`.

    Flux has no such step before admission: its dry run holds the ignored fields as Git has them.
    """
    if not context.unit.sync.keeps_ignored:
        return applied
    patterns = patterns_for(context)
    sent = without(applied, patterns)
    for path in _carried(live, patterns):
        sent = put(sent, path, dig(live, *path))
    return applied if sent == applied else sent


def without(obj: Object, patterns: list[Pattern]) -> Object:
    for pattern in patterns:
        for path in reversed(list(_found(obj, pattern))):
            obj = drop(obj, path)
    return obj


def edits(context: Context, before: Object, after: Object, live: Object) -> list[FieldPath]:
    """Gives the ignored fields that differ between two manifests."""
    patterns = patterns_for(context)
    paths = _carried(live, patterns) if context.unit.sync.keeps_ignored else []
    paths += [path for obj in (after, before) for each in patterns for path in _found(obj, each)]
    edited = [path for path in dict.fromkeys(paths) if dig(before, *path) != dig(after, *path)]
    return [p for p in edited if not any(p[:end] in edited for end in range(1, len(p)))]


def _carried(live: Object, patterns: list[Pattern]) -> list[FieldPath]:
    """Argo CD copies the live values with a merge patch, which carries a list as a whole."""
    paths = (path for pattern in patterns for path in _found(live, pattern))
    return list(dict.fromkeys(tuple(takewhile(lambda s: isinstance(s, str), p)) for p in paths))


def _found(value: Any, pattern: Pattern, at: FieldPath = ()) -> Iterator[FieldPath]:
    if not pattern:
        yield at
    elif isinstance(value, dict | list):
        for step in value if isinstance(value, dict) else range(len(value)):
            if pattern[0] in (ANY_ITEM, str(step)):
                yield from _found(value[step], pattern[1:], (*at, step))


def _argocd_selects(target: dict[str, str], context: Context) -> bool:
    group, kind, namespace, name = context.identity
    return (
        fnmatchcase(group, target["group"])
        and fnmatchcase(kind, target["kind"])
        and target["name"] in ("", name)
        and target["namespace"] in ("", namespace)
    )


def _flux_selects(target: dict[str, str], context: Context) -> bool:
    actual = context.identity._asdict() | {"version": version_of(context.written)}
    for key, text in actual.items():
        if expression := target.get(key):
            anchored = f"^(?:{expression})$"
            if not (regexp.is_valid(anchored) and regexp.matcher(anchored)(text)):
                return False
    return all(
        _meets(requirement.strip(), fields.mapping(context.written, "metadata", f"{kind}s"))
        for kind in ("label", "annotation")
        for requirement in re.findall(r"(?:[^,(]|\([^()]*\))+", target.get(f"{kind}Selector", ""))
    )


def _meets(requirement: str, labels: Object) -> bool:
    """Evaluates one part of a label selector, as kubectl spells it."""
    parsed = re.fullmatch(_REQUIREMENT, requirement)
    if parsed is None:
        return False
    if not parsed["operator"]:
        return (parsed["key"] in labels) != bool(parsed["absent"])
    is_listed = labels.get(parsed["key"]) in [v.strip() for v in parsed["values"].split(",")]
    return is_listed != (parsed["operator"].strip() in ("!=", "notin"))
