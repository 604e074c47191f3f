"""A rule's `condition` reaches the reports."""

import jsonschema
import pytest

from tests.support.in_process import machine, report, run
from tests.support.repos import write
from vmgate.report.schema import SCHEMA

RULES = """\
version: 1
rules:
- id: stuck
  kinds: [VirtualMachine]
  summary: The VM is stuck.
  reason: It waits.
  remedy: mend it
  condition: {type: "{metadata.name == 'db' ? 'Ready' : ''}", reason: "No{spec.className}"}
"""


@pytest.fixture
def repo(tmp_path):
    files = {".vmgate.yaml": "target: latest\napply: server\nrules: {files: [rules.yaml]}\n"}
    files |= {f"{name}.yaml": machine(0, name=name) for name in ("db", "web")}
    return write(tmp_path, {**files, "rules.yaml": RULES})


def test_json_has_the_condition_unless_its_type_is_empty(repo):
    answer = report(repo)
    jsonschema.validate(answer, SCHEMA)
    conditions = [finding.get("condition") for finding in answer["findings"]]
    assert conditions == [{"type": "Ready", "reason": "Nosmall"}, None]


@pytest.mark.parametrize("name", ["text", "markdown"])
def test_reports_for_people_name_the_condition(repo, name):
    shown = run(repo, "check", "--format", name).out
    assert shown.count("condition: Ready will be False, with the reason Nosmall") == 1
