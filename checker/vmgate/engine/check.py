"""Judges the manifests of one source, and turns their faults into findings."""

import os
from collections.abc import Iterable

from vmgate.apiserver.crds.recognise import unrecognised
from vmgate.checkers.kubernetes import hazards
from vmgate.checkers.kubernetes.served import with_discovery
from vmgate.engine.cases import Case
from vmgate.engine.results import Result, checksums
from vmgate.engine.workspace import Workspace
from vmgate.errors import Unknown, UsageError
from vmgate.findings import (
    CheckedObject,
    Fault,
    Finding,
    Location,
    NotChecked,
    Related,
    Subject,
    pack_outcome,
)
from vmgate.inventory.index import Key
from vmgate.inventory.revisions import BINDINGS, CRDS, Revision
from vmgate.inventory.sources import LoadedSource
from vmgate.rules.rulebook import Rulebook
from vmgate.sources.model import FileFault, Loaded
from vmgate.sources.reading.lookalikes import explained
from vmgate.supervisor import assumptions
from vmgate.supervisor.applying import prepare
from vmgate.supervisor.assumptions import Verdict
from vmgate.supervisor.keys import INTERNAL_ERROR
from vmgate.supervisor.request import PLACEHOLDERS, Request, user_of


def judge_source(workspace: Workspace, shelf: LoadedSource, positions: range) -> Result:
    """Judges some of a source's manifests. What concerns the whole source comes with the first."""
    lookups = {CRDS, BINDINGS}
    result = _judge_change(workspace, shelf, positions, lookups)
    return result._replace(lookups=checksums(lookups)) if workspace.options.cache else result


def _judge_change(
    workspace: Workspace, shelf: LoadedSource, positions: range, lookups: set[Key]
) -> Result:
    revision, rulebook = workspace.revision, workspace.rulebook(shelf.source.settings.rules)
    result = _judge_in(revision, shelf, positions, rulebook, lookups)
    base = workspace.base_tree
    if not (base and workspace.options.new_only):
        return result
    untouched = [f for f in result.findings if f.location.file not in base.changed]
    earlier = revision.counterpart(shelf) if untouched else None
    if earlier is None:
        return result
    # CheckedObject against itself, the base says what this change is not to blame for.
    everything = positions if earlier is shelf else range(len(earlier.entries))
    before = _judge_in(revision.unchanged, earlier, everything, rulebook, lookups)
    old = {sameness(finding) for finding in before.findings if finding.rule != INTERNAL_ERROR}
    old &= set(map(sameness, untouched))
    new = [finding for finding in result.findings if sameness(finding) not in old]
    return result._replace(
        findings=new,
        preexisting=[finding for finding in result.findings if sameness(finding) in old],
    )


def sameness(finding: Finding) -> tuple[object, ...]:
    return finding.rule, finding.severity, finding.subject, finding.path, finding.location[:2]


def _judge_in(
    revision: Revision, shelf: LoadedSource, positions: range, rulebook: Rulebook, lookups: set[Key]
) -> Result:
    """Adds what it looks up to `lookups`."""
    whole = shelf.loaded if positions.start == 0 else Loaded()
    findings = file_findings(whole.faults, rulebook)
    objects = []
    not_checked = list(whole.not_checked)
    ours = [at for at in positions if shelf.loaded.manifests[at].pack == "kubernetes"]
    for position in ours:
        case = Case(revision, shelf, position, rulebook)
        manifest = case.manifest
        found = judge_case(case)
        if found is not None:
            outcome = pack_outcome(found.outcome)
            objects.append(CheckedObject(subject_of(case), manifest.file, manifest.line, outcome))
        if faults := [*manifest.faults, *(found.faults if found else ())]:
            findings += findings_of(case, explained(faults) if manifest.faults else faults)
        not_checked += case.not_checked
        lookups |= case.view.lookups
    skipped = len(ours) - len(objects)
    return Result(findings, objects, not_checked, skipped, whole.skipped)


