"""Measures vmgate beside kubeconform: `python -m benchmarks.run [WORK...]`, on Linux.

It installs vmgate from this checkout and kubeconform with `go install`, writes its own repos, and
runs the two in turn, as whole processes, on the same files. Kustomize and Helm must be on PATH.
"""

import argparse
import os
import platform
import shutil
import statistics
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.processes import do, peak_megabytes, seconds
from benchmarks.shapes import SHAPES
from benchmarks.works import WORKS, Work, edit, unedited

PROJECT = Path(__file__).resolve().parents[1]
KUBECONFORM = "github.com/yannh/kubeconform/cmd/kubeconform@v0.8.0"


class Tools(NamedTuple):
    vmgate: str
    kubeconform: list[str]


def install(folder: Path) -> Tools:
    """Always installs vmgate afresh, since the checkout may have changed."""
    programs = folder / "venv/bin"
    if not (programs / "pip").exists():
        do(sys.executable, "-m", "venv", folder / "venv")
    if not (programs / "kubeconform").exists():
        do("go", "install", KUBECONFORM, GOBIN=str(programs))
    do(programs / "pip", "install", "--quiet", "--disable-pip-version-check", PROJECT)
    do(programs / "vmgate", "schema", "--dir", folder / "schemas")
    schemas = str(folder / "schemas/{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json")
    peer = [f"{programs}/kubeconform", "-strict", "-schema-location", schemas]
    return Tools(f"{programs}/vmgate", peer)


def compare(work: Work, folder: Path, tools: Tools, rounds: int) -> str:
    repo = unedited(work.repo, folder)
    commands = (
        [tools.vmgate, "check", *work.options],
        ["bash", "-c", work.repo.peer, "-", *tools.kubeconform],
    )
    edit(work, repo)
    seconds(commands[0], repo)  # fills the caches, also that of the disk
    times = []
    for _ in range(rounds):
        edit(work, repo)
        times.append([seconds(command, repo) for command in commands])
    ours, theirs = map(statistics.median, zip(*times, strict=True))
    edit(work, repo)
    memory = " / ".join(str(peak_megabytes(command, repo)) for command in commands)
    return f"| {work.title} | {ours:.3f} s | {theirs:.3f} s | {ours / theirs:.2f} | {memory} MB |"


def growth(tools: Tools) -> Iterator[str]:
    """How the time grows with ten times as much of one thing."""
    command = [tools.vmgate, "check", "--no-cache"]
    for title, (size, write) in SHAPES.items():
        times = []
        for count in (size, size * 10):
            with tempfile.TemporaryDirectory() as scratch:
                write(repo := Path(scratch), count)
                rounds = 3 if count < 100_000 else 1
                times.append(statistics.median(seconds(command, repo) for _ in range(rounds)))
        few, many = times
        yield f"| {title} | {size:,} | {few:.2f} s | {many:.2f} s | {many / few:.1f} |"


def measure(chosen: Sequence[str], folder: Path, rounds: int | None) -> None:
    shutil.rmtree(folder / "cache", ignore_errors=True)
    os.environ["VMGATE_CACHE_DIR"] = str(folder / "cache")
    os.environ.pop("PYTHONPATH", None)  # it could stand in for the installed vmgate
    tools = install(folder)
    cores = len(os.sched_getaffinity(0))
    print(f"{platform.machine()}, {cores} cores, Python {platform.python_version()}")
    if works := [work for name, work in WORKS.items() if name in chosen]:
        _print_header("Work", "vmgate", "Peer", "Ratio", "Peak memory of each")
        for work in works:
            print(compare(work, folder, tools, rounds or work.rounds), flush=True)
    if "growth" in chosen:
        _print_header("What grows", "From", "Time", "With ten times as many", "Factor")
        for row in growth(tools):
            print(row, flush=True)


def _print_header(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")


def main() -> None:
    names = (*WORKS, "growth")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", nargs="*", help=f"any of {', '.join(names)}; default: all")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the tools and repos here")
    parser.add_argument("--rounds", type=int, metavar="N", help="time each work N times")
    arguments = parser.parse_args()
    if not set(arguments.work) <= set(names):
        parser.error(f"WORK is any of {', '.join(names)}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = (arguments.keep or Path(scratch)).resolve()
        measure(arguments.work or names, folder, arguments.rounds)


if __name__ == "__main__":
    main()
