"""The checker of Kubernetes manifests."""

from vmgate.apiserver import builtin
from vmgate.apiserver.crds.recognise import unrecognised
from vmgate.checkers.kubernetes.duplicates import defined_twice
from vmgate.checkers.kubernetes.served import with_discovery
from vmgate.context import Context, Verdict
from vmgate.inventory.revisions import BINDINGS
from vmgate.kinds import VM_OPERATOR
from vmgate.supervisor.assumptions import verdict_on


def check(context: Context) -> Verdict | None:
    """None if the manifest is of a kind that vmgate knows nothing about."""
    if builtin.is_builtin(*context.identity[:2]):
        context = _as_builtin(context)
    verdict = _replayed(context) if context.is_known else _without_schema(context)
    return with_discovery(context, verdict)


def with_admission_policies(context: Context) -> Context:
    if not context.cluster.has_admission_policies:
        return context
    from vmgate.checkers.kubernetes.admission_policy import evaluator_for

    return context._replace(policies=evaluator_for(context))


def _as_builtin(context: Context) -> Context:
    """Gives a claim, a Secret or a ConfigMap its schema. Another workload's is left to a team."""
    from vmgate.supervisor.core.namespaces import goes_to_supervisor

    group, kind, _, _ = context.identity
    if context.written.get("apiVersion") == "v1" and goes_to_supervisor(context):
        version = builtin.version(kind)
        return context._replace(is_known=True, version=version, hub=version, facts={})
    return context._replace(is_known=context.rules.team_checks(group, kind))


def _replayed(context: Context) -> Verdict:
    context = with_admission_policies(context)
    verdict = verdict_on(context)
    if context.policies:
        verdict.faults.extend(context.policies.remarks)
    if context.identity[:2] == (VM_OPERATOR, "VirtualMachineReplicaSet"):
        from vmgate.checkers.kubernetes.replicas import template_faults

        verdict.faults.extend(list(template_faults(context, verdict)))
    verdict.faults.extend(defined_twice(context))
    if context.unit.deployer:
        from vmgate.checkers.kubernetes.hazards import under_deployer

        return verdict._replace(faults=under_deployer(context, verdict))
    return verdict


def _without_schema(context: Context) -> Verdict | None:
    fault = unrecognised(context.written, context.catalog)
    if fault and {("apiVersion",), ("kind",)}.isdisjoint(context.manifest.placeholders):
        return Verdict([fault])
    context.not_checked.update(context.cluster.unusable_crds)
    if not (context.cluster.has_admission_policies or context.identity.group == BINDINGS[0]):
        return None
    from vmgate.checkers.kubernetes.admission_policy import check_without_schema

    return check_without_schema(context)
