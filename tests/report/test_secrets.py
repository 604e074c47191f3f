"""A slip of syntax can make a secret a key, or take it from under the key that marks it."""

import pytest

from tests.support.repos import commit, git, vmgate, write
from vmgate.report import FORMATS

VM = """\
apiVersion: vmoperator.vmware.com/v1alpha5
kind: VirtualMachine
metadata: {name: web, namespace: team-a}
spec:
  className: small
  imageName: ubuntu
  storageClass: gold
  bootstrap:
    """
INSTALL_CONFIG = "apiVersion: v1\nbaseDomain: example.com\nplatform:\n  vsphere: "


@pytest.mark.parametrize("slip", [":hunter2", " hunter2", "=hunter2", ": a,hunter2", ": {hunter2}"])
def test_no_format_shows_it(tmp_path, slip):
    manifests = [
        VM + "linuxPrep: {password@}",
        VM + "cloudInit: {cloudConfig: {users: [{name: a, passwd@}]}}",
        VM + "cloudInit: {cloudConfig: {write_files: [{path: /a, content@}]}}",
        VM + "vAppConfig: {properties: [{key: a, value: {value@}}]}",
        INSTALL_CONFIG + "{vcenters: [{password@}]}",
    ]
    write(tmp_path, {f"{n}.yaml": text.replace("@", slip) for n, text in enumerate(manifests)})
    outputs = [f"--format={name}=out/{name}" for name in FORMATS]
    assert vmgate(tmp_path, "check", *outputs).returncode == 1
    reports = {name: (tmp_path / "out" / name).read_text() for name in FORMATS}
    assert all(f"{number}.yaml" in reports["json"] for number in range(len(manifests)))
    assert '***"' in reports["text"]
    assert [name for name, report in reports.items() if "hunter2" in report] == []


FILES = "cloudInit:\n      cloudConfig:\n        write_files:\n        - path: /a\n          "
SCRIPT = "linuxPrep:\n      scriptText:\n        "


@pytest.mark.parametrize(
    ("sound", "slipped"),
    [
        (FILES + "content: a", FILES + "cotent: hunter2"),
        (FILES + "content: a", FILES + "cotent: |\n            hunter2"),
        (FILES + "content: a", FILES + "content: |\n            a\n          b: hunter2"),
        (SCRIPT + "value: a", SCRIPT[:-2] + "value: hunter2"),
        (SCRIPT + "value: a", SCRIPT.rstrip() + "\nvalue: hunter2"),
    ],
    ids=["misspelt", "misspelt-block", "out-of-block", "out-of-parent", "at-the-margin"],
)
def test_no_command_shows_a_value_that_slipped_from_its_key(tmp_path, sound, slipped):
    commit(tmp_path, {"vm.yaml": f"{VM}{sound}\n"})
    write(tmp_path, {"vm.yaml": f"{VM}{slipped}\n"})
    check, plan = vmgate(tmp_path, "check"), vmgate(tmp_path, "plan")
    assert "error[unknown-field]" in check.stdout
    assert "~ change VM team-a/web" in plan.stdout
    diff = vmgate(tmp_path, "fix", "--unsafe", "--diff")
    assert "hunter2" not in check.stdout + plan.stdout + diff.stdout + diff.stderr
    if "cotent" in slipped:
        write(tmp_path, {"fix.patch": diff.stdout})
        git(tmp_path, "apply", "fix.patch")
        assert (tmp_path / "vm.yaml").read_text() == f"{VM}{slipped}\n".replace("cotent", "content")


def test_a_teams_rule_cannot_quote_a_secret(tmp_path):
    rules = """
        version: 1
        rules:
        - {id: a, summary: S., reason: R., remedy: r, kinds: [Secret], at: "stringData[item]",
           message: "{itemIndex} is {item} in {object}"}
        """
    secret = "{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {pin: hunter2}}"
    write(tmp_path, {".vmgate.yaml": "rules: {files: [r/]}", "r/a.yaml": rules, "s.yaml": secret})
    said = vmgate(tmp_path, "check").stdout
    assert "pin is (hidden) in (hidden)" in said
    assert "hunter2" not in said


def test_a_secret_that_reads_as_an_anchor_is_masked(tmp_path):
    patch = "patches:\n- name: a\n  inline:\n    machine:\n      token: &hunter2\n"
    said = vmgate(write(tmp_path, {"t.yaml": f"kind: ControlPlane\n{patch}"}), "check").stdout
    assert "token: ********\n" in said
