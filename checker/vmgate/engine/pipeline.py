"""One run, from options to the report."""

import contextlib
import gc
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from operator import attrgetter

from vmgate import cel
from vmgate.engine.check import file_findings, removal_findings
from vmgate.engine.options import Options
from vmgate.engine.results import Result, joined
from vmgate.engine.suppress import Results, sift
from vmgate.engine.workers import WorkerPool, build_all
from vmgate.engine.workspace import Workspace
from vmgate.findings import CheckedObject, Finding, Location, NotChecked, Report
from vmgate.inventory.sources import LoadedSource

# With fewer sources, judging them takes less time than opening the cache.
_WORTH_CACHING = 40


def run(options: Options) -> Report:
    return examine(options)[1]


def examine(options: Options) -> tuple[Workspace, Report]:
    """The report, and what it was made from."""
    with _rare_collections():
        workspace = Workspace(options)
        return workspace, _report(workspace, judge_all(workspace))


def judge_all(workspace: Workspace) -> Results:
    shelves = list(filter(workspace.is_selected, workspace.revision.shelves))
    results = _results(workspace, shelves)
    shared = joined([_tree_result(workspace), _packs_result(workspace)])
    cel.save()
    return {**{shelf: results[shelf] for shelf in shelves}, None: shared}


@contextlib.contextmanager
def _rare_collections() -> Iterator[None]:
    """A run builds many objects that live until its end, so most collections would be in vain."""
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000, 100, 100)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def _results(workspace: Workspace, shelves: list[LoadedSource]) -> dict[LoadedSource, Result]:
    builds = [shelf for shelf in workspace.shelves if shelf.source.inputs]
    build_all(workspace, [shelf for shelf in builds if shelf.is_chart])
    stored = None
    if workspace.options.cache and (len(shelves) >= _WORTH_CACHING or len(builds) > 1):
        from vmgate.engine.cache.results import ResultCache

        stored = ResultCache(workspace)
        stored.restore_entries()
    build_all(workspace, [shelf for shelf in builds if not shelf.has_entries])
    with WorkerPool(workspace) as pool:
        pool.read([shelf for shelf in workspace.shelves if not shelf.has_entries])
        known = stored.valid_results() if stored else {}
        unknown = [shelf for shelf in shelves if shelf not in known]
        build_all(workspace, [shelf for shelf in unknown if shelf.source.inputs])
        fresh = pool.judge(unknown)
    if stored:
        stored.save(fresh)
    return known | fresh


def _tree_result(workspace: Workspace) -> Result:
    """What belongs to no source."""
    discovered, selected = workspace.discovered, workspace.selected
    findings = [
        finding
        for fault in discovered.faults
        if selected(fault.location.file)
        for finding in file_findings([fault], workspace.rulebook_for(fault.location.file))
    ]
    return Result(
        findings=findings + removal_findings(workspace),
        not_checked=discovered.not_checked,
        skipped_files=tuple(skipped for skipped in discovered.skipped if selected(skipped.file)),
    )


def _packs_result(workspace: Workspace) -> Result:
    if not workspace.pack_files and not workspace.options.config.packs:
        return Result()
    from vmgate.engine.packs import packs_result

    return packs_result(workspace)


def _report(workspace: Workspace, results: Results) -> Report:
    result = joined(list(results.values()))
    kept, suppressed = sift(workspace, results)
    shown = display_names(workspace.tree.root)
    findings = sorted(
        (_renamed(finding, shown) for finding, _, is_new in kept if is_new),
        key=lambda finding: (*finding.location[:3], finding.rule),
    )
    findings = _once_each(findings, workspace)
    objects = result.objects
    if shown("") != "":
        objects = [CheckedObject(j.subject, shown(j.file), j.line, j.outcome) for j in objects]
    skipped = {entry._replace(file=shown(entry.file)) for entry in result.skipped_files}
    return Report(
        findings=tuple(findings),
        not_checked=tuple(
            sorted(
                (NotChecked(*unchecked), n) for unchecked, n in Counter(result.not_checked).items()
            )
        ),
        objects=tuple(sorted(objects, key=attrgetter("file", "line"))),
        files=len({path for shelf in results if shelf for path in shelf.inputs}),
        skipped_objects=result.skipped_objects,
        skipped_files=tuple(sorted(skipped)),
        suppressed=suppressed,
        preexisting=sum(not each.is_new for each in kept),
        rules={finding.rule: workspace.rules[finding.rule].note for finding in findings},
    )


def _once_each(findings: Iterable[Finding], workspace: Workspace) -> list[Finding]:
    """Less all but the first finding of a rule that speaks once."""
    kept: dict[object, Finding] = {}
    for number, finding in enumerate(findings):
        kept.setdefault(finding.rule if workspace.rules[finding.rule].once else number, finding)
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
        folder, _, name = path.replace(os.sep, "/").rpartition("/")
        return path if path.startswith("<") else from_here(folder) + name

    return shown


def _renamed(finding: Finding, shown: Callable[[str], str]) -> Finding:
    def moved(location: Location) -> Location:
        return location._replace(file=shown(location.file))

    return finding._replace(
        location=moved(finding.location),
        related=tuple(r._replace(location=moved(r.location)) for r in finding.related),
    )
