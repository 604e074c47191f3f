"""Masks a secret in a finding that stands where an excerpt does not expect one."""

import re

from vmgate.documents.secrets import run_on_name
from vmgate.findings import MALFORMED, Finding

_HELP = 'write a field as "name: value", and quote a value that has a comma or a brace'


def masked(finding: Finding) -> Finding:
    return _without_entries(_without_stray_value(_without_stray_key(finding)))


def _without_entries(finding: Finding) -> Finding:
    """A VM may read its bootstrap data from any key of a ConfigMap."""
    is_config_map = finding.subject and finding.subject.kind == "ConfigMap"
    if not is_config_map or finding.path[:1] not in (("data",), ("binaryData",)):
        return finding
    excerpt = finding.location.excerpt
    key = re.match(r"\s*(?:[\w.-]+:(?:\s+|$))?", excerpt)
    start = key.end() if key else 0
    hidden = excerpt[:start] + re.sub(r"[^|]", "*", excerpt[start:])
    return finding._replace(location=finding.location._replace(excerpt=hidden))


def _without_stray_value(finding: Finding) -> Finding:
    """Excerpts recognise user data by its key, so they miss it after a typo or a wrong indent."""
    path, (_, _, column, width, excerpt) = finding.path, finding.location
    is_near_user_data = "bootstrap" in path or "extraConfig" in path or path[-1:] == ("value",)
    if finding.rule not in MALFORMED or not is_near_user_data:
        return finding
    start = column - 1
    if colon := re.match(r":(?:\s+|$)", excerpt[start + width :]):
        start += width + colon.end()
    hidden = excerpt[:start] + "*" * len(excerpt[start:])
    return finding._replace(location=finding.location._replace(excerpt=hidden))


def _without_stray_key(finding: Finding) -> Finding:
    key = finding.path[-1] if finding.path else None
    if not isinstance(key, str):
        return finding
    name = run_on_name(key)
    if not name and not _is_on_masked_key(finding, key):
        return finding
    shown = f"{name}***"
    denial = finding.denial
    if denial and denial.path.endswith(key):
        denial = denial._replace(path=denial.path.removesuffix(key) + shown)
    message = finding.message
    for quoted in (key, key[:100]):  # some messages cut a long key short
        message = message.replace(f'"{quoted}"', f'"{shown}"').replace(f".{quoted} ", f".{shown} ")
    path = (*finding.path[:-1], shown)
    return finding._replace(message=message, help=_HELP, path=path, denial=denial, fix=None)


def _is_on_masked_key(finding: Finding, key: str) -> bool:
    """Asks the excerpt, which was masked using the whole document. The path alone cannot tell."""
    _, _, column, width, excerpt = finding.location
    before, span = excerpt[: column - 1], excerpt[column - 1 : column - 1 + width]
    return span == "*" * len(key) != key and before.rstrip().endswith(("{", ","))
