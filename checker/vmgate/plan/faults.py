"""Picks from a verdict what the plan tells: problems, and why an edit does nothing."""

from vmgate.config.model import Selection
from vmgate.context import Context, Verdict
from vmgate.documents.secrets import secret_steps, without_keys
from vmgate.engine import Workspace, verdict_for
from vmgate.findings import Fault
from vmgate.plan.model import PlanProblem
from vmgate.rules.rulebook import Rulebook

# Each says that an edit is lost: at the fault's own field, or else anywhere below the path here.
_LOST_EDITS = {
    **dict.fromkeys(("edit-never-arrives", "edit-starts-no-sync", "edit-ignored")),
    **dict.fromkeys(("field-lost-in-conversion", "boot-disk-capacity-ignored")),
    **dict.fromkeys(("template-edit-spares-replicas", "group-overrides-power-state")),
    **dict.fromkeys(("class-edit-spares-vms", "vm-paused"), ("spec",)),
}


def message_of(fault: Fault) -> str:
    return without_keys(fault.message, secret_steps(fault.path))


def errors(context: Context, rulebook: Rulebook, verdict: Verdict) -> list[Fault]:
    """The Supervisor's refusals, however the config grades them, and advice that is an error."""

    def is_error(fault: Fault) -> bool:
        rule = rulebook.rules[fault.rule]
        is_advice = fault.stage == "advice"
        severity = rulebook.grade(fault) if is_advice else fault.severity or rule.severity
        return severity == "error" and rulebook.is_on(rule)

    return list(filter(is_error, (*context.manifest.faults, *verdict.faults)))


def problems(context: Context, rulebook: Rulebook, verdict: Verdict) -> list[PlanProblem]:
    found: dict[object, PlanProblem] = {}
    for fault in errors(context, rulebook, verdict):
        problem = PlanProblem(fault.rule, fault.stage, message_of(fault), fault.assumes)
        cause = fault.cause, fault.stage, bool(fault.assumes)
        found.setdefault(cause if fault.cause else problem, problem)
    return list(found.values())


def lost_edits(workspace: Workspace, context: Context, verdict: Verdict) -> list[Fault]:
    """Gives the faults that say why an edit is lost. It is lost even if their rule is off."""
    rulebook = workspace.rulebook(context.settings.rules)
    if not all(rulebook.is_on(rulebook.rules[rule]) for rule in _LOST_EDITS):
        usual = context._replace(rules=workspace.rulebook(Selection()), not_checked=set())
        verdict = verdict_for(workspace, usual) or verdict
    return [
        fault._replace(path=_LOST_EDITS[fault.rule] or fault.path)
        for fault in verdict.faults
        if fault.rule in _LOST_EDITS
    ]
