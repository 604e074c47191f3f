"""Gives ValidatingAdmissionPolicies what they need from the engine. Loaded only if one exists."""

from vmgate.checkers.kubernetes.admission_policy import (
    BINDING,
    POLICY,
    PolicyEvaluator,
    Setting,
    defects,
)
from vmgate.checkers.kubernetes.served import is_applied
from vmgate.engine.cases import Case
from vmgate.inventory.sources import placeholders_of
from vmgate.inventory.view import View
from vmgate.supervisor.assumptions import Verdict
from vmgate.supervisor.keys import UNRESOLVED_IMAGE


def evaluator_for(case: Case) -> PolicyEvaluator:
    unscoped = View(case.cluster.inventory, "", case.manifest.unit.name, case.shelf.file)
    unscoped.lookups, unscoped.not_checked = case.view.lookups, case.not_checked
    setting = Setting(
        identity=case.identity,
        kind=case.kind,
        cluster=case.view,
        unscoped=unscoped,
        catalog=case.catalog,
        discovery=case.cluster.state.discovery,
        is_snapshot=bool(case.cluster.state.listings),
        placeholders=placeholders_of(case.manifest) | {UNRESOLVED_IMAGE},
    )
    return PolicyEvaluator(setting, case.not_checked)


def without_schema(case: Case) -> Verdict | None:
    """None if the manifest is no concern of any policy."""
    manifest = case.manifest
    if not (isinstance(manifest.value.get("apiVersion"), str) and is_applied(case)):
        return None
    if case.identity.kind in (POLICY, BINDING):  # no policy binds these
        faults = [f for f in defects(manifest.value) if f.path not in manifest.placeholders]
        return Verdict(faults, {}) if faults else None
    if case.evaluator is None:
        return None
    old = case.earlier.manifest.value if case.earlier and not manifest.recreate else None
    faults = case.evaluator.on_manifests(manifest.value, old)
    return Verdict(faults + case.evaluator.remarks, {}) if case.evaluator.has_matched else None
