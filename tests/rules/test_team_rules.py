"""A team's own rules, through `vmgate check` and `vmgate test`."""

import json

import pytest

from tests.support.in_process import CONFIG, found, machine, report, run
from tests.support.repos import commit, vmgate, write

HEAD = """\
version: 1
defaults: {kinds: [VirtualMachine]}
sample:
  apiVersion: vmoperator.vmware.com/v1alpha6
  kind: VirtualMachine
  metadata: {name: db, namespace: team-a}
  spec: {className: small, imageName: ubuntu-24.04, storageClass: gold}
rules:
- id: house-rule
  summary: The house rule is broken.
  reason: We agreed on it.
  remedy: keep to it
"""
FIRST_OWN_LINE = 13
NO_HUGE = "when: spec.className == 'huge'"


def repo(root, *lines, config="", files=None):
    rule = HEAD + "".join(f"  {line}\n" for line in lines)
    config = f"{CONFIG}rules: {{files: [ours/]{config}}}\n"
    own = {".vmgate.yaml": config, "ours/rules.yaml": rule, "db.yaml": machine(1)}
    return write(root, own | (files or {}))


def messages(root):
    return [finding["message"] for finding in report(root)["findings"]]


def test_parameters(tmp_path):
    rule = "params: {classes: [small]}", "when: '!(spec.className in params.classes)'"
    assert found(repo(tmp_path, *rule)) == []
    assert found(repo(tmp_path, *rule, config=", params: {house-rule: {classes: [large]}}")) == [
        "house-rule"
    ]
    done = run(repo(tmp_path, *rule, config=", params: {house-rule: {clases: []}}"), "check")
    assert done.code == 2
    assert 'did you mean "classes"' in done.err


def test_the_old_object(tmp_path):
    rule = "operations: [update]", "when: spec.className != oldSpec.className"
    commit(repo(tmp_path, *rule, "message: was {oldSpec.className}"))
    assert messages(tmp_path) == []
    write(tmp_path, {"db.yaml": machine(1).replace("small", "large")})
    assert messages(tmp_path) == [
        "was small",
        'the VM is running, so it keeps the size of class "small" for now',
    ]


def test_an_update_is_passed_over_unless_it_changes_the_named_field(tmp_path):
    repo(tmp_path, "changed: spec.className", "when: spec.className != 'medium'")
    assert found(tmp_path) == ["house-rule"]
    commit(tmp_path)
    write(
        tmp_path,
        {"db.yaml": machine(1).replace("\nspec:\n", "\nspec:\n  powerState: PoweredOff\n")},
    )
    assert found(tmp_path) == []
    write(tmp_path, {"db.yaml": machine(1).replace("small", "large")})
    assert found(tmp_path) == ["house-rule", "resize-waits-for-power-off"]


def test_a_name_that_only_some_paths_bind_cannot_be_used(tmp_path):
    at = "at: [spec.className, 'spec.volumes[volume].name']"
    assert found(repo(tmp_path, at, "when: self == 'small'")) == ["house-rule"]
    for use in ("when: volume.name == 'a'", "message: number {volumeIndex}"):
        done = run(repo(tmp_path, at, use), "check")
        assert done.code == 2
        assert "`volume` is used, so every path of `at` must bind it" in done.err


def test_the_inventory(tmp_path):
    repo(tmp_path, "when: cluster.get('ConfigMap', 'freeze') != null")
    assert found(tmp_path) == []
    assert "ConfigMap objects" in [
        unchecked["what"] for unchecked in report(tmp_path)["not_checked"]
    ]
    freeze = "{apiVersion: v1, kind: ConfigMap, metadata: {name: freeze, namespace: team-a}}"
    assert found(write(tmp_path, {"freeze.yaml": freeze})) == ["house-rule"]


def test_the_slot_table(tmp_path):
    rule = "at: spec.volumes[volume]", "let: {slot: 'vm.slots[volumeIndex]'}"
    repo(tmp_path, *rule, "when: volume.name == 'disk-1'", "message: '{slot.name} of {slot.units}'")
    assert messages(tmp_path) == ["SCSI 1:1 of 65"]


