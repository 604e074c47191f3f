"""What `--changed` checks, what it leaves alone, and when it checks everything."""

import os
import textwrap

import pytest

from tests.support.gitops import application, vm
from tests.support.in_process import report, run
from tests.support.programs import require
from tests.support.repos import commit, write
from vmgate.engine.changed.widening import looks_into_other_namespaces
from vmgate.rules import bundled
from vmgate.supervisor.keys import OPERATOR_NAMESPACE

CONFIG = "target: latest\napply: server\n"
GOLD = "apiVersion: storage.k8s.io/v1\nkind: StorageClass\nmetadata:\n  name: gold\n"
GOLD += "parameters: {storagePolicyID: 0d1c2b3a-4e5f-6071-8293-a4b5c6d7e8f9}\n"
LIMITS = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: limits, namespace: platform}\n"
POLICY = """\
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: classes}
spec:
  paramKind: {apiVersion: v1, kind: ConfigMap}
  matchConstraints:
    resourceRules:
    - apiGroups: [vmoperator.vmware.com]
      apiVersions: ["*"]
      operations: [CREATE, UPDATE]
      resources: [virtualmachines]
  validations: [{expression: object.spec.className == params.data.allowed}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: classes}
spec:
  policyName: classes
  validationActions: [Deny]
  paramRef: {name: limits, namespace: platform, parameterNotFoundAction: Deny}
"""
TEAM_RULE = """\
version: 1
rules:
- id: class-not-paid-for
  summary: The platform team allows one class.
  kinds: [VirtualMachine]
  when: self.spec.className != cluster.get('ConfigMap', 'limits', 'platform').data.allowed
  message: this class is not allowed
  reason: It is the only one that is paid for.
  remedy: use the allowed class
"""


def machine(namespace, name="web", **more):
    return vm(name, metadata=f"namespace: {namespace}", **more)


def machine_class(namespace):
    return (
        "apiVersion: vmoperator.vmware.com/v1alpha5\nkind: VirtualMachineClass\n"
        f"metadata: {{name: small, namespace: {namespace}}}\n"
    )


@pytest.fixture
def repo(tmp_path):
    files = {".vmgate.yaml": CONFIG}
    for team in ("red", "green"):
        files |= {f"{team}/web.yaml": machine(team), f"{team}/class.yaml": machine_class(team)}
    return commit(tmp_path, files)


def narrowed(root, *arguments):
    """Gives the report, once it is seen to have the findings of `--new-only`."""
    found = report(root, "--changed", *arguments)
    assert found["findings"] == report(root, "--new-only", *arguments)["findings"]
    return found


def faulty_files(found):
    return sorted({f["file"] for f in found["findings"] if f["severity"] == "error"})


def test_only_the_namespace_of_the_change_is_checked(repo):
    (repo / "red/class.yaml").unlink()

    found = narrowed(repo)

    assert faulty_files(found) == ["red/web.yaml"]
    assert [each["file"] for each in found["objects"]] == ["red/web.yaml"]
    assert found["summary"]["left_alone"] == 2
    assert "2 unaffected files left alone" in run(repo, "check", "--changed").out


def test_a_change_of_no_manifest_checks_nothing(repo):
    write(repo, {"README.md": "Our VMs.\n"})
    summary = narrowed(repo)["summary"]
    assert (summary["objects"], summary["left_alone"]) == (0, 4)


@pytest.mark.parametrize("undo", [["--no-new-only"], ["--base", "none"]])
def test_everything_is_checked_without_a_base_or_with_no_new_only(repo, undo):
    commit(repo, {"green/web.yaml": machine("green", more="powerState: Up")})
    assert faulty_files(report(repo, "--changed")) == []
    assert faulty_files(report(repo, "--changed", *undo)) == ["green/web.yaml"]


@pytest.mark.parametrize(
    "change",
    [
        {".vmgate.yaml": f"{CONFIG}network: VPC\n"},
        {"gold.yaml": GOLD},
        {"operator.yaml": LIMITS.replace("platform", OPERATOR_NAMESPACE)},
    ],
    ids=["config", "cluster-scoped", "operator"],
)
def test_what_every_namespace_sees_has_everything_checked(repo, change):
    write(repo, change)
    found = narrowed(repo)
    assert found["summary"]["left_alone"] == 0
    assert {"red/web.yaml", "green/web.yaml"} <= {each["file"] for each in found["objects"]}


@pytest.mark.parametrize(
    "gate",
    [
        {"policy.yaml": POLICY},
        {".vmgate.yaml": f"{CONFIG}rules: {{files: [rules.yaml]}}\n", "rules.yaml": TEAM_RULE},
    ],
    ids=["admission policy", "team rule"],
)
def test_an_object_that_other_namespaces_look_up(repo, gate):
    commit(repo, {"limits.yaml": f"{LIMITS}data: {{allowed: small}}\n", **gate})

    write(repo, {"limits.yaml": f"{LIMITS}data: {{allowed: large}}\n"})
    assert faulty_files(narrowed(repo)) == ["green/web.yaml", "red/web.yaml"]

    commit(repo)
    write(repo, {"red/db.yaml": machine("red", "db")})
    assert faulty_files(narrowed(repo)) == ["red/db.yaml"]


