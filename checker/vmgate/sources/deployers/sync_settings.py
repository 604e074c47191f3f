"""Reads how an Application, a Flux Kustomization or a HelmRelease syncs the objects that it has."""

import re

from vmgate import fields
from vmgate.sources.model import IgnoreRule, SyncSettings, Unit
from vmgate.values import Object, dig

ANY_ITEM = "[]"
_COMPARE_OPTIONS = ("metadata", "annotations", "argocd.argoproj.io/compare-options")
_JQ_STEP = r'(?:\.([A-Za-z_]\w*)|\."([^"\\]*)"|\.?\["([^"\\]*)"\]|\.?\[(\d{1,9})\]|\.?(\[\]))\??'


def of_application(application: Object) -> SyncSettings:
    policy = fields.mapping(application, "spec", "syncPolicy")
    automated = fields.mapping(policy, "automated")
    compare = map(str.strip, fields.text(application, *_COMPARE_OPTIONS).split(","))
    diffs = {option for option in compare if option.startswith("ServerSideDiff=")}
    return SyncSettings(
        ignores=tuple(map(_argocd_rule, fields.items(application, "spec", "ignoreDifferences"))),
        keeps_ignored="RespectIgnoreDifferences=true" in fields.texts(policy, "syncOptions"),
        self_heals=automated.get("selfHeal") is True and automated.get("enabled") is not False,
        server_side_diff=diffs == {"ServerSideDiff=true"},
    )


def of_kustomization(spec: Object) -> SyncSettings:
    rules = (
        IgnoreRule(
            tuple((k, fields.as_text(v)) for k, v in fields.mapping(rule, "target").items()),
            _pointers(fields.texts(rule, "paths")),
        )
        for rule in fields.items(spec, "ignore")
    )
    return SyncSettings(ignores=tuple(rules))


def with_release_settings(unit: Unit, spec: Object) -> Unit:
    """An upgrade applies as the install did, unless it is told otherwise."""
    upgrade = fields.mapping(spec, "upgrade")
    chosen = fields.text(upgrade, "serverSideApply")
    inherits_client_side = chosen != "enabled" and dig(spec, "install", "serverSideApply") is False
    is_client_side = chosen == "disabled" or inherits_client_side
    actions = ("install", "upgrade")
    return unit._replace(
        apply="client" if is_client_side else "server",
        replace=is_client_side and upgrade.get("force") is True,
        sync=SyncSettings(
            uninstalls=_uninstalls(upgrade),
            without_hooks=tuple(a for a in actions if dig(spec, a, "disableHooks") is True),
        ),
    )


def _uninstalls(upgrade: Object) -> bool:
    remediation = fields.mapping(upgrade, "remediation")
    remediates = remediation.get("retries") or remediation.get("remediateLastFailure") is True
    only_retries = dig(upgrade, "strategy", "name") == "RetryOnFailure"
    return remediation.get("strategy") == "uninstall" and bool(remediates) and not only_retries


def _argocd_rule(rule: object) -> IgnoreRule:
    paths, unfollowed = list(_pointers(fields.texts(rule, "jsonPointers"))), []
    for expression in fields.texts(rule, "jqPathExpressions"):
        path, rest = _jq_path(expression.strip())
        if path and not rest:
            paths.append(path)
        else:
            # What follows a pipe can only select within what comes before it.
            unfollowed.append(path if rest.startswith("|") else ())
    if fields.texts(rule, "managedFieldsManagers"):
        unfollowed.append(())
    target = tuple((key, fields.text(rule, key)) for key in ("group", "kind", "name", "namespace"))
    return IgnoreRule(target, tuple(paths), tuple(unfollowed))


def _pointers(pointers: list[str]) -> tuple[tuple[str, ...], ...]:
    return tuple(
        tuple(step.replace("~1", "/").replace("~0", "~") for step in pointer.split("/")[1:])
        for pointer in pointers
        if pointer.startswith("/")
    )


def _jq_path(expression: str) -> tuple[tuple[str, ...], str]:
    """Splits a jq expression into the plain path at its start, and the rest."""
    steps = []
    while step := re.match(_JQ_STEP, expression):
        steps.append("".join(step.groups("")))
        expression = expression[step.end() :]
    return tuple(steps), expression.strip()
