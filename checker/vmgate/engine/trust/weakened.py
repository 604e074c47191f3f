"""Reports what a change hides by editing its own gate."""

import os
from collections.abc import Callable, Iterator

from vmgate.config import settings_for
from vmgate.config.model import Selection
from vmgate.engine.locate import file_findings
from vmgate.engine.options import Options
from vmgate.engine.results import Results, SourceFinding, Suppressed
from vmgate.engine.suppress import suppress
from vmgate.engine.trust.base_gate import BaseGate, name_of
from vmgate.engine.trust.confinement import confine
from vmgate.engine.trust.new_comments import new_comments
from vmgate.engine.trust.restoring import restored, without_added_rules
from vmgate.engine.workspace import Workspace
from vmgate.errors import UsageError
from vmgate.findings import GATE_WEAKENED, Fault, Finding, Location
from vmgate.sources.model import FileFault
from vmgate.sources.tree.revisions import on_disk

# Checks the tree once more, under these options and without these comments.
Rerun = Callable[[Options, frozenset[Location]], tuple[Workspace, Suppressed]]

_WEIGHTS = {"info": 0, "warning": 1, "error": 2}
_ABOUT_THE_GATE = "suppression"  # the area of the rules that look at comments and the baseline


def with_weakenings(
    workspace: Workspace,
    results: Results,
    suppressed: Suppressed,
    commented: list[str],
    rerun: Rerun,
) -> Suppressed:
    """Adds a finding for each one that only the base's gate gives. Nothing can suppress those."""
    gate, base = workspace.base_gate, workspace.base_tree
    assert gate
    assert base
    comments = new_comments(workspace.tree, base, commented) if commented else frozenset()
    uncommented = workspace._replace(unheeded_comments=comments)
    without_comments = suppress(uncommented, results).kept if comments else suppressed.kept
    earlier, expected, remarks = workspace, without_comments, []
    kept = suppressed.kept
    if gate.is_edited:
        try:
            earlier, expected = _under_base_gate(uncommented, gate, results, rerun)
        except UsageError:
            message = "the base's config or a file that it names cannot be used"
            remarks = [_about_edit(workspace, f"{message}, so what this change hides is not known")]
        else:
            remarks = list(_relaxed_failing(workspace, results, kept))
            if workspace.options.new_only:
                old = {_graded_key(each.finding) for each in expected if not each.is_new}
                kept = [e._replace(is_new=_graded_key(e.finding) not in old) for e in kept]
    hidden = _hidden(earlier, expected, without_comments, kept)
    added = [found for each in (*remarks, *hidden) for found in _graded(earlier, gate, each)]
    return suppressed._replace(kept=[*kept, *(SourceFinding(f, None, True) for f in added)])


def _under_base_gate(
    workspace: Workspace, gate: BaseGate, results: Results, rerun: Rerun
) -> tuple[Workspace, list[SourceFinding]]:
    """Gives the findings of the checked tree under the base's gate. Raises UsageError."""
    assert workspace.base_tree
    if gate.is_unreadable:
        raise UsageError("the base's config cannot be read")
    # The change may have put a link where only the base's config still leads.
    confine(gate.config, gate, workspace.tree, workspace.base_tree)
    options = workspace.options
    with restored(gate, workspace.tree, workspace.base_tree) as (config, folder):
        if not gate.edited_configs and gate.edited_paths == (gate.config.baseline,):
            config = options.config._replace(baseline=config.baseline)
            earlier = workspace._replace(options=options._replace(config=config))
            kept = suppress(earlier, results).kept
        else:
            # A pipe can be read only once, and the cache has room for one config.
            paths = tuple(p for p in options.paths if os.path.isdir(p) or os.path.isfile(p))
            config = without_added_rules(config, workspace.rules)
            options = options._replace(paths=paths, config=config, cache=False, progress=None)
            earlier, (kept, *_) = rerun(options, workspace.unheeded_comments)
    inside = os.path.join(folder, "")
    return earlier._replace(base_gate=gate), [_without_folder(each, inside) for each in kept]


