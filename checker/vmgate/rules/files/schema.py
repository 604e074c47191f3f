"""The JSON Schema of a rule file."""

from collections.abc import Collection

from vmgate.releases import BEHAVIOURS, FEATURES, LINES
from vmgate.values import Object

FORMAT_VERSION = 1


def _text(description: str, **more: object) -> Object:
    return {"type": "string", "minLength": 1, "description": description, **more}


def _flag(description: str) -> Object:
    return {"type": "boolean", "description": description}


def _choice(description: str, *values: str) -> Object:
    return {"enum": list(values), "description": description}


def _list(item: Object, description: str) -> Object:
    return {"type": "array", "items": item, "description": description}


def _one_or_more(item: Object, least: int = 1) -> Object:
    return {
        "if": {"type": "array"},
        "then": {"items": item, "minItems": least, "title": "a list of one or more"},
        "else": item,
    }


def _mapping(properties: Object, *required: str) -> Object:
    closed = {"type": "object", "properties": properties, "additionalProperties": False}
    return {**closed, "required": list(required)}


def _named(description: str) -> Object:
    return {
        "type": "object",
        "description": description,
        "propertyNames": {
            "pattern": "^[A-Za-z][A-Za-z0-9]*$",
            "title": "named in letters and digits",
        },
        "additionalProperties": _text("A CEL expression."),
    }


def _conditions(names: Collection[str], description: str) -> Object:
    name = "(" + "|".join(names) + ")"
    condition = _text(
        "`Name`, `!Name` or `One|Other`.",
        pattern=rf"^(!{name}|{name}(\|{name})*)$",
        title=f"`Name`, `!Name` or `One|Other`, of {', '.join(names)}",
    )
    return _list(condition, description)