def judge_case(case: Case) -> Verdict | None:
    """None if the manifest is of a kind that vmgate knows nothing about."""
    try:
        return with_discovery(case, _verdict(case))
    except Unknown as unknown:
        case.not_checked.add(NotChecked(unknown.what, unknown.why))
        return Verdict([], {})
    except UsageError:
        raise
    except Exception as error:  # one object must not hide the rest
        if case.manifest.placeholders:
            case.not_checked.add(PLACEHOLDERS)
            return Verdict([], {})
        if os.environ.get("VMGATE_DEBUG"):
            raise
        message = f"vmgate failed on this object: {type(error).__name__}"
        return Verdict([Fault(INTERNAL_ERROR, (), message, stage="read")], {})


def _verdict(case: Case) -> Verdict | None:
    scene = case.scene
    if scene is None:
        fault = unrecognised(case.manifest.value, case.catalog)
        if fault is None or not {("apiVersion",), ("kind",)}.isdisjoint(case.manifest.placeholders):
            case.not_checked |= case.cluster.unusable_crds
            if not (case.evaluator or case.identity.group == BINDINGS[0]):
                return None
            from vmgate.checkers.kubernetes.admission_policies import without_schema

            return without_schema(case)
        return Verdict([fault], {})
    found = assumptions.judge(scene, case.past)
    if case.evaluator:
        found.faults.extend(case.evaluator.remarks)
    found.faults.extend(hazards.defined_twice(case))
    if case.manifest.unit.deployer:
        found.faults[:] = hazards.under_deployer(case, found)
    return found


def removal_findings(workspace: Workspace) -> list[Finding]:
    """What there is to say about the objects that the change removes, at their old lines."""
    findings = []
    for case in removed_cases(workspace):
        scene = case.scene
        if scene and (manifest := prepare(scene)).is_decodable:
            request = Request(scene, manifest.defaulted, None, user_of(scene))
            findings += findings_of(case, case.rulebook.judge("removal", request))
    return findings


def removed_cases(workspace: Workspace) -> list[Case]:
    """The base's manifests that are gone. They see what is left."""
    revision = workspace.revision
    cases = {}
    for shelf in filter(workspace.is_selected, revision.outdated):
        rulebook = workspace.rulebook(shelf.source.settings.rules)
        for position in range(len(shelf.entries)):
            case = Case(revision, shelf, position, rulebook)
            if case.identity in case.cluster.inventory.removed:
                cases[case.destination, case.identity] = case
    return list(cases.values())


def subject_of(case: Case) -> Subject:
    identity = case.identity
    namespace = "" if case.kind and not case.kind.namespaced else identity.namespace
    api_version = case.manifest.value.get("apiVersion")
    return Subject(str(api_version or ""), identity.kind, namespace, identity.name)


def file_findings(faults: Iterable[FileFault], rulebook: Rulebook) -> list[Finding]:
    return [
        _finding(fault, location, rulebook)
        for fault, location in faults
        if rulebook.is_on(rulebook.rules[fault.rule])
    ]


def findings_of(case: Case, faults: Iterable[Fault]) -> list[Finding]:
    origin, rulebook = case.manifest.origin, case.rulebook
    return [
        _finding(fault, origin.locate(fault.path, on_key=fault.on_key), rulebook)._replace(
            subject=subject_of(case),
            related=_related(case, fault),
            unit=case.manifest.unit.name,
        )
        for fault in faults
        if rulebook.is_on(rulebook.rules[fault.rule])
    ]


def _finding(fault: Fault, location: Location, rulebook: Rulebook) -> Finding:
    return Finding(
        rule=fault.rule,
        severity=rulebook.grade(fault),
        stage=fault.stage,
        message=fault.message,
        help=fault.help or rulebook.rules[fault.rule].remedy,
        location=location,
        path=fault.path,
        denial=fault.denial,
        assumes=fault.assumes,
        fix=fault.fix,
        cause=fault.cause,
        consequence=rulebook.rules[fault.rule].consequence,
    )


def _related(case: Case, fault: Fault) -> tuple[Related, ...]:
    related = []
    for label, path, owner in fault.pointers:
        if owner is None:
            related.append(Related(label, case.manifest.origin.locate(path)))
        elif entry := case.view.source_of(owner):
            related.append(Related(label, entry[0].locate(entry[1], path)))
    return tuple(related)
