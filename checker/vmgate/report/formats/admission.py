"""Each refused request as the API server's Status, in a JSON array."""

import json
from typing import NamedTuple

from vmgate.findings import Denial, Finding, Report, Stage, Subject
from vmgate.report import Style, wording
from vmgate.report.escaping import inert_json
from vmgate.values import Object

# A denial's type, as the server words it in a message and names it in a cause.
_TYPES = {
    "Invalid": ("Invalid value", "FieldValueInvalid"),
    "Required": ("Required value", "FieldValueRequired"),
    "Forbidden": ("Forbidden", "FieldValueForbidden"),
    "Duplicate": ("Duplicate value", "FieldValueDuplicate"),
    "NotFound": ("Not found", "FieldValueNotFound"),
    "NotSupported": ("Unsupported value", "FieldValueNotSupported"),
    "TooLong": ("Too long", "FieldValueTooLong"),
    "TooMany": ("Too many", "FieldValueTooMany"),
    "InternalError": ("Internal error", "InternalError"),
    "Unknown": ("Unknown field", "FieldValueInvalid"),
}


class _Request(NamedTuple):
    subject: Subject
    stage: Stage
    unit: str
    file: str  # empty within a unit, where one object's faults may lie in several files


def render(report: Report, style: Style) -> str:
    requests: dict[_Request, list[tuple[Finding, Denial]]] = {}
    unreadable = []
    for finding in report.findings:
        if finding.denial and finding.subject:
            file = "" if finding.unit else finding.location.file
            request = _Request(finding.subject, finding.stage, finding.unit, file)
            requests.setdefault(request, []).append((finding, finding.denial))
        elif finding.stage == "read" and finding.severity == "error":
            message = f"{wording.place(finding.location)}: {finding.message}"
            unreadable.append(_status(400, "BadRequest", message))
    refusals = [_refusal(request, faults) for request, faults in requests.items()]
    statuses = unreadable + refusals
    if compared := "; ".join(wording.compared_with(report.targets, report.base)):
        statuses = [each | {"message": f"{each['message']} [{compared}]"} for each in statuses]
    return inert_json(json.dumps(statuses, indent=2)) + "\n"


def _refusal(request: _Request, faults: list[tuple[Finding, Denial]]) -> Object:
    causes = [_cause(finding, denial) for finding, denial in faults]
    reason = ", ".join(cause["message"] for cause in causes)
    certain = any(not finding.assumes for finding, _ in faults)
    message = (
        f"{wording.place(faults[0][0].location)}: {wording.named(request.subject)}"
        f" {'is' if certain else 'may be'} refused at {request.stage}: {reason}"
    )
    details = {
        "name": request.subject.name,
        "group": request.subject.api_version.rpartition("/")[0],
        "kind": request.subject.kind,
        "causes": causes,
    }
    return _status(422, reason, message) | {"details": details}


def _cause(finding: Finding, denial: Denial) -> Object:
    words, reason = _TYPES[denial.type]
    own_words = f"{denial.path}: {words}: {finding.message}" if denial.path else finding.message
    return {"reason": reason, "message": denial.text or own_words, "field": denial.path}


def _status(code: int, reason: str, message: str) -> Object:
    return {
        "kind": "Status",
        "apiVersion": "v1",
        "metadata": {},
        "status": "Failure",
        "code": code,
        "reason": reason,
        "message": message,
    }
