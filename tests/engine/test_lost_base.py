"""The base is found in every kind of clone, or the report says that it was not."""

import json
import os
import re
import subprocess

import pytest

from tests.engine.test_base import CONFIG, MOVED, WEB
from tests.support.in_process import report, run
from tests.support.programs import require
from tests.support.repos import commit, git, spots, write

CHANGED, LOST = ["storage-class-changed"], ["base-not-found"]


def rules(root, *arguments):
    return [rule for rule, *_ in spots(report(root, *arguments))]


def head(root, ref="HEAD"):
    return git(root, "rev-parse", ref).strip()


def make_server(root, default="main"):
    """The branch `topic` changes an immutable field."""
    commit(root, {**CONFIG, "web.yaml": WEB})
    git(root, "branch", "--move", default)
    git(root, "switch", "--create", "topic")
    commit(root, {"web.yaml": MOVED})
    git(root, "switch", default)
    return root


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    return make_server(tmp_path_factory.mktemp("server"), "prod")


def clone(server, root, *options):
    git(root, "clone", "--branch=topic", *options, server.as_uri(), ".")
    return root


def follow_the_remedy(root):
    [finding] = [each for each in report(root)["findings"] if each["rule"] in LOST]
    command = re.search("`(.*)`", finding["help"])[1]
    subprocess.run(command, shell=True, cwd=root, check=True, capture_output=True)


@pytest.mark.parametrize("remote", ["origin", "upstream", "company"])
def test_the_head_of_any_remote_is_the_default_branch(server, tmp_path, remote):
    found = report(clone(server, tmp_path, "--origin", remote))
    assert [rule for rule, *_ in spots(found)] == CHANGED
    assert found["summary"]["base"] == {"name": f"{remote}/prod", "commit": head(server)}


def test_a_local_develop_is_the_default_branch(tmp_path):
    git(make_server(tmp_path, "develop"), "switch", "topic")
    assert rules(tmp_path) == CHANGED


def test_branches_that_tell_nothing_give_a_warning(tmp_path):
    git(make_server(tmp_path, "prod"), "switch", "topic")
    assert rules(tmp_path) == LOST
    assert rules(tmp_path, "--base", "prod") == CHANGED
    assert rules(tmp_path, "--base", "none") == []


def test_unrelated_history_gives_a_warning(tmp_path):
    git(make_server(tmp_path), "checkout", "--orphan", "fresh")
    assert rules(commit(tmp_path, {"web.yaml": MOVED})) == LOST


@pytest.mark.parametrize("options", [["--depth=1"], ["--single-branch", "--origin=upstream"]])
def test_a_narrow_clone_is_told_the_command_that_mends_it(server, tmp_path, options):
    clone(server, tmp_path, *options)
    assert "updates and deletions were not checked" in run(tmp_path, "check", "--quiet").out
    assert "set-head" in run(tmp_path, "plan").out
    assert run(tmp_path, "check", "--fail-on", "warning").code == 1
    follow_the_remedy(tmp_path)
    assert rules(tmp_path) == CHANGED


