"""What the examples of the rules on the operator's reconcile do not show."""

import pytest

from tests.support.in_process import report
from tests.support.repos import write
from vmgate.rules.files.examples import as_yaml

NOT_CREATED = {"type": "VirtualMachinesCreated", "reason": "VirtualMachineCreationFailed"}
PLAIN = {"className": "small", "imageName": "vmi-1", "storageClass": "gold"}
RAW = {"cloudInit": {"rawCloudConfig": {"name": "boot", "key": "user-data"}}}


def thing(kind, name, version=5, **content):
    is_ours = kind.startswith("VirtualMachine")
    return {
        "apiVersion": f"vmoperator.vmware.com/v1alpha{version}" if is_ours else "v1",
        "kind": kind,
        "metadata": {"name": name, "namespace": "team-a"},
        **content,
    }


def vm(name="db", version=5, **spec):
    return thing("VirtualMachine", name, version, spec=PLAIN | spec)


def replica_set(name="web", replicas=2, **spec):
    template = {"metadata": {"labels": {"app": "web"}}, "spec": PLAIN | spec}
    selector = {"matchLabels": {"app": "web"}}
    content = {"replicas": replicas, "selector": selector, "template": template}
    return thing("VirtualMachineReplicaSet", name, spec=content)


@pytest.fixture
def check(tmp_path):
    def findings(*objects, base=(), target="9.1"):
        files = {".vmgate.yaml": f"target: '{target}'\napply: server\nnetwork: VPC\n"}
        files["new/all.yaml"] = as_yaml(*objects)
        if base:
            files["old/all.yaml"] = as_yaml(*base)
        answer = report(write(tmp_path, files), "new", "--base", "old" if base else "none")
        return [finding for finding in answer["findings"] if finding["severity"] != "info"]

    return findings


def grades(findings):
    return [(finding["rule"], finding["severity"]) for finding in findings]


def test_a_refused_template_is_found_at_its_field(check):
    found = check(replica_set(bootstrap={"cloudInit": {}, "linuxPrep": {}}))
    assert set(grades(found)) == {("bootstrap-providers-conflict", "error")}
    for finding in found:
        assert finding["path"].startswith("spec.template.spec.bootstrap")
        assert (finding["condition"], finding.get("denial")) == (NOT_CREATED, None)


def test_a_template_without_replicas_is_left_alone(check):
    assert check(replica_set(replicas=0, bootstrap={"cloudInit": {}, "linuxPrep": {}})) == []


@pytest.mark.parametrize(("name", "conditions"), [("frontend1", []), ("frontend10", [NOT_CREATED])])
def test_the_name_of_a_replica_is_six_characters_longer(check, name, conditions):
    sysprep = {"sysprep": {"sysprep": {"userData": {"fullName": "A", "orgName": "B"}}}}
    assert [f["condition"] for f in check(replica_set(name, bootstrap=sysprep))] == conditions


def test_a_template_gets_the_advice_of_a_vm(check):
    [finding] = check(replica_set(bootstrap=RAW), thing("Secret", "boot", stringData={"a": "b"}))
    assert finding["rule"] == "secret-key-not-found"
    assert finding["path"] == "spec.template.spec.bootstrap.cloudInit.rawCloudConfig.key"


@pytest.mark.parametrize(("target", "count"), [("8.0.3", 0), ("9.0", 1)])
def test_only_the_oldest_release_falls_back_on_a_config_map(check, target, count):
    machine = vm(version=2, bootstrap=RAW)
    secret, config_map = (
        thing(kind, "boot", **{part: {"user-data": "#!/bin/sh"}})
        for kind, part in (("Secret", "stringData"), ("ConfigMap", "data"))
    )
    found = check(machine, config_map, base=[machine, secret], target=target)
    assert grades(found).count(("secret-not-found", "error")) == count


@pytest.mark.parametrize(("target", "count"), [("8.0.3", 1), ("9.0", 0)])
def test_public_keys_alone_suffice_after_the_oldest_release(check, target, count):
    secret = thing("Secret", "boot", stringData={"ssh-public-keys": "ssh-ed25519 AAAA"})
    found = check(vm(version=2, bootstrap=RAW), secret, target=target)
    assert grades(found) == [("secret-key-not-found", "error")] * count


def test_a_key_that_leaves_git_may_stay_in_the_cluster(check):
    before, after = (
        thing("Secret", "boot", stringData={k: "#!/bin/sh"}) for k in ("user-data", "a")
    )
    found = check(vm(bootstrap=RAW), after, base=[vm(bootstrap=RAW), before])
    assert ("secret-key-not-found", "warning") in grades(found)


def test_a_lowered_boot_disk_rests_on_an_assumption(check):
    before, after = (vm(advanced={"bootDiskCapacity": size}) for size in ("60Gi", "40Gi"))
    [finding] = check(after, base=[before])
    assert (finding["rule"], finding["severity"]) == ("boot-disk-shrinks", "warning")
    assert "VMResize" in finding["assumes"]


def test_a_member_that_exists_is_not_placed_again(check):
    members = [{"members": [{"name": "db"}, {"name": "web"}]}]
    group = thing("VirtualMachineGroup", "shop", spec={"bootOrder": members})
    pool = thing("VirtualMachineSetResourcePolicy", "pool", spec={"resourcePool": {"name": "pool"}})
    old = [group, pool, vm("web", groupName="shop", reserved={"resourcePolicyName": "pool"})]
    assert check(*old, vm(groupName="shop"), base=old) == []
    assert grades(check(*old, vm(groupName="shop"))) == [("group-cannot-be-placed", "error")] * 2
