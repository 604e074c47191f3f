"""What a release offered keeps working, and what users stored with it opens whole."""

import inspect
import json
import re
import shutil
from pathlib import Path

import pytest
import yaml

import vmgate
from tests.support import repos
from tests.support.gitops import vm
from tests.support.in_process import run
from tests.support.programs import require

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
CONTRACT = json.loads((HERE / "contract.json").read_text())
EXPRESSIONS = yaml.safe_load((HERE / "expressions.yaml").read_text())

MACHINE = """\
apiVersion: vmoperator.vmware.com/v1alpha6
kind: VirtualMachine
metadata:
  name: db
  labels: {tier: data, topology.kubernetes.io/zone: zone-a}
  annotations: {note: NOTE}
spec:
  className: small
  imageName: ubuntu
  storageClass: gold
  volumes:
  - {name: data, persistentVolumeClaim: {claimName: db-data},
     controllerType: SCSI, controllerBusNumber: 1, unitNumber: 2}
"""
CLUSTER = """\
apiVersion: v1
kind: List
items:
- apiVersion: vmoperator.vmware.com/v1alpha6
  kind: VirtualMachineClass
  metadata: {name: small}
  spec: {hardware: {cpus: 2, memory: 4Gi}}
- apiVersion: vmoperator.vmware.com/v1alpha6
  kind: VirtualMachineImage
  metadata: {name: vmi-1}
  status:
    name: ubuntu
    disks: [{name: boot, controllerType: SCSI, controllerBusNumber: 0, unitNumber: 0}]
- apiVersion: vim.vmware.com/v1alpha1
  kind: VirtualMachineConfigPolicy
  metadata: {name: zone-a}
  spec: {zone: zone-a, vmClassMode: AsConfig, updateMode: Deny}
- {apiVersion: topology.tanzu.vmware.com/v1alpha1, kind: Zone, metadata: {name: zone-a}}
"""
CONFIG = """\
target: latest
apply: server
network: VPC
namespace: team-a
cluster: {files: [../cluster.yaml], complete: true, encryptedStorageClasses: []}
rules: {files: [../team/], select: [team]}
"""


@pytest.fixture
def repo(tmp_path):
    require("kustomize")
    require("helm")
    return repos.commit(Path(shutil.copytree(HERE / "repo", tmp_path / "repo")))


def keys_in(value, prefix=""):
    if isinstance(value, list):
        return {key for item in value for key in keys_in(item, prefix)}
    entries = value.items() if isinstance(value, dict) else ()
    return {key for k, item in entries for key in (prefix + k, *keys_in(item, f"{prefix}{k}."))}


def team_rule(name, **keys):
    prose = dict.fromkeys(("summary", "reason", "remedy"), "Text.")
    return {"id": name, "kinds": ["VirtualMachine"], **prose, **keys}


def rules_that_fire(root, rules):
    files = {
        "cluster.yaml": CLUSTER,
        "team/rules.yaml": json.dumps({"version": 1, "rules": rules}),
        "new/.vmgate.yaml": CONFIG,
        "new/db.yaml": MACHINE.replace("NOTE", "new"),
        "old/db.yaml": MACHINE.replace("NOTE", "old"),
        "old/secret.yaml": "{apiVersion: v1, kind: Secret, metadata: {name: gone}}",
    }
    report = repos.check(repos.write(root, files) / "new", "--base", "../old")
    return {finding["rule"] for finding in report["findings"]}


@pytest.mark.parametrize("command", CONTRACT["commands"])
def test_each_command_keeps_its_flags(command, tmp_path):
    done = run(tmp_path, command, "--help")
    assert done.code == 0
    assert set(CONTRACT["commands"][command]) <= set(re.findall(r"--[a-z-]+", done.out))


def test_every_rule_id_is_still_known(tmp_path):
    listed = json.loads(run(tmp_path, "rules", "--format", "json").out)["rules"]
    assert set(CONTRACT["rules"]) <= {rule["id"] for rule in listed}


@pytest.mark.parametrize(("command", "more"), [("check", []), ("plan", ["--all"])])
def test_the_json_reports_keep_their_keys(repo, command, more):
    report = json.loads(run(repo, command, "--format", "json", *more).out)
    assert report["version"] == 1
    assert set(CONTRACT["json"][command]) <= keys_in(report)


def test_the_library_keeps_its_names_and_arguments():
    owners = {"vmgate": vmgate, "Finding": vmgate.Finding, "Report": vmgate.Report}
    for owner, names in CONTRACT["library"].items():
        assert [name for name in names if not hasattr(owners[owner], name)] == []
    for named_tuple in ("Finding", "Report"):
        released = [n for n in CONTRACT["library"][named_tuple] if n not in ("to_dict", "total")]
        assert list(owners[named_tuple]._fields[: len(released)]) == released
    inspect.signature(vmgate.check).bind(paths=["."], config=None, base=None)


