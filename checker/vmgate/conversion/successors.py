"""Where later versions keep what a v1alpha1 VM has, for a manifest that is half moved."""

from vmgate.findings import Fault
from vmgate.values import FieldPath

_SUCCESSORS: dict[FieldPath, str] = {
    ("spec", "vmMetadata"): "spec.bootstrap",
    ("spec", "networkInterfaces"): "spec.network.interfaces",
    ("spec", "advancedOptions"): "spec.advanced",
    ("spec", "resourcePolicyName"): "spec.reserved.resourcePolicyName",
}


def with_successor(fault: Fault) -> Fault:
    if fault.rule != "unknown-field" or fault.path not in _SUCCESSORS:
        return fault
    return fault._replace(help=f"only v1alpha1 has the field; use {_SUCCESSORS[fault.path]}")