def test_a_source_that_is_left_alone_still_answers_a_lookup(repo):
    commit(repo, {".vmgate.yaml": f"{CONFIG}cluster: {{inGit: [StorageClass]}}", "gold.yaml": GOLD})
    write(repo, {"blue/db.yaml": machine("blue", "db")})
    found = narrowed(repo)
    assert (faulty_files(found), found["summary"]["left_alone"]) == ([], 5)

    write(repo, {"blue/db.yaml": machine("blue", "db").replace("gold", "tin")})
    assert faulty_files(narrowed(repo)) == ["blue/db.yaml"]


def test_a_removed_application_has_its_unchanged_files_checked(repo):
    finalizer = "{name: vms, finalizers: [resources-finalizer.argocd.argoproj.io]}"
    commit(repo, {"app.yaml": application("path: red").replace("{name: vms}", finalizer)})
    (repo / "app.yaml").unlink()

    found = narrowed(repo)

    assert "vm-removed" in [finding["rule"] for finding in found["findings"]]
    assert found["summary"]["left_alone"] == 2


def test_only_the_overlays_of_the_change_are_built(tmp_path, monkeypatch):
    log, shim = tmp_path / "log", tmp_path / "bin/kustomize"
    script = f'#!/bin/sh\necho "$@" >> "{log}"\nexec "{require("kustomize")}" "$@"\n'
    write(tmp_path, {"bin/kustomize": script})
    shim.chmod(0o755)
    monkeypatch.setenv("PATH", f"{shim.parent}{os.pathsep}{os.environ['PATH']}")
    files = {
        "base/kustomization.yaml": "resources: [web.yaml, namespace.yaml]\n",
        "base/web.yaml": vm(metadata="namespace: any\nannotations: {about: its namespace}"),
        "base/namespace.yaml": "apiVersion: v1\nkind: Namespace\nmetadata: {name: any}\n",
    }
    for team in ("red", "green", "blue"):
        files[f"{team}/kustomization.yaml"] = f"namespace: {team}\nresources: [../base]\n"
    files["tool/kustomization.yaml"] = "resources: [all.yaml]\n"
    files["tool/all.yaml"] = f"{files['base/namespace.yaml']}---\n{LIMITS}"
    repo = commit(tmp_path / "repo", files)
    write(repo, {"red/kustomization.yaml": files["red/kustomization.yaml"] + "namePrefix: my-\n"})

    report(repo, "--changed", "--no-cache")

    assert [line.rpartition("/")[2] for line in log.read_text().splitlines()] == ["red", "red"]


def test_a_comment_in_a_base_is_not_called_unused_for_one_overlay(tmp_path):
    require("kustomize")
    commented = "# vmgate: ignore[unsupported-value]\n" + vm(more="powerState: Up")
    mend = "- patch: |\n" + textwrap.indent(vm(more="powerState: PoweredOn"), "    ")
    files = {"base/kustomization.yaml": "resources: [web.yaml]\n", "base/web.yaml": commented}
    for team in ("red", "green"):
        files[f"{team}/kustomization.yaml"] = f"namespace: {team}\nresources: [../base]\n"
    commit(tmp_path, files)
    write(
        tmp_path, {"red/kustomization.yaml": f"{files['red/kustomization.yaml']}patches:\n{mend}"}
    )

    assert narrowed(tmp_path)["findings"] == []


def test_fix_and_plan_take_the_flag(repo):
    misspelt = {team: machine(team).replace("className", "classname") for team in ("red", "green")}
    commit(repo, {"green/web.yaml": misspelt["green"]})
    write(repo, {"red/db.yaml": misspelt["red"].replace("web", "db")})

    assert run(repo, "fix", "--changed").code == 0
    assert (repo / "red/db.yaml").read_text() == machine("red", "db")
    assert (repo / "green/web.yaml").read_text() == misspelt["green"]
    plan = run(repo, "plan", "--changed").out
    assert "red/db" in plan
    assert "green" not in plan


def test_bundled_rules_look_into_no_namespace_but_the_operators():
    """A removal rule sees only objects that the change touches, so it may look anywhere."""
    rules = (rule for rule in bundled().values() if rule.layer != "removal")
    looking = list(filter(looks_into_other_namespaces, rules))
    assert looking
    assert [rule.id for rule in looking if OPERATOR_NAMESPACE not in str(rule)] == []


@pytest.mark.parametrize("command", [["baseline"], ["migrate"], ["upgrade", "--to", "latest"]])
def test_a_command_that_needs_the_whole_tree_refuses_the_flag(repo, command):
    done = run(repo, *command, "--changed")
    assert (done.code, "--changed" in done.err) == (2, True)
