"""The predicted vSphere configuration, the check before a start, and the zones that a VM fits."""

import json

import pytest

from tests.support.objects import Repo, grades, image, policy, vm, vm_class, volume, zone
from vmgate.rules.files.examples import as_yaml

CLOUD_INIT = {"cloudInit": {"rawCloudConfig": {"name": "db", "key": "user-data"}}}
GPU = {"vgpuDevices": [{"profileName": "grid-4q"}]}
TPM = {"deviceChange": [{"device": {"_typeName": "VirtualTPM"}}]}
LARGE = vm_class("large", 16, "64Gi")


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path)


def shown(repo, expression, **files):
    """What a team's rule sees of a VM."""
    rule = {"id": "show", "summary": "s", "reason": "r", "remedy": "r", "kinds": ["VirtualMachine"]}
    rules = as_yaml({"version": 1, "rules": [{**rule, "message": f"{{{expression}}}"}]})
    findings = repo.check(config={"rules": {"files": ["show.yaml"]}}, show=rules, **files)
    (message,) = [finding["message"] for finding in findings if finding["rule"] == "show"]
    return message


@pytest.mark.parametrize(
    ("of_class", "spec", "expected"),
    [
        ("4Gi", {}, '2, 4Gi, class "small"'),
        ("1G", {}, '2, 954Mi, class "small"'),
        (
            "4Gi",
            {"resources": {"size": {"cpu": 6, "memory": "1G"}}},
            "6, 953Mi, spec.resources.size.memory",
        ),
    ],
)
def test_size(repo, of_class, spec, expected):
    size = "[vm.live.cpus.value, vm.live.memory.value, vm.live.memory.source]"
    assert shown(repo, size, vm=vm(**spec), small=vm_class(memory=of_class)) == expected


@pytest.mark.parametrize(
    ("context", "spec", "expected"),
    [
        ([vm_class()], {}, "unset"),
        ([vm_class(), image(hardwareVersion=21)], {"minHardwareVersion": 17}, "17, false"),
        ([vm_class(configSpec={"version": "vmx-19"})], {"minHardwareVersion": 17}, "19, true"),
        ([vm_class(configSpec={"version": "vmx-19"})], {"minHardwareVersion": 20}, "20, true"),
        ([vm_class(devices=GPU)], {"volumes": [volume("data")]}, "17, false"),
        ([vm_class(configSpec=TPM)], {"volumes": [volume("data")]}, "15, false"),
        ([vm_class(configSpec=TPM)], {}, "14, false"),
        ([vm_class(), image(hardwareVersion=13)], {"volumes": [volume("data")]}, "15, true"),
        ([vm_class(), image(hardwareVersion=21)], {"volumes": [volume("data")]}, "21, true"),
        ([image(hardwareVersion=21)], {"volumes": [volume("data")]}, "unset"),
    ],
)
def test_hardware_version(repo, context, spec, expected):
    version = "cel.bind(v, vm.live.hardwareVersion, v == null ? null : [v.value, v.exact])"
    assert shown(repo, version, vm=vm(**spec), context=context) == expected


def test_keys_of_the_class_and_of_typed_fields(repo):
    options = [{"key": "tuned"}, {"key": "maintenance.vm.evacuation.poweroff"}]
    interface = {"name": "eth0", "type": "VMXNet3", "vmxnet3": {"rssOffloadEnabled": True}}
    machine = vm(advanced={"preferHtEnabled": True}, network={"interfaces": [interface]})
    small = vm_class(devices=GPU, configSpec={"extraConfig": options})
    keys = "vm.live.extraConfig.filter(k, k.source != 'the operator').map(k, k.key)"
    assert shown(repo, keys, vm=machine, small=small).split(", ") == [
        *("numa.vcpu.preferHT", "ethernet0.rssoffload", "tuned"),
        *("pciPassthru.use64bitMMIO", "pciPassthru.64bitMMIOSizeGB"),
    ]


@pytest.mark.parametrize(("devices", "expected"), [(None, "false"), (GPU, "true")])
def test_passthrough_keeps_memory_locked(repo, devices, expected):
    small = vm_class(devices=devices, configSpec={"memoryReservationLockedToMax": True})
    machine = vm(memoryAdvanced={"reservationLockedToMax": False})
    assert shown(repo, "vm.live.memoryLocked.value", vm=machine, small=small) == expected


@pytest.mark.parametrize(("mode", "severity"), [("Deny", "error"), ("Allow", "warning")])
def test_a_class_that_is_too_large(repo, mode, severity):
    limits = policy(createMode="Deny", powerOnMode=mode, numCPUCores={"min": 1, "max": 8})
    (finding,) = repo.check(vm=vm(zone="zone-a", className="large"), large=LARGE, limits=limits)
    assert (finding["stage"], finding["severity"]) == ("power-on", severity)
    assert repo.line(finding) == ("vm.yaml", "className: large")
    assert repo.line(finding["related"][0]) == ("limits.yaml", "max: 8")


