"""The action's own scripts, given what a runner would give them."""

import shutil
import subprocess

import pytest
import yaml

from tests.hooks.project import CONFIG, ROOT, vm
from tests.hooks.runners import ACTION, STEPS, Job
from tests.support.programs import require
from tests.support.repos import commit, git, write

PULL_REQUEST = {"GITHUB_EVENT_NAME": "pull_request", "GITHUB_BASE_REF": "main"}


@pytest.fixture
def job(tmp_path):
    """A shallow checkout of a branch that adds a fault to one which `main` has."""
    origin = commit(tmp_path / "origin", CONFIG | {"my vms/old.yaml": vm("old", "Sideways")})
    git(origin, "switch", "--quiet", "--create", "topic")
    commit(origin, {"my vms/web.yaml": vm(power="Sideways"), "other/db.yaml": vm("db")})
    git(tmp_path, "clone", "--quiet", "--depth=1", origin.as_uri(), "workspace")
    return Job(tmp_path / "workspace", tmp_path / "temp")


def test_actionlint_accepts_a_workflow_that_uses_it(tmp_path):
    def lint(inputs):
        step = {"uses": "./action", "with": inputs}
        jobs = {"check": {"runs-on": "ubuntu-latest", "steps": [step]}}
        write(tmp_path, {".github/workflows/a.yml": yaml.dump({"on": "push", "jobs": jobs})})
        return subprocess.run([require("actionlint")], cwd=tmp_path).returncode

    shutil.copytree(ROOT / "hooks/github", commit(tmp_path) / "action")
    assert lint(dict.fromkeys(ACTION["inputs"], "x")) == 0
    assert lint({"no-such-input": "x"}) == 1


def test_actionlint_accepts_its_steps(tmp_path):
    # actionlint reads the steps of a workflow, but not those of an action.
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    jobs = {"check": {"runs-on": "ubuntu-latest", "steps": list(STEPS.values())}}
    workflow = yaml.dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": jobs})
    subprocess.run(
        [require("actionlint"), "-shellcheck=", "-"], input=workflow.encode(), check=True
    )


def test_nothing_is_pasted_into_a_script():
    assert not any("${{" in step.get("run", "") for step in STEPS.values())


@pytest.mark.slow
def test_install(job, published):
    action = str(published / "hooks/github")
    done = job.run("install", GITHUB_ACTION_PATH=action)
    assert done.returncode == 0, done.stderr
    assert job.context["steps.install.outputs.vmgate"].startswith(str(job.temp))
    job.context["steps.base.outputs.base"] = "none"
    assert "3 objects checked" in job.run("check").stdout


def test_a_pull_request_is_judged_against_its_base(job):
    job.context |= {"inputs.paths": "my vms\n", "inputs.check-args": "--new-only"}
    assert job.base(**PULL_REQUEST) == "refs/remotes/origin/main"
    done = job.run("check")
    assert done.returncode == 1, done.stderr
    assert "\n::error file=my vms/web.yaml,line=10," in done.stdout
    assert "2 objects checked" in done.stdout
    assert "1 pre-existing" in done.stdout


@pytest.mark.parametrize(
    ("inputs", "event", "shows_old_fault"),
    [
        ({}, PULL_REQUEST, True),
        ({"inputs.changed": "true"}, PULL_REQUEST, False),
        ({"inputs.changed": "true"}, {"GITHUB_EVENT_NAME": "push"}, True),
        ({"inputs.changed": "true", "inputs.args": "--no-new-only"}, PULL_REQUEST, True),
    ],
)
def test_changed_is_for_pull_requests_that_ask_for_it(job, inputs, event, shows_old_fault):
    job.context |= inputs
    done = job.run_all(["base", "check", "plan"], **event)
    assert "::error file=my vms/web.yaml" in done.stdout, done.stderr
    assert ("::error file=my vms/old.yaml" in done.stdout) == shows_old_fault
    assert job.context["steps.plan.outcome"] == "success"


def test_arguments_are_words_and_never_code(job):
    job.context |= {"inputs.base": "none", "inputs.args": "--ignore\n unsupported-value"}
    job.base(**PULL_REQUEST)
    assert job.run("check").returncode == 0
    job.context["inputs.args"] = "$(touch${IFS}ran) *"
    assert job.run("check").returncode == 2
    assert not (job.workspace / "ran").exists()


def test_the_plan_goes_to_the_job_summary(job):
    job.base(**PULL_REQUEST)
    done = job.run("plan")
    assert done.returncode == 0, done.stderr
    assert "web" in (job.temp / "summary").read_text(encoding="utf-8")


def test_the_base_of_other_events(job, tmp_path):
    earlier = git(tmp_path / "origin", "rev-parse", "main").strip()
    push = {"GITHUB_EVENT_NAME": "push", "GITHUB_REF": "refs/heads/main"}
    job.context["github.event.before"] = earlier
    assert job.base(**push) == earlier
    assert job.base(**push | {"GITHUB_REF": "refs/heads/topic"}) == "refs/remotes/origin/main"
    job.context["github.event.before"] = "0" * 40
    assert job.base(**push) == "none"
    assert "::warning" not in job.run("base", **push).stdout
    job.context["github.event.before"] = "a" * 40
    assert "::warning title=base-not-found::" in job.run("base", **push).stdout
    job.context["github.event.merge_group.base_sha"] = earlier
    assert job.base(GITHUB_EVENT_NAME="merge_group") == earlier
