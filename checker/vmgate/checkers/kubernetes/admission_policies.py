"""Gives ValidatingAdmissionPolicies what they need from the engine. Loaded only if one exists."""

from vmgate.checkers.kubernetes.admission_policy import BINDING, POLICY, Referee, Setting, defects
from vmgate.checkers.kubernetes.served import is_applied
from vmgate.engine.cases import Case
from vmgate.inventory.sources import placeholders_of
from vmgate.inventory.view import View
from vmgate.supervisor.assumptions import Verdict
from vmgate.supervisor.keys import UNRESOLVED_IMAGE


def referee_for(case: Case) -> Referee:
    unscoped = View(case.cluster.inventory, "", case.manifest.unit.name, case.shelf.file)
    unscoped.lookups, unscoped.gaps = case.view.lookups, case.gaps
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
    return Referee(setting, case.gaps)


def without_schema(case: Case) -> Verdict | None:
    """None if the manifest is no concern of any policy."""
    manifest = case.manifest
    if not (isinstance(manifest.value.get("apiVersion"), str) and is_applied(case)):
        return None
    if case.identity.kind in (POLICY, BINDING):  # no policy binds these
        faults = [f for f in defects(manifest.value) if f.path not in manifest.placeholders]
        return Verdict(faults, {}) if faults else None
    if case.referee is None:
        return None
    old = case.earlier.manifest.value if case.earlier and not manifest.recreate else None
    faults = case.referee.on_manifests(manifest.value, old)
    return Verdict(faults + case.referee.remarks, {}) if case.referee.has_matched else None