@pytest.mark.parametrize("paths", [[], ["web.yaml"]])
def test_another_kind(tmp_path, paths):
    web = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 1}}"
    repo(tmp_path, "kinds: [Deployment.apps]", "when: spec.replicas < 2", files={"web.yaml": web})
    assert found(tmp_path, *paths) == ["house-rule"]


def test_selection_and_comments_apply(tmp_path):
    assert found(repo(tmp_path, "when: 'true'"), "--ignore", "ours") == []
    commented = machine(1, above="# vmgate: ignore[house-rule]\n")
    assert found(write(tmp_path, {"db.yaml": commented})) == []
    assert found(repo(tmp_path, NO_HUGE, files={"db.yaml": commented})) == ["unused-ignore"]


def test_a_rule_that_fails_is_named_even_if_only_it_is_selected(tmp_path):
    [finding] = report(repo(tmp_path, "when: spec.guestID == 'a'"), "--select", "ours")["findings"]
    assert finding["rule"] == "broken-rule"
    assert "rules.yaml:9" in finding["message"]


@pytest.mark.parametrize(
    ("named", "shown"), [("team/a.yaml", "team/a.yaml"), ("../shared/a.yaml", "a.yaml")]
)
def test_a_rule_that_fails_is_named_without_a_path_of_the_machine(tmp_path, named, shown):
    files = {".vmgate.yaml": f"{CONFIG}rules: {{files: [{named}]}}", "db.yaml": machine(0)}
    root = commit(tmp_path / "repo", files)
    write(root, {named: f"{HEAD}  when: spec.guestID == 'a'\n"})
    [finding] = report(root, "--select", "house-rule")["findings"]
    assert finding["message"].startswith(f'the rule "house-rule" ({shown}:9) failed here')


@pytest.mark.parametrize(
    "line",
    [
        "when: spec.className ==",
        "when: sepc.x",
        "severity: fatal",
        "wehn: 'true'",
        "message: a {b",
        "at: ]",
    ],
)
@pytest.mark.parametrize("command", ["check", "test", "rules"])
def test_a_broken_file_is_reported_with_its_line(tmp_path, command, line):
    done = run(repo(tmp_path, line), command)
    assert (done.code, done.out) == (2, "")
    assert f"rules.yaml:{FIRST_OWN_LINE}:" in done.err


def test_rules_are_listed_and_explained(tmp_path):
    repo(tmp_path, NO_HUGE, "examples: {fail: {spec: {className: huge}}, pass: {}}")
    [entry] = json.loads(run(tmp_path, "rules", "ours", "--format", "json").out)["rules"]
    assert (entry["id"], entry["enabled"]) == ("house-rule", True)
    assert "className: huge" in run(tmp_path, "explain", "house-rule").out


def test_examples_that_hold(tmp_path):
    repo(tmp_path, NO_HUGE, "examples: {fail: {spec: {className: huge}}, pass: {}}")
    for paths in ([], ["ours"], ["ours/rules.yaml"]):
        done = vmgate(tmp_path, "test", *paths)
        assert (done.returncode, done.stdout) == (0, "1 rule: 1 passed, 0 failed\n")


@pytest.mark.parametrize(
    ("examples", "words"),
    [
        ("{fail: {}, pass: {}}", ":14): the failing example gives no finding"),
        ("{given: {spec: {className: huge}}, fail: {}, pass: {}}", ":14): the passing example"),
        ("{fail: {config: {targte: latest}}, pass: {}}", ":14): the example cannot run"),
        ("{fail: {needs: [no-such-program]}, pass: {}}", ":14): the example needs"),
    ],
)
def test_examples_that_do_not(tmp_path, examples, words):
    done = run(repo(tmp_path, NO_HUGE, f"examples: {examples}"), "test")
    assert done.code == 1
    assert f"FAIL house-rule (ours/rules.yaml{words}" in done.out


def test_a_rule_without_examples_fails(tmp_path):
    done = run(repo(tmp_path, NO_HUGE), "test")
    assert (done.code, done.out.splitlines()[-1]) == (1, "1 rule: 0 passed, 1 failed")


@pytest.mark.parametrize("paths", [[], ["."], ["missing.yaml"]])
def test_nothing_to_test_is_not_a_pass(tmp_path, paths):
    assert run(tmp_path, "test", *paths).code == 2
