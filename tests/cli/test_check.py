"""The command from end to end."""

import json
import subprocess
import sys
from importlib.util import find_spec
from xml.etree import ElementTree

import jsonschema
import pytest

from benchmarks.fleet import write_fleet
from tests.hooks.project import CONFIG, LENIENT, vm
from tests.support.repos import check, vmgate, write
from vmgate.report import FORMATS
from vmgate.report.schema import SCHEMA

FAULTY = vm(power="Sideways")
NOT_FOR_ONE_VM = {
    *("celpy", "click", "copy", "dataclasses", "gzip", "hashlib", "inspect", "jinja2"),
    *("jsonschema", "multiprocessing", "subprocess", "tempfile", "yaml"),
    "vmgate.cel.compiler",
    "vmgate.checkers.kubernetes.admission_policy",
    "vmgate.checkers.kubernetes.hazards",
    "vmgate.checkers.omni",
    "vmgate.checkers.openshift",
    "vmgate.cli.commands",
    "vmgate.engine.cache.results",
    "vmgate.engine.changed",
    "vmgate.engine.trust.weakened",
    "vmgate.guest.cloud_init.formats",
    "vmgate.report.formats.sarif",
    "vmgate.scaffold",
    "vmgate.sources.builds",
    "vmgate.sources.deployers.follow",
    "vmgate.sources.extent",
    "vmgate.supervisor.core",
}


@pytest.fixture
def repo(tmp_path):
    return write(tmp_path, CONFIG | {"good.yaml": vm("db"), "bad.yaml": FAULTY})


def test_text(repo):
    done = vmgate(repo, "check")
    assert (done.returncode, done.stderr) == (1, "")
    assert "10 |   powerState: Sideways\n   |               ^^^^^^^^\n" in done.stdout
    assert "\n1 error; 2 objects checked in 2 files" in done.stdout


def test_json_fits_its_schema(repo):
    jsonschema.validate(check(repo), SCHEMA)


@pytest.mark.parametrize(("path", "code"), [("good.yaml", 0), ("bad.yaml", 1)])
def test_one_run_writes_every_format(repo, path, code):
    formats = [f"--format={name}=out/{name}" for name in FORMATS if name != "json"]
    done = vmgate(repo, "check", path, *formats, "--format", "json", "--output", "out/json")
    assert (done.returncode, done.stdout) == (code, "")
    assert "1 object checked" in done.stderr
    reports = {name: (repo / "out" / name).read_text(encoding="utf-8") for name in FORMATS}
    assert json.loads(reports["json"])["summary"]["errors"] == code
    assert [status["code"] for status in json.loads(reports["admission"])] == [422] * code
    assert len(json.loads(reports["sarif"])["runs"][0]["tool"]["driver"]["rules"]) == code
    assert ElementTree.fromstring(reports["junit"]).get("failures") == str(code)


def test_quiet_and_clean_is_one_line(repo):
    assert vmgate(repo, "check", "--quiet", "good.yaml").stdout.count("\n") == 1


def test_what_else_can_fail_a_run(repo):
    write(repo, LENIENT)
    assert vmgate(repo, "check", "bad.yaml").returncode == 0
    assert vmgate(repo, "check", "bad.yaml", "--fail-on", "warning").returncode == 1
    assert vmgate(repo, "check", "good.yaml", "--fail-on-not-checked").returncode == 1


def test_standard_input(repo):
    text = (repo / "bad.yaml").read_text()
    assert "--> <stdin>:10:15" in vmgate(repo, "check", "-", stdin=text).stdout
    empty = vmgate(repo, "check", "-", stdin="")
    assert (empty.returncode, empty.stdout, empty.stderr.count("\n")) == (2, "", 1)


def test_a_console_that_lacks_a_character(repo):
    write(repo, {"bad.yaml": vm(power="名")})
    done = vmgate(repo, "check", env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (1, "")
    assert "powerState: \\u540d" in done.stdout


def test_a_plain_check_of_one_vm_imports_only_what_it_needs(tmp_path, monkeypatch):
    for name in ("COVERAGE_PROCESS_CONFIG", "COVERAGE_PROCESS_START"):
        monkeypatch.delenv(name, raising=False)  # coverage imports much of its own
    write_fleet(tmp_path, 1)
    script = "import sys, vmgate.cli; vmgate.cli.main(['check', '--quiet']); print(*sys.modules)"
    command = [sys.executable, "-c", script]
    subprocess.run(command, cwd=tmp_path, check=True)  # a checkout first has to compile the rules
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    loaded = set(done.stdout.splitlines()[-1].split())
    assert "vmgate.supervisor.replay" in loaded
    assert all(map(find_spec, NOT_FOR_ONE_VM))
    assert loaded & NOT_FOR_ONE_VM == set()
