"""A month of ordinary pull requests on a repo of 30 VMs. Each plan is right, and fits a screen."""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests.support.in_process import run
from tests.support.programs import require
from tests.support.repos import commit, git

REPO = Path(__file__).parents[1] / "released/repo"
PROD = "apps/shop/overlays/prod"
SCREEN = 30  # lines
CLAIM = """---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: rac-1-logs}
spec: {accessModes: [ReadWriteOnce], storageClassName: vsan-default,
  resources: {requests: {storage: 30Gi}}}
"""


class PullRequest:
    def __init__(self, root):
        self.root = root

    def replace(self, file, old, new):
        text = (self.root / file).read_text()
        assert old in text
        (self.root / file).write_text(text.replace(old, new, 1))

    def plan(self):
        """The text, with single spaces, once both formats for people are known to be short."""
        git(self.root, "add", "--all")
        self.markdown = self.root.parent / "plan.md"
        done = run(self.root, "plan", "--format=text", f"--format=markdown={self.markdown}")
        assert (done.code, done.err) == (0, "")
        assert len(done.out.splitlines()) <= SCREEN
        assert len(self.markdown.read_text(encoding="utf-8").splitlines()) < 2 * SCREEN
        return re.sub(r" +", " ", done.out)


@pytest.fixture
def pr(tmp_path):
    require("kustomize")
    require("helm")
    return PullRequest(commit(shutil.copytree(REPO, tmp_path / "repo")))


def test_add_a_disk(pr):
    volume = "  - {name: logs, persistentVolumeClaim: {claimName: rac-1-logs}}\n"
    pr.replace("apps/rac/rac-1.yaml", "---\n", f"{volume}{CLAIM}---\n")
    plan = pr.plan()
    assert plan.startswith("~ change VM erp/rac-1\n hot spec.volumes[logs]: added")
    assert "a disk of 30Gi is attached" in plan
    assert "+ create claim erp/rac-1-logs\n 30Gi, class vsan-default\n" in plan
    assert "SCSI 0:1 volume u01 claim rac-1-u01 kept\n" in plan
    assert "SCSI 0:2 volume logs claim rac-1-logs will be assigned\n" in plan
    assert "erp 2 16 128Gi 3372Gi → 3402Gi " in plan


def test_grow_a_disk_beyond_the_quota(pr):
    pr.replace(f"{PROD}/sizes.yaml", "500Gi", "800Gi")
    assert pr.plan().startswith(
        "~ change VM shop-prod/pg-1\n"
        " hot size of volume data: 500Gi → 800Gi (claim pg-1-data)\n\n"
        "NAMESPACE VMS CPUS MEMORY STORAGE STORAGE QUOTA\n"
        "shop-prod 6 14 64Gi 760Gi → 1060Gi vsan-default: 74% → 104% of 1Ti, OVER by 36Gi\n"
    )


def test_shrink_a_disk(pr):
    pr.replace(f"{PROD}/sizes.yaml", "500Gi", "50Gi")
    assert pr.plan().startswith(
        "~ change VM shop-prod/pg-1\n"
        " refused size of volume data: 500Gi → 50Gi (claim pg-1-data)\n"
        " the claim cannot shrink from 500Gi to 50Gi [claim-shrunk]\n\n"
    )


def test_change_a_class_in_three_overlays(pr):
    pr.replace("apps/shop/base/api.yaml", "best-effort-medium", "best-effort-large")
    plan = pr.plan()
    assert plan.startswith(
        "~ change 3 VMs: shop-dev/api-1, shop-prod/api-1, shop-stage/api-1\n"
        " needs a restart spec.className: best-effort-medium → best-effort-large\n"
        " 2 CPUs, 8Gi → 4 CPUs, 16Gi\n\n"
    )
    assert "shop-dev 5 12 → 14 40Gi → 48Gi 320Gi " in plan


def test_change_an_image_and_a_class(pr):
    pr.replace(f"{PROD}/web-3.yaml", "vmi-0a0044d7c690bcbea", "vmi-77aa88bb99cc00dd1")
    pr.replace(f"{PROD}/web-3.yaml", "guaranteed-medium", "guaranteed-large")
    plan = pr.plan()
    assert " refused spec.imageName: vmi-0a0044d7c690bcbea → vmi-77aa88bb99cc00dd1\n" in plan
    assert plan.count("[image-name-changed]") == 1
    assert "guaranteed-large\n the manifest is refused as a whole\n" in plan


def test_change_an_image_by_recreating_the_vm(pr):
    pr.replace("apps/legacy/ftp.yaml", "apiVersion", "# vmgate: recreate\napiVersion")
    pr.replace("apps/legacy/ftp.yaml", "imageName: centos", "imageName: vmi-0a0044d7c690bcbea #")
    plan = pr.plan()
    assert plan.startswith(
        "-/+ replace VM legacy/ftp\n"
        " data loss disks that go: the boot disk\n"
        " disks that stay: data (claim ftp-data, 200Gi, vsan-default)\n"
        " it is marked `# vmgate: recreate`\n"
        " spec.imageName: centos-stream-8-vmservice-v1alpha1-1638306496810 → vmi-0a0044d7"
    )
    assert "VMs: 0 to create, 0 to change, 1 to replace, 0 to delete, 29 unchanged" in plan


