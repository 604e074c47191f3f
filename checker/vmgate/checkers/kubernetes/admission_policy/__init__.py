"""A team's ValidatingAdmissionPolicies, evaluated as the API server would."""

from vmgate.checkers.kubernetes.admission_policy.evaluator import PolicyEvaluator
from vmgate.checkers.kubernetes.admission_policy.model import BINDING, POLICY, defects
from vmgate.checkers.kubernetes.admission_policy.request import Setting
from vmgate.checkers.kubernetes.hazards import with_dropped_fields
from vmgate.checkers.kubernetes.served import is_applied
from vmgate.context import Context, Verdict
from vmgate.supervisor.keys import UNRESOLVED_IMAGE


def evaluator_for(context: Context) -> PolicyEvaluator:
    setting = Setting(
        identity=context.identity,
        kind=context.kind,
        cluster=context.inventory,
        unscoped=context.inventory.moved(context.cluster.inventory, ""),
        catalog=context.catalog,
        discovery=context.cluster.state.discovery,
        is_snapshot=bool(context.cluster.state.listings),
        placeholders=context.placeholders | {UNRESOLVED_IMAGE},
    )
    return PolicyEvaluator(setting, context.not_checked)


def check_without_schema(context: Context) -> Verdict | None:
    """For a manifest that is not replayed. None if it is no policy, and no policy matches it."""
    manifest, evaluator = context.manifest, evaluator_for(context)
    if not (isinstance(manifest.value.get("apiVersion"), str) and is_applied(context)):
        return None
    if context.identity.kind in (POLICY, BINDING):  # no policy binds these
        faults = [f for f in defects(manifest.value) if f.path not in manifest.placeholders]
        return Verdict(with_dropped_fields(context.unit, faults)) if faults else None
    old = context.old.written if context.old and not manifest.recreate else None
    faults = evaluator.on_manifests(manifest.value, old)
    return Verdict(faults + evaluator.remarks) if evaluator.has_matched else None
