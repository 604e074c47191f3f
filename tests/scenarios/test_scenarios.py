"""Small repos, each with the result that a user should get. README.md describes their format."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.support.in_process import run

SEVERITIES = ("info", "warning", "error")
PROGRAMS = {"kustomization.yaml": "kustomize", "Chart.yaml": "helm"}
SCENARIOS = [
    scenario
    for file in sorted(Path(__file__).parent.glob("*.yaml"))
    for scenario in yaml.load(file.read_text(encoding="utf-8"), yaml.CSafeLoader)
]


def git(root, *arguments):
    author = "-c", "user.name=t", "-c", "user.email=t@example.com"
    subprocess.run(["git", *author, *arguments], cwd=root, check=True, capture_output=True)


def stage(root, files):
    for name, text in files.items():
        program = PROGRAMS.get(Path(name).name)
        if program and not shutil.which(program):
            pytest.skip(f"needs {program}")
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    git(root, "add", "--all")


def lay_out(scenario, root):
    root.mkdir()
    git(root, "init", "--initial-branch", "main")
    if "origin" in scenario:
        git(root, "remote", "add", "origin", scenario["origin"])
    if "base" in scenario:
        stage(root, scenario["base"])
        git(root, "commit", "--message", "base")
        git(root, "rm", "-r", ".")
    stage(root, scenario["files"])


def matches(wanted, finding):
    kind = (finding.get("object") or {}).get("kind")
    facts = finding | {"kind": kind, "assumes": bool(finding.get("assumes"))}
    least = SEVERITIES.index(wanted.get("severity", "warning"))
    return (
        all(facts.get(key) == wanted[key] for key in wanted.keys() - {"severity", "says"})
        and SEVERITIES.index(finding["severity"]) >= least
        and re.search(wanted.get("says", ""), f"{finding['message']} {finding['help']}", re.I)
    )


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario["id"])
def test_a_scenario_holds(scenario, tmp_path):
    root, expect = tmp_path / "repo", scenario["expect"]
    lay_out(scenario, root)
    base = "HEAD" if "base" in scenario else "none"
    command = *scenario.get("command", ["check"]), "--base", base

    done = run(root, *command)
    assert done.code in ([expect["exit"]] if "exit" in expect else [0, 1]), done.out + done.err
    for pattern in expect.get("prints", ()):
        assert re.search(pattern, done.out, re.I), done.out
    for text in expect.get("hides", ()):
        assert text not in done.out + done.err
    for name, texts in expect.get("keeps", {}).items():
        assert [text for text in texts if text not in (root / name).read_text()] == []
    if expect.keys() & {"finds", "lacks"} and done.code != 2:
        found = json.loads(run(root, *command, "--format", "json").out)["findings"]
        for wanted in expect.get("finds", ()):
            assert any(matches(wanted, finding) for finding in found), (wanted, done.out)
        assert {finding["rule"] for finding in found}.isdisjoint(expect.get("lacks", ())), done.out
