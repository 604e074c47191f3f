"""What a deployer does to a VM beyond applying it."""

import pytest

from tests.support.gitops import CHART, application, flux, release, vm
from tests.support.programs import require
from tests.support.repos import check, commit, spots, vmgate, write

CONFIG = {".vmgate.yaml": "target: latest\nnamespace: team-a"}
ARGO = application("path: vms")
FLUX_FORCE = "kustomize.toolkit.fluxcd.io/force: Enabled"
OPTIONS = "argocd.argoproj.io/sync-options: "
ZONE = "labels: {topology.kubernetes.io/zone: zone-a}"


def annotated(annotation):
    return vm(metadata=annotation and f"annotations:\n  {annotation}")


def vm_class(name, wave=0):
    return (
        "apiVersion: vmoperator.vmware.com/v1alpha5\nkind: VirtualMachineClass\n"
        f"metadata: {{name: {name}, annotations: {{argocd.argoproj.io/sync-wave: '{wave}'}}}}"
    )


def changed(root, deployer, before, after):
    commit(root, {**CONFIG, "deployer.yaml": deployer, "vms/vm.yaml": before})
    return write(root, {"vms/vm.yaml": after.replace("gold", "silver")})


def graded(report, rule):
    return [finding["severity"] for finding in report["findings"] if finding["rule"] == rule]


@pytest.mark.parametrize(
    ("deployer", "before", "after", "deletes"),
    [
        (flux("vms"), "", "", False),
        (flux("vms", "force: true"), "", "", True),
        (flux("vms"), "", FLUX_FORCE, True),
        (flux("vms"), FLUX_FORCE, "", True),
        (ARGO, "", OPTIONS + "Force=true", True),
        (ARGO, "", OPTIONS + "Force=true,ServerSideApply=true", False),
    ],
)
def test_a_refused_update_under_force(tmp_path, deployer, before, after, deletes):
    report = check(changed(tmp_path, deployer, annotated(before), annotated(after)))
    assert graded(report, "storage-class-changed") == ["error"]
    assert graded(report, "force-deletes-object") == ["error"] * deletes


@pytest.mark.parametrize(
    ("after", "rule", "deletes"),
    [
        (vm(more="powerState: Up"), "unsupported-value", True),
        (vm(metadata="labels: {'a b': c}"), "invalid-label", True),
        (vm(more="size: big"), "unknown-field", False),
        (vm(metadata="labels: {a: true}"), "wrong-type", False),
        (vm(more="network: {interfaces: [{name: eth0}, {name: eth0}]}"), "duplicate-entry", False),
        (vm(more="nextRestartTime: soon"), "restart-time-not-now", False),
    ],
)
def test_force_deletes_only_what_the_server_calls_invalid(tmp_path, after, rule, deletes):
    commit(tmp_path, {**CONFIG, "flux.yaml": flux("vms", "force: true"), "vms/vm.yaml": vm()})
    report = check(write(tmp_path, {"vms/vm.yaml": after}))
    assert graded(report, rule) == ["error"]
    assert graded(report, "force-deletes-object") == ["error"] * deletes


def test_the_text_report_is_loud_about_it(tmp_path):
    root = changed(tmp_path, flux("vms", "force: true"), vm(), vm())
    first = vmgate(root, "check").stdout.partition("\n\n")[0]
    assert first.startswith('error[force-deletes-object]: Flux will DELETE VirtualMachine "web"')
    assert "DATA LOSS" in first


@pytest.mark.parametrize(
    ("annotations", "severities"),
    [
        (OPTIONS + "Force=true,Replace=true", ["error"]),
        ("argocd.argoproj.io/hook: PreSync", ["warning"]),
        ("{argocd.argoproj.io/hook: Sync, argocd.argoproj.io/hook-delete-policy: HookFailed}", []),
        ("helm.sh/hook: pre-install,pre-upgrade", ["warning"]),
        ("{helm.sh/hook: post-install, helm.sh/hook-delete-policy: hook-failed}", []),
    ],
)
def test_a_vm_that_is_deleted_at_every_sync(tmp_path, annotations, severities):
    files = {**CONFIG, "app.yaml": ARGO, "vms/vm.yaml": annotated(annotations)}
    assert graded(check(write(tmp_path, files)), "deleted-at-every-sync") == severities


