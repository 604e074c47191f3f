"""The template's own scripts, given what a runner would give them."""

import json
from xml.etree import ElementTree

import pytest

from tests.hooks.project import CONFIG, vm
from tests.hooks.runners import JOB, run_gitlab
from tests.support.repos import commit, git

NO_COMMIT = "0" * 40


@pytest.fixture
def repo(tmp_path):
    """The last commit adds a second faulty VM."""
    commit(tmp_path, CONFIG | {"old.yaml": vm("old", "Sideways")})
    return commit(tmp_path, {"web.yaml": vm(power="Sideways")})


def run(root, scripts, **variables):
    return run_gitlab(root, scripts, VMGATE_ARGS="--new-only", **variables)


@pytest.mark.slow
def test_a_merge_request_from_install_to_reports(repo, published, tmp_path_factory):
    done = run(
        repo,
        JOB["before_script"] + JOB["script"],
        VMGATE_REPO=published.as_uri(),
        CI_MERGE_REQUEST_DIFF_BASE_SHA=git(repo, "rev-parse", "HEAD~").strip(),
        TMPDIR=str(tmp_path_factory.mktemp("job")),
    )
    assert done.returncode == 1, done.stderr
    reports = JOB["artifacts"]["reports"]
    entries = json.loads((repo / reports["codequality"]).read_text())
    assert {"path": "web.yaml", "lines": {"begin": 10}} in [entry["location"] for entry in entries]
    assert ElementTree.parse(repo / reports["junit"]).getroot().get("failures") == "1"


@pytest.mark.parametrize(
    ("source", "before", "errors"),
    [("push", "HEAD~", 1), ("push", NO_COMMIT, 2), ("schedule", NO_COMMIT, 0)],
)
def test_the_default_branch(repo, source, before, errors):
    done = run(repo, JOB["script"], CI_PIPELINE_SOURCE=source, CI_COMMIT_BEFORE_SHA=before)
    assert (done.returncode, done.stdout.count("error[")) == (bool(errors), errors), done.stderr


@pytest.mark.parametrize(("before", "warns"), [("a" * 40, True), (NO_COMMIT, False)])
def test_a_commit_that_is_gone_gives_a_warning(repo, before, warns):
    done = run(repo, JOB["script"], CI_PIPELINE_SOURCE="push", CI_COMMIT_BEFORE_SHA=before)
    assert ("updates were not checked" in done.stderr) == warns


@pytest.mark.parametrize(
    ("variables", "shows_old_fault"),
    [
        ({"CI_MERGE_REQUEST_IID": "7"}, True),
        ({"CI_MERGE_REQUEST_IID": "7", "VMGATE_CHANGED": "true"}, False),
        ({"VMGATE_CHANGED": "true"}, True),
    ],
)
def test_changed_is_for_merge_requests_that_ask_for_it(repo, variables, shows_old_fault):
    push = {"CI_PIPELINE_SOURCE": "push", "CI_COMMIT_BEFORE_SHA": "HEAD~"}
    done = run_gitlab(repo, JOB["script"], **push, **variables)
    assert "web.yaml" in done.stdout, done.stderr
    assert ("old.yaml" in done.stdout) == shows_old_fault


def test_an_unset_source_is_named(repo):
    assert "VMGATE_REPO: set it to" in run(repo, JOB["before_script"]).stderr
