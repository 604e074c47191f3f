"""`vmgate snapshot`, through the real kubectl, against a real API server."""

import json
import socket
from pathlib import Path

import pytest
import yaml

from tests.support.apiserver import bundled_crds, running, wait_until
from tests.support.objects import claim
from tests.support.programs import require
from tests.support.repos import check, spots, vmgate, write
from vmgate.inventory.cluster_files.state import read_cluster
from vmgate.values import put

pytestmark = pytest.mark.slow

OBJECTS = list(yaml.safe_load_all((Path(__file__).parent / "supervisor.yaml").read_text()))
ZONES = ("topology.tanzu.vmware.com", "Zone", "team-a")
FILE = "cluster.vmgate-snapshot"
CAPABILITIES_CRD = yaml.safe_load("""
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: capabilities.iaas.vmware.com}
    spec:
      group: iaas.vmware.com
      names: {kind: Capabilities, plural: capabilities}
      scope: Cluster
      versions:
      - name: v1alpha1
        served: true
        storage: true
        schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
""")


def collection(obj):
    kind = obj["kind"].lower()
    plural = {"ss": f"{kind}es", "cy": f"{kind[:-1]}ies", "es": kind}.get(kind[-2:], f"{kind}s")
    namespace = obj["metadata"].get("namespace")
    base = "/api/v1" if obj["apiVersion"] == "v1" else f"/apis/{obj['apiVersion']}"
    return f"{base}/namespaces/{namespace}/{plural}" if namespace else f"{base}/{plural}"


def patch(server, obj, change, subresource=""):
    path = f"{collection(obj)}/{obj['metadata']['name']}{subresource}"
    status, answer = server.request("PATCH", path, change, "application/merge-patch+json")
    assert status == 200, answer


