"""What a change hides by editing its own gate is reported, and only the base has a say in that."""

import json

import pytest

from tests.support.in_process import CONFIG, RESERVED, UNIT_LINE, found, machine, report, run
from tests.support.repos import commit, git, write

WEAKENED = "gate-weakened"
IGNORE = f"  # vmgate: ignore[{RESERVED}]"
IGNORING = f"{CONFIG}rules: {{ignore: [{RESERVED}]}}\n"
BASELINED = f"{CONFIG}baseline: known.vmgate-baseline\n"
TEAM_RULE = """\
version: 1
rules:
- id: needs-owner
  summary: A VM has no owner.
  kinds: [VirtualMachine]
  severity: error
  when: {check}
  message: it has no owner
  reason: Somebody must be on call.
  remedy: add the label
"""
CLASS = """\
apiVersion: vmoperator.vmware.com/v1alpha6
kind: VirtualMachineClass
metadata: {{name: {name}, namespace: team-a}}
spec: {{hardware: {{cpus: 2, memory: 4Gi}}}}
"""


def baseline(*rules):
    entry = {"file": "db.yaml", "object": "VirtualMachine team-a/db", "count": 1}
    lines = [{"vmgate-baseline": 1}, *({**entry, "rule": rule} for rule in rules)]
    return "".join(f"{json.dumps(line)}\n" for line in lines)


def change(root, before, after):
    """By default the base is sound, and the change adds a VM with a fault."""
    commit(root, {".vmgate.yaml": CONFIG, **before})
    return write(root, {"db.yaml": machine(7), **after})


def weakenings(root, *arguments):
    return [f["message"] for f in report(root, *arguments)["findings"] if f["rule"] == WEAKENED]


@pytest.mark.parametrize(
    ("before", "after", "cause"),
    [
        ({}, {".vmgate.yaml": IGNORING}, "the edit of .vmgate.yaml hides"),
        ({}, {".vmgate.yaml": f"{CONFIG}exclude: [db.yaml]"}, "the edit of .vmgate.yaml hides"),
        (
            {},
            {".vmgate.yaml": f"{CONFIG}rules: {{select: [network]}}"},
            "the edit of .vmgate.yaml hides",
        ),
        (
            {},
            {".vmgate.yaml": f"{CONFIG}rules: {{severity: {{slots: info}}}}"},
            "the edit of .vmgate.yaml lowers",
        ),
        (
            {".vmgate.yaml": BASELINED, "known.vmgate-baseline": baseline()},
            {"known.vmgate-baseline": baseline(RESERVED, WEAKENED)},
            "the edit of known.vmgate-baseline hides",
        ),
        ({}, {"db.yaml": machine(7, beside=IGNORE)}, "a new ignore comment hides"),
    ],
)
def test_it_names_the_edit_and_the_finding(tmp_path, before, after, cause):
    change(tmp_path, before, after)
    (finding,) = [f for f in report(tmp_path)["findings"] if f["rule"] == WEAKENED]
    grade = " to info" if cause.endswith("lowers") else ""
    assert finding["message"].startswith(f"{cause} error[{RESERVED}]{grade}: volume")
    assert (finding["severity"], finding["file"], finding["line"]) == ("info", "db.yaml", UNIT_LINE)
    assert run(tmp_path, "check").code == 0


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_team_rule_that_is_loosened_or_deleted(tmp_path, is_deleted):
    before = {
        ".vmgate.yaml": f"{CONFIG}rules: {{files: [policy]}}",
        "policy/owner.yaml": TEAM_RULE.format(check="metadata.name == 'db'"),
    }
    after = {
        "db.yaml": machine(0),
        "policy/owner.yaml": TEAM_RULE.format(check="metadata.name == 'x'"),
    }
    change(tmp_path, before, after)
    if is_deleted:
        (tmp_path / "policy/owner.yaml").unlink()
    assert weakenings(tmp_path) == ["the edit of policy hides error[needs-owner]: it has no owner"]


