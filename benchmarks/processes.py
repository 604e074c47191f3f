"""Runs a command to its end, and gives its wall time or its peak memory."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path


def do(*command: object, **variables: str) -> None:
    subprocess.run(
        list(map(str, command)), check=True, env=os.environ | variables, stdout=sys.stderr
    )


def seconds(command: Sequence[str], repo: Path) -> float:
    start = time.perf_counter()
    with _start(command, repo) as process:
        _expect_a_pass(process)
    return time.perf_counter() - start


def peak_megabytes(command: Sequence[str], repo: Path) -> int:
    """Over the process and all below it, counting shared pages once. Sampled, in a run apart."""
    peak = 0
    with _start(command, repo) as process:
        while process.poll() is None:
            peak = max(peak, sum(map(_proportional_kilobytes, _family(process.pid))))
            time.sleep(0.005)
        _expect_a_pass(process)
    return round(peak / 1024)


def _family(pid: int) -> list[int]:
    children: dict[int, list[int]] = {}
    for entry in filter(str.isdigit, os.listdir("/proc")):
        if fields := _text_of(f"/proc/{entry}/stat").rpartition(")")[2].split():
            children.setdefault(int(fields[1]), []).append(int(entry))
    family = [pid]
    for member in family:
        family += children.get(member, ())
    return family


def _proportional_kilobytes(pid: int) -> int:
    lines = _text_of(f"/proc/{pid}/smaps_rollup").splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith("Pss:"))


def _text_of(file: str) -> str:
    try:
        return Path(file).read_text()
    except OSError:  # the process has ended
        return ""


def _start(command: Sequence[str], repo: Path) -> subprocess.Popen[bytes]:
    return subprocess.Popen(command, cwd=repo, stdout=subprocess.DEVNULL)


def _expect_a_pass(process: subprocess.Popen[bytes]) -> None:
    if process.wait() != 0:
        sys.exit(f"{process.args!r} did not pass its repo, so its time would mean nothing")
