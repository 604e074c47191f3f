"""How the schemas and error paths of older releases differ, and what a rule knows of a release."""

import pytest

from tests.support.objects import manifest, vm
from vmgate.releases import TARGETS

GROUP = "vmoperator.vmware.com"
REFERENCE = {"apiVersion": f"{GROUP}/v1alpha4", "kind": "VirtualMachine", "name": "db"}
LOCATION = {"datacenterID": "dc-1", "datastoreID": "ds-1"}
REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
CLOUD_INIT = {"cloudInit": {"rawCloudConfig": {"name": "db", "key": "user-data"}}}


def other(kind, version, **spec):
    return manifest(f"{GROUP}/v1alpha{version}", f"VirtualMachine{kind}", "one", spec)


def routed(**metric):
    route = {"to": "198.51.100.0/24", "via": "192.0.2.1", **metric}
    network = {"interfaces": [{"name": "eth0", "routes": [route]}]}
    return vm(version=2, bootstrap=CLOUD_INIT, network=network)


def with_drives(version, *images):
    drives = [{"name": f"cd{index}", "image": image} for index, image in enumerate(images)]
    place = {"cdrom": drives} if version < 5 else {"hardware": {"cdrom": drives}}
    return vm(version=version, guestID="ubuntu64Guest", **place)


def denials(findings):
    return {(f["denial"]["path"], f["denial"]["type"]) for f in findings if f.get("denial")}


@pytest.mark.parametrize(
    ("target", "written", "expected"),
    [
        ("9.0", vm(version=4, bootOptions={"firmware": "EFI", "enterBootSetup": "Enabled"}), None),
        (
            "9.0",
            vm(version=4, bootOptions={"firmware": "efi"}),
            ("spec.bootOptions.firmware", "NotSupported"),
        ),
        ("9.0", vm(version=4, affinity={"zoneAffinity": {REQUIRED: [{}]}}), None),
        (
            "9.0",
            vm(version=4, affinity={"vmAffinity": {REQUIRED: [{}]}}),
            (f"spec.affinity.vmAffinity.{REQUIRED}[0].topologyKey", "Required"),
        ),
        ("9.0", other("Snapshot", 4, vmRef=REFERENCE), None),
        ("9.0", other("Snapshot", 4, vmName="db"), ("spec.vmName", "Unknown")),
        (
            "9.0",
            other("ImageCache", 4, providerID="a", providerVersion="1", locations=[LOCATION]),
            None,
        ),
        ("9.0", other("ImageCache", 4, providerID="a"), ("spec.providerVersion", "Required")),
        ("9.0.0", routed(metric=-1), None),
        ("9.0.0", routed(), ("spec.network.interfaces[0].routes[0].metric", "Required")),
        ("9.0", routed(), None),
        ("9.0", routed(metric=-1), ("spec.network.interfaces[0].routes[0].metric", "Invalid")),
        ("8.0.3", other("Class", 2, reservedSlots=1), ("spec.reservedSlots", "Unknown")),
        (
            "8.0.3",
            vm(version=1, imageName="vmi-1", ports=[{"name": "a", "ip": "", "port": 22}]),
            None,
        ),
    ],
)
def test_schema(repo, target, written, expected):
    found = repo.check(config={"target": target}, one=written)
    assert denials(found) == ({expected} if expected else set())


@pytest.mark.parametrize(
    ("target", "version", "path"),
    [("9.0.0", 3, "spec.cdrom"), ("9.0", 4, "spec.cdrom"), ("9.1.0", 4, "spec.hardware.cdrom")],
)
def test_an_error_names_a_cdrom_as_the_stored_version_does(repo, target, version, path):
    written = with_drives(version, {"kind": "ISO", "name": "vmi-1"})
    found = repo.check(config={"target": target}, db=written)
    assert denials(found) == {(f"{path}[0].image.kind", "NotSupported")}


@pytest.mark.parametrize(("target", "is_refused"), [("9.0", False), ("9.1.0", True)])
def test_a_group_publish_request_fails_only_where_it_has_a_webhook(repo, target, is_refused):
    request = other("GroupPublishRequest", 5 if is_refused else 4, source="web", target="library")
    found = repo.check(config={"target": target, "features": {"VMGroups": False}}, one=request)
    assert ("kind-unavailable" in {finding["rule"] for finding in found}) is is_refused


RULE = """
version: 1
rules:
- id: tell-release
  kinds: [VirtualMachine]
  since: "9.0"
  until: "9.1"
  summary: Tells the release.
  message: "{target} {release}"
  reason: It is a test.
  remedy: none
"""


@pytest.mark.parametrize("target", TARGETS)
def test_a_team_rule_means_the_line(repo, target):
    config = {"target": target, "rules": {"files": ["team/rule.yaml"]}}
    found = repo.check(config=config, db=vm(version=2), **{"team/rule.yaml": RULE})
    expected = [f"{target[:3]} {target}"] if target.startswith("9.") else []
    assert [f["message"] for f in found if f["rule"] == "tell-release"] == expected


THIN, THICK = (
    {"advancedOptions": {"defaultVolumeProvisioningOptions": {"thinProvisioned": thin}}}
    for thin in (True, False)
)
NIC = {"networkName": "backend", "networkType": "vsphere-distributed"}
FROM_ONE, FROM_TWO = (
    {"vmMetadata": {"configMapName": name, "transport": "CloudInit"}} for name in ("one", "two")
)


@pytest.mark.parametrize(
    ("version", "before", "after", "ignored_on", "heeded_on"),
    [
        (1, THIN, THICK, "latest", "9.1"),
        (1, {"networkInterfaces": [NIC]}, {"networkInterfaces": [NIC, NIC]}, "9.0", "9.0.0"),
        (1, FROM_ONE, FROM_TWO, "8.0.3", "9.0.0"),
        (2, {}, {"imageName": "vmi-2"}, "9.0.0", "8.0.3"),
        (4, {"groupName": "db", "affinity": {"vmAffinity": {}}}, {"groupName": "db"}, "9.1", "9.0"),
    ],
)
def test_an_edit_is_called_ignored_only_where_it_is(
    repo, version, before, after, ignored_on, heeded_on
):
    old, new = (vm(version=version, **{"imageName": "vmi-1", **spec}) for spec in (before, after))

    def warns(target):
        found = repo.check(base={"db": old}, config={"target": target}, db=new)
        return "edit-ignored" in {finding["rule"] for finding in found}

    assert (warns(ignored_on), warns(heeded_on)) == (True, False)
