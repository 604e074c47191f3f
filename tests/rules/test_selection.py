"""Selecting, ignoring and re-grading rules, by id, area and path."""

import pytest

from tests.support.in_process import CONFIG, RESERVED, found, machine, report, run
from tests.support.repos import write
from vmgate.supervisor import assumptions


def repo(root, config=""):
    files = {"dev/db.yaml": machine(7, name="dev"), "prod/db.yaml": machine(7, name="prod")}
    return write(root, {".vmgate.yaml": CONFIG + config, **files})


@pytest.mark.parametrize(
    ("rules", "flags", "findings"),
    [
        ("{}", "", 2),
        (f"{{ignore: [{RESERVED}]}}", "", 0),
        ("{ignore: [slots]}", "", 0),
        (f"{{ignore: [slots], enable: [{RESERVED}]}}", "", 2),
        ("{select: [schema]}", "", 0),
        ("{select: [slots]}", "", 2),
        (f"{{select: [slots], ignore: [{RESERVED}]}}", "", 0),
        ("{}", "--ignore slots", 0),
        ("{}", f"--select schema,{RESERVED}", 2),
        (f"{{ignore: [{RESERVED}]}}", f"--enable {RESERVED}", 2),
    ],
)
def test_selection(tmp_path, rules, flags, findings):
    assert found(repo(tmp_path, f"rules: {rules}"), *flags.split()) == [RESERVED] * findings


def test_a_path_has_its_own_selection(tmp_path):
    repo(tmp_path, "paths: [{match: dev/, rules: {ignore: [slots]}}]")
    assert [finding["file"] for finding in report(tmp_path)["findings"]] == ["prod/db.yaml"]


def test_an_id_outranks_its_area_in_grading(tmp_path):
    paths = f"paths: [{{match: prod/, rules: {{severity: {{{RESERVED}: warning}}}}}}]"
    repo(tmp_path, f"rules: {{severity: {{slots: info}}}}\n{paths}")
    assert [finding["severity"] for finding in report(tmp_path)["findings"]] == ["info", "warning"]
    assert run(tmp_path, "check").code == 0
    assert run(tmp_path, "check", "--fail-on", "warning").code == 1


@pytest.mark.parametrize(
    ("config", "flags"),
    [
        ("rules: {ignore: [slot]}", []),
        ("paths: [{match: nowhere/, rules: {severity: {slot: info}}}]", []),
        ("", ["--select", "slot"]),
    ],
)
def test_a_misspelt_name_is_refused_even_without_manifests(tmp_path, config, flags):
    done = run(write(tmp_path, {".vmgate.yaml": CONFIG + config}), "check", *flags)
    assert done.code == 2
    assert 'did you mean "slots"' in done.err


def test_nothing_hides_an_internal_error(tmp_path, monkeypatch):
    monkeypatch.delenv("VMGATE_DEBUG", raising=False)
    monkeypatch.setattr(assumptions, "replay", lambda *_: 1 / 0)
    entry = '{"file": "db.yaml", "object": "VirtualMachine team-a/db", "rule": "internal-error"'
    files = {
        ".vmgate.yaml": "rules: {ignore: [internal-error], severity: {engine: info}}\nbaseline: b",
        "b": f'{{"vmgate-baseline": 1}}\n{entry}, "count": 1}}\n',
        "db.yaml": machine(1, above="# vmgate: ignore[internal-error]\n"),
    }
    done = run(write(tmp_path, files), "check")
    assert done.code == 2
    assert "error[internal-error]" in done.out
    assert done.err.startswith("vmgate: the report is incomplete")
    assert done.err.count("\n") == 1
    assert run(tmp_path, "baseline").code == 2
    assert (tmp_path / "b").read_text() == files["b"]
