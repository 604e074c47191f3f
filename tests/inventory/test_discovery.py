"""Every saved form of discovery, the checks that each allows, and the emitted document."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.repos import check, vmgate, write
from vmgate.apiserver.crds.discovery import preference

RECORDED = Path(__file__).parent / "recorded"
AGGREGATED = ["--cluster", RECORDED / "aggregated-v2-apis.json"]
VM_SPEC = {"className": "small", "imageName": "ubuntu", "storageClass": "gold"}


def manifest(api_version, kind, name="one", namespace="team-a", **rest):
    metadata = {"name": name} | ({"namespace": namespace} if namespace else {})
    return json.dumps({"apiVersion": api_version, "kind": kind, "metadata": metadata, **rest})


def vm(version):
    return manifest(f"vmoperator.vmware.com/{version}", "VirtualMachine", spec=VM_SPEC)


def found(report):
    return [(Path(f["file"]).stem, f["rule"], f["severity"]) for f in report["findings"]]


def target(kind):
    return {"scaleTargetRef": {"apiVersion": "vmoperator.vmware.com/v1alpha6", "kind": kind}}


PROBES = {
    "fine": manifest("apps/v1", "Deployment", status={"conditions": []}),
    "scalable": manifest(
        "autoscaling/v2", "HorizontalPodAutoscaler", spec=target("VirtualMachineReplicaSet")
    ),
    "group": manifest("cert-manager.io/v1", "Certificate"),
    "version": manifest("apps/v1beta2", "Deployment"),
    "kind": manifest("apps/v1", "deployment"),
    "core": manifest("v1", "Servise"),
    "stale": manifest("metrics.k8s.io/v1beta1", "PodMetrics"),
    "scope": manifest("storage.k8s.io/v1", "CSIDriver"),
    "open": manifest("apps/v1", "DaemonSet", namespace=None),
    "verb": manifest("v1", "ComponentStatus", namespace=None),
    "status": manifest("apps/v1", "StatefulSet", status={"replicas": 1}),
    "scale": manifest(
        "autoscaling/v2", "HorizontalPodAutoscaler", "two", spec=target("VirtualMachine")
    ),
}
FINDINGS = {
    "group": ("unserved-group", "error"),
    "version": ("unserved-version", "error"),
    "kind": ("unknown-kind", "error"),
    "core": ("unknown-kind", "error"),
    "stale": ("stale-api-version", "warning"),
    "scope": ("namespace-out-of-scope", "warning"),
    "open": ("namespace-left-open", "info"),
    "verb": ("uncreatable-kind", "error"),
    "status": ("status-not-applied", "warning"),
    "scale": ("unscalable-target", "warning"),
}
EVERYTHING = " ".join(FINDINGS)


def probe(root, *clusters, without=()):
    files = {f"repo/{name}.yaml": text for name, text in PROBES.items() if name not in without}
    options = [word for cluster in clusters for word in ("--cluster", cluster)]
    return sorted(found(check(write(root, files) / "repo", *options)))


def expected(names):
    return sorted((name, *FINDINGS[name]) for name in names.split())


@pytest.mark.parametrize(
    ("files", "names"),
    [
        ("aggregated-v2-apis.json", "group version kind scope open status scale"),
        ("aggregated-v2-api.json", "core verb"),
        ("kubectl-get-raw-apis.json", "group version"),
        ("kubectl-api-versions.txt", "group version"),
        ("kubectl-api-resources.json", "scope open verb"),
        ("kubectl-api-resources-wide.txt", "scope open verb"),
        (
            "kubectl-api-resources-wide.txt kubectl-api-versions.txt",
            "group version scope open verb",
        ),
        ("kubectl-get-raw-vmoperator-v1alpha6.json", ""),
    ],
)
def test_each_form_says_only_what_it_covers(tmp_path, files, names):
    clusters = [RECORDED / name for name in files.split()]
    assert probe(tmp_path, *clusters, without=["stale"]) == expected(names)


@pytest.mark.parametrize("path", ["", "kubectl-cache", "kubectl-cache/discovery/127.0.0.1_26443"])
def test_kubectl_cache_covers_everything(tmp_path, path):
    assert probe(tmp_path, RECORDED / path) == expected(EVERYTHING)


def test_cache_whose_answers_are_damaged_falls_back_on_its_lists(tmp_path):
    cache = shutil.copytree(RECORDED / "kubectl-cache", tmp_path / "cache")
    for answer in (cache / "http").iterdir():
        answer.write_bytes(answer.read_bytes().replace(b"Deployment", b"Deploymenz")[:-1])
    server = cache / "discovery" / "127.0.0.1_26443"
    left_over = {"kind": "APIResourceList", "groupVersion": "cert-manager.io/v1", "resources": []}
    write(server, {"cert-manager.io/v1/serverresources.json": json.dumps(left_over)})
    assert probe(tmp_path, cache) == expected(EVERYTHING)

    (server / "apps/v1/serverresources.json").unlink()
    assert ("kind", "stale-api-version", "warning") in probe(tmp_path, cache)


def test_cache_of_several_clusters_is_not_merged(tmp_path):
    write(tmp_path, {f"cache/discovery/{name}/servergroups.json": "{}" for name in "ab"})
    done = vmgate(write(tmp_path, {"vm.yaml": vm("v1alpha5")}), "check", "--cluster", "cache")
    assert done.returncode == 2
    assert "several clusters" in done.stderr


def test_stale_version_is_only_a_warning(tmp_path):
    write(tmp_path, {"stale.yaml": PROBES["stale"]})
    report = check(tmp_path, "--cluster", RECORDED / "aggregated-v2-stale-trimmed.json")
    assert found(report) == expected("stale")


def test_listed_version_that_vmgate_does_not_know_is_no_error(tmp_path):
    write(tmp_path, {"vm.yaml": vm("v1alpha7"), "saved": "v1\nvmoperator.vmware.com/v1alpha7\n"})
    report = check(tmp_path, "--cluster", "saved")
    assert found(report) == []
    assert [unchecked["objects"] for unchecked in report["not_checked"]] == [1]


def test_beta_document_and_one_resource_list(tmp_path):
    write(tmp_path, {"a.yaml": manifest("vmoperator.vmware.com/v1alpha6", "WebConsoleRequest")})
    for name, advice in (
        ("aggregated-v2beta1-apis-trimmed.json", "use v1alpha1"),
        ("kubectl-get-raw-vmoperator-v1alpha6.json", "correct the kind"),
    ):
        [finding] = check(tmp_path, "--cluster", RECORDED / name)["findings"]
        assert (finding["rule"], finding["path"]) == ("unknown-kind", "kind")
        assert finding["help"].startswith(advice)


def test_listing_saved_by_powershell(tmp_path):
    text = (RECORDED / "kubectl-api-resources-wide.txt").read_text().replace("\n", "\r\n")
    write(tmp_path, {"resources": text.encode("utf-16")})
    assert probe(tmp_path, tmp_path / "resources") == expected("scope open verb")


def test_crd_in_the_repo_brings_its_kind(tmp_path):
    version = {"name": "v1", "served": True, "storage": True}
    spec = {
        "group": "cert-manager.io",
        "names": {"kind": "Certificate", "plural": "certificates"},
        "scope": "Namespaced",
        "versions": [version | {"schema": {"openAPIV3Schema": {"type": "object"}}}],
    }
    name = "certificates.cert-manager.io"
    crd = manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", name, None, spec=spec)
    other = manifest("cert-manager.io/v2", "Certificate", "two")
    write(tmp_path, {"crd.yaml": crd, "one.yaml": PROBES["group"], "two.yaml": other})
    assert found(check(tmp_path, "one.yaml", "crd.yaml", *AGGREGATED)) == []
    assert [name for name, _, _ in found(check(tmp_path, *AGGREGATED))] == ["two"]


def test_one_cause_is_one_finding(tmp_path):
    files = {
        "group.yaml": vm("v1alpha5").replace("vmoperator", "vm-operator"),
        "kind.yaml": vm("v1alpha5").replace("VirtualMachine", "Virtualmachine"),
        "version.yaml": vm("v1alpha9"),
    }
    report = check(write(tmp_path, files), *AGGREGATED)
    assert [rule for _, rule, _ in found(report)] == [
        "misspelt-group",
        "unknown-kind",
        "unserved-version",
    ]
    assert "v1alpha6, v1alpha5" in report["findings"][2]["help"]


def test_files_of_tools_and_deployers_go_elsewhere(tmp_path):
    local = json.loads(manifest("example.com/v1", "Settings"))
    local["metadata"]["annotations"] = {"config.kubernetes.io/local-config": "true"}
    files = {
        "application.yaml": manifest("argoproj.io/v1alpha1", "AppProject"),
        "repository.yaml": manifest("source.toolkit.fluxcd.io/v1", "GitRepository"),
        "catalog-info.yaml": manifest("backstage.io/v1alpha1", "Component"),
        "transformer.yaml": manifest("builtin", "LabelTransformer"),
        "kubeconfig.yaml": "{apiVersion: v1, kind: Config}",
        "local.yaml": json.dumps(local),
        "variable.yaml": manifest("${GROUP}/v1", "Thing"),
    }
    assert found(check(write(tmp_path, files), "--cluster", RECORDED / "kubectl-cache")) == []


def application(name, cluster):
    spec = {
        "source": {"repoURL": "https://example.com/repo.git", "path": name},
        "destination": {"name": cluster, "namespace": "team-a"},
    }
    return manifest("argoproj.io/v1alpha1", "Application", name, "argocd", spec=spec)


def test_only_what_goes_with_the_vms_is_held_against_their_cluster(tmp_path):
    files = {
        "apps/vms.yaml": application("vms", "supervisor"),
        "apps/web.yaml": application("web", "workloads"),
        "vms/vm.yaml": vm("v1alpha3"),
        "vms/beside.yaml": PROBES["group"],
        "web/elsewhere.yaml": PROBES["group"],
    }
    report = check(write(tmp_path, files), "--target", "latest", *AGGREGATED)
    assert found(report) == [("beside", "unserved-group", "error")]


def test_file_that_no_deployer_applies_is_only_a_guess(tmp_path):
    files = {
        "apps/vms.yaml": application("vms", "in-cluster"),
        "vms/vm.yaml": vm("v1alpha3"),
        "notes/loose.yaml": PROBES["group"],
    }
    report = check(write(tmp_path, files), "--target", "latest", *AGGREGATED)
    assert found(report) == [("loose", "unserved-group", "warning")]


def test_emitted_document_equals_the_recorded_one(tmp_path):
    emitted = json.loads(vmgate(tmp_path, "discovery").stdout)
    recorded = json.loads((RECORDED / "aggregated-v2-apis.json").read_text())
    assert emitted["items"][-1] == recorded["items"][-1]
    assert emitted | {"items": []} == recorded | {"items": []}


def test_versions_are_in_the_order_of_a_server():
    order = ["v2", "v1", "v3beta2", "v1beta1", "v10alpha1", "v1alpha2", "foo10", "foo2"]
    assert sorted(sorted(order), key=preference) == order
