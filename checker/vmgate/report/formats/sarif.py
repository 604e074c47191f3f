"""SARIF 2.1.0, within what GitHub code scanning accepts.

There are no fingerprints: the upload action computes its own, and warns about any others.
"""

import json
import os
from urllib.parse import quote

from vmgate.findings import Finding, Location, Report, RuleNote
from vmgate.report import Style, rank, wording
from vmgate.report.escaping import inert_json, shortened, visible
from vmgate.report.paths import rooted
from vmgate.values import Object
from vmgate.version import __version__

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_LEVELS = {"error": "error", "warning": "warning", "info": "note"}
# GitHub rejects a log that exceeds one of these.
_MOST_RESULTS = 25_000
_LONGEST_DESCRIPTION = 1024


def render(report: Report, style: Style) -> str:
    findings = rooted(report.findings)
    notices = wording.not_checked(report)
    if len(findings) > _MOST_RESULTS:
        notices.append(f"only the worst {_MOST_RESULTS:,} of {len(findings):,} findings are listed")
        findings = sorted(findings, key=rank)[:_MOST_RESULTS]
    examples = {finding.rule: finding for finding in findings}
    indexes = {rule: index for index, rule in enumerate(sorted(examples))}
    rules = [_rule(examples[rule], report.rules.get(rule)) for rule in indexes]
    invocation = {
        "executionSuccessful": True,
        "toolExecutionNotifications": [
            {"level": "note", "message": {"text": _literal(notice)}} for notice in notices
        ],
    }
    run = {
        "tool": {"driver": {"name": "vmgate", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "invocations": [invocation],
        "results": [_result(finding, indexes[finding.rule]) for finding in findings],
        "properties": {
            "targets": [target.to_dict() for target in report.targets],
            "base": report.base and report.base.to_dict(),
        },
    }
    return inert_json(json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})) + "\n"


def _rule(finding: Finding, note: RuleNote | None) -> Object:
    note = note or RuleNote(summary="", reason="", remedy=finding.help, area="")
    summary = note.summary or finding.rule

    def description(text: str) -> Object:
        return {"text": shortened(visible(" ".join(text.split())), _LONGEST_DESCRIPTION)}

    return {
        "id": visible(finding.rule),
        "shortDescription": description(summary),
        "fullDescription": description(note.reason or summary),
        "help": description(note.remedy or summary),
        "properties": {"tags": [visible(note.area)] if note.area else []},
    }


def _result(finding: Finding, rule_index: int) -> Object:
    related = list(enumerate(dict.fromkeys(finding.related), start=1))
    lines = [
        _literal(visible(finding.message)),
        *filter(None, [_literal(wording.consequence(finding))]),
        # A related location is only shown where the message links to it.
        *(f"see: [{_literal(visible(other.label))}]({number})" for number, other in related),
        *(_literal(f"{label}: {note}") for label, note in wording.notes(finding)),
    ]
    return {
        "ruleId": visible(finding.rule),
        "ruleIndex": rule_index,
        "level": _LEVELS[finding.severity],
        "message": {"text": "\n".join(lines)},
        "locations": [_location(finding.location)],
        "relatedLocations": [
            {
                "id": number,
                "message": {"text": _literal(visible(other.label))},
                **_location(other.location),
            }
            for number, other in related
        ],
        "properties": {"stage": finding.stage},
    }


def _location(location: Location) -> Object:
    uri = quote(os.fsencode(location.file))
    region = {
        "startLine": location.line,
        "startColumn": location.column,
        "endLine": location.line,
        "endColumn": location.column + max(location.width, 1),
    }
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}


def _literal(text: str) -> str:
    """In a SARIF message, braces mark an argument and `[text](target)` is a link."""
    text = text.replace("{", "{{").replace("}", "}}")
    if "](" in text or text.count("[") != text.count("]"):
        return text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
    return text