@pytest.mark.parametrize(
    ("deployer", "name", "wave", "when_new", "when_merged"),
    [
        (ARGO, "small", 1, ["warning"], ["warning"]),
        (ARGO, "xlarge", 0, ["info"], []),
        (ARGO, "small", 0, [], []),
        (ARGO, "xlarge", -1, [], []),
        (flux("vms"), "xlarge", 0, [], []),
    ],
)
def test_a_vm_before_its_class(tmp_path, deployer, name, wave, when_new, when_merged):
    commit(tmp_path, {**CONFIG, "deployer.yaml": deployer})
    write(tmp_path, {"vms/vm.yaml": vm(class_name=name), "vms/class.yaml": vm_class(name, wave)})
    assert graded(check(tmp_path), "applied-before-dependency") == when_new
    assert graded(check(commit(tmp_path)), "applied-before-dependency") == when_merged


def test_flux_tries_a_vm_out_without_the_new_policy_beside_it(tmp_path):
    policy = (
        "apiVersion: vim.vmware.com/v1alpha1\nkind: VirtualMachineConfigPolicy\n"
        "metadata: {name: zone-a}\nspec: {zone: zone-a}"
    )
    commit(tmp_path, {**CONFIG, "flux.yaml": flux("vms")})
    write(tmp_path, {"vms/vm.yaml": vm(metadata=ZONE), "vms/policy.yaml": policy})
    assert graded(check(tmp_path), "applied-before-dependency") == ["info"]
    assert graded(check(tmp_path, "--base", "none"), "applied-before-dependency") == []


def test_helm_sends_a_vm_before_its_class(tmp_path):
    require("helm")
    commit(tmp_path, {**CONFIG, "release.yaml": release()})
    write(tmp_path, {**CHART, "chart/templates/class.yaml": vm_class("small")})
    assert graded(check(tmp_path), "applied-before-dependency") == ["info"]


@pytest.mark.parametrize("awaited", ["vms", "between"])
def test_a_class_that_waits_for_the_vms(tmp_path, awaited):
    files = {
        "flux/vms.yaml": flux("vms"),
        "flux/between.yaml": flux("other", "dependsOn: [{name: vms}]", name="between"),
        "flux/classes.yaml": flux("classes", f"dependsOn: [{{name: {awaited}}}]", name="classes"),
        "other/large.yaml": vm_class("large"),
        "classes/small.yaml": vm_class("small"),
    }
    report = check(write(tmp_path, {**CONFIG, **files, "vms/vm.yaml": vm()}))
    assert spots(report) == [("applied-before-dependency", "vms/vm.yaml", 6)]


@pytest.mark.parametrize(("deployer", "severity"), [(ARGO, "warning"), (flux("vms"), "error")])
def test_the_same_object_twice(tmp_path, deployer, severity):
    files = {"deployer.yaml": deployer, "vms/a.yaml": vm(), "vms/b.yaml": vm()}
    assert graded(check(write(tmp_path, {**CONFIG, **files})), "duplicate-object") == [severity]


def test_a_name_prefix_leaves_a_reference_behind(tmp_path):
    require("kustomize")
    bootstrap = "bootstrap:\n  cloudInit:\n    rawCloudConfig: {name: boot, key: user-data}"
    files = {
        "k/kustomization.yaml": "namePrefix: a-\nresources: [vm.yaml, boot.yaml]",
        "k/vm.yaml": vm(more=bootstrap),
        "k/boot.yaml": "apiVersion: v1\nkind: Secret\nmetadata: {name: boot}",
    }
    report = check(write(tmp_path, {**CONFIG, **files}))
    assert spots(report) == [("reference-left-behind", "k/vm.yaml", 11)]