@pytest.mark.parametrize(
    "name", ["GITHUB_BASE_REF", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME", "CI_DEFAULT_BRANCH"]
)
def test_ci_names_the_branch(server, tmp_path, monkeypatch, name):
    git(clone(server, tmp_path, "--depth=1"), "switch", "--detach")
    monkeypatch.setenv(name, "prod")
    follow_the_remedy(tmp_path)
    assert rules(tmp_path) == CHANGED
    monkeypatch.setenv("GITHUB_WORKSPACE", str(server))  # the job is about another repo
    assert rules(tmp_path) == LOST


def test_githubs_merge_commit_needs_only_its_parent(server, tmp_path, monkeypatch):
    git(clone(server, tmp_path), "switch", "--detach", "origin/prod")
    git(tmp_path, "merge", "--no-ff", "--no-edit", "topic")
    git(tmp_path, "remote", "remove", "origin")
    monkeypatch.setenv("GITHUB_BASE_REF", "prod")
    monkeypatch.setenv("GITHUB_REF", "refs/pull/1/merge")
    monkeypatch.setenv("GITHUB_SHA", head(tmp_path))
    assert rules(tmp_path) == CHANGED


@pytest.mark.parametrize("host", ["github", "gitlab"])
def test_a_push_to_the_default_branch_in_ci(tmp_path, monkeypatch, host):
    repo = make_server(tmp_path / "repo")
    before = head(repo)
    git(repo, "merge", "topic")
    event = json.dumps({"before": before, "repository": {"default_branch": "main"}})
    variables = {
        "github": {
            "GITHUB_EVENT_NAME": "push",
            "GITHUB_REF": "refs/heads/main",
            "GITHUB_EVENT_PATH": str(write(tmp_path, {"event": event}) / "event"),
        },
        "gitlab": {
            "CI_PIPELINE_SOURCE": "push",
            "CI_COMMIT_BRANCH": "main",
            "CI_DEFAULT_BRANCH": "main",
            "CI_COMMIT_BEFORE_SHA": before,
        },
    }
    for name, value in variables[host].items():
        monkeypatch.setenv(name, value)
    assert rules(repo) == CHANGED
    git(tmp_path, "clone", "--depth=1", repo.as_uri(), "shallow")
    follow_the_remedy(tmp_path / "shallow")
    assert rules(tmp_path / "shallow") == CHANGED


def test_a_folder_of_another_owner(server, tmp_path, monkeypatch):
    repo = clone(server, tmp_path)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(repo / ".git/global"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    follow_the_remedy(repo)
    assert rules(repo) == CHANGED


def test_a_shallow_fetch_without_a_remote_gives_a_warning(server, tmp_path):
    git(tmp_path, "init", "--initial-branch=job")
    git(tmp_path, "pull", "--depth=1", server.as_uri(), "topic")
    assert rules(tmp_path) == LOST


def test_a_remote_may_have_a_slash_in_its_name(server, tmp_path):
    assert rules(clone(server, tmp_path, "--origin=corp/hub")) == CHANGED


def test_a_broken_index(server, tmp_path):
    (clone(server, tmp_path) / ".git/index").write_text("broken")
    for arguments in ([], ["--staged"]):
        done = run(tmp_path, "check", "--fail-on", "warning", *arguments)
        assert done.code == 1
        assert "warning[base-not-found]" in done.out
        assert "run `git status`" in done.out


def test_git_fails_only_when_it_lists_all_files(server, tmp_path, monkeypatch):
    (tmp_path / "repo").mkdir()
    repo = clone(server, tmp_path / "repo")
    script = f'#!/bin/sh\n[ "$2" = -z ] && exit 128\nexec "{require("git")}" "$@"\n'
    (write(tmp_path, {"bin/git": script}) / "bin/git").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    assert "were not checked: Git cannot list the files" in run(repo, "check").out


def test_without_git(server, tmp_path, monkeypatch):
    clone(server, tmp_path)
    monkeypatch.setenv("PATH", os.devnull)
    done = run(tmp_path, "check")
    assert "warning[base-not-found]" in done.out
    assert "install Git" in done.out
    assert done.out.endswith("; no base\n")


@pytest.mark.parametrize(
    ("command", "format"),
    [
        *(("check", f) for f in ("text", "json", "markdown", "github", "gitlab", "junit", "sarif")),
        *(("plan", f) for f in ("text", "json", "markdown")),
    ],
)
def test_every_report_names_its_base_and_target(server, tmp_path, command, format):
    out = run(clone(server, tmp_path), command, "--format", format, "--target", "9.1").out
    assert "origin/prod" in out
    assert head(server)[:7] in out
    assert re.search(r'target 9\.1|"name": "9\.1"', out)