def test_rename_a_vm(pr):
    pr.replace("apps/legacy/ftp.yaml", "name: ftp\n", "name: files\n")
    plan = pr.plan()
    assert plan.startswith(
        "- delete VM legacy/ftp\n"
        " data loss disks that go: the boot disk\n"
        " disks that stay: data (claim ftp-data, 200Gi, vsan-default)\n"
    )
    assert '"files" has the same spec, which looks like a rename\n+ create VM legacy/files' in plan
    assert "NAMESPACE" not in plan


def test_move_a_file_within_its_application(pr):
    git(pr.root, "mv", "apps/legacy/ftp.yaml", "apps/legacy/files.yaml")
    assert pr.plan().startswith("VMs: 0 to create, 0 to change, 0 to delete, 30 unchanged\n")


def test_move_a_vm_to_another_namespace(pr):
    git(pr.root, "mv", "apps/legacy/ftp.yaml", "apps/windows")
    plan = pr.plan()
    assert plan.startswith(
        "- delete VM legacy/ftp\n"
        " data loss disks that go: the boot disk, data (claim ftp-data, 200Gi, vsan-default)\n"
    )
    assert "+ create VM corp/ftp\n" in plan
    assert "corp 1 → 2 2 → 4 8Gi → 12Gi 40Gi → 280Gi " in plan
    assert "legacy 3 → 2 6 → 4 12Gi → 8Gi 320Gi → 80Gi " in plan


def test_rename_an_application(pr):
    pr.replace("argocd/runners.yaml", "name: runners", "name: builds")
    plan = pr.plan()
    assert plan.startswith("-/+ replace 6 VMs: ci/runner-0, ci/runner-1, ")
    assert 'it removes the Application "runners", which has the resources finalizer' in plan
    assert "- delete Application argocd/runners\n" in plan
    assert "+ create Application argocd/builds\n" in plan
    assert "VMs: 0 to create, 0 to change, 6 to replace, 0 to delete, 24 unchanged" in plan


def test_delete_a_vm(pr):
    (pr.root / "apps/legacy/jump.yaml").unlink()
    plan = pr.plan()
    assert plan.startswith("- delete VM legacy/jump\n data loss disks that go: the boot disk\n")
    assert "- delete ConfigMap legacy/jump-meta\n" in plan
    assert "1 to delete, 29 unchanged; other objects: 1 to delete" in plan


def test_delete_an_environment(pr):
    shutil.rmtree(pr.root / "apps/shop/overlays/dev")
    plan = pr.plan()
    assert plan.count('no longer generates the Application "shop-dev"') == 2  # in the rows of VMs
    assert "- delete Subnet shop-dev/app-net\n" in plan
    assert "shop-dev 5 → 0 12 → 0 40Gi → 0 320Gi → 0 " in plan


def test_delete_a_secret_that_vms_read(pr):
    (pr.root / "charts/runners/templates/secret.yaml").unlink()
    plan = pr.plan()
    assert plan.startswith("- delete Secret ci/runner-cloud-init\n")
    assert "= unchanged 6 VMs: ci/runner-0, " in plan
    assert "[secret-not-found]" in plan


def test_delete_a_load_balancer(pr):
    file = pr.root / "apps/shop/base/web.yaml"
    documents = file.read_text().split("---\n")
    file.write_text("---\n".join(d for d in documents if "VirtualMachineService" not in d))
    assert pr.plan().startswith(
        "- delete 3 VirtualMachineServices: shop-dev/web, shop-prod/web, shop-stage/web\n"
        " downtime LoadBalancer, port 443\n"
        ' this change deletes the service "web", which selects VM "web-1": its owner prunes it\n\n'
    )


def test_delete_a_vks_cluster(pr):
    pr.replace(f"{PROD}/kustomization.yaml", "- vks.yaml\n", "")
    (pr.root / PROD / "vks.yaml").unlink()
    plan = pr.plan()
    assert plan.startswith("- delete Cluster shop-prod/shop-k8s\n data loss Kubernetes v1.32.0")
    assert 'deletes the VKS cluster "shop-k8s" with its nodes' in plan


