"""A build is refused when its input is over a limit, and stopped when it runs over a bound."""

import json
import os
import sys

import pytest

from tests.support.gitops import CHART, application, flux, vm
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


def with_patch(text):
    return {**OVERLAY, "kustomization.yaml": f"resources: [vm.yaml]\n{text}"}


PLACES = {
    "resource": lambda text: {**OVERLAY, "vm.yaml": vm() + text},
    "patch file": lambda text: {**with_patch("patches: [{path: p.txt}]"), "p.txt": text},
    "patch": lambda text: with_patch(f"patches: [{{patch: {json.dumps(text)}}}]"),
    "old patch": lambda text: with_patch(f"patchesStrategicMerge: [{json.dumps(text)}]"),
    "plugin": lambda text: with_patch(f"transformers: [{json.dumps(text)}]"),
    "Flux's patch": lambda text: {
        **{f"vms/{name}": content for name, content in OVERLAY.items()},
        "flux.yaml": flux("vms", f"patches: [{{patch: {json.dumps(text)}}}]"),
    },
    "values": lambda text: {**CHART, "chart/values.yaml": text},
    "Argo CD's values": lambda text: {
        **CHART,
        "app.yaml": application(f"path: chart, helm: {{values: {json.dumps(text)}}}"),
    },
}
ALIASES = "a0: &a0 []\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(8))
OVER = [(place, DEEP, "limit of 100 levels") for place in PLACES]
OVER += [(place, ALIASES, "aliases expanded") for place in PLACES]
OVER += [(place, f"a: {'b' * (3 << 20)}\n", "limit of 3 MiB") for place in ("resource", "values")]


@pytest.mark.parametrize(("place", "text", "said"), OVER, ids=[f"{p}: {s}" for p, _, s in OVER])
def test_yaml_over_a_limit_never_reaches_the_program(tmp_path, monkeypatch, place, text, said):
    script = f"open({str(tmp_path / 'ran')!r}, 'w')"
    assert said in checked_with(tmp_path, monkeypatch, script, PLACES[place](text))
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
