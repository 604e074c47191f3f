"""Arguments, exit codes, the patch, and what happens to the files."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.migrate.samples import GROUP, METADATA, MODES, NETWORK, machine, migrate, write
from tests.support.in_process import report, run
from vmgate import fix

RELEASED = Path(__file__).parents[1] / "released" / "repo"


@pytest.mark.parametrize(
    ("target", "version"),
    [("8.0.3", "v1alpha2"), ("9.0.0", "v1alpha3"), ("9.0", "v1alpha4"), ("9.1", "v1alpha5")],
)
def test_the_default_is_the_newest_version_of_the_target(target, version, tmp_path):
    done = migrate(tmp_path, {"vm.yaml": machine(NETWORK + METADATA)}, target=target)
    assert done.code == 0, done.out
    assert done.changed["vm.yaml"].startswith(f"apiVersion: {GROUP}/{version}\n")


def test_to_names_the_version_and_never_goes_back(tmp_path):
    files = {"a.yaml": machine(), "b.yaml": machine(version="v1alpha5", name="b")}
    done = migrate(tmp_path, files, "--to", "v1alpha3")
    assert (done.code, done.changed) == (0, {"a.yaml": machine(MODES, "v1alpha3")})


def test_a_version_that_the_target_lacks_leaves_the_object(tmp_path):
    done = migrate(tmp_path, {"vm.yaml": machine()}, "--to", "v1alpha5", target="9.0")
    assert (done.code, done.changed) == (1, {})
    assert "does not serve it in v1alpha5" in done.out


@pytest.mark.parametrize("arguments", [["--to", "v2"], ["--to", ""], ["-"], ["absent.yaml"]])
def test_bad_arguments_change_nothing(arguments, tmp_path):
    done = migrate(tmp_path, {"vm.yaml": machine()}, *arguments)
    assert (done.code, done.changed) == (2, {})


def test_a_path_selects_its_files(tmp_path):
    done = migrate(tmp_path, {"a.yaml": machine(), "b.yaml": machine(name="b")}, "b.yaml")
    assert list(done.changed) == ["b.yaml"]


def test_diff_writes_nothing_hides_secrets_and_applies(tmp_path):
    secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData: {a: hunter2}\n---\n"
    done = migrate(tmp_path, {"vm.yaml": secret + machine(NETWORK)}, "--diff")
    assert (done.code, done.changed) == (1, {})
    assert "hunter2" not in done.out + done.err
    assert "would migrate 1 object in 1 file" in done.err
    subprocess.run(["git", "apply"], input=done.out.encode(), cwd=tmp_path, check=True)
    patched = (tmp_path / "vm.yaml").read_text()
    assert run(tmp_path, "migrate", "--diff").code == 0
    assert migrate(tmp_path, {"vm.yaml": secret + machine(NETWORK)}).changed["vm.yaml"] == patched


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_encoding_line_ends_and_mode_stay(encoding, tmp_path):
    def encoded(text):
        return f"# é\n{text}".replace("\n", "\r\n").encode(encoding)

    write(tmp_path, {"vm.yaml": encoded(machine())})
    file = tmp_path / "vm.yaml"
    file.chmod(0o750)
    mode = file.stat().st_mode
    assert run(tmp_path, "migrate").code == 0
    assert (file.read_bytes(), file.stat().st_mode) == (encoded(machine(MODES, "v1alpha6")), mode)


def test_a_file_that_changed_meanwhile_takes_the_others_back(tmp_path, monkeypatch):
    def save_after_an_edit(draft, save=fix.save):
        (tmp_path / "b.yaml").write_text("# gone\n")
        return save(draft)

    monkeypatch.setattr(fix, "save", save_after_an_edit)
    done = migrate(tmp_path, {"a.yaml": machine(), "b.yaml": machine(name="b")})
    assert (done.code, done.changed) == (2, {"b.yaml": "# gone\n"})
    assert "nothing was migrated" in done.err


@pytest.mark.skipif(not all(map(shutil.which, ("kustomize", "helm"))), reason="needs both programs")
def test_a_whole_repo_migrates_but_for_its_chart(tmp_path):
    root = shutil.copytree(RELEASED, tmp_path / "new")
    done = run(root, "migrate")
    assert done.code == 1
    assert "apps/legacy/ftp.yaml:2 VirtualMachine ftp: v1alpha1 to v1alpha4" in done.out
    assert "a Helm chart renders it" in done.out
    assert done.out.endswith("migrated 12 objects in 9 files; left 6\n")
    assert report(root, "--base", RELEASED)["summary"]["errors"] == 0
    assert run(root, "migrate", "--diff").out == ""


def live(more):
    """The VM of `machine` as a snapshot of 9.1 has it."""
    text = machine(f"  powerState: PoweredOn\n{MODES}{more}", "v1alpha5")
    return text.replace("  name: db\n", "  name: db\n  namespace: team-a\n")


@pytest.mark.parametrize("apply", ["server", "client"])
def test_a_live_vm_that_has_drifted_still_migrates(apply, tmp_path):
    files = {"vms/vm.yaml": machine(), "live.yaml": live("  minHardwareVersion: 19\n")}
    done = migrate(tmp_path, files, "--cluster", "live.yaml", target="9.1", apply=apply)
    assert (done.code, done.changed) == (0, {"vms/vm.yaml": machine(MODES, "v1alpha5")})


def test_the_update_is_proven_against_the_live_vm(tmp_path):
    """v1alpha1 cannot change the image's name, and v1alpha5 is refused if it tries."""
    other_image = live("").replace("vmi-0123456789abcdef0", "vmi-11111111111111111")
    files = {"vms/vm.yaml": machine(), "live.yaml": other_image}
    done = migrate(tmp_path, files, "--cluster", "live.yaml", target="9.1")
    assert (done.code, done.changed) == (1, {})
    assert done.out.startswith("left: the update to v1alpha5 would be refused")
