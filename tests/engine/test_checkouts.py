"""The index, sparse checkouts, partial clones and pushes: trees that are not what is on disk."""

import subprocess
import sys

import pytest

from tests.engine.test_base import CONFIG, MOVED, WEB
from tests.engine.test_lost_base import CHANGED, make_server, rules
from tests.engine.trust.test_weakened import TEAM_RULE
from tests.support.in_process import report, run
from tests.support.programs import require
from tests.support.repos import commit, git, write

DB = WEB.replace("web", "db")


@pytest.fixture
def repo(tmp_path):
    return commit(tmp_path / "repo", {**CONFIG, "web.yaml": WEB, "far/db.yaml": DB})


def test_staged_checks_the_index_whatever_is_on_disk(repo):
    write(repo, {"web.yaml": MOVED})
    assert rules(repo, "--staged") == []
    git(repo, "add", "web.yaml")
    write(repo, {"web.yaml": WEB})
    assert rules(repo, "--staged") == CHANGED
    assert rules(repo) == []
    (repo / "web.yaml").unlink()
    assert rules(repo, "--staged") == CHANGED


def test_staged_sees_a_deletion_only_if_it_is_staged(repo):
    git(repo, "rm", "--cached", "web.yaml")
    (repo / "far/db.yaml").unlink()
    assert [each["name"] for each in report(repo, "--staged")["objects"]] == ["db"]


def test_a_staged_build_lacks_the_file_that_was_not_added(repo):
    require("kustomize")
    write(repo, {"far/kustomization.yaml": "resources: [db.yaml, new.yaml]\n"})
    git(repo, "add", "far")
    write(repo, {"far/new.yaml": WEB.replace("web", "new")})
    assert run(repo, "check").code == 0
    assert run(repo, "check", "--staged").code == 1


def test_fix_leaves_a_file_with_unstaged_edits_alone(repo):
    slip = "  powerState: poweredon\n"
    git(write(repo, {"web.yaml": WEB + slip, "far/db.yaml": DB + slip}), "add", ".")
    edited = f"# not staged\n{WEB}{slip}"
    done = run(write(repo, {"web.yaml": edited}), "fix", "--staged")
    assert (repo / "web.yaml").read_text() == edited
    assert "PoweredOn" in (repo / "far/db.yaml").read_text()
    assert done.code == 1, done.err
    assert "has unstaged edits" in done.err


@pytest.mark.parametrize("index", ["--sparse-index", "--no-sparse-index"])
def test_a_file_outside_a_sparse_checkout_is_read_from_git(repo, index):
    git(repo, "switch", "--create", "topic")
    commit(repo, {"far/db.yaml": DB.replace("gold", "silver")})
    git(repo, "sparse-checkout", "set", index, "near")
    assert not (repo / "far").exists()
    assert rules(repo) == rules(repo, "--staged") == CHANGED
    assert "0 to delete" in run(repo, "plan").out


RULES_FAR_AWAY = {
    ".vmgate.yaml": CONFIG[".vmgate.yaml"] + "rules: {files: [team]}\n",
    "team/near/other.yaml": TEAM_RULE.format(check="1 == 2").replace("needs-owner", "other"),
    "team/far/owner.yaml": TEAM_RULE.format(check="metadata.name == 'web'"),
}


@pytest.mark.parametrize("pattern", ["/*.yaml /team/near/", "/web.yaml"])
def test_a_gate_outside_a_sparse_checkout_is_read_from_git(repo, pattern):
    git(commit(repo, RULES_FAR_AWAY), "sparse-checkout", "set", "--no-cone", *pattern.split())
    assert rules(repo) == ["needs-owner"]


def test_a_team_rule_that_a_partial_clone_lacks_stops_the_run(repo):
    clone = partial_clone(commit(repo, RULES_FAR_AWAY), "--sparse")
    git(clone, "sparse-checkout", "set", "team/near")
    done = run(clone, "check")
    assert done.code == 2
    assert "team/far/owner.yaml: it is not in this clone" in done.err


def partial_clone(repo, *options):
    git(repo, "config", "uploadpack.allowFilter", "true")
    git(repo.parent, "clone", "--filter=blob:none", *options, repo.as_uri(), "clone")
    return repo.parent / "clone"


