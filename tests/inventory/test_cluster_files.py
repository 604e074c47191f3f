"""What `--cluster` makes of listings, snapshots and damaged files."""

import json

import pytest

from tests.support.repos import check, spots, vmgate, write
from vmgate.errors import UsageError
from vmgate.inventory.cluster_files.state import read_cluster

ZONE = {
    "apiVersion": "topology.tanzu.vmware.com/v1alpha1",
    "kind": "Zone",
    "metadata": {"name": "zone-a", "namespace": "team-a"},
}
HEADER = "vmgateSnapshot: 1\nobjects: 1\nlisted: {team-a: [Zone.topology.tanzu.vmware.com]}\n"
SNAPSHOT = f"{HEADER}---\n{json.dumps(ZONE)}\n"
VM = """
    apiVersion: vmoperator.vmware.com/v1alpha5
    kind: VirtualMachine
    metadata:
      name: web
      namespace: team-a
      labels: {topology.kubernetes.io/zone: zone-b}
    spec: {className: small, imageName: ubuntu, storageClass: gold}
"""


def read(root, *contents):
    texts = (each if isinstance(each, str | bytes) else json.dumps(each) for each in contents)
    files = {f"{number}.yaml": text for number, text in enumerate(texts)}
    return read_cluster([str(write(root, files) / name) for name in files])


@pytest.mark.parametrize(
    "content",
    [
        ZONE,
        [ZONE],
        {"apiVersion": "v1", "kind": "List", "items": [ZONE]},
        {**ZONE, "kind": "ZoneList", "items": [{"metadata": ZONE["metadata"]}]},
        SNAPSHOT,
        SNAPSHOT.replace("\n", "\r\n").encode("utf-16"),
        SNAPSHOT.encode("utf-8-sig"),
    ],
)
def test_forms_of_objects(tmp_path, content):
    assert [listed.value for listed in read(tmp_path, content).objects] == [ZONE]


def test_folder_is_read_without_its_notes(tmp_path):
    files = {"a/x.vmgate-snapshot": SNAPSHOT, "b.JSON": json.dumps(ZONE), "notes.txt": "to do"}
    state = read_cluster([str(write(tmp_path, files))])
    assert (len(state.objects), len(state.listings)) == (2, 1)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("", "0.yaml is empty"),
        ("error: You must be logged in to the server", "0.yaml:1: expected a vmgate snapshot"),
        ("kind: Zone\nkind: Zone\n", '0.yaml:2:1: the key "kind" is already set'),
        ("apiVersion: v1\nkind: Config\n", "this Config has no metadata"),
        ("{apiVersion: v1, kind: Status, reason: Forbidden}", r"refusal \(Forbidden\)"),
        ("apiVersion: v1\nkind: Namespace\nmetadata:\n  name: no", ":4: .* put it in quotes"),
        ("{apiVersion: v1, kind: List, items: 3}", "items must be a list"),
        (
            {**ZONE, "kind": "VirtualMachineImage", "status": {"disks": [{"unitNumber": "3"}]}},
            "unitNumber must be a number",
        ),
        ("vmgateSnapshot: 2\nnews: []\n", "format 2.*upgrade vmgate"),
        (HEADER, "only 0 of its 1 objects"),
        (SNAPSHOT.replace("listed", "lsited"), ':3: a snapshot has no key "lsited"'),
        ("kind: APIGroupDiscoveryList\nitems:\n- versions: [{}]", r":3: .*\[0\].version is miss"),
        ("apps/v1\nv1\nerror: timed out\n", ":3: expected GROUP/VERSION"),
    ],
)
def test_what_cannot_be_used_is_named(tmp_path, content, complaint):
    with pytest.raises(UsageError, match=complaint):
        read(tmp_path, content)


def test_unusable_file_stops_the_command(tmp_path):
    write(tmp_path, {"vm.yaml": VM, "saved": "some words"})
    done = vmgate(tmp_path, "check", "--cluster", "saved")
    assert (done.returncode, done.stdout) == (2, "")
    assert "saved:1: expected" in done.stderr


def test_only_a_snapshot_proves_absence(tmp_path):
    write(tmp_path, {"vm.yaml": VM, "snapshot": SNAPSHOT, "listing": json.dumps(ZONE)})
    assert spots(check(tmp_path, "--cluster", "listing"), "error") == []
    assert [line for _, _, line in spots(check(tmp_path, "--cluster", "snapshot"), "error")] == [6]


def test_large_snapshot_is_parsed_again_only_when_it_changes(tmp_path, monkeypatch):
    large = SNAPSHOT + f"---\n{json.dumps(ZONE)}\n" * 1000
    first = read(tmp_path, large)
    with monkeypatch.context() as patch:
        patch.setattr("vmgate.inventory.cluster_files.reading.stream_of", None)
        assert read(tmp_path, large) == first
    changed = read(tmp_path, large.replace("zone-a", "zone-b"))
    assert changed.objects[0].value["metadata"]["name"] == "zone-b"


def capabilities(**activated):
    return {
        "apiVersion": "iaas.vmware.com/v1alpha1",
        "kind": "Capabilities",
        "metadata": {"name": "supervisor-capabilities"},
        "spec": {"supervisor": [{"name": "supports_workload_ipv6", "enabled": True}]},
        "status": {"supervisor": {key: {"activated": on} for key, on in activated.items()}},
    }


def test_only_activated_capabilities_count(tmp_path):
    state = read(tmp_path, capabilities(supports_VM_service_VM_groups=False, unheard_of=True))
    assert state.features == (("VMGroups", False),)
    with pytest.raises(UsageError, match="activated must be true or false"):
        read(tmp_path, capabilities(supports_VM_service_VM_groups="false"))


def settings(namespace, provider):
    metadata = {"name": "default", "namespace": namespace}
    kind = {"apiVersion": "netoperator.vmware.com/v1alpha1", "kind": "NetworkSettings"}
    return {**kind, "metadata": metadata, "provider": provider}


@pytest.mark.parametrize(
    ("contents", "network"),
    [
        (["v1\nnetoperator.vmware.com/v1alpha1"], "VDS"),
        (["v1\nvmware.com/v1alpha1"], "NSXT"),
        (["v1\ncrd.nsx.vmware.com/v1alpha1\nnetoperator.vmware.com/v1alpha1"], None),
        (["crd.nsx.vmware.com/v1alpha1"], None),
        (["v1\nnetoperator.vmware.com/v1alpha1", settings("a", "vpc")], "VPC"),
        ([settings("a", "vpc"), settings("b", "nsx-tier1")], None),
    ],
)
def test_network_provider_is_known_only_if_unambiguous(tmp_path, contents, network):
    assert read(tmp_path, *contents).network == network
