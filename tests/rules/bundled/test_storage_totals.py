"""A namespace's claims and boot disks against its quota, and `once: namespace`."""

import pytest

from tests.support import repos
from tests.support.in_process import report, run
from tests.support.programs import require

RULE = "storage-total-above-quota"
CONFIG = "target: '9.0'\napply: server\ncluster: {files: [live.vmgate-snapshot]}\n"
GOLD = "gold.storageclass.storage.k8s.io/requests.storage"
IMAGE = """\
apiVersion: vmoperator.vmware.com/v1alpha4
kind: ClusterVirtualMachineImage
metadata: {name: vmi-0123456789abcdef0}
status: {name: ubuntu, type: OVF, disks: [{limit: 20Gi}, {limit: 10Gi}]}
"""
POLICY_QUOTA = """\
apiVersion: cns.vmware.com/v1alpha1
kind: StoragePolicyQuota
metadata: {name: gold-storagepolicyquota, namespace: team-a}
spec: {storagePolicyId: id-1, limit: 100Gi}
status: {total: [{storageClassName: gold}]}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: gold-latebinding}
parameters: {storagePolicyID: id-1}
"""
TEAM_RULE = """\
version: 1
rules:
- id: too-many-vms
  summary: A namespace has more than one VM.
  kinds: [VirtualMachine]
  once: namespace
  when: size(cluster.known('VirtualMachine')) > 1
  reason: One is enough.
  remedy: remove one
"""


def machine(name="db", namespace="team-a"):
    return f"""\
apiVersion: vmoperator.vmware.com/v1alpha3
kind: VirtualMachine
metadata: {{name: {name}, namespace: {namespace}}}
spec: {{className: small, imageName: ubuntu, storageClass: gold}}
"""


def claim(name, size, storage_class="gold", namespace="team-a", more=""):
    return f"""\
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {{name: {name}, namespace: {namespace}}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: {storage_class}
  resources: {{requests: {{storage: {size}}}}}
{more}"""


def quota(size, key=GOLD, namespace="team-a"):
    return f"""\
apiVersion: v1
kind: ResourceQuota
metadata: {{name: storage, namespace: {namespace}}}
spec: {{hard: {{{key}: {size}}}}}
"""


def lay_out(root, live, files):
    fixed = {".vmgate.yaml": CONFIG, "live.vmgate-snapshot": "---\n".join(live)}
    return repos.write(root, fixed | {"vm.yaml": machine()} | files)


def findings(root, *arguments, rule=RULE):
    return [f for f in report(root, *arguments)["findings"] if f["rule"] == rule]


def files_of(root, *arguments):
    return [finding["file"] for finding in findings(root, *arguments)]


TWO_CLAIMS = {"a.yaml": claim("a", "60Gi"), "b.yaml": claim("b", "60Gi")}


def test_each_namespace_gets_one_error_with_its_total(tmp_path):
    other = {"c.yaml": claim("c", "2Ti", namespace="b"), "vm-b.yaml": machine(namespace="b")}
    lay_out(tmp_path, [quota("100Gi"), quota("1Ti", namespace="b")], TWO_CLAIMS | other)
    first, second = findings(tmp_path)
    assert (first["file"], first["severity"], second["file"]) == ("a.yaml", "error", "c.yaml")
    assert first["message"] == (
        "the namespace asks for 120Gi of storage class gold,"
        ' and ResourceQuota "storage" allows 100Gi'
    )


@pytest.mark.parametrize(
    "files",
    [
        {"a.yaml": claim("a", "60Gi"), "b.yaml": claim("b", "60Gi", "silver")},
        {"a.yaml": claim("a", "60Gi"), "b.yaml": claim("b", '"${SIZE}"')},
        {"a.yaml": claim("a", "60Gi"), "a2.yaml": claim("a", "60Gi")},
        {
            "dev/a.yaml": claim("a", "10Gi") + "---\n" + claim("scratch", "80Gi"),
            "prod/a.yaml": claim("a", "90Gi"),
        },
    ],
    ids=["another class", "a placeholder", "two files", "two folders"],
)
def test_what_is_not_certain_is_not_counted(tmp_path, files):
    assert findings(lay_out(tmp_path, [quota("100Gi"), claim("live", "90Gi")], files)) == []