def test_a_partial_clone_needs_only_the_blobs_that_are_read(repo):
    commit(repo, {"notes.md": "old"})
    git(repo, "switch", "--create", "topic")
    commit(repo, {"notes.md": "new"})
    git(repo, "switch", "main")
    clone = partial_clone(repo, "--branch=topic")
    assert rules(write(clone, {"web.yaml": MOVED})) == CHANGED
    assert "\n?" in git(clone, "rev-list", "--objects", "--all", "--missing=print")


def test_a_manifest_that_a_partial_clone_lacks_stops_the_run(tmp_path):
    clone = partial_clone(make_server(tmp_path / "repo"), "--branch=topic")
    done = run(clone, "check")
    assert done.code == 2
    assert "web.yaml is not in this clone" in done.err


def test_a_sparse_and_partial_clone_says_what_it_lacks(repo):
    git(repo, "switch", "--create", "topic")
    commit(repo, {"far/db.yaml": DB + "# edited\n"})
    git(repo, "switch", "main")
    clone = partial_clone(repo, "--sparse", "--branch=topic")
    assert rules(clone) == []
    assert "the files outside the sparse checkout" in run(clone, "check").out
    assert "0 to delete" in run(clone, "plan").out


HOOK = f"""\
repos:
- repo: local
  hooks:
  - id: vmgate
    name: vmgate
    entry: '"{sys.executable}" -m vmgate check --staged --new-only --quiet'
    language: system
    pass_filenames: false
    always_run: true
"""


@pytest.fixture
def push(repo, tmp_path, monkeypatch):
    """Pushes through the real pre-commit. It returns the output if the hook refuses."""
    pytest.importorskip("pre_commit")
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    commit(repo, {".pre-commit-config.yaml": HOOK})
    git(tmp_path, "init", "--bare", "server")
    git(repo, "remote", "add", "origin", str(tmp_path / "server"))
    install = [sys.executable, "-m", "pre_commit", "install", "--hook-type=pre-push"]
    subprocess.run(install, cwd=repo, check=True, capture_output=True)

    def pushing(*arguments):
        command = ["git", "push", "origin", *arguments]
        done = subprocess.run(command, cwd=repo, capture_output=True, text=True)
        return done.stdout + done.stderr if done.returncode else ""

    assert pushing("main") == ""
    return pushing


@pytest.mark.slow
def test_a_pushed_topic_is_compared_with_the_deployed_branch(repo, push):
    git(repo, "switch", "--create", "topic")
    commit(repo, {"new.yaml": WEB.replace("web", "new")})
    assert push("topic") == ""
    commit(repo, {"new.yaml": MOVED.replace("web", "new")})
    assert push("topic") == ""
    commit(repo, {"web.yaml": MOVED})
    git(repo, "switch", "main")
    assert "error[storage-class-changed]" in push("topic")
    git(repo, "switch", "topic")
    git(repo, "commit", "--amend", "--message=Move web\n\nVmgate-Approve: team-a/web")
    git(repo, "switch", "main")
    git(write(repo, {"staged.yaml": WEB + "  powerState: Sideways\n"}), "add", ".")
    assert push("topic") == ""


@pytest.mark.slow
def test_a_push_is_judged_by_its_own_config_and_its_bases(repo, push):
    ignoring = CONFIG[".vmgate.yaml"] + "rules: {ignore: [storage-class-changed]}\n"
    strict = CONFIG[".vmgate.yaml"] + "rules: {severity: {gate-weakened: error}}\n"
    commit(repo, {".vmgate.yaml": strict})
    assert push("main") == ""
    git(repo, "switch", "--create", "plain")
    commit(repo, {"web.yaml": MOVED})
    git(repo, "switch", "--create", "hiding")
    commit(repo, {".vmgate.yaml": ignoring})
    assert "error[storage-class-changed]: " in push("plain")
    git(repo, "switch", "main")
    assert "error[gate-weakened]" in push("hiding")


@pytest.mark.slow
def test_a_forced_push_is_compared_with_what_it_replaces(repo, push):
    commit(repo, {"new.yaml": WEB.replace("web", "new")})
    assert push("main") == ""
    git(repo, "reset", "--hard", "HEAD~1")
    commit(repo, {"new.yaml": MOVED.replace("web", "new")})
    assert "error[storage-class-changed]" in push("--force", "main")
