"""Masks a secret in a finding that stands where an excerpt does not expect one."""

import re
from functools import partial

from vmgate.documents.secrets import masked_key, secret_steps, without_keys
from vmgate.fields import with_masked_logins
from vmgate.findings import MALFORMED, Finding

_HELP = 'write a field as "name: value", and quote a value that has a comma or a brace'


def masked(finding: Finding) -> Finding:
    finding = _without_entries(_without_stray_value(_without_stray_keys(finding)))
    message, help = map(with_masked_logins, (finding.message, finding.help))
    return finding._replace(message=message, help=help)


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


def _without_stray_keys(finding: Finding) -> Finding:
    keys = secret_steps(finding.path)
    last = finding.path[-1] if finding.path else None
    if isinstance(last, str) and last not in keys and _is_on_masked_key(finding, last):
        keys.append(last)
    for key in filter(None, keys):
        finding = _without_key(finding, key)
    return finding


def _without_key(finding: Finding, key: str) -> Finding:
    shown, without = masked_key(key), partial(without_keys, keys=[key])
    denial = finding.denial
    if denial and not _is_misnamed_entry(finding, key):
        denial = denial._replace(path=without(denial.path))
    help = _HELP if finding.rule in MALFORMED else without(finding.help)
    path = tuple(shown if step == key else step for step in finding.path)
    message = without(finding.message)
    return finding._replace(message=message, help=help, path=path, denial=denial, fix=None)


def _is_misnamed_entry(finding: Finding, key: str) -> bool:
    """A denial is spelt as the server would, if the key is a short phrase with a value of its own.

    The part of a secret that a comma or a missing space has made a key has no value.
    """
    _, _, column, width, excerpt = finding.location
    has_value = re.match(r"\s*:\s*[^\s,}]", excerpt[column - 1 + width :])
    is_entry = finding.path in [(field, key) for field in ("data", "stringData", "binaryData")]
    return bool(is_entry and has_value and re.fullmatch(r"\D{1,16}", key))


def _is_on_masked_key(finding: Finding, key: str) -> bool:
    """Asks the excerpt, which was masked using the whole document. The path alone cannot tell."""
    _, _, column, width, excerpt = finding.location
    before, span = excerpt[: column - 1], excerpt[column - 1 : column - 1 + width]
    is_key = before.rstrip().endswith(("{", ",")) or not before.strip(" -")
    return is_key and span == "*" * len(key) != key
