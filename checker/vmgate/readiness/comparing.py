"""Runs the pipeline on both sides of an upgrade, and keeps the findings that differ."""

from collections import Counter
from collections.abc import Iterator

from vmgate import engine, releases
from vmgate.engine import Options, Run, Workspace, display_names, loaded_workspace
from vmgate.errors import UsageError
from vmgate.findings import INTERNAL_ERROR, Finding, NotChecked
from vmgate.inventory.revisions import Revision
from vmgate.inventory.sources import LoadedSource
from vmgate.inventory.upgraded import Upgraded, release_of
from vmgate.kinds import GROUPS
from vmgate.readiness.causes import causes_of, without_symptoms
from vmgate.readiness.model import Effect, Readiness, ReleaseDifference, object_key
from vmgate.readiness.steps import steps_for
from vmgate.spelling import count, series

_Found = dict[object, tuple[Finding, str]]  # each with today's release of its object


def assess(options: Options, to: releases.Named) -> Readiness:
    """Raises UsageError if nothing is upgraded because today's release is later, or a guess."""
    config = options.config._replace(baseline=None)  # what it lists is on both sides
    workspace = loaded_workspace(options._replace(config=config, base=None, default_base=False))
    today = workspace.revision
    new_today = _run(workspace, today)
    upgraded, left_out = _objects_by_release(new_today, to.name)
    notes = tuple(_notes(new_today, to, bool(upgraded)))
    if not upgraded:
        if assumed := _assumed_releases(new_today):
            raise UsageError(
                f"no target is set, and the default, {series(assumed)}, is not older than"
                f" {to.name}; give the release that you run today as --target"
            )
        if newer := [release for release in left_out if release != to.name]:
            raise UsageError(
                f"--to {to.name} is older than today's target, {series(newer)}, and a Supervisor"
                " cannot be downgraded; if you run an older release, give it as --target"
            )
        return Readiness(to.name, upgraded, left_out, notes=notes, not_checked=_unread(new_today))

    # Each object is compared as one that exists, and as one that is created.
    old_today = _run(workspace, Revision(today.tree, today.sources, today, skipped=today.skipped))
    old_later = _run(workspace, Upgraded(today, to.name, objects_exist=True))
    new_later = _run(workspace, Upgraded(today, to.name, objects_exist=False))
    found = (_findings(run, today) for run in (old_today, old_later, new_today, new_later))
    differences = without_symptoms(_differences(*found))
    not_checked = dict(new_later.report.not_checked) | dict(old_later.report.not_checked)
    return Readiness(
        release=to.name,
        upgraded=upgraded,
        left_out=left_out,
        causes=causes_of(differences, workspace.rules),
        steps=steps_for(differences, to.name, workspace.rules),
        notes=notes,
        not_checked=(*_unread(new_today), *sorted(not_checked.items())),
        suppressed=max(old_later.report.suppressed - old_today.report.suppressed, 0),
    )


def _run(workspace: Workspace, revision: Revision) -> Run:
    run = engine.run(workspace._replace(revision=revision), most_processes=1)
    for finding in run.report.findings:
        if finding.rule == INTERNAL_ERROR:
            raise UsageError(
                f"vmgate itself failed on {finding.location.file}:{finding.location.line};"
                " VMGATE_DEBUG=1 shows the traceback"
            )
    return run


def _release(today: Revision, source: LoadedSource) -> str:
    return release_of(today.cluster(source.destination))


def _is_ours(api_version: str) -> bool:
    return api_version.partition("/")[0] in GROUPS


def _our_objects(run: Run) -> dict[LoadedSource, int]:
    """Counts VM Operator's objects in each source that has any."""
    return {
        source: ours
        for source, result in run.results.items()
        if source and (ours := sum(_is_ours(o.subject.api_version) for o in result.objects))
    }


def _assumed_releases(run: Run) -> list[str]:
    settings = (source.settings for source in _our_objects(run))
    return sorted({each.release for each in settings if each.is_release_assumed})


