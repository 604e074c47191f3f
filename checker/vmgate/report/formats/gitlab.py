"""GitLab's Code Quality report."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from vmgate.findings import Report
from vmgate.report import Style, Threshold, wording
from vmgate.report.escaping import inert_json, visible
from vmgate.report.paths import from_root, rooted

_SEVERITIES = {"error": "critical", "warning": "minor", "info": "info"}


class _Entry(NamedTuple):
    check: str
    severity: str
    remarks: list[str]
    file: str
    line: int = 1
    # GitLab tells new from old by fingerprint, so this must outlast an edit that shifts lines.
    identity: tuple[object, ...] = ()


def render(report: Report, style: Style) -> str:
    seen: Counter[str] = Counter()
    entries = []
    # The format is a bare list, so each entry names the target and the base.
    compared = wording.compared_with(report.targets, report.base)
    for entry in (*_findings(report), *_unread(report, style.threshold)):
        identity = json.dumps([entry.file, entry.check, *entry.identity])
        seen[identity] += 1
        entries.append(
            {
                "description": "; ".join([*entry.remarks, *compared]),
                "check_name": visible(entry.check),
                "fingerprint": hashlib.sha256(f"{identity}{seen[identity]}".encode()).hexdigest(),
                "severity": _SEVERITIES[entry.severity],
                "location": {"path": visible(entry.file), "lines": {"begin": entry.line}},
            }
        )
    return inert_json(json.dumps(entries)) + "\n"


def _findings(report: Report) -> Iterator[_Entry]:
    for finding in rooted(report.findings):
        notes = (f"{label}: {note}" for label, note in wording.notes(finding))
        yield _Entry(
            finding.rule,
            finding.severity,
            [visible(finding.message), *notes],
            finding.location.file,
            finding.location.line,
            (finding.subject, finding.unit, finding.path),
        )


def _unread(report: Report, threshold: Threshold) -> Iterator[_Entry]:
    """The skipped files and the submodules. Nothing else has the path that GitLab needs."""
    respell = from_root()
    severity = "error" if threshold.not_checked else "info"
    for entry, objects in report.not_checked:
        if entry.file:
            remark = f"not checked: {wording.unchecked(entry, objects)}"
            yield _Entry("not-checked", severity, [remark], respell(entry.file))
