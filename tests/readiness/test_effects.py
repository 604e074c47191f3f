"""What `vmgate upgrade` says of single objects, and which of today's facts it carries over."""

import json

import pytest
import yaml

from tests.support.argocd import CLUSTER
from tests.support.in_process import run
from tests.support.repos import write
from vmgate.readiness import FORMATS

GROUP = "vmoperator.vmware.com"
IMAGE = yaml.safe_load(CLUSTER)
ZONE_LABEL = "topology.kubernetes.io/zone"
POLICY = {"storagePolicyID": "aa6d5a82-1c88-45da-85d3-3d74b91a5bad"}
PASSWORD = "hunter2Zq9"


def manifest(api_version, kind, name, **rest):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, **rest}


def vm(version="v1alpha2", labels=None, **spec):
    required = {
        "className": "small",
        "imageName": IMAGE["metadata"]["name"],
        "storageClass": "gold",
    }
    found = manifest(f"{GROUP}/{version}", "VirtualMachine", "db", spec=required | spec)
    return found | {"metadata": {"name": "db", "namespace": "shop", "labels": labels or {"a": "b"}}}


def lay_out(root, target, *objects, cluster=(), complete=False, **more):
    config = {"apply": "server", "namespace": "shop", "network": "NSXT", **more}
    config["cluster"] = {"files": ["cluster.yaml"], "complete": complete}
    files = {
        ".vmgate.yaml": yaml.dump(config | ({"target": target} if target else {})),
        "cluster.yaml": yaml.dump_all([IMAGE, *cluster]),
        "vm.yaml": yaml.dump_all(objects),
    }
    return write(root, files)


def upgrade(root, to):
    done = run(root, "upgrade", "--to", to, "--format", "json")
    assert done.code in (0, 1), done.err
    report = json.loads(done.out)
    assert done.code == bool(report["summary"]["broken"])
    return report


def causes(report):
    return {(c["effect"], c["rule"]) for c in report["causes"] if c["effect"] != "deprecated"}


SMALL = manifest(
    f"{GROUP}/v1alpha2",
    "VirtualMachineClass",
    "small",
    spec={"hardware": {"cpus": 16, "memory": "4Gi"}},
)
ALL_OF_8 = (
    SMALL,
    manifest("topology.tanzu.vmware.com/v1alpha1", "AvailabilityZone", "zone-a"),
    manifest("storage.k8s.io/v1", "StorageClass", "gold", parameters=POLICY),
    manifest(
        "v1",
        "ResourceQuota",
        "storage",
        spec={"hard": {"gold.storageclass.storage.k8s.io/requests.storage": "1Ti"}},
    ),
)


def test_a_policy_that_starts_to_count_stops_a_vm(tmp_path):
    limits = {"zone": "zone-a", "syncMode": "Disabled", "vmClassMode": "AsConfig"}
    limits |= {"powerOnMode": "Deny", "numCPUCores": {"min": 1, "max": 8}}
    policy = manifest(
        "vim.vmware.com/v1alpha1", "VirtualMachineConfigPolicy", "zone-a", spec=limits
    )
    lay_out(tmp_path, "9.1", vm(labels={ZONE_LABEL: "zone-a"}), cluster=[SMALL, policy])
    assert [effect for effect, _ in causes(upgrade(tmp_path, "latest"))] == ["stops"]
    done = run(tmp_path, "upgrade", "--to", "latest")
    assert done.code == 1
    assert "Stops working:" in done.out
    assert "keeps it from starting" in done.out


def test_a_check_of_creates_alone_waits_until_after(tmp_path):
    unknown_image = vm(imageName="vmi-11111111111111111")
    lay_out(tmp_path, "8.0.3", unknown_image, cluster=ALL_OF_8, complete=True)
    report = upgrade(tmp_path, "9.0")
    assert causes(report) == {("refused-anew", "image-not-found")}
    assert [step["when"] for step in report["steps"]] == ["after"]
    text = run(tmp_path, "upgrade", "--to", "9.0").out
    assert "fails if it is created anew:" in text
    assert "A create is refused." in text


@pytest.mark.parametrize("to", ["9.0", "latest"])
def test_a_complete_cluster_says_nothing_of_kinds_that_the_upgrade_brings(tmp_path, to):
    lay_out(tmp_path, "8.0.3", vm(labels={ZONE_LABEL: "zone-a"}), cluster=ALL_OF_8, complete=True)
    report = upgrade(tmp_path, to)
    assert causes(report) == set()
    assert "Zone objects" in [entry["what"] for entry in report["not_checked"]]


