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
from vmgate.engine.workers import Crew, build_all
from vmgate.engine.workspace import Workspace
from vmgate.findings import Finding, Gap, Judged, Location, Report
from vmgate.inventory.sources import SourceShelf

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


def _results(workspace: Workspace, shelves: list[SourceShelf]) -> dict[SourceShelf, Result]:
    builds = [shelf for shelf in workspace.shelves if shelf.source.inputs]
    build_all(workspace, [shelf for shelf in builds if shelf.is_chart])
    stored = None
    if workspace.options.cache and (len(shelves) >= _WORTH_CACHING or len(builds) > 1):
        from vmgate.engine.cache.results import ResultCache

        stored = ResultCache(workspace)
        stored.restore_cards()
    build_all(workspace, [shelf for shelf in builds if not shelf.has_cards])
    with Crew(workspace) as crew:
        crew.read([shelf for shelf in workspace.shelves if not shelf.has_cards])
        known = stored.valid_results() if stored else {}
        unknown = [shelf for shelf in shelves if shelf not in known]
        build_all(workspace, [shelf for shelf in unknown if shelf.source.inputs])
        fresh = crew.judge(unknown)
    if stored:
        stored.save(fresh)
    return known | fresh


def _tree_result(workspace: Workspace) -> Result:
    """What belongs to no source."""
    layout, selected = workspace.layout, workspace.selected
    findings = [
        finding
        for fault in layout.faults
        if selected(fault.location.file)
        for finding in file_findings([fault], workspace.rulebook_for(fault.location.file))
    ]
    return Result(
        findings=findings + removal_findings(workspace),
        gaps=layout.gaps,
        skipped_files=tuple(skipped for skipped in layout.skipped if selected(skipped.file)),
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
        objects = [Judged(j.subject, shown(j.file), j.line, j.outcome) for j in objects]
    skipped = {entry._replace(file=shown(entry.file)) for entry in result.skipped_files}
    return Report(
        findings=tuple(findings),
        not_checked=tuple(sorted((Gap(*gap), n) for gap, n in Counter(result.gaps).items())),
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
