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
from vmgate.engine.trust.confinement import confined_gate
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


def run(start: Options | Workspace, most_processes: int = 0) -> Run:
    """Runs the seven stages. Given a workspace, it begins at the second."""
    with _for_speed():
        workspace = start if isinstance(start, Workspace) else discover(start)
        with WorkerPool(workspace, _STAGES, most_processes) as pool:
            cache = load(workspace, pool)
            sources = sources_to_check(workspace)
            outdated = cache.outdated(sources)
            index(workspace, outdated)
            by_source = cache.update(pool.check(outdated))  # which calls `_check_and_locate`
        results = for_whole_tree(workspace, sources, by_source, check_removals(workspace))
        suppressed = suppress(workspace, results)
        suppressed = _against_base_gate(workspace, results, suppressed)
        return Run(report(workspace, results, suppressed), workspace, results, suppressed)


def _check_and_locate(workspace: Workspace, part: Part) -> Result:
    """Both stages run in the process that loaded the source, since only it has the text."""
    result = locate(workspace, part, check(workspace, part))
    if base := preexisting.part_to_compare(workspace, part, result):
        in_base = locate(workspace, base, check(workspace, base))
        return preexisting.set_aside(workspace, result, in_base)
    return result


_STAGES = Stages(discover, _check_and_locate)


def _against_base_gate(
    workspace: Workspace, results: Results, suppressed: Suppressed
) -> Suppressed:
    """Adds what the change hides by editing its own gate."""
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
    workspace = discover(options._replace(compares_gates=False))
    done = run(workspace._replace(unheeded_comments=unheeded))
    return done.workspace, done.suppressed


def record_baseline(options: Options, path: str) -> int:
    """Writes the findings that no comment ignores to a baseline, and gives its total."""
    from vmgate.engine.suppress import baseline

    config = options.config._replace(baseline=None)
    done = run(options._replace(config=config, changed=False, compares_gates=False))
    if base := done.workspace.base_tree:  # the run had no baseline, so it did not confine this path
        confined_gate(options.config._replace(baseline=path), done.workspace.tree, base)
    return baseline.record(done.workspace, done.results, done.suppressed.kept, path)


def loaded_workspace(options: Options) -> Workspace:
    """Runs only discover and load, for a command that looks at contexts one by one."""
    workspace = discover(options._replace(cache=False))
    with WorkerPool(workspace, _STAGES, most_processes=1) as pool:
        load(workspace, pool)
    return workspace