def _objects_by_release(run: Run, to: str) -> tuple[dict[str, int], dict[str, int]]:
    """Counts the objects that are upgraded, and those that are not."""
    totals: Counter[str] = Counter()
    for source, objects in _our_objects(run).items():
        totals[_release(run.workspace.revision, source)] += objects
    in_use = [release for release in releases.TARGETS if release in totals]
    older = {release: totals[release] for release in in_use if to in releases.after(release)}
    return older, {release: totals[release] for release in in_use if release not in older}


def _findings(run: Run, today: Revision) -> _Found:
    shown = display_names(today.tree.root)
    found: _Found = {}
    for finding, source, _ in run.suppressed.kept:
        if source and finding.subject:
            own = finding.field_location
            finding = finding._replace(
                location=finding.location._replace(file=shown(finding.location.file)),
                field_location=own and own._replace(file=shown(own.file)),
                related=(),
            )
            key = object_key(finding), finding.rule, finding.path
            if key not in found or finding.severity == "error":
                found[key] = finding, _release(today, source)
    return found


def _differences(
    old_today: _Found, old_later: _Found, new_today: _Found, new_later: _Found
) -> Iterator[ReleaseDifference]:
    for finding, release in _gained(old_today, old_later).values():
        yield ReleaseDifference(_effect(finding), finding, release)
    for key, (finding, release) in _gained(new_today, new_later).items():
        if key not in old_later:
            effect: Effect = "advice" if finding.stage == "advice" else "refused-anew"
            yield ReleaseDifference(effect, finding, release)

    # A refusal may be gone only because another now comes first.
    later = (*old_later.values(), *new_later.values())
    still_refused = {object_key(finding) for finding, _ in later if _is_certain_refusal(finding)}
    for key, (finding, release) in (new_today | old_today).items():
        is_gone = not (key in old_later or key in new_later or object_key(finding) in still_refused)
        # What the new release serves of other API groups is not known.
        is_ours = finding.subject and _is_ours(finding.subject.api_version)
        if is_gone and is_ours and finding.stage != "advice":
            yield ReleaseDifference("admitted", finding._replace(severity="info"), release)


def _gained(today: _Found, later: _Found) -> _Found:
    """Returns the findings that are new, or that were a warning and become an error.

    A field that is refused today does not start to be refused if another rule takes over.
    """
    refused = {
        (object_key(f), f.path) for f, _ in today.values() if f.path and _is_certain_refusal(f)
    }
    return {
        key: (finding, release)
        for key, (finding, release) in later.items()
        if key not in today or finding.severity == "error" != today[key][0].severity
        if finding.stage == "advice" or (object_key(finding), finding.path) not in refused
    }


def _is_certain_refusal(finding: Finding) -> bool:
    return finding.stage != "advice" and not finding.assumes


def _effect(finding: Finding) -> Effect:
    if finding.stage == "advice":
        return "deprecated" if finding.rule == "deprecated-version" else "advice"
    return "stops" if finding.stage in ("first-update", "power-on") else "refused"


def _unread(run: Run) -> tuple[tuple[NotChecked, int], ...]:
    """A file or a build that cannot be read may hold objects that the upgrade breaks."""
    errors = (f for f in run.report.findings if f.severity == "error" and f.stage == "read")
    why = "it cannot be read in full, and `vmgate check` tells why"
    return tuple(dict.fromkeys((NotChecked(f.location.file, why), 0) for f in errors))


def _notes(run: Run, to: releases.Named, is_upgrade: bool) -> Iterator[str]:
    settings = [source.settings for source in _our_objects(run)]
    named = (releases.Named(each.release, each.stands_in_for) for each in settings)
    for name, stands_in_for in dict.fromkeys((*named, to)):
        if stands_in_for:
            yield f"vmgate lacks the release {stands_in_for}, so {name} stands in for it."
    if shown := {s.release for s in settings if not (s.target or s.is_release_assumed)}:
        yield f"No target is set, and the snapshot shows {series(sorted(shown))}."
    if assumed := _assumed_releases(run):
        yield (
            f"No target is set, so today's release is taken to be {series(assumed)}."
            " If it is another, give it as --target."
        )
    if is_upgrade:
        yield (
            f"{to.name} is taken to have its usual features on, but for those that"
            " `features` in the config states."
        )
    if errors := run.report.total("error"):
        yield f"Without an upgrade the repo has {count(errors, 'error')}: see `vmgate check`."