def test_edit_user_data(pr):
    pr.replace("charts/runners/templates/secret.yaml", "- gitlab-runner", "- hunter2")
    pr.replace(
        "apps/legacy/ftp.yaml", "ssh_pwauth: false", "bootcmd: [hunter2]\n    ssh_pwauth: false"
    )
    pr.replace("apps/windows/secrets.yaml", "AgBy3i4", "hunter2")
    plan = pr.plan()
    assert (
        "ci/runner-4, ci/runner-5\n"
        " ignored user data: edited, and not shown (Secret runner-cloud-init)\n"
        " cloud-init sets up an instance once, and instanceID is the same\n"
    ) in plan
    assert "legacy/ftp\n needs a restart user data: edited, and not shown (ConfigMap ftp" in plan
    assert "corp/ad-tools\n needs a restart user data: edited, and not shown (SealedSecret" in plan
    assert "0 to create, 8 to change" in plan
    assert "hunter2" not in plan + pr.markdown.read_text(encoding="utf-8")


def test_edit_a_firewall_rule(pr):
    pr.replace("apps/shop/base/network.yaml", "5432", "5433")
    assert "shop-stage/pg-only-from-api\n spec.rules[0].ports[0].port: 5432 → 5433\n" in pr.plan()


def test_scale_the_runners_up(pr):
    pr.replace("charts/runners/values-prod.yaml", "6", "11")
    plan = pr.plan()
    assert plan.startswith(
        "+ create 5 VMs: ci/runner-6, ci/runner-7, ci/runner-8, ci/runner-9, ci/runner-10\n"
        " 4 CPUs, 16Gi, class best-effort-large, image vmi-0a0044d7c690bcbea\n"
        " disks: cache (50Gi, vsan-default)\n"
        "+ create 5 claims: "
    )
    assert "ci 6 → 11 24 → 44 96Gi → 176Gi 540Gi → 990Gi vsan-default: 53% → 97% of 1Ti\n" in plan
    assert "slot" not in plan
    assert "policy" not in plan


def test_scale_the_runners_down(pr):
    pr.replace("charts/runners/values-prod.yaml", "6", "4")
    plan = pr.plan()
    assert plan.startswith(
        "- delete 2 VMs: ci/runner-4, ci/runner-5\n"
        " data loss disks that go: the boot disk, cache (50Gi, vsan-default)\n"
        ' this change deletes the VM: the Application "runners" prunes it\n'
    )
    assert "ci 6 → 4 24 → 16 96Gi → 64Gi 540Gi → 360Gi " in plan


def test_changed_gives_the_same_plan_and_says_what_it_left_alone(pr):
    pr.replace("apps/legacy/ftp.yaml", "200Gi", "300Gi")
    whole, narrow = (run(pr.root, "plan", *flag).out.splitlines() for flag in ((), ["--changed"]))
    assert narrow[:-2] == whole[:-2]
    files = json.loads(run(pr.root, "plan", "--changed", "--format=json").out)["left_alone"]
    assert f"{files} unaffected files left alone" in run(pr.root, "check", "--changed").out
    counts = whole[-2].replace(", 29 unchanged", "")
    assert narrow[-2] == f"{counts}; {files} unaffected files left alone"


def test_a_failed_build_shows_in_the_counts(pr):
    pr.replace(f"{PROD}/kustomization.yaml", "vks.yaml", "absent.yaml")
    assert "24 unchanged; INCOMPLETE, since a source cannot be read\n" in pr.plan()
    assert "INCOMPLETE" in pr.markdown.read_text(encoding="utf-8").splitlines()[2]


def test_the_sample_in_the_manual_is_real(pr):
    pr.replace("charts/runners/values-prod.yaml", "6", "4")
    pr.replace(f"{PROD}/web-3.yaml", "guaranteed-medium", "guaranteed-large")
    pr.replace(f"{PROD}/sizes.yaml", "500Gi", "600Gi")
    manual = (Path(__file__).parents[2] / "docs/plan.md").read_text(encoding="utf-8")
    real = run(pr.root, "plan", "--base", "main").out
    commit_id = re.compile(r"\([0-9a-f]{7,}\)")
    assert commit_id.sub("", manual.split("```\n")[1]) == commit_id.sub("", real)


def test_power_off(pr):
    pr.replace("apps/legacy/jump.yaml", "poweredOn", "poweredOff")
    assert pr.plan().startswith(
        "~ change VM legacy/jump\n downtime spec.powerState: poweredOn → poweredOff\n"
    )


def test_a_new_api_version(pr):
    for file in (*pr.root.glob("apps/**/*.yaml"), *pr.root.glob("charts/**/*.yaml")):
        file.write_text(file.read_text().replace("/v1alpha3", "/v1alpha4"))
    pr.plan()
    markdown = pr.markdown.read_text(encoding="utf-8")
    change = "apiVersion: vmoperator.vmware.com/v1alpha3 → vmoperator.vmware.com/v1alpha4"
    names = "ci/runner-0, ci/runner-1, ci/runner-2 and 20 more"
    assert f"| change | 23 VMs: {names} | {change} | none |\n" in markdown
    assert "- in shop-prod: api-1, api-2, pg-1, web-1, web-2, web-3\n" in markdown
