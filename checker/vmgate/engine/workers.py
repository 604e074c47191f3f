"""Shares the reading and checking of sources among processes.

Each process checks the sources that it read, so they exchange only index entries and results.
"""

import marshal
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from vmgate import cel
from vmgate.engine.options import Options
from vmgate.engine.results import Packer, Part, Result, joined, unpack
from vmgate.engine.trust.staged_gate import staged_gate
from vmgate.engine.workspace import Workspace
from vmgate.errors import UsageError
from vmgate.inventory.sources import LoadedSource

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

# Neighbouring sources tend to look up the same objects, so a process gets them in batches.
_BATCH = 50
_BATCH_OF_BUILDS = 10  # each holds several objects
_CAN_FORK = sys.platform == "linux"
# Starting a process saves time only if it gets at least this many objects.
_WORTH_A_PROCESS = 150 if _CAN_FORK else 1000


Check = Callable[[Workspace, Part], Result]


class Stages(NamedTuple):
    """What a worker runs."""

    discover: Callable[[Options], Workspace]  # only if it was not forked
    check: Check


class _Task(NamedTuple):
    source: int  # its number in the workspace
    start: int = 0
    stop: int = 0


class WorkerPool:
    """Runs tasks in this process, and starts workers once there is enough to do."""

    def __init__(self, workspace: Workspace, stages: Stages, most_processes: int = 0) -> None:
        self._workspace = workspace
        self._stages = stages
        self._most_processes = most_processes or workspace.options.jobs or _cores()
        self._numbers = {source: number for number, source in enumerate(workspace.sources)}
        self._workers: list[tuple[BaseProcess, Connection[Any, Any]]] = []
        self._entries: list[Any] = []  # what has been read since the workers started

    def __enter__(self) -> "WorkerPool":
        return self

    def __exit__(self, *_: object) -> None:
        for process, connection in self._workers:
            process.kill()
            process.join()
            connection.close()

    def load(self, sources: Sequence[LoadedSource]) -> None:
        """Gives each source its entries."""
        tasks = [_Task(self._numbers[source]) for source in sources]
        self._start_workers(len(tasks))
        mine, *theirs = self._divide(tasks)
        self._send("load", theirs)
        self._entries = _load(self._workspace, mine)
        for answer in self._answers():
            _adopt_entries(self._workspace, answer)
            self._entries += answer

    def check(self, sources: Sequence[LoadedSource]) -> dict[LoadedSource, Result]:
        build_all(self._workspace, [s for s in sources if s.is_built and not s.loaded])
        self._start_workers(sum(len(source.entries) for source in sources))
        tasks = [
            _Task(self._numbers[source], start, min(start + _BATCH, len(source.entries)))
            for source in sources
            for start in range(0, len(source.entries) or 1, _BATCH)
        ]
        mine, *theirs = self._divide(tasks)
        self._send("check", theirs)
        progress = self._workspace.options.progress
        results = {}
        for task in mine:
            results[task] = self._stages.check(self._workspace, _part(self._workspace, task))
            if progress:
                progress(len(results) * len(sources) // len(mine), len(sources))
        for share, answer in zip(theirs, self._answers(), strict=True):
            results.update(zip(share, map(unpack, answer), strict=True))
        parts: dict[int, list[Result]] = {}
        for task in tasks:
            parts.setdefault(task.source, []).append(results[task])
        return {self._workspace.sources[number]: joined(part) for number, part in parts.items()}

    def _divide(self, tasks: Sequence[_Task]) -> list[list[_Task]]:
        shares: list[list[_Task]] = [[] for _ in range(len(self._workers) + 1)]
        sources = self._workspace.sources
        for task in tasks:
            batch = _BATCH_OF_BUILDS if sources[task.source].is_built else _BATCH
            shares[(task.source // batch + task.start // _BATCH) % len(shares)].append(task)
        return shares

    def _start_workers(self, objects: int) -> None:
        workspace = self._workspace
        wanted = min(self._most_processes, objects // _WORTH_A_PROCESS) - 1
        # A process that is not forked opens the tree again, and standard input is gone by then.
        if self._workers or wanted < 1 or (workspace.tree.piped and not _CAN_FORK):
            return
        import multiprocessing

        context: Any = multiprocessing.get_context("fork" if _CAN_FORK else "spawn")
        for _ in range(wanted):
            ours, theirs = context.Pipe()
            inherited = [ours, *(c for _, c in self._workers)] if _CAN_FORK else []
            shared = workspace if _CAN_FORK else _picklable(workspace.options)
            arguments = (shared, self._stages, theirs, inherited)
            process = context.Process(target=_serve, args=arguments, daemon=True)
            process.start()
            self._workers.append((process, ours))
            theirs.close()

    def _send(self, command: str, shares: Sequence[Sequence[_Task]]) -> None:
        entries = self._entries
        if self._workers and not _CAN_FORK:
            sources = enumerate(self._workspace.sources)
            entries = [(number, source.entries) for number, source in sources if source.has_entries]
        for (_, connection), share in zip(self._workers, shares, strict=True):
            message = marshal.dumps((command, list(map(tuple, share)), entries))
            _while_alive(connection.send_bytes, message)

    def _answers(self) -> Iterator[Any]:
        for _, connection in self._workers:
            usage_error, answer = marshal.loads(_while_alive(connection.recv_bytes))
            if usage_error:
                raise UsageError(usage_error)
            yield answer


def build_all(workspace: Workspace, builds: Sequence[LoadedSource]) -> None:
    """Runs the builds side by side, before any worker is forked, so that all share the outcome."""
    # The extra thread keeps a core busy while another waits for Python's lock, or for an exit.
    threads = min(workspace.options.jobs or _cores() + 1, len(builds))
    if threads:
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(threads) as pool:  # each mostly waits for its program
            list(pool.map(LoadedSource.load, builds))


def _while_alive(exchange: Callable[..., Any], *message: bytes) -> Any:
    try:
        return exchange(*message)
    except (EOFError, OSError):
        raise UsageError("a worker process ended early; try again with --jobs 1") from None


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _picklable(options: Options) -> Options:
    config = options.config._replace(packs=dict(options.config.packs))
    return options._replace(config=config, progress=None)


def _load(workspace: Workspace, tasks: Sequence[_Task]) -> list[Any]:
    for task in tasks:
        workspace.sources[task.source].load()
    return [(task.source, workspace.sources[task.source].entries) for task in tasks]


def _part(workspace: Workspace, task: _Task) -> Part:
    return Part(workspace.revision, workspace.sources[task.source], range(task.start, task.stop))


def _adopt_entries(workspace: Workspace, entries: Sequence[Any]) -> None:
    for number, known in entries:
        workspace.sources[number].entries = known


def _serve(
    shared: Workspace | Options,
    stages: Stages,
    connection: "Connection[Any, Any]",
    inherited: Sequence["Connection[Any, Any]"],
) -> None:
    """Answers the parent's requests in a worker, and returns as soon as the parent is gone."""
    import signal

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C for all
    for other in inherited:
        other.close()
    if isinstance(shared, Options):
        with staged_gate(shared.paths, staged=shared.staged):
            _serve(stages.discover(shared), stages, connection, ())
        return
    try:
        while True:
            command, share, entries = marshal.loads(connection.recv_bytes())
            _adopt_entries(shared, entries)
            answer = _answer(shared, stages.check, command, share, connection)
            connection.send_bytes(marshal.dumps(answer))
    except (EOFError, OSError):
        return


def _answer(
    workspace: Workspace,
    check: Check,
    command: str,
    share: Sequence[Any],
    connection: "Connection[Any, Any]",
) -> tuple[str, list[Any]]:
    tasks = [_Task(*task) for task in share]
    packer = Packer()
    answer = []
    try:
        for start in range(0, len(tasks), _BATCH):
            if connection.poll():  # a waiting parent sends nothing, so the pipe has closed
                raise EOFError
            batch = tasks[start : start + _BATCH]
            if command == "load":
                answer += _load(workspace, batch)
            else:
                answer += [packer.pack(check(workspace, _part(workspace, task))) for task in batch]
    except UsageError as error:
        return str(error), []
    cel.save()
    return "", answer
