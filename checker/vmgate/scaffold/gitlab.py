"""The job for GitLab CI, and what the repo's own pipeline needs beside it."""

import os
import re
from typing import Any

from vmgate.scaffold.model import InstallSource, ProposedFile, quoted, read
from vmgate.storage import bundled

JOB = ".gitlab/vmgate.yml"

_PIPELINE = ".gitlab-ci.yml"
_INCLUDE = f"include:\n  - local: {JOB}\n"
_WORKFLOW_RULES = """\
# Without these rules, a push to a merge request starts a second pipeline for vmgate.
workflow:
  rules:
    - if: $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS && $CI_PIPELINE_SOURCE == "push"
      when: never
    - when: always
"""
# An entry of `only`, or an `if` of `rules`, that a push to a topic branch does not meet.
_NOT_A_TOPIC_BRANCH = re.compile(
    r"""merge_requests|tags|schedules|main|master|\$CI_COMMIT_TAG|\$CI_MERGE_REQUEST_I?ID"""
    r"""|\$CI_PIPELINE_SOURCE *== *["'](merge_request_event|schedule)["']"""
    r"""|\$CI_COMMIT_(BRANCH|REF_NAME) *== *(\$CI_DEFAULT_BRANCH|["'](main|master)["'])"""
)


def files(root: str, source: InstallSource) -> list[ProposedFile]:
    job = read(os.path.join(bundled("hooks"), "gitlab", "vmgate.yml"))
    job = job.replace("VMGATE_REV: HEAD", f"VMGATE_REV: {quoted(source.rev)}")
    job = job.replace('VMGATE_REPO: ""', f"VMGATE_REPO: {quoted(source.shared_url)}")
    for switch in ("VMGATE_CHANGED", "VMGATE_COMMENT"):
        job = job.replace(f'{switch}: "false"', f'{switch}: "true"')
    additions = [("vmgate", _INCLUDE)]
    if _starts_two_pipelines(_pipeline(root)):
        additions.append((_WORKFLOW_RULES, _WORKFLOW_RULES))
    return [ProposedFile(JOB, job), ProposedFile(_PIPELINE, _INCLUDE, tuple(additions))]


def advice(root: str) -> list[str]:
    steps = ["for a note on each merge request, set the masked CI variable VMGATE_TOKEN"]
    pipeline = _pipeline(root)
    if _starts_two_pipelines(pipeline):
        steps.append(
            f"add `workflow:rules` to {_PIPELINE}, and see that each job with its own `rules` or"
            " `only` runs in merge request pipelines if it should"
        )
    elif (rules := _workflow_rules(pipeline)) and "merge_request" not in str(rules).lower():
        steps.append(
            f"see that `workflow:rules` in {_PIPELINE} lets a push to a merge request start a"
            " merge request pipeline, which vmgate needs, and no branch pipeline"
        )
    return steps


def _pipeline(root: str) -> dict[str, Any]:
    import yaml

    try:
        # This loader takes any tag, such as !reference.
        value = yaml.load(read(os.path.join(root, _PIPELINE)), yaml.BaseLoader)
    except yaml.YAMLError:
        return {}
    return value if isinstance(value, dict) else {}


def _workflow_rules(pipeline: dict[str, Any]) -> Any:
    workflow = pipeline.get("workflow")
    return isinstance(workflow, dict) and workflow.get("rules")


def _starts_two_pipelines(pipeline: dict[str, Any]) -> bool:
    """Our job starts a merge request pipeline. Jobs that are not in sight may start the other."""
    if _workflow_rules(pipeline):
        return False
    includes = pipeline.get("include") or []
    return any(
        "vmgate" not in str(include)
        for include in (includes if isinstance(includes, list) else [includes])
    ) or any(
        _may_run_on_a_topic_branch(job)
        for name, job in pipeline.items()
        if isinstance(job, dict)
        and job.keys() & {"script", "run", "trigger", "extends", "<<"}
        and not name.startswith((".", "vmgate"))
    )


def _may_run_on_a_topic_branch(job: dict[str, Any]) -> bool:
    entries = job.get("rules") or job.get("only")
    if not isinstance(entries, list):
        return True
    conditions = (
        entry.get("if") if isinstance(entry, dict) else entry
        for entry in entries
        if not (isinstance(entry, dict) and entry.get("when") == "never")
    )
    return not all(_NOT_A_TOPIC_BRANCH.fullmatch(str(condition)) for condition in conditions)
