"""A dropped boot disk is reported, ignored and fixed at the sync option that causes it."""

import pytest

from tests.support.argocd import (
    APPLICATION,
    APPLICATION_SET,
    VOLUMES_LINE,
    application,
    machine,
    repo,
)
from tests.support.in_process import report, run
from tests.support.repos import commit, write

RULE = "boot-disk-dropped"
IGNORE = f"  # vmgate: ignore[{RULE}]"


def dropped(root, *arguments):
    return [f for f in report(root, *arguments)["findings"] if f["rule"] == RULE]


@pytest.mark.parametrize(
    ("app", "vm", "place"),
    [
        (APPLICATION, machine(), ("app.yaml", 4)),
        (application("Prune=false"), machine(), ("app.yaml", 8)),
        (application("ServerSideApply=true", "Replace=true"), machine(), ("app.yaml", 8)),
        (APPLICATION_SET, machine(), ("app.yaml", 13)),
        (APPLICATION, machine(sync_options="Prune=false"), ("app.yaml", 4)),
        (APPLICATION, machine(sync_options="ServerSideApply=false"), ("vms/db.yaml", 4)),
        (APPLICATION, machine(sync_options="Replace=true"), ("vms/db.yaml", 4)),
        (application("ServerSideApply=true"), machine("v1alpha1"), ("vms/db.yaml", VOLUMES_LINE)),
    ],
)
def test_the_finding_is_at_the_line_to_change(tmp_path, app, vm, place):
    findings = dropped(repo(tmp_path, app, vm))
    assert {(f["file"], f["line"]) for f in findings} == {place}
    assert {(f["object"]["name"], f["path"]) for f in findings} == {("db", "spec.volumes")}


def test_it_is_reported_when_only_the_vm_is_selected(tmp_path):
    [finding] = dropped(commit(repo(tmp_path)), "vms/db.yaml")
    assert finding["file"] == "app.yaml"
    assert [(r["file"], r["line"]) for r in finding["related"]] == [("vms/db.yaml", VOLUMES_LINE)]


def test_an_application_is_not_blamed_for_the_config(tmp_path):
    [finding] = dropped(repo(tmp_path, application("ServerSideApply=true"), config="apply: client"))
    assert finding["file"] == "vms/db.yaml"


@pytest.mark.parametrize(
    ("app", "vm"),
    [
        (APPLICATION, machine(beside=IGNORE)),
        (APPLICATION, f"{IGNORE.strip()}\n{machine()}"),
        (f"{APPLICATION}  syncPolicy:\n    syncOptions: []{IGNORE}\n", machine()),
    ],
)
def test_a_comment_at_either_place_ignores_it(tmp_path, app, vm):
    rules = {finding["rule"] for finding in report(repo(tmp_path, app, vm))["findings"]}
    assert not rules & {RULE, "unused-ignore"}


def test_a_baseline_entry_names_the_file_of_the_vm(tmp_path):
    entry = '{"file": "vms/db.yaml", "object": "VirtualMachine shop/db", "rule": "%s", "count": 1}'
    write(tmp_path, {"known.vmgate-baseline": f'{{"vmgate-baseline": 1}}\n{entry % RULE}\n'})
    found = report(repo(tmp_path, config="baseline: known.vmgate-baseline"))
    assert not {f["rule"] for f in found["findings"]} & {RULE, "stale-baseline-entry"}
    assert run(tmp_path, "baseline").code == 0
    assert entry % RULE in (tmp_path / "known.vmgate-baseline").read_text()


@pytest.mark.parametrize("paths", [(), ("vms",)])
@pytest.mark.parametrize(
    ("app", "kept"),
    [
        (APPLICATION, APPLICATION),
        (application("Prune=false"), "[Prune=false, "),
        (application("ServerSideApply=false"), APPLICATION),
        (APPLICATION_SET, APPLICATION_SET),
    ],
)
def test_an_unsafe_fix_adds_the_option(tmp_path, app, kept, paths):
    commit(repo(tmp_path, app))
    assert run(tmp_path, "fix", *paths).code == 1
    assert (tmp_path / "app.yaml").read_text() == app
    assert run(tmp_path, "fix", "--unsafe", *paths).code == 0
    fixed = (tmp_path / "app.yaml").read_text()
    assert kept in fixed
    assert fixed.count("ServerSideApply") == fixed.count("ServerSideApply=true") == 1
    assert (tmp_path / "vms/db.yaml").read_text() == machine()


def test_an_unsafe_fix_mends_the_annotation(tmp_path):
    repo(tmp_path, vm=machine(sync_options="Prune=false,ServerSideApply=false"))
    assert run(tmp_path, "fix", "--unsafe").code == 0
    assert "Prune=false,ServerSideApply=true" in (tmp_path / "vms/db.yaml").read_text()
    assert (tmp_path / "app.yaml").read_text() == APPLICATION


def test_there_is_no_fix_where_the_option_is_not_enough(tmp_path):
    repo(tmp_path, vm=machine("v1alpha1"))
    assert run(tmp_path, "fix", "--unsafe").code == 1
    assert (tmp_path / "app.yaml").read_text() == APPLICATION
    assert "vmgate migrate" in dropped(tmp_path)[0]["help"]
