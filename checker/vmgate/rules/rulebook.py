"""Holds the rules that are in force under one selection, and runs them on a request."""

import os
from collections.abc import Mapping
from operator import is_
from typing import Any, NamedTuple

from vmgate import cel
from vmgate.config.model import Selection
from vmgate.context import Context, Layer, Request
from vmgate.errors import Unknown, UsageError
from vmgate.findings import BROKEN_RULE, INTERNAL_ERROR, PLACEHOLDERS, Fault, NotChecked, Severity
from vmgate.kinds import resolve
from vmgate.releases import LATEST, RELEASES, Target
from vmgate.rules.evaluation.faults import Mask, examine
from vmgate.rules.evaluation.index import RuleIndex, Suspect, concerned
from vmgate.rules.evaluation.inputs import differences, guard_reads_of, meet, reads_of
from vmgate.rules.evaluation.variables import Scope, context_scope, pack_scope, request_scope
from vmgate.rules.model import Rule
from vmgate.sources.packs.recognise import PACKS
from vmgate.sources.tree.files import encloses, from_root
from vmgate.spelling import nearest
from vmgate.supervisor.keys import UNRESOLVED_IMAGE
from vmgate.values import Object

_BY_NAME_ONLY = (("", "ConfigMap"), ("", "Secret"))
_EXEMPT_USERS = {"": (), "operator": ("operator",), "privileged": ("operator", "privileged")}


class RuleFilter(NamedTuple):
    """The facts that decide whether a rule sees an object at all."""

    group: str
    kind: str
    layer: str
    operation: str = "create"
    user: str = "tenant"
    target: Target = RELEASES[LATEST].preset._replace(features=frozenset())


class Rulebook:
    def __init__(self, rules: Mapping[str, Rule], selection: Selection, root: str = ".") -> None:
        """A message names a rule file by its path from `root`."""
        self.rules = rules
        self._root = root
        self._selection = selection
        params = _checked_params(rules, selection)
        running = [
            rule._replace(params={**rule.params, **params[rule.id]}) if rule.id in params else rule
            for rule in rules.values()
            if not rule.raised_by and self.is_on(rule)
        ]
        self._order = {rule.id: position for position, rule in enumerate(running)}
        self._last: tuple[Request | None, Scope, Scope] = None, {}, {}
        self._indexes: dict[tuple[Any, ...], RuleIndex] = {}
        self._by_kind: dict[tuple[str, str, str], list[Rule]] = {}  # by group, kind and layer
        for rule in running:
            for name in rule.kinds:
                self._by_kind.setdefault((*resolve(name)[:2], rule.layer), []).append(rule)
        self._of_team = {resolve(name)[:2] for r in running if _is_teams(r) for name in r.kinds}
        # A rule about its removal does not make an object of a kind count as checked.
        self.kinds = {key[:2] for key in self._by_kind if key[2] != "removal"}
        self.removal_kinds = {key[:2] for key in self._by_kind if key[2] == "removal"}

    def is_on(self, rule: Rule) -> bool:
        select, enable, ignore, *_ = self._selection
        if rule.id == INTERNAL_ERROR:
            return True
        if rule.id == BROKEN_RULE:  # or a selected rule could fail unseen
            select = ()
        if rule.id in ignore or rule.id in select or rule.id in enable:
            return rule.id not in ignore
        if rule.area in ignore or (select and rule.area not in select):
            return rule.area in enable and rule.area not in ignore
        return not rule.opt_in or rule.area in enable

    def grade(self, fault: Fault) -> Severity:
        """Gives the severity of a fault. The config may set it, but a guess is never an error."""
        rule = self.rules[fault.rule]
        chosen = {} if rule.id == INTERNAL_ERROR else dict(self._selection.severity)
        severity = chosen.get(rule.id) or chosen.get(rule.area) or fault.severity or rule.severity
        return "warning" if fault.assumes and severity == "error" else severity

    def check_request(self, layer: Layer, request: Request) -> list[Fault]:
        context, obj, old, user = request
        group, kind, _, _ = context.identity
        rule_filter = (
            group,
            kind,
            layer,
            "update" if old else "create",
            user,
            context.target,
        )
        index = self._indexes.get(rule_filter) or self._index(rule_filter)
        if old and index.watches_changes:
            index = concerned(index, differences(old.object, obj))
        if not index.rules:
            return []
        if suspects := index.suspects(obj, self._scope_of(request), context.not_checked):
            suspects = [s for s in suspects if not _reads_a_blank(s.rule, context)]
            return self._examined(suspects, context.not_checked, context.placeholders)
        return []

    def check_document(
        self,
        context: Context,
        kind: str,
        obj: Object,
        old: Object | None,
        facts: Any,
        placeholders: frozenset[str],
    ) -> list[Fault]:
        """Runs the `validation` and `advice` rules that name this kind of the context's pack."""
        operation = "create" if old is None else "update"
        faults = []
        for layer in ("validation", "advice"):
            rule_filter = RuleFilter(context.manifest.pack, kind, layer, operation)
            index = self._indexes.get(rule_filter) or self._index(rule_filter)
            if index.watches_changes and old is not None:
                index = concerned(index, differences(old, obj))
            suspects = index.suspects(
                obj, pack_scope(obj, old, facts, context.inventory), context.not_checked
            )
            faults += self._examined(suspects, context.not_checked, placeholders)
        return faults

    def layer_of(self, rule_id: str) -> str:
        return self.rules[rule_id].layer

    def is_ignored(self, rule_id: str) -> bool:
        ignore, rule = self._selection.ignore, self.rules[rule_id]
        return (rule.id in ignore or rule.area in ignore) and not self.is_on(rule)

    def team_checks(self, group: str, kind: str) -> bool:
        """Says whether a team's own rules see the kind. They must name a Secret or a ConfigMap."""
        by_star = (group, kind) not in _BY_NAME_ONLY and resolve("*")[:2] in self._of_team
        return by_star or (group, kind) in self._of_team

    def _scope_of(self, request: Request) -> Scope:
        """Layers that see the same request share its scope, and so the facts worked out in it."""
        last, scope, of_context = self._last
        if not (last and last.object is request.object and all(map(is_, last, request))):
            if not (last and last.context is request.context):
                of_context = context_scope(request.context)
            scope = request_scope(request, of_context)
            self._last = request, scope, of_context
        return scope

    def _index(self, rule_filter: tuple[Any, ...]) -> RuleIndex:
        group, kind, layer, *circumstances = rule_filter
        # `*` means Kubernetes objects: a pack's documents have no metadata to read.
        for_all = () if group in PACKS else self._by_kind.get((*resolve("*")[:2], layer), ())
        if not self.team_checks(group, kind):
            for_all = [rule for rule in for_all if not _is_teams(rule)]
        named = {r.id: r for r in (*self._by_kind.get((group, kind, layer), ()), *for_all)}
        self._indexes[rule_filter] = RuleIndex(
            [r for r in named.values() if _sees(r, *circumstances)]
        )
        return self._indexes[rule_filter]

    def _examined(
        self, suspects: list[Suspect], not_checked: set[NotChecked], placeholders: frozenset[str]
    ) -> list[Fault]:
        faults: list[Fault] = []
        mask = Mask(placeholders | {UNRESOLVED_IMAGE})
        for suspect in sorted(suspects, key=lambda suspect: self._order[suspect.rule.id]):
            try:
                faults += examine(suspect, mask)
            except Unknown as unknown:
                not_checked.add(NotChecked(unknown.what, unknown.why))
            except cel.EvaluationError as error:
                if placeholders:
                    not_checked.add(PLACEHOLDERS)
                    continue
                rule = suspect.rule
                place = f"{_shown_file(rule, self._root)}:{rule.line}"
                message = f'the rule "{rule.id}" ({place}) failed here: {error}'
                faults.append(Fault(BROKEN_RULE, suspect.path, message, stage="advice"))
        return faults


