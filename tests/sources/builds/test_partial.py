"""Overlays that lack a part, files that are left out, and faults in other people's files."""

import pytest

from tests.support.gitops import application, flux, not_checked, probe, probed, vm
from tests.support.in_process import found, report
from tests.support.programs import require
from tests.support.repos import commit, write

REMOTE = "https://git.example.com/agent.git//deploy"
CHART = "helmCharts: [{name: agent, repo: 'https://charts.example.com'}]\n"
AGENT = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: agent}\nspec: {replicas: 2}\n"


@pytest.fixture(autouse=True)
def _kustomize():
    require("kustomize")


@pytest.mark.parametrize(
    ("kustomization", "gap"),
    [
        (f"resources: [vm.yaml]\n{CHART}", 'the chart "agent" in vms/kustomization.yaml'),
        (f"resources: [vm.yaml, '{REMOTE}']", f"the remote {REMOTE} in"),
        ("resources: [generated.yaml, vm.yaml]", "vms/generated.yaml in"),
        ("resources: [vm.yaml, ../charts]", 'the chart "agent" in charts/kustomization.yaml'),
        (
            "resources: [vm.yaml]\nconfigMapGenerator: [{name: init, files: [user-data]}]",
            'the ConfigMap "init" in',
        ),
    ],
)
def test_only_the_missing_part_is_not_checked(tmp_path, kustomization, gap):
    files = {
        ".gitignore": "generated.yaml\nuser-data\n",
        "vms/kustomization.yaml": kustomization,
        "vms/vm.yaml": probe(),
        "charts/kustomization.yaml": CHART,
    }
    result = report(write(tmp_path, files))
    assert probed(result, "file") == [("vms/vm.yaml",)]
    assert len(result["findings"]) == 1
    assert gap in not_checked(result)


@pytest.mark.parametrize("field", ["patches: [{path: p.yaml}]", "patchesStrategicMerge: [p.yaml]"])
def test_a_patch_of_the_missing_part_is_dropped_and_the_others_apply(tmp_path, field):
    files = {
        "base/kustomization.yaml": f"namePrefix: a-\nresources: [vm.yaml, '{REMOTE}']",
        "base/vm.yaml": vm(),
        "prod/kustomization.yaml": f"resources: [../base]\n{field}\n"
        "configMapGenerator: [{name: agent, behavior: merge, literals: [a=b]}]",
        "prod/p.yaml": f"{AGENT}---\n{probe('Patched', 'a-web')}",
    }
    result = report(write(tmp_path, files))
    assert probed(result, "value", "file") == [("Patched", "prod/p.yaml")]


def test_a_deployers_own_patch_of_the_missing_part_is_dropped(tmp_path):
    files = {
        "sync.yaml": flux("vms", f"targetNamespace: b\npatches: [{{patch: {AGENT!r}}}]").replace(
            "'", '"'
        ),
        "vms/kustomization.yaml": f"resources: [vm.yaml]\n{CHART}",
        "vms/vm.yaml": probe(),
    }
    assert probed(report(write(tmp_path, files)), "namespace") == [("b",)]


def test_a_part_that_may_change_the_rest_stops_the_build(tmp_path):
    files = {"kustomization.yaml": f"resources: [vm.yaml]\ncomponents: ['{REMOTE}']"}
    result = report(write(tmp_path, {**files, "vm.yaml": probe()}))
    assert not result["findings"]
    assert "the overlay .: it needs the remote" in not_checked(result)


def test_a_deployer_lacks_what_git_ignores(tmp_path):
    files = {
        ".gitignore": "generated.yaml\n",
        "app.yaml": application("path: vms"),
        "vms/kustomization.yaml": f"resources: [vm.yaml, generated.yaml]\n{CHART}",
        "vms/vm.yaml": vm(),
    }
    assert "build-failed" in found(write(tmp_path, files))


@pytest.mark.parametrize(("version", "is_removed"), [("v1", True), ("v2", False)])
def test_a_vm_counts_as_removed_unless_the_missing_part_changed(tmp_path, version, is_removed):
    before = f"resources: [a.yaml, b.yaml, '{REMOTE}?ref=v1']"
    commit(tmp_path, {"kustomization.yaml": before, "a.yaml": vm("a"), "b.yaml": vm("b")})
    (tmp_path / "b.yaml").unlink()
    write(tmp_path, {"kustomization.yaml": f"resources: [a.yaml, '{REMOTE}?ref={version}']"})
    assert ("vm-removed" in found(tmp_path)) is is_removed


@pytest.mark.parametrize(
    ("around", "new"),
    [
        ({"vms/kustomization.yaml": "resources: [db.yaml]"}, "vms/web.yaml"),
        ({"kustomization.yaml": "resources: [vms/db.yaml]"}, "vms/web.yaml"),
        ({"app.yaml": application("path: vms")}, "vms/more/web.yaml"),
        ({"app.yaml": application("path: vms, directory: {include: db.*}")}, "vms/web.yaml"),
    ],
)
def test_a_new_vm_that_is_left_out_is_a_warning_once(tmp_path, around, new):
    write(commit(tmp_path, {**around, "vms/db.yaml": vm("db")}), {new: vm()})
    findings = report(tmp_path, "--new-only")["findings"]
    assert [(f["rule"], f["severity"], f["file"]) for f in findings] == [
        ("vm-not-deployed", "warning", new)
    ]
    assert not found(commit(tmp_path))


def test_faults_in_other_software_do_not_fail_the_gate(tmp_path):
    files = {
        "vm.yaml": vm(),
        "vendor/crd.yaml": "kind: Namespace\napiVersion: apiextensions.k8s.io/v1\n"
        "kind: CustomResourceDefinition\nmetadata: {name: widgets.example.com}\n",
        "agent/kustomization.yaml": "resources: [agent.yaml, gone.yaml]",
        "agent/agent.yaml": AGENT,
    }
    result = report(write(tmp_path, files))
    assert [(f["rule"], f["severity"]) for f in result["findings"]] == [
        ("duplicate-key", "warning")
    ]
    assert "agent/gone.yaml does not exist" in not_checked(result)


def test_nothing_is_absent_that_the_missing_part_may_hold(tmp_path):
    files = {
        ".vmgate.yaml": "namespace: team-a\ncluster: {complete: true}\n",
        "kustomization.yaml": "resources: [vm.yaml]\n",
        "vm.yaml": vm(),
    }
    assert found(write(tmp_path, files))
    assert not found(write(tmp_path, {"kustomization.yaml": f"resources: [vm.yaml]\n{CHART}"}))
