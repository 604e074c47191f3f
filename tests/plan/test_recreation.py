"""A VM that its deployer creates anew is never shown as changed in place."""

from tests.support.gitops import application, vm
from tests.support.in_process import run
from tests.support.repos import commit, write


def test_taking_force_and_replace_off_replaces_the_vm(tmp_path):
    forced = "annotations: {argocd.argoproj.io/sync-options: 'Force=true,Replace=true'}"
    commit(tmp_path, {"app.yaml": application("path: vms"), "vms/web.yaml": vm(metadata=forced)})
    plan = run(write(tmp_path, {"vms/web.yaml": vm()}), "plan").out
    assert "-/+ replace VM team-a/web" in plan
    assert "by the live object's sync options" in plan
    assert "0 to create, 0 to change, 1 to replace" in plan
