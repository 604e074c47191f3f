import re

import pytest

from tests.documents.leaks import RAW, SECRET, VM, leaks
from tests.support.in_process import machine, run
from tests.support.programs import require
from tests.support.repos import write
from vmgate.apiserver.crds import bundle
from vmgate.documents.field_names import FIELD_NAMES
from vmgate.guest.cloud_init.keys import CLOUD_CONFIG
from vmgate.report import FORMATS


def test_no_slip_shows_a_secret(tmp_path):
    shown, reports = leaks(tmp_path, 200)
    assert "unknown-field" in reports["json"]
    assert shown == []


SCRIPT = VM + "    linuxPrep:\n      scriptText:\n        value: |\n          a b\n"
FILE = VM + "    cloudInit:\n      cloudConfig:\n        write_files:\n        - content: |\n"


@pytest.mark.parametrize("rest", ["", "            more: text\n"], ids=["last", "inner"])
@pytest.mark.parametrize(
    ("above", "level"),
    [(SCRIPT, 10), (FILE + "            a b\n", 12), (f"{VM}{RAW}  user-data: |\n    #!sh\n", 4)],
    ids=["script", "file", "Secret"],
)
def test_a_line_that_is_indented_too_little_is_not_shown(tmp_path, above, level, rest):
    texts = (f"{above}{' ' * indent}{SECRET}: {SECRET}\n{rest}" for indent in range(level))
    write(tmp_path, {f"{n}.yaml": t.replace(": web", f": web{n}") for n, t in enumerate(texts)})
    for name in ("text", "json"):
        done = run(tmp_path, "check", "--format", name)
        assert done.code == 1
        assert SECRET not in done.out


@pytest.mark.parametrize("key", ["packages", "write_file", "powerState"])
def test_a_misplaced_or_misspelt_field_is_named(tmp_path, key):
    write(tmp_path, {"a.yaml": f"{VM}    cloudInit:\n      cloudConfig:\n        {key}: []\n"})
    assert f'"{key}"' in run(tmp_path, "check").out


def field_names(schema):
    for name, field in schema.get("items", schema).get("properties", {}).items():
        yield from (name, *field_names(field))


def test_every_field_around_the_bootstrap_data_may_be_shown():
    names = set(CLOUD_CONFIG.keys)
    for number in range(1, 7):
        vm = bundle.schema("latest", "virtualmachines.vmoperator.vmware.com", f"v1alpha{number}")
        spec = vm["properties"]["spec"]["properties"]
        names.update(spec, field_names(spec.get("bootstrap", {})))
    assert {name.lower() for name in names} <= FIELD_NAMES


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


def test_kustomizes_complaint_has_no_bytes_of_an_env_file(tmp_path):
    require("kustomize")
    overlay = "resources: [vm.yaml]\nsecretGenerator: [{name: a, envs: [env]}]"
    write(tmp_path, {"kustomization.yaml": overlay, "vm.yaml": machine(0), "env": b"a=b\xff"})
    assert "line has invalid utf8" in run(tmp_path, "check").out