def named(kind):
    return next(obj for obj in OBJECTS if obj["kind"] == kind)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Not the shared one, since a snapshot sees whatever is cluster-wide."""
    require("kubectl")
    with running(tmp_path_factory.mktemp("supervisor")) as server:
        server.install([*bundled_crds(), CAPABILITIES_CRD])
        for namespace in ("team-a", "team-b", "vmware-system-vmop"):
            server.namespace(namespace)
        for obj in OBJECTS:
            server.create(collection(obj), obj)
        image = named("VirtualMachineImage")
        patch(server, image, {"status": image["status"]}, "/status")
        yield server


def snapshot(server, root, *arguments, user="admin"):
    return vmgate(root, "snapshot", "--kubeconfig", server.kubeconfig(user), *arguments)


@pytest.fixture(scope="module")
def saved(server, tmp_path_factory):
    root = tmp_path_factory.mktemp("saved")
    done = snapshot(server, root, "--namespace", "team-a", "--namespace", "team-b", "--vms")
    assert done.returncode == 0, done.stderr
    remark, config_line = done.stderr.splitlines()
    assert config_line.endswith(f'cluster: {{files: ["{FILE}"]}}')
    assert 'default to `target: "latest"`' in remark
    return root / FILE


def test_holds_what_checks_look_up(saved):
    state = read_cluster([str(saved)])
    objects = {(o.value["kind"], o.value["metadata"]["name"]): o.value for o in state.objects}
    unsaved = {(o["kind"], o["metadata"]["name"]) for o in OBJECTS} - objects.keys()
    assert unsaved == {("Secret", "limits"), ("ConfigMap", "boot"), ("ConfigMap", "unrelated")}
    assert objects["Zone", "zone-a"]["metadata"]["labels"] == {"spare": "y", "rack": "1e3"}
    assert objects["VirtualMachineImage", "vmi-01"]["status"]["disks"][0]["unitNumber"] == 3
    assert objects["ConfigMap", "limits"]["data"] == {"cpus": "8"}
    assert state.features == (("VMGroups", False),)
    assert {ZONES, (*ZONES[:2], "team-b")} <= state.listings
    assert ("encryption.vmware.com", "EncryptionClass", "team-a") in state.listings  # not served
    assert state.discovery.resource("apps", "v1", "Deployment").subresources == {"scale", "status"}


def test_holds_nothing_secret_or_fleeting(server, saved):
    text = saved.read_text()
    secret = ("CANARY", "Q0FOQVJZ", *server.tokens.values(), "127.0.0.1", str(server.port))
    fleeting = ("resourceVersion", "managedFields", "creationTimestamp", "lastTransitionTime")
    assert [word for word in (*secret, *fleeting) if word in text] == []


def test_same_cluster_gives_the_same_bytes(server, saved, tmp_path):
    image = named("VirtualMachineImage")
    later = image["status"]["conditions"][0] | {"lastTransitionTime": "2025-01-01T00:00:00Z"}
    patch(server, image, {"status": {"conditions": [later]}}, "/status")
    done = snapshot(server, tmp_path, "-n", "team-b", "-n", "team-a", "--vms", "--output", "-")
    assert done.stdout == saved.read_text()


def vm(name, zone="zone-a", **spec):
    labels = {"topology.kubernetes.io/zone": zone} if zone else {}
    return json.dumps(
        {
            "apiVersion": "vmoperator.vmware.com/v1alpha6",
            "kind": "VirtualMachine",
            "metadata": {"name": name, "namespace": "team-a", "labels": labels},
            "spec": {"className": "small", "imageName": "ubuntu", "storageClass": "gold", **spec},
        }
    )


def refused(report):
    return [(f["file"], f["path"]) for f in report["findings"] if f["severity"] == "error"]


def test_vms_are_checked_against_it(saved, tmp_path):
    files = {
        "fine.yaml": vm("fine"),
        "group.yaml": vm("group", groupName="tier"),
        "image.yaml": vm("image", imageName="debian"),
        "zone.yaml": vm("zone", "zone-b"),
    }
    report = check(write(tmp_path, files), "--cluster", saved, "--target", "latest")
    assert refused(report) == [
        ("group.yaml", "spec.groupName"),
        ("image.yaml", "spec.imageName"),
        ("zone.yaml", "metadata.labels[topology.kubernetes.io/zone]"),
    ]


def test_live_vm_is_the_old_object(saved, tmp_path):
    spec = named("VirtualMachine")["spec"]
    write(tmp_path, {"old/README": "", "new/db.yaml": vm("db", None, **spec)})
    arguments = ("--cluster", saved, "--target", "latest", "--base", "../old")
    assert spots(check(tmp_path / "new", *arguments)) == []
    write(tmp_path, {"new/db.yaml": vm("db", None, **spec | {"storageClass": "silver"})})
    assert refused(check(tmp_path / "new", *arguments)) == [("db.yaml", "spec.storageClass")]


def test_no_config_line_is_printed_where_none_is_needed(server, tmp_path):
    assert "cluster: " not in snapshot(server, tmp_path, "-n", "team-a", "-o", "-").stderr
    write(tmp_path, {".vmgate.yaml": f"cluster: {{files: [{FILE}]}}"})
    done = snapshot(server, tmp_path, "-n", "team-a")
    assert (done.returncode, "files: " in done.stderr) == (0, False)


def test_forbidden_kind_stays_unknown(server, tmp_path):
    classes = {"apiGroups": ["vmoperator.vmware.com"], "resources": ["virtualmachineclasses"]}
    server.allow([classes | {"verbs": ["list"]}], "team-a")
    path = collection(named("VirtualMachineClass"))
    wait_until(lambda: server.request("GET", path, user="restricted")[0] == 200, "the role holds")
    done = snapshot(server, tmp_path, "--namespace", "team-a", user="restricted")
    assert done.returncode == 0, done.stderr
    assert "Zone" in done.stderr
    state = read_cluster([str(tmp_path / FILE)])
    assert [listed.value["kind"] for listed in state.objects] == ["VirtualMachineClass"]
    assert ("vmoperator.vmware.com", "VirtualMachineClass", "team-a") in state.listings
    assert ZONES not in state.listings
    report = check(write(tmp_path, {"vm.yaml": vm("web", "zone-b")}), "--cluster", FILE)
    assert refused(report) == []
    assert "Zone objects" in [unchecked["what"] for unchecked in report["not_checked"]]


def test_a_namespace_with_every_kind_forbidden_saves_nothing(server, tmp_path):
    write(tmp_path, {FILE: "earlier"})
    for output in (FILE, "-"):
        done = snapshot(server, tmp_path, "-n", "team-b", "-o", output, user="restricted")
        assert (done.returncode, done.stdout) == (2, "")
        assert 'every kind is forbidden in namespace "team-b"' in done.stderr
    assert (tmp_path / FILE).read_text() == "earlier"


def test_crds_on_request_outrank_the_target(server, saved, tmp_path):
    assert "openAPIV3Schema" not in saved.read_text()
    assert snapshot(server, tmp_path, "--crds").returncode == 0
    saved_crds = [
        o.value for o in read_cluster([str(tmp_path / FILE)]).objects if "spec" in o.value
    ]
    assert {crd["metadata"]["name"] for crd in bundled_crds()} <= {
        crd["metadata"]["name"] for crd in saved_crds
    }
    # On 9.0, this version has no macAddr.
    network = {"interfaces": [{"name": "eth0", "macAddr": "00:50:56:00:00:01"}]}
    write(tmp_path, {"vm.yaml": vm("web", network=network).replace("v1alpha6", "v1alpha4")})
    assert refused(check(tmp_path, "--target", "9.0", "--apply", "server")) != []
    assert refused(check(tmp_path, "--target", "9.0", "--apply", "server", "--cluster", FILE)) == []


def test_mistakes_cost_no_earlier_snapshot(server, tmp_path):
    write(tmp_path, {FILE: "earlier"})
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        config = server.kubeconfig().read_text()
        moved = config.replace(f":{server.port}", f":{deaf.getsockname()[1]}")
        write(tmp_path, {"moved": moved, "expired": config.replace(server.tokens["admin"], "old")})
        for arguments, complaint in (
            (("--kubeconfig", "moved"), "could not reach the cluster"),
            (("--kubeconfig", "expired"), "could not reach the cluster"),
            (("--context", "nowhere"), "nowhere"),
            (("--namespace", "team-z"), 'no namespace "team-z"'),
        ):
            done = snapshot(server, tmp_path, *arguments)
            assert (done.returncode, done.stdout) == (2, "")
            assert complaint in done.stderr
    assert (tmp_path / FILE).read_text() == "earlier"


def test_a_claim_must_fit_in_what_the_saved_quota_has_left(server, tmp_path):
    quota = named("ResourceQuota")
    used = dict.fromkeys(quota["spec"]["hard"], "1000Gi")
    patch(server, quota, {"status": {"used": used}}, "/status")
    try:
        assert snapshot(server, tmp_path, "-n", "team-a").returncode == 0
    finally:
        patch(server, quota, {"status": {"used": None}}, "/status")
    claims = {
        f"{size}.yaml": json.dumps(
            put(claim(f"of-{size}"), ("spec", "resources", "requests", "storage"), f"{size}Gi")
        )
        for size in (24, 25)
    }
    report = check(write(tmp_path, claims), "--cluster", FILE)
    assert [(f["file"], f["rule"], f["severity"]) for f in report["findings"]] == [
        ("25.yaml", "claim-beyond-remaining-quota", "error")
    ]
