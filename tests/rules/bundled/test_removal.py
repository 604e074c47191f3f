"""What pruning would delete."""

import pytest

from tests.support.gitops import application
from tests.support.objects import claim, grades, vm, volume
from vmgate.values import merge_patch

PRUNING = application("path: vms", "syncPolicy: {automated: {prune: true}}")
KEPT = {"argocd.argoproj.io/sync-options": "Prune=false"}


def deployed(*objects, app=PRUNING):
    return {"app": app, "vms/all.yaml": [vm("other", className="large"), *objects]}


@pytest.mark.parametrize(
    ("app", "annotations", "severity"),
    [
        (PRUNING, None, "error"),
        (PRUNING, KEPT, "warning"),
        (application("path: vms"), None, "warning"),
    ],
    ids=["pruned", "guarded", "manual"],
)
def test_a_removed_vm_is_an_error_once_it_is_pruned(repo, app, annotations, severity):
    findings = repo.check(deployed(vm(annotations=annotations), app=app), **deployed(app=app))
    assert grades(findings) == [("vm-removed", severity)]
    assert "rename" not in findings[0]["message"]


def test_it_can_be_acknowledged(repo):
    config = {"rules": {"params": {"vm-removed": {"acknowledged": ["team-a/db"]}}}}
    findings = repo.check(deployed(vm(), vm("web")), config, **deployed())
    assert [finding["object"]["name"] for finding in findings] == ["web"]


def test_a_rename_is_called_one(repo):
    before, after = (vm(name, network={"hostName": name}) for name in ("old", "new"))
    (finding,) = repo.check({"before": before}, after=after)
    assert repo.line(finding) == ("before.yaml", "name: old")
    assert '"new" has the same spec, which looks like a rename' in finding["message"]


def test_a_move_to_another_file_removes_nothing(repo):
    assert repo.check({"before": vm()}, after=vm()) == []


def test_a_claim_that_no_vm_uses_may_go(repo):
    assert repo.check(deployed(claim("cache")), **deployed()) == []


def test_a_claim_that_a_vm_still_uses(repo):
    machine = vm(volumes=[volume("data")])
    findings = repo.check(deployed(machine, claim("data")), **deployed(machine))
    assert sorted(grades(findings)) == [("claim-not-found", "error"), ("claim-removed", "error")]


def test_a_claim_that_goes_with_its_vm_is_named(repo):
    (finding,) = repo.check(deployed(vm(volumes=[volume("data")]), claim("data")), **deployed())
    assert "and its claims data" in finding["message"]


def test_a_claim_that_is_renamed_in_both_places(repo):
    before, after = (deployed(vm(volumes=[volume("data", n)]), claim(n)) for n in ("old", "new"))
    (finding,) = repo.check(before, **after)
    assert (finding["rule"], finding["severity"]) == ("claim-removed", "error")
    assert "looks like a rename" in finding["message"]


@pytest.mark.parametrize(("annotations", "severity"), [({}, "error"), (KEPT, "warning")])
def test_a_claim_that_leaves_its_vm_and_git_is_graded_by_its_own_guard(repo, annotations, severity):
    disk = claim("data")
    disk["metadata"]["annotations"] = annotations
    before = deployed(vm(volumes=[volume("data"), volume("logs")]), disk)
    findings = repo.check(before, **deployed(vm(volumes=[volume("logs")])))
    assert grades(findings) == [("claim-removed", severity)]
    assert findings[0]["object"]["kind"] == "PersistentVolumeClaim"
    assert 'which VM "db" used' in findings[0]["message"]


def test_a_twin_that_was_always_there_is_no_rename(repo):
    (finding,) = repo.check({"a": vm("web-1"), "b": vm("web-2")}, b=vm("web-2"))
    assert "rename" not in finding["message"]


def test_a_rename_is_seen_among_twins(repo):
    (finding,) = repo.check({"a": vm("web-1"), "b": vm("web-2")}, a=vm("web-3"), b=vm("web-2"))
    assert '"web-3" has the same spec' in finding["message"]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [(None, "team-a", []), ("team-a", None, []), ("team-a", "team-b", ["vm-removed"])],
)
def test_only_a_namespace_that_is_known_to_differ_makes_another_vm(repo, before, after, expected):
    old, new = (merge_patch(vm(), {"metadata": {"namespace": name}}) for name in (before, after))
    assert [finding["rule"] for finding in repo.check({"vm": old}, vm=new)] == expected