def test_the_hooks_keep_their_inputs():
    action = yaml.safe_load((ROOT / "hooks/github/action.yml").read_text())
    inputs = {"paths", "base", "args", "check-args", "plan", "working-directory"}
    assert inputs <= action["inputs"].keys()
    assert "base" in action["outputs"]
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    assert {"vmgate", "vmgate-fix"} <= {hook["id"] for hook in hooks}
    template = (ROOT / "hooks/gitlab/vmgate.yml").read_text()
    assert {"VMGATE_REPO", "VMGATE_REV", "VMGATE_ARGS"} <= set(re.findall(r"(\w+):", template))


def test_the_config_and_the_rule_file_open_whole(repo):
    report = repos.check(repo, "--base", "none")
    assert report["summary"]["errors"] == 0
    owners = {f["object"]["name"] for f in report["findings"] if f["rule"] == "owner-missing"}
    assert owners == {"ftp", "jump", "ldap"}
    machines = [obj for obj in report["objects"] if obj["kind"] == "VirtualMachine"]
    assert len(machines) == 30
    placed = {m["file"].split("/")[1] for m in machines if any(m["slots"]["volumes"].values())}
    assert placed == {"rac", "wsfc"}  # the folders for which `paths` sets the target 9.1
    assert run(repo, "test").code == 0


def test_the_baseline_opens_whole(repo):
    report = repos.check(repo, "--base", "none")
    assert report["summary"]["suppressed"] == 3
    rules = {finding["rule"] for finding in report["findings"]}
    assert not rules & {"deprecated-version", "stale-baseline-entry"}


def test_the_snapshot_opens_whole(repo):
    """Each of its objects can be looked up, and a kind that it lists in full is known in full."""
    _, *saved = yaml.safe_load_all((repo / "cluster.vmgate-snapshot").read_text())
    names = [[o["kind"], o["metadata"]["name"], o["metadata"].get("namespace", "")] for o in saved]
    when = (
        "params.names.all(n, cluster.lookup(n[0], n[1], n[2]) != null)"
        " && cluster.lacks('VirtualMachineClass', 'absent')"
    )
    rule = team_rule("sees-all", when=when, params={"names": names})
    repos.write(repo, {"team-rules/more.yaml": json.dumps({"version": 1, "rules": [rule]})})
    report = repos.check(repo, "apps/legacy/ftp.yaml", "--select", "sees-all", "--base", "none")
    assert len(names) == 105
    assert [finding["rule"] for finding in report["findings"]] == ["sees-all"]


def test_documented_variables_and_functions_keep_their_meaning(tmp_path):
    rules = [
        team_rule(f"line-{number}", when=expression, params={"answer": 42})
        for number, expression in enumerate(EXPRESSIONS, 2)
    ]
    assert rules_that_fire(tmp_path, rules) == {rule["id"] for rule in rules}


@pytest.mark.parametrize(
    "keys",
    [
        {"let": {"behaviours": "'own'"}, "when": "behaviours == 'own'"},
        {"each": {"behaviours": "['own']"}, "when": "behaviours == 'own'"},
        {"at": "spec.volumes[behaviours]", "when": "behaviours.name == 'data'"},
    ],
)
def test_a_rule_may_still_bind_a_name_that_became_a_variable(tmp_path, keys):
    other = team_rule("other", at="spec.volumes[v]", when="behaviours.SchemaUpgrade")
    assert rules_that_fire(tmp_path, [team_rule("own", **keys), other]) == {"own", "other"}


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("vm-paused", "  annotations: {vmoperator.vmware.com/paused: ''}\n"),
        ("readers-disagree", "  labels: {tier: web, <<: {tier: db}}\n"),  # which Python raises
    ],
)
def test_a_rule_keeps_an_id_that_a_later_bundled_rule_has_too(tmp_path, name, fault):
    rules = {"version": 1, "rules": [team_rule(name, when="true", message="ours")]}
    files = {
        ".vmgate.yaml": "target: latest\nrules: {files: [rules.yaml]}\n",
        "rules.yaml": yaml.safe_dump(rules),
        "vm.yaml": vm(metadata=fault),
    }
    found = {f["rule"]: f["message"] for f in repos.check(repos.write(tmp_path, files))["findings"]}
    assert found[name] == "ours"
    assert found[f"vmgate-{name}"] != "ours"


def test_no_rule_can_take_an_id_of_the_release(tmp_path):
    reserved = (ROOT / "checker/vmgate/rules/files/reserved_ids.txt").read_text().split()
    assert set(reserved) == {*CONTRACT["rules"], "gate-weakened"}
    rules = {"version": 1, "rules": [team_rule("vm-removed", when="true")]}
    files = {".vmgate.yaml": "rules: {files: [rules.yaml]}", "rules.yaml": yaml.safe_dump(rules)}
    done = run(repos.write(tmp_path, files), "check")
    assert (done.code, 'the id "vm-removed" is taken' in done.err) == (2, True)
