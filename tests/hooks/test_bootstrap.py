import subprocess
import sys

import pytest

from tests.hooks.project import CONFIG, publish, vm
from tests.support.repos import write

pytestmark = pytest.mark.slow


def test_run_py_sets_up_once_and_again_when_the_project_changes(tmp_path):
    checkout = publish(tmp_path / "checkout")
    repo = write(tmp_path / "repo", CONFIG | {"web.yaml": vm(power="Sideways")})

    def run(*arguments):
        command = [sys.executable, checkout / "run.py", *arguments]
        return subprocess.run(command, cwd=repo, capture_output=True, text=True)

    first, second = run("check"), run("check")
    assert (first.returncode, second.returncode) == (1, 1), first.stderr
    assert first.stdout == second.stdout
    assert first.stdout.startswith("error[")
    assert ("setting up" in first.stderr, second.stderr) == (True, "")

    write(checkout, {"pyproject.toml": "[broken"})
    broken = run("check")
    assert broken.returncode == 2
    assert "pip could not install" in broken.stderr