def test_a_class_that_is_added_to_a_cluster_file(tmp_path):
    before = {
        ".vmgate.yaml": f"{CONFIG}cluster: {{files: [cluster.yaml], complete: true}}",
        "cluster.yaml": CLASS.format(name="large"),
    }
    change(tmp_path, before, {"db.yaml": machine(0), "cluster.yaml": CLASS.format(name="small")})
    (message,) = weakenings(tmp_path)
    assert message.startswith("the edit of cluster.yaml hides")
    assert '"small"' in message


def test_a_first_config_counts(tmp_path):
    commit(tmp_path, {"vms/web.yaml": machine(0, name="web")})
    write(tmp_path, {"vms/db.yaml": machine(7), "vms/.vmgate.yaml": IGNORING})
    start = f"the edit of vms/.vmgate.yaml hides error[{RESERVED}]"
    assert any(message.startswith(start) for message in weakenings(tmp_path / "vms"))


def test_a_config_is_followed_through_a_link(tmp_path):
    (tmp_path / ".vmgate.yaml").symlink_to("gate.conf")
    commit(tmp_path, {"gate.conf": CONFIG})
    write(tmp_path, {"db.yaml": machine(7), "gate.conf": IGNORING})
    assert len(weakenings(tmp_path)) == 1


def test_a_lower_bar_is_reported(tmp_path):
    strict = f"{CONFIG}failOn: warning\nfailOnNotChecked: true\n"
    after = {".vmgate.yaml": CONFIG, "db.yaml": machine(0, beside=IGNORE)}
    change(tmp_path, {".vmgate.yaml": strict}, after)
    on_warnings, on_gaps = weakenings(tmp_path)
    assert "`failOn: warning`" in on_warnings
    assert "`failOnNotChecked`" in on_gaps


def test_an_edit_that_hides_nothing_is_not_reported(tmp_path):
    change(tmp_path, {}, {".vmgate.yaml": f"{CONFIG}rules: {{ignore: [network]}}"})
    assert found(tmp_path) == [RESERVED]


def test_a_comment_is_old_if_it_moves_with_its_object_but_not_if_it_leaves_it(tmp_path):
    commit(tmp_path, {".vmgate.yaml": CONFIG, "db.yaml": machine(7, beside=IGNORE)})
    git(tmp_path, "mv", "db.yaml", "moved.yaml")
    write(tmp_path, {"moved.yaml": machine(7, above="# The database.\n", beside=IGNORE)})
    assert found(tmp_path) == []
    write(tmp_path, {"moved.yaml": machine(7), "web.yaml": machine(7, name="web", beside=IGNORE)})
    assert found(tmp_path) == [RESERVED, WEAKENED]


def test_the_change_cannot_turn_the_rule_off(tmp_path):
    config = f"{CONFIG}rules: {{ignore: [{RESERVED}, {WEAKENED}]}}"
    commented = machine(7, above=f"# vmgate: ignore[{WEAKENED}]\n")
    change(tmp_path, {}, {".vmgate.yaml": config, "db.yaml": commented})
    assert found(tmp_path, "--ignore", WEAKENED) == ["invalid-directive", WEAKENED]


@pytest.mark.parametrize(
    ("rules", "code", "rules_found"),
    [
        (f"{{severity: {{{WEAKENED}: error}}}}", 1, [WEAKENED]),
        (f"{{ignore: [{WEAKENED}]}}", 0, []),
        ("{select: [slots]}", 0, [WEAKENED]),
    ],
)
def test_the_bases_config_grades_the_rule(tmp_path, rules, code, rules_found):
    change(tmp_path, {".vmgate.yaml": f"{CONFIG}rules: {rules}"}, {".vmgate.yaml": IGNORING})
    assert (run(tmp_path, "check").code, found(tmp_path)) == (code, rules_found)


@pytest.mark.parametrize("name", ["text", "github", "markdown"])
def test_it_shows_under_quiet(tmp_path, name):
    change(tmp_path, {}, {"db.yaml": machine(7, beside=IGNORE)})
    assert WEAKENED in run(tmp_path, "check", "--quiet", "--format", name).out


def test_it_comes_first_in_markdown(tmp_path):
    change(tmp_path, {}, {"web.yaml": machine(7, name="web", beside=IGNORE)})
    text = run(tmp_path, "check", "--format", "markdown").out
    assert text.index(WEAKENED) < text.index("**error**")


