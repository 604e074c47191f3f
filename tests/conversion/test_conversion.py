import copy
import random

import pytest

from vmgate.apiserver import apply
from vmgate.apiserver.crds.catalog import bundled
from vmgate.conversion import (
    HUB,
    conversion_for,
    from_hub,
    ignored_edits,
    lost_fields,
    to_hub,
    written_path,
)
from vmgate.conversion.encoding import reencode
from vmgate.values import leaves, put, spell

GROUP = "vmoperator.vmware.com"
OLDER = [f"v1alpha{number}" for number in range(1, 6)]
KINDS = ["", "Class", "Group", "PublishRequest", "ReplicaSet", "Service", "SetResourcePolicy"]
DATA = {"name": "data", "persistentVolumeClaim": {"claimName": "data"}}
ROOT = {
    "name": "root",
    "vSphereVolume": {"deviceKey": 2000, "capacity": {"ephemeral-storage": "40Gi"}},
}
SLOT = {"controllerType": "SCSI", "controllerBusNumber": 0, "unitNumber": 1}


def versions(kind="VirtualMachine"):
    return bundled("latest").kind(GROUP, kind).versions


def manifest(number, kind="VirtualMachine", **spec):
    name = f"{GROUP}/v1alpha{number}"
    return {"apiVersion": name, "kind": kind, "metadata": {"name": "a"}, "spec": spec}


def encoded(obj):
    return reencode(obj, versions(obj["kind"])[obj["apiVersion"].partition("/")[2]])


def up(obj, stored=None):
    return to_hub(encoded(obj), stored)


def generate(rng, schema, placeholders=0.0):
    if rng.random() < placeholders:
        return "${VALUE}"
    if "enum" in schema:
        return rng.choice(schema["enum"])
    if "properties" in schema:
        names = [name for name in schema["properties"] if rng.random() < 0.6]
        return {name: generate(rng, schema["properties"][name], placeholders) for name in names}
    if "items" in schema:
        return [generate(rng, schema["items"], placeholders) for _ in range(rng.randrange(3))]
    word = f"w{rng.randrange(10**9)}"
    choices = {"object": [{}], "boolean": [True, False], "integer": [0, 2000], "string": [word]}
    return rng.choice(choices.get(schema.get("type"), ["1Gi"]))


def random_object(rng, kind, name, placeholders=0.0):
    schema = versions(kind)[name].raw["properties"]["spec"]
    return encoded({**manifest(name[-1], kind), "spec": generate(rng, schema, placeholders)})


def undeclared(value, schema, path=()):
    if isinstance(value, list) and "items" in schema:
        for item in value:
            yield from undeclared(item, schema["items"], path)
    elif isinstance(value, dict) and "properties" in schema:
        for name, item in value.items():
            if name in schema["properties"]:
                yield from undeclared(item, schema["properties"][name], (*path, name))
            else:
                yield (*path, name)


@pytest.mark.parametrize("kind", [f"VirtualMachine{suffix}" for suffix in KINDS])
def test_a_converted_object_is_a_reencoded_object_of_its_version(kind):
    rng = random.Random(kind)
    for name in sorted(versions(kind).keys() - {HUB}) * 10:
        down = from_hub(random_object(rng, kind, HUB), name)
        for obj, version in ((down, name), (to_hub(random_object(rng, kind, name)), HUB)):
            schema = versions(kind)[version].raw["properties"]["spec"]
            assert list(undeclared(obj["spec"], schema)) == []
            assert encoded(obj) == obj


@pytest.mark.parametrize("name", OLDER[1:])
def test_the_stored_object_survives_a_round_trip(name):
    rng = random.Random(name)
    for _ in range(40):
        stored = random_object(rng, "VirtualMachine", HUB)
        expected = dict(leaves(stored))
        for path in list(expected):
            is_class = path[:2] == ("spec", "class") and name < "v1alpha5"
            if is_class or (path[-1] == "guiRunOnce" and name == "v1alpha2"):
                del expected[path]
        volumes = [volume["name"] for volume in stored["spec"].get("volumes", [])]
        unnamed = [path for path, value in expected.items() if path[-1] == "name" and not value]
        if unnamed or len(set(volumes)) < len(volumes):
            stored = named(stored, unnamed)
            expected |= {path: spell(path) for path in unnamed}
        assert dict(leaves(to_hub(from_hub(stored, name), stored))) == expected


def named(obj, paths):
    for path in paths:
        obj = put(obj, path, spell(path))
    return obj


