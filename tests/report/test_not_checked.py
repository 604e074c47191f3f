"""What was not checked is named, with advice that works."""

import shutil
from pathlib import Path

import pytest

from tests.support.gitops import vm
from tests.support.in_process import report, run
from tests.support.repos import write

CONFIG = {".vmgate.yaml": "target: '9.1'\napply: server\nnamespace: team-a\nnetwork: VPC\n"}
SNAPSHOT = Path(__file__).parents[1] / "released/repo/cluster.vmgate-snapshot"
DB = vm("db", "bootstrap: {cloudInit: {rawCloudConfig: {name: db-init, key: user-data}}}")
SEALED = """
    apiVersion: bitnami.com/v1alpha1
    kind: SealedSecret
    metadata: {name: db-init}
    spec: {encryptedData: {user-data: AgB}}
"""


def lines_with(words, root, *arguments):
    return [line for line in run(root, "check", *arguments).out.splitlines() if words in line]


def gaps(root, *arguments):
    return {gap["what"]: gap for gap in report(root, *arguments)["not_checked"]}


@pytest.mark.parametrize("format", ["text", "markdown", "github"])
def test_all_that_a_snapshot_supplies_is_one_line(tmp_path, format):
    write(tmp_path, CONFIG | {"db.yaml": DB})
    [line] = lines_with("`vmgate snapshot`", tmp_path, "--format", format)
    assert 'VirtualMachineClass "small"; VirtualMachineImage "ubuntu"' in line
    assert 'StorageClass "gold"' in line
    assert "Secret" not in line


def test_the_summary_counts_the_lines(tmp_path):
    write(tmp_path, CONFIG | {"db.yaml": DB})
    assert lines_with(f"{len(lines_with('  - ', tmp_path))} things not checked", tmp_path)


def test_the_advice_on_a_secret_works(tmp_path):
    write(tmp_path, CONFIG | {"db.yaml": DB})
    [line] = lines_with('Secret "db-init" (for 1 object)', tmp_path)
    assert "SealedSecret" in line
    assert "Secret objects" not in gaps(write(tmp_path, {"secret.yaml": SEALED}))


def test_a_snapshot_of_another_namespace_is_not_called_missing(tmp_path):
    shutil.copy(SNAPSHOT, write(tmp_path, CONFIG | {"db.yaml": vm("db")}))
    [line] = lines_with("`vmgate snapshot`", tmp_path, "--cluster", SNAPSHOT.name)
    assert 'VirtualMachineClass "small"' in line
    assert "--namespace" in line


def test_many_names_are_cut_short_and_outlast_the_cache(tmp_path):
    machines = {f"{n}.yaml": vm(f"vm{n}", class_name=f"c{n // 2:03}") for n in range(240)}
    first = gaps(write(tmp_path, CONFIG | machines))
    classes = first["VirtualMachineClass objects"]
    assert (classes["objects"], classes["name_count"], len(classes["names"])) == (240, 120, 100)
    assert gaps(tmp_path) == first
    assert lines_with('VirtualMachineClass "c000", "c001", "c002" and 117 more;', tmp_path)


@pytest.mark.parametrize("value", ["'password: Hunter2'", "[Hunter2]"])
def test_what_is_no_name_is_not_listed(tmp_path, value):
    manifest = DB.replace("db-init", value).replace("gold", "[gold]")
    checked = report(write(tmp_path, CONFIG | {"db.yaml": manifest}))
    assert "Hunter2" not in str(checked["not_checked"])
    assert "broken-rule" not in [finding["rule"] for finding in checked["findings"]]
