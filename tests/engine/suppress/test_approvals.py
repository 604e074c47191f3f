import jsonschema
import pytest

from tests.support.gitops import application
from tests.support.in_process import machine, report, run
from tests.support.repos import commit, git, write
from vmgate.report.schema import SCHEMA

CONFIG = "target: latest\n"
ACKNOWLEDGED = CONFIG + "rules: {params: {vm-removed: {acknowledged: [team-a/db]}}}\n"
MARK = "# vmgate: recreate\n"
DB = machine(1)
MOVED = DB.replace("ubuntu-24.04", "rocky-9")
FORCED = "namespace: team-a, annotations: {argocd.argoproj.io/sync-options: Force=true}"


def branch(root, config=CONFIG, db=DB, sync="syncOptions: [ServerSideApply=true]"):
    app = application("path: vms", f"syncPolicy: {{automated: {{prune: true}}, {sync}}}")
    files = {"app.yaml": app, "vms/db.yaml": db, "vms/web.yaml": machine(1, name="web")}
    commit(root, {".vmgate.yaml": config, **files})
    git(root, "switch", "-qc", "topic")


def remove(root, message="Remove"):
    git(root, "rm", "-q", "vms/db.yaml")
    git(root, "commit", "-qm", message)


def outcome(root, *arguments):
    found = report(root, *arguments)
    jsonschema.validate(found, SCHEMA)
    assert found["summary"]["approved"] == len(found["approved"])
    grades = {(f["rule"], f["severity"]) for f in found["findings"] if f["severity"] != "info"}
    return grades, [each["by"] for each in found["approved"]]


REMOVED = {("vm-removed", "error")}, []
STALE = "stale-approval", "warning"


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Remove\n\nVmgate-Approve: team-a/db", (set(), ["trailer"])),
        ("Remove\n\nvmgate-approve: team-a/x,\n  team-a/db\nRefs: 1", (set(), ["trailer"])),
        ("Remove\n\nVmgate-Approve: team-a/db\n\nThat was no trailer.", REMOVED),
        ("Remove\n\nVmgate-Approve: team-b/db", REMOVED),
        ("Remove\n\nVmgate-Approve: team-a/*", REMOVED),
    ],
)
def test_a_trailer(tmp_path, message, expected):
    branch(tmp_path)
    remove(tmp_path, message)
    git(tmp_path, "commit", "--allow-empty", "-qm", "Later")
    assert outcome(tmp_path) == outcome(tmp_path, "--base", "main") == expected


def test_a_trailer_in_the_base_approves_nothing(tmp_path):
    branch(tmp_path)
    git(tmp_path, "commit", "--allow-empty", "-qm", "Earlier\n\nVmgate-Approve: team-a/db")
    remove(tmp_path)
    assert outcome(tmp_path, "--base", "HEAD~") == REMOVED


def test_the_flag_and_the_summary(tmp_path):
    branch(tmp_path)
    remove(tmp_path)
    flags = "--approve", "team-a/db", "--approve", "team-a/web"
    assert outcome(tmp_path, *flags) == (set(), ["flag"])
    for name in ("text", "markdown"):
        assert ", 1 approved" in run(tmp_path, "check", "--format", name, *flags).out
    refused = run(tmp_path, "check", "--approve", "team-a/*")
    assert (refused.code, "NAMESPACE/NAME" in refused.err) == (2, True)


@pytest.mark.parametrize(
    ("glob", "expected"), [("team-*/d?", (set(), ["disposable"])), ("team-a/w*", REMOVED)]
)
def test_a_disposable_vm_may_go(tmp_path, glob, expected):
    branch(tmp_path, f"{CONFIG}disposable: ['{glob}']")
    remove(tmp_path)
    assert outcome(tmp_path) == expected


def test_a_disposable_vm_is_recreated_only_by_force(tmp_path):
    branch(tmp_path, CONFIG + "disposable: ['*']", machine().removesuffix("  volumes:\n"), "")
    moved = (tmp_path / "vms/db.yaml").read_text().replace("ubuntu-24.04", "rocky-9")
    write(tmp_path, {"vms/db.yaml": moved})
    grades, approved = outcome(tmp_path, "vms/db.yaml")
    assert (("image-name-changed", "error") in grades, approved) == (True, [])
    write(tmp_path, {"vms/db.yaml": moved.replace("namespace: team-a", FORCED)})
    assert outcome(tmp_path, "vms/db.yaml") == (set(), ["disposable"])


@pytest.mark.parametrize("config", [CONFIG, ""], ids=["set target", "assumed target"])
def test_a_recreation_is_approved_whatever_the_cache_holds(tmp_path, config):
    branch(tmp_path, config + "rules: {ignore: [needs-newer-release]}")
    write(tmp_path, {"vms/db.yaml": MOVED})
    refused = {("image-name-changed", "error")}, []
    assert outcome(tmp_path) == refused
    git(tmp_path, "commit", "-qam", "Move\n\nVmgate-Approve: team-a/db")
    assert outcome(tmp_path) == (set(), ["trailer"])
    git(tmp_path, "commit", "--amend", "-qm", "Move")
    assert outcome(tmp_path) == refused


def test_an_approval_hides_no_other_fault(tmp_path):
    branch(tmp_path)
    write(tmp_path, {"vms/db.yaml": MOVED.replace("unitNumber: 1", "unitNumber: 7")})
    grades, _ = outcome(tmp_path, "--approve", "team-a/db")
    assert grades == {("scsi-unit-reserved", "error")}


def test_an_acknowledgement_works_in_the_change_that_adds_it(tmp_path):
    branch(tmp_path)
    remove(tmp_path)
    write(tmp_path, {".vmgate.yaml": ACKNOWLEDGED})
    assert outcome(tmp_path) == (set(), ["acknowledged"])


def test_an_acknowledgement_in_the_base_is_stale(tmp_path):
    branch(tmp_path, ACKNOWLEDGED)
    [stale] = [f for f in report(tmp_path)["findings"] if f["rule"] == STALE[0]]
    assert (stale["file"], stale["line"]) == (".vmgate.yaml", 2)
    remove(tmp_path)
    assert outcome(tmp_path) == ({STALE, ("vm-removed", "warning")}, [])
    assert outcome(tmp_path, "--approve", "team-a/db") == ({STALE}, ["flag"])


def test_a_comment_works_in_the_change_that_adds_it(tmp_path):
    branch(tmp_path)
    write(tmp_path, {"vms/db.yaml": MARK + MOVED})
    assert outcome(tmp_path) == (set(), ["comment"])


def test_a_comment_in_the_base_is_stale(tmp_path):
    other = machine(1, name="cache") + "---\n"
    branch(tmp_path, db=other + MARK + DB)
    [stale] = [f for f in report(tmp_path)["findings"] if f["rule"] == STALE[0]]
    assert stale["line"] == other.count("\n") + 1
    write(tmp_path, {"vms/db.yaml": other + MARK + MOVED})
    assert outcome(tmp_path) == ({STALE, ("image-name-changed", "warning")}, [])
    assert outcome(tmp_path, "--approve", "team-a/db") == ({STALE}, ["flag"])
    assert outcome(tmp_path, "--base", "none") == (set(), [])
