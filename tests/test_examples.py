"""The two introductory examples do what they say, where they stand."""

import re
from pathlib import Path

import pytest

from tests.support.repos import check, spots, vmgate

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples"


def test_the_starter_repo_passes():
    report = check(EXAMPLES / "starter", "--base", "none")
    assert report["findings"] == []
    (db,) = [obj for obj in report["objects"] if obj["name"] == "db"]
    assert db["slots"] == {"volumes": {"data": "SCSI 0:1", "logs": "SCSI 1:0"}, "cdrom": {}}


def test_the_faulty_repo_shows_each_fault_at_its_line():
    assert spots(check(EXAMPLES / "faults", "--base", "none")) == [
        ("class-size-outside-policy", "analytics.yaml", 9),
        ("scsi-unit-reserved", "db.yaml", 18),
        ("service-protocol-invalid", "service.yaml", 11),
        ("unknown-field", "web.yaml", 12),
        ("gateway-without-address", "web.yaml", 16),
    ]


@pytest.mark.parametrize("name", ["faults", "openshift", "starter"])
def test_an_example_does_not_see_the_objects_of_the_tests(name):
    reasons = [gap["why"] for gap in check(EXAMPLES / name, "--base", "none")["not_checked"]]
    assert [why for why in reasons if "several files" in why] == []


def test_the_readme_shows_real_output():
    """Another test keeps the sample of docs/plan.md true."""
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    finding, plan, commands = re.findall(r"(?s)```(?:sh)?\n(.*?)```", readme)[:3]
    assert finding in vmgate(ROOT, *commands.splitlines()[0].split()[2:]).stdout
    sample = (ROOT / "docs/plan.md").read_text(encoding="utf-8").splitlines()
    assert [line for line in plan.splitlines() if line not in sample] == []