def test_each_overlay_is_counted_with_its_own_sizes(tmp_path):
    require("kustomize")
    patch = "- {op: replace, path: /spec/resources/requests/storage, value: 101Gi}"
    files = {
        "base/kustomization.yaml": "resources: [a.yaml, vm.yaml]\n",
        "base/a.yaml": claim("a", "60Gi"),
        "base/vm.yaml": machine("web"),
        "dev/kustomization.yaml": "resources: [../base]\n",
        "prod/kustomization.yaml": "resources: [../base]\n"
        f"patches: [{{target: {{name: a}}, patch: '{patch}'}}]\n",
    }
    lay_out(tmp_path, [quota("100Gi")], files)
    assert findings(tmp_path, "dev") == []
    assert ["101Gi" in finding["message"] for finding in findings(tmp_path)] == [True]


def test_a_policys_classes_and_boot_disks_share_its_limit(tmp_path):
    lay_out(tmp_path, [POLICY_QUOTA, IMAGE], {"a.yaml": claim("a", "70Gi", "gold-latebinding")})
    assert findings(tmp_path) == []
    repos.write(tmp_path, {"web.yaml": machine("web")})
    [finding] = findings(tmp_path)
    assert finding["severity"] == "error"
    assert "130Gi" in finding["message"]
    assert "60Gi of boot disks" in finding["message"]


def test_a_boot_disk_that_has_a_claim_is_counted_once(tmp_path):
    source = "  dataSourceRef: {apiGroup: vmoperator.vmware.com, kind: VirtualMachine, name: db}\n"
    lay_out(tmp_path, [POLICY_QUOTA, IMAGE], {"a.yaml": claim("a", "90Gi", more=source)})
    assert findings(tmp_path) == []


def test_boot_disks_are_a_guess_under_a_resource_quota(tmp_path):
    [finding] = findings(lay_out(tmp_path, [quota("20Gi"), IMAGE], {}))
    assert (finding["file"], finding["severity"]) == ("vm.yaml", "warning")
    assert finding["assumes"]


def test_a_cached_result_follows_the_other_claims(tmp_path):
    lay_out(tmp_path, [quota("100Gi")], {"a.yaml": claim("a", "60Gi")})
    assert files_of(tmp_path) == []
    repos.write(tmp_path, TWO_CLAIMS)
    assert files_of(tmp_path) == ["a.yaml"]
    assert files_of(tmp_path, "b.yaml") == ["b.yaml"]
    (tmp_path / "b.yaml").unlink()
    assert files_of(tmp_path) == []


def test_with_a_base_the_finding_is_at_the_change(tmp_path):
    repos.commit(lay_out(tmp_path, [quota("100Gi")], TWO_CLAIMS))
    assert files_of(tmp_path, "--new-only") == []
    repos.write(tmp_path, {"c.yaml": claim("c", "1Gi")})
    assert files_of(tmp_path) == files_of(tmp_path, "--new-only") == ["c.yaml"]


def test_a_baseline_covers_the_namespace_until_a_claim_is_added(tmp_path):
    lay_out(tmp_path, [quota("100Gi")], TWO_CLAIMS)
    repos.write(tmp_path, {".vmgate.yaml": CONFIG + "baseline: known.jsonl\n"})
    assert run(tmp_path, "baseline").code == 0
    assert report(tmp_path)["findings"] == []
    repos.write(tmp_path, {"c.yaml": claim("c", "1Gi")})
    assert files_of(tmp_path) == ["c.yaml"]


def test_a_team_rule_speaks_once_for_each_namespace(tmp_path):
    machines = [machine(name, namespace) for namespace in "ab" for name in ("db", "web", "app")]
    files = {".vmgate.yaml": "rules: {files: [team/]}\n", "team/count.yaml": TEAM_RULE}
    repos.write(tmp_path, files | {"vms.yaml": "---\n".join(machines)})
    found = findings(tmp_path, rule="too-many-vms")
    assert [finding["object"]["namespace"] for finding in found] == ["a", "b"]