def test_a_live_vm_replaces_the_created_one(tmp_path):
    """Somebody has set a hardware version in the cluster that only 8.0.3 takes."""
    assert causes(upgrade(lay_out(tmp_path, "8.0.3", vm()), "9.0")) == set()
    lay_out(tmp_path, "8.0.3", vm(), cluster=[vm(minHardwareVersion=23)])
    assert causes(upgrade(tmp_path, "9.0")) == {("refused", "hardware-version-too-new")}


def test_todays_discovery_data_names_the_release_and_does_not_hold_afterwards(tmp_path):
    lay_out(tmp_path, None, vm(), vm("v1alpha3") | {"metadata": {"name": "new"}})
    versions = [{"groupVersion": f"{GROUP}/{v}", "version": v} for v in ("v1alpha2", "v1alpha1")]
    groups = [{"name": GROUP, "versions": versions}]
    served = {"apiVersion": "v1", "kind": "APIGroupList", "groups": groups}
    write(tmp_path, {"cluster.yaml": yaml.dump(served)})
    report = upgrade(tmp_path, "9.0")
    assert report["from"] == ["8.0.3"]
    assert "No target is set, and the snapshot shows 8.0.3." in report["notes"]
    assert causes(report) == {("admitted", "unserved-version")}


def test_todays_crds_do_not_hold_afterwards(tmp_path):
    spec = {"type": "object", "properties": {"className": {"type": "string"}}}
    schema = {"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}}
    definition = {
        "group": GROUP,
        "scope": "Namespaced",
        "names": {"kind": "VirtualMachine", "plural": "virtualmachines"},
        "versions": [{"name": "v1alpha2", "served": True, "storage": True, "schema": schema}],
    }
    name = f"virtualmachines.{GROUP}"
    crd = manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", name, spec=definition)
    report = upgrade(lay_out(tmp_path, "8.0.3", vm(), cluster=[crd]), "9.0")
    assert causes(report) == {("admitted", "unknown-field")}


@pytest.mark.parametrize("to", ["9.0", "9.1"])
def test_an_assumed_release_does_not_pass_for_an_answer(tmp_path, to):
    done = run(lay_out(tmp_path, None, vm()), "upgrade", "--to", to)
    assert (done.code, done.out) == (2, "")
    assert "no target is set" in done.err


def test_the_notes_say_which_release_is_assumed_or_stands_in(tmp_path):
    assert "taken to be 9.1" in upgrade(lay_out(tmp_path, None, vm()), "latest")["notes"][0]
    notes = upgrade(lay_out(tmp_path, "9.0.2", vm()), "9.1")["notes"]
    assert notes[0] == "vmgate lacks the release 9.0.2, so 9.0 stands in for it."


def test_a_field_that_is_refused_today_does_not_start_to_be(tmp_path):
    report = upgrade(lay_out(tmp_path, "9.0", vm("v1alpha4", biosUUID="")), "9.1")
    assert causes(report) == set()
    assert "1 error" in report["notes"][-1]


def test_a_field_that_its_version_loses_is_one_cause_and_no_typo(tmp_path):
    machine = vm("v1alpha4", bootOptions={"efiSecureBoot": "Enabled", "firmware": "EFI"})
    report = upgrade(lay_out(tmp_path, "9.0", machine), "9.1")
    assert causes(report) == {("refused", "unknown-field")}
    (step,) = report["steps"]
    assert step["action"].startswith("remove the field, which 9.1 no longer has")
    assert "v1alpha5" in step["action"]


def test_no_step_advises_the_recreate_comment(tmp_path):
    report = upgrade(lay_out(tmp_path, "9.0", vm("v1alpha4", bootstrap={"cloudInit": {}})), "9.1")
    assert [step["action"] for step in report["steps"]] == ["give the block a field of its own"]


@pytest.mark.parametrize("name", FORMATS)
def test_a_secret_is_masked_in_messages_and_steps(tmp_path, name):
    value = "{spec.bootstrap.vAppConfig.properties[0].value.value}"
    rule = {
        "id": "no-properties",
        "summary": "A VM has vApp properties.",
        "reason": "We stop using them.",
        "remedy": "remove them",
        "severity": "error",
        "kinds": ["VirtualMachine"],
        "since": "9.1",
        "when": "true",
        "message": f"it has {value}",
        "help": f"remove {value}",
    }
    properties = [{"key": "password", "value": {"value": PASSWORD}}]
    machine = vm(bootstrap={"vAppConfig": {"properties": properties}})
    lay_out(tmp_path, "9.0", machine, rules={"files": ["rules.yaml"]})
    write(tmp_path, {"rules.yaml": yaml.dump({"version": 1, "rules": [rule]})})
    done = run(tmp_path, "upgrade", "--to", "9.1", "--format", name)
    assert done.code == 1, done.err
    assert "it has" in done.out
    assert PASSWORD not in done.out + done.err
