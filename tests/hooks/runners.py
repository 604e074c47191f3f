"""Runs the scripts of the Action and of the GitLab job, given what a runner would give them."""

import os
import re
import shutil
import subprocess
import sys

import yaml

from tests.hooks.project import PATH, ROOT
from tests.support.programs import require
from tests.support.repos import write

ACTION = yaml.safe_load((ROOT / "hooks/github/action.yml").read_text())
STEPS = {step["id"]: step for step in ACTION["runs"]["steps"]}
JOB = yaml.safe_load((ROOT / "hooks/gitlab/vmgate.yml").read_text())["vmgate"]


def bash(script, folder, variables):
    command = [require("bash"), "-eo", "pipefail", "-c", script]
    env = {**os.environ, **variables}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, encoding="utf-8")


def run_gitlab(root, scripts, **variables):
    return bash("\n".join(scripts), root, {"PATH": PATH, **JOB["variables"], **variables})


class Job:
    """One use of the Action. `context` holds what its expressions can read."""

    def __init__(self, workspace, temp):
        self.workspace, self.temp = workspace, temp
        self.context = {f"inputs.{name}": i["default"] for name, i in ACTION["inputs"].items()}
        self.context["github.event.repository.default_branch"] = "main"
        self.context["steps.python.outputs.python-path"] = sys.executable
        self.context["steps.install.outputs.vmgate"] = shutil.which("vmgate", path=PATH)

    def evaluate(self, text):
        return re.sub(
            r"\$\{\{ (\S+) \}\}", lambda name: self.evaluate(self.context.get(name[1], "")), text
        )

    def run(self, name, **variables):
        outputs = write(self.temp, {"outputs": ""}) / "outputs"
        env = {
            "GITHUB_ACTION_PATH": str(ROOT / "hooks/github"),
            "GITHUB_BASE_REF": "",
            "GITHUB_OUTPUT": str(outputs),
            "GITHUB_PATH": str(self.temp / "path"),
            "GITHUB_STEP_SUMMARY": str(self.temp / "summary"),
            "RUNNER_TEMP": str(self.temp),
            **variables,
            **{key: self.evaluate(value) for key, value in STEPS[name]["env"].items()},
        }
        done = bash(STEPS[name]["run"], self.workspace, env)
        for line in outputs.read_text().splitlines():
            key, _, value = line.partition("=")
            self.context[f"steps.{name}.outputs.{key}"] = value
        self.context[f"steps.{name}.outcome"] = "failure" if done.returncode else "success"
        return done

    def run_all(self, names, **variables):
        """Runs those of the steps whose `if` holds, and adds up what they give."""
        total = subprocess.CompletedProcess(names, 0, "", "")
        for name in names:
            condition = STEPS[name].get("if")
            if self._holds(condition) if condition else total.returncode == 0:
                done = self.run(name, **variables)
                total.returncode = total.returncode or done.returncode
                total.stdout += done.stdout
                total.stderr += done.stderr
        return total

    def _holds(self, condition):
        first, *terms = condition.strip("${} ").split(" && ")
        assert first == "!cancelled()"
        return all(
            self.context.get(name) == value.strip("'") if value else self.context.get(name)
            for name, _, value in (term.partition(" == ") for term in terms)
        )

    def base(self, **variables):
        done = self.run("base", **variables)
        assert done.returncode == 0, done.stderr
        return self.context["steps.base.outputs.base"]
