"""The locate stage: gives each fault its line and its severity, which makes it a finding."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence

from vmgate.context import Context, Verdict
from vmgate.engine.check import Verdicts
from vmgate.engine.dependents import findings_for_selected
from vmgate.engine.packs import unseen_declarations
from vmgate.engine.results import Part, Result, Results, checksums
from vmgate.engine.workspace import Workspace
from vmgate.findings import (
    IMAGES,
    CheckedObject,
    Fault,
    Finding,
    Location,
    Related,
    SyncOption,
    pack_outcome,
)
from vmgate.golang.names import is_dns_subdomain
from vmgate.inventory.revisions import BINDINGS, CRDS
from vmgate.inventory.sources import LoadedSource
from vmgate.rules.files.team import with_current_id
from vmgate.rules.rulebook import Rulebook
from vmgate.sources import unchecked
from vmgate.sources.model import FileFault, Loaded
from vmgate.sources.reading.lookalikes import explained
from vmgate.sources.sniffing import DEPLOYER, OURS, PACK
from vmgate.sources.tree.files import from_root


def locate(workspace: Workspace, part: Part, verdicts: Verdicts) -> Result:
    rulebook = workspace.rulebook(part.source.settings.rules)
    whole = part.source.load() if part.positions.start == 0 else Loaded()
    findings = file_findings(whole.faults, rulebook)
    not_checked = [*whole.not_checked, *unchecked.skipped_files(whole.skipped, part.source.tree)]
    objects: list[CheckedObject] = []
    skipped: list[CheckedObject] = []
    sought: set[tuple[str, str, str]] = set()
    lookups, files = {CRDS, BINDINGS}, set()
    for context, verdict in verdicts:
        if verdict is None:
            skipped.append(
                CheckedObject(context.subject, context.manifest.file, context.manifest.line)
            )
        else:
            objects += _checked_objects(context, verdict)
        if faults := _all_faults(context, verdict):
            found = _findings(workspace, context, faults)
            is_foreign = verdict is None and _is_foreign(workspace, context)
            findings += map(Finding.at_most_a_warning, found) if is_foreign else found
        not_checked += context.not_checked
        sought.update(sought_names(context))
        lookups |= context.inventory.lookups
        files |= context.files_read
    return Result(
        findings=findings,
        objects=objects,
        not_checked=not_checked,
        skipped_objects=skipped,
        skipped_files=whole.skipped,
        lookups=checksums(lookups) if workspace.options.cache else b"",
        files=[(path, workspace.digest_of(path)) for path in sorted(files)] if files else (),
        sought=sorted(sought),
    )


def sought_names(context: Context) -> Iterator[tuple[str, str, str]]:
    """Gives the names that were looked up in vain, unless the check could do without them."""
    for entry, name in context.inventory.sought:
        # What no object can be named may be a secret that slipped into a reference.
        is_name = is_dns_subdomain(name) or (name and entry.what == IMAGES)
        if is_name and entry in context.not_checked and name not in context.placeholders:
            yield entry.what, entry.why, name


def for_whole_tree(
    workspace: Workspace,
    sources: Sequence[LoadedSource],
    by_source: Mapping[LoadedSource, Result],
    removals: Verdicts,
) -> Results:
    """The results of the selected sources in their order, and then what belongs to none of them."""
    discovered, selected = workspace.discovered, workspace.selected
    findings = []
    for fault in discovered.faults:
        if selected(fault.location.file):
            findings += file_findings([fault], workspace.rulebook_for(fault.location.file))
    if workspace.options.config.rule_files:
        findings += _in_team_rules(workspace)
    for context, verdict in removals:
        findings += _findings(workspace, context, verdict.faults if verdict else ())
    results: dict[LoadedSource | None, Result] = {
        source: by_source[source] for source in sources if workspace.is_selected(source)
    }
    if len(results) < len(sources):
        findings += findings_for_selected(workspace, sources, by_source)
    skipped = [entry for entry in discovered.skipped if selected(entry.file)]
    skipped += unchecked.unrendered(workspace.tree, discovered, selected)
    results[None] = Result(
        findings=findings,
        not_checked=[
            *discovered.not_checked,
            *unseen_declarations(workspace),
            *unchecked.skipped_files(skipped, workspace.tree),
            *unchecked.submodules(workspace.tree, selected),
        ],
        skipped_files=skipped,
    )
    return results


def _in_team_rules(workspace: Workspace) -> Iterator[Finding]:
    """These show whatever the paths select, since the rule may be silent on those very files."""
    for rule in workspace.rules.values():
        for line, column, message in rule.unknown_names:
            file = from_root(workspace.tree.root, os.path.realpath(rule.file))
            rulebook = workspace.rulebook_for(file)
            if rulebook.is_on(rule):
                fault = Fault("unknown-name-in-rule", (), message, stage="advice")
                yield from file_findings([FileFault(fault, Location(file, line, column))], rulebook)


def file_findings(faults: Iterable[FileFault], rulebook: Rulebook) -> list[Finding]:
    named = ((with_current_id(fault, rulebook.rules), location) for fault, location in faults)
    return [
        _finding(fault, location, rulebook)
        for fault, location in named
        if rulebook.is_on(rulebook.rules[fault.rule])
    ]


def _is_foreign(workspace: Workspace, context: Context) -> bool:
    """Whether a fault in this object, which is of no known kind, is no matter for a Supervisor."""
    flags = workspace.sniffs.get(context.source.file, OURS)
    return not (context.unit.deployer or flags & (OURS | DEPLOYER | PACK))


def _checked_objects(context: Context, verdict: Verdict) -> list[CheckedObject]:
    manifest = context.manifest
    if manifest.pack == "kubernetes":
        outcome = pack_outcome(verdict.outcome or {})
        return [CheckedObject(context.subject, manifest.file, manifest.line, outcome)]
    from vmgate.checkers import pack_files

    return [
        CheckedObject(subject, document.file, document.line)
        for document in pack_files.documents_in(context)
        if (subject := pack_files.subject_of(document)) and subject.kind
    ]


def _all_faults(context: Context, verdict: Verdict | None) -> list[Fault]:
    """Those that reading found, and then the checker's."""
    manifest, faults = context.manifest, verdict.faults if verdict else []
    if manifest.pack == "kubernetes":
        return explained([*manifest.faults, *faults]) if manifest.faults else faults
    from vmgate.checkers import pack_files

    documents = pack_files.documents_in(context)
    return [pack_files.in_document(d, fault) for d in documents for fault in d.faults] + faults


