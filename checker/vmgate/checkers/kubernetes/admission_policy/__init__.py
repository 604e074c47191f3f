"""A team's ValidatingAdmissionPolicies, evaluated as the API server would."""

from vmgate.checkers.kubernetes.admission_policy.evaluator import PolicyEvaluator
from vmgate.checkers.kubernetes.admission_policy.model import BINDING, POLICY, defects
from vmgate.checkers.kubernetes.admission_policy.request import Setting

__all__ = ["BINDING", "POLICY", "PolicyEvaluator", "Setting", "defects"]
