"""The plan for programs. Keys may be added, never changed."""

import json
from typing import Any

from vmgate.plan.model import ACTIONS, Plan, PlannedObject, outcome_counts
from vmgate.report.escaping import inert_json

_KEYS = {"vm_class": "class", "is_deleted": "deleted"}
_OF_ANY_KIND = PlannedObject._fields[: PlannedObject._fields.index("live")]


def render(plan: Plan, color: bool) -> str:
    document = {
        "version": 1,
        "machines": _plain(plan.machines),
        "objects": [{key: _plain(getattr(o, key)) for key in _OF_ANY_KIND} for o in plan.objects],
        "namespaces": _plain(plan.namespaces),
        "sections": _plain(plan.sections),
        "not_checked": [unchecked.to_dict(n) for unchecked, n in plan.not_checked],
        "summary": {action: plan.total(action) for action in ACTIONS},
        "outcomes": {"machines": plan.vm_outcomes(), "objects": outcome_counts(plan.objects)},
        "left_alone": plan.files_left_alone,
        "complete": plan.is_complete,
        "targets": [target.to_dict() for target in plan.targets],
        "base": plan.base.to_dict(),
    }
    return inert_json(json.dumps(document, indent=2)) + "\n"


def _plain(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {_KEYS.get(key, key): _plain(item) for key, item in value._asdict().items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value
