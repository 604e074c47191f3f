"""GitLab's Code Quality report."""

import hashlib
import json
from collections import Counter

from vmgate.findings import Report
from vmgate.report import Style, wording
from vmgate.report.escaping import inert_json, visible
from vmgate.report.paths import rooted

_SEVERITIES = {"error": "critical", "warning": "minor", "info": "info"}


def render(report: Report, style: Style) -> str:
    seen: Counter[str] = Counter()
    entries = []
    # The format is a bare list of findings, so each of them names the target and the base.
    compared = wording.compared_with(report.targets, report.base)
    for finding in rooted(report.findings):
        file = finding.location.file
        # GitLab tells new from old by fingerprint, so it must outlast an edit that shifts lines.
        identity = json.dumps([file, finding.rule, finding.subject, finding.unit, finding.path])
        seen[identity] += 1
        notes = (f"{label}: {note}" for label, note in wording.notes(finding))
        entries.append(
            {
                "description": "; ".join([visible(finding.message), *notes, *compared]),
                "check_name": visible(finding.rule),
                "fingerprint": hashlib.sha256(f"{identity}{seen[identity]}".encode()).hexdigest(),
                "severity": _SEVERITIES[finding.severity],
                "location": {"path": visible(file), "lines": {"begin": finding.location.line}},
            }
        )
    return inert_json(json.dumps(entries)) + "\n"
