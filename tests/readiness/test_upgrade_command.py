"""`vmgate upgrade`, through the command."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.argocd import CLUSTER, application, machine, repo
from tests.support.in_process import run
from tests.support.programs import require
from tests.support.repos import write

SERVER_SIDE = application("ServerSideApply=true")
SNAPSHOT = """\
apiVersion: vmoperator.vmware.com/v1alpha4
kind: VirtualMachineSnapshot
metadata: {name: nightly}
spec: {vmRef: {apiVersion: vmoperator.vmware.com/v1alpha4, kind: VirtualMachine, name: db}}
"""
CAPABILITIES = """\
apiVersion: iaas.vmware.com/v1alpha1
kind: Capabilities
metadata: {name: supervisor-capabilities}
status:
  supervisor:
    supports_vm_service_all_disks_are_pvcs: {activated: false}
    supports_shared_disks_with_VM_service_VMs: {activated: false}
"""


def upgrade(root, to="9.1"):
    done = run(root, "upgrade", "--to", to, "--format", "json")
    assert done.code in (0, 1), done.err
    report = json.loads(done.out)
    return done.code, {(c["effect"], c["rule"], c["severity"]) for c in report["causes"]}, report


def test_the_released_repo_breaks_at_its_applications(tmp_path):
    require("kustomize")
    require("helm")
    root = shutil.copytree(Path(__file__).parents[1] / "released/repo", tmp_path / "repo")
    code, causes, report = upgrade(root)
    assert (code, causes) == (1, {("refused", "boot-disk-dropped", "error")})
    files = {p["file"] for s in report["steps"] if s["when"] == "before" for p in s["places"]}
    assert files == {"argocd/legacy.yaml", "argocd/runners.yaml", "argocd/shop.yaml"}


def test_the_advised_fix_makes_the_repo_ready(tmp_path):
    code, _, report = upgrade(repo(tmp_path, target="9.0"))
    assert code == 1
    run(tmp_path, *report["steps"][0]["action"].split("`")[1].split()[1:])
    assert upgrade(tmp_path)[:2] == (0, set())


def test_a_guess_is_a_warning(tmp_path):
    write(repo(tmp_path, target="9.0"), {".vmgate.yaml": "target: '9.0'", "cluster.yaml": ""})
    assert upgrade(tmp_path)[:2] == (0, {("refused", "boot-disk-dropped", "warning")})


def test_todays_capabilities_do_not_hold_afterwards(tmp_path):
    write(repo(tmp_path, target="9.0"), {"cluster.yaml": f"{CLUSTER}---\n{CAPABILITIES}"})
    assert upgrade(tmp_path)[0] == 1


def test_a_version_that_is_no_longer_served(tmp_path):
    write(repo(tmp_path, SERVER_SIDE, target="9.0"), {"vms/snapshot.yaml": SNAPSHOT})
    code, causes, report = upgrade(tmp_path)
    assert (code, causes) == (1, {("refused", "unserved-version", "error")})
    assert [step["when"] for step in report["steps"]] == ["after"]


def test_a_version_that_becomes_deprecated(tmp_path):
    code, causes, _ = upgrade(repo(tmp_path, vm=machine("v1alpha1"), target="8.0.3"), "9.0")
    assert (code, causes) == (0, {("deprecated", "deprecated-version", "info")})


def test_what_stops_being_refused(tmp_path):
    found = upgrade(repo(tmp_path, SERVER_SIDE, machine("v1alpha5"), target="9.0"))
    assert found[:2] == (0, {("admitted", "unserved-version", "info")})


def test_a_check_that_the_later_release_adds_breaks_a_running_vm(tmp_path):
    vm = machine("v1alpha2") + "  network: {hostName: not_a_host}\n  bootstrap: {linuxPrep: {}}\n"
    code, causes, _ = upgrade(repo(tmp_path, SERVER_SIDE, vm, target="8.0.3"), "9.0")
    assert code == 1
    assert {effect for effect, _, severity in causes if severity == "error"} <= {"refused", "stops"}


@pytest.mark.parametrize(("to", "code"), [("9.0", 2), ("7", 2), ("9.1", 0)])
def test_a_release_that_is_not_later(tmp_path, to, code):
    assert run(repo(tmp_path), "upgrade", "--to", to).code == code


@pytest.mark.parametrize("name", ["text", "json", "markdown"])
def test_a_name_stays_text(tmp_path, name):
    write(repo(tmp_path, target="9.0"), {"vms/\x1b[2J##[x].yaml": machine(name="web")})
    done = run(tmp_path, "upgrade", "--to", "9.1", "--format", name)
    assert done.code == 1
    assert "web" in done.out
    assert "\x1b" not in done.out
    assert "##[" not in done.out