def _without_folder(each: SourceFinding, folder: str) -> SourceFinding:
    finding = each.finding
    location = finding.location._replace(file=finding.location.file.removeprefix(folder))
    message = finding.message.replace(folder, "")
    return each._replace(finding=finding._replace(message=message, location=location))


def _hidden(
    workspace: Workspace,
    expected: list[SourceFinding],
    without_comments: list[SourceFinding],
    kept: list[SourceFinding],
) -> Iterator[tuple[str, Finding]]:
    shown, uncommented = _worst(kept), _worst(without_comments)
    for key, finding in _worst(expected).items():
        now = shown.get(key)
        if _weight(now) >= _weight(finding):
            continue
        if workspace.rules[finding.rule].area == _ABOUT_THE_GATE:
            continue
        is_commented = key in uncommented and not now
        cause = "a new ignore comment" if is_commented else f"the edit of {_edited(workspace)}"
        label = f"{finding.severity}[{finding.rule}]"
        effect = f"lowers {label} to {now.severity}" if now else f"hides {label}"
        yield f"{cause} {effect}: {finding.message}", finding


def _worst(found: list[SourceFinding]) -> dict[object, Finding]:
    return {_key(f): f for f in sorted((each.finding for each in found), key=_weight)}


def _weight(finding: Finding | None) -> int:
    """An info stops no run, so it weighs as much as no finding."""
    return _WEIGHTS[finding.severity] if finding else 0


def _key(finding: Finding) -> tuple[object, ...]:
    """It leaves out the namespace, which the config may supply."""
    name = finding.subject and (finding.subject.kind, finding.subject.name)
    return finding.rule, name, finding.unit, finding.path, finding.location[:3]


def _graded_key(finding: Finding) -> tuple[object, ...]:
    return finding.severity, *_key(finding)


def _relaxed_failing(
    workspace: Workspace, results: Results, kept: list[SourceFinding]
) -> Iterator[tuple[str, Finding]]:
    """These two settings hide no finding, but let a run pass that would have failed."""
    assert workspace.base_gate
    earlier, config = workspace.base_gate.config, workspace.options.config
    has_warnings = any(each.finding.severity == "warning" for each in kept)
    if has_warnings and (earlier.fail_on, config.fail_on) == ("warning", "error"):
        yield _about_edit(workspace, "this change drops `failOn: warning`, and there are warnings")
    is_partial = any(result.not_checked or result.skipped_files for result in results.values())
    if is_partial and earlier.fail_on_not_checked and not config.fail_on_not_checked:
        message = "this change drops `failOnNotChecked`, and something is not checked"
        yield _about_edit(workspace, message)


def _about_edit(workspace: Workspace, message: str) -> tuple[str, Finding]:
    place = Location(_edited_files(workspace)[0])
    return message, Finding(GATE_WEAKENED, "info", "advice", message, "", place)


def _edited(workspace: Workspace) -> str:
    return " or ".join(_edited_files(workspace))


def _edited_files(workspace: Workspace) -> list[str]:
    gate, base = workspace.base_gate, workspace.base_tree
    assert gate
    assert base
    return [*gate.edited_configs, *(name_of(base, path) for path in gate.edited_paths)]


def _graded(workspace: Workspace, gate: BaseGate, hidden: tuple[str, Finding]) -> list[Finding]:
    """Only the base's config has a say, and selecting other rules does not turn this one off."""
    message, about = hidden
    path = os.path.join(workspace.tree.root, on_disk(about.location.file))
    chosen = settings_for(gate.config._replace(flags=()), path).rules
    names = (GATE_WEAKENED, _ABOUT_THE_GATE)
    selection = Selection(
        enable=tuple(name for name in (*chosen.select, *chosen.enable) if name in names),
        ignore=tuple(name for name in chosen.ignore if name in names),
        severity=tuple(pair for pair in chosen.severity if pair[0] in names),
    )
    fault = FileFault(Fault(GATE_WEAKENED, about.path, message, stage="advice"), about.location)
    found = file_findings([fault], workspace.rulebook(selection))
    return [finding._replace(subject=about.subject, unit=about.unit) for finding in found]
