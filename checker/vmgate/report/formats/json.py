"""For programs: `Report.to_dict()`, which schema.py describes."""

import json

from vmgate.findings import Report
from vmgate.report import Style
from vmgate.report.escaping import inert_json


def render(report: Report, style: Style) -> str:
    # One entry a line reads and diffs well, and keeps the C encoder, which `indent` gives up.
    encode = json.JSONEncoder(check_circular=False).encode

    def member(key: str, value: object) -> str:
        if isinstance(value, list) and value:
            entries = ",\n    ".join(map(encode, value))
            return f'  "{key}": [\n    {entries}\n  ]'
        return f'  "{key}": {encode(value)}'

    members = ",\n".join(member(key, value) for key, value in report.to_dict().items())
    return inert_json(f"{{\n{members}\n}}\n")