def _is_teams(rule: Rule) -> bool:
    return os.path.isabs(rule.file)


def _shown_file(rule: Rule, root: str) -> str:
    """A report must not depend on where the repo is, so a file outside it has only its name."""
    if not _is_teams(rule):
        return rule.file
    file = os.path.realpath(rule.file)
    return from_root(root, file) if encloses(root, file) else os.path.basename(rule.file)


def _reads_a_blank(rule: Rule, context: Context) -> bool:
    """Says whether the rule may have found only that a value with a placeholder is absent."""
    if not context.blanks:
        return False
    blanks = [tuple(step if isinstance(step, str) else "*" for step in p) for p in context.blanks]
    reads = [*reads_of(rule), *guard_reads_of(rule)]
    return any(read is None or meet(read, blank) for read in reads for blank in blanks)


def _sees(rule: Rule, operation: str, user: str, target: Target) -> bool:
    return (
        operation in rule.operations
        and user not in _EXEMPT_USERS[rule.exempt]
        and rule.runs_on(target)
    )


def _checked_params(rules: Mapping[str, Rule], selection: Selection) -> dict[str, Any]:
    """Gives the selection's parameters, after checking that every name in it exists."""
    params: dict[str, Any] = {}
    if selection.params != "{}":
        import json

        params = json.loads(selection.params)
    names = {*rules, *(rule.area for rule in rules.values())}
    for name in (
        *selection.select,
        *selection.enable,
        *selection.ignore,
        *dict(selection.severity),
    ):
        _require(name, names, "there is no rule or area")
    for rule_id, values in params.items():
        _require(rule_id, set(rules), "rules.params: there is no rule")
        for name in values:
            _require(name, set(rules[rule_id].params), f'the rule "{rule_id}" has no parameter')
    return params


def _require(name: str, names: set[str], complaint: str) -> None:
    if name not in names:
        meant = nearest(name, names)
        hint = f'did you mean "{meant}"?' if meant else "see `vmgate rules`"
        raise UsageError(f'{complaint} "{name}"; {hint}')
