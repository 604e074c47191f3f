"""Model-written cases for what the recordings cannot show: advice, and what is not known."""

import pytest

from tests.supervisor.test_edges import vm

ZONE = "topology.kubernetes.io/zone"
FIRST_BOOT = "virtualmachine.vmoperator.vmware.com/first-boot-done"
IMAGE_ID = "vmi-0a1b2c3d4e5f60718"
TARGETS = ("8.0.3", "9.0.0", "9.0", "9.1.0", "9.1", "latest")


def machine(version="v1alpha2", metadata=None, **spec):
    made = vm(version, **{"imageName": IMAGE_ID, **spec})
    return {**made, "metadata": made["metadata"] | (metadata or {})}


def errors(report):
    return [(f["rule"], f["stage"]) for f in report["findings"] if f["severity"] == "error"]


def rules(report):
    return {finding["rule"] for finding in report["findings"]}


@pytest.mark.parametrize("target", TARGETS)
def test_the_zone_label_exists_but_its_value_is_unknown(check, target):
    labelled = machine(metadata={"labels": {"app": "web"}})
    client = {"target": target, "apply": "client"}
    assert errors(check(machine(), labelled, **client)) == [("zone-changed", "apply")]
    assert errors(check(machine(metadata={"labels": {}}), labelled, **client)) == []
    assert errors(check(machine(), labelled, target=target)) == []
    empty = check(machine(metadata={"labels": {ZONE: ""}}), target=target)
    assert errors(empty) == [("zone-changed", "next-apply")]
    pinned = check(machine(metadata={"labels": {ZONE: "zone-b"}}), machine(), target=target)
    assert errors(pinned) == []
    assert "zone-label-added" in rules(pinned)


@pytest.mark.parametrize("target", TARGETS)
def test_only_a_vm_that_has_run_is_marked_as_booted(check, target):
    marked = {"annotations": {FIRST_BOOT: "true"}}
    assert errors(check(machine(metadata=marked), machine(), target=target)) == []
    off = {"powerState": "PoweredOff"}
    report = check(machine(metadata=marked, **off), machine(**off), target=target)
    assert errors(report) == [("annotation-privileged", "apply")]


def test_a_display_name_is_overwritten_even_if_the_image_is_unknown(check):
    named = machine(imageName="ubuntu")
    report = check(named, target="8.0.3")
    assert errors(report) == [("image-name-changed", "next-apply")]
    assert any("write the ID" in finding["help"] for finding in report["findings"])
    assert errors(check(named, target="9.0.0")) == []


def test_an_id_may_be_that_of_the_display_name_before(check):
    report = check(machine(), machine(imageName="ubuntu"), target="8.0.3")
    assert errors(report) == []
    assert any("image ID" in each["what"] for each in report["not_checked"])


def provisioned(thin):
    return {"advancedOptions": {"defaultVolumeProvisioningOptions": {"thinProvisioned": thin}}}


def from_config_map(name):
    return {"vmMetadata": {"transport": "CloudInit", "configMapName": name}}


def on_network(name):
    return {"networkInterfaces": [{"networkType": "nsx-t-subnet", "networkName": name}]}


@pytest.mark.parametrize(
    ("before", "after", "ignoring"),
    [
        (provisioned(True), provisioned(False), TARGETS[-1:]),
        (from_config_map("one"), from_config_map("two"), TARGETS[:1]),
        (on_network("one"), on_network("two"), TARGETS[2:]),
        ({}, {"imageName": "vmi-9f8e7d6c5b4a39281"}, TARGETS[1:]),
    ],
)
def test_which_releases_ignore_an_edit_in_the_first_version(check, before, after, ignoring):
    old, new = (machine("v1alpha1", powerState="poweredOff", **spec) for spec in (before, after))
    warned = [name for name in TARGETS if "edit-ignored" in rules(check(new, old, target=name))]
    assert tuple(warned) == ignoring


def test_an_edit_of_affinity_takes_effect_in_the_stored_version(check):
    term = {"topologyKey": ZONE, "labelSelector": {"matchLabels": {"app": "db"}}}
    affinity = {"vmAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}
    report = check(machine("v1alpha4"), machine("v1alpha4", affinity=affinity), target="9.0")
    assert errors(report) == []
    assert "edit-ignored" not in rules(report)


def test_moving_to_a_later_version_can_remove_the_last_interface(check):
    old = machine("v1alpha1", **on_network("one"))
    assert "last-interface-removed" in rules(check(machine(), old, target="9.0"))


@pytest.mark.parametrize("target", ["8.0.3", "9.0.0"])
def test_a_config_map_is_not_looked_for_among_secrets(check, target):
    metadata = {"name": "one", "namespace": "team-a"}
    config_map = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {"a": ""}}
    report = check(
        machine("v1alpha1", **from_config_map("one")), beside=[config_map], target=target
    )
    assert any('ConfigMap "one"' in finding["message"] for finding in report["findings"])


def test_a_fault_points_at_a_field_that_only_this_release_has_in_the_version(check):
    options = {"firmware": "BIOS", "efiSecureBoot": "Enabled"}
    report = check(machine("v1alpha4", bootOptions=options), target="9.0")
    paths = [finding["path"] for finding in report["findings"] if "denial" in finding]
    assert paths == ["spec.bootOptions.efiSecureBoot"]


def test_a_live_vm_keeps_its_time_zone_of_zero(check):
    sysprep = {"userData": {"fullName": "A", "orgName": "B"}, "guiUnattended": {"timeZone": 0}}
    image = {"kind": "VirtualMachineImage", "name": IMAGE_ID}
    bootstrap = {"sysprep": {"sysprep": sysprep}}
    stated = machine("v1alpha4", bootstrap=bootstrap, image=image, powerState="PoweredOn")
    live = {**stated, "status": {"powerState": "PoweredOn"}}
    assert errors(check(stated, stated, cluster=[live], target="9.0")) == []