_OPEN = {"type": ["object", "null"]}
_DOCUMENTS = {"type": ["object", "array"], "items": _OPEN}
_FILES = {"type": "object", "additionalProperties": {"type": "string"}}
_DENIAL_TYPE = _choice(
    "The type of the server's field error.",
    *("Invalid", "Required", "Forbidden", "Duplicate", "NotFound", "NotSupported", "TooLong"),
    *("TooMany", "InternalError"),
)
_EXAMPLE = _mapping(
    {
        "apiVersion": {"type": ["string", "null"]},
        "kind": {"type": ["string", "null"]},
        "metadata": _OPEN,
        "spec": _OPEN,
        "status": _OPEN,
        "patch": {**_DOCUMENTS, "description": "A patch on the sample, with any keys."},
        "old": {**_DOCUMENTS, "description": "The base revision, as a patch on the sample."},
        "files": _FILES,
        "oldFiles": _FILES,
        "cluster": _list({"type": "object"}, "Objects that exist in the cluster."),
        "config": {"type": "object", "description": "Keys of .vmgate.yaml."},
        "needs": _list({"type": "string"}, "Outside programs that the example runs."),
    }
)
_EDIT = _mapping(
    {
        "field": _text("The field to edit. Default: the finding's."),
        "set": _text("CEL: its new value."),
        "remove": {"const": True, "title": "true"},
    }
)
_KEYS: Object = {
    "id": _text(
        "Stable.", pattern="^[a-z][a-z0-9]*(-[a-z0-9]+)*$", title="lower-case words with hyphens"
    ),
    "summary": _text("What the rule finds, in one sentence."),
    "reason": _text("Why that matters."),
    "remedy": _text("What to do about it."),
    "severity": _choice("Default: error.", "error", "warning", "info"),
    "optIn": _flag("The rule runs only where the config enables it."),
    "once": {
        "enum": [True, False, "namespace"],
        "description": "Report one finding for a run, or one for each namespace and cause.",
    },
    "approvable": _flag("It reports a deletion or a re-creation, which an approval covers."),
    "raisedBy": _text("The part of vmgate that raises this fault. Bundled rules only."),
    "kinds": _list(_text("A kind, `Kind.group`, or `*`."), "The kinds that the rule sees."),
    "layer": _choice(
        "When it runs, and on which form of the object. Default: advice.",
        *("mutation", "validation", "power-on", "advice", "manifest", "removal"),
    ),
    "operations": _list({"enum": ["create", "update"]}, "Default: both."),
    "exempt": _choice("Who is let through. The operator is privileged.", "privileged", "operator"),
    "features": _conditions(FEATURES, "Features that must be on or off."),
    "behaviours": _conditions(BEHAVIOURS, "Behaviours that the release must have or lack."),
    "since": _choice("The first line of releases that has this check.", *LINES),
    "until": _choice("The last line of releases that has this check.", *LINES),
    "changed": _one_or_more(_text("A field path. An update that keeps it is passed over."), 0),
    "only": _text("CEL, evaluated once for a request: whether the rule runs at all."),
    "dependsOn": _list(
        {"enum": ["base", "inventory"]},
        "What a finding needs besides the manifest. Default: what the expressions read.",
    ),
    "at": _one_or_more(_text("A field path, with a name in brackets for each item of a list.")),
    "each": _named("Names that go through the items of a list."),
    "let": _named("Names for values."),
    "when": _text("CEL: true where there is a fault. Default: wherever `at` exists."),
    "params": {"type": "object", "description": "Defaults of what the config may set."},
    "field": _text("Where the finding lands. A leading dot continues the path of `at`."),
    "inside": _text("CEL: a place in bootstrap data, where the finding lands instead; or null."),
    "onKey": _flag("Point at the field's key, not its value."),
    "message": _text("What is wrong. CEL in braces is filled in."),
    "help": _text("Like `message`. Default: the remedy."),
    "denial": {
        "if": {"type": "object"},
        "then": _mapping(
            {"type": _DENIAL_TYPE, "path": {"type": "string"}, "text": _text("Published wording.")},
            "type",
        ),
        "else": _DENIAL_TYPE,
    },
    "condition": _mapping(
        {
            "type": _text("Like `message`: the condition that turns false. None if it is empty."),
            "reason": _text("Like `message`: the reason that the condition gives."),
        },
        *("type", "reason"),
    ),
    "related": _list(
        _mapping(
            {
                "label": _text("Like `message`."),
                "field": _text("Like the rule's."),
                "object": _text("CEL: the object that has the field. Default: this one."),
                "when": _text("CEL: whether to show it."),
            },
            *("label", "field"),
        ),
        "Other places involved.",
    ),
    "fix": _mapping(
        {
            "safe": _flag("Whether what gets deployed stays the same."),
            "when": _text("CEL: whether the fix applies."),
            "edits": _list(_EDIT, "What to change."),
        },
        *("safe", "edits"),
    ),
    "consequence": _text("What follows from a finding, if not what its stage says."),
    "warnWhen": _text("CEL: true if the finding is only a warning."),
    "assumes": _text("Like `message`: what a finding that is a guess takes for granted."),
    "cause": _text("Like `message`. An object's findings with the same cause are told as one."),
    "explainedByHistory": _choice(
        "An object that has this fault in the base may exist all the same.",
        *("always", "unless-mended"),
    ),
    "examples": _mapping(
        {"given": _EXAMPLE, "fail": _one_or_more(_EXAMPLE), "pass": _one_or_more(_EXAMPLE)},
        *("fail", "pass"),
    ),
}

SCHEMA: Object = {
    "$schema": "http://json-schema.org/draft-07/schema#",
    "title": "vmgate rule file",
    **_mapping(
        {
            "version": {"const": FORMAT_VERSION, "title": f"the number {FORMAT_VERSION}"},
            "defaults": {**_mapping(_KEYS), "description": "Keys of every rule in this file."},
            "sample": {**_DOCUMENTS, "description": "What the examples patch."},
            "rules": _list(_mapping(_KEYS, "id", "summary", "reason", "remedy"), "The rules."),
        },
        *("version", "rules"),
    ),
}
