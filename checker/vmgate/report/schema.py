"""The JSON Schema of `--format json`. Later versions may add keys, so none is forbidden."""

from typing import get_args

from vmgate.findings import Severity, Stage
from vmgate.values import Object


def _record(required: Object, optional: Object | None = None) -> Object:
    return {"type": "object", "required": list(required), "properties": required | (optional or {})}


def _list(items: Object) -> Object:
    return {"type": "array", "items": items}


def _text(description: str) -> Object:
    return {"type": "string", "description": description}


def _count(description: str) -> Object:
    return {"type": "integer", "minimum": 0, "description": description}


_FILE = _text("Relative to the working directory, with `/`.")
_LINE = {"type": "integer", "minimum": 1}
_POSITION = {"file": _FILE, "line": _LINE, "column": _LINE | {"description": "In code points."}}
_SUBJECT = {
    "apiVersion": {"type": "string"},
    "kind": {"type": "string"},
    "namespace": _text("Empty if it has none."),
    "name": {"type": "string"},
}
_SLOTS = {
    "type": "object",
    "description": "Each device's slot, such as `SCSI 0:1`; null if it is not placed.",
    "additionalProperties": {"type": ["string", "null"]},
}
_DENIAL_TYPES = [
    *("Invalid", "Required", "Forbidden", "Duplicate", "NotFound", "NotSupported"),
    *("TooLong", "TooMany", "InternalError", "Unknown"),
]
_DENIAL = _record(
    {"path": _text("As the server spells it; empty if none."), "type": {"enum": _DENIAL_TYPES}},
    {"text": _text("The server's wording, for a config policy.")},
)
_FINDING = _record(
    {
        "rule": _text("The rule's id."),
        "severity": {"enum": list(get_args(Severity))},
        "stage": {"enum": list(get_args(Stage))},
        "message": _text("What is wrong."),
        "help": _text("What to do."),
        **_POSITION,
        "path": _text("The field, in the manifest's own API version."),
        "object": _record(_SUBJECT) | {"type": ["object", "null"]},
    },
    {
        "denial": _DENIAL | {"description": "Present if the server would name this fault."},
        "condition": _record({"type": {"type": "string"}, "reason": {"type": "string"}})
        | {"description": "What `kubectl describe` will show once the operator is stuck."},
        "assumes": _text("The finding vanishes if this is wrong."),
        "related": _list(_record({"label": _text("The part that this place plays."), **_POSITION})),
        "unit": _text("The overlay or application that built the object."),
        "revision": _text("The tag, commit or branch that it is in, if not the checked tree."),
    },
)
_NOT_CHECKED = _record(
    {
        "what": _text("What was not checked."),
        "why": _text("What is missing, and how to supply it."),
        "objects": _count("The objects that it concerns."),
    },
    {
        "file": _text("The skipped file or the submodule, if it is one."),
        "names": _list(_text("An object that was looked for. The first 100 are listed.")),
        "name_count": _count("How many names were looked for."),
    },
)
_PLACED = _record({**_SUBJECT, "file": _FILE, "line": _LINE})
_CHECKED = _record(
    _PLACED["properties"],
    {
        "slots": _record({}, {"volumes": _SLOTS, "cdrom": _SLOTS}),
        "sync": _record({"ready": _text("The policy's Ready reason."), "spec": {"type": "object"}}),
    },
)
_APPROVAL = _record(
    {
        **{key: {"type": "string"} for key in ("apiVersion", "kind", "namespace", "name")},
        "by": {"enum": ["trailer", "flag", "disposable", "acknowledged", "comment"]},
    }
)
_SUMMARY = _record(
    {
        "files": _count("Files read."),
        "objects": _count("Objects checked."),
        "skipped": _count("Skipped files, and objects of kinds that have no schema."),
        "errors": _count("Findings of this severity."),
        "warnings": _count("Findings of this severity."),
        "infos": _count("Findings of this severity."),
        "suppressed": _count("Findings left out by a comment or the baseline."),
        "preexisting": _count("Findings left out by --new-only."),
        "left_alone": _count("Files that --changed did not have to check."),
    },
    {
        "approved": _count("Objects whose deletion or re-creation was approved."),
        "base": _record(
            {
                "name": _text("The ref or folder that the change was compared with."),
                "commit": {"description": "Null for a folder.", "type": ["string", "null"]},
            }
        )
        | {"type": ["object", "null"]},
        "target": {"description": "The first name in `targets`.", "type": ["string", "null"]},
        "targets": {
            "description": "The releases that were checked against, the most common one first.",
            "type": "array",
            "items": _record(
                {
                    "name": _text("The release."),
                    "chosen_by": {"enum": ["user", "snapshot", "assumption"]},
                },
                {"stands_in_for": _text("The release that was named, if vmgate lacks it.")},
            ),
        },
    },
)

SCHEMA: Object = {
    "$schema": "http://json-schema.org/draft-07/schema#",
    "title": "vmgate report",
    **_record(
        {
            "version": {"const": 1},
            "findings": _list(_FINDING),
            "not_checked": _list(_NOT_CHECKED),
            "objects": _list(_CHECKED),
            "skipped_files": _list(_record({"file": _FILE, "why": {"type": "string"}})),
            "summary": _SUMMARY,
        },
        {"approved": _list(_APPROVAL), "skipped_objects": _list(_PLACED)},
    ),
}
