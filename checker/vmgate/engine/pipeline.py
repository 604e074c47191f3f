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
from vmgate.engine.workers import Stages, WorkerPool
from vmgate.engine.workspace import Workspace
from vmgate.findings import Location, Report
from vmgate.sources.sniffing import DIRECTIVE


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
    gc.set_threshold(500_000, 100, 100)
    try:
        yield
        cel.save()
    finally:
        gc.set_threshold(*thresholds)


def run(options: Options) -> Run:
    with _for_speed():
        workspace = _open(options)
        results = _results(workspace)
        return _reported(workspace, results, _against_base_gate(workspace, results))


def run_again(workspace: Workspace) -> Run:
    """Checks a workspace from `loaded_workspace`, whose revision the caller may have replaced."""
    with _for_speed():
        results = _results(workspace, most_processes=1)
        return _reported(workspace, results, suppress(workspace, results))


def _open(options: Options) -> Workspace:
    workspace = discover(options)
    if not (options.changed and options.new_only):
        return workspace
    from vmgate.engine.changed import narrowed

    return narrowed(workspace)


def _results(workspace: Workspace, most_processes: int = 0) -> Results:
    with WorkerPool(workspace, _STAGES, most_processes) as pool:
        cache = load(workspace, pool)
        sources = sources_to_check(workspace)
        outdated = cache.outdated(sources)
        index(workspace, outdated)
        by_source = cache.update(pool.check(outdated))
    return for_whole_tree(workspace, sources, by_source, check_removals(workspace))


def _against_base_gate(workspace: Workspace, results: Results) -> Suppressed:
    """Runs the suppress stage, and adds what the change hides by editing its own gate."""
    suppressed = suppress(workspace, results)
    gate, base = workspace.base_gate, workspace.base_tree
    if not (gate and base and workspace.options.compares_gates):
        return suppressed
    # A build can read files that were not sniffed.
    commented = [path for path in base.changed if workspace.sniffs.get(path, DIRECTIVE) & DIRECTIVE]
    if not (gate.is_edited or (suppressed.hidden and commented)):
        return suppressed
    from vmgate.engine.trust.weakened import with_weakenings

    return with_weakenings(workspace, results, suppressed, commented, _rerun)


def _rerun(options: Options, unheeded: frozenset[Location]) -> tuple[Workspace, Suppressed]:
    workspace = _open(options)._replace(unheeded_comments=unheeded)
    return workspace, suppress(workspace, _results(workspace))


def _reported(workspace: Workspace, results: Results, suppressed: Suppressed) -> Run:
    return Run(report(workspace, results, suppressed), workspace, results, suppressed)


def _check_and_locate(workspace: Workspace, part: Part) -> Result:
    """Both stages run in the process that loaded the source, since only it has the text."""
    result = locate(workspace, part, check(workspace, part))
    if base := preexisting.part_to_compare(workspace, part, result):
        in_base = locate(workspace, base, check(workspace, base))
        return preexisting.set_aside(workspace, result, in_base)
    return result


_STAGES = Stages(_open, _check_and_locate)


def record_baseline(options: Options, path: str) -> int:
    """Writes the findings that no comment ignores to a baseline, and gives its total."""
    from vmgate.engine.suppress import baseline

    config = options.config._replace(baseline=None)
    done = run(options._replace(config=config, changed=False, compares_gates=False))
    return baseline.record(done.workspace, done.results, done.suppressed.kept, path)


def loaded_workspace(options: Options) -> Workspace:
    """Runs only discover and load, for a command that looks at contexts one by one."""
    workspace = _open(options._replace(cache=False))
    with WorkerPool(workspace, _STAGES, most_processes=1) as pool:
        load(workspace, pool)
    return workspace