@pytest.mark.parametrize("name", OLDER)
def test_placeholders_pass_and_inputs_stay_unchanged(name):
    rng = random.Random(name)
    for kind in ("VirtualMachine", "VirtualMachineSetResourcePolicy") * 30:
        old, new = (random_object(rng, kind, name, placeholders=0.15) for _ in range(2))
        before = copy.deepcopy((old, new))
        stored = to_hub(old)
        hub = to_hub(new, stored)
        assert from_hub(hub, name)["apiVersion"] == new["apiVersion"]
        for path in [*lost_fields(new), *ignored_edits(old, new, stored)]:
            assert path[0] == "spec"
        for path, _ in leaves(hub):
            assert written_path(path, hub, new)[0] == path[0]
        assert (old, new) == before


def test_first_version_to_hub():
    hub = up(
        manifest(
            1,
            powerState="poweredOff",
            restartMode="trySoft",
            resourcePolicyName="pool",
            networkInterfaces=[{"networkType": "nsx-t", "networkName": "a"}, {}],
            vmMetadata={"transport": "ExtraConfig", "configMapName": "boot"},
            advancedOptions={"defaultVolumeProvisioningOptions": {"thinProvisioned": False}},
            volumes=[ROOT, DATA],
            ports=[{"port": 22}],
        )
    )
    network = {"apiVersion": "vmware.com/v1alpha1", "kind": "VirtualNetwork", "name": "a"}
    assert hub["metadata"]["annotations"] == {f"{GROUP}/v1a1-configmap-md-transport": "true"}
    assert hub["spec"] == {
        "powerState": "PoweredOff",
        "restartMode": "TrySoft",
        "reserved": {"resourcePolicyName": "pool"},
        "network": {"interfaces": [{"name": "eth0", "network": network}, {"name": "eth1"}]},
        "bootstrap": {
            "cloudInit": {"rawCloudConfig": {"name": "boot", "key": "guestinfo.userdata"}}
        },
        "advanced": {"bootDiskCapacity": "40Gi", "defaultVolumeProvisioningMode": "Thick"},
        "volumes": [{"name": "root"}, DATA],
    }
    down = from_hub(hub, "v1alpha1")
    assert down["spec"]["vmMetadata"] == {"transport": "ExtraConfig", "configMapName": "boot"}
    assert to_hub(down, hub) == put(hub, ("spec", "volumes"), [DATA])


def test_slots_are_restored_by_name():
    stored = manifest(6, volumes=[{"name": "boot", **SLOT, "unitNumber": 0}, DATA | SLOT])
    new = {"name": "new", "persistentVolumeClaim": {"claimName": "new"}}
    assert up(manifest(3, volumes=[new, DATA]), stored)["spec"]["volumes"] == [new, DATA | SLOT]


def test_first_version_image_has_its_name_elsewhere():
    image = {**manifest(1, "VirtualMachineImage", hwVersion=19), "status": {"imageName": "ubuntu"}}
    hub = to_hub(image)
    assert hub["status"] == {"name": "ubuntu", "hardwareVersion": 19}
    assert from_hub(hub, "v1alpha1")["status"] == image["status"]


def test_other_groups_and_the_hub_are_left_alone():
    for obj in (manifest(6), {"apiVersion": "v1", "kind": "Secret"}):
        assert to_hub(obj) is obj


def source(transport, name):
    return {"vmMetadata": {"transport": transport, "secretName": name}}


def networks(*names):
    return {"networkInterfaces": [{"networkName": name} for name in names]}


def thin(value):
    return {"advancedOptions": {"defaultVolumeProvisioningOptions": {"thinProvisioned": value}}}


@pytest.mark.parametrize(
    ("number", "old", "new", "ignored"),
    [
        (2, {"imageName": "a"}, {"imageName": "b"}, "spec.imageName"),
        (3, {"imageName": "a"}, {"imageName": "b"}, None),
        (4, {}, {"affinity": {"vmAffinity": {}}}, "spec.affinity"),
        (5, {}, {"affinity": {"vmAffinity": {}}}, None),
        (1, networks("a"), networks("a", "b"), "spec.networkInterfaces"),
        (1, networks("a"), networks(), None),
        (1, source("OvfEnv", "a"), source("OvfEnv", "b"), "spec.vmMetadata.secretName"),
        (1, source("CloudInit", "a"), source("ExtraConfig", "a"), "spec.vmMetadata.transport"),
        (1, source("CloudInit", "a"), source("CloudInit", "b"), None),
        (1, thin(True), thin(False), "spec.advancedOptions.defaultVolumeProvisioningOptions"),
        (1, {}, thin(False), None),
    ],
)
def test_an_edit_is_reported_exactly_when_it_has_no_effect(number, old, new, ignored):
    old, new = manifest(number, **old), manifest(number, **new)
    stored = up(old)
    assert [spell(path) for path in ignored_edits(old, new, stored)] == [ignored] * bool(ignored)
    assert (up(new, stored) == stored) == bool(ignored)


