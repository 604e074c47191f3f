"""What a reviewer reads is short, and true."""

import json
import re

import pytest

from tests.support.gitops import CHART, application, probe, vm
from tests.support.in_process import CONFIG, machine, report, run
from tests.support.programs import require
from tests.support.repos import commit, write

OVERLAYS = ("dev", "prod", "stage")
TEAM_RULE = """
    version: 1
    rules:
    - id: no-small
      summary: The class is too small.
      kinds: [VirtualMachine]
      when: spec.className == 'small'
      message: small is too small
      reason: It is slow.
      remedy: take a larger class
"""


def overlays(root, base):
    require("kustomize")
    write(root / "base", {"vm.yaml": base, "kustomization.yaml": "resources: [vm.yaml]"})
    for name in OVERLAYS:
        write(root / name, {"kustomization.yaml": f"resources: [../base]\nnamespace: {name}"})
    return write(root, {".vmgate.yaml": CONFIG})


def blocks(text):
    return len(re.findall(r"(?m)^(?:error\[|\*\*error\*\*)", text))


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_one_line_is_one_block_that_names_its_overlays(tmp_path, format):
    out = run(overlays(tmp_path, probe()), "check", "--format", format).out
    assert blocks(out) == 1
    assert "units: dev, prod, stage\n" in out
    assert "objects: VirtualMachine dev/web, prod/web, stage/web\n" in out
    assert "3 errors in 1 place" in out
    assert [finding["unit"] for finding in report(tmp_path)["findings"]] == list(OVERLAYS)


def test_a_line_that_breaks_every_overlay_is_one_block(tmp_path):
    out = run(overlays(tmp_path, vm() + "a: ["), "check").out
    assert blocks(out) == 1
    assert all(f"cannot build the overlay {name}" in out for name in OVERLAYS)


def test_a_block_keeps_what_differs_between_its_objects(tmp_path):
    require("helm")
    pool = "{{ range list 1 2 }}\n---\n" + probe("Up{{ . }}", "web-{{ . }}") + "{{ end }}"
    files = {"chart/templates/vm.yaml": pool, "app.yaml": application("path: chart")}
    out = run(write(tmp_path, CHART | files), "check").out
    assert blocks(out) == 1
    assert re.search(r'(?s)"Up1".*= for team-a/web-2: .*"Up2"', out)


def test_two_refusals_of_one_value_are_one_block(tmp_path):
    commit(tmp_path, {".vmgate.yaml": CONFIG, "db.yaml": machine(1)})
    out = run(write(tmp_path, {"db.yaml": machine(7)}), "check").out
    assert blocks(out) == 1
    assert "error[scsi-unit-reserved]" in out
    assert "= also: error[volume-setting-changed]: " in out
    assert "help: restore the value 1" in out


def test_nothing_is_said_of_the_cluster_where_it_has_no_part(tmp_path):
    entry = {"file": "vm.yaml", "object": "VirtualMachine web", "rule": "unknown-field", "count": 1}
    files = {
        ".vmgate.yaml": CONFIG + "baseline: known\nrules: {files: [ours/]}",
        "known": f'{{"vmgate-baseline": 1}}\n{json.dumps(entry)}\n',
        "ours/rules.yaml": TEAM_RULE,
        "vm.yaml": vm(),
        ".git": "gitdir: nowhere",
    }
    out = run(write(tmp_path, files), "check").out
    rules = {"no-small", "stale-baseline-entry", "base-not-found"}
    assert set(re.findall(r"(?m)^\w+\[([a-z-]+)\]", out)) == rules
    assert set(re.findall(r"(?m)^ += (\w+)", out)) == {"help", "object"}


def test_markdown_shows_a_command_as_code(tmp_path):
    out = run(write(tmp_path, {"vm.yaml": vm()}), "check", "--format", "markdown").out
    assert "run `vmgate snapshot` and" in out


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_skipped_objects_can_be_listed(tmp_path, format):
    other = "---\napiVersion: apps/v1\nkind: Deployment\nmetadata: {name: api}\n"
    write(tmp_path, {"vm.yaml": vm() + other})
    line = "vm.yaml:10: Deployment api"
    assert line not in run(tmp_path, "check", "--format", format).out
    assert line in run(tmp_path, "check", "--format", format, "--show-skipped").out
    assert [each["name"] for each in report(tmp_path)["skipped_objects"]] == ["api"]


def test_an_empty_mapping_is_not_called_null(tmp_path):
    manifest = vm(more="bootstrap: {sysprep: {sysprep: {}}}").replace("v1alpha5", "v1alpha3")
    write(tmp_path, {"vm.yaml": manifest})
    [finding] = report(tmp_path, "--target", "9.0", "--apply", "server")["findings"]
    assert (finding["rule"], finding["stage"]) == ("wrong-type", "next-apply")
    assert "null" not in finding["message"]
    assert "spec.bootstrap.sysprep.sysprep" in finding["help"]
