"""A team's rule that names what vmgate does not know gets a warning, and still runs."""

import pytest

from tests.support.in_process import machine, report, run
from tests.support.repos import write

RULES = """\
version: 1
rules:
- id: ours
  kinds: [{kinds}]
  {keys}
  summary: It is ours.
  reason: It matters.
  remedy: change it
"""


def repo(root, keys, kinds="VirtualMachine"):
    files = {
        ".vmgate.yaml": "rules: {files: [team]}\n",
        "team/rules.yaml": RULES.format(keys=keys, kinds=kinds),
        "vm.yaml": machine(),
    }
    return write(root, files)


def warnings(root, *arguments):
    findings = report(root, *arguments)["findings"]
    return [f for f in findings if f["rule"] == "unknown-name-in-rule"]


@pytest.mark.parametrize(
    ("keys", "line", "says"),
    [
        ("when: has(spec.volumez)", 5, 'no field "spec.volumez"; did you mean "volumes"'),
        ("when: has(metadata.lables)", 5, 'no field "metadata.lables"'),
        ("when: spec.?volumes.orValue([]).exists(v, has(v.unit))", 5, '"spec.volumes[].unit"'),
        ("at: spec.vendorTier\n  when: self > 1", 5, 'no field "spec.vendorTier"'),
        ("when: 'false'\n  changed: [spec.klass]", 6, 'no field "spec.klass"'),
        ("when: 'false'\n  message: it has {spec.klass}", 6, 'no field "spec.klass"'),
        ("let: {network: 'spec.?network'}\n  when: has(network.hostNam)", 6, "network.hostNam"),
        ("when: target == '9.2'", 5, '`target` is never "9.2"'),
        ("when: target == 9.0", 5, "`target` is never the unquoted 9.0"),
        ("when: \"target in ['9.0', '9.0.0']\"", 5, '`target` is never "9.0.0"'),
        ("when: \"'9' != release\"", 5, '`release` is never "9"'),
        ("when: features.Nope", 5, 'no feature "Nope"'),
        ("when: has(behaviours.Nope)", 5, 'no behaviour "Nope"'),
    ],
)
def test_the_warning_is_at_the_line(tmp_path, keys, line, says):
    repo(tmp_path, keys)
    for _ in ("compiled", "cached"):
        (finding,) = warnings(tmp_path)
        where = finding["severity"], finding["file"], finding["line"]
        assert where == ("warning", "team/rules.yaml", line)
        assert says in finding["message"]


@pytest.mark.parametrize(
    ("keys", "kinds"),
    [
        ("when: has(spec.volumes) && target == '9.0' && features.VMSharedDisks", "VirtualMachine"),
        ("when: has(metadata.labels.owner) && target < '9.2'", "VirtualMachine"),
        ("when: \"['a'].exists(target, target == 'b')\"", "VirtualMachine"),
        ("let: {release: \"'a'\"}\n  when: release == 'b'", "VirtualMachine"),
        ("when: has(spec.replicas)", "VirtualMachine, Deployment.apps"),
        ("when: has(spec.replicas)", "'*'"),
        ("when: has(object.data.anything)", "ConfigMap"),
    ],
)
def test_what_may_exist_gets_none(tmp_path, keys, kinds):
    assert warnings(repo(tmp_path, keys, kinds)) == []


def test_the_rule_still_runs_and_a_path_does_not_hide_the_warning(tmp_path):
    findings = report(repo(tmp_path, "when: '!has(spec.vendorTier)'"), "vm.yaml")["findings"]
    assert {"ours", "unknown-name-in-rule"} <= {finding["rule"] for finding in findings}


def test_a_comment_ignores_it(tmp_path):
    repo(tmp_path, "when: has(spec.vendorTier)  # vmgate: ignore[unknown-name-in-rule] newer CRD")
    assert [f for f in report(tmp_path)["findings"] if f["file"] == "team/rules.yaml"] == []


def test_a_rule_that_is_off_gets_none(tmp_path):
    assert warnings(repo(tmp_path, "when: features.Nope\n  optIn: true")) == []


def test_a_rule_file_outside_the_repo_is_named(tmp_path):
    repo(tmp_path, "when: features.Nope")
    inner = write(tmp_path / "inner", {".vmgate.yaml": "rules: {files: [../team]}"})
    write(inner, {"vm.yaml": machine()})
    (finding,) = warnings(inner, "--config", ".vmgate.yaml")
    assert finding["file"] == "../team/rules.yaml"


def test_the_test_command_prints_it(tmp_path):
    done = run(repo(tmp_path, "when: features.Nope"), "test")
    assert 'WARN team/rules.yaml:5: in the rule "ours": there is no feature "Nope"' in done.out
