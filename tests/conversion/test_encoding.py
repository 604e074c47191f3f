import copy

import pytest

from vmgate.apiserver.crds.catalog import bundled
from vmgate.conversion.encoding import reencode, undecodable

GROUP = "vmoperator.vmware.com"


def written(spec, name="v1alpha6", kind="VirtualMachine"):
    obj = {"apiVersion": f"{GROUP}/{name}", "kind": kind, "metadata": {"name": "a"}, "spec": spec}
    return obj, bundled("latest").kind(GROUP, kind).versions[name]


def interface(**fields):
    return {"network": {"interfaces": [{"name": "eth0", **fields}]}}


@pytest.mark.parametrize(
    ("name", "spec", "expected"),
    [
        ("v1alpha6", {"powerState": "", "minHardwareVersion": 0, "volumes": []}, {}),
        ("v1alpha6", {"bootstrap": None, "className": None}, {}),
        ("v1alpha6", None, {}),
        ("v1alpha6", {"image": {"name": "x"}}, {"image": {"name": "x", "kind": ""}}),
        ("v1alpha6", {"volumes": [None]}, {"volumes": [{"name": ""}]}),
        ("v1alpha6", interface(network={}), interface(network={"name": ""})),
        ("v1alpha5", interface(dhcp4=False, dhcp6=True), interface(dhcp6=True)),
        (
            "v1alpha6",
            {"resources": {"size": {"cpu": "2000m", "memory": 1024}, "limits": {"cpu": "1.5"}}},
            {"resources": {"size": {"cpu": "2", "memory": "1024"}, "limits": {"cpu": "1500m"}}},
        ),
        (
            "v1alpha5",
            {"bootOptions": {"bootDelay": "90s"}},
            {"bootOptions": {"bootDelay": "1m30s"}},
        ),
        (
            "v1alpha6",
            {"readinessProbe": {"tcpSocket": {}, "periodSeconds": 0}},
            {"readinessProbe": {"tcpSocket": {"port": 0}}},
        ),
        (
            "v1alpha3",
            {"bootstrap": {"sysprep": {"sysprep": {}}}},
            {"bootstrap": {"sysprep": {"sysprep": {"userData": {"fullName": "", "orgName": ""}}}}},
        ),
        ("v1alpha1", {}, {"className": "", "imageName": "", "resourcePolicyName": ""}),
    ],
)
def test_machine(name, spec, expected):
    obj, version = written(spec, name)
    before = copy.deepcopy(obj)
    encoded = reencode(obj, version)
    assert encoded["spec"] == expected
    assert obj == before
    assert reencode(encoded, version) is encoded


@pytest.mark.parametrize(
    "spec",
    [
        interface(dhcp4=False, mtu=0),
        {"volumes": [{"name": "a", "unitNumber": 0, "removable": False}]},
        {"bootstrap": {"cloudInit": {"cloudConfig": {"users": [{"name": "a", "sudo": ""}]}}}},
        {"bootstrap": {"cloudInit": {"cloudConfig": {"runcmd": [None, {}]}}}, "advanced": {}},
        {"network": "${NETWORK}", "volumes": ["${DISK}"], "minHardwareVersion": "${VERSION}"},
        {"advanced": {"bootDiskCapacity": "${SIZE}"}, "bootOptions": {"bootDelay": "${DELAY}"}},
    ],
)
def test_pointers_and_placeholders_are_kept(spec):
    obj, version = written(spec)
    assert reencode(obj, version) is obj


def test_structs_that_are_not_pointers_appear():
    obj, version = written({"folder": ""}, kind="VirtualMachineSetResourcePolicy")
    nothing = {"cpu": "0", "memory": "0"}
    assert reencode(obj, version)["spec"] == {
        "resourcePool": {"limits": nothing, "reservations": nothing}
    }


def test_metadata_loses_empty_maps():
    obj, version = written({})
    obj["metadata"] = {"name": "a", "labels": {}, "annotations": {"note": None}}
    assert reencode(obj, version)["metadata"] == {"name": "a", "annotations": {"note": ""}}


def test_parts_shared_with_the_settled_object_are_not_visited():
    settled, version = written({"volumes": [{"name": "a", "diskMode": ""}]})
    obj, _ = written({"volumes": [*settled["spec"]["volumes"], {"name": "b", "diskMode": ""}]})
    assert reencode(obj, version, settled)["spec"]["volumes"] == [
        {"name": "a", "diskMode": ""},
        {"name": "b"},
    ]


def test_undecodable_durations():
    order = [{"powerOnDelay": "5s"}, {"powerOnDelay": "5", "powerOffDelay": ""}]
    group = written({"bootOrder": order}, kind="VirtualMachineGroup")
    assert sorted(undecodable(*group)) == [
        ("spec", "bootOrder", 1, "powerOffDelay"),
        ("spec", "bootOrder", 1, "powerOnDelay"),
    ]
    machine = written({"bootOptions": {"bootDelay": "1d", "bootRetryDelay": None}})
    assert undecodable(*machine) == [("spec", "bootOptions", "bootDelay")]
