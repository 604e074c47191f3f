"""The last stage puts the results of all sources in order, as one report."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from itertools import groupby
from operator import attrgetter

from vmgate.config import settings_for
from vmgate.config.model import Settings
from vmgate.engine.results import Results, SourceFinding, Suppressed, joined
from vmgate.engine.trust.unseen import lost_base, unseen_in_git
from vmgate.engine.workspace import Workspace
from vmgate.findings import CheckedObject, Finding, Location, NotChecked, Report, UsedTarget
from vmgate.inventory.sources import LoadedSource
from vmgate.sources.tree.revisions import on_disk


def report(workspace: Workspace, results: Results, suppressed: Suppressed) -> Report:
    result = joined(list(results.values()))
    shown = display_names(workspace.tree.root)
    kept = [each for each in suppressed.kept if each.is_new]
    objects = result.objects
    if workspace.tree.revisions.paths:
        from vmgate.engine import pinned

        kept, objects = pinned.findings(kept), pinned.objects(results)
    new = _once_for_each_namespace(kept, workspace)
    new += lost_base(workspace)  # after the suppress stage, since no baseline may hide it
    findings = sorted(
        (_renamed(finding, shown) for finding in new),
        key=lambda finding: (*finding.location[:3], finding.rule),
    )
    findings = _once_each(findings, workspace)
    if shown("") != "":
        objects = [CheckedObject(o.subject, shown(o.file), o.line, o.outcome) for o in objects]
    skipped = {entry._replace(file=shown(entry.file)) for entry in result.skipped_files}
    passed_over = (o._replace(file=shown(o.file)) for o in result.skipped_objects)
    return Report(
        findings=tuple(findings),
        not_checked=not_checked_entries(workspace, result.not_checked, result.sought),
        objects=tuple(sorted(objects, key=attrgetter("file", "line"))),
        files=len({on_disk(path) for source in results if source for path in source.inputs}),
        skipped_objects=len(result.skipped_objects),
        skipped_files=tuple(sorted(skipped)),
        suppressed=suppressed.hidden,
        preexisting=sum(not each.is_new for each in suppressed.kept),
        left_alone=files_left_alone(workspace),
        rules={finding.rule: workspace.rules[finding.rule].note for finding in findings},
        targets=used_targets(workspace, (s for s, r in results.items() if s and r.objects)),
        approved=suppressed.approved,
        base=workspace.base,
        skipped=tuple(sorted(passed_over, key=attrgetter("file", "line"))),
    )


def not_checked_entries(
    workspace: Workspace, of_objects: Iterable[NotChecked], sought: Iterable[tuple[str, str, str]]
) -> tuple[tuple[NotChecked, int], ...]:
    """Counts the objects' entries, gives them their names, and adds those of the whole change."""
    shown = display_names(workspace.tree.root)
    counts = Counter(of_objects)
    counts.update(dict.fromkeys(unseen_in_git(workspace), 0))
    counts.update(workspace.revision.unknown_fates())
    names: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for what, why, name in dict.fromkeys(sought):
        names[what, why].append(name)
    entries = []
    for packed, objects in counts.items():
        entry = NotChecked(*packed)
        if entry.file:
            file = shown(entry.file)
            entry = entry._replace(what=entry.what.removesuffix(entry.file) + file, file=file)
        entries.append((entry._replace(names=tuple(sorted(names[entry.what, entry.why]))), objects))
    return tuple(sorted(entries))


def files_left_alone(workspace: Workspace) -> int:
    """Counts the selected files that go only into sources which the change cannot affect."""
    revision = workspace.revision
    files = {p for s in revision.left_alone.sources if workspace.is_selected(s) for p in s.inputs}
    return len(files.difference(*(s.inputs for s in revision.sources))) if files else 0


def used_targets(workspace: Workspace, checked: Iterable[LoadedSource]) -> tuple[UsedTarget, ...]:
    """Returns the targets of the checked objects, or else the one that the config would give."""
    in_use = (source.settings for source in checked)
    counts: Counter[UsedTarget] = Counter()
    for settings, neighbours in groupby(in_use):
        counts[_used_target(settings)] += len(list(neighbours))
    config = workspace.options.config
    return tuple(target for target, _ in counts.most_common()) or (
        _used_target(settings_for(config, config.root)),
    )


def _used_target(settings: Settings) -> UsedTarget:
    if settings.target:
        return UsedTarget(settings.target, "user", settings.stands_in_for)
    return UsedTarget(settings.release, "assumption" if settings.is_release_assumed else "snapshot")


def _once_for_each_namespace(found: list[SourceFinding], workspace: Workspace) -> list[Finding]:
    """Of a rule marked `once: namespace`, keeps one finding for each namespace and cause.

    Every object has its own finding up to here, so that the cache, a PATH, --new-only and the
    baseline need no special case. One in a changed file is preferred.
    """
    changed = workspace.base_tree.changed if workspace.base_tree else frozenset()
    others = []
    alike: defaultdict[object, list[Finding]] = defaultdict(list)
    for finding, source, _ in found:
        if workspace.rules[finding.rule].once == "namespace" and finding.subject:
            namespace = finding.subject.namespace or ("unit", finding.unit)
            cluster = source and source.destination
            alike[finding.rule, cluster, namespace, finding.cause].append(finding)
        else:
            others.append(finding)

    def rank(finding: Finding) -> tuple[object, ...]:
        location = finding.location
        return finding.severity != "error", location.file not in changed, *location[:3]

    return others + [min(findings, key=rank) for findings in alike.values()]


def _once_each(findings: Iterable[Finding], workspace: Workspace) -> list[Finding]:
    """Keeps only the first finding of each rule that is marked `once`."""
    kept: dict[object, Finding] = {}
    for number, finding in enumerate(findings):
        kept.setdefault(
            finding.rule if workspace.rules[finding.rule].once is True else number, finding
        )
    return list(kept.values())


def display_names(root: str) -> Callable[[str], str]:
    """Turns a path of the tree into one from the working directory."""
    here = os.path.realpath(".")

    @cache
    def from_here(folder: str) -> str:
        absolute = os.path.join(root, folder)
        try:
            relative = os.path.relpath(absolute, here)
        except ValueError:  # on another drive
            relative = absolute
        return "" if relative == "." else relative.replace(os.sep, "/") + "/"

    def shown(path: str) -> str:
        folder, _, name = on_disk(path).replace(os.sep, "/").rpartition("/")
        return path if path.startswith("<") else from_here(folder) + name

    return shown


def _renamed(finding: Finding, shown: Callable[[str], str]) -> Finding:
    def moved(location: Location) -> Location:
        return location._replace(file=shown(location.file))

    return finding._replace(
        location=moved(finding.location),
        field_location=finding.field_location and moved(finding.field_location),
        related=tuple(r._replace(location=moved(r.location)) for r in finding.related),
    )
