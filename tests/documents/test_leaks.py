import re

from tests.documents.leaks import leaks
from tests.support.in_process import machine, run
from tests.support.programs import require
from tests.support.repos import write
from vmgate.report import FORMATS


def test_no_slip_shows_a_secret(tmp_path):
    shown, reports = leaks(tmp_path, 200)
    assert "unknown-field" in reports["json"]
    assert shown == []


def test_no_format_shows_a_login_or_a_runners_command(tmp_path):
    value = "'##vso[a] ##teamcity[b] https://u:hunter/2@h'"
    write(tmp_path, {"a.yaml": machine(0) + f"  powerState: {value}\n"})
    for name in FORMATS:
        said = run(tmp_path, "check", "--format", name).out
        assert "teamcity" in said
        assert not re.search(r"##vso\[|##teamcity\[|hunter", said), name


def test_helms_complaint_is_masked(tmp_path):
    require("helm")
    chart = {
        "Chart.yaml": "{apiVersion: v2, name: a, version: 1.0.0}",
        "values.yaml": "password: hunter2",
        "templates/vm.yaml": machine(0) + '{{ fail (printf "weak: %s" .Values.password) }}',
    }
    assert "weak: ***" in run(write(tmp_path, chart), "check").out
