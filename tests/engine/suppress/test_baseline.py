"""`vmgate baseline`, and checking against its file."""

import json

import pytest

from tests.support.in_process import CONFIG, RESERVED, found, machine, report, run
from tests.support.repos import commit, vmgate, write

NAME = "ci/known.vmgate-baseline"
HEADER = '{"vmgate-baseline": 1}\n'


def recorded(root, files):
    write(root, {".vmgate.yaml": f"{CONFIG}baseline: {NAME}", **files})
    assert run(root, "baseline").code == 0
    return root


def entries(root):
    return [json.loads(line) for line in (root / NAME).read_text().splitlines()[1:]]


def test_a_grown_repo_can_start_today(tmp_path):
    write(tmp_path, {"db.yaml": machine(7)})
    assert "baseline: known.vmgate-baseline" in vmgate(tmp_path, "baseline").stdout
    assert vmgate(tmp_path, "check").returncode == 1
    done = vmgate(tmp_path, "check", "--baseline", "known.vmgate-baseline", "--fail-on", "warning")
    assert done.returncode == 0
    assert "suppressed" in done.stdout


def test_the_file_is_sorted_and_names_paths_from_its_own_folder(tmp_path):
    recorded(tmp_path, {"b.yaml": machine(7, 7, name="b"), "a/a.yaml": machine(7, name="a")})
    assert entries(tmp_path) == [
        {"file": "../a/a.yaml", "object": "VirtualMachine team-a/a", "rule": RESERVED, "count": 1},
        {"file": "../b.yaml", "object": "VirtualMachine team-a/b", "rule": RESERVED, "count": 2},
    ]
    assert found(tmp_path / "a") == []


def test_lines_may_shift_and_objects_move(tmp_path):
    recorded(tmp_path, {"db.yaml": machine(7)})
    (tmp_path / "db.yaml").unlink()
    assert found(write(tmp_path, {"vms/all.yaml": machine(7, above="# a\n# b\n")})) == []


def test_a_second_fault_and_a_copy_are_new(tmp_path):
    recorded(tmp_path, {"dev/db.yaml": machine(7)})
    write(tmp_path, {"dev/db.yaml": machine(7, 7), "prod/db.yaml": machine(7)})
    result = report(tmp_path)
    assert [finding["file"] for finding in result["findings"]] == ["dev/db.yaml", "prod/db.yaml"]
    assert result["summary"]["suppressed"] == 1
    assert found(tmp_path, "prod") == [RESERVED]


def test_a_finding_without_an_object_is_keyed_by_its_file(tmp_path):
    recorded(tmp_path, {"bad.yaml": machine(1) + "status: [\n"})
    assert [(entry["file"], entry["object"]) for entry in entries(tmp_path)] == [
        ("../bad.yaml", "")
    ]
    assert found(tmp_path) == []
    assert found(write(tmp_path, {"bad.yaml": machine(1)})) == ["stale-baseline-entry"]


def test_a_stale_entry_is_an_info_and_goes_when_the_file_is_written_again(tmp_path):
    recorded(tmp_path, {"db.yaml": machine(7), "web.yaml": machine(7, name="web")})
    write(tmp_path, {"web.yaml": machine(1, name="web")})
    [finding] = report(tmp_path)["findings"]
    assert (finding["severity"], finding["file"], finding["line"]) == ("info", NAME, 3)
    assert found(tmp_path, "db.yaml") == found(tmp_path, "--ignore", "slots") == []
    assert len(entries(recorded(tmp_path, {}))) == 1


def test_a_partial_run_keeps_the_other_entries(tmp_path):
    recorded(tmp_path, {"a/a.yaml": machine(7, name="a"), "b/b.yaml": machine(7, name="b")})
    before = entries(tmp_path)
    for arguments in (["a"], ["--select", "schema"]):
        assert run(tmp_path, "baseline", *arguments).code == 0
        assert entries(tmp_path) == before


def test_what_a_comment_ignores_is_not_recorded(tmp_path):
    recorded(tmp_path, {"db.yaml": machine(7, above=f"# vmgate: ignore[{RESERVED}]\n")})
    assert entries(tmp_path) == []


def test_findings_that_new_only_leaves_out_are_not_stale(tmp_path):
    commit(recorded(tmp_path, {"db.yaml": machine(7)}))
    assert found(tmp_path, "--new-only") == []


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('{"vmgate-baseline": 2}\n', ":1: baseline format 2 needs a newer vmgate"),
        ("", ":1: this is not the start of a baseline"),
        (b"\xff\xfe\x00", ":1: this is not the start of a baseline"),
        (f"{HEADER}<<<<<<< HEAD\n", ":2: this line is not a baseline entry"),
        (HEADER + '{"file": "a", "object": "", "rule": "b", "count": -1}', ":2: this line"),
    ],
)
@pytest.mark.parametrize("command", ["check", "baseline"])
def test_a_damaged_file_is_refused_and_left_alone(tmp_path, command, content, words):
    write(tmp_path, {"db.yaml": machine(7), NAME: content})
    before = (tmp_path / NAME).read_bytes()
    done = run(tmp_path, command, "--baseline", NAME)
    assert (done.code, done.out) == (2, "")
    assert words in done.err
    assert (tmp_path / NAME).read_bytes() == before


def test_a_missing_file_names_the_command_that_writes_it(tmp_path):
    done = run(tmp_path, "check", "--baseline", NAME)
    assert done.code == 2
    assert "`vmgate baseline` writes it" in done.err


def test_a_name_that_a_deployer_reads_is_refused(tmp_path):
    assert run(tmp_path, "baseline", "--baseline", "known.yaml").code == 2
    assert not (tmp_path / "known.yaml").exists()
