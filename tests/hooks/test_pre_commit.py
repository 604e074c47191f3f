"""The hooks as `vmgate init` sets them up, installed and run by the real pre-commit."""

import subprocess
import sys

import pytest

from tests.hooks.project import CONFIG, LENIENT, vm
from tests.support.programs import require
from tests.support.repos import commit, git, vmgate, write

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", autouse=True)
def one_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PRE_COMMIT_HOME", str(tmp_path_factory.mktemp("pre-commit")))
        yield


@pytest.fixture
def repo(tmp_path, published):
    """A repo that had a faulty VM before it had the hook."""
    commit(tmp_path, CONFIG | {"web.yaml": vm(), "old.yaml": vm("old", power="Sideways")})
    assert vmgate(tmp_path, "init", "--source", published, "--ci", "none").returncode == 0
    commit(tmp_path)
    assert pre_commit(tmp_path, "install").returncode == 0
    return tmp_path


def run(root, *command):
    return subprocess.run(
        command, cwd=root, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
    )


def pre_commit(root, *arguments):
    return run(root, sys.executable, "-m", "pre_commit", *arguments)


def try_commit(root, files):
    git(write(root, files), "add", "--", *files)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    return run(root, require("git"), *identity, "commit", "--quiet", "--message=change")


def with_hook_lines(root, lines):
    name = ".pre-commit-config.yaml"
    return {name: ((root / name).read_text() + lines).encode()}


def test_a_fault_stops_the_commit(repo):
    done = try_commit(repo, {"db.yaml": vm("db", power="Sideways")})
    assert done.returncode == 1, done.stdout
    assert "--> db.yaml:10:15" in done.stdout
    assert "old.yaml" not in done.stdout


def test_a_clean_commit_gets_one_line_whatever_is_old_or_not_staged(repo):
    write(repo, {"untracked.yaml": "kind: [", "web.yaml": vm(power="Sideways")})
    done = try_commit(repo, {"db.yaml": vm("db")})
    assert done.returncode == 0, done.stdout
    line = done.stdout.partition("- duration:")[2].split("\n\n")[1]
    assert line.startswith("no errors or warnings; 3 objects checked")
    assert "1 pre-existing; target " in line
    assert "\n" not in line


def test_warnings_show_on_a_commit_that_passes(repo):
    done = try_commit(repo, LENIENT | {"db.yaml": vm("db", power="Sideways")})
    assert done.returncode == 0, done.stdout
    assert "warning[" in done.stdout


def test_a_commit_that_only_deletes_is_checked(repo):
    git(repo, "rm", "--quiet", "old.yaml")
    assert "1 object checked" in try_commit(repo, {}).stdout


def test_args_add_to_the_hooks_own_flags(repo):
    write(repo, {"untracked.yaml": "kind: ["})
    done = try_commit(repo, with_hook_lines(repo, "        args: [--no-new-only]\n"))
    assert done.returncode == 1
    assert "--> old.yaml" in done.stdout
    assert "untracked.yaml" not in done.stdout


def test_the_fix_hook_mends_what_is_staged(repo):
    files = with_hook_lines(repo, "      - id: vmgate-fix\n") | {"db.yaml": vm("db", "poweredon")}
    assert "files were modified by this hook" in try_commit(repo, files).stdout
    assert "powerState: PoweredOn" in (repo / "db.yaml").read_text()
    git(repo, "add", "db.yaml")
    assert try_commit(repo, {}).returncode == 0
