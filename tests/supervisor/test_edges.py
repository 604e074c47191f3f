"""Model-written edge cases of the replay, which no recorded case reaches."""

import pytest

MACHINE = {"className": "small", "imageName": "ubuntu", "storageClass": "gold"}


def manifest(spec, kind="VirtualMachine", version="v1alpha6"):
    return {
        "apiVersion": f"vmoperator.vmware.com/{version}",
        "kind": kind,
        "metadata": {"name": "web", "namespace": "team-a"},
        "spec": spec,
    }


def vm(version="v1alpha6", **spec):
    return manifest(MACHINE | spec, version=version)


def denials(report):
    return [
        (finding["stage"], finding["denial"]["path"], finding["denial"]["type"])
        for finding in report["findings"]
        if finding.get("denial")
    ]


@pytest.mark.parametrize("old", [None, vm(volumes=[{"name": "data"}])])
@pytest.mark.parametrize("slot", [{}, {"controllerBusNumber": 1, "unitNumber": 0}])
def test_the_schema_refuses_an_unknown_controller_type(check, slot, old):
    report = check(vm(volumes=[{"name": "data", "controllerType": "scsi", **slot}]), old)
    assert denials(report) == [("apply", "spec.volumes[0].controllerType", "NotSupported")]


@pytest.mark.parametrize("metadata", [7, {"name": "web", "annotations": [[]]}])
def test_metadata_of_the_wrong_type_is_a_finding(check, metadata):
    assert ("apply", "", "Invalid") in denials(check({**vm(), "metadata": metadata}))


@pytest.mark.parametrize(
    ("mode", "denial"),
    [
        ("server", ("apply", "", "Required")),
        ("client", ("next-apply", "spec.hardware.scsiControllers[0].busNumber", "Required")),
    ],
)
def test_only_a_client_side_create_fills_in_a_list_key(check, mode, denial):
    report = check(vm(hardware={"scsiControllers": [{"type": "LsiLogic"}]}), apply=mode)
    assert denials(report) == [denial]


def test_an_empty_boot_order_is_a_change_unless_a_conversion_drops_it(check):
    options = {"bootOptions": {"firmware": "efi", "bootOrder": []}}
    assert denials(check(vm(**options))) == [("next-apply", "spec.bootOptions", "Forbidden")]
    assert denials(check(vm("v1alpha5", **options))) == []


def test_the_old_object_loses_what_the_version_of_the_request_cannot_hold(check):
    report = check(vm("v1alpha1", vmMetadata={"secretName": "boot"}), old=vm("v1alpha1"))
    assert denials(report) == []


def test_a_kind_without_a_conversion_webhook_keeps_its_nulls_across_versions(check):
    old = manifest({"bootOrder": [{}]}, "VirtualMachineGroup", "v1alpha2")
    new = manifest({"bootOrder": [{"members": None}]}, "VirtualMachineGroup", "v1alpha4")
    assert denials(check(new, old)) == [("apply", "spec.bootOrder[0].members", "Invalid")]


def test_a_group_publish_request_is_always_encoded_anew(check):
    spec = {"source": "shop", "target": "images", "virtualMachines": ["db"]}
    new = manifest(spec | {"ttlSecondsAfterFinished": None}, "VirtualMachineGroupPublishRequest")
    assert denials(check(new)) == []


@pytest.mark.parametrize("status", [{"numCPUCores": "many"}, {"supportedMaxMem": ["1Gi"]}])
def test_a_malformed_config_target_leaves_the_sync_unchecked(check, status):
    metadata = {"name": "zone-a", "namespace": "team-a"}
    vim = {"apiVersion": "vim.vmware.com/v1alpha1", "metadata": metadata}
    zone = {
        "apiVersion": "topology.tanzu.vmware.com/v1alpha1",
        "kind": "Zone",
        "metadata": metadata,
        "spec": {"managedVMs": {"clusterMoIDs": ["domain-c7"]}},
    }
    target = vim | {
        "kind": "ConfigTarget",
        "metadata": {"name": "domain-c7"},
        "status": {**status, "conditions": [{"type": "Ready", "status": "True"}]},
    }
    policy = vim | {"kind": "VirtualMachineConfigPolicy", "spec": {"zone": "zone-a"}}
    report = check(policy, cluster=[zone, target])
    assert "sync" not in report["objects"][0]
    assert "ConfigTarget objects" in [unchecked["what"] for unchecked in report["not_checked"]]


@pytest.mark.parametrize("disk", [7, {"unitNumber": "0"}, {"unitNumber": [None]}])
def test_a_malformed_disk_of_an_image_counts_as_unknown(check, disk):
    if isinstance(disk, dict):
        disk = {"controllerType": "NVME", "controllerBusNumber": 0, **disk}
    image = manifest({}, "VirtualMachineImage") | {"status": {"name": "ubuntu", "disks": [disk]}}
    report = check(vm(volumes=[{"name": "data"}]), beside=[image])
    assert report["objects"][0]["slots"]["volumes"] == {"data": "SCSI 0:1"}
    assert "the disks of an image" in [unchecked["what"] for unchecked in report["not_checked"]]
