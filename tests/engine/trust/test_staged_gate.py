"""Under `--staged`, the gate is what the commit will hold, whatever is on disk."""

import shutil

import pytest

from tests.engine.trust.test_weakened import (
    BASELINED,
    CLASS,
    IGNORE,
    IGNORING,
    TEAM_RULE,
    WEAKENED,
    baseline,
)
from tests.support.in_process import CONFIG, RESERVED, found, machine, run
from tests.support.repos import commit, git, write
from vmgate.engine import workers

WITH_RULES = f"{CONFIG}rules: {{files: [team]}}\n"
WITH_CLUSTER = f"{CONFIG}cluster: {{files: [cluster], complete: true}}\n"
NO_CLASS = "class-not-found"
EDITS = {  # the base, an edit that hides a finding, and that finding's rule
    "config": ({}, {".vmgate.yaml": IGNORING}, RESERVED),
    "comment": ({}, {"db.yaml": machine(7, beside=IGNORE)}, RESERVED),
    "baseline": (
        {".vmgate.yaml": BASELINED, "known.vmgate-baseline": baseline()},
        {"known.vmgate-baseline": baseline(RESERVED)},
        RESERVED,
    ),
    "team rule": (
        {".vmgate.yaml": WITH_RULES, "team/owner.yaml": TEAM_RULE.format(check="1 == 1")},
        {"team/owner.yaml": TEAM_RULE.format(check="1 == 2")},
        "needs-owner",
    ),
    "cluster file": (
        {".vmgate.yaml": WITH_CLUSTER, "cluster/large.yaml": CLASS.format(name="large")},
        {"cluster/small.yaml": CLASS.format(name="small")},
        NO_CLASS,
    ),
}
each_edit = pytest.mark.parametrize(("before", "edit", "rule"), EDITS.values(), ids=EDITS)


def staged_fault(root, before):
    commit(root, {".vmgate.yaml": CONFIG, "README.md": "VMs", **before})
    git(write(root, {"db.yaml": machine(7)}), "add", ".")
    return root


@each_edit
def test_an_edit_that_is_not_staged_hides_nothing(tmp_path, before, edit, rule):
    write(staged_fault(tmp_path, before), edit)
    assert rule not in found(tmp_path)
    rules = found(tmp_path, "--staged")
    assert rule in rules
    assert WEAKENED not in rules


@each_edit
def test_a_staged_edit_counts_and_is_reported_with_nothing_on_disk(tmp_path, before, edit, rule):
    git(write(staged_fault(tmp_path, before), edit), "add", ".")
    for path in set(tmp_path.iterdir()) - {tmp_path / ".git"}:
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    assert rule not in found(tmp_path, "--staged")
    assert f"hides error[{rule}]" in run(tmp_path, "check", "--staged", "--quiet").out


def test_a_config_that_nobody_added_does_not_count(tmp_path):
    write(staged_fault(tmp_path, {}), {"vms/.vmgate.yaml": IGNORING})
    assert found(tmp_path / "vms", "--staged", "..") == [RESERVED]
    assert found(tmp_path, "--staged", "--config", "vms/.vmgate.yaml") == []


def test_a_mistake_in_the_staged_config_has_its_place(tmp_path):
    git(write(staged_fault(tmp_path, {}), {".vmgate.yaml": f"{CONFIG}exlude: []"}), "add", ".")
    done = run(write(tmp_path, {".vmgate.yaml": CONFIG}), "check", "--staged")
    assert done.code == 2
    assert ".vmgate.yaml:3:1" in done.err


def test_a_snapshot_that_git_lacks_is_read_from_disk(tmp_path):
    staged_fault(tmp_path, {".vmgate.yaml": WITH_CLUSTER})
    write(tmp_path, {"cluster/large.yaml": CLASS.format(name="large")})
    assert NO_CLASS in found(tmp_path, "--staged")


@pytest.mark.parametrize("name", ["baseline", "team rule"])
def test_a_file_that_the_staged_config_needs_must_be_added(tmp_path, name):
    git(write(staged_fault(tmp_path, {}), EDITS[name][0]), "add", ".vmgate.yaml")
    done = run(tmp_path, "check", "--staged")
    assert done.code == 2
    assert "add it with `git add`" in done.err


def test_a_cached_result_follows_the_staged_cluster_file(tmp_path):
    others = {f"{n}.yaml": machine(1, name=f"web-{n}") for n in range(45)}
    before, edit, rule = EDITS["cluster file"]
    write(staged_fault(tmp_path, before | others), edit)
    assert rule in found(tmp_path, "--staged")
    git(tmp_path, "add", ".")
    assert rule not in found(tmp_path, "--staged")


def test_a_worker_that_is_not_forked_reads_the_index_too(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "_CAN_FORK", False)
    others = {f"{n}.yaml": machine(1, name=f"web-{n}") for n in range(320)}
    before, edit, rule = EDITS["team rule"]
    write(staged_fault(tmp_path, before | others), edit)
    assert found(tmp_path, "--staged", "--jobs", "2").count(rule) == 321


def test_the_baseline_command_keeps_the_entries_on_disk(tmp_path):
    before, edit, _ = EDITS["baseline"]
    write(staged_fault(tmp_path, before), edit)
    assert run(tmp_path, "baseline", "--staged", "--select", "network").code == 0
    assert RESERVED in (tmp_path / "known.vmgate-baseline").read_text()
