"""The ready-made policies and team rules."""

from pathlib import Path

import pytest

from tests.support.objects import claim, grades, image, vm, vm_class, volume
from tests.support.repos import vmgate

POLICIES = Path(__file__).parents[3] / "policies"
CLOUD_INIT = {"cloudInit": {"rawCloudConfig": {"name": "db", "key": "user-data"}}}
LOCKED = {"reservationLockedToMax": True}


def setting(key):
    return {"advanced": {"extraConfig": [{"key": key, "value": "1"}]}}


# For each policy: a spec that it admits, one that it refuses, and the rule that says so.
CASES = {
    "sandbox": ({}, {"className": "large"}, "power-on-size-outside-policy"),
    "production": ({"className": "large"}, setting("sched.cpu.affinity"), "policy-denies-key"),
    "hardened": (setting("app.tier"), setting("debug.level"), "policy-does-not-allow-key"),
    "latency-sensitive": (
        {"memoryAdvanced": LOCKED, "advanced": {"hugePages1GEnabled": True}},
        {"minHardwareVersion": 19},
        "hardware-version-outside-policy",
    ),
}


def test_every_policy_is_covered():
    assert {path.stem for path in POLICIES.glob("*.yaml")} == set(CASES)


@pytest.mark.parametrize("name", CASES)
def test_policy(repo, name):
    def check(spec):
        machine = vm(zone="zone-a", bootstrap=CLOUD_INIT, volumes=[volume("data")], **spec)
        context = [vm_class(), vm_class("large", 16, "16Gi"), image(hardwareVersion=21)]
        limits = (POLICIES / f"{name}.yaml").read_text()
        config = {"namespace": "team-a"}
        return repo.check(config=config, limits=limits, vm=machine, context=context)

    admitted, refused, rule = CASES[name]
    assert check(admitted) == []
    assert grades(check(refused)) == [(rule, "error")]


def enabled(rule):
    return {"rules": {"enable": [rule]}}


def test_team_rules_are_off_until_enabled(repo):
    machine = vm(volumes=[volume("data")])
    assert repo.check(vm=machine) == []
    assert {finding["rule"] for finding in repo.check(config=enabled("team"), vm=machine)} == {
        *("required-label-missing", "zone-label-missing", "volume-not-pinned")
    }


def test_pinning_keeps_every_slot(repo):
    volumes = [volume("a"), volume("b", controllerType="NVME", controllerBusNumber=0), volume("c")]
    findings = repo.check(config=enabled("volume-not-pinned"), vm=vm(volumes=volumes))
    assert ["if the image has one disk" in f["message"] for f in findings] == [True, False, True]
    slots = repo.report["objects"][0]["slots"]
    vmgate(repo.root, "fix")
    assert len(repo.check(config=enabled("volume-not-pinned"))) == 3
    vmgate(repo.root, "fix", "--unsafe")
    assert repo.check(config=enabled("volume-not-pinned")) == []
    assert repo.report["objects"][0]["slots"] == slots


def test_a_version_without_slot_fields_is_not_edited(repo):
    machine = vm(version=3, volumes=[volume("data")])
    (finding,) = repo.check(config=enabled("volume-not-pinned"), vm=machine, claim=claim("data"))
    assert "v1alpha5" in finding["help"]
    before = (repo.root / "vm.yaml").read_text()
    vmgate(repo.root, "fix", "--unsafe")
    assert (repo.root / "vm.yaml").read_text() == before


@pytest.mark.parametrize(("type_", "limit"), [("SCSI", 63), ("NVME", 15), ("SATA", 15)])
def test_the_default_caps(repo, type_, limit):
    def check(count):
        volumes = [
            volume(f"v{i}", controllerType=type_, controllerBusNumber=1) for i in range(count)
        ]
        return repo.check(config=enabled("too-many-devices-on-controller"), vm=vm(volumes=volumes))

    assert check(limit) == []
    assert [finding["path"] for finding in check(limit + 1)] == [f"spec.volumes[{limit}]"]


def test_an_inline_password_is_not_printed(repo):
    properties = [{"key": "root_password", "value": {"value": "hunter2"}}]
    machines = [
        vm("vapp", bootstrap={"vAppConfig": {"properties": properties}}),
        vm("run", bootstrap={"cloudInit": {"cloudConfig": {"runcmd": ["chpasswd <<<a:hunter2"]}}}),
        vm("vmx", advanced={"extraConfig": [{"key": "app.password", "value": "hunter2"}]}),
    ]
    assert len(repo.check(config=enabled("inline-password"), machines=machines)) == 3
    printed = vmgate(repo.root, "check").stdout
    assert "inline-password" in printed
    assert "hunter2" not in printed