@pytest.mark.parametrize(
    "broken", ["target: [", "tagret: latest", "rules: {ignore: [nothing]}", "baseline: missing"]
)
def test_a_broken_base_does_not_stop_the_change_that_mends_it(tmp_path, broken):
    before = {".vmgate.yaml": broken, "db.yaml": machine(0)}
    change(tmp_path, before, {".vmgate.yaml": CONFIG, "db.yaml": machine(0)})
    done = run(tmp_path, "check", "--new-only")
    assert done.code == 0
    assert "what this change hides is not known" in done.out


def test_one_config_serves_both_sides(tmp_path):
    root = change(tmp_path / "repo", {}, {".vmgate.yaml": IGNORING})
    write(tmp_path / "old", {".vmgate.yaml": CONFIG})
    for arguments in (("--base", "none"), ("--base", "../old"), ("--config", ".vmgate.yaml")):
        assert found(root, *arguments) == []
    assert found(root) == [WEAKENED]


def test_a_change_that_leaves_the_gate_alone_is_checked_once(tmp_path, monkeypatch):
    monkeypatch.delattr("vmgate.engine.trust.weakened.with_weakenings")
    before = {"db.yaml": machine(7, beside=IGNORE)}
    change(tmp_path, before, {**before, "web.yaml": machine(7, name="web")})
    assert found(tmp_path) == [RESERVED]


def test_the_baseline_command_does_not_record_it(tmp_path):
    change(tmp_path, {}, {"db.yaml": machine(7, beside=IGNORE)})
    assert run(tmp_path, "baseline").code == 0
    assert (tmp_path / "known.vmgate-baseline").read_text() == baseline()


def test_new_only_checks_the_base_under_its_own_config(tmp_path):
    lenient = f"{CONFIG}paths: [{{match: db.yaml, rules: {{ignore: [{RESERVED}]}}}}]"
    before = {".vmgate.yaml": lenient, "db.yaml": machine(7), "web.yaml": machine(7, name="web")}
    change(tmp_path, before, {".vmgate.yaml": CONFIG})
    result = report(tmp_path, "--new-only")
    assert [finding["file"] for finding in result["findings"]] == ["db.yaml"]
    assert result["summary"]["preexisting"] == 1


def test_new_only_shows_what_a_higher_target_breaks(tmp_path):
    vm = machine(0).replace("v1alpha6", "v1alpha3").partition("    controllerType")[0]
    before = {".vmgate.yaml": 'target: "9.0"\napply: client', "db.yaml": vm}
    change(tmp_path, before, {".vmgate.yaml": 'target: "9.1"\napply: client', "db.yaml": vm})
    assert "boot-disk-dropped" in found(tmp_path, "--new-only")


@pytest.mark.parametrize("flag", ["--select", "--enable", "--ignore", "--config"])
def test_a_rule_that_the_change_adds_can_be_named(tmp_path, flag):
    config = f"{CONFIG}rules: {{files: [policy], severity: {{needs-owner: warning}}}}"
    other = TEAM_RULE.format(check="1 == 2").replace("needs-owner", "other")
    before = {".vmgate.yaml": f"{CONFIG}rules: {{files: [policy]}}", "policy/other.yaml": other}
    after = {".vmgate.yaml": config, "policy/owner.yaml": TEAM_RULE.format(check="1 == 1")}
    change(tmp_path, before, after)
    assert weakenings(tmp_path, flag, ".vmgate.yaml" if flag == "--config" else "needs-owner") == []


def test_runs_on_an_edited_snapshot_leave_no_more_cache_files(tmp_path, monkeypatch):
    monkeypatch.setenv("VMGATE_CACHE_DIR", str(tmp_path / "cache"))
    classes = "".join(f"---\n{CLASS.format(name=f'class-{n}')}" for n in range(700))
    snapshot = f"vmgateSnapshot: 1\nobjects: 700\n{classes}"
    before = {".vmgate.yaml": f"{CONFIG}cluster: {{files: [saved]}}", "saved": snapshot}
    repo = change(tmp_path / "repo", before, {"saved": snapshot.replace("class-1,", "small,")})
    for _ in range(3):
        found(repo)
    assert len(list((tmp_path / "cache/snapshots").iterdir())) == 2
