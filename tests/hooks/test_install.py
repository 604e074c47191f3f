"""Installed away from the checkout, vmgate has all that it needs and uses no network."""

import json
import os
import subprocess
import sys
import venv

import pytest

from benchmarks.fleet import write_fleet

pytestmark = pytest.mark.slow

# Runs the command in a process that fails on any use of a socket, and names what it imported.
OFFLINE = """
import sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        raise SystemExit(f"the network was used: {event}")

sys.addaudithook(refuse)
from vmgate.cli import main

code = main()
print(*sys.modules, file=sys.stderr)
sys.exit(code)
"""


@pytest.fixture(scope="module", params=["wheel", "Git URL"])
def python(request, published, tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    source = f"git+{published.as_uri()}"
    if request.param == "wheel":
        build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, published]
        subprocess.run(build, check=True, capture_output=True)
        (source,) = folder.glob("*.whl")
    builder = venv.EnvBuilder(with_pip=True)
    builder.create(folder / "venv")
    program = builder.ensure_directories(folder / "venv").env_exe
    subprocess.run([program, "-m", "pip", "install", source], check=True, capture_output=True)
    return program


def check(python, repo):
    done = subprocess.run(
        [python, "-I", "-c", OFFLINE, "check", "--format", "json"],
        cwd=repo,
        env={**os.environ, "VMGATE_CACHE_DIR": str(repo.parent / "empty-cache")},
        capture_output=True,
        text=True,
    )
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout), set(done.stderr.split())


def test_a_sound_fleet_passes_without_a_parser_being_imported(python, tmp_path):
    write_fleet(tmp_path / "fleet", 1000)
    report, modules = check(python, tmp_path / "fleet")
    assert report["findings"] == []
    assert report["summary"]["objects"] == 1040
    assert "vmgate.engine" in modules
    assert not modules & {
        "celpy",
        "jsonschema",
        "yaml",
        "vmgate.checkers.omni",
        "vmgate.checkers.openshift",
    }


def test_exactly_the_faulty_vms_are_named_at_their_lines(python, tmp_path):
    root = tmp_path / "fleet"
    faulty = write_fleet(root, 1000, faulty_every=50)[49::50]
    expected = [
        (file.relative_to(root).as_posix(), lines.index("    unitNumber: 7") + 1)
        for file in sorted(faulty)
        for lines in [file.read_text().splitlines()]
    ]
    report, _ = check(python, root)
    assert len(expected) == 20
    assert [(finding["file"], finding["line"]) for finding in report["findings"]] == expected
