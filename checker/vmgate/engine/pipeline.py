"""One run, stage by stage."""

import contextlib
import gc
from collections.abc import Iterator
from typing import NamedTuple

from vmgate import cel
from vmgate.engine.check import check, check_removals, sources_to_check
from vmgate.engine.discover import discover
from vmgate.engine.load import index, load
from vmgate.engine.locate import for_whole_tree, locate
from vmgate.engine.options import Options
from vmgate.engine.report import report
from vmgate.engine.results import Part, Result, Results, Suppressed
from vmgate.engine.suppress import preexisting, suppress
from vmgate.engine.workers import WorkerPool
from vmgate.engine.workspace import Workspace
from vmgate.findings import Report


class Run(NamedTuple):
    """A report, and what it was made from."""

    report: Report
    workspace: Workspace
    results: Results
    suppressed: Suppressed


@contextlib.contextmanager
def _for_speed() -> Iterator[None]:
    """Collects garbage rarely, since most objects live until the end, and keeps compiled CEL."""
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000, 100, 100)
    try:
        yield
        cel.save()
    finally:
        gc.set_threshold(*thresholds)


def run(options: Options) -> Run:
    with _for_speed():
        return _from_load_on(discover(options))


def run_again(workspace: Workspace) -> Run:
    """Checks a workspace from `loaded_workspace`, whose revision the caller may have replaced."""
    with _for_speed():
        return _from_load_on(workspace, most_processes=1)


def _from_load_on(workspace: Workspace, most_processes: int = 0) -> Run:
    with WorkerPool(workspace, _check_and_locate, most_processes) as pool:
        cache = load(workspace, pool)
        sources = sources_to_check(workspace)
        outdated = cache.outdated(sources)
        index(workspace, outdated)
        by_source = cache.update(pool.check(outdated))
    results = for_whole_tree(workspace, sources, by_source, check_removals(workspace))
    suppressed = suppress(workspace, results)
    return Run(report(workspace, results, suppressed), workspace, results, suppressed)


def _check_and_locate(workspace: Workspace, part: Part) -> Result:
    """Both stages run in the process that loaded the source, since only it has the text."""
    result = locate(workspace, part, check(workspace, part))
    if base := preexisting.part_to_compare(workspace, part, result):
        in_base = locate(workspace, base, check(workspace, base))
        return preexisting.set_aside(workspace, result, in_base)
    return result


def record_baseline(options: Options, path: str) -> int:
    """Writes the findings that no comment ignores to a baseline, and gives its total."""
    from vmgate.engine.suppress import baseline

    done = run(options._replace(config=options.config._replace(baseline=None)))
    return baseline.record(done.workspace, done.results, done.suppressed.kept, path)


def loaded_workspace(options: Options) -> Workspace:
    """Runs only discover and load, for a command that looks at contexts one by one."""
    workspace = discover(options._replace(cache=False))
    with WorkerPool(workspace, _check_and_locate, most_processes=1) as pool:
        load(workspace, pool)
    return workspace
