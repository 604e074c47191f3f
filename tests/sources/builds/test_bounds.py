"""A build is refused when its input is over a limit, and stopped when it runs over a bound."""

import os
import sys

import pytest

from tests.support.gitops import CHART, vm
from tests.support.in_process import run
from tests.support.repos import write
from vmgate.sources.builds import programs

OVERLAY = {"kustomization.yaml": "resources: [vm.yaml]", "vm.yaml": vm()}
DEEP = f"deep: {'[' * 150}{']' * 150}\n"


def checked_with(tmp_path, monkeypatch, script, files):
    """Checks the files, with a Python script in place of both programs."""
    for name in ("kustomize", "helm"):
        write(tmp_path, {f"bin/{name}": f"#!{sys.executable}\n{script}\n"})
        (tmp_path / "bin" / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    return run(write(tmp_path / "repo", files), "check", "--no-cache").out


@pytest.mark.parametrize(
    "files", [{**OVERLAY, "vm.yaml": vm() + DEEP}, {**CHART, "chart/values.yaml": DEEP}]
)
def test_a_file_over_a_limit_never_reaches_the_program(tmp_path, monkeypatch, files):
    script = f"open({str(tmp_path / 'ran')!r}, 'w')"
    assert "limit of 100 levels" in checked_with(tmp_path, monkeypatch, script, files)
    assert not (tmp_path / "ran").exists()


def test_a_slow_build_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "_SECONDS", 0.1)
    script = "import time; time.sleep(30)"
    assert "did not finish" in checked_with(tmp_path, monkeypatch, script, OVERLAY)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the bound")
def test_a_build_gets_no_more_memory_than_the_bound(tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "_MEMORY_MIB", 64)
    script = (
        "import sys, time; time.sleep(0.2)\ntry: bytearray(100 << 20)\n"
        "except MemoryError: sys.exit('fatal error: runtime: out of memory')"
    )
    assert "more than 64 MiB" in checked_with(tmp_path, monkeypatch, script, OVERLAY)