def test_lost_fields():
    machine = manifest(
        1,
        ports=[{"port": 22}],
        networkInterfaces=[{"networkName": "a"}, {"ethernetCardType": "e1000"}],
        vmMetadata={"secretName": "boot"},
        volumes=[ROOT, DATA, {"name": "scratch", "vSphereVolume": {"deviceKey": 2001}}],
    )
    assert [spell(path) for path in lost_fields(machine)] == [
        "spec.ports",
        "spec.networkInterfaces[1].ethernetCardType",
        "spec.vmMetadata",
        "spec.volumes[2]",
    ]
    replicas = manifest(3, "VirtualMachineReplicaSet", template={"spec": {"cdrom": [{}]}})
    assert lost_fields(replicas) == [("spec", "template", "spec", "cdrom")]
    assert lost_fields(manifest(3, cdrom=[{}])) == []


JUDGED = manifest(
    6,
    volumes=[{"name": "boot"}, DATA, DATA],
    hardware={"cdrom": [{"name": "cd0"}], "scsiControllers": [{"busNumber": 0}, {"busNumber": 2}]},
    network={"interfaces": [{"name": "eth0"}]},
)


@pytest.mark.parametrize(
    ("written", "path", "expected"),
    [
        (manifest(6, volumes=[DATA]), "volumes 1 unitNumber", "volumes[0].unitNumber"),
        (manifest(6, volumes=[DATA]), "volumes 0 unitNumber", "volumes"),
        (manifest(3, volumes=[DATA]), "volumes 1 unitNumber", "volumes[0]"),
        (manifest(1, volumes=[DATA, ROOT, DATA]), "volumes 2 name", "volumes[2].name"),
        (
            manifest(5, hardware={"scsiControllers": [{"busNumber": 2}]}),
            "hardware scsiControllers 1 type",
            "hardware.scsiControllers[0].type",
        ),
        (manifest(6), "image kind", "imageName"),
        (manifest(6, image={}), "image kind", "image.kind"),
        (manifest(4, cdrom=[{"name": "cd0"}]), "hardware cdrom 0 image", "cdrom[0].image"),
        (manifest(2), "network domainName", "bootstrap.sysprep.sysprep.identification.joinDomain"),
        (
            manifest(1, volumes=[DATA, ROOT]),
            "advanced bootDiskCapacity",
            "volumes[1].vSphereVolume.capacity.ephemeral-storage",
        ),
        (
            manifest(1, **networks("a")),
            "network interfaces 0 network apiVersion",
            "networkInterfaces[0].networkType",
        ),
        (manifest(1), "network interfaces 0 name", "networkInterfaces"),
        (manifest(1), "bootstrap sysprep", "vmMetadata"),
        (manifest(1, "VirtualMachineSetResourcePolicy"), "folder", "folder.name"),
    ],
)
def test_written_path(written, path, expected):
    steps = [int(step) if step.isdigit() else step for step in path.split()]
    assert spell(written_path(("spec", *steps), JUDGED, written)) == f"spec.{expected}"


def reapplied(previous, applied, stored, operator_added=None):
    name = applied["apiVersion"].partition("/")[2]
    updated = put(stored, *operator_added) if operator_added else stored
    return apply.server_side(
        from_hub(updated, name),
        previous,
        applied,
        versions()[name],
        apply.changed_fields(stored, updated, versions()[HUB]),
        conversion_for(updated, versions()),
    )["spec"]


def test_an_empty_provider_vanishes_on_the_next_server_side_apply():
    written = manifest(5, className="small", bootstrap={"cloudInit": {}})
    stored = put(up(written), ("spec", "bootstrap", "cloudInit", "instanceID"), "x")
    assert reapplied(written, written, stored) == {"className": "small"}


def test_a_server_side_apply_drops_what_conversion_loses_unless_it_is_in_an_atomic_list():
    interfaces = [{"providerRef": {"name": "x"}}]
    written = manifest(1, ports=[{"port": 22}], networkInterfaces=interfaces)
    spec = reapplied(written, written, up(written))
    assert "ports" not in spec
    assert spec["networkInterfaces"] == interfaces


@pytest.mark.parametrize(("number", "left"), [(6, {"interfaces": None}), (3, None)])
def test_giving_up_an_interface_that_the_operator_touched_leaves_a_null(number, left):
    old = manifest(number, className="small", network={"interfaces": [{"name": "eth0"}]})
    backfill = (("spec", "network", "interfaces", 0, "type"), "VMXNet3")
    assert reapplied(old, manifest(number, className="small"), up(old), backfill)["network"] == left