def test_under_update_mode_the_first_update_is_refused_instead(repo):
    limits = policy(updateMode="Deny", powerOnMode="Deny", numCPUCores={"min": 1, "max": 8})
    (finding,) = repo.check(vm=vm(zone="zone-a", className="large"), large=LARGE, limits=limits)
    assert (finding["stage"], finding["path"]) == ("first-update", "spec.className")
    assert finding["denial"]["path"] == "spec.resources.size.cpu"


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("small", "large", ("power-on-size-outside-policy", "error")),
        ("large", "small", ("resize-waits-for-power-off", "info")),
    ],
)
def test_a_new_class_overwrites_the_size(repo, before, after, expected):
    context = [vm_class(), LARGE, policy(powerOnMode="Deny", numCPUCores={"min": 1, "max": 8})]
    base = {"vm": vm(zone="zone-a", className=before), "context": context}
    findings = repo.check(base, vm=vm(zone="zone-a", className=after), context=context)
    assert grades(findings) == [expected]


@pytest.mark.parametrize(
    ("versions", "known", "count"),
    [
        ({"max": "14"}, [], 1),
        ({"min": "17"}, [], 0),
        ({"min": "17"}, [image(hardwareVersion=13)], 1),
    ],
)
def test_a_lower_bound_proves_only_a_maximum(repo, versions, known, count):
    context = [vm_class(), policy(powerOnMode="Deny", hardwareVersions=versions), *known]
    findings = repo.check(vm=vm(zone="zone-a", volumes=[volume("data")]), context=context)
    assert grades(findings) == [("power-on-hardware-version-outside-policy", "error")] * count


def test_an_unknown_class_is_not_checked(repo):
    limits = policy(powerOnMode="Deny", numCPUCores={"min": 4, "max": 8})
    assert repo.check(vm=vm(zone="zone-a"), limits=limits) == []
    assert "VirtualMachineClass objects" in json.dumps(repo.report["not_checked"])


def test_a_maximum_that_the_sync_will_replace_is_a_guess(repo):
    limits = policy(syncMode=None, powerOnMode="Deny", numCPUCores={"min": 1, "max": 8})
    findings = repo.check(vm=vm(zone="zone-a", className="large"), large=LARGE, limits=limits)
    assert grades(findings) == [
        ("policy-field-overwritten", "warning"),
        ("power-on-size-outside-policy", "warning"),
    ]


def test_an_allowed_list_without_the_platforms_keys_is_one_finding(repo):
    limits = policy(powerOnMode="Deny", extraConfig={"allowed": [{"key": "app.*"}]})
    (finding,) = repo.check(vm=vm(zone="zone-a", bootstrap=CLOUD_INIT), limits=limits)
    assert "disk.enableUUID" in finding["message"]
    assert "guestinfo.userdata" in finding["message"]


def test_an_allowed_list_with_a_variable_proves_nothing(repo):
    limits = policy(powerOnMode="Deny", extraConfig={"allowed": [{"key": "${KEYS}"}]})
    assert repo.check(vm=vm(zone="zone-a"), limits=limits) == []


def test_denying_guestinfo_stops_cloud_init(repo):
    limits = policy(powerOnMode="Deny", extraConfig={"denied": [{"key": "guestinfo.*"}]})
    machines = [vm(zone="zone-a", bootstrap=CLOUD_INIT), vm("plain", zone="zone-a")]
    (finding,) = repo.check(vms=machines, limits=limits)
    assert (finding["object"]["name"], finding["path"]) == ("db", "spec.bootstrap.cloudInit")
    assert repo.line(finding["related"][0]) == ("limits.yaml", "- key: guestinfo.*")


@pytest.mark.parametrize(("label", "by_create"), [(None, 0), ("zone-d", 1)])
def test_zone_fit(repo, label, by_create):
    small = {"numCPUCores": {"min": 1, "max": 8}, "hardwareVersions": {"max": "19"}}
    context = [
        LARGE,
        policy("zone-a", updateMode="Deny", powerOnMode="Deny", **small),
        policy("zone-b", powerOnMode="Deny", numCPUCores=small["numCPUCores"]),
        policy("zone-c", createMode="Deny", **small),
        zone("zone-d"),
    ]
    machine = vm(zone=label, className="large", minHardwareVersion=21)
    counts = "vm.zones.map(zone, zone.name + ' ' + string(size(zone.refusals)))"
    expected = f"zone-a 2, zone-b 1, zone-c {by_create}, zone-d 0"
    assert shown(repo, counts, vm=machine, context=context) == expected
