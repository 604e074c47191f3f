"""What vmgate cannot name or build in a change does not hide a removal beside it."""

from tests.support.gitops import CHART, application, not_checked, release, vm
from tests.support.in_process import report
from tests.support.programs import require
from tests.support.repos import commit, vmgate, write

BASE = {
    "app.yaml": application("path: vms", "syncPolicy: {automated: {prune: true}}"),
    "vms/db.yaml": vm("db"),
    "vms/web.yaml": vm("web"),
}


def removed(root):
    findings = report(root)["findings"]
    return [(f["object"]["name"], f["severity"]) for f in findings if f["rule"] == "vm-removed"]


def test_a_vm_that_gives_way_to_a_remote_resource_may_be_deleted(tmp_path):
    require("kustomize")
    commit(tmp_path, {**BASE, "vms/kustomization.yaml": "resources: [db.yaml, web.yaml]"})
    remote = "resources: [web.yaml, 'https://example.com/more.yaml']"
    assert removed(write(tmp_path, {"vms/kustomization.yaml": remote})) == [("db", "warning")]


def test_a_generated_name_is_never_that_of_a_removed_vm(tmp_path):
    replace = "annotations: {argocd.argoproj.io/sync-options: Replace=true}"
    generated = vm("db-", metadata=replace).replace("  name:", "  generateName:")
    assert removed(write(commit(tmp_path, BASE), {"vms/db.yaml": generated})) == [("db", "error")]


def test_removing_a_release_that_cannot_be_built_is_not_checked(tmp_path):
    commit(tmp_path, {**CHART, "release.yaml": release("postRenderers: [{kustomize: {}}]")})
    listed = 'whether the HelmRelease "pool" deletes its VMs'
    assert listed not in not_checked(report(tmp_path))
    (tmp_path / "release.yaml").unlink()
    assert listed in not_checked(report(tmp_path))
    assert listed in vmgate(tmp_path, "plan").stdout