def _findings(workspace: Workspace, context: Context, faults: Iterable[Fault]) -> Iterator[Finding]:
    own_rulebook = workspace.rulebook(context.settings.rules)
    for fault in (with_current_id(fault, workspace.rules) for fault in faults):
        if not (fault.origin or own_rulebook.is_on(own_rulebook.rules[fault.rule])):
            continue
        location = (fault.origin or context.manifest.origin).locate(fault.path, on_key=fault.on_key)
        # A fault in another file is selected and graded by the settings of that file.
        rulebook = workspace.rulebook_for(location.file) if fault.origin else own_rulebook
        for finding in file_findings([FileFault(fault, location)], rulebook):
            finding = finding._replace(
                subject=fault.subject if fault.origin else context.subject,
                related=tuple(_related(context, fault)),
                unit=context.unit.name if fault.unit is None else fault.unit,
            )
            if fault.origin and fault.unit is not None:
                field = fault.origin.locate(fault.path, on_key=True)
                finding = finding._replace(field_location=field)
            yield _at_option(finding, fault.option) if fault.option else finding


def _at_option(finding: Finding, option: SyncOption) -> Finding:
    return finding._replace(
        location=option.origin.locate(option.path, on_key=True),
        field_location=finding.location,
        related=(Related("what is applied", finding.location), *finding.related),
    )


def _finding(fault: Fault, location: Location, rulebook: Rulebook) -> Finding:
    rule = rulebook.rules[fault.rule]
    return Finding(
        rule=fault.rule,
        severity=rulebook.grade(fault),
        stage=fault.stage,
        message=fault.message,
        help=fault.help or rule.remedy,
        location=location,
        path=fault.path,
        denial=fault.denial,
        assumes=fault.assumes,
        fix=fault.fix,
        cause=fault.cause,
        consequence=rule.consequence or fault.consequence,
        condition=fault.condition,
    )


def _related(context: Context, fault: Fault) -> Iterator[Related]:
    for label, path, owner in fault.pointers:
        if owner is None:
            yield Related(label, (fault.origin or context.manifest.origin).locate(path))
        elif context.manifest.pack != "kubernetes":
            from vmgate.checkers import pack_files

            if location := pack_files.locate_other(context, owner, path):
                yield Related(label, location)
        elif definition := context.inventory.source_of(owner):
            yield Related(label, definition[0].locate(definition[1], path))
