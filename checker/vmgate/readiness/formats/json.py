"""The upgrade report for programs. Keys may be added, never changed."""

import json

from vmgate.readiness.model import Cause, Readiness, UpgradeStep
from vmgate.report.escaping import inert_json
from vmgate.values import Object


def render(readiness: Readiness, color: bool) -> str:
    document = {
        "version": 1,
        "from": list(readiness.upgraded),
        "to": readiness.release,
        "notes": readiness.notes,
        "causes": list(map(_cause, readiness.causes)),
        "steps": list(map(_step, readiness.steps)),
        "not_checked": [unchecked.to_dict(n) for unchecked, n in readiness.not_checked],
        "summary": {
            "objects": sum(readiness.upgraded.values()),
            "left_out": sum(readiness.left_out.values()),
            "broken": readiness.affected("error"),
            "warned": readiness.affected("warning"),
            "suppressed": readiness.suppressed,
        },
    }
    return inert_json(json.dumps(document, indent=2)) + "\n"


def _cause(cause: Cause) -> Object:
    return {
        "effect": cause.effect,
        "rule": cause.rule,
        "severity": cause.severity,
        "message": cause.message,
        **({"assumes": "; ".join(cause.assumes)} if cause.assumes else {}),
        "findings": [finding.to_dict() for finding in cause.findings],
    }


def _step(step: UpgradeStep) -> Object:
    places = [
        {"file": at.file, "line": at.line, "column": at.column, "objects": len(findings)}
        for at, findings in step.places
    ]
    return {"when": step.when, "rule": step.rule, "action": step.action, "places": places}
